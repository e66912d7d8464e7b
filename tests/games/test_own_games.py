"""Games that users write, from a file, from Python and from an installed package."""

import ast
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import jackblack_db as api
from jackblack_db.core.shuffle import Stream
from jackblack_db.engine.declaration import TAKEN_BY_OPTIONS
from scripts.generate_docs import command_contexts
from tests.games.examples import rows_of_run
from tests.helpers import DB, ROOT, finish, query, scalar, start, write

KUHN = ("game", "simulate", "kuhn.py", "--seed=1")
ALWAYS_BETS = "def decide(view):\n    return view.legal[-1]\n"
SMALL_GAME = """\
import jackblack_db as jb
def play(trial):
    first, second = trial.seats
    {}
    trial.end_round(first)
GAME = jb.Game("small", jb.playing_cards({{"2": 2}}), play=play, counters=["n"], {})
"""


@pytest.fixture(autouse=True)
def _starters(_in_empty_folder):
    for name in ("baccarat", "kuhn"):
        write(f"{name}.py", (ROOT / f"data/games/{name}.py").read_text("utf-8"))


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize("name", ["baccarat", "kuhn"])
def test_a_starter_is_short_and_imports_only_the_package(cli, name):
    source = cli("game", "new", name).out
    imports = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Import | ast.ImportFrom)]
    assert list(map(ast.unparse, imports)) == ["import jackblack_db as jb"]
    assert len(source.splitlines()) <= 90
    assert "--force" in cli("game", "new", name, "--output", f"{name}.py", code=2).err


@pytest.mark.slow
def test_baccarat_gives_the_known_chances(cli):
    player, banker = cli(
        "game", "sweep", "baccarat.py", "--trials=60000", "--seed=1", "--format=json"
    ).json
    assert (player["name"], banker["name"]) == ("Player", "Banker")
    assert player["win_low"] < 0.446247 < player["win_high"]
    assert banker["win_low"] < 0.458597 < banker["win_high"]


def test_baccarat_draws_by_the_tableau(cli):
    """A wrong cell would shift the chances by less than a sample of this size could show."""
    # For Banker's 0 to 7, whether to draw against a third card of 0 to 9.
    tableau = ["DDDDDDDDDD"] * 3 + [
        "DDDDDDDD-D",
        "--DDDDDD--",
        "----DDDD--",
        "------DD--",
        "-" * 10,
    ]
    cli("game", "simulate", "baccarat.py", "--trials=4000", "--seed=1", "--quiet")
    cells = set()
    for coup in api.report(api.open(), rounds=True)["rounds"]:
        player, banker = ([card["value"] for card in hand["cards"]] for hand in coup["hands"])
        first, second = sum(player[:2]) % 10, sum(banker[:2]) % 10
        assert (len(player) == 3) == (first <= 5 and second < 8)
        if len(player) == 3:
            assert (len(banker) == 3) == (tableau[second][player[2]] == "D")
            cells.add((second, player[2]))
        else:
            assert (len(banker) == 3) == (second <= 5 and first < 8)
    assert len(cells) == 80


@pytest.mark.slow
def test_in_kuhn_poker_between_random_players_the_first_seat_wins_9_in_16(cli):
    first, _ = cli("game", "sweep", "kuhn.py", "--seed=1", "--trials=20000", "--format=json").json
    assert first["win_low"] < 0.5625 < first["win_high"]
    assert first["average_chips_low"] < 0.125 < first["average_chips_high"]


def test_its_cards_are_those_of_the_documented_shuffle(cli):
    cli("game", "simulate", "baccarat.py", "--decks=1", "--seed=7", "--trials=3")
    for trial_no in (1, 2, 3):
        dealt = (
            "SELECT card_no FROM draws WHERE round_no = ? AND position < 3 ORDER BY position, seat"
        )
        assert [n for (n,) in query(dealt, trial_no)] == Stream(7, trial_no).shuffled(range(1, 53))[
            :4
        ]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_sweeps_figures_are_those_of_its_stored_runs(cli, jobs):
    write("mine.py", ALWAYS_BETS)
    varied = ("--vary=Player2=honest,mine.py", "--vary=bet=1,3")
    sweep = ("game", "sweep", "kuhn.py", *varied, "--trials=400", "--seed=1", "--format=json")
    for row in cli(*sweep, f"--jobs={jobs}").json[::2]:
        cli(*shlex.split(row["command"])[1:], "--quiet")
        stored = api.report(api.open())["tally"][0]
        for key in ("wins", "losses", "win_rate", "average_chips"):
            assert row[key] == pytest.approx(stored[key])
    checked = cli("verify", "--sweep=1", "--game-file=kuhn.py", "--strategy=mine.py")
    assert "Sweep 1 is sound" in checked.out


