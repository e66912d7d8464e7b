"""Playing a setup's games of Mahjong: to store them, to count them, or for a learning agent."""

from collections import Counter
from collections.abc import Iterator, Sequence

from jackblack_db.core.batch import Batch
from jackblack_db.core.checks import seed_of
from jackblack_db.core.runs import Player, Setup, has_own_strategy
from jackblack_db.core.shuffle import Stream
from jackblack_db.engine.learning import Encoding, Feature, Learning, RoundListener, TrialPlayer
from jackblack_db.engine.recorder import Recorder
from jackblack_db.games.mahjong.actions import ACTIONS, KIND_OF, Question, efficient
from jackblack_db.games.mahjong.loop import VALUES
from jackblack_db.games.mahjong.rules import (
    COPIES,
    KIND_NAMES,
    PLAYING_KINDS,
    SEATS,
    WALL,
    kinds_in,
    strategy_text,
    written,
)
from jackblack_db.games.mahjong.shanten import warn_if_slow
from jackblack_db.games.mahjong.table import Chooser, Table
from jackblack_db.games.mahjong.views import MahjongView, OwnChooser

SELF_DRAW, ON_A_DISCARD = "self-draw", "discard"

PLAYER_COUNTERS = (
    *("wins", "ties", "losses", "self_drawn_wins", "wins_on_discard", "dealt_in"),
    *("ready_hands", "turns_to_ready", "turns_to_win"),
)
TABLE_COUNTERS = ("games", "walls_used_up", *PLAYER_COUNTERS[3:], "wins")

_MOVE_COLUMNS = ("round_no", "move_no", "seat", "action", "tile", "meld")
_HAND_COLUMNS = (
    *("round_no", "seat", "concealed", "melds"),
    *("turns", "turns_to_ready", "won_by", "dealt_in"),
)
# Seats are told from the agent's own, so that one policy can play in any of them.
_PLAYERS = ("self", "next", "opposite", "previous")
_MOST_MELDS = 4


class Dealer:
    """Plays the games of one setup. `random` players use the stream that shuffled the wall."""

    def __init__(self, setup: Setup) -> None:
        self._seed = seed_of(setup)
        self._choosers = [self._chooser_of(player, setup) for player in setup.players]
        warn_if_slow()

    def play(self, trial_no: int) -> Table:
        self._stream = Stream(self._seed, trial_no)
        for seat, chooser in enumerate(self._choosers):
            if isinstance(chooser, OwnChooser):
                chooser.start_game(trial_no, seat)
        table = Table(self._stream.shuffled(range(len(WALL))), self._choosers)
        table.play()
        return table

    def _chooser_of(self, player: Player, setup: Setup) -> Chooser:
        if has_own_strategy(player):
            return OwnChooser(player, self._seed)
        if strategy_text(player, setup.rules) == "random":
            return self._at_random
        return lambda _table, _seat, question: efficient(question)

    def _at_random(self, _table: Table, _seat: int, question: Question) -> str:
        return question.legal[self._stream.below(len(question.legal))]


def _outcome(table: Table, seat: int) -> str:
    return "tie" if table.winner is None else "win" if seat == table.winner else "loss"


def _won_by(table: Table, seat: int) -> str | None:
    if seat != table.winner:
        return None
    return SELF_DRAW if table.dealt_in is None else ON_A_DISCARD


def rows(setup: Setup) -> Iterator[Batch]:
    dealer = Dealer(setup)
    recorder = Recorder(mahjong_moves=_MOVE_COLUMNS, mahjong_hands=_HAND_COLUMNS)
    for trial_no in range(1, setup.trials + 1):
        _record(recorder, dealer.play(trial_no))
        if recorder.is_full:
            yield recorder.take_batch(trial_no / setup.trials)
    yield recorder.take_batch(1)


