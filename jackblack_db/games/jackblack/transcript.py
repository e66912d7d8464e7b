"""JackBlack's text report. The course fixes every character of it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import starmap
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, case, func, select

from jackblack_db.core.runs import Run
from jackblack_db.games.protocol import Summary
from jackblack_db.store.aggregates import card_of_draw
from jackblack_db.store.connection import stream
from jackblack_db.store.models import CardRow, DrawRow
from jackblack_db.store.rounds import Hand, damaged, draws_in, read_rounds

_TRIALS_WORTH_REMEMBERING = 100
_MOST_CARDS_REMEMBERED = 50_000

_ANALYSIS = """\
GAME ANALYSIS
Average number of hits per player per round: {average_hits_per_hand:.2f}.
Average number of cards in winning hands: {average_cards_in_winning_hands:.2f}.
Average number of cards in losing hands: {average_cards_in_losing_hands:.2f}.

Average number of number cards in winning hands: {average_number_cards_in_winning_hands:.2f}.
Average number of word cards in winning hands: {average_word_cards_in_winning_hands:.2f}.
Average number of symbol cards in winning hands: {average_symbol_cards_in_winning_hands:.2f}.
Words from winning hands: {words}.
"""


def opening_text(run: Run) -> str:
    players = "".join(f"{player.name} (Max Hit: {player.max_hit})\n" for player in run.players)
    return f"Running simulation with players:\n{players}\n"


def round_texts(connection: Connection, run: Run, span: range) -> Iterator[tuple[int, str]]:
    names = run.names
    cards = _card_texts(connection, run, span)
    for round_no, trial_no, hands in read_rounds(connection, run, span, cards):
        yield trial_no, _round_text(round_no, hands, names)


def closing_text(summary: Summary) -> str:
    tally = "".join(
        "{name}. WINS: {wins}. LOSSES: {losses}. TIES: {ties}.\n".format_map(row)
        for row in summary.tally
    )
    figures = {name: value or 0 for name, value in summary.analysis.items()}
    words = ", ".join(summary.analysis["words_from_winning_hands"]) or "(none)"
    return f"FINAL TALLY\n{tally}\n{_ANALYSIS.format(**figures, words=words)}"


def _card_text(value: Any) -> ColumnElement[str]:
    face, low, high = CardRow.face, CardRow.min_value, CardRow.max_value
    return case(
        {"number": face, "word": func.printf("%s (%d)", face, value)},
        value=CardRow.kind,
        else_=func.printf("%s (%d/%d --> %d)", face, low, high, value),
    )


def _card_texts(connection: Connection, run: Run, span: range) -> Iterator[str]:
    if run.trials < _TRIALS_WORTH_REMEMBERING or run.deck_size > _MOST_CARDS_REMEMBERED:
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


def _round_text(round_no: int, hands: Sequence[Hand[str]], names: Mapping[int, str]) -> str:
    text = f"ROUND {round_no}\n"
    leaders = []
    for seat, total, busted, outcome, cards in hands:
        text += f"{names[seat]}: {', '.join(cards)}. TOTAL: {total}{' (BUST)' if busted else ''}.\n"
        if outcome != "loss":
            leaders.append(names[seat])
    if not leaders:
        return text + "\n\n"
    return f"{text}{'WINNER' if len(leaders) == 1 else 'TIED'}: {', '.join(leaders)}.\n\n"
