"""The tables that every game shares. Each docstring and `doc` is published in docs/schema.md."""

from typing import Any, ClassVar

from sqlalchemy import (
    JSON,
    CheckConstraint,
    ForeignKey,
    ForeignKeyConstraint,
    MetaData,
    Select,
    Text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

# A run is one range of such a table's key, however many other runs the file holds.
CLUSTERED = {"sqlite_with_rowid": False}
IDS_NEVER_REUSED = {"sqlite_autoincrement": True}
CONSTRAINT_NAMES = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(referred_table_name)s",
    "uq": "uq_%(table_name)s_%(column_0_name)s",
    "ck": "ck_%(table_name)s_%(constraint_name)s",
}


class Base(DeclarativeBase):
    metadata = MetaData(naming_convention=CONSTRAINT_NAMES)
    type_annotation_map: ClassVar = {str: Text, dict[str, Any]: JSON(none_as_null=True)}


def key(doc: str, *references: ForeignKey) -> Mapped[int]:
    return mapped_column(*references, primary_key=True, doc=doc)


def child_of(parent: str, *columns: str) -> ForeignKeyConstraint:
    referred = [f"{parent}.{column}" for column in columns]
    return ForeignKeyConstraint(columns, referred, ondelete="CASCADE")


class DeckRow(Base):
    """A deck, stored once however many runs use it."""

    __tablename__ = "decks"
    __table_args__ = (CheckConstraint("size > 0", name="size"), IDS_NEVER_REUSED)

    id: Mapped[int] = key("The deck's number in this file.")
    fingerprint: Mapped[str] = mapped_column(unique=True, doc="SHA-256 of the cards in order.")
    size: Mapped[int] = mapped_column(doc="The number of cards.")


class CardRow(Base):
    """A card of a deck."""

    __tablename__ = "cards"
    __table_args__ = CLUSTERED

    deck_id: Mapped[int] = key("The deck.", ForeignKey("decks.id", ondelete="CASCADE"))
    card_no: Mapped[int] = key("The card's place before any shuffle; 1 is the top.")
    kind: Mapped[str] = mapped_column(doc="`number`, `word` or `symbol`; in other games the suit.")
    face: Mapped[str] = mapped_column(doc="What is written on the card.")
    min_value: Mapped[int | None] = mapped_column(doc="The least that the card can count.")
    max_value: Mapped[int | None] = mapped_column(doc="The most that the card can count.")


class RunRow(Base):
    """A run: one `simulate`, and the inputs that determined it."""

    __tablename__ = "runs"
    __table_args__ = (CheckConstraint("trials > 0", name="trials"), IDS_NEVER_REUSED)

    id: Mapped[int] = key("The run's number in this file, never reused.")
    uid: Mapped[str] = mapped_column(unique=True, doc="A UUID, the same in every file.")
    game: Mapped[str] = mapped_column(doc="The game's name, such as `jackblack`.")
    created_at: Mapped[str] = mapped_column(doc="When it was played, in UTC.")
    label: Mapped[str | None] = mapped_column(unique=True, doc="Your own name for the run.")
    note: Mapped[str | None] = mapped_column(doc="Your own free text.")
    deck_id: Mapped[int] = mapped_column(ForeignKey("decks.id"), doc="The deck played.")
    deck_source: Mapped[str] = mapped_column(doc="Where the deck came from, usually a file name.")
    seed: Mapped[int | None] = mapped_column(doc="The seed; NULL if the deck was not shuffled.")
    trials: Mapped[int] = mapped_column(doc="The number of trials.")
    rules: Mapped[dict[str, Any]] = mapped_column(doc="The rule options.")
    version: Mapped[str] = mapped_column(doc="The release of jackblack-db that played it.")


class TagRow(Base):
    """A tag on a run."""

    __tablename__ = "tags"
    __table_args__ = CLUSTERED

    run_id: Mapped[int] = key("The run.", ForeignKey("runs.id", ondelete="CASCADE"))
    tag: Mapped[str] = mapped_column(primary_key=True, doc="The tag's text.")


