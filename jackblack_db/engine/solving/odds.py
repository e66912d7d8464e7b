"""A user's game's exact odds: for `game odds`, for a sweep and for a tournament."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pickle import PicklingError
from statistics import fmean
from typing import Any

import cloudpickle

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import FigureCell, InText, Page, Section
from jackblack_db.core.runs import Recipe, Record, Setup, setting
from jackblack_db.engine.counting import Exact
from jackblack_db.engine.declaration import RANDOM, Declaration
from jackblack_db.engine.game import Game
from jackblack_db.engine.plain.strategy_files import described
from jackblack_db.engine.registry import checked_setup, game_of
from jackblack_db.engine.solving.asking import Patience
from jackblack_db.engine.solving.sequences import SequenceForm
from jackblack_db.engine.solving.solver import MOST_ENDINGS, NoExactFigureError, Solver
from jackblack_db.stats.blocks import Floats

# A sweep or a tournament always spends this much on exact figures, and a long sweep more.
_QUICK_ENDINGS, _ENDINGS_PER_TRIAL, _QUICK_SECONDS = 30_000, 4, 4
_MOST_MISTAKES, _MISTAKES_SHOWN = 20, 5
_DECIMALS = 12

LINKED_ROUNDS = "a choice in one round changes the later ones"


@contextmanager
def suggesting_a_sweep(game: Game, setup: Setup) -> Iterator[None]:
    try:
        yield
    except NoExactFigureError as error:
        sweep = shlex.join(command_for(game, setup, "sweep"))
        raise NoExactFigureError(
            f"{error}\nEstimate it instead:\n  {sweep} --trials 10000"
        ) from None


def command_for(game: Game, setup: Setup, verb: str) -> list[str]:
    is_usual = [player.name for player in setup.players] == list(game.seats)
    players = [player for player in setup.players if player.settings or not is_usual]
    table = game.table_arguments(Recipe("", players, setup.rules, None, 1))
    return ["jackblack-db", *game.command(verb), *table, *game.rules.read(setup.rules).arguments()]


def odds(setup: Setup, progress: Progress = ignore_progress) -> list[Record]:
    game, setup = checked_setup(setup, is_stored=False)
    with suggesting_a_sweep(game, setup):
        return rows_of(game, setup, *Solver(game, setup, progress=progress).solved(setup))


def rows_of(game: Game, setup: Setup, form: SequenceForm, policy: Floats) -> list[Record]:
    plan = form.plan_of(policy)
    averages = form.averages(plan)
    gains = form.gains(policy) if form.rounds_stand_alone() else None
    names = [player.name for player in setup.players]
    rows = []
    for seat, player in enumerate(setup.players[: form.seats]):
        value = averages[form.objective][seat]
        row: Record = {"seat": seat + 1, "name": player.name}
        if game.teams:
            row["team"] = game.side_name(seat + 1, names)
        row["strategy"] = setting(player, "strategy") or RANDOM
        row |= {name: _tidy(own[seat]) for name, own in averages.items()}
        row |= {"objective": game.objective.ratio.name, "value": _tidy(value)}
        row["best_response"] = gains and _tidy(value + form.sign * gains[seat])
        row["exploitability"] = gains and _tidy(fmean(gains))
        row["information_sets"] = sum(s.seat == seat + 1 and len(s.legal) > 1 for s in form.sets)
        row["mistakes"] = _mistakes(form, seat, policy, plan) if gains else []
        rows.append(row)
    return rows


def _tidy(figure: float) -> float:
    """Drop the last digits, which hold only the errors of adding up, and the sign of a zero."""
    return round(figure, _DECIMALS) + 0.0


def _mistakes(form: SequenceForm, seat: int, policy: Floats, plan: Floats) -> list[Record]:
    """Each loss assumes the best play after it, so all of them add up to the seat's whole gain."""
    worths, found = form.worths(seat, plan, form.weights(plan)), []
    for one in (one for one in form.sets if one.seat == seat + 1):
        own, best = policy[one.sequences], form.best_action(one, worths)
        loss = plan[one.parent] * (worths[one.first + best] - own @ worths[one.sequences])
        if _tidy(loss) > 0:
            found.append((_tidy(float(loss)), one, own.tolist(), one.legal[best]))
    found.sort(key=lambda mistake: -mistake[0])
    is_one_round = form.rounds == 1
    return [
        {
            "situation": described(
                one.situation, but=["seat", "legal", *["round_no"] * is_one_round]
            ),
            "plays": {a: chance for a, chance in zip(one.legal, own, strict=True) if chance},
            "better": better,
            "loss": loss,
        }
        for loss, one, own, better in found[:_MOST_MISTAKES]
    ]


