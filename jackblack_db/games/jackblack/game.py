"""JackBlack as a `Game`."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection, select

from jackblack_db.core.cards import Deck, Face, plain_face
from jackblack_db.core.installation import shipped_folder
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import SHORT_FINGERPRINT, Code, Recipe, Record, Run, Setup
from jackblack_db.engine.counting import STRATEGY, Counting, Engine, Exact
from jackblack_db.engine.game import ExactOdds, Game, NearestChart, player_options
from jackblack_db.engine.reporting import Reporting, Terms
from jackblack_db.games.jackblack import engine, files, loop, measures, rules, setup, transcript
from jackblack_db.games.jackblack.strategies import (
    HIT,
    STAND,
    JackBlackView,
    UnstoredRound,
    strategy_text,
)
from jackblack_db.stats.measures import BUST_RATE, TIE_RATE, WIN_RATE
from jackblack_db.store.queries.rounds import StoredRounds
from jackblack_db.store.schema.models import HandRow


def _stored_decisions(connection: Connection, run: Run, seat: int) -> Code:
    """Return a strategy that hits until each hand has as many cards as the stored one."""
    sizes = select(HandRow.round_no, HandRow.card_count).where(HandRow.seat == seat)
    stored = StoredRounds(connection, run, HandRow, sizes)

    def decide(view: JackBlackView) -> str:
        if rows := stored.rows_at(view.trial_no, view.round_no):
            stored_size = rows[0][0]
            return HIT if len(view.cards) < stored_size else STAND
        # Every card counts at least 1, so no hand has more cards than the target.
        could_outlast = run.deck_size - len(view.seen) < view.seats * view.target
        if could_outlast and run.rules["last_round"] == "drop":
            raise UnstoredRound
        # The run has lost this hand. Comparing the replayed rows with it will report that.
        return STAND

    return Code(decide)


def _shipped_deck(_rules: rules.Rules) -> Deck:
    """Read the deck that comes with the program, whatever files the current folder holds."""
    return files.read_deck(shipped_folder("data") / "defaultDeck.data")


def _with_deck(original: Setup, deck: Deck | FilePath | None) -> Setup:
    """None stands for the deck that `simulate` would use if it were given none."""
    deck = files.default_file("deck") if deck is None else deck
    return replace(original, deck=deck if isinstance(deck, Deck) else files.read_deck(deck))


def _table_arguments(recipe: Recipe) -> list[str]:
    """Name the stored deck, as its file may be gone."""
    deck = ["--stored-deck", recipe.deck_fingerprint[:SHORT_FINGERPRINT]]
    return deck + player_options(f"{p.name}={strategy_text(p)}" for p in recipe.players)


def _card_face(card: Record) -> Face:
    """Draw a card for a page, noting the value of any whose face does not show it."""
    plain = plain_face(card)
    if plain.values or card["kind"] == "number":
        return plain
    return plain._replace(note=str(card["value"]), meaning="counts as the number below it")


# These import the solver on first use, because a small `simulate` does not need it.


def _exact_rates(setups: Sequence[Setup]) -> Exact:
    from jackblack_db.games.jackblack.solver import exact_rates

    return exact_rates(setups)


def _behind_best(table: Setup) -> float | None:
    from jackblack_db.games.jackblack.solver import behind_best

    return behind_best(table)


def _exact_odds() -> ExactOdds:
    from jackblack_db.games.jackblack import odds

    return odds


def _nearest_chart(setup: Setup, name: str) -> NearestChart:
    from jackblack_db.games.jackblack.decisions import strategy_chart

    return strategy_chart(setup, name)


GAME = Game(
    "jackblack",
    title="JackBlack",
    cards=_shipped_deck,
    rules=rules.Rules,
    table_sizes=range(rules.FEWEST_PLAYERS, rules.MOST_PLAYERS + 1),
    play=Engine(
        rows=engine.play,
        stored_decisions=_stored_decisions,
        counter=engine.counter,
        # Setups that are played together share the shuffling, which is a third of the work.
        most_together=8,
        compiles=True,
        draws_per_trial=engine.draws_per_trial,
    ),
    custom_counting=Counting(
        counters=loop.COUNTERS,
        measures=measures.OUTCOMES.measures,
        main=WIN_RATE,
        beside_main=(TIE_RATE, BUST_RATE),
        traits={STRATEGY: setup.with_strategy},
        table_axes={"deck": _with_deck},
        entrant=setup.entrant,
        behind_best=_behind_best,
        exact=_exact_rates,
        exact_label="exact, with replacement",
    ),
    custom_learning=engine.LEARNING,
    custom_report=Reporting(
        sources=measures.SOURCES,
        tally=measures.tally,
        add_details=measures.add_winning_words,
        terms=Terms(face=_card_face),
        charts=measures.charts,
        round_texts=transcript.round_texts,
        opening_text=transcript.opening_text,
        closing_text=transcript.closing_text,
        has_fixed_text=True,
    ),
    check_players=setup.check_players,
    table_arguments=_table_arguments,
    check_deck=files.check_deck,
    has_command_group=False,
    exact_odds=_exact_odds,
    nearest_chart=_nearest_chart,
)
