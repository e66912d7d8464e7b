"""Judging one seat's answers, as the loop asks for them, by a plan or by the basic chart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from math import sqrt
from typing import Literal, NamedTuple, TypedDict

import numpy as np

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.cards import Card
from jackblack_db.core.runs import Setup
from jackblack_db.engine.loops import can_compile
from jackblack_db.games.blackjack.charts.chart import card_name, row_name, value_of
from jackblack_db.games.blackjack.counting.indices import AverageShoes
from jackblack_db.games.blackjack.counting.long_run import long_run
from jackblack_db.games.blackjack.exact.advice import (
    Choice,
    HandValues,
    best_first,
    insurance_value,
    may_run_out,
)
from jackblack_db.games.blackjack.exact.solver import exact_return, full_shoe, solvable_table
from jackblack_db.games.blackjack.play.engine import SessionRunner
from jackblack_db.games.blackjack.play.habits import count_to_play_by
from jackblack_db.games.blackjack.play.seats import FURTHEST_COUNT
from jackblack_db.games.blackjack.play.shoe import LEFT, ON_TABLE, points_at
from jackblack_db.games.blackjack.play.table import (
    ACE_POINTS,
    CELLS_PER_CHART,
    MOVE_NAMES,
    SPLIT,
    SURRENDER,
    cell_for_hand,
    move_in,
    points_of,
)
from jackblack_db.games.blackjack.players import IN_UNITS, PlayerSettings
from jackblack_db.games.blackjack.rules import MOST_HANDS

MOST_PRICED_EXACTLY = 2_000
"""Each takes some milliseconds. Later mistakes are priced for the average shoe at their count."""

# With this many rounds for each one judged, the error of the expectation is a twentieth of luck's.
_ROUNDS_FOR_EACH, _FEWEST_ROUNDS, _MOST_ROUNDS = 400, 20_000_000, 400_000_000
_ROUNDS_UNCOMPILED = 100_000
# The long run must not replay the shoes being judged, so its seed is one that no user would pick.
_SEED = 8_675_301_442_917
# In fewer rounds than this, the cut card's effect on flat bets is lost in their luck.
_MOST_ROUNDS_FROM_A_FULL_SHOE = 10_000
_USUAL_DEVIATION_IN_BETS = 1.15

Kind = Literal["chart play", "index play", "insurance", "bet too high", "bet too low"]


class RunMistake(TypedDict):
    """One answer that was not the `best`, which is the plan's, at the `count` of that moment.

    Its `cost` is a share of `bet_cents`: the round's first bet or, if that was sat out, the plan's.
    It is below 0 if the cards that were left happened to favour the mistake.
    """

    name: str
    round_no: int
    cards: str
    hand: str
    dealer: str
    played: str
    best: str
    cost: float
    bet_cents: int
    kind: Kind
    count: int


class PlayerReview(TypedDict):
    """A player's `net` is what their `plan` `expected`, less the `cost` of mistakes, plus `luck`.

    These are in money, not cents. `usual_luck` is about one standard deviation of that luck. With
    no plan, the basic chart is expected. Unless it `has_ramp`, so are the bets that were made.
    """

    name: str
    plan: str | None
    has_ramp: bool
    decisions: int
    net: float
    expected: float
    cost: float
    luck: float
    usual_luck: float
    mistakes: list[RunMistake]


class Standard(NamedTuple):
    """What a seat is held to. Its `settings` bet `IN_UNITS`, and `unit` is one of those in cents.

    With no `plan` by name, they have the basic chart.
    """

    settings: PlayerSettings
    plan: str | None = None
    unit: int | None = None


class Judge:
    """Each method is given what the plan would do and what was done. It returns any mistake."""

    def __init__(
        self,
        name: str,
        standard: Standard,
        setup: Setup,
        runner: SessionRunner,
        seat: int,
        rounds: int,
    ) -> None:
        self.name, self.standard, self.unit = name, standard, standard.unit
        self.plan = standard.settings.plan
        self.judges_bets = bool(self.plan.bets) or self.plan.habits.ever_watches
        self.round_no, self._rounds = 0, rounds
        self._progress: Progress = ignore_progress
        self._setup, self._runner, self._seat = setup, runner, seat
        self._table, self._full_shoe = solvable_table(runner.rules), full_shoe(runner.rules.decks)
        self._from_full_shoe = cache(lambda card: HandValues(self._table, card, self._full_shoe))
        self._from_average_shoe = cache(self._solve_average_shoe)
        self._mistakes: list[RunMistake] = []
        self._planned_at_counts = Counter[int]()
        self._bet = self._decisions = self._squared_bets = 0

    def bet(self, in_units: int, bet: int) -> RunMistake | None:
        seats = self._runner.seats
        self._bet, self._squared_bets = bet, self._squared_bets + bet**2
        planned, count = bet, _within_scale(seats.counts_at_bet[self._seat])
        if self.judges_bets:
            self._decisions += 1
            planned = self._planned_bet(in_units, bet)
        self._planned_at_counts[count] += planned
        if planned == bet:
            return None
        stake = bet or planned
        words = (f"bet {cents / 100:.2f}" if cents else "sit out" for cents in (bet, planned))
        cost = (planned - bet) * self._edges[count] / stake
        kind: Kind = "bet too high" if bet > planned else "bet too low"
        mistake = self._note(kind, (), "bet", "", *words, cost=cost)
        mistake.update({"bet_cents": stake, "count": seats.counts_at_bet[self._seat]})
        return mistake

    def _planned_bet(self, in_units: int, bet: int) -> int:
        """If the unit is not known, the first bet is taken to be right, and tells it."""
        [one] = IN_UNITS.amounts
        if self.unit is None and bet:
            least = min(filter(None, self.standard.settings.ramp.values()))
            self.unit = max(round(bet * one / (in_units or least)), 1)
        if in_units and bet and not self.plan.bets:
            return bet
        funds = self._runner.seats.bankrolls[self._seat] + self._table.credit
        return min(in_units * (self.unit or 0) // one, funds, self._table.max_bet)

    def insurance(self, cards: Sequence[Card], planned: bool, insured: bool) -> RunMistake | None:
        self._decisions += bool(self._bet and (insured or self.plan.insures))
        if insured == planned or not self._bet:
            return None
        value = self.insurance_value(list(map(points_of, cards)))
        words = ("insure", "decline") if insured else ("decline", "insure")
        cost = -value if insured else value
        return self._note("insurance", cards, "insurance", card_name(11), *words, cost=cost)

    def insurance_value(self, cards: Sequence[int]) -> float:
        return insurance_value(self._unseen() + Counter([*cards, ACE_POINTS]), cards)

    def early_surrender(
        self, cards: Sequence[Card], choice: Choice, planned: int, *, surrendered: bool
    ) -> RunMistake | None:
        """To play on is taken to be to play well, since the move is asked for again."""
        played = SURRENDER if surrendered else planned
        if planned == SURRENDER and not surrendered:
            played = next(move for move in self.values(choice) if move != SURRENDER)
        return self.move(cards, choice, planned, played)

    def move(
        self, cards: Sequence[Card], choice: Choice, planned: int, played: int
    ) -> RunMistake | None:
        self._decisions += bool(self._bet)
        if played == planned or not self._bet:
            return None
        # A split takes far longer to value than any other move.
        priced = choice._replace(legal=choice.legal & ~SPLIT | played | planned)
        if self._beats_the_chart(priced, planned, played):
            return None
        is_early = len(self._mistakes) < MOST_PRICED_EXACTLY
        values = self.values(priced) if is_early else self._average_values(priced)
        kind: Kind = "index play" if played in self._moves_at_any_count(choice) else "chart play"
        words = row_name(choice.row), card_name(value_of(choice.upcard))
        moves = MOVE_NAMES[played], MOVE_NAMES[planned]
        return self._note(kind, cards, *words, *moves, cost=values[planned] - values[played])

    def _beats_the_chart(self, choice: Choice, planned: int, played: int) -> bool:
        """The basic chart knows only totals, so one who looks at their very cards may do better."""
        if self.standard.plan:
            return False
        values = self._from_full_shoe(choice.upcard).of(choice.cards, choice.legal, choice.hands)
        return values[played] >= values[planned]

    def values(self, choice: Choice) -> dict[int, float]:
        """Return the value of each legal move for the cards that are left, the best first."""
        shoe = self._unseen()
        if may_run_out(self._runner.rules, choice, shoe):
            solved = self._from_full_shoe(choice.upcard)
        else:
            shoe.update([*choice.cards, choice.upcard])
            held = choice.cards[:1] if choice.legal & SPLIT else choice.cards
            solved = HandValues(self._table, choice.upcard, shoe, held)
        return best_first(solved.of(choice.cards, choice.legal, choice.hands))

    def _average_values(self, choice: Choice) -> dict[int, float]:
        shoes = self._average_shoes
        tilt = shoes.tilt_of(self._unseen() + Counter([*choice.cards, choice.upcard]))
        place = min(int(np.searchsorted(shoes.tilts, tilt, "right")), len(shoes.tilts) - 1)
        tilts = shoes.tilts[place - 1 : place + 1]
        solved = (self._from_average_shoe(choice.upcard, one) for one in tilts)
        low, high = (one.of(choice.cards, choice.legal, choice.hands) for one in solved)
        share = (tilt - tilts[0]) / (tilts[1] - tilts[0])
        return {move: low[move] + share * (high[move] - low[move]) for move in low}

    @cached_property
    def _average_shoes(self) -> AverageShoes:
        return AverageShoes(self.plan.system, self._runner.rules)

    def _solve_average_shoe(self, upcard: int, tilt: float) -> HandValues:
        return HandValues(self._table, upcard, self._average_shoes.shoe(tilt))

    def _unseen(self) -> Counter[int]:
        """Count the cards of the shoe and any hole card. With none, a shuffle comes next."""
        shoe, dealer_slot = self._runner.shoe, len(self._runner.seats.are_asked) * MOST_HANDS
        unseen = Counter(map(shoe.points.__getitem__, shoe.pool[: shoe.state[LEFT]]))
        dealers = [n for n in range(shoe.state[ON_TABLE]) if shoe.holders[n] == dealer_slot]
        unseen.update(points_at(shoe, place) for place in dealers[1:])
        return unseen or self._full_shoe.copy()

    def _moves_at_any_count(self, choice: Choice) -> set[int]:
        charts, seat = self._runner.seats.charts, self._seat
        cell = cell_for_hand(sum(choice.cards), choice.legal, choice.upcard)
        steps = range(charts.first_steps[seat], charts.first_steps[seat + 1])
        return {move_in(charts.items[n * CELLS_PER_CHART + cell], choice.legal) for n in steps}

    @property
    def system(self) -> int:
        """The number of its count among the shoe's. Hi-Lo's is 0."""
        seats = self._runner.seats
        return max(seats.charts.systems[self._seat], seats.ramps.systems[self._seat], 0)

    @property
    def count(self) -> int:
        runner = self._runner
        return count_to_play_by(runner.shoe, self.system, runner.seats.habits, self._seat)

    def _note(self, kind: Kind, cards: Sequence[Card], *words: str, cost: float) -> RunMistake:
        hand, dealer, played, best = words
        mistake = RunMistake(
            name=self.name,
            round_no=self.round_no,
            cards=" ".join(card.face for card in cards),
            hand=hand,
            dealer=dealer,
            played=played,
            best=best,
            cost=cost,
            bet_cents=self._bet,
            kind=kind,
            count=self.count,
        )
        self._mistakes.append(mistake)
        return mistake

    @cached_property
    def _edges(self) -> dict[int, float]:
        rounds = min(max(_ROUNDS_FOR_EACH * self._rounds, _FEWEST_ROUNDS), _MOST_ROUNDS)
        setup = replace(self._setup, seed=_SEED)
        # A person's sitting has no set length, so theirs are taken to be long.
        sitting = self._runner.rules.rounds if self._setup.trials > 1 else rounds
        rounds = rounds if can_compile() else _ROUNDS_UNCOMPILED
        return long_run(setup, self.standard.settings, rounds, sitting, self._progress).edges()

    def review(self, net_cents: int, progress: Progress = ignore_progress) -> PlayerReview:
        self._progress, rules, planned = progress, self._runner.rules, self._planned_at_counts
        is_short = self._rounds < _MOST_ROUNDS_FROM_A_FULL_SHOE
        if self.standard.settings.keeps_count or not is_short:
            expected = sum(cents * self._edges[count] for count, cents in planned.items()) / 100
        else:
            expected = planned.total() * exact_return(self.plan.chart, rules).net / 100
        cost = in_money(self._mistakes)
        return PlayerReview(
            name=self.name,
            plan=self.standard.plan,
            has_ramp=bool(self.plan.bets),
            decisions=self._decisions,
            net=net_cents / 100,
            expected=expected,
            cost=cost,
            luck=net_cents / 100 - expected + cost,
            usual_luck=_USUAL_DEVIATION_IN_BETS * sqrt(self._squared_bets) / 100,
            mistakes=self._mistakes,
        )


def _within_scale(count: int) -> int:
    return min(max(count, -FURTHEST_COUNT), FURTHEST_COUNT)


def in_money(mistakes: Sequence[RunMistake]) -> float:
    return sum(mistake["cost"] * mistake["bet_cents"] for mistake in mistakes) / 100
