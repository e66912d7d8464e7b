"""The cases that programs get wrong, and which of them a deck reaches."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, TypedDict

from jackblack_db.classroom.playthrough import PlayedHand, PlayedRound, Playthrough
from jackblack_db.classroom.scoring import (
    LOWERING,
    RAISING,
    Shortcut,
    has_two_best_choices,
    values_of,
)
from jackblack_db.core.runs import Setup
from jackblack_db.games.jackblack.rules import (
    WORD_WRAP,
    Rules,
    word_score,
)
from jackblack_db.games.jackblack.strategies import seat_strategy

HandTest = Callable[[PlayedHand, Rules], bool]


class EdgeCase(TypedDict):
    """Whether a deck reaches a case, and if so where it first does."""

    case: str
    reached: bool
    round: int | None
    player: str | None
    description: str


class Case(NamedTuple):
    """Something that can happen in a hand or in a round.

    In the `description`, {target} stands for the target. A case that `needs_mixing` can arise only
    where each symbol is low or high by itself.
    """

    description: str
    in_hand: HandTest | None = None
    in_round: Callable[[PlayedRound], bool] | None = None
    needs_mixing: bool = False

    def seen_in(self, played: PlayedRound, rules: Rules) -> Iterator[str | None]:
        """Yield the name of each player whose hand meets the case, or None if the round does."""
        if self.in_round and self.in_round(played):
            yield None
        if self.in_hand:
            yield from (hand.player.name for hand in played.hands if self.in_hand(hand, rules))

    def is_met(self, played: PlayedRound, rules: Rules) -> bool:
        return any(True for _ in self.seen_in(played, rules))


def _values_after_each_card(hand: PlayedHand, rules: Rules) -> list[tuple[int, ...]]:
    return [values_of(hand.cards[:size], rules) for size in range(1, len(hand.cards) + 1)]


def _lands_on_max_hit(hand: PlayedHand, rules: Rules) -> bool:
    strategy = seat_strategy(hand.player, rules.target)
    totals = map(sum, _values_after_each_card(hand, rules))
    return strategy.goes_by_total and strategy.max_hit in totals


def changes_in_value(hand: PlayedHand, rules: Rules) -> Iterator[int]:
    """Yield how much each card's value changes as each later card is drawn."""
    for earlier, later in pairwise(_values_after_each_card(hand, rules)):
        for before, now in zip(earlier, later, strict=False):
            yield now - before


def _turns_low(hand: PlayedHand, rules: Rules) -> bool:
    return any(change < 0 for change in changes_in_value(hand, rules))


def _mixes_symbols(hand: PlayedHand, rules: Rules) -> bool:
    """Mixing low and high counts only where it shows: in the final values, or in a decision."""
    limit = seat_strategy(hand.player, rules.target).hit_limit(hand.to_beat, rules.target)
    mixed = _values_after_each_card(hand, replace(rules, symbols="mixed"))
    uniform = _values_after_each_card(hand, replace(rules, symbols="uniform"))
    return mixed[-1] != uniform[-1] or any(
        sum(alike) <= limit < sum(best) for alike, best in zip(uniform, mixed, strict=True)
    )


def defeats(shortcuts: Sequence[Shortcut]) -> HandTest:
    """Test for a hand to which each of these shortcuts gives too low a total."""
    return lambda hand, rules: all(
        sum(shortcut.values_of(hand.cards, rules.target)) < hand.total for shortcut in shortcuts
    )


def _busts_with_symbol(hand: PlayedHand, rules: Rules) -> bool:
    return hand.total > rules.target and any(c.min_value != c.max_value for c in hand.cards)


def has_word(test: Callable[[str], bool]) -> HandTest:
    return lambda hand, _rules: any(c.kind == "word" and test(c.face) for c in hand.cards)


CASES: Mapping[str, Case] = {
    "tie": Case("a tie", in_round=lambda played: len(played.leaders) > 1),
    "all-bust": Case("a round in which all bust", in_round=lambda played: not played.leaders),
    "max-hit": Case("a total equal to the max hit", _lands_on_max_hit),
    # The name was released before the target could be anything else.
    "thirty-one": Case("a total of {target}", lambda hand, rules: hand.total == rules.target),
    "bust-by-one": Case("a bust by one", lambda hand, rules: hand.total == rules.target + 1),
    "symbol-turns-low": Case("a high symbol that must turn low", _turns_low),
    "bust-with-symbol": Case("a bust hand with a symbol", _busts_with_symbol),
    "mixed-symbols": Case("a hand best with low and high symbols mixed", _mixes_symbols),
    "lowering-fails": Case(
        "a hand that lowering symbols in turn gets wrong", defeats(LOWERING[:1]), needs_mixing=True
    ),
    "raising-fails": Case(
        "a hand that raising symbols in turn gets wrong", defeats(RAISING[:1]), needs_mixing=True
    ),
    "equal-choices": Case(
        "two choices of symbols with the same total",
        lambda hand, rules: has_two_best_choices(hand.cards, rules),
        needs_mixing=True,
    ),
    "word-wraps": Case(
        f"a word whose score wraps, at {WORD_WRAP} or more",
        has_word(lambda word: word_score(word) >= WORD_WRAP),
    ),
    "every-vowel": Case(
        "a word with every vowel, and y", has_word(lambda word: set("aeiouy") <= set(word))
    ),
    "outlasts-deck": Case(
        "a last round that outlasts the deck", in_round=lambda played: played.outlasts_deck
    ),
}


def edge_cases(setup: Setup) -> list[EdgeCase]:
    """Which of the cases that programs get wrong an unshuffled JackBlack setup reaches."""
    playthrough = Playthrough(setup)
    rules = playthrough.rules
    rows = {
        name: EdgeCase(
            case=name,
            reached=False,
            round=None,
            player=None,
            description=case.description.format(target=rules.target),
        )
        for name, case in CASES.items()
        if rules.symbols == "mixed" or not case.needs_mixing
    }
    for played in playthrough.rounds():
        for name in rows if playthrough.is_reported(played) else ["outlasts-deck"]:
            if rows[name]["reached"]:
                continue
            for player in CASES[name].seen_in(played, rules):
                rows[name] |= {"reached": True, "round": played.number, "player": player}
                break
    return list(rows.values())
