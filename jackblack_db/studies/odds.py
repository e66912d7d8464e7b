"""Exact answers, for the games that have them."""

from collections.abc import Sequence
from typing import Any

from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Setup
from jackblack_db.engine.counting import Engine
from jackblack_db.engine.game import ExactOdds, NearestChart
from jackblack_db.engine.registry import game_of


def odds(setup: Setup) -> list[Any]:
    """A row a player of exact chances, for cards drawn with replacement from the setup's deck.

    `totals` maps each final total to its chance, and `win_by_max_hit` each max hit that the
    player might choose to their chance of winning with it. `best_play_win` is what `best`
    would win in that seat.

    A small game of your own is solved as it is really dealt. Each row has `win`, `tie`, each
    counter's average, the objective's `value` and `best_response`, the table's `exploitability`,
    and the seat's costliest `mistakes`.
    """
    return list(_solver_of(setup).odds(setup))


def odds_page(setup: Setup, rows: Sequence[Any]) -> str:
    """The rows of `odds` or of `equilibria` as one self-contained HTML page."""
    from jackblack_db.output.html import page_html

    return page_html(_solver_of(setup).odds_page(setup, rows))


def strategy_chart(setup: Setup, name: str) -> NearestChart:
    """The chart that plays most like a JackBlack or Blackjack player, and so has exact odds."""
    if (nearest_chart := game_of(setup).nearest_chart) is None:
        raise InputError(f"The game {setup.game} has no charts.")
    return nearest_chart(setup, name)


def _solver_of(setup: Setup) -> ExactOdds:
    if not isinstance((game := game_of(setup)).play, Engine):
        from jackblack_db.engine.solving import odds as solver

        return solver
    if (load_solver := game.exact_odds) is None:
        raise InputError(f"The game {setup.game} has no exact odds. Simulate it instead.")
    return load_solver()
