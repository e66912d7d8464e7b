"""The sentences and tables that comparisons of runs, sweeps and tournaments share."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import FigureCell, Section, VerdictCell
from jackblack_db.core.text import check_choice
from jackblack_db.engine.registry import Stored, game_of
from jackblack_db.output.tables import Row
from jackblack_db.stats.measures import NO_FIGURE, Measure
from jackblack_db.stats.ranking import BEYOND_CHANCE, COULD_BE_CHANCE, NO_DIFFERENCE

_Chosen = TypeVar("_Chosen")

BRACKETS = "Brackets are 95% intervals."
DIFFERENCE_COLUMNS = ("difference", "verdict")
VERDICT_SENTENCES = {
    BEYOND_CHANCE: "That is beyond chance.",
    COULD_BE_CHANCE: "That could be chance.",
    NO_DIFFERENCE: "There is no difference.",
    None: "There is no telling whether that is chance: the notes say why.",
}


def chosen_by_name(known: Mapping[str, _Chosen], names: Sequence[str]) -> list[_Chosen]:
    """Look up the names given to `--measure`, which may have spaces or hyphens. None means all."""
    wanted = ["_".join(name.lower().replace("-", " ").split()) for name in names]
    # A comparison's tables leave out this word.
    wanted = [f"average_{n}" if n not in known and f"average_{n}" in known else n for n in wanted]
    for name in wanted:
        check_choice("--measure", name, known)
    return [known[name] for name in dict.fromkeys(wanted or known)]


def require_shared_figures(known: Collection[str], studies: Sequence[Stored]) -> None:
    """A game and its variant may have none, as with Mahjong that is dealt and Mahjong played."""
    variants = [variant for study in studies if (variant := game_of(study).variant)]
    if variants and not known:
        raise InputError(
            f"Only some of these were played with {variants[0].option}, so they have no figure in "
            "common. Compare those with it, or those without."
        )


def inputs_section(names: Sequence[str], inputs: Mapping[str, Sequence[str]]) -> Section:
    rows = [[name, *values] for name, values in inputs.items()]
    return Section("Inputs that differ", ["input", *names], rows)


def difference_cells(measure: Measure, row: Row | None) -> tuple[FigureCell, VerdictCell | str]:
    """Return the cells of the `DIFFERENCE_COLUMNS`."""
    if row is None:
        return FigureCell(NO_FIGURE), NO_FIGURE
    figures = row["difference"], row["difference_low"], row["difference_high"]
    return measure.cell(*figures, signed=True), verdict_cell(measure, row)


def verdict_cell(measure: Measure, row: Row) -> VerdictCell | str:
    if row["verdict"] != BEYOND_CHANCE:
        return VerdictCell(row["verdict"], "chance") if row["verdict"] else NO_FIGURE
    gain = measure.direction * (row["difference"] or 0)
    if gain == 0:
        return VerdictCell(BEYOND_CHANCE, "differs")
    return VerdictCell(BEYOND_CHANCE, "better" if gain > 0 else "worse")
