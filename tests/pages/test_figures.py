"""Every figure on a page is in its JSON, and every table of its text is on the page."""

import re
from collections.abc import Mapping

import pytest

import jackblack_db as api
from tests.helpers import DB
from tests.pages.examples import write_examples
from tests.pages.parsing import parsed

CASINO = "--table=casino --rounds=80 --trials=30 --seed=1"
COUNTER = f"{CASINO} --player=Me:20000:15:plan.toml"
PAIR = "--player=A=20 --player=B=25 --trials=30"

RUNS = {
    "jackblack": f"simulate {PAIR} --seed=1",
    "war": "war simulate --trials=12 --seed=1",
    "blackjack": f"blackjack simulate {CASINO} --player=A:300:7.25:basic",
    "counter": f"blackjack simulate {COUNTER} --player=Flat:900:5:basic",
    "mahjong": "mahjong simulate --trials=5 --seed=1",
    "doudizhu": "doudizhu simulate --trials=5 --seed=1",
    "own game": "game simulate golf.py --trials=40 --seed=1",
}
# The last command of each shows the result.
STUDIES = {
    "sweep": [f"sweep {PAIR} --seed=1 --vary=A=14-28"],
    "rotated sweep": [f"sweep {PAIR} --player=C=22 --seed=1 --rotate-seats"],
    "two axes": [f"sweep {PAIR} --seed=1 --vary=A=18-24 --vary=B=20,25"],
    "long worth": [f"sweep {PAIR} --seed=1 --vary=A=1-30 --vary=B=20,25,27"],
    "counters": [f"blackjack sweep {COUNTER} --vary=Me=plan.toml,timid.toml --vary=decks=2,6"],
    "tournament": ["tournament 15 20 25 chase --trials=30 --seed=1"],
    "large tournament": ["tournament 15 16 17 18 19 20 21 22 23 --trials=30 --seed=1"],
    "runs compared": [f"simulate {PAIR} --seed=1", f"simulate {PAIR} --seed=2", "compare 1 2"],
    "players compared": [RUNS["counter"], "compare 1"],
    "leaderboard": [f"simulate {PAIR} --seed=1", RUNS["jackblack"], "compare 1 2 --by=player"],
    "sweeps compared": [
        f"sweep {PAIR} --seed=1 --vary=A=20-22",
        f"sweep {PAIR} --seed=2 --vary=A=20-22",
        "compare sweep:1 sweep:2",
    ],
    "tournaments compared": [
        "tournament 15 20 25 --trials=30 --seed=1",
        "tournament 15 22 --trials=30 --seed=1",
        "compare tournament:1 tournament:2",
    ],
}
NUMBER = re.compile(r"(?<![\w.])[-+]?\d[\d,]*(?:\.\d+)?%?")
# These name a row, count other rows, or repeat an input.
NOT_FIGURES = {"settings", "command", "from", "figure", "as good", "beats", "loses to"}


@pytest.fixture(autouse=True)
def _examples(_in_empty_folder):
    write_examples()


def records_in(data, owner=None):
    """Yield each object in some JSON, with the name of the player whom it is about."""
    if isinstance(data, Mapping):
        owner = data.get("name", data.get("player", owner))
        yield owner, data
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            yield from records_in(item, owner)


def figures_in(record):
    """Return what may be shown of a record: money in whole units, margins, a share of wins."""
    figures = []
    for key, value in record.items():
        figures += map(float, re.findall(r"^-?\d+$", key))
        if isinstance(value, str):
            figures += map(float, re.findall(r"^\d+$", value))
        elif isinstance(value, int | float):
            figures.append(value / 100 if key.endswith("_cents") else value)
    if record.get("wins") and "losses" in record:
        figures.append(record["wins"] / (record["wins"] + record["ties"] + record["losses"]))
    if record.get("sd_per_round") and record["win_per_100"] < 0:
        # A loser has no SCORE, and is ranked by the negative of its formula.
        figures.append(-100 * (record["win_per_100"] / record["sd_per_round"]) ** 2)
    for key, low in record.items():
        if key.endswith("low") and low is not None:
            high = record[key.removesuffix("low") + "high"]
            stem = key.removesuffix("low").rstrip("_") or "value"
            for name in (stem, f"{stem}_rate", f"{stem}_per_unit_bet"):
                if record.get(name) is not None:
                    figures.append(max(high - record[name], record[name] - low))
    return figures


