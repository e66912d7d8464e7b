"""Playing a game's `play` function for many trials, to store them or to count them."""

import io
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy import Connection, select

from jackblack_db.core.batch import Batch
from jackblack_db.core.checks import seed_of
from jackblack_db.core.errors import GameError, InputError, StrategyError
from jackblack_db.core.runs import Code, Player, Run, Setup, has_own_strategy, setting
from jackblack_db.engine.counting import STRATEGY, Counting, Engine, TrialCounter
from jackblack_db.engine.declaration import Declaration
from jackblack_db.engine.plain.report import OWN_TABLES, counter_measures
from jackblack_db.engine.plain.trial import (
    Endless,
    GameView,
    PlayedRound,
    Stuck,
    Trial,
    TrialPlan,
    played_rounds,
)
from jackblack_db.engine.recorder import Recorder
from jackblack_db.engine.strategies import Strategy, checked_strategy
from jackblack_db.engine.user_code import seated, users_frames
from jackblack_db.stats.measures import OUTCOME_RATES, TIE_RATE, WIN_RATE
from jackblack_db.store.queries.rounds import StoredRounds
from jackblack_db.store.schema.game_models import DecisionRow

Play = Callable[[Trial], object]

# Only a guess is possible, and tasks are sized by their measured speed anyway.
_DRAWS_PER_PLAYER = 10
_OUTCOME_COUNTERS = {"win": "wins", "tie": "ties", "loss": "losses"}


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
        counters=(*_OUTCOME_COUNTERS.values(), *game.counters),
        measures=[*OUTCOME_RATES, *averages.values()],
        main=main,
        beside_main=[m for m in (WIN_RATE, TIE_RATE, *averages.values()) if m != main],
        traits={STRATEGY: lambda player, strategy: seated(player.name, strategy)},
        entrant=seated,
    )


class Dealer:
    """Plays the trials of one setup. It calls `on_round` as each round ends."""

    def __init__(
        self,
        game: Declaration,
        play: Play,
        setup: Setup,
        on_round: Callable[[PlayedRound], object] | None = None,
    ) -> None:
        self._game, self._play = game, play
        self._rounds_done = 0
        players = setup.players[: len(setup.players) - game.house_seats]
        self._plan = TrialPlan(
            setup.deck.cards,
            game.rules.read(setup.rules),
            [player.name for player in setup.players],
            [*map(self._strategy_of, players), *[None] * game.house_seats],
            game.counters,
            seed_of(setup),
            on_round,
        )
        self._check_repeatable()

    def play_next(self, trial_no: int) -> list[PlayedRound]:
        """Play the next trial of a whole run, whose rounds are numbered from its start."""
        rounds = self._rounds_in(Trial(self._plan, trial_no, self._rounds_done))
        self._rounds_done += len(rounds)
        return rounds

    def rounds_of(self, trial_no: int, plan: TrialPlan | None = None) -> list[PlayedRound]:
        """Play any one trial by itself."""
        return self._rounds_in(Trial(plan or self._plan, trial_no))

    def _rounds_in(self, trial: Trial) -> list[PlayedRound]:
        try:
            return played_rounds(self._play, trial)
        except StrategyError:
            raise
        except (Exception, SystemExit, Endless) as error:
            shown = error
            if isinstance(error, Endless):
                shown = GameError(str(error)).with_traceback(error.__traceback__)
            raise GameError(
                f"The game {self._game.name} failed in trial {trial.number}, "
                f"round {trial.round_no}.\n{users_frames(shown)}"
            ) from error

    def _strategy_of(self, player: Player) -> Strategy[GameView]:
        if has_own_strategy(player):
            return checked_strategy(player)
        if named := self._game.strategies.get(setting(player, "strategy")):
            return checked_strategy(replace(player, code=Code(named)))
        return at_random

    def _check_repeatable(self) -> None:
        """Play three trials at random, twice, in different orders. A seed must fix each one."""
        strategies = [strategy and at_random for strategy in self._plan.strategies]
        plan = self._plan._replace(strategies=strategies, on_round=None)
        differs = False
        with rehearsing():
            first = {trial_no: self.rounds_of(trial_no, plan) for trial_no in (1, 2, 3)}
            second = {trial_no: self.rounds_of(trial_no, plan) for trial_no in (2, 1, 3)}
            differs = first != second
        if differs:
            raise GameError(
                f"The game {self._game.name} played the same trial in two different ways.\n"
                "Take chance from trial.random, and remember nothing between trials."
            )


@contextmanager
def rehearsing() -> Iterator[None]:
    """Hide the output and the errors of trials that are played only to check a game.

    An error is reported if the real trials meet it. A game that is stuck is reported at once,
    since finding that out again would take as long again.
    """
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            yield
    except InputError as error:
        if isinstance(error.__cause__, Stuck):
            raise


def at_random(view: GameView) -> str:
    # Python promises to keep the numbers of `random()`, but not those of `choice`.
    return view.legal[int(view.random.random() * len(view.legal))]


def _rows(game: Declaration, play: Play, setup: Setup) -> Iterator[Batch]:
    dealer = Dealer(game, play, setup)
    recorder = Recorder(
        decisions=("round_no", "decision_no", "seat", "action"),
        hand_counts=("round_no", "seat", "counter", "amount"),
    )
    # Which of a card's two values counted is known only to the game.
    values = [card.value if card.min_value == card.value else None for card in setup.deck.cards]
    for trial_no in range(1, setup.trials + 1):
        for hands, decisions in dealer.play_next(trial_no):
            round_no = recorder.start_round()
            for seat, hand in enumerate(hands, 1):
                held = [values[card_no - 1] for card_no in hand.card_nos]
                recorder.add_hand(seat, hand.card_nos, held, hand.total, outcome=hand.outcome)
                counts = sorted(hand.counts.items())
                recorder.rows["hand_counts"] += [(round_no, seat, *c) for c in counts if c[1]]
            recorder.rows["decisions"] += [(round_no, n, *d) for n, d in enumerate(decisions, 1)]
        recorder.end_trial("played")
        if recorder.is_full:
            yield recorder.take_batch(trial_no / setup.trials)
    yield recorder.take_batch(1)


def _counter(
    game: Declaration, play: Play, setups: Sequence[Setup], _compiled: bool
) -> TrialCounter:
    dealer, players = Dealer(game, play, setups[0]), len(setups[0].players) - game.house_seats
    counters = plain_counting(game).counters

    def count(trials: range) -> list[int]:
        seats = [Counter[Any]() for _ in range(players)]
        for trial in trials:
            for hands, _ in dealer.rounds_of(trial + 1):
                for counts, hand in zip(seats, hands, strict=False):
                    counts[_OUTCOME_COUNTERS[str(hand.outcome)]] += 1
                    counts.update(hand.counts)
        return [counts[name] for counts in seats for name in counters]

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
