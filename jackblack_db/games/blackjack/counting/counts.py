"""Systems of card counting: the named ones, and a user's own tags."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm, sqrt
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.games.blackjack.charts.labels import upcard_named

COPIES_PER_DECK = (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)
"""How many of a deck's cards have each value, from the ace to the ten."""
_LARGEST_TAG, _FINEST_TAG = 100, Fraction(1, 100)

_CARDS = ("A", *map(str, range(2, 11)))
_OTHER_ORDERS = {
    "2 to 10, then the ace": (*_CARDS[1:], "A"),
    "the ace, then 10 down to 2": ("A", *reversed(_CARDS[1:])),
    "10 down to 2, then the ace": tuple(reversed(_CARDS)),
}
# Roughly what the player gains, in percent, when one card of each value leaves a deck.
_EFFECTS_OF_REMOVAL = (-0.6, 0.4, 0.45, 0.55, 0.7, 0.45, 0.3, 0, -0.2, -0.5)
_LEAST_FIT_OF_A_COUNT, _FIT_OF_BALANCE = 0.4, 0.2
_NAMED_TAG = re.compile(r"([^=:]+?) *[=:] *([^\s,;]+)[\s,;]*")

Tags = Sequence[object] | Mapping[str, object]
"""Ten tags from the ace to the ten, or a tag for each card's name."""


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

    @property
    def tags_text(self) -> str:
        """Each card's tag, from the 2 to the ace."""
        named = [f"{card}={float(tag):+g}" for card, tag in zip(_CARDS, self.tags, strict=True)]
        return " ".join([*named[1:], named[0]])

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


def tags_typed(text: str) -> Tags:
    """Read tags from one line: a list, or each after its card and = or :.

    >>> tags_typed("2-6=+1, 7-9=0, 10,J,Q,K=-1, A=-1")["10,J,Q,K"]
    '-1'
    """
    text = text.strip("[]{} ")
    if not re.search("[=:]", text):
        return re.findall(r"[^\s,;]+", text)
    if rest := _NAMED_TAG.sub("", text):
        raise InputError(f"In the count, {quoted(rest)} is not a card and its tag, such as A=-1.")
    pairs = _NAMED_TAG.findall(text)
    if len(dict(pairs)) < len(set(pairs)):
        raise InputError("In the count, a card has two tags.")
    return dict(pairs)


def refuse_another_order(given: Tags) -> None:
    """Refuse a bare list of tags that makes a better count when it is read in another order."""
    if isinstance(given, Mapping):
        return
    tags = count_with_tags(given).tags
    readings = {
        order: _in_our_order(zip(cards, tags, strict=True))
        for order, cards in _OTHER_ORDERS.items()
    }
    order = max(readings, key=lambda name: _fit(readings[name]))
    if _fit(readings[order]) > max(_fit(tags), _LEAST_FIT_OF_A_COUNT):
        pairs = zip(_CARDS, readings[order], strict=True)
        named = ", ".join(f"{card} = {float(tag):g}" for card, tag in pairs)
        raise InputError(
            f"a list of tags has the ace first, then 2 to 10, but these seem to be in the order "
            f"{order}. Put the ace first, or name each card: {{{named}}}"
        )


def _fit(tags: Sequence[Fraction]) -> float:
    """Say how much the tags are like a count: by their betting correlation, and their balance.

    The correlation's sign is dropped, since a count may be kept upside down.
    """

    def product(one: Sequence[float | Fraction], other: Sequence[float | Fraction]) -> float:
        return sum(float(a * b) * n for a, b, n in zip(one, other, COPIES_PER_DECK, strict=True))

    effects = _EFFECTS_OF_REMOVAL
    correlation = product(tags, effects) / sqrt(product(tags, tags) * product(effects, effects))
    return abs(correlation) + _FIT_OF_BALANCE * Count("", tuple(tags)).is_balanced


def _in_our_order(named: Iterable[tuple[str, object]]) -> tuple[Fraction, ...]:
    tags: dict[str, Fraction] = {}
    for names, given in named:
        for card in _cards_named(str(names)):
            if tags.setdefault(card, _tag(given)) != _tag(given):
                raise InputError(f"the cards worth {card} have two different tags.")
    if missing := [card for card in _CARDS if card not in tags]:
        raise InputError(f"there is no tag for {', '.join(missing)}. Give each card one, even 0.")
    return tuple(tags[card] for card in _CARDS)


def _cards_named(text: str) -> list[str]:
    """Read a card, a range of cards, or a list of either.

    >>> _cards_named("2-4"), _cards_named("Tens, aces")
    (['2', '3', '4'], ['10', 'A'])
    """
    cards = []
    for part in re.split(r"[\s,/]+", re.sub(r" *(?:[-–]|\bto\b) *", "-", text.strip("\"' "))):
        ends = [_value_named(end) for end in part.split("-")]
        if None in ends or len(ends) > 2:
            raise InputError(f"{quoted(text)} is no card, such as A or 7, or range, such as 2-6.")
        low, high = min(filter(None, ends)), max(filter(None, ends))
        if high == 11 and low < 10:
            raise InputError(f"{quoted(text)} could have the ace low or high. Name it by itself.")
        cards += [_CARDS[(value - 1) % 10] for value in range(low, high + 1)]
    return cards


def _value_named(name: str) -> int | None:
    singular = name.lower().removesuffix("s").replace("sixe", "six")
    return upcard_named("a" if singular == "1" else singular)


def count_with_tags(given: Tags) -> Count:
    """Return the count with these tags, under its own title if it is a named one."""
    if isinstance(given, Mapping):
        tags = _in_our_order(given.items())
    elif len(given) == len(COPIES_PER_DECK):
        tags = tuple(map(_tag, given))
    else:
        raise InputError(
            f"there are {len(given)} tags, but a count has 10: for the ace, then 2 to 9, then "
            "tens. Or name each card, as in A = -1."
        )
    if not any(tags):
        raise InputError("every tag is 0, so the count would never move.")
    named = (count for count in NAMED_COUNTS.values() if count.tags == tags)
    return next(named, Count("own tags", tags))


def _tag(given: object) -> Fraction:
    try:
        tag = Fraction(re.sub("[−–—]", "-", str(given)))
    except (ValueError, ZeroDivisionError):
        raise InputError(f"the tag {quoted(str(given))} is not a number.") from None
    if abs(tag) > _LARGEST_TAG or tag % _FINEST_TAG:
        raise InputError(
            f"a tag is from -{_LARGEST_TAG} to {_LARGEST_TAG} with at most two decimals, "
            f"not {quoted(str(given))}."
        )
    return tag
