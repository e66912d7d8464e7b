"""`blackjack hand`, `mistakes` and `indices`: the value of a move, and when it changes."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import progress_bar
from jackblack_db.cli.games.blackjack_options import AdviceRules, checked_one_bet_setup
from jackblack_db.cli.options import at_most_one
from jackblack_db.cli.outlets import PageOutlet, Records
from jackblack_db.cli.signatures import grouping
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import Page
from jackblack_db.core.text import quoted
from jackblack_db.engine.rules import warn_of_unused_rules
from jackblack_db.games.blackjack.counting.counts import NAMED_COUNTS, tags_typed
from jackblack_db.games.blackjack.counting.index_plays import COLUMNS
from jackblack_db.games.blackjack.rules import Rules
from jackblack_db.output.tables import page_lines


@grouping
def hand(
    cards: Annotated[list[str], Argument(metavar="CARD...", help="Such as 10 6, A7 or Kh 6s.")],
    *,
    against: Annotated[str, Option(metavar="CARD", help="The card that the dealer shows.")],
    gone: Annotated[
        list[str] | None, Option(metavar="CARDS", help="Cards out of the shoe; may be repeated.")
    ] = None,
    rules: AdviceRules,
    outlet: PageOutlet,
) -> None:
    """Give the best move for a hand, and the exact value of each."""
    from jackblack_db.games.blackjack.exact.advice import blackjack_hand, hand_page

    setup, held, removed = (
        checked_one_bet_setup("basic", rules),
        " ".join(cards),
        " ".join(gone or ()),
    )
    rows = blackjack_hand(setup, held, against, gone=removed)
    outlet.answer(rows, hand_page(setup, rows, held, against, removed))


@grouping
def mistakes(
    run: Annotated[
        str | None, Argument(metavar="RUN", help="A run's id, its label, or 'latest'.")
    ] = None,
    *,
    strategy: Annotated[
        str | None, Option(metavar="NAME", help="A .csv chart or stand-on-N, in place of a run.")
    ] = None,
    rules: AdviceRules,
    outlet: PageOutlet,
    db: options.Db = None,
) -> None:
    """List what a chart or a stored run plays wrongly, and what that costs."""
    from jackblack_db.games.blackjack.charts import mistakes as chart_mistakes
    from jackblack_db.games.blackjack.exact import run_mistakes

    if strategy is not None and run is None:
        warn_of_unused(["--db"], "with --strategy")
        setup = checked_one_bet_setup(strategy, rules)
        with progress_bar("Solving") as bar:
            cells = chart_mistakes.blackjack_mistakes(setup, progress=bar)
        page = chart_mistakes.chart_mistakes_page(setup, cells)
        _show_mistakes(outlet, page, cells, chart_mistakes.ChartMistake)
    elif run is not None and strategy is None:
        if run.lower().endswith(".csv") and Path(run).is_file():
            raise InputError(f"For a chart, give --strategy {quoted(run)}.")
        warn_of_unused([rule.option for rule in Rules.declared()], "on a run, which has its rules")
        with progress_bar("Replaying") as bar:
            review = run_mistakes.blackjack_review(api.open(db), run, progress=bar)
        page = run_mistakes.review_page(review)
        _show_mistakes(outlet, page, review.mistakes, run_mistakes.RunMistake)
    else:
        raise InputError("Give either a RUN, such as latest, or a chart with --strategy FILE.csv.")


def _show_mistakes(outlet: PageOutlet, page: Page, rows: Records, row_type: type) -> None:
    # A terminal cannot outline the chart's cells, and the list says all that the chart would.
    text = page_lines(replace(page, grid=None))
    outlet.show(
        rows, lambda: page, text, [page.answer, *page.notes], list(row_type.__annotations__)
    )


@grouping
def indices(
    *,
    count: Annotated[
        str | None, Option(metavar="NAME", help=f"{', '.join(NAMED_COUNTS)}; else hilo.")
    ] = None,
    tags: Annotated[
        str | None,
        Option(
            metavar="TAGS",
            help="Your own, as '2-6=1 7-9=0 10=-1 A=-1', or ten, ace first.",
        ),
    ] = None,
    top: Annotated[int | None, Option(metavar="N", min=1, help="Keep only the best N.")] = None,
    rules: AdviceRules,
    outlet: PageOutlet,
) -> None:
    """Work out the count at which each play changes, as a plan's index table."""
    from jackblack_db.games.blackjack.counting.indices import (
        blackjack_indices,
        indices_page,
        system_of,
    )

    at_most_one(count=count, tags=tags)
    given = (count or "hilo") if tags is None else tags_typed(tags)
    warn_of_unused(["--reshuffle", "--max-bet", "--natural-pays"], "on any index")
    setup = api.blackjack_setup(seed=0, **rules)
    warn_of_unused_rules([(Rules.read(rules), setup.players)], but=["--penetration"])
    with progress_bar("Solving") as bar:
        rows = blackjack_indices(setup, given, progress=bar)[:top]
    page = indices_page(setup, system_of(given), rows)
    outlet.show(rows, lambda: page, page_lines(page), [], COLUMNS)
