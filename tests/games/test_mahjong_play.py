"""Whole games of Mahjong, audited from their stored rows, and played by every route."""

from collections import Counter, defaultdict, deque
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import pytest
from mahjong.agari import Agari

import jackblack_db as api
from jackblack_db.core.shuffle import Stream
from jackblack_db.games.mahjong.rules import DECK
from tests.helpers import query, scalar, write

FACES = [card.face for card in DECK.cards]
KINDS = [f"{n}{suit}" for suit in "mpsz" for n in range(1, 8 if suit == "z" else 10)]
SEATS = (1, 2, 3, 4)
SECRET = ("draw", "replacement", "concealed kong")


def tiles_in(text):
    return [digit + word[-1] for word in text.split() for digit in word[:-1]]


def is_complete(concealed):
    return Agari().is_agari([concealed[kind] for kind in KINDS])


class Audit:
    """Follows a game's stored moves with real tiles, and holds each move to the rules."""

    def __init__(self, seed, trial_no):
        self.wall = deque(Stream(seed, trial_no).shuffled(FACES))
        self.taken = {s: [self.wall.popleft() for _ in range(13 + (s == 1))] for s in SEATS}
        for seat, taken in self.taken.items():
            while sum(tile in KINDS for tile in taken) < 13 + (seat == 1):
                taken.append(self.wall.pop())
        self.hands = {s: Counter(t for t in taken if t in KINDS) for s, taken in self.taken.items()}
        self.flowers = [t for taken in self.taken.values() for t in taken if t not in KINDS]
        self.melds, self.hidden, self.pond = defaultdict(list), defaultdict(list), []
        self.last = (1, "draw")

    def make(self, seat, action, tile, meld):
        hand, (last_seat, last_action) = self.hands[seat], self.last
        if last_action == "discard":
            in_turn = [(last_seat + step) % 4 + 1 for step in range(3)]
            winners = [s for s in in_turn if is_complete(self.hands[s] + Counter(self.pond[-1:]))]
            assert winners[:1] == ([seat] if action == "win" else [])
            assert seat == in_turn[0] or (action in ("pung", "kong", "win") and seat in in_turn)
        else:
            assert seat == last_seat
            assert (action == "win") == (hand.total() % 3 == 2 and is_complete(hand))
        if action in ("draw", "replacement"):
            assert (action == "draw") == (last_action == "discard")
            assert tile == (self.wall.popleft() if action == "draw" else self.wall.pop())
            self.taken[seat].append(tile)
            self.flowers.append(tile) if tile not in KINDS else hand.update([tile])
        elif action == "discard":
            hand[tile] -= 1
            self.pond.append(tile)
            assert hand.total() + 3 * len(self.melds[seat]) == 13
        elif last_action == "discard":
            assert tile == self.pond.pop()
            hand[tile] += 1
        if meld:
            self.lay_down(seat, action, tiles_in(meld))
        assert min(hand.values()) >= 0
        self.last = seat, action

    def lay_down(self, seat, action, meld):
        if action == "added kong":
            self.melds[seat].remove(meld[1:])
            self.hands[seat].update(meld[1:])
        self.hands[seat].subtract(meld)
        self.melds[seat].append(meld)
        self.hidden[seat] += meld if action == "concealed kong" else []

    def check_that_no_tile_is_made_or_lost(self):
        held = [tile for hand in self.hands.values() for tile in hand.elements()]
        melded = [tile for melds in self.melds.values() for meld in melds for tile in meld]
        assert sorted([*self.wall, *self.pond, *self.flowers, *held, *melded]) == sorted(FACES)

    def seen_by(self, seat):
        """The tiles outside the seat's own hand and melds that it can see."""
        others = [s for s in SEATS if s != seat]
        melded = Counter(tile for s in others for meld in self.melds[s] for tile in meld)
        melded.subtract(tile for s in others for tile in self.hidden[s])
        return [*self.pond, *melded.elements()]

    def analysis(self, seat):
        melds = (f"[{' '.join(meld)}]" for meld in self.melds[seat])
        hand = " ".join([*self.hands[seat].elements(), *melds])
        return api.analyse_hand(hand, seen=self.seen_by(seat))


def by_game(columns, table):
    rows = query(f"SELECT round_no, {columns} FROM {table}")
    return {n: [row[1:] for row in own] for n, own in groupby(rows, itemgetter(0))}


