"""Sittings of Blackjack as rows."""

from collections.abc import Iterator

from jackblack_db.core.batch import Batch
from jackblack_db.core.checks import seed_of
from jackblack_db.core.runs import Setup
from jackblack_db.core.shuffle import Stream
from jackblack_db.engine.recorder import Recorder
from jackblack_db.games.blackjack import rules
from jackblack_db.games.blackjack.seats import seat_for
from jackblack_db.games.blackjack.sitting import Sitting


def play(setup: Setup) -> Iterator[Batch]:
    recorder = Recorder(
        blackjack_bets=("round_no", "seat", "bet_cents", "net_cents", "bankroll_cents")
    )
    options = rules.Rules.read(setup.rules)
    rounds = options.rounds
    for trial_no in range(1, setup.trials + 1):
        seats = [seat_for(player) for player in setup.players[:-1]]
        shuffle = Stream(seed_of(setup), trial_no).shuffled
        sitting = Sitting(seats, shuffle, options)
        for played in range(rounds):
            _play_round(sitting, recorder)
            if recorder.is_full:
                yield recorder.take_batch((trial_no - 1 + played / rounds) / setup.trials)
            if sitting.is_over:
                break
        recorder.end_trial("broke" if sitting.is_over else "played")
    yield recorder.take_batch(1)


def _play_round(sitting: Sitting, recorder: Recorder) -> None:
    round_no = recorder.start_round()
    for hand in sitting.play_round():
        outcome = None
        if hand.bet:
            outcome = "win" if hand.net > 0 else "loss" if hand.net < 0 else "tie"
            bet = (round_no, hand.seat, hand.bet, hand.net, sitting.seats[hand.seat].bankroll)
            recorder.rows["blackjack_bets"].append(bet)
        values = rules.counted_values(hand.values)
        total = sum(values)
        recorder.add_hand(hand.seat, hand.cards, values, total, total > rules.TARGET, outcome)
