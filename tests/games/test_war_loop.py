"""War's loop."""

from collections import Counter
from dataclasses import replace

import pytest

import jackblack_db as api
from jackblack_db.engine.registry import game_named
from tests.helpers import query


@pytest.mark.parametrize("return_order", ["shuffled", "in-order"])
@pytest.mark.parametrize(("players", "max_turns"), [(2, 900), (3, 400), (26, 3), (26, 40), (52, 1)])
def test_wars_loop_ends_each_game_as_the_engine_does(players, max_turns, return_order):
    """With many players, or near the turn limit, cycles are hardest to tell."""
    setup = api.war_setup(
        players, trials=40, seed=7, return_order=return_order, max_turns=max_turns
    )
    api.simulate(api.open(), setup)
    endings = Counter(dict(query("SELECT ending, count(*) FROM trials GROUP BY ending")))
    [counts] = game_named("war").engine.counter([setup], True)([range(40)])
    _, finished, turns, *_, cycles, cut_short = counts[3 * players :]
    assert Counter({"winner": finished, "cycle": cycles, "turn-limit": cut_short}) == endings
    assert query("SELECT total(round_count) FROM trials WHERE ending = 'winner'") == [(turns,)]
    outcomes = query("SELECT wins, ties, losses FROM tallies ORDER BY seat")
    assert counts[: 3 * players] == [count for seat in outcomes for count in seat]


def test_a_cycle_that_closes_on_the_last_turn_allowed_is_a_cycle():
    setup = api.war_setup(trials=30, seed=1, return_order="in-order")
    api.simulate(api.open(), setup)
    cycled = query("SELECT trial_no, round_count FROM trials WHERE ending = 'cycle'")
    assert cycled
    for trial_no, turns in cycled:
        for limit, endings in ((turns, [1, 0]), (turns - 1, [0, 1])):
            limited = replace(setup, rules={**setup.rules, "max_turns": limit})
            [counts] = game_named("war").engine.counter([limited], True)(
                [range(trial_no - 1, trial_no)]
            )
            assert counts[-2:] == endings
