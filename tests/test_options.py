"""No option is ignored in silence, anywhere in the tree of commands."""

import io
import shlex
import shutil
import sqlite3
from contextlib import chdir, closing, suppress
from pathlib import Path
from tempfile import mkdtemp

import pytest

import jackblack_db as api
from jackblack_db.cli import main
from scripts.generate_docs import command_contexts
from tests.helpers import ROOT, query, write

COMMANDS = {
    context.command_path.removeprefix("jackblack-db "): context.command
    for context in list(command_contexts())[1:]
}
FILTERED = [
    path for path, command in COMMANDS.items() if "where" in (p.name for p in command.params)
]

_SWEEP = "--trials=2 --seed=1"
# For each command, lines to which each of its options is added in turn.
BASES = {
    "simulate": ["my.deck --seed=1"],
    "odds": ["my.deck"],
    "sweep": [f"my.deck {_SWEEP}", "--resume 1", f"my.deck {_SWEEP} --vary=symbols=mixed"],
    "report": ["1", "1 --rounds=1"],
    "compare": ["1 2"],
    "show": ["1"],
    "history": ["Dealer"],
    "edit": ["1 --tag=new"],
    "delete": ["1 --dry-run"],
    "sql": ["'SELECT seed FROM runs'"],
    "export": ["1 --output=folder"],
    "merge": ["other.db"],
    "sweeps": ["", "show 1"],
    "sweeps show": ["1", "1 --format=json"],
    "sweeps edit": ["1 --tag=new"],
    "sweeps delete": ["1"],
    "tournament": [f"20 25 {_SWEEP}", "--resume 1", f"20 25 {_SWEEP} --resume"],
    "tournaments": ["", "show 1"],
    "tournaments show": ["1", "1 --format=json"],
    "tournaments tables": ["1"],
    "tournaments edit": ["1 --tag=new"],
    "tournaments delete": ["1"],
    "db backup": ["copy.db"],
    "strategy new": ["jackblack"],
    "strategy show": ["my.deck --for=A --player=A=best --player=B=20"],
    "strategy chart": ["my.deck --for=A --player=A=best --player=B=20"],
    "check": ["output.txt --deck=my.deck"],
    "explain": ["1 1", "--hand='3, # 6/9, # 6/9, 13'"],
    "deck new": ["--seed=1"],
    "deck show": ["my.deck"],
    "deck export": ["1"],
    "war simulate": ["--seed=1 --max-turns=5"],
    "war play": ["--seed=1 --players=2"],
    "war sweep": [f"{_SWEEP} --max-turns=5", "--resume 1"],
    "blackjack simulate": ["--seed=1"],
    "blackjack play": ["--seed=1"],
    "blackjack sweep": [_SWEEP, "--resume 1"],
    "blackjack hand": ["8 8 --against=A"],
    "blackjack mistakes": ["--strategy=basic"],
    "blackjack luck": ["log.csv --player=Me:900:10:basic --total-rounds=1e4"],
    "blackjack ramp": ["--bankroll=9000 --spread=12 --sit-out=0 --total-rounds=1e6 --seed=1"],
    "mahjong simulate": ["--seed=1"],
    "mahjong shuffle": ["--seed=1"],
    "mahjong count": ["1m"],
    "mahjong analyse": ["1m"],
    "mahjong sweep": [_SWEEP, "--resume 1"],
    "game new": ["kuhn"],
    "game simulate": ["kuhn.py --seed=1"],
    "game sweep": [f"kuhn.py {_SWEEP}"],
    "game odds": ["kuhn.py"],
    "game solve": ["kuhn.py"],
    "doudizhu simulate": ["--seed=1"],
    "doudizhu classify": ["33"],
    "doudizhu moves": ["334"],
    "doudizhu beats": ["4 3"],
    "doudizhu sweep": [_SWEEP, "--resume 1"],
}
VALUES = {"--penetration": "0.5", "--db": "new.db", "--output": "out.txt", "--trials": "3"}
VALUES |= {"--since": "2999-01-01", "--where": "id = 2", "--limit": "1", "--game": "war"}
VALUES |= {"--player": "Ann=20", "--jobs": "1", "--precision": "90%", "--sort": "id"}
VALUES["--seen"] = "1m"
VALUES["--game-file"] = str(ROOT / "data/games/kuhn.py")
ANSWERS = {"blackjack play": "1\n100\n10\ns\n", "war play": "\n" * 12}
# These do what they say, though that may be just what would happen anyway.
ASK_FOR_WHAT_MAY_BE_THE_DEFAULT = {
    "--jobs",
    "--shuffle",
    "--full",
    "--strict",
    "--force",
    "--verify",
}
ASK_FOR_WHAT_MAY_BE_THE_DEFAULT |= {"--exact", "--summary"}


def options_of(command):
    return [parameter for parameter in command.params if parameter.param_type_name == "option"]


def words_for(option):
    name = option.opts[0]
    if option.is_flag:
        return [name]
    choices = [c for c in getattr(option.type, "choices", ()) if c not in (option.default, "html")]
    return [name, str(choices[0]) if choices else VALUES.get(name, "7")]


