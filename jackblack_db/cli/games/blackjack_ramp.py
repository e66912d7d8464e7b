"""The work of `blackjack ramp`: measure the edge at each count, choose the bets, and test them."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import ceil, gcd
from pathlib import Path
from typing import Annotated, Any, cast

from typer import Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit, progress_bar, tell
from jackblack_db.cli.outlets import PageOutlet
from jackblack_db.cli.simulation import tell_saved
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import Page, Section
from jackblack_db.core.paths import as_path
from jackblack_db.core.runs import Player, Record, Setup, setting
from jackblack_db.core.text import counted, money, printable, quoted
from jackblack_db.games.blackjack.cautions import misfit_of_illustrious
from jackblack_db.games.blackjack.counting.counts import HI_LO
from jackblack_db.games.blackjack.counting.earnings import CountResult, Earnings, RoundNet
from jackblack_db.games.blackjack.counting.index_plays import ILLUSTRIOUS, table_csv
from jackblack_db.games.blackjack.counting.plans import BUILT_IN_PLAN, plan_settings, with_ramp
from jackblack_db.games.blackjack.play.seats import FURTHEST_COUNT
from jackblack_db.games.blackjack.play.table import TableRules
from jackblack_db.games.blackjack.players import IN_UNITS, has_plan, read_settings
from jackblack_db.games.blackjack.rules import Rules, parse_money, parse_share, table_text
from jackblack_db.output.files import check_folder_of, check_output, refuse_existing
from jackblack_db.output.tables import page_lines

_NAME = "Counter"
_BELOW_EVERY_COUNT = -999
_FEWEST_ROUNDS, _ROUNDS_TO_SEE_ENTRIES = 1_000_000, 4_000_000

_MOST_SHARE_OFF_THE_SCALE = 0.01
_SPREAD = re.compile(r"(?:1 ?(?:-|to|:) ?)?([0-9]{1,4}(?:\.[0-9]{1,2})?)")


def _option(metavar: str, help: str) -> Any:
    return Option(metavar=metavar, help=help)


@dataclass(frozen=True)
class RampOptions:
    bankroll: Annotated[str, _option("AMOUNT", "All the money that you are willing to lose.")]
    plan: Annotated[
        str | None,
        _option("NAME", f"{BUILT_IN_PLAN} or a .toml plan; else Hi-Lo with this table's indices."),
    ] = None
    spread: Annotated[
        str | None,
        _option(
            "1-N", "The greatest bet, in least bets. Without it, the plan's own bets are tested."
        ),
    ] = None
    risk: Annotated[str, _option("P%", "The lifetime risk of ruin to stay within.")] = "5%"
    bet: Annotated[
        str | None,
        _option("AMOUNT", "The least bet; else the best. With no --spread, the plan's BET."),
    ] = None
    chip: Annotated[
        str | None, _option("AMOUNT", "Bet in whole chips of this; else --bet, or 1.")
    ] = None
    sit_out: Annotated[int | None, _option("COUNT", "Bet nothing at this count and below.")] = None
    write: Annotated[Path, _option("FILE.toml", "The plan file to write.")] = Path("ramp.toml")
    force: options.Force = False
    total_rounds: Annotated[
        str, _option("N", "The rounds to choose the bets by, and again to test them.")
    ] = "1e8"
    seed: options.Seed = None
    jobs: options.Jobs = None
    db: options.Db = None


def find_ramp(given: RampOptions, rules: Record, outlet: PageOutlet) -> None:
    if outlet.output and outlet.output.suffix == ".toml":
        raise InputError("--output is for the report. Name the plan's file with --write.")
    risk, database = parse_share("--risk", given.risk, may_be_whole=False), api.open(given.db)
    plan = given.plan or BUILT_IN_PLAN
    player = _NAME, given.bankroll, given.bet or "1", plan
    setup = api.blackjack_setup([player], seed=given.seed, total_rounds=given.total_rounds, **rules)
    if not has_plan(setup.players[0]):
        raise InputError(f"--plan is {BUILT_IN_PLAN} or a .toml file, not {quoted(plan)}.")
    if setup.trials * Rules.read(setup.rules).rounds < _FEWEST_ROUNDS:
        raise InputError(f"A ramp needs --total-rounds of {_FEWEST_ROUNDS:,} or more.")
    if not Rules.read(setup.rules).is_casino:
        raise InputError("A ramp is for a casino table: the classroom's has no cut card.")
    is_within_risk = True
    if given.spread is None:
        warn_of_unused(["--chip", "--sit-out", "--write", "--force"], "without --spread")
        if not (given.bet and read_settings(setup.players[0], Rules()).plan.bets):
            raise InputError(
                "Give a --spread to find a ramp for, such as 1-12. Or, to test a --plan that has "
                "[bets], give the --bet that they multiply."
            )
    else:
        database.check_writable(create=True)
        setup, is_within_risk = _with_best_ramp(given, setup, risk)
    result = _swept(database, setup, given, "Testing the ramp")
    tell_saved(f"sweep {result.sweep.id}", database)
    record = _record(setup, result.rows[0], risk)
    record["command"] = _command(setup, given, database)
    page = _page(setup, result, record)
    if not is_within_risk:
        shortfall = f"No ramp is within a lifetime risk of {_percent(risk)}. This is the safest."
        page = replace(page, answer=f"{shortfall} {page.answer}")
    elif (record["risk_of_ruin_low"] or 0) > risk:
        excess = f"The lifetime risk is above the {_percent(risk)} asked for."
        page = replace(page, answer=f"{excess} {page.answer}")
    # A command is kept on one line, however long, so that it can be copied.
    played = f"To play it again:\n  {printable(record['command'])}\n"
    outlet.show([record], lambda: page, [*page_lines(page), played], page.notes)


def _command(setup: Setup, given: RampOptions, database: "api.Database") -> str:
    """Return the command that plays the ramp at this table, on the shuffles that tested it."""
    from jackblack_db.studies.runs.finding import shell_command

    player = "Me:{bankroll}:{bet}:{strategy}".format_map(setup.players[0].settings or {})
    table = Rules.read(setup.rules).arguments("rounds", "credit")
    sample = "--total-rounds", given.total_rounds, "--seed", str(setup.seed)
    return shell_command(["blackjack", "sweep", "--player", player, *table, *sample], database)


def _percent(share: float) -> str:
    return f"{100 * share:g}%"


def _swept(
    database: "api.Database", setup: Setup, given: RampOptions, doing: str
) -> "api.SweepResult":
    with progress_bar(doing) as bar:
        return api.sweep(database, setup, {}, jobs=given.jobs, progress=bar)


def _with_best_ramp(given: RampOptions, setup: Setup, risk: float) -> tuple[Setup, bool]:
    """Choose the bets on other shuffles than the setup's, write the plan, and seat that.

    Also return whether the ramp was within the risk on those shuffles.
    """
    from jackblack_db.games.blackjack.counting.ramps import RampLimits, best_ramp

    bankroll = parse_money("--bankroll", given.bankroll)
    least = parse_money("--bet", given.bet) if given.bet else None
    chip = parse_money("--chip", given.chip) if given.chip else least or 100
    max_bet = TableRules.of(Rules.read(setup.rules)).max_bet
    if (least or chip) % chip or (least or chip) > min(bankroll, max_bet):
        raise InputError("The least bet must be whole chips, within --bankroll and any --max-bet.")
    limits = RampLimits(
        bankroll, risk, _parse_spread(given.spread), chip, max_bet, least, given.sit_out
    )
    file, new_files = _checked_file(given), {}
    player = setup.players[0]
    if given.plan is None and misfit_of_illustrious(Rules.read(setup.rules), HI_LO):
        indices = _writable(file.with_name(f"{file.stem}-indices.csv"), given)
        new_files[indices.name] = _index_table(setup)
        source = f"indices = {json.dumps(indices.name, ensure_ascii=False)}\n"
        player = _seated(file, source, new_files, bankroll, chip)
    # The edge at a count does not depend on the bets, so the plan's own do no harm.
    pilot = replace(setup, players=[player, *setup.players[1:]], seed=(setup.seed or 0) ^ 1)
    [row] = _swept(api.open(":memory:"), pilot, given, "Measuring each count").rows
    if (
        sum(r["share"] for r in row["by_count"] if abs(r["count"]) == FURTHEST_COUNT)
        > _MOST_SHARE_OFF_THE_SCALE
    ):
        raise InputError(
            f"This count is often beyond ±{FURTHEST_COUNT}. Use smaller tags, or an earlier cut."
        )
    bets, is_within_risk = best_ramp(_where_it_plays(pilot, row["by_count"]), limits)
    unit = gcd(*bets.values())
    steps = _steps(bets, unit, given.sit_out)
    text = _plan_text(player, given, steps, unit)
    for name, table in new_files.items():
        emit([table], file.with_name(name), exact=True)
        tell(f"Wrote this table's index plays to {file.with_name(name)}.")
    emit([text], file, exact=True)
    tell(f"Wrote the plan to {file}.")
    player = _seated(file, text, new_files, bankroll, unit)
    return replace(setup, players=[player, *setup.players[1:]]), is_within_risk


def _where_it_plays(setup: Setup, results: list[CountResult]) -> list[CountResult]:
    """A plan that enters and leaves bets on only some of the rounds at each count."""
    from jackblack_db.games.blackjack.counting.long_run import long_run

    own = read_settings(setup.players[0], Rules.read(setup.rules))
    if not own.plan.habits.ever_watches:
        return results
    flat = own._replace(betting=IN_UNITS, plan=own.plan._replace(bets={}))
    shares = long_run(setup, flat, _ROUNDS_TO_SEE_ENTRIES).shares_played(*IN_UNITS.amounts)
    return [result | {"share": result["share"] * shares[result["count"]]} for result in results]


def _seated(file: Path, text: str, tables: Mapping[str, str], bankroll: int, bet: int) -> Player:
    settings = {"bankroll": money(bankroll), "bet": money(bet), "strategy": str(file)}
    return Player(_NAME, settings=settings | plan_settings(file, text, tables))


def _index_table(setup: Setup) -> str:
    """Return Hi-Lo's best index plays at this table, no more of them than the built-in ones."""
    from jackblack_db.games.blackjack.counting.indices import blackjack_indices

    with progress_bar("Working out the indices") as bar:
        rows = blackjack_indices(setup, progress=bar)[: len(ILLUSTRIOUS)]
    return table_csv(rows)


