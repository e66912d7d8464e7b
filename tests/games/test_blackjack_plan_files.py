"""Tags and index tables are read as people write them, or refused with the cause."""

import pytest

import jackblack_db as api
from jackblack_db.games.blackjack.counting.counts import count_with_tags, tags_typed
from jackblack_db.games.blackjack.counting.plans import plan_in, with_ramp
from jackblack_db.games.blackjack.rules import Rules
from tests.games.blackjack_shoes import play_stacked
from tests.helpers import write

HEADER = "hand,dealer,index,from_index,below_index\n"
HALVES = "2=+0.5 3=+1 4=+1 5=+1.5 6=+1 7=+0.5 8=+0 9=-0.5 10=-1 A=-1"


def settings_of(plan):
    return api.blackjack_setup([f"A:100:1:{write('plan.toml', plan)}"]).players[0].settings


def read(table):
    write("index.csv", table)
    return settings_of('indices = "index.csv"')["modules"]["index.csv"].removeprefix(HEADER)


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ("tags = [1, 1, 1, 1, 1, 0, 0, 0, -1, -1]", "the order 2 to 10, then the ace"),
        ("tags = [1, 1, 2, 2, 1, 1, 0, 0, -2, 0]", "the order 2 to 10, then the ace"),
        ("tags = [1, 1, 1, 1, 1, 1, 0, 0, -1, -1]", "the order 2 to 10, then the ace"),
        ("tags = [0, 0, 0, 1, 0, 0, 0, 0, 0, -1]", "the order 2 to 10, then the ace"),
        ("tags = [-1, -1, 0, 0, 0, 1, 1, 1, 1, 1]", "the order the ace, then 10 down to 2"),
        ("tags = {2-6 = 1, 10 = -1, A = -1}", "no tag for 7, 8, 9"),
        ("tags = {2-9 = 1, 10 = -1, K = -2, A = -1}", "two different tags"),
        ("tags = {A-5 = 1, 6-10 = -1}", "the ace low or high"),
        ("tags = {joker = 1}", "is no card"),
        ("", "plan.toml is empty"),
        ("# My plan\n", "plan.toml is empty"),
    ],
)
def test_a_plan_that_would_be_misread_is_refused(plan, cause):
    with pytest.raises(api.InputError, match=cause):
        settings_of(plan)


@pytest.mark.parametrize(
    "tags", [[-1, 0, 0, 0, 1, 0, 0, 0, 0, 0], [4] * 9 + [-9], [1, -1, -1, -1, -1, -1, 0, 0, 0, 1]]
)
def test_an_unusual_count_with_the_ace_first_is_taken(tags):
    assert f"A={tags[0]:+d})" in settings_of(f"tags = {tags}")["plan"]


@pytest.mark.parametrize(
    "plan",
    [
        "tags = [-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1]",
        'tags = {"2, 7" = 0.5, "3 4 6" = +1, 5 = 1.5, 8 = 0, 9 = -0.5, T-A = -1}',
        "[tags]\n2 = 0.5\n3-4 = 1\n5 = 1.5\nsixes = 1\n7 = 0.5\n8 = 0\n9 = -0.5\nK = -1\nAce = -1",
    ],
)
def test_tags_are_shown_and_survive_a_new_ramp(cli, plan):
    assert settings_of(plan)["plan"] == f"own tags ({HALVES})"
    report = cli("blackjack", "simulate", "--player=A:100:1:plan.toml", "--seed=1").out
    assert HALVES in " ".join(report.split())
    assert HALVES in settings_of(with_ramp(plan, {0: 1, 2: 3}, str))["plan"]


def test_indices_reads_tags_likewise(cli):
    for typed in ("2-6=+1, 7-9=0, 10,J,Q,K=-1, A=-1", "A:–1 T:-1 2 to 6:1 7-9:0"):
        assert count_with_tags(tags_typed(typed)).title == "Hi-Lo"
    error = cli("blackjack", "indices", "--tags=1,1,1,1,1,0,0,0,-1,-1", code=2).err
    assert "2 to 10, then the ace" in error


