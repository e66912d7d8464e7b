"""`doudizhu`: classify, list and compare plays, and simulate games."""

import sys
from collections.abc import Iterable, Iterator
from typing import Annotated

from typer import Argument, Exit, Option

import jackblack_db as api
from jackblack_db.cli.console import emit
from jackblack_db.cli.games.sweeping import SeatedSweeping, Stopped
from jackblack_db.cli.options import command_group, example
from jackblack_db.cli.outlets import Outlet
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.simulation import Simulation
from jackblack_db.core.checks import checked_name
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Record
from jackblack_db.core.text import quoted
from jackblack_db.games.doudizhu.rules import Rules
from jackblack_db.output.json_text import json_document
from jackblack_db.output.tables import paragraph

app = command_group(
    "doudizhu",
    "Classify, list and compare plays of Dou Dizhu, and simulate it.",
    "doudizhu simulate",
)

Players = Annotated[
    list[str] | None,
    Option(
        "--player",
        metavar="NAME=STRATEGY",
        help="greedy, random or FILE.py. Give all three, in seat order.",
    ),
]


@app.command(epilog=example("doudizhu simulate --policy random --trials 100 --seed 1"))
@grouping
def simulate(
    *, players: Players = None, rules: Annotated[Record, RuleOptions(Rules)], simulation: Simulation
) -> None:
    """Play whole games, store every card and play, and print the report."""
    simulation.play(api.doudizhu_setup, _seated(players), **rules)


@app.command(epilog=example("doudizhu classify 33344455"))
def classify(
    cards: Annotated[
        list[str],
        Argument(
            metavar="CARDS...", help="One play, or - to read a play a line from standard input."
        ),
    ],
) -> None:
    """Print a play's pattern, lowest rank and number of ranks.

    Cards that make no play print 'invalid' and the reason, and the exit code is then 1.
    """
    any_invalid = False

    def answers(plays: Iterable[str], tolerated: type[InputError]) -> Iterator[str]:
        """Yield a line for each play. An error of the `tolerated` kind makes it 'invalid'."""
        nonlocal any_invalid
        for text in plays:
            try:
                play = api.classify(text)
                yield f"{play.pattern} {play.lowest_rank} {play.length}\n"
            except tolerated as reason:
                any_invalid = True
                yield f"invalid ({str(reason).rstrip('.')})\n"

    if cards == ["-"]:
        # One bad line must not cost the answers to the others.
        emit(answers(sys.stdin, InputError), unbuffered=True)
    else:
        emit(answers([" ".join(cards)], api.NoPlayError))
    if any_invalid:
        raise Exit(1)


@app.command(epilog=example("doudizhu moves 334567", "doudizhu moves 3399JJJJXD --over 88"))
@grouping
def moves(
    *,
    hand: Annotated[list[str], Argument(metavar="HAND...", help="The cards held.")],
    over: Annotated[
        str | None, Option(metavar="PLAY", help="The play to beat; without it, the hand leads.")
    ] = None,
    outlet: Outlet,
) -> None:
    """List a hand's legal plays, by pattern and from low to high."""
    from jackblack_db.games.doudizhu.plays import legal_plays

    plays = legal_plays(" ".join(hand), over)
    if plays or outlet.format != "table":
        rows = [(play.cards, play.pattern, play.lowest_rank, play.length) for play in plays]
        outlet.rows(("cards", "pattern", "lowest_rank", "length"), rows)
    else:
        outlet.text(["Nothing in this hand beats that play: pass.\n"])


@app.command(epilog=example("doudizhu beats 4443 333A", "doudizhu beats '3 3 3 3' 22"))
@grouping
def beats(
    *,
    play: Annotated[str, Argument(metavar="PLAY", help="The play that follows.")],
    other: Annotated[str, Argument(metavar="OTHER", help="The play on the table.")],
    outlet: Outlet,
) -> None:
    """Say whether PLAY beats OTHER, and why. Quote a play that has spaces."""
    from jackblack_db.games.doudizhu.plays import compare_plays

    ruling = compare_plays(play, other)
    if outlet.format == "json":
        outlet.text([json_document(ruling)])
    elif outlet.format == "csv":
        outlet.records([ruling])
    else:
        answer = "yes" if ruling["beats"] else "no"
        outlet.text([paragraph(f"{answer}: {ruling['reason']}")])


@app.command(epilog=example("doudizhu sweep --vary Player1=greedy,random --trials 60 --seed 1"))
@grouping
def sweep(
    *,
    stopped: Stopped = None,
    players: Players = None,
    rules: Annotated[Record, RuleOptions(Rules)],
    sweeping: SeatedSweeping,
) -> None:
    """Play many games on the same deals, and keep only counts.

    An axis is a player's name for their strategy, or `policy`.
    """
    sweeping.play(
        "doudizhu",
        lambda: api.doudizhu_setup(_seated(players), **rules),
        rules,
        sweep=stopped,
        has_table=bool(players),
    )


def _seated(players: list[str] | None) -> list[api.Player] | None:
    """Read the --player options, or return None for the usual table."""
    from jackblack_db.engine.user_code import seated, split_at_equals

    parts = [split_at_equals(text) for text in players or ()]
    for _, equals, strategy in parts:
        if not equals:
            raise InputError(
                f"--player takes NAME=STRATEGY, such as Ann=greedy, not {quoted(strategy)}."
            )
    return [seated(checked_name(name), strategy) for name, _, strategy in parts] or None
