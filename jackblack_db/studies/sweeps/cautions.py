"""What a reader of a sweep should beware of, or do next."""

from collections.abc import Callable, Iterator, Sequence

from jackblack_db.core.pages import Command
from jackblack_db.core.runs import Record
from jackblack_db.engine.registry import game_of
from jackblack_db.engine.user_code import is_own
from jackblack_db.studies.sweeps.axes import is_playable
from jackblack_db.studies.sweeps.grid import Experiment, Sweep
from jackblack_db.studies.sweeps.resuming import lacking_code

AsCommand = Callable[[list[str]], str]


def resume_command(sweep: Sweep, as_command: AsCommand) -> str:
    files = filter(is_own, lacking_code(sweep.grid, sweep.unfinished))
    named = (word for file in files for word in ("--strategy", file))
    return as_command([*game_of(sweep).command("sweep"), "--resume", str(sweep.id), *named])


def if_unfinished(sweep: Sweep, as_command: AsCommand) -> Iterator[str]:
    if left := len(sweep.unfinished):
        yield f"Unfinished, with {left:,} of {len(sweep.grid.at):,} points left:"
        yield Command(resume_command(sweep, as_command))
        if lacking_code(sweep.grid, sweep.unfinished):
            yield "If a strategy failed, fix it and start a new sweep: an edited one cannot resume."


def about_rotation(experiment: Experiment) -> Iterator[str]:
    if not experiment.grid.rotates_seats:
        return
    if not experiment.grid.keeps_rotations_apart:
        yield (
            "This sweep was stored with its rotations together, so one with more hands "
            "counts for more. Play the sweep again to give them equal weight."
        )
    if max(map(experiment.seats_at, experiment.grid.at)) > 2:
        yield (
            "Rotation keeps the same neighbours: each player always follows the same one. To see "
            "whether that matters, list the players in another order, or hold a `tournament`."
        )


def if_at_an_edge(experiment: Experiment, best: Sequence[Record]) -> Iterator[str]:
    """Advise a wider range where the clear best is at its edge, and more could be played."""
    if not best:
        return
    axis = best[0]["axis"]
    numbers = [value for value in experiment.grid.varied[axis] if not isinstance(value, str)]
    if len(numbers) < 2:
        return
    for edge, step, beyond in ((min(numbers), -1, "lower"), (max(numbers), 1, "higher")):
        points = [row["point"] for row in best if row["value"] == edge and row["is_clear"]]
        next_value = edge + step if isinstance(edge, int) else round(edge + step / 100, 2)
        if points and is_playable(experiment.setups_at(points[0])[0], {axis: [next_value]}):
            where = f" in {len(points)} of {len(best)} cases" if len(points) < len(best) else ""
            yield f"{axis}={edge} is best{where}, but at the edge of the range: try {beyond}."
