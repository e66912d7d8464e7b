"""Where a right figure about Blackjack would lead to a wrong conclusion."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import log2
from typing import Any

from jackblack_db.core.intervals import FEWEST_EVENTS
from jackblack_db.core.runs import Correction, Player, Record, Run, Setup, has_own_strategy, setting
from jackblack_db.games.blackjack.chart import cells_of
from jackblack_db.games.blackjack.rules import Rules
from jackblack_db.games.blackjack.seats import (
    STAKING,
    betting_of,
    is_person,
    keeps_shoes,
    plan_of,
)
from jackblack_db.games.blackjack.table import ACTIONS, SURRENDER, Table, move_in

USUAL_CARDS_PER_HAND = 3
_MANY_RUINED = 0.05
# With basic play, about 43% of rounds are won, and 52% of those that are not pushed are lost.
_WINS_PER_ROUND, _CHANCE_OF_LOSS = 0.43, 0.52


def about(rules: Rules, players: Sequence[Player], rows: Sequence[Record]) -> Iterator[str]:
    """`players` leaves out the dealer, and `rows` has their figures."""
    systems = {betting_of(player).system for player in players}
    if rules.as_in == "0.2.0" and (faults := _faults_of_0_2(rules, players)):
        yield faults
    if rules.payout == "any-21":
        yield "This payout favours the player, by about 2.5%; --table casino does not."
    if rules.reshuffle != "cut" and rules.penetration != Rules.penetration:
        yield "--penetration has no effect without --reshuffle cut."
    cards = rules.rounds * (len(players) + 1) * USUAL_CARDS_PER_HAND
    if rules.reshuffle == "cut" and cards < rules.cut_card and not any(map(is_person, players)):
        yield (
            "Each sitting starts a new shoe, and these end before the cut card. To see what the "
            "cut or a count is worth, give --rounds 1000 or more."
        )
    if "hilo" in systems and rules.reshuffle == "every-round":
        yield "The cards are shuffled every round, so the count is 0 at every bet."
    if "martingale" in systems:
        yield (
            "Martingale trades many small wins for a rare large loss, and leaves the house edge "
            "as it is. Sittings that happen to miss that loss make it look better than it is."
        )
    if any(row["ruin_rate"] >= _MANY_RUINED for row in rows) and rules.table == "casino":
        yield (
            "A player who is short of money cannot double or split, so ruin makes the return "
            "worse than the house edge. To measure the edge, give a larger bankroll."
        )


def untrusted_intervals(played: Setup | Run) -> dict[int, str]:
    """A martingale's result turns on its longest losing streaks, and a sample may hold none."""
    rules, warnings = Rules.read(played.rules), {}
    for seat, player in enumerate(played.players[:-1], 1):
        if betting_of(player).system != "martingale":
            continue
        needed = FEWEST_EVENTS / _longest_streaks_per_sitting(rules, player)
        if played.trials < needed:
            warnings[seat] = (
                f"Do not trust {player.name}'s interval: it is too narrow while the martingale's "
                f"largest losses are rarely seen. That takes about {float(f'{needed:.2g}'):,.0f} "
                "sittings, or a lower --max-bet."
            )
    return warnings


def about_own_bets(players: Sequence[Player]) -> Iterator[str]:
    """Only from its bankroll can `bet(view)` tell that it has lost."""
    for player in players:
        if setting(player, STAKING) and "bankroll" in setting(player, "source"):
            yield (
                f"If {player.name} raises the bet after a loss, rare large losses may be missing "
                "here, and the interval too narrow."
            )


def correction(
    version: str, table: Sequence[Player], stored_rules: Mapping[str, Any]
) -> Correction:
    """What release 0.2.0 stored is replayed with its faults, wherever they could show."""
    if version != "0.2.0":
        return Correction({})
    rules, players = Rules.read(stored_rules), table[:-1]
    if not can_show_faults_of_0_2(rules, players):
        return Correction({})
    return Correction({"as_in": "0.2.0"}, _faults_of_0_2(rules, players))


def can_show_faults_of_0_2(rules: Rules, players: Sequence[Player]) -> bool:
    """Whether release 0.2.0 could store different rows for this table than later ones do."""
    stores_wrong_counts = rules.reshuffle == "empty" and keeps_shoes(rules, players)
    # A user's strategy is shown the count in mid-round, whatever the kind of shoe.
    may_see_wrong_counts = any(map(has_own_strategy, players))
    return stores_wrong_counts or may_see_wrong_counts or bool(_faults_of_0_2(rules, players))


def _faults_of_0_2(rules: Rules, players: Sequence[Player]) -> str:
    faults = []
    could_count = any(betting_of(p).system == "hilo" or has_own_strategy(p) for p in players)
    if could_count and rules.reshuffle == "empty":
        faults.append("the count restarts from 0 after a shuffle in mid-round")
    if rules.split_hands > 1 and any(_splits_differently(rules, player) for player in players):
        faults.append("a chart misplays some pairs")
    if not faults:
        return ""
    return f"This was played as in release 0.2.0, where {' and '.join(faults)}. That is wrong."


def _splits_differently(rules: Rules, player: Player) -> bool:
    legal, moves = sum(ACTIONS) - (0 if rules.surrender == "late" else SURRENDER), []
    for version in (replace(rules, as_in="0.2.0"), replace(rules, as_in="latest")):
        chart = plan_of(player, version).chart or {}
        moves.append([move_in(cell, legal) for cell in cells_of(chart, version)])
    return moves[0] != moves[1]


def _longest_streaks_per_sitting(rules: Rules, player: Player) -> float:
    """Roughly how often the bet doubles until the limit, the money or the sitting stops it."""
    bankroll, (_, (bet,)), _ = plan_of(player, rules)
    # Small wins add to the bankroll as the sitting goes on.
    limit = min(Table.of(rules).max_bet, bankroll + rules.rounds * bet / 2)
    losses = min(log2(max(limit / bet, 1)), rules.rounds)
    starts = 1 + (rules.rounds - losses) * _WINS_PER_ROUND
    return float(starts * _CHANCE_OF_LOSS**losses)
