"""The value of a hand, the cost of mistakes, the coach, and index plays."""

import re
from pathlib import Path

import pytest

import jackblack_db as api
from tests.games.blackjack_shoes import play_stacked
from tests.helpers import query, write

# From Eric Farmer's analyser, possibly-wrong/blackjack: stand, hit, double and split.
VALUES = {
    "10 6 --against=10": (-0.540954, -0.534676, -1.069351),
    "4 5 7 --against=10": (-0.539167, -0.545943),
    "A 7 --against=2": (0.124001, 0.063289, 0.120980),
    "6 5 --against=A": (-0.661883, 0.147596, 0.129710),
    "8 8 --against=10": (-0.536853, -0.535361, -1.070722, -0.474894),
    "8 8 --against=A --decks=2 --soft-17=hit": (-0.586903, -0.531321, -1.062642, -0.493906),
    "10 6 --against=10 --decks=1 --gone=2,3,4 --gone=556": (-0.598350, -0.624914, -1.249828),
}
# Don Schlesinger's Illustrious 18.
PUBLISHED = """insurance A 3, hard 16 10 0, hard 15 10 4, pair 10 5 5, pair 10 6 4, hard 10 10 4,
    hard 12 3 2, hard 12 2 3, hard 11 A 1, hard 9 2 1, hard 10 A 4, hard 9 7 3, hard 16 9 5,
    hard 13 2 -1, hard 12 4 0, hard 12 5 -2, hard 12 6 -1, hard 13 3 -2"""
FAB_4 = "hard 14 10 3, hard 15 10 0, hard 15 9 2, hard 15 A 1"


def values_of(cli, *words):
    return {r["move"]: r["value"] for r in cli("blackjack", "hand", *words, "--format=json").json}


@pytest.mark.parametrize("question", VALUES)
def test_hand_values_against_an_analyser(cli, question):
    expected = dict(zip(("stand", "hit", "double", "split"), VALUES[question], strict=False))
    found = values_of(cli, *question.split())
    assert found == pytest.approx(expected, abs=5.1e-7)
    best = max(expected, key=expected.get)
    assert next(iter(found)) == best
    assert cli("blackjack", "hand", *question.split()).out.startswith(best.capitalize())


def test_resplit_aces_against_an_analyser(cli):
    found = values_of(cli, "A", "A", "--against=6", "--resplit-aces=yes")
    assert found["split"] == pytest.approx(0.815037, abs=5.1e-7)


def test_values_that_allow_for_a_natural(cli):
    natural, peeked = 24 / 309, VALUES["10 6 --against=10"]
    found = values_of(cli, "10", "6", "--against=10", "--hole-card=none", "--surrender=late")
    assert found["stand"] == pytest.approx((1 - natural) * peeked[0] - natural, abs=1e-6)
    assert found["double"] == pytest.approx((1 - natural) * peeked[2] - 2 * natural, abs=1e-6)
    assert found["surrender"] == pytest.approx(-0.5 - natural / 2)
    found = values_of(cli, "10", "6", "--against=10", "--surrender=early")
    assert found["double"] == pytest.approx((1 - natural) * peeked[2] - natural, abs=1e-6)
    assert found["surrender"] == pytest.approx(-0.5)
    assert values_of(cli, "A", "K", "--against=5") == {"stand": pytest.approx(1.5)}


@pytest.mark.parametrize("typed", ["K6", "q,6", "10-6", "T♠ 6♥️", "Jh 6D", "king of clubs and six"])
def test_cards_as_people_type_them(cli, typed):
    assert values_of(cli, typed, "--against=Queen")["hit"] == pytest.approx(-0.534676, abs=1e-6)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("16 --against=10", "not a total"),
        ("11 --against=10", "not a total"),
        ("10 6 --against=55", "one card"),
        ("10 6 --against=10 --gone=2-6", "two cards or a range"),
        ("10 6 9 --against=2", "has bust, with 25"),
        ("A A --against=A --decks=1 --gone=AA", "takes 5 cards worth A"),
        ("9 9 --against=9 --decks=1 --gone=" + "TJQK8765" * 4, "could run out"),
    ],
)
def test_a_hand_that_cannot_be(cli, words, message):
    assert message in " ".join(cli("blackjack", "hand", *words.split(), code=2).err.split())


def planted(cli, changes):
    rows = cli("blackjack", "chart", "--table=casino", "--format=json").json
    for row in rows:
        row |= changes.get(row["hand"], {})
    return write(
        "mine.csv", "\n".join(",".join(line) for line in (rows[0], *map(dict.values, rows)))
    )


