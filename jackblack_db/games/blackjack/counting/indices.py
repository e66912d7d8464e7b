"""Working out index plays: the count at which each play of the basic chart should change.

A `tilt` is a true count whose tags have been centred to add up to 0. For a balanced count it is the
true count itself. Any other is played by its running count, which is taken to be read halfway to
the cut card.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import floor, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple, TypedDict, cast

import numpy as np

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import Page, Section
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Setup
from jackblack_db.core.text import counted
from jackblack_db.games.blackjack.charts.chart import (
    ACE_VALUE,
    CODES,
    ChartRow,
    allowed_code,
    built_in_chart,
    cells_of,
    code_of,
    row_of_total,
    value_of,
)
from jackblack_db.games.blackjack.counting.counts import (
    COPIES_PER_DECK,
    HI_LO,
    Count,
    Tags,
    count_with_tags,
    named_count,
    refuse_another_order,
)
from jackblack_db.games.blackjack.counting.index_plays import INSURANCE, LARGEST_INDEX, IndexPlay
from jackblack_db.games.blackjack.counting.plans import ESTIMATES, Habits, Plan, plan_in, plan_named
from jackblack_db.games.blackjack.exact.advice import Choice, HandValues
from jackblack_db.games.blackjack.exact.solver import (
    NO_CARDS,
    POINTS,
    Floats,
    chart_policy,
    insurance_return,
    solvable_table,
)
from jackblack_db.games.blackjack.play.habits import judged_cards
from jackblack_db.games.blackjack.play.table import (
    ACE_POINTS,
    DOUBLE,
    HIT,
    MOVE_NAMES,
    SPLIT,
    STAND,
    SURRENDER,
    hard_total,
    offers_surrender,
    opening_moves,
    total_of,
)
from jackblack_db.games.blackjack.rules import DECK, TARGET, Rules, table_text

_HI_LO_COUNTS_SOLVED = range(-9, 13, 3)
_DEPTHS = 20
_GREATEST_BET = 8

# Longer hands are too rare to move an index.
_MOST_CARDS = 4
_LEAST_GAIN_PER_100 = 0.00005
_IMPOSSIBLE = 1e-100
_EXACT = Habits()


def _centred_tags(system: Count) -> dict[int, float]:
    mean = system.sum_of_a_deck / len(DECK)
    return {points: float(system.tags[hard_total(points) - 1] - mean) for points in POINTS}


def _copies(points: int) -> int:
    return COPIES_PER_DECK[hard_total(points) - 1]


def _deviation(system: Count) -> float:
    """Return the standard deviation of one card's tag."""
    return sqrt(sum(_copies(p) * tag**2 for p, tag in _centred_tags(system).items()) / len(DECK))


