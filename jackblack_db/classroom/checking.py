"""`check`: from the paths and options that a user gives, to verdicts or a stored marking."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from jackblack_db.classroom.exam import USUAL_TIME_LIMIT
from jackblack_db.classroom.markers import STANDARD_INPUT, ProgramMarker, TranscriptMarker
from jackblack_db.classroom.marks import Rubric, checked_points
from jackblack_db.classroom.playthrough import Playthrough
from jackblack_db.classroom.verdicts import ProgramVerdict, Verdict
from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.checks import checked_naming
from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import SIDE_FILE_ENDINGS, FilePath, existing_path, side_file
from jackblack_db.core.runs import Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.execution import commands
from jackblack_db.execution.confinement import USUAL_MEMORY_LIMIT, check_system, checked_confinement
from jackblack_db.execution.processes import processes_for
from jackblack_db.execution.rosters import (
    Exports,
    Work,
    is_export,
    names_a_student,
    reading_exports,
    with_own_names,
)
from jackblack_db.games.jackblack.rules import Rules
from jackblack_db.store.file.database import Database
from jackblack_db.studies.markings import keeping
from jackblack_db.studies.markings.report import MarkingResult

log = logging.getLogger(__name__)

_LONGEST_TIME_LIMIT = 3_600


def marker_for(
    command: str | Sequence[str] | None = None,
    *,
    build: str | None = None,
    auto: bool = False,
    seed: int | None = None,
    setup: Setup | None = None,
    time_limit: float = USUAL_TIME_LIMIT,
    memory_limit: int = USUAL_MEMORY_LIMIT,
    allow: Iterable[FilePath] = (),
    exact: bool = False,
    require_extra_credit: bool = False,
    points: Mapping[str, float] | None = None,
    **options: Any,
) -> TranscriptMarker:
    """Check the options. With nothing to build or run, the work is saved output."""
    if setup and options:
        raise InputError("A setup has its own rules. Give a setup or rules, not both.")
    rubric = Rubric(exact, require_extra_credit, checked_points(points))
    rules = Playthrough(setup).rules if setup else Rules.read(options)
    if command is None and build is None and not auto:
        if setup is None:
            raise InputError("Give a command, `build` or `auto`, or the `setup` of saved output.")
        return TranscriptMarker(rules, rubric, setup)
    if auto and (command is not None or build is not None):
        raise InputError("--auto works out --build and --run, so give it or them, not both.")
    if not 0 < time_limit <= _LONGEST_TIME_LIMIT:
        raise InputError(
            f"--time-limit must be above 0 and at most {_LONGEST_TIME_LIMIT:,}, not {time_limit:g}."
        )
    recipe, terms = (
        commands.checked_recipe(command, build),
        checked_confinement(allow, memory_limit),
    )
    return ProgramMarker(rules, rubric, setup, recipe, seed_or_new(seed), time_limit, terms)


def find_work(
    marker: TranscriptMarker, given: Sequence[FilePath], exports: Exports, *, is_one: bool = False
) -> tuple[list[Work], bool]:
    """Return each student's work, and whether they are a class. If it `is_one`, they are not."""
    if (piped := list(given).count(STANDARD_INPUT)) > 1:
        raise InputError("Standard input can be read only once.")
    is_run = isinstance(marker, ProgramMarker)
    paths = list(dict.fromkeys(existing_path(p) for p in given if is_run or p != STANDARD_INPUT))
    # Several folders are a program each, or else each holds transcripts.
    may_be_classes = [] if is_one or (is_run and len(paths) > 1) else filter(is_export, paths)
    works, classes = [], set()
    for path in may_be_classes:
        folder, shown = exports.opened(path)
        is_for_each = isinstance(marker, ProgramMarker) and commands.has_placeholder(marker.recipe)
        if names_a_student(folder) or (exports.is_one_students(folder) and not is_for_each):
            log.warning("%s is taken for one student's work, so nothing is stored.", path)
        else:
            if not (found := exports.class_in(folder, shown)):
                raise InputError(f"{path} holds no files to check.")
            works += found
            classes.add(path)
    works += exports.each_of([path for path in paths if path not in classes])
    is_class = bool(classes) or len(works) > 1
    if not is_run and 2 * sum(map(marker.is_a_program, works)) > len(works) > 0 and not is_one:
        raise InputError(
            "These are programs, and not what they printed. To run them, add --auto, or such as "
            "--build make --run ./JackBlack."
        )
    if piped:
        works.append(Work(STANDARD_INPUT, None, STANDARD_INPUT, Path()))
    return with_own_names(works), is_class and not piped


def _ready_for(marker: TranscriptMarker, works: Sequence[Work]) -> TranscriptMarker:
    if not isinstance(marker, ProgramMarker):
        return marker
    if commands.has_placeholder(marker.recipe) and not works:
        raise InputError(
            "{} stands for each student's file or folder, so name the folder of the class: "
            "check class --run 'python3 {}'. For one program, name its own file instead."
        )
    check_system()
    return replace(marker, with_own_folders=frozenset(commands.with_own_folders(works)))


def verdicts_on(
    marker: TranscriptMarker,
    works: Sequence[Work],
    jobs: int | None = None,
    progress: Progress = ignore_progress,
) -> list[Any]:
    """Mark the work, or with none, the program in the working folder. Nothing is stored."""
    marker = _ready_for(marker, works)
    if isinstance(marker, ProgramMarker) and not works:
        return [marker.verdict(None, progress)]
    is_piped = any(work.file == STANDARD_INPUT for work in works)
    found = dict(
        keeping.verdicts_on(marker, works, 1 if is_piped else processes_for(jobs), progress)
    )
    return [found[place] for place in range(len(works))]


