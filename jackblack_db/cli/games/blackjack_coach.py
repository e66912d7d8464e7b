"""What `blackjack play` says of a choice: when it is asked with ?, and as a coach."""

from collections.abc import Sequence

from jackblack_db.cli.console import emit
from jackblack_db.cli.prompts import ask
from jackblack_db.core.errors import InputError
from jackblack_db.core.text import counted
from jackblack_db.games.blackjack.exact.advice import Adviser, Choice, Verdict
from jackblack_db.games.blackjack.play.shoe import true_count
from jackblack_db.games.blackjack.play.table import MOVE_NAMES
from jackblack_db.games.blackjack.rules import Rules
from jackblack_db.output.tables import paragraph

_ROUNDS_BETWEEN_QUIZZES = 4


class Coach:
    """It always gives hints, but comments and quizzes only if it `speaks_up`. Bets are in cents."""

    def __init__(self, rules: Rules, *, speaks_up: bool) -> None:
        self._adviser, self._speaks_up = Adviser(rules), speaks_up
        self._rounds_unasked = 0

    def hint(self, choice: Choice, basic: int) -> str:
        values = self._adviser.values(choice).items()
        listed = ", ".join(f"{MOVE_NAMES[move]} {value:+.3f}" for move, value in values)
        in_bets = paragraph(f"In bets: {listed}.").rstrip()
        return f"The basic play is to {MOVE_NAMES[basic]}.\n{in_bets}"

    def insurance_hint(self, cards: Sequence[int]) -> str:
        value = self._adviser.insurance_value(cards)
        return f"The basic play is never to insure. Here it is worth {value:+.3f} bets."

    def after_move(self, choice: Choice, basic: int, played: int, bet: int) -> None:
        if self._speaks_up:
            _comment(self._adviser.judge(choice, basic, played), basic, bet)

    def after_early_surrender(self, choice: Choice, basic: int, bet: int, *, agreed: bool) -> None:
        if self._speaks_up:
            _, verdict = self._adviser.judge_early_surrender(choice, basic, surrendered=agreed)
            _comment(verdict, basic, bet)

    def after_insurance(self, cards: Sequence[int], bet: int, *, agreed: bool) -> None:
        if self._speaks_up:
            cost = -self._adviser.insurance_value(cards) if agreed else 0
            _say(_mistake_text("decline it", cost, bet) if cost > 0 else "Right.")

    def before_bets(self, running_count: int, cards_left: int, *, is_new_shoe: bool) -> None:
        self._rounds_unasked += 1
        if not self._speaks_up or is_new_shoe or self._rounds_unasked <= _ROUNDS_BETWEEN_QUIZZES:
            return
        self._rounds_unasked = 0
        answer = ask("Coach: what is the Hi-Lo running count? [Enter skips]", _parse_count)
        verdict = "" if answer is None else "Right. " if answer == running_count else "No. "
        _say(
            f"{verdict}It is {running_count:+d}. With {counted(cards_left, 'card')} left, the true "
            f"count is {true_count(running_count, cards_left):+d}."
        )


def _parse_count(answer: str) -> int | None:
    try:
        return int(answer.replace("\N{MINUS SIGN}", "-")) if answer else None
    except ValueError:
        raise InputError("Add 1 for each 2 to 6 seen, and take 1 for each ten or ace.") from None


def _comment(verdict: Verdict, basic: int, bet: int) -> None:
    if verdict.cost:
        _say(_mistake_text(MOVE_NAMES[verdict.best], verdict.cost, bet))
    elif verdict.best == basic:
        _say("Right.")
    else:
        _say(
            f"Right: for these very cards that beats the chart, which says to {MOVE_NAMES[basic]}."
        )


def _mistake_text(better: str, cost: float, bet: int) -> str:
    lost = f"{cost:.1%} of the bet, or {cost * bet / 100:.2f}"
    return f"A mistake: it is best to {better}. That costs {lost}."


def _say(text: str) -> None:
    emit([paragraph(f"Coach: {text}")])
