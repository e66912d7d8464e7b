"""`chase` and `best`: their odds, their play and their grids, against a search of all policies."""

from functools import cache

import pytest

import jackblack_db as api
from jackblack_db.games.jackblack import engine
from tests.helpers import DB, query, rows_of, write
from tests.jackblack.example import setup_of
from tests.strategy.search import Search

DECKS = [
    ((11, 11), (9, 17), (14, 14)),
    ((9, 20), (10, 13), (10, 13), (31, 31)),
    ((10, 40), (11, 19), (64, 70)),
]
TABLES = [("best", "best", "best"), ("best", 21, "chase"), (19, "best", "chase-22", "best")]

searched = cache(Search)
every_deck = pytest.mark.parametrize("deck", DECKS)
both_editions = pytest.mark.parametrize("symbols", ["mixed", "uniform"])


def copy_of(search, table):
    def decide(view):
        hand = tuple(sorted((card.min_value, card.max_value) for card in view.cards))
        return "hit" if hand in search.policy(table[view.seat - 1 :], view.to_beat) else "stand"

    return decide


@pytest.mark.sampled
@both_editions
@every_deck
def test_odds_equal_a_search_of_all_policies(deck, symbols):
    search = searched(deck, symbols)
    for table in TABLES:
        for seat, row in enumerate(api.odds(setup_of(deck, table, symbols))):
            expected = search.chances(table, seat)
            with_best = (*table[:seat], "best", *table[seat + 1 :])
            expected["best_play_win"] = search.chances(with_best, seat)["win"]
            assert {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-12)


def test_earlier_seats_do_not_adapt_to_each_max_hit():
    search, table = searched(DECKS[0], "mixed"), ("best", "best")
    first = search.finals(search.policy(table, 0))
    expected = {}
    for max_hit in range(1, 31):
        second = search.finals(search.policy((max_hit,), 0))
        expected[max_hit] = sum(first[a] * second[b] for a in first for b in second if b > a)
    wins = api.odds(setup_of(DECKS[0], table))[1]["win_by_max_hit"]
    assert wins == pytest.approx(expected)
    assert wins[13] != pytest.approx(search.chances(("best", 13), 1)["win"])


@pytest.mark.sampled
@both_editions
@every_deck
def test_both_loops_play_what_the_search_found(deck, symbols):
    for table in TABLES:
        copies = [copy_of(searched(deck, symbols), table)] * len(table)
        built_in, copied = (
            setup_of(deck * 20, seats, symbols, seed=1, trials=20) for seats in (table, copies)
        )
        expected = rows_of(engine.play(copied))
        assert rows_of(engine.play(built_in, compiled=False)) == expected
        assert rows_of(engine.play(built_in, compiled=True)) == expected


@both_editions
def test_the_loops_agree_on_the_shipped_deck(symbols):
    table = {"A": "best", "B": "chase-24", "C": 27, "D": "best"}
    setup = api.jackblack_setup(
        players=table, symbols=symbols, last_round="drop", trials=40, seed=2
    )
    plain, compiled = (rows_of(engine.play(setup, compiled=way)) for way in (False, True))
    assert plain == compiled


def test_in_the_last_seat_nothing_wins_more_than_chasing():
    first, last = api.odds(api.jackblack_setup(players={"A": 25, "B": "chase"}))
    assert last["best_play_win"] == pytest.approx(last["win"], abs=1e-11)
    assert last["win"] > last["best_win"]
    assert first["best_play_win"] > first["best_win"]


@both_editions
@every_deck
def test_the_grid_shows_what_the_search_found(deck, symbols):
    search, table = searched(deck, symbols), (19, "best", "chase-22")
    for seat in range(3):
        grid = api.strategy_grid(setup_of(deck, table, symbols), f"P{seat}")
        actions = {(cell["total"], cell["to_beat"]): cell["action"] for cell in grid}
        plain = {(cell["total"], cell["to_beat"]): cell["without_symbols"] for cell in grid}
        assert {total for total, _ in actions} == set(map(search.score, search.choices))
        for to_beat in {to_beat for _, to_beat in actions}:
            policy = search.policy(table[seat:], to_beat)
            for hand in {hand for held in ((), *policy) for hand in search.after(held)}:
                if hand in search.choices:
                    cell = search.score(hand), to_beat
                    action = "hit" if hand in policy else "stand"
                    assert actions[cell] in (action, "depends")
                    assert plain[cell] == action or any(low < high for low, high in hand)


