"""Systems of card counting: the named ones, and a user's own tags."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted

COPIES_PER_DECK = (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)
"""How many of a deck's cards have each value, from the ace to the ten."""
_LARGEST_TAG, _FINEST_TAG = 100, Fraction(1, 100)


class Count(NamedTuple):
    """A count's `title` for people, and what each value from the ace to the ten adds to it."""

    title: str
    tags: tuple[Fraction, ...]

    @property
    def sum_of_a_deck(self) -> Fraction:
        pairs = zip(self.tags, COPIES_PER_DECK, strict=True)
        return sum((tag * copies for tag, copies in pairs), Fraction())

    @property
    def is_balanced(self) -> bool:
        """A balanced count is played by its true count, and any other by its running count."""
        return self.sum_of_a_deck == 0

    @property
    def scale(self) -> int:
        """What the loop multiplies the tags by, to make whole numbers of them."""
        return lcm(*(tag.denominator for tag in self.tags))

    @property
    def label(self) -> str:
        return "true count" if self.is_balanced else "running count"

    def start(self, decks: int) -> Fraction:
        """Return the running count after a shuffle."""
        return -self.sum_of_a_deck * (decks - 1)


def _count(title: str, *tags: int) -> Count:
    return Count(title, tuple(map(Fraction, tags)))


HI_LO = _count("Hi-Lo", -1, 1, 1, 1, 1, 1, 0, 0, 0, -1)
NAMED_COUNTS = {
    "hilo": HI_LO,
    "ko": _count("KO", -1, 1, 1, 1, 1, 1, 1, 0, 0, -1),
    "zen": _count("Zen", -1, 1, 1, 2, 2, 2, 1, 0, 0, -2),
    "hi-opt-2": _count("Hi-Opt II", 0, 1, 1, 2, 2, 1, 1, 0, 0, -2),
    "omega-2": _count("Omega II", 0, 1, 1, 2, 2, 2, 1, 0, -1, -2),
}


def named_count(name: object) -> Count:
    """Return the count with this name or title, in any case and with any hyphens or spaces."""
    for key, count in NAMED_COUNTS.items():
        if _letters_of(name) in (_letters_of(key), _letters_of(count.title)):
            return count
    raise InputError(f"{quoted(str(name))} is not one of {', '.join(NAMED_COUNTS)}.")


def _letters_of(name: object) -> str:
    return "".join(filter(str.isalnum, str(name).lower()))


def count_with_tags(given: Sequence[object]) -> Count:
    """Return the count with these tags, under its own title if it is a named one."""
    if len(given) != len(COPIES_PER_DECK):
        raise InputError(
            f"there are {len(given)} tags, but a count has 10: for the ace, then 2 to 9, then tens."
        )
    tags = tuple(map(_tag, given))
    if not any(tags):
        raise InputError("every tag is 0, so the count would never move.")
    named = (count for count in NAMED_COUNTS.values() if count.tags == tags)
    return next(named, Count("own tags", tags))


def _tag(given: object) -> Fraction:
    try:
        tag = Fraction(str(given).replace("\N{MINUS SIGN}", "-"))
    except (ValueError, ZeroDivisionError):
        raise InputError(f"the tag {quoted(str(given))} is not a number.") from None
    if abs(tag) > _LARGEST_TAG or tag % _FINEST_TAG:
        raise InputError(
            f"a tag is from -{_LARGEST_TAG} to {_LARGEST_TAG} with at most two decimals, "
            f"not {quoted(str(given))}."
        )
    return tag
