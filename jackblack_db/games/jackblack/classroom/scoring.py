"""A hand's values, and the arithmetic behind them in words."""

from collections.abc import Iterable, Mapping, Sequence

from jackblack_db.core.cards import Card
from jackblack_db.core.runs import Player
from jackblack_db.core.text import counted
from jackblack_db.games.jackblack.rules import TARGET, Symbols
from jackblack_db.games.jackblack.strategies import seat_strategy, strategy_text

WORD_WRAP = 16
_OTHER_TOTALS_SHOWN = 8


def low(card: Card) -> int:
    return card.min_value or 0


def high(card: Card) -> int:
    return card.max_value or 0


def values_of(cards: Sequence[Card], symbols: Symbols) -> tuple[int, ...]:
    """What each card counts: the best total, with earlier cards high first."""
    if sum(highs := tuple(map(high, cards))) <= TARGET:
        return highs
    lows = tuple(map(low, cards))
    if symbols == "uniform" or sum(lows) > TARGET:
        return lows
    ways: dict[int, tuple[int, ...]] = {0: ()}
    for choices in zip(highs, lows, strict=True):
        before, ways = ways, {}
        for total, values in before.items():
            for value in choices:
                if total + value <= TARGET:
                    ways.setdefault(total + value, (*values, value))
    return ways[max(ways)]


def card_name(card: Card) -> str:
    return f"{card.face} ({low(card)}/{high(card)})" if card.kind == "symbol" else card.face


def card_text(card: Card, value: int) -> str:
    """As the report shows it."""
    if card.kind == "symbol":
        return f"{card.face} ({low(card)}/{high(card)} --> {value})"
    return f"{card.face} ({value})" if card.kind == "word" else card.face


def addition(values: Sequence[int]) -> str:
    return f"{' + '.join(map(str, values))} = {sum(values)}" if values[1:] else str(values[0])


def listed(items: Iterable[object], last_word: str = "and") -> str:
    """Items as a phrase.

    >>> listed([1, 2, 3], "or")
    '1, 2 or 3'
    """
    *most, last = map(str, items)
    return f"{', '.join(most)} {last_word} {last}" if most else last


def word_score(word: str) -> int:
    return len(word) + sum(map(word.count, "aeiou"))


def why_word(card: Card) -> str:
    word, score = card.face, word_score(card.face)
    vowels = score - len(word)
    others = len(word) - vowels
    return (
        f"{word} has {counted(vowels, 'vowel')} and {counted(others, 'other letter')}"
        f"{' (y is no vowel)' * ('y' in word)}: {vowels} x 2 + {others} = {score}, "
        f"and {score} mod {WORD_WRAP} + 1 = {low(card)}."
    )


def possible_totals(cards: Sequence[Card], symbols: Symbols) -> list[int]:
    if symbols == "uniform":
        return sorted({sum(map(low, cards)), sum(map(high, cards))})
    # Bit n is set if some choice makes n.
    mask = 1
    for card in cards:
        mask = mask << low(card) | mask << high(card)
    return [total for total, bit in enumerate(reversed(f"{mask:b}")) if bit == "1"]


def why_total(cards: Sequence[Card], symbols: Symbols) -> str:
    """The sum, and what else the symbols could have made."""
    values = values_of(cards, symbols)
    total, working = sum(values), addition(values)
    others = [other for other in possible_totals(cards, symbols) if other != total]
    if total > TARGET:
        return f"{'Even with every symbol low, ' * bool(others)}{working} is over {TARGET}: bust."
    if not others:
        return f"The total is {working}."
    if symbols == "uniform":
        return (
            f"Symbols are all high if that fits within {TARGET}, else all low. "
            f"All high, {addition(list(map(high, cards)))} "
            + ("fits." if total > others[0] else f"is over, so all are low: {working}.")
        )
    nearest = sorted(sorted(others, key=lambda other: abs(other - total))[:_OTHER_TOTALS_SHOWN])
    more = [f"{len(others) - len(nearest):,} more"] * (len(others) > len(nearest))
    text = (
        f"{working} is the best total within {TARGET}; "
        f"other choices of low and high give {listed([*nearest, *more], 'or')}."
    )
    if values != values_of(cards[::-1], symbols)[::-1]:
        text += f" Of the choices that give {total}, the one with earlier cards high is taken."
    return text


def why_decision(player: Player, total: int, to_beat: int, *, hits: bool) -> str:
    """Why the player hit on this total, or stopped there."""
    plan, name = seat_strategy(player), player.name
    if total > TARGET:
        return f"{name} is bust on {total}, and takes no more cards."
    does = f"{name} {'hits' if hits else 'stands'} on {total}"
    compared = f"{does}, which is {'at most' if hits else 'above'}"
    if plan.kind == "max-hit":
        return f"{compared} the max hit of {plan.max_hit}."
    if total == TARGET:
        return f"{does}, as every player does."
    rival = f"{to_beat} to beat" if to_beat else "nothing to beat yet"
    if plan.kind == "chase":
        if hits and total > plan.max_hit:
            return f"{compared} the {rival}."
        chased = f", with {rival}" if not hits else ""
        return f"{compared} the {plan.max_hit} of {strategy_text(player)}{chased}."
    if plan.kind == "own":
        return f"{does}, with {rival}: the strategy {strategy_text(player)} chose to."
    gain = "a better" if hits else "no better"
    return f"{does}, with {rival}: another card gives {gain} chance to win, or else to tie."


def why_result(totals: Mapping[str, int]) -> str:
    best = max((total for total in totals.values() if total <= TARGET), default=None)
    leaders = [name for name, total in totals.items() if total == best]
    if not leaders:
        return f"Everyone is over {TARGET}, so all lose."
    outcome = "tie on" if leaders[1:] else "wins with"
    return f"{listed(leaders)} {outcome} {best}, the highest total within {TARGET}."
