"""The API as notebooks and threaded programs call it."""

import asyncio
import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import numpy as np
import pytest

import jackblack_db as jb
from tests.helpers import DB, finish, query, write
from tests.reliability.tools import python

DECK = jb.new_deck(40, seed=1)
BOB = jb.Player("Bob", 25)


def store(*table, db=None, **options):
    return jb.simulate(db or jb.open(), jb.jackblack_setup(*table or [DECK], **options))


def test_the_deck_that_was_played_is_the_one_stored():
    deck = jb.new_deck(40, seed=1)
    store(deck)
    deck.cards.reverse()
    assert jb.stored_deck(jb.open(), store(deck).deck_fingerprint).cards == deck.cards
    setup = jb.jackblack_setup(deck, trials=2)
    jb.simulate(jb.open(), setup, progress=lambda _: deck.cards.reverse())
    changed = jb.war_setup(max_turns=1)
    changed.deck.cards.reverse()
    with pytest.raises(jb.InputError, match="its own"):
        jb.simulate(jb.open(), changed)
    jb.simulate(jb.open(), jb.war_setup(max_turns=1))
    assert [finding.problem for finding in jb.verify(jb.open())] == [None] * 5


@pytest.mark.parametrize(
    "call",
    [
        lambda: store(DECK, [jb.Player("A\n", 20), BOB]),
        lambda: store(DECK, [jb.Player("A", 20.5), BOB]),
        lambda: store(DECK, [jb.Player(5, 20), BOB]),
        lambda: store(DECK, [jb.Player("A", 20, {"bet": 1}), BOB]),
        lambda: store(DECK, [jb.Player("é", 20), jb.Player("e\u0301", 20)]),
        lambda: store(jb.Deck([jb.Card("number", "5", 9, 9)])),
        lambda: store(jb.Deck([jb.Card("number", "16", 16, 16)])),
        lambda: store(jb.Deck([jb.Card("number", "5", 5, 5), jb.Card("number", "5", 5.0, 5)])),
        lambda: store(jb.Deck([jb.Card("word", "fig", 1, 1)])),
        lambda: store(jb.Deck([jb.Card("symbol", "\x1b", 1, 2)])),
        lambda: store(jb.Deck(["N 5"])),
        lambda: store(trials="3"),
        lambda: store(trials=True),
        lambda: jb.simulate(jb.open(), replace(jb.war_setup(), players=[BOB, jb.Player("A")])),
        lambda: jb.simulate(jb.open(), "jackblack"),
        lambda: jb.simulate(jb.open(), jb.war_setup(), label=5),
        lambda: jb.simulate(jb.open(), jb.war_setup(), tags=[1]),
        lambda: jb.report(jb.open(), 1, rounds=(1, 3)),
        lambda: jb.report(jb.open(), 1, rounds="1-3"),
        lambda: jb.report(jb.open(), 1, rounds=range(2, 2)),
        lambda: jb.delete(jb.open(), None),
        lambda: jb.delete(jb.open(), [True]),
        lambda: jb.runs(jb.open(), jb.RunFilter(since=5)),
        lambda: jb.sweep(jb.open(), jb.jackblack_setup(), {"Dealer": [20.5]}),
        lambda: jb.open(5),
        lambda: jb.open("a\0b"),
        lambda: jb.classify(None),
    ],
)
def test_what_cannot_be_accepted_is_an_input_error(call):
    store()
    with pytest.raises(jb.InputError):
        call()
    assert query("SELECT count(*) FROM runs UNION ALL SELECT count(*) FROM sweeps") == [(1,), (0,)]


def test_numpy_integers_store_the_same_run():
    cards = [jb.Card(*card[:2], *np.array(card[2:])) for card in DECK.cards]
    players = dict(zip("AB", np.array([24, 26]), strict=True))
    first = store(jb.Deck(cards), players, seed=np.uint8(3), trials=np.int64(2))
    second = store(DECK, {"A": 24, "B": 26}, seed=3, trials=2)
    assert (first.deck_id, first.players, first.seed) == (second.deck_id, second.players, 3)
    assert jb.delete(jb.open(), np.arange(1, 3)) == [1, 2]


