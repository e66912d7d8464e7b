"""Pages printed to PDF, and read back with Poppler."""

import io
import re

import numpy as np
from matplotlib.image import imread

from jackblack_db.core.pages import DecisionGrid, Page, Plot, Section, Series
from tests.pages.reading import DESKTOP, poppler, sheets


def rounds_on(sheet, word, rounds):
    return [rounds[int(number) - 1] for number in re.findall(rf"{word} (\d+)", sheet)]


def test_each_deal_is_whole_on_one_sheet_with_its_plays(cli, load):
    cli("doudizhu", "simulate", "--seed=1", "--trials=7")
    deals = cli("report", 1, "--full", "--format=json").json["rounds"]
    printed = [sheet for sheet in sheets(load("report", 1)) if re.search("[♣♦♥♠]", sheet)]
    assert len(printed) > 2
    assert [deal for sheet in printed for deal in rounds_on(sheet, "Deal", deals)] == deals
    for sheet in printed:
        here = rounds_on(sheet, "Deal", deals)
        assert len(re.findall("[♣♦♥♠]", sheet)) == 52 * len(here)
        passes = [play for deal in here for play in deal["plays"] if not play["cards"]]
        assert sheet.count("pass") == len(passes)


def test_wins_and_busts_are_marked_in_ink_on_white_even_from_dark_mode(cli, load):
    cli("simulate", "--seed=1")
    rounds = cli("report", 1, "--format=json").json["rounds"]
    page = load("report", 1)
    page.emulate_media(color_scheme="dark")
    _, _, sheet, *_ = sheets(page)
    hands = [hand for played in rounds_on(sheet, "Round", rounds) for hand in played["hands"]]
    third = ("-f", "3", "-l", "3", "page.pdf")
    picture = imread(io.BytesIO(poppler("pdftoppm", "-png", "-r", "144", *third)))
    words = poppler("pdftotext", "-bbox", *third, "-").decode()
    assert np.median(picture) == 1
    for mark in ("win", "bust"):
        places = re.findall(rf'"(\S+)" yMin="(\S+)" xMax="(\S+)" yMax="(\S+)">{mark}<', words)
        marked = [h for h in hands if (h["busted"] if mark == "bust" else h["outcome"] == mark)]
        assert len(places) == len(marked) > 0
        for left, top, right, bottom in (2 * np.array(places, float)).astype(int):
            word = picture[top:bottom, left:right].mean(axis=2)
            assert word.min() < 0.45
            assert np.median(word) > 0.7


def test_a_title_stays_with_its_chart_or_table(show):
    def chart(n):
        bars = Series("", range(4 + 2 * n), range(4 + 2 * n))
        return Plot("bars", f"Title{n}", f"Body{n}", "", [bars])

    tables = [Section(f"Title{n}", ["column " * 15], [[f"Body{n}"]] * 12) for n in range(8, 14)]
    printed = sheets(show(Page("Page", charts=map(chart, range(8)), details=tables)), "Letter")
    assert len(printed) > 2
    for sheet in printed:
        assert set(re.findall(r"Title(\d+)", sheet)) == set(re.findall(r"Body(\d+)", sheet))


def test_a_wide_table_or_grid_loses_no_column(show):
    cells = [f"{n}.25% ({n}.00 to {n}.50)" for n in range(10, 30)]
    wide = Section("Wide", [f"column{n}" for n in range(10, 30)], [cells])
    columns = [str(n) for n in range(32)]
    grid = DecisionGrid("Grid", "total", columns, {"row": ["H"] * 32}, {"H": "hit"})
    [sheet] = sheets(show(Page("Page", sections=[wide], grid=grid)))
    assert [text for text in (*cells, *wide.columns, " ".join(columns)) if text not in sheet] == []


def test_every_cell_of_a_grid_for_a_high_target_can_be_read(cli, load):
    command = ("strategy", "show", "--player=A=40", "--player=B=chase", "--for=B", "--target=60")
    cells = cli(*command, "--format=json").json
    page = load(*command)
    page.set_viewport_size(DESKTOP)
    edges = page.locator(".grid td").evaluate_all(
        "all => all.map(c => c.getBoundingClientRect().right)"
    )
    assert len(edges) == len(cells) > 3_000
    assert max(edges) < page.locator("main").evaluate("main => main.getBoundingClientRect().right")
    lines = [line.replace(" ", "") for sheet in sheets(page) for line in sheet.splitlines()]
    rows = [match[1] for line in lines if (match := re.fullmatch(r"\d*([HS?]+)", line))]
    assert len("".join(rows)) == len(cells)
