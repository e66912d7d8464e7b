"""Keeping a pure entrant's answers, so that it is asked each question only once."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from jackblack_db.execution.purity import Fields
from jackblack_db.execution.view_sender import is_plain

_MOST_KEPT = 5_000


class Answers:
    """A question is the values of the fields that the entrant names. `question_in` reads it.

    An entrant that claims falsely to be pure changes only its own play.
    """

    def __init__(self) -> None:
        self.question_in: Callable[[Any], object] | None = None
        self.known: dict[object, object] = {}
        self._names: list[str] | None = None
        self._is_given_up = False

    def learn(self, view: Any, attributes: list[str], ask: Callable[[Fields], object]) -> object:
        """Ask with only the fields among these `attributes`, and keep the answer.

        Return None, and keep no more, if the answer turns out to need the whole view.
        """
        if self._is_given_up:
            return None
        names = ["legal", *(name for name in attributes if _is_field(view, name))]
        fields = {name: getattr(view, name) for name in names}
        is_usable = self._names in (None, names) and len(self.known) < _MOST_KEPT
        if is_usable and is_plain((*fields.values(),)) and (answer := ask(Fields(**fields))):
            self._names, self.question_in = names, attrgetter(*names)
            self.known[self.question_in(view)] = answer
            return answer
        self._is_given_up, self.question_in, self.known = True, None, {}
        return None


def _is_field(view: object, name: str) -> bool:
    if name in getattr(view, "__dict__", ()):
        return True
    return hasattr(type(view), name) and not callable(getattr(type(view), name))
