"""What determines a run, and what is known about one that is stored."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from jackblack_db.core.cards import Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_NOTE_LENGTH, MAX_SEED, MAX_TRIALS, check_range
from jackblack_db.core.text import checked_line, counted, normalised, quoted, refuse_controls

Record = dict[str, Any]
"""A row of plain data, as it appears in JSON."""

LATEST = "latest"
SHORT_FINGERPRINT = 12


@dataclass(frozen=True)
class Player:
    """A player: `max_hit` is for JackBlack, and `settings` for the other games."""

    name: str
    max_hit: int | None = None
    settings: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Setup:
    """Everything that determines a run: the same setup always gives the same rows."""

    game: str
    deck: Deck
    players: Sequence[Player]
    rules: Mapping[str, Any]
    seed: int | None
    trials: int


@dataclass(frozen=True)
class Naming:
    """What a user writes about a run. None of it affects play."""

    label: str | None
    tags: Sequence[str]
    note: str | None


@dataclass(frozen=True)
class Run:
    """A stored run, without its cards. `players` is in seat order."""

    id: int
    uid: str
    game: str
    created_at: str
    label: str | None
    note: str | None
    deck_id: int
    deck_source: str
    deck_size: int
    deck_fingerprint: str
    seed: int | None
    trials: int
    rounds: int
    rules: Record
    version: str
    tags: list[str] = field(default_factory=list)
    players: list[Player] = field(default_factory=list)

    @property
    def names(self) -> dict[int, str]:
        """Each seat's player."""
        return {seat: player.name for seat, player in enumerate(self.players, 1)}


def run_record(run: Run) -> Record:
    players = [{"seat": seat, **asdict(player)} for seat, player in enumerate(run.players, 1)]
    return asdict(run) | {"players": players}


def describe_run(run: Run) -> dict[str, str]:
    """Each input that determined the run, in words."""
    fingerprint = run.deck_fingerprint[:SHORT_FINGERPRINT]
    return {
        "deck": f"{run.deck_source} ({counted(run.deck_size, 'card')}, {fingerprint})",
        "seed": "none (file order)" if run.seed is None else str(run.seed),
        "trials": str(run.trials),
        **{name.replace("_", " "): str(value) for name, value in run.rules.items()},
        **{f"seat {seat}": describe_player(player) for seat, player in enumerate(run.players, 1)},
    }


def describe_player(player: Player) -> str:
    traits = {"max hit": player.max_hit, **(player.settings or {})}
    shown = [f"{name} {value}" for name, value in traits.items() if isinstance(value, int | str)]
    return ", ".join([player.name, *shown])


def sampling_arguments(seed: int | None, trials: int) -> list[str]:
    return [] if seed is None else ["--seed", str(seed), "--trials", str(trials)]


def check_sampling(setup: Setup) -> None:
    check_range("The number of trials", setup.trials, 1, MAX_TRIALS)
    if setup.seed is not None or setup.trials > 1:
        seed_of(setup)


def seed_of(setup: Setup) -> int:
    """The seed of a setup that cannot be played unshuffled."""
    return check_range("The seed", setup.seed, 0, MAX_SEED)


def numbered_players(count: int) -> list[Player]:
    return [Player(f"Player{seat}") for seat in range(1, count + 1)]


def check_deck(setup: Setup, deck: Deck) -> None:
    """For a game that always shuffles the same cards."""
    if setup.deck.fingerprint != deck.fingerprint:
        raise InputError(f"This game is played only with its own {deck.source}.")
    seed_of(setup)


def option_arguments(rules: Mapping[str, Any]) -> list[str]:
    """Rules as the command-line options of the same names."""
    return [
        word
        for name, value in rules.items()
        for word in (f"--{name.replace('_', '-')}", str(value))
    ]


def checked_name(name: str) -> str:
    name = checked_line("A name", name)
    if len(name.split()) > 1:
        raise InputError(f"A name is one word, not {quoted(name)}.")
    return name


def check_table(players: Sequence[Player], fewest: int, most: int) -> None:
    """Refuse a table of the wrong size, or with a name that is unusable or used twice."""
    if not fewest <= len(players) <= most:
        raise InputError(f"The game needs {fewest} to {most} players, not {len(players)}.")
    for name, uses in Counter(checked_name(player.name) for player in players).items():
        if uses > 1:
            raise InputError(f"The name {quoted(name)} is used twice.")


def checked_label(label: str) -> str:
    label = checked_line("A label", label)
    if label.isdigit() or label == LATEST:
        raise InputError(
            f"A label cannot be all digits or '{LATEST}': {quoted(label)} would name another run."
        )
    return label


def checked_tags(tags: Iterable[str]) -> list[str]:
    if isinstance(tags, str):
        tags = [tags]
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
