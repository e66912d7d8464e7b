"""Storing and loading decks."""

from functools import lru_cache
from itertools import starmap

from sqlalchemy import Connection, insert, select

from jackblack_db.core.batch import as_arrays, columns_of
from jackblack_db.core.cards import Card, Deck
from jackblack_db.store.file.connection import stream
from jackblack_db.store.rows.bulk import insert_columns
from jackblack_db.store.schema.families import table_named
from jackblack_db.store.schema.models import CardRow, DeckRow

CARD_COLUMNS = (CardRow.kind, CardRow.face, CardRow.min_value, CardRow.max_value)
_CARDS_PER_BATCH = 20_000
_SHARED_CARDS = 50_000


def store_deck(connection: Connection, deck: Deck) -> int:
    """Return the deck's id, storing the deck first if it is new."""
    fingerprint = deck.fingerprint
    known = connection.scalar(select(DeckRow.id).where(DeckRow.fingerprint == fingerprint))
    if known is not None:
        return known
    new = insert(DeckRow).values(fingerprint=fingerprint, size=len(deck))
    deck_id = connection.execute(new).lastrowid
    for start in range(0, len(deck), _CARDS_PER_BATCH):
        cards = deck.cards[start : start + _CARDS_PER_BATCH]
        columns = {
            "card_no": range(start + 1, start + len(cards) + 1),
            **columns_of(Card._fields, cards),
        }
        insert_columns(connection, table_named("cards"), {"deck_id": deck_id}, as_arrays(columns))
    return deck_id


def load_deck(connection: Connection, deck_id: int, source: str) -> Deck:
    query = select(*CARD_COLUMNS).where(CardRow.deck_id == deck_id).order_by(CardRow.card_no)
    # A large deck repeats its cards, and equal ones can be one object.
    shared_card = lru_cache(maxsize=_SHARED_CARDS)(Card)
    return Deck(list(starmap(shared_card, stream(connection, query))), source)
