"""What any page does with the data that it is given."""

import re

import pytest

from jackblack_db.core.pages import Page, Plot, Section, Series, VerdictCell
from tests.pages.reading import DESKTOP, chart_texts, styles, table

INTERVAL = "+12.34% (+10.01 to +14.67)"
BOXES = "all => all.map(element => element.getBoundingClientRect().toJSON())"


def boxes(page, selector):
    return page.locator(selector).evaluate_all(BOXES)


def brightness(colour):
    return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3


def test_each_kind_of_verdict_looks_different_even_without_colour(show):
    rows = [[VerdictCell("<same>", kind)] for kind in ("better", "worse", "differs", "chance")]
    page = show(Page("Title", sections=[Section("Verdicts", ["verdict"], rows)]))
    assert table(page, "Verdicts") == [["<same>"]] * 4
    signs = "all => all.map(verdict => getComputedStyle(verdict, '::before').content)"
    verdicts = page.locator(".verdict")
    assert (
        len(set(zip(verdicts.evaluate_all(signs), styles(verdicts, "borderStyle"), strict=True)))
        == 4
    )
    assert len(set(styles(verdicts, "color"))) == 4


def test_a_wide_table_stacks_on_a_phone_and_its_intervals_stay_whole(show):
    wide = Section("Wide", ["a", "b", "c"], [[INTERVAL, INTERVAL, "1.5% ±0.2"]])
    page = show(Page("Title", sections=[wide], answer=f"Ann is ahead of Bob by {INTERVAL}."))
    assert page.locator(".interval").all_text_contents() == [*[INTERVAL] * 3, "1.5% ±0.2"]
    assert len({box["top"] for box in boxes(page, "td")}) > 1
    page.set_viewport_size(DESKTOP)
    assert len({box["top"] for box in boxes(page, "td")}) == 1


def test_every_part_of_a_long_count_table_has_headings(show):
    rows = [[str(number), str(number**2)] for number in range(40)]
    page = show(Page("Title", details=[Section("Counts", ["tile", "times"], rows)]))
    assert table(page, "Counts") == rows
    assert page.locator("th:visible").all_text_contents() == ["tile", "times"] * 3


def test_dark_mode_darkens_the_page_and_its_charts(show):
    lines = [Series(f"line {n}", [1, 2], [n, n + 1]) for n in range(7)]
    page = show(Page("Title", charts=[Plot("lines", "Plot", "x", "y", lines)]))
    for scheme, is_dark in (("light", False), ("dark", True)):
        page.emulate_media(color_scheme=scheme)
        [paper] = styles(page.locator("body"), "backgroundColor")
        assert (brightness(paper) < 60) == is_dark
        assert styles(page.locator("svg > g > g > path").first, "fill") == [paper]
        inks = styles(page.locator("svg text, svg use[style*=fill]"), "fill")
        assert all(abs(brightness(ink) - brightness(paper)) > 80 for ink in inks)


@pytest.mark.parametrize("kind", ["lines", "histograms", "bars", "intervals", "heatmap"])
def test_a_star_marks_the_best_value(show, kind):
    both = (Series("Ann", [1, 2, 3], values) for values in ([9, 1, None], [1, 2, 9]))
    charts = [Plot(kind, "Plot", "x", "y", [one.with_highest_as_best()]) for one in both]
    page = show(Page("Title", charts=charts))
    assert chart_texts(page).count("best") == 2
    edge = "top" if kind in ("bars", "intervals") else "left"
    stars = zip(boxes(page, ".best use"), boxes(page, "svg"), strict=True)
    first, last = (star[edge] - frame[edge] for star, frame in stars)
    assert first + 20 < last


@pytest.mark.parametrize("length", [31, 200])
def test_a_lines_highest_marker_is_on_its_peak(show, length):
    peak = length - 6
    lines = [Series("Ann", range(length), [-abs(x - peak) for x in range(length)])]
    page = show(Page("Title", charts=[Plot("lines", "Plot", "x", "y", lines)]))
    [line] = boxes(page, "path[style*=series-1][clip-path]")
    highest = min(boxes(page, "g[clip-path] > use"), key=lambda box: box["top"])
    across = (highest["left"] + highest["width"] / 2 - line["left"]) / line["width"]
    assert across * (length - 1) == pytest.approx(peak, abs=0.3)


def test_long_names_keep_labels_of_their_own(show):
    names = [f"{'Alexandria_' * 3}{middle}{'_of_the_north' * 3}" for middle in ("one", "two")]
    names += [f"{'张伟' * 9}{middle}{'张伟' * 9}" for middle in "东西"]
    names += [f"{'W' * 30}{a}{'W' * 30}{b}{'W' * 30}" for a in "ab" for b in "ab"]
    bars = Plot("bars", "Bars", "x", "y", [Series("", names, range(8))])
    lines = Plot("lines", "Lines", "x", "y", [Series(name, [1], [1]) for name in names])
    labels = [text for text in chart_texts(show(Page("", charts=[bars, lines]))) if "…" in text]
    assert len(set(labels[:8])) == len(set(labels[8:])) == 8
    assert all(
        part in label for part, label in zip(["one", "two", "东", "西"], labels, strict=False)
    )
