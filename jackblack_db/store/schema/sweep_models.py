"""The tables of sweeps, which keep counts instead of cards."""

from typing import Any

from sqlalchemy import JSON, CheckConstraint, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from jackblack_db.store.schema.game_models import DefinitionColumns
from jackblack_db.store.schema.models import CLUSTERED, IDS_NEVER_REUSED, Base, child_of, key


def _sweep_id() -> Mapped[int]:
    return key("The sweep.", ForeignKey("sweeps.id", ondelete="CASCADE"))


class SweepRow(Base):
    """A sweep: the same shuffles, played at every point of a grid."""

    __tablename__ = "sweeps"
    __table_args__ = (CheckConstraint("trials > 0", name="trials"), IDS_NEVER_REUSED)

    id: Mapped[int] = key("The sweep's number in this file, never reused.")
    uid: Mapped[str] = mapped_column(unique=True, doc="A UUID, the same in every file.")
    created_at: Mapped[str] = mapped_column(doc="When it was started, in UTC.")
    deck_id: Mapped[int] = mapped_column(ForeignKey("decks.id"), doc="The first point's deck.")
    deck_source: Mapped[str] = mapped_column(doc="Where the deck came from.")
    seed: Mapped[int] = mapped_column(doc="The seed that every point shares.")
    trials: Mapped[int] = mapped_column(doc="The number of trials at each point.")
    rules: Mapped[dict[str, Any]] = mapped_column(doc="The first point's rule options.")
    version: Mapped[str] = mapped_column(doc="The release of jackblack-db that started it.")


class SweepPlayerRow(Base):
    """A player of a sweep, and the max hits that they play."""

    __tablename__ = "sweep_players"
    __table_args__ = CLUSTERED

    sweep_id: Mapped[int] = _sweep_id()
    seat: Mapped[int] = key("The place at the table, before any rotation.")
    name: Mapped[str] = mapped_column(doc="The player's name.")
    first_max_hit: Mapped[int | None] = mapped_column(
        doc="Their lowest max hit; NULL unless they have one at every point."
    )
    last_max_hit: Mapped[int | None] = mapped_column(
        doc="Their highest; the same if it is not varied."
    )
    vary_no: Mapped[int | None] = mapped_column(doc="Which `--vary` named them, if any.")


class SweepPointRow(Base):
    """A player at a point of the grid. Only finished points have rows."""

    __tablename__ = "sweep_points"
    __table_args__ = (child_of("sweep_players", "sweep_id", "seat"), CLUSTERED)

    sweep_id: Mapped[int] = key("The sweep.")
    point_no: Mapped[int] = key("The point; the last axis changes fastest.")
    seat: Mapped[int] = key("The player.")
    max_hit: Mapped[int | None] = mapped_column(doc="Their max hit there, if they have one.")


class SweepCountRow(Base):
    """A player's outcomes at a point, counted over one block of trials and any rotations."""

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
    busts: Mapped[int] = mapped_column(doc="Hands bust; 0 in a game without busts.")


class SweepDetailRow(Base):
    """The rest of what is known about a sweep. Each has one row."""

    __tablename__ = "sweep_details"
    __table_args__ = CLUSTERED

    sweep_id: Mapped[int] = _sweep_id()
    game: Mapped[str] = mapped_column(doc="The game's name, such as `jackblack`.")
    label: Mapped[str | None] = mapped_column(unique=True, doc="Your own name for the sweep.")
    note: Mapped[str | None] = mapped_column(doc="Your own free text.")
    rotates_seats: Mapped[bool] = mapped_column(doc="1 if every rotation of the seats is played.")
    precision: Mapped[float | None] = mapped_column(doc="What `--precision` asked, as a share.")


class SweepGameRow(DefinitionColumns, Base):
    """The game of a sweep, if it is not built in."""

    __tablename__ = "sweep_games"

    sweep_id: Mapped[int] = _sweep_id()


class SweepTagRow(Base):
    """A tag on a sweep."""

    __tablename__ = "sweep_tags"
    __table_args__ = CLUSTERED

    sweep_id: Mapped[int] = _sweep_id()
    tag: Mapped[str] = mapped_column(primary_key=True, doc="The tag's text.")


