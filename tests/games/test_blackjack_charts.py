"""Charts: their exact odds, and reading them as people keep them.

The house edges are from Eric Farmer's analyser, possibly-wrong/blackjack 7.6.
"""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

import pytest

import jackblack_db as api
from jackblack_db.core.errors import UnknownRuleError
from jackblack_db.engine.rules import rule
from jackblack_db.games.blackjack.charts.chart import built_in_chart
from jackblack_db.games.blackjack.exact import solver
from jackblack_db.games.blackjack.rules import Rules
from tests.helpers import DB, write

CASINO = api.blackjack_setup(table="casino")
CASINO_RETURN = pytest.approx(-0.00405922, abs=1e-8)


def saved(rows, delimiter=",", **options):
    csv.writer(text := io.StringIO(), delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def six_decks():
    rows = api.blackjack_chart(CASINO)
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def setup_with(content, **rules):
    return api.blackjack_setup([f"A:9:1:{write('chart.csv', content)}"], table="casino", **rules)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("rules", "percent"),
    [
        ({}, 0.405922),
        ({"surrender": "late"}, 0.333216),
        ({"das": "no"}, 0.547629),
        ({"soft_17": "hit", "natural_pays": "6:5"}, 1.982379),
        ({"decks": 1, "split_hands": 2}, -0.083726),
    ],
)
def test_the_six_deck_charts_house_edge(rules, percent):
    [odds] = api.odds(setup_with(saved(six_decks()), **rules))
    assert 100 * odds["house_edge"] == pytest.approx(percent, abs=1e-6)


@pytest.mark.parametrize(
    ("decks", "soft_17", "best"), [(2, "hit", 0.380445), (1, "stand", -0.181934)]
)
def test_basic_is_close_to_the_best_play_for_each_exact_hand(cli, decks, soft_17, best):
    table = ["--table=casino", f"--decks={decks}", f"--soft-17={soft_17}"]
    [odds] = cli("blackjack", "odds", *table, "--format=json").json
    assert 0 < 100 * odds["house_edge"] - best < 0.04
    assert not DB.exists()


def test_python_has_no_exact_odds(cli):
    write("mine.py", "def decide(view): return 'stand'")
    assert "Simulate it" in cli("blackjack", "odds", "--strategy=mine.py", code=2).err


def test_the_solver_refuses_an_added_rule_unless_it_is_at_its_default():
    @dataclass(frozen=True)
    class WithCharlie(Rules):
        charlie: int = rule(0, "The cards that win at once.", added=True)

    plain, changed = (WithCharlie.read({"table": "casino", "charlie": n}) for n in (0, 5))
    chart = built_in_chart("basic", plain)
    assert solver.exact_return(chart, plain).net == CASINO_RETURN
    with pytest.raises(UnknownRuleError, match="--charlie 5"):
        solver.exact_return(chart, changed)


def test_no_command_gives_an_exact_figure_for_a_rule_that_the_solver_lacks(cli, monkeypatch):
    monkeypatch.setattr(solver, "KNOWN_RULES", solver.KNOWN_RULES - {"surrender"})
    refusal = "no exact figure with --surrender late"
    assert refusal in cli("blackjack", "odds", "--table=casino", "--surrender=late", code=2).err
    with pytest.raises(api.InputError, match=refusal):
        api.odds(api.blackjack_setup(table="casino", surrender="late"))

    setup = api.blackjack_setup(table="casino", reshuffle="every-round", seed=1)
    swept = api.sweep(api.open(), setup, {"surrender": ["none", "late"]}, jobs=1)
    assert [row["return_exact"] for row in swept.rows] == [CASINO_RETURN, None]
    assert refusal in " ".join(cli("sweeps", "show", 1).out.split())


def relabelled(rows, soft, pair):
    def label(name):
        kind, number = name.split()
        if kind == "pair":
            return pair.format(number)
        return number if kind == "hard" else soft.format(int(number) - 11)

    return [rows[0], *([label(name), *cells] for name, *cells in rows[1:] if name != "soft 12")]


