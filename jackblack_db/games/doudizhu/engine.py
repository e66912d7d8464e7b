"""Games of Dou Dizhu as rows."""

from collections.abc import Iterator
from functools import partial

from jackblack_db.core.batch import Batch
from jackblack_db.core.checks import seed_of
from jackblack_db.core.runs import Setup, has_own_strategy, setting
from jackblack_db.core.shuffle import Stream
from jackblack_db.engine.recorder import Recorder
from jackblack_db.engine.strategies import Strategy, checked_strategy, own_random
from jackblack_db.games.doudizhu import rules
from jackblack_db.games.doudizhu.cards import ONE, RANK_OF, value_of
from jackblack_db.games.doudizhu.patterns import Play
from jackblack_db.games.doudizhu.view import PASS, DouDizhuView


def play(setup: Setup) -> Iterator[Batch]:
    recorder = Recorder(
        doudizhu_plays=("round_no", "play_no", "seat", "pattern", "cards", "low_value", "length")
    )
    for trial_no in range(1, setup.trials + 1):
        _record(recorder, *play_deal(setup, trial_no))
        recorder.end_trial("out")
        if recorder.is_full:
            yield recorder.take_batch(trial_no / setup.trials)
    yield recorder.take_batch(1)


def play_deal(
    setup: Setup, trial_no: int
) -> tuple[list[list[int]], int, Iterator[tuple[int, Play | None]]]:
    """The cards dealt, the landlord and the turns."""
    stream, landlord = Stream(seed_of(setup), trial_no), (trial_no - 1) % rules.SEATS
    dealt = rules.deal(stream.shuffled(RANK_OF), landlord)
    hands = [sum(ONE[RANK_OF[card]] for card in cards) for cards in dealt]
    built_in: dict[str, Strategy[DouDizhuView]] = {
        "greedy": rules.greedy,
        "random": partial(rules.at_random, stream.below),
    }
    policy = setup.rules.get("policy", rules.Rules.policy)
    seats = [
        rules.Seat(checked_strategy(player), own_random(setup.seed, trial_no, seat))
        if has_own_strategy(player)
        else rules.Seat(built_in[setting(player, "strategy") or policy])
        for seat, player in enumerate(setup.players, 1)
    ]
    return dealt, landlord, rules.play_game(hands, landlord, seats, trial_no)


def _record(
    recorder: Recorder,
    dealt: list[list[int]],
    landlord: int,
    turns: Iterator[tuple[int, Play | None]],
) -> None:
    round_no, rows = recorder.start_round(), recorder.rows["doudizhu_plays"]
    left = list(map(len, dealt))
    for play_no, (seat, play) in enumerate(turns, 1):
        if play is None:
            rows.append((round_no, play_no, seat + 1, PASS, "", 0, 0))
        else:
            left[seat] -= play.size
            low = value_of(play.low)
            rows.append((round_no, play_no, seat + 1, play.pattern, play.cards, low, play.length))
    for seat, cards in enumerate(dealt):
        has_won = (seat == landlord) == (left[landlord] == 0)
        values = [value_of(RANK_OF[card]) for card in cards]
        recorder.add_hand(seat + 1, cards, values, left[seat], outcome="win" if has_won else "loss")
