"""Exact answers, for the games that have them."""

from collections.abc import Sequence
from typing import Any

from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Setup
from jackblack_db.engine.game import ExactOdds
from jackblack_db.engine.registry import game_of


def odds(setup: Setup) -> list[Any]:
    """A row a player of exact chances, for cards drawn with replacement from the setup's deck.

    `totals` maps each final total to its chance, and `win_by_max_hit` each max hit that the
    player might choose to their chance of winning with it. `best_play_win` is what `best`
    would win in that seat.
    """
    return list(_solver_of(setup).odds(setup))


def odds_page(setup: Setup, rows: Sequence[Any]) -> str:
    """The rows of `odds` or of `equilibria` as one self-contained HTML page."""
    from jackblack_db.output.html import page_html

    return page_html(_solver_of(setup).odds_page(setup, rows))


def _solver_of(setup: Setup) -> ExactOdds:
    if (load_solver := game_of(setup).exact_odds) is None:
        raise InputError(f"The game {setup.game} has no exact odds. Simulate it instead.")
    return load_solver()
