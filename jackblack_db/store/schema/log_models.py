"""The tables of a log of real sessions."""

from sqlalchemy import ColumnClause, ForeignKey

from jackblack_db.store.schema.declaration import Model, key, optional, required


def _log_id() -> ColumnClause[int]:
    return key("The log.", ForeignKey("session_logs.id", ondelete="CASCADE"))


class LogRow(Model, table="session_logs", autoincrement=True):
    """A log: one player's real sessions, beside what their plan could expect."""

    id = key("The log's number in this file, never reused.")
    uid = required(str, "A UUID, the same in every file.", unique=True)
    created_at = required(str, "When it was first read, in UTC.")
    game = required(str, "The game's name: `blackjack`.")
    label = optional(str, "Your own name for the log.", unique=True)
    note = optional(str, "Your own free text.")
    deck_id = required(int, "The shoe of its usual table.", ForeignKey("decks.id"))
    deck_source = required(str, "Where that shoe came from.")
    rules = required(dict, "The rule options of its usual table.")
    name = required(str, "The player.")
    settings = required(dict, "The player's bet and strategy, as in `players`.")
    version = required(str, "The release of jackblack-db that first read it.")


class LogTagRow(Model, table="log_tags", clustered=True):
    """A tag on a log."""

    log_id = _log_id()
    tag = required(str, "The tag's text.", primary_key=True)


class LogReadingRow(Model, table="log_readings", clustered=True):
    """The latest reading of a log's file."""

    log_id = _log_id()
    file = required(str, "The file, as it was named.")
    seed = required(int, "The seed of the simulated rounds.")
    total_rounds = required(int, "About how many rounds were simulated.")
    error_cents = required(float, "The standard error of the sum of `expected_cents`.")
    percentile = required(float, "The share of such histories that end at or below this one.")


class LogSessionRow(Model, table="log_sessions", clustered=True):
    """A session of a log."""

    log_id = _log_id()
    session_no = key("The session, in the order of the file.")
    date = optional(str, "Its date, as the file has it.")
    hours = required(float, "The hours played.")
    rounds = required(int, "The rounds played, or else the hours times the table's pace.")
    result_cents = required(int, "What was won.")
    overrides = required(dict, "The rules and `bet` that the row gave.")
    notes = required(dict, "Its other cells, by their headings.")
    expected_cents = required(float, "What the plan wins in so many rounds, on average.")
    variance = required(float, "The variance of that, in cents squared.")


class LogStandingRow(Model, table="log_standings", clustered=True):
    """A log's figure in lists."""

    log_id = _log_id()
    value = required(float, "The real win per 100 rounds, in money.")
    is_leader = required(bool, "Always 1.")
    strategy_hash = optional(str, "The hash of the player's plan or chart, if it is a file.")
