"""Shortening a chart's labels, so that they fit and can still be told apart."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from os.path import commonprefix

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

_CHARACTERS_OF_CONTEXT = 3


def short_labels(labels: Iterable[object], room: float) -> list[str]:
    """Shorten each label to `room` points.

    Labels that would then look alike show the part where they differ, or failing that a number.
    """
    texts = list(map(str, labels))
    short = {text: _shortened(text, room) for text in texts}
    for text in _ambiguous(short):
        others = [other for other in short if other != text]
        short[text] = _showing_difference(text, others, room)
    for text in _ambiguous(short):
        number = f" #{texts.index(text) + 1}"
        short[text] = _shortened(text, room - width_in_points(number)) + number
    return [short[text] for text in texts]


def _shortened(text: str, room: float) -> str:
    """Cut from the middle, since long names often differ only at the end."""
    if width_in_points(text) <= room:
        return text
    return _truncated(text, room, f"…{text[-_CHARACTERS_OF_CONTEXT:]}")


@lru_cache(maxsize=1_000)
def width_in_points(text: str) -> float:
    return float(
        text_to_path.get_text_width_height_descent(text, FontProperties(), ismath=False)[0]
    )


def _ambiguous(short: dict[str, str]) -> list[str]:
    """Return the texts whose shortened label is also the label of another text."""
    uses = Counter(short.values())
    return [text for text, label in short.items() if uses[label] > 1 and label != text]


def _showing_difference(text: str, others: Sequence[str], room: float) -> str:
    """Keep the start of the text, then skip to just before it differs from all the others."""
    shared = max(len(commonprefix([text, other])) for other in others)  # noqa: RUF071
    start = _truncated(text, room / 3, "…")
    rest = text[max(0, shared - _CHARACTERS_OF_CONTEXT) :]
    return (
        start + rest
        if width_in_points(start + rest) <= room
        else _truncated(start + rest, room, "…")
    )


def _truncated(text: str, room: float, ending: str) -> str:
    """Return the longest start of the text that fits in `room` with the ending after it."""
    fitting = bisect(range(len(text)), room, key=lambda n: width_in_points(text[:n] + ending))
    return text[: max(0, fitting - 1)] + ending