def test_a_strategy_sees_its_own_cards_the_history_and_what_the_game_shows():
    views = []
    players = {"Player2": lambda view: views.append(view) or view.legal[0]}
    api.simulate(api.open(), api.game_setup("kuhn.py", players, trials=20, seed=1, ante=2))
    held = query("SELECT face FROM draw_details WHERE seat = 2 ORDER BY round_no")
    assert [tuple(card.face for card in view.cards) for view in views] == held
    opened = query("SELECT seat, action FROM decisions WHERE decision_no = 1")
    assert [view.history for view in views] == [(decision,) for decision in opened]
    assert {(view.pot, view.legal) for view in views} == {
        (4, ("check", "bet")),
        (5, ("fold", "call")),
    }


def test_without_its_file_a_run_is_still_listed_reported_exported_and_merged(cli):
    write("kuhn.py", Path("kuhn.py").read_text("utf-8") + "open('ran', 'w').close()\n")
    write("mine.py", ALWAYS_BETS)
    printed = cli(*KUHN, "--player=Player1=mine.py", "--trials=40", "--full").out
    swept = cli("game", "sweep", "kuhn.py", "--vary=Player1=random,honest", "--trials=40").out
    source = Path("kuhn.py").rename("away.py").read_text("utf-8")
    Path("ran").unlink()

    assert "not replayed" in cli("merge", DB, "--db=other.db", "--verify").err
    for db in (f"--db={DB}", "--db=other.db"):
        assert cli("report", 1, "--full", db).out == printed
        assert cli("sweeps", "show", 1, db).out == swept
    assert "chips" in cli("runs", "--game=kuhn").out
    assert "average chips" in cli("compare", 1).out
    assert "Kuhn poker, run 1" in cli("report", 1, "--format=html").out
    assert source in cli("show", 1, "--source").out
    cli("export", 1, "--output=out")
    assert {"decisions", "hand_counts", "run_games"} <= {
        path.stem for path in Path("out").iterdir()
    }
    assert "nothing to repair" in cli("db", "repair").out
    assert words(cli("verify").out).count("No card or result was replayed") == 2
    assert not Path("ran").exists()
    assert cli("verify", "--game-file=away.py").out.count("is sound") == 3


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE decisions SET action = 'check' WHERE decision_no = 1",
        "DELETE FROM decisions WHERE round_no = 3",
        "UPDATE hand_counts SET amount = 9 WHERE round_no = 3",
        "UPDATE draws SET card_no = card_no % 3 + 1 WHERE round_no = 3",
        "UPDATE run_games SET source = source || ' '",
    ],
)
def test_verify_finds_a_changed_row(cli, change):
    cli(*KUHN, f"--player=Player1={write('mine.py', ALWAYS_BETS)}", "--trials=9")
    cli("verify", 1, "--game-file=kuhn.py")
    query(change)
    assert "FAILS" in cli("verify", 1, "--game-file=kuhn.py", code=1).out


def test_an_edited_game_is_named_as_the_cause_and_cannot_resume(cli):
    sweep = ("game", "sweep", "kuhn.py", "--vary=ante=1,2", "--trials=5", "--seed=1")
    cli(*KUHN, "--trials=9")
    whole, source = cli(*sweep).out, Path("kuhn.py").read_text("utf-8")
    for again in (("game", "sweep", "kuhn.py", "--resume", 1), (*sweep, "--resume")):
        for table in ("sweep_counts", "sweep_samples", "sweep_points"):
            query(f"DELETE FROM {table} WHERE point_no = 2")
        assert "game sweep kuhn.py --resume 1" in cli("sweeps", "show", 1).out
        write("kuhn.py", source.replace("total > second", "total < second"))
        assert "has changed since the sweep began" in cli(*again, code=2).err
        assert "source has changed" in cli("verify", 1, "--game-file=kuhn.py", code=1).out
        write("kuhn.py", source)
        assert cli(*again).out == whole


