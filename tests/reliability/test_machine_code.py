"""The cache of compiled loops is never trusted over the source."""

import os
import shutil
from pathlib import Path

import pytest

from tests.helpers import ROOT, finish, start
from tests.reliability.tools import python

SWEEP = ("sweep", "--vary=Dealer=25", "--seed=1", "--format=csv", "--db=:memory:")
OWN_COPY = {"PYTHONPATH": os.curdir, "NUMBA_CACHE_DIR": "cache"}

_EDIT = """
from pathlib import Path
source = Path("jackblack_db/engine/compiler.py")
source.write_text(source.read_text().replace("63 - leading", "0 * leading"))
"""
_THEN_SWEEP = """
from jackblack_db.__main__ import main
main()
"""
_FAIL_TO_SAVE = """
from numba.core.caching import IndexDataCacheFile
IndexDataCacheFile._save_data = None
"""


@pytest.fixture
def right():
    """Copies the package, which the test may then change. Returns what it should print."""
    for folder in ("jackblack_db", "data", "migrations"):
        shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("*.nb?"))
    return finish(start(*SWEEP)).out


def swept_after(script):
    return finish(python(script + _THEN_SWEEP, *SWEEP, env=os.environ | OWN_COPY)).out


@pytest.mark.slow
def test_a_damaged_or_outdated_cache_is_compiled_again_even_after_a_failed_save(right):
    assert swept_after("") == right
    cached = list(Path("cache").rglob("*.nb?"))
    assert cached
    for path in cached:
        path.write_bytes(b"")
    assert swept_after("") == right

    changed = swept_after(_EDIT + _FAIL_TO_SAVE)
    assert right != changed == swept_after("")
    assert not any(map(Path.exists, cached))


@pytest.mark.slow
def test_a_process_that_outlives_an_upgrade_leaves_no_old_code(right):
    assert swept_after("import jackblack_db.engine.compiler" + _EDIT) == right
    assert swept_after("") != right


_HASHES = """
from jackblack_db.engine.compiler import _Cache
from jackblack_db.games.blackjack.play.loop import play_sessions
from jackblack_db.games.jackblack.loop import count_pieces
from jackblack_db.games.war.loop import count_games
for loop in (play_sessions, count_pieces, count_games):
    print(_Cache(loop)._code_hash)
"""


def test_an_edit_outdates_only_the_loops_that_it_bears_on():
    shutil.copytree(ROOT / "jackblack_db", "jackblack_db", ignore=shutil.ignore_patterns("*.nb?"))
    before = finish(python(_HASHES, env=os.environ | OWN_COPY)).out.split()
    edits = {
        "core/text.py": "UNUSED = 1",
        "games/jackblack/loop.py": "# A remark.",
        "games/war/rules.py": "CARDS_PER_WAR += 1",
    }
    for file, line in edits.items():
        with Path("jackblack_db", file).open("a") as source:
            source.write(f"{line}\n")
    after = finish(python(_HASHES, env=os.environ | OWN_COPY)).out.split()
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, True, False]


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "sweep --trials=1000",
        "war sweep --trials=400 --max-turns=400",
        "blackjack sweep --rounds=50 --precision=9%",
        "doudizhu sweep --trials=600",
    ],
)
def test_with_numba_switched_off_the_counts_are_the_same(cli, command):
    arguments = (*command.split(), "--seed=1", "--db=:memory:")
    assert finish(start(*arguments, env={"NUMBA_DISABLE_JIT": "1"})).out == cli(*arguments).out
