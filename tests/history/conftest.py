import pytest

from tests.helpers import write


@pytest.fixture
def history(cli):
    """Runs 1 to 3, of 10, 2 and 1 trials. The last has a deck of its own."""
    ann_and = ("--player", "Ann=24", "--player")
    cli("simulate", *ann_and, "Bob=27", "--trials=10", "--seed=1", "--label=ten", "--tag=a")
    cli("simulate", *ann_and, "Cy=5", "--trials=2", "--seed=1", "--tag=a", "--tag=b, c")
    cli("simulate", write("small.deck", "N 9\nW fig\nS = 2 12\nN 15"), "--note=x")
