"""Answers to a player's questions: what may I play, and does this beat that?"""

from typing import TypedDict

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import normalised, quoted
from jackblack_db.games.doudizhu.cards import packed_from
from jackblack_db.games.doudizhu.moves import plays_in
from jackblack_db.games.doudizhu.notation import parse_cards
from jackblack_db.games.doudizhu.patterns import (
    BOMB,
    PATTERNS,
    ROCKET,
    NoPlayError,
    Play,
    beats,
    classify,
)


class Ruling(TypedDict):
    """Whether `play` beats `other`, and why. Both are given in rank order."""

    beats: bool
    reason: str
    play: str
    other: str


def legal_plays(hand: str, over: str | None = None) -> list[Play]:
    """A Dou Dizhu hand's plays, or those that beat `over`, by pattern and from low to high.

    >>> [play.cards for play in legal_plays("33 99 BR", over="88")]
    ['99', 'BR']
    """
    held = packed_from(parse_cards(hand))
    if not held:
        raise InputError("The hand has no cards. Write it like 33456TJQ2B.")
    plays = plays_in(held)
    if over is not None:
        to_beat = _play_from(over)
        plays = [play for play in plays if beats(play, to_beat)]
    return sorted(plays, key=lambda p: (PATTERNS.index(p.pattern), p.length, p.size, p.low))


def compare_plays(play: str, other: str) -> Ruling:
    """Whether one Dou Dizhu play beats another, and why.

    >>> compare_plays("4443", "333A")["reason"]
    'both are trio-with-kicker plays, and 4 is higher than 3'
    """
    first, second = _play_from(play), _play_from(other)
    return {
        "beats": beats(first, second),
        "reason": _reason(first, second),
        "play": first.cards,
        "other": second.cards,
    }


def _play_from(cards: str) -> Play:
    try:
        return classify(cards)
    except NoPlayError as reason:
        raise NoPlayError(f"{quoted(normalised(cards))} is no play: {reason}.") from None


def _reason(play: Play, other: Play) -> str:
    if other.pattern == ROCKET:
        return "nothing beats the rocket"
    if play.pattern != other.pattern:
        return _across_patterns(play, other)
    if play.length != other.length:
        return f"the lengths must match, but are {play.length} and {other.length} ranks"
    if play.size != other.size:
        kinds = "pairs against singles" if play.size > other.size else "singles against pairs"
        return f"the kickers must be of one kind, but are {kinds}"
    both = f"both are {play.pattern} plays"
    if play.low == other.low:
        return f"{both} of rank {play.lowest_rank}, and an equal rank does not beat"
    joint, height = ("and", "higher") if play.low > other.low else ("but", "lower")
    return f"{both}, {joint} {play.lowest_rank} is {height} than {other.lowest_rank}"


def _across_patterns(play: Play, other: Play) -> str:
    if play.pattern == ROCKET:
        return "the rocket beats every other play"
    if play.pattern == BOMB:
        return f"a bomb beats any {other.pattern}"
    if other.pattern == BOMB:
        return "only a higher bomb or the rocket beats a bomb"
    return f"the patterns must match, but are {play.pattern} and {other.pattern}"
