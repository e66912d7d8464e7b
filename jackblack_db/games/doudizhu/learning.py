"""Dou Dizhu for a learning agent."""

from jackblack_db.core.runs import Setup
from jackblack_db.engine.learning import Encoding, Feature, Learning, RoundListener, TrialPlayer
from jackblack_db.games.doudizhu.cards import DECK, RANKS, counts_of, text_of_play
from jackblack_db.games.doudizhu.engine import DealRunner
from jackblack_db.games.doudizhu.patterns import PASS
from jackblack_db.games.doudizhu.play_table import NO_PLAY, complete_table
from jackblack_db.games.doudizhu.rules import SEATS
from jackblack_db.games.doudizhu.view import DouDizhuView

# Seats are told from the agent's own, so that one policy can play in any of them.
_PLAYERS = ("self", "next", "previous")
_SUITS = 4


def _encoding(_setup: Setup) -> Encoding:
    plays = [text_of_play(play.packed) for play in complete_table().plays[NO_PLAY + 1 :]]
    sets_of_cards = ["hand", "to_beat", *(f"played_by_{player}" for player in _PLAYERS)]
    features = [
        *(Feature(f"{cards}_{rank}", 0, _SUITS) for cards in sets_of_cards for rank in RANKS),
        *(Feature(f"cards_left_{player}", 0, len(DECK)) for player in _PLAYERS),
        *(Feature(f"landlord_is_{player}", 0, 1) for player in _PLAYERS),
        *(Feature(f"last_play_by_{player}", 0, 1) for player in _PLAYERS),
    ]
    return Encoding([PASS, *plays], features, _observe)


def _observe(view: DouDizhuView) -> list[float]:
    seats = [(view.seat - 1 + step) % SEATS + 1 for step in range(SEATS)]
    played = [
        "".join(turn.action for turn in view.history if turn.seat == seat and turn.action != PASS)
        for seat in seats
    ]
    return [
        *counts_of(view.packed_hand),
        *(cards.count(rank) for cards in (view.to_beat or "", *played) for rank in RANKS),
        *(view.cards_left[seat - 1] for seat in seats),
        *(seat == view.landlord for seat in seats),
        *(seat == view.last_seat for seat in seats),
    ]


def _trial_player(setup: Setup, listener: RoundListener) -> TrialPlayer:
    runner = DealRunner(setup, compiled=False)

    def play(trial_no: int) -> None:
        totals = runner.play(range(trial_no - 1, trial_no))
        listener([totals.wins_as_landlord[n] + totals.wins_as_peasant[n] for n in range(SEATS)])

    return play


LEARNING = Learning(_encoding, _trial_player)
