"""Strategy charts, built in or as the loop's array or as CSV; and cards as people type them.

Only a typed card's value matters, so each is read as its points.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from operator import itemgetter
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.games.blackjack.play import table
from jackblack_db.games.blackjack.play.table import ACE_POINTS, DOUBLE, HIT, SPLIT, STAND, SURRENDER
from jackblack_db.games.blackjack.rules import TARGET, Rules

_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_POINTS_BY_NAME = {
    **{name: n for n, word in enumerate(_NUMBER_WORDS, 2) for name in (word, str(n))},
    **dict.fromkeys(("t", "j", "q", "k", "jack", "queen", "king"), 10),
    **dict.fromkeys(("a", "ace", "1", "11"), ACE_POINTS),
}
# An emoji's suit is followed by a variation selector.
_CARD = re.compile("(10|[2-9tjqka])(?:[shdc♠♥♦♣♤♡♢♧]\ufe0f?)?")
_SEPARATORS = re.compile(r"[\s,;+/-]+")
_FILLERS = re.compile(r"\b(?:of (?:spades|hearts|diamonds|clubs)|and)\b")


class ChartRow(NamedTuple):
    """A `hard` or `soft` hand and its total, or a `pair` and the value of each of its cards."""

    kind: str
    number: int


StrategyChart = Mapping[tuple[ChartRow, int], str]
"""One of the `CODES` for each row and each upcard."""

ACE_VALUE = 11
UPCARDS = range(2, ACE_VALUE + 1)
CHART_ROWS = [
    *(ChartRow("hard", total) for total in range(4, TARGET)),
    *(ChartRow("soft", total) for total in range(12, TARGET)),
    *(ChartRow("pair", value) for value in UPCARDS),
]
CODES = {
    "H": "hit",
    "S": "stand",
    "P": "split",
    "Dh": "double, or else hit",
    "Ds": "double, or else stand",
    "Ph": "split if doubling may follow, or else hit",
    "Pd": "split if doubling may follow, or else double",
    "Ps": "split if doubling may follow, or else stand",
    "Rh": "surrender, or else hit",
    "Rs": "surrender, or else stand",
    "Rp": "surrender, or else split",
}
_CODES_WITHOUT_DAS = {"Ph": "H", "Pd": "Dh", "Ps": "S"}
_MOVES_BY_LETTER = {"H": HIT, "S": STAND, "P": SPLIT, "D": DOUBLE, "R": SURRENDER}
_UPCARDS_BY_LETTER = dict(zip("23456789TA", UPCARDS, strict=True))

# The standard charts are built by changing cells of the chart that stands on 17 and never splits.
# Each change is a row, its new code, and the upcards it is for. The last change to a cell wins.
_FOUR_DECKS_OR_MORE = """
    hard 9 Dh 3456, hard 10 Dh 23456789, hard 11 Dh 23456789T, hard 12 S 456, hard 13 S 23456,
    hard 14 S 23456, hard 15 S 23456, hard 15 Rh T, hard 16 S 23456, hard 16 Rh 9TA,
    soft 13 Dh 56, soft 14 Dh 56, soft 15 Dh 456, soft 16 Dh 456, soft 17 H 2789TA,
    soft 17 Dh 3456, soft 18 Ds 3456, soft 18 H 9TA,
    pair 2 Ph 23, pair 2 P 4567, pair 3 Ph 23, pair 3 P 4567, pair 4 Ph 56, pair 5 Dh 23456789,
    pair 6 Ph 2, pair 6 P 3456, pair 7 P 234567, pair 8 P 23456789TA, pair 9 P 2345689,
    pair 11 P 23456789TA"""
_TWO_DECKS_OR_FEWER = """
    hard 9 Dh 2, hard 11 Dh A, hard 16 H 9, pair 6 P 2, pair 6 Ph 7, pair 7 Ph 8"""
_ONE_DECK = """
    hard 8 Dh 56, hard 15 H T, soft 13 Dh 4, soft 14 Dh 4, soft 17 Dh 2, soft 18 S A, soft 19 Ds 6,
    pair 2 P 3, pair 3 Ph 8, pair 4 Ph 4, pair 4 Pd 56, pair 7 Rs T"""
_HITTING_SOFT_17 = """
    hard 11 Dh A, hard 15 Rh A, hard 17 Rs A, soft 18 H A, soft 19 Ds 6"""
# Three stands for three or more.
_HITTING_SOFT_17_BY_DECKS = {
    1: "pair 7 Rh A, pair 9 Ps A",
    2: "soft 14 Dh 4, soft 18 Ds 2, pair 8 Rp A",
    3: "soft 18 Ds 2, pair 8 Rp A",
}
_SURRENDERING_EARLY = """
    hard 5 Rh A, hard 6 Rh A, hard 7 Rh A, hard 12 Rh A, hard 13 Rh A, hard 14 Rh A, hard 15 Rh TA,
    hard 16 Rh A, hard 17 Rs A, pair 3 Rh A, pair 6 Rh A, pair 7 Rh A, pair 8 Rp TA"""
_WITHOUT_HOLE_CARD = "hard 11 H TA, pair 8 Rh TA, pair 9 S A"


def card_name(value: int) -> str:
    return "A" if value == ACE_VALUE else str(value)


def row_name(row: ChartRow) -> str:
    return f"{row.kind} {card_name(row.number) if row.kind == 'pair' else row.number}"


def built_in_chart(name: str, rules: Rules) -> StrategyChart:
    """Return the chart named `basic` or `stand-on-N`."""
    if name == "basic":
        return _basic_chart(rules)
    found = re.fullmatch("stand-on-([0-9]{1,2})", name)
    if not found or not 1 <= int(found[1]) <= TARGET:
        raise InputError(
            f"A strategy is basic, illustrious, stand-on-N with N from 1 to {TARGET}, a .csv "
            f"chart, a .toml plan or a .py file; not {quoted(name)}."
        )
    return _chart_standing_on(int(found[1]))


def codes_by_row(chart: StrategyChart) -> dict[str, list[str]]:
    return {row_name(row): [chart[row, upcard] for upcard in UPCARDS] for row in CHART_ROWS}


def chart_csv(chart: StrategyChart) -> str:
    lines = {"hand": list(map(card_name, UPCARDS))} | codes_by_row(chart)
    return "".join(",".join([name, *cells]) + "\n" for name, cells in lines.items())


def cells_of(chart: StrategyChart, rules: Rules) -> list[int]:
    """Return the chart as the flat array that the loop and the solver read."""
    moves = {code: moves_of(code, rules) for code in CODES}
    cells = [0] * table.CELLS_PER_CHART
    for (row, upcard), code in chart.items():
        cells[index_of(row, upcard)] = moves[code]
    return cells


def moves_of(code: str, rules: Rules) -> int:
    """Return a code's moves as a set, of which the highest that is legal is made."""
    has_das = rules.das == "yes" if rules.misplays_pairs else rules.doubles_after_split
    if code in _CODES_WITHOUT_DAS:
        code = "P" if has_das else _CODES_WITHOUT_DAS[code]
    return sum(_MOVES_BY_LETTER[letter] for letter in code.upper())


