"""How one player plays, as a grid of their total against the total to beat."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypedDict

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import DecisionGrid, Page
from jackblack_db.core.runs import Setup, has_own_strategy
from jackblack_db.core.text import normalised, quoted
from jackblack_db.engine.strategies import checked_strategy, own_random
from jackblack_db.engine.user_code import printing_to_stderr
from jackblack_db.games.jackblack.chances import solver_for
from jackblack_db.games.jackblack.loop import OVER, add_card
from jackblack_db.games.jackblack.rules import TARGET, Rules
from jackblack_db.games.jackblack.setup import checked
from jackblack_db.games.jackblack.strategies import (
    BEST,
    HIT,
    STAND,
    JackBlackView,
    plan_of,
    strategy_text,
)

Cards = tuple[Card, ...]
_Case = tuple[int, bool, int, bool]
"""A hand's total, whether that is its only sum, the total to beat, and whether it hits."""

DEPENDS = "depends"
_CODES = {HIT: "H", STAND: "S", DEPENDS: "?"}
_VERBS = {HIT: "hits", STAND: "stands", DEPENDS: "goes by the symbols"}
_SAMPLED = (
    "A Python strategy is asked about sample hands, in a first round. If it also looks at other "
    "things, such as the cards seen or view.random, it may play otherwise."
)


class Decision(TypedDict):
    total: int
    to_beat: int
    action: str
    without_symbols: str | None


def strategy_grid(setup: Setup, name: str) -> list[Decision]:
    """What a JackBlack player does on each total, against each total that the deck can make.

    The action is `hit`, `stand`, or `depends` if the hand's symbols decide it.
    `without_symbols` is the action of a hand that has only the one sum, if the deck makes any.
    """
    setup = checked(setup)
    seat = _seat_of(setup, name)
    samples = _sample_hands(setup)
    totals = sorted({total for total, _ in samples} - {0})
    rivals = [0, *totals] if seat else [0]
    hits: dict[tuple[int, int], set[bool]] = defaultdict(set)
    plain: dict[tuple[int, int], str] = {}
    for total, is_plain, to_beat, hit in _decisions(setup, seat, samples, rivals):
        hits[total, to_beat].add(hit)
        if is_plain:
            plain[total, to_beat] = HIT if hit else STAND
    actions: dict[tuple[bool, ...], str] = {(True,): HIT, (False,): STAND}
    return [
        {
            "total": total,
            "to_beat": to_beat,
            "action": actions.get(tuple(hits[total, to_beat]), DEPENDS),
            "without_symbols": plain.get((total, to_beat)),
        }
        for total in totals
        for to_beat in rivals
        if 0 < total < TARGET
    ]


def grid_page(setup: Setup, name: str, decisions: Sequence[Decision]) -> Page:
    seat = _seat_of(setup, name)
    player, rows = setup.players[seat], defaultdict(list)
    title = f"How {player.name} plays"
    if not decisions:
        return Page(title, answer="Every hand of this deck ends on its first card.")
    for decision in decisions:
        rows[str(decision["total"])].append(_CODES[decision["action"]])
    grid = DecisionGrid(
        f"{player.name} plays {strategy_text(player)} in seat {seat + 1} of {len(setup.players)}. "
        "Across: the total to beat, or 0 for none.",
        "total",
        list(dict.fromkeys(str(decision["to_beat"]) for decision in decisions)),
        rows,
        {"H": "hit", "S": "stand", "?": "depends on the symbols"},
    )
    notes = [_SAMPLED] if has_own_strategy(player) else []
    return Page(title, answer=_answer(player.name, decisions), notes=notes, grid=grid)


