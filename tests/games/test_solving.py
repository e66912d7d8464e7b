"""Exact odds and equilibria of users' games. The poker references are OpenSpiel's."""

import csv
import re
import runpy
import shlex
from fractions import Fraction
from hashlib import sha256
from itertools import combinations, product
from math import comb
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import jackblack_db as api
from tests.helpers import ROOT, query, write

KUHN, LEDUC = ROOT / "data/games/kuhn.py", ROOT / "examples/leduc.py"
BACCARAT, WHIST = ROOT / "data/games/baccarat.py", ROOT / "data/games/whist.py"
SMALL_GAME = """\
import random
import jackblack_db as jb
def play(trial):
    first, second = trial.seats
    {}
    trial.end_round(first if won else second)
GAME = jb.Game("small", jb.playing_cards({{"2": 2, "3": 3}}), play=play, {})
"""


def kuhn_for_three(trial):
    seats, stakes = trial.seats, [1, 1, 1]
    values = [seat.draw().value for seat in seats]
    bettor = next((n for n in range(3) if seats[n].choose(["check", "bet"]) == "bet"), None)
    if bettor is not None:
        stakes[bettor] = 2
        for n in ((bettor + 1) % 3, (bettor + 2) % 3):
            stakes[n] += seats[n].choose(["fold", "call"]) == "call"
    winner = max(range(3), key=lambda n: (stakes[n], values[n]))
    for n, seat in enumerate(seats):
        seat.count("chips", sum(stakes) * (n == winner) - stakes[n])
    trial.end_round(seats[winner])


def game_of(play, values=(1, 2, 3), **more):
    cards = [api.Card("plain", f"c{n}", value, value) for n, value in enumerate(values)]
    return api.Game("small", cards, play=play, counters=["chips"], goal="chips", **more)


THREE = game_of(kuhn_for_three, (1, 2, 3, 4), seats=["A", "B", "C"])


def column(rows, key):
    return [row[key] for row in rows]


@pytest.mark.parametrize(
    ("game", "players", "values", "best_responses"),
    [
        (KUHN, {}, [0.125, -0.125], [0.5, 0.416667]),
        (THREE, {}, [0.234375, -0.046875, -0.1875], [0.78125, 0.645833, 0.635417]),
        (LEDUC, {}, [-0.078125, 0.078125], [2.0875, 2.659722]),
        (LEDUC, {"Ann": "tight", "Bob": "maniac"}, [0.8, -0.8], [2.366667, 0.533333]),
        (LEDUC, {"Ann": "caller", "Bob": "tight"}, [-1.066667, 1.066667], [0.333333, 1.466667]),
    ],
)
def test_the_references(game, players, values, best_responses):
    rows = api.odds(api.game_setup(game, players))
    assert column(rows, "value") == pytest.approx(values, abs=5e-7)
    assert column(rows, "best_response") == pytest.approx(best_responses, abs=5e-7)
    gains = [best - value for best, value in zip(best_responses, values, strict=True)]
    assert rows[0]["exploitability"] == pytest.approx(sum(gains) / len(gains), abs=1e-6)


@pytest.mark.parametrize(("file", "value", "sets"), [(KUHN, -1 / 18, 12), (LEDUC, -0.0856, 936)])
def test_an_equilibrium_is_written_and_is_the_same_when_read(cli, file, value, sets):
    solved = cli("game", "solve", file, "--write=nash.csv", "--format=json").json
    assert solved[0]["value"] == pytest.approx(value, abs=0.001)
    assert solved[0]["exploitability"] <= 0.001
    assert sum(column(solved, "information_sets")) == sets
    players = [f"--player={row['name']}=nash.csv" for row in solved]
    read = cli("game", "odds", file, *players, "--format=json").json
    for key in ("value", "best_response", "exploitability"):
        assert column(read, key) == pytest.approx(column(solved, key), abs=1e-9)
    assert "--force" in cli("game", "solve", file, "--write=nash.csv", code=2).err


