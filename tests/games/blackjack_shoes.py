"""Rounds of Blackjack from a stacked shoe, through the real loop."""

from functools import partial
from itertools import chain, repeat
from unittest.mock import patch

import jackblack_db as api
from jackblack_db.games.blackjack.play import engine

RANKS = "23456789TJQKA"
classroom_setup = partial(api.blackjack_setup, table="classroom")


def words_dealing(ranks, decks):
    """The random words that would bring these ranks out of a full shoe, and then any cards."""
    pool, words = list(range(52 * decks)), []
    for rank in ranks:
        words.append(pick := next(n for n, card in enumerate(pool) if RANKS[card % 13] == rank))
        pool[pick] = pool[-1]
        pool.pop()
    return chain(words, repeat(0))


def play_stacked(ranks, *players, rounds=1, **rules):
    """Store a session whose shoe starts with `ranks`. Returns the report's rounds."""
    setup = api.blackjack_setup(players or ["A:1000:10:basic"], rounds=rounds, **rules)
    words = words_dealing(ranks.replace(" ", ""), len(setup.deck) // 52)
    with patch.object(engine, "words_for_loop", lambda *_, **__: words):
        api.simulate(api.open(), setup)
    return api.report(api.open())["rounds"]


def ranks_of(hand):
    return "".join(card["face"][:-1].replace("10", "T") for card in hand["cards"])