def _parse_spread(given: str | None) -> float:
    found = _SPREAD.fullmatch(str(given).strip())
    if not found or float(found[1]) < 1:
        raise InputError(
            f"--spread is such as 1-12, or just 12, not {quoted(str(given))}. For the least bet "
            "give --bet, and to bet nothing at low counts give --sit-out."
        )
    return float(found[1])


def _checked_file(given: RampOptions) -> Path:
    file = as_path(given.write)
    if file.suffix.lower() != ".toml" or ":" in file.name:
        raise InputError(f"A plan's file ends in .toml, and has no colon; not {quoted(str(file))}.")
    return _writable(file, given)


def _writable(file: Path, given: RampOptions) -> Path:
    check_output(file)
    check_folder_of(file)
    if not given.force:
        refuse_existing(file)
    return file


def _steps(bets: Mapping[int, int], unit: int, sit_out: int | None) -> dict[int, int]:
    """Keep the counts at which the bet changes, and give the bets in units."""
    lowest = _BELOW_EVERY_COUNT if sit_out is None else max(sit_out + 1, _BELOW_EVERY_COUNT)
    steps = {} if lowest == _BELOW_EVERY_COUNT else {lowest - 1: 0}
    steps[lowest] = bets[min(bets)] // unit
    for count, bet in bets.items():
        if bet // unit != steps[max(steps)]:
            steps[count] = bet // unit
    return steps


