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
    "word-missing": "extra-credit",
}


@pytest.fixture
def edge_cases():
    players = api.read_players(write("players", "3\nAnn 20\nBob 26\nCy 23\n"))
    write("deck", "".join(api.deck_lines(api.edge_case_deck(players))))
    return api.jackblack_setup("deck", "players")


def parts_lost(verdict):
    return {mark["part"] for mark in verdict["marks"] if mark["score"] < mark["max_score"]}


@pytest.mark.parametrize(
    ("left_out", "earned", "extra"),
    [
        ("$^", ["averages-by-kind", "word-list"], 0.5),
        (BY_KIND, ["word-list"], 0.25),
        (WORDS, ["averages-by-kind"], 0.25),
        (f"{BY_KIND}|{WORDS}", [], 0),
    ],
)
def test_extra_credit_is_optional_unless_required(small, left_out, earned, extra):
    text = re.sub(left_out, "", OUTPUT)
    verdict = api.check_text(small, text)
    keys = ("matches", "score", "max_score", "extra_credit", "extra_credit_score")
    assert [verdict[key] for key in keys] == [True, 100, 100, earned, extra]
    strict = api.check_text(small, text, require_extra_credit=True)
    assert [strict[key] for key in keys] == [extra == 0.5, 100 + extra, 100.5, earned, 0]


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
    assert "Marks: 75 of 75, plus 0.25 of extra credit." in shown
    assert "This deck does not test word values or symbols" in shown


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("20), h (8/18 --> 8)", "10), h (8/18 --> 18)"),
        ("destiny, shallow, school.", "school, destiny, shallow, school."),
    ],
)
def test_a_choice_that_the_handout_leaves_open_costs_nothing_beside_a_fault(small, old, new):
    text = OUTPUT.replace(old, new)
    assert text != OUTPUT
    assert api.check_text(small, text)["matches"]
    assert parts_lost(api.check_text(small, text.replace("WINS: 1", "WINS: 3"))) == {"tally"}


def test_tied_hands_may_count_as_winning_in_every_figure_or_in_none(small):
    # With Mary's and James's tied hands of two symbols each, 7 cards are in 3 winning hands.
    sizes = OUTPUT.replace("of cards in winning hands: 3.00", "of cards in winning hands: 2.33")
    kinds = sizes.replace("word cards in winning hands: 3.00", "word cards in winning hands: 1.00")
    kinds = kinds.replace(
        "symbol cards in winning hands: 0.00", "symbol cards in winning hands: 1.33"
    )
    assert api.check_text(small, kinds)["matches"]
    assert parts_lost(api.check_text(small, sizes)) == {"extra-credit"}


@pytest.mark.parametrize("line", ["Average number of cards in winning hands: nan.", "No wins.", ""])
def test_an_average_over_no_hands_may_be_anything(line):
    write("deck", "4\nN 9\nN 9\nN 15\nN 15\n")
    setup = api.jackblack_setup("deck", write("players", "2\nAnn 2\nBob 2\n"))
    text = re.sub(r"Average number of cards in winning.*", line, student.output("deck", "players"))
    assert api.check_text(setup, text)["matches"]
    assert parts_lost(api.check_text(setup, text.replace("TIES: 2", "TIES: 1"))) == {"tally"}


@pytest.mark.parametrize("shown", [r"\2", "", "?"])
def test_words_that_are_never_printed_earn_nothing(edge_cases, shown):
    text = student.output("deck", "players", "no-wrap", "no-plus", "top")
    verdict = api.check_text(edge_cases, re.sub(r"([a-z]+) \((\d+)\)", shown, text))
    assert {mark["part"]: mark["score"] for mark in verdict["marks"]}["word-values"] == 0


def test_the_game_of_another_deck_earns_only_the_start_up(edge_cases):
    write("other", "".join(api.deck_lines(api.new_deck(60, (1, 1, 1), seed=1))))
    assert api.check_text(edge_cases, student.output("other", "players"))["score"] == 10
