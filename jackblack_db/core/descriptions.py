"""A run's inputs as plain data, as words and as command-line arguments."""

from dataclasses import asdict

from jackblack_db.core.runs import Player, Recipe, Record, Run, stored_fields

SHORT_FINGERPRINT = 12
"""How many digits of a hash are shown to people."""
FEWEST_FINGERPRINT_DIGITS = 8


def run_record(run: Run) -> Record:
    """Return the run as it appears in JSON."""
    players = [
        {"seat": seat, **stored_fields(player)} for seat, player in enumerate(run.players, 1)
    ]
    record = asdict(run) | {"players": players}
    if run.definition is None:
        del record["definition"]
    return record


def run_title(run: Run, game_name: str) -> str:
    return f"{game_name}, run {run.id}" + (f": {run.label}" if run.label else "")


def describe_player(player: Player) -> str:
    """Describe a player on one line, leaving out source code and shortening hashes."""
    traits = {"max hit": player.max_hit, **(player.settings or {})}
    traits.pop("source", None)
    for name in traits.keys() & {"sha256", "modules_sha256"}:
        traits[name] = str(traits[name])[:SHORT_FINGERPRINT]
    shown = [f"{name} {value}" for name, value in traits.items() if isinstance(value, int | str)]
    return ", ".join([player.name, *shown])


def sampling_arguments(recipe: Recipe) -> list[str]:
    """Return the options that repeat a run's seed and number of trials."""
    if recipe.seed is None:
        return []
    return ["--seed", str(recipe.seed), "--trials", str(recipe.trials)]