def test_a_strategy_file_plays_by_every_route(cli):
    cli("game", "solve", KUHN, "--write=nash.csv", "--exploitability=1e-4")
    table = (KUHN, "--player=Player1=nash.csv")
    exact = cli("game", "odds", *table, "--format=json").json[0]["value"]
    cli("game", "simulate", *table, "--trials=4000", "--seed=1")
    stored = cli("report", 1, "--format=json").json["tally"][0]
    swept = cli("game", "sweep", *table, "--trials=4000", "--seed=1", "--format=json").json[0]
    assert stored["average_chips"] == swept["average_chips"]
    assert swept["average_chips_low"] < exact < swept["average_chips_high"]

    env = api.gymnasium_env(api.game_setup(KUHN, {"Player2": "nash.csv"}))
    for seed in (1, *[None] * 50):
        info, is_over = env.reset(seed=seed)[1], False
        while not is_over:
            *_, is_over, _, info = env.step(info["action_mask"].argmax())
    env.store(api.open(), label="agent")
    answers = "SELECT face, action FROM decisions JOIN draw_details USING (run_id, round_no, seat)"
    with_a_king = query(f"{answers} WHERE run_id = 2 AND seat = 2 AND face = 'K♠'")
    assert {action for _, action in with_a_king} == {"bet"}

    entrants = ("nash.csv", "honest", "random", "--game-file", KUHN, "--trials=50")
    rows = cli("tournament", *entrants, "--format=json").json
    found = {row["name"]: row["exploitability"] for row in rows}
    assert found == pytest.approx({"nash.csv": 0, "honest": 0.25, "random": 11 / 24}, abs=1e-4)
    Path("nash.csv").unlink()
    assert "not replayed" not in cli("verify", 1, "sweep:1", "--game-file", KUHN).err
    assert cli("report", "sweep:1", "--format=json").json[0]["average_chips_exact"] == exact


def test_a_best_response_gets_what_odds_said_it_would(cli):
    cli("game", "solve", LEDUC, "--against=maniac", "--write=best.csv")
    players = ("--player=Ann=best.csv", "--player=Bob=maniac")
    ann = cli("game", "odds", LEDUC, *players, "--format=json").json[0]
    assert (ann["value"], ann["mistakes"]) == (pytest.approx(2.366667, abs=5e-7), [])


def test_the_costliest_mistake_comes_first():
    """Against one who always bets, folding a king turns a win of 2 into a loss of 1."""
    players = {"Player1": lambda view: view.legal[0], "Player2": lambda view: view.legal[1]}
    first, _ = api.odds(api.game_setup(KUHN, players))
    worst, other = first["mistakes"]
    assert (worst["better"], worst["plays"], worst["loss"]) == ("call", {"fold": 1}, 1)
    assert "K♠" in worst["situation"]
    assert worst["loss"] + other["loss"] == pytest.approx(first["best_response"] - first["value"])


@pytest.mark.slow
def test_eight_deck_baccarat(cli):
    player, banker = cli("game", "odds", BACCARAT, "--format=json").json
    found = (banker["win"], player["win"], banker["tie"])
    assert found == pytest.approx((0.458597, 0.446247, 0.095156), abs=5e-7)


def most_hearts(trial):
    first, second = trial.seats
    hearts = sum(first.draw().kind == "hearts" for _ in range(6))
    trial.end_round(first if hearts >= 3 else second)


def test_cards_are_merged_only_as_far_as_the_game_cannot_tell():
    cards = api.playing_cards({str(n): n for n in range(1, 14)})

    def odds(**more):
        return api.odds(api.game_setup(api.Game("hearts", cards, play=most_hearts, **more)))

    expected = sum(comb(13, n) * comb(39, 6 - n) for n in range(3, 7)) / comb(52, 6)
    assert odds(alike=lambda card: card.kind == "hearts")[0]["win"] == pytest.approx(expected)
    with pytest.raises(api.InputError, match="too large"):
        odds()
    with pytest.raises(api.InputError, match="tells apart"):
        odds(alike=lambda card: card.value > 6)


