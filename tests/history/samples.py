"""A database with rows in every table and view."""

from jackblack_db.cli.main import run
from tests.games.examples import SMALL


def store_every_game(path):
    commands = [f"{command} --trials=3 --quiet" for command in SMALL.values()]
    commands += ["war simulate --quiet", "sweep --vary=Dealer=24-25 --trials=30"]
    commands += ["tournament 20 25 --trials=3"]
    game = path.with_name("kuhn.py")
    assert run(["game", "new", "kuhn", "--output", str(game)]) == 0
    commands += [f"game simulate {game} --trials=3 --quiet"]
    for command in commands:
        assert run([*command.split(), "--seed=1", "--db", str(path)]) == 0
    return path
