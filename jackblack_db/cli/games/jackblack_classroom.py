"""`check` and `explain`: for those who write JackBlack, or mark it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Exit, Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.confinement import Allow, MemoryLimit, explain_confinement
from jackblack_db.cli.console import emit, progress_bar, tell
from jackblack_db.cli.games.jackblack_inputs import PlayerOptions, existing_or_default
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import example
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.simulation import tell_saved
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.cli.verdict_outlet import VerdictOutlet, facts_of
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Record
from jackblack_db.core.text import quoted
from jackblack_db.execution.confinement import USUAL_MEMORY_LIMIT
from jackblack_db.games.jackblack.rules import Rules
from jackblack_db.output.files import check_output
from jackblack_db.output.tables import json_document

app = Commands()


_BAD_USAGE = ("no-work", "not-started")
_OF_A_CLASS = ["--label", "--tag", "--note", "--resume", "--jobs", "--db"]


@dataclass(frozen=True)
class _Commands:
    run: Annotated[
        str | None,
        Option(metavar="COMMAND", help="Run this on many decks, in a sandbox. {} is the work."),
    ] = None
    build: Annotated[
        str | None, Option(metavar="COMMAND", help="First run this in the sandbox, such as make.")
    ] = None
    auto: Annotated[
        bool, Option("--auto", help="Recognise a Makefile, C++, Java or Python, and run that.")
    ] = False
    seed: Annotated[
        int | None, Option(metavar="N", help="The seed of the fresh games. It changes no mark.")
    ] = None
    time_limit: Annotated[
        float, Option(metavar="SECONDS", help="How long a program may take for one game.")
    ] = 5
    memory_limit: MemoryLimit = USUAL_MEMORY_LIMIT
    allow: Allow = None

    @property
    def runs_programs(self) -> bool:
        return self.run is not None or self.build is not None or self.auto


@dataclass(frozen=True)
class _Keeping:
    label: Annotated[str | None, options.label_option("marking")] = None
    tags: options.Tags = None
    note: Annotated[str | None, options.note_option("marking")] = None
    resume: Annotated[bool, Option("--resume", help="Finish a class that was stopped.")] = False
    jobs: options.Jobs = None
    db: options.Db = None


@app.command(
    epilog=example(
        "check output.txt --deck my.deck --player Ann=20 --player Bob=25",
        "check --run 'python3 game.py' --seed 1",
    )
)
@grouping
def check(
    *,
    paths: Annotated[
        list[str] | None,
        Argument(
            metavar="WORK...",
            help="A class's folder or zip, a student's work, or - for output on standard input.",
        ),
    ] = None,
    commands: _Commands,
    deck: Annotated[
        str | None, Option(metavar="FILE", help="The deck file played; with --run, the only one.")
    ] = None,
    player_options: PlayerOptions,
    rules: Annotated[Record, RuleOptions(Rules)],
    exact: Annotated[bool, Option("--exact", help="Require the very same bytes.")] = False,
    require_extra_credit: Annotated[
        bool, Option("--require-extra-credit", help="Require the averages by kind, and the words.")
    ] = False,
    points: Annotated[
        list[str] | None, Option(metavar="PART=N", help="What a part is worth, as in symbols=20.")
    ] = None,
    keeping: _Keeping,
    gradescope_zip: Annotated[
        Path | None, Option(metavar="FILE", help="Mark nothing, but write an autograder.")
    ] = None,
    outlet: VerdictOutlet,
) -> None:
    """Mark a JackBlack program or a whole class, and find where each first goes wrong.

    A class's marks are stored as a marking. Nothing is run without --run, --build or --auto.
    The exit code is 0 if all match, else 1.
    """
    from jackblack_db.classroom import checking

    if gradescope_zip and not commands.runs_programs:
        commands = replace(commands, auto=True)
    if not (commands.runs_programs or paths):
        raise InputError("Give a TRANSCRIPT to check, or a program, as in --run 'python3 game.py'.")
    game, deck_file = rules, None
    if not commands.runs_programs or deck is not None or player_options.is_given:
        deck_file = existing_or_default(deck, "deck")
        game = {"setup": api.jackblack_setup(deck_file, player_options.read(rules), **rules)}
        unused = [] if commands.runs_programs else ["--time-limit", "--memory-limit", "--allow"]
        warn_of_unused(["--seed", *unused], "without --run" if unused else "on one given deck")
    given: Record = vars(commands) | {"allow": commands.allow or ()}
    marker = checking.marker_for(
        given.pop("run"),
        exact=exact,
        require_extra_credit=require_extra_credit,
        points=dict(map(_part_and_points, points or ())),
        **given,
        **game,
    )
    if gradescope_zip:
        _write_autograder(marker, gradescope_zip, paths)
        return
    ours = deck_file, player_options.players_file, outlet.output, outlet.feedback
    skip = [*filter(None, ours), *checking.own_files(api.open(keeping.db))]
    verdicts = _mark(marker, paths or [], skip, keeping, commands.seed, outlet)
    explain_confinement(str([v.get("errors") for v in verdicts if v["trouble"] != "build-failed"]))
    if not all(verdict["matches"] for verdict in verdicts):
        raise Exit(1)


def _write_autograder(marker: Any, path: Path, paths: list[str] | None) -> None:
    from jackblack_db.classroom.gradescope import write_autograder

    if paths:
        raise InputError("--gradescope-zip marks nothing here, so leave out the work.")
    unused = [*_OF_A_CLASS, "--format", "--output", "--bom", "--feedback", "--charts"]
    warn_of_unused(unused, "with --gradescope-zip")
    check_output(path)
    write_autograder(marker, path)
    tell(f"Wrote {path}. Upload it as the assignment's autograder.")


def _mark(
    marker: Any,
    paths: list[str],
    skip: list[Any],
    keeping: _Keeping,
    seed: int | None,
    outlet: VerdictOutlet,
) -> list[Any]:
    from jackblack_db.classroom import checking
    from jackblack_db.execution.rosters import reading_exports

    is_one, database = outlet.format == "gradescope", api.open(keeping.db)
    with reading_exports(skip) as exports, progress_bar("Marking") as bar:
        works, is_class = checking.find_work(marker, paths, exports, is_one=is_one)
        if is_one and len(works) > 1:
            raise InputError("--format gradescope is for one student. For a class, use csv.")
        if is_class:
            if keeping.resume:
                warn_of_unused(["--label", "--tag", "--note"], "with --resume; use `edit`")
            given: Record = vars(keeping) | {
                "tags": keeping.tags or (),
                "seed": seed,
                "progress": bar,
            }
            del given["db"]
            result = checking.store_marking(database, marker, works, paths, **given)
        else:
            warn_of_unused([*_OF_A_CLASS, "--charts"], "for one student, since nothing is stored")
            verdicts = checking.verdicts_on(marker, works, keeping.jobs, bar)
    if is_class:
        tell_saved(f"marking {result.marking.id}", database)
        outlet.marking(result)
        return result.verdicts
    if not (works or is_one or marker.recipe.build) and verdicts[0]["trouble"] in _BAD_USAGE:
        raise InputError(verdicts[0]["reason"])
    terms = marker.terms
    outlet.verdicts(verdicts, facts_of(terms.deck and terms.deck.source, terms))
    return verdicts


def _part_and_points(text: str) -> tuple[str, float]:
    part, _, points = text.partition("=")
    try:
        return part.strip().lower(), float(points)
    except ValueError:
        raise InputError(
            f"--points takes PART=N, such as symbols=20, not {quoted(text)}."
        ) from None


@app.command(epilog=example("explain latest 1", 'explain --hand "3, apples, j 7/17, # 6/9"'))
@grouping
def explain(
    *,
    run: Annotated[
        str | None, Argument(metavar="RUN", help="A run's id, its label, or 'latest'.")
    ] = None,
    round_no: Annotated[
        int | None, Argument(metavar="ROUND", help="A round, numbered through the whole run.")
    ] = None,
    hand: Annotated[
        str | None, Option(metavar="CARDS", help="Score these cards instead, by the rules given.")
    ] = None,
    rules: Annotated[Record, RuleOptions(Rules)],
    format: Annotated[Literal["text", "json"], options.FORMAT] = "text",
    output: options.Output = None,
    db: options.Db = None,
) -> None:
    """Go through a JackBlack round or hand, card by card."""
    from jackblack_db.classroom import explanation

    answer: explanation.ExplainedHand | explanation.ExplainedRound
    if hand is not None and run is None:
        warn_of_unused(["--db", "--last-round"], "on a single --hand")
        answer = api.explain_hand(hand, **rules)
        text = explanation.hand_lines(answer)
    elif hand is None and run is not None and round_no is not None:
        if rules:
            raise InputError("A stored run keeps its own rules. The rule options are for --hand.")
        answer = api.explain(api.open(db), run, round_no)
        text = explanation.round_lines(answer)
    else:
        raise InputError('Give a run and a round, as in `explain latest 1`, or --hand "3, 7".')
    emit([json_document(answer)] if format == "json" else text, output)
