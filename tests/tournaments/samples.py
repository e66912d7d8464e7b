from pathlib import Path

import jackblack_db as api
from tests.helpers import write

SMALL = ("--deck=small.deck", "--trials=40", "--seed=1")
FIGURES = ("rank", "win_rate", "win_low", "win_high", "wins", "by_seat", "head_to_head", "beats")


def small_deck():
    return write("small.deck", "".join(api.deck_lines(api.new_deck(40, seed=1))))


def hitting_to(limit):
    return f'def decide(view):\n    return "hit" if view.total <= {limit} else "stand"\n'


def write_class(folder="class", **sources):
    """Write a small deck, and a file for each name. A number stands for a max hit."""
    small_deck()
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, source in sources.items():
        write(f"{folder}/{name}.py", hitting_to(source) if isinstance(source, int) else source)
    return folder


def standings(cli, *arguments):
    return {row["name"]: row for row in cli("tournament", *arguments, "--format=json").json}


def figures(rows):
    ranked = (row for row in rows.values() if row["status"] == "ranked")
    return {row["name"]: [row[key] for key in FIGURES] for row in ranked}
