"""A strategy for a user's game as a CSV file: a row for each situation and action, with its chance.

It is data. Its text is stored with a study, which can then be replayed without the file.
"""

import csv
import io
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import GameError, InputError
from jackblack_db.core.paths import as_path
from jackblack_db.core.runs import Player, setting
from jackblack_db.core.text import normalised, printable, quoted
from jackblack_db.core.textfile import read_lines
from jackblack_db.engine.declaration import Declaration
from jackblack_db.engine.plain.trial import Seat
from jackblack_db.engine.plain.views import Decision, GameView, LongTuple
from jackblack_db.engine.strategies import chances_in, drawn_from, failure
from jackblack_db.engine.user_code import OwnStrategy, seated

ACTION, CHANCE, EARLIER = "action", "chance", "earlier"
LIKE = "like "
"""It starts the name of a card that stands for all those that are alike."""

_NO_PART_OF_A_SITUATION = {"rules", "trial_no", "run_round_no", "random"}
_REMARKS = ("remarks", "notes")
_OURS = (ACTION, CHANCE, EARLIER, *_REMARKS)
_MOST_KEPT = 100_000

Situation = dict[str, str]
"""A view in words, by the headings of a strategy file."""


class CardNames:
    """What each card of a deck is called. Those to which `alike` gives one value share a name."""

    def __init__(
        self, cards: Sequence[Card], alike: Callable[[Card], object] | None = None
    ) -> None:
        distinct = dict.fromkeys(cards)
        faces = Counter(card.face for card in distinct)
        kinds = Counter((card.face, card.kind) for card in distinct)
        self.of: dict[Card, str] = {}
        firsts: dict[object, str] = {}
        for card in distinct:
            name = card.face if faces[card.face] == 1 else f"{card.face} ({card.kind})"
            if kinds[card.face, card.kind] > 1:
                name += f" {card.min_value}/{card.max_value}"
            self.of[card] = firsts.setdefault(alike(card), LIKE + name) if alike else name


class NamedCard(NamedTuple):
    name: str


def what_matters(game: Declaration) -> Callable[[Card], object]:
    """Unless its author says otherwise, cards may be alike only if their values are."""
    return game.alike or (lambda card: (card.min_value, card.max_value))


def seen_in(view: GameView, name_of: Callable[[Any], str | None]) -> tuple[tuple[str, Any], ...]:
    """Return all that the view tells, as a value that never changes. `name_of` knows the cards."""

    def frozen(value: Any) -> Hashable:
        if (kind := type(value)) is int or kind is str or kind is Decision or value is None:
            return value  # type: ignore[no-any-return]
        if kind is tuple or kind is list or kind is LongTuple:
            return tuple(map(frozen, value))
        return NamedCard(name) if (name := name_of(value)) else _frozen_otherwise(value, frozen)

    fields = view.__dict__.items()
    return tuple([(name, frozen(v)) for name, v in fields if name not in _NO_PART_OF_A_SITUATION])


def _frozen_otherwise(value: Any, frozen: Callable[[Any], Hashable]) -> Hashable:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Enum | Seat):
        return value.name if isinstance(value, Enum) else value.number
    if isinstance(value, float | Fraction | str | range):
        return value
    if hasattr(value, "tolist"):
        return frozen(value.tolist())
    if isinstance(value, set | frozenset):
        return tuple(sorted(map(frozen, value), key=repr))
    if isinstance(value, Sequence):
        return (*[type(value).__name__] * hasattr(value, "_fields"), *map(frozen, value))
    if isinstance(value, Mapping):
        return tuple((frozen(key), frozen(item)) for key, item in value.items())
    if hasattr(value, "__dict__") and not callable(value):
        return type(value).__name__, frozen(vars(value))
    raise GameError(
        f"A view holds a {type(value).__name__}. Pass `choose` numbers, texts and cards instead."
    )


def situation_of(seen: Sequence[tuple[str, Any]], earlier: Sequence[Situation] = ()) -> Situation:
    """Put in words what `seen_in` gave, and the views that the seat had `earlier` in the round."""
    fields = dict(seen)
    situation = {
        name: _words(fields.pop(name)) for name in ("seat", "round_no", "cards", "history")
    }
    legal = fields.pop("legal")
    for name, value in fields.items():
        situation[f"view.{name}" if name.lower() in _OURS else name] = _words(value)
    before = (", ".join(f"{k} {v}" for k, v in one.items() if k in _new_in(one)) for one in earlier)
    return situation | {"legal": _words(legal), EARLIER: "; ".join(before)}


def _new_in(situation: Situation) -> list[str]:
    """The seat, the round and the history are known from any later view."""
    known = ("seat", "round_no", "history", EARLIER)
    return [name for name, text in situation.items() if text and name not in known]


def _words(value: object, *, is_inside: bool = False) -> str:
    if isinstance(value, NamedCard | Decision):
        return " ".join(" ".join(map(str, value)).split())
    if isinstance(value, tuple):
        listed = ", ".join(_words(item, is_inside=True) for item in value)
        return f"({listed})" if is_inside else listed
    if isinstance(value, float):
        return f"{value:.12g}"
    return (
        ("none" if is_inside else "") if value is None else " ".join(printable(str(value)).split())
    )


def described(situation: Situation, but: Sequence[str] = ()) -> str:
    told = {name: text for name, text in situation.items() if text and name not in (*but, EARLIER)}
    return "; ".join(f"{name} {text}" for name, text in told.items())


def player_with(name: str, strategy: OwnStrategy) -> Player:
    """A player of a user's game, whose strategy may also be a CSV file."""
    if callable(strategy) or not str(strategy).strip().lower().endswith(".csv"):
        return seated(name, strategy)
    file = os.fspath(strategy).strip()
    source, file = "".join(read_lines(as_path(file))), printable(normalised(file))
    _table(source, file)
    return Player(name, settings={"strategy": file, "source": source})


