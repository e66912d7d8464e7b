"""A hand's values, and the arithmetic behind them in words."""

from collections.abc import Iterable, Mapping, Sequence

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


def card_name(card: Card) -> str:
    return (
        f"{card.face} ({low_value(card)}/{high_value(card)})"
        if card.kind == "symbol"
        else card.face
    )


def card_text(card: Card, value: int) -> str:
    """Write a card as the report shows it, when it counts `value`."""
    if card.kind == "symbol":
        return f"{card.face} ({low_value(card)}/{high_value(card)} --> {value})"
    return f"{card.face} ({value})" if card.kind == "word" else card.face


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
    later_cards_high_first = values_of(cards[::-1], rules)[::-1]
    if values != later_cards_high_first:
        text += f" Of the choices that give {total}, the one with earlier cards high is taken."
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
    best = max((total for total in totals.values() if total <= target), default=None)
    leaders = [name for name, total in totals.items() if total == best]
    if not leaders:
        return f"Everyone is over {target}, so all lose."
    outcome = "tie on" if len(leaders) > 1 else "wins with"
    return f"{listed(leaders)} {outcome} {best}, the highest total within {target}."
