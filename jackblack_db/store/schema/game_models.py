"""The tables that only one built-in game fills, and those that users' games share."""

from typing import Any

from sqlalchemy import ColumnClause, ForeignKey

# The shared tables must be declared first, because rows are copied in the order of declaration.
from jackblack_db.store.schema import models  # noqa: F401
from jackblack_db.store.schema.declaration import Model, child_of, key, optional, required


class WarRow(Model, table="wars", clustered=True):
    """War: a tie for the highest card. It counts even if no card could be laid for it."""

    __table_args__ = (child_of("rounds", "run_id", "round_no"),)

    run_id = key("The run.")
    round_no = key("The turn.")
    war_no = key("The war's number within the turn.")
    rank = required(int, "The rank that was tied, from 2 to 14 for an ace.")
    tied_players = required(int, "How many players had it.")


class WarDrawRow(Model, table="war_draws", clustered=True):
    """War: how the card of a row of `draws` was laid."""

    __table_args__ = (child_of("draws", "run_id", "round_no", "seat", "position"),)

    run_id = key("The run.")
    round_no = key("The turn.")
    seat = key("The player.")
    position = key("The card's place among those that the player laid.")
    war_no = required(int, "The war that it was laid in; 0 before any.")
    face_up = required(bool, "1 if it was turned up, else 0.")


class BlackjackBetRow(Model, table="blackjack_bets", clustered=True):
    """Blackjack: a seat's money in one round."""

    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"),)

    run_id = key("The run.")
    round_no = key("The round.")
    seat = key("The player.")
    bet_cents = required(int, "The initial bet, before any double or split; 0 if it sat out.")
    net_cents = required(int, "What all its hands and any insurance won; negative for a loss.")
    bankroll_cents = required(int, "The bankroll after the round.")


class BlackjackMoveRow(Model, table="blackjack_moves", clustered=True):
    """Blackjack: one hand of a seat that doubled, split, surrendered or insured.

    With no hole card, or at the European table, every hand against a natural has a row too.
    """

    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"),)

    run_id = key("The run.")
    round_no = key("The round.")
    seat = key("The player.")
    hand_no = key("The hand's number at its seat, in the order played.")
    first_position = required(int, "The `draws.position` of its first card.")
    card_count = required(int, "Its number of cards.")
    total = required(int, "Its final total.")
    stake_cents = required(int, "The bet on it, with any double.")
    net_cents = required(int, "What it won; negative for a loss.")
    actions = required(str, "The choices made for it, as words in order.")


class BlackjackShoeRow(Model, table="blackjack_shoes", clustered=True):
    """Blackjack: the shoe as a round's bets were made. Plain classroom runs have no rows."""

    __table_args__ = (child_of("rounds", "run_id", "round_no"),)

    run_id = key("The run.")
    round_no = key("The round.")
    cards_left = required(int, "The cards in the shoe.")
    running_count = required(int, "The Hi-Lo running count since the shuffle.")
    true_count = required(int, "The running count per 52 cards left, rounded down.")
    shuffled_after = optional(
        int,
        "How many of the round's cards were out at a shuffle: 0 before the deal, NULL for none.",
    )


class BlackjackInsuranceRow(Model, table="blackjack_insurance", clustered=True):
    """Blackjack: a seat's insurance in one round."""

    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"),)

    run_id = key("The run.")
    round_no = key("The round.")
    seat = key("The player.")
    stake_cents = required(int, "Half the bet, rounded down.")
    net_cents = required(int, "What it won; negative for a loss.")


class BlackjackCountRow(Model, table="blackjack_counts", clustered=True):
    """Blackjack: the count at a seat's bet, and the round's result for one unit bet.

    A seat with a plan has a row for every round. Any other has one where it insured or sat out.
    """

    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"),)

    run_id = key("The run.")
    round_no = key("The round.")
    seat = key("The player.")
    count = required(int, "The count that its bets follow; with no plan, the Hi-Lo true count.")
    tenths_won = required(
        int, "What its hands and insurance won, or would have won, in tenths of the bet."
    )


class DouDizhuPlayRow(Model, table="doudizhu_plays", clustered=True):
    """Dou Dizhu: one turn, which is a play or a pass."""

    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"),)

    run_id = key("The run.")
    round_no = key("The deal.")
    play_no = key("The turn's number within the deal.")
    seat = required(int, "The player.")
    pattern = required(str, "The play's pattern, or `pass`.")
    cards = required(str, "Its cards in rank order; empty for a pass.")
    low_value = required(int, "The value of its body's lowest rank; 0 for a pass.")
    length = required(int, "The number of ranks in its body; 0 for a pass.")


