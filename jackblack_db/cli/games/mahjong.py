"""`mahjong`: analyse hands, shuffle and count tiles, and deal or play games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Argument, Option

import jackblack_db as api
from jackblack_db.cli.console import say, tell
from jackblack_db.cli.options import command_group, example
from jackblack_db.cli.outlets import Outlet
from jackblack_db.cli.signatures import grouping
from jackblack_db.cli.simulation import GameCommands, Playing, Table, player_with_strategy
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import counted
from jackblack_db.games.mahjong.analysis import HandAnalysis, analyse_hand
from jackblack_db.games.mahjong.position import Outlook
from jackblack_db.games.mahjong.rules import Rules
from jackblack_db.games.mahjong.tiles import NAMES, compact
from jackblack_db.output.tables import Rows, json_document, table_lines

_STATES = {-1: " (complete)", 0: " (ready)"}

app = command_group("mahjong", "Analyse Mahjong hands, and deal or play games.", "mahjong simulate")
_commands = GameCommands(app, "mahjong", Rules)

_TILES = Argument(
    metavar="TILES...", help="Such as 123m 406p 11z, 東東, 🀇🀈🀉, or hex codes (0x16, 16)."
)


def advice_lines(analysis: HandAnalysis) -> Iterator[str]:
    shanten, left = analysis["shanten"], counted(analysis["tiles_left"], "tile")
    yield f"Shanten {shanten}{_STATES.get(shanten, '')}: {analysis['hand']}\n"
    if analysis["discards"]:
        yield "\n"
        yield from table_lines(*advice_rows(analysis))
    elif analysis["improving"]:
        yield f"{'Improved' if shanten else 'Completed'} by {left}: {_improving(analysis)}\n\n"
        rows = [(tile["tile"], tile["left"]) for tile in analysis["improving"]]
        yield from table_lines(("tile", "left"), rows)
    else:
        yield "No tile that is left improves it.\n"


def advice_rows(analysis: HandAnalysis) -> tuple[Sequence[str], Rows]:
    """Return headings, and a row for each discard, or for each improving tile if there is none."""
    if analysis["discards"]:
        return ("discard", "shanten", "tiles_left", "improving"), [
            (discard["discard"], discard["shanten"], discard["tiles_left"], _improving(discard))
            for discard in analysis["discards"]
        ]
    return ("shanten", "tile", "left"), [
        (analysis["shanten"], tile["tile"], tile["left"]) for tile in analysis["improving"]
    ]


def _improving(outlook: Outlook) -> str:
    return compact(tile["tile"] for tile in outlook["improving"])


@dataclass(frozen=True)
class _FourWinds(Table):
    players: Annotated[
        list[str] | None,
        Option(
            "--player",
            metavar="NAME=STRATEGY",
            help="efficient, random or FILE.py. Give four in seat order, or any of the winds.",
        ),
    ] = None

    @property
    def is_given(self) -> bool:
        return bool(self.players)

    def setup(self, _game: "api.Game", _command: Playing, /, **keywords: Any) -> api.Setup:
        players = [player_with_strategy(text, "East=random") for text in self.players or ()]
        return api.mahjong_setup(players, **keywords)


_commands.add_simulate(
    _FourWinds,
    "Deal four hands a trial or play them out, store every tile, and print the report.",
    "mahjong simulate --trials 100 --seed 1",
    "mahjong simulate --play-out yes --player East=random --seed 1",
)


@app.command(epilog=example("mahjong shuffle --seed 1", "mahjong shuffle 123m 456p 11z"))
def shuffle(
    tiles: Annotated[list[str] | None, _TILES] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="The same seed gives the same order.")
    ] = None,
) -> None:
    """Shuffle the tiles given, or else a fresh wall, and print their codes."""
    given = api.parse_tiles(" ".join(tiles)) if tiles else None
    chosen_seed = seed_or_new(seed)
    say(" ".join(f"{code:02X}" for code in api.shuffle_tiles(given, chosen_seed)))
    if seed is None:
        tell(f"Shuffled with --seed {chosen_seed}.")


@app.command(epilog=example("mahjong count 123m 456p 11z 0x16"))
@grouping
def count(tiles: Annotated[list[str], _TILES], outlet: Outlet) -> None:
    """Print how many tiles there are of each of the 42 kinds."""
    counts = api.count_tiles(api.parse_tiles(" ".join(tiles)))
    rows = [(n, f"0x{code:02X}", name, counts[n]) for n, (code, name) in enumerate(NAMES.items())]
    outlet.rows(("index", "code", "tile", "count"), rows)


@app.command(
    epilog=example("mahjong analyse 23m 456p 789s 11z 555z", "mahjong analyse 3457m 11p 46s")
)
@grouping
def analyse(
    *,
    tiles: Annotated[list[str], _TILES],
    seen: Annotated[
        list[str] | None,
        Option(metavar="TILES", help="Tiles visible elsewhere. Quote them if they have spaces."),
    ] = None,
    outlet: Outlet,
) -> None:
    """Print a hand's shanten, and the tiles that improve it or the best discards.

    13 tiles get the tiles that improve them, and 14 get their discards, best first. Leave out
    called melds, or write them in brackets, as z666=, or after '#'.
    """
    analysis = analyse_hand(
        " ".join(tiles), seen=[c for text in seen or () for c in api.parse_tiles(text)]
    )
    if seen:
        # Without quotes, all but the first word of them would have joined the hand.
        tell(f"Seen elsewhere: {' '.join(seen)}. Any other tiles given are in the hand.")
    if outlet.format == "json":
        outlet.text([json_document(analysis)])
    elif outlet.format == "csv":
        outlet.rows(*advice_rows(analysis))
    else:
        outlet.text(advice_lines(analysis))


_commands.add_sweep(
    _FourWinds,
    "Deal or play many times on the same walls, and keep only counts.\n\n"
    "With --play-out yes, an axis is a player's name for their strategy, or `policy`.",
    "mahjong sweep --trials 100 --seed 1",
    "mahjong sweep --play-out yes --vary East=efficient,random --trials 60 --seed 1",
)
