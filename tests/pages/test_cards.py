"""Each game's cards, as a player of it knows them."""

from jackblack_db.games.mahjong import faces, rules
from tests.helpers import query, scalar
from tests.pages.reading import DESKTOP, styles, table


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_each_kind_of_tile_is_told_apart_without_a_special_font():
    drawn = {faces.face(card._asdict()) for card in rules.DECK.cards}
    assert len({face.text for face in drawn}) == 42
    assert all(face.text.isascii() and face.note.isascii() for face in drawn)


def test_a_played_game_shows_each_final_hand_with_its_melds_and_discards(cli, load):
    cli("mahjong", "simulate", "--play-out=yes", "--seed=3")
    page = load("report", 1)
    [(tiles, melds)] = query("SELECT concealed, melds FROM mahjong_hands WHERE won_by NOT NULL")
    assert (tiles, melds) == ("777m 22567p 789s", "123m")
    winner = page.locator(".hand.win")
    assert " ".join(texts(winner, ".cards > .tile b")) == "7m 7m 7m 2p 2p 5p 6p 7p 7s 8s 9s"
    assert texts(winner, ".group i") == ["chow", "flowers", "discards", "discards claimed"]
    assert " ".join(texts(winner, ".group b")) == "1m 2m 3m 4f 5m 1s 5p 9m S Wh 5s 4p"
    claims = scalar("SELECT count(*) FROM mahjong_moves WHERE action IN ('chow', 'pung')")
    assert page.locator(".hand .tile").count() == scalar("SELECT count(*) FROM draws") + claims


def test_flowers_lie_apart_and_the_key_names_the_honours(cli, load):
    cli("mahjong", "simulate", "--seed=1", "--trials=4")
    page = load("report", 1)
    flowers = query("SELECT face FROM draw_details WHERE kind = 'flower'")
    assert sorted(texts(page, ".group b")) == sorted(face for (face,) in flowers) != []
    assert page.locator(".cards > .tile").count() == 4 * 53
    key = dict(zip(texts(page, ".key b"), texts(page, ".key .card + span"), strict=True))
    assert (key["E"], key["Wh"]) == ("east wind", "white dragon")
    dealt = scalar("SELECT count(*) FROM draw_details WHERE face = '7z'")
    assert ["7z, red dragon", str(dealt)] in table(page, "Tiles dealt")
    assert {"shanten", "hands", "tile", "times dealt"} <= set(texts(page, "th:visible"))


def test_jokers_are_black_and_red_and_each_play_is_under_its_player(cli, load):
    cli("doudizhu", "simulate", "--seed=1", "--trials=2")
    [deal] = cli("report", 1, "--trial=2", "--format=json").json["rounds"]
    page = load("report", 1, "--trial=2")
    assert len(set(styles(page.locator(".hand .card", has_text="joker"), "color"))) == 2
    assert [text.split()[0] for text in texts(page, ".key .card + span")] == ["black", "red"]
    names, as_drawn = texts(page, ".plays th"), {"T": "10", "B": "☆joker", "R": "★joker"}
    shown = [(names[n % 3], cell) for n, cell in enumerate(texts(page, ".plays td"))]
    assert shown == [
        (
            play["name"],
            f"{(play['cards'] or '').translate(str.maketrans(as_drawn))} {play['pattern']}",
        )
        for play in deal["plays"]
    ]


def test_wars_and_their_face_down_cards_are_marked(cli, load):
    cli("war", "simulate", "--seed=2", "--max-turns=40")
    page = load("report", 1)
    laid = "SELECT face FROM draw_details JOIN war_draws USING (run_id, round_no, seat, position)"
    for selector, which in ((".hand .down b", "NOT face_up"), (".group b", "war_no")):
        expected = sorted(face for (face,) in query(f"{laid} WHERE {which}"))
        assert sorted(texts(page, selector)) == expected != []
    wars = query("SELECT count(*) FROM wars GROUP BY round_no")
    assert texts(page, "h3 em") == [f"wars {count}" for (count,) in wars]
    assert "face down" in page.locator(".key li", has=page.locator(".down")).text_content()


def test_split_hands_stand_side_by_side_and_a_shuffle_is_marked(cli, load):
    cli("blackjack", "simulate", "--table=casino", "--decks=1", "--rounds=60", "--seed=1")
    rounds = cli("report", 1, "--format=json").json["rounds"]
    parts = [part for played in rounds for part in played["hands"][0].get("split_hands", [])]
    page = load("report", 1)
    page.set_viewport_size(DESKTOP)
    drawn = page.locator(".split .hand").all()
    assert drawn[0].bounding_box()["y"] == drawn[1].bounding_box()["y"]
    for hand, part in zip(drawn, parts, strict=True):
        assert texts(hand, ".card b") == [card["face"] for card in part["cards"]]
        assert f"total {part['total']}," in hand.inner_text()
        assert "".join(texts(hand, ".actions")) == part["actions"]
    assert page.locator(".hand .card").count() == scalar("SELECT count(*) FROM draws")
    marked = [int(title.split()[1]) for title in texts(page, "h3") if "shuffled" in title]
    assert marked == [played["round_no"] for played in rounds if played["shuffled"]] != []
