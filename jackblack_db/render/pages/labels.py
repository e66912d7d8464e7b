"""Shortening a chart's labels so that they fit, and still differ."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from os.path import commonprefix

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

_POINTS_PER_LABEL = 135
_CHARACTERS_OF_CONTEXT = 3


def short_labels(labels: Iterable[object], room: float = _POINTS_PER_LABEL) -> list[str]:
    """Each label in `room` points. Those that would look alike show where they differ."""
    texts = list(map(str, labels))
    short = {text: _shortened(text, room) for text in texts}
    for text in _alike(short):
        others = [other for other in short if other != text]
        short[text] = _round_its_difference(text, others, room)
    for text in _alike(short):
        number = f" #{texts.index(text) + 1}"
        short[text] = _shortened(text, room - points_wide(number)) + number
    return [short[text] for text in texts]


def _shortened(text: str, room: float) -> str:
    """Cut from the middle, since long names often differ only at the end."""
    if points_wide(text) <= room:
        return text
    return _start_of(text, room, f"…{text[-_CHARACTERS_OF_CONTEXT:]}")


@lru_cache(maxsize=1_000)
def points_wide(text: str) -> float:
    return float(
        text_to_path.get_text_width_height_descent(text, FontProperties(), ismath=False)[0]
    )


def _alike(short: dict[str, str]) -> list[str]:
    uses = Counter(short.values())
    return [text for text, label in short.items() if uses[label] > 1 and label != text]


def _round_its_difference(text: str, others: Sequence[str], room: float) -> str:
    shared = max(len(commonprefix([text, other])) for other in others)  # noqa: RUF071
    start = _start_of(text, room / 3, "…")
    rest = text[max(0, shared - _CHARACTERS_OF_CONTEXT) :]
    return start + rest if points_wide(start + rest) <= room else _start_of(start + rest, room, "…")


def _start_of(text: str, room: float, ending: str) -> str:
    fitting = bisect(range(len(text)), room, key=lambda n: points_wide(text[:n] + ending))
    return text[: max(0, fitting - 1)] + ending