@pytest.mark.parametrize(
    ("table", "plays"),
    [
        (HEADER + "soft 19,6,1,D,S\n10,A,4,Double,Hit", "soft 19,6,1,Ds,S\nhard 10,A,4,Dh,H\n"),
        (HEADER + "soft 19,6,1,Dh,S", "soft 19,6,1,Dh,S\n"),
        (
            f"{HEADER.strip()},,{HEADER}12,3,2,S,H,,14,10,3,R,\ninsurance,A,3,Y,N\n,,,,,,15,9,2,R,",
            "hard 12,3,2,S,H\nhard 14,10,3,R,\ninsurance,A,3,Y,N\nhard 15,9,2,R,\n",
        ),
        (
            "Mine, 2026\nHand,Dealer,Index,From index,Below index,Notes\n12,2,3+,Stand,Hit,rare\n"
            '13,3,–2,S,H\n15,9,>= +2,Surrender,Hit\n"A,7 (18)",2,25+,Ds,S\nInsurance,,3,Take,-',
            "hard 12,2,3,S,H\nhard 13,3,-2,S,H\nhard 15,9,2,R,H\nsoft 18,2,25,Ds,S\n"
            "insurance,A,3,Y,N\n",
        ),
        (
            f"{HEADER}Soft totals\n19,5,1,D,S\nPairs\n{HEADER}10,6,4,P,S",
            "soft 19,5,1,Ds,S\npair 10,6,4,P,S\n",
        ),
        (HEADER + "15,10,4,Rs,H", "hard 15,10,4,R,\nhard 15,10,4,S,H\n"),
    ],
)
def test_an_index_table_is_read_as_it_is_typed(table, plays):
    assert read(table) == plays


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (HEADER + "12,3,2,S,H,,14,10,3,R", "line 2: the play for '14' is under no header"),
        (f"12,3,2,S,H\n{HEADER}13,2,-1,S,H", "line 1: the play for '12' is under no header"),
        (f"{HEADER.strip()},index\n12,3,2,S,H,1", "line 1: the header has index twice"),
        (HEADER + "pair 16,10,0,P,H", "names a pair by its total"),
        (HEADER + '"A,8 (18)",6,1,Ds,S', "not that of its cards"),
        (HEADER + "13,2,-1-,H,S", "the lowest count at which from_index is played"),
        (HEADER + "TT,6,4,S,Stand", "Write P to split"),
    ],
)
def test_an_index_table_that_would_be_misread_is_refused(table, cause):
    with pytest.raises(api.InputError, match=cause):
        read(table)


@pytest.mark.parametrize(
    ("row", "ranks", "actions"),
    [
        ("soft 19,5,-5,D,S", "A52T 6 T", "hit stand"),
        ("soft 19,5,-5,D,S", "A58T 6 T", "double"),
        ("hard 15,10,5,Rh,H", "TT57 T", "hit"),
        ("hard 15,10,5,Surrender,Stand", "TT57 T", "stand"),
        ("hard 14,10,-5,Surrender,Hit", "TT47 T", "surrender"),
    ],
)
def test_an_index_plays_as_its_row_says(row, ranks, actions):
    write("index.csv", HEADER + row)
    chart = "stand-on-17" if "soft" in row else "basic"
    write("plan.toml", f'indices = "index.csv"\nchart = "{chart}"')
    [played] = play_stacked(ranks, "A:100:1:plan.toml", surrender="late")
    assert played["hands"][0]["actions"] == actions


def test_a_stored_table_keeps_the_codes_that_it_was_played_with():
    modules = {"index.csv": HEADER + "hard 15,10,0,Rh,H\n"}
    [play] = plan_in({"source": 'indices = "index.csv"', "modules": modules}, Rules()).index_plays
    assert (play.from_index, play.below_index) == ("Rh", "H")


def test_charts_side_by_side_are_refused(cli):
    lines = cli("blackjack", "chart", "--format=csv").out.splitlines()
    write("wide.csv", "".join(f"{line},,{line}\n" for line in lines))
    assert "side by side" in cli("blackjack", "odds", "--strategy=wide.csv", code=2).err


def test_show_says_when_a_plans_files_are_no_longer_what_was_played(cli):
    read(HEADER + "12,3,2,S,H")
    cli("blackjack", "simulate", "--player=A:100:1:plan.toml")
    assert "cannot repeat" not in " ".join(cli("show", 1).out.split())
    write("index.csv", HEADER + "12,3,1,S,H")
    assert "cannot repeat" in " ".join(cli("show", 1).out.split())
    cli("blackjack", "simulate", "--player=A:100:1:plan.toml")
    assert "seat 1's files" in cli("compare", 1, 2).out


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (f"Soft\n{HEADER}A8,6,1,D,S\n\n{HEADER}16,10,0,S,H", "hard or soft"),
        (f"{HEADER}hard 16,10,0,S,H,,15 v 10,0,R,", "under no header"),
    ],
)
def test_a_play_that_could_be_misread_or_dropped_is_refused(table, cause):
    with pytest.raises(api.InputError, match=cause):
        read(table)