def test_a_game_that_nobody_knows_is_not_damaged(cli):
    cli("war", "simulate", "--max-turns=9", "--seed=1")
    cli("war", "sweep", "--max-turns=9", "--trials=2")
    tallies = query("SELECT * FROM tallies")
    query("UPDATE runs SET game = 'chess'")
    query("UPDATE sweep_details SET game = 'chess'")
    for command in (
        "runs --game=chess",
        "sweeps",
        "show 1",
        "report 1",
        "export 1 -o out",
        "db repair",
    ):
        assert "damaged" not in "".join(cli(*command.split()))
    assert "does not know the game 'chess'" in words(cli("verify").out)
    assert "does not know" in cli("sweeps", "show", 1, code=2).err
    cli("merge", DB, "--db=other.db")
    assert Path("out/war_draws.csv").exists()
    assert query("SELECT * FROM tallies", db="other.db") == tallies


@pytest.mark.parametrize("command", ["simulate", "sweep"])
@pytest.mark.parametrize(
    ("in_play", "declared", "line", "cause"),
    [
        ("1 / 0", "", 4, "ZeroDivisionError"),
        ("first.draw(", "", 4, "SyntaxError"),
        ("[first.draw() for _ in range(5)]", "", 4, "No card is left"),
        ("first.totl = 3", "", 4, "no attribute 'totl'"),
        ("first.total = 2.5", "", 4, "A total must be a whole number"),
        ("first.choose('hit')", "", 4, "takes a list of texts"),
        ("first.choose({'a', 'b'})", "", 4, "takes a list of texts"),
        ("first.choose(['a'], seat=1)", "", 4, "has a `seat` already"),
        ("first.count('chips')", "", 4, "Add 'chips' to the game's `counters`"),
        ("trial.end_round(1)", "", 4, "takes seats"),
        ("trial.end_round(first, ties=first)", "", 4, "both win and tie"),
        ("second.choose(['a'])", "house_seats=1", 4, "is a house seat"),
        ("while True: first.count('n'); trial.end_round()", "", 4, "Does it ever end?"),
        ("return first.draw()", "", None, "without calling `trial.end_round`"),
        ("import random; first.total = random.randrange(9999)", "", None, "trial.random"),
        ("pass", "seats='AB'", 6, "`seats` must be a list of names"),
        ("pass", "seats=['A', 'A']", 6, "used twice"),
        ("pass", "goal='chips'", 6, "not among the `counters`"),
        ("pass", "rules={'decks': 1}", 6, "extends RuleSet"),
        ("pass", "house_seats=2", 6, "at least one player"),
        ("pass", "players=2", 6, "unexpected keyword argument 'players'"),
    ],
)
def test_a_mistake_gets_its_line_and_cause_and_stores_nothing(
    cli, monkeypatch, command, in_play, declared, line, cause
):
    monkeypatch.setattr("jackblack_db.engine.plain.trial.MAX_STEPS_PER_TRIAL", 100)
    write("mine.py", SMALL_GAME.format(in_play, declared))
    error = cli("game", command, "mine.py", "--trials=3", code=2).err
    assert cause in error
    assert line is None or f'File "mine.py", line {line}' in error
    assert "jackblack_db/" not in error
    assert not DB.exists() or query("SELECT 1 FROM runs UNION SELECT 1 FROM sweeps") == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("GAME =", "game =", "defines no GAME"),
        ('name="kuhn"', 'name="war"', "taken by a built-in game"),
        ('name="kuhn"', 'name="Kuhn poker"', "a word of small letters"),
        ("    bet: int", "    seed: int", "'seed' in the rules is taken"),
        ("    bet: int", "    bet", 'bet: int = rule(1, "Its help.")'),
        ("    bet: int", "    read: int", "'read' is taken"),
        ("    bet: int", "    odd: int\n    bet: int", "odd: int = rule("),
        ("bet: int = jb.rule(1", "bet: int = jb.rule([1]", "A rule's default is a number"),
        ('counters=["chips"]', 'counters=["chips", "wins"]', "'wins' in `counters` is taken"),
        ('"J": 1', '"J": 0.5', "must be a whole number"),
        (
            'cards=jb.playing_cards({"J": 1, "Q": 2, "K": KING}, suits=["spades"])',
            'cards="JQK"',
            "must be a Card",
        ),
    ],
)
def test_a_faulty_declaration_is_explained(cli, old, new, cause):
    write("kuhn.py", Path("kuhn.py").read_text("utf-8").replace(old, new))
    error = cli(*KUHN, code=2).err
    assert cause in error
    assert set(re.findall('File "(.*)"', error)) <= {"kuhn.py"}


