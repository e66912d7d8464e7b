"""The pages of `browse`: the list of studies, reports, comparisons and histories."""

import re
from contextlib import chdir
from html import unescape
from urllib.error import HTTPError

import pytest

import jackblack_db as api
from jackblack_db.store.schema.catalogue import load_catalogue
from tests.helpers import query, write
from tests.pages.reading import DESKTOP, PHONE, table
from tests.pages.test_browse import fetch, rows_at, serving

SCRIPT = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    """Runs 1 to 3 are versions of a bot, run 4 has another target, and run 5 is of Blackjack."""
    with chdir(folder := tmp_path_factory.mktemp("site")):
        database = api.open(folder / "site.db")
        for limit, label in ((12, "timid"), (24, "bold"), (25, SCRIPT)):
            body = f"    return 'hit' if view.lowest <= {limit} else 'stand'  # {SCRIPT}\n"
            write("bot.py", f"def decide(view):\n{body}")
            setup = api.jackblack_setup(None, {"Ann": 25, "Me": "bot.py"}, trials=30, seed=1)
            api.simulate(database, setup, label=label, tags=["bots"])
        api.simulate(database, api.jackblack_setup(None, {"Ann": 17, "Bob": 2}, target=21, seed=1))
        api.simulate(database, api.blackjack_setup(rounds=130, credit="yes", seed=1))
        api.sweep(database, api.jackblack_setup(trials=30, seed=1), {"Dealer": [20, 25]})
        api.tournament(database, [20, 25], trials=30, seed=1)
    for name, month in (("runs", 1), ("sweeps", 2), ("tournaments", 3)):
        moment = f"'2024-0{month}-0' || id || ' 12:00:00'"
        query(f"UPDATE {name} SET created_at = {moment}", db=database.path)
    return database.path


@pytest.fixture(scope="module")
def site(db):
    with serving(db) as address:
        yield address


def listed(site, **asked):
    return re.findall(r'name="of" value="([^"]*)"', fetch(f"{site}/", **asked))


def link(page, pattern):
    return unescape(re.search(f'href="([^"]*)">{pattern}<', page)[1])


RUNS = [f"run:{n}" for n in (5, 4, 3, 2, 1)]


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({}, ["tournament:1", "sweep:1", *RUNS]),
        ({"q": "BOT.py bold"}, ["run:2"]),
        ({"q": "target=21"}, ["run:4"]),
        ({"q": "nothing"}, []),
        ({"game": "blackjack"}, ["run:5"]),
        ({"kind": "sweep"}, ["sweep:1"]),
        ({"since": "2024-01-02", "until": "2024-01-04", "sort": "oldest"}, ["run:2", "run:3"]),
        ({"tag": "bots", "sort": "label"}, ["run:3", "run:2", "run:1"]),
    ],
)
def test_the_list_is_searched_filtered_and_sorted(site, asked, expected):
    assert listed(site, **asked) == expected


def test_the_best_result_comes_first_with_its_interval_and_rules(site, db):
    leaders = "SELECT DISTINCT kind || ':' || id, value FROM results WHERE is_leader"
    best_first = query(f"{leaders} AND game = 'jackblack' ORDER BY value DESC", db=db)
    assert listed(site, game="jackblack", sort="best") == [study for study, _ in best_first]
    page = fetch(f"{site}/")
    [(value, high)] = query(
        "SELECT value, high FROM results WHERE label = 'timid' AND is_leader", db=db
    )
    assert f"{value:.2%} ±{100 * (high - value):.2f}" in page
    assert ("target 21" in page, "symbols" in page) == (True, False)
    assert "target 31" not in fetch(f"{site}/", tag="bots")


@pytest.mark.parametrize(
    "path",
    ["/", "/report/run:3", "/compare?of=run:2&of=run:3", "/history?of=bot.py", f"/?q={SCRIPT}"],
)
def test_users_text_stays_text(site, path):
    page = fetch(site + path)
    assert ("<script" in page, "&lt;script&gt;" in page) == (False, True)


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/report/run:99", 404, "no run"),
        ("/report/%3Cb%3E", 404, "&lt;b&gt;"),
        ("/history/nobody.py", 404, "nobody.py"),
        ("/report/run:1?from=0", 400, "no round"),
        ("/compare?of=run:1", 400, "two or more"),
        ("/compare?of=run:1&of=run:5", 400, "different games"),
        ("/compare?of=run:1&of=sweep:1", 400, "one kind"),
        ("/?since=soon", 400, "soon"),
    ],
)
def test_a_mistake_gets_a_clear_page(site, path, status, cause):
    with pytest.raises(HTTPError, match=str(status)) as refusal:
        fetch(site + path)
    assert cause in refusal.value.read().decode()