@pytest.mark.parametrize("alike", [None, lambda card: card.value])
def test_a_strategy_that_looks_at_suits_is_not_merged_by_value(alike):
    def play(trial):
        first, second = trial.seats
        values = [first.draw().value, second.draw().value, second.draw().value]
        is_staying = first.choose(["stay", "go"]) == "stay"
        trial.end_round(first if is_staying and values[0] > values[1] else second)

    game = api.Game(
        "suits", api.playing_cards({str(n): n for n in range(7)}), play=play, alike=alike
    )
    by_suit = {"Player1": lambda view: "stay" if view.cards[0].kind == "clubs" else "go"}
    assert api.odds(api.game_setup(game, by_suit))[0]["win"] == pytest.approx(12 / 27 / 4)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("won = trial.random.random() < 0.5", "cannot be listed"),
        ("won = trial.random.gauss(0, 1) < 0", "cannot be listed"),
        ("won = trial.random.choices([0, 1], [1, 3])[0]", "cannot be listed"),
        ("won = trial.number % 2", "number of the trial"),
        ("won = sum(trial.random.randint(1, 6) for _ in range(30)) > 105", r"about 10\^23 ways"),
        ("won = 1\n    while trial.random.randrange(6): won = 1 - won", "too large"),
    ],
)
def test_a_game_with_no_exact_figure_is_refused_with_a_sweep_that_works(cli, line, reason):
    write("small.py", SMALL_GAME.format(line, ""))
    error = cli("game", "odds", "small.py", code=2).err
    assert re.search(reason, " ".join(error.split()))
    sweep = shlex.split(error.splitlines()[-1])[1:]
    assert cli(*sweep[:-1], 20, "--format=json").json[0].get("win_exact") is None


SWALLOWS = """def decide(view):
    try: return view.legal[view.random.random() < 0.3]
    except: return view.legal[0]"""
LATE = """import collections, random
class Slots: __slots__ = ("n",)
m = {}
def decide(view):
    {}
    return view.legal[{} > 10**6]"""


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("n = [0]\ndef decide(view):\n n[0] += 1\n return view.legal[n[0] > 999]", "remembers"),
        ("s = []\ndef decide(view):\n s.append(1)\n return view.legal[len(s) % 2]", "remembers"),
        ("import random\ndef decide(view): return random.choice(view.legal)", "of its own"),
        ("def decide(view): return view.legal[view.random.random() < 0.3]", "cannot be listed"),
        ("def decide(view): return view.legal[view.trial_no % 2]", "number of the trial"),
        (SWALLOWS, "cannot be listed"),
        (LATE.format("collections.deque()", "m.append(1)", "len(m)"), "remembers"),
        (LATE.format("Slots()", "m.n = getattr(m, 'n', 0) + 1", "m.n"), "remembers"),
        (LATE.format("iter(range(10**9))", "n = next(m)", "n"), "remembers"),
        (LATE.format("0", "n = random.SystemRandom().random()", "n * 1.05e6"), "of its own"),
    ],
)
def test_a_strategy_with_no_exact_figure_is_refused(cli, source, reason):
    error = cli("game", "odds", KUHN, f"--player=Player1={write('own.py', source)}", code=2).err
    assert reason in " ".join(error.split())


def test_a_mix_may_be_a_mapping_or_a_choice():
    def value(decide):
        return api.odds(api.game_setup(KUHN, {"Player2": decide}))[1]["value"]

    passive, bold = value(lambda view: view.legal[0]), value(lambda view: view.legal[1])
    expected = pytest.approx(0.75 * passive + 0.25 * bold)
    assert passive != bold
    assert value(lambda view: dict(zip(view.legal, (0.75, 0.25), strict=True))) == expected
    assert value(lambda view: view.legal[view.random.randrange(4) == 0]) == expected


