"""Playing a game's `play` function for many trials, to store them or to count them."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any

from sqlalchemy import Connection, select

from jackblack_db.core.batch import Batch
from jackblack_db.core.checks import seed_of
from jackblack_db.core.errors import GameError, InputError, StrategyError
from jackblack_db.core.runs import Code, Player, Run, Setup, has_own_strategy, has_source, setting
from jackblack_db.engine.counting import STRATEGY, Counting, Engine, TrialCounter
from jackblack_db.engine.declaration import Declaration
from jackblack_db.engine.plain.report import OWN_TABLES, counter_measures
from jackblack_db.engine.plain.rows import Rounds
from jackblack_db.engine.plain.strategy_files import FileStrategy, player_with
from jackblack_db.engine.plain.streams import TrialStreams
from jackblack_db.engine.plain.trial import PlayedRound, Trial, TrialPlan, at_random, played_rounds
from jackblack_db.engine.plain.views import GameView
from jackblack_db.engine.plain.watchdog import Endless, Stuck, watchdog
from jackblack_db.engine.strategies import Strategy, checked_strategy, place_of
from jackblack_db.engine.user_code import users_frames
from jackblack_db.stats.measures import OUTCOME_RATES, TIE_RATE, WIN_RATE
from jackblack_db.store.queries.rounds import StoredRounds
from jackblack_db.store.schema.game_models import DecisionRow

Play = Callable[[Trial], object]

# Only a guess is possible, and tasks are sized by their measured speed anyway.
_DRAWS_PER_PLAYER = 10
_ROWS_PER_BATCH = 60_000
_OUTCOMES: dict[Any, str] = {"win": "wins", "tie": "ties", "loss": "losses"}


def plain_engine(game: Declaration, play: Play) -> Engine:
    return Engine(
        rows=partial(_rows, game, play),
        own_tables=OWN_TABLES,
        stored_decisions=_stored_decisions,
        counter=partial(_counter, game, play),
        draws_per_trial=lambda setup: _DRAWS_PER_PLAYER * len(setup.players),
    )


def plain_counting(game: Declaration) -> Counting:
    averages = counter_measures(game)
    main = averages[game.goal] if game.goal else WIN_RATE
    return Counting(
        counters=(*_OUTCOMES.values(), *game.counters),
        measures=[*OUTCOME_RATES, *averages.values()],
        main=main,
        beside_main=[m for m in (WIN_RATE, TIE_RATE, *averages.values()) if m != main],
        traits={STRATEGY: lambda player, strategy: player_with(player.name, strategy)},
        entrant=player_with,
        behind_best=lambda setup: _solver().quick_exploitability(game, setup),
        exact=lambda setups: _solver().exact_figures(game, setups),
    )


def _solver() -> Any:
    """The solver plays through a `Dealer`, and a report of a stored study has no use for it."""
    return import_module("jackblack_db.engine.solving.odds")


class Dealer:
    """Plays the trials of one setup. It calls `on_round` as each round ends."""

    def __init__(
        self,
        game: Declaration,
        play: Play,
        setup: Setup,
        on_round: Callable[[PlayedRound], object] | None = None,
    ) -> None:
        self._game, self._play, self._cards = game, play, setup.deck.cards
        self._rounds_done = 0
        players = setup.players[: len(setup.players) - game.house_seats]
        self.plan = TrialPlan(
            setup.deck.cards,
            game.rules.read(setup.rules),
            [player.name for player in setup.players],
            [*map(self._strategy_of, players), *[None] * game.house_seats],
            game.counters,
            seed_of(setup),
            TrialStreams(seed_of(setup)),
            game.partners,
            game.goal,
            on_round,
        )
        self._check_repeatable()

    def play_next(self, trial_no: int) -> list[PlayedRound]:
        """Play the next trial of a whole run, whose rounds are numbered from its start."""
        rounds = self.rounds_in(Trial(self.plan, trial_no, watchdog(), self._rounds_done))
        self._rounds_done += len(rounds)
        return rounds

    def rounds_of(self, trial_no: int, plan: TrialPlan | None = None) -> list[PlayedRound]:
        """Play any one trial by itself."""
        return self.rounds_in(Trial(plan or self.plan, trial_no, watchdog()))

    def rounds_in(self, trial: Trial) -> list[PlayedRound]:
        try:
            return played_rounds(self._play, trial)
        except StrategyError:
            raise
        except (Exception, SystemExit, Endless) as error:
            shown = error
            if isinstance(error, Endless):
                shown = GameError(str(error)).with_traceback(error.__traceback__)
            raise GameError(
                f"The game {self._game.name} failed in {place_of(trial.number, trial.round_no)}."
                f"\n{users_frames(shown)}"
            ) from error

    def _strategy_of(self, player: Player) -> Strategy[GameView]:
        if has_own_strategy(player):
            return checked_strategy(player)
        if has_source(player):
            return FileStrategy(player, self._game, self._cards)
        if named := self._game.strategies.get(setting(player, "strategy")):
            return checked_strategy(replace(player, code=Code(named)))
        return at_random

    @property
    def plan_at_random(self) -> TrialPlan:
        strategies = [strategy and at_random for strategy in self.plan.strategies]
        return replace(self.plan, strategies=strategies, on_round=None)

    def _check_repeatable(self) -> None:
        """Play three trials at random, twice, in different orders. A seed must fix each one."""
        plan, differs = self.plan_at_random, False
        with rehearsing():
            first = {trial_no: self.rounds_of(trial_no, plan) for trial_no in (1, 2, 3)}
            second = {trial_no: self.rounds_of(trial_no, plan) for trial_no in (2, 1, 3)}
            differs = first != second
        if differs:
            raise unrepeatable(self._game)


def unrepeatable(game: Declaration) -> GameError:
    return GameError(
        f"The game {game.name} played the same trial in two different ways.\n"
        "Take chance from trial.random, and remember nothing between trials."
    )


@contextmanager
def rehearsing() -> Iterator[None]:
    """Hide the output and the errors of trials that are played only to check a game.

    An error is reported if the real trials meet it. A game that is stuck is reported at once,
    since finding that out again would take as long again.
    """
    try:
        with unheard():
            yield
    except InputError as error:
        if isinstance(error.__cause__, Stuck):
            raise


@contextmanager
def unheard() -> Iterator[None]:
    nowhere = open(os.devnull, "w", encoding="utf-8", errors="ignore")  # noqa: PTH123, SIM115
    with nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        yield


def _rows(game: Declaration, play: Play, setup: Setup) -> Iterator[Batch]:
    dealer = Dealer(game, play, setup)
    # Which of a card's two values counted is known only to the game.
    values = [None, *(c.value if c.min_value == c.value else None for c in setup.deck.cards)]
    batch = Rounds(first_trial=1, first_round=1)
    for trial_no in range(1, setup.trials + 1):
        batch.add(dealer.play_next(trial_no))
        if batch.size >= _ROWS_PER_BATCH or trial_no == setup.trials:
            yield Batch(batch.tables(len(setup.players), values), trial_no / setup.trials)
            batch = Rounds(trial_no + 1, batch.first_round + len(batch.decision_counts))


def _counter(
    game: Declaration, play: Play, setups: Sequence[Setup], _compiled: bool
) -> TrialCounter:
    dealer, players = Dealer(game, play, setups[0]), len(setups[0].players) - game.house_seats
    plan, play_trial = dealer.plan, dealer.rounds_in

    def count(trials: range) -> list[int]:
        outcomes = [dict.fromkeys(_OUTCOMES, 0) for _ in range(players)]
        seats = [(own, dict.fromkeys(game.counters, 0)) for own in outcomes]
        watching = watchdog()
        for trial in trials:
            for hands, _ in play_trial(Trial(plan, trial + 1, watching)):
                for (tally, sums), (_, counts, _, outcome) in zip(seats, hands):  # noqa: B905
                    tally[outcome] += 1
                    for counter in counts:
                        sums[counter] += counts[counter]
        return [total for seat in seats for part in seat for total in part.values()]

    return lambda pieces: list(map(count, pieces))


def _stored_decisions(connection: Connection, run: Run, _seat: int) -> Code:
    """Where the rows give no legal answer it plays on, and their comparison names the fault."""
    actions = select(DecisionRow.round_no, DecisionRow.action)
    stored = StoredRounds(connection, run, DecisionRow, actions)

    def decide(view: GameView) -> str:
        made, place = stored.rows_at(view.trial_no, view.round_no), len(view.history)
        action = made[place][0] if place < len(made) else ""
        return action if action in view.legal else view.legal[0]

    return Code(decide)
