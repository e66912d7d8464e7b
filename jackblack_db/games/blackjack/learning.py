"""Blackjack for a learning agent. It makes the moves, and the seat's BET makes the bets."""

from jackblack_db.core.runs import Setup
from jackblack_db.engine.learning import Encoding, Feature, Learning
from jackblack_db.games.blackjack.play.engine import trial_player
from jackblack_db.games.blackjack.play.questions import BlackjackView
from jackblack_db.games.blackjack.rules import TARGET, Rules

# The first two have the numbers that Gymnasium's own Blackjack gives them.
_ACTIONS = ("stand", "hit", "double", "split", "surrender")
# Only the last card or two of a shoe could give a true count beyond this.
_FURTHEST_TRUE_COUNT = 52


def _encoding(setup: Setup) -> Encoding:
    cards = len(setup.deck)
    features = [
        Feature("total", 0, TARGET),
        Feature("dealer_shows", 0, 11),
        Feature("soft", 0, 1),
        Feature("card_count", 0, TARGET),
        Feature("true_count", -_FURTHEST_TRUE_COUNT, _FURTHEST_TRUE_COUNT),
        Feature("running_count", -cards, cards),
        Feature("cards_left", 0, cards),
    ]
    return Encoding(_ACTIONS, features, _observe)


def _observe(view: BlackjackView) -> tuple[float, ...]:
    if abs(true_count := view.true_count) > _FURTHEST_TRUE_COUNT:
        true_count = _FURTHEST_TRUE_COUNT if true_count > 0 else -_FURTHEST_TRUE_COUNT
    hand = view.total, view.dealer_shows, int(view.soft), len(view.cards)
    return *hand, true_count, view.running_count, view.cards_left


def _illegal_reward(setup: Setup) -> float:
    """One bet less than the worst round, in which every hand is doubled and lost."""
    rules = Rules.read(setup.rules)
    return -1.0 - rules.split_hands * (1 if rules.double == "none" else 2)


LEARNING = Learning(_encoding, trial_player, _illegal_reward)
