"""The hard deck: a search for a few rounds that take a table through every edge case."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random
from string import ascii_lowercase
from typing import Any

from jackblack_db.classroom.edge_cases import CASES, Case, defeats, has_word, values_after_each_card
from jackblack_db.classroom.expected import Figures
from jackblack_db.classroom.playthrough import PlayedHand, PlayedRound, Playthrough
from jackblack_db.classroom.round_maker import (
    MOST_SYMBOLS_IN_HAND,
    THEMES,
    RoundMaker,
    cards_in_order,
)
from jackblack_db.classroom.shortcuts import FIXING, LOWERING, RAISING
from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, Setup
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.games.jackblack.rules import WORD_WRAP, Rules, number_card, word_score
from jackblack_db.games.jackblack.setup import check_players
from jackblack_db.games.jackblack.strategies import seat_strategy

# The search gives up on a case after this many hands, because some tables cannot meet it.
_MOST_HANDS_TRIED = 12_000
_ROUNDS_COMPARED = 12
_ENDINGS_TRIED = 40


def _turns_high(hand: PlayedHand, rules: Rules) -> bool:
    return any(
        now > before
        for earlier, later in pairwise(values_after_each_card(hand, rules))
        for before, now in zip(earlier, later, strict=False)
    )


def _stands_just_above_max_hit(hand: PlayedHand, rules: Rules) -> bool:
    return hand.total == seat_strategy(hand.player, rules.target).max_hit + 1


def _symbol_fits_exactly(hand: PlayedHand, rules: Rules) -> bool:
    pairs = zip(hand.cards, hand.values, strict=True)
    return hand.total == rules.target and any(value != card.min_value for card, value in pairs)


def _symbol_misses_by_one(hand: PlayedHand, rules: Rules) -> bool:
    return hand.total <= rules.target == sum(card.max_value or 0 for card in hand.cards) - 1


def _stands_behind(hand: PlayedHand, _rules: Rules) -> bool:
    return hand.total < hand.to_beat


def _wins_with(kind: str, fewest: int) -> Case:
    def test(played: PlayedRound) -> bool:
        faces = {card.face for hand in played.leaders for card in hand.cards if card.kind == kind}
        return len(played.leaders) == 1 and len(faces) >= fewest

    return Case(f"a win with {fewest} {kind} cards", in_round=test)


def _ties_with_word(played: PlayedRound) -> bool:
    leaders = played.leaders
    return len(leaders) > 1 and any(card.kind == "word" for h in leaders for card in h.cards)


def _tie_is_beaten(played: PlayedRound) -> bool:
    best = [hand.total for hand in played.leaders]
    return any(hand.total == hand.to_beat and [hand.total] < best for hand in played.hands)


def _wins_on_target(played: PlayedRound) -> bool:
    return [hand.total for hand in played.leaders] == [played.target]


def _wins_by_one(played: PlayedRound) -> bool:
    best = [hand.total - 1 for hand in played.leaders]
    return any([hand.total] == best for hand in played.hands)


def _has_letter(letter: str) -> Case:
    return Case(f"a word with {letter}", has_word(lambda word: letter in word))


def _has_score(score: int) -> Case:
    return Case(f"a word that scores {score}", has_word(lambda word: word_score(word) == score))


# Besides `CASES`, the deck meets as many of these as the table can. None needs two symbols.
_PLAIN_EXTRAS = (
    Case("a stand just above the max hit", _stands_just_above_max_hit),
    Case("a high symbol that just fits", _symbol_fits_exactly),
    Case("a high symbol that is one too many", _symbol_misses_by_one),
    Case("a stand behind an earlier seat", _stands_behind),
    Case("a win on the target", in_round=_wins_on_target),
    Case("a win by one", in_round=_wins_by_one),
    Case("a win for the first seat", in_round=lambda played: played.leaders == played.hands[:1]),
    Case("a win for the last seat", in_round=lambda played: played.leaders == played.hands[-1:]),
    Case("a tied hand with a word", in_round=_ties_with_word),
    *(_wins_with(kind, fewest) for kind, fewest in (("word", 2), ("number", 1), ("symbol", 1))),
    *map(_has_score, (WORD_WRAP - 1, WORD_WRAP, 2 * WORD_WRAP)),
    *map(_has_letter, ascii_lowercase),
)
_EXTRAS_FOR_THREE = (
    Case("a tie of two", in_round=lambda played: len(played.leaders) == 2),
    Case("a tie of three", in_round=lambda played: len(played.leaders) > 2),
    Case("a tie that a later seat beats", in_round=_tie_is_beaten),
)
_MIXING_EXTRAS = (
    Case("a low symbol that turns high again", _turns_high),
    Case("four symbols", lambda hand, _: sum(c.kind == "symbol" for c in hand.cards) >= 4),
    *(Case("a shortcut that fails", defeats([one])) for one in (FIXING, *LOWERING, *RAISING)),
)


@with_rule_keywords(Rules)
def edge_case_deck(players: Sequence[Player], **options: Any) -> Deck:
    """A short deck that takes these players through every edge case, in either edition.

    The same players and rules always get the same deck. A case that they cannot meet is left
    out: if every max hit is 1, for example, no symbol can turn low.
    """
    rules = Rules.read(options)
    check_players(players, rules)
    for player in players:
        if not seat_strategy(player, rules.target).goes_by_total:
            raise InputError(
                f"No deck can be laid out for {player.name}, whose play cannot be foreseen. "
                "Give each player a max hit."
            )
    return Deck(hard_cards(players, rules, Random(0)), "deck new --edge-cases")


def hard_cards(players: Sequence[Player], rules: Rules, random: Random) -> list[Card]:
    search = _Search(players, replace(rules, symbols="mixed"), random)
    mixing = [CASES["mixed-symbols"], *(case for case in CASES.values() if case.needs_mixing)]
    plain = [case for case in CASES.values() if case not in (*mixing, CASES["outlasts-deck"])]
    plain += [*_PLAIN_EXTRAS, *(_EXTRAS_FOR_THREE if len(players) > 2 else ())]
    # The editions play alike until a hand holds two symbols, so such hands come last.
    rounds = search.rounds_that_meet(plain, most_symbols=1)
    # Playing a round again makes a word win twice.
    rounds += [played for played in rounds if search.meets(played, _wins_with("word", 1))][:1]
    rounds += search.rounds_that_meet([*mixing, *_MIXING_EXTRAS], MOST_SYMBOLS_IN_HAND)
    # A program must finish a round with only one card, and drop one that it can deal in full.
    cards_left = 1 if rules.last_round == "finish" else len(players)
    endings = search.endings(cards_left)
    cards: list[Card] = []
    for _ in range(_ENDINGS_TRIED):
        cards = cards_in_order(rounds) + next(endings)
        if all(_ends_well(cards, players, replace(rules, symbols=s)) for s in ("mixed", "uniform")):
            break
    return cards


def _ends_well(cards: list[Card], players: Sequence[Player], rules: Rules) -> bool:
    """Whether the last round draws from the restarted deck, and each average is worth testing."""
    playthrough = Playthrough(Setup("jackblack", Deck(cards), players, rules.stored(), None, 1))
    *_, last = rounds = list(playthrough.rounds(playthrough.correct))
    figures = Figures.of(playthrough, rounds)
    # A program that mixes two averages up is seen only if they differ.
    are_distinct = len({f"{value:.2f}" for value in figures.averages.values()}) == len(
        figures.averages
    )
    return last.cards_needed >= last.cards_left + 2 and are_distinct and figures.round_alike


class _Search:
    def __init__(self, players: Sequence[Player], rules: Rules, random: Random) -> None:
        self._maker = RoundMaker(players, rules, random)
        self._rules, self._random, self._seats = rules, random, len(players)

    def meets(self, played: PlayedRound, case: Case) -> bool:
        return any(True for _ in case.seen_in(played, self._rules))

    def rounds_that_meet(self, cases: Sequence[Case], most_symbols: int) -> list[PlayedRound]:
        """Make rounds in batches, and keep from each the one that meets the most new cases."""
        kept, wanted = [], set(cases)
        for _ in range(_MOST_HANDS_TRIED // (_ROUNDS_COMPARED * self._seats)):
            themes = self._random.choices(THEMES, k=_ROUNDS_COMPARED)
            batch = [self._maker.round(theme, most_symbols) for theme in themes]
            met = [{case for case in wanted if self.meets(played, case)} for played in batch]
            best = max(range(len(batch)), key=lambda n: (len(met[n]), -batch[n].cards_needed))
            if met[best]:
                kept.append(batch[best])
                wanted -= met[best]
            if not wanted:
                break
        return kept

    def endings(self, cards_left: int) -> Iterator[list[Card]]:
        """Yield ways to end the deck: a spare round to vary the figures, and a few low cards."""
        while True:
            spare = cards_in_order([self._maker.round("open", most_symbols=1)])
            yield [*spare, *[number_card(1)] * cards_left]
