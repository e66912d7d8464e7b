import re
import shlex
import shutil

import pytest
from typer.main import get_command

import jackblack_db as api
from jackblack_db.cli import main
from scripts.generate_docs import command_contexts
from tests.helpers import ROOT, finish, start, write

CONTEXTS = {context.command_path: context for context in command_contexts()}


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    """The runs, sweep, tournament and files that the examples speak of."""
    folder = tmp_path_factory.mktemp("workspace")
    setup = api.jackblack_setup(api.new_deck(40, seed=1), seed=1)
    for db in ("jackblack.db", "jackblack.db", "other.db"):
        api.simulate(api.open(folder / db), setup)
    api.sweep(api.open(folder / "jackblack.db"), setup, {"Dealer": range(20, 22)})
    api.tournament(folder / "jackblack.db", [25, "chase"], trials=2)
    write(folder / "my.deck", "N 5")
    write(folder / "log.csv", "hours,result\n300,5\n")
    shutil.copy(ROOT / "data/games/kuhn.py", folder)
    shutil.copy(ROOT / "examples/solution.py", folder / "game.py")
    table = api.jackblack_setup(folder / "my.deck", {"Ann": 20, "Bob": 25})
    scratch = api.open(":memory:")
    write(folder / "output.txt", "".join(api.render_report(scratch, api.simulate(scratch, table))))
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("path", CONTEXTS)
def test_each_help_has_an_example_that_works(cli, workspace, tmp_path, path):
    shown = cli(*path.split()[1:], "--help").out
    examples = [shlex.split(line) for line in shown.split("Example:\n")[1].splitlines()]
    assert examples
    assert all(" ".join(words).startswith(path) for words in examples)

    shutil.copytree(workspace, tmp_path, dirs_exist_ok=True)
    for _, *arguments in examples:
        # A server never returns; test_browse.py runs that example.
        if arguments != ["browse", "--port", "0"]:
            cli(*arguments)


def test_each_command_is_listed_under_its_own_module():
    for module, names in main.COMMANDS.items():
        assert set(get_command(main.app_of(module)).commands) == set(names)


def test_version(cli):
    assert cli("--version").out == f"jackblack-db {api.__version__}\n"


def test_the_shell_completes_commands():
    asking = {
        "_JACKBLACK_DB_COMPLETE": "complete_bash",
        "COMP_WORDS": "jackblack-db ver",
        "COMP_CWORD": "1",
    }
    assert finish(start(env=asking)).out == "verify\n"


def test_a_small_run_loads_neither_numpy_nor_the_orm(cli):
    cli("simulate")
    imported = finish(start("simulate", env={"PYTHONPROFILEIMPORTTIME": "1"})).err
    assert "sqlalchemy.sql" in imported
    assert not [name for name in ("numpy", "sqlalchemy.orm") if name in imported]


def test_help_loads_no_heavy_library():
    imported = finish(start("--help", env={"PYTHONPROFILEIMPORTTIME": "1"})).err
    assert "typer" in imported
    assert not [name for name in ("sqlalchemy", "numpy", "alembic", "rich") if name in imported]


def test_the_help_lists_every_command_once_and_whole(cli):
    shown = cli("--help").out
    listed = re.findall(r"^  ([a-z]+)  +[A-Z]", shown, re.MULTILINE)
    assert sorted(listed) == sorted(name for names in main.COMMANDS.values() for name in names)
    assert listed[:2] == ["simulate", "report"]
    assert "Study strategies:\n  odds " in shown
    assert "...\n" not in shown.partition("\n")[2]


def test_options_are_listed_by_what_they_are_for(cli):
    def section_of(option, *command):
        sections = cli(*command, "--help").out.split("\n\n")
        return next(s.partition(":")[0] for s in sections if f"\n  {option} " in s)

    assert section_of("--soft-17", "blackjack", "sweep") == "Rules"
    assert section_of("--seed", "blackjack", "sweep") == "Trials"
    assert section_of("--tag", "simulate") == "Storage"
    assert section_of("--tag", "runs").startswith("Filters")


@pytest.mark.parametrize("command", ["odds", "sweep --trials 2", "strategy show --for Dealer"])
def test_only_simulate_announces_a_default_that_nobody_asked_about(cli, command):
    printed = cli(*command.split())
    assert "file provided" not in printed.out + printed.err
    missing = cli(*command.split(), "lost.txt").err
    assert "File does not exist: lost.txt. Using the default deck instead." in missing
    assert "players" not in missing
