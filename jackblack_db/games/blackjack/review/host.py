"""The loop's host for seats whose answers are judged: stored ones, or those of people."""

from collections import Counter
from collections.abc import Sequence

from jackblack_db.core.runs import Setup
from jackblack_db.engine.learning import ignore_round
from jackblack_db.games.blackjack.exact.advice import Choice
from jackblack_db.games.blackjack.play.engine import SessionRunner, StrategyHost
from jackblack_db.games.blackjack.play.table import SPLIT, points_of
from jackblack_db.games.blackjack.review.judge import Judge, Standard
from jackblack_db.games.blackjack.rules import MOST_HANDS


class JudgingHost(StrategyHost):
    """It takes each answer from the seat's own code, and shows it to the seat's judge."""

    def __init__(
        self, setup: Setup, runner: SessionRunner, standards: Sequence[Standard], rounds: int = 0
    ) -> None:
        super().__init__(setup, runner.seats, runner.shoe, ignore_round)
        self.judges = [
            Judge(setup.players[seat].name, standard, setup, runner, seat, rounds)
            for seat, standard in enumerate(standards)
        ]

    def start_round(self, trial_no: int, round_no: int) -> None:
        super().start_round(trial_no, round_no)
        self.splits = Counter[int]()
        for judge in self.judges:
            judge.round_no = self._rounds_done + 1

    def bet(self, seat: int, usual: int) -> int:
        self.judges[seat].bet(usual, bet := super().bet(seat, usual))
        return bet

    def insures(self, seat: int, hand: int, planned: bool) -> bool:
        insured = super().insures(seat, hand, planned)
        self.judges[seat].insurance(self.cards_in(seat * MOST_HANDS), planned, insured)
        return insured

    def surrenders_early(self, seat: int, hand: int, legal: int, planned: int) -> bool:
        slot, agreed = seat * MOST_HANDS, super().surrenders_early(seat, hand, legal, planned)
        cards, choice = self.cards_in(slot), self.choice(slot, legal)
        self.judges[seat].early_surrender(cards, choice, planned, surrendered=agreed)
        return agreed

    def decide(self, slot: int, hand: int, legal: int, planned: int) -> int:
        seat, played = slot // MOST_HANDS, super().decide(slot, hand, legal, planned)
        self.judges[seat].move(self.cards_in(slot), self.choice(slot, legal), planned, played)
        self.splits[seat] += played == SPLIT
        return played

    def choice(self, slot: int, legal: int) -> Choice:
        cards, hands = map(points_of, self.cards_in(slot)), 1 + self.splits[slot // MOST_HANDS]
        return Choice(tuple(cards), points_of(self.cards_in(self.dealer_slot)[0]), legal, hands)
