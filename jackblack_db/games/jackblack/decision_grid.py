"""How one player plays, as a grid of their total against the total to beat."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypedDict

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import DecisionGrid, Page
from jackblack_db.core.runs import Setup, has_own_strategy
from jackblack_db.core.text import normalised, quoted
from jackblack_db.engine.strategies import checked_strategy, own_random
from jackblack_db.engine.user_code import printing_to_stderr
from jackblack_db.games.jackblack.loop import (
    BUST_SCORE,
    EMPTY_HAND,
    add_card,
    score_of,
    sums_within,
)
from jackblack_db.games.jackblack.rules import Rules, high_value, low_value
from jackblack_db.games.jackblack.setup import checked_setup
from jackblack_db.games.jackblack.solver import solvable_rules, solver_for
from jackblack_db.games.jackblack.strategies import (
    HIT,
    STAND,
    JackBlackView,
    LineUp,
    line_up_of,
    strategy_text,
)

Cards = tuple[Card, ...]
_SampleHands = dict[tuple[int, int], Cards]
"""A hand for each pair of a total and a lowest sum."""

DEPENDS = "depends"
_CODES = {HIT: "H", STAND: "S", DEPENDS: "?"}
_VERBS = {HIT: "hits", STAND: "stands", DEPENDS: "goes by the symbols"}
_SAMPLING_NOTE = (
    "A Python strategy is asked about sample hands, in a first round. If it also looks at other "
    "things, such as the cards seen or view.random, it may play otherwise."
)


class GridCell(TypedDict):
    """What the player does on one total, against one total to beat."""

    total: int
    to_beat: int
    action: str
    without_symbols: str | None


class _Choice(NamedTuple):
    """What the player does with one hand. Several hands may share a cell of the grid."""

    total: int
    to_beat: int
    has_one_sum: bool
    hits: bool


def strategy_grid(setup: Setup, name: str) -> list[GridCell]:
    """What a JackBlack player does on each total, against each total that the deck can make.

    The action is `hit`, `stand`, or `depends` if the hand's symbols decide it.
    `without_symbols` is the action of a hand that has only the one sum, if the deck makes any.
    """
    setup = checked_setup(setup)
    seat = _seat_of(setup, name)
    rules = solvable_rules(setup)
    samples = _sample_hands(setup, rules)
    totals = sorted({total for total, _ in samples} - {BUST_SCORE})
    # The first seat never has a total to beat.
    totals_to_beat = [0, *totals] if seat > 0 else [0]
    actions: dict[tuple[int, int], str] = {}
    without_symbols: dict[tuple[int, int], str] = {}
    for choice in _choices(setup, seat, samples, totals_to_beat):
        cell, action = (choice.total, choice.to_beat), HIT if choice.hits else STAND
        if actions.setdefault(cell, action) != action:
            actions[cell] = DEPENDS
        if choice.has_one_sum:
            without_symbols[cell] = action
    return [
        GridCell(
            total=total,
            to_beat=to_beat,
            action=actions.get((total, to_beat), DEPENDS),
            without_symbols=without_symbols.get((total, to_beat)),
        )
        for total in totals
        if total < rules.target
        for to_beat in totals_to_beat
    ]


def grid_page(setup: Setup, name: str, cells: Sequence[GridCell]) -> Page:
    seat = _seat_of(setup, name)
    player, rows = setup.players[seat], defaultdict(list)
    title = f"How {player.name} plays"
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
    return Page(title, answer=_answer(player.name, cells), notes=notes, grid=grid)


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
    return " and ".join(
        f"{verb} on {_as_ranges(totals)}"
        for action, verb in _VERBS.items()
        if (totals := [total for total in actions if actions[total] == action])
    )


def _seat_of(setup: Setup, name: str) -> int:
    names = [player.name for player in setup.players]
    if normalised(name) not in names:
        raise InputError(f"No player is called {quoted(name)}; they are {', '.join(names)}.")
    return names.index(normalised(name))


def _choices(
    setup: Setup, seat: int, samples: _SampleHands, totals_to_beat: Sequence[int]
) -> list[_Choice]:
    line_up, target = line_up_of(setup), Rules.read(setup.rules).target
    strategy = line_up[seat]
    if strategy.kind == "best":
        return list(_solved_choices(setup, strategy.expects(line_up[seat + 1 :]), totals_to_beat))
    if strategy.kind == "own":
        with printing_to_stderr():
            return list(_own_choices(setup, seat, samples, totals_to_beat))
    return [
        _Choice(total, to_beat, total == lowest, hits=total <= strategy.hit_limit(to_beat, target))
        for to_beat in totals_to_beat
        for total, lowest in samples
    ]


def _solved_choices(
    setup: Setup, later: LineUp, totals_to_beat: Sequence[int]
) -> Iterator[_Choice]:
    """Yield what `best` does with every hand that the deck can make."""
    solver = solver_for(setup)
    policies = solver.best_play(later).policies
    totals, have_one_sum = solver.hands.totals.tolist(), solver.hands.has_one_sum.tolist()
    for to_beat in totals_to_beat:
        distinct = set(zip(totals, have_one_sum, policies[to_beat].tolist(), strict=True))
        for total, has_one_sum, hits in distinct:
            yield _Choice(total, to_beat, has_one_sum, hits)


def _own_choices(
    setup: Setup, seat: int, samples: _SampleHands, totals_to_beat: Sequence[int]
) -> Iterator[_Choice]:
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
                )
                yield _Choice(total, to_beat, total == lowest, hits=decide(view) == HIT)


def _sample_hands(setup: Setup, rules: Rules) -> _SampleHands:
    """Find a short hand for each total and lowest sum, by a breadth-first search."""
    over, allowed = rules.target + 1, sums_within(rules.target)
    card_with_values = {
        (min(low_value(card), over), min(high_value(card), over)): card for card in setup.deck.cards
    }
    samples: _SampleHands = {}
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