def picking(trial, is_copy=True):
    first, _ = trial.seats
    hand = ["1", "2", "3"]
    first.count("chips", int(first.choose(hand[:], Hand=hand[:] if is_copy else hand, I="like it")))
    first.count("chips", 10 * int(hand[0]))
    trial.end_round(first)


def test_a_strategy_may_change_a_copy_but_not_the_games_own_list():
    players = {"Player1": lambda view: view.random.shuffle(view.Hand) or view.Hand[0]}
    assert api.odds(api.game_setup(game_of(picking), players))[0]["value"] == pytest.approx(12)
    with pytest.raises(api.InputError, match="no exact figure"):
        api.odds(api.game_setup(game_of(lambda trial: picking(trial, False)), players))


def test_a_file_has_the_words_of_the_game():
    game = game_of(picking)
    write("own.csv", 'Hand,I,Action\n"1, 2, 3",like it,3\n')
    assert api.odds(api.game_setup(game, {"Player1": "own.csv"}))[0]["value"] == 13


def test_a_strategy_that_reads_the_games_own_variable_is_refused():
    hidden = []

    def guessing(trial):
        first, second = trial.seats
        hidden[:] = [str(second.draw().value)]
        trial.end_round(first if first.choose(["1", "2", "3"]) in hidden else second)

    with pytest.raises(api.InputError, match="no exact figure"):
        api.odds(api.game_setup(game_of(guessing), {"Player1": lambda view: hidden[0]}))


def test_values_of_two_classes_are_told_apart():
    def tossing(trial):
        first, second = trial.seats
        coin = trial.random.choice([type(name, (), {})() for name in ("heads", "tails")])
        is_right = first.choose(["heads", "tails"], coin=coin) == type(coin).__name__
        trial.end_round(first if is_right else second)

    players = {"Player1": lambda view: type(view.coin).__name__}
    assert api.odds(api.game_setup(game_of(tossing), players))[0]["win"] == 1


def test_rotated_seats_keep_their_names():
    def favouring(trial):
        trial.end_round(max(trial.seats, key=lambda seat: seat.name))

    setup = api.game_setup(api.Game("favouring", play=favouring), trials=4)
    rows = api.sweep(api.open(), setup, {}, jobs=1, rotate_seats=True).rows
    assert column(rows, "win_exact") == column(rows, "win_rate") == [0, 1]


def test_a_short_sweep_does_not_wait_for_a_slow_strategy(monkeypatch):
    monkeypatch.setattr("jackblack_db.engine.solving.odds._QUICK_SECONDS", 0)
    setup = api.game_setup(LEDUC, {"Ann": "tight"}, trials=5)
    assert api.sweep(api.open(), setup, {}, jobs=1).rows[0].get("win_exact") is None


def test_a_large_game_is_refused_with_its_size(cli):
    assert re.search(r"10\^\d\d ", cli("game", "odds", WHIST, code=2).err)


def picks(story, *sizes):
    digest = sha256(str(story).encode()).digest()
    return [byte % size for byte, size in zip(digest, sizes, strict=False)]


def random_game(seed, rounds):
    """Each step follows from a hash of all that has happened, so the game has no pattern."""
    values = Random(seed).choices((1, 2, 3), k=4)

    def play(trial):
        story = [seed]
        for _ in range(rounds):
            for _ in range(5 - rounds):
                place, kind, hint = picks(story, 2, 6, 2)
                seat = trial.seats[place]
                if kind < 2 and trial.cards_left:
                    story.append(seat.draw().value)
                elif kind == 2:
                    story.append(trial.random.choice("aab"))
                else:
                    choose = seat.choose_secretly if kind == 3 else seat.choose
                    story.append(choose(["x", "y"], hint=hint, me=seat))
            chips, sequel = picks(story, 7, 3)
            chips -= 3
            for seat, sign in zip(trial.seats, (1, -1), strict=True):
                seat.count("chips", sign * chips)
            trial.end_round(trial.seats[chips < 0] if chips else ())
            if sequel == 0:
                return
            if sequel == 1:
                trial.shuffle()

    return game_of(play, values)


