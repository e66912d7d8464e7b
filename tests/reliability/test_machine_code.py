"""The cache of compiled loops is never trusted over the source."""

import os
import shutil
from pathlib import Path

from tests.helpers import ROOT, finish, start

SWEEP = ("sweep", "--vary=Dealer=25", "--seed=1", "--format=csv", "--db=:memory:")


def test_a_damaged_or_outdated_cache_is_compiled_again():
    for folder in ("jackblack_db", "data", "migrations"):
        shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("*.nb?"))
    env = {"PYTHONPATH": os.curdir, "NUMBA_CACHE_DIR": "cache"}
    right = finish(start(*SWEEP, env=env)).out
    cached = list(Path("cache").rglob("*.nb?"))
    assert cached
    for path in cached:
        path.write_bytes(b"")
    assert finish(start(*SWEEP, env=env)).out == right

    [source] = [p for p in Path("jackblack_db").rglob("*.py") if "63 - leading" in p.read_text()]
    source.write_text(source.read_text().replace("63 - leading", "0 * leading"))
    assert finish(start(*SWEEP, env=env)).out != right
