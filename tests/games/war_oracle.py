"""The rules of War in plain Python, against which the package's array loop is tested.

A card is its `card_no`, and the top of a pile is its left end.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from jackblack_db.core.shuffle import Stream

RANK_OF = dict(enumerate([*range(2, 15)] * 4, 1))
CARDS_PER_WAR = 4

Piles = Sequence[deque[int]]
Shuffle = Callable[[list[int]], list[int]]


class Laid(NamedTuple):
    """A card on the table. `war_no` is 0 for the card that opens the turn."""

    card: int
    war_no: int
    face_up: bool


class War(NamedTuple):
    rank: int
    tied_players: int


class Turn(NamedTuple):
    """`laid` and `winner` go by a pile's index. `ending` is set on a game's last turn."""

    laid: dict[int, list[Laid]]
    wars: list[War]
    winner: int | None
    ending: str | None


def deal(cards: Sequence[int], players: int) -> Piles:
    """Deal one at a time, equally, and set the remainder aside."""
    dealt = cards[: len(cards) - len(cards) % players]
    return [deque(dealt[seat::players]) for seat in range(players)]


def play_game(piles: Piles, shuffle: Shuffle | None, max_turns: int) -> Iterator[Turn]:
    """Play to the end, changing `piles`. Without `shuffle`, pots are returned in order."""
    seen: set[bytes] = set() if shuffle else {_position(piles)}
    for turn_no in range(1, max_turns + 1):
        laid = {seat: [Laid(pile.popleft(), 0, True)] for seat, pile in enumerate(piles) if pile}
        wars, winner = _fight(piles, laid)
        ending = "turn-limit" if turn_no == max_turns else None
        if winner is None:
            for seat, cards in laid.items():
                piles[seat].extend(card for card, _, _ in cards)
        else:
            pot = [card[0] for cards in zip_longest(*laid.values()) for card in cards if card]
            piles[winner].extend(shuffle(pot) if shuffle else pot)

        if sum(map(bool, piles)) == 1:
            ending = "winner"
        elif shuffle and winner is not None:
            # A position that comes back after a shuffle is chance, and no cycle.
            seen.clear()
        elif (position := _position(piles)) in seen:
            ending = "cycle"
        else:
            seen.add(position)
        yield Turn(laid, wars, winner, ending)
        if ending:
            return


def _fight(piles: Piles, laid: dict[int, list[Laid]]) -> tuple[list[War], int | None]:
    """Go to war until one player is left, or none has a card to fight with."""
    wars: list[War] = []
    fighting = list(laid)
    while len(fighting) > 1:
        ranks = [RANK_OF[laid[seat][-1].card] for seat in fighting]
        best = max(ranks)
        if ranks.count(best) == 1:
            return wars, fighting[ranks.index(best)]
        wars.append(War(best, ranks.count(best)))
        fighting = [s for s, rank in zip(fighting, ranks, strict=True) if rank == best and piles[s]]
        if len(fighting) > 1:
            for seat in fighting:
                count = min(CARDS_PER_WAR, len(piles[seat]))
                laid[seat] += [
                    Laid(piles[seat].popleft(), len(wars), n == count) for n in range(1, count + 1)
                ]
    return wars, fighting[0] if fighting else None


def _position(piles: Piles) -> bytes:
    return b"\0".join(map(bytes, piles))


def rows_of(setup):
    """The rows that a run should store, by table and without `run_id`."""
    rows = {name: [] for name in ("trials", "rounds", "hands", "draws", "wars", "war_draws")}
    for trial_no in range(1, setup.trials + 1):
        stream, first_round = Stream(setup.seed, trial_no), len(rows["rounds"]) + 1
        piles = deal(stream.shuffled(RANK_OF), len(setup.players))
        shuffle = stream.shuffled if setup.rules["return"] == "shuffled" else None
        turns = play_game(piles, shuffle, setup.rules["max_turns"])
        for round_no, turn in enumerate(turns, first_round):
            rows["rounds"].append((round_no, trial_no))
            _add_turn(rows, round_no, turn, piles)
        rows["trials"].append((trial_no, first_round, round_no - first_round + 1, turn.ending))
    return rows


def _add_turn(rows, round_no, turn, piles):
    for index, laid in turn.laid.items():
        seat = index + 1
        outcome = "tie" if turn.winner is None else "win" if index == turn.winner else "loss"
        rows["hands"].append((round_no, seat, len(piles[index]), len(laid), None, outcome))
        for position, (card, war_no, face_up) in enumerate(laid, 1):
            value = RANK_OF[card] if face_up else None
            rows["draws"].append((round_no, seat, position, card, value))
            rows["war_draws"].append((round_no, seat, position, war_no, face_up))
    rows["wars"] += [(round_no, war_no, *war) for war_no, war in enumerate(turn.wars, 1)]


def counts_of(rows, players):
    """What a sweep should count of these rows: by seat and name, with 0 for the whole table."""
    counts = Counter()
    holders = {(round_no, seat) for round_no, seat, held, *_ in rows["hands"] if held}
    wars_in = Counter(round_no for round_no, *_ in rows["wars"])
    for _, first_round, turns, ending in rows["trials"]:
        rounds = range(first_round, first_round + turns)
        counts[0, "games"] += 1
        counts[0, {"winner": "finished", "cycle": "cycles", "turn-limit": "cut_short"}[ending]] += 1
        if ending == "winner":
            counts[0, "turns"] += turns
            counts[0, "wars"] += sum(wars_in[round_no] for round_no in rounds)
            counts[0, "longest"] = max(counts[0, "longest"], turns)
        if_still_in = "wins" if ending == "winner" else "ties"
        for seat in range(1, players + 1):
            counts[seat, if_still_in if (rounds[-1], seat) in holders else "losses"] += 1
    return counts