def as_printed(rows):
    """Sections with their own headings, ranges, a title and a key."""
    header, by_name = rows[0][1:], {name: cells for name, *cells in rows[1:]}
    hard = {"17+": 17, **{n: n for n in range(9, 13)}, "13-14": 13, 15: 15, 16: 16, "5 – 8": 5}
    soft = {"19 or more": 19, **{n: n for n in range(13, 19)}}
    return [
        ["Basic strategy, dealer stands on soft 17"],
        ["", "Dealer's card"],
        ["Hard totals", *header],
        *([name, *by_name[f"hard {n}"]] for name, n in hard.items()),
        [],
        ["Soft totals", *header],
        *([name, *by_name[f"soft {n}"]] for name, n in soft.items()),
        ["PAIRS"],
        *([n, *by_name[f"pair {n}"]] for n in header),
        ["Key", "H", "hit", "S", "stand", "P", "split", "D", "double"],
    ]


WAYS = {
    "lower case": lambda rows: saved(rows).lower(),
    "upper case": lambda rows: saved(rows).upper(),
    "semicolons in Windows-1252": lambda rows: saved([["Stratégie"], *rows], ";").encode("cp1252"),
    "tabs in UTF-16": lambda rows: saved(rows, "\t").encode("utf-16"),
    "Excel's UTF-8": lambda rows: ("sep=,\n" + saved([[*r, "", ""] for r in rows])).encode(
        "utf-8-sig"
    ),
    "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "whole lines quoted": lambda rows: saved(
        [[",".join(row)] for row in rows], quoting=csv.QUOTE_ALL
    ),
    "old Mac lines": lambda rows: saved(rows, lineterminator="\r"),
    "spaces": lambda rows: "\n".join("  ".join(row) for row in rows).replace("hand", ""),
    "Markdown": lambda rows: "\n".join(f"| {' | '.join(row)} |" for row in rows),
    "ace first": lambda rows: saved([[row[0], row[-1], *row[1:-1]] for row in rows]),
    "labels last": lambda rows: saved([row[::-1] for row in rows]),
    "a margin": lambda rows: saved([["", *row] for row in rows]),
    "an empty column after the labels": lambda rows: saved([[r[0], "", *r[1:]] for r in rows]),
    "an empty column among the moves": lambda rows: saved([[*r[:6], "", *r[6:]] for r in rows]),
    "an empty column before the labels last": lambda rows: saved(
        [[*row[1:], "", row[0]] for row in rows]
    ),
    "an empty column in a printed chart": lambda rows: saved(
        [[*row[:1], "", *row[1:]] for row in as_printed(rows)]
    ),
    "an empty column after unquoted cards": lambda rows: saved(
        [[row[0], "", *row[1:]] for row in relabelled(rows, "A,{}", "{0},{0}")]
    ).replace('"', ""),
    "full width": lambda rows: saved(rows).replace("Dh", "Ｄｈ").replace(",", "，"),
    "T and 11": lambda rows: saved([[*rows[0][:-2], "T", "11"], *rows[1:]]),
    "D and R": lambda rows: re.sub("([DR])h", r"\1", saved(rows)),
    "A,7 and 8,8": lambda rows: saved(relabelled(rows, "A,{}", "{0},{0}")),
    "those unquoted": lambda rows: saved(relabelled(rows, "A,{}", "{0},{0}")).replace('"', ""),
    "A7, 88 and TT": lambda rows: saved(relabelled(rows, "A{}", "{0}{0}")).replace("1010", "TT"),
    "A-7 and 8-8": lambda rows: saved(relabelled(rows, "A-{}", "{0}-{0}")),
    "kinds apart": lambda rows: saved(
        [["", *rows[0]], *([*r[0].split(), *r[1:]] for r in rows[1:])]
    ),
    "as printed": lambda rows: saved(as_printed(rows)),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_chart_saved_in_an_ordinary_way_reads_like_the_clean_one(way):
    assert api.blackjack_chart(setup_with(WAYS[way](six_decks()))) == api.blackjack_chart(CASINO)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hard 9,H,Dh", "hard 9,H,X", "line 7: row hard 9, column 3 has 'X'"),
        ("hard 16,S", "hard 16,P", "row hard 16, column 2 has P, but only a pair"),
        ("hard 13,", "12,", "row hard 12, column 2 has S, but an earlier line gave it H"),
        ("hard 13,", "thirteen,", "line 11: the row 'thirteen' is no hand"),
        ("hard 13,", ",", "line 11: the row has moves but names no hand"),
        ("hand,2,3,4,5,6,7,8,9,10,A", "", "no line that lists the dealer's cards"),
    ],
)
def test_a_fault_is_named_by_its_place(old, new, cause):
    with pytest.raises(api.InputError, match=cause):
        setup_with(saved(six_decks()).replace(old, new))