class AverageShoes:
    def __init__(self, system: Count, rules: Rules, habits: Habits = _EXACT) -> None:
        self._system, self._decks, self._penetration = system, rules.decks, rules.penetration
        self._habits, self._misjudged = habits, self._misjudging(ESTIMATES[habits.estimate])
        self._tags, self._deviation = _centred_tags(system), _deviation(system)
        self._scale = self._deviation / _deviation(HI_LO)
        self.tilts = [count * self._scale for count in _HI_LO_COUNTS_SOLVED]
        """The tilts to solve for. Between them, values are interpolated."""
        every_count = range(-LARGEST_INDEX - 1, LARGEST_INDEX + 1)
        self.counts = [n for n in every_count if self.tilts[0] <= self.tilt_at(n) <= self.tilts[-1]]

    def shoe(self, tilt: float) -> dict[int, float]:
        """Return a shoe of full size that is short of each card in proportion to its tag."""
        step = tilt / (len(DECK) * self._deviation**2)
        return {p: self._decks * _copies(p) * (1 - step * tag) for p, tag in self._tags.items()}

    def shift(self, shown: Iterable[int]) -> float:
        """Return how much showing these cards adds to the tilt. An index counts them too."""
        return sum(self._tags[points] for points in shown) / self._decks

    def tilt_of(self, shoe: Mapping[int, int]) -> float:
        """Return the tilt of a real shoe, or the nearest that is solved."""
        tilt = -len(DECK) * sum(self._tags[p] * shoe[p] for p in POINTS) / sum(shoe.values())
        return min(max(tilt, self.tilts[0]), self.tilts[-1])

    def tilt_at(self, count: int) -> float:
        """Return the tilt in the middle of those that are taken for this count."""
        return (self._start(count) + self._start(count + 1)) / 2

    def _start(self, count: int) -> float:
        """Return the lowest tilt that is taken for this count."""
        below = {"down": 0, "nearest": 0.5, "toward-zero": count <= 0}[self._habits.rounding]
        if self._system.is_balanced:
            return (count - below) * self._misjudged
        # A running count moves in steps, so a whole one is never rounded at all.
        scale, decks_left = self._system.scale, self._decks * (1 - self._penetration / 2)
        is_cut_up = self._habits.rounding == "toward-zero" and count <= 0
        running = count - (floor(below * scale) - is_cut_up + 0.5) / scale
        return (running - float(self._system.sum_of_a_deck) * (1 - decks_left)) / decks_left

    def _misjudging(self, step: int) -> float:
        """Return the true count for each one judged. Deep in the shoe, counts matter the most."""
        cards = self._decks * len(DECK)
        lefts = range(max(round(cards * (1 - self._penetration)), 1), cards + 1)
        weights = [cards / left - 1 + 1 / cards for left in lefts]
        return fmean([judged_cards(left, step) / left for left in lefts], weights)

    def weight(self, count: int) -> float:
        """Return the share of rounds at this count, times what a counter would bet there."""
        if self._habits.leave is not None and count <= self._habits.leave:
            return 0
        cards, low, high = self._decks * len(DECK), self._start(count), self._start(count + 1)
        shares = []
        for depth in range(_DEPTHS):
            dealt = cards * self._penetration * (depth + 0.5) / _DEPTHS
            spread = len(DECK) * self._deviation * sqrt(dealt / (cards - dealt) / (cards - 1))
            shares.append(NormalDist(0, spread).cdf(high) - NormalDist(0, spread).cdf(low))
        as_hi_lo = self.tilt_at(count) / self._scale
        return fmean(shares) * min(max(2 * (as_hi_lo - 1), 1), _GREATEST_BET)


class IndexRow(TypedDict):
    """A row of an index table, and what it adds to the win per 100 rounds, in least bets."""

    hand: str
    dealer: str
    index: int
    from_index: str
    below_index: str
    gain_per_100: float


class _Decision(NamedTuple):
    """What one row of an index table can decide: a cell's code, or only whether it surrenders."""

    row: ChartRow
    is_surrender: bool


_Values = dict[str, Floats]
"""For each code, what a round wins by it: at each tilt, or else at each count."""


def blackjack_indices(
    setup: Setup,
    count: str | Tags = "hilo",
    *,
    plan: FilePath | None = None,
    progress: Progress = ignore_progress,
) -> list[IndexRow]:
    """The index plays for a named `count`, or for tags, at the setup's table; the best first.

    Tags are ten numbers with the ace's first, or a dictionary by card, such as {"2-6": 1, ...}.
    Each play is solved exactly for the average shoe at each count. With a `plan`, they are for
    its count, as it judges and rounds that, and for the counts at which it plays.
    """
    rules, own = Rules.read(setup.rules), plan_of(count, plan)
    shoes = AverageShoes(own.system, rules, own.habits)
    if len(shoes.counts) < 2:
        raise InputError("These tags are too small or too large for whole indices. Scale them.")
    found = list(_insurance_plays(shoes)) if rules.is_casino else []
    for done, upcard in enumerate(POINTS, 1):
        found += _Column(rules, shoes, upcard).plays()
        progress(done / len(POINTS))
    rows = [cast(IndexRow, play.record() | {"gain_per_100": 100 * gain}) for play, gain in found]
    worthwhile = (row for row in rows if row["gain_per_100"] >= _LEAST_GAIN_PER_100)
    return sorted(worthwhile, key=lambda row: -row["gain_per_100"])


def plan_of(count: str | Tags, plan: FilePath | None) -> Plan:
    if plan is None:
        return Plan({}, _system_of(count))
    if count != "hilo":
        raise InputError("Give a count or a plan, but not both.")
    return plan_in(plan_named(plan), Rules())


def _system_of(count: str | Tags) -> Count:
    try:
        if isinstance(count, str):
            return named_count(count)
        refuse_another_order(count)
        system = count_with_tags(count)
    except InputError as error:
        raise InputError(f"In the count, {error}") from None
    if len(set(system.tags)) == 1:
        raise InputError("Every tag is the same, so the count says nothing of the cards left.")
    return system