class SweepGridRow(Base):
    """What is played at a point of the grid, finished or not."""

    __tablename__ = "sweep_grid"
    __table_args__ = CLUSTERED

    sweep_id: Mapped[int] = _sweep_id()
    point_no: Mapped[int] = key("The point.")
    settings: Mapped[str] = mapped_column(doc="The varied values in JSON, keyed as in `--vary`.")
    players: Mapped[list[Any]] = mapped_column(
        JSON, doc="For each seat, its `max_hit` and `settings` as in `players`."
    )
    rules: Mapped[dict[str, Any]] = mapped_column(doc="The rule options.")
    deck_id: Mapped[int] = mapped_column(ForeignKey("decks.id"), doc="The deck.")
    deck_source: Mapped[str] = mapped_column(doc="Where the deck came from.")


class SweepMeasureRow(Base):
    """A figure that a sweep keeps."""

    __tablename__ = "sweep_measures"
    __table_args__ = CLUSTERED

    sweep_id: Mapped[int] = _sweep_id()
    measure_no: Mapped[int] = key("The measure's number in this sweep.")
    name: Mapped[str] = mapped_column(doc="Its name in reports, such as `win_rate`.")
    kind: Mapped[str] = mapped_column(doc="`rate`, `mean`, `return`, `money` or `count`.")
    scope: Mapped[str] = mapped_column(
        doc="Whose it is: each `player`'s, the `table`'s, or each `seat`'s as players rotate."
    )


class SweepSampleRow(Base):
    """A measure at a point, over one block of trials, unless `sweep_counts` already gives it."""

    __tablename__ = "sweep_samples"
    __table_args__ = (
        child_of("sweep_grid", "sweep_id", "point_no"),
        child_of("sweep_measures", "sweep_id", "measure_no"),
        CLUSTERED,
    )

    sweep_id: Mapped[int] = key("The sweep.")
    point_no: Mapped[int] = key("The point.")
    measure_no: Mapped[int] = key("The measure.")
    seat: Mapped[int] = key("The player or the seat; 0 for the whole table.")
    block_no: Mapped[int] = key("The block, as in `sweep_counts`; 0 for a total over all blocks.")
    numerator: Mapped[int | None] = mapped_column(doc="The count; NULL for the longest of nothing.")
    denominator: Mapped[int | None] = mapped_column(doc="What it is out of; NULL for a total.")


class SweepRotationRow(Base):
    """A ratio at a point, over one block of trials in one rotation of the seats.

    A sweep with `--rotate-seats` has these rows, unless a release before 0.3.0 started it.
    """

    __tablename__ = "sweep_rotations"
    __table_args__ = (
        child_of("sweep_grid", "sweep_id", "point_no"),
        child_of("sweep_measures", "sweep_id", "measure_no"),
        CLUSTERED,
    )

    sweep_id: Mapped[int] = key("The sweep.")
    point_no: Mapped[int] = key("The point.")
    measure_no: Mapped[int] = key("The measure.")
    seat: Mapped[int] = key("The player or the seat; 0 for the whole table.")
    rotation_no: Mapped[int] = key("The rotation: the player of this number sits first.")
    block_no: Mapped[int] = key("The block, as in `sweep_counts`.")
    numerator: Mapped[int] = mapped_column(doc="The count.")
    denominator: Mapped[int] = mapped_column(doc="What it is out of.")


class SweepProgressRow(Base):
    """How far an unfinished point has got. The row goes when the point is finished."""

    __tablename__ = "sweep_progress"
    __table_args__ = (child_of("sweep_grid", "sweep_id", "point_no"), CLUSTERED)

    sweep_id: Mapped[int] = key("The sweep.")
    point_no: Mapped[int] = key("The point.")
    rotation_no: Mapped[int] = key("The rotation; 1 if the seats do not rotate.")
    trials: Mapped[int] = mapped_column(doc="How many trials have been played, from the first.")
    counts: Mapped[str] = mapped_column(
        doc="For `--resume`: a JSON list of the game's counters for each block begun."
    )