def is_shown(text, figures, scales):
    """Whether the text is one of the figures, rounded. N0 keeps only three digits."""
    digits = text.rstrip("%").replace(",", "")
    slack = 0.5001 * 10 ** -len(digits.partition(".")[2])
    if "," in text:
        slack = 0.005 * float(digits)
    return any(abs(scale * f - float(digits)) <= slack for f in figures for scale in scales)


def is_in_one_record(cell, pools, *, may_be_points):
    numbers = NUMBER.findall(cell.replace("under 0.01%", ""))
    scales = (100,) if "%" in cell else (1, 100) if may_be_points else (1,)
    return not numbers or any(all(is_shown(n, pool, scales) for n in numbers) for pool in pools)


def strays(page, data):
    """Return the cells whose numbers are not all in one record of the row's or column's player."""
    records = [(owner, figures_in(record)) for owner, record in records_in(data)]
    names, found, checked = {owner for owner, _ in records}, [], 0
    for table in page.tables:
        if table.title == "Inputs that differ":
            continue
        for row in table.rows:
            if row[0].endswith((" or less", " or more")):
                # These pool the rare counts, and have a test of their own.
                continue
            for place, (heading, cell) in enumerate(zip(table.columns, row, strict=True)):
                if place == 0 or heading in NOT_FIGURES or cell in names:
                    continue
                owner = heading if table.title == "Tally" else None
                owner = row[0] if row[0] in names and table.columns[0] != "rank" else owner
                pools = [
                    own for name, own in records if owner not in names - {None} or name == owner
                ]
                is_bare = re.search("against|difference|range", heading) or "head" in table.title
                for part in cell.split(" ", 1) if heading.endswith("against") else [cell]:
                    checked += 1
                    if not is_in_one_record(part, pools, may_be_points=bool(is_bare)):
                        found.append((table.title, row[0], heading, cell))
    assert checked
    return found


def shown_as(cli, commands):
    """Play a study, and return a function that gives its result with other options."""
    for command in commands:
        cli(*command.split())
    again = commands[-1]
    if not again.startswith("compare"):
        again = "tournaments show 1" if again.startswith("tournament") else "sweeps show 1"
    return lambda *options: cli(*again.split(), *options)


def assert_opens_with_figures_of(page, data):
    figures = [figure for _, record in records_in(data) for figure in figures_in(record)]
    opening = re.split(r"(?<=\.) ", page.answer)[0]
    for number in NUMBER.findall(opening):
        if "." in number:
            assert is_shown(number.lstrip("+-"), list(map(abs, figures)), (1, 100)), number


@pytest.mark.sampled
@pytest.mark.parametrize("game", RUNS)
def test_every_figure_on_a_runs_page_is_in_its_json(cli, game):
    cli(*RUNS[game].split())
    data = cli("report", 1, "--rounds=1-5", "--format=json").json
    page = parsed(cli("report", 1, "--rounds=1-5", "--format=html").out)
    rounds = data.pop("rounds")
    assert strays(page, data) == []
    assert_opens_with_figures_of(page, data)
    for lines, played in zip(page.rounds, rounds, strict=True):
        pools = [figures_in(record) for _, record in records_in(played)]
        for line in lines:
            without_names = re.sub(r"^Hand \d", "", line)
            assert is_in_one_record(without_names, pools, may_be_points=False), line


@pytest.mark.sampled
@pytest.mark.parametrize("study", STUDIES)
def test_a_studys_page_has_only_its_json_figures_and_every_table_of_its_text(cli, study):
    shown = shown_as(cli, STUDIES[study])
    data, page = shown("--format=json").json, parsed(shown("--format=html").out)
    texts = [shown().out]
    if not STUDIES[study][-1].startswith("compare"):
        texts.append(shown("--full").out)
    if "sweep" in STUDIES[study][-1].split():
        result = api.sweep_report(DB)
        assert data == result.rows
        data = [*data, *result.worth, *result.seats, *result.best]
    assert strays(page, data) == []
    assert_opens_with_figures_of(page, data)
    assert len(shown("--format=csv").out.splitlines()) == 1 + len(shown("--format=json").json)
    for text in texts:
        assert_has_the_tables_of(page, text)


