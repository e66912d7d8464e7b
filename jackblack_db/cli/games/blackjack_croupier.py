"""One round of `blackjack play`: calling the cards as they fall, and asking each player."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from jackblack_db.cli.console import say
from jackblack_db.cli.prompts import ask
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, Setup
from jackblack_db.core.text import money
from jackblack_db.games.blackjack.chart import built_in_chart, cells_of
from jackblack_db.games.blackjack.engine import Dealer
from jackblack_db.games.blackjack.money import parse_money
from jackblack_db.games.blackjack.questions import LETTERS, Questioner
from jackblack_db.games.blackjack.rules import DEALER, MOST_HANDS
from jackblack_db.games.blackjack.seats import PERSON
from jackblack_db.games.blackjack.shoe import ON_TABLE
from jackblack_db.games.blackjack.table import (
    ACTIONS,
    MOVES,
    SPLIT,
    cell_of,
    move_in,
    points_of,
    total_of,
)
from jackblack_db.games.blackjack.transcript import (
    fitted,
    hand_text,
    net_text,
    result_text,
    shuffle_text,
)

_OTHER_WORDS = {"stay": "s", "stick": "s", "twist": "h", "double down": "d", "sp": "p"}
_LETTER_OF = {word: letter for letter, action in LETTERS.items() for word in (letter, action)}


@dataclass
class Person:
    """A player's answers so far, as they are stored."""

    name: str
    bankroll: int
    bets: list[str] = field(default_factory=list)
    decisions: list[str] = field(default_factory=list)

    def as_player(self) -> Player:
        answers = {"bets": list(self.bets), "decisions": list(self.decisions)}
        settings = {"bankroll": money(self.bankroll), "strategy": PERSON, **answers}
        return Player(self.name, settings=settings)


class Croupier(Questioner):
    def __init__(self, setup: Setup, dealer: Dealer, people: Sequence[Person]) -> None:
        super().__init__(setup, dealer.seats, dealer.shoe)
        self._people, self._max_bet = people, dealer.table.max_bet
        self._basic = cells_of(built_in_chart("basic", dealer.rules), dealer.rules)
        self._dealers_slot = len(people) * MOST_HANDS

    def start_round(self, trial_no: int, round_no: int) -> None:
        self._split_seats: set[int] = set()
        say(f"\nROUND {round_no}")

    def shuffled(self) -> None:
        say(shuffle_text(self.shoe.state[ON_TABLE]))

    def turned(self, place: int) -> None:
        hole = 2 * len(self._playing()) + 1
        if place == hole - 1:
            for seat in self._playing():
                say(self._hand_text(seat * MOST_HANDS))
            say(f"{DEALER}: {self.cards_in(self._dealers_slot)[0].face} and one face down.")
        elif place >= hole:
            card, verb = self.cards[self.shoe.dealt[place]], "turns" if place == hole else "draws"
            say(self._hand_text(self.shoe.holders[place], f" {verb} {card.face}"))

    def bet(self, seat: int, usual: int) -> int:
        person, bankroll = self._people[seat], self.seats.bankrolls[seat]
        limit = min(bankroll, self._max_bet)
        why = "the table's limit" if limit < bankroll else "your bankroll"

        def parse(answer: str) -> int:
            with suppress(InputError):
                if (cents := parse_money("A bet", answer)) <= limit:
                    return cents
            raise InputError(f"A bet is from 0.01 to {money(limit)}, which is {why}.")

        last = money(min(self.seats.bets[seat], limit)) if person.bets else ""
        question = f"{person.name}, you have {money(bankroll)}. Your bet?"
        cents = ask(question + f" [Enter bets {last}]" * bool(last), parse, last)
        person.bets.append(money(cents))
        person.decisions.append("")
        return cents

    def decide(self, slot: int, hand: int, legal: int) -> int:
        upcard = self.cards_in(self._dealers_slot)[0]
        letters = [letter for letter, action in LETTERS.items() if MOVES[action] & legal]
        *others, last = (LETTERS[letter] for letter in letters)
        basic = move_in(self._basic[cell_of(hand, legal, points_of(upcard))], legal)

        def parse(answer: str) -> str:
            if answer == "?":
                raise InputError(f"The basic play is to {ACTIONS[basic]}.")
            if (letter := (_LETTER_OF | _OTHER_WORDS).get(answer.lower(), "")) not in letters:
                raise InputError(f"Answer {', '.join(f'{k} to {LETTERS[k]}' for k in letters)}.")
            return letter

        faces = " ".join(card.face for card in self.cards_in(slot))
        held = f"{self._name(slot)}, you have {faces} ({total_of(hand)}) against {upcard.face}."
        question = f"{', '.join(others).capitalize()} or {last}? [{'/'.join(letters)}]"
        letter = ask(fitted(held, question), parse)
        self._people[slot // MOST_HANDS].decisions[-1] += letter
        if (move := MOVES[LETTERS[letter]]) == SPLIT:
            self._split_seats.add(slot // MOST_HANDS)
        return move

    def show_results(self) -> None:
        for seat in self._playing():
            name, bankroll = self._people[seat].name, self.seats.bankrolls[seat]
            slots = range(seat * MOST_HANDS, seat * MOST_HANDS + self.seats.held[seat])
            nets = [self.seats.nets[slot] for slot in slots]
            if len(slots) > 1:
                for slot, net in zip(slots, nets, strict=True):
                    say(fitted(self._hand_text(slot), net_text(net)))
            held = f"{name}:" if len(slots) > 1 else self._hand_text(slots[0])
            say(fitted(held, result_text(self.seats.bets[seat], sum(nets), bankroll)))
            if not bankroll:
                say(f"{name} has nothing left, and leaves the table.")

    def _playing(self) -> list[int]:
        return [seat for seat in range(len(self._people)) if self.seats.bets[seat]]

    def _name(self, slot: int) -> str:
        seat, hand = divmod(slot, MOST_HANDS)
        if slot == self._dealers_slot:
            return DEALER
        return self._people[seat].name + f" (hand {hand + 1})" * (seat in self._split_seats)

    def _hand_text(self, slot: int, news: str = "") -> str:
        cards = self.cards_in(slot)
        faces = (card.face for card in cards)
        return hand_text(self._name(slot) + news, faces, total_of(sum(map(points_of, cards))))
