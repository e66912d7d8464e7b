"""A sitting of `blackjack play`: seating the people, and storing each round that they finish."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import jackblack_db as api
from jackblack_db.cli.console import emit, say, tell
from jackblack_db.cli.games.blackjack_coach import Coach
from jackblack_db.cli.games.blackjack_host import Person, TerminalHost
from jackblack_db.cli.prompts import ask
from jackblack_db.cli.simulation import tell_saved
from jackblack_db.core.checks import checked_name
from jackblack_db.core.interrupts import cleaning_up
from jackblack_db.core.limits import MAX_BLACKJACK_ROUNDS
from jackblack_db.core.runs import Setup, numbered_players
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import whole_number
from jackblack_db.games.blackjack.exact.run_mistakes import blackjack_review, review_page
from jackblack_db.games.blackjack.money import parse_money
from jackblack_db.games.blackjack.play.engine import SessionRunner
from jackblack_db.games.blackjack.rules import MOST_PLAYERS, Rules, table_text
from jackblack_db.games.blackjack.setup import check_players
from jackblack_db.output.tables import page_lines, paragraph
from jackblack_db.studies.runs.playing import GrowingRun


def play_session(
    run: GrowingRun,
    names: Sequence[str],
    seed: int | None,
    rules: Rules,
    *,
    insures: bool,
    coached: bool,
) -> None:
    """Seat the players and deal until they stop, then print the report of what was stored."""
    seed = seed_or_new(seed)
    if names:
        names = _checked_names(names)
    say("Blackjack. Answer q at any time to stop, or ? for the value of each move.")
    emit([paragraph(table_text(rules))])
    try:
        # `ask` raises this when a player quits.
        with suppress(EOFError):
            _play_rounds(
                run, _ask_for_people(names, insures), seed, rules, Coach(rules, speaks_up=coached)
            )
    finally:
        say("")
        _show_what_was_stored(run, coached=coached)


def _ask_for_people(names: Sequence[str], insures: bool) -> list[Person]:
    names = names or ask(f"How many players? [1-{MOST_PLAYERS}, or their names]", _names_in)
    parse_bankroll = partial(parse_money, "A bankroll")
    return [Person(name, ask(f"{name}, your bankroll?", parse_bankroll), insures) for name in names]


def _names_in(answer: str) -> list[str]:
    """Read an answer that is either the players' names or their number."""
    if any(map(str.isalpha, answer)):
        return _checked_names(answer.replace(",", " ").split())
    players = numbered_players(whole_number("The number of players", answer, 1, MOST_PLAYERS))
    return [player.name for player in players]


def _checked_names(names: Sequence[str]) -> list[str]:
    people = [Person(checked_name(name), bankroll=1) for name in names]
    check_players(_setup_for(people, 0, Rules(), rounds=1).players)
    return [person.name for person in people]


def _setup_for(people: Sequence[Person], seed: int, rules: Rules, rounds: int) -> Setup:
    players = [person.as_player() for person in people]
    return api.blackjack_setup(players, seed=seed, **rules.stored() | {"rounds": rounds})


def _play_rounds(
    run: GrowingRun, people: Sequence[Person], seed: int, rules: Rules, coach: Coach
) -> None:
    setup = _setup_for(people, seed, rules, MAX_BLACKJACK_ROUNDS)
    runner = SessionRunner(setup, compiled=False)
    runner.host = host = TerminalHost(setup, runner, people, coach)
    log = runner.new_log(rounds=1)
    for round_no, share_done in enumerate(runner.steps(range(1), most_rounds=1, log=log), 1):
        # The session has no set length, so it ends by itself only when everyone is ruined.
        ending = "broke" if share_done == 1 else "played"
        batch = runner.take_batch(log, share_done)
        # The growing run writes the row of `trials` itself, after every round.
        tables = {name: columns for name, columns in batch.tables.items() if name != "trials"}
        so_far = _setup_for(people, seed, rules, round_no)
        store = partial(run.append, so_far, batch._replace(tables=tables), ending)
        # A finished round is kept even if Ctrl-C comes while it is being stored.
        with cleaning_up(store):
            store()
        host.show_results()


def _show_what_was_stored(run: GrowingRun, *, coached: bool) -> None:
    if not run.was_stored:
        tell("No round was finished, so nothing was stored.")
    elif (run_id := run.find_id()) is None:
        tell("The sitting's run was deleted meanwhile, and stays deleted.")
    else:
        tell_saved(f"run {run_id}", run.database)
        emit(api.render_report(run.database, run_id, rounds=False))
        if coached:
            emit(["\n", *page_lines(review_page(blackjack_review(run.database, run_id)))])
