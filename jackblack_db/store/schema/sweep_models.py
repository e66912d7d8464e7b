"""The tables of sweeps, which keep counts instead of cards."""

from typing import Any

from sqlalchemy import CheckConstraint, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from jackblack_db.store.schema.models import CLUSTERED, IDS_NEVER_REUSED, Base, child_of, key


class SweepRow(Base):
    """A sweep: one table of players, with some of their max hits varied over a grid."""

    __tablename__ = "sweeps"
    __table_args__ = (CheckConstraint("trials > 0", name="trials"), IDS_NEVER_REUSED)

    id: Mapped[int] = key("The sweep's number in this file, never reused.")
    uid: Mapped[str] = mapped_column(unique=True, doc="A UUID, the same in every file.")
    created_at: Mapped[str] = mapped_column(doc="When it was started, in UTC.")
    deck_id: Mapped[int] = mapped_column(ForeignKey("decks.id"), doc="The deck played.")
    deck_source: Mapped[str] = mapped_column(doc="Where the deck came from.")
    seed: Mapped[int] = mapped_column(doc="The seed that every point shares.")
    trials: Mapped[int] = mapped_column(doc="The number of trials at each point.")
    rules: Mapped[dict[str, Any]] = mapped_column(doc="The rule options.")
    version: Mapped[str] = mapped_column(doc="The release of jackblack-db that started it.")


class SweepPlayerRow(Base):
    """A player of a sweep, and the max hits that they play."""

    __tablename__ = "sweep_players"
    __table_args__ = CLUSTERED

    sweep_id: Mapped[int] = key("The sweep.", ForeignKey("sweeps.id", ondelete="CASCADE"))
    seat: Mapped[int] = key("The place at the table.")
    name: Mapped[str] = mapped_column(doc="The player's name.")
    first_max_hit: Mapped[int] = mapped_column(doc="Their lowest max hit.")
    last_max_hit: Mapped[int] = mapped_column(doc="Their highest; the same if it is not varied.")
    vary_no: Mapped[int | None] = mapped_column(doc="Which `--vary` named them, if any.")


class SweepPointRow(Base):
    """A player's max hit at a point of the grid. Only finished points have rows."""

    __tablename__ = "sweep_points"
    __table_args__ = (child_of("sweep_players", "sweep_id", "seat"), CLUSTERED)

    sweep_id: Mapped[int] = key("The sweep.")
    point_no: Mapped[int] = key("The point; the last varied player changes fastest.")
    seat: Mapped[int] = key("The player.")
    max_hit: Mapped[int] = mapped_column(doc="Their max hit there.")


class SweepCountRow(Base):
    """A player's hands at a point, counted over one block of trials."""

    __tablename__ = "sweep_counts"
    __table_args__ = (child_of("sweep_points", "sweep_id", "point_no", "seat"), CLUSTERED)

    sweep_id: Mapped[int] = key("The sweep.")
    point_no: Mapped[int] = key("The point.")
    seat: Mapped[int] = key("The player.")
    block_no: Mapped[int] = key(
        "The block. With T trials there are B = min(T, 200), and block b ends at trial ⌊bT/B⌋."
    )
    wins: Mapped[int] = mapped_column(doc="Hands won.")
    ties: Mapped[int] = mapped_column(doc="Hands tied.")
    losses: Mapped[int] = mapped_column(doc="Hands lost, busts included.")
    busts: Mapped[int] = mapped_column(doc="Hands bust.")