class DouDizhuBidRow(Model, table="doudizhu_bids", clustered=True):
    """Dou Dizhu with bidding: one turn of the auction."""

    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"),)

    run_id = key("The run.")
    round_no = key("The deal.")
    bid_no = key("The turn's number within the auction.")
    seat = required(int, "The player.")
    bid = required(int, "1, 2 or 3; 0 for a pass.")


class DouDizhuScoreRow(Model, table="doudizhu_scores", clustered=True):
    """Dou Dizhu with bidding: one player's points for one deal. In a void deal, all is 0."""

    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"),)

    run_id = key("The run.")
    round_no = key("The deal.")
    seat = key("The player.")
    is_landlord = required(bool, "1 if they won the auction.")
    bid = required(int, "The deal's winning bid.")
    is_spring = required(bool, "1 if the peasants never played, or the landlord only once.")
    stake = required(int, "The bid, doubled for each bomb or rocket, and for a spring.")
    points = required(int, "What they won; negative for a loss.")


class MahjongMoveRow(Model, table="mahjong_moves", clustered=True):
    """Mahjong played out: one move after the deal. Letting a discard pass is no move."""

    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"),)

    run_id = key("The run.")
    round_no = key("The game.")
    move_no = key("The move's number within the game.")
    seat = required(int, "The player.")
    action = required(
        str,
        "`draw`, `replacement` from the far end, `discard`, `chow`, `pung`, `kong`, "
        "`concealed kong`, `added kong` or `win`.",
    )
    tile = required(str, "The tile drawn, discarded, claimed, declared or won on, such as `5p`.")
    meld = optional(str, "The meld that it made, such as `456p`.")


class MahjongHandRow(Model, table="mahjong_hands", clustered=True):
    """Mahjong played out: how one player's game ended."""

    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"),)

    run_id = key("The run.")
    round_no = key("The game.")
    seat = key("The player.")
    concealed = required(str, "The tiles outside their melds, with any that they won on.")
    melds = required(str, "Their melds in the order made, such as `456p 1111z`.")
    turns = required(int, "Their discards, and one more if they won.")
    turns_to_ready = optional(int, "Their turns until 13 tiles were ready; NULL if never.")
    won_by = optional(str, "`self-draw` or `discard`; NULL unless they won.")
    dealt_in = required(bool, "1 if someone won on their discard.")


def definition_columns() -> list[ColumnClause[Any]]:
    """Make the columns that hold a `GameDefinition`, which runs, sweeps and tournaments store."""
    return [
        required(str, "The game's name as people read it.", name="title"),
        optional(
            str,
            "The file that it was loaded from; NULL for an installed package's game.",
            name="file",
        ),
        required(str, "That file's text, which is never run.", name="source"),
        required(
            dict, "Each module and data file that it uses from beside it, by path.", name="modules"
        ),
        required(str, "The hash of the source and the modules together.", name="sha256"),
        required(list, "The names of its counters.", name="counters"),
        optional(str, "The counter by which players are ranked, if any.", name="goal"),
        required(int, "How many of the last seats only hold cards.", name="house_seats"),
        required(bool, "1 if players want the goal low.", name="lower_is_better"),
        optional(dict, "The numbers of each team's seats; NULL if it has no teams.", name="teams"),
    ]


class RunGameRow(Model, table="run_games"):
    """The game of a run, if it is not built in."""

    __table_args__ = definition_columns()

    run_id = key("The run.", ForeignKey("runs.id", ondelete="CASCADE"))


class DecisionRow(Model, table="decisions", clustered=True):
    """A user's game: one choice of one player."""

    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"),)

    run_id = key("The run.")
    round_no = key("The round.")
    decision_no = key("The decision's number within the round.")
    seat = required(int, "The player.")
    action = required(str, "What they chose.")


class HandCountRow(Model, table="hand_counts", clustered=True):
    """A user's game: the value of one of its counters in one hand. A count of 0 has no row.

    For an average, use the view `hand_count_details`, which has those too.
    """

    __table_args__ = (child_of("hands", "run_id", "round_no", "seat"),)

    run_id = key("The run.")
    round_no = key("The round.")
    seat = key("The player.")
    counter = required(str, "The counter's name.", primary_key=True)
    amount = required(int, "Its count.")
