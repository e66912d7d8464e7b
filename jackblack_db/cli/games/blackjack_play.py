"""A sitting of `blackjack play`: seating the people, and storing each round that they finish."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import jackblack_db as api
from jackblack_db.cli.console import ask, emit, say, tell
from jackblack_db.cli.games.blackjack_coach import Coach, hint, insurance_hint
from jackblack_db.cli.simulation import tell_saved
from jackblack_db.core.cards import Card
from jackblack_db.core.checks import checked_name
from jackblack_db.core.errors import InputError
from jackblack_db.core.interrupts import cleaning_up
from jackblack_db.core.limits import MAX_BLACKJACK_ROUNDS
from jackblack_db.core.runs import Player, Record, Setup, numbered_players
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import money, whole_number
from jackblack_db.games.blackjack.play.engine import (
    MOVE_LETTERS,
    NO,
    YES,
    SessionRunner,
)
from jackblack_db.games.blackjack.play.seats import is_dealt_in
from jackblack_db.games.blackjack.play.shoe import (
    NOT_SHUFFLED,
    ON_TABLE,
    SHUFFLED_AFTER,
)
from jackblack_db.games.blackjack.play.table import (
    MOVES_BY_NAME,
    SPLIT,
    SURRENDER,
    insurance_net,
    insurance_stake,
    points_of,
    total_of,
)
from jackblack_db.games.blackjack.players import INSURING, PERSON, check_players
from jackblack_db.games.blackjack.review.host import JudgingHost
from jackblack_db.games.blackjack.review.runs import blackjack_review, review_page, standard_of
from jackblack_db.games.blackjack.rules import (
    DEALER,
    MOST_HANDS,
    MOST_PLAYERS,
    TARGET,
    Rules,
    parse_money,
    table_text,
)
from jackblack_db.games.blackjack.transcript import (
    hand_text,
    insurance_text,
    joined_to_fit,
    net_text,
    result_text,
    shuffle_text,
)
from jackblack_db.output.tables import page_lines, paragraph
from jackblack_db.studies.runs.playing import GrowingRun

_LETTERS_BY_ANSWER = {
    **{answer: letter for letter, name in MOVE_LETTERS.items() for answer in (letter, name)},
    **{"stay": "s", "stick": "s", "twist": "h", "double down": "d", "sp": "p"},
}


_YES_OR_NO = {"y": YES, "yes": YES, "n": NO, "no": NO}


@dataclass
class Person:
    """Someone at the terminal, with their answers so far in the form that is stored."""

    name: str
    bankroll: int
    insures: bool = False
    plan: Record = field(default_factory=dict)
    bets: list[str] = field(default_factory=list)
    decisions: list[str] = field(default_factory=list)

    def as_player(self) -> Player:
        answers = {"bets": list(self.bets), "decisions": list(self.decisions)}
        settings = {"bankroll": money(self.bankroll), "strategy": PERSON, **self.plan, **answers}
        return Player(self.name, settings=settings | ({INSURING: "asked"} if self.insures else {}))


class TerminalHost(JudgingHost):
    """The loop's host for people. It prints each card as it falls, and prompts for each choice."""

    def __init__(
        self, setup: Setup, runner: SessionRunner, people: Sequence[Person], coach: Coach | None
    ) -> None:
        super().__init__(setup, runner, [standard_of(p, runner.rules) for p in setup.players[:-1]])
        self._people, self._table, self._coach = people, runner.table, coach

    def start_round(self, trial_no: int, round_no: int) -> None:
        super().start_round(trial_no, round_no)
        say(f"\nROUND {round_no}")

    def shuffled(self) -> None:
        say(shuffle_text(self.shoe.state[ON_TABLE]))

    def turned(self, place: int) -> None:
        # The opening deal is shown all at once, when only any hole card is still to come.
        last_place, has_hole_card = 2 * len(self._seats_in_play()), self._table.has_hole_card
        if place == last_place:
            for seat in self._seats_in_play():
                say(self._hand_text(seat * MOST_HANDS))
            hidden = " and one face down" if has_hole_card else ""
            say(f"{DEALER}: {self._upcard().face}{hidden}.")
        elif place > last_place:
            verb = "turns" if has_hole_card and place == last_place + 1 else "draws"
            face = self.cards[self.shoe.dealt[place]].face
            say(self._hand_text(self.shoe.holders[place], f" {verb} {face}"))

    def bet(self, seat: int, usual: int) -> int:
        person, bankroll = self._people[seat], self.seats.bankrolls[seat]
        if self._coach and not any(self.seats.bankrolls[:seat]):
            is_new_shoe = self.shoe.state[SHUFFLED_AFTER] != NOT_SHUFFLED
            self._coach.before_bets(self.judges[seat], self.shoe, is_new_shoe=is_new_shoe)
        limit = min(bankroll, self._table.max_bet)
        why = "the table's limit" if limit < bankroll else "your bankroll"

        def parse(answer: str) -> int:
            with suppress(InputError):
                if (cents := parse_money("A bet", answer, least=0)) <= limit:
                    return cents
            raise InputError(f"A bet is from 0.01 to {money(limit)}, which is {why}; 0 sits out.")

        question, last_bet = f"{person.name}, you have {money(bankroll)}. Your bet?", ""
        if person.bets:
            last_bet = money(min(self.seats.bets[seat], limit))
            question += f" [Enter bets {last_bet}]"
        cents = ask(question, parse, last_bet)
        person.bets.append(money(cents))
        person.decisions.append("")
        if self._coach:
            judge, was_known = self.judges[seat], self.judges[seat].unit
            mistake = judge.bet(usual, cents)
            if judge.plan.bets and judge.unit and not was_known:
                self._coach.on_first_bet(judge)
            if judge.judges_bets:
                self._coach.on_answer(judge, mistake, is_planned=True)
        return cents

    def insures(self, seat: int, hand: int, planned: bool) -> bool:
        if not (self._people[seat].insures and (bet := self.seats.bets[seat])):
            return False
        judge, cards = self.judges[seat], self.cards_in(seat * MOST_HANDS)
        help = partial(insurance_hint, judge, list(map(points_of, cards)), planned)
        agreed = self._agrees(seat, hand, f"Insure for {money(insurance_stake(bet))}?", help)
        if self._coach:
            self._coach.on_answer(judge, judge.insurance(cards, planned, agreed), is_planned=True)
        return agreed

    def surrenders_early(self, seat: int, hand: int, legal: int, planned: int) -> bool:
        if not self.seats.bets[seat]:
            return planned == SURRENDER
        slot, judge = seat * MOST_HANDS, self.judges[seat]
        choice, question = self.choice(slot, legal), "Surrender before the peek?"
        agreed = self._agrees(seat, hand, question, partial(hint, judge, choice, planned))
        if self._coach:
            mistake = judge.early_surrender(
                self.cards_in(slot), choice, planned, surrendered=agreed
            )
            self._coach.on_answer(judge, mistake, is_planned=agreed == (planned == SURRENDER))
        return agreed

    def _agrees(self, seat: int, hand: int, question: str, help: Callable[[], str]) -> bool:
        def parse(answer: str) -> str:
            if answer.lower() not in _YES_OR_NO:
                raise InputError(help() if answer == "?" else "Answer y or n.")
            return _YES_OR_NO[answer.lower()]

        held = self._held_text(seat * MOST_HANDS, hand)
        letter = ask(joined_to_fit(held, f"{question} [y/n]"), parse)
        self._people[seat].decisions[-1] += letter
        return letter == YES

    def decide(self, slot: int, hand: int, legal: int, planned: int) -> int:
        seat = slot // MOST_HANDS
        # A hand that is sat out is played as though someone else sat there.
        move = self._asked_move(slot, hand, legal, planned) if self.seats.bets[seat] else planned
        self.splits[seat] += move == SPLIT
        return move

    def _asked_move(self, slot: int, hand: int, legal: int, planned: int) -> int:
        choices = {key: name for key, name in MOVE_LETTERS.items() if MOVES_BY_NAME[name] & legal}
        judge, choice = self.judges[slot // MOST_HANDS], self.choice(slot, legal)

        def parse(answer: str) -> str:
            # `ask` shows the message of an `InputError`, and then asks again.
            if answer == "?":
                raise InputError(hint(judge, choice, planned))
            if (letter := _LETTERS_BY_ANSWER.get(answer.lower(), "")) not in choices:
                listed = ", ".join(f"{key} to {name}" for key, name in choices.items())
                raise InputError(f"Answer {listed}.")
            return letter

        *others, last = choices.values()
        question = f"{', '.join(others).capitalize()} or {last}? [{'/'.join(choices)}]"
        letter = ask(joined_to_fit(self._held_text(slot, hand), question), parse)
        self._people[slot // MOST_HANDS].decisions[-1] += letter
        move = MOVES_BY_NAME[choices[letter]]
        if self._coach:
            mistake = judge.move(self.cards_in(slot), choice, planned, move)
            self._coach.on_answer(judge, mistake, is_planned=move == planned)
        return move

    def _held_text(self, slot: int, hand: int) -> str:
        faces, upcard = " ".join(card.face for card in self.cards_in(slot)), self._upcard().face
        return f"{self._name(slot)}, you have {faces} ({total_of(hand)}) against {upcard}."

    def show_results(self) -> None:
        seats = self.seats
        for seat in self._seats_in_play():
            name, first_slot = self._people[seat].name, seat * MOST_HANDS
            slots = range(first_slot, first_slot + seats.hand_counts[seat])
            if len(slots) == 1:
                held = self._hand_text(first_slot)
            else:
                held = f"{name}:"
                for slot in slots:
                    say(joined_to_fit(self._hand_text(slot), net_text(seats.hand_nets[slot])))
            net = sum(seats.hand_nets[slot] for slot in slots)
            result = result_text(seats.bets[seat], net, seats.bankrolls[seat])
            say(joined_to_fit(held, result))
            if seats.are_insured[seat]:
                bet, dealer = seats.bets[seat], self.cards_in(self.dealer_slot)
                is_natural = len(dealer) == 2 and total_of(seats.hands[self.dealer_slot]) == TARGET
                say(f"  {insurance_text(insurance_stake(bet), insurance_net(bet, is_natural))}")
            if seats.bankrolls[seat] == 0:
                say(f"{name} has nothing left, and leaves the table.")

    def _seats_in_play(self) -> list[int]:
        return [seat for seat in range(len(self._people)) if is_dealt_in(self.seats, seat)]

    def _upcard(self) -> Card:
        return self.cards_in(self.dealer_slot)[0]

    def _name(self, slot: int) -> str:
        if slot == self.dealer_slot:
            return DEALER
        seat, hand = divmod(slot, MOST_HANDS)
        name = self._people[seat].name
        return f"{name} (hand {hand + 1})" if self.splits[seat] else name

    def _hand_text(self, slot: int, after_name: str = "") -> str:
        cards = self.cards_in(slot)
        total = total_of(sum(map(points_of, cards)))
        return hand_text(self._name(slot) + after_name, (card.face for card in cards), total)


def play_session(
    run: GrowingRun,
    names: Sequence[str],
    seed: int | None,
    rules: Rules,
    *,
    insures: bool,
    coached: bool,
    plan: Record,
) -> None:
    """Seat the players and deal until they stop, then print the report of what was stored."""
    seed = seed_or_new(seed)
    if names:
        names = _checked_names(names)
    say("Blackjack. Answer q at any time to stop, or ? for the value of each move.")
    emit([paragraph(table_text(rules))])
    try:
        # `ask` raises this when a player quits.
        with suppress(EOFError):
            people = _ask_for_people(names, insures, plan)
            _play_rounds(run, people, seed, rules, Coach() if coached else None)
    finally:
        say("")
        _show_what_was_stored(run, coached=coached)


def _ask_for_people(names: Sequence[str], insures: bool, plan: Record) -> list[Person]:
    names = names or ask(f"How many players? [1-{MOST_PLAYERS}, or their names]", _names_in)
    parse_bankroll = partial(parse_money, "A bankroll")
    return [
        Person(name, ask(f"{name}, your bankroll?", parse_bankroll), insures, plan)
        for name in names
    ]


def _names_in(answer: str) -> list[str]:
    """Read an answer that is either the players' names or their number."""
    if any(map(str.isalpha, answer)):
        return _checked_names(answer.replace(",", " ").split())
    players = numbered_players(whole_number("The number of players", answer, 1, MOST_PLAYERS))
    return [player.name for player in players]


def _checked_names(names: Sequence[str]) -> list[str]:
    people = [Person(checked_name(name), bankroll=1) for name in names]
    check_players(_setup_for(people, 0, Rules(), rounds=1).players)
    return [person.name for person in people]


def _setup_for(people: Sequence[Person], seed: int, rules: Rules, rounds: int) -> Setup:
    players = [person.as_player() for person in people]
    return api.blackjack_setup(players, seed=seed, **rules.stored() | {"rounds": rounds})


def _play_rounds(
    run: GrowingRun, people: Sequence[Person], seed: int, rules: Rules, coach: Coach | None
) -> None:
    setup = _setup_for(people, seed, rules, MAX_BLACKJACK_ROUNDS)
    runner = SessionRunner(setup, compiled=False)
    runner.host = host = TerminalHost(setup, runner, people, coach)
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


def _show_what_was_stored(run: GrowingRun, *, coached: bool) -> None:
    if not run.was_stored:
        tell("No round was finished, so nothing was stored.")
    elif (run_id := run.find_id()) is None:
        tell("The sitting's run was deleted meanwhile, and stays deleted.")
    else:
        tell_saved(f"run {run_id}", run.database)
        emit(api.render_report(run.database, run_id, rounds=False))
        if coached:
            emit(["\n", *page_lines(review_page(blackjack_review(run.database, run_id)))])
