"""`check` and `explain`: for those who write JackBlack, or mark it."""

from typing import Annotated, Literal

from typer import Argument, Exit, Option, Typer

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit
from jackblack_db.cli.games.jackblack_inputs import PlayerOptions, existing_or_default
from jackblack_db.cli.options import example
from jackblack_db.cli.outlets import Outlet
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Record
from jackblack_db.games.jackblack.rules import Rules
from jackblack_db.render.text import feedback
from jackblack_db.render.text.json_text import json_document

app = Typer()


@app.command(epilog=example("check output.txt --deck my.deck --player Ann=20 --player Bob=25"))
@grouping
def check(
    *,
    transcripts: Annotated[
        list[str],
        Argument(metavar="TRANSCRIPT...", help="Files, folders of files, or - for standard input."),
    ],
    deck: Annotated[str | None, Option(metavar="FILE", help="The deck file played.")] = None,
    player_options: PlayerOptions,
    rules: Annotated[Record, RuleOptions(Rules)],
    exact: Annotated[bool, Option("--exact", help="Require the very same bytes.")] = False,
    outlet: Outlet,
) -> None:
    """Find where a JackBlack program's output first goes wrong.

    It stores nothing and runs nothing. The exit code is 0 if every transcript matches, else 1.
    """
    deck_file = existing_or_default(deck, "deck")
    setup = api.jackblack_setup(deck_file, player_options.read(), **rules)
    own_files = [file for file in (deck_file, player_options.players_file, outlet.output) if file]
    verdicts = api.check(setup, transcripts, exact=exact, skip=own_files)
    if outlet.format == "table":
        outlet.text(feedback.verdict_lines(verdicts))
    else:
        outlet.records(verdicts)
    if not all(verdict["matches"] for verdict in verdicts):
        raise Exit(1)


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
    if hand is not None and run is None:
        warn_of_unused(["--db", "--last-round"], "on a single --hand")
        answer = dict(api.explain_hand(hand, **rules))
        text = feedback.hand_lines(answer)
    elif hand is None and run is not None and round_no is not None:
        if rules:
            raise InputError("A stored run keeps its own rules. The rule options are for --hand.")
        answer = api.explain(api.open(db), run, round_no)
        text = feedback.round_lines(answer)
    else:
        raise InputError('Give a run and a round, as in `explain latest 1`, or --hand "3, 7".')
    emit([json_document(answer)] if format == "json" else text, output)
