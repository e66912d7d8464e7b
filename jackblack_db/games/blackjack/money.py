"""Money, held as whole cents, and the ways to bet it."""

import re
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_CENTS
from jackblack_db.core.text import money, quoted

MOST_STEPS = 16
_AMOUNT = re.compile(r"\$?([0-9]{0,15}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(?:\.([0-9]{1,2}))?")


class Betting(NamedTuple):
    """A `system` is `martingale`, `hilo`, or empty for a flat bet. Only `hilo` has many amounts."""

    system: str
    amounts: tuple[int, ...]

    def __str__(self) -> str:
        return "-".join(filter(None, (self.system, *map(money, self.amounts))))


def parse_money(what: str, text: object) -> int:
    """A positive amount, in cents.

    >>> parse_money("A bet", "$12.5")
    1250
    >>> parse_money("A bet", "1,000")
    100000
    """
    found = _AMOUNT.fullmatch(str(text).strip())
    cents = int(found[1].replace(",", "") + (found[2] or "").ljust(2, "0")) if found else 0
    if not 0 < cents <= MAX_CENTS:
        raise InputError(
            f"{what} must be an amount from 0.01 to {money(MAX_CENTS)} in whole cents, "
            f"not {quoted(str(text))}."
        )
    return cents


def parse_betting(what: str, given: object) -> Betting:
    """
    >>> parse_betting("A bet", "hilo-1-2.50")
    Betting(system='hilo', amounts=(100, 250))
    """
    text = str(given).strip().lower()
    if not text[:1].isalpha():
        return Betting("", (parse_money(what, text),))
    system, *amounts = text.replace("hi-lo", "hilo").split("-")
    if not 1 <= len(amounts) <= {"martingale": 1, "hilo": MOST_STEPS}.get(system, 0):
        raise InputError(
            f"{what} must be an amount, martingale-AMOUNT, or hilo and up to {MOST_STEPS} amounts "
            f"such as hilo-10-20-40, not {quoted(text)}."
        )
    return Betting(system, tuple(parse_money(what, amount) for amount in amounts))
