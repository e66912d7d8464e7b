import pytest

import jackblack_db as api
from tests.helpers import query, write
from tests.jackblack import model


def words_of(text):
    return " ".join(text.split())


def test_a_typed_hand_needs_no_database(cli, tmp_path):
    shown = words_of(cli("explain", "--hand", "3, j 7/17, – 6/9, ¦ 10/20").out)
    assert shown.startswith("Total: 29.")
    assert "3 + 7 + 9 + 10 = 29 is the best total" in shown
    assert "give 26, 36, 39, 46 or 49. So j turns low, from 17 to 7." in shown
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("cards", "options", "total"),
    [
        ("3, 7/17, 6/9, 10/20", {"edition": "course"}, 26),
        ("Apples;bureaucracies,", {}, 14),
        ("– (6/9 –> 6), school (9), 15.", {}, 30),
        ("N 5, W apples, S # 6 16, S , 1 2", {}, 31),
        (", 1/2, / 3/4, 5 5/6, ♠️7/8", {}, 20),
        ("15, 15, # 2/9", {}, 32),
    ],
)
def test_cards_are_read_as_typed_or_pasted(cards, options, total):
    hand = api.explain_hand(cards, **options)
    assert (hand["total"], hand["busted"]) == (total, total > 31)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--hand", " "], "number of cards"),
        (["--hand", "3, 16"], "from 1 to 15"),
        (["--hand", "3 4 5"], "between commas"),
        (["--hand", "# 9/6"], "above the high value"),
        ([], "a run and a round"),
        (["1"], "a run and a round"),
        (["1", "1", "--hand", "3"], "a run and a round"),
        (["1", "1", "--edition=course"], "its own rules"),
        (["1", "3"], "has 2 rounds"),
        (["1", "0"], "no round 0"),
        (["2", "1"], "Run 2 is War. Only JackBlack rounds"),
    ],
)
def test_what_cannot_be_explained(cli, small, arguments, message):
    api.simulate(api.open(), small)
    api.simulate(api.open(), api.war_setup(max_turns=1))
    assert message in cli("explain", *arguments, code=2).err


def test_the_examples_last_round(cli, small):
    api.simulate(api.open(), small)
    text = cli("explain", "latest", 2).out
    assert max(map(len, text.splitlines())) <= 80
    for said in (
        "Run 1, round 2: Mary and James tie on 28",
        "begins with 2 cards left of 17",
        "destiny has 2 vowels and 5 other letters (y is no vowel): 2 x 2 + 5 = 9",
        "Dealer stands on 21, which is above the max hit of 20.",
        "Simon hits on 17, which is at most the max hit of 30.",
        "– (6/9) 9 The deck has run out, and starts again with this card.",
        "the report has earlier cards high",
    ):
        assert said in words_of(text)
    assert words_of(text).count("has run out") == 1


@pytest.mark.parametrize("edition", ["standard", "course"])
def test_every_round_of_a_shuffled_run_with_every_kind_of_strategy(edition):
    mine = write("mine.py", "def decide(view):\n    return view.random.choice(view.legal)\n")
    players = {"Own": mine, "Max": 22, "Chase": "chase-12", "Best": "best"}
    setup = api.jackblack_setup(
        api.new_deck(30, seed=2), players, trials=4, seed=5, edition=edition
    )
    run = api.simulate(database := api.open(), setup)
    write("mine.py", "raise SystemExit('asked again')")
    reasons = set()
    for stored in api.report(database, run, rounds=True)["rounds"]:
        explained = api.explain(database, run, stored["round_no"])
        order = api.played_deck(database, run, stored["trial_no"]).cards
        for hand, row in zip(explained["hands"], stored["hands"], strict=True):
            cards = [order[step["place"] - 1] for step in hand["steps"]]
            assert cards == [setup.deck.cards[card["card_no"] - 1] for card in row["cards"]]
            for size, step in enumerate(hand["steps"], 1):
                held = [card[1:] for card in cards[:size]]
                assert step["values"] == list(model.values_of(held, run.rules["symbols"]))
                assert (step["decision"] == "hit") == (size < len(cards))
                reasons.add(step["reasons"][-1])
    for phrase in ("mine.py chose to", "at most the 12 of chase-12", "a better chance"):
        assert any(phrase in reason for reason in reasons)


def test_a_changed_total_is_not_explained_away(cli, small):
    api.simulate(api.open(), small)
    query("UPDATE hands SET total = 30 WHERE round_no = 1 AND seat = 1")
    assert "damaged" in cli("explain", 1, 1, code=1).err
