"""JackBlack's CSV charts, against the same play in Python and against exact odds."""

import re
from pathlib import Path

import pytest

import jackblack_db as jb
from tests.helpers import DB, query, write

BEST = "--player", "Ann=25", "--player", "Me=best", "--player", "Bob=27"
SHORT = "total,0-24,25-31\n1-20,H,H\n21-26,H18,H\n27-30,S,H22\n"


def like_the_short_chart(view):
    if view.total <= 20:
        return "hit"
    limits = (18, 31) if view.total <= 26 else (0, 22)
    return "hit" if view.lowest <= limits[view.to_beat >= 25] else "stand"


def table(strategy, first=25, **options):
    return jb.jackblack_setup(players={"Ann": first, "Me": strategy, "Bob": 27}, **options)


@pytest.mark.slow
@pytest.mark.parametrize("symbols", ["mixed", "uniform"])
@pytest.mark.parametrize("trials", [20, 1500], ids=["plain", "compiled"])
def test_a_chart_plays_as_its_restatement_in_python(symbols, trials):
    for strategy in (write("short.csv", SHORT), like_the_short_chart):
        jb.simulate(DB, table(strategy, symbols=symbols, trials=trials, seed=1))
    hands = "SELECT round_no, seat, total, card_count FROM hands WHERE run_id = ?"
    assert query(hands, 1) == query(hands, 2)


@pytest.mark.slow
@pytest.mark.parametrize("symbols", ["mixed", "uniform"])
def test_its_exact_odds_agree_with_a_sweep_even_after_best(symbols):
    # A deck of many copies is drawn nearly as if with replacement.
    deck = jb.Deck(list(jb.jackblack_setup().deck.cards) * 100)
    write("short.csv", SHORT)
    setup = table("short.csv", "best", deck=deck, symbols=symbols, trials=400, seed=1)
    for row, exact in zip(jb.sweep(DB, setup, {}).rows, jb.odds(setup), strict=True):
        assert row["win_exact"] == pytest.approx(exact["win"])
        assert abs(row["win_rate"] - exact["win"]) < row["win_high"] - row["win_low"]


@pytest.mark.parametrize("strategy", ["22", "chase-20"])
def test_the_chart_of_a_built_in_strategy_has_its_very_odds(cli, strategy):
    players = "--player=Ann=25", f"--player=Me={strategy}"
    done = cli("strategy", "chart", *players, "--for=Me", "--output=me.csv")
    assert "plays exactly as Me does" in done.err
    for own, charted in zip(jb.odds(table(strategy)), jb.odds(table("me.csv")), strict=True):
        assert charted["win"] == pytest.approx(own["win"], abs=1e-12)
    cli("strategy", "chart", *players, "--for=Me", "--output=me.csv", code=2)


def test_the_chart_of_best_says_what_it_loses(cli):
    said = " ".join(cli("strategy", "chart", *BEST, "--for=Me", "--output=me.csv").err.split())
    best, charted = (jb.odds(table(strategy))[1]["win"] for strategy in ("best", "me.csv"))
    assert 0 < best - charted < 0.001
    assert f"from {best:.3%} to {charted:.3%}" in said


def test_the_chart_of_python_code_is_that_code_if_a_chart_can_be():
    nearest = jb.strategy_chart(table(like_the_short_chart), "Me")
    assert (nearest.inexact_cells, nearest.win_change) == (0, 0)
    wins = (jb.odds(table(write("c.csv", text)))[1]["win"] for text in (nearest.csv, SHORT))
    assert next(wins) == pytest.approx(next(wins), abs=1e-12)


@pytest.mark.slow
def test_the_chart_of_code_that_looks_at_more_follows_its_usual_play():
    def moody(view):
        return "hit" if view.total <= (10 if view.round_no % 4 == 1 else 25) else "stand"

    nearest = jb.strategy_chart(table(moody), "Me")
    assert nearest.csv.splitlines()[20].startswith("20,H,")
    assert nearest.inexact_cells > 0
    assert 0 < nearest.win_change_low < nearest.win_change < nearest.win_change_high


