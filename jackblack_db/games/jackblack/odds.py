"""JackBlack's exact odds, as the `odds` command gives them."""

from collections.abc import Sequence
from typing import TypedDict

from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import Page, Plot, Section, Series
from jackblack_db.core.runs import Setup, has_own_strategy
from jackblack_db.games.jackblack import rules
from jackblack_db.games.jackblack.setup import checked_setup, exact_inputs
from jackblack_db.games.jackblack.solver import TOLERANCE, Chances, solver_for
from jackblack_db.games.jackblack.strategies import SeatStrategy, line_up_of, strategy_text

_WITH_REPLACEMENT_NOTE = (
    "These are exact for cards drawn with replacement. "
    "A real pass through a finite deck differs slightly; a sweep measures that."
)


class SeatOdds(TypedDict):
    """One player's exact chances in a round, and what they could win by playing otherwise."""

    seat: int
    name: str
    max_hit: int | None
    win: float
    tie: float
    loss: float
    bust: float
    best_max_hit: int
    best_win: float
    strategy: str
    best_play_win: float
    totals: dict[int, float]
    win_by_max_hit: dict[int, float]


class Equilibrium(TypedDict):
    """The max hits that are stable at a table of this many players."""

    players: int
    max_hits: list[int]


def odds(setup: Setup) -> list[SeatOdds]:
    setup = checked_setup(setup)
    for player in setup.players:
        if has_own_strategy(player):
            raise InputError(
                f"{player.name} has a Python strategy, and so no exact odds. Simulate it."
            )
    solver, line_up = solver_for(setup), line_up_of(setup)
    rows = []
    for seat, player in enumerate(setup.players):
        chances = solver.chances(line_up, seat)
        wins = solver.wins_by_max_hit(line_up, seat)
        row = SeatOdds(
            seat=seat + 1,
            name=player.name,
            max_hit=player.max_hit,
            win=chances.win,
            tie=chances.tie,
            loss=chances.loss,
            bust=chances.bust,
            best_max_hit=_best_max_hits(wins)[0],
            best_win=float(wins.max()),
            strategy=strategy_text(player),
            best_play_win=solver.best_play_win(line_up, seat),
            totals=dict(enumerate(chances.totals[1:].tolist(), 1)),
            win_by_max_hit=dict(enumerate(wins.tolist(), 1)),
        )
        rows.append(row)
    return rows


def equilibria(setup: Setup) -> list[Equilibrium]:
    """For each table size, the max hits that nobody gains by leaving alone when all play them."""
    solver = solver_for(checked_setup(setup))

    def is_stable(max_hit: int, size: int) -> bool:
        line_up = (SeatStrategy("max-hit", max_hit),) * size
        return max_hit in _best_max_hits(solver.wins_by_max_hit(line_up, 0))

    rows: list[Equilibrium] = []
    for size in range(rules.FEWEST_PLAYERS, rules.MOST_PLAYERS + 1):
        stable = [max_hit for max_hit in range(1, solver.hands.target) if is_stable(max_hit, size)]
        rows.append({"players": size, "max_hits": stable})
    return rows


def odds_page(setup: Setup, rows: Sequence[SeatOdds]) -> Page:
    if rows[0].keys() == Equilibrium.__required_keys__:
        # The public `odds_page` also takes the rows of `equilibria`.
        return equilibria_page(setup, rows)  # type: ignore[arg-type]
    columns = ["player", "plays", "win", "tie", "loss", "bust"]
    chances = [
        [
            row["name"],
            row["max_hit"] or row["strategy"],
            *map(_six_places, (row["win"], row["tie"], row["loss"], row["bust"])),
        ]
        for row in rows
    ]
    changes = [
        [
            row["name"],
            row["best_max_hit"],
            _six_places(row["best_win"]),
            _six_places(row["best_play_win"]),
        ]
        for row in rows
    ]
    curves = [
        Series(row["name"], *zip(*row["win_by_max_hit"].items(), strict=True)) for row in rows
    ]
    title = "Each player's chance to win, if they alone changed their max hit"
    marked = list(map(Series.with_highest_as_best, curves))
    chart = Plot("lines", title, "max hit", "exact chance to win", marked, are_rates=True)
    sections = [
        Section("Chances a round", columns, chances),
        Section(
            "What each could win instead",
            ["player", "best max hit", "its win", "with best play"],
            changes,
        ),
    ]
    return Page(
        "JackBlack: exact odds",
        exact_inputs(setup),
        answer=_answer(rows),
        sections=sections,
        notes=[_WITH_REPLACEMENT_NOTE],
        charts=[chart],
        details=[_totals_section(rows)],
    )


def equilibria_page(setup: Setup, rows: Sequence[Equilibrium]) -> Page:
    found = [[row["players"], row["max_hits"] or "none"] for row in rows]
    title = "Max hits that nobody gains by leaving alone, when all play them"
    sections = [Section(title, ["players", "max hits"], found)]
    stable = "; ".join(
        f"{row['max_hits'][0]} at a table of {row['players']}" for row in rows if row["max_hits"]
    )
    answer = (
        f"A whole table could settle on a max hit of {stable}."
        if stable
        else "No table could settle on one max hit: someone would always gain by changing."
    )
    return Page(
        "JackBlack: equilibria",
        exact_inputs(setup),
        answer=answer,
        sections=sections,
        notes=[_WITH_REPLACEMENT_NOTE],
    )


def _answer(rows: Sequence[SeatOdds]) -> str:
    """Say who wins most often, and who would gain most from best play."""
    most = max(row["win"] for row in rows)
    leaders = [row["name"] for row in rows if row["win"] >= most - TOLERANCE]
    if most <= TOLERANCE:
        lead = "Nobody ever wins a round outright."
    elif len(leaders) == 1:
        lead = f"{leaders[0]} wins most often: {most:.2%} of rounds."
    else:
        lead = f"{' and '.join(leaders)} win equally often: {most:.2%} of rounds each."
    gainer = max(rows, key=_gain_from_best_play)
    if _gain_from_best_play(gainer) <= TOLERANCE:
        return f"{lead} Nobody would win more with best play."
    return (
        f"{lead} With best play, {gainer['name']} would gain most: "
        f"from {gainer['win']:.2%} to {gainer['best_play_win']:.2%}."
    )


def _gain_from_best_play(row: SeatOdds) -> float:
    return row["best_play_win"] - row["win"]


def _totals_section(rows: Sequence[SeatOdds]) -> Section:
    lines: list[list[object]] = []
    for total in rows[0]["totals"]:
        chances = [row["totals"][total] for row in rows]
        if any(chances):
            lines.append([total, *map(_six_places, chances)])
    lines.append(["bust", *(_six_places(row["bust"]) for row in rows)])
    return Section("Final totals", ["total", *(row["name"] for row in rows)], lines)


def _six_places(value: float) -> str:
    return f"{value:.6f}"


def _best_max_hits(wins: Chances) -> list[int]:
    """Return the max hits that share the highest chance to win, lowest first."""
    return [index + 1 for index, win in enumerate(wins) if win >= wins.max() * (1 - TOLERANCE)]
