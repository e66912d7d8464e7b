"""A hand's values, by the rules or by a program's shortcut, and the arithmetic in words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from jackblack_db.core.cards import Card
from jackblack_db.core.runs import Player
from jackblack_db.core.text import counted
from jackblack_db.games.jackblack.rules import (
    WORD_WRAP,
    Rules,
    high_value,
    low_value,
    word_score,
)
from jackblack_db.games.jackblack.strategies import seat_strategy, strategy_text

_OTHER_TOTALS_SHOWN = 8

Order = Literal["first", "last", "widest", "narrowest"]
"""Which symbol is tried first: by its place in the hand, or by the gap between its values."""


def values_of(cards: Sequence[Card], rules: Rules) -> tuple[int, ...]:
    """Return what each card counts in the hand's best total, with earlier cards high first."""
    highs = tuple(map(high_value, cards))
    if sum(highs) <= rules.target:
        return highs
    lows = tuple(map(low_value, cards))
    if rules.symbols == "uniform" or sum(lows) > rules.target:
        return lows
    # High values are tried first, and only the first way found to make each total is kept.
    ways: dict[int, tuple[int, ...]] = {0: ()}
    for choices in zip(highs, lows, strict=True):
        before, ways = ways, {}
        for total, values in before.items():
            for value in choices:
                if total + value <= rules.target:
                    ways.setdefault(total + value, (*values, value))
    return ways[max(ways)]


def has_two_best_choices(cards: Sequence[Card], rules: Rules) -> bool:
    """Whether taking later cards high first gives other values for the same total."""
    return values_of(cards, rules) != values_of(cards[::-1], rules)[::-1]


def is_as_good(cards: Sequence[Card], values: Sequence[int], best: Sequence[int]) -> bool:
    """Whether the cards can count these values, and so make the same total as the `best`."""
    if len(values) != len(cards) or sum(values) != sum(best):
        return False
    return all(v in (card.min_value, card.max_value) for card, v in zip(cards, values, strict=True))


def best_standing(totals: Iterable[int], target: int) -> int:
    """Return the highest total that is not bust, or 0 if there is none."""
    return max((total for total in totals if total <= target), default=0)


def leaders_of(totals: Mapping[str, int], target: int) -> list[str]:
    """Name those who win or tie, given each player's total."""
    best = best_standing(totals.values(), target)
    return [name for name, total in totals.items() if total == best]


def card_name(card: Card) -> str:
    if card.kind == "symbol":
        return f"{card.face} ({low_value(card)}/{high_value(card)})"
    return card.face


def card_text(card: Card, value: int) -> str:
    """Write a card as the report shows it, when it counts `value`."""
    if card.kind == "symbol":
        return f"{card.face} ({low_value(card)}/{high_value(card)} --> {value})"
    return f"{card.face} ({value})" if card.kind == "word" else card.face


def hand_text(name: str, cards: Iterable[str], total: int, *, is_bust: bool) -> str:
    return f"{name}: {', '.join(cards)}. TOTAL: {total}{' (BUST)' if is_bust else ''}."


def result_text(names: Iterable[str], *, is_tie: bool) -> str:
    return f"{'TIED' if is_tie else 'WINNER'}: {', '.join(names)}."


def addition(values: Sequence[int]) -> str:
    if len(values) == 1:
        return str(values[0])
    return f"{' + '.join(map(str, values))} = {sum(values)}"


def listed(items: Iterable[object], last_word: str = "and") -> str:
    """Join items into a phrase.

    >>> listed([1, 2, 3], "or")
    '1, 2 or 3'
    """
    *most, last = map(str, items)
    return f"{', '.join(most)} {last_word} {last}" if most else last


def why_word(card: Card) -> str:
    """Explain a word's value."""
    word, score = card.face, word_score(card.face)
    vowels = score - len(word)
    others = len(word) - vowels
    about_y = " (y is no vowel)" if "y" in word else ""
    return (
        f"{word} has {counted(vowels, 'vowel')} and {counted(others, 'other letter')}"
        f"{about_y}: {vowels} x 2 + {others} = {score}, "
        f"and {score} mod {WORD_WRAP} + 1 = {low_value(card)}."
    )


def possible_totals(cards: Sequence[Card], rules: Rules) -> list[int]:
    """Return every sum that the rules allow the cards to make, even those that bust."""
    if rules.symbols == "uniform":
        return sorted({sum(map(low_value, cards)), sum(map(high_value, cards))})
    # As in the loop, bit n is set if some choice makes n. Here, sums that bust are kept too.
    mask = 1
    for card in cards:
        mask = mask << low_value(card) | mask << high_value(card)
    return [total for total, bit in enumerate(reversed(f"{mask:b}")) if bit == "1"]


