"""JackBlack's text report. The course fixes every character of it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import starmap
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, case, func, select

from jackblack_db.core.runs import Player, Run
from jackblack_db.engine.reporting import Summary, sentences, tally_text
from jackblack_db.games.jackblack.measures import HAND_SIZES, WINNING_KINDS
from jackblack_db.games.jackblack.strategies import strategy_text
from jackblack_db.store.file.connection import stream
from jackblack_db.store.queries.aggregates import card_of_draw
from jackblack_db.store.queries.rounds import StoredHand, damaged, draws_in, read_rounds
from jackblack_db.store.schema.models import CardRow, DrawRow

FIRST_LINE = "Running simulation with players:"
_TRIALS_WORTH_CACHING = 100
_MOST_CARDS_CACHED = 50_000


def opening_text(run: Run) -> str:
    return players_text(run.players)


def players_text(players: Sequence[Player]) -> str:
    return f"{FIRST_LINE}\n" + "".join(f"{_player_line(player)}\n" for player in players) + "\n"


def _player_line(player: Player) -> str:
    label = "Max Hit" if player.max_hit else "Strategy"
    return f"{player.name} ({label}: {strategy_text(player)})"


def round_texts(connection: Connection, run: Run, span: range) -> Iterator[tuple[int, str]]:
    names = run.names
    cards = _card_texts(connection, run, span)
    for round_no, trial_no, hands in read_rounds(connection, run, span, cards):
        yield trial_no, round_text(round_no, hands, names)


def closing_text(_run: Run, summary: Summary) -> str:
    return figures_text(summary)


def figures_text(summary: Summary) -> str:
    """Write the final tally and the game analysis."""
    tally = tally_text(summary.tally, "{name}. WINS: {wins}. LOSSES: {losses}. TIES: {ties}.")
    figures = {name: value or 0 for name, value in summary.analysis.items()}
    sizes, kinds = (sentences(figures, [source]) for source in (HAND_SIZES, WINNING_KINDS))
    words = ", ".join(summary.analysis["words_from_winning_hands"]) or "(none)"
    return f"{tally}GAME ANALYSIS\n{sizes}\n{kinds}Words from winning hands: {words}.\n"


def _card_text(value: Any) -> ColumnElement[str]:
    """Build the SQL that writes a card as the report shows it, when it counts `value`."""
    face, low, high = CardRow.face, CardRow.min_value, CardRow.max_value
    return case(
        {"number": face, "word": func.printf("%s (%d)", face, value)},
        value=CardRow.kind,
        else_=func.printf("%s (%d/%d --> %d)", face, low, high, value),
    )


def _card_texts(connection: Connection, run: Run, span: range) -> Iterator[str]:
    """Return the text of every card drawn in these rounds, in the order of the report."""
    if run.trials < _TRIALS_WORTH_CACHING or run.deck_size > _MOST_CARDS_CACHED:
        query = draws_in(run, span, _card_text(DrawRow.value)).outerjoin(CardRow, card_of_draw(run))
        return map(itemgetter(0), stream(connection, query))

    # The same cards come round again and again, so each is looked up once.
    look_up = select(_card_text(bindparam("value"))).where(
        CardRow.deck_id == run.deck_id, CardRow.card_no == bindparam("card_no")
    )

    @cache
    def text_of(card_no: int, value: int) -> str:
        text = connection.scalar(look_up, {"card_no": card_no, "value": value})
        if text is None:
            raise damaged(run)
        return text

    return starmap(text_of, stream(connection, draws_in(run, span, DrawRow.card_no, DrawRow.value)))


def round_text(round_no: int, hands: Sequence[StoredHand[str]], names: Mapping[int, str]) -> str:
    text = f"ROUND {round_no}\n"
    leaders = []
    for seat, total, busted, outcome, cards in hands:
        text += f"{names[seat]}: {', '.join(cards)}. TOTAL: {total}{' (BUST)' if busted else ''}.\n"
        if outcome != "loss":
            leaders.append(names[seat])
    if not leaders:
        return text + "\n\n"
    return f"{text}{'WINNER' if len(leaders) == 1 else 'TIED'}: {', '.join(leaders)}.\n\n"
