"""Each kind of page, loaded in headless Chromium."""

from pathlib import Path

import pytest

from jackblack_db.engine.registry import BUILT_IN_GAMES, game_named
from tests.games.examples import SMALL
from tests.helpers import query, write
from tests.pages.reading import chart_texts, sheets, table

SCRIPT, MATHS = "<script>alert(1)</script>", "$x_1$"
AWKWARD = [f"--player={SCRIPT}=24", f"--player={MATHS}=26", "--player=_hidden=20"]
TEN = [f"--player={'W' * 99}{n}={21 + n}" for n in range(10)]


def label_of(game, name):
    if (game, name) == ("blackjack", "ties"):
        return "pushes"
    measure = game_named(game).report.measures.get(name)
    return measure.label if measure else name.replace("_", " ")


def assert_shows(cell, name, value):
    if value is None:
        assert cell == "-"
    elif isinstance(value, str):
        assert cell == value
    else:
        cell = cell.partition(" (")[0]
        scale = 100 if cell.endswith("%") else 0.01 if name.endswith("_cents") else 1
        assert float(cell.removesuffix("%")) == pytest.approx(value * scale, abs=0.0051)


@pytest.mark.parametrize("game", BUILT_IN_GAMES)
def test_a_report_shows_the_figures_and_cards_of_its_json(cli, load, game):
    cli(*SMALL[game].split(), "--seed=1", "--trials=3")
    report = cli("report", 1, "--rounds=1-3", "--format=json").json
    page = load("report", 1, "--rounds=1-3")

    tally = table(page, "Tally")
    if tally[0][0] == "seat":
        # So many figures go down the page, under the players' names.
        shown = [{label: cells[n] for label, *cells in tally} for n in range(len(tally[0]) - 1)]
    else:
        labels = page.locator("section").first.locator("th").all_text_contents()
        shown = [dict(zip(labels, cells, strict=True)) for cells in tally]
    shown.append(dict(table(page, "Analysis")))
    for cells, row in zip(shown, [*report["tally"], report["analysis"]], strict=True):
        names = {label_of(game, name): name for name in row}
        assert cells
        for label, cell in cells.items():
            assert_shows(cell, names[label], row[names[label]])

    hands = [hand for played in report["rounds"] for hand in played["hands"]]
    assert page.locator(".hand .card").count() == sum(len(hand["cards"]) for hand in hands)
    assert page.locator("article > .hand.win").count() == sum(
        hand["outcome"] == "win" for hand in hands
    )
    assert page.locator("article > .hand > p .bust").count() == sum(
        bool(hand["busted"]) for hand in hands
    )
    assert page.locator("pre").inner_text() == cli("show", 1, "--format=json").json["command"]
    assert page.locator("svg").count() >= 2


def test_a_figure_that_only_one_player_has_gets_a_table_of_its_own(cli, load):
    players = ("--player=Ann:900:5:basic", "--player=Bob:900:hilo-5-10:basic")
    cli("blackjack", "simulate", "--table=casino", "--rounds=40", "--seed=1", *players)
    _, bob = cli("report", 1, "--format=json").json["tally"]
    page = load("report", 1, "--rounds=1")
    for cells, row in zip(table(page, "Bob, by count"), bob["by_count"], strict=True):
        assert int(cells[0].split()[0].replace("−", "-")) == row.pop("count")
        del row["edge_low"], row["edge_high"]
        for cell, (name, value) in zip(cells[1:], row.items(), strict=True):
            assert_shows(cell, name, value)
    assert "bet 5.00, net " in page.locator(".hand p").first.inner_text()


def test_the_repeat_command_keeps_the_database_and_says_what_else_it_needs(cli, load):
    cli("simulate", write("deck", "N 9\nN 12\n" * 9), "--db=my runs.db")
    page = load("report", 1, "--db=my runs.db")
    assert "--db 'my runs.db'" in page.locator("pre").text_content()
    assert "deck export 1" in page.locator("pre + .note code").all_text_contents()