def why_total(cards: Sequence[Card], rules: Rules) -> str:
    """Explain a hand's total, and what else its symbols could have made."""
    values = values_of(cards, rules)
    total, added_up = sum(values), addition(values)
    others = [other for other in possible_totals(cards, rules) if other != total]
    if total > rules.target:
        bust = f"{added_up} is over {rules.target}: bust."
        return f"Even with every symbol low, {bust}" if others else bust
    if not others:
        return f"The total is {added_up}."
    if rules.symbols == "uniform":
        return (
            f"Symbols are all high if that fits within {rules.target}, else all low. "
            f"All high, {addition(list(map(high_value, cards)))} "
            + ("fits." if total > others[0] else f"is over, so all are low: {added_up}.")
        )
    nearest = sorted(others, key=lambda other: abs(other - total))[:_OTHER_TOTALS_SHOWN]
    shown = list(map(str, sorted(nearest)))
    if len(others) > len(nearest):
        shown.append(f"{len(others) - len(nearest):,} more")
    text = (
        f"{added_up} is the best total within {rules.target}; "
        f"other choices of low and high give {listed(shown, 'or')}."
    )
    if has_two_best_choices(cards, rules):
        text += f" Of the choices that give {total}, the report has earlier cards high."
    return text


def why_decision(player: Player, total: int, to_beat: int, target: int, *, hits: bool) -> str:
    """Explain why the player hit on this total, or stopped there."""
    strategy, name = seat_strategy(player, target), player.name
    if total > target:
        return f"{name} is bust on {total}, and takes no more cards."
    does = f"{name} {'hits' if hits else 'stands'} on {total}"
    compared = f"{does}, which is {'at most' if hits else 'above'}"
    if strategy.kind == "max-hit":
        return f"{compared} the max hit of {strategy.max_hit}."
    if total == target:
        return f"{does}, as every player does."
    rival = f"{to_beat} to beat" if to_beat else "nothing to beat yet"
    if strategy.kind == "chase":
        if hits and total > strategy.max_hit:
            return f"{compared} the {rival}."
        chased = "" if hits else f", with {rival}"
        return f"{compared} the {strategy.max_hit} of {strategy_text(player)}{chased}."
    if strategy.kind in ("chart", "own"):
        return f"{does}, with {rival}: the strategy {strategy_text(player)} chose to."
    gain = "a better" if hits else "no better"
    return f"{does}, with {rival}: another card gives {gain} chance to win, or else to tie."


def why_result(totals: Mapping[str, int], target: int) -> str:
    """Explain who won or tied, given each player's total."""
    leaders = leaders_of(totals, target)
    if not leaders:
        return f"Everyone is over {target}, so all lose."
    best = totals[leaders[0]]
    outcome = "tie on" if len(leaders) > 1 else "wins with"
    return f"{listed(leaders)} {outcome} {best}, the highest total within {target}."


class Shortcut(NamedTuple):
    """Settling symbols one at a time, where the rules want the best of every combination.

    `fixing` settles each as it is drawn. `lowering` starts with all high, and lowers them until
    the hand fits. `raising` starts with all low, and raises each one that still fits.
    """

    method: Literal["fixing", "lowering", "raising"]
    order: Order = "first"

    def values_of(self, cards: Sequence[Card], target: int) -> tuple[int, ...]:
        """Return what each card counts.

        >>> hand = [Card("symbol", "#", 1, 20), Card("symbol", "%", 9, 14)]
        >>> [Shortcut("lowering", order).values_of(hand, 31) for order in ("first", "last")]
        [(1, 14), (20, 9)]
        """
        values = list(map(high_value if self.method == "lowering" else low_value, cards))
        for index in self._turns(cards):
            low, high = low_value(cards[index]), high_value(cards[index])
            others = sum(values[:index]) if self.method == "fixing" else sum(values) - values[index]
            values[index] = high if others + high <= target else low
        return tuple(values)

    def _turns(self, cards: Sequence[Card]) -> Sequence[int]:
        places = range(len(cards))
        if self.order in ("first", "last"):
            return places if self.order == "first" else places[::-1]
        gaps = [high_value(card) - low_value(card) for card in cards]
        return sorted(places, key=gaps.__getitem__, reverse=self.order == "widest")


FIXING = Shortcut("fixing")
LOWERING = tuple(Shortcut("lowering", order) for order in get_args(Order))
RAISING = tuple(Shortcut("raising", order) for order in get_args(Order))
