"""A stored run's review: its mistakes, and its result as expectation, their cost, and luck."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import DamagedError, InputError
from jackblack_db.core.pages import InText, Page, Section
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Player, Record, Run, Setup, run_title, setting
from jackblack_db.core.text import counted
from jackblack_db.games.blackjack.charts.chart import built_in_chart
from jackblack_db.games.blackjack.counting.plans import Plan, plan_in, plan_named
from jackblack_db.games.blackjack.play.engine import SessionRunner
from jackblack_db.games.blackjack.play.seats import COUNTS_PER_SEAT, NET
from jackblack_db.games.blackjack.play.stored_rounds import stored_decisions
from jackblack_db.games.blackjack.players import (
    IN_UNITS,
    INSURING,
    PLAN_FILE,
    STAKING,
    has_plan,
    is_person,
    read_settings,
)
from jackblack_db.games.blackjack.review.host import JudgingHost
from jackblack_db.games.blackjack.review.judge import (
    MOST_PRICED_EXACTLY,
    PlayerReview,
    RunMistake,
    Standard,
    in_money,
)
from jackblack_db.games.blackjack.rules import Rules, parse_money, table_text
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import find_run
from jackblack_db.store.schema.game_models import BlackjackBetRow as BetRow

_ROUNDS_BETWEEN_REPORTS = 2_000
_MOST_ROWS, _MOST_ROUNDS_NAMED = 20, 3


class RunReview(NamedTuple):
    """A stored `run`, and a review of each of its `players`."""

    run: Run
    players: list[PlayerReview]

    @property
    def mistakes(self) -> list[RunMistake]:
        """Everyone's mistakes, the dearest share of a bet first."""
        return sorted((m for p in self.players for m in p["mistakes"]), key=lambda m: -m["cost"])


def blackjack_review(
    database: Database,
    run: int | str = "latest",
    *,
    plan: FilePath | None = None,
    bet: object = None,
    progress: Progress = ignore_progress,
) -> RunReview:
    """Judge every answer in a stored run by its player's own plan, or else by the basic chart.

    A `plan` is held to every player instead. Its bets multiply `bet`, or else the player's BET.
    """
    given = None if plan is None else plan_named(plan) | {PLAN_FILE: str(plan)}
    unit = None if bet is None else parse_money("--bet", bet)
    with database.reading() as connection:
        found = find_run(connection, run)
        if found.game != "blackjack":
            raise InputError(f"Run {found.id} is of {found.game}, not Blackjack.")
        rules = replace(Rules.read(found.rules), misplays_pairs=False)
        standards = [standard_of(player, rules, given, unit) for player in found.players[:-1]]
        if unit and not any(standard.settings.plan.bets for standard in standards):
            raise InputError("--bet is what a plan's [bets] multiply, and no plan here has any.")
        host = _replayed(connection, found, rules, standards, lambda done: progress(done / 2))
        nets = [host.seats.counts[seat * COUNTS_PER_SEAT + NET] for seat in range(len(standards))]
        stored = select(func.sum(BetRow.net_cents)).filter_by(run_id=found.id)
        if nets != connection.scalars(stored.group_by(BetRow.seat).order_by(BetRow.seat)).all():
            raise DamagedError(f"run {found.id}", "its decisions do not give its results")

    def advance(seat: int, done: float) -> None:
        progress((1 + (seat + done) / len(nets)) / 2)

    reviews = (j.review(nets[n], partial(advance, n)) for n, j in enumerate(host.judges))
    return RunReview(found, list(reviews))


def standard_of(
    player: Player, rules: Rules, given: Record | None = None, unit: int | None = None
) -> Standard:
    """Hold a player to the `given` plan's settings, or to their own, or else to the basic chart."""
    own = read_settings(player, rules)
    name = setting(player, PLAN_FILE if is_person(player) else "strategy")
    if given:
        name, plan = given[PLAN_FILE], plan_in(given, rules)
    elif has_plan(player):
        plan = own.plan
    else:
        name, plan = None, Plan(built_in_chart("basic", rules))
    # Bets by Hi-Lo are not judged, but what they can expect follows that count.
    is_by_hi_lo = own.betting.system == "hilo" and not (plan.bets or plan.habits.ever_watches)
    betting = IN_UNITS._replace(system="hilo") if is_by_hi_lo else IN_UNITS
    if unit is None and is_person(player) and setting(player, "bet"):
        unit = parse_money("The bet", setting(player, "bet"))
    elif unit is None and not is_person(player):
        unit = min(filter(None, own.betting.amounts))
    counts = own.keeps_count or name is not None
    return Standard(own._replace(betting=betting, plan=plan, keeps_count=counts), name, unit)