def _plan_text(player: Player, given: RampOptions, steps: Mapping[int, int], unit: int) -> str:
    def from_new_folder(name: str) -> str:
        if given.plan is None:
            return name
        named = (as_path(given.plan).parent / name).resolve()
        return Path(os.path.relpath(named, as_path(given.write).resolve().parent)).as_posix()

    text = with_ramp(setting(player, "source"), steps, from_new_folder)
    return f"# Play this with a BET of {money(unit)}.\n{text}"


def _record(setup: Setup, row: Record, risk: float) -> Record:
    player = setup.players[0]
    settings = read_settings(player, Rules())
    max_bet = TableRules.of(Rules.read(setup.rules)).max_bet
    net = RoundNet(row["win_per_100"] / 100, row["sd_per_round"] ** 2)
    return {
        "plan": setting(player, "strategy"),
        "bet": settings.betting.amounts[0] / 100,
        "bankroll": settings.bankroll / 100,
        "risk": risk,
        "bankroll_needed": ceil(net.bankroll_for(risk)) if net.mean > 0 else None,
        "bets": {str(n): min(settings.ramp[n], max_bet) / 100 for n in settings.plan.bets},
        **{key: row[key] for key in Earnings.__annotations__},
    }


def _page(setup: Setup, result: "api.SweepResult", record: Record) -> Page:
    lead, rules = cast(Page, result.lead), Rules.read(setup.rules)
    bets, risk = [bet for bet in record["bets"].values() if bet], _percent(record["risk"])
    answer = f"Bet from {min(bets):.2f} to {max(bets):.2f}. {lead.answer}"
    if needed := record["bankroll_needed"]:
        answer += f" A lifetime risk of {risk} takes a bankroll of {needed:,}."
    rounds = counted(setup.trials * rules.rounds, "fresh round")
    return replace(
        lead,
        title="Blackjack: a ramp",
        answer=answer,
        command=record["command"],
        sections=[_bets_section(setup.players[0], record["bets"]), *lead.sections],
        notes=[
            *result.warnings,
            f"{table_text(rules)} The figures are from {rounds}, with seed {setup.seed}.",
        ],
    )


def _bets_section(player: Player, bets: Mapping[str, float]) -> Section:
    counts = list(map(int, bets))
    rows = []
    for count, following, bet in zip(counts, [*counts[1:], None], bets.values(), strict=True):
        if following is None:
            span = "any" if count == counts[0] else f"{count:+d} or more"
        elif count == counts[0]:
            span = f"{following - 1:+d} or less"
        else:
            span = f"{count:+d}" + (f" to {following - 1:+d}" if following > count + 1 else "")
        rows.append((span, f"{bet:.2f}" if bet else "sit out"))
    return Section("The ramp", [read_settings(player, Rules()).system_at_bet.label, "bet"], rows)
