"""Holding today's report of an old run to what its own release printed."""

import re

import pytest

# Release 0.4.0 counted insurance in a hand's net.
INSURED = ("BET: 40.00. LOSES 60.00.", "BET: 40.00. LOSES 40.00.")
TALLY = re.compile(r"WINS: \d+\. LOSSES: \d+\. PUSHES: \d+\.|FINAL BANKROLL: -?[\d.]+\d")
RETURN = re.compile(r"RETURN PER UNIT BET: ([-+][\d.]+\d)(%?)")


def assert_same_report(now, then):
    """JackBlack's is the same to the byte, and other games' may have gained their inputs.

    Blackjack's wording has changed, so its cards, money and counts are compared.
    """
    if not then.startswith("Blackjack"):
        assert now == then or now.startswith(f"{then}\nPlayed: ")
        return
    assert words_of_rounds(now) == words_of_rounds(then.replace(*INSURED))
    assert TALLY.findall(now) == TALLY.findall(then) != []
    assert returns_in(now) == pytest.approx(returns_in(then), abs=1e-4)
    assert analysis_in(now) == analysis_in(then)


def words_of_rounds(report):
    """Older reports left out hits and stands, which the cards show."""
    paragraphs = [text for text in report.split("\n\n") if text.startswith(("ROUND", "TRIAL"))]
    assert paragraphs
    words = " ".join(paragraphs).split()
    return [word for word in words if word not in ("HITS.", "STANDS.", "SPLITS.")]


def returns_in(report):
    return [float(number) / (100 if percent else 1) for number, percent in RETURN.findall(report)]


def analysis_in(report):
    return report[report.index("GAME ANALYSIS") :].rstrip().split("\n\n")[:2]
