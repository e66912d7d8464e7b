"""Checking the terms that a user sets for a tournament."""

from jackblack_db.core.cards import Deck
from jackblack_db.core.checks import as_played, check_sampling
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_SECONDS_PER_DECISION
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Record, Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.engine.game import Game
from jackblack_db.stats.precision import checked_precision
from jackblack_db.studies.tournaments.tournament import Contest


def contest_of(
    game: Game,
    rules: Record,
    deck: Deck | FilePath | None,
    seats: int | None,
    trials: int,
    precision: float | str | None,
    seed: int | None,
    time_limit: float,
) -> Contest:
    """Return a contest that has no entrants yet."""
    if game.counting.entrant is None:
        raise InputError(
            f"{game.shown_name} has no tournaments, since its strategies do not play against each "
            "other. A sweep can compare them."
        )
    read, seed = game.rules.read(rules), seed_or_new(seed)
    setup = Setup(game.name, game.deck_for(read), [], read.stored(), seed, trials)
    check_sampling(setup)
    return Contest(
        game=game,
        deck=_checked_deck(game, setup, deck),
        rules=read.stored(),
        seats=_checked_seats(game, seats),
        house=list(game.seats[len(game.seats) - game.house_seats :]),
        seed=seed,
        trials=trials,
        precision=None if precision is None else checked_precision(precision, game.counting.main),
        time_limit=checked_time_limit(time_limit),
    )


def checked_time_limit(seconds: object) -> float:
    if not isinstance(seconds, int | float) or not 0 < seconds <= MAX_SECONDS_PER_DECISION:
        raise InputError(
            f"--time-limit must be above 0 and at most {MAX_SECONDS_PER_DECISION:,} seconds, "
            f"not {seconds!r}."
        )
    return float(seconds)


def _checked_deck(game: Game, usual: Setup, deck: Deck | FilePath | None) -> Deck:
    if with_deck := game.counting.table_axes.get("deck"):
        usual = with_deck(usual, deck)
    elif deck is not None:
        raise InputError(f"{game.shown_name} is played only with its own cards. Leave out --deck.")
    if game.check_deck:
        game.check_deck(usual.deck)
    return as_played(usual).deck


def _checked_seats(game: Game, seats: int | None) -> int:
    sizes = sorted({size - game.house_seats for size in (len(game.seats), *game.table_sizes)})
    if seats is not None and seats not in sizes:
        allowed = ", ".join(map(str, sizes))
        raise InputError(f"In {game.shown_name}, --seats can be {allowed}, but not {seats}.")
    return sizes[0] if seats is None else seats