def audit_the_run(seed, before_each_move=lambda *_: None):
    """Return how often each action was taken."""
    draws = by_game("seat, card_no", "draws")
    ends = by_game("seat, concealed, melds, won_by", "mahjong_hands")
    endings, actions = dict(query("SELECT trial_no, ending FROM trials")), Counter()
    for game, moves in by_game("seat, action, tile, meld", "mahjong_moves").items():
        audit = Audit(seed, game)
        for move in moves:
            before_each_move(audit, *move)
            audit.make(*move)
            audit.check_that_no_tile_is_made_or_lost()
            actions[move[1]] += 1
        assert len({card_no for _, card_no in draws[game]}) == len(draws[game])
        for seat, concealed, melds, won_by in ends[game]:
            assert [FACES[n - 1] for s, n in draws[game] if s == seat] == audit.taken[seat]
            assert Counter(tiles_in(concealed)) == audit.hands[seat]
            assert sorted(map(tiles_in, melds.split())) == sorted(audit.melds[seat])
            assert bool(won_by) == (audit.last == (seat, "win"))
            assert not won_by or is_complete(Counter(tiles_in(concealed)))
        assert endings[game] == ("won" if audit.last[1] == "win" else "wall")
        assert endings[game] == "won" or not audit.wall
    assert actions["win"] == scalar("SELECT sum(wins) FROM tallies")
    return actions


@pytest.mark.parametrize(
    ("players", "games"),
    [
        ({}, 15),
        (dict.fromkeys(("East", "South", "West", "North"), "random"), 15),
        pytest.param({"South": "random"}, 10_000, marks=pytest.mark.slow),
    ],
)
def test_every_move_is_legal_every_win_complete_and_no_tile_made_or_lost(players, games):
    api.simulate(api.open(), api.mahjong_setup(players, play_out="yes", trials=games, seed=5))
    actions = audit_the_run(5)
    assert actions["discard"] > 20 * games
    if games > 1_000:
        assert len(actions) == 9, "every kind of move came up"
        assert actions["win"] > 0.99 * games


def test_the_deal_is_the_same_whether_or_not_it_is_played_out(cli):
    for play_out in ("no", "yes"):
        cli("mahjong", "simulate", "--trials=5", "--seed=2", "--play-out", play_out)
    draws = "SELECT round_no, seat, position, card_no FROM draws WHERE run_id = ?"
    assert set(query(draws, 1)) < set(query(draws, 2))


def test_efficient_makes_the_discard_that_analyse_ranks_first_and_its_turns_are_counted():
    api.simulate(api.open(), api.mahjong_setup(play_out="yes", trials=12, seed=8))
    turns, ready, games = Counter(), {}, []

    def check(audit, seat, action, tile, _meld):
        if audit not in games:
            games.append(audit)
            ready.update(
                {(len(games), s): 0 for s in SEATS[1:] if not audit.analysis(s)["shanten"]}
            )
        hand = len(games), seat
        turns[hand] += action in ("discard", "win")
        if action == "discard":
            best = audit.analysis(seat)["discards"][0]
            assert tile == best["discard"]
        if action == "win" or (action == "discard" and best["shanten"] == 0):
            ready.setdefault(hand, turns[hand])

    audit_the_run(8, check)
    for *hand, stored, to_ready in query(
        "SELECT round_no, seat, turns, turns_to_ready FROM mahjong_hands"
    ):
        assert (stored, to_ready) == (turns[tuple(hand)], ready.get(tuple(hand)))


def test_a_view_has_what_its_seat_can_see_and_nothing_more():
    views = defaultdict(list)

    def decide(view):
        views[view.trial_no, len(view.history)].append(view)
        return view.random.choice([view.basic, view.legal[-1]])

    players = dict.fromkeys("ABCD", decide)
    api.simulate(api.open(), api.mahjong_setup(players, play_out="yes", trials=12, seed=4))
    made, checked = Counter(), []

    def check(audit, *_move):
        made[audit] += 1
        for view in views[len(made), made[audit] - 1]:
            own = [*audit.hands[view.seat].elements()]
            assert sorted(view.hand) == sorted(own)
            own += [tile for meld in audit.melds[view.seat] for tile in meld]
            seen = Counter(own + audit.seen_by(view.seat))
            assert view.unseen == {kind: 4 - seen[kind] for kind in KINDS}
            shown = [*view.hand, *(t for tiles in view.discards for t in tiles)]
            shown += [tile for melds in view.melds for meld in melds for tile in meld.tiles]
            assert Counter(shown) == seen
            assert all(m.tile not in KINDS for m in view.history if m.action in SECRET)
            assert (view.wall_left, view.shanten) == (
                len(audit.wall),
                audit.analysis(view.seat)["shanten"],
            )
            for discard in audit.analysis(view.seat)["discards"]:
                assert {
                    "discard": discard["discard"],
                    **view.outlook(discard["discard"]),
                } == discard
            checked.append(view)

    audit_the_run(4, check)
    assert len(checked) > 500


