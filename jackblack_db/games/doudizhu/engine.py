"""Games of Dou Dizhu as rows."""

from collections.abc import Iterator
from functools import partial

from jackblack_db.core.batch import Batch
from jackblack_db.core.checks import seed_of
from jackblack_db.core.runs import Setup
from jackblack_db.core.shuffle import Stream
from jackblack_db.engine.recorder import Recorder
from jackblack_db.engine.strategies import Strategy
from jackblack_db.games.doudizhu import rules
from jackblack_db.games.doudizhu.cards import ONE, RANK_OF, value_of
from jackblack_db.games.doudizhu.view import PASS, DouDizhuView


def play(setup: Setup) -> Iterator[Batch]:
    recorder = Recorder(
        doudizhu_plays=("round_no", "play_no", "seat", "pattern", "cards", "low_value", "length")
    )
    is_random = rules.Rules.read(setup.rules).policy == "random"
    for trial_no in range(1, setup.trials + 1):
        stream = Stream(seed_of(setup), trial_no)
        policy = partial(rules.at_random, stream.below) if is_random else rules.greedy
        landlord = (trial_no - 1) % rules.SEATS
        _play_deal(recorder, rules.deal(stream.shuffled(RANK_OF), landlord), landlord, policy)
        recorder.end_trial("out")
        if recorder.is_full:
            yield recorder.take_batch(trial_no / setup.trials)
    yield recorder.take_batch(1)


def _play_deal(
    recorder: Recorder, dealt: list[list[int]], landlord: int, policy: Strategy[DouDizhuView]
) -> None:
    round_no, rows = recorder.start_round(), recorder.rows["doudizhu_plays"]
    ranks = [[RANK_OF[card] for card in cards] for cards in dealt]
    hands = [sum(ONE[rank] for rank in held) for held in ranks]
    left = list(map(len, dealt))
    for play_no, (seat, play) in enumerate(rules.play_game(hands, landlord, [policy] * 3), 1):
        if play is None:
            rows.append((round_no, play_no, seat + 1, PASS, "", 0, 0))
        else:
            left[seat] -= play.size
            low = value_of(play.low)
            rows.append((round_no, play_no, seat + 1, play.pattern, play.cards, low, play.length))
    for seat, cards in enumerate(dealt):
        has_won = (seat == landlord) == (left[landlord] == 0)
        values = list(map(value_of, ranks[seat]))
        recorder.add_hand(seat + 1, cards, values, left[seat], outcome="win" if has_won else "loss")
