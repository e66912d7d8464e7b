"""`deck`: make, check and export deck files."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit, tell
from jackblack_db.cli.games.jackblack_inputs import PlayerOptions
from jackblack_db.cli.options import command_group, example
from jackblack_db.cli.outlets import Outlet
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_CARDS
from jackblack_db.core.pages import Section
from jackblack_db.core.runs import Record
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import whole_number
from jackblack_db.games.jackblack.rules import Rules
from jackblack_db.output.tables import section_lines, table_lines, values_of

app = command_group("deck", "Make, check and export JackBlack deck files.", "deck new --size 40")


@app.command(
    epilog=example(
        "deck new --size 200 --mix 2:1:1 --seed 7 --output new.deck",
        "deck new --edge-cases --player Ann=20 --player Bob=25 --output hard.deck",
    )
)
@grouping
def new(
    *,
    size: Annotated[int, Option(metavar="N", help="The number of cards.")] = 300,
    mix: Annotated[
        str, Option(metavar="N:W:S", help="The proportions of numbers, words and symbols.")
    ] = "2:1:1",
    seed: Annotated[
        int | None, Option(metavar="N", help="The same seed makes the same deck.")
    ] = None,
    edge_cases: Annotated[
        bool, Option("--edge-cases", help="Lay out a short deck of hard cases for the players.")
    ] = False,
    player_options: PlayerOptions,
    rules: Annotated[Record, RuleOptions(Rules)],
    output: options.Output = None,
    force: options.Force = False,
) -> None:
    """Make a deck file: a random one, or one that tests a program."""
    if edge_cases:
        warn_of_unused(["--size", "--mix", "--seed"], "here: nothing in this deck is random")
        _write(_edge_case_deck(player_options.read(rules), rules), output, force)
        return
    if player_options.is_given or rules:
        raise InputError("Players and rules do not affect a random deck. Add --edge-cases.")
    shares = [
        whole_number("Each share of --mix", share.strip(), 0, MAX_CARDS)
        for share in mix.replace(",", ":").split(":")
    ]
    chosen = seed_or_new(seed)
    _write(api.new_deck(size, shares, chosen), output, force)
    if seed is None:
        tell(f"Made with --seed {chosen}.")


@app.command(epilog=example("deck show my.deck", "deck show my.deck --player A=20 --player B=25"))
@grouping
def show(
    *,
    file: Annotated[Path, Argument(metavar="FILE", help="A deck file.")],
    player_options: PlayerOptions,
    rules: Annotated[Record, RuleOptions(Rules)],
    outlet: Outlet,
) -> None:
    """Check a deck file, and show its make-up.

    Given players, it shows which edge cases they reach; CSV and JSON then have only those.
    """
    deck = api.read_deck(file)
    rows: list[api.EdgeCase] = []
    if player_options.is_given or rules:
        rows = api.edge_cases(api.jackblack_setup(deck, player_options.read(rules), **rules))
    if outlet.format != "table":
        outlet.records(rows or api.deck_make_up(deck))
        return
    lines: list[str] = []
    if rows:
        reached = [row for row in rows if row["reached"]]
        title = f"These players reach {len(reached)} of {len(rows)} edge cases."
        cells = [
            (row["description"], "yes" if row["reached"] else "no", row["round"], row["player"])
            for row in rows
        ]
        lines += section_lines([Section(title, ("case", "reached", "round", "player"), cells)])
    make_up = api.deck_make_up(deck)
    columns = list(make_up[0])
    lines += table_lines(columns, values_of(make_up, columns), outlet.width)
    outlet.text([*lines, f"\nFingerprint: {deck.fingerprint}\n"])


@app.command(epilog=example("deck export latest --trial 1 --output played.deck"))
def export(
    run: options.RunArgument,
    trial: Annotated[
        int | None, Option(metavar="N", help="That trial's cards in the order played.")
    ] = None,
    output: options.Output = None,
    force: options.Force = False,
    db: options.Db = None,
) -> None:
    """Write a run's stored deck, or one trial's shuffle of it, as a deck file."""
    database = api.open(db)
    found = api.get_run(database, run)
    if trial is not None:
        _write(api.played_deck(database, found, trial), output, force)
        return
    _write(api.stored_deck(database, found.deck_fingerprint), output, force)
    if found.seed is not None:
        tell(
            f"Run {found.id} was shuffled, and this is the unshuffled deck.\n"
            "Add --trial N for a trial's cards in the order played."
        )


def _edge_case_deck(players: list[api.Player], rules: Record) -> api.Deck:
    deck = api.edge_case_deck(players, **rules)
    for row in api.edge_cases(api.jackblack_setup(deck, players, **rules)):
        if not row["reached"]:
            tell(f"Warning: These players cannot meet {row['description']}.")
    return deck


def _write(deck: api.Deck, output: Path | None, force: bool) -> None:
    options.refuse_unless_forced(output, force=force)
    emit(api.deck_lines(deck), output)
