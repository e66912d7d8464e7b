"""The conversation of `blackjack play`: calling the cards, asking the players, storing rounds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import jackblack_db as api
from jackblack_db.api.play import GrowingRun
from jackblack_db.cli.console import emit, say, tell
from jackblack_db.cli.prompts import ask
from jackblack_db.cli.simulation import tell_saved
from jackblack_db.core.checks import checked_name
from jackblack_db.core.errors import InputError
from jackblack_db.core.interrupts import cleaning_up
from jackblack_db.core.limits import MAX_BLACKJACK_ROUNDS
from jackblack_db.core.runs import Player, Setup, numbered_players
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import money, whole_number
from jackblack_db.games.blackjack.chart import built_in_chart, cells_of
from jackblack_db.games.blackjack.engine import SessionRunner
from jackblack_db.games.blackjack.money import parse_money
from jackblack_db.games.blackjack.questions import MOVE_LETTERS, StrategyHost
from jackblack_db.games.blackjack.rules import DEALER, MOST_HANDS, MOST_PLAYERS, Rules, table_text
from jackblack_db.games.blackjack.seats import PERSON
from jackblack_db.games.blackjack.setup import check_players
from jackblack_db.games.blackjack.shoe import ON_TABLE
from jackblack_db.games.blackjack.table import (
    MOVE_NAMES,
    MOVES_BY_NAME,
    SPLIT,
    cell_for_hand,
    move_in,
    points_of,
    total_of,
)
from jackblack_db.games.blackjack.transcript import (
    hand_text,
    joined_to_fit,
    net_text,
    result_text,
    shuffle_text,
)
from jackblack_db.render.text.tables import paragraph

_LETTERS_BY_ANSWER = {
    **{answer: letter for letter, name in MOVE_LETTERS.items() for answer in (letter, name)},
    **{"stay": "s", "stick": "s", "twist": "h", "double down": "d", "sp": "p"},
}


@dataclass
class _Person:
    """Someone at the terminal, with their answers so far in the form that is stored."""

    name: str
    bankroll: int
    bets: list[str] = field(default_factory=list)
    decisions: list[str] = field(default_factory=list)

    def as_player(self) -> Player:
        answers = {"bets": list(self.bets), "decisions": list(self.decisions)}
        settings = {"bankroll": money(self.bankroll), "strategy": PERSON, **answers}
        return Player(self.name, settings=settings)


def play_session(run: GrowingRun, names: Sequence[str], seed: int | None, rules: Rules) -> None:
    """Seat the players and deal until they stop, then print the report of what was stored."""
    seed = seed_or_new(seed)
    if names:
        names = _checked_names(names)
    say("Blackjack. Answer q at any time to stop, or ? for the basic play.")
    emit([paragraph(table_text(rules))])
    try:
        # `ask` raises this when a player quits.
        with suppress(EOFError):
            _play_rounds(run, _ask_for_people(names), seed, rules)
    finally:
        say("")
        _show_what_was_stored(run)


def _ask_for_people(names: Sequence[str]) -> list[_Person]:
    names = names or ask(f"How many players? [1-{MOST_PLAYERS}, or their names]", _names_in)
    parse_bankroll = partial(parse_money, "A bankroll")
    return [_Person(name, ask(f"{name}, your bankroll?", parse_bankroll)) for name in names]


def _names_in(answer: str) -> list[str]:
    """Read an answer that is either the players' names or their number."""
    if any(map(str.isalpha, answer)):
        return _checked_names(answer.replace(",", " ").split())
    players = numbered_players(whole_number("The number of players", answer, 1, MOST_PLAYERS))
    return [player.name for player in players]


def _checked_names(names: Sequence[str]) -> list[str]:
    people = [_Person(checked_name(name), bankroll=1) for name in names]
    check_players(_setup_for(people, 0, Rules(), rounds=1).players)
    return [person.name for person in people]


def _setup_for(people: Sequence[_Person], seed: int, rules: Rules, rounds: int) -> Setup:
    players = [person.as_player() for person in people]
    return api.blackjack_setup(players, seed=seed, **rules.stored() | {"rounds": rounds})


def _play_rounds(run: GrowingRun, people: Sequence[_Person], seed: int, rules: Rules) -> None:
    setup = _setup_for(people, seed, rules, MAX_BLACKJACK_ROUNDS)
    runner = SessionRunner(setup, compiled=False)
    runner.host = host = _TerminalHost(setup, runner, people)
    log = runner.new_log(rounds=1)
    for round_no, share_done in enumerate(runner.steps(range(1), most_rounds=1, log=log), 1):
        # The session has no set length, so it ends by itself only when everyone is ruined.
        ending = "broke" if share_done == 1 else "played"
        batch = runner.take_batch(log, share_done)
        # The growing run writes the row of `trials` itself, after every round.
        tables = {name: columns for name, columns in batch.tables.items() if name != "trials"}
        so_far = _setup_for(people, seed, rules, round_no)
        store = partial(run.append, so_far, batch._replace(tables=tables), ending)
        # A finished round is kept even if Ctrl-C comes while it is being stored.
        with cleaning_up(store):
            store()
        host.show_results()