def _record(recorder: Recorder, table: Table) -> None:
    round_no = recorder.start_round()
    for seat, hand in enumerate(table.hands):
        card_nos, values = [tile + 1 for tile in hand.taken], [VALUES[t] for t in hand.taken]
        recorder.add_hand(
            seat + 1, card_nos, values, table.shanten_of(seat), outcome=_outcome(table, seat)
        )
        melds = " ".join(written(meld.kinds) for meld in hand.melds)
        tiles = round_no, seat + 1, written(kinds_in(hand.concealed)), melds
        ending = hand.turns, hand.turns_to_ready, _won_by(table, seat), seat == table.dealt_in
        recorder.rows["mahjong_hands"].append((*tiles, *ending))
    for move_no, (seat, action, kind, meld) in enumerate(table.moves, 1):
        row = round_no, move_no, seat + 1, action, KIND_NAMES[kind], written(meld) if meld else None
        recorder.rows["mahjong_moves"].append(row)
    recorder.end_trial("wall" if table.winner is None else "won")


def count(setup: Setup, _compiled: bool, pieces: Sequence[range]) -> Iterator[list[int]]:
    """Yield the counts of each range of trials: every seat's, and then the table's."""
    dealer = Dealer(setup)
    for piece in pieces:
        seats = [Counter[str]() for _ in range(SEATS)]
        for trial in piece:
            table = dealer.play(trial + 1)
            for seat, counts in enumerate(seats):
                counts.update(_counts_of(table, seat))
        whole = sum(seats, Counter(games=len(piece), walls_used_up=seats[0]["ties"]))
        of_seats = [counts[name] for counts in seats for name in PLAYER_COUNTERS]
        yield of_seats + [whole[name] for name in TABLE_COUNTERS]


def _counts_of(table: Table, seat: int) -> dict[str, int]:
    hand, outcome, won_by = table.hands[seat], _outcome(table, seat), _won_by(table, seat)
    return {
        "wins": int(outcome == "win"),
        "ties": int(outcome == "tie"),
        "losses": int(outcome == "loss"),
        "self_drawn_wins": int(won_by == SELF_DRAW),
        "wins_on_discard": int(won_by == ON_A_DISCARD),
        "dealt_in": int(seat == table.dealt_in),
        "ready_hands": int(hand.turns_to_ready is not None),
        "turns_to_ready": hand.turns_to_ready or 0,
        "turns_to_win": hand.turns if won_by else 0,
    }


def _encoding(_setup: Setup) -> Encoding:
    sets_of_tiles = ["hand", "offered"]
    sets_of_tiles += [
        f"{how}_by_{player}" for player in _PLAYERS for how in ("melded", "discarded")
    ]
    features = []
    for tiles in sets_of_tiles:
        features += [Feature(f"{tiles}_{name}", 0, COPIES) for name in KIND_NAMES[:PLAYING_KINDS]]
    features += [Feature(f"melds_of_{player}", 0, _MOST_MELDS) for player in _PLAYERS]
    features += [Feature(f"offered_by_{player}", 0, 1) for player in _PLAYERS[1:]]
    return Encoding(ACTIONS, [*features, Feature("wall_left", 0, len(WALL))], _observe)


def _observe(view: MahjongView) -> list[float]:
    seats = [(view.seat - 1 + step) % SEATS for step in range(SEATS)]
    sets_of_tiles: list[Sequence[str]] = [view.hand, [view.offered] if view.offered else []]
    for seat in seats:
        melded = [tile for meld in view.melds[seat] for tile in meld.tiles]
        sets_of_tiles += [melded, view.discards[seat]]
    observed = [0.0] * (len(sets_of_tiles) * PLAYING_KINDS)
    for number, tiles in enumerate(sets_of_tiles):
        for tile in tiles:
            observed[number * PLAYING_KINDS + KIND_OF[tile]] += 1
    offered_by = view.history[-1].seat - 1 if view.offered else None
    observed += [len(view.melds[seat]) for seat in seats]
    return [*observed, *(seat == offered_by for seat in seats[1:]), view.wall_left]


def _trial_player(setup: Setup, listener: RoundListener) -> TrialPlayer:
    dealer = Dealer(setup)

    def play(trial_no: int) -> None:
        winner = dealer.play(trial_no).winner
        listener([int(seat == winner) for seat in range(SEATS)])

    return play


LEARNING = Learning(_encoding, _trial_player)
