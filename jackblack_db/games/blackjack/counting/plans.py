"""Counting plans: a count, a chart, index plays and a ramp of bets, kept in a TOML file.

A run stores the plan's text as its player's `source`, and the chart and index table that it names
as `modules`. So a stored plan is read by the same code as a file, and needs no file again.
"""

import json
import os
import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from jackblack_db.core.errors import InputError, blaming
from jackblack_db.core.limits import MAX_CENTS
from jackblack_db.core.paths import FilePath, as_path
from jackblack_db.core.runs import Player, Record, modules_of
from jackblack_db.core.text import check_choice, counted, quoted
from jackblack_db.core.textfile import read_lines
from jackblack_db.games.blackjack.charts.chart import StrategyChart, built_in_chart, chart_csv
from jackblack_db.games.blackjack.charts.reading import parse_chart, read_chart
from jackblack_db.games.blackjack.counting.counts import (
    HI_LO,
    Count,
    count_with_tags,
    named_count,
    refuse_another_order,
)
from jackblack_db.games.blackjack.counting.index_plays import (
    ILLUSTRIOUS,
    IndexPlay,
    index_csv,
    insurance_index,
    read_index_table,
    stored_index_table,
)
from jackblack_db.games.blackjack.rules import Rules

PLAN = "plan"
"""The setting that marks a player as having a plan, and sums it up."""
BUILT_IN_PLAN = "illustrious"
FURTHEST_RAMP_COUNT = 9_999
ESTIMATES = {"exact": 1, "quarter-deck": 13, "half-deck": 26, "deck": 52}
"""The steps in which the cards left may be judged."""
ROUNDINGS = ("down", "toward-zero", "nearest")

_BUILT_IN_SOURCE = f'indices = "{BUILT_IN_PLAN}"\n'
_KEYS = ("count", "tags", "chart", "indices", "estimate", "rounding", "enter", "leave", "bets")
_COUNT_IN_RAMP = re.compile("[+-]?[0-9]{1,9}")

_FileText = Callable[[str, str], str]
"""Given a plan's key and the path that it names, it returns that file as CSV in our own form."""


class Habits(NamedTuple):
    """How a person makes a count whole, and the counts at which they `enter` and `leave` a shoe."""

    estimate: str = "exact"
    rounding: str = "down"
    enter: int | None = None
    leave: int | None = None

    @property
    def ever_watches(self) -> bool:
        return (self.enter, self.leave) != (None, None)

    def summary(self) -> list[str]:
        own = self._asdict().items()
        return [f"{key} {value}" for key, value in own if value != self._field_defaults[key]]


class Plan(NamedTuple):
    """How a seat plays. A plain chart is a plan with no index plays and no `bets`.

    `bets` has, for each count where the bet changes, how many times the player's BET it becomes.
    The lowest count's bet also holds below it.
    """

    chart: StrategyChart
    system: Count = HI_LO
    index_plays: Sequence[IndexPlay] = ()
    bets: Mapping[int, Decimal] = {}
    has_tags: bool = False
    """Whether the count was given by its tags, which the summary then shows as they were read."""
    habits: Habits = Habits()

    @property
    def insures(self) -> bool:
        return insurance_index(self.index_plays) is not None

    def summary(self) -> str:
        parts = [self.system.title + (f" ({self.system.tags_text})" if self.has_tags else "")]
        if self.index_plays:
            parts.append(counted(len(self.index_plays), "index play"))
        if self.bets:
            steps = (f"{count:+d}:{times.normalize():f}" for count, times in self.bets.items())
            parts.append(f"bets {' '.join(steps)}")
        return ", ".join([*parts, *self.habits.summary()])


