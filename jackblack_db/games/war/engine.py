"""Games of War as rows."""

from collections.abc import Iterator

from jackblack_db.core.batch import Batch
from jackblack_db.core.checks import seed_of
from jackblack_db.core.runs import Setup
from jackblack_db.core.shuffle import Stream
from jackblack_db.engine.recorder import Recorder
from jackblack_db.games.war import rules


def play(setup: Setup) -> Iterator[Batch]:
    recorder = Recorder(
        wars=("round_no", "war_no", "rank", "tied_players"),
        war_draws=("round_no", "seat", "position", "war_no", "face_up"),
    )
    options = rules.Rules.read(setup.rules)
    for trial_no in range(1, setup.trials + 1):
        stream = Stream(seed_of(setup), trial_no)
        piles = rules.deal(stream.shuffled(rules.RANK_OF), len(setup.players))
        shuffle = stream.shuffled if options.return_order == "shuffled" else None
        for turn in rules.play_game(piles, shuffle, options.max_turns):
            _record(recorder, turn, piles)
            if recorder.is_full:
                yield recorder.take_batch((trial_no - 1) / setup.trials)
    yield recorder.take_batch(1)


def _record(recorder: Recorder, turn: rules.Turn, piles: rules.Piles) -> None:
    round_no = recorder.start_round()
    for index, laid in turn.laid.items():
        cards = [card for card, _, _ in laid]
        values = [rules.RANK_OF[card] if face_up else None for card, _, face_up in laid]
        outcome = "tie" if turn.winner is None else "win" if index == turn.winner else "loss"
        recorder.add_hand(index + 1, cards, values, len(piles[index]), outcome=outcome)
        for position, (_, war_no, face_up) in enumerate(laid, 1):
            recorder.rows["war_draws"].append((round_no, index + 1, position, war_no, face_up))
    for war_no, war in enumerate(turn.wars, 1):
        recorder.rows["wars"].append((round_no, war_no, *war))
    if turn.ending:
        recorder.end_trial(turn.ending)