def test_near_types_are_accepted(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    write("my.deck", "N 9\n" * 30)
    run = store("~/my.deck", db="~/a.db")
    assert jb.merge(DB, "a.db").added["runs"] == {1: 1}
    shown = jb.report(DB, run, rounds=[2, 3])["rounds"]
    assert [played["round_no"] for played in shown] == [2, 3]
    assert jb.export(DB, 1, "~/out")[0] == tmp_path / "out/runs.csv"
    assert len(jb.sweep(DB, jb.jackblack_setup(), {"Dealer": [24, 25]}).rows) == 4
    today = datetime.fromisoformat(run.created_at).date()
    assert jb.select_runs(DB, jb.RunFilter(since=today, until=today + timedelta(1))) == [1]
    assert jb.select_runs(DB, jb.RunFilter(until=date(2020, 1, 1))) == []
    with pytest.raises(jb.NotFoundError):
        jb.delete(DB, store(db="other.db"))
    assert (jb.delete(DB, 1), jb.delete_sweeps(DB, 1)) == ([1], [1])
    assert pickle.loads(pickle.dumps(jb.classify)) is jb.classify


def test_a_database_stays_that_file_in_another_folder():
    database = jb.open("a.db")
    Path("sub").mkdir()
    os.chdir("sub")
    store(db=database)
    assert (Path("../a.db").exists(), list(Path().iterdir())) == (True, [])


def test_memory_is_thrown_away(cli):
    database = jb.open(":memory:")
    assert [store(db=database).id for _ in "12"] == [1, 2]
    assert jb.runs(jb.open(":memory:")).rows == []
    place = database.path
    del database
    assert not place.exists()
    assert "FINAL TALLY" in cli("simulate", "--db=:memory:").out
    assert list(Path().iterdir()) == []
    cli("simulate", "--db=./:memory:")
    assert cli("show", 1, "--db=./:memory:").out.endswith(" --db ./:memory:\n")


@pytest.mark.slow
def test_threads_create_databases_and_make_the_same_page():
    script = """
from concurrent.futures import ThreadPoolExecutor
import jackblack_db as jb, matplotlib

def page(number):
    run = jb.simulate(f"{number}.db", jb.jackblack_setup())
    page = "".join(jb.render_report(f"{number}.db", format="html"))
    return page.replace(run.created_at, "").replace(f"{number}.db", "")

before = repr(matplotlib.rcParams)
print(len(set(ThreadPoolExecutor(4).map(page, range(4)))), repr(matplotlib.rcParams) == before)
"""
    assert finish(python(script)).out == "1 True\n"


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["inline", "module://matplotlib_inline.backend_inline"])
def test_pages_need_no_backend(backend):
    script = (
        "import jackblack_db as jb; s = jb.jackblack_setup(); print(jb.odds_page(s, jb.odds(s)))"
    )
    assert "<svg" in finish(python(script, env=os.environ | {"MPLBACKEND": backend})).out


def test_browse_works_inside_an_event_loop():
    store()

    def visit(address):
        with build_opener(ProxyHandler({})).open(f"{address}/jackblack/runs.json") as response:
            raise StopAsyncIteration(response.status)

    async def notebook_cell():
        with pytest.raises(StopAsyncIteration, match="200"):
            jb.browse(jb.open(), 0, visit)

    # In a thread, since the page tests leave a loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, notebook_cell()).result()


def test_a_thread_never_waits_for_itself(monkeypatch):
    store(trials=2)
    with jb.query(DB, "SELECT run_id FROM trials") as (_, rows):
        jb.edit(DB, next(rows)[0], note="fine beside a reader")
    with pytest.raises(jb.StorageError, match="same thread"):
        jb.simulate(DB, jb.war_setup(), progress=lambda _: jb.edit(DB, 1, note="x"))
    monkeypatch.setenv("JACKBLACK_DB_JOURNAL", "delete")
    for _ in ("while switching", "once switched"):
        with jb.query(DB, "SELECT 1") as _, pytest.raises(jb.StorageError, match="same thread"):
            jb.edit(DB, 1, note="x")
        jb.edit(DB, 1, note="fine afterwards")


def test_opposite_merges_both_finish(monkeypatch):
    monkeypatch.setenv("JACKBLACK_DB_JOURNAL", "delete")
    names = ["a.db", "b.db"]
    for _ in range(5):
        for name in names:
            store(db=name)
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(jb.merge, names, names[::-1]))
    assert [len(jb.runs(name).rows) for name in names] == [10, 10]
