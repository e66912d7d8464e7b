"""Any player's strategy as the nearest chart, and how much that changes their win rate."""

from collections import Counter
from dataclasses import dataclass, field, replace
from statistics import fmean, stdev

from jackblack_db.core.runs import Code, Player, Setup, has_own_strategy
from jackblack_db.core.text import counted
from jackblack_db.engine.strategies import checked_strategy
from jackblack_db.engine.user_code import printing_to_stderr
from jackblack_db.games.jackblack import engine, loop
from jackblack_db.games.jackblack.chart import NEVER, Chart, chart_csv
from jackblack_db.games.jackblack.choices import (
    CellRule,
    Choice,
    by_cell,
    choices_of,
    nearest_rule,
    seat_named,
)
from jackblack_db.games.jackblack.rules import Rules
from jackblack_db.games.jackblack.setup import checked_setup
from jackblack_db.games.jackblack.solver import solver_for
from jackblack_db.games.jackblack.strategies import HIT, JackBlackView, line_up_of
from jackblack_db.stats.intervals import Estimate

_DRAWS_SAMPLED = 500_000
_BLOCKS = 30
# The chart is fitted to one sample and judged on another, so that it is not flattered.
_SEED_TO_FIT, _SEED_TO_JUDGE = 1, 2


@dataclass(frozen=True)
class NearestChart:
    """A chart as the text of its `csv` file, and how it differs from the strategy that it is from.

    In `inexact_cells` of its cells it plays some hands differently. `win_change` is what it adds
    to the player's `win_rate` at this table. Both are exact for cards drawn with replacement,
    unless someone there has a Python strategy. Then they come from play, and the change has a 95%
    interval, from `win_change_low` to `win_change_high`. Both are None if nothing can change.
    """

    csv: str = field(repr=False)
    inexact_cells: int = 0
    win_rate: float | None = None
    win_change: float | None = None
    win_change_low: float | None = None
    win_change_high: float | None = None


def strategy_chart(setup: Setup, name: str) -> NearestChart:
    """The chart that plays most like a JackBlack player, and what changing to it would cost."""
    setup = checked_setup(setup)
    seat, target = seat_named(setup, name), Rules.read(setup.rules).target
    strategy = line_up_of(setup)[seat]
    if strategy.kind not in ("best", "own"):
        chart = tuple(
            tuple(strategy.cell_limit(total, to_beat, target) for to_beat in range(target + 1))
            for total in range(target)
        )
        return NearestChart(chart_csv(chart))
    # Python code in the first seat may rely on having nothing to beat.
    choices = choices_of(setup, seat, as_if_later=strategy.kind == "best")
    if strategy.kind == "own":
        choices += _choices_in_play(setup, seat)
    rules = {cell: nearest_rule(of_cell) for cell, of_cell in by_cell(choices).items()}
    csv = chart_csv(_whole_chart(rules, target))
    charted = _reseated(setup, seat, Player(name, settings={"strategy": "chart", "source": csv}))
    is_sampled = any(map(has_own_strategy, setup.players))
    rate, change = (_sampled_change if is_sampled else _exact_change)(setup, charted, seat)
    inexact = sum(not rule.is_exact for rule in rules.values())
    return NearestChart(csv, inexact, rate, change.value, *change.interval())


def change_text(name: str, chart: NearestChart) -> str:
    """Say how far the chart is from the player's own strategy."""
    if chart.win_rate is None or chart.win_change is None:
        return f"The chart plays exactly as {name} does."
    cells = counted(chart.inexact_cells, "cell")
    opening = f"The chart plays some hands unlike {name} in {cells}."
    if not chart.inexact_cells:
        opening = f"The chart plays like {name} on every hand that was tried."
    rates = f"from {chart.win_rate:.3%} to {chart.win_rate + chart.win_change:.3%}"
    change = f"It changes {name}'s win rate by {100 * chart.win_change:+.3f} points"
    if chart.win_change_low is None or chart.win_change_high is None:
        return f"{opening} {change}, {rates}. That is exact for cards drawn with replacement."
    interval = f"{100 * chart.win_change_low:+.3f} to {100 * chart.win_change_high:+.3f}"
    return f"{opening} {change} ({interval}), {rates}, when both play the same shuffles."


def _whole_chart(rules: dict[tuple[int, int], CellRule], target: int) -> Chart:
    """Give each cell that this deck and seat cannot reach the rule of the nearest that they can."""
    totals, totals_to_beat = ({cell[part] for cell in rules} or {0} for part in (0, 1))

    def limit(total: int, to_beat: int) -> int:
        row = min(totals, key=lambda known: (abs(known - total), known))
        column = min(totals_to_beat, key=lambda known: (abs(known - to_beat), known))
        return rules[row, column].limit if (row, column) in rules else NEVER

    return tuple(
        tuple(limit(total, to_beat) for to_beat in range(target + 1)) for total in range(target)
    )


def _reseated(setup: Setup, seat: int, player: Player) -> Setup:
    return replace(setup, players=[*setup.players[:seat], player, *setup.players[seat + 1 :]])


def _choices_in_play(setup: Setup, seat: int) -> list[Choice]:
    """Watch a Python strategy play, since it may go by things that sample hands do not vary."""
    made: Counter[tuple[int, int, int, bool]] = Counter()
    decide = checked_strategy(setup.players[seat])

    def watched(view: JackBlackView) -> str:
        action = decide(view)
        made[view.total, view.to_beat, view.lowest, action == HIT] += 1
        return action

    watching = _reseated(setup, seat, replace(setup.players[seat], code=Code(watched)))
    _win_rates(watching, seat, _SEED_TO_FIT)
    return [Choice(*choice, weight=times) for choice, times in made.items()]


def _exact_change(setup: Setup, charted: Setup, seat: int) -> tuple[float, Estimate]:
    solver = solver_for(setup)
    before, after = (solver.chances(line_up_of(table), seat).win for table in (setup, charted))
    return before, Estimate(after - before)


def _sampled_change(setup: Setup, charted: Setup, seat: int) -> tuple[float, Estimate]:
    before, after = (_win_rates(table, seat, _SEED_TO_JUDGE) for table in (setup, charted))
    changes = [new - old for old, new in zip(before, after, strict=True)]
    error = stdev(changes) / _BLOCKS**0.5
    return fmean(before), Estimate(fmean(changes), error, freedom=_BLOCKS - 1)


def _win_rates(setup: Setup, seat: int, seed: int) -> list[float]:
    """Play equal blocks of trials, and return the seat's win rate in each."""
    size = max(_DRAWS_SAMPLED // engine.draws_per_trial(setup) // _BLOCKS, 1)
    blocks = [range(start, start + size) for start in range(0, size * _BLOCKS, size)]
    with printing_to_stderr():
        counts = engine.counter([replace(setup, seed=seed)], False)(blocks)
    own = (block[seat * loop.COUNTERS_PER_SEAT :] for block in counts)
    return [c[loop.WIN] / max(c[loop.WIN] + c[loop.TIE] + c[loop.LOSS], 1) for c in own]