def _insurance_plays(shoes: AverageShoes) -> Iterator[tuple[IndexPlay, float]]:
    shift, nets = shoes.shift([ACE_POINTS]), []
    for count in shoes.counts:
        shoe = shoes.shoe(shoes.tilt_at(count) - shift)
        nets.append(insurance_return(shoe) / 2 * shoe[ACE_POINTS] / sum(shoe.values()))
    values = {"N": np.zeros(len(nets)), "Y": np.array(nets)}
    # A plan can insure only from an index upwards.
    return (p for p in _plays(shoes, INSURANCE, ACE_VALUE, "N", values) if p[0].from_index == "Y")


class _Column:
    """The decisions against one upcard."""

    def __init__(self, rules: Rules, shoes: AverageShoes, upcard: int) -> None:
        self._rules, self._shoes, self._upcard = rules, shoes, upcard
        self._table, self._basic = solvable_table(rules), built_in_chart("basic", rules)
        self._policy = chart_policy(cells_of(self._basic, rules), upcard)
        self._solved = [HandValues(self._table, upcard, shoes.shoe(tilt)) for tilt in shoes.tilts]
        self._tilts = [shoes.tilt_at(count) for count in shoes.counts]

    def plays(self) -> Iterator[tuple[IndexPlay, float]]:
        sums: defaultdict[_Decision, _Values] = defaultdict(dict)
        for choice, orders in self._choices().items():
            for decision, values in self._decisions(choice):
                for code, by_count in values.items():
                    sums[decision][code] = sums[decision].get(code, 0) + orders * by_count
        dealer = value_of(self._upcard)
        for (row, is_surrender), values in sums.items():
            basic = allowed_code(self._basic[row, dealer], row, dealer, self._rules)
            if is_surrender:
                usual = "R" if basic.startswith("R") else ""
            elif row.kind == "pair" and basic.startswith("R"):
                # A pair's row that splits would cancel its surrender.
                continue
            else:
                usual = basic.removeprefix("R").capitalize()
            for play, gain in _plays(self._shoes, row, dealer, usual, values):
                # A pair that is not split follows the index of its total.
                if is_surrender or row.kind != "pair" or "P" in play[-2:]:
                    yield play, gain

    def _choices(self) -> Counter[Choice]:
        """Return the choices that basic play comes to, with the orders of cards that reach each."""
        has_surrender, latest = offers_surrender(self._table, self._upcard), Counter[Choice]()
        for cards in product(POINTS, repeat=2):
            legal = opening_moves(self._table, cards[0], cards[1], 1, True, has_surrender)
            if total_of(sum(cards)) < TARGET:
                latest[Choice(tuple(sorted(cards)), self._upcard, legal)] += 1
        choices = latest.copy()
        for _ in range(2, _MOST_CARDS):
            hitting = {c: orders for c, orders in latest.items() if self._basic_move(c) == HIT}
            latest = Counter()
            for (choice, orders), card in product(hitting.items(), POINTS):
                if total_of(sum(choice.cards) + card) < TARGET:
                    cards = tuple(sorted((*choice.cards, card)))
                    latest[Choice(cards, self._upcard, HIT | STAND)] += orders
            choices += latest
        return choices

    def _basic_move(self, choice: Choice) -> int:
        return self._policy(NO_CARDS, sum(choice.cards), choice.legal)

    def _decisions(self, choice: Choice) -> Iterator[tuple[_Decision, _Values]]:
        row, basic = choice.row, self._basic_move(choice)
        is_own_row = (
            row.kind != "pair"
            or self._basic_move(choice._replace(legal=choice.legal & ~SURRENDER)) == SPLIT
        )
        if choice.legal & SURRENDER:
            moves = self._sums(choice)
            surrender = moves.pop(SURRENDER)
            values = {"R": surrender, "": np.max(list(moves.values()), axis=0)}
            yield _Decision(row if is_own_row else row_of_total(row), True), values
        if basic == SURRENDER:
            return
        moves = self._sums(choice._replace(legal=choice.legal & ~SURRENDER))
        values = {"H": moves[HIT], "S": moves[STAND]}
        total = row_of_total(row).number
        if self._table.lowest_double <= total <= self._table.highest_double:
            values |= {code_of(DOUBLE | m): moves.get(DOUBLE, moves[m]) for m in (HIT, STAND)}
        if not is_own_row:
            yield _Decision(row_of_total(row), False), values
        yield _Decision(row, False), values | ({"P": moves[SPLIT]} if SPLIT in moves else {})

    def _sums(self, choice: Choice) -> dict[int, Floats]:
        """Return each move's value at each count, times the chance of the upcard and the cards."""
        shoes, by_move = self._shoes, defaultdict(list)
        chances = []
        for tilt, solved in zip(shoes.tilts, self._solved, strict=True):
            shoe = shoes.shoe(tilt)
            of_upcard = shoe[self._upcard] / sum(shoe.values())
            chances.append(of_upcard * solved.chance_of(choice.cards, choice.legal))
            if min(chances) < _IMPOSSIBLE:
                return dict.fromkeys(
                    filter(choice.legal.__and__, MOVE_NAMES), np.zeros(len(self._tilts))
                )
            for move, value in solved.of(choice.cards, choice.legal).items():
                by_move[move].append(value)
        tilts = np.array(self._tilts) - shoes.shift([*choice.cards, self._upcard])
        chance = np.interp(tilts, shoes.tilts, chances)
        return {move: chance * np.interp(tilts, shoes.tilts, v) for move, v in by_move.items()}


