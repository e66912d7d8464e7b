"""The games that have a prefix, each with its `sweep` command added."""

from typing import Annotated

from typer import Argument

import jackblack_db as api
from jackblack_db.cli.games import blackjack, doudizhu, mahjong, war
from jackblack_db.cli.options import example
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.sweeps import SeatedSweeping, Sweeping
from jackblack_db.core.runs import Record
from jackblack_db.games.blackjack.rules import DEFAULT_PLAYER
from jackblack_db.games.blackjack.rules import Rules as BlackjackRules
from jackblack_db.games.doudizhu.rules import Rules as DouDizhuRules
from jackblack_db.games.war.rules import Rules as WarRules

GAMES = (war, blackjack, mahjong, doudizhu)

Stopped = Annotated[
    str | None, Argument(metavar="SWEEP", help="With --resume: its id or label; else the newest.")
]


@war.app.command("sweep", epilog=example("war sweep --vary players=2-4 --trials 30 --seed 1"))
@grouping
def sweep_war(
    *,
    sweep: Stopped = None,
    seating: war.Seating,
    rules: Annotated[Record, RuleOptions(WarRules)],
    sweeping: Sweeping,
) -> None:
    """Play many games on the same shuffles, and keep only counts.

    An axis is `players` or a rule option.
    """
    sweeping.play(
        "war",
        lambda: api.war_setup(seating.names(), **rules),
        rules,
        sweep=sweep,
        has_table=bool(seating.players or seating.player),
    )


@blackjack.app.command(
    "sweep",
    epilog=example("blackjack sweep --vary Player=basic,stand-on-17 --rounds 20 --trials 30"),
)
@grouping
def sweep_blackjack(
    *,
    sweep: Stopped = None,
    player: blackjack.Players = None,
    rules: Annotated[Record, RuleOptions(BlackjackRules)],
    sweeping: SeatedSweeping,
) -> None:
    """Play many sittings on the same shuffles, and keep only counts.

    An axis is a player's NAME for their strategy, NAME.bet, or a rule option.
    """
    sweeping.play(
        "blackjack",
        lambda: api.blackjack_setup(player or [DEFAULT_PLAYER], **rules),
        rules,
        sweep=sweep,
        has_table=bool(player),
    )


@mahjong.app.command("sweep", epilog=example("mahjong sweep --trials 100 --seed 1"))
@grouping
def sweep_mahjong(*, sweep: Stopped = None, sweeping: Sweeping) -> None:
    """Deal many times, and keep only counts."""
    sweeping.play("mahjong", api.mahjong_setup, {}, sweep=sweep, has_table=False)


@doudizhu.app.command(
    "sweep", epilog=example("doudizhu sweep --vary Player1=greedy,random --trials 60 --seed 1")
)
@grouping
def sweep_doudizhu(
    *,
    sweep: Stopped = None,
    players: doudizhu.Players = None,
    rules: Annotated[Record, RuleOptions(DouDizhuRules)],
    sweeping: SeatedSweeping,
) -> None:
    """Play many games on the same deals, and keep only counts.

    An axis is a player's name for their strategy, or `policy`.
    """
    sweeping.play(
        "doudizhu",
        lambda: api.doudizhu_setup(doudizhu.seated_players(players), **rules),
        rules,
        sweep=sweep,
        has_table=bool(players),
    )
