"""What a command answers with. Every format is drawn from its rows and its one description."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from jackblack_db.core.notebooks import data_frame
from jackblack_db.core.pages import Page


class Result(ABC):
    @abstractmethod
    def records(self) -> Sequence[Mapping[str, Any]]:
        """The typed rows, as JSON and CSV have them."""

    @abstractmethod
    def page(self) -> Page:
        """The answer, tables and charts, from which text and HTML are drawn."""

    def to_pandas(self) -> Any:
        """The rows as a frame."""
        return data_frame(self.records())

    def _repr_html_(self) -> str:
        from jackblack_db.output.notebook import notebook_fragment

        return notebook_fragment(self.page())
