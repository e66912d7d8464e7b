"""The most that a user can ask for. Each is checked before any work starts."""

from jackblack_db.core.errors import InputError

MAX_FILE_BYTES = 256 * 2**20
MAX_CARDS = 10_000_000
MAX_LINES = 3 * MAX_CARDS
MAX_WORD_LENGTH = 100
MAX_NAME_LENGTH = 100
MAX_NOTE_LENGTH = 10_000
MAX_SEED = 2**63 - 1
MAX_TRIALS = 1_000_000_000
MAX_STORED_DRAWS = 2_000_000_000
MAX_RUNS_COMPARED = 100
MAX_ODDS_STATES = 250_000
MAX_GRID_POINTS = 10_000
MAX_SWEEP_DRAWS = 10**14
MAX_ENTRANTS = 500
MAX_SECONDS_PER_DECISION = 3_600
MAX_JOBS = 1_024
MAX_WAR_TURNS = 1_000_000
MAX_BLACKJACK_ROUNDS = 100_000_000
MAX_STEPS_PER_TRIAL = 200_000
MAX_DRAWS_PER_TRIAL = 2 * MAX_CARDS
MAX_SECONDS_PER_STEP = 20
MAX_COUNT = 1_000_000_000
MAX_CENTS = 1_000_000_000

# A tournament's defaults are here so that --help need not import what plays one.
USUAL_TRIALS_PER_TABLE = 100
USUAL_TIME_LIMIT = 2.0


def check_range(what: str, value: int | None, low: int, high: int) -> int:
    """Return `value` if it is a whole number from `low` to `high`."""
    if not isinstance(value, int) or isinstance(value, bool) or not low <= value <= high:
        raise InputError(f"{what} must be a whole number from {low:,} to {high:,}, not {value!r}.")
    return value


def check_counted_draws(expected: int) -> None:
    if expected > MAX_SWEEP_DRAWS:
        raise InputError(f"That is about {expected:,} draws, and the limit is {MAX_SWEEP_DRAWS:,}.")


def check_stored_draws(expected: int) -> None:
    if expected > MAX_STORED_DRAWS:
        raise InputError(
            f"This run would store about {expected:,} draws, and the limit is "
            f"{MAX_STORED_DRAWS:,}. Ask for fewer trials."
        )
