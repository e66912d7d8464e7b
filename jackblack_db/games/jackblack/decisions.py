"""How one player plays: every choice, as a grid to read and as the nearest chart."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean, stdev
from typing import NamedTuple, TypedDict

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import DecisionGrid, Page, Section
from jackblack_db.core.runs import Code, Player, Setup, has_own_strategy
from jackblack_db.core.text import counted, normalised, quoted
from jackblack_db.engine.game import NearestChart
from jackblack_db.engine.strategies import checked_strategy, own_random
from jackblack_db.engine.user_code import printing_to_stderr
from jackblack_db.games.jackblack import engine, loop
from jackblack_db.games.jackblack.loop import (
    BUST_SCORE,
    EMPTY_HAND,
    add_card,
    score_of,
    sums_within,
)
from jackblack_db.games.jackblack.rules import Rules, high_value, low_value
from jackblack_db.games.jackblack.setup import checked_setup, exact_inputs
from jackblack_db.games.jackblack.solver import solvable_rules, solver_for
from jackblack_db.games.jackblack.strategies import (
    ALWAYS,
    HIT,
    NEVER,
    STAND,
    Chart,
    JackBlackView,
    LineUp,
    chart_csv,
    chart_of,
    line_up_of,
    strategy_text,
)
from jackblack_db.stats.intervals import Estimate

Cards = tuple[Card, ...]
SampleHands = dict[tuple[int, int], Cards]
"""A hand for each pair of a total and a lowest sum."""

# A hand that play never reaches still counts a little, so that its cell gets the right rule.
_LEAST_WEIGHT = 1e-9

DEPENDS = "depends"
_CODES = {HIT: "H", STAND: "S", DEPENDS: "?"}
_VERBS = {HIT: "hits", STAND: "stands", DEPENDS: "goes by the symbols"}
_SAMPLING_NOTE = (
    "A Python strategy is asked about sample hands, in a first round. If it also looks at other "
    "things, such as the cards seen or view.random, it may play otherwise."
)
_NEAREST_NOTE = (
    "* This is the nearest rule: the player goes by more than the lowest total there. "
    "`strategy chart` says how much that matters."
)

_DRAWS_SAMPLED = 500_000
_BLOCKS = 30
# The chart is fitted to one sample and judged on another, so that it is not flattered.
_SEED_TO_FIT, _SEED_TO_JUDGE = 1, 2


class Choice(NamedTuple):
    """What the player does with one kind of hand. Its `weight` is how often that comes up."""

    total: int
    to_beat: int
    lowest: int
    hits: bool
    weight: float = _LEAST_WEIGHT


class CellRule(NamedTuple):
    """The `limit` of a chart's cell, and whether it makes every one of the player's choices."""

    limit: int
    is_exact: bool


def seat_named(setup: Setup, name: str) -> int:
    """Return the player's seat, counted from 0."""
    names = [player.name for player in setup.players]
    if normalised(name) not in names:
        raise InputError(f"No player is called {quoted(name)}; they are {', '.join(names)}.")
    return names.index(normalised(name))


def by_cell(choices: Iterable[Choice]) -> dict[tuple[int, int], list[Choice]]:
    """Group choices by their total and total to beat, in order."""
    cells = defaultdict(list)
    for choice in sorted(choices):
        cells[choice.total, choice.to_beat].append(choice)
    return dict(cells)


def nearest_rule(choices: Sequence[Choice]) -> CellRule:
    """Return the limit that goes against these choices least often.

    >>> nearest_rule([Choice(25, 0, 15, True), Choice(25, 0, 25, False)])
    CellRule(limit=15, is_exact=True)
    """
    lowest_sums = sorted({choice.lowest for choice in choices})

    def missed(limit: int) -> float:
        return sum(choice.weight for choice in choices if choice.hits != (choice.lowest <= limit))

    limit = min([ALWAYS, NEVER, *lowest_sums], key=missed)
    return CellRule(limit, missed(limit) == 0)


def choices_of(setup: Setup, seat: int, *, as_if_later: bool = False) -> list[Choice]:
    """Return what the player does with every hand that the deck can make, where there is a choice.

    The first seat never has a total to beat. With `as_if_later`, it is asked about them anyway.
    """
    rules, line_up = solvable_rules(setup), line_up_of(setup)
    strategy, samples = line_up[seat], sample_hands(setup, rules)
    totals = sorted({total for total, _ in samples} - {BUST_SCORE})
    totals_to_beat = [0, *totals] if seat > 0 or as_if_later else [0]
    samples_with_choice = [key for key in samples if BUST_SCORE < key[0] < rules.target]
    if strategy.kind == "best":
        return list(_solved_choices(setup, strategy.expects(line_up[seat + 1 :]), totals_to_beat))
    if strategy.kind == "own":
        with printing_to_stderr():
            return list(_own_choices(setup, seat, samples, totals_to_beat))
    return [
        Choice(total, to_beat, lowest, lowest <= strategy.cell_limit(total, to_beat, rules.target))
        for to_beat in totals_to_beat
        for total, lowest in samples_with_choice
    ]