class PlayerRow(Base):
    """A player of a run."""

    __tablename__ = "players"
    __table_args__ = CLUSTERED

    run_id: Mapped[int] = key("The run.", ForeignKey("runs.id", ondelete="CASCADE"))
    seat: Mapped[int] = key("The place at the table; 1 plays first.")
    name: Mapped[str] = mapped_column(doc="The player's name.")
    max_hit: Mapped[int | None] = mapped_column(doc="JackBlack: the highest total that hits.")
    settings: Mapped[dict[str, Any] | None] = mapped_column(
        doc="How they play otherwise: a `strategy`, and for a user's own its `source` and `sha256`."
    )


class TrialRow(Base):
    """A trial: one independent repeat, such as one pass through a JackBlack deck."""

    __tablename__ = "trials"
    __table_args__ = CLUSTERED

    run_id: Mapped[int] = key("The run.", ForeignKey("runs.id", ondelete="CASCADE"))
    trial_no: Mapped[int] = key("The trial's number.")
    first_round: Mapped[int] = mapped_column(doc="The `round_no` that it starts at.")
    round_count: Mapped[int] = mapped_column(doc="Its number of rounds, which may be 0.")
    ending: Mapped[str] = mapped_column(doc="Why it stopped; each game's page lists its reasons.")


class RoundRow(Base):
    """A round."""

    __tablename__ = "rounds"
    __table_args__ = (child_of("trials", "run_id", "trial_no"), CLUSTERED)

    # The direct link to runs lets a cascade clear this table as one range, not trial by trial.
    run_id: Mapped[int] = key("The run.", ForeignKey("runs.id", ondelete="CASCADE"))
    round_no: Mapped[int] = key("The round's number, counted through the whole run.")
    trial_no: Mapped[int] = mapped_column(doc="The trial that it belongs to.")


class HandRow(Base):
    """What one player held in one round."""

    __tablename__ = "hands"
    __table_args__ = (
        child_of("rounds", "run_id", "round_no"),
        child_of("players", "run_id", "seat"),
        CLUSTERED,
    )

    run_id: Mapped[int] = key("The run.")
    round_no: Mapped[int] = key("The round.")
    seat: Mapped[int] = key("The player.")
    total: Mapped[int | None] = mapped_column(doc="The final total, as the game defines it.")
    card_count: Mapped[int] = mapped_column(doc="The hand's number of rows in `draws`.")
    busted: Mapped[bool | None] = mapped_column(doc="1 or 0; NULL in a game without busts.")
    outcome: Mapped[str | None] = mapped_column(doc="`win`, `tie` or `loss`; NULL if it has none.")


class DrawRow(Base):
    """One card going into one hand."""

    __tablename__ = "draws"
    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"), CLUSTERED)

    run_id: Mapped[int] = key("The run.")
    round_no: Mapped[int] = key("The round.")
    seat: Mapped[int] = key("The player.")
    position: Mapped[int] = key("The card's place in the hand; 1 came first.")
    # No foreign key: without a second index it would make deleting a deck quadratic.
    card_no: Mapped[int] = mapped_column(doc="The card, in the run's deck.")
    value: Mapped[int | None] = mapped_column(doc="What the card finally counted.")


class TallyRow(Base):
    """A player's results, summed when the run is stored so that listings stay quick."""

    __tablename__ = "tallies"
    __table_args__ = (child_of("players", "run_id", "seat"), CLUSTERED)

    run_id: Mapped[int] = key("The run.")
    seat: Mapped[int] = key("The player.")
    wins: Mapped[int] = mapped_column(doc="The number won.")
    ties: Mapped[int] = mapped_column(doc="The number tied.")
    losses: Mapped[int] = mapped_column(doc="The number lost.")


Query = Select[*tuple[Any, ...]]
