"""`deck`: make, check and export deck files."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit, tell
from jackblack_db.cli.options import example
from jackblack_db.core.limits import MAX_CARDS
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import whole_number
from jackblack_db.render.output import refuse_existing

app = Typer(
    name="deck",
    help="Make, check and export JackBlack deck files.",
    no_args_is_help=True,
    epilog=example("deck new --size 40"),
)


@app.command(epilog=example("deck new --size 200 --mix 2:1:1 --seed 7 --output my.deck"))
def new(
    size: Annotated[int, Option(metavar="N", help="The number of cards.")] = 300,
    mix: Annotated[
        str, Option(metavar="N:W:S", help="The proportions of numbers, words and symbols.")
    ] = "2:1:1",
    seed: Annotated[
        int | None, Option(metavar="N", help="The same seed makes the same deck.")
    ] = None,
    output: options.Output = None,
    force: options.Force = False,
) -> None:
    """Make a random deck file."""
    shares = [
        whole_number("Each share of --mix", share.strip(), 0, MAX_CARDS)
        for share in mix.replace(",", ":").split(":")
    ]
    chosen = seed_or_new(seed)
    _write(api.new_deck(size, shares, chosen), output, force)
    if seed is None:
        tell(f"Made with --seed {chosen}.")


def _write(deck: api.Deck, output: Path | None, force: bool) -> None:
    if output is not None and not force:
        refuse_existing(output)
    emit(api.deck_lines(deck), output)
