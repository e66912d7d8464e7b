"""Resplit aces, no hole card, early surrender and insurance: dealt, solved, stored and swept."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import pytest

import jackblack_db as api
from jackblack_db.games.blackjack.charts import chart
from jackblack_db.games.blackjack.exact.advice import HandValues
from jackblack_db.games.blackjack.exact.solver import (
    POINTS,
    DealerHands,
    PlayerHands,
    chart_policy,
    full_shoe,
)
from jackblack_db.games.blackjack.play import table
from jackblack_db.games.blackjack.rules import Rules
from tests.games.blackjack_shoes import play_stacked, ranks_of
from tests.helpers import query, write

NEW_RULES = [
    {"resplit_aces": "yes"},
    {"hit_split_aces": "yes"},
    {"hole_card": "none"},
    {"hole_card": "none", "surrender": "late"},
    {"surrender": "early"},
    {"hole_card": "none", "surrender": "early-10", "resplit_aces": "yes", "hit_split_aces": "yes"},
    {"table": "european"},
]
# From a separate simulation in C of 1,000 million rounds each, with the six-deck chart.
HOUSE_EDGES = [0.003372, 0.002185, 0.005741, 0.005048, 0.001036]
THEIR_ERROR = 0.000037


def always_insure(view):
    return view.basic


always_insure.insure = lambda view: True


def one_round(ranks, player="A:1000:10:basic", **rules):
    [played] = play_stacked(ranks, player, **{"table": "casino"} | rules)
    return played["hands"]


def six_deck_chart(cli):
    cli("blackjack", "chart", "--table=casino", "--output=six.csv")
    return "six.csv"


@pytest.mark.parametrize(
    ("rules", "hands"),
    [
        ({}, ["AA", "A5"]),
        ({"resplit_aces": "yes"}, ["A5", "A9", "A2"]),
        ({"hit_split_aces": "yes"}, ["AA592", "AT"]),
    ],
)
def test_split_aces(rules, hands):
    seat, _ = one_round("A9A9 A592T8", "A:1000:10:basic", **rules)
    assert list(map(ranks_of, seat["split_hands"])) == hands


def test_with_no_hole_card_a_natural_takes_a_double_too(cli):
    six_deck_chart(cli)
    seat, dealer = one_round("6T5 9 A", "A:1000:10:six.csv", hole_card="none")
    assert (ranks_of(seat), ranks_of(dealer), seat["net_cents"]) == ("659", "TA", -2000)
    assert query("SELECT actions, net_cents FROM blackjack_hands") == [("double", -2000)]


def test_with_no_hole_card_the_dealer_takes_one_even_after_a_bust():
    seat, dealer = one_round("T76 K 2", hole_card="none")
    assert (ranks_of(seat), ranks_of(dealer)) == ("T6K", "72")


@pytest.mark.parametrize(
    ("surrender", "hole_card", "against_ten", "against_ace"),
    [
        ("late", "peek", -1000, -1000),
        ("late", "none", -1000, -1000),
        ("early", "peek", -500, -500),
        ("early", "none", -500, -500),
        ("early-10", "peek", -500, -1000),
    ],
)
def test_what_sixteen_loses_to_a_natural(surrender, hole_card, against_ten, against_ace):
    for ranks, net in ("TT6A", against_ten), ("TA6T", against_ace):
        assert one_round(ranks, surrender=surrender, hole_card=hole_card)[0]["net_cents"] == net


@pytest.mark.parametrize(
    ("ranks", "insurance", "net", "line"),
    [
        ("TAT K", 1000, 0, "INSURANCE: 5.00, which wins 10.00."),
        ("TAT 8", -500, 500, "INSURANCE: 5.00, which loses 5.00."),
        ("TAA 8", -500, 1000, "INSURANCE: 5.00, which loses 5.00."),
    ],
)
def test_insurance_stakes_half_and_pays_two_to_one(cli, ranks, insurance, net, line):
    assert one_round(ranks, ("A", 1000, 10, always_insure))[0]["net_cents"] == net
    assert query("SELECT stake_cents, net_cents FROM blackjack_insurance") == [(500, insurance)]
    assert line in cli("report", 1).out


def test_insurance_needs_the_money_and_a_casino():
    one_round("TAT K", ("A", 14, 10, always_insure))
    one_round("TAT K", ("A", 1000, 10, always_insure), table="classroom")
    assert query("SELECT * FROM blackjack_insurance") == []


def test_the_transcript_has_every_action(cli):
    one_round("2T37 4 9")
    assert "A: 2♣ 3♣ 4♣ 9♣. TOTAL: 18. HITS. HITS. STANDS." in cli("report", 1).out


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "edge"), list(zip(NEW_RULES, HOUSE_EDGES, strict=False)))
def test_exact_odds_against_a_separate_simulation(cli, rules, edge):
    setup = api.blackjack_setup([f"A:1:1:{six_deck_chart(cli)}"], table="casino", **rules)
    assert api.odds(setup)[0]["house_edge"] == pytest.approx(edge, abs=3 * THEIR_ERROR)


def test_with_the_right_chart_no_hole_card_costs_about_a_ninth_of_a_point():
    peek, none = (
        api.odds(api.blackjack_setup(table="casino", hole_card=rule))[0]["house_edge"]
        for rule in ("peek", "none")
    )
    assert none - peek == pytest.approx(0.0011, abs=0.00005)


def test_exact_insurance(cli):
    plain, insured = (
        cli("blackjack", "odds", "--table=casino", "--format=json", *more).json[0]["house_edge"]
        for more in ([], ["--insurance"])
    )
    # An ace shows once in 13, and then 96 of the other 311 cards are tens.
    loss = Fraction(1, 13) * Fraction(1, 2) * (1 - 3 * Fraction(96, 311))
    assert insured - plain == pytest.approx(float(loss))


@pytest.mark.slow
@pytest.mark.parametrize("rules", NEW_RULES)
def test_the_loop_agrees_with_the_solver(rules):
    rules = {"table": "casino", "reshuffle": "every-round", "decks": 1} | rules
    setup = api.blackjack_setup(seed=1, total_rounds=10**7, **rules)
    [row] = api.sweep(api.open(), setup, {}).rows
    error = (row["return_high"] - row["return_low"]) / 4
    assert row["return_per_unit_bet"] == pytest.approx(row["return_exact"], abs=3 * error)


@pytest.mark.sampled
@pytest.mark.usefixtures("_always_compiled")
@pytest.mark.parametrize("rules", NEW_RULES)
def test_a_sweep_equals_the_stored_run(cli, rules):
    write("ko.toml", 'count = "ko"\nindices = "illustrious"\n[bets]\n-6 = 1\n0 = 3.5\n')
    players = ["A:9000:hilo-0-5-20:illustrious", "B:300:10:ko.toml", "C:9000:hilo-1-7.77:basic"]
    setup = api.blackjack_setup(
        players, rounds=400, trials=5, seed=2, decks=2, **{"table": "casino"} | rules
    )
    api.simulate(api.open(), setup)
    stored, swept = api.report(api.open())["tally"], api.sweep(api.open(), setup, {}).rows
    for own, row in zip(stored, swept, strict=True):
        for key in ("wins", "losses", "net_cents", "win_per_100", "sd_per_round", "risk_of_ruin"):
            assert row[key] == pytest.approx(own[key])
        assert len(row["by_count"]) > 9
        assert row["by_count"] == [pytest.approx(result) for result in own["by_count"]]
    cli("verify")


@pytest.mark.sampled
@pytest.mark.parametrize("rules", NEW_RULES)
def test_verify_replays_a_users_insurance_surrenders_and_rounds_sat_out(cli, rules):
    write(
        "mine.py",
        "def decide(view): return view.random.choice(view.legal)\n"
        "def bet(view): return view.random.choice([0, 5, 10])\n"
        "def insure(view): return view.random.random() < 0.5\n",
    )
    rules = {"table": "casino"} | rules
    api.simulate(api.open(), api.blackjack_setup(["A:9000:1:mine.py"], rounds=900, seed=1, **rules))
    assert len(query("SELECT * FROM blackjack_insurance")) > 9
    assert "SITS OUT." in cli("report", 1).out
    cli("verify")
    query("DELETE FROM blackjack_insurance WHERE stake_cents > 0")
    cli("verify", code=1)


def test_a_person_is_asked_about_insurance_and_early_surrender_and_may_sit_out(cli):
    answers = "Ann\n5000\n" + "0\n" * 3 + "10\ny\nn\ns\n" * 150
    options = "--table=casino", "--surrender=early", "--insurance", "--seed=1"
    printed = cli("blackjack", "play", *options, stdin=answers).out
    for text in ("Insure for 5.00?", "Surrender before the peek?", "SITS OUT.", "INSURANCE: 5.00"):
        assert text in printed
    assert query("SELECT * FROM blackjack_moves WHERE actions = 'surrender'")
    cli("verify")


def better_cells(rules, upcard):
    """Yield each cell that some other move would improve, with the exact gain for a round.

    The values of the hands in a cell suggest a move, and the whole chart is solved to judge it.
    """
    limits, shoe = table.TableRules.of(rules), full_shoe(rules.decks)
    cells = chart.cells_of(chart.built_in_chart("basic", rules), rules)
    values, sums = HandValues(limits, upcard, shoe), defaultdict(Counter)
    for cards in (*product(POINTS, repeat=2), *product(POINTS, repeat=3)):
        legal, hand = table.HIT | table.STAND, sum(cards)
        has_surrender = table.offers_surrender(limits, upcard)
        opening = table.opening_moves(limits, *cards[:2], 1, True, has_surrender)
        first_move = chart_policy(cells, upcard)(0, sum(cards[:2]), opening)
        if table.total_of(hand) >= 21 or (len(cards) == 3 and first_move != table.HIT):
            continue
        legal = opening if len(cards) == 2 else legal
        if table.total_of(sum(cards[:2])) < 21 and values.chance_of(cards, legal) > 1e-20:
            for move, value in values.of(cards, legal).items():
                sums[table.cell_for_hand(hand, legal, upcard), legal][move] += (
                    value * values.chance_of(cards, legal)
                )
    dealer = DealerHands(limits, upcard, shoe)

    def net(played):
        return PlayerHands(limits, upcard, chart_policy(played, upcard)).net(dealer) / 13

    usual = net(cells)
    for (cell, legal), by_move in sums.items():
        if (best := max(by_move, key=by_move.get)) != table.move_in(cells[cell], legal):
            changed = cells.copy()
            drawing = cells[cell] & (table.HIT | table.STAND)
            kept = cells[cell] & ~legal if legal == table.HIT | table.STAND else 0
            changed[cell] = best | kept | (drawing if best > table.STAND else 0)
            if (gain := net(changed) - usual) > 1e-12:
                yield divmod(cell, 11), table.MOVE_NAMES[best], gain


TABLES = [
    {"decks": decks, "soft_17": soft_17, "das": das, "surrender": surrender}
    for decks, soft_17, das, surrender in product(
        (1, 2, 6), ("stand", "hit"), ("yes", "no"), ("none", "late")
    )
]
NEW_TABLES = [
    {"decks": decks, "soft_17": soft_17} | rules
    for decks, soft_17, rules in product((1, 2, 6), ("stand", "hit"), NEW_RULES[2:])
]


@pytest.mark.slow
@pytest.mark.parametrize("rules", TABLES + NEW_TABLES, ids=str)
def test_no_cell_of_a_basic_chart_can_be_improved(rules):
    """The standard charts are best but for two cells, which docs/blackjack.md names."""
    read = Rules.read({"table": "casino"} | rules)
    known = set()
    if read.surrender != "none":
        known.add(((table.HARD_ROWS_START + 16, 10), "stand"))
    if (read.decks, read.soft_17) == (2, "stand"):
        known.add(((table.SOFT_ROWS_START + 18, 1), "stand"))
    gains = {(cell, move): gain for up in POINTS for cell, move, gain in better_cells(read, up)}
    assert set(gains) == known
    assert sum(gains.values()) < 0.00006


def test_the_cells_that_the_classroom_bonus_changes_are_those_in_the_manual():
    found = [
        better
        for upcard in POINTS
        for better in better_cells(Rules.read({"table": "classroom"}), upcard)
    ]
    soft_18 = table.SOFT_ROWS_START + 18
    cells = {(12, 4), (12, 5), (12, 6), (13, 2), (17, 1), (soft_18, 1)}
    assert {(cell, move) for cell, move, _ in found} == {(cell, "hit") for cell in cells}
    assert sum(gain for *_, gain in found) == pytest.approx(0.0012, abs=0.0001)