def test_every_missing_cell_is_named_at_once():
    rows = [row for row in six_decks() if row[0] != "pair 9"]
    rows[9][1] = rows[9][-1] = ""
    with pytest.raises(api.InputError, match="hard 12 against 2, A; pair 9 against any card"):
        setup_with(saved(rows))


def test_an_edited_chart_is_played_and_kept_with_its_run(cli):
    cli("blackjack", "chart", "--table=casino", "--format=csv", "-o", "mine.csv")
    write("mine.csv", re.sub(r"\bD(.)", lambda found: found[1], Path("mine.csv").read_text()))
    players = ["--player=A:999:1:mine.csv", "--player=B:999:1:basic"]
    cli("blackjack", "simulate", "--table=casino", "--rounds=200", "--seed=1", *players)
    Path("mine.csv").unlink()
    mine, basic = cli("report", 1, "--format=json").json["tally"]
    assert mine["doubles"] == 0 < basic["doubles"]
    assert "hard 11,H,H" in cli("show", 1, "--source").out
    cli("verify")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "hand", "upcard", "rival"),
    [
        ({"decks": 2, "soft_17": "hit", "surrender": "late"}, "pair 8", "A", "Rp"),
        ({"decks": 2, "soft_17": "hit", "surrender": "late", "das": "no"}, "pair 8", "A", "P"),
        ({"double": "none"}, "pair 4", "5", "P"),
        ({"soft_17": "hit", "surrender": "late"}, "hard 15", "A", "H"),
        ({"soft_17": "hit", "surrender": "late"}, "hard 17", "A", "S"),
    ],
)
def test_basic_plays_a_close_hand_the_better_way(rules, hand, upcard, rival):
    basic = api.blackjack_setup(table="casino", **rules)
    rows = [
        row | {upcard: rival} if row["hand"] == hand else row for row in api.blackjack_chart(basic)
    ]
    changed = setup_with(saved([list(rows[0]), *(row.values() for row in rows)]), **rules)
    assert api.odds(basic)[0]["house_edge"] < api.odds(changed)[0]["house_edge"]


@pytest.mark.parametrize("layout", ["plain", "with notes", "labels last", "spaces"])
def test_a_row_with_a_cell_too_many_is_refused(layout):
    rows = six_decks()
    rows[9].insert(1, "H")
    if layout == "with notes":
        rows = [[*row, "a note"] for row in rows]
    if layout == "labels last":
        rows = [[*row[1:], row[0]] for row in rows]
    text = "\n".join(map(" ".join, rows)) if layout == "spaces" else saved(rows)
    with pytest.raises(api.InputError, match="line 10: the row has more moves than the 10"):
        setup_with(text.replace("hand ", "") if layout == "spaces" else text)


@pytest.mark.parametrize("rules", [{}, {"surrender": "late", "soft_17": "hit"}], ids=str)
def test_a_strategy_of_ones_own_has_the_odds_of_its_nearest_chart(rules):
    def return_of(strategy):
        return api.odds(api.blackjack_setup([("Me", 100, 1, strategy)], **rules))[0]

    def charted(decide):
        setup = api.blackjack_setup([("Me", 100, 1, decide)], **rules)
        return api.strategy_chart(setup, "Me")

    for name, decide in (
        ("basic", lambda view: view.basic),
        ("stand-on-17", lambda view: "hit" if view.total < 17 else "stand"),
    ):
        chart = charted(decide)
        found, expected = return_of(write("own.csv", chart.csv)), return_of(name)
        assert found["return_per_unit_bet"] == pytest.approx(expected["return_per_unit_bet"])
        assert chart.inexact_cells == 0
    assert charted(lambda view: "hit" if len(view.cards) < 3 else "stand").inexact_cells
    assert charted(lambda view: {"hit": 0.5, "stand": 0.5}).inexact_cells > 300