def assert_has_the_tables_of(page, text):
    """Each block between the answer and the inputs has all its figures in one of the tables."""
    blocks = [block for block in text.split("\n\n")[1:] if re.search(r"\S  +\S", block)]
    assert blocks
    for block in blocks:
        if block.startswith("Head to head:"):
            # The grid of a page has one digit fewer.
            names = block.splitlines()[1].split()
            assert page.table("Head to head").columns[1 : len(names) + 1] == names
            continue
        wanted = set(re.findall(r"\d+\.\d+|\b[a-z]+ chance", block.partition("\n")[2]))
        contents = [" ".join(" ".join(row) for row in table.rows) for table in page.tables]
        assert any(all(figure in content for figure in wanted) for content in contents), block


def test_a_page_has_every_row_of_a_long_table_of_worth(cli):
    page = parsed(shown_as(cli, STUDIES["long worth"])("--format=html").out)
    rows = page.table("What each axis is worth, averaged over the others").rows
    assert len(rows) == (30 - 1) + (3 - 1)


def test_counters_are_ranked_by_score_within_groups_and_never_by_return(cli):
    axes = "--vary=decks=2,6 --vary=penetration=0.5,0.85"
    shown = shown_as(cli, [f"blackjack sweep {COUNTER} {axes}"])
    page, rows = parsed(shown("--format=html").out), shown("--format=json").json
    ranked = [table for table in page.tables if table.title.startswith("Ranked")]
    assert len(ranked) == 2
    for table, penetration in zip(ranked, (0.5, 0.85), strict=True):
        group = [row for row in rows if row["settings"]["penetration"] == penetration]
        group.sort(key=lambda row: -row["win_per_100"] / row["sd_per_round"])
        assert table.title.endswith(f"penetration={penetration}")
        assert [line[0] for line in table.rows] == [str(r["settings"]["decks"]) for r in group]
    assert "return" not in page.answer
    for table in page.tables:
        assert table in ranked or not [c for c in table.columns if c.startswith("against")]


def test_a_counter_beside_the_varied_player_does_not_take_the_headline(cli):
    players = "--player=Flat:9000:5:basic --player=Me:20000:15:plan.toml"
    text = cli(*f"blackjack sweep {CASINO} {players} --vary=Flat=stand-on-20,basic".split()).out
    assert api.sweep_report(DB).best[0]["value"] == "basic"
    assert text.startswith("Best for Flat: basic")
    assert "Ranked by SCORE" not in text


def test_a_counters_page_says_of_the_table_only_what_its_text_does(cli):
    cli(*RUNS["counter"].split())
    options = ("report", 1, "--rounds=1-80")
    page, data = parsed(cli(*options, "--format=html").out), cli(*options, "--format=json").json
    tally = {row[0]: row[1:] for row in page.table("Tally").rows}
    assert data["tally"][1]["risk_of_ruin"] is not None
    assert [cell == "-" for cell in tally["lifetime risk of ruin"]] == [False, True]
    assert {tally[name][1] for name in tally if name.startswith(("SCORE", "N0"))} <= {"-"}
    lines = [line for shown in page.rounds for line in shown]
    sat_out = [r["hands"][0] for r in data["rounds"] if r["hands"][0].get("sat_out")]
    assert "win" in [hand["outcome"] for hand in sat_out]
    assert len([line for line in lines if "sat out" in line]) == len(sat_out)
    assert [line for line in lines if "sat out" in line and re.search("win|push", line)] == []


def test_a_shoe_that_runs_out_is_said_to_be_shuffled_once(cli):
    cli(
        "blackjack",
        "simulate",
        "--table=casino",
        "--decks=1",
        "--reshuffle=empty",
        "--seed=1",
        "--rounds=40",
    )
    rounds = cli("report", 1, "--format=json").json["rounds"]
    assert any(played.get("shuffled_after") for played in rounds)
    page = parsed(cli("report", 1, "--format=html").out)
    said = [heading.count("shuffled") for heading, *_ in page.rounds]
    assert said == [int(played["shuffled"]) for played in rounds]


def test_the_rare_counts_at_each_end_are_pooled_from_the_rows(cli):
    shown = shown_as(cli, [f"blackjack sweep {COUNTER}"])
    [row] = shown("--format=json").json
    page = parsed(shown("--format=html").out)
    [table] = (table for table in page.tables if "at each count" in table.title)
    for (label, share, edge, _), side in ((table.rows[0], -1), (table.rows[-1], 1)):
        tail = [c for c in row["by_count"] if side * c["count"] >= side * int(label.split()[0])]
        total = sum(count["share"] for count in tail)
        assert is_shown(share, [total], [100])
        assert is_shown(edge.split()[0], [sum(c["share"] * c["edge"] for c in tail) / total], [100])