class _Table(NamedTuple):
    """The chances of the actions, by the cells of the `columns` that describe a situation."""

    columns: list[str]
    mixes: dict[tuple[str, ...], dict[str, float]]


@lru_cache(maxsize=16)
def _table(source: str, file: str) -> _Table:
    rows = _rows(source, file)
    # A title may come first.
    headings = next((cells for _, cells in rows if ACTION in map(str.lower, cells)), [])
    headings = [name.lower() if name.lower() in _OURS else name for name in headings]
    columns = [name for name in headings if name not in ("", ACTION, CHANCE, *_REMARKS)]
    if not headings or any(headings.count(name) > 1 for name in filter(None, headings)):
        raise InputError(
            f"{file} is no strategy: a row must name each column once, and have `action`. "
            "`jackblack-db game solve` writes one."
        )
    mixes: dict[tuple[str, ...], dict[str, float]] = defaultdict(dict)
    lines = {}
    for line, cells in rows:
        if any(cell for name, cell in zip_longest(headings, cells) if not name):
            raise InputError(f"{file}, line {line}: It has a cell under no heading.")
        row = dict.fromkeys(headings, "") | dict(zip(headings, cells, strict=False))
        mix = mixes[key := tuple(row[column] for column in columns)]
        if row[ACTION] in mix:
            raise InputError(f"{file}, line {line}: The situation has {quoted(row[ACTION])} twice.")
        mix[row[ACTION]], lines[key] = _chance(row.get(CHANCE, ""), f"{file}, line {line}"), line
    for key, mix in mixes.items():
        if chances_in(mix, list(mix)) is None:
            raise InputError(
                f"{file}, line {lines[key]}: The chances in this situation add up to "
                f"{sum(mix.values()):.4g}, not 1."
            )
    return _Table(columns, dict(mixes))


def _rows(source: str, file: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that has anything in it. Spreadsheets may separate cells in other ways."""
    separator = max(
        ",;\t", key=next((line for line in source.splitlines() if ACTION in line.lower()), "").count
    )
    reader = csv.reader(io.StringIO(normalised(source)), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            # An apostrophe keeps a spreadsheet from taking a cell for a formula.
            if any(cells := [" ".join(cell.split()).removeprefix("'") for cell in row]):
                yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"{file}, line {reader.line_num}: {error}.") from None


def _chance(text: str, place: str) -> float:
    """Read such as 0.25, 0,25, 25% or 1/4. An empty cell means always."""
    above, _, below = (text or "1").removesuffix("%").replace(",", ".").partition("/")
    try:
        chance = float(above) / float(below or 1) / (100 if text.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        chance = -1
    if not 0 <= chance <= 1:
        raise InputError(f"{place}: A chance is from 0 to 1, not {quoted(text)}.")
    return chance


class FileStrategy:
    """One seat's play by a file. It is shown every view, even one that leaves no choice."""

    def __init__(self, player: Player, game: Declaration, cards: Sequence[Card]) -> None:
        self._player = player
        self._table = _table(setting(player, "source"), setting(player, "strategy"))
        kinds = CardNames(cards, what_matters(game)).of
        cells = "\n".join({cell for key in self._table.mixes for cell in key if LIKE in cell})
        self.goes_by_kinds = any(name in cells for name in set(kinds.values()))
        self._names = kinds if self.goes_by_kinds else CardNames(cards).of
        self._earlier: list[Situation] = []
        self._known: dict[Hashable, dict[str, float]] = {}

    def __call__(self, view: GameView) -> str:
        seen, earlier = seen_in(view, self._name_of), self._earlier
        if EARLIER in self._table.columns:
            if all(decision.seat != view.seat for decision in view.history):
                earlier.clear()
            earlier.append(situation := situation_of(seen, earlier))
            mix = self.mix_in(situation, view)
        elif (mix := self._known.get(seen, {})) == {}:
            mix = self.mix_in(situation_of(seen), view)
            if len(self._known) < _MOST_KEPT:
                self._known[seen] = mix
        return str(drawn_from(mix, view))

    def situation_of(self, views: Sequence[GameView]) -> Situation:
        """Put in this file's words the last of a seat's views in a round."""
        situations: list[Situation] = []
        for view in views:
            situations.append(situation_of(seen_in(view, self._name_of), situations))
        return situations[-1]

    def _name_of(self, value: object) -> str | None:
        return self._names.get(value, value.face) if isinstance(value, Card) else None

    def mix_in(self, situation: Situation, view: GameView) -> dict[str, float]:
        """Return the chances of the view's actions. A row with nothing `earlier` suits any past."""
        if len(view.legal) == 1:
            return {view.legal[0]: 1}
        actions = {_words(action): action for action in view.legal}
        # A heading may have gained capitals.
        cases = (str.upper, str.title, str.capitalize, str)
        cells = {case(name): text for case in cases for name, text in situation.items()}
        for asked in (cells, cells | {EARLIER: ""}):
            key = tuple(asked.get(column, "").removeprefix("'") for column in self._table.columns)
            if mix := self._table.mixes.get(key):
                if illegal := [action for action in mix if mix[action] and action not in actions]:
                    cause = f"It plays {quoted(illegal[0])} at: {described(situation)}."
                    raise failure(self._player, view, cause)
                return {actions[action]: chance for action, chance in mix.items() if chance}
        advice = "Add one, or solve the game again with these rules."
        if unknown := [column for column in self._table.columns if column not in cells]:
            advice = f"Its column {quoted(unknown[0])} is not `chance`, nor a field of this view."
        raise failure(self._player, view, f"It has no row for: {described(situation)}. {advice}")
