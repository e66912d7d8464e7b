"""What the coach of `blackjack play` says and asks."""

from fractions import Fraction

from jackblack_db.cli.console import ask, emit
from jackblack_db.core.errors import InputError
from jackblack_db.core.text import counted, money
from jackblack_db.games.blackjack.counting.plans import ESTIMATES
from jackblack_db.games.blackjack.exact.advice import Choice
from jackblack_db.games.blackjack.play.habits import judged_cards
from jackblack_db.games.blackjack.play.shoe import LEFT, Shoe, running_count
from jackblack_db.games.blackjack.play.table import MOVE_NAMES
from jackblack_db.games.blackjack.review.judge import Judge, RunMistake
from jackblack_db.output.tables import paragraph

_ROUNDS_BETWEEN_QUIZZES = 4


def hint(judge: Judge, choice: Choice, planned: int) -> str:
    listed = ", ".join(f"{MOVE_NAMES[m]} {value:+.3f}" for m, value in judge.values(choice).items())
    in_bets = paragraph(f"In bets, with the cards that are left: {listed}.").rstrip()
    return f"{_planned(judge)} {MOVE_NAMES[planned]}.\n{in_bets}"


def insurance_hint(judge: Judge, cards: list[int], planned: bool) -> str:
    advice, value = "insure" if planned else "decline", judge.insurance_value(cards)
    return f"{_planned(judge)} {advice}. It is worth {value:+.3f} bets."


def _planned(judge: Judge, count: int | None = None) -> str:
    if not judge.standard.plan:
        return "The basic play is to"
    count = judge.count if count is None else count
    return f"At a {judge.plan.system.label} of {count:+d}, the plan is to"


class Coach:
    def __init__(self) -> None:
        self._rounds_unasked = 0

    def on_answer(self, judge: Judge, mistake: RunMistake | None, *, is_planned: bool) -> None:
        if mistake is None:
            _say("Right." if is_planned else "Right: for these very cards that beats the chart.")
            return
        best, cost = mistake["best"], mistake["cost"]
        amount = f"{abs(cost):.1%} of the bet, or {abs(cost) * mistake['bet_cents'] / 100:.2f}"
        price = f"That costs {amount}."
        if cost <= 0 and mistake["hand"] == "bet":
            price = f"That gains {amount}, but it departs from the plan's risk."
        elif cost <= 0:
            price = f"With the cards that are left, it happens to gain {amount}."
        _say(f"A mistake. {_planned(judge, mistake['count'])} {best}. {price}")

    def on_first_bet(self, judge: Judge) -> None:
        _say(f"I take your plan's unit to be {money(judge.unit or 0)}; --bet would set it.")

    def before_bets(self, judge: Judge, shoe: Shoe, *, is_new_shoe: bool) -> None:
        self._rounds_unasked += 1
        if is_new_shoe or self._rounds_unasked <= _ROUNDS_BETWEEN_QUIZZES:
            return
        self._rounds_unasked, system = 0, judge.plan.system

        def parse(answer: str) -> Fraction | None:
            try:
                return Fraction(answer.replace("\N{MINUS SIGN}", "-")) if answer else None
            except (ValueError, ZeroDivisionError):
                raise InputError(f"Add up each card seen: {system.tags_text}.") from None

        name = "" if system.title == "own tags" else f"{system.title} "
        answer = ask(f"Coach: what is the {name}running count? [Enter skips]", parse)
        running = running_count(shoe, judge.system)
        verdict = "" if answer is None else "Right. " if answer == running else "No. "
        left, step = shoe.state[LEFT], ESTIMATES[judge.plan.habits.estimate]
        taken = f", which you take as {judged_cards(left, step)}" if step > 1 else ""
        true = f" With {counted(left, 'card')} left{taken}, the true count is {judge.count:+d}."
        _say(f"{verdict}It is {float(running):+g}.{true if system.is_balanced else ''}")


def _say(text: str) -> None:
    emit([paragraph(f"Coach: {text}")])
