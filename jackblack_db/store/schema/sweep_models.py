"""The tables of sweeps and tournaments, which keep counts instead of cards."""

from sqlalchemy import CheckConstraint, ColumnClause, ForeignKey

from jackblack_db.store.schema.declaration import Model, child_of, key, optional, required
from jackblack_db.store.schema.game_models import definition_columns


def _sweep_id() -> ColumnClause[int]:
    return key("The sweep.", ForeignKey("sweeps.id", ondelete="CASCADE"))


class SweepRow(Model, table="sweeps", autoincrement=True):
    """A sweep: the same shuffles, played at every point of a grid."""

    __table_args__ = (CheckConstraint("trials > 0", name="trials"),)

    id = key("The sweep's number in this file, never reused.")
    uid = required(str, "A UUID, the same in every file.", unique=True)
    created_at = required(str, "When it was started, in UTC.")
    deck_id = required(int, "The first point's deck.", ForeignKey("decks.id"))
    deck_source = required(str, "Where the deck came from.")
    seed = required(int, "The seed that every point shares.")
    trials = required(int, "The number of trials at each point.")
    rules = required(dict, "The first point's rule options.")
    version = required(str, "The release of jackblack-db that started it.")


class SweepPlayerRow(Model, table="sweep_players", clustered=True):
    """A player of a sweep, and the max hits that they play."""

    sweep_id = _sweep_id()
    seat = key("The place at the table, before any rotation.")
    name = required(str, "The player's name.")
    first_max_hit = optional(int, "Their lowest max hit; NULL unless they have one at every point.")
    last_max_hit = optional(
        int, "Their highest max hit; the same as the lowest if it is not varied."
    )
    vary_no = optional(int, "Which `--vary` named them, if any.")


class SweepPointRow(Model, table="sweep_points", clustered=True):
    """A player at a point of the grid. Only finished points have rows."""

    __table_args__ = (child_of("sweep_players", "sweep_id", "seat"),)

    sweep_id = key("The sweep.")
    point_no = key("The point; the last axis changes fastest.")
    seat = key("The player.")
    max_hit = optional(int, "Their max hit there, if they have one.")


class SweepCountRow(Model, table="sweep_counts", clustered=True):
    """A player's outcomes at a point, counted over one block of trials and any rotations."""

    __table_args__ = (child_of("sweep_points", "sweep_id", "point_no", "seat"),)

    sweep_id = key("The sweep.")
    point_no = key("The point.")
    seat = key("The player.")
    block_no = key(
        "The block. With T trials there are B = min(T, 200), and block b ends at trial ⌊bT/B⌋."
    )
    wins = required(int, "Hands won.")
    ties = required(int, "Hands tied.")
    losses = required(int, "Hands lost, busts included.")
    busts = required(int, "Hands bust; 0 in a game without busts.")


class SweepDetailRow(Model, table="sweep_details", clustered=True):
    """A sweep's game, label, note and options. Each sweep has one row."""

    sweep_id = _sweep_id()
    game = required(str, "The game's name, such as `jackblack`.")
    label = optional(str, "Your own name for the sweep.", unique=True)
    note = optional(str, "Your own free text.")
    rotates_seats = required(bool, "1 if every rotation of the seats is played.")
    precision = optional(float, "`--precision`, as a fraction, or in the unit of a game's goal.")
    keeps_rotations = required(bool, "0 if it has no `sweep_rotations`.", server_default="1")
    keeps_cases = required(bool, "0 if it has no `sweep_cases`.", server_default="1")


class SweepGameRow(Model, table="sweep_games"):
    """The game of a sweep, if it is not built in."""

    __table_args__ = definition_columns()

    sweep_id = _sweep_id()


class SweepTagRow(Model, table="sweep_tags", clustered=True):
    """A tag on a sweep."""

    sweep_id = _sweep_id()
    tag = required(str, "The tag's text.", primary_key=True)


class SweepGridRow(Model, table="sweep_grid", clustered=True):
    """What is played at a point of the grid, finished or not."""

    sweep_id = _sweep_id()
    point_no = key("The point.")
    settings = required(str, "The varied values in JSON, keyed as in `--vary`.")
    players = required(list, "For each seat, its `max_hit` and `settings` as in `players`.")
    rules = required(dict, "The rule options.")
    deck_id = required(int, "The deck.", ForeignKey("decks.id"))
    deck_source = required(str, "Where the deck came from.")