def plan_settings(path: Path, source: str, known: Mapping[str, str] | None = None) -> Record:
    """Given a plan's text, read the files that it names. Return what a player keeps of it.

    `known` has the text of any file that need not be read, by its name in the plan.
    """
    modules = {}

    def read_beside(key: str, name: str) -> str:
        file = path.parent / name
        if known and name in known:
            modules[name] = known[name]
        elif key == "chart":
            modules[name] = chart_csv(read_chart(file))
        else:
            modules[name] = index_csv(read_index_table(file))
        return modules[name]

    plan = _parse_plan(source, str(path), read_beside, Rules())
    # A stored plan replays as it was played, so only a file is held to these.
    if not (given := _toml_of(source)):
        raise InputError(
            f"{path} is empty, so it would neither count nor vary its bets. A plan has any of "
            f"{', '.join(_KEYS)}."
        )
    if "tags" in given:
        with _blaming(str(path), "tags"):
            refuse_another_order(given["tags"])
    return {PLAN: plan.summary(), "source": source} | ({"modules": modules} if modules else {})


def plan_named(name: FilePath) -> Record:
    """Return what a player keeps of the built-in plan, or of the one in this file."""
    if (text := os.fspath(name).strip()).lower() == BUILT_IN_PLAN:
        return {PLAN: plan_in({}, Rules()).summary()}
    if not text.lower().endswith(".toml"):
        raise InputError(f"A plan is {BUILT_IN_PLAN} or a .toml file, not {quoted(text)}.")
    return plan_settings(as_path(text), "".join(read_lines(as_path(text))))


def plan_in(settings: Mapping[str, Any], rules: Rules) -> Plan:
    """Return the plan in a player's settings. The built-in one has no source."""
    source, modules = settings.get("source"), modules_of(Player("", settings=settings))

    def stored_text(_key: str, name: str) -> str:
        if name not in modules:
            raise InputError(f"the file {quoted(name)} was not stored with it.")
        return str(modules[name])

    text = _BUILT_IN_SOURCE if source is None else str(source)
    return _parse_plan(text, "The stored plan", stored_text, rules)


def with_ramp(source: str | None, bets: Mapping[int, int], move: Callable[[str], str]) -> str:
    """Return a plan's text with these `bets`. `move` gives the new path of a file that it names."""
    given = _toml_of(_BUILT_IN_SOURCE if source is None else source)
    given.pop("bets", None)
    if "tags" not in given:
        given = {"count": "hilo"} | given
    for key in given.keys() & {"chart", "indices"}:
        if is_file_name(given[key]):
            given[key] = move(given[key])
    lines = [f"{key} = {_as_toml(value)}" for key, value in given.items()]
    lines += ["", "[bets]  # From this count up, bet this many times the player's BET."]
    lines += (f"{count} = {times}" for count, times in bets.items())
    return "\n".join(lines) + "\n"


def _as_toml(value: object) -> str:
    """Strings, numbers and lists are written alike in JSON and in TOML, but tables are not."""
    return json.dumps(value, ensure_ascii=False, separators=(", ", " = "))


def is_file_name(name: str) -> bool:
    return re.search(r"[./\\]", name) is not None


def _toml_of(text: str) -> dict[str, Any]:
    """Counters write +2, which TOML does not take as a key, so the sign is dropped."""
    return tomllib.loads(re.sub(r"(?m)^([ \t]*)\+(?=[0-9]+[ \t]*=)", r"\1", text))


def _parse_plan(text: str, source: str, file_text: _FileText, rules: Rules) -> Plan:
    try:
        given = _toml_of(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{source} is not TOML: {error}. Put names in double quotes, write paths with /, "
            "and give each key or count only once."
        ) from None
    for key in given:
        if key not in _KEYS:
            raise InputError(f"{source}, key {quoted(key)}: a plan has only {', '.join(_KEYS)}.")
    with _blaming(source, "tags" if "tags" in given else "count"):
        system = _system_in(given)
    with _blaming(source, "chart"):
        name = _text(given.get("chart", "basic"))
        if is_file_name(name):
            chart = parse_chart(file_text("chart", name).splitlines(), name)
        else:
            chart = _named_chart(name, rules)
    with _blaming(source, "indices"):
        plays = _index_plays(_text(given["indices"]), file_text) if "indices" in given else ()
    bets = _bets_in(given["bets"], source) if "bets" in given else {}
    return Plan(chart, system, plays, bets, "tags" in given, _habits_in(given, system, source))