def test_names_symbols_and_notes_stay_text(cli, load):
    deck = write("deck", "S < 4 14\nN 9\nN 3\nS < 1 2\nN 12\n" * 3)
    cli("simulate", deck, *AWKWARD, "--note=</dd><img src=x>")
    page = load("report", 1)
    assert {SCRIPT, MATHS, "_hidden"} <= set(chart_texts(page))
    assert [row[1] for row in table(page, "Tally")] == [SCRIPT, MATHS, "_hidden"]
    assert "</dd><img src=x>" in page.locator("dd").all_text_contents()
    assert set(page.locator(".card:has(mark) b").all_text_contents()) == {"<"}
    chosen = query("SELECT value FROM draw_details WHERE kind = 'symbol'")
    assert page.locator(".hand mark").all_text_contents() == [str(value) for (value,) in chosen]


def test_a_large_run_shows_its_first_rounds_and_stays_small(cli, load):
    cli("simulate", *TEN, "--trials=60", "--seed=1")
    page = load("report", 1)
    assert "Showing rounds 1 to 60 of" in page.locator("#extent").text_content()
    cli("report", 1, "--full", "--format=html", "--output=full.html")
    assert "Showing rounds 1 to" in Path("full.html").read_text("utf-8")
    assert Path("full.html").stat().st_size < 2_000_000


def test_a_run_without_rounds_has_a_page(cli, load):
    cli("simulate", write("deck", "N 1"), "--last-round=drop")
    assert "Analysis" not in load("report", 1).locator("h2").all_text_contents()


def test_compare_shows_the_inputs_and_intervals(cli, load):
    for seed in (1, 2):
        cli("simulate", *AWKWARD, "--trials=30", "--seed", seed)
    rows = cli("compare", 1, 2, "--format=json").json
    page = load("compare", 1, 2)
    assert table(page, "Inputs that differ") == [["seed", "1", "2"]]
    first = next(row for row in rows if row["kind"] == "measure")
    expected = f"{first['value']:.2%} ({100 * first['low']:.2f} to {100 * first['high']:.2f})"
    assert table(page, "Run 2 against run 1")[0][:3] == [SCRIPT, "win rate", expected]
    assert {SCRIPT, MATHS, "run 2"} <= set(chart_texts(page))
    printed = "".join(sheets(page))
    assert all(text in printed for text in page.locator("td .interval").all_text_contents())
    assert SCRIPT in chart_texts(load("compare", "--by=player"))


def test_odds_shows_the_chances_and_curves(cli, load):
    rows = cli("odds", *AWKWARD, "--format=json").json
    page = load("odds", *AWKWARD)
    shown = [(name, win) for name, _, win, *_ in table(page, "Chances a round")]
    assert shown == [(row["name"], f"{row['win']:.6f}") for row in rows]
    peaks = {f"{row['name']}, best at {row['best_max_hit']}" for row in rows}
    assert {*peaks, "max hit"} <= set(chart_texts(page))
    assert load("odds", "--equilibrium").locator("tbody tr").count() == 9


def test_a_sweep_shows_its_curve_and_a_heat_map(cli, load):
    varied = (f"--vary={SCRIPT}=22-27", f"--vary={MATHS}=25-26")
    page = load("sweep", *AWKWARD, *varied, "--trials=30")
    rows = cli("sweeps", "show", 1, "--format=json").json
    for cells, row in zip(table(page, "Rates, with 95% intervals"), rows, strict=True):
        assert_shows(cells[3].split()[0], "win_rate", row["win_rate"])
        assert_shows(cells[4], "win_rate", row["win_exact"])
    labels = {f"max hit of {MATHS}", "played, with its 95% band", "exact, with replacement"}
    assert labels <= {text.partition(", best at ")[0] for text in chart_texts(page)}


@pytest.mark.parametrize("other_axis", [[], ["--vary=JackBlack=15-28"]])
def test_the_only_value_of_an_axis_is_not_called_the_best(cli, other_axis):
    text = cli("sweep", "--vary=Dealer=26", *other_axis, "--trials=30", "--seed=1").out
    rows = cli("sweeps", "show", 1, "--format=json").json
    dealer = [row for row in rows if row["name"] == "Dealer"]
    assert {row["standing"] for row in dealer} == {"best"}
    lowest = min(row["win_rate"] for row in dealer)
    assert text.startswith(f"Win rate of Dealer {'runs from' if other_axis else 'is'} {lowest:.2%}")
    assert "*" not in text
    html = cli("sweeps", "show", 1, "--format=html").out
    # A chart's star has the class "best".
    for shown in (text, cli("sweeps", "show", 1, "--full").out, html.partition("<body>")[2]):
        assert "best" not in shown.lower()