def _spans(numbers: Sequence[int]) -> str:
    """Rising numbers with their runs shortened, such as `1-3, 7`."""
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def _answer(name: str, decisions: Sequence[Decision]) -> str:
    alone = {d["total"]: d["action"] for d in decisions if d["to_beat"] == 0}
    opening = f"{name} {_habits(alone)}"
    if DEPENDS in alone.values():
        plain = {d["total"]: d["without_symbols"] for d in decisions if d["to_beat"] == 0}
        if habits := _habits({total: plain[total] for total in alone if alone[total] == DEPENDS}):
            opening += f", where a hand without any {habits}"
    if all(d["action"] == alone[d["total"]] for d in decisions):
        return f"{opening}."
    opening = f"With nothing to beat, {opening}."
    if all(d["action"] == HIT for d in decisions if d["total"] <= d["to_beat"]):
        return f"{opening} When behind or level, {name} always hits."
    if all(d["action"] == HIT for d in decisions if d["total"] < d["to_beat"]):
        return f"{opening} When behind, {name} always hits."
    return f"{opening} The grid shows how a total to beat changes that."


def _habits(actions: Mapping[int, str | None]) -> str:
    return " and ".join(
        f"{verb} on {_spans(totals)}"
        for action, verb in _VERBS.items()
        if (totals := [total for total in actions if actions[total] == action])
    )


def _seat_of(setup: Setup, name: str) -> int:
    names = [player.name for player in setup.players]
    if normalised(name) not in names:
        raise InputError(f"No player is called {quoted(name)}; they are {', '.join(names)}.")
    return names.index(normalised(name))


def _decisions(
    setup: Setup, seat: int, samples: dict[tuple[int, int], Cards], rivals: Sequence[int]
) -> Iterator[_Case]:
    plan, *later = map(plan_of, setup.players[seat:])
    if plan == BEST:
        solver = solver_for(setup)
        policies, hands = solver.best(tuple(later))[0], solver.hands
        kinds = hands.totals.tolist(), (hands.states == 1 << hands.totals).tolist()
        for to_beat in rivals:
            found = set(zip(*kinds, policies[to_beat].tolist(), strict=True))
            yield from ((total, is_plain, to_beat, hit) for total, is_plain, hit in found)
    elif plan.kind == "own":
        with printing_to_stderr():
            yield from list(_asked(setup, seat, samples, rivals))
    else:
        for to_beat in rivals:
            limit = max(plan.max_hit, to_beat * (plan.kind == "chase"))
            yield from ((total, total == low, to_beat, total <= limit) for total, low in samples)


def _asked(
    setup: Setup, seat: int, samples: dict[tuple[int, int], Cards], rivals: Sequence[int]
) -> Iterator[_Case]:
    decide, random = checked_strategy(setup.players[seat]), own_random(setup.seed, 1, seat + 1)
    with_total = {total: cards for (total, _), cards in reversed(samples.items())}
    for to_beat in rivals:
        table = seat + 1, len(setup.players), (with_total[to_beat],) * seat, (), 1, 1, random
        for (total, lowest), cards in samples.items():
            if 0 < total < TARGET:
                view = JackBlackView(cards, total, lowest, to_beat, *table)
                yield total, total == lowest, to_beat, decide(view) == HIT


def _sample_hands(setup: Setup) -> dict[tuple[int, int], Cards]:
    """A short hand for each total and lowest sum. The total 0 is a bust."""
    is_uniform = Rules.read(setup.rules).symbols == "uniform"
    kinds = {
        (min(c.min_value or 0, OVER), min(c.max_value or 0, OVER)): c for c in setup.deck.cards
    }
    samples: dict[tuple[int, int], Cards] = {}
    growing: list[tuple[Cards, int, int, int]] = [((), 1, 0, 0)]
    for cards, sums, all_low, all_high in growing:
        for (low, high), card in kinds.items():
            lowest, highest = min(all_low + low, OVER), min(all_high + high, OVER)
            after = add_card(1, lowest, highest) if is_uniform else add_card(sums, low, high)
            if (key := ((after | 1).bit_length() - 1, lowest)) not in samples:
                samples[key] = (*cards, card)
                if 0 < key[0] < TARGET:
                    growing.append((samples[key], after, lowest, highest))
    return samples
