"""The tables that every game shares. Each docstring and `doc` is published in docs/schema.md."""

from typing import Any

from sqlalchemy import CheckConstraint, ForeignKey, Select

from jackblack_db.store.schema.declaration import Model, child_of, key, optional, required

Query = Select[*tuple[Any, ...]]
"""A SELECT of any columns."""


class DeckRow(Model, table="decks", autoincrement=True):
    """A deck, stored once however many runs use it."""

    __table_args__ = (CheckConstraint("size >= 0", name="size"),)

    id = key("The deck's number in this file.")
    fingerprint = required(str, "SHA-256 of the cards in order.", unique=True)
    size = required(int, "The number of cards.")


class CardRow(Model, table="cards", clustered=True):
    """A card of a deck."""

    deck_id = key("The deck.", ForeignKey("decks.id", ondelete="CASCADE"))
    card_no = key("The card's place before any shuffle; 1 is the top.")
    kind = required(str, "In JackBlack `number`, `word` or `symbol`; in other games the suit.")
    face = required(str, "What is written on the card.")
    min_value = optional(int, "The least that the card can count.")
    max_value = optional(int, "The most that the card can count.")


class RunRow(Model, table="runs", autoincrement=True):
    """A run: one `simulate`, and the inputs that determined it."""

    __table_args__ = (CheckConstraint("trials > 0", name="trials"),)

    id = key("The run's number in this file, never reused.")
    uid = required(str, "A UUID, the same in every file.", unique=True)
    game = required(str, "The game's name, such as `jackblack`.")
    created_at = required(str, "When it was played, in UTC.")
    label = optional(str, "Your own name for the run.", unique=True)
    note = optional(str, "Your own free text.")
    deck_id = required(int, "The deck played.", ForeignKey("decks.id"))
    deck_source = required(str, "Where the deck came from, usually a file name.")
    seed = optional(int, "The seed; NULL if the deck was not shuffled.")
    trials = required(int, "The number of trials.")
    rules = required(dict, "The rule options, in JSON.")
    version = required(str, "The release of jackblack-db that played it.")


class TagRow(Model, table="tags", clustered=True):
    """A tag on a run."""

    run_id = key("The run.", ForeignKey("runs.id", ondelete="CASCADE"))
    tag = required(str, "The tag's text.", primary_key=True)


class PlayerRow(Model, table="players", clustered=True):
    """A player of a run."""

    run_id = key("The run.", ForeignKey("runs.id", ondelete="CASCADE"))
    seat = key("The place at the table; 1 plays first.")
    name = required(str, "The player's name.")
    max_hit = optional(int, "JackBlack: the highest total that hits.")
    settings = optional(
        dict,
        "Their other settings in JSON: a `strategy`, with `source` and `sha256` if it is a user's.",
    )


class TrialRow(Model, table="trials", clustered=True):
    """A trial: one independent repeat, such as one pass through a JackBlack deck."""

    run_id = key("The run.", ForeignKey("runs.id", ondelete="CASCADE"))
    trial_no = key("The trial's number.")
    first_round = required(int, "The `round_no` that it starts at.")
    round_count = required(int, "Its number of rounds, which may be 0.")
    ending = required(str, "Why it stopped. Each game's page lists its reasons.")


class RoundRow(Model, table="rounds", clustered=True):
    """A round."""

    __table_args__ = (child_of("trials", "run_id", "trial_no"),)

    # The direct link to runs lets a cascade clear this table as one range, not trial by trial.
    run_id = key("The run.", ForeignKey("runs.id", ondelete="CASCADE"))
    round_no = key("The round's number, counted through the whole run.")
    trial_no = required(int, "The trial that it belongs to.")


class HandRow(Model, table="hands", clustered=True):
    """What one player held in one round."""

    __table_args__ = (
        child_of("rounds", "run_id", "round_no"),
        child_of("players", "run_id", "seat"),
    )

    run_id = key("The run.")
    round_no = key("The round.")
    seat = key("The player.")
    total = optional(int, "The final total, as the game defines it.")
    card_count = required(int, "The hand's number of rows in `draws`.")
    busted = optional(bool, "1 or 0; NULL in a game without busts.")
    outcome = optional(str, "`win`, `tie` or `loss`; NULL if it has none.")


class DrawRow(Model, table="draws", clustered=True):
    """One card going into one hand."""

    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"),)

    run_id = key("The run.")
    round_no = key("The round.")
    seat = key("The player.")
    position = key("The card's place in the hand; 1 came first.")
    # This has no foreign key, which without a second index would make deleting a deck quadratic.
    card_no = required(int, "The card, in the run's deck.")
    value = optional(int, "What the card finally counted.")


class TallyRow(Model, table="tallies", clustered=True):
    """A player's results, summed when the run is stored so that listings stay quick."""

    __table_args__ = (child_of("players", "run_id", "seat"),)

    run_id = key("The run.")
    seat = key("The player.")
    wins = required(int, "The number won.")
    ties = required(int, "The number tied.")
    losses = required(int, "The number lost.")


class RunStandingRow(Model, table="run_standings", clustered=True):
    """A player's objective, which is the one figure by which the run's players are ranked."""

    __table_args__ = (child_of("players", "run_id", "seat"),)

    run_id = key("The run.")
    seat = key("The player.")
    objective = required(str, "The figure's name, such as `win_rate` or `score`.")
    better = required(str, "`higher` or `lower`.")
    value = optional(float, "The figure; NULL if there is no sound one.")
    weight = required(float, "What it is out of, such as the hands played, for pooling runs.")
    is_leader = required(bool, "1 if nobody did better, unless nobody won at all.")
    low = optional(float, "The low end of the figure's 95% interval.")
    high = optional(float, "The high end.")
    strategy_hash = optional(str, "The SHA-256 of the strategy's files, if it has any.")