def _solved_choices(setup: Setup, later: LineUp, totals_to_beat: Sequence[int]) -> Iterator[Choice]:
    solver = solver_for(setup)
    hands, policies = solver.hands, solver.best_play(later).policies
    totals, lowest_sums = hands.totals.tolist(), hands.lowest_sums.tolist()
    for to_beat in totals_to_beat:
        weights: defaultdict[tuple[int, int, bool], float] = defaultdict(float)
        kinds = zip(totals, lowest_sums, policies[to_beat].tolist(), strict=True)
        for kind, chance in zip(kinds, hands.visits(policies[to_beat]).tolist(), strict=True):
            weights[kind] += chance
        for (total, lowest, hits), weight in weights.items():
            if BUST_SCORE < total < hands.target:
                yield Choice(total, to_beat, lowest, hits, weight + _LEAST_WEIGHT)


def _own_choices(
    setup: Setup, seat: int, samples: SampleHands, totals_to_beat: Sequence[int]
) -> Iterator[Choice]:
    """Ask a user's strategy about each sample hand, as if in the first round of a trial."""
    decide, random = checked_strategy(setup.players[seat]), own_random(setup.seed, 1, seat + 1)
    target = Rules.read(setup.rules).target
    first_with_total = {total: cards for (total, _), cards in reversed(samples.items())}
    for to_beat in totals_to_beat:
        for (total, lowest), cards in samples.items():
            if BUST_SCORE < total < target:
                view = JackBlackView(
                    cards,
                    total,
                    lowest,
                    to_beat,
                    seat=seat + 1,
                    seats=len(setup.players),
                    earlier=(first_with_total[to_beat],) * seat,
                    seen=(),
                    trial_no=1,
                    round_no=1,
                    random=random,
                    target=target,
                    run_round_no=1,
                )
                yield Choice(total, to_beat, lowest, hits=decide(view) == HIT)


def sample_hands(setup: Setup, rules: Rules) -> SampleHands:
    """Find a short hand for each total and lowest sum, by a breadth-first search."""
    over, allowed = rules.target + 1, sums_within(rules.target)
    card_with_values = {
        (min(low_value(card), over), min(high_value(card), over)): card for card in setup.deck.cards
    }
    samples: SampleHands = {}
    # Each item is a hand's cards, its mask of sums, and its all-low and all-high sums.
    queue: deque[tuple[Cards, int, int, int]] = deque([((), EMPTY_HAND, 0, 0)])
    while queue:
        cards, sums, all_low, all_high = queue.popleft()
        for (low, high), card in card_with_values.items():
            lowest, highest = min(all_low + low, over), min(all_high + high, over)
            if rules.symbols == "uniform":
                new_sums = add_card(EMPTY_HAND, lowest, highest, allowed)
            else:
                new_sums = add_card(sums, low, high, allowed)
            total = score_of(new_sums)
            if (total, lowest) not in samples:
                samples[total, lowest] = (*cards, card)
                if BUST_SCORE < total < rules.target:
                    queue.append((samples[total, lowest], new_sums, lowest, highest))
    return samples


class GridCell(TypedDict):
    """What the player does on one total, against one total to beat."""

    total: int
    to_beat: int
    action: str
    without_symbols: str | None
    hits_up_to: int
    is_exact: bool


def strategy_grid(setup: Setup, name: str) -> list[GridCell]:
    """What a JackBlack player does on each total, against each total that the deck can make.

    The action is `hit`, `stand`, or `depends` if the hand's symbols decide it.
    `without_symbols` is the action of a hand that has only the one sum, if the deck makes any.
    The nearest rule is to hit while the lowest total is at most `hits_up_to`, and it `is_exact`
    if the player does just that with every hand.
    """
    setup = checked_setup(setup)
    return list(map(_grid_cell, by_cell(choices_of(setup, seat_named(setup, name))).values()))


def _grid_cell(choices: Sequence[Choice]) -> GridCell:
    total, rule = choices[0].total, nearest_rule(choices)
    actions = {HIT if choice.hits else STAND for choice in choices}
    plain = (HIT if choice.hits else STAND for choice in choices if choice.lowest == total)
    return GridCell(
        total=total,
        to_beat=choices[0].to_beat,
        action=actions.pop() if len(actions) == 1 else DEPENDS,
        without_symbols=next(plain, None),
        hits_up_to=min(rule.limit, total),
        is_exact=rule.is_exact,
    )


