"""The text report of Blackjack."""

from collections.abc import Iterable

from jackblack_db.core.descriptions import describe_player
from jackblack_db.core.runs import Record, Run
from jackblack_db.core.text import counted, money
from jackblack_db.engine.game import Summary
from jackblack_db.engine.wording import analysis_text, shares_text, tally_text
from jackblack_db.games.blackjack.measures import SOURCES
from jackblack_db.games.blackjack.rules import TARGET

_TALLY = (
    "{name}. WINS: {wins}. LOSSES: {losses}. PUSHES: {ties}. "
    "{average}FINAL BANKROLL: {bankroll}. RETURN PER UNIT BET: {returned}."
)


def opening_text(run: Run) -> str:
    players = "".join(f"{describe_player(player)}\n" for player in run.players[:-1])
    return (
        f"Blackjack: {counted(run.trials, 'sitting')} of {counted(run.rules['rounds'], 'round')}, "
        f"payout {run.rules['payout']}, reshuffle {run.rules['reshuffle']}.\n{players}\n"
    )


def hand_text(name: str, faces: Iterable[str], total: int) -> str:
    return f"{name}: {' '.join(faces)}. TOTAL: {total}{' (BUST)' if total > TARGET else ''}."


def result_text(bet: int, net: int, bankroll: int) -> str:
    result = f"{'WINS' if net > 0 else 'LOSES'} {money(abs(net))}" if net else "PUSH"
    return f"BET: {money(bet)}. {result}. BANKROLL: {money(bankroll)}."


def round_text(played: Record) -> str:
    lines = [f"ROUND {played['round_no']}"]
    for hand in played["hands"]:
        line = hand_text(hand["name"], (card["face"] for card in hand["cards"]), hand["total"])
        if "bet_cents" in hand:
            line += f" {result_text(hand['bet_cents'], hand['net_cents'], hand['bankroll_cents'])}"
        lines.append(line)
    return "\n".join(lines) + "\n\n"


def closing_text(_run: Run, summary: Summary) -> str:
    average = "AVERAGE " if summary.analysis["sittings"] > 1 else ""
    rows = [
        row
        | {
            "average": average,
            "bankroll": money(row["final_bankroll_cents"]),
            "returned": _returned(row),
        }
        for row in summary.tally
    ]
    return (
        tally_text(rows, _TALLY)
        + analysis_text(summary.analysis, SOURCES)
        + "".join(f"{note}\n" for note in summary.notes)
        + shares_text("THE DEALER ENDED ON", summary.analysis["dealer_ends_on"])
    )


def _returned(row: Record) -> str:
    value = f"{row['return_per_unit_bet'] or 0:+.4f}"
    if row["return_low"] is None:
        return value
    return f"{value} (95% interval {row['return_low']:+.4f} to {row['return_high']:+.4f})"