def test_every_question_mark_gets_the_rule_of_its_chart(cli):
    write("short.csv", SHORT)
    shown = "strategy", "show", "--player=Ann=25", "--player=Me=short.csv", "--for=Me"
    rules = re.findall(r"^ +(\d+)  (\S+) +hit while .* (\d+)$", cli(*shown).out, re.MULTILINE)
    assert rules == [
        *((str(total), "0-24", "18") for total in range(21, 27)),
        *((str(total), "25-31", "22") for total in range(27, 31)),
    ]
    cells = cli("strategy", "show", *BEST, "--for=Me", "--format=json").json
    assert all(c["hits_up_to"] < c["total"] for c in cells if c["without_symbols"] == "stand")


def test_a_chart_is_stored_so_its_file_is_not_needed_again(cli):
    write("a=b.csv", SHORT)
    players = "--player=Ann=25", "--player=Me=a=b.csv"
    cli("simulate", *players)
    cli("sweep", *players, "--vary=Ann=24,best", "--trials=30")
    ranked = cli("tournament", "a=b.csv", "25", "best", "--trials=30", "--format=json").json
    assert all(row["behind_best"] is not None for row in ranked)
    write("out.txt", cli("report", 1).out)
    Path("a=b.csv").unlink()
    cli("verify")
    assert "the strategy a=b.csv chose to" in " ".join(cli("explain", 1, 1).out.split())


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + SHORT.replace("\n", "\r\n"),
        '# mine, "tuned, a, b, c, d, e, f, g, h\n' + SHORT.replace(",", ";").lower(),
        SHORT.replace("total", "").replace(",", "\t"),
        "# mine\nMy chart\n\n" + SHORT.replace(",", "\t").replace("\n", "\t\t\n"),
        SHORT.replace("total", "").replace(",S", ', "stand"').replace("H18", "hit 18"),
    ],
)
def test_a_chart_may_be_saved_as_spreadsheets_do(text):
    clean, saved = (table(write("c.csv", each)).players[1] for each in (SHORT, text))
    assert saved == clean


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no header"),
        (SHORT.replace("H18", "D"), "line 3: The cell for 0 to beat is 'D'"),
        (SHORT.replace("21-26", "22-26"), "no row for a total of 21"),
        (SHORT.replace("21-26", "20-26"), "line 3: The total 20 has a row already"),
        (SHORT.replace("0-24", "0-23"), "each total to beat once"),
        (SHORT.replace(",H22", ""), "line 4: The header has 2 columns, and this row 1"),
        (SHORT.replace("-31", "-32").replace("-30", "-31"), "for a target of 32, and not 31"),
        (SHORT.replace("H18,H", "H18,H,S"), "line 3: The header has 2 columns, and this row 3"),
        (SHORT.replace("1-20", "20+"), "line 3: The total 21 has a row already"),
        ("hand,2,3,A\n16,H,H,H\n", "line 1: The header must have"),
    ],
)
def test_a_faulty_chart_is_refused_at_its_line(cli, text, message):
    write("bad.csv", text)
    assert message in cli("odds", "--player=Ann=25", "--player=Me=bad.csv", code=2).err


@pytest.mark.parametrize(
    "text",
    [
        SHORT.replace("27-30", "27+"),
        SHORT.replace("25-31", "25+"),
        SHORT.replace("1-20", "20 or less").replace("27-30", "27 and up").replace("0-24", "≤24"),
        SHORT.replace("25-31", "25-31,Notes").replace("H18,H", 'H18,H,"risky, but right"'),
        SHORT.replace("S,H22", "S,H22,,rarely comes up"),
        f"My chart, version 2, 2026\n{SHORT}H is hit, and S is stand\n",
    ],
)
def test_a_chart_is_read_as_people_write_it(text):
    def stored(name, content):
        return table(write(name, content)).players[1].settings["source"]

    assert stored("typed.csv", text) == stored("clean.csv", SHORT)
