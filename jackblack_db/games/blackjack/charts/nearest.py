"""The chart that plays most like a Python strategy, such as a trained policy."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement, permutations
from math import prod
from random import Random

from jackblack_db.core.cards import Card
from jackblack_db.core.runs import Player, Setup, has_own_strategy
from jackblack_db.core.text import check_choice
from jackblack_db.engine.game import NearestChart
from jackblack_db.engine.strategies import checked_strategy
from jackblack_db.games.blackjack.charts import chart
from jackblack_db.games.blackjack.charts.chart import ChartRow
from jackblack_db.games.blackjack.exact.odds import chart_of
from jackblack_db.games.blackjack.play import table
from jackblack_db.games.blackjack.play.engine import BlackjackView
from jackblack_db.games.blackjack.play.table import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from jackblack_db.games.blackjack.players import read_settings
from jackblack_db.games.blackjack.rules import Rules

_LONGEST_HAND_ASKED = 3
_TEN = 10
_ANSWERS_OF_A_MIX = 20

Hand = tuple[int, ...]
"""The values of its cards, with an ace as 11."""


def nearest_chart(setup: Setup, name: str) -> NearestChart:
    players = {player.name: player for player in setup.players[:-1]}
    check_choice("The player", name, players)
    if not has_own_strategy(player := players[name]):
        return NearestChart(chart.chart_csv(chart_of(player, Rules.read(setup.rules))))
    codes, inexact = charted(setup, player)
    return NearestChart(chart.chart_csv(codes), inexact)


def charted(setup: Setup, player: Player) -> tuple[chart.StrategyChart, int]:
    """Ask about each hand of two or three cards, from a new shoe and at a count of 0.

    A cell takes the commonest answer. Return the chart, and how many cells had other answers too.
    """
    rules = Rules.read(setup.rules)
    limits, asker = table.TableRules.of(rules), _Asker(setup, player, rules)
    codes, inexact = {}, 0
    for row in chart.CHART_ROWS:
        total = chart.row_of_total(row).number
        hands = list(_hands_of(row))
        for upcard in chart.UPCARDS:
            first = HIT | STAND | (SPLIT if row.kind == "pair" and rules.split_hands > 1 else 0)
            first |= DOUBLE if limits.lowest_double <= total <= limits.highest_double else 0
            first |= SURRENDER if table.offers_surrender(limits, chart.points_for(upcard)) else 0
            opening = asker.answers([hand for hand in hands if len(hand) == 2], upcard, first)
            move = opening.most_common(1)[0][0] if opening else HIT
            # Where its first choice is not allowed, the cell needs a second.
            legal = {DOUBLE: HIT | STAND, SURRENDER: first & ~SURRENDER & ~DOUBLE}.get(move, 0)
            longer = [hand for hand in hands if len(hand) > 2]
            later = asker.answers(longer or hands, upcard, legal or HIT | STAND)
            other = later.most_common(1)[0][0]
            codes[row, upcard] = chart.code_of(
                move | other if legal else move if opening else other
            )
            is_split_by_length = longer and opening and not legal and other != move
            inexact += bool(len(opening) > 1 or (longer and len(later) > 1) or is_split_by_length)
    return codes, inexact


def _hands_of(row: ChartRow) -> Iterator[Hand]:
    if row.kind == "pair":
        yield row.number, row.number
        return
    found = [
        hand
        for size in range(2, _LONGEST_HAND_ASKED + 1)
        for hand in combinations_with_replacement(chart.UPCARDS, size)
        if _row_of(hand) == row
    ]
    # A pair has a row of its own. Some totals can be made in no other way.
    others = [hand for hand in found if len(hand) > 2 or hand[0] != hand[1]]
    yield from others if any(len(hand) == 2 for hand in others) else found


def _row_of(hand: Hand) -> ChartRow:
    points = sum(map(chart.points_for, hand))
    return ChartRow("soft" if table.is_soft(points) else "hard", table.total_of(points))


class _Asker:
    def __init__(self, setup: Setup, player: Player, rules: Rules) -> None:
        self._decide: Callable[[BlackjackView], str] = checked_strategy(player)
        self._cards: dict[object, Card] = {card.value: card for card in setup.deck.cards[::-1]}
        self._seat, self._shoe = list(setup.players).index(player) + 1, len(setup.deck)
        self._rules, self._basic = rules, chart.built_in_chart("basic", rules)
        settings, self._random = read_settings(player, rules), Random(0)
        self._money = settings.bankroll / 100, settings.betting.amounts[0] / 100

    def answers(self, hands: Sequence[Hand], upcard: int, legal: int) -> Counter[int]:
        """Count its moves, each hand as often as it is dealt."""
        moves = Counter[int]()
        for hand in hands:
            ways = len(set(permutations(hand))) * prod(4 if value == _TEN else 1 for value in hand)
            view, state = self._view(hand, upcard, legal), self._random.getstate()
            answers = [self._decide(view)]
            if self._random.getstate() != state:
                answers += (self._decide(view) for _ in range(_ANSWERS_OF_A_MIX - 1))
            for answer in answers:
                moves[table.MOVES_BY_NAME[answer]] += ways * _ANSWERS_OF_A_MIX // len(answers)
        return moves

    def _view(self, hand: Hand, upcard: int, legal: int) -> BlackjackView:
        row, cards = _row_of(hand), tuple(self._cards[value] for value in hand)
        cell = ChartRow("pair", hand[0]) if legal & SPLIT else row
        basic = table.move_in(chart.moves_of(self._basic[cell, upcard], self._rules), legal)
        return BlackjackView(
            cards=cards,
            total=row.number,
            soft=row.kind == "soft",
            dealer_shows=upcard,
            seen=(*cards, self._cards[upcard]),
            running_count=0,
            true_count=0,
            cards_left=self._shoe - len(hand) - 2,
            bankroll=self._money[0],
            bet=self._money[1],
            trial_no=1,
            round_no=1,
            seat=self._seat,
            random=self._random,
            legal=tuple(name for move, name in table.MOVE_NAMES.items() if move & legal),
            basic=table.MOVE_NAMES[basic],
        )
