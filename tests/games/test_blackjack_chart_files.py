"""Reading the spellings that people use in their charts, and refusing those with two meanings.

Each test respells the published chart for six decks and a dealer who hits soft 17.
"""

import logging
import re
from pathlib import Path

import pytest

from jackblack_db.core.errors import InputError
from jackblack_db.games.blackjack.charts.chart import codes_by_row
from jackblack_db.games.blackjack.charts.reading import parse_chart, read_chart

HEADER = "hand,2,3,4,5,6,7,8,9,10,A"
PRINTED = {
    **{f"hard {total}": "H H H H H H H H H H" for total in range(4, 9)},
    "hard 9": "H Dh Dh Dh Dh H H H H H",
    "hard 10": "Dh Dh Dh Dh Dh Dh Dh Dh H H",
    "hard 11": "Dh Dh Dh Dh Dh Dh Dh Dh Dh Dh",
    "hard 12": "H H S S S H H H H H",
    "hard 13": "S S S S S H H H H H",
    "hard 14": "S S S S S H H H H H",
    "hard 15": "S S S S S H H H Rh Rh",
    "hard 16": "S S S S S H H Rh Rh Rh",
    "hard 17": "S S S S S S S S S Rs",
    **{f"hard {total}": "S S S S S S S S S S" for total in range(18, 21)},
    "soft 12": "H H H H H H H H H H",
    "soft 13": "H H H Dh Dh H H H H H",
    "soft 14": "H H H Dh Dh H H H H H",
    "soft 15": "H H Dh Dh Dh H H H H H",
    "soft 16": "H H Dh Dh Dh H H H H H",
    "soft 17": "H Dh Dh Dh Dh H H H H H",
    "soft 18": "Ds Ds Ds Ds Ds S S H H H",
    "soft 19": "S S S S Ds S S S S S",
    "soft 20": "S S S S S S S S S S",
    "pair 2": "Ph Ph P P P P H H H H",
    "pair 3": "Ph Ph P P P P H H H H",
    "pair 4": "H H H Ph Ph H H H H H",
    "pair 5": "Dh Dh Dh Dh Dh Dh Dh Dh H H",
    "pair 6": "Ph P P P P H H H H H",
    "pair 7": "P P P P P P H H H H",
    "pair 8": "P P P P P P P P P Rp",
    "pair 9": "P P P P P S P P S S",
    "pair 10": "S S S S S S S S S S",
    "pair A": "P P P P P P P P P P",
}
CHART = {name: codes.split() for name, codes in PRINTED.items()}
PAIRS = [name for name in CHART if name.startswith("pair")]


def lines(names=CHART, /, **spellings):
    return "".join(
        ",".join([name, *(spellings.get(code, code) for code in CHART[name])]) + "\n"
        for name in names
    )


def written(**spellings):
    return f"{HEADER}\n{lines(**spellings)}"


def without(*names):
    return f"{HEADER}\n{lines([name for name in CHART if name not in names])}"


def relabelled(kind, label, text=None):
    return re.sub(f"{kind} ([0-9]+)", lambda found: label(int(found[1])), text or written())


def pairs_by_total(label, aces):
    return relabelled("pair", lambda card: label.format(2 * card)).replace("pair A", aces)


def with_column(title, cell):
    return written().replace("\n", f",{cell}\n").replace(f"A,{cell}\n", f"A,{title}\n", 1)


@pytest.fixture
def read(caplog, monkeypatch):
    """Read a text as a user's file, and return its rows and the warnings on one line."""
    logger = logging.getLogger("jackblack_db")
    monkeypatch.setattr(logger, "handlers", [caplog.handler])
    monkeypatch.setattr(logger, "propagate", False)

    def run(text):
        (path := Path("mine.csv")).write_text(text, encoding="utf-8")
        rows = codes_by_row(read_chart(path))
        assert all(len(line) <= 80 for each in caplog.messages for line in each.splitlines())
        return rows, " ".join(" ".join(caplog.messages).split())

    return run


