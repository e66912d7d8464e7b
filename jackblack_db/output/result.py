"""What a command answers with. Every format is drawn from its rows and its one description."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from jackblack_db.core.notebooks import data_frame, flat_records
from jackblack_db.core.pages import Page
from jackblack_db.output.tables import page_lines


class Detail(NamedTuple):
    """What a reader may ask for beyond the usual: every table in `full`, and all `commands`."""

    full: bool = False
    commands: bool = False


BRIEF = Detail()


class Result(ABC):
    """A kind of result needs only `records` and `page`."""

    @abstractmethod
    def records(self) -> Sequence[Mapping[str, Any]]:
        """The typed rows, as JSON and CSV have them."""

    @abstractmethod
    def page(self) -> Page:
        """The answer, tables and charts, from which text and HTML are drawn."""

    def page_in(self, _detail: Detail, /) -> Page:
        """The page, for a result that has more to say on request."""
        return self.page()

    def flat_records(self) -> Sequence[Mapping[str, Any]]:
        """The rows without nesting, as CSV and frames have them."""
        return flat_records(self.records())

    def csv_columns(self) -> Sequence[str] | None:
        """The keys of the records, if there may be none to read them from."""
        return None

    def remarks(self) -> Sequence[str]:
        """What a reader of the bare records should also be told."""
        return self.page().notes

    def as_text(self, detail: Detail = BRIEF) -> Iterable[str]:
        """The lines that a command prints."""
        return page_lines(self.page_in(detail), full=detail.full)

    def as_html(self) -> str:
        """One self-contained HTML page."""
        from jackblack_db.output.html import page_html

        return page_html(self.page())

    def to_pandas(self) -> Any:
        """The rows as a frame."""
        return data_frame(self.flat_records())

    def _repr_html_(self) -> str | None:
        from jackblack_db.output.html import notebook_fragment

        return notebook_fragment(self.page())
