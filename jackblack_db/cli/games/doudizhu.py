"""`doudizhu`: classify, list and compare plays, and simulate games."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Argument, Exit, Option

import jackblack_db as api
from jackblack_db.cli.console import emit
from jackblack_db.cli.options import command_group, example
from jackblack_db.cli.outlets import Outlet
from jackblack_db.cli.signatures import grouping
from jackblack_db.cli.simulation import (
    GameCommands,
    Playing,
    Table,
    player_with_strategy,
)
from jackblack_db.core.errors import InputError
from jackblack_db.games.doudizhu.rules import Rules
from jackblack_db.output.tables import json_document, paragraph

app = command_group(
    "doudizhu",
    "Classify, list and compare plays of Dou Dizhu, and simulate it.",
    "doudizhu simulate",
)

_commands = GameCommands(app, "doudizhu", Rules)


@dataclass(frozen=True)
class _Players(Table):
    players: Annotated[
        list[str] | None,
        Option(
            "--player",
            metavar="NAME=STRATEGY",
            help="greedy, random or FILE.py. Give all three, in seat order.",
        ),
    ] = None

    @property
    def is_given(self) -> bool:
        return bool(self.players)

    def setup(self, _game: "api.Game", _command: Playing, /, **keywords: Any) -> api.Setup:
        players = [player_with_strategy(text, "Ann=greedy") for text in self.players or ()]
        return api.doudizhu_setup(players or None, **keywords)


_commands.add_simulate(
    _Players,
    "Play whole games, store every card and play, and print the report.",
    "doudizhu simulate --policy random --trials 100 --seed 1",
    "doudizhu simulate --bidding yes --seed 1",
)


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
    plays = api.legal_plays(" ".join(hand), over)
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
    ruling = api.compare_plays(play, other)
    if outlet.format == "json":
        outlet.text([json_document(ruling)])
    elif outlet.format == "csv":
        outlet.records([ruling])
    else:
        answer = "yes" if ruling["beats"] else "no"
        outlet.text([paragraph(f"{answer}: {ruling['reason']}")])


_commands.add_sweep(
    _Players,
    "Play many games on the same deals, and keep only counts.\n\n"
    "An axis is a player's name for their strategy, or `policy`.",
    "doudizhu sweep --vary Player1=greedy,random --trials 60 --seed 1",
)
