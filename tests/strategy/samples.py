"""Strategies that are hard to carry to a worker. Each plays exactly like a built-in one."""

from pathlib import Path

from tests.helpers import write

BY_LIMIT = 'def decide(view):\n    return "hit" if view.total <= {} else "stand"\n'

FILES = {
    "low/mine.py": "from lib import LIMIT\n" + BY_LIMIT.format("LIMIT"),
    "low/lib/__init__.py": "from .numbers import LIMIT\n",
    "low/lib/numbers.py": "LIMIT = 12\n",
    "high/mine.py": "from lib import LIMIT\n" + BY_LIMIT.format("LIMIT"),
    "high/lib/__init__.py": "from .numbers import LIMIT\n",
    "high/lib/numbers.py": "LIMIT = 26\n",
    "shared/mine.py": "import notes\n" + BY_LIMIT.format("(notes.take(view) or notes.goal)"),
    "shared/notes.py": "def take(view):\n    global goal\n    goal = max(view.to_beat, 23)",
    "classes/mine.py": """
import time
class Mind:
    def choose(self, view):
        time.sleep(0)
        return "hit" if view.total <= goal else "stand"
def decide(view):
    global goal
    goal = max(view.to_beat, 21)
    return Mind().choose(view)
""",
    "late/mine.py": """
def decide(view):
    from tables.limits import LIMIT
    return "hit" if view.total <= LIMIT else "stand"
""",
    "late/tables/limits.py": "LIMIT = 18\n",
    "computed/mine.py": "import importlib\nlimits = importlib.import_module('lim' + 'its')\n"
    + BY_LIMIT.format("limits.LIMIT"),
    "computed/limits.py": "LIMIT = 20\n",
}
PLAYS_LIKE = {
    "low/mine.py": "12",
    "high/mine.py": "26",
    "shared/mine.py": "chase-23",
    "classes/mine.py": "chase-21",
    "late/mine.py": "18",
    "computed/mine.py": "20",
}


def write_samples():
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        write(name, text)


def outcomes(cli, strategies, *options):
    """The wins, ties and losses of each strategy in the last seat."""
    vary = f"--vary=JackBlack={','.join(strategies)}"
    done = cli("sweep", vary, "--trials=60", "--seed=1", "--format=json", *options)
    assert "Warning" not in done.err
    return [(row["wins"], row["ties"], row["losses"]) for row in done.json if row["seat"] == 2]
