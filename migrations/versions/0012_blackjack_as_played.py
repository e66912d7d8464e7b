"""Say outright how Blackjack was played, and keep unsound intervals out of `sweep_results`.

Until now, rules with no table meant the classroom's, and a plan sat out below its lowest count.
"""

import json
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from alembic import op

revision = "0012"
down_revision = "0011"

CLASSROOM = {"table": "classroom", "decks": 1, "double": "none", "split_hands": 1}
COPIES_PER_DECK = (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)
CARDS = ("A", *map(str, range(2, 11)))
# No count goes below these: 52 times the largest tag, or for KO its least with eight decks.
LOWEST_COUNTS = {"Hi-Lo": -52, "KO": -188, "Zen": -104, "Hi-Opt II": -104, "Omega II": -104}
# What another program has damaged is left, and is reported when it is read.
DAMAGE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
SITTING_OUT = {"below_bets": "sit-out"}
# A seat's saved counters gain the rounds that it sat out, after the first eight.
COUNTS_PER_SEAT, PLACE_OF_SAT_OUT = 8 + 101 * 5, 8


def _setting(name: str) -> str:
    return f"json_extract(one.value, '$.settings.{name}')"


def _rule(name: str) -> str:
    return f"json_extract(g.rules, '$.{name}')"


# This is the rule of docs/statistics.md. A user's bet(view) is searched for ways to the bankroll.
MODULES = "(SELECT group_concat(value) FROM json_each(one.value, '$.settings.modules'))"
OWN_CODE = f"{_setting('source')} || coalesce({MODULES}, '')"
WAYS = (".bankroll", "bankroll=", '"bankroll"', "''bankroll''", "getattr(view", "_asdict", "view[")
READS_BANKROLL = " OR ".join(f"instr(code, '{way}')" for way in WAYS)
FIRST_BET = "CAST(substr(bet, 12) AS REAL)"
LARGEST_BET = f"""min(coalesce(CAST({_rule("max_bet")} AS REAL), 1e7),
                iif({_rule("credit")} IS 'yes', 1e7, bankroll + rounds * {FIRST_BET} / 2))"""
STREAK = f"min(log2(max({LARGEST_BET} / {FIRST_BET}, 1)), rounds)"
TOO_FEW_STREAKS = f"""(SELECT trials FROM sweeps WHERE id = g.sweep_id)
            * (1 + (rounds - {STREAK}) * 0.43) * pow(0.52, {STREAK}) < 30"""
IS_WITHHELD = f"""CASE WHEN game = 'blackjack' AND kind = 'return' AND json_valid(g.players)
        AND json_valid(g.rules) THEN EXISTS (
        SELECT 1 FROM (
            SELECT one.key + 1 AS place, {_setting("bet")} AS bet,
                CAST({_setting("bankroll")} AS REAL) AS bankroll, {_rule("rounds")} AS rounds,
                {_setting("staking")} AS staking, {_setting("strategy")} AS strategy,
                {OWN_CODE} AS code
            FROM json_each(g.players) one)
        WHERE (scope = 'seat' OR place = player) AND CASE
            WHEN staking IS NOT NULL THEN bet LIKE 'martingale%' OR {READS_BANKROLL}
                OR strategy LIKE '%()' AND NOT instr(code, 'def bet')
            WHEN bet LIKE 'martingale%' THEN {TOO_FEW_STREAKS}
        END) END"""


def upgrade() -> None:
    # This was a share of the goal's average, and would now be read as an amount of it. The trials
    # that it chose are stored.
    op.execute(
        "UPDATE tournaments SET precision = NULL"
        " WHERE id IN (SELECT tournament_id FROM tournament_games WHERE goal IS NOT NULL)"
    )
    runs = "FROM runs WHERE game = 'blackjack'"
    sweeps = "FROM sweeps JOIN sweep_details ON sweep_id = id WHERE game = 'blackjack'"
    # The first release stored, and ignored, any rule that it did not have.
    _rewrite("runs", "rules", f"id IN (SELECT id {runs} AND version = '0.1.0')", _at_first_table)
    _rewrite("runs", "rules", f"id IN (SELECT id {runs})", _with_table)
    _rewrite("sweeps", "rules", f"id IN (SELECT id {sweeps})", _with_table)
    _rewrite("sweep_grid", "rules", f"sweep_id IN (SELECT id {sweeps})", _with_table)
    _rewrite("players", "settings", f"run_id IN (SELECT id {runs})", _with_tags_shown)
    _rewrite("sweep_grid", "players", f"sweep_id IN (SELECT id {sweeps})", _with_each_ones_tags)
    _mark_sitting_out(runs, sweeps)
    _widen_progress(f"sweep_id IN (SELECT id {sweeps})")
    earlier = _revision("0008")
    earlier._replace_sweep_results(earlier._sweep_results(), _sweep_results())


def downgrade() -> None:
    """Only the view is put back. The rows keep what they now say outright."""
    earlier = _revision("0008")
    earlier._replace_sweep_results(_sweep_results(), earlier._sweep_results())


def _revision(number: str) -> Any:
    scripts = op.get_context().script
    assert scripts is not None
    return scripts.get_revision(number).module


def _sweep_results() -> str:
    """The view of revision 0008, with no ends to an interval that is withheld."""
    return re.sub(
        r"(?m)^    CAST\((iif\(is_rate .*) AS REAL\) AS (low|high),$",
        lambda end: f"    CAST(iif({IS_WITHHELD},\n        NULL, {end[1]}) AS REAL) AS {end[2]},",
        _revision("0008")._sweep_results(),
    )