class SweepMeasureRow(Model, table="sweep_measures", clustered=True):
    """A figure that a sweep keeps."""

    sweep_id = _sweep_id()
    measure_no = key("The measure's number in this sweep.")
    name = required(str, "Its name in reports, such as `win_rate`.")
    kind = required(str, "`rate`, `mean`, `return`, `money` or `count`.")
    scope = required(
        str, "Whose it is: each `player`'s, the `table`'s, or each `seat`'s as players rotate."
    )


class SweepSampleRow(Model, table="sweep_samples", clustered=True):
    """A measure at a point, over one block of trials, unless `sweep_counts` already gives it."""

    __table_args__ = (
        child_of("sweep_grid", "sweep_id", "point_no"),
        child_of("sweep_measures", "sweep_id", "measure_no"),
    )

    sweep_id = key("The sweep.")
    point_no = key("The point.")
    measure_no = key("The measure.")
    seat = key("The player or the seat; 0 for the whole table.")
    block_no = key("The block, as in `sweep_counts`; 0 for a total over all blocks.")
    numerator = optional(int, "The count; NULL for a maximum over no values.")
    denominator = optional(int, "What it is out of; NULL for a total.")


class SweepRotationRow(Model, table="sweep_rotations", clustered=True):
    """A ratio at a point, over one block of trials in one rotation of the seats.

    A sweep with `--rotate-seats` has these rows, unless its `keeps_rotations` is 0.
    """

    __table_args__ = (
        child_of("sweep_grid", "sweep_id", "point_no"),
        child_of("sweep_measures", "sweep_id", "measure_no"),
    )

    sweep_id = key("The sweep.")
    point_no = key("The point.")
    measure_no = key("The measure.")
    seat = key("The player or the seat; 0 for the whole table.")
    rotation_no = key("The rotation: the player of this number sits first.")
    block_no = key("The block, as in `sweep_counts`.")
    numerator = required(int, "The count.")
    denominator = required(int, "What it is out of.")


class SweepCaseRow(Model, table="sweep_cases", clustered=True):
    """A player's counter in one case, over all of a point's trials. A total of 0 has no row.

    In Blackjack a case is a count at the bet.
    """

    __table_args__ = (child_of("sweep_points", "sweep_id", "point_no", "seat"),)

    sweep_id = key("The sweep.")
    point_no = key("The point.")
    seat = key("The player.")
    case_value = key("The case.")
    counter = required(str, "The counter's name.", primary_key=True)
    amount = required(int, "Its total.")


class SweepStandingRow(Model, table="sweep_standings", clustered=True):
    """A player's objective at a point. Only a finished sweep has rows."""

    __table_args__ = (child_of("sweep_grid", "sweep_id", "point_no"),)

    sweep_id = key("The sweep.")
    point_no = key("The point.")
    seat = key("The player; 0 if the sweep's figure is the whole table's.")
    objective = required(str, "The figure by which the sweep is ranked, such as `score`.")
    value = optional(float, "That figure; NULL if there is no sound one.")
    low = optional(float, "The low end of its 95% interval.")
    high = optional(float, "The high end.")
    standing = optional(str, "`best` or `as good`, as in the sweep's report.")
    better = optional(str, "`higher` or `lower`; NULL if neither end is better.")
    is_leader = optional(bool, "1 for the one that the report names as best, or as highest.")
    strategy_hash = optional(str, "The SHA-256 of the strategy's files, if it has any.")


class SweepExactRow(Model, table="sweep_exact", clustered=True):
    """An exact figure of a user's game, worked out at the start, since stored code is never run."""

    __table_args__ = (child_of("sweep_grid", "sweep_id", "point_no"),)

    sweep_id = key("The sweep.")
    point_no = key("The point.")
    seat = key("The player.")
    measure = required(str, "The figure's name, such as `win_rate`.", primary_key=True)
    value = required(float, "Its exact value.")


class SweepProgressRow(Model, table="sweep_progress", clustered=True):
    """How far an unfinished point has got. The row is deleted when the point is finished."""

    __table_args__ = (child_of("sweep_grid", "sweep_id", "point_no"),)

    sweep_id = key("The sweep.")
    point_no = key("The point.")
    rotation_no = key("The rotation; 1 if the seats do not rotate.")
    trials = required(int, "How many trials have been played, from the first.")
    counts = required(
        str, "For `--resume`: a JSON list of the game's counters for each block begun."
    )


