"""Reading amounts: money, held as whole cents, the ways to bet it, and shares."""

import re
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_CENTS
from jackblack_db.core.text import money, quoted

RAMP_STEPS = 16
"""A Hi-Lo bet may have an amount for each true count from 1 to this."""
_AMOUNT = re.compile(r"\$?([0-9]{0,15}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(?:\.([0-9]{1,2}))?")


class Betting(NamedTuple):
    """A way to bet. The `system` is `martingale`, `hilo`, or "" for a flat bet.

    Only `hilo` has more than one amount, and only it may have 0, to sit out.
    """

    system: str
    amounts: tuple[int, ...]

    def __str__(self) -> str:
        amounts = "-".join(map(money, self.amounts))
        return f"{self.system}-{amounts}" if self.system else amounts


def parse_money(what: str, text: object, least: int = 1) -> int:
    """Return an amount in cents, which is `least` or more. `what` names it in an error.

    >>> parse_money("A bet", "$12.5")
    1250
    >>> parse_money("A bet", "1,000")
    100000
    """
    cents = -1
    if (found := _AMOUNT.fullmatch(str(text).strip())) and any(found.groups()):
        whole, fraction = found.groups(default="")
        cents = int(whole.replace(",", "") + fraction.ljust(2, "0"))
    if not least <= cents <= MAX_CENTS:
        raise InputError(
            f"{what} must be an amount from {money(least)} to {money(MAX_CENTS)} in whole cents, "
            f"not {quoted(str(text))}."
        )
    return cents


def parse_share(option: str, given: object, *, may_be_whole: bool) -> float:
    """Read a share above 0, such as 0.75 or 75%."""
    text = str(given).strip()
    with suppress(ArithmeticError):
        share = Decimal(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if share.is_finite() and float(share) > 0 and (share < 1 or (share == 1 and may_be_whole)):
            return float(share)
    limit, example = ("up to", "0.75 or 75%") if may_be_whole else ("below", "0.05 or 5%")
    raise InputError(
        f"{option} is a share above 0 and {limit} 1, such as {example}, not {quoted(text)}."
    )


def parse_betting(what: str, given: object) -> Betting:
    """Read the BET of a player. `what` names it in an error.

    >>> parse_betting("A bet", "hilo-1-2.50")
    Betting(system='hilo', amounts=(100, 250))
    """
    text = str(given).strip().lower()
    if not text[:1].isalpha():
        return Betting("", (parse_money(what, text),))
    system, *amounts = text.replace("hi-lo", "hilo").split("-")
    most_amounts = {"martingale": 1, "hilo": RAMP_STEPS}
    if system not in most_amounts or not 1 <= len(amounts) <= most_amounts[system]:
        raise InputError(
            f"{what} must be an amount, martingale-AMOUNT, or hilo and up to {RAMP_STEPS} amounts "
            f"such as hilo-10-20-40, not {quoted(text)}."
        )
    least = 0 if system == "hilo" else 1
    cents = tuple(parse_money(what, amount, least) for amount in amounts)
    if not any(cents):
        raise InputError(f"{what} is 0 at every count, so the seat would never play.")
    return Betting(system, cents)