def _plays(
    shoes: AverageShoes, row: ChartRow, dealer: int, usual: str, values: Mapping[str, Floats]
) -> Iterator[tuple[IndexPlay, float]]:
    """Yield the first change from the `usual` code as the count rises, and as it falls."""
    # Where codes are worth the same, the usual one stays, and otherwise the plainest.
    codes = sorted(values, key=lambda code: (code != usual, len(code)))
    best = [codes[n] for n in np.argmax([values[code] for code in codes], axis=0)]
    as_usual = [place for place, code in enumerate(best) if code == usual]
    if not as_usual:
        return
    start = min(as_usual, key=lambda place: abs(shoes.tilt_at(shoes.counts[place])))
    for outwards in range(start, len(best)), range(start, -1, -1):
        first = next((place for place in outwards if best[place] != usual), None)
        if first is None:
            continue
        other, beyond = best[first], outwards[outwards.index(first) :]
        gain = sum(
            shoes.weight(shoes.counts[n]) * (values[other][n] - values[usual][n]) for n in beyond
        )
        if first > start:
            yield IndexPlay(row, dealer, shoes.counts[first], other, usual), float(gain)
        else:
            yield IndexPlay(row, dealer, shoes.counts[first] + 1, usual, other), float(gain)


def indices_page(setup: Setup, plan: Plan, rows: Sequence[IndexRow]) -> Page:
    system = plan.system
    rules, total = Rules.read(setup.rules), sum(row["gain_per_100"] for row in rows)
    answer = f"No play changes with the {system.label} of {system.title}."
    if rows:
        answer = (
            f"{counted(len(rows), 'index play')} for {system.title}, by its {system.label}, "
            f"add{'s' if len(rows) == 1 else ''} about {total:.2f} least bets per 100 rounds."
        )
    cells = []
    used: set[str] = set()
    for row in rows:
        codes = row["from_index"] or "-", row["below_index"] or "-"
        used.update(codes)
        gain = f"{row['gain_per_100']:.4f}"
        cells.append((row["hand"], row["dealer"], row["index"], *codes, gain))
    key = CODES | {"R": "surrender", "-": "do not surrender", "Y": "insure", "N": "do not insure"}
    notes = [
        "; ".join(f"{code}: {text}" for code, text in key.items() if code in used) + ".",
        "The gains are estimates, for bets of 1 to 8. For a plan, add --output FILE.csv.",
        table_text(rules),
        f"Tags: {system.tags_text.replace(' ', ', ')}.",
    ]
    if habits := plan.habits.summary():
        notes.append(f"The plan has {', '.join(habits)}.")
    if not system.is_balanced:
        notes.insert(1, "A running count means more as the shoe runs down; these suit its middle.")
    columns = ["hand", "dealer", "index", "from it up", "below it", "gain per 100"]
    sections = [Section("The most valuable first", columns, cells)]
    return Page(
        f"Blackjack: indices for {system.title}", answer=answer, sections=sections, notes=notes
    )
