"""What the handout allows in a transcript, and the marks that a transcript gets."""

import re

import pytest

import jackblack_db as api
from tests.classroom import student
from tests.helpers import write
from tests.jackblack.example import OUTPUT

FILES = ("--deck", "deck", "--players", "players")
BY_KIND, WORDS = r"Average number of \w+ cards in.*\n", r"Words from.*\n"
PARTS = {
    "top": "dealing",
    "no-deal": "dealing",
    "y": "word-values",
    "no-wrap": "word-values",
    "no-plus": "word-values",
    "uniform": "symbols",
    "fixed": "symbols",
    "always-low": "symbols",
    "lowering": "symbols",
    "raising": "symbols",
    "stand": "hitting",
    "greedy": "hitting",
    "31-busts": "results",
    "first-wins": "results",
    "all-win": "results",
    "least-bust": "results",
    "drop": "last-round",
    "refill-backwards": "last-round",
    "tally-ties": "results tally",
    "ties-lose": "tally",
    "deal-is-hit": "analysis",
    "sorted-words": "extra-credit",
}


@pytest.fixture
def edge_cases():
    players = api.read_players(write("players", "3\nAnn 20\nBob 26\nCy 23\n"))
    write("deck", "".join(api.deck_lines(api.edge_case_deck(players))))
    return api.jackblack_setup("deck", "players")


def parts_lost(verdict):
    return {mark["part"] for mark in verdict["marks"] if mark["score"] < mark["max_score"]}


@pytest.mark.parametrize(
    ("left_out", "earned", "score"),
    [
        ("$^", ["averages-by-kind", "word-list"], 110),
        (BY_KIND, ["word-list"], 105),
        (WORDS, ["averages-by-kind"], 105),
        (f"{BY_KIND}|{WORDS}", [], 100),
    ],
)
def test_extra_credit_is_optional_unless_required(small, left_out, earned, score):
    text = re.sub(left_out, "", OUTPUT)
    verdict = api.check_text(small, text)
    assert [verdict[key] for key in ("matches", "extra_credit", "score")] == [True, earned, score]
    strict = api.check_text(small, text, require_extra_credit=True)
    assert (strict["matches"], strict["score"], strict["max_score"]) == (score == 110, score, 110)


def test_extra_credit_that_is_tried_must_be_whole_and_right(small):
    for text in (re.sub(BY_KIND, "", OUTPUT, count=1), OUTPUT.replace("school.\n", "x.\n")):
        verdict = api.check_text(small, text)
        assert (verdict["matches"], parts_lost(verdict)) == (False, {"extra-credit"})


@pytest.mark.parametrize(
    ("all_bust", "no_words", "is_sensible"),
    [
        ("", "", True),
        ("Everyone is bust!", "Words from winning hands: .", True),
        ("WINNER: None.", "Words from winning hands: none", True),
        ("NO WINNER.", "No words were in winning hands.", True),
        ("WINNER: Ann.", "", False),
        ("WINNER: Ann (no score).", "", False),
        ("TIED: Ann, Bob.", "", False),
        ("", "Words from winning hands: immediately.", False),
    ],
)
def test_where_the_handout_is_silent_any_sensible_line_will_do(all_bust, no_words, is_sensible):
    write("deck", "8\nW immediately\nN 15\nN 15\nS # 30 30\nN 15\nN 15\nN 15\nS # 30 30\n")
    write("players", "2\nAnn 30\nBob 30\n")
    setup = api.jackblack_setup("deck", "players")
    text = student.output("deck", "players").replace("(BUST).\n\n", f"(BUST).\n{all_bust}\n", 1)
    assert "(none)" in text
    text = re.sub(WORDS, no_words, text)
    assert api.check_text(setup, text)["matches"] == is_sensible
    assert not api.check_text(setup, text, exact=True)["matches"]


def test_one_slip_costs_its_own_part(edge_cases):
    for mistake, parts in PARTS.items():
        lost = parts_lost(api.check_text(edge_cases, student.output("deck", "players", mistake)))
        assert len(lost) == 1, mistake
        assert lost <= set(parts.split()), mistake


@pytest.mark.parametrize(
    "mistakes", ["top y deal-is-hit", "stand lowering", "no-plus first-wins drop"]
)
def test_slips_after_the_first_are_found_too(edge_cases, mistakes):
    verdict = api.check_text(edge_cases, student.output("deck", "players", *mistakes.split()))
    assert parts_lost(verdict) == {PARTS[mistake] for mistake in mistakes.split()}


def test_wording_costs_half_and_points_can_be_changed(cli, small):
    write("out", OUTPUT.replace("WINNER:", "Winner:"))
    options = ("--points=results=30", "--points=extra-credit=0", "--format=json")
    [verdict] = cli("check", "out", *FILES, *options, code=1).json
    assert (verdict["score"], verdict["max_score"]) == (105, 120)


def test_a_part_that_the_deck_does_not_test_is_worth_nothing(cli):
    write("deck", "4\nN 9\nN 12\nN 5\nN 15\n")
    write("players", "2\nAnn 2\nBob 2\n")
    shown = cli("check", write("out", student.output("deck", "players")), *FILES).out
    assert "Marks: 75 of 75, plus 10 of extra credit." in shown
    assert "This deck does not test word values or symbols" in shown


def test_gradescopes_results_follow_its_specification(cli, small):
    # The keys and values are those in docs/specs.md of gradescope/autograder_samples.
    write("out", OUTPUT.replace("James. WINS: 1.", "James. WINS: 2."))
    results = cli("check", "out", *FILES, "--format=gradescope", code=1).json
    assert set(results) <= {"score", "execution_time", "output", "visibility", "tests"}
    assert "James. WINS: 2." in results["output"]
    tests = results["tests"]
    assert results["score"] == sum(test["score"] for test in tests) == 100
    assert [test["name"] for test in tests if test["score"] < test["max_score"]] == ["Tally"]
    assert [test["number"] for test in tests] == [str(number) for number in range(1, 11)]
    for test in tests:
        assert set(test) <= {
            "score",
            "max_score",
            "status",
            "name",
            "number",
            "output",
            "visibility",
        }
        assert test["visibility"] in ("hidden", "after_due_date", "after_published", "visible")
