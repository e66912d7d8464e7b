"""Tables in a narrow terminal lose no word and break none."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from jackblack_db.core.notebooks import flattened
from jackblack_db.output.tables import table_lines
from tests.terminal import on_terminal, rest_of

WORDS = st.text("abc7.%-雀", min_size=1, max_size=9)
CELLS = st.lists(WORDS, min_size=1, max_size=5).map(" ".join)
RATE = "34.31% (33.39 to 35.22)"


@settings(max_examples=40)
@given(st.integers(1, 12).flatmap(lambda n: st.lists(st.tuples(*[CELLS] * n), min_size=1)))
def test_any_table_fits_with_its_words_whole(rows):
    headings = [f"column {n}" for n in range(len(rows[0]))]
    lines = "".join(table_lines(headings, rows, 80)).splitlines()
    assert max(map(cell_len, lines)) <= 80
    words = Counter(word for row in (headings, *rows) for cell in row for word in cell.split())
    printed = Counter(" ".join(lines).split())
    assert printed >= words
    assert set(printed) == set(words)


@pytest.mark.parametrize("width", [60, 80, 120])
def test_stacked_tables_repeat_the_keys_and_keep_intervals_whole(width):
    rates = [heading for name in ("win", "tie", "loss", "bust") for heading in (name, "exact")]
    rows = [[1, name, *[RATE, "34.00%"] * 4] for name in ("Ann", "Bob")]
    text = "".join(table_lines(["point", "player", *rates], rows, width))
    assert max(map(len, text.splitlines())) <= width
    assert text.count("(33.39 to 35.22)") == 8
    for panel in text.split("\n\n"):
        assert re.match(r"point  player  (win|tie|loss|bust) .*exact\n +1  Ann", panel)


def test_a_table_of_thousands_of_rows_fits_too():
    lines = list(table_lines(list("abcde"), ([n, *[RATE] * 4] for n in range(2_500)), 80))
    assert max(map(len, lines)) <= 81
    assert "".join(lines).count("(33.39 to 35.22)") == 10_000


def test_a_command_stays_on_one_line():
    command = "jackblack-db simulate" + " --player Somebody=24" * 5
    assert list(table_lines(["point", "command"], [[1, command]], 80))[1] == f"    1  {command}\n"


def test_nested_objects_become_columns_at_any_depth():
    row = {"a": {"b": {"c": {1: 0.5}}, "d": None}, "e": [1]}
    assert flattened(row) == {"a_b_c_1": 0.5, "a_d": None, "e": [1]}


@pytest.mark.parametrize("command", ["runs", "compare 1 2", "compare --by=deck"])
def test_the_main_tables_fit_a_terminal(history, command):
    printed, status = rest_of(on_terminal(*command.split()))
    lines = [line for line in printed.splitlines() if not line.startswith("Warning:")]
    assert (status, max(map(len, lines)) <= 80) == (0, True)
    if command == "runs":
        assert (printed.count("jackblack "), printed.count("Ann=24,")) == (3, 2)
