"""What made a result: its game, players, rules, trials and seed, in the words that people see."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from jackblack_db.core.runs import SHORT_FINGERPRINT, Player, Record, Run, describe_player
from jackblack_db.core.text import counted
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import Stored, game_of
from jackblack_db.stats.measures import NO_FIGURE

_Value = TypeVar("_Value")


class Inputs(NamedTuple):
    """`sample` has the game, deck, seed and trials. Its keys and those of `rules` are headings."""

    sample: Mapping[str, str]
    rules: Mapping[str, str]
    players: Sequence[Player]
    has_other_players: bool = False
    """Whether `players` are only those that several tables share."""

    @property
    def facts(self) -> dict[str, str]:
        """Every input under a heading of its own."""
        seats = {f"seat {n}": describe_player(player) for n, player in enumerate(self.players, 1)}
        return {**self.sample, **self.rules, **seats}

    @property
    def sentences(self) -> list[str]:
        """Every input, in a sentence each for the sample, the players and the rules."""
        players = list(map(describe_player, self.players))
        others = ["and others that differ"] if players and self.has_other_players else []
        parts = {
            "Played": _listed(self.sample),
            "Players": "; ".join(players + others),
            "Rules": _listed(self.rules),
        }
        return [f"{heading}: {text}." for heading, text in parts.items() if text]


def run_inputs(run: Run, *, with_unused: bool = False) -> Inputs:
    game = game_of(run)
    sample = game_inputs(run)
    fingerprint = run.deck_fingerprint[:SHORT_FINGERPRINT]
    sample |= {
        "deck": f"{run.deck_source} ({counted(run.deck_size, 'card')}, {fingerprint})",
        "seed": "none (file order)" if run.seed is None else str(run.seed),
        "trials": str(run.trials),
    }
    return Inputs(
        sample, every_rule(game, run.rules, None if with_unused else run.players), run.players
    )


def game_inputs(stored: Stored) -> dict[str, str]:
    """The game's name, and for a user's game, its file and the hash of its source."""
    found = {"game": game_of(stored).shown_name}
    if own := stored.definition:
        found["game file"] = f"{own.file or 'installed'} ({own.sha256[:SHORT_FINGERPRINT]})"
    return found


def every_rule(game: Game, stored: Record, players: Sequence[Player] | None) -> dict[str, str]:
    """The stored rules, and also those that were left unstored at their usual values.

    Given the `players`, it leaves out an unstored rule that can have no effect at their table. It
    then also leaves out a rule such as `bidding` while that is off.
    """
    declared = [rule for rule in game.rules.offered() if not rule.is_shorthand]
    known = {rule.key: stored[rule.key] for rule in declared if rule.key in stored}
    unused = set() if players is None else set(game.rules.read(known).unused(players))
    if players is not None and game.variant:
        unused.add(game.variant.rule)
    usual = {r.key: r.default for r in declared if r.key in stored or r.name not in unused}
    return _under_headings(usual | stored)


def unusual_rules(game: Game, stored: Record) -> dict[str, str]:
    """Only the rules that someone must have asked for."""
    usual = {rule.key: rule.default for rule in game.rules.declared()}
    for rule in game.rules.declared():
        usual |= rule.presets.get(stored.get(rule.key, ""), {})
    return _under_headings({k: v for k, v in stored.items() if k not in usual or usual[k] != v})


def shared_inputs(each: Sequence[Inputs]) -> Inputs:
    """What these have in common. Of a player, that may be the bets and not the strategy."""
    players = []
    for first, *others in zip(*(inputs.players for inputs in each), strict=False):
        if any(other.name != first.name for other in others):
            break
        max_hit = first.max_hit if all(o.max_hit == first.max_hit for o in others) else None
        settings = shared([player.settings or {} for player in (first, *others)])
        players.append(Player(first.name, max_hit, settings))
    has_others = any(len(inputs.players) > len(players) for inputs in each)
    sample, rules = shared([i.sample for i in each]), shared([i.rules for i in each])
    return Inputs(sample, rules, players, has_others)


def shared(each: Sequence[Mapping[str, _Value]]) -> dict[str, _Value]:
    first, *others = each
    return {k: v for k, v in first.items() if all(k in o and o[k] == v for o in others)}


def differing_inputs(each: Sequence[Inputs]) -> dict[str, list[str]]:
    """Map each input that differs to its values. A seat that is empty has `NO_FIGURE`."""
    facts = [inputs.facts for inputs in each]
    names = dict.fromkeys(name for own in facts for name in own)
    table = {name: [own.get(name, NO_FIGURE) for own in facts] for name in names}
    return {name: values for name, values in table.items() if len(set(values)) > 1}


def _under_headings(rules: Record) -> dict[str, str]:
    return {k.replace("_", " "): "none" if v is None else str(v) for k, v in rules.items()}


def _listed(facts: Mapping[str, str]) -> str:
    return ", ".join(
        value if name == "game" else f"{name} {value}" for name, value in facts.items()
    )
