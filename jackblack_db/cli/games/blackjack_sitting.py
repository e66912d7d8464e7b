"""The conversation of `blackjack play`."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import jackblack_db as api
from jackblack_db.api.play import GrowingRun
from jackblack_db.cli.console import emit, say, tell
from jackblack_db.cli.games.blackjack_croupier import Croupier, Person
from jackblack_db.cli.prompts import ask
from jackblack_db.cli.simulation import tell_saved
from jackblack_db.core.checks import checked_name
from jackblack_db.core.interrupts import cleaning_up
from jackblack_db.core.limits import MAX_BLACKJACK_ROUNDS
from jackblack_db.core.runs import Setup, numbered_players
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import whole_number
from jackblack_db.games.blackjack.engine import Dealer
from jackblack_db.games.blackjack.money import parse_money
from jackblack_db.games.blackjack.rules import MOST_PLAYERS, Rules, table_text
from jackblack_db.games.blackjack.setup import check_players
from jackblack_db.render.text.tables import paragraph


def host_sitting(run: GrowingRun, names: Sequence[str], seed: int | None, rules: Rules) -> None:
    seed, names = seed_or_new(seed), names and _checked_names(names)
    say("Blackjack. Answer q at any time to stop, or ? for the basic play.")
    emit([paragraph(table_text(rules))])
    try:
        with suppress(EOFError):
            names = names or ask(f"How many players? [1-{MOST_PLAYERS}, or their names]", _names_in)
            people = [Person(name, ask(f"{name}, your bankroll?", _bankroll)) for name in names]
            _play(run, people, seed, rules)
    finally:
        say("")
        if run.was_stored:
            _show_saved(run)
        else:
            tell("No round was finished, so nothing was stored.")


def _play(run: GrowingRun, people: Sequence[Person], seed: int, rules: Rules) -> None:
    setup = _setup(people, seed, rules, MAX_BLACKJACK_ROUNDS)
    dealer = Dealer(setup, compiled=False)
    dealer.host = croupier = Croupier(setup, dealer, people)
    log = dealer.new_log(rounds=1)
    for round_no, done in enumerate(dealer.steps(range(1), 1, log), 1):
        batch, ending = dealer.batch_from(log, done), "broke" if done == 1 else "played"
        rows = {name: columns for name, columns in batch.tables.items() if name != "trials"}
        store = partial(
            run.append, _setup(people, seed, rules, round_no), batch._replace(tables=rows), ending
        )
        # A finished round is kept even if Ctrl-C comes while it is being stored.
        with cleaning_up(store):
            store()
        croupier.show_results()


def _bankroll(answer: str) -> int:
    return parse_money("A bankroll", answer)


def _setup(people: Sequence[Person], seed: int, rules: Rules, rounds: int) -> Setup:
    players = [person.as_player() for person in people]
    return api.blackjack_setup(players, seed=seed, **rules.stored() | {"rounds": rounds})


def _names_in(answer: str) -> list[str]:
    if any(map(str.isalpha, answer)):
        return _checked_names(answer.replace(",", " ").split())
    players = numbered_players(whole_number("The number of players", answer, 1, MOST_PLAYERS))
    return [player.name for player in players]


def _checked_names(names: Sequence[str]) -> list[str]:
    people = [Person(checked_name(name), 1) for name in names]
    check_players(_setup(people, 0, Rules(), rounds=1).players)
    return [person.name for person in people]


def _show_saved(run: GrowingRun) -> None:
    if (run_id := run.find_id()) is None:
        tell("The sitting's run was deleted meanwhile, and stays deleted.")
    else:
        tell_saved(f"run {run_id}", run.database)
        emit(api.render_report(run.database, run_id, rounds=False))