def by_hash(view):
    chance = (0, 0.2, 0.5, 1)[picks((view.cards, view.history, view.hint), 4)[0]]
    return {"x": chance, "y": 1 - chance}


@settings(max_examples=12, phases=[Phase.generate])
@given(st.integers(0, 10**6), st.integers(1, 2))
def test_a_sweep_of_a_random_game_is_near_its_exact_odds(seed, rounds):
    setup = api.game_setup(random_game(seed, rounds), {"Player1": by_hash}, trials=2000, seed=seed)
    exact, swept = api.odds(setup)[0], api.sweep(api.open(), setup, {}, jobs=1).rows[0]
    for key, figure in (("win", swept["win_rate"]), ("average_chips", swept["average_chips"])):
        # Twice a 95% interval is about four standard errors.
        margin = swept[f"{key}_high"] - swept[f"{key}_low"]
        assert figure == pytest.approx(exact[key], abs=margin + 1e-9)
    assert swept["average_chips_exact"] == pytest.approx(exact["value"])


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(12))
def test_no_pure_strategy_of_a_random_game_beats_the_best_response(seed):
    """A strategy here sees only its latest view, so it may fall short where that forgets."""
    game, views = random_game(seed, 1), set()

    def first_row(decide):
        return api.odds(api.game_setup(game, {"Player1": decide, "Player2": by_hash}))[0]

    def key(view):
        return view.cards, view.history, view.hint

    random = first_row(lambda view: views.add(key(view)) or {"x": 0.5, "y": 0.5})
    if len(views) <= 6:
        tables = (dict(zip(views, p, strict=True)) for p in product("xy", repeat=len(views)))
        best = max(first_row(lambda view, t=t: t[key(view)])["value"] for t in tables)
        assert best <= random["best_response"] + 1e-9
        if len(views) == random["information_sets"]:
            assert best == pytest.approx(random["best_response"])
    if views:
        solution = api.solve(api.game_setup(game))
        solution.write("nash.csv")
        read = api.odds(api.game_setup(game, {"Player1": "nash.csv", "Player2": "nash.csv"}))
        assert read[0]["exploitability"] == pytest.approx(solution.exploitability, abs=1e-9)


def remembering_a_glimpse(trial):
    first, second = trial.seats
    card = second.draw()
    first.choose(["on", "ahead"], glimpse=card.value)
    is_right = first.choose(["1", "2", "3"], glimpse=None) == str(card.value)
    first.count("chips", is_right)
    second.count("chips", -is_right)
    trial.end_round(first if is_right else second)


def test_a_file_can_go_by_what_a_seat_saw_earlier():
    game = game_of(remembering_a_glimpse)
    api.solve(api.game_setup(game)).write("nash.csv")
    setup = api.game_setup(game, {"Player1": "nash.csv"}, trials=100, seed=1)
    assert api.odds(setup)[0]["value"] == pytest.approx(1, abs=0.002)
    assert api.report(api.open(), api.simulate(api.open(), setup))["tally"][0]["wins"] == 100


def test_a_secret_choice_is_not_known_to_the_best_response():
    def pennies(trial):
        first, second = trial.seats
        own, other = (seat.choose_secretly(["heads", "tails"]) for seat in trial.seats)
        chips = (2 if own == "heads" else 1) if own == other else -1
        first.count("chips", chips)
        second.count("chips", -chips)
        trial.end_round(first if chips > 0 else second)

    solution = api.solve(api.game_setup(game_of(pennies, ())), exploitability=1e-4)
    assert solution.rows[0]["value"] == pytest.approx(0.2, abs=3e-4)
    chances = [float(row["chance"]) for row in csv.DictReader(solution.csv.splitlines())]
    assert chances == pytest.approx([0.4, 0.6] * 2, abs=1e-3)