NO_SURRENDERS = written(Rh="H", Rs="S", Rp="P")
WAYS = {
    "words": written(H="Hit", S="Stay", P="Split", Dh="Double Down", Ds="double down/stand"),
    "sentences": written(
        Dh='"Double if allowed, otherwise hit"',
        Ds="Double (else stand)",
        Ph='"Split if double after split is allowed, otherwise hit"',
        Rs="Surrender or stand",
        Rp="SURRENDER_OR_SPLIT",
    ),
    "abbreviations": written(S="ST", P="SPL", Dh="Dbl", Ds="DBL/S", Ph="SP/H", Rh="SUR"),
    "SU": written(Rh="SU", Rs="SU/S", Rp="SU/SP", P="SP", Dh="DD"),
    "Sr": written(Rh="Sr"),
    "U": written(Rh="Uh", Rs="Us", Rp="Up"),
    "X": written(Rh="X", Rs="Xs", Rp="Xp"),
    "yes and no": without(*PAIRS) + lines(PAIRS, P="Y", Ph="Y/N", H="N", S="no", Dh="N"),
    "split if DAS": written(Ph="Split if DAS"),
    "cards as words": written().replace(
        HEADER, "Player,Two,Three,Four,Five,Six,Seven,Eight,Nine,King,Ace"
    ),
    "dealer in each title": written().replace(HEADER, HEADER.replace(",", ",Dealer ")),
    "19S and 16H": relabelled("hard", "{}H".format, relabelled("soft", "{}S".format)),
    "19 soft": relabelled("soft", "{} (soft)".format),
    "soft_19": relabelled("soft", "soft_{}".format),
    "A+7": relabelled("soft", lambda total: f"A+{total - 11}" if total > 12 else "12S"),
    "8s": relabelled("pair", "{}s".format).replace("pair A", "Aces"),
    "sixes": written().replace("pair 6", "Sixes").replace("pair 7", "pair of sevens"),
    "aces as pair 1": written().replace("pair A", "pair 1"),
    "totals, with aces as 2": pairs_by_total("pair {}", "pair 2"),
    "totals, with aces as 22": pairs_by_total("P{}", "P22"),
    "totals before D": pairs_by_total("{}D", "12DS"),
    "totals under a heading": pairs_by_total("{}", "AA").replace("\n4,", "\nPairs\n4,"),
    "one card among pairs of two": relabelled("pair", lambda n: "P8" if n == 8 else f"{n}-{n}"),
    "bold labels": re.sub("(?m)^([^,]+)", r"**\1**", written()),
    "a table of surrenders": NO_SURRENDERS
    + "Late surrender\n"
    + "15,,,,,,,,,SUR,SUR\n16,,,,,,,,SUR,SUR,SUR\n17,,,,,,,,,,SUR\n8-8,,,,,,,,,,SUR",
    "rows of surrenders": written(Rh="H", Rs="S")
    + "".join(
        f"surrender{n},{'N,' * no}{'Y,' * (10 - no)}\n" for n, no in [(15, 8), (16, 7), (17, 9)]
    ),
    "surrender as a title": "Late surrender\n" + written(Rh="R").replace("hard ", ""),
    "a column of ticks": with_column("Learnt?", "x"),
    "an untitled column of answers": with_column("", "yes"),
    "a key beside the rows": with_column("", '"Double if allowed, otherwise hit"'),
    "a key in one line": written() + "Key,H,hit,S,stand,P,split,D,double,R,surrender",
    "a note that begins like a row": written() + "Aces,count 1 or 11",
    "numbered columns above the header": "0,1,2,3,4,5,6,7,8,9,10\n" + written(),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_spelling_with_one_meaning_is_read_without_a_warning(read, way):
    assert read(WAYS[way]) == (CHART, "")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (
            without(*(f"hard {n}" for n in (4, 5, 6, 7, 18, 19, 20)), "soft 20"),
            "hard 5 to 7 will hit; hard 18 to 20 will stand; soft 20 will stand.",
        ),
        (without("pair 5", "pair 10"), "pair 5 is played as hard 10; pair 10 is played as hard 20"),
        (written().replace(",A\n", ",1\n"), "column headed 1 is read as the dealer's ace"),
        (
            re.sub("(?m)^([^,]+)(,.+)(,[^,\n]+)$", r"\1\3\2", written().replace(",A\n", ",1\n")),
            "column headed 1 is read as the dealer's ace",
        ),
        (written() + "Insurance" + ",N" * 10, "row 'insurance' on line 38 names no hand"),
        (written().replace("hard 20,S", "hard 20,Stand"), "both 'Stand' and 'S' (line 10)"),
    ],
    ids=["outer totals", "fives and tens", "ace as 1", "1 first", "insurance", "S and Stand"],
)
def test_what_is_assumed_is_said_once(read, text, warning):
    rows, warnings = read(text)
    assert rows == CHART
    assert warnings.startswith("Warning: in mine.csv, ")
    assert warning in warnings
    assert warnings.count("Warning") == 1


