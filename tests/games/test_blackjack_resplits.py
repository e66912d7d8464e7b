"""A split is worth what the best choice at each new pair makes it."""

from fractions import Fraction
from functools import cache

import pytest

import jackblack_db as api
from jackblack_db.games.blackjack.exact.advice import HandValues
from jackblack_db.games.blackjack.exact.solver import POINTS
from jackblack_db.games.blackjack.play.table import SPLIT, TableRules
from jackblack_db.games.blackjack.rules import Rules


def values(cards, against, gone="", **rules):
    found = api.blackjack_hand(api.blackjack_setup(**rules), cards, against, gone=gone)
    return {row["move"]: row["value"] for row in found}


def test_tens_against_a_nine_are_split_only_once():
    assert values("10 10", "9")["split"] == pytest.approx(0.2248, abs=5e-5)


def test_tens_are_split_in_a_shoe_that_is_rich_in_them():
    found = values("10 10", "6", "2 2 2 3 3 3 4 4", decks=2)
    assert next(iter(found)) == "split"
    assert round(found["split"], 4) >= 0.6986


@pytest.mark.parametrize(("cards", "against"), [("5 5", "6"), ("9 9", "7"), ("A A", "6")])
def test_being_allowed_to_resplit_never_lowers_a_value(cards, against):
    rules = {"decks": 2, "resplit_aces": "yes"}
    two, three, four = (values(cards, against, split_hands=n, **rules)["split"] for n in (2, 3, 4))
    assert two - 1e-12 <= three <= four + 1e-12


def dealt_card_by_card(tens, others, other, upcard, most_hands):
    """The value of splitting tens, from a shoe of tens and one other card. Every hand stands."""

    def draws(tens, others):
        if tens:
            yield Fraction(tens, tens + others), 10, tens - 1, others
        if others:
            yield Fraction(others, tens + others), other, tens, others - 1

    def dealer(total, totals, *shoe):
        if total >= 17:
            return sum(1 if total > 21 else (own > total) - (own < total) for own in totals)
        return sum(p * dealer(total + card, totals, *rest) for p, card, *rest in draws(*shoe))

    @cache
    def player(hands, totals, *shoe):
        if len(totals) == hands:
            return dealer(upcard, totals, *shoe)
        value = 0
        for chance, card, *rest in draws(*shoe):
            choices = [player(hands, (*totals, 10 + card), *rest)]
            if card == 10 and hands < most_hands:
                choices.append(player(hands + 1, totals, *rest))
            value += chance * max(choices)
        return value

    return player(2, (), tens, others)


@pytest.mark.parametrize("most_hands", [2, 3, 4])
@pytest.mark.parametrize(
    ("tens", "others", "other", "upcard"),
    [(9, 7, 7, 7), (8, 5, 7, 7), (10, 4, 7, 7), (12, 5, 8, 8), (8, 8, 9, 6), (9, 6, 9, 9)],
)
def test_a_split_against_dealing_every_card(tens, others, other, upcard, most_hands):
    shoe = dict.fromkeys(POINTS, 0) | {10: tens + 2, other: others}
    shoe[upcard] += 1
    table = TableRules.of(Rules.read({"split_hands": most_hands}))
    found = HandValues(table, upcard, shoe).of([10, 10], SPLIT)[SPLIT]
    assert found == pytest.approx(
        float(dealt_card_by_card(tens, others, other, upcard, most_hands))
    )
