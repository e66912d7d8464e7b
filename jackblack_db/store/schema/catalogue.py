"""The schema described for people, with example queries."""

import inspect
import tomllib
from typing import NamedTuple

from jackblack_db.core.installation import shipped_folder
from jackblack_db.store.schema.families import metadata
from jackblack_db.store.schema.models import Base


class Catalogue(NamedTuple):
    """Descriptions in Markdown, by name. A query has a `title` and its `sql`."""

    tables: dict[str, str]
    columns: dict[str, dict[str, str]]
    views: dict[str, str]
    queries: dict[str, dict[str, str]]


def load_catalogue() -> Catalogue:
    models = {mapper.class_.__tablename__: mapper.class_ for mapper in Base.registry.mappers}
    tables = metadata.tables
    written = tomllib.loads((shipped_folder("data") / "catalogue.toml").read_text("utf-8"))
    return Catalogue(
        tables={name: inspect.getdoc(models[name]) or "" for name in tables},
        columns={name: {c.name: c.doc or "" for c in table.c} for name, table in tables.items()},
        views=written["views"],
        queries=written["queries"],
    )
