"""What a player does with each hand, and the rule of a chart that comes nearest to it."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Setup
from jackblack_db.core.text import normalised, quoted
from jackblack_db.engine.strategies import checked_strategy, own_random
from jackblack_db.engine.user_code import printing_to_stderr
from jackblack_db.games.jackblack.chart import ALWAYS, NEVER
from jackblack_db.games.jackblack.loop import (
    BUST_SCORE,
    EMPTY_HAND,
    add_card,
    score_of,
    sums_within,
)
from jackblack_db.games.jackblack.rules import Rules, high_value, low_value
from jackblack_db.games.jackblack.solver import solvable_rules, solver_for
from jackblack_db.games.jackblack.strategies import HIT, JackBlackView, LineUp, line_up_of

Cards = tuple[Card, ...]
SampleHands = dict[tuple[int, int], Cards]
"""A hand for each pair of a total and a lowest sum."""

# A hand that play never reaches still counts a little, so that its cell gets the right rule.
_LEAST_WEIGHT = 1e-9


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
