"""Where a right figure about Blackjack would lead to a wrong conclusion."""

from collections.abc import Iterator, Sequence

from jackblack_db.core.runs import Player, Record
from jackblack_db.games.blackjack.rules import Rules
from jackblack_db.games.blackjack.seats import betting_of, is_person

USUAL_CARDS_PER_HAND = 3
_MANY_RUINED = 0.05


def about(rules: Rules, players: Sequence[Player], rows: Sequence[Record]) -> Iterator[str]:
    """`players` leaves out the dealer, and `rows` has their figures."""
    systems = {betting_of(player).system for player in players}
    if rules.payout == "any-21":
        yield "This payout favours the player, by about 2.5%; --table casino does not."
    if rules.reshuffle != "cut" and rules.penetration != Rules.penetration:
        yield "--penetration has no effect without --reshuffle cut."
    cards = rules.rounds * (len(players) + 1) * USUAL_CARDS_PER_HAND
    if rules.reshuffle == "cut" and cards < rules.cut_card and not any(map(is_person, players)):
        yield (
            "Each sitting starts a new shoe, and these end before the cut card. To see what the "
            "cut or a count is worth, give --rounds 1000 or more."
        )
    if "hilo" in systems and rules.reshuffle == "every-round":
        yield "The cards are shuffled every round, so the count is 0 at every bet."
    if "martingale" in systems:
        yield (
            "Martingale trades many small wins for a rare large loss, and leaves the house edge "
            "as it is. Sittings that happen to miss that loss make it look better than it is."
        )
    if any(row["ruin_rate"] >= _MANY_RUINED for row in rows) and rules.table == "casino":
        yield (
            "A player who is short of money cannot double or split, so ruin makes the return "
            "worse than the house edge. To measure the edge, give a larger bankroll."
        )
