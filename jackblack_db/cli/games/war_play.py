"""The conversation of `war play`."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypedDict

import jackblack_db as api
from jackblack_db.cli.console import ask_choice, ask_name, ask_player_count, emit, say, tell
from jackblack_db.cli.simulation import tell_saved
from jackblack_db.core.batch import Batch
from jackblack_db.core.interrupts import cleaning_up
from jackblack_db.core.runs import Player, Setup
from jackblack_db.core.text import counted
from jackblack_db.games.war import loop, rules
from jackblack_db.games.war.game import turn_text
from jackblack_db.games.war.rules import numbered_names
from jackblack_db.output.tables import paragraph
from jackblack_db.studies.runs.playing import GrowingRun

_MENU = "WAR\n  1  Play\n  2  Read the rules\n  3  Quit"
_MENU_WORDS = {"play": ("1", "p", "play"), "rules": ("2", "r", "rules", "?"), "quit": ("3",)}
_PACE_WORDS = {"next": ("n", "next"), "end": ("e", "end")}
_RULES = (
    "The deck is dealt equally. In each turn everyone turns up their top card, and the highest "
    "takes them all. Aces are high. Players who tie for the highest go to war: three cards face "
    "down, shown in [brackets], and one face up. A player with no cards is out, and the last one "
    "in wins."
)
_WHY_TIED = {
    "cycle": "the piles are as they were before",
    "turn-limit": "that is the limit",
    None: "the game was stopped",
}


class _LaidCard(TypedDict):
    face: str
    face_up: bool


class _Hand(TypedDict):
    name: str
    cards: list[_LaidCard]
    total: int
    outcome: str


class _Turn(TypedDict):
    """What `turn_text` needs to know, and the game's `ending` if this is its last turn."""

    round_no: int
    hands: list[_Hand]
    wars: int
    ending: str | None


class _GameInProgress:
    """Reveals the engine's rows a turn at a time. War has no choices, so it can play ahead."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        [batch] = loop.play(setup)
        self._turns = iter(_turns_in(batch, setup))
        self._still_in = [player.name for player in setup.players]
        self.turn_no = 0
        self.ending: str | None = None

    def deal_text(self) -> str:
        each = counted(len(self._setup.deck) // len(self._setup.players), "card")
        return paragraph(f"The deck is shuffled. {', '.join(self._still_in)}: {each} each.")

    def play_turns(self, *, to_the_end: bool) -> str:
        """Play one turn, or all that are left, and return the text of the last."""
        for turn in self._turns:
            self.turn_no, self.ending = turn["round_no"], turn["ending"]
            self._still_in = [hand["name"] for hand in turn["hands"] if hand["total"]]
            if not to_the_end:
                break
        return turn_text(turn)

    def result_text(self) -> str:
        still_in, turns = ", ".join(self._still_in), counted(self.turn_no, "turn")
        if self.ending == "winner":
            return paragraph(f"{still_in} wins the game after {turns}.")
        return paragraph(f"{still_in} tie after {turns}, as {_WHY_TIED[self.ending]}.")

    def as_played(self) -> Setup:
        """Return the setup to store. A game that was left early stops there when replayed."""
        limit = {} if self.ending else {"stop_after": self.turn_no}
        return replace(self._setup, rules={**self._setup.rules, **limit})


def _turns_in(batch: Batch, setup: Setup) -> list[_Turn]:
    """Gather the rows of a run of one game into turns."""

    def rows(table: str, *columns: str) -> Iterator[tuple[Any, ...]]:
        return zip(*(batch.tables[table][column] for column in columns), strict=True)

    laid: defaultdict[tuple[int, int], list[_LaidCard]] = defaultdict(list)
    for round_no, seat, card_no, value in rows("draws", "round_no", "seat", "card_no", "value"):
        face = setup.deck.cards[card_no - 1].face
        laid[round_no, seat].append(_LaidCard(face=face, face_up=value is not None))
    turns = {
        round_no: _Turn(round_no=round_no, hands=[], wars=0, ending=None)
        for round_no in batch.tables["rounds"]["round_no"]
    }
    for round_no, seat, total, outcome in rows("hands", "round_no", "seat", "total", "outcome"):
        name, cards = setup.players[seat - 1].name, laid[round_no, seat]
        turns[round_no]["hands"].append(_Hand(name=name, cards=cards, total=total, outcome=outcome))
    for round_no in batch.tables["wars"]["round_no"]:
        turns[round_no]["wars"] += 1
    [(last_round_no, ending)] = rows("trials", "round_count", "ending")
    turns[last_round_no]["ending"] = ending
    return list(turns.values())


def host_game(run: GrowingRun, setup: Setup, *, ask_who_plays: bool) -> None:
    """Play one game and store it, however it ends."""
    game = None
    try:
        with suppress(EOFError):
            _offer_menu()
            if ask_who_plays:
                setup = replace(setup, players=_ask_players())
            game = _GameInProgress(setup)
            _play(run, game)
    finally:
        say("")
        if game is None or not game.turn_no:
            tell("No turn was played, so nothing was stored.")
        elif run_id := run.find_id():
            emit([game.result_text(), "\n"])
            tell_saved(f"run {run_id}", run.database)
            emit(api.render_report(run.database, run_id, rounds=False))


def _offer_menu() -> None:
    """Return when the user chooses to play. Quitting raises `EOFError`, as Ctrl-D does."""
    while True:
        say(_MENU)
        match ask_choice("Your choice? [Enter plays]", _MENU_WORDS, "Answer 1, 2 or 3.", "1"):
            case "play":
                return
            case "quit":
                raise EOFError
        emit(["\n", paragraph(_RULES), "\n"])


def _ask_players() -> list[Player]:
    names: list[str] = []
    for usual in numbered_names(ask_player_count(rules.FEWEST_PLAYERS, rules.MOST_PLAYERS)):
        names.append(ask_name(usual, names))
    return list(map(Player, names))


def _play(run: GrowingRun, game: _GameInProgress) -> None:
    def store() -> None:
        if game.turn_no:
            run.store(game.as_played())

    emit(["\n", game.deal_text()])
    with cleaning_up(store):
        while not game.ending:
            pace = ask_choice(
                "\nEnter: next turn. e: on to the end. q: stop.",
                _PACE_WORDS,
                "Press Enter, or answer e or q.",
                "next",
            )
            say(f"\n{game.play_turns(to_the_end=pace == 'end').rstrip()}")
