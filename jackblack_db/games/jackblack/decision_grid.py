"""How one player plays, as a grid of their total against the total to beat."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TypedDict

from jackblack_db.core.pages import DecisionGrid, Page, Section
from jackblack_db.core.runs import Setup, has_own_strategy
from jackblack_db.games.jackblack.chart import NEVER
from jackblack_db.games.jackblack.choices import (
    Choice,
    by_cell,
    choices_of,
    nearest_rule,
    seat_named,
)
from jackblack_db.games.jackblack.setup import checked_setup, exact_inputs
from jackblack_db.games.jackblack.strategies import HIT, STAND, strategy_text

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
        answer=_answer(player.name, cells),
        sections=[rules] if rules.rows else [],
        notes=notes,
        grid=grid,
    )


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
    return " and ".join(
        f"{verb} on {_as_ranges(totals)}"
        for action, verb in _VERBS.items()
        if (totals := [total for total in actions if actions[total] == action])
    )
