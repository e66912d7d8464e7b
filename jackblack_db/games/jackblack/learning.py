"""JackBlack for a learning agent."""

from functools import partial

from jackblack_db.core.runs import Setup
from jackblack_db.engine.learning import Encoding, Feature, Learning
from jackblack_db.games.jackblack.engine import trial_player
from jackblack_db.games.jackblack.loop import EMPTY_HAND, add_card, has_bit, sums_within
from jackblack_db.games.jackblack.rules import Rules, high_value, low_value
from jackblack_db.games.jackblack.strategies import HIT, STAND, JackBlackView


def _encoding(setup: Setup) -> Encoding:
    rules = Rules.read(setup.rules)
    features = [
        *(Feature(name, 0, rules.target) for name in ("total", "lowest", "to_beat")),
        Feature("seat", 0, len(setup.players)),
        *(Feature(f"can_make_{total}", 0, 1) for total in range(1, rules.target)),
    ]
    return Encoding((STAND, HIT), features, partial(_observe, rules))


def _observe(rules: Rules, view: JackBlackView) -> list[float]:
    """These are all that `best` goes by, so an agent can learn to equal it."""
    sums = 1 << view.total | 1 << view.lowest
    if rules.symbols == "mixed":
        sums, allowed = EMPTY_HAND, sums_within(view.target)
        for card in view.cards:
            sums = add_card(sums, low_value(card), high_value(card), allowed)
    can_make = [has_bit(sums, total) for total in range(1, rules.target)]
    return [view.total, view.lowest, view.to_beat, view.seat, *can_make]


LEARNING = Learning(_encoding, trial_player)
