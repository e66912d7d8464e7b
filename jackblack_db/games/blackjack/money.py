"""Money, held as whole cents."""

import re

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_CENTS
from jackblack_db.core.text import money, quoted

_AMOUNT = re.compile(r"\$?([0-9]{0,15})(?:\.([0-9]{1,2}))?")


def parse_money(what: str, text: object) -> int:
    """A positive amount, in cents.

    >>> parse_money("A bet", "$12.5")
    1250
    """
    found = _AMOUNT.fullmatch(str(text).strip())
    cents = int(found[1] or 0) * 100 + int((found[2] or "").ljust(2, "0")) if found else 0
    if not 0 < cents <= MAX_CENTS:
        raise InputError(
            f"{what} must be an amount from 0.01 to {money(MAX_CENTS)} in whole cents, "
            f"not {quoted(str(text))}."
        )
    return cents


def parse_bet(text: object, bankroll: int) -> int:
    bet = parse_money("A bet", text)
    if bet > bankroll:
        raise InputError(f"A bet of {money(bet)} is more than the bankroll of {money(bankroll)}.")
    return bet
