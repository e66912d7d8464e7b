"""Blackjack as a `Game`."""

from importlib import import_module

from sqlalchemy import Connection

from jackblack_db.core.runs import Recipe, Run, setting
from jackblack_db.engine.counting import STRATEGY, Counting, Engine, one_by_one
from jackblack_db.engine.game import Game, player_options
from jackblack_db.engine.objective import DerivedFigure
from jackblack_db.engine.reporting import Breakdown, Reporting, Summary, Terms
from jackblack_db.games.blackjack import cautions, measures, players, plots, rules, transcript
from jackblack_db.games.blackjack.charts.nearest import nearest_chart
from jackblack_db.games.blackjack.counting import appraisal
from jackblack_db.games.blackjack.exact import odds
from jackblack_db.games.blackjack.play import engine, seats, stored_rounds
from jackblack_db.stats.measures import BUST_RATE, OUTCOME_RATES

_BREAKDOWNS = {
    "dealer_ends_on": Breakdown("total", "rounds"),
    "by_count": Breakdown("count", named="{:+d}".format),
}


def _add_details(connection: Connection, run: Run, summary: Summary) -> None:
    measures.add_details(connection, run, summary)
    transcript.add_answer_and_notes(run, summary)


def _table_arguments(recipe: Recipe) -> list[str]:
    form = "{name}:{bankroll}:{bet}:{strategy}"
    return player_options(form.format(name=p.name, **p.settings or {}) for p in recipe.players[:-1])


class _Blackjack(Game):
    def repeat_arguments(self, recipe: Recipe) -> list[str]:
        """People's choices cannot be given as options, so `play` deals their cards again."""
        if not any(map(players.is_person, recipe.players[:-1])):
            return super().repeat_arguments(recipe)
        options = self.rules.read(recipe.rules).arguments("rounds")
        if setting(recipe.players[0], players.INSURING):
            options.append("--insurance")
        for option, name in (("--plan", players.PLAN_FILE), ("--bet", "bet")):
            options += [option, given] if (given := setting(recipe.players[0], name)) else []
        return [*self.command("play"), *options, "--seed", str(recipe.seed)]


GAME = _Blackjack(
    "blackjack",
    title="Blackjack",
    cards=rules.Rules.shoe,
    rules=rules.Rules,
    play=Engine(
        rows=engine.play,
        own_tables=(
            "blackjack_bets",
            "blackjack_moves",
            "blackjack_shoes",
            "blackjack_insurance",
            "blackjack_counts",
        ),
        stored_decisions=stored_rounds.stored_decisions,
        counter=one_by_one(engine.count),
        compiles=True,
        draws_per_trial=players.draws_per_trial,
    ),
    custom_counting=Counting(
        counters=seats.COUNTERS,
        measures=[
            *(measures.RETURN, measures.RUIN, *OUTCOME_RATES, BUST_RATE),
            *(*measures.AMOUNTS, measures.SAT_OUT),
        ],
        cases=seats.BY_COUNT,
        main=measures.RETURN,
        beside_main=[measures.RUIN],
        traits={STRATEGY: players.with_strategy, "bet": players.with_bet},
        exact=odds.exact_sweep_figures,
        review=cautions.table_warnings,
        appraise=appraisal.appraise,
    ),
    derived_objective=DerivedFigure(
        measures.SCORE, players.is_card_counter, measures.scores_in_run, appraisal.score_in_sweep
    ),
    custom_learning=engine.LEARNING,
    custom_report=Reporting(
        sources=measures.SOURCES,
        tally=measures.tally,
        other_measures=measures.DERIVED_MEASURES,
        add_details=_add_details,
        is_sampled_by_round=measures.is_sampled_by_round,
        untrusted_intervals=cautions.untrusted_intervals,
        terms=Terms(tie="push", ties="pushes", breakdowns=_BREAKDOWNS),
        charts=plots.plots,
        round_records=stored_rounds.round_records,
        round_texts=transcript.round_texts,
        opening_text=transcript.opening_text,
        closing_text=transcript.closing_text,
    ),
    check_players=lambda seated, _rules: players.check_players(seated),
    table_arguments=_table_arguments,
    plan_of=players.describe_plan,
    house_seats=1,
    exact_odds=lambda: odds,
    nearest_chart=nearest_chart,
    log_judge=lambda: import_module("jackblack_db.games.blackjack.review.luck"),
    seats=["Player", rules.DEALER],
)