def own_files(database: Database) -> list[Path]:
    """The database may lie in the class's folder, and is nobody's work."""
    return [database.path, *(side_file(database.path, ending) for ending in SIDE_FILE_ENDINGS)]


def store_marking(
    database: Database,
    marker: TranscriptMarker,
    works: Sequence[Work],
    paths: Sequence[FilePath],
    *,
    label: str | None = None,
    tags: Iterable[str] = (),
    note: str | None = None,
    resume: bool = False,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress = ignore_progress,
) -> MarkingResult:
    """`seed` is the one that the user gave, if any."""
    naming, processes = checked_naming(label, tags, note), processes_for(jobs)
    marker = _ready_for(marker, works)
    if resume:
        marking = keeping.stopped_marking(database, marker.terms, works, seed)
        marker = marker.with_seed(marking.seed)
    else:
        marking = keeping.start(database, marker, works, list(map(str, paths)), naming)
    return keeping.finish(database, marking, marker, works, processes, progress)


def mark(
    database: Database,
    submissions: FilePath | Sequence[FilePath],
    command: str | Sequence[str] | None = None,
    *,
    label: str | None = None,
    tags: Iterable[str] = (),
    note: str | None = None,
    resume: bool = False,
    jobs: int | None = None,
    skip: Sequence[FilePath] = (),
    progress: Progress = ignore_progress,
    **options: Any,
) -> MarkingResult:
    """Mark a class from its folder or zip, and store the marking.

    The `options` are those of `check_program`. With no `command`, `build` or `auto`, the work is
    what the programs printed for the `setup`. `resume` finishes a marking that was stopped.
    """
    marker, paths = marker_for(command, **options), _as_list(submissions)
    with reading_exports([*skip, *own_files(database)]) as exports:
        if not (works := find_work(marker, paths, exports)[0]):
            raise InputError("Name the folder or zip of the class.")
        return store_marking(
            database,
            marker,
            works,
            paths,
            label=label,
            tags=tags,
            note=note,
            resume=resume,
            seed=options.get("seed"),
            jobs=jobs,
            progress=progress,
        )


def _as_list(paths: FilePath | Sequence[FilePath]) -> Sequence[FilePath]:
    return paths if isinstance(paths, Sequence) and not isinstance(paths, str) else [paths]


@with_rule_keywords(Rules)
def check_program(
    command: str | Sequence[str] | None = None,
    submissions: Sequence[FilePath] = (),
    *,
    build: str | None = None,
    auto: bool = False,
    seed: int | None = None,
    setup: Setup | None = None,
    time_limit: float = USUAL_TIME_LIMIT,
    memory_limit: int = USUAL_MEMORY_LIMIT,
    allow: Iterable[FilePath] = (),
    exact: bool = False,
    require_extra_credit: bool = False,
    points: Mapping[str, float] | None = None,
    skip: Sequence[FilePath] = (),
    jobs: int | None = None,
    progress: Progress = ignore_progress,
    **options: Any,
) -> list[ProgramVerdict]:
    """Run a JackBlack program on many generated games, and mark it. Nothing is stored.

    The command is given a deck file and a players file, after the shell's command to `build`.
    `auto` works both out. With `submissions`, they run in each student's folder, or else with its
    path in place of {}; a single folder or zip stands for all that it holds, but for `skip`.
    With a `setup`, only that game is played, by its rules. `time_limit` is in seconds a run, and
    `memory_limit` in megabytes. It is confined to a copy of its files, and the paths in `allow`.
    """
    if command is None and build is None and not auto:
        raise InputError("Give a command, `build` or `auto`.")
    options |= {"time_limit": time_limit, "memory_limit": memory_limit, "allow": allow}
    options |= {"exact": exact, "require_extra_credit": require_extra_credit, "points": points}
    marker = marker_for(command, build=build, auto=auto, seed=seed, setup=setup, **options)
    with reading_exports(skip) as exports:
        works, _ = find_work(marker, _as_list(submissions), exports)
        return verdicts_on(marker, works, jobs, progress)


def check(
    setup: Setup,
    transcripts: Sequence[FilePath],
    *,
    exact: bool = False,
    skip: Sequence[FilePath] = (),
    require_extra_credit: bool = False,
    points: Mapping[str, float] | None = None,
) -> list[Verdict]:
    """Compare each file with the report of an unshuffled JackBlack setup, and mark it.

    "-" is standard input. A folder or zip stands for all that it holds, but for `skip`.
    What the handout leaves open, and how the output was captured, count only if `exact`.
    `points` changes what some parts are worth. Nothing is stored or run.
    """
    marker = marker_for(
        setup=setup, exact=exact, require_extra_credit=require_extra_credit, points=points
    )
    with reading_exports(skip) as exports:
        return verdicts_on(marker, find_work(marker, _as_list(transcripts), exports)[0], jobs=1)


def check_text(
    setup: Setup,
    text: str | bytes,
    *,
    exact: bool = False,
    require_extra_credit: bool = False,
    points: Mapping[str, float] | None = None,
) -> Verdict:
    """Like `check`, for one program's output that is already in memory."""
    rubric = Rubric(exact, require_extra_credit, checked_points(points))
    marker = TranscriptMarker(Playthrough(setup).rules, rubric, setup)
    return cast(Verdict, marker.verdict_on(text))
