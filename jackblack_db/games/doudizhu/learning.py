"""Dou Dizhu for a learning agent: its actions, what it observes, and its rewards."""

from collections.abc import Callable
from functools import partial

from jackblack_db.core.runs import Setup
from jackblack_db.engine.learning import Encoding, Feature, Learning, RoundListener, TrialPlayer
from jackblack_db.games.doudizhu.cards import DECK, RANKS, counts_of, text_of_play
from jackblack_db.games.doudizhu.engine import DealRunner
from jackblack_db.games.doudizhu.loop import Totals
from jackblack_db.games.doudizhu.play_table import NO_PLAY, complete_table
from jackblack_db.games.doudizhu.plays import PASS
from jackblack_db.games.doudizhu.rules import CARDS_EACH, HIGHEST_BID, LANDLORDS_EXTRA_CARDS, SEATS
from jackblack_db.games.doudizhu.views import BIDS, BidView, DouDizhuView

# Seats are told from the agent's own, so that one policy can play in any of them.
_PLAYERS = ("self", "next", "previous")
_SUITS = 4
# The three hands have room for 13 bombs, and a spring doubles the stake once more.
_GREATEST_LOSS = (SEATS - 1) * HIGHEST_BID * 2**14


def _encoding(_setup: Setup) -> Encoding:
    plays = [text_of_play(play.packed) for play in complete_table().plays[NO_PLAY + 1 :]]
    sets_of_cards = ["hand", "to_beat", *(f"played_by_{player}" for player in _PLAYERS)]
    features = []
    for cards in sets_of_cards:
        features += [Feature(f"{cards}_{rank}", 0, _SUITS) for rank in RANKS]
    for name, most in (("cards_left", len(DECK)), ("landlord_is", 1), ("last_play_by", 1)):
        features += [Feature(f"{name}_{player}", 0, most) for player in _PLAYERS]
    return Encoding([PASS, *plays], features, _observe)


def _encoding_with_bids(setup: Setup) -> Encoding:
    """A pass, a 2 and a 3 have their numbers already, as plays."""
    actions, features, *_ = _encoding(setup)
    of_auction = [Feature("is_bidding", 0, 1)]
    of_auction += [Feature(f"bid_by_{player}", 0, HIGHEST_BID) for player in _PLAYERS]
    of_auction += [Feature(f"kitty_{rank}", 0, LANDLORDS_EXTRA_CARDS) for rank in RANKS]
    return Encoding([*actions, "1"], [*features, *of_auction], _observe_with_bids, has_bids=True)


def _seats_from(seat: int) -> list[int]:
    return [(seat - 1 + step) % SEATS + 1 for step in range(SEATS)]


def _observe(view: DouDizhuView) -> list[float]:
    seats = _seats_from(view.seat)
    played = dict.fromkeys(seats, "")
    for turn in view.history:
        if turn.action != PASS:
            played[turn.seat] += turn.action
    observed: list[float] = list(counts_of(view.packed_hand))
    for cards in (view.to_beat or "", *played.values()):
        observed += [cards.count(rank) for rank in RANKS]
    observed += [view.cards_left[seat - 1] for seat in seats]
    observed += [seat == view.landlord for seat in seats]
    observed += [seat == view.last_seat for seat in seats]
    return observed


def _observe_with_bids(view: BidView | DouDizhuView) -> list[float]:
    if is_bidding := isinstance(view, BidView):
        # To an agent, the auction is a position in which there is no landlord and no play yet.
        view = DouDizhuView(
            seat=view.seat,
            landlord=0,
            packed_hand=view.packed_hand,
            plays=(),
            last_play=None,
            last_seat=0,
            history=(),
            cards_left=(CARDS_EACH,) * SEATS,
            trial_no=view.trial_no,
            random=view.random,
            bids=view.bids,
        )
    assert isinstance(view, DouDizhuView)
    highest = {seat: BIDS.index(action) for seat, action in view.bids if action != PASS}
    bids = [highest.get(seat, 0) for seat in _seats_from(view.seat)]
    return [*_observe(view), is_bidding, *bids, *map(view.kitty.count, RANKS)]


def _trial_player(
    reward: Callable[[Totals, int], int], setup: Setup, listener: RoundListener
) -> TrialPlayer:
    runner = DealRunner(setup, compiled=False)

    def play(trial_no: int) -> None:
        totals = runner.play(range(trial_no - 1, trial_no))
        listener([reward(totals, seat) for seat in range(SEATS)])

    return play


def _wins(totals: Totals, seat: int) -> int:
    return totals.wins_as_landlord[seat] + totals.wins_as_peasant[seat]


def _points(totals: Totals, seat: int) -> int:
    return totals.points_as_landlord[seat] + totals.points_as_peasant[seat]


FOR_WINS = Learning(_encoding, partial(_trial_player, _wins))
FOR_POINTS = Learning(
    _encoding_with_bids, partial(_trial_player, _points), lambda _setup: -_GREATEST_LOSS - 1.0
)