def _tournament_id() -> ColumnClause[int]:
    return key("The tournament.", ForeignKey("tournaments.id", ondelete="CASCADE"))


class TournamentRow(Model, table="tournaments", autoincrement=True):
    """A tournament: the same shuffles, played at every table of a field of entrants."""

    __table_args__ = (CheckConstraint("trials > 0", name="trials"),)

    id = key("The tournament's number in this file, never reused.")
    uid = required(str, "A UUID, the same in every file.", unique=True)
    created_at = required(str, "When it was started, in UTC.")
    game = required(str, "The game's name, such as `jackblack`.")
    label = optional(str, "Your own name for the tournament.", unique=True)
    note = optional(str, "Your own free text.")
    deck_id = required(int, "The deck.", ForeignKey("decks.id"))
    deck_source = required(str, "Where the deck came from.")
    seed = required(int, "The seed that every table shares.")
    trials = required(int, "The number of trials at each table.")
    rules = required(dict, "The rule options.")
    version = required(str, "The release of jackblack-db that started it.")
    seats = required(int, "How many entrants sit at a table.")
    house = required(list, "The names of the game's house seats, such as a dealer.")
    blocks = required(int, "With T trials in B blocks, block b ends at trial ⌊bT/B⌋.")
    precision = optional(float, "`--precision`, as a fraction, or in the unit of a game's goal.")
    time_limit = required(float, "The seconds allowed for a decision.")


class TournamentGameRow(Model, table="tournament_games"):
    """The game of a tournament, if it is not built in."""

    __table_args__ = definition_columns()

    tournament_id = _tournament_id()


class TournamentTagRow(Model, table="tournament_tags", clustered=True):
    """A tag on a tournament."""

    tournament_id = _tournament_id()
    tag = required(str, "The tag's text.", primary_key=True)


class TournamentEntrantRow(Model, table="tournament_entrants", clustered=True):
    """An entrant, with its source, and why it was put out if it was."""

    tournament_id = _tournament_id()
    entrant_no = key("The entrant, in order of name.")
    name = required(str, "The entrant's name.")
    max_hit = optional(int, "As in `players`.")
    settings = optional(dict, "As in `players`, with the `source` of a user's strategy.")
    behind_best = optional(
        float, "How far it is behind the best play; in your game, its exploitability."
    )
    is_repeatable = required(bool, "0 if it answered differently when trials were replayed.")
    status = required(str, "`ranked`, or what it did to be put out, such as `timed out`.")
    reason = optional(str, "The error, or what else went wrong.")
    trial_no = optional(int, "The trial in which it failed.")
    file = optional(str, "Its own file in which it failed.")
    line_no = optional(int, "The line's number in that file.")
    line = optional(str, "That line's text.")
    failed_at = optional(dict, "The names at the `table` where it failed, and the `seed`.")


class TournamentSeatRow(Model, table="tournament_seats", clustered=True):
    """An entrant at a table. Its counts are NULL until the table has been played."""

    __table_args__ = (child_of("tournament_entrants", "tournament_id", "entrant_no"),)

    tournament_id = key("The tournament.")
    entrant_no = key("The entrant.")
    table_no = key("The table.")
    seat = required(int, "The entrant's place at that table.")
    wins = optional(int, "Hands won.")
    ties = optional(int, "Hands tied.")
    losses = optional(int, "Hands lost.")
    by_block = optional(str, "For each of the game's counters, its count in each block, in JSON.")


class TournamentStandingRow(Model, table="tournament_standings", clustered=True):
    """A ranked entrant's result. Only a finished tournament has rows."""

    __table_args__ = (child_of("tournament_entrants", "tournament_id", "entrant_no"),)

    tournament_id = key("The tournament.")
    entrant_no = key("The entrant.")
    rank = required(int, "Its rank, which is shared where chance could explain the gap.")
    win_rate = optional(float, "The mean of its win rates at each table.")
    win_low = optional(float, "The low end of that mean's 95% interval.")
    win_high = optional(float, "The high end.")
    goal = optional(float, "Likewise the mean of the game's goal, if that ranks it and not wins.")
    goal_low = optional(float, "The low end of that mean's 95% interval.")
    goal_high = optional(float, "The high end.")
    is_leader = optional(bool, "1 if nobody did better.")
    strategy_hash = optional(str, "The SHA-256 of the strategy's files, if it has any.")
