"""A writer killed at seeded random moments. `make crash-test` runs the long form."""

import os
import random
import re
import time

import pytest

import jackblack_db as api
from tests.helpers import query
from tests.reliability.tools import python

pytestmark = pytest.mark.slow
KILLS = int(os.environ.get("CRASH_TEST_KILLS", "6"))
KILLS_PER_FILE = 3

WRITER = """
import itertools, sys
import jackblack_db.store.schema.migration
from jackblack_db.cli.main import run

games = ["simulate --trials 40", "war simulate", "blackjack simulate --rounds 900",
         "doudizhu simulate --trials 20", "simulate"]
print("ready", file=sys.stderr, flush=True)
for seed, game in zip(itertools.count(), itertools.cycle(games)):
    run([*game.split(), "--summary", "--seed", str(seed), "--db", sys.argv[1]])
"""


def test_every_saved_run_is_whole_and_no_other_is_partly_there():
    moments = random.Random(31)
    saved_in_all = 0
    for kill in range(KILLS):
        db = f"{kill // KILLS_PER_FILE}.db"
        if kill % KILLS_PER_FILE == 0:
            saved = set()
        writer = python(WRITER, db)
        assert writer.stderr.readline() == "ready\n"
        # However slow the machine, some kills must come after a saved run.
        first = writer.stderr.readline() if kill % 2 else ""
        time.sleep(moments.uniform(0, 1.2))
        writer.kill()
        reported = re.findall(r"Saved run (\d+) ", first + writer.stderr.read())
        writer.communicate()
        saved |= set(map(int, reported))
        saved_in_all += len(reported)

        database = api.open(db)
        saved.add(api.simulate(database, api.jackblack_setup()).id)
        assert query("PRAGMA integrity_check", db=db) == [("ok",)]
        assert query("PRAGMA foreign_key_check", db=db) == []
        assert saved <= {run_id for (run_id,) in query("SELECT id FROM runs", db=db)}
        assert [finding for finding in api.verify(database) if finding.problem] == []
    assert saved_in_all > 0
