"""The text report of Dou Dizhu."""

from jackblack_db.core.runs import Record, Run
from jackblack_db.core.text import counted
from jackblack_db.engine.reporting import Summary
from jackblack_db.engine.wording import analysis_text, shares_text, tally_text
from jackblack_db.games.doudizhu.measures import SOURCES
from jackblack_db.games.doudizhu.setup import strategy_text

_TALLY = "{name}. WINS: {wins} ({wins_as_landlord} as landlord). LOSSES: {losses}."
_BY_SIDE = (
    "{name}. AS LANDLORD: {wins_as_landlord} of {games_as_landlord}. "
    "AS PEASANT: {wins_as_peasant} of {games_as_peasant}."
)


def opening_text(run: Run) -> str:
    if _has_strategies(run):
        players = "".join(
            f"{p.name} (Strategy: {strategy_text(p, run.rules)})\n" for p in run.players
        )
        return f"Dou Dizhu: {counted(run.trials, 'deal')}.\n{players}\n"
    return f"Dou Dizhu: {counted(run.trials, 'deal')}, with the {run.rules['policy']} policy.\n\n"


def round_text(deal: Record) -> str:
    lines = [f"DEAL {deal['round_no']}"]
    for hand in deal["hands"]:
        cards = sorted(hand["cards"], key=lambda card: card["min_value"])
        lines.append(f"{hand['name']} ({hand['side']}): {''.join(card['face'] for card in cards)}.")
    for play in deal["plays"]:
        made = f"plays {play['cards']} ({play['pattern']})" if play["cards"] else "passes"
        lines.append(f"{play['name']} {made}.")
    winners = [hand["name"] for hand in deal["hands"] if hand["outcome"] == "win"]
    lines.append(f"{'WINNER' if len(winners) == 1 else 'WINNERS'}: {', '.join(winners)}.")
    return "\n".join(lines) + "\n\n"


def closing_text(run: Run, summary: Summary) -> str:
    return (
        tally_text(summary.tally, _TALLY)
        + (tally_text(summary.tally, _BY_SIDE, "WINS BY SIDE") if _has_strategies(run) else "")
        + analysis_text(summary.analysis, SOURCES)
        + shares_text("PATTERNS PLAYED", summary.analysis["patterns"])
    )


def _has_strategies(run: Run) -> bool:
    return any(player.settings for player in run.players)
