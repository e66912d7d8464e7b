"""What a user's function is shown, and that it can change nothing but its own choice."""

from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

import jackblack_db as api
from jackblack_db.engine.registry import game_named
from tests.helpers import rows_of

RANKS = "3456789TJQKA2BR"


def rows(setup):
    return rows_of(game_named(setup.game).engine.rows(setup))


def chase_22(view):
    return "hit" if view.total <= max(view.to_beat, 22) else "stand"


def greedy(view):
    """The manual's wording of Dou Dizhu's `greedy`."""
    plays = [action for action in view.legal if action != "pass"]
    if view.to_beat is None:
        return max((play for play in plays if view.hand[0] in play), key=len)
    if not view.is_landlord and view.last_seat != view.landlord:
        return "pass"
    kinds = {play: api.classify(play) for play in plays}
    ordinary = [play for play in plays if kinds[play].pattern not in ("bomb", "rocket")]
    return min(ordinary or plays, key=lambda play: RANKS.index(kinds[play].lowest_rank))


def jackblack(strategy, **options):
    table = {"A": 25, "B": strategy, "C": strategy, "D": 27}
    return api.jackblack_setup(players=table, trials=4, seed=1, **options)


def doudizhu(strategy):
    # `random` draws from the stream that shuffled the cards.
    return api.doudizhu_setup({"A": strategy, "B": "random", "C": strategy}, trials=12, seed=1)


def watched(make_setup, decide):
    views = []
    played = rows(make_setup(lambda view: views.append(view) or decide(view)))
    assert views
    return views, played


each_game = pytest.mark.parametrize(
    ("make_setup", "decide"), [(jackblack, chase_22), (doudizhu, greedy)], ids=["jb", "ddz"]
)


@pytest.mark.parametrize("last_round", ["finish", "drop"])
@pytest.mark.parametrize("symbols", ["mixed", "uniform"])
def test_a_copy_of_a_jackblack_strategy_gives_the_same_rows(symbols, last_round):
    play = partial(jackblack, symbols=symbols, last_round=last_round)
    assert rows(play(chase_22)) == rows(play("chase-22"))
    assert rows(play(lambda view: "hit")) == rows(play(30))


def test_a_copy_of_a_doudizhu_strategy_gives_the_same_rows():
    assert rows(doudizhu(greedy)) == rows(doudizhu("greedy"))


def test_a_jackblack_view_holds_what_is_on_the_table_and_no_more():
    views, played = watched(jackblack, chase_22)
    deck, first_rounds = jackblack(1).deck.cards, {row[0]: row[1] for row in played["trials"]}
    totals = {row[:2]: row[2] for row in played["hands"]}
    hands = dict.fromkeys(totals, ())
    for round_no, seat, _, card_no, _ in played["draws"]:
        hands[round_no, seat] += (deck[card_no - 1],)
    asked = Counter()
    # The views are read after the run, so one that went on growing would show later cards.
    for view in views:
        first, earlier = first_rounds[view.trial_no], range(1, view.seat)
        now = first + view.round_no - 1
        asked[now, view.seat] += 1
        assert view.cards == hands[now, view.seat][: asked[now, view.seat]]
        assert view.lowest == sum(card.min_value for card in view.cards) <= view.total < 31
        assert view.earlier == tuple(hands[now, seat] for seat in earlier)
        assert view.to_beat == max(totals[now, s] * (totals[now, s] <= 31) for s in earlier)
        before = [hands[n, seat] for n in range(first, now) for seat in range(1, view.seats + 1)]
        assert sorted(view.seen) == sorted(card for hand in before for card in hand)
        assert view.seen[-3:] == tuple(view.seen)[-3:]
        with pytest.raises(IndexError):
            view.seen[len(view.seen)]


def test_a_jackblack_view_is_the_same_whatever_is_hidden():
    def first_view(*hidden):
        cards = [api.Card("number", str(n), n, n) for n in (14, 9, hidden[0], 12, *hidden[1:])]
        seated = partial(api.jackblack_setup, api.Deck(cards))
        views, _ = watched(lambda spy: seated({"A": 20, "B": spy, "C": 1}), chase_22)
        return views[0]._replace(seen=tuple(views[0].seen), random=views[0].random.getstate())

    assert first_view(2, 3, 15, 15) == first_view(13, 11, 7, 4)


def test_a_doudizhu_view_holds_the_own_hand_and_the_plays_so_far():
    views, played = watched(doudizhu, greedy)
    deck = doudizhu("greedy").deck.cards
    dealt, turns = {}, {}
    for round_no, seat, _, card_no, _ in played["draws"]:
        dealt.setdefault((round_no, seat), Counter())[deck[card_no - 1].min_value] += 1
    for round_no, _, seat, _, cards, *_ in played["doudizhu_plays"]:
        turns.setdefault(round_no, []).append((seat, cards or "pass"))
    for view in views:
        assert list(view.history) == turns[view.trial_no][: len(view.history)]
        assert turns[view.trial_no][len(view.history)][0] == view.seat
        held = [dealt[view.trial_no, seat].copy() for seat in (1, 2, 3)]
        assert view.is_landlord == (held[view.seat - 1].total() == 20)
        for seat, action in view.history:
            held[seat - 1] -= Counter(3 + RANKS.index(rank) for rank in action.replace("pass", ""))
        assert view.hand == "".join(RANKS[n - 3] for n in sorted(held[view.seat - 1].elements()))
        assert view.cards_left == tuple(hand.total() for hand in held)
        assert view.to_beat == next((a for _, a in view.history[:-3:-1] if a != "pass"), None)
        assert len(view.legal) > 1
        assert ("pass" in view.legal) == (view.to_beat is not None)
        assert all(Counter(play.cards) <= Counter(view.hand) for play in view.plays)


@each_game
def test_a_view_cannot_be_changed(make_setup, decide):
    for view in watched(make_setup, decide)[0][:50]:
        for name in view._fields:
            with pytest.raises(AttributeError):
                setattr(view, name, None)
            assert not hasattr(getattr(view, name), "__setitem__")
        # Only what is unchangeable all the way down has a hash.
        hash(view)


@each_game
def test_drawing_from_random_moves_no_card(make_setup, decide):
    def restless(view):
        view.random.shuffle(list(range(9)))
        view.random.seed(0)
        return decide(view)

    assert rows(make_setup(restless)) == rows(make_setup(decide))


@each_game
def test_random_follows_the_seed_the_trial_and_the_seat(make_setup, decide):
    def first_draws(seed):
        views, _ = watched(lambda spy: replace(make_setup(spy), seed=seed), decide)
        randoms = {(view.trial_no, view.seat): view.random for view in views}
        return [random.random() for random in randoms.values()]

    draws = first_draws(1) + first_draws(2)
    assert len(set(draws)) == len(draws)
    assert first_draws(1) + first_draws(2) == draws