@pytest.mark.parametrize("path", COMMANDS)
def test_a_repeated_option_is_collected_or_warned_of(cli, path):
    for option in options_of(COMMANDS[path]):
        warned = cli(*path.split(), *words_for(option) * 2, "--help").err
        assert (f"{option.opts[0]} is given 2 times" in warned) != option.multiple


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("options")):
        write("my.deck", "".join(api.deck_lines(api.edge_case_deck(api.jackblack_setup().players))))
        write("log.csv", "hours,result\n0.1,5\n")
        for db, seed in (("jackblack.db", 1), ("jackblack.db", 2), ("other.db", 3)):
            setup = api.jackblack_setup("my.deck", seed=seed)
            api.simulate(api.open(db), setup, tags=["old"])
            api.sweep(api.open(db), setup, {"Dealer": [20, 20 + seed]})
            api.tournament(db, [20, 25], trials=2, seed=seed)
        shutil.copy(ROOT / "data/games/kuhn.py", ".")
        # Work for --resume and for `db repair`.
        for table in ("sweep_counts", "sweep_points"):
            query(f"DELETE FROM {table} WHERE point_no = 2")
        query("DELETE FROM tournament_standings")
        query("INSERT INTO tags VALUES (99, 'orphan')")
        api.simulate(scratch := api.open(":memory:"), api.jackblack_setup("my.deck"))
        write("output.txt", "".join(api.render_report(scratch)))
    return folder


def files_and_rows():
    """All that is in this folder, but for what differs each time."""
    found = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    for path in Path().glob("*.db"):
        with closing(sqlite3.connect(path)) as connection:
            for table in ("runs", "sweeps", "tournaments", "session_logs"):
                with suppress(sqlite3.Error):
                    connection.execute(f"UPDATE {table} SET uid = id, created_at = ''")
            found[path] = [line for line in connection.iterdump() if line.startswith("INSERT")]
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "base"),
    [
        (path, base)
        for path, command in COMMANDS.items()
        # A server never returns, and each set of indices takes too long to try every option.
        if options_of(command) and path not in ("browse", "blackjack indices")
        for base in BASES.get(path, [""])
    ],
)
def test_every_option_changes_something_or_is_warned_of(
    cli, capsys, monkeypatch, workspace, path, base
):
    def outcome(*added):
        with chdir(shutil.copytree(workspace, mkdtemp(dir="."), dirs_exist_ok=True)):
            monkeypatch.setattr("sys.stdin", io.StringIO(ANSWERS.get(path, "")))
            code = main.run([*path.split(), *added, *shlex.split(base)])
            return code, capsys.readouterr(), files_and_rows()

    plain = outcome()
    assert plain == outcome(), "without a fixed outcome, this test could not fail"
    assert plain[0] != 2, plain[1].err
    ignored = [
        option.opts[0]
        for option in options_of(COMMANDS[path])
        if option.opts[0] not in ASK_FOR_WHAT_MAY_BE_THE_DEFAULT
        and outcome(*words_for(option)) == plain
    ]
    assert ignored == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "sweep --resume 1 --trials=5000",
        "sweep --trials=1000 --precision=9%",
        "sweep --trials=2 --vary=symbols=mixed --symbols=uniform",
        "sweeps show 1 --format=csv --full",
        "report 1 --rounds=1 --full",
        "odds --strict",
        "odds --equilibrium --player=A=20 --player=B=20",
        "deck new --force",
        "deck new --edge-cases --size=300",
        "simulate --symbols=mixed --last-round=finish --edition=course",
        "war sweep --trials=2 --vary=players=2,3 --players=4",
        "blackjack odds --penetration=0.5",
        "blackjack simulate --quiet --table=classroom --penetration=0.5",
        "blackjack sweep --trials=2 --table=casino --vary=split-hands=1 --das=no",
        "doudizhu simulate --player=A=greedy --player=B=greedy --player=C=greedy --policy=random",
    ],
)
def test_the_last_option_here_is_said_to_have_no_effect(cli, command):
    cli("simulate")
    cli("sweep", "--trials=1")
    option = "--trials" if "--precision" in command else command.split()[-1].partition("=")[0]
    assert f"Warning: {option} has no effect" in cli(*command.split()).err


def test_a_rule_that_matters_at_some_point_of_a_sweep_gets_no_warning(cli):
    sweep = ("blackjack", "sweep", "--trials=2", "--penetration=0.5", "--vary=reshuffle=empty,cut")
    assert "Warning" not in cli(*sweep).err


@pytest.mark.parametrize("path", FILTERED)
def test_every_filter_can_be_repeated(path):
    names = {"--game", "--tag", "--player", "--deck", "--since", "--until", "--where"}
    assert {o.opts[0] for o in options_of(COMMANDS[path]) if o.multiple} >= names


@pytest.mark.parametrize(
    ("narrow", "wide", "left"),
    [
        ("--where=id=1", "--where=seed>0", [2, 3]),
        ("--where=id=1 OR id=3 -- odd", "--where=id<3", [2, 3]),
        ("--since=2999-01-01", "--since=2000-01-01", [1, 2, 3]),
        ("--until=2000-01-01", "--until=2999-01-01", [1, 2, 3]),
        ("--game=war", "--game=jackblack", [1, 2, 3]),
        ("--deck=2", "--deck=1", [1, 2, 3]),
    ],
)
def test_repeated_filters_must_all_hold(cli, narrow, wide, left):
    for command in ("simulate", "simulate", "war simulate --max-turns=2"):
        cli(*command.split(), "--seed=1")
    for filters in ((narrow, wide), (wide, narrow)):
        cli("delete", *filters, "--yes")
        assert [run_id for (run_id,) in query("SELECT id FROM runs ORDER BY id")] == left


def test_the_filters_of_sweeps_combine_across_its_subcommand(cli):
    cli("sweep", "--trials=1", "--tag=a")
    cli("sweep", "--trials=1", "--tag=a", "--tag=b")
    assert [r["id"] for r in cli("sweeps", "--tag=b", "list", "--tag=a", "--format=json").json] == [
        2
    ]
    assert cli("sweeps", "--game=war", "--game=jackblack", "--format=json").json == []
