from collections import Counter
from itertools import combinations, pairwise, permutations

import pytest

from jackblack_db.studies.tournaments.designs import balance_of, tables_for


def meetings(tables, pairs_of):
    return Counter(pair for table in tables for pair in pairs_of(table))


def in_order(table):
    return combinations(table, 2)


@pytest.mark.parametrize(("entrants", "seats"), [(2, 1), (2, 2), (200, 2), (18, 3), (7, 7)])
def test_a_feasible_field_plays_every_ordered_table_once(entrants, seats):
    assert sorted(tables_for(entrants, seats, 1)) == list(permutations(range(entrants), seats))


@pytest.mark.parametrize(
    ("entrants", "seats"),
    [(19, 3), (20, 3), (21, 3), (200, 3), (11, 4), (12, 4), (30, 4), (35, 5), (8, 8), (10, 10)],
)
def test_a_balanced_design_has_every_seat_and_every_pair_equally_often(entrants, seats):
    tables = tables_for(entrants, seats, 1)
    assert all(len(set(table)) == seats for table in tables)
    every_pair = entrants * (entrants - 1)
    for pairs_of, size in (
        (enumerate, entrants * seats),
        (in_order, every_pair),
        (pairwise, every_pair),
    ):
        times = meetings(tables, pairs_of)
        assert (len(times), len(set(times.values()))) == (size, 1)


@pytest.mark.slow
def test_where_balance_is_not_exact_order_is_still_even_and_the_range_is_told():
    tables = tables_for(60, 6, 1)
    assert len(set(meetings(tables, enumerate).values())) == 1
    found = [meetings(tables, pairs_of) for pairs_of in (in_order, pairwise)]
    for times, (fewest, most) in zip(found, balance_of(tables, 60), strict=True):
        assert all(times[first, second] == times[second, first] for first, second in times)
        assert (fewest, most) == (min(times.values()), max(times.values()))
        assert most - fewest <= 2
