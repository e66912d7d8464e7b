"""`doudizhu`: classify plays, and simulate games."""

import sys
from collections.abc import Iterable, Iterator
from typing import Annotated

from typer import Argument, Exit, Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit
from jackblack_db.cli.options import command_group, example
from jackblack_db.cli.playing import RunOptions
from jackblack_db.core.errors import InputError
from jackblack_db.games.doudizhu.rules import PolicyName

app = command_group(
    "doudizhu", "Classify plays of Dou Dizhu, and simulate it.", "doudizhu simulate"
)


@app.command(epilog=example("doudizhu simulate --policy random --trials 100 --seed 1"))
def simulate(
    policy: Annotated[PolicyName, Option(help="How all three players choose.")] = "greedy",
    trials: options.Trials = 1,
    seed: options.Seed = None,
    label: options.Label = None,
    tags: options.Tags = None,
    note: options.Note = None,
    summary: options.Summary = False,
    full: options.Full = False,
    quiet: options.Quiet = False,
    db: options.Db = None,
) -> None:
    """Play whole games, store every card and play, and print the report."""
    setup = api.doudizhu_setup(trials=trials, seed=seed, policy=policy)
    RunOptions(db, label, tags, note, summary, full, quiet).store_and_print(setup)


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

    def answers(plays: Iterable[str], refusal: type[InputError]) -> Iterator[str]:
        nonlocal any_invalid
        for text in plays:
            try:
                play = api.classify(text)
                yield f"{play.pattern} {play.lowest_rank} {play.length}\n"
            except refusal as reason:
                any_invalid = True
                yield f"invalid ({str(reason).rstrip('.')})\n"

    if cards == ["-"]:
        # One bad line must not cost the answers to the others.
        emit(answers(sys.stdin, InputError), unbuffered=True)
    else:
        emit(answers([" ".join(cards)], api.NoPlayError))
    if any_invalid:
        raise Exit(1)
