"""Mahjong as a `Game`, dealt or played out: its setup, what a sweep counts, and its replay."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, select

from jackblack_db.core.runs import Code, Player, Recipe, Run, Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import normalised
from jackblack_db.engine.counting import STRATEGY, Counting, Engine, Exact, one_by_one
from jackblack_db.engine.game import Game, Variant, player_options
from jackblack_db.engine.policies import with_strategy
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.engine.seating import full_table
from jackblack_db.engine.user_code import OwnStrategy, seated
from jackblack_db.games.mahjong import deal_report, engine, loop, play_report, rules
from jackblack_db.games.mahjong.actions import ADDED_KONG, CHOW, CONCEALED_KONG, DISCARD, KONG
from jackblack_db.games.mahjong.loop import HandCounts
from jackblack_db.games.mahjong.rules import HAND_SIZES, SEAT_NAMES, Rules
from jackblack_db.games.mahjong.views import MahjongView
from jackblack_db.stats.measures import OUTCOME_RATES, WIN_RATE
from jackblack_db.store.queries.rounds import StoredRounds
from jackblack_db.store.queries.samples import measures_of
from jackblack_db.store.schema.game_models import MahjongMoveRow

# About this many tiles leave the wall in a game.
_DRAWS_PER_GAME = 110


@with_rule_keywords(Rules)
def mahjong_setup(
    players: Mapping[str, OwnStrategy] | Sequence[Player] | None = None,
    *,
    trials: int = 1,
    seed: int | None = None,
    **options: Any,
) -> Setup:
    """A run of Mahjong, in which each trial is one deal, or with `play_out="yes"` one game.

    `players` may map names to strategies: `efficient`, `random`, a `.py` file or a function. Give
    four in seat order, or any of East, South, West and North.
    """
    if isinstance(players, Mapping):
        players = [seated(normalised(name), strategy) for name, strategy in players.items()]
    given, stored = list(players or ()), Rules.read(options).stored()
    # Four sit in the order given even if named after winds, as a rotated sweep's commands need.
    table = given if len(given) == rules.SEATS else full_table(GAME, given)
    return Setup("mahjong", rules.DECK.copy(), table, stored, seed_or_new(seed), trials)


def stored_decisions(connection: Connection, run: Run, seat: int) -> Code:
    """Return a strategy that makes whichever move was stored next, if that is its own."""
    row = MahjongMoveRow
    query = select(row.round_no, row.seat, row.action, row.tile, row.meld)
    stored = StoredRounds(connection, run, row, query)

    def decide(view: MahjongView) -> str:
        moves, made = stored.rows_at(view.trial_no, view.round_no), len(view.history)
        for mover, action, tile, meld in moves[made : made + 1]:
            kong = f"{KONG} {tile}"
            answers = {
                DISCARD: tile,
                CHOW: f"{CHOW} {meld}",
                CONCEALED_KONG: kong,
                ADDED_KONG: kong,
            }
            if mover == seat and (answer := str(answers.get(action, action))) in view.legal:
                return answer
        # This lets a discard pass. If a move is wrong, comparing the rows will name it.
        return view.legal[0]

    return Code(decide)


def _exact(setups: Sequence[Setup]) -> Exact:
    """Return the mean numbers of flowers.

    The other tiles of a shuffled wall have a gap before each of them and one after the last. On
    average the gaps hold equally many flowers, and a hand takes one gap for each tile it keeps.
    """
    per_tile = len(rules.FLOWERS) / (len(rules.WALL) - len(rules.FLOWERS) + 1)
    per_hand = per_tile * sum(rules.HAND_SIZES) / len(rules.HAND_SIZES)
    seats = [
        {"average_flowers": per_tile * size, "average_flowers_per_hand": per_hand}
        for size in rules.HAND_SIZES
    ]
    return [seats] * len(setups), ""


_MEASURES = measures_of(deal_report.SOURCES)

COUNTING = Counting(
    counters=HandCounts._fields,
    measures=[_MEASURES[name] for name in ("hands", "average_shanten", "average_flowers")],
    table_counters=HandCounts._fields,
    table_measures=[_MEASURES["average_flowers_per_hand"]],
    main=_MEASURES["average_shanten"],
    beside_main=[_MEASURES["average_flowers"]],
    exact=_exact,
)

_COUNTING_PLAY = Counting(
    counters=engine.PLAYER_COUNTERS,
    measures=[*OUTCOME_RATES, *play_report.BY_PLAYER.measures],
    table_counters=engine.TABLE_COUNTERS,
    table_measures=[*play_report.ALL_HANDS.measures, *play_report.WALLS.measures],
    main=WIN_RATE,
    beside_main=[
        measure
        for measure in play_report.BY_PLAYER.measures
        if measure.name in ("deal_in_rate", "ready_rate")
    ],
    traits={STRATEGY: with_strategy},
    entrant=seated,
)


def _table_arguments(recipe: Recipe) -> list[str]:
    """At a table that has the usual names, only those with a strategy need be given."""
    has_usual_names = tuple(player.name for player in recipe.players) == SEAT_NAMES
    given = [player for player in recipe.players if player.settings or not has_usual_names]
    return player_options(f"{p.name}={rules.strategy_text(p, recipe.rules)}" for p in given)


_DEALT = Game(
    "mahjong",
    title="Mahjong",
    cards=rules.DECK,
    rules=Rules,
    seats=SEAT_NAMES,
    play=Engine(
        rows=loop.play,
        counter=one_by_one(loop.count),
        compiles=True,
        calls_python=True,
        draws_per_task=2_000_000,
        draws_per_trial=lambda _setup: sum(HAND_SIZES),
    ),
    custom_counting=COUNTING,
    custom_report=deal_report.REPORTING,
    check_players=rules.check_players,
    table_arguments=_table_arguments,
)
_PLAYED_OUT = replace(
    _DEALT,
    play=Engine(
        rows=engine.rows,
        own_tables=("mahjong_moves", "mahjong_hands"),
        stored_decisions=stored_decisions,
        counter=one_by_one(engine.count),
        draws_per_trial=lambda _setup: _DRAWS_PER_GAME,
    ),
    custom_counting=_COUNTING_PLAY,
    custom_learning=engine.LEARNING,
    custom_report=play_report.REPORTING,
    strategy_of=rules.strategy_text,
)
GAME = replace(_DEALT, variant=Variant("play_out", _PLAYED_OUT))
