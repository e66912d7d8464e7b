"""Checks of the inputs that every game has: sampling, players, labels, tags and notes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import replace

from jackblack_db.core.cards import Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_NOTE_LENGTH, MAX_SEED, MAX_TRIALS, check_range
from jackblack_db.core.runs import LATEST, Naming, Player, Run, Setup
from jackblack_db.core.text import checked_line, normalised, printable, quoted, refuse_controls


def check_sampling(setup: Setup | Run) -> None:
    """Check the number of trials and the seed. Only a single trial may be played without a seed."""
    check_range("The number of trials", setup.trials, 1, MAX_TRIALS)
    if setup.seed is not None or setup.trials > 1:
        seed_of(setup)


def seed_of(setup: Setup | Run) -> int:
    """Return the checked seed of a setup that must be shuffled."""
    return check_range("The seed", setup.seed, 0, MAX_SEED)


def checked_name(name: str) -> str:
    name = checked_line("A name", name)
    if len(name.split()) > 1:
        raise InputError(f"A name is one word, not {quoted(name)}.")
    return name


def check_table(players: Sequence[Player], fewest: int, most: int, *traits: str) -> None:
    """Check the number of players, and that their names differ.

    `traits` names the settings that the game uses. Any other is refused, because it would be stored
    and then ignored.
    """
    if not fewest <= len(players) <= most:
        needed = f"{fewest} to {most}" if fewest < most else most
        raise InputError(f"The game needs {needed} players, not {len(players)}.")
    for name, uses in Counter(player.name for player in players).items():
        if uses > 1:
            raise InputError(f"The name {quoted(name)} is used twice.")
    for player in players:
        for name, value in {"max_hit": player.max_hit, **(player.settings or {})}.items():
            if value is not None and name not in traits:
                raise InputError(f"Player {quoted(player.name)} cannot have {quoted(name)} here.")


def as_played(setup: Setup) -> Setup:
    """Return a copy with checked names, so that later changes by the caller cannot affect play."""
    for player in setup.players:
        refuse_controls(f"The name {quoted(player.name)}", player.name)
    players = [
        replace(p, name=checked_name(p.name), settings=deepcopy(p.settings)) for p in setup.players
    ]
    deck = Deck(list(setup.deck.cards), printable(setup.deck.source))
    return replace(setup, deck=deck, players=players, rules=dict(setup.rules))


def is_reference(text: str) -> bool:
    """Whether the text names a study by its kind and number, as `sweep:3` does."""
    return bool(re.fullmatch(rf"(run|sweep|tournament|marking|log): *([0-9]+|{LATEST})", text))


def checked_label(label: str) -> str:
    label = checked_line("A label", label)
    if label.isdigit() or label == LATEST:
        raise InputError(
            f"A label cannot be all digits or '{LATEST}': {quoted(label)} would name another run."
        )
    if is_reference(label):
        raise InputError(f"A label cannot be {quoted(label)}, which would name another study.")
    return label


def checked_tags(tags: Iterable[str]) -> list[str]:
    return sorted({checked_line("A tag", tag) for tag in tags})


def checked_note(note: str) -> str:
    note = normalised(note)
    refuse_controls("The note", note.replace("\n", "").replace("\r", "").replace("\t", ""))
    if len(note) > MAX_NOTE_LENGTH:
        raise InputError(f"A note has at most {MAX_NOTE_LENGTH:,} characters, not {len(note):,}.")
    return note


def checked_naming(label: str | None, tags: Iterable[str], note: str | None) -> Naming:
    return Naming(
        None if label is None else checked_label(label),
        checked_tags(tags),
        checked_note(note) if note else None,
    )
