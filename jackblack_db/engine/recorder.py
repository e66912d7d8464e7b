"""Collecting rows in an engine that plays one round at a time."""

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np

from jackblack_db.core.batch import Batch, Columns, as_arrays, columns_of

_DRAWS_PER_BATCH = 60_000
_SHARED_COLUMNS: dict[str, Sequence[str]] = {
    "trials": ("trial_no", "first_round", "round_count", "ending"),
    "rounds": ("round_no", "trial_no"),
    "hands": ("round_no", "seat", "total", "card_count", "busted", "outcome"),
}


class Recorder:
    """Numbers trials and rounds, and holds their rows until there are enough for a batch."""

    def __init__(self, **own_columns: Sequence[str]) -> None:
        self._columns = _SHARED_COLUMNS | own_columns
        self.rows: dict[str, list[tuple[Any, ...]]] = {table: [] for table in self._columns}
        self._cards: list[int] = []
        self._values: list[int | None] = []
        self._round_no = 0
        self._trial_no = 1
        self._first_round = 1

    @property
    def is_full(self) -> bool:
        return max(len(self._cards), *map(len, self.rows.values())) >= _DRAWS_PER_BATCH

    def start_round(self) -> int:
        self._round_no += 1
        self.rows["rounds"].append((self._round_no, self._trial_no))
        return self._round_no

    def add_hand(
        self,
        seat: int,
        cards: Sequence[int],
        values: Sequence[int | None],
        total: int | None,
        busted: bool | None = None,
        outcome: str | None = None,
    ) -> None:
        """Add a hand of the current round. Seats must come in order."""
        self.rows["hands"].append((self._round_no, seat, total, len(cards), busted, outcome))
        self._cards += cards
        self._values += values

    def end_trial(self, ending: str) -> None:
        round_count = self._round_no + 1 - self._first_round
        self.rows["trials"].append((self._trial_no, self._first_round, round_count, ending))
        self._trial_no += 1
        self._first_round = self._round_no + 1

    def take_batch(self, share_done: float) -> Batch:
        tables = {name: columns_of(self._columns[name], rows) for name, rows in self.rows.items()}
        tables = {name: as_arrays(columns) for name, columns in tables.items()}
        drawn = as_arrays({"card_no": self._cards, "value": self._values})
        tables["draws"] = {**draw_keys(tables["hands"]), **drawn}
        for rows in self.rows.values():
            rows.clear()
        self._cards, self._values = [], []
        return Batch(tables, share_done)


def draw_keys(hands: Columns) -> Columns:
    """Work out each draw's round, seat and position from the hands, so that no engine has to."""
    counts = np.asarray(hands["card_count"])
    keys = {name: np.repeat(hands[name], counts) for name in ("round_no", "seat")}
    keys["position"] = positions_within(counts)
    return {name: column_of(key) for name, key in keys.items()}


def positions_within(sizes: Any) -> Any:
    """Count from 1 within each of several groups.

    >>> positions_within(np.array([2, 0, 3])).tolist()
    [1, 2, 1, 2, 3]
    """
    return np.arange(1, sizes.sum() + 1) - np.repeat(sizes.cumsum() - sizes, sizes)


def column_of(numbers: Any) -> Sequence[int]:
    return array("q", numbers.astype(np.int64).tobytes())