def test_a_grid_depends_on_the_symbols_only_where_they_matter():
    def careful(view):
        return "hit" if view.lowest <= 20 else "stand"

    grid = api.strategy_grid(setup_of([(10, 10), (5, 15), (25, 25)], [careful, 1]), "P0")
    actions = {cell["total"]: cell["action"] for cell in grid}
    assert actions == {10: "hit", 15: "hit", 20: "hit", 25: "depends", 30: "depends"}
    assert [cell["without_symbols"] for cell in grid] == ["hit", None, "hit", "stand", "stand"]


def test_strategy_show_prints_each_format_and_stores_nothing(cli):
    show = ("strategy", "show", "--player=Ann=25", "--player=Bob=chase-20", "--for=Bob")
    lines = {line.split()[0]: line.split()[1:] for line in cli(*show).out.splitlines() if line}
    assert lines["20"] == ["H"] * 32
    assert lines["21"] == ["S"] * 21 + ["H"] * 11
    last = {"total": 30, "to_beat": 31, "action": "hit", "without_symbols": "hit"}
    assert cli(*show, "--format=json").json[-1].items() >= last.items()
    answer = "Bob hits on 1-20 and stands on 21-30. When behind or level, Bob always hits."
    assert answer in cli(*show, "--format=html").out
    assert "they are Ann, Bob" in cli(*show[:-1], "--for=Cy", code=2).err
    assert not DB.exists()


def test_a_deck_without_choices_has_no_grid(cli):
    deck = write("deck", "S # 31 40\n")
    page = cli("strategy", "show", deck, "--for=Dealer", "--format=html").out
    assert "ends on its first card" in page
    assert "ends on its first card" in cli("strategy", "show", deck, "--for=Dealer").out


def test_built_in_names_work_in_a_players_file(cli):
    write("players", "3\nAnn 25\nBob chase-20\nCy BEST\n")
    opening = cli("simulate", write("deck", "N 9\nN 12\nS # 7 16\n" * 9), "players").out
    assert "Ann (Max Hit: 25)\nBob (Strategy: chase-20)\nCy (Strategy: best)\n" in opening
    stored = query("SELECT max_hit, json_extract(settings, '$.strategy') FROM players")
    assert stored == [(25, None), (None, "chase-20"), (None, "best")]
    cli("verify")


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        ("chase-31", "from 1 to 30, not 31"),
        ("chase20", "chase-N, best, a .csv chart or a .py file, not 'chase20'"),
        ("../mine", "a .py file, not '../mine'"),
        ("-3", "from 1 to 30"),
    ],
)
def test_an_unknown_strategy_is_refused(cli, strategy, cause):
    assert cause in cli("simulate", "--player=A=25", f"--player=B={strategy}", code=2).err


def test_nothing_is_solved_around_a_python_strategy(cli):
    mine = "--player=Me=" + write("mine.py", "def decide(view): return 'stand'")
    assert "Seat Me earlier" in cli("simulate", "--player=A=best", mine, code=2).err
    assert "no exact odds" in cli("odds", "--player=A=25", mine, code=2).err
    cli("simulate", write("deck", "N 9\nN 12\n" * 9), mine, "--player=A=best")


@pytest.mark.parametrize(
    ("strategy", "named"),
    [("best", ["Ann (25)", "Cy (chase)"]), ("best-guess", ["Ann (25)", "Cy (taken to play best)"])],
)
def test_best_is_shown_with_the_opponents_that_it_was_solved_for(cli, strategy, named):
    write("deck", "N 9\nN 14\n")
    table = "deck", "--player=Ann=25", f"--player=Bob={strategy}", "--player=Cy=chase"
    for form in ("table", "html"):
        shown = " ".join(cli("strategy", "show", *table, "--for=Bob", "--format", form).out.split())
        assert all(opponent in shown for opponent in named)
    assert "Cy" not in cli("strategy", "show", *table, "--for=Ann").out