def exact_figures(game: Declaration, setups: Sequence[Setup]) -> Exact:
    """Give none where they would take long beside the sweep, or where there are none."""
    most = max(_QUICK_ENDINGS, _ENDINGS_PER_TRIAL * sum(setup.trials for setup in setups))
    patience = Patience(_QUICK_SECONDS, setups[0].trials)
    solver = Solver(game, setups[0], min(most, MOST_ENDINGS), patience=patience)
    figures: list[list[dict[str, float]]] = []
    for setup in setups:
        figures.append([])
        with suppress(InputError, PicklingError, TypeError):
            form, policy = solver.solved(_with_copied_functions(setup))
            averages = form.averages(form.plan_of(policy))
            names = {name: name if "_" in name else f"{name}_rate" for name in averages}
            for seat in range(form.seats):
                figures[-1].append({names[n]: _tidy(own[seat]) for n, own in averages.items()})
    return figures, ""


def _with_copied_functions(setup: Setup) -> Setup:
    """Nobody asked for these figures, so a function that keeps notes must not note the asking."""
    players = [
        replace(p, code=cloudpickle.loads(cloudpickle.dumps(p.code)))
        if p.code and not p.code.load_again
        else p
        for p in setup.players
    ]
    return replace(setup, players=players)


def quick_exploitability(game: Declaration, setup: Setup) -> float | None:
    """An entrant is in another process, and so can be shown only real cards."""
    with suppress(NoExactFigureError):
        patience = Patience(_QUICK_SECONDS, setup.trials)
        solver = Solver(game, setup, _QUICK_ENDINGS, may_merge=False, patience=patience)
        form, policy = solver.solved(setup)
        if form.rounds_stand_alone() and any(len(one.legal) > 1 for one in form.sets):
            return _tidy(fmean(form.gains(policy)))
    return None


def shown(game: Game, figure: float) -> str:
    """Format a figure in the unit of the game's objective."""
    return f"{figure:z.6f}" if game.goal else f"{figure:z.4%}"


def odds_page(setup: Setup, rows: Sequence[Any]) -> Page:
    game = game_of(setup)
    has_choices = any(row["information_sets"] for row in rows)
    sides = {row.get("team", row["name"]): row["value"] for row in rows}
    values = ", ".join(f"{name} {shown(game, value)}" for name, value in sides.items())
    answer = f"The exact {game.objective.ratio.label}: {values}."
    notes, sections = [], figure_sections(game, rows)
    if rows[0]["exploitability"] is None:
        notes.append(f"There is no best response, because {LINKED_ROUNDS}.")
    elif has_choices:
        answer += f" The exploitability is {shown(game, rows[0]['exploitability'])}."
        notes.append(
            "A best response is the best that a seat could do while all others play as they do. "
            "Exploitability is the mean gain from that, and is 0 at an equilibrium."
        )
    for row in (row for row in rows if row["mistakes"]):
        lines = [
            [one["situation"], mix_text(one["plays"]), one["better"], shown(game, one["loss"])]
            for one in row["mistakes"][:_MISTAKES_SHOWN]
        ]
        columns = ("situation", "plays", "better", "loss")
        sections.append(Section(f"Where {row['name']} loses most, for a round", columns, lines))
    return Page(
        f"{game.shown_name}: exact odds",
        facts_of(game, setup),
        shlex.join(command_for(game, setup, "odds")),
        answer=answer,
        sections=sections,
        notes=notes,
    )


def facts_of(game: Game, setup: Setup) -> Record:
    return {"game": game.shown_name} | {k.replace("_", " "): str(v) for k, v in setup.rules.items()}


def figure_sections(game: Game, rows: Sequence[Any]) -> list[Section]:
    columns = {key: [row[key] for row in rows] for key in ("name", "strategy")}
    if not any(row["information_sets"] for row in rows):
        del columns["strategy"]
    columns |= {key: [f"{row[key]:.4%}" for row in rows] for key in ("win", "tie")}
    for name in sorted(game.counters, key=lambda name: name == game.goal):
        columns[name.replace("_", " ") + " " * (name in columns)] = [
            f"{row[f'average_{name}']:z.6f}" for row in rows
        ]
    if "strategy" in columns and rows[0]["best_response"] is not None:
        columns["best response"] = [shown(game, row["best_response"]) for row in rows]
    figures = set(columns) - {"name", "strategy"}
    cells = (list(map(FigureCell, own)) if key in figures else own for key, own in columns.items())
    lines = list(zip(*cells, strict=True))
    return [Section("For a round", list(columns), lines, InText(aligned=figures))]


def mix_text(mix: dict[str, float]) -> str:
    """Leave out an action whose chance would show as 0."""
    mix = {action: chance for action, chance in mix.items() if round(chance, 3)} or mix
    return ", ".join(a if len(mix) == 1 else f"{a} {chance:.1%}" for a, chance in mix.items())
