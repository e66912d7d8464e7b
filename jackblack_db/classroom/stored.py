"""What the classroom asks of a stored run: a round explained, and a trial's deck."""

from itertools import count, islice
from typing import TypedDict

from sqlalchemy import Connection, func, select

from jackblack_db.classroom.explanation import CardStep, add_decisions, explain_cards
from jackblack_db.classroom.scoring import why_result
from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.runs import Record, Run
from jackblack_db.core.shuffle import long_stream, shuffled, words_of
from jackblack_db.core.text import counted
from jackblack_db.games.jackblack.rules import Rules
from jackblack_db.games.jackblack.strategies import strategy_text
from jackblack_db.store.queries.rounds import damaged, in_rounds, round_records
from jackblack_db.store.schema.models import HandRow, TrialRow


class DrawnStep(CardStep):
    """A step with its card's `place` in the deck, from 1, and whether the deck had restarted."""

    place: int
    after_restart: bool


class ExplainedSeat(TypedDict):
    seat: int
    name: str
    strategy: str
    to_beat: int
    outcome: str
    total: int
    busted: bool
    steps: list[DrawnStep]


class ExplainedRound(TypedDict):
    """`result` says who won and why, and `deck` how the deck stood."""

    run_id: int
    round_no: int
    trial_no: int
    result: str
    hands: list[ExplainedSeat]
    deck: str


def trial_deck(deck: Deck, run: Run, trial_no: int) -> Deck:
    """Return the deck in the order in which this trial drew it."""
    if run.seed is None:
        return deck
    # Each earlier shuffle took one word for each card from the seed's single stream.
    words = words_of(long_stream(run.seed, (trial_no - 1) * len(deck)))
    return Deck(shuffled(deck.cards, words), f"run {run.id}, trial {trial_no}")


def explain(connection: Connection, run: Run, round_no: int) -> ExplainedRound:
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
    hit_places, to_beat = count(start + len(stored)), 0
    for seat, (player, row) in enumerate(zip(run.players, stored, strict=True)):
        hand = explain_cards([Card(*map(card.get, Card._fields)) for card in row["cards"]], rules)
        if hand["total"] != row["total"]:
            raise damaged(run)
        places = [start + seat, *islice(hit_places, len(row["cards"]) - 1)]
        for step, place in zip(hand["steps"], places, strict=True):
            if place > 0 and place % run.deck_size == 0:
                step["reasons"].insert(0, "The deck has run out, and starts again with this card.")
        add_decisions(hand, player, to_beat, rules.target)
        steps: list[DrawnStep] = [
            {**step, "place": place % run.deck_size + 1, "after_restart": place >= run.deck_size}
            for step, place in zip(hand["steps"], places, strict=True)
        ]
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
        if not hand["busted"]:
            to_beat = max(to_beat, hand["total"])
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
