"""`blackjack`: simulate it, play it at the terminal, and work out its odds."""

from typing import Annotated

from typer import Option

import jackblack_db as api
from jackblack_db.cli.games import blackjack_advice
from jackblack_db.cli.games.blackjack_options import (
    SESSION_OPTIONS,
    AdviceRules,
    RulesButRounds,
    checked_one_bet_setup,
    one_bet_setup,
)
from jackblack_db.cli.games.blackjack_ramp import RampOptions, find_ramp
from jackblack_db.cli.games.sweeping import SeatedSweeping, Stopped
from jackblack_db.cli.options import command_group, example
from jackblack_db.cli.outlets import PageOutlet
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.simulation import Simulation, Storing
from jackblack_db.cli.unused_options import given_options, warn_of_unused
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Record
from jackblack_db.engine.rules import warn_of_unused_rules
from jackblack_db.games.blackjack.rules import DEFAULT_PLAYER, Rules
from jackblack_db.games.blackjack.setup import long_sittings

app = command_group("blackjack", "Simulate, play or solve Blackjack.", "blackjack simulate")

Players = Annotated[
    list[str] | None,
    Option(
        "--player",
        metavar="NAME:BANKROLL:BET:STRATEGY",
        help="BET is an amount, martingale-10 or hilo-10-20-40. STRATEGY is basic, illustrious, "
        "stand-on-N, a .toml counting plan, a .csv chart or a .py file. May be repeated; else "
        f"{DEFAULT_PLAYER}.",
    ),
]
_Strategy = Annotated[str, Option(metavar="NAME", help="basic, stand-on-N or a .csv chart.")]
_TotalRounds = Annotated[
    str | None,
    Option(metavar="N", help="Play about this many rounds, in long sittings with no ruin."),
]
_OPTIONS_NO_CHART_DEPENDS_ON = ("--payout", "--natural-pays")


@app.command(
    epilog=example(
        "blackjack simulate --rounds 100 --player Ann:500:5:stand-on-17",
        "blackjack simulate --table classroom --rounds 100 --trials 30",
    )
)
@grouping
def simulate(
    *,
    players: Players = None,
    total_rounds: _TotalRounds = None,
    rules: Annotated[Record, RuleOptions(Rules)],
    simulation: Simulation,
) -> None:
    """Play sittings, store every card and bet, and print the report."""
    if total_rounds is not None:
        trials, sitting = _long_sittings(total_rounds)
        rules = sitting | rules | {"trials": trials}
    simulation.play(api.blackjack_setup, players or [DEFAULT_PLAYER], **rules)


@app.command(epilog=example("blackjack play --coach"))
@grouping
def play(
    *,
    names: Annotated[
        list[str] | None,
        Option("--player", metavar="NAME", help="Who plays. May be repeated; else it asks."),
    ] = None,
    insurance: Annotated[bool, Option("--insurance", help="Be asked about insurance.")] = False,
    coach: Annotated[
        bool, Option("--coach", help="Be told of each mistake, and asked for the count.")
    ] = False,
    rules: RulesButRounds,
    storing: Storing,
) -> None:
    """Play at the terminal. Each finished round is stored at once."""
    from jackblack_db.cli.games.blackjack_play import play_session
    from jackblack_db.studies.runs.playing import GrowingRun

    run = GrowingRun(api.open(storing.db), storing.label, storing.tags or (), storing.note)
    # People can ask for the basic play, so the rules that affect it have an effect here.
    with_basic_player = api.blackjack_setup(seed=0, **rules)
    warn_of_unused_rules([(Rules.read(rules), with_basic_player.players)])
    play_session(
        run,
        names or [],
        storing.seed,
        Rules.read(rules),
        insures=_insures(insurance, rules),
        coached=coach,
    )


@app.command("odds", epilog=example("blackjack odds --soft-17 hit"))
@grouping
def exact_odds(
    *,
    strategy: _Strategy = "basic",
    insurance: Annotated[bool, Option("--insurance", help="Always take insurance.")] = False,
    rules: RulesButRounds,
    outlet: PageOutlet,
) -> None:
    """Work out a chart's exact return (minus the house edge), and how the dealer ends."""
    from jackblack_db.games.blackjack.exact.odds import odds, odds_page

    setup = checked_one_bet_setup(strategy, rules)
    rows = odds(setup, insures=_insures(insurance, rules))
    outlet.answer(rows, odds_page(setup, rows))


@app.command(epilog=example("blackjack chart --format csv --output mine.csv"))
@grouping
def chart(
    *,
    strategy: _Strategy = "basic",
    rules: RulesButRounds,
    outlet: PageOutlet,
) -> None:
    """Print the table's basic chart: to read, or as CSV to edit."""
    from jackblack_db.games.blackjack.exact.odds import blackjack_chart, chart_page

    setup = one_bet_setup(strategy, rules)
    rows = blackjack_chart(setup)
    warn_of_unused(_OPTIONS_NO_CHART_DEPENDS_ON, "on any cell of this chart")
    warn_of_unused_rules([(Rules.read(rules), setup.players)], but=SESSION_OPTIONS)
    outlet.answer(rows, chart_page(setup))


@app.command(
    epilog=example(
        "blackjack sweep --vary Player=basic,stand-on-17 --rounds 20 --trials 30",
        "blackjack sweep --player Me:9000:hilo-5-20:illustrious --total-rounds 1e4",
    ),
)
@grouping
def sweep(
    *,
    stopped: Stopped = None,
    player: Players = None,
    total_rounds: _TotalRounds = None,
    rules: Annotated[Record, RuleOptions(Rules)],
    sweeping: SeatedSweeping,
) -> None:
    """Play many sittings on the same shuffles, and keep only counts.

    An axis is a player's NAME for their strategy, NAME.bet, or a rule option.
    """
    trials = None
    if total_rounds is not None:
        if sweeping.varies("rounds"):
            raise InputError("Give --total-rounds or --vary rounds, but not both.")
        trials, sitting = _long_sittings(total_rounds)
        rules = sitting | rules
    sweeping.play(
        "blackjack",
        lambda: api.blackjack_setup(player or [DEFAULT_PLAYER], **rules),
        rules,
        sweep=stopped,
        has_table=bool(player),
        trials=trials,
    )


@app.command(
    epilog=example("blackjack ramp --bankroll 20000 --spread 1-12 --chip 5 --total-rounds 2e6")
)
@grouping
def ramp(*, given: RampOptions, rules: AdviceRules, outlet: PageOutlet) -> None:
    """Find the best bet for each count, or the bankroll that a ramp needs."""
    find_ramp(given, rules, outlet)


app.command(
    epilog=example(
        "blackjack hand 10 6 --against 10", "blackjack hand A7 --against 2 --gone '2 3 4'"
    )
)(blackjack_advice.hand)
app.command(epilog=example("blackjack mistakes --strategy stand-on-17 --table classroom"))(
    blackjack_advice.mistakes
)
app.command(epilog=example("blackjack indices --count zen --top 20 --output zen.csv"))(
    blackjack_advice.indices
)


def _long_sittings(total_rounds: str) -> tuple[int, Record]:
    for option in given_options():
        if option in ("--trials", "--rounds", "--precision"):
            raise InputError(f"Give --total-rounds or {option}, but not both.")
    return long_sittings(total_rounds)


def _insures(is_given: bool, rules: Record) -> bool:
    if is_given and not Rules.read(rules).is_casino:
        raise InputError("--insurance needs --table casino.")
    return is_given
