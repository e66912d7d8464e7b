"""What the classroom asks of a stored run: a round explained, and a trial's deck."""

from itertools import count, islice

from sqlalchemy import Connection, func, select

from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.runs import Record, Run
from jackblack_db.core.shuffle import long_stream, shuffled, words_of
from jackblack_db.core.text import counted
from jackblack_db.games.jackblack.classroom.explanation import add_decisions, explained
from jackblack_db.games.jackblack.classroom.scoring import why_result
from jackblack_db.games.jackblack.rules import Rules
from jackblack_db.games.jackblack.strategies import strategy_text
from jackblack_db.store.queries.rounds import damaged, in_rounds, round_records
from jackblack_db.store.schema.models import HandRow, TrialRow


def trial_deck(deck: Deck, run: Run, trial_no: int) -> Deck:
    if run.seed is None:
        return deck
    # Each shuffle takes a word a card from the seed's one stream.
    words = words_of(long_stream(run.seed, (trial_no - 1) * len(deck)))
    return Deck(shuffled(deck.cards, words), f"run {run.id}, trial {trial_no}")


def explain(connection: Connection, run: Run, round_no: int) -> Record:
    [stored] = round_records(connection, run, range(round_no, round_no + 1))
    trial = select(TrialRow.first_round, TrialRow.round_count, TrialRow.ending).where(
        TrialRow.run_id == run.id, TrialRow.trial_no == stored["trial_no"]
    )
    [(first_round, round_count, ending)] = connection.execute(trial)
    earlier = in_rounds(HandRow, run, range(first_round, round_no))
    start = int(connection.scalar(select(func.total(HandRow.card_count)).where(earlier)) or 0)
    hands = _hands(run, stored["hands"], start)
    left = run.deck_size - start - sum(len(hand["steps"]) for hand in hands)
    is_last = round_no == first_round + round_count - 1
    in_trial = f" in trial {stored['trial_no']:,}" if run.trials > 1 else ""
    return {
        "run_id": run.id,
        "round_no": round_no,
        "trial_no": stored["trial_no"],
        "result": why_result({hand["name"]: hand["total"] for hand in hands}),
        "hands": hands,
        "deck": (
            f"The round begins with {counted(run.deck_size - start, 'card')} left of "
            f"{run.deck_size:,}{in_trial}. "
            "Each player is dealt one, and then they hit in turn. "
            f"{_ending(ending, left) if is_last else ''}"
        ).strip(),
    }


def _hands(run: Run, stored: list[Record], start: int) -> list[Record]:
    symbols = Rules.read(run.rules).symbols
    hands: list[Record] = []
    hits, to_beat = count(start + len(stored)), 0
    for seat, (player, row) in enumerate(zip(run.players, stored, strict=True)):
        hand = explained([Card(*map(card.get, Card._fields)) for card in row["cards"]], symbols)
        if hand["total"] != row["total"]:
            raise damaged(run)
        places = [start + seat, *islice(hits, len(row["cards"]) - 1)]
        for step, place in zip(hand["steps"], places, strict=True):
            if place and place % run.deck_size == 0:
                step["reasons"].insert(0, "The deck has run out, and starts again with this card.")
        add_decisions(hand, player, to_beat)
        steps = [
            {**step, "place": place % run.deck_size + 1, "after_restart": place >= run.deck_size}
            for step, place in zip(hand["steps"], places, strict=True)
        ]
        who = {"seat": seat + 1, "name": player.name, "strategy": strategy_text(player)}
        hands.append({**who, "to_beat": to_beat, "outcome": row["outcome"], **hand, "steps": steps})
        to_beat = to_beat if hand["busted"] else max(to_beat, hand["total"])
    return hands


def _ending(ending: str, left: int) -> str:
    if ending == "dropped":
        return (
            f"It is the last round: the next would need more than the {counted(left, 'card')} "
            "left, and --last-round drop leaves it out."
        )
    if ending == "reset":
        return "The deck runs out and starts again in the same order, so it is the last round."
    return "It ends on the deck's last card, so it is the last round."