@pytest.mark.parametrize("study", ["run:1", "sweep:1", "tournament:1"])
def test_a_report_opens_as_its_page_does_and_its_links_lead_to_rows(cli, db, site, study):
    page, as_file = (
        fetch(f"{site}/report/{study}"),
        cli("report", study, "--format=html", "--db", db),
    )
    assert re.search('<p class="answer">.*', as_file.out)[0] in page
    addresses = re.findall(r'href="(/jackblack/[^"]*)"', page.partition("<h2>")[0])
    assert len(addresses) > 1
    for address in addresses:
        assert "<td" in fetch(site + unescape(address))


def test_every_round_can_be_reached_and_a_split_has_a_row_for_each_hand(db, site):
    address, rounds = "/report/run:5", {}
    while address:
        page = fetch(site + address)
        rounds |= re.findall(r'(?s)<h3>Round (\d+).*?href="([^"]*)">rows', page)
        address = ">Later<" in page and link(page, "Later")
    assert list(map(int, rounds)) == list(range(1, 131))
    [(split,)] = query("SELECT min(round_no) FROM blackjack_moves WHERE hand_no = 2", db=db)
    of_run = link(fetch(f"{site}/jackblack/run_summary", id=5), "hands")
    for address in (unescape(rounds[str(split)]), f"{of_run}&round_no={split}"):
        totals = re.findall(r'class="col-total[^>]*>(\d+)<', fetch(site + address))
        assert len(totals) > 1


@pytest.mark.parametrize(
    ("asked", "advice"),
    [
        ("created_at__lte=2024-01-02", "2024-01-03"),
        ("created_at__gt=2024-01-02", "2024-01-03"),
        ("created_at__lt=2024-01-02T13:00", "2024-01-02 13:00:00"),
        ("created_at=yesterday", "yesterday"),
    ],
)
def test_a_time_that_would_be_misread_is_refused(site, asked, advice):
    with pytest.raises(HTTPError, match="400") as refusal:
        fetch(f"{site}/jackblack/runs?{asked}")
    assert advice in refusal.value.read().decode()
    assert len(rows_at(f"{site}/jackblack/runs", created_at__lt="2024-01-03")) == 2


def test_a_percentage_is_not_taken_for_an_objective_that_is_a_rate(site):
    with pytest.raises(HTTPError, match="400") as refusal:
        fetch(f"{site}/jackblack/results?objective=win_rate&value__lt=45")
    assert "0.45" in refusal.value.read().decode()
    assert rows_at(f"{site}/jackblack/results", objective="win_rate", value__lt="0.99")


def test_the_saved_query_keeps_other_rules_apart_and_counts_a_repeat_once(cli):
    for target in (21, 31, 31):
        cli("simulate", "--player=A=17", "--player=B=18", "--target", target, "--seed=1")
    pooled = query(load_catalogue().queries["max_hits"]["sql"])
    hands = query("SELECT played FROM player_results WHERE run_id < 3 ORDER BY run_id, seat")
    assert [(row[-2],) for row in pooled] == hands


def test_from_an_empty_search_box_to_a_comparison_with_its_diff(tab, site):
    """It uses nothing but the keyboard."""

    def tab_to(name):
        for _ in range(40):
            tab.keyboard.press("Tab")
            if name.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {name}")

    tab.set_viewport_size(DESKTOP)
    tab.goto(site)
    tab_to(search := tab.get_by_role("searchbox"))
    assert search.input_value() == ""
    tab.keyboard.type("bot.py")
    with tab.expect_navigation():
        tab.keyboard.press("Enter")
    assert tab.get_by_role("checkbox").count() == 3
    for study in ("run:2", "run:1"):
        tab_to(tab.get_by_label(f"Compare {study}"))
        tab.keyboard.press("Space")
    tab_to(tab.get_by_role("button", name="Compare"))
    with tab.expect_navigation():
        tab.keyboard.press("Enter")
    assert tab.url == f"{site}/compare?of=run:1&of=run:2"
    assert re.match(r"Run 2 \(bold\) is ahead on Me's.*beyond chance", tab.inner_text(".answer"))
    assert ("<= 12" in tab.inner_text("del"), "<= 24" in tab.inner_text("ins")) == (True, True)
    tab.get_by_role("link", name="bot.py").click()
    versions = table(tab, "Each version against the one before, with 95% intervals")
    assert (len(versions), tab.locator("figure svg").count()) == (3, 1)


@pytest.mark.parametrize(
    "path", ["/", "/report/run:5", "/compare?of=run:1&of=run:2", "/history/bot.py"]
)
def test_a_page_fits_a_phone_and_follows_dark_mode(tab, site, path):
    tab.set_viewport_size(PHONE)
    tab.emulate_media(color_scheme="dark")
    tab.goto(site + path)
    assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    paper = tab.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", paper))) < 50
