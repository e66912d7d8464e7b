"""Money, held as whole cents, and the ways to bet it."""

import re
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_CENTS
from jackblack_db.core.text import money, quoted

RAMP_STEPS = 16
"""A Hi-Lo bet may have an amount for each true count from 1 to this."""
_AMOUNT = re.compile(r"\$?([0-9]{0,15}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(?:\.([0-9]{1,2}))?")


class Betting(NamedTuple):
    """A way to bet. The `system` is `martingale`, `hilo`, or "" for a flat bet.

    Only `hilo` has more than one amount.
    """

    system: str
    amounts: tuple[int, ...]

    @property
    def ramp(self) -> list[int]:
        """The amounts, with the last repeated until there are `RAMP_STEPS` of them."""
        return [*self.amounts] + [self.amounts[-1]] * (RAMP_STEPS - len(self.amounts))

    def __str__(self) -> str:
        amounts = "-".join(map(money, self.amounts))
        return f"{self.system}-{amounts}" if self.system else amounts


def parse_money(what: str, text: object) -> int:
    """Return a positive amount in cents. `what` names it in an error.

    >>> parse_money("A bet", "$12.5")
    1250
    >>> parse_money("A bet", "1,000")
    100000
    """
    cents = 0
    if found := _AMOUNT.fullmatch(str(text).strip()):
        whole, fraction = found.groups(default="")
        cents = int(whole.replace(",", "") + fraction.ljust(2, "0"))
    if not 0 < cents <= MAX_CENTS:
        raise InputError(
            f"{what} must be an amount from 0.01 to {money(MAX_CENTS)} in whole cents, "
            f"not {quoted(str(text))}."
        )
    return cents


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
    return Betting(system, tuple(parse_money(what, amount) for amount in amounts))
