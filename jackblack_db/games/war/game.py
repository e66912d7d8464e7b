"""War as a `Game`."""

from jackblack_db.engine.counting import Engine, one_by_one
from jackblack_db.engine.game import Game
from jackblack_db.games.war import counting, engine, report, rules, setup

GAME = Game(
    "war",
    title="War",
    cards=rules.DECK,
    rules=rules.Rules,
    play=Engine(
        rows=engine.play,
        own_tables=("wars", "war_draws"),
        counter=one_by_one(engine.count),
        compiles=True,
        draws_per_trial=setup.draws_per_trial,
    ),
    custom_counting=counting.COUNTING,
    custom_report=report.REPORTING,
    check_players=setup.check_players,
    arguments=setup.arguments,
)
