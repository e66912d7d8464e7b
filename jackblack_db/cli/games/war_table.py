"""The conversation of `war play`."""

from contextlib import suppress
from dataclasses import replace

import jackblack_db as api
from jackblack_db.api.play import GrowingRun
from jackblack_db.cli.console import emit, say, tell
from jackblack_db.cli.prompts import ask_choice, ask_name, ask_player_count
from jackblack_db.cli.simulation import tell_saved
from jackblack_db.core.checks import seed_of
from jackblack_db.core.interrupts import cleaning_up
from jackblack_db.core.runs import Player, Record, Setup
from jackblack_db.core.shuffle import Stream
from jackblack_db.core.text import counted
from jackblack_db.games.war import rules
from jackblack_db.games.war.setup import numbered_names
from jackblack_db.games.war.transcript import round_text
from jackblack_db.render.text.tables import paragraph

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


class Table:
    """The first game of a setup, a turn at a time."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._names = [player.name for player in setup.players]
        options, stream = rules.Rules.read(setup.rules), Stream(seed_of(setup), trial_no=1)
        self._piles = rules.deal(stream.shuffled(rules.RANK_OF), len(self._names))
        shuffle = stream.shuffled if options.return_order == "shuffled" else None
        self._turns = rules.play_game(self._piles, shuffle, options.max_turns)
        self.turn_no = 0
        self.ending: str | None = None

    def deal_text(self) -> str:
        each = counted(len(self._piles[0]), "card")
        return paragraph(f"The deck is shuffled. {', '.join(self._names)}: {each} each.")

    def play_turns(self, *, to_the_end: bool) -> str:
        """Play one turn, or all that are left. Returns the text of the last."""
        for turn in self._turns:
            self.turn_no, self.ending = self.turn_no + 1, turn.ending
            if not to_the_end:
                break
        hands = [self._hand(turn, index) for index in turn.laid]
        return round_text({"round_no": self.turn_no, "hands": hands, "wars": len(turn.wars)})

    def result_text(self) -> str:
        still_in = ", ".join(n for n, pile in zip(self._names, self._piles, strict=True) if pile)
        turns = counted(self.turn_no, "turn")
        if self.ending == "winner":
            return paragraph(f"{still_in} wins the game after {turns}.")
        return paragraph(f"{still_in} tie after {turns}, as {_WHY_TIED[self.ending]}.")

    def as_played(self) -> Setup:
        """A game that was left early replays as one with a turn limit."""
        limit = {} if self.ending else {"max_turns": self.turn_no}
        return replace(self._setup, rules={**self._setup.rules, **limit})

    def _hand(self, turn: rules.Turn, index: int) -> Record:
        cards = [
            {"face": rules.DECK.cards[laid.card - 1].face, "face_up": laid.face_up}
            for laid in turn.laid[index]
        ]
        return {
            "name": self._names[index],
            "cards": cards,
            "total": len(self._piles[index]),
            "outcome": "win" if index == turn.winner else None,
        }


def host_game(run: GrowingRun, setup: Setup, *, is_seated: bool) -> None:
    """Play one game and store it, however it ends. Unless `is_seated`, ask who plays."""
    table = None
    try:
        with suppress(EOFError):
            _offer_menu()
            table = Table(setup if is_seated else replace(setup, players=_ask_players()))
            _play(run, table)
    finally:
        say("")
        if table is None or not table.turn_no:
            tell("No turn was played, so nothing was stored.")
        elif run_id := run.find_id():
            emit([table.result_text(), "\n"])
            tell_saved(f"run {run_id}", run.database)
            emit(api.render_report(run.database, run_id, rounds=False))


def _offer_menu() -> None:
    """Return when they choose to play."""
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


def _play(run: GrowingRun, table: Table) -> None:
    def store() -> None:
        if table.turn_no:
            run.store(table.as_played())

    emit(["\n", table.deal_text()])
    with cleaning_up(store):
        while not table.ending:
            pace = ask_choice(
                "\nEnter: next turn. e: on to the end. q: stop.",
                _PACE_WORDS,
                "Press Enter, or answer e or q.",
                "next",
            )
            say(f"\n{table.play_turns(to_the_end=pace == 'end').rstrip()}")