def allowed_code(code: str, row: ChartRow, upcard: int, rules: Rules) -> str:
    """Return a cell's code without the moves that this table never allows there.

    >>> allowed_code("Ds", ChartRow("soft", 18), 6, Rules.read({"table": "european"}))
    'S'
    """
    limits, total = table.TableRules.of(rules), row_of_total(row).number
    moves = moves_of(code, rules)
    if not table.offers_surrender(limits, table.ACE_POINTS if upcard == ACE_VALUE else upcard):
        moves &= ~SURRENDER
    if not limits.lowest_double <= total <= limits.highest_double:
        moves &= ~DOUBLE
    return code_of(moves)


def code_of(moves: int) -> str:
    """Return the code that makes the highest of these moves, or else the other."""
    by_move = sorted(_MOVES_BY_LETTER.items(), key=itemgetter(1), reverse=True)
    return "".join(letter for letter, move in by_move if move & moves).capitalize()


def allowed_codes(chart: StrategyChart, rules: Rules) -> dict[str, list[str]]:
    """Like `codes_by_row`, but with only the moves and the rows that the table has a use for."""
    rows = (row for row in CHART_ROWS if row.kind != "pair" or rules.split_hands > 1)
    return {
        row_name(row): [allowed_code(chart[row, upcard], row, upcard, rules) for upcard in UPCARDS]
        for row in rows
    }


def index_of(row: ChartRow, upcard: int) -> int:
    """Return where a cell is in the flat array."""
    if row.kind == "pair":
        in_array = table.PAIR_ROWS_START + _with_ace_as_1(row.number)
    else:
        start = table.SOFT_ROWS_START if row.kind == "soft" else table.HARD_ROWS_START
        in_array = start + row.number
    return table.cell_index(in_array, _with_ace_as_1(upcard))


