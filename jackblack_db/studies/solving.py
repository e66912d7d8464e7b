"""Solving a user's game: an equilibrium or a best response, as a strategy file."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil, log, log10
from statistics import fmean

import numpy as np

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import InputError, TrackerError
from jackblack_db.core.pages import Excerpt, InText, Page, Plot, Section, Series
from jackblack_db.core.paths import FilePath, as_path
from jackblack_db.core.runs import Record, Setup
from jackblack_db.core.text import counted
from jackblack_db.engine.counting import Engine
from jackblack_db.engine.plain.strategy_files import ACTION, CHANCE, EARLIER, Situation
from jackblack_db.engine.registry import checked_setup, game_of
from jackblack_db.engine.solving import odds
from jackblack_db.engine.solving.sequences import SequenceForm
from jackblack_db.engine.solving.solver import NoExactFigureError, Solver
from jackblack_db.output.files import check_output, output_file, write_text
from jackblack_db.output.result import Result
from jackblack_db.output.tables import render_rows
from jackblack_db.stats.blocks import Floats

USUAL_EXPLOITABILITY = 0.001
_LEAST_EXPLOITABILITY = 1e-9
# Each of these limits comes to about a minute.
_MOST_ITERATIONS, _MOST_SEQUENCES_UPDATED = 200_000, 1e9
_GROWTH_BETWEEN_CHECKS = 1.1
_ROWS_IN_TEXT = 24
_TICKS = 6

Mix = tuple[Situation, dict[str, float]]


@dataclass(frozen=True, repr=False)
class Solution(Result):
    """A strategy for every seat, as the text of its `csv` file. `write` saves that.

    `rows` are those of `odds`: for the equilibrium, or for the strategies that it responds to.
    `convergence` has the `exploitability` after some numbers of iterations.
    """

    setup: Setup
    rows: list[Record]
    mixes: Sequence[Mix]
    convergence: dict[int, float] = field(default_factory=dict)
    is_opposed: bool = True

    @property
    def exploitability(self) -> float:
        return float(self.rows[0]["exploitability"])

    @property
    def csv(self) -> str:
        columns, rows = self._columns, []
        for situation, mix in self.mixes:
            cells = [situation.get(column, "") for column in columns]
            rows += [[*cells, action, chance] for action, chance in mix.items()]
        return "".join(render_rows([*columns, ACTION, CHANCE], rows, "csv", None))

    def write(self, path: FilePath) -> None:
        check_output(path := as_path(path))
        with output_file(path) as file:
            write_text(file, [self.csv])

    @property
    def _columns(self) -> list[str]:
        """Leave out what is the same everywhere, but for the seat."""
        situations = [situation for situation, _ in self.mixes]
        names = dict.fromkeys(name for situation in situations for name in situation)
        varies = {name for name in names if len({one.get(name, "") for one in situations}) > 1}
        last = [name for name in ("legal", EARLIER) if name in varies]
        return [name for name in names if name in {"seat", *varies} - {*last}] + last

    def records(self) -> list[Record]:
        return self.rows

    def page(self) -> Page:
        game = game_of(self.setup)
        columns = [column for column in self._columns if column != "legal"]
        rows = [[*(s.get(c, "") for c in columns), odds.mix_text(mix)] for s, mix in self.mixes]
        excerpt = Excerpt(f"The first {_ROWS_IN_TEXT} of its situations", slice(_ROWS_IN_TEXT))
        in_text = InText(excerpt=excerpt if len(rows) > _ROWS_IN_TEXT else None)
        notes = ["Each seat is tested alone, and not partners who change their play together."]
        return Page(
            f"{game.shown_name}: {'an equilibrium' if self.convergence else 'best responses'}",
            odds.facts_of(game, self.setup),
            shlex.join(odds.command_for(game, self.setup, "solve")) if self.convergence else None,
            answer=self._answer(),
            sections=odds.figure_sections(game, self.rows),
            details=[Section("The strategy", [*columns, "plays"], rows, in_text)],
            notes=notes if game.teams else [],
            charts=list(self._chart()),
        )

    def __repr__(self) -> str:
        return f"<Solution: {self.setup.game}, {counted(len(self.mixes), 'situation')}>"

    def _answer(self) -> str:
        game = game_of(self.setup)
        label, key = game.objective.ratio.label, "value" if self.convergence else "best_response"
        sides = {
            row.get("team", row["name"]) if self.convergence else row["name"]: row
            for row in self.rows
        }
        values = ", ".join(f"{name} {odds.shown(game, row[key])}" for name, row in sides.items())
        if not self.convergence:
            return f"The {label} of each seat's best response to the others: {values}."
        answer = (
            f"The {label} at equilibrium: {values}. The exploitability is "
            f"{odds.shown(game, self.exploitability)}, after {max(self.convergence):,} iterations."
        )
        others = " Such a game may have other equilibria, with other values."
        return answer if self.is_opposed else answer + others

    def _chart(self) -> Iterator[Plot]:
        if len(self.convergence) > 1:
            powers = [log10(max(x, _LEAST_EXPLOITABILITY)) for x in self.convergence.values()]
            series = Series("exploitability", range(len(powers)), powers)
            ticks = dict(
                list(enumerate(map("{:,}".format, self.convergence)))[:: ceil(len(powers) / _TICKS)]
            )
            label = "exploitability, as a power of 10"
            yield Plot("lines", "Convergence", "iterations", label, [series], x_ticks=ticks)


def solve(
    setup: Setup,
    *,
    exploitability: float = USUAL_EXPLOITABILITY,
    best_response: bool = False,
    progress: Progress = ignore_progress,
) -> Solution:
    """Find an equilibrium of a small game of your own, to within this `exploitability`.

    With `best_response`, find instead each seat's best play against the setup's other players.
    """
    game, setup = checked_setup(setup, is_stored=False)
    if isinstance(game.play, Engine):
        raise InputError(f"Only a game of your own can be solved, and not {game.shown_name}.")
    if not _LEAST_EXPLOITABILITY <= exploitability < float("inf"):
        raise InputError(f"--exploitability must be at least {_LEAST_EXPLOITABILITY:g}.")
    if not best_response and (named := [p.name for p in setup.players if p.settings]):
        raise InputError(
            f"An equilibrium does not depend on how {named[0]} plays. For the best response to a "
            "strategy, give it to --against."
        )
    with odds.suggesting_a_sweep(game, setup):
        form, policy = Solver(game, setup, progress=lambda done: progress(done / 2)).solved(setup)
        if not form.rounds_stand_alone():
            raise NoExactFigureError(f"It cannot be solved, because {odds.LINKED_ROUNDS}.")
    if all(len(one.legal) == 1 for one in form.sets):
        raise InputError(f"{game.shown_name} has no choices to solve. `odds` gives its figures.")
    if best_response:
        rows = odds.rows_of(game, setup, form, policy)
        return Solution(setup, rows, _mixes(form, _best_responses(form, policy)))
    convergence: dict[int, float] = {}
    policy = _equilibrium(form, exploitability, convergence, lambda done: progress((1 + done) / 2))
    rows = odds.rows_of(game, setup, form, form.policy_from(policy))
    rows = [row | {"strategy": "equilibrium"} for row in rows]
    return Solution(setup, rows, _mixes(form, policy), convergence, form.has_two_opposed_sides())


def _best_responses(form: SequenceForm, policy: Floats) -> Floats:
    weights, best = form.weights(plan := form.plan_of(policy)), np.zeros(form.size)
    worths = [form.worths(seat, plan, weights) for seat in range(form.seats)]
    for one in form.sets:
        best[one.first + form.best_action(one, worths[one.seat - 1])] = 1
    return best


def _equilibrium(
    form: SequenceForm, wanted: float, convergence: dict[int, float], progress: Progress
) -> Floats:
    """Return the chances as the file will have them, since those are what must be good enough."""
    most = min(_MOST_ITERATIONS, ceil(_MOST_SEQUENCES_UPDATED / (form.size + form.endings)))
    scale = max(float(np.ptp(form.results[form.objective])), 1)
    decimals, next_check = max(ceil(log10(scale / wanted)) + 1, 3), 1.0
    for iteration, weights in zip(range(1, most + 1), form.improving(), strict=False):
        if iteration >= next_check or iteration == most:
            next_check = iteration * _GROWTH_BETWEEN_CHECKS
            rounded: Floats = form.policy_from(weights).round(decimals)
            convergence[iteration] = reached = fmean(form.gains(form.policy_from(rounded)))
            if reached <= wanted:
                return rounded
            progress(max(log(convergence[1] / reached) / log(convergence[1] / wanted), 0))
    reason = (
        ""
        if form.has_two_opposed_sides()
        else "Only two strictly opposed sides are sure to have one found. "
    )
    raise TrackerError(
        f"No equilibrium was reached in {most:,} iterations. {reason}The least exploitability "
        f"was {min(convergence.values()):.3g}; a larger --exploitability would accept that."
    )


def _mixes(form: SequenceForm, policy: Floats) -> list[Mix]:
    """Put each choice in words. What came earlier is given only where it has to be."""
    sets = [one for one in form.sets if len(one.legal) > 1]
    latest = [one.situation | {EARLIER: ""} for one in sets]
    uses, mixes = Counter(tuple(words.items()) for words in latest), []
    for one, words in zip(sets, latest, strict=True):
        chances = zip(one.legal, policy[one.sequences].tolist(), strict=True)
        situation = one.situation if uses[tuple(words.items())] > 1 else words
        mixes.append((situation, {action: chance for action, chance in chances if chance}))
    if len({tuple((k, v) for k, v in situation.items() if v) for situation, _ in mixes}) < len(
        mixes
    ):
        raise InputError(
            "Two different views would read alike in a strategy file, as an empty list and None "
            "do. Pass `choose` values that differ in words."
        )
    return sorted(mixes, key=lambda mix: (int(mix[0]["seat"]), mix[0]["history"]))
