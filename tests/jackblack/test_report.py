import re

import pytest

from tests.helpers import query, write
from tests.jackblack import example
from tests.jackblack.example import TWO


@pytest.fixture
def example_run(cli):
    cli("simulate", write("deck", example.DECK), write("players", example.PLAYERS))


def test_summary_and_rounds_leave_the_figures_whole(cli, example_run):
    opening, first, second, closing = re.split("(?=ROUND |FINAL)", example.OUTPUT)
    assert cli("report", 1, "--summary").out == opening + closing
    assert cli("report", 1, "--rounds", "1").out == opening + first + closing
    assert cli("report", 1, "--rounds", "2-99").out == opening + second + closing


@pytest.mark.parametrize("rounds", ["3-4", "2-1", "0-1", "x", "1-2-3"])
def test_impossible_rounds_are_refused(cli, example_run, rounds):
    assert cli("report", 1, "--rounds", rounds, code=2).out == ""


def test_json_holds_the_figures_and_the_cards(cli, example_run):
    report = cli("report", 1, "--format", "json").json
    assert report["tally"][3] == {"seat": 4, "name": "James", "wins": 1, "ties": 1, "losses": 0}
    assert report["analysis"]["average_cards_in_losing_hands"] == 19 / 7
    assert report["rounds"][0]["hands"][0]["cards"][0] == {
        "card_no": 1, "kind": "symbol", "face": "–", "min_value": 6, "max_value": 9, "value": 9
    }  # fmt: skip


def test_figures_come_from_the_cards_and_not_from_the_tallies(cli, example_run):
    query("UPDATE tallies SET wins = 99")
    assert cli("report", 1).out == example.OUTPUT
    query("UPDATE cards SET kind = 'number' WHERE face = 'school'")
    assert "Words from winning hands: destiny, shallow.\n" in cli("report", 1).out


@pytest.mark.parametrize(
    "rows",
    [
        "draws WHERE round_no = 1 AND position = 4",
        "hands WHERE round_no = 1",
        "players WHERE seat = 2",
    ],
)
def test_missing_rows_are_an_error_and_not_a_shifted_hand(cli, example_run, rows):
    query(f"DELETE FROM {rows}")
    assert "do not fit together" in cli("report", 1, code=1).err


def test_all_bust_leaves_the_result_line_empty(cli):
    printed = cli("simulate", write("deck", "S # 40 50\nS # 40 50"), *TWO).out
    assert "B: # (40/50 --> 40). TOTAL: 40 (BUST).\n\n\nFINAL TALLY\n" in printed
    assert "winning hands: 0.00.\nWords from winning hands: (none).\n" in printed


def test_averages_round_as_printf_does(cli):
    deck = "\n".join(["S # 40 40"] * 6 + ["N 1", "S # 40 40", "S # 40 40"])
    assert "per round: 0.12.\n" in cli("simulate", write("deck", deck), *TWO).out


def test_trials_without_rounds_still_open(cli):
    arguments = (write("deck", "N 1"), *TWO, "--last-round", "drop", "--trials", 2, "--full")
    assert "\n\nTRIAL 1\n\nTRIAL 2\n\nFINAL TALLY\nA. WINS: 0." in cli("simulate", *arguments).out
    analysis = cli("report", 1, "--format", "json").json["analysis"]
    assert analysis["average_hits_per_hand"] is None
    assert query("SELECT win_rate FROM player_results") == [(None,), (None,)]


def test_a_long_run_prints_its_first_trials_as_a_short_one_does(cli):
    deck = write("deck", example.DECK)
    assert "ROUND" not in cli("simulate", deck, *TWO, "--trials", 2, "--seed", 4).out
    short, _ = cli("report", 1, "--full").out.split("FINAL TALLY")
    long = cli("simulate", deck, *TWO, "--trials", 120, "--seed", 4, "--full").out
    assert long.startswith(short + "TRIAL 3\n\nROUND ")
    numbers = [int(number) for number in re.findall(r"ROUND (\d+)", long)]
    assert numbers == list(range(1, len(numbers) + 1))


def test_output_goes_to_a_file_but_never_over_a_database(cli, example_run, tmp_path):
    assert cli("report", 1, "--output", "out.txt").out == ""
    cli("report", 7, "--output", "out.txt", code=2)
    assert (tmp_path / "out.txt").read_text("utf-8") == example.OUTPUT
    assert "database" in cli("report", 1, "--output", "jackblack.db", code=2).err
    assert cli("report", 1).out == example.OUTPUT