@pytest.mark.parametrize(
    ("players", "outcome"),
    [
        ("B=random", "A B Board"),
        ("X Y Z", "X Y Z Board"),
        ("A B Board", "A B Board"),
        ("B A", "Warning: B plays in the seat that the game calls A"),
        ("Board A B", "Board is a house seat"),
        ("Board=random", "Board is a house seat"),
        ("a=random", "Did you mean A?"),
        ("X", "its own seats, which are A, B"),
        ("mine.py", "as in --player A=mine.py"),
        ("random", "as in --player A=random"),
    ],
)
def test_players_are_seated_as_meant_or_else_told_why_not(cli, players, outcome):
    source = SMALL_GAME.format("pass", "seats=['A', 'B', 'Board'], house_seats=1, table_sizes=[4]")
    write("game.py", source.replace("first, second =", "first, *_ ="))
    is_seated = outcome.endswith(" Board") or outcome.startswith("Warning")
    options = (f"--player={player}" for player in players.split())
    done = cli("game", "simulate", "game.py", *options, code=0 if is_seated else 2)
    seated = " ".join(api.get_run(api.open()).names.values()) if is_seated else ""
    assert outcome == seated or outcome in done.err


def test_no_rule_can_take_the_name_of_an_option():
    for context in command_contexts():
        if context.command_path in ("jackblack-db game simulate", "jackblack-db game sweep"):
            names = {name for p in context.command.params for name in (p.name, p.opts[0])}
            assert {name.lstrip("-").replace("-", "_") for name in names} <= TAKEN_BY_OPTIONS


def test_each_kind_of_rule_is_an_option_an_axis_and_part_of_the_repeat_command(cli):
    rules = """
class Rules(jb.RuleSet):
    jokers: bool = jb.rule(False, "Whether there are jokers.")
    rake: float = jb.rule(1, "The house's share.", within=(0, 1))
    trumps: str = jb.rule("none", "The suit that wins.", choices=["none", "hearts"])
    hand_size: int = 3
"""
    counting = "first.total = 100 * trial.rules.jokers + int(10 * trial.rules.rake)"
    write(
        "mine.py",
        SMALL_GAME.format(counting, "rules=Rules").replace("def play", f"{rules}def play"),
    )
    assert "Whether there are jokers." in cli("game", "simulate", "mine.py", "--help").out
    cli("game", "simulate", "--jokers", "yes", "--quiet", "mine.py", "--rake=0.25", "--hand-size=4")
    cli(*shlex.split(cli("show", 1, "--format=json").json["command"])[1:])
    assert query("SELECT total FROM hands WHERE seat = 1") == [(102,), (102,)]
    assert rows_of_run(1) == rows_of_run(2)
    assert api.get_run(api.open(), 2).rules == {
        "jokers": True,
        "rake": 0.25,
        "trumps": "none",
        "hand_size": 4,
    }
    cli("game", "sweep", "mine.py", "--vary=jokers=yes,no", "--vary=rake=0.1,1", "--trials=2")
    for mistake in ("--rake=2", "--jokers=maybe", "--trumps=clubs"):
        assert mistake.partition("=")[0] in cli("game", "simulate", "mine.py", mistake, code=2).err


