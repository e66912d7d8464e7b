"""Declaring a table as a class, whose attributes are its columns.

The classes look like the models of SQLAlchemy's ORM, and can be used in a query in the same way:
`select(HandRow.seat)`, `insert(RunRow)`, `.join(DeckRow)`. But they hold plain Core tables. No row
is ever loaded as an object, and importing and configuring the ORM would add a third to the time
of a short command.
"""

import inspect
from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnClause,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    MetaData,
    Table,
    Text,
)

Value = TypeVar("Value")

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(referred_table_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

_SQL_TYPES: dict[type, Any] = {
    int: Integer(),
    float: Double(),
    str: Text(),
    bool: Boolean(),
    dict: JSON(none_as_null=True),
    list: JSON(),
}


class Model:
    """The base of every table's class. A subclass's docstring describes its table in the manual.

    A `clustered` table is stored in the order of its key (WITHOUT ROWID), so one run's rows lie
    together however many other runs the file holds. With `autoincrement`, the id of a deleted row
    is never used again.
    """

    __table__: ClassVar[Table]
    __tablename__: ClassVar[str]
    __table_args__: ClassVar[Sequence[Any]] = ()
    """Constraints, and any columns that are not attributes of the class."""

    def __init_subclass__(
        cls, *, table: str, clustered: bool = False, autoincrement: bool = False
    ) -> None:
        columns = {name: value for name, value in vars(cls).items() if isinstance(value, Column)}
        for name, column in columns.items():
            column.name = column.key = name
        cls.__tablename__ = table
        cls.__table__ = Table(
            table,
            metadata,
            *columns.values(),
            *cls.__table_args__,
            info={"doc": inspect.cleandoc(cls.__doc__ or "")},
            sqlite_with_rowid=not clustered,
            sqlite_autoincrement=autoincrement,
        )

    @classmethod
    def __clause_element__(cls) -> Table:
        """SQLAlchemy calls this wherever the class is given in place of a table."""
        return cls.__table__


# These return a `Column`, but are annotated with its base class. SQLAlchemy tells type checkers
# that a `Column` cannot be read from a class.


def key(doc: str, *references: ForeignKey) -> ColumnClause[int]:
    """Declare a whole number that is part of the primary key."""
    return Column(_SQL_TYPES[int], *references, primary_key=True, doc=doc)


def required(
    kind: type[Value], doc: str, *references: ForeignKey, **options: Any
) -> ColumnClause[Value]:
    """Declare a NOT NULL column. A `dict` or a `list` is stored as JSON."""
    return Column(_SQL_TYPES[kind], *references, nullable=False, doc=doc, **options)


def optional(
    kind: type[Value], doc: str, *references: ForeignKey, **options: Any
) -> ColumnClause[Value | None]:
    """Declare a column that may be NULL."""
    return Column(_SQL_TYPES[kind], *references, nullable=True, doc=doc, **options)


def child_of(parent: str, *columns: str) -> ForeignKeyConstraint:
    """Declare that these columns refer to those of the same names in the `parent` table."""
    referred = [f"{parent}.{column}" for column in columns]
    return ForeignKeyConstraint(columns, referred, ondelete="CASCADE")
