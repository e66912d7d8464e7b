"""A report's rounds, drawn as cards."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any

from markupsafe import Markup

from jackblack_db.core.faces import Face
from jackblack_db.core.runs import Record
from jackblack_db.engine.reporting import Terms
from jackblack_db.render.pages.html import templates

# The charts and tables take well under the rest of the 2 MB that a page may have.
_BYTES_FOR_ROUNDS = 1_000_000


class DrawnRounds:
    """The first rounds that fit in a page, by number, and the key to their cards."""

    def __init__(
        self, rounds: Iterable[Mapping[str, Any]], terms: Terms, **wording: object
    ) -> None:
        self.html: dict[int, Markup] = {}
        self._terms = terms
        self._samples: dict[str, tuple[int, Face]] = {}
        template, room = templates().get_template("round.html"), _BYTES_FOR_ROUNDS
        for played in rounds:
            html = template.render(played=played, terms=terms, grouped=self._grouped, **wording)
            room -= len(html.encode())
            if room < 0:
                break
            self.html[played["round_no"]] = Markup(html)

    @property
    def key(self) -> list[Face]:
        return [face for _, face in sorted(self._samples.values(), key=itemgetter(0))]

    def _grouped(self, cards: list[Record]) -> list[tuple[str, list[Face]]]:
        """A hand's faces under their captions. The first with each meaning joins the key."""
        if self._terms.sorts_hands:
            cards = sorted(cards, key=itemgetter("min_value"))
        faces = list(map(self._terms.face, cards))
        for card, face in zip(cards, faces, strict=True):
            if face.meaning:
                self._samples.setdefault(face.meaning, (card["min_value"], face))
        return [(caption, list(group)) for caption, group in groupby(faces, attrgetter("group"))]
