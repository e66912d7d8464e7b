import json
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from html import unescape
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, build_opener

import pytest

import jackblack_db as api
from jackblack_db.store.schema.catalogue import load_catalogue
from tests.helpers import PATIENCE, query, start, write
from tests.history.samples import store_every_game

ODD_NAME = "my runs?#%41.db"


def fetch(address, **parameters):
    address += f"?{urlencode(parameters)}" if parameters else ""
    with build_opener(ProxyHandler({})).open(address, timeout=PATIENCE) as response:
        return response.read().decode()


def rows_at(address, **parameters):
    return list(map(tuple, json.loads(fetch(f"{address}.json", **parameters))["rows"]))


@contextmanager
def serving(db):
    server = start("browse", "--port", "0", "--db", db)
    with server, ThreadPoolExecutor(2) as threads:
        address = server.stdout.readline().strip()
        # Read as it comes, or tracebacks would fill the pipes and hang the server.
        printed = [threads.submit(pipe.read) for pipe in (server.stdout, server.stderr)]
        try:
            yield address
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 130
    assert "Traceback" not in "".join(text.result() for text in printed)


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browse")
    database = api.open(stored := store_every_game(folder / ODD_NAME))
    (work := folder / "class").mkdir()
    write(work / "ann.txt", "".join(api.render_report(database, 1)))
    api.mark(database, work, setup=api.jackblack_setup())
    log = write(folder / "log.csv", "hours,result\n300,-50")
    api.luck(database, log, api.blackjack_setup(seed=1), total_rounds=10_000)
    return stored


@pytest.fixture(scope="module")
def address(db):
    with serving(db) as found:
        yield f"{found}/jackblack"


def test_browse_is_local_live_described_and_cannot_write(cli, db, address):
    assert address.startswith("http://127.0.0.1:")
    cli("edit", 1, "--note=new", "--db", db)
    assert rows_at(address, sql="SELECT note FROM runs WHERE id = 1") == [("new",)]
    assert "What the card finally counted." in fetch(f"{address}/draws")
    with pytest.raises(HTTPError, match="400"):
        rows_at(address, sql="DELETE FROM runs")


@pytest.mark.parametrize(("kind", "words"), [("marking", "mean mark"), ("log", "plan expected")])
def test_the_front_page_leads_to_the_report_of_every_kind(address, kind, words):
    front = urljoin(address, "/")
    link = re.search(rf'href="([^"]*{kind}\W+(?:3A)?1)"', fetch(front))
    assert words in fetch(urljoin(front, unescape(link[1])))


@pytest.mark.slow
def test_filters_work_on_every_views_numeric_columns(db, address):
    views = "SELECT v.name, c.name FROM sqlite_master v, pragma_table_info(v.name) c"
    tried = set()
    for view, column in query(f"{views} WHERE v.type = 'view'", db=db):
        values = [value for (value,) in query(f'SELECT "{column}" FROM {view}', db=db)]
        if numbers := sorted(value for value in values if isinstance(value, int | float)):
            # Just below the middle value, so that some rows pass and no rounding decides.
            limit = numbers[len(numbers) // 2] - 1e-6
            asked = {f"{column}__gt": limit, "_size": 0, "_nosuggest": 1}
            found = json.loads(fetch(f"{address}/{view}.json", **asked))
            expected = sum(number > limit for number in numbers)
            assert found["filtered_table_rows_count"] == expected, (view, column)
            tried.add(view)
    assert tried == {view for view, _ in query(f"{views} WHERE v.type = 'view'", db=db)}


@pytest.mark.parametrize(
    "asked", ["win_rate__lt=45%25", "wins__gt=1,000", "seat=first", "win_rate__lt=45"]
)
def test_a_number_is_not_compared_with_text(address, asked):
    with pytest.raises(HTTPError, match="400") as refusal:
        fetch(f"{address}/player_results?{asked}")
    assert "0.45" in refusal.value.read().decode()
    assert rows_at(f"{address}/player_results", name="Ann", win_rate__lt="0.99")


def test_saved_queries_take_a_run_and_name_their_games(cli, db, address):
    for name, saved in load_catalogue().queries.items():
        assert rows_at(f"{address}/{name}") == query(saved["sql"], db=db) != []
    cli("edit", 3, "--label=three", "--db", db)
    for run in ("3", "three"):
        assert {row[0] for row in rows_at(f"{address}/win_rates", run=run)} == {"A", "B"}
    assert rows_at(f"{address}/win_rates", run="nope") == []
    assert "Suits war." in fetch(f"{address}/opening_aces")


def test_links_lead_from_a_run_to_its_rounds_hands_and_cards(db, address):
    def follow(page, target):
        link = re.search(f'href="([^"]*/{target})"', fetch(page).replace("&amp;", "&"))
        return urljoin(address, unescape(link[1]))

    for start_page in (f"{address}/run_summary", f"{address}/runs/2"):
        rounds = follow(start_page, r"rounds\?run_id=2")
    hands = follow(rounds, r"hand_details\?run_id=2&round_no=3")
    cards = follow(hands, r"draw_details\?run_id=2&round_no=3&seat=1")
    rows = json.loads(fetch(cards.replace("?", ".json?")))["rows"]
    one_hand = "SELECT * FROM draw_details WHERE (run_id, round_no, seat) = (2, 3, 1)"
    assert list(map(tuple, rows)) == query(one_hand, db=db) != []


@pytest.mark.parametrize(
    "mistake",
    [
        "?sql=SELEC+1",
        "?sql=SELECT+nope",
        "?sql=SELECT+1%3BSELECT+2",
        "/hands?_facet=nope",
        "/hands?_sort=nope",
        "/hands?_where=(",
        "/nope",
    ],
)
def test_a_mistake_is_explained_on_the_page(address, mistake):
    """`serving` checks that the terminal shows no traceback."""
    with pytest.raises(HTTPError) as refusal:
        fetch(address + mistake)
    assert "<h1" in refusal.value.read().decode()


@pytest.mark.slow
def test_facets_work_on_a_run_of_3000_trials(cli):
    cli("simulate", "--trials=3000", "--seed=1", "--quiet")
    with serving("jackblack.db") as site:
        found = json.loads(fetch(f"{site}/jackblack/draw_details.json", run_id=1, _facet="kind"))
    counts = {row["value"]: row["count"] for row in found["facet_results"]["kind"]["results"]}
    assert sum(counts.values()) == query("SELECT count(*) FROM draws")[0][0]


def test_a_port_in_use_is_a_clear_error(cli):
    cli("simulate")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in cli("browse", "--port", taken.getsockname()[1], code=1).err
