"""The tables of tournaments, which keep counts instead of cards, as sweeps do."""

from sqlalchemy import CheckConstraint, ColumnClause, ForeignKey

from jackblack_db.store.schema.declaration import Model, child_of, key, optional, required
from jackblack_db.store.schema.game_models import definition_columns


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
    behind_best = optional(float, "How much less it wins than the best play, if that is known.")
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
