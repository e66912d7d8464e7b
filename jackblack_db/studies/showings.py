"""One player's part in a study: the version that they played, and the table that they met."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import isclose
from typing import TYPE_CHECKING, NamedTuple

from jackblack_db.core.runs import Player, Recipe
from jackblack_db.engine.declaration import RANDOM
from jackblack_db.engine.inputs import every_rule
from jackblack_db.engine.registry import game_of
from jackblack_db.engine.user_code import SETTINGS, strategy_hash
from jackblack_db.store.queries.lookup import Study
from jackblack_db.studies.references import StudyId

if TYPE_CHECKING:
    from jackblack_db.stats.pooling import Counts

SHORT_HASH = 7
OPPONENTS = "opponents"
# A `plan` only sums up the strategy's own file.
_OF_THE_STRATEGY = {*SETTINGS, "plan"}


class Showing(NamedTuple):
    """The player in this `seat` of a run, of a sweep's point, or of a tournament's entrants.

    `seating` says where they sat, if that was not always the same seat.
    """

    study_id: StudyId
    study: Study
    table: Recipe
    seat: int
    point_no: int | None = None
    seating: str | None = None

    @property
    def player(self) -> Player:
        return self.table.players[self.seat - 1]

    @property
    def side(self) -> str:
        """Their name, with those of any partners at the table."""
        names = [player.name for player in self.table.players]
        return game_of(self.study).side_name(self.seat, names)

    @property
    def first_seat(self) -> int:
        """The first of their side's seats."""
        teams = (self.study.definition and self.study.definition.teams) or ()
        return next((team[0] for team in teams if self.seat in team), self.seat)

    @property
    def strategy(self) -> str:
        return self._strategy_of(self.player)

    @property
    def version(self) -> str:
        """What tells one way of playing from another. A file's name does not."""
        return self._version_of(self.player)

    @property
    def rules(self) -> dict[str, str]:
        """Every rule under its heading. A user's game is among them, since it may be edited."""
        rules = every_rule(game_of(self.study), dict(self.table.rules), None)
        if own := self.study.definition:
            rules["game file"] = own.sha256[:SHORT_HASH]
        return rules

    @property
    def circumstances(self) -> dict[str, str]:
        """All but their own strategy and the shuffles that can change a player's figure."""
        found = self.rules
        if game_of(self.study).check_deck:
            found["deck"] = self.table.deck_fingerprint[:SHORT_HASH]
        found["seat"] = self.seating or str(self.seat)
        found |= _other_settings(self.player)
        others = []
        for seat, other in enumerate(self.table.players, 1):
            if seat != self.seat:
                others.append((self._version_of(other), _other_settings(other)))
        return found | {OPPONENTS: repr(others)}

    def _strategy_of(self, player: Player) -> str:
        strategy = player.max_hit or game_of(self.study).strategy_of(player, self.table.rules)
        usual = RANDOM if self.study.definition else ""
        return usual if strategy is None else str(strategy)

    def _version_of(self, player: Player) -> str:
        return strategy_hash(player) or self._strategy_of(player)


def _other_settings(player: Player) -> dict[str, str]:
    settings = sorted((player.settings or {}).items())
    return {name: str(value) for name, value in settings if name not in _OF_THE_STRATEGY}


def strategy_text(strategy: str | None, hashed: str | None) -> str:
    """Name a strategy, with its version if it has a source.

    >>> strategy_text("bot.py", "0123456789abcdef"), strategy_text("chase", None)
    ('bot.py@0123456', 'chase')
    """
    return f"{strategy}@{hashed[:SHORT_HASH]}" if hashed else strategy or ""


def changes(before: Mapping[str, str], after: Mapping[str, str]) -> list[str]:
    """Say how two showings' circumstances differ."""
    found = []
    for name in dict.fromkeys([*before, *after]):
        old, new = before.get(name, "none"), after.get(name, "none")
        if old != new:
            found.append("the opponents" if name == OPPONENTS else f"{name} ({old} to {new})")
    return found


class Counted(NamedTuple):
    showing: Showing
    counts: "Counts"


def without_repeats(pool: Iterable[Counted]) -> list[Counted]:
    """Leave out what only plays again some trials that another has: the longest is kept."""
    alike = defaultdict(list)
    for one in pool:
        circumstances = tuple(one.showing.circumstances.items())
        alike[one.counts.shuffles, one.showing.version, circumstances].append(one)
    kept = []
    for same in alike.values():
        kept += _distinct(same)
    return kept


def _distinct(same: Sequence[Counted]) -> list[Counted]:
    """Two functions with one source may play differently, and then their totals differ."""
    most = max(one.counts.trials for one in same)
    distinct: dict[float, Counted] = {}
    for one in sorted(same, key=lambda one: one.counts.is_in_blocks):
        total = float(one.counts.pairs[:, 0].sum())
        if one.counts.trials == most and not any(isclose(total, other) for other in distinct):
            distinct[total] = one
    return list(distinct.values())
