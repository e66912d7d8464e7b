"""Dou Dizhu as a `Game`, with and without bidding: what a sweep counts, and what is replayed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlalchemy import Connection, select

from jackblack_db.core.runs import Code, Recipe, Run, Setup, numbered_players
from jackblack_db.engine.counting import STRATEGY, Counting, Engine, one_by_one
from jackblack_db.engine.game import Game, Variant, player_options
from jackblack_db.engine.policies import with_strategy
from jackblack_db.engine.user_code import seated
from jackblack_db.games.doudizhu import cards, engine, learning, points, report, rules
from jackblack_db.games.doudizhu.engine import DealRunner
from jackblack_db.games.doudizhu.loop import Totals
from jackblack_db.games.doudizhu.plays import PASS
from jackblack_db.games.doudizhu.rules import SEATS, strategy_text
from jackblack_db.games.doudizhu.views import BidView, DouDizhuView
from jackblack_db.stats.measures import OUTCOME_RATES, WIN_RATE
from jackblack_db.store.queries.rounds import StoredRounds
from jackblack_db.store.schema.game_models import DouDizhuBidRow, DouDizhuPlayRow

# A sweep judges by the cards dealt, but a deal is slow for its cards, so compiling pays sooner.
_DEALS_WORTH_COMPILING = 600


def stored_decisions(connection: Connection, run: Run, _seat: int) -> Code:
    """Return a strategy that makes whichever bid or play was stored for the turn."""
    play, bid = DouDizhuPlayRow, DouDizhuBidRow
    plays = StoredRounds(connection, run, play, select(play.round_no, play.cards))
    bids = StoredRounds(connection, run, bid, select(bid.round_no, bid.bid))

    def answer(stored: StoredRounds, view: BidView | DouDizhuView, turn: int) -> str:
        turns = stored.rows_at(view.trial_no, view.round_no)
        if turn < len(turns) and (action := str(turns[turn][0] or PASS)) in view.legal:
            return action
        # The stored turn is missing or illegal. Play on, and comparing the rows will name it.
        return view.legal[0]

    return Code(
        lambda view: answer(plays, view, len(view.history)),
        bid=lambda view: answer(bids, view, len(view.bids)),
    )


_RESULTS = ("wins", "ties", "losses")
_BY_SIDE = ("wins_as_landlord", "games_as_landlord", "wins_as_peasant", "games_as_peasant")
_POINTS_BY_SIDE = ("points_as_landlord", "points_as_peasant")


def count(setup: Setup, compiled: bool, pieces: Sequence[range]) -> Iterator[list[int]]:
    counting = GAME.under(setup.rules).counting
    runner = DealRunner(setup, compiled=compiled or setup.trials >= _DEALS_WORTH_COMPILING)
    for piece in pieces:
        totals = runner.play(piece)
        players = [_player_counts(totals, seat, len(piece)) for seat in range(SEATS)]
        table = _table_counts(totals, len(piece))
        counts = [player[name] for player in players for name in counting.counters]
        yield counts + [table[name] for name in counting.table_counters]


def _player_counts(totals: Totals, seat: int, deals: int) -> dict[str, int]:
    counts = {name: getattr(totals, name)[seat] for name in (*_BY_SIDE, *_POINTS_BY_SIDE)}
    wins = counts["wins_as_landlord"] + counts["wins_as_peasant"]
    games = counts["games_as_landlord"] + counts["games_as_peasant"]
    points = counts["points_as_landlord"] + counts["points_as_peasant"]
    return counts | {"wins": wins, "ties": deals - games, "losses": games - wins, "points": points}


def _table_counts(totals: Totals, deals: int) -> dict[str, int]:
    """`games` are the deals that were played, and `won` and `lost` are the landlord's."""
    games, won = sum(totals.games_as_landlord), sum(totals.wins_as_landlord)
    return {
        "games": games,
        "won": won,
        "lost": games - won,
        "plays": sum(totals.plays),
        "deals": deals,
        "void_deals": deals - games,
        "bids": sum(bid * times for bid, times in enumerate(totals.deals_by_bid)),
        "springs": sum(totals.springs),
        "landlord_points": sum(totals.points_as_landlord),
    }


COUNTING = Counting(
    counters=(*_RESULTS, *_BY_SIDE),
    measures=[*OUTCOME_RATES, *report.BY_SIDE.measures],
    table_counters=("games", "won", "lost", "plays"),
    table_measures=[*report.LANDLORD_RESULTS.measures, *report.PLAYS_PER_GAME.measures],
    main=WIN_RATE,
    beside_main=[measure for measure in report.BY_SIDE.measures if measure.kind == "rate"],
    traits={STRATEGY: with_strategy},
    entrant=seated,
)
_COUNTING_POINTS = replace(
    COUNTING,
    counters=(*COUNTING.counters, "points", *_POINTS_BY_SIDE),
    measures=[*COUNTING.measures, *points.POINTS.measures],
    table_counters=tuple(dict.fromkeys([*COUNTING.table_counters, *points.AUCTIONS.counters])),
    table_measures=[*COUNTING.table_measures, *points.AUCTIONS.measures],
    main=points.AVERAGE_POINTS,
    beside_main=[m for m in points.POINTS.measures if m.denominator.startswith("games_as")],
)


def _table_arguments(recipe: Recipe) -> list[str]:
    if list(recipe.players) == numbered_players(SEATS):
        return []
    return player_options(f"{p.name}={strategy_text(p, recipe.rules)}" for p in recipe.players)


_FOR_WINS = Game(
    "doudizhu",
    title="Dou Dizhu",
    cards=cards.DECK,
    rules=rules.Rules,
    seats=[player.name for player in numbered_players(rules.SEATS)],
    play=Engine(
        rows=engine.play,
        own_tables=("doudizhu_plays",),
        stored_decisions=stored_decisions,
        counter=one_by_one(count),
        compiles=True,
        draws_per_task=500_000,
        draws_per_trial=lambda _setup: len(cards.DECK),
    ),
    custom_counting=COUNTING,
    custom_learning=learning.FOR_WINS,
    custom_report=report.REPORTING,
    check_players=rules.check_players,
    table_arguments=_table_arguments,
    strategy_of=rules.strategy_text,
)
_FOR_POINTS = replace(
    _FOR_WINS,
    play=replace(
        _FOR_WINS.engine, own_tables=("doudizhu_plays", "doudizhu_bids", "doudizhu_scores")
    ),
    custom_counting=_COUNTING_POINTS,
    custom_learning=learning.FOR_POINTS,
    custom_report=points.REPORTING,
)
GAME = replace(_FOR_WINS, variant=Variant("bidding", _FOR_POINTS))
