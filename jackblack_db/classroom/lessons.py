"""A stored JackBlack run taken apart: a round explained, and a trial's deck."""

from itertools import count, islice

from sqlalchemy import Connection, func, select

from jackblack_db.classroom.explanation import (
    DrawnStep,
    ExplainedRound,
    ExplainedSeat,
    explain_cards,
)
from jackblack_db.classroom.scoring import best_standing, why_decision, why_result
from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Record, Run
from jackblack_db.core.shuffle import long_stream, shuffled, words_of
from jackblack_db.core.text import counted
from jackblack_db.engine.registry import game_of
from jackblack_db.games.jackblack.rules import Rules
from jackblack_db.games.jackblack.strategies import strategy_text
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import RunRef
from jackblack_db.store.queries.rounds import damaged, in_rounds, round_records
from jackblack_db.store.schema.models import HandRow, TrialRow
from jackblack_db.studies.runs.finding import get_run, reading_run, stored_deck


def explain(database: Database, run: RunRef, round_no: int) -> ExplainedRound:
    """A stored JackBlack round, card by card. Rounds are numbered through the whole run.

    Each of its `hands` has `steps`: a card, the total then, and the `reasons` for both the total
    and the decision. No strategy is asked again.
    """
    with reading_run(database, run) as (connection, found):
        instead = f"`jackblack-db report {found.id} --rounds {round_no}` shows the round's cards."
        _require_jackblack(found, f"Only JackBlack rounds can be explained. {instead}")
        _check_has(found, "round", round_no, found.rounds)
        return _explain_round(connection, found, round_no)


def played_deck(database: Database, run: RunRef = "latest", trial: int = 1) -> Deck:
    """A JackBlack trial's cards in the order played. Unshuffled, they give that trial again."""
    found = get_run(database, run)
    _require_jackblack(found, "Only a JackBlack deck has a file form.")
    _check_has(found, "trial", trial, found.trials)
    deck = stored_deck(database, found.deck_fingerprint)
    if found.seed is None:
        return deck
    # Each earlier shuffle took one word for each card from the seed's single stream.
    words = words_of(long_stream(found.seed, (trial - 1) * len(deck)))
    return Deck(shuffled(deck.cards, words), f"run {found.id}, trial {trial}")


def _require_jackblack(run: Run, refusal: str) -> None:
    if run.game != "jackblack":
        raise InputError(f"Run {run.id} is {game_of(run).shown_name}. {refusal}")


def _check_has(run: Run, noun: str, number: int, count: int) -> None:
    if not 1 <= number <= count:
        raise InputError(
            f"Run {run.id} has {counted(count, noun)}, so there is no {noun} {number}."
        )


def _explain_round(connection: Connection, run: Run, round_no: int) -> ExplainedRound:
    [stored] = round_records(connection, run, range(round_no, round_no + 1))
    trial = select(TrialRow.first_round, TrialRow.round_count, TrialRow.ending).where(
        TrialRow.run_id == run.id, TrialRow.trial_no == stored["trial_no"]
    )
    [(first_round, round_count, ending)] = connection.execute(trial)
    earlier = in_rounds(HandRow, run, range(first_round, round_no))
    start = int(connection.scalar(select(func.total(HandRow.card_count)).where(earlier)) or 0)
    rules = Rules.read(run.rules)
    hands = _explain_hands(run, rules, stored["hands"], start)
    left = run.deck_size - start - sum(len(hand["steps"]) for hand in hands)
    is_last = round_no == first_round + round_count - 1
    in_trial = f" in trial {stored['trial_no']:,}" if run.trials > 1 else ""
    return {
        "run_id": run.id,
        "round_no": round_no,
        "trial_no": stored["trial_no"],
        "result": why_result({hand["name"]: hand["total"] for hand in hands}, rules.target),
        "hands": hands,
        "deck": (
            f"The round begins with {counted(run.deck_size - start, 'card')} left of "
            f"{run.deck_size:,}{in_trial}. "
            "Each player is dealt one, and then they hit in turn. "
            f"{_why_last_round(ending, left) if is_last else ''}"
        ).strip(),
    }


def _explain_hands(run: Run, rules: Rules, stored: list[Record], start: int) -> list[ExplainedSeat]:
    """Explain a round's stored hands, given how many cards the trial had drawn before it."""
    hands: list[ExplainedSeat] = []
    hit_places = count(start + len(stored))
    for seat, (player, row) in enumerate(zip(run.players, stored, strict=True)):
        hand = explain_cards([Card(*map(card.get, Card._fields)) for card in row["cards"]], rules)
        if hand["total"] != row["total"]:
            raise damaged(run)
        to_beat = best_standing((earlier["total"] for earlier in hands), rules.target)
        places = [start + seat, *islice(hit_places, len(row["cards"]) - 1)]
        steps: list[DrawnStep] = []
        for step, place in zip(hand["steps"], places, strict=True):
            passes, index = divmod(place, run.deck_size)
            if passes and index == 0:
                step["reasons"].insert(0, "The deck has run out, and starts again with this card.")
            # Every card but the last led to a hit.
            hits = place != places[-1]
            if hits:
                step["decision"] = "hit"
            else:
                step["decision"] = "bust" if hand["busted"] else "stand"
            why = why_decision(player, step["total"], to_beat, rules.target, hits=hits)
            step["reasons"].append(why)
            steps.append({**step, "place": index + 1, "after_restart": passes > 0})
        hands.append(
            ExplainedSeat(
                seat=seat + 1,
                name=player.name,
                strategy=strategy_text(player),
                to_beat=to_beat,
                outcome=row["outcome"],
                total=hand["total"],
                busted=hand["busted"],
                steps=steps,
            )
        )
    return hands


def _why_last_round(ending: str, left: int) -> str:
    if ending == "dropped":
        return (
            f"It is the last round: the next would need more than the {counted(left, 'card')} "
            "left, and --last-round drop leaves it out."
        )
    if ending == "reset":
        return "The deck runs out and starts again in the same order, so it is the last round."
    return "It ends on the deck's last card, so it is the last round."