def test_the_report_gives_what_the_moves_show(cli):
    report = cli(
        "mahjong", "simulate", "--play-out=yes", "--trials=40", "--seed=1", "--player=West=random"
    )
    assert max(map(len, report.out.splitlines())) <= 80
    report = cli("report", 1, "--format=json").json
    wins = query("""SELECT w.seat, iif(b.action = 'discard', b.seat, NULL) FROM mahjong_moves w
        JOIN mahjong_moves b ON b.round_no = w.round_no AND b.move_no = w.move_no - 1
        WHERE w.action = 'win'""")
    for row in report["tally"]:
        own = [discarder for winner, discarder in wins if winner == row["seat"]]
        assert (row["wins"], row["self_drawn_wins"]) == (len(own), own.count(None))
        assert row["dealt_in"] == [discarder for _, discarder in wins].count(row["seat"])
        others = [seat for seat in SEATS if seat != row["seat"]]
        assert [won["times"] for won in row["won_on_discards"]] == list(map(own.count, others))
    assert report["analysis"]["wall_rate"] == pytest.approx(1 - len(wins) / 40)
    turns = scalar("SELECT avg(turns) FROM mahjong_hands WHERE won_by NOT NULL")
    assert report["analysis"]["turns_per_win"] == pytest.approx(turns)


def test_the_starter_gets_the_same_wins_by_every_route(cli):
    cli("strategy", "new", "mahjong", "--output=bot.py")
    table = ["--play-out=yes", "--trials=6", "--seed=3"]
    cli("mahjong", "simulate", *table, "--player=South=bot.py", "--player=North=random")
    swept = cli(
        "mahjong", "sweep", *table, "--vary=South=bot.py", "--player=North=random", "--format=json"
    ).json
    cli(
        "tournament",
        "bot.py",
        "efficient",
        "efficient",
        "random",
        "--game=mahjong",
        *table,
        "--trials=1",
    )
    assert [row["wins"] for row in swept] == [wins for (wins,) in query("SELECT wins FROM tallies")]
    assert scalar("SELECT count(*) FROM tournament_results WHERE status = 'ranked'") == 4
    Path("bot.py").rename("elsewhere.py")
    cli("verify", 1)
    query("UPDATE mahjong_moves SET tile = '8f' WHERE seat = 2 AND action = 'discard'")
    cli("verify", 1, code=1)


def test_an_agent_plays_and_is_paid_for_a_win():
    env = api.gymnasium_env(api.mahjong_setup(play_out="yes"), seat=2)
    (_, info), rewards = env.reset(seed=6), []
    while len(rewards) < 8:
        observed, reward, is_over, _, info = env.step(env.action_names.index(info["view"].basic))
        assert observed in env.observation_space
        if is_over:
            rewards.append(reward)
            env.store(api.open()) if len(rewards) == 8 else None
            _, info = env.reset()
    api.simulate(api.open(), api.mahjong_setup(play_out="yes", trials=8, seed=6))
    wins = "SELECT outcome = 'win' FROM hands WHERE seat = 2 AND run_id = ?"
    assert [(reward,) for reward in rewards] == query(wins, 1) == query(wins, 2)
    assert 1 in rewards


@pytest.mark.parametrize(
    "command",
    [
        "mahjong simulate --player East=random",
        "mahjong sweep --vary East=efficient,random",
        "mahjong sweep --rotate-seats",
        "tournament efficient random random random --game mahjong",
    ],
)
def test_a_strategy_without_play_is_told_of_the_option(cli, command):
    assert "--play-out yes" in cli(*command.split(), code=2).err


def test_a_deal_and_a_game_have_no_figure_to_compare(cli):
    for play_out in ("no", "yes"):
        for verb in ("simulate", "sweep"):
            cli("mahjong", verb, "--trials=2", "--play-out", play_out)
    for pair in ((1, 2), ("sweep:1", "sweep:2")):
        assert "no figure in common" in cli("compare", *pair, code=2).err


def test_an_illegal_discard_is_refused_and_nothing_is_stored(cli):
    write("bot.py", "def decide(view):\n    return '8f'\n")
    failed = cli("mahjong", "simulate", "--play-out=yes", "--player=East=bot.py", code=2)
    assert "It answered '8f'" in failed.err
    assert scalar("SELECT count(*) FROM runs") == 0


def test_four_players_sit_in_the_order_given_whatever_they_are_called(cli):
    names = ["north", "East", "Ann", "South"]
    played = cli(
        "mahjong", "simulate", "--play-out=yes", *(f"--player={n}=efficient" for n in names)
    )
    assert [name for (name,) in query("SELECT name FROM players")] == names
    assert "Warning" not in played.err
    twice = ["--player=East=random"] * 2
    assert "used twice" in cli("mahjong", "simulate", "--play-out=yes", *twice, code=2).err


def test_a_deal_that_is_not_played_is_no_version_of_a_strategy(cli):
    cli("mahjong", "simulate", "--play-out=yes")
    cli("mahjong", "simulate")
    assert [row["objective"] for row in cli("history", "East", "--format=json").json] == [
        "win_rate"
    ]
