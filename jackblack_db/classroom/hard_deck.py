"""Making up rounds for a table, and the hard deck: a few that meet every edge case."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from string import ascii_lowercase
from typing import Any, Literal

from jackblack_db.classroom.edge_cases import CASES, Case, changes_in_value, defeats, has_word
from jackblack_db.classroom.expected import Figures
from jackblack_db.classroom.playthrough import PlayedHand, PlayedRound, Playthrough
from jackblack_db.classroom.scoring import (
    FIXING,
    LOWERING,
    RAISING,
    best_standing,
    values_of,
)
from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, Setup
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.games.jackblack.decks import shipped_words
from jackblack_db.games.jackblack.rules import (
    HIGHEST_NUMBER,
    KINDS,
    WORD_WRAP,
    Rules,
    high_value,
    low_value,
    number_card,
    symbol_card,
    word_card,
    word_score,
)
from jackblack_db.games.jackblack.setup import check_players
from jackblack_db.games.jackblack.strategies import seat_strategy

Theme = Literal["open", "tie", "all-bust", "symbols"]
THEMES: tuple[Theme, ...] = ("open", "open", "symbols", "symbols", "tie", "all-bust")

# A program may try every combination, which takes twice as long with each further symbol.
MOST_SYMBOLS_IN_HAND = 10
_TRIES_TO_BUST = 12
# Each is one byte. Wider symbols have a game of their own, so that they can cost only that part.
_SYMBOLS = "!#$%&*+=?@^~hijk"
# They have every vowel, or none, or scores just at or past a multiple of 16.
_ODD_WORDS = (
    *("facetiously", "unquestionably", "abstemiously", "counterrevolutionaries"),
    *("uncharacteristically", "immediately", "sequoia", "rhythm", "waxy", "jazz", "a", "by"),
)

# The search gives up on a case after this many hands, because some tables cannot meet it.
_MOST_HANDS_TRIED = 12_000
_ROUNDS_COMPARED = 12
_ENDINGS_TRIED = 40


def _turns_high(hand: PlayedHand, rules: Rules) -> bool:
    return any(change > 0 for change in changes_in_value(hand, rules))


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
    maker = RoundMaker(players, replace(rules, symbols="mixed"), random)
    mixing = [CASES["mixed-symbols"], *(case for case in CASES.values() if case.needs_mixing)]
    plain = [case for case in CASES.values() if case not in (*mixing, CASES["outlasts-deck"])]
    plain += _PLAIN_EXTRAS
    if len(players) > 2:
        plain += _EXTRAS_FOR_THREE
    # The editions play alike until a hand holds two symbols, so such hands come last.
    rounds = maker.rounds_that_meet(plain, most_symbols=1)
    # Playing a round again makes a word win twice.
    rounds += [played for played in rounds if _wins_with("word", 1).is_met(played, rules)][:1]
    rounds += maker.rounds_that_meet([*mixing, *_MIXING_EXTRAS], MOST_SYMBOLS_IN_HAND)
    # A program must finish a round with only one card, and drop one that it can deal in full.
    cards_left = 1 if rules.last_round == "finish" else len(players)
    cards: list[Card] = []
    for _ in range(_ENDINGS_TRIED):
        # A spare round varies the figures.
        spare = maker.round("open", most_symbols=1)
        cards = cards_in_order([*rounds, spare]) + [number_card(1)] * cards_left
        if all(_ends_well(cards, players, replace(rules, symbols=s)) for s in ("mixed", "uniform")):
            break
    return cards


def _ends_well(cards: list[Card], players: Sequence[Player], rules: Rules) -> bool:
    """Whether the last round draws from the restarted deck, and each average is worth testing."""
    playthrough = Playthrough(Setup("jackblack", Deck(cards), players, rules.stored(), None, 1))
    rounds = list(playthrough.rounds())
    figures, last = Figures.of(playthrough, rounds), rounds[-1]
    # A program that mixes two averages up is seen only if they differ.
    printed = {f"{value:.2f}" for value in figures.averages.values()}
    are_distinct = len(printed) == len(figures.averages)
    return last.cards_needed >= last.cards_left + 2 and are_distinct and figures.round_alike


class RoundMaker:
    """Makes random rounds that are played by the rules, from cards of the given `kinds`."""

    def __init__(
        self, players: Sequence[Player], rules: Rules, random: Random, kinds: Sequence[str] = KINDS
    ) -> None:
        self._players, self._rules, self._random, self._kinds = players, rules, random, kinds
        self._strategies = [seat_strategy(player, rules.target) for player in players]
        self._words_used: list[Card] = []

    def round(self, theme: Theme, most_symbols: int = MOST_SYMBOLS_IN_HAND) -> PlayedRound:
        """Make a round that is likely, but not sure, to follow the theme.

        It has no place in a deck yet, so its number and its cards' places mean nothing.
        """
        target = self._rules.target
        hands: list[PlayedHand] = []
        shared_aim = self._random.randint(max(s.max_hit for s in self._strategies) + 1, target)
        for player, strategy in zip(self._players, self._strategies, strict=True):
            to_beat = best_standing((hand.total for hand in hands), target)
            limit = strategy.hit_limit(to_beat, target)
            aims = [limit + 1, target - 1, target, target + 1, *self._any_totals_above(limit)]
            if theme == "tie":
                aims = [shared_aim, shared_aim, shared_aim, limit + 1, target + 1]
            elif theme == "all-bust":
                aims = [target + 1, target + self._random.randint(1, 9)]
            # At a big table, all would hardly ever bust if each hand had only one try.
            for _ in range(_TRIES_TO_BUST if theme == "all-bust" else 1):
                cards = self._cards(limit, self._random.choice(aims), theme, most_symbols)
                if sum(values_of(cards, self._rules)) > target:
                    break
            hands.append(PlayedHand(player, cards, (), values_of(cards, self._rules), to_beat))
        return PlayedRound(0, hands, sum(len(hand.cards) for hand in hands), target)

    def rounds_that_meet(self, cases: Sequence[Case], most_symbols: int) -> list[PlayedRound]:
        """Make rounds in batches, and keep from each the one that meets the most new cases."""
        kept, wanted = [], set(cases)
        for _ in range(_MOST_HANDS_TRIED // (_ROUNDS_COMPARED * len(self._players))):
            batch = []
            for theme in self._random.choices(THEMES, k=_ROUNDS_COMPARED):
                played = self.round(theme, most_symbols)
                batch.append(
                    (played, {case for case in wanted if case.is_met(played, self._rules)})
                )
            best, met = max(batch, key=lambda pair: (len(pair[1]), -pair[0].cards_needed))
            if met:
                kept.append(best)
                wanted -= met
            if not wanted:
                break
        return kept

    def _any_totals_above(self, limit: int) -> list[int]:
        return [self._random.randint(limit + 1, self._rules.target + 3) for _ in range(3)]

    def _cards(self, limit: int, aim: int, theme: Theme, most_symbols: int) -> list[Card]:
        """Draw a hand for a player who hits up to `limit`, trying to end it on `aim`."""
        random = self._random
        cards: list[Card] = []
        total = 0
        only_symbols = theme == "symbols" and "symbol" in self._kinds
        # Small steps make a long hand.
        longest_step = random.choice([4, HIGHEST_NUMBER]) if only_symbols else HIGHEST_NUMBER
        while total <= limit:
            has_room = sum(card.kind == "symbol" for card in cards) < most_symbols
            kinds = [kind for kind in self._kinds if has_room or kind != "symbol"]
            kind = "symbol" if only_symbols and has_room else random.choice(kinds)
            reach = self._rules.target + 9 if kind == "symbol" else HIGHEST_NUMBER
            if cards and 0 < aim - total <= reach and random.random() < longest_step / 20:
                step = aim - total
            else:
                step = min(random.randint(3, longest_step), max(1, limit - total))
            cards.append(self._card(kind, step, cards))
            total = sum(values_of(cards, self._rules))
        return cards

    def _card(self, kind: str, value: int, held: Sequence[Card]) -> Card:
        """Make a card that can count `value`. Now and then a word is worth something else."""
        random = self._random
        if kind == "number":
            return number_card(value)
        if kind == "word":
            # Words come up again, so that some win more than once.
            choices = random.choice(
                [_words_by_value()[value]] * 4 + [_odd_cards(), self._words_used]
            )
            self._words_used.append(random.choice(choices or _odd_cards()))
            return self._words_used[-1]
        # Two symbols with the same gap give a hand two ways to make one total.
        gaps = [high_value(card) - low_value(card) for card in held if card.kind == "symbol"]
        gap = random.choice([*gaps[-1:], *(random.randint(1, most) for most in (3, 10, 14))])
        is_low = value <= gap or random.random() < 0.5
        low = value if is_low else value - gap
        return symbol_card(random.choice(_SYMBOLS), low, low + gap)


def cards_in_order(rounds: Iterable[PlayedRound]) -> list[Card]:
    """Return the rounds' cards as they are drawn: one for each seat, and then each seat's hits."""
    cards: list[Card] = []
    for played in rounds:
        cards += [hand.cards[0] for hand in played.hands]
        cards += [card for hand in played.hands for card in hand.cards[1:]]
    return cards


@cache
def _odd_cards() -> list[Card]:
    return list(map(word_card, _ODD_WORDS))


@cache
def _words_by_value() -> Mapping[int, list[Card]]:
    words = defaultdict(list)
    for card in (*shipped_words(), *_odd_cards()):
        words[low_value(card)].append(card)
    return words