def row_of_total(row: ChartRow) -> ChartRow:
    """Return the row that a pair is played by when it may not be split. Any other is itself."""
    if row.kind != "pair":
        return row
    kind = "soft" if row.number == ACE_VALUE else "hard"
    return ChartRow(kind, row.number + _with_ace_as_1(row.number))


def _with_ace_as_1(value: int) -> int:
    return 1 if value == ACE_VALUE else value


def _chart_standing_on(lowest_total: int) -> dict[tuple[ChartRow, int], str]:
    chart = {}
    for row in CHART_ROWS:
        total = row_of_total(row).number
        for upcard in UPCARDS:
            chart[row, upcard] = "H" if total < lowest_total else "S"
    return chart


def _basic_chart(rules: Rules) -> StrategyChart:
    changes = [_FOUR_DECKS_OR_MORE]
    if rules.decks <= 2:
        changes.append(_TWO_DECKS_OR_FEWER)
    if rules.decks == 1:
        changes.append(_ONE_DECK)
    if rules.soft_17 == "hit":
        changes += [_HITTING_SOFT_17, _HITTING_SOFT_17_BY_DECKS[min(rules.decks, 3)]]
    if rules.decks == 2 and rules.doubles_after_split and not rules.misplays_pairs:
        # The chance to double each eight makes splitting better than surrendering half the bet.
        changes.append("pair 8 P A")
    if rules.surrender in ("early", "early-10"):
        changes += _changes_for_early_surrender(rules)
    if rules.hole_card == "none":
        changes += _changes_without_hole_card(rules)
    chart = _chart_standing_on(17)
    for change in ",".join(changes).split(","):
        kind, number, code, upcards = change.split()
        for letter in upcards:
            chart[ChartRow(kind, int(number)), _UPCARDS_BY_LETTER[letter]] = code
    return chart


def _changes_for_early_surrender(rules: Rules) -> Iterator[str]:
    yield _SURRENDERING_EARLY
    hits_soft_17 = rules.soft_17 == "hit"
    if rules.decks > 1:
        yield "hard 14 Rh T, pair 7 Rh T"
    elif rules.doubles_after_split:
        yield "pair 8 P T"
    if hits_soft_17 or rules.decks == 1:
        yield "hard 4 Rh A, pair 2 Rh A"
    if hits_soft_17 and rules.decks <= 2:
        yield "hard 8 Rh A"
    if hits_soft_17 and rules.decks == 1:
        yield "pair 4 Rh A"


def _changes_without_hole_card(rules: Rules) -> Iterator[str]:
    """A natural would take a second bet too, so there is seldom one against a ten or an ace."""
    yield _WITHOUT_HOLE_CARD
    if rules.hit_split_aces == "no":
        yield "pair 11 H A"
    if (rules.decks, rules.soft_17, rules.surrender) == (1, "stand", "late"):
        yield "pair 8 H A"


def parse_cards(what: str, text: str) -> list[int]:
    """Return the points of each card. `what` names them in an error.

    >>> parse_cards("A hand", "K♠, 10h six") == parse_cards("A hand", "TT6") == [10, 10, 6]
    True
    """
    plain = _FILLERS.sub(" ", unicodedata.normalize("NFKC", text).lower())
    points = []
    for word in filter(None, _SEPARATORS.split(plain)):
        if word in _POINTS_BY_NAME:
            points.append(_POINTS_BY_NAME[word])
        elif not _CARD.sub("", word):
            points += (_POINTS_BY_NAME[rank] for rank in _CARD.findall(word))
        else:
            raise InputError(
                f"{what} has {quoted(word)}, which is no card. Give each card, not a total: 2 to "
                "10, J, Q, K or A, with its suit or without."
            )
    return points


def parse_cards_gone(text: str) -> list[int]:
    """A hand may be typed as 10-6, but here that could as well be a range."""
    if span := re.search(r"\w+-\w+", text):
        raise InputError(
            f"--gone has {quoted(span[0])}, which could be two cards or a range. List each card."
        )
    return parse_cards("--gone", text)


def value_of(points: int) -> int:
    """Return a card's value as a chart has it, with the ace as 11."""
    return ACE_VALUE if points == ACE_POINTS else points


def points_for(value: int) -> int:
    return ACE_POINTS if value == ACE_VALUE else value


def cards_text(points: Iterable[int]) -> str:
    return " ".join(card_name(value_of(card)) for card in points)
