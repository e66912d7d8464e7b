"""A report's opening answer, its choice of a trial, and War's quantiles."""

import re

import numpy as np
import pytest

import jackblack_db as api
from jackblack_db.engine.registry import BUILT_IN_GAMES
from jackblack_db.studies.runs.reporting import run_page
from tests.games.examples import SMALL
from tests.helpers import query, scalar, write
from tests.pages.examples import write_examples

PERCENTS = (10, 25, 50, 75, 90)


def answer():
    return run_page(api.open()).answer


def test_the_answer_names_the_leader_and_says_what_the_run_can_show(cli):
    for trials, caution in ((3, "fewer than 30 trials"), (30, "jackblack-db compare 2")):
        cli("simulate", "--player=Low=5", "--player=High=25", "--seed=1", "--trials", trials)
        low, high = cli("report", "latest", "--format=json").json["tally"]
        played = high["wins"] + high["ties"] + high["losses"]
        assert answer().startswith(f"High won most often: {high['wins']:,} of {played:,} rounds (")
        assert f"against {low['wins']} for Low." in answer()
        assert caution in answer()


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ([9], "No round was played."),
        ([9, 9], "Nobody won a round."),
        ([9, 5], "won the only round."),
        ([9, 5, 5, 9], "A and B won the most rounds, with 1 each."),
    ],
)
def test_the_answer_invents_no_leader(cli, cards, expected):
    deck = write("deck", "".join(f"N {card}\n" for card in cards))
    cli("simulate", deck, "--player=A=1", "--player=B=1", "--last-round=drop")
    assert answer().endswith(expected)


@pytest.mark.parametrize(
    "command",
    [
        "simulate --player=A=12 --player=B=25 --player=C=20",
        "war simulate --players=3 --max-turns=900",
        "doudizhu simulate",
        "mahjong simulate",
        "blackjack simulate --rounds=40 --player=A:900:5:stand-on-20 --player=B:900:5:basic",
        "blackjack simulate --rounds=150 --player=A:9000:5:basic --player=B:9000:5:plan.toml",
        "game simulate golf.py",
    ],
)
def test_a_page_opens_with_the_leader_that_the_database_names(cli, command):
    write_examples()
    cli(*command.split(), "--trials=9", "--seed=2")
    leaders = query(
        "SELECT name FROM run_standings JOIN players USING (run_id, seat) WHERE is_leader"
    )
    opening = re.split(" won | has | got | loses | share ", answer())[0]
    assert sorted(re.split(", | and ", opening)) == sorted(name for (name,) in leaders)


def test_dou_dizhu_and_mahjong_answer_in_their_own_terms(cli):
    cli("mahjong", "simulate", "--seed=1", "--trials=5")
    first, others = query("SELECT avg(total) FROM hands GROUP BY seat > 1")
    assert f"average {first[0]:.2f} tiles" in answer()
    assert answer().endswith(f"were {others[0]:.2f}.")
    cli("doudizhu", "simulate", "--seed=1", "--trials=5")
    won = scalar("SELECT count(*) FROM hands WHERE card_count = 20 AND outcome = 'win'")
    assert f". The landlord won {won} of 5 deals" in answer()


@pytest.mark.parametrize("game", BUILT_IN_GAMES)
def test_a_trial_is_its_rounds_with_the_figures_of_the_whole_run(cli, game):
    cli(*SMALL[game].split(), "--seed=1", "--trials=3")
    whole = cli("report", 1, "--full", "--format=json").json
    second = [played for played in whole["rounds"] if played["trial_no"] == 2]
    assert cli("report", 1, "--trial=2", "--format=json").json == whole | {"rounds": second}
    assert api.report(api.open(), 1, trial=2)["rounds"] == second != []
    text, done = cli("report", 1, "--full").out, cli("report", 1, "--trial=2")
    assert text[text.index("TRIAL 2\n") : text.index("TRIAL 3\n")] in done.out
    assert done.out.count("TRIAL ") == 1
    assert "cover all 3 trials" in done.err


def test_a_trial_may_have_no_rounds(cli):
    cli("simulate", write("deck", "N 1"), "--last-round=drop", "--trials=2")
    assert cli("report", 1, "--trial=2", "--format=json").json["rounds"] == []
    assert "ROUND" not in cli("report", 1, "--trial=2").out


def test_a_trial_must_exist_and_be_the_only_choice(cli):
    cli("simulate", "--trials=3")
    for trial in (0, 4):
        assert (
            f"3 trials, so it has no trial {trial}"
            in cli("report", 1, "--trial", trial, code=2).err
        )
    for other in ("--summary", "--rounds=1"):
        assert "cannot be used together" in cli("report", 1, "--trial=1", other, code=2).err
    for arguments in ({"trial": "1"}, {"trial": 1, "rounds": range(1, 2)}):
        with pytest.raises(api.InputError):
            api.report(api.open(), 1, **arguments)


def test_wars_quantiles_are_those_of_its_finished_games(cli):
    text = cli("war", "simulate", "--seed=1", "--trials=40", "--max-turns=300").out
    turns = [n for (n,) in query("SELECT round_count FROM trials WHERE ending = 'winner'")]
    assert 10 <= len(turns) < 40
    analysis = cli("report", 1, "--format=json").json["analysis"]
    expected = np.percentile(turns, PERCENTS, method="inverted_cdf")
    for percent, length in zip(PERCENTS, expected, strict=True):
        assert analysis[f"turns_in_finished_games_p{percent}"] == length
        assert f"\n{percent}% ended within {length} turns.\n" in text
    assert f"Half of the finished games ended within {expected[2]} turns" in answer()


def test_war_without_a_finished_game_has_no_quantiles(cli):
    assert (
        "ended within" not in cli("war", "simulate", "--trials=12", "--max-turns=2", "--seed=1").out
    )
    assert cli("report", 1, "--format=json").json["analysis"]["turns_in_finished_games_p50"] is None
    assert answer().startswith("Nobody won a game.")
