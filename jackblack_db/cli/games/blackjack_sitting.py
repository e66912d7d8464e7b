"""The conversation of `blackjack play`."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import jackblack_db as api
from jackblack_db.api.play import GrowingRun
from jackblack_db.cli.console import emit, say, tell
from jackblack_db.cli.simulation import tell_saved
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, numbered_players
from jackblack_db.core.shuffle import Stream, seed_or_new
from jackblack_db.core.text import money, whole_number
from jackblack_db.games.blackjack import rules
from jackblack_db.games.blackjack.money import parse_bet, parse_money
from jackblack_db.games.blackjack.seats import ACTIONS, PERSON
from jackblack_db.games.blackjack.sitting import Hand, Sitting
from jackblack_db.games.blackjack.transcript import hand_text, result_text

Answer = TypeVar("Answer")


@dataclass
class Person:
    """A seat that asks, and remembers the answers."""

    name: str
    starting_bankroll: int
    bankroll: int
    bets: list[str] = field(default_factory=list)
    decisions: list[str] = field(default_factory=list)

    def bet(self) -> int:
        question = f"{self.name}, you have {money(self.bankroll)}. Your bet?"
        bet = _ask(question, partial(parse_bet, bankroll=self.bankroll))
        self.bets.append(money(bet))
        self.decisions.append("")
        return bet

    def decide(self, view: rules.BlackjackView) -> str:
        say(f"{rules.DEALER}: {view.dealer_card.face} and one face down.")
        say(hand_text(self.name, (card.face for card in view.cards), view.total))
        decision = _ask("Hit or stand? [h/s]", _parse_decision)
        self.decisions[-1] += decision
        return ACTIONS[decision]

    def as_player(self) -> Player:
        settings = {
            "bankroll": money(self.starting_bankroll),
            "strategy": PERSON,
            "bets": list(self.bets),
            "decisions": list(self.decisions),
        }
        return Player(self.name, settings=settings)


def host_sitting(run: GrowingRun, seed: int | None, options: rules.Rules) -> None:
    seed = seed_or_new(seed)
    finished: api.Setup | None = None
    say("Blackjack. Answer q at any time to stop.")
    try:
        with suppress(EOFError):
            people = _seat_people()
            sitting = Sitting(people, Stream(seed, 1).shuffled, options)
            rounds = 0
            while not sitting.is_over:
                rounds += 1
                say(f"\nROUND {rounds}")
                hands = sitting.play_round()
                players = [person.as_player() for person in people]
                finished = api.blackjack_setup(
                    players, seed=seed, **options.stored() | {"rounds": rounds}
                )
                run.store(finished)
                _show_result(hands, people)
    finally:
        say("")
        if finished is None:
            tell("No round was finished, so nothing was stored.")
        else:
            # Ctrl-C may have come while the last round was being stored.
            run.store(finished)
            _show_saved(run)


def _show_saved(run: GrowingRun) -> None:
    if (run_id := run.find_id()) is None:
        tell("The sitting's run was deleted meanwhile, and stays deleted.")
    else:
        tell_saved(f"run {run_id}", run.database)
        emit(api.render_report(run.database, run_id, rounds=False))


def _seat_people() -> list[Person]:
    parse_count = partial(whole_number, "The number of players", low=1, high=rules.MOST_PLAYERS)
    people = []
    for player in numbered_players(
        _ask(f"How many players? [1-{rules.MOST_PLAYERS}]", parse_count)
    ):
        bankroll = _ask(f"{player.name}, your bankroll?", partial(parse_money, "A bankroll"))
        people.append(Person(player.name, bankroll, bankroll))
    return people


def _show_result(hands: list[Hand], people: list[Person]) -> None:
    *played, dealer = hands
    say(hand_text(rules.DEALER, map(_face, dealer.cards), rules.total(dealer.values)))
    for hand in played:
        person = people[hand.seat - 1]
        shown = hand_text(person.name, map(_face, hand.cards), rules.total(hand.values))
        say(f"{shown} {result_text(hand.bet, hand.net, person.bankroll)}")
        if not person.bankroll:
            say(f"{person.name} has nothing left, and leaves the table.")


def _ask(question: str, parse: Callable[[str], Answer]) -> Answer:
    """Ask until the answer is good. Quitting raises `EOFError`, as the end of input does."""
    while True:
        emit([f"{question} "])
        line = sys.stdin.readline()
        answer = line.strip().lower()
        if not line or answer in ("q", "quit"):
            raise EOFError
        try:
            return parse(answer)
        except InputError as error:
            say(error)


def _parse_decision(answer: str) -> str:
    if answer not in (*ACTIONS, *ACTIONS.values()):
        raise InputError("Answer h to hit or s to stand.")
    return answer[0]


def _face(card_no: int) -> str:
    return rules.DECK.cards[card_no - 1].face