@pytest.mark.slow
def test_a_charts_mistakes_are_listed_and_add_up(cli):
    changes = {
        "hard 11": {"6": "H"},
        "hard 13": {"6": "H", "10": "S"},
        "hard 16": {"6": "H", "10": "H"},
        "hard 7": {"10": "S"},
        "soft 18": {"5": "Dh"},
        "pair 8": {"6": "S"},
        "pair 10": {"6": "P"},
    }
    chart = f"--strategy={planted(cli, changes)}"
    rows = cli("blackjack", "mistakes", chart, "--format=json").json
    # Without surrender, hitting 16 against a ten is what basic does too.
    cells = {(hand, dealer) for hand in changes for dealer in changes[hand]} - {("hard 16", "10")}
    assert {(row["hand"], row["dealer"]) for row in rows} == cells
    costs = [row["cost"] for row in rows]
    assert costs == sorted(costs, reverse=True)
    assert costs[-1] > 0
    edges = [
        cli("blackjack", "odds", "--table=casino", "--format=json", *more).json[0]["house_edge"]
        for more in ([chart], [])
    ]
    assert sum(costs) == pytest.approx(edges[0] - edges[1])
    assert {"hand": "pair 8", "played": "stand", "best": "split"}.items() <= next(
        row for row in rows if row["hand"] == "pair 8"
    ).items()
    assert cli("blackjack", "mistakes", chart, "--format=html").out.count(' marked" title=') == 8
    assert "plays just as basic does" in cli("blackjack", "mistakes", "--strategy=basic").out


@pytest.mark.parametrize(("split", "if_das"), [("S", "S"), ("Y", "DS")])
def test_a_split_that_reads_as_another_move_is_refused(cli, split, if_das):
    rows = cli("blackjack", "chart", "--table=casino", "--format=json").json
    changes = {
        row["hand"]: {
            upcard: {"P": split, "Ph": if_das}.get(code, "N")
            for upcard, code in list(row.items())[1:]
        }
        for row in rows
        if row["hand"].startswith("pair")
    }
    error = cli("blackjack", "odds", f"--strategy={planted(cli, changes)}", code=2).err
    assert f"has '{if_das}', which could mean" in error


def test_one_cell_costs_its_chance_times_the_gap_in_value(cli):
    chart = f"--strategy={planted(cli, {'pair 8': {'10': 'S'}})}"
    [row] = cli("blackjack", "mistakes", chart, "--format=json").json
    chance = 96 / 312 * 24 / 311 * 23 / 310 * (1 - 24 / 309)
    assert row["cost"] == pytest.approx(chance * (0.536853 - 0.474894), rel=0.02)


def test_a_runs_mistakes_and_luck(cli):
    def decide(view):
        return "stand" if view.total == 16 else view.basic

    decide.insure = lambda view: True
    setup = api.blackjack_setup(
        [("Ann", 90000, 20, decide)], table="casino", rounds=500, trials=4, seed=1
    )
    api.simulate(api.open(), setup)
    rows = cli("blackjack", "mistakes", "latest", "--format=json").json
    assert {row["played"] for row in rows} == {"stand", "insure"}
    insured = query("SELECT round_no FROM blackjack_insurance")
    assert sorted((r["round_no"],) for r in rows if r["played"] == "insure") == insured
    ten_six = [r for r in rows if r["dealer"] == "10" and re.fullmatch("[JQK]. 6.", r["cards"])]
    assert len({row["cost"] for row in ten_six}) > 2
    assert {(row["hand"], row["best"]) for row in ten_six} == {("hard 16", "hit")}
    [ann] = api.blackjack_review(api.open(), 1).players
    assert ann["expected"] == pytest.approx(2000 * 20 * -0.004059, rel=1e-3)
    assert ann["cost"] == pytest.approx(20 * sum(row["cost"] for row in rows))
    [(net,)] = query("SELECT sum(net_cents) / 100.0 FROM blackjack_bets")
    assert ann["luck"] == pytest.approx(net - ann["expected"] + ann["cost"])
    assert cli("blackjack", "mistakes", 1).out.startswith(f"Ann made {len(rows)} mistakes in ")


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [{}, {"table": "european"}, {"table": "casino", "surrender": "early"}]
)
def test_basic_makes_no_mistake_and_a_bad_players_costs_explain_the_loss(rules):
    players = ["A:90000:1:basic", "B:90000:1:stand-on-21"]
    setup = api.blackjack_setup(players, rounds=8000, seed=1, reshuffle="every-round", **rules)
    api.simulate(api.open(), setup)
    good, bad = api.blackjack_review(api.open()).players
    assert good["mistakes"] == []
    assert bad["cost"] > 30 * bad["usual_luck"]
    assert abs(bad["luck"]) < 3 * bad["usual_luck"]


def test_mistakes_refuses_what_it_cannot_judge(cli):
    cli("simulate")
    assert "not Blackjack" in cli("blackjack", "mistakes", 1, code=2).err
    assert "Give either" in cli("blackjack", "mistakes", code=2).err
    play_stacked("AT K9" * 4, rounds=4)
    assert "damaged" in cli("blackjack", "mistakes", 2, code=1).err


