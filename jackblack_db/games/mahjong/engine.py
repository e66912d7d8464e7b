"""Mahjong deals as rows."""

from collections.abc import Iterator

from jackblack_db.core.batch import Batch
from jackblack_db.core.checks import seed_of
from jackblack_db.core.runs import Setup
from jackblack_db.core.shuffle import Stream
from jackblack_db.engine.recorder import Recorder
from jackblack_db.games.mahjong import rules


def play(setup: Setup) -> Iterator[Batch]:
    recorder = Recorder()
    for trial_no in range(1, setup.trials + 1):
        recorder.start_round()
        for seat, tiles in enumerate(deal_of(setup, trial_no), 1):
            codes = [rules.CODE_OF[tile] for tile in tiles]
            values = [None if code in rules.FLOWERS else code for code in codes]
            recorder.add_hand(seat, tiles, values, rules.shanten(codes))
        recorder.end_trial("dealt")
        if recorder.is_full:
            yield recorder.take_batch(trial_no / setup.trials)
    yield recorder.take_batch(1)


def deal_of(setup: Setup, trial_no: int) -> list[list[int]]:
    return rules.deal(Stream(seed_of(setup), trial_no).shuffled(rules.CODE_OF))
