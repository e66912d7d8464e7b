"""`check` and `explain`: for those who write JackBlack, or mark it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.confinement import Allow, MemoryLimit, explain_confinement
from jackblack_db.cli.console import emit, progress_bar, tell
from jackblack_db.cli.games.jackblack_inputs import PlayerOptions, existing_or_default
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import example
from jackblack_db.cli.outlets import Outlet
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.core.errors import InputError
from jackblack_db.core.installation import require_extra
from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted, quoted
from jackblack_db.execution.confinement import USUAL_MEMORY_LIMIT
from jackblack_db.games.jackblack.rules import Rules
from jackblack_db.output.chart_files import checked_folder
from jackblack_db.output.tables import json_document

app = Commands()


@dataclass(frozen=True)
class _VerdictOutlet(Outlet):
    format: Annotated[Literal["table", "csv", "json", "gradescope"], options.FORMAT] = "table"  # type: ignore[assignment]
    feedback: Annotated[
        Path | None, Option(metavar="DIR", help="Also write a page for each student here.")
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.feedback:
            require_extra("html")
            checked_folder(self.feedback)

    def show(self, verdicts: Sequence["api.Verdict"], facts: Record) -> None:
        # The checker loads SQLAlchemy, which `--help` must not.
        from jackblack_db.classroom import feedback

        if self.format == "gradescope":
            self.text([json_document(feedback.gradescope_results(verdicts[0]))])
        elif self.format == "table":
            self.text(feedback.verdict_lines(verdicts))
        elif self.format == "csv":
            self.records(list(map(feedback.csv_row, verdicts)))
        else:
            self.records(verdicts)
        if self.feedback:
            feedback.write_feedback(verdicts, facts, self.feedback)
            tell(f"Wrote {counted(len(verdicts), 'page')} of feedback to {self.feedback}.")


@app.command(
    epilog=example(
        "check output.txt --deck my.deck --player Ann=20 --player Bob=25",
        "check --run 'python3 game.py' --seed 1",
    )
)
@grouping
def check(
    *,
    transcripts: Annotated[
        list[str] | None,
        Argument(
            metavar="TRANSCRIPT...",
            help="Files, folders of files, or - for standard input. With --run, a class's folder.",
        ),
    ] = None,
    run: Annotated[
        str | None,
        Option(
            metavar="COMMAND",
            help="Run this program on many decks, in a sandbox. {} is each student's work.",
        ),
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="With --run, the same seed makes the same decks.")
    ] = None,
    time_limit: Annotated[
        float, Option(metavar="SECONDS", help="With --run, how long one game may take.")
    ] = 5,
    memory_limit: MemoryLimit = USUAL_MEMORY_LIMIT,
    allow: Allow = None,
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
    outlet: _VerdictOutlet,
) -> None:
    """Mark a JackBlack program, or its output, and find where it first goes wrong.

    It stores nothing, and runs only what --run names. The exit code is 0 if all match, else 1.
    """
    if run is None and not transcripts:
        raise InputError("Give a TRANSCRIPT to check, or a program, as in --run 'python3 game.py'.")
    is_class = transcripts and (len(transcripts) > 1 or Path(transcripts[0]).is_dir())
    if is_class and outlet.format == "gradescope":
        raise InputError("--format gradescope is for one student. For a class, use csv.")
    in_force = Rules.read(rules)
    facts: Record = in_force.stored() | {"target": in_force.target}
    setup = deck_file = None
    if run is None or deck is not None or player_options.is_given:
        deck_file = existing_or_default(deck, "deck")
        setup = api.jackblack_setup(deck_file, player_options.read(rules), **rules)
        facts = {"deck": setup.deck.source, "players": [p.name for p in setup.players], **facts}
    ours = deck_file, player_options.players_file, outlet.output, outlet.feedback
    marking: Record = {
        "exact": exact,
        "require_extra_credit": require_extra_credit,
        "points": dict(map(_part_and_points, points or ())),
        "skip": list(filter(None, ours)),
    }
    verdicts: Sequence[api.Verdict]
    if run is None:
        assert setup
        warn_of_unused(["--seed", "--time-limit", "--memory-limit", "--allow"], "without --run")
        verdicts = api.check(setup, transcripts or (), **marking)
    else:
        if setup:
            warn_of_unused(["--seed"], "on one given deck and table")
        with progress_bar("Running") as progress:
            verdicts = api.check_program(
                run,
                transcripts or (),
                seed=seed,
                time_limit=time_limit,
                memory_limit=memory_limit,
                allow=allow or (),
                progress=progress,
                **marking,
                **({"setup": setup} if setup else rules),
            )
    outlet.show(verdicts, facts)
    explain_confinement(str([verdict.get("errors") for verdict in verdicts]))
    if not all(verdict["matches"] for verdict in verdicts):
        raise Exit(1)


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