@pytest.mark.parametrize(
    ("code", "spelling", "read_as", "rows"),
    [
        ("Ds", "D", "Dh", "soft 18 and soft 19"),
        ("Rs", "SU", "Rh", "hard 17"),
        ("Rp", "X", "Rh", "pair 8"),
    ],
)
def test_a_move_with_no_fallback_hits_and_warns_where_few_would(
    read, code, spelling, read_as, rows
):
    chart, warnings = read(written(**{code: spelling}))
    assert chart == {name: text.replace(code, read_as).split() for name, text in PRINTED.items()}
    assert f"'{spelling}' on {rows} is read as {read_as}" in warnings
    assert f"You probably mean {code}" in warnings


def test_a_stored_chart_gives_no_warning(read, caplog):
    read(written())
    parse_chart(written(Ds="D").splitlines(), "The stored chart")
    assert not caplog.messages


def test_a_pair_that_is_not_split_follows_the_charts_own_total(read):
    text = without("pair 8", "pair 9", "pair A") + f"pair 8{',N' * 10}\npair A{',N' * 10}\n"
    rows, _ = read(text + "pair 9" + ",Y/N" * 10)
    assert rows["pair 8"] == CHART["hard 16"]
    assert rows["pair A"] == CHART["soft 12"]
    assert rows["pair 9"] == ["Ps"] * 10


REFUSALS = {
    "line 7: .* 'X', which could mean surrender .* or double": written(Dh="X"),
    "line 28: .* 'x', which could mean surrender .* or split": written(P="x"),
    "line 28: .* 'S', which could mean stand, as 'ST' does, or split": written(S="ST", P="S"),
    "line 13: .* 'S', which could mean stand, .* or surrender": written(S="Stay", Rh="S"),
    "line 28: .* could mean split .* or split only if": written(Ph="Split if allowed else hit"),
    "line 7: .* 'Y', which could answer whether to hit or": written(Dh="Y"),
    "line 39: .* 'Y', which could mean split .* or surrender": written() + "Surrender\n88,Y",
    "line 38: .* surrenders, or else plays Dh": written() + "surrender 11,Y",
    "line 34: .* no code splits or else plays Rh": written(Rp="Y/N"),
    "line 2: .* '1', but programs number the moves": written(H="1"),
    "line 15: .* 'S/R'; use one of": written(Rs="S/R"),
    "line 28: the pair '4' could mean 4,4 or 2,2": without(*(f"pair {n}" for n in "23579A")),
    "line 32: the pair '12' could mean 6,6 or A,A": pairs_by_total("pair {}", "pair 12"),
    "line 35: the pair '18' .* could mean 8,8 or 4,4": written().replace("pair 9", "pair 18"),
    "line 2: .* both '1' and '11'": with_column("1", "H").replace(",A,", ",11,", 1),
    "line 2: .* '1' could mean the ace or the first column": (
        written().replace(HEADER, "0,1,2,3,4,5,6,7,8,9,10")
    ),
    "line 14: the row has more moves": written(Rh="SU").replace("hard 16,", "16,S,"),
    "line 15: the row has more moves": written(Rs="Us").replace("hard 17,", "17,S,"),
    "line 37: the row has more moves": written(P="Y").removesuffix("\n") + ",N",
    "line 9: the row has more moves": (
        written(Dh="Double Down").replace("hard 11,", "11,Double Down,")
    ),
    "line 11: the row 'unlucky' is no hand": written(S="Stay", H="Hit").replace(
        "hard 13", "unlucky"
    ),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_doubtful_spelling_is_refused_with_its_place(read, cause):
    with pytest.raises(InputError, match=f"^mine.csv, {cause}"):
        read(REFUSALS[cause])


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        (without("hard 6"), "hard 6"),
        (without("pair 4"), "pair 4"),
        (without("hard 17", "hard 18", "hard 19", "hard 20"), "hard 17"),
        (without("hard 20").replace("hard 19,S", "hard 19,H"), "hard 20"),
    ],
    ids=["a gap", "a pair that is sometimes split", "stopping at 16", "a last row that hits"],
)
def test_a_row_whose_play_is_not_plain_must_be_written(read, text, missing):
    with pytest.raises(InputError, match=f"has nothing for {missing} against any card"):
        read(text)