def test_the_coach_judges_each_decision_and_asks_for_the_count(cli):
    options = "blackjack", "play", "--table=casino", "--seed=5"
    # The first hand is 8 K against a 9.
    answers = "Ann\n500\n10\n?\nh\n" + "10\ns\n" * 6
    text = " ".join(cli(*options, "--coach", stdin=answers).out.split())
    values = values_of(cli, "8", "K", "--against=9")
    assert f"left: stand {values['stand']:+.3f}, hit {values['hit']:+.3f}" in text
    assert f"is to stand. That costs {values['stand'] - values['hit']:.1%} of the bet" in text
    [(count,)] = query("SELECT running_count FROM blackjack_shoes WHERE round_no = 5")
    assert f"It is {count:+d}." in text
    assert f"Ann made {text.count('Coach: A mistake')} mistakes" in text
    assert "Coach" not in cli(*options, stdin=answers).out


def indices_by_cell(rows):
    return {f"{row['hand']} {row['dealer']}": row["index"] for row in rows}


def published(text):
    pairs = (entry.strip().rpartition(" ") for entry in text.split(","))
    return {cell: int(index) for cell, _, index in pairs}


@pytest.mark.slow
def test_hi_lo_indices_are_the_illustrious_18_and_a_plan_reads_them(cli):
    cli("blackjack", "indices", "--output=mine.csv")
    header, *lines = Path("mine.csv").read_text().splitlines()
    assert header == "hand,dealer,index,from_index,below_index"
    assert lines[:2] == ["insurance,A,3,Y,N", "hard 16,10,0,S,H"]
    found = {" ".join(cells[:2]): int(cells[2]) for cells in (line.split(",") for line in lines)}
    expected = published(PUBLISHED)
    assert {cell: found[cell] for cell in expected} == pytest.approx(expected, abs=1)
    assert_indices_earn(
        cli, 'indices = "mine.csv"', 'indices = "illustrious"', "hilo-0-0-1", gain=False
    )


def assert_indices_earn(cli, plan, rival, bet, *rules, gain=True):
    player = f"--player=Me:9000:{bet}:basic"
    vary = f"--vary=Me={write('ours.toml', plan)},{write('rival.toml', rival)}"
    options = "--table=casino", "--total-rounds=2e7", "--seed=1", "--format=json"
    ours, theirs = cli("blackjack", "sweep", player, vary, *options, *rules).json
    assert ours["standing"] in (["best"] if gain else ["best", "as good"]), (ours, theirs)


@pytest.mark.slow
def test_surrender_indices_are_the_fab_4():
    rows = api.blackjack_indices(api.blackjack_setup(table="casino", surrender="late"))
    found = indices_by_cell(row for row in rows if row["from_index"] == "R")
    expected = published(FAB_4)
    assert {cell: found[cell] for cell in expected} == pytest.approx(expected, abs=1)


@pytest.mark.slow
def test_indices_for_an_unbalanced_count_at_another_table_earn_more(cli):
    rules = "--decks=2", "--hole-card=none", "--surrender=early-10"
    rows = cli("blackjack", "indices", "--tags=-1 1 1 1 1 1 1 0 0 -1", "--format=json", *rules).json
    # Vancura and Fuchs insure from a running count of 3.
    assert indices_by_cell(rows)["insurance A"] == pytest.approx(3, abs=1)
    lines = [rows[0], *map(dict.values, rows)]
    write("ko.csv", "\n".join(",".join(map(str, line)) for line in lines))
    plain = 'count = "ko"\n[bets]\n-99 = 1\n1 = 4\n'
    assert_indices_earn(cli, f'indices = "ko.csv"\n{plain}', plain, 1, *rules)


@pytest.mark.parametrize(
    ("table", "codes"),
    [
        ("classroom", {"H", "S"}),
        ("european", {"H", "S", "P", "Dh"}),
        ("casino", {"H", "S", "P", "Dh", "Ds"}),
    ],
)
def test_the_chart_shows_only_what_the_table_allows(cli, table, codes):
    text = cli("blackjack", "chart", f"--table={table}").out
    rows = re.findall(r"^ *(?:hard|soft|pair) \w+ (.*)", text, re.MULTILINE)
    assert set(" ".join(rows).split()) == codes
    page = cli("blackjack", "chart", f"--table={table}", "--format=html").out
    assert set(re.findall(r'<td class="do-.">(\w+)<', page)) == codes
    assert re.search(f"<h2>How basic plays[^<]*{table.capitalize()} table: ", page)


def test_odds_names_the_classroom_table_in_its_first_sentence(cli):
    text = " ".join(cli("blackjack", "odds", "--table=classroom", "--decks=6").out.split())
    first = text.partition(". ")[0]
    assert first.startswith("At the classroom table, where any 21 pays 3:2")
    assert "--table casino" in first