def grid_page(setup: Setup, name: str, cells: Sequence[GridCell]) -> Page:
    seat = seat_named(setup, name)
    player, rows = setup.players[seat], defaultdict(list)
    title = f"JackBlack: how {player.name} plays"
    if not cells:
        return Page(title, answer="Every hand of this deck ends on its first card.")
    for cell in cells:
        rows[str(cell["total"])].append(_CODES[cell["action"]])
    grid = DecisionGrid(
        f"{player.name} plays {strategy_text(player)} in seat {seat + 1} of {len(setup.players)}. "
        "Across: the total to beat, or 0 for none.",
        "total",
        list(dict.fromkeys(str(cell["to_beat"]) for cell in cells)),
        rows,
        {"H": "hit", "S": "stand", "?": "depends on the symbols"},
    )
    notes = [_SAMPLING_NOTE] if has_own_strategy(player) else []
    if not all(cell["is_exact"] for cell in cells):
        notes.append(_NEAREST_NOTE)
    rules = _rules_section(cells)
    return Page(
        title,
        exact_inputs(setup),
        answer=_answer(player.name, cells) + _opponents_text(setup, seat),
        sections=[rules] if rules.rows else [],
        notes=notes,
        grid=grid,
    )


def _opponents_text(setup: Setup, seat: int) -> str:
    """Say whom `best` is best against. Any other strategy plays alike at every table."""
    strategy = line_up_of(setup)[seat]
    if strategy.kind != "best":
        return ""
    opponents = []
    for other_seat, other in enumerate(setup.players):
        if other_seat > seat and strategy.guesses:
            opponents.append(f"{other.name} (taken to play best)")
        elif other_seat != seat:
            opponents.append(f"{other.name} ({strategy_text(other)})")
    return f" This is the best play against {', '.join(opponents)}."


def _rules_section(cells: Sequence[GridCell]) -> Section:
    """Give the rule of every "?", in one row for the cells of a total that share it."""
    totals_to_beat = defaultdict(list)
    for cell in cells:
        if cell["action"] == DEPENDS:
            total, limit = cell["total"], cell["hits_up_to"]
            rule = f"hit while the lowest total is at most {limit}"
            rule = {NEVER: STAND, total: HIT}.get(limit, rule)
            totals_to_beat[total, rule if cell["is_exact"] else f"{rule} *"].append(cell["to_beat"])
    rows = [[total, _as_ranges(some), rule] for (total, rule), some in totals_to_beat.items()]
    return Section('The rule for each "?"', ["total", "to beat", "rule"], rows)


def _as_ranges(numbers: Sequence[int]) -> str:
    """Write rising numbers with each run of consecutive ones shortened.

    >>> _as_ranges([1, 2, 3, 7])
    '1-3, 7'
    """
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _answer(name: str, cells: Sequence[GridCell]) -> str:
    """Sum up the grid: the play with nothing to beat, then how a total to beat changes it."""
    first_column = [cell for cell in cells if cell["to_beat"] == 0]
    alone = {cell["total"]: cell["action"] for cell in first_column}
    opening = f"{name} {_actions_text(alone)}"
    plain = {
        cell["total"]: cell["without_symbols"] for cell in first_column if cell["action"] == DEPENDS
    }
    if plain_text := _actions_text(plain):
        opening += f", where a hand without any {plain_text}"
    if all(cell["action"] == alone[cell["total"]] for cell in cells):
        return f"{opening}."
    opening = f"With nothing to beat, {opening}."
    if all(cell["action"] == HIT for cell in cells if cell["total"] <= cell["to_beat"]):
        return f"{opening} When behind or level, {name} always hits."
    if all(cell["action"] == HIT for cell in cells if cell["total"] < cell["to_beat"]):
        return f"{opening} When behind, {name} always hits."
    return f"{opening} The grid shows how a total to beat changes that."


def _actions_text(actions: Mapping[int, str | None]) -> str:
    """Put the action on each total in words, such as "hits on 1-20 and stands on 21-30"."""
    parts = []
    for action, verb in _VERBS.items():
        if totals := [total for total in actions if actions[total] == action]:
            parts.append(f"{verb} on {_as_ranges(totals)}")
    return " and ".join(parts)


def strategy_chart(setup: Setup, name: str) -> NearestChart:
    """The chart that plays most like a JackBlack player, and what changing to it would cost."""
    setup = checked_setup(setup)
    seat, target = seat_named(setup, name), Rules.read(setup.rules).target
    strategy = line_up_of(setup)[seat]
    if strategy.kind not in ("best", "own"):
        chart = chart_of(partial(strategy.cell_limit, target=target), target)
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
    totals = {total for total, _ in rules} or {0}
    totals_to_beat = {to_beat for _, to_beat in rules} or {0}

    def limit(total: int, to_beat: int) -> int:
        row = min(totals, key=lambda known: (abs(known - total), known))
        column = min(totals_to_beat, key=lambda known: (abs(known - to_beat), known))
        return rules[row, column].limit if (row, column) in rules else NEVER

    return chart_of(limit, target)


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