def _rewrite(table: str, column: str, where: str, change: Callable[[Any], Any]) -> None:
    """Change a column of JSON, row by row."""
    execute = op.get_bind().exec_driver_sql
    key = execute(f"SELECT name FROM pragma_table_info('{table}') WHERE pk").scalars().all()
    is_that_row = " AND ".join(f"{name} = ?" for name in key)
    for stored, *row in execute(
        f"SELECT {column}, {', '.join(key)} FROM {table} WHERE {where}"
    ).all():
        with suppress(*DAMAGE):
            if (changed := change(json.loads(stored))) != json.loads(stored):
                text = json.dumps(changed, ensure_ascii=False)
                execute(f"UPDATE {table} SET {column} = ? WHERE {is_that_row}", (text, *row))


def _at_first_table(rules: dict[str, Any]) -> dict[str, Any]:
    return rules | CLASSROOM


def _with_table(rules: dict[str, Any]) -> dict[str, Any]:
    if "table" in rules:
        return rules
    return rules | {name: rules.get(name, usual) for name, usual in CLASSROOM.items()}


def _with_each_ones_tags(players: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [player | {"settings": _with_tags_shown(player["settings"])} for player in players]


def _with_tags_shown(settings: dict[str, Any] | None) -> dict[str, Any] | None:
    """Add to a plan's summary the tags that it was played with, if it listed any."""
    if not settings or not (tags := _tags_of(_plan_of(settings))):
        return settings
    named = [f"{card}={float(tag):+g}" for card, tag in zip(CARDS, tags, strict=True)]
    title, comma, rest = settings["plan"].partition(",")
    return settings | {"plan": f"{title} ({' '.join([*named[1:], named[0]])}){comma}{rest}"}


def _plan_of(settings: dict[str, Any] | None) -> dict[str, Any]:
    if not settings or "plan" not in settings:
        return {}
    return tomllib.loads(
        re.sub(r"(?m)^([ \t]*)\+(?=[0-9]+[ \t]*=)", r"\1", settings.get("source", ""))
    )


def _tags_of(plan: dict[str, Any]) -> list[Fraction]:
    return [Fraction(str(tag).replace("\N{MINUS SIGN}", "-")) for tag in plan.get("tags", ())]


def _mark_sitting_out(runs: str, sweeps: str) -> None:
    """Give the rule to each run and sweep at which a count could fall below some plan's bets."""
    execute = op.get_bind().exec_driver_sql
    of_runs = f"SELECT run_id, settings FROM players WHERE run_id IN (SELECT id {runs})"
    of_sweeps = f"""SELECT sweep_id, json_extract(one.value, '$.settings')
        FROM sweep_grid, json_each(iif(json_valid(players), players, '[]')) one
        WHERE sweep_id IN (SELECT id {sweeps}) AND one.type = 'object'"""
    for query, places in (
        (of_runs, {"runs": "id"}),
        (of_sweeps, {"sweeps": "id", "sweep_grid": "sweep_id"}),
    ):
        owners = set()
        for owner, settings in execute(query).all():
            with suppress(*DAMAGE):
                if _could_sit_out(json.loads(settings)):
                    owners.add(str(int(owner)))
        for table, key in places.items():
            _rewrite(table, "rules", f"{key} IN ({', '.join(owners)})", lambda r: r | SITTING_OUT)


def _could_sit_out(settings: dict[str, Any]) -> bool:
    plan = _plan_of(settings)
    if not (bets := {int(count): times for count, times in plan.get("bets", {}).items()}):
        return False
    if tags := _tags_of(plan):
        is_balanced = sum(tag * n for tag, n in zip(tags, COPIES_PER_DECK, strict=True)) == 0
        # A running count starts up to seven decks from 0, and may then move by eight.
        lowest = -max(map(abs, tags)) * (52 if is_balanced else 52 * 15)
    else:
        lowest = Fraction(LOWEST_COUNTS[settings["plan"].partition(",")[0]])
    return bool(bets[min(bets)]) and min(bets) > lowest


def _widen_progress(is_blackjack: str) -> None:
    """Keep the saved trials of a point at which nobody can sit out. Others are played again.

    Those lack a counter, so they could be neither continued nor verified.
    """
    may_sit_out = """EXISTS (
        SELECT 1 FROM sweep_grid g, json_each(iif(json_valid(g.players), g.players, '[]')) one
        WHERE (g.sweep_id, g.point_no) = (sweep_progress.sweep_id, sweep_progress.point_no)
          AND ({staking} IS NOT NULL OR instr({bet}, '-0.00') OR instr({plan} || ' ', ':0 ')
               OR instr(g.rules, 'sit-out')))"""
    names = {name: _setting(name) for name in ("staking", "bet", "plan")}
    where = f"{is_blackjack} AND NOT {may_sit_out.format_map(names)}"
    _rewrite("sweep_progress", "counts", where, lambda blocks: list(map(_widened, blocks)))
    op.get_bind().exec_driver_sql(
        f"""DELETE FROM sweep_progress WHERE {is_blackjack} AND CASE WHEN json_valid(counts)
            THEN json_array_length(counts, '$[0]') % {COUNTS_PER_SEAT + 1} END"""
    )


def _widened(counts: list[int]) -> list[int]:
    if len(counts) % COUNTS_PER_SEAT:
        return counts
    widened = []
    for start in range(0, len(counts), COUNTS_PER_SEAT):
        seat = counts[start : start + COUNTS_PER_SEAT]
        widened += [*seat[:PLACE_OF_SAT_OUT], 0, *seat[PLACE_OF_SAT_OUT:]]
    return widened
