"""The tables that only one built-in game fills, and those that users' games share."""

from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from jackblack_db.store.schema.models import CLUSTERED, Base, child_of, key


class WarRow(Base):
    """War: a tie for the highest card. It counts even if no card could be laid for it."""

    __tablename__ = "wars"
    __table_args__ = (child_of("rounds", "run_id", "round_no"), CLUSTERED)

    run_id: Mapped[int] = key("The run.")
    round_no: Mapped[int] = key("The turn.")
    war_no: Mapped[int] = key("The war's number within the turn.")
    rank: Mapped[int] = mapped_column(doc="The rank that was tied, from 2 to 14 for an ace.")
    tied_players: Mapped[int] = mapped_column(doc="How many players had it.")


class WarDrawRow(Base):
    """War: how the card of a row of `draws` was laid."""

    __tablename__ = "war_draws"
    __table_args__ = (child_of("draws", "run_id", "round_no", "seat", "position"), CLUSTERED)

    run_id: Mapped[int] = key("The run.")
    round_no: Mapped[int] = key("The turn.")
    seat: Mapped[int] = key("The player.")
    position: Mapped[int] = key("The card's place among those that the player laid.")
    war_no: Mapped[int] = mapped_column(doc="The war that it was laid in; 0 before any.")
    face_up: Mapped[bool] = mapped_column(doc="1 if it was turned up, else 0.")


class BlackjackBetRow(Base):
    """Blackjack: a seat's money in one round."""

    __tablename__ = "blackjack_bets"
    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"), CLUSTERED)

    run_id: Mapped[int] = key("The run.")
    round_no: Mapped[int] = key("The round.")
    seat: Mapped[int] = key("The player.")
    bet_cents: Mapped[int] = mapped_column(doc="The initial bet, before any double or split.")
    net_cents: Mapped[int] = mapped_column(doc="What all its hands won; negative for a loss.")
    bankroll_cents: Mapped[int] = mapped_column(doc="The bankroll after the round.")


class BlackjackMoveRow(Base):
    """Blackjack: one hand of a seat that doubled, split or surrendered."""

    __tablename__ = "blackjack_moves"
    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"), CLUSTERED)

    run_id: Mapped[int] = key("The run.")
    round_no: Mapped[int] = key("The round.")
    seat: Mapped[int] = key("The player.")
    hand_no: Mapped[int] = key("The hand's number at its seat, in the order played.")
    first_position: Mapped[int] = mapped_column(doc="The `draws.position` of its first card.")
    card_count: Mapped[int] = mapped_column(doc="Its number of cards.")
    total: Mapped[int] = mapped_column(doc="Its final total.")
    stake_cents: Mapped[int] = mapped_column(doc="The bet on it, with any double.")
    net_cents: Mapped[int] = mapped_column(doc="What it won; negative for a loss.")
    actions: Mapped[str] = mapped_column(doc="The choices made for it, as words in order.")


class BlackjackShoeRow(Base):
    """Blackjack: the shoe as a round's bets were made. Plain classroom runs have no rows."""

    __tablename__ = "blackjack_shoes"
    __table_args__ = (child_of("rounds", "run_id", "round_no"), CLUSTERED)

    run_id: Mapped[int] = key("The run.")
    round_no: Mapped[int] = key("The round.")
    cards_left: Mapped[int] = mapped_column(doc="The cards in the shoe.")
    running_count: Mapped[int] = mapped_column(doc="The Hi-Lo count since the shuffle.")
    true_count: Mapped[int] = mapped_column(doc="That count for each 52 cards left, rounded down.")
    shuffled_after: Mapped[int | None] = mapped_column(
        doc="How many of the round's cards were out at a shuffle: 0 before the deal, NULL for none."
    )


class DouDizhuPlayRow(Base):
    """Dou Dizhu: one turn, which is a play or a pass."""

    __tablename__ = "doudizhu_plays"
    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"), CLUSTERED)

    run_id: Mapped[int] = key("The run.")
    round_no: Mapped[int] = key("The deal.")
    play_no: Mapped[int] = key("The turn's number within the deal.")
    seat: Mapped[int] = mapped_column(doc="The player.")
    pattern: Mapped[str] = mapped_column(doc="The play's pattern, or `pass`.")
    cards: Mapped[str] = mapped_column(doc="Its cards in rank order; empty for a pass.")
    low_value: Mapped[int] = mapped_column(doc="The value of its body's lowest rank; 0 for a pass.")
    length: Mapped[int] = mapped_column(doc="The number of ranks in its body; 0 for a pass.")


class DefinitionColumns:
    """The fields of a `GameDefinition`. They sort after the key of the table that takes them."""

    title: Mapped[str] = mapped_column(doc="The game's name as people read it.")
    file: Mapped[str | None] = mapped_column(doc="Its file; NULL for an installed package's game.")
    source: Mapped[str] = mapped_column(doc="That file's text, which is never run.")
    modules: Mapped[dict[str, Any]] = mapped_column(
        doc="The text of each module that it imports from beside it, by path."
    )
    sha256: Mapped[str] = mapped_column(doc="The hash of the source and the modules together.")
    counters: Mapped[list[Any]] = mapped_column(JSON, doc="The names of its counters.")
    goal: Mapped[str | None] = mapped_column(doc="The counter that players want high, if any.")
    house_seats: Mapped[int] = mapped_column(doc="How many of the last seats only hold cards.")


class RunGameRow(DefinitionColumns, Base):
    """The game of a run, if it is not built in."""

    __tablename__ = "run_games"

    run_id: Mapped[int] = key("The run.", ForeignKey("runs.id", ondelete="CASCADE"))


class DecisionRow(Base):
    """A user's game: one choice of one player."""

    __tablename__ = "decisions"
    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"), CLUSTERED)

    run_id: Mapped[int] = key("The run.")
    round_no: Mapped[int] = key("The round.")
    decision_no: Mapped[int] = key("The decision's number within the round.")
    seat: Mapped[int] = mapped_column(doc="The player.")
    action: Mapped[str] = mapped_column(doc="What they chose.")


class HandCountRow(Base):
    """A user's game: what one of its counters came to in one hand. A count of 0 has no row."""

    __tablename__ = "hand_counts"
    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"), CLUSTERED)

    run_id: Mapped[int] = key("The run.")
    round_no: Mapped[int] = key("The round.")
    seat: Mapped[int] = key("The player.")
    counter: Mapped[str] = mapped_column(primary_key=True, doc="The counter's name.")
    amount: Mapped[int] = mapped_column(doc="Its count.")
