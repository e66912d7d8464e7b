"""`blackjack`: simulate it, play it at the terminal, and work out its odds."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import progress_bar, tell
from jackblack_db.cli.games.blackjack_ramp import RampOptions, find_ramp
from jackblack_db.cli.options import at_most_one, command_group, example
from jackblack_db.cli.outlets import PageOutlet, Records
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.simulation import GameCommands, Playing, Storing, Sweeping, Table, tell_saved
from jackblack_db.cli.unused_options import given_options, warn_of_unused
from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import Page
from jackblack_db.core.runs import Record, Setup, has_own_strategy
from jackblack_db.core.text import counted, money, printable, quoted
from jackblack_db.engine.rules import warn_of_unused_rules
from jackblack_db.games.blackjack.counting.counts import NAMED_COUNTS, tags_typed
from jackblack_db.games.blackjack.counting.index_plays import COLUMNS
from jackblack_db.games.blackjack.counting.plans import plan_in, plan_named
from jackblack_db.games.blackjack.players import PLAN_FILE, long_sittings, whole_rounds
from jackblack_db.games.blackjack.rules import DEFAULT_PLAYER, Rules, parse_money
from jackblack_db.output.result import Detail
from jackblack_db.output.tables import page_lines

_OF_SITTINGS = ("rounds", "credit", "below_bets")
RulesButRounds = Annotated[Record, RuleOptions(Rules, (*_OF_SITTINGS, "rounds_per_hour"))]
_RulesAndPace = Annotated[Record, RuleOptions(Rules, _OF_SITTINGS)]

SESSION_OPTIONS = ("--penetration", "--reshuffle", "--max-bet")

app = command_group("blackjack", "Simulate, play or solve Blackjack.", "blackjack simulate")
_commands = GameCommands(app, "blackjack", Rules)


_Strategy = Annotated[str, Option(metavar="NAME", help="basic, stand-on-N or a .csv chart.")]

_Unit = Annotated[
    str | None,
    Option(metavar="AMOUNT", help="What the plan's bets multiply; else any BET, or the first bet."),
]

_OPTIONS_NO_CHART_DEPENDS_ON = ("--payout", "--natural-pays")


def one_bet_setup(strategy: str, rules: Record) -> Setup:
    """Seat one player for an exact answer, and warn of options that only a session could use."""
    warn_of_unused(SESSION_OPTIONS, "here: this is for one bet from a full shoe")
    return api.blackjack_setup([("Player", 1, 1, strategy)], seed=0, **rules)


def checked_one_bet_setup(strategy: str, rules: Record) -> Setup:
    """Like `one_bet_setup`, but it also warns of any rule that the other rules make idle."""
    setup = one_bet_setup(strategy, rules)
    from_a_full_shoe = replace(Rules.read(rules), reshuffle="every-round")
    warn_of_unused_rules([(from_a_full_shoe, setup.players)], but=SESSION_OPTIONS)
    return setup


@dataclass(frozen=True)
class _Players(Table):
    players: Annotated[
        list[str] | None,
        Option(
            "--player",
            metavar="NAME:BANKROLL:BET:STRATEGY",
            help="BET is an amount, martingale-10 or hilo-10-20-40. STRATEGY is basic, "
            "illustrious, stand-on-N, a .toml counting plan, a .csv chart or a .py file. May be "
            f"repeated; else {DEFAULT_PLAYER}.",
        ),
    ] = None
    total_rounds: Annotated[
        str | None,
        Option(metavar="N", help="Play about this many rounds, in long sittings with no ruin."),
    ] = None

    @property
    def is_given(self) -> bool:
        return bool(self.players)

    def setup(self, _game: "api.Game", _command: Playing, /, **keywords: Any) -> api.Setup:
        return api.blackjack_setup(self.players or [DEFAULT_PLAYER], **keywords)

    def implied(self, command: Playing) -> Record:
        if self.total_rounds is None:
            return {}
        if isinstance(command, Sweeping) and "rounds" in command.axes:
            raise InputError("Give --total-rounds or --vary rounds, but not both.")
        for option in given_options():
            if option in ("--trials", "--rounds", "--precision"):
                raise InputError(f"Give --total-rounds or {option}, but not both.")
        trials, sitting = long_sittings(self.total_rounds)
        return sitting | {"trials": trials}


_commands.add_simulate(
    _Players,
    "Play sittings, store every card and bet, and print the report.",
    "blackjack simulate --rounds 100 --player Ann:500:5:stand-on-17",
    "blackjack simulate --table classroom --rounds 100 --trials 30",
)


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
    plan: Annotated[
        str | None,
        Option(metavar="FILE.toml", help="The plan that hints and the coach go by; else basic."),
    ] = None,
    bet: _Unit = None,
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
    planned = {} if plan is None else plan_named(plan) | {PLAN_FILE: printable(plan)}
    own = plan_in(planned, Rules.read(rules)) if planned else None
    if bet is not None and own and own.bets:
        planned["bet"] = money(parse_money("--bet", bet))
    else:
        warn_of_unused(["--bet"], "without a --plan that has [bets]")
    play_session(
        run,
        names or [],
        storing.seed,
        Rules.read(rules),
        insures=_insures(insurance, rules)
        or bool(own and own.insures and Rules.read(rules).is_casino),
        coached=coach,
        plan=planned,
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
    """Print the basic chart, or the nearest to your strategy: to read, or as CSV to edit."""
    from jackblack_db.games.blackjack.exact.odds import blackjack_chart, chart_page

    setup = one_bet_setup(strategy, rules)
    if has_own_strategy(player := setup.players[0]):
        nearest = api.strategy_chart(setup, player.name)
        settings = {**(player.settings or {}), "source": nearest.csv, "sha256": None}
        setup = replace(setup, players=[replace(player, settings=settings), *setup.players[1:]])
        cells = counted(nearest.inexact_cells, "cell")
        tell(f"This is how it plays at a count of 0. Its move differs by hand in {cells}.")
    rows = blackjack_chart(setup)
    warn_of_unused(_OPTIONS_NO_CHART_DEPENDS_ON, "on any cell of this chart")
    warn_of_unused_rules([(Rules.read(rules), setup.players)], but=SESSION_OPTIONS)
    outlet.answer(rows, chart_page(setup))


_commands.add_sweep(
    _Players,
    "Play many sittings on the same shuffles, and keep only counts.\n\n"
    "An axis is a player's NAME for their strategy, NAME.bet, or a rule option.",
    "blackjack sweep --vary Player=basic,stand-on-17 --rounds 20 --trials 30",
    "blackjack sweep --player Me:9000:hilo-5-20:illustrious --total-rounds 1e4",
)


@app.command(
    epilog=example("blackjack ramp --bankroll 20000 --spread 1-12 --chip 5 --total-rounds 2e6")
)
@grouping
def ramp(*, given: RampOptions, rules: _RulesAndPace, outlet: PageOutlet) -> None:
    """Find the best bet for each count, or the bankroll that a ramp needs."""
    find_ramp(given, rules, outlet)


@app.command(
    epilog=example(
        "blackjack hand 10 6 --against 10", "blackjack hand A7 --against 2 --gone '2 3 4'"
    )
)
@grouping
def hand(
    cards: Annotated[list[str], Argument(metavar="CARD...", help="Such as 10 6, A7 or Kh 6s.")],
    *,
    against: Annotated[str, Option(metavar="CARD", help="The card that the dealer shows.")],
    gone: Annotated[
        list[str] | None, Option(metavar="CARDS", help="Cards out of the shoe; may be repeated.")
    ] = None,
    rules: RulesButRounds,
    outlet: PageOutlet,
) -> None:
    """Give the best move for a hand, and the exact value of each."""
    from jackblack_db.games.blackjack.exact.advice import blackjack_hand, hand_page

    setup = checked_one_bet_setup("basic", rules)
    held, removed = " ".join(cards), " ".join(gone or ())
    rows = blackjack_hand(setup, held, against, gone=removed)
    outlet.answer(rows, hand_page(setup, rows, held, against, removed))


@app.command(epilog=example("blackjack mistakes --strategy stand-on-17 --table classroom"))
@grouping
def mistakes(
    run: Annotated[
        str | None, Argument(metavar="RUN", help="A run's id, its label, or 'latest'.")
    ] = None,
    *,
    strategy: Annotated[
        str | None, Option(metavar="NAME", help="A .csv chart or stand-on-N, in place of a run.")
    ] = None,
    plan: Annotated[
        str | None,
        Option(metavar="FILE.toml", help="Judge the run by this plan, and not by its own."),
    ] = None,
    bet: _Unit = None,
    rules: RulesButRounds,
    outlet: PageOutlet,
    db: options.Db = None,
) -> None:
    """List what a chart or a stored run plays wrongly, and what that costs."""
    from jackblack_db.games.blackjack.exact.mistakes import (
        ChartMistake,
        blackjack_mistakes,
        chart_mistakes_page,
    )
    from jackblack_db.games.blackjack.review.judge import RunMistake
    from jackblack_db.games.blackjack.review.runs import blackjack_review, review_page

    if strategy is not None and run is None:
        warn_of_unused(["--db", "--plan", "--bet"], "with --strategy")
        setup = checked_one_bet_setup(strategy, rules)
        with progress_bar("Solving") as bar:
            cells = blackjack_mistakes(setup, progress=bar)
        page = chart_mistakes_page(setup, cells)
        _show_mistakes(outlet, page, cells, ChartMistake)
    elif run is not None and strategy is None:
        if run.lower().endswith(".csv") and Path(run).is_file():
            raise InputError(f"For a chart, give --strategy {quoted(run)}.")
        warn_of_unused([rule.option for rule in Rules.declared()], "on a run, which has its rules")
        with progress_bar("Replaying") as bar:
            review = blackjack_review(api.open(db), run, plan=plan, bet=bet, progress=bar)
        page = review_page(review)
        _show_mistakes(outlet, page, review.mistakes, RunMistake)
    else:
        raise InputError("Give either a RUN, such as latest, or a chart with --strategy FILE.csv.")


@app.command(epilog=example("blackjack luck log.csv --player Me:10000:10:illustrious --decks 8"))
@grouping
def luck(
    file: Annotated[
        Path, Argument(metavar="LOG.csv", help="A row for each session, with `hours` and `result`.")
    ],
    *,
    player: Annotated[
        str, Option(metavar="NAME:BANKROLL:BET:STRATEGY", help="Who kept it, and how they play.")
    ],
    total_rounds: Annotated[
        str, Option(metavar="N", help="The rounds to simulate, to find what the plan expects.")
    ] = "1e8",
    seed: Annotated[int, Option(metavar="N", help="The seed of those rounds.")] = 0,
    label: Annotated[str | None, options.label_option("log")] = None,
    tags: options.Tags = None,
    note: Annotated[str | None, options.note_option("log")] = None,
    full: Annotated[bool, Option("--full", help="Print every session.")] = False,
    rules: _RulesAndPace,
    outlet: PageOutlet,
    db: options.Db = None,
) -> None:
    """Say how lucky a log of real sessions was, for your plan, and store it."""
    setup, database = api.blackjack_setup([player], seed=seed, **rules), api.open(db)
    warn_of_unused_rules([(Rules.read(rules), setup.players)])
    warn_of_unused(["--full"] if outlet.format != "table" else [], f"in {outlet.format}")
    naming: Record = {"label": label, "tags": tags or (), "note": note}
    with progress_bar("Simulating") as bar:
        rounds = whole_rounds(total_rounds)
        result = api.luck(database, file, setup, total_rounds=rounds, progress=bar, **naming)
    tell_saved(f"log {result.log.id}", database)
    outlet.show(result.records(), result.page, result.as_text(Detail(full)), result.remarks())


def _show_mistakes(outlet: PageOutlet, page: Page, rows: Records, row_type: type) -> None:
    # A terminal cannot outline the chart's cells, and the list says all that the chart would.
    text = page_lines(replace(page, grid=None))
    outlet.show(
        rows, lambda: page, text, [page.answer, *page.notes], list(row_type.__annotations__)
    )


@app.command(epilog=example("blackjack indices --count zen --top 20 --output zen.csv"))
@grouping
def indices(
    *,
    count: Annotated[
        str | None, Option(metavar="NAME", help=f"{', '.join(NAMED_COUNTS)}; else hilo.")
    ] = None,
    tags: Annotated[
        str | None,
        Option(
            metavar="TAGS",
            help="Your own, as '2-6=1 7-9=0 10=-1 A=-1', or ten, ace first.",
        ),
    ] = None,
    plan: Annotated[
        str | None,
        Option(metavar="FILE.toml", help="For this plan's count, as it estimates and rounds that."),
    ] = None,
    top: Annotated[int | None, Option(metavar="N", min=1, help="Keep only the best N.")] = None,
    rules: RulesButRounds,
    outlet: PageOutlet,
) -> None:
    """Work out the count at which each play changes, as a plan's index table."""
    from jackblack_db.games.blackjack.counting.indices import (
        blackjack_indices,
        indices_page,
        plan_of,
    )

    at_most_one(count=count, tags=tags, plan=plan)
    given = (count or "hilo") if tags is None else tags_typed(tags)
    warn_of_unused(["--reshuffle", "--max-bet", "--natural-pays"], "on any index")
    setup = api.blackjack_setup(seed=0, **rules)
    warn_of_unused_rules([(Rules.read(rules), setup.players)], but=["--penetration"])
    with progress_bar("Solving") as bar:
        rows = blackjack_indices(setup, given, plan=plan, progress=bar)[:top]
    page = indices_page(setup, plan_of(given, plan), rows)
    outlet.show(rows, lambda: page, page_lines(page), [], COLUMNS)


def _insures(is_given: bool, rules: Record) -> bool:
    if is_given and not Rules.read(rules).is_casino:
        raise InputError("--insurance needs --table casino.")
    return is_given