def _replayed(
    connection: Connection,
    run: Run,
    rules: Rules,
    standards: Sequence[Standard],
    progress: Progress,
) -> JudgingHost:
    """Play the run again, with each seat giving its stored answers."""
    # These settings have the loop ask for every bet, insurance and move.
    asked = {"strategy": "its stored decisions", "sha256": "", STAKING: True, INSURING: True}
    seated = [
        Player(player.name, settings=asked, code=stored_decisions(connection, run, seat))
        for seat, player in enumerate(run.players[:-1], 1)
    ]
    players = [*seated, run.players[-1]]
    setup = Setup(run.game, rules.shoe(), players, rules.stored(), run.seed, run.trials)
    runner = SessionRunner(setup, compiled=False, settings=[own.settings for own in standards])
    runner.host = host = JudgingHost(setup, runner, standards, run.rounds)
    for done in runner.steps(range(run.trials), _ROUNDS_BETWEEN_REPORTS):
        progress(done / run.trials)
    return host


def review_page(review: RunReview) -> Page:
    run, players = review
    sections = [section for player in players for section in _sections(player)]
    if len(players) > 1:
        sections.insert(0, _players_section(players))
    return Page(
        run_title(run, "Blackjack mistakes"),
        {"seed": run.seed, "trials": run.trials},
        answer=_review_text(max(players, key=lambda player: abs(player["cost"]))),
        sections=sections,
        notes=[*dict.fromkeys(_notes(review)), table_text(Rules.read(run.rules))],
    )


def _notes(review: RunReview) -> Iterator[str]:
    if mistakes := review.mistakes:
        yield "A cost is what the answer loses on average, with the cards that were really left."
    if mistakes and mistakes[-1]["cost"] < 0:
        yield "One below 0 is a gain: those cards favoured it, or the bet took more risk."
    if any(len(player["mistakes"]) > MOST_PRICED_EXACTLY for player in review.players):
        yield (
            f"After a player's first {MOST_PRICED_EXACTLY:,} mistakes, a move is priced for the "
            "average shoe at its count."
        )
    for player, own in zip(review.players, review.run.players, strict=False):
        if player["plan"] and not player["has_ramp"] and (is_person(own) or player["mistakes"]):
            yield f"{player['plan']} has no [bets], so the sizes of bets are not judged."
        if not player["plan"] and setting(own, STAKING):
            yield f"{own.name} has no plan, and is held to basic play. To name one, give --plan."


def _players_section(players: Sequence[PlayerReview]) -> Section:
    rows = [
        (
            player["name"],
            f"{len(player['mistakes'])} of {player['decisions']}",
            *(f"{amount:+z.2f}" for amount in (player["net"], player["expected"], -player["cost"])),
            f"{player['luck']:+.2f}",
        )
        for player in players
    ]
    columns = ["player", "wrong", "result", "expected", "from mistakes", "from luck"]
    return Section("Each player", columns, rows)


def _review_text(player: PlayerReview) -> str:
    mistakes, decisions = player["mistakes"], counted(player["decisions"], "decision")
    made, plan = f"made no mistake in {decisions}.", player["plan"] or "basic play"
    parts = [f"{player['expected']:+.2f} from {plan}", f"{player['luck']:+.2f} from luck"]
    if mistakes:
        wrong = counted(len(mistakes), "mistake")
        made = f"made {wrong} in {decisions}, at a cost of {player['cost']:z.2f}."
        parts[0] += f", {-player['cost']:+z.2f} from mistakes"
    return (
        f"{player['name']} {made} The result of {player['net']:+.2f} is {' and '.join(parts)}, "
        f"which is usually within ±{player['usual_luck']:.2f}."
    )


def _sections(player: PlayerReview) -> Iterator[Section]:
    kinds, alike = defaultdict(list), defaultdict(list)
    for mistake in player["mistakes"]:
        kinds[mistake["kind"]].append(mistake)
        alike[mistake["hand"], mistake["dealer"], mistake["played"], mistake["best"]].append(
            mistake
        )
    if kinds and (player["plan"] or len(kinds) > 1):
        commonest = sorted(kinds.items(), key=lambda item: -len(item[1]))
        rows = [(kind, *_summed(own)) for kind, own in commonest]
        title = f"The kinds of mistake of {player['name']}, the commonest first"
        yield Section(title, ["kind", "times", "cost", "rounds"], rows)
    if alike:
        dearest = sorted(alike.items(), key=lambda item: -in_money(item[1]))[:_MOST_ROWS]
        title = f"The mistakes of {player['name']}, the dearest first"
        if len(alike) > _MOST_ROWS:
            title += f"; {_MOST_ROWS} of {len(alike)} rows, and --format csv has all"
        columns = ["hand", "dealer", "played", "best", "times", "cost", "rounds"]
        lines = [(*words, *_summed(own)) for words, own in dearest]
        yield Section(title, columns, lines, InText(optional=["rounds"]))


def _summed(mistakes: Sequence[RunMistake]) -> tuple[int, str, str]:
    rounds = ", ".join(str(mistake["round_no"]) for mistake in mistakes[:_MOST_ROUNDS_NAMED])
    more = ", ..." if len(mistakes) > _MOST_ROUNDS_NAMED else ""
    return len(mistakes), f"{in_money(mistakes):z.2f}", rounds + more