def test_a_house_seat_holds_cards_but_has_no_result_and_never_moves(cli):
    source = SMALL_GAME.format("board.draw()", "seats=['A', 'B', 'Board'], house_seats=1")
    write("mine.py", source.replace("first, second =", "first, second, board ="))
    cli("game", "simulate", "mine.py", "--player=Ann", "--player=Bob")
    assert query("SELECT name, card_count, outcome FROM hand_details") == [
        ("Ann", 0, "win"),
        ("Bob", 0, "loss"),
        ("Board", 1, None),
    ]
    assert scalar("SELECT count(*) FROM tallies") == 2
    rows = cli("game", "sweep", "mine.py", "--rotate-seats", "--trials=2", "--format=json").json
    assert [(row["name"], row["win_rate"]) for row in rows] == [("A", 0.5), ("B", 0.5)]


def test_a_shuffle_in_mid_round_leaves_out_the_cards_that_are_held(cli):
    drawing = "first.draw(); first.draw(); trial.shuffle(); second.draw(); second.draw()"
    cli("game", "simulate", write("mine.py", SMALL_GAME.format(drawing, "")), "--trials=20")
    assert query("SELECT DISTINCT count(DISTINCT card_no) FROM draws GROUP BY round_no") == [(4,)]


def test_python_takes_the_game_itself_and_sends_it_to_workers():
    def play(trial):
        high, _ = sorted(trial.seats, key=lambda seat: -seat.draw().value)
        print("dealt")
        trial.end_round(high)

    game = api.Game("cut", api.playing_cards({"2": 2, "3": 3}, ["clubs"]), play=play)
    setup = api.game_setup(game, trials=2000, seed=1)
    run = api.simulate(api.open(), setup)
    swept = api.sweep(api.open(), setup, {}, jobs=2).rows
    assert [row["wins"] for row in swept] == [
        row["wins"] for row in api.report(api.open())["tally"]
    ]
    assert "seat.draw().value" in run.definition.source
    assert [finding.is_partial for finding in api.verify(api.open(), games=[game])] == [False] * 3


def test_an_installed_game_may_import_scipy():
    """Numba imports SciPy too if it is there, so this must not be hidden to save that time."""
    for folder in ("site/scipy", "site/small-1.dist-info"):
        Path(folder).mkdir(parents=True)
    write("site/scipy/__init__.py", "")
    write("site/scipy/stats.py", "ANSWER = 42")
    write("site/small-1.dist-info/METADATA", "Name: small\nVersion: 1\n")
    write("site/small-1.dist-info/entry_points.txt", "[jackblack_db.games]\nsmall = small:GAME\n")
    game = SMALL_GAME.format("first.total = scipy.stats.ANSWER", "")
    write("site/small.py", f"import scipy.stats\n{game}")
    finish(start("small", "simulate", env={"PYTHONPATH": "site"}))
    assert scalar("SELECT total FROM hands WHERE seat = 1") == 42


@pytest.mark.slow
def test_an_installed_package_registers_its_game_by_entry_point():
    Path("example").mkdir()
    Path("kuhn.py").rename("example/kuhn_poker.py")
    write(
        "example/pyproject.toml",
        """
        build-system = {requires = ["hatchling"], build-backend = "hatchling.build"}
        [project]
        name = "kuhn-poker"
        version = "1"
        entry-points."jackblack_db.games" = {kuhn = "kuhn_poker:GAME", broken = "missing:GAME"}
        [tool.hatch.build.targets.wheel]
        only-include = ["kuhn_poker.py"]
        """,
    )
    install = ("pip", "install", "--no-index", "--no-build-isolation", "--target=site", "./example")
    subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)

    def run(*arguments, code=0):
        path = os.pathsep.join(["site", os.environ.get("PYTHONPATH", "")]).rstrip(os.pathsep)
        return finish(start(*arguments, env={"PYTHONPATH": path}), code)

    assert "the installed game kuhn" in run("--help").out
    report = run("kuhn", "simulate", "--bet=2", "--seed=1").out
    assert report.startswith("Kuhn poker: 1 trial, seed 1, ante 1, bet 2.")
    assert (
        "jackblack-db kuhn simulate"
        in run("kuhn", "sweep", "--trials=2000", "--jobs=2", "--commands").out
    )
    assert run("verify").out.count("is sound") == 3
    assert "No module named 'missing'" in run("broken", "simulate", code=2).err

    assert finish(start("report", 1)).out == report
    assert "kuhn is not installed" in finish(start("verify", 1)).out