def _show_what_was_stored(run: GrowingRun) -> None:
    if not run.was_stored:
        tell("No round was finished, so nothing was stored.")
    elif (run_id := run.find_id()) is None:
        tell("The sitting's run was deleted meanwhile, and stays deleted.")
    else:
        tell_saved(f"run {run_id}", run.database)
        emit(api.render_report(run.database, run_id, rounds=False))


class _TerminalHost(StrategyHost):
    """The loop's host for people. It prints each card as it falls, and prompts for each choice."""

    def __init__(self, setup: Setup, runner: SessionRunner, people: Sequence[_Person]) -> None:
        super().__init__(setup, runner.seats, runner.shoe)
        self._people, self._max_bet = people, runner.table.max_bet
        self._basic_cells = cells_of(built_in_chart("basic", runner.rules), runner.rules)

    def start_round(self, trial_no: int, round_no: int) -> None:
        self._split_seats: set[int] = set()
        say(f"\nROUND {round_no}")

    def shuffled(self) -> None:
        say(shuffle_text(self.shoe.state[ON_TABLE]))

    def turned(self, place: int) -> None:
        # The opening deal is shown all at once, when only the hole card is still to come.
        hole_card_place = 2 * len(self._seats_in_play()) + 1
        if place == hole_card_place - 1:
            for seat in self._seats_in_play():
                say(self._hand_text(seat * MOST_HANDS))
            say(f"{DEALER}: {self.cards_in(self.dealer_slot)[0].face} and one face down.")
        elif place >= hole_card_place:
            verb = "turns" if place == hole_card_place else "draws"
            face = self.cards[self.shoe.dealt[place]].face
            say(self._hand_text(self.shoe.holders[place], f" {verb} {face}"))

    def bet(self, seat: int, usual: int) -> int:
        person, bankroll = self._people[seat], self.seats.bankrolls[seat]
        limit = min(bankroll, self._max_bet)
        why = "the table's limit" if limit < bankroll else "your bankroll"

        def parse(answer: str) -> int:
            with suppress(InputError):
                if (cents := parse_money("A bet", answer)) <= limit:
                    return cents
            raise InputError(f"A bet is from 0.01 to {money(limit)}, which is {why}.")

        question, last_bet = f"{person.name}, you have {money(bankroll)}. Your bet?", ""
        if person.bets:
            last_bet = money(min(self.seats.bets[seat], limit))
            question += f" [Enter bets {last_bet}]"
        cents = ask(question, parse, last_bet)
        person.bets.append(money(cents))
        person.decisions.append("")
        return cents

    def decide(self, slot: int, hand: int, legal: int) -> int:
        seat, upcard = slot // MOST_HANDS, self.cards_in(self.dealer_slot)[0]
        choices = {key: name for key, name in MOVE_LETTERS.items() if MOVES_BY_NAME[name] & legal}
        basic = move_in(self._basic_cells[cell_for_hand(hand, legal, points_of(upcard))], legal)

        def parse(answer: str) -> str:
            # `ask` shows the message of an `InputError`, and then asks again.
            if answer == "?":
                raise InputError(f"The basic play is to {MOVE_NAMES[basic]}.")
            if (letter := _LETTERS_BY_ANSWER.get(answer.lower(), "")) not in choices:
                listed = ", ".join(f"{key} to {name}" for key, name in choices.items())
                raise InputError(f"Answer {listed}.")
            return letter

        faces = " ".join(card.face for card in self.cards_in(slot))
        held = f"{self._name(slot)}, you have {faces} ({total_of(hand)}) against {upcard.face}."
        *others, last = choices.values()
        question = f"{', '.join(others).capitalize()} or {last}? [{'/'.join(choices)}]"
        letter = ask(joined_to_fit(held, question), parse)
        self._people[seat].decisions[-1] += letter
        move = MOVES_BY_NAME[choices[letter]]
        if move == SPLIT:
            self._split_seats.add(seat)
        return move

    def show_results(self) -> None:
        seats = self.seats
        for seat in self._seats_in_play():
            name, first_slot = self._people[seat].name, seat * MOST_HANDS
            if seats.hand_counts[seat] == 1:
                held = self._hand_text(first_slot)
            else:
                held = f"{name}:"
                for slot in range(first_slot, first_slot + seats.hand_counts[seat]):
                    say(joined_to_fit(self._hand_text(slot), net_text(seats.hand_nets[slot])))
            result = result_text(seats.bets[seat], seats.seat_nets[seat], seats.bankrolls[seat])
            say(joined_to_fit(held, result))
            if seats.bankrolls[seat] == 0:
                say(f"{name} has nothing left, and leaves the table.")

    def _seats_in_play(self) -> list[int]:
        return [seat for seat in range(len(self._people)) if self.seats.bets[seat]]

    def _name(self, slot: int) -> str:
        if slot == self.dealer_slot:
            return DEALER
        seat, hand = divmod(slot, MOST_HANDS)
        name = self._people[seat].name
        return f"{name} (hand {hand + 1})" if seat in self._split_seats else name

    def _hand_text(self, slot: int, after_name: str = "") -> str:
        cards = self.cards_in(slot)
        total = total_of(sum(map(points_of, cards)))
        return hand_text(self._name(slot) + after_name, (card.face for card in cards), total)