def test_a_game_of_dice_has_no_cards(cli):
    line = "won = trial.random.randint(1, 6) + trial.random.randint(1, 6) == 7"
    write("dice.py", re.sub(r"jb\.playing_cards\(.*?\), ", "", SMALL_GAME.format(line, "")))
    assert cli("game", "odds", "dice.py", "--format=json").json[0]["win"] == pytest.approx(1 / 6)
    for verb in ("simulate", "sweep"):
        cli("game", verb, "dice.py", "--trials=30", "--seed=1")
    cli("merge", "jackblack.db", "--db=other.db")
    for command in ("verify --game-file=dice.py", "report 1 --format=html", "show 1", "compare 1"):
        cli(*command.split(), "--db=other.db")
    assert query("SELECT count(*) FROM draws") == [(0,)]


def test_later_rounds_are_dealt_from_what_is_left():
    def play(trial):
        first, _ = trial.seats
        while trial.cards_left > 1:
            value = first.draw().value
            first.count("chips", value)
            trial.end_round(first)
            if value == 3:
                return

    # The six orders of 1, 2 and 3 give these rounds.
    trials = [(3,), (3,), *product((1, 2), (3,)), *combinations((1, 2), 2), (2, 1)]
    expected = Fraction(sum(map(sum, trials)), sum(map(len, trials)))
    assert api.odds(api.game_setup(game_of(play)))[0]["value"] == pytest.approx(expected)


HONEST = """\
cards,legal,action,chance
J♠,"check, bet",check,0.75
J♠,"check, bet",bet,0.25
Q♠,"check, bet",check,1
K♠,"check, bet",bet,1
J♠,"fold, call",fold,1
Q♠,"fold, call",fold,1
K♠,"fold, call",call,1
"""


def value_of_file(content):
    players = {"Player2": write("own.csv", content)}
    return api.odds(api.game_setup(KUHN, players))[1]["value"]


@pytest.mark.parametrize(
    "content",
    [
        HONEST,
        HONEST.replace("\n", "\r\n").encode("utf-8-sig"),
        re.sub(r",(?! )", "\t", HONEST).encode("utf-16"),
        re.sub(r",(?! )", ";", HONEST).replace("0.", "0,").replace('"', ""),
        "Mine\n"
        + HONEST.replace("chance", "CHANCE,,Notes")
        .replace("cards", "CARDS")
        .replace("25", "25,,a bluff"),
        HONEST.replace("0.75", "75%").replace("0.25", "1/4").replace(",1\n", ",\n"),
        "\n" + HONEST.replace("\n", ",,\n").replace("cards,legal,action", "Cards, Legal, Action"),
    ],
)
def test_a_file_is_read_as_a_spreadsheet_saves_it(content):
    honest = runpy.run_path(KUHN)["honest"]

    def bluffing(view):
        is_bluff = view.cards[0].value == 1 and "bet" in view.legal
        return {"check": 0.75, "bet": 0.25} if is_bluff else honest(view)

    expected = api.odds(api.game_setup(KUHN, {"Player2": bluffing}))[1]["value"]
    assert value_of_file(content) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("0.75", "0.5", "line 3.*add up to 0.75"),
        ("0.75", "most", "line 2.*most"),
        ("call,1", "raise,1", "raise"),
        ('K♠,"fold, call",call,1\n', "", "no row for.*K♠"),
        ("action", "move", "`action`"),
        ("chance", "odds", "'odds'"),
        ("bet,0.25", "check,0.25", "line 3.*twice"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(api.InputError, match=cause):
        value_of_file(HONEST.replace(old, new))
