"""Warnings for where a correct figure would mislead."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log2

from jackblack_db.core.runs import (
    Player,
    Recipe,
    Record,
    Run,
    Setup,
    has_own_strategy,
    setting,
)
from jackblack_db.core.text import counted
from jackblack_db.games.blackjack.charts.chart import cells_of
from jackblack_db.games.blackjack.counting.counts import HI_LO, Count
from jackblack_db.games.blackjack.counting.index_plays import ILLUSTRIOUS
from jackblack_db.games.blackjack.play.table import EVERY_MOVE, SURRENDER, TableRules, move_in
from jackblack_db.games.blackjack.players import (
    STAKING,
    bankroll_of,
    betting_of,
    ends_before_cut,
    has_plan,
    is_asked,
    is_card_counter,
    is_person,
    may_follow_results,
    read_settings,
)
from jackblack_db.games.blackjack.rules import Rules
from jackblack_db.stats.intervals import FEWEST_EVENTS

_RUIN_RATE_WORTH_A_WARNING = 0.05
_FEWEST_DECKS_OF_A_SHOE = 3
# With basic play, about 43% of rounds are won, and 52% of those that are not pushed are lost.
_WINS_PER_ROUND, _CHANCE_OF_LOSS = 0.43, 0.52


def table_warnings(played: Setup | Run, rows: Sequence[Record]) -> Iterator[str]:
    """Yield what a reader should know of the rules and bets, given each player's figures."""
    rules, players = Rules.read(played.rules), played.players[:-1]
    systems = {betting_of(player).system for player in players}
    if faults := _faults_that_show(rules, players):
        yield f"This was played with a fault that is now mended: {' and '.join(faults)}."
    if rules.payout == "any-21":
        yield "This payout favours the player, by about 2.5%; --table casino does not."
    if rules.reshuffle != "cut" and rules.penetration != Rules.penetration:
        yield "--penetration has no effect without --reshuffle cut."
    if ends_before_cut(played) and not any(map(is_person, players)):
        yield (
            "Each sitting starts a new shoe, and these end before the cut card. To see what the "
            "cut or a count is worth, give --total-rounds N."
        )
    if ("hilo" in systems or any(map(has_plan, players))) and rules.reshuffle == "every-round":
        yield "The cards are shuffled every round, so the count is 0 at every bet."
    if "martingale" in systems:
        yield (
            "Martingale trades many small wins for a rare large loss, and leaves the house edge "
            "as it is. Sittings that happen to miss that loss make it look better than it is."
        )
    is_often_ruined = any((row["ruin_rate"] or 0) >= _RUIN_RATE_WORTH_A_WARNING for row in rows)
    if is_often_ruined and rules.is_casino:
        yield (
            "A player who is short of money cannot double or split, so ruin makes the return "
            "worse than the house edge. To measure the edge, give a larger bankroll."
        )
    for player, row in zip(players, rows, strict=False):
        yield from _counter_warnings(rules, player, row)


def _counter_warnings(rules: Rules, player: Player, row: Record) -> Iterator[str]:
    if not is_card_counter(player):
        return
    settings = read_settings(player, rules)
    plan = settings.plan
    if plan.index_plays and not rules.is_casino:
        yield "The classroom table has no insurance, doubling or splitting: give --table casino."
    elif plan.index_plays is ILLUSTRIOUS and (misfit := misfit_of_illustrious(rules, plan.system)):
        yield (
            f"The illustrious indices are for Hi-Lo and {_FEWEST_DECKS_OF_A_SHOE} or more decks, "
            "at a table that peeks and stands on soft 17, "
            f"but this has {misfit}. `blackjack indices` works out the right ones."
        )
    if (row["ruin_rate"] or 0) >= _RUIN_RATE_WORTH_A_WARNING:
        yield (
            f"{player.name} often went broke, which cuts bets and sittings short. For the win with "
            "no ruin, give --total-rounds N."
        )
    if max(settings.ramp.values()) > TableRules.of(rules).max_bet:
        yield f"--max-bet cuts the largest bets of {player.name} to {rules.max_bet}."
    if not row["bet_cents"]:
        yield f"{player.name} sat out every round."


def misfit_of_illustrious(rules: Rules, system: Count) -> str:
    """Name what the built-in indices were not made for, or return "" if they fit."""
    misfits = {
        f"another count ({system.title})": system != HI_LO,
        f"only {counted(rules.decks, 'deck')}": rules.decks < _FEWEST_DECKS_OF_A_SHOE,
        "no hole card": rules.hole_card == "none",
        "early surrender": rules.surrender.startswith("early"),
        "a dealer who hits it": rules.soft_17 == "hit",
    }
    return " and ".join(text for text, applies in misfits.items() if applies)


def untrusted_intervals(played: Setup | Run | Recipe) -> dict[int, str]:
    """Say why, by seat, for each player whose return can have no sound interval.

    Bets that rise after losses turn on the longest losing streaks, and a sample may hold none.
    Only for the built-in martingale is it known how large a sample holds enough. The view
    `sweep_results` has the same rule.
    """
    rules, reasons = Rules.read(played.rules), {}
    for seat, player in enumerate(played.players[:-1], 1):
        if not may_follow_results(player):
            continue
        opening = f"{player.name}'s return has no interval"
        if is_person(player):
            reasons[seat] = f"{opening}, since the bets may have followed wins and losses."
        elif setting(player, STAKING):
            reasons[seat] = (
                f"{opening}, since bet(view) may follow wins and losses: its code may read the "
                "bankroll, or its BET is a martingale."
            )
        elif played.trials < (needed := FEWEST_EVENTS / _longest_streaks(rules, player)):
            to_two_figures = float(f"{needed:.2g}")
            reasons[seat] = (
                f"{opening}, since the martingale's largest losses are too rare to measure here. "
                f"That takes about {to_two_figures:,.0f} sittings, or a lower --max-bet."
            )
    return reasons


def _longest_streaks(rules: Rules, player: Player) -> float:
    """Estimate how often a session doubles the bet until the limit, the money or time stops it."""
    [bet] = betting_of(player).amounts
    limit: float = TableRules.of(rules).max_bet
    if rules.credit == "no":
        # Small wins add to the bankroll as the session goes on.
        limit = min(limit, bankroll_of(player) + rules.rounds * bet / 2)
    streak_length = min(log2(max(limit / bet, 1)), rules.rounds)
    chances_to_start = 1 + (rules.rounds - streak_length) * _WINS_PER_ROUND
    return float(chances_to_start * _CHANCE_OF_LOSS**streak_length)


def _faults_that_show(rules: Rules, players: Sequence[Player]) -> list[str]:
    """Name the retired rules that change these players' bets or moves."""
    faults = []
    could_count = any(betting_of(p).system == "hilo" or has_own_strategy(p) for p in players)
    if rules.count_restarts and could_count and rules.reshuffle == "empty":
        faults.append("the count restarts from 0 after a shuffle in mid-round")
    if rules.misplays_pairs:
        mended = replace(rules, misplays_pairs=False)
        if any(_moves_of(player, rules) != _moves_of(player, mended) for player in players):
            faults.append("a chart misplays some pairs")
    return faults


def _moves_of(player: Player, rules: Rules) -> list[int]:
    legal = EVERY_MOVE if rules.surrender == "late" else EVERY_MOVE - SURRENDER
    chart = {} if is_asked(player) else read_settings(player, rules).plan.chart
    return [move_in(cell, legal) for cell in cells_of(chart, rules)]