def _habits_in(given: Mapping[str, Any], system: Count, source: str) -> Habits:
    habits = {key: given[key] for key in Habits._fields if key in given}
    for key, choices in (("estimate", ESTIMATES), ("rounding", ROUNDINGS)):
        if key in habits:
            with _blaming(source, key):
                habits[key] = re.sub("[ _]", "-", _text(habits[key]).strip().lower())
                check_choice("it", habits[key], choices)
    for key in habits.keys() & {"enter", "leave"}:
        with _blaming(source, key):
            if type(habits[key]) is not int or abs(habits[key]) > FURTHEST_RAMP_COUNT:
                raise InputError(f"it is a whole count, such as 2, not {quoted(str(habits[key]))}.")
    found = Habits(**habits)
    with _blaming(source, "leave"):
        if found.enter is not None and found.leave is not None and found.leave >= found.enter:
            raise InputError(f"it must be below enter, which is {found.enter}.")
    with _blaming(source, "estimate"):
        if found.estimate != "exact" and not system.is_balanced:
            raise InputError(f"{system.title} is played by its running count, so it needs none.")
    return found


def _blaming(source: str, key: str) -> AbstractContextManager[None]:
    return blaming(f"{source}, key {key}")


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"it must be a name in quotes, not {quoted(str(value))}.")
    return value


def _system_in(given: Mapping[str, Any]) -> Count:
    if "tags" not in given:
        return named_count(_text(given.get("count", "hilo")))
    if "count" in given:
        raise InputError("give either count or tags, not both.")
    if not isinstance(given["tags"], list | dict):
        raise InputError(
            "it must be a list, such as [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1], or name the cards, as "
            "in {2-6 = 1, 7-9 = 0, 10 = -1, A = -1}."
        )
    if misplaced := [key for key in given["tags"] if key in _KEYS]:
        raise InputError(f"{misplaced[0]} must come above the line [tags].")
    return count_with_tags(given["tags"])


def _named_chart(name: str, rules: Rules) -> StrategyChart:
    try:
        return built_in_chart(name.lower(), rules)
    except InputError:
        raise InputError(f"{quoted(name)} is not basic, stand-on-N or a .csv file.") from None


def _index_plays(name: str, file_text: _FileText) -> Sequence[IndexPlay]:
    if is_file_name(name):
        return stored_index_table(file_text("indices", name), name)
    if name.lower() != BUILT_IN_PLAN:
        raise InputError(f"{quoted(name)} is not {BUILT_IN_PLAN} or a .csv file.")
    return ILLUSTRIOUS


def _bets_in(table: object, source: str) -> dict[int, Decimal]:
    bets: dict[int, Decimal] = {}
    with _blaming(source, "bets"):
        if not isinstance(table, dict) or not table:
            raise InputError("write [bets] on a line of its own, then lines such as 2 = 4.")
    for key, times in table.items():
        with _blaming(source, f"bets.{quoted(key)[1:-1]}"):
            if (count := _count_in_ramp(key, times)) in bets:
                raise InputError(f"the count {count} has two bets.")
            if type(times) not in (int, float) or not 0 <= times <= MAX_CENTS:
                raise InputError(
                    f"a bet is 0 or more times the player's BET, not {quoted(str(times))}."
                )
            bets[count] = Decimal(str(times))
    with _blaming(source, "bets"):
        if not any(bets.values()):
            raise InputError("every bet is 0, so the seat would never play.")
    return dict(sorted(bets.items()))


def _count_in_ramp(key: str, times: object) -> int:
    if key in _KEYS:
        raise InputError(f"{key} must come above the line [bets].")
    # TOML reads `1.5 = 2` as a table called 1.
    is_whole = _COUNT_IN_RAMP.fullmatch(key) and not isinstance(times, dict)
    if not is_whole or abs(int(key)) > FURTHEST_RAMP_COUNT:
        raise InputError(
            f"a count is a whole number from -{FURTHEST_RAMP_COUNT} to {FURTHEST_RAMP_COUNT}."
        )
    return int(key)
