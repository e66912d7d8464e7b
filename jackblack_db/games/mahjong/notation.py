"""The ways in which people write tiles, each brought to a name such as `5m` or a code."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import normalised, quoted

_log = logging.getLogger(__name__)

EXAMPLE = "Write tiles like 123m 456p 11z, or 0x16 0x21."

_SUIT_WORDS = {
    "m": "m w man manzu wan character characters crak craks crack cracks 万 萬 万子 萬子",
    "p": "p pin pinzu tong bing dot dots circle circles 筒 饼 餅 筒子",
    "s": "s sou souzu tiao bam bams bamboo bamboos 索 条 條 索子 条子 條子",
    "z": "z h",
    "f": "f",
}
_TILE_WORDS = {
    "1z": "east ton 東 东 東風 东风",
    "2z": "south nan 南 南風 南风",
    "3z": "west sha shaa 西 西風 西风",
    "4z": "north pei 北 北風 北风",
    "5z": "white haku wh wd 白 白板",
    "6z": "green hatsu gd 發 发 発 發財 发财",
    "7z": "red chun rd 中 紅中 红中",
    "1f": "spring 春",
    "2f": "summer 夏",
    "3f": "autumn 秋",
    "4f": "winter 冬",
    "5f": "plum 梅",
    "6f": "orchid 蘭 兰",
    "7f": "竹",
    "8f": "chrysanthemum 菊",
}
_SUIT_OF = {word: suit for suit, words in _SUIT_WORDS.items() for word in words.split()}
_TILE_OF = {word: name for name, words in _TILE_WORDS.items() for word in words.split()}
_HONOUR_OF = {letter: f"{n}z" for letter, n in zip("ESWNPFCGR", "123456767", strict=True)}
_WHOLE_HAND = (13, 14)

# Unicode's order from U+1F000: dragons run backwards, and bamboos come before dots.
_UNICODE_ORDER = ("1234765z", "123456789m", "123456789s", "123456789p", "56781234f")
_PICTURES = [digit + row[-1] for row in _UNICODE_ORDER for digit in row[:-1]]
_CIRCLED = "①②③④⑤⑥⑦⑧⑨"
_TILE_OF |= {chr(0x1F000 + n): name for n, name in enumerate(_PICTURES)}
_TILE_OF |= {circled: f"{n}p" for n, circled in enumerate(_CIRCLED, 1)}

_NUMERALS = "一二三四五六七八九伍幺"
_AS_DIGITS = str.maketrans(_NUMERALS + "0r", "12345678951" + "55")


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_SUIT = _any_of(_SUIT_OF)
_SEPARATORS = re.compile(r"""[\s,;.、。·+*|/_'"‘’“”\-–—()\[\]{}【】]+""")
# What is written round a tile, and says nothing more about its kind.
_DECORATION = re.compile(
    r"[\ufe0e\ufe0f\u200b\ufeff]"
    r"|(?:(?<=east|west)|(?<=south|north))[ _-]?wind|(?:(?<=white|green)|(?<=red))[ _-]?dragon"
    r"|(?<=[0-9])(?: of |[ -])(?=man|pin|sou(?!th)|wan|tong|tiao|bing|char|cra|dot|circle|bam)"
    r"|(?<=[0-9]) (?=(?-i:[mpsz])\b)"
    r"|(?:[赤红紅]|aka ?|red ?(?=5[mps]\b))(?=[5五伍⑤])"
    r"|(?<=5[mps])(?-i:r)(?![0-9a-z])|(?<=(?<![0-9])5[mps])(?-i:r)(?=[0-9][mpsz])",
    re.IGNORECASE,
)
_R_BESIDE_A_FIVE = re.compile("5r|r5", re.IGNORECASE)
_CODE = re.compile("0x[0-9a-f]{1,2}|[0-9][0-9a-e]?", re.IGNORECASE)
_UNCLEAR_SUIT = re.compile(r"(?<![x0-9])[1-9]+[bcdt](?![a-z])", re.IGNORECASE)
_SUIT_FIRST = re.compile("([mpsz])(r?[0-9][0-9r]*)", re.IGNORECASE)
_PIECE = re.compile(
    rf"(?P<word>{_any_of(_TILE_OF)})"
    rf"|(?P<numbers>(?-i:R?[0-9][0-9rR]*|r[0-9r]*)|[{_NUMERALS}]+)(?P<suit>{_SUIT})"
    rf"|(?P<numerals>[{_NUMERALS}]+)|(?P<digits>[0-9]+)"
    # Small letters are suits that have lost their digits.
    rf"|(?-i:(?P<letter>[{''.join(_HONOUR_OF)}])(?:(?<=[ESWN])w)?)",
    re.IGNORECASE | re.ASCII,
)


def read_tiles(text: str) -> list[str | int]:
    """Each tile's name, or its code if it was written as one. Neither is sure to exist.

    >>> read_tiles("40m 北 🀄 16")
    ['4m', '5m', '4z', '7z', 22]
    """
    text = _SEPARATORS.sub(" ", _DECORATION.sub("", narrowed(text)))
    # To some an r beside a 5 is a tile of its own, and to others it marks that 5.
    as_tile, as_mark = _tiles_in(text), _tiles_in(_R_BESIDE_A_FIVE.sub("5", text))
    if as_tile == as_mark or 1 < len(as_mark) == len(text.split()):
        return as_mark
    if len(whole := [tiles for tiles in (as_tile, as_mark) if len(tiles) in _WHOLE_HAND]) == 1:
        return whole[0]
    is_tile = "5r" in text.lower()
    _log.warning(
        "An r beside a 5 is ambiguous: read as %s.\nTo be sure, write 0 for a red five.",
        "a tile of its own" if is_tile else "a mark on that 5",
    )
    return as_tile if is_tile else as_mark


def narrowed(text: str) -> str:
    """Full-width letters, digits and punctuation as ASCII. Circled digits are tiles, and stay."""
    return re.sub(
        "[\uff01-\uff65]+", lambda wide: unicodedata.normalize("NFKC", wide[0]), normalised(text)
    )


def compact(names: Iterable[str]) -> str:
    """Tiles as players write them.

    >>> compact(["1m", "2m", "7z"])
    '12m 7z'
    """
    return re.sub(r"([a-z]) (?=[0-9]\1)", "", " ".join(names))


def _tiles_in(text: str) -> list[str | int]:
    words = text.split()
    # Japanese books write characters as 一二三, dots as ①②③ and bamboos as bare digits.
    is_japanese = bool(re.search(f"[{_CIRCLED}]|[{_NUMERALS}](?![{_NUMERALS}]|{_SUIT})", text))
    codes = set() if is_japanese else set(filter(_CODE.fullmatch, words))
    short = [word for word in words if word in codes and len(word) == 1]
    if short and codes != set(words):
        raise InputError(
            f"{quoted(short[0])} is ambiguous among tiles that are not codes.\n"
            f"Give it a suit, as in {short[0]}p, or write the code 0x0{short[0]}."
        )
    if unclear := _UNCLEAR_SUIT.search(text):
        raise InputError(
            f"The suit of {quoted(unclear[0])} is ambiguous.\n"
            "Write m for characters, p for dots and s for bamboos."
        )
    tiles: list[str | int] = []
    for word in words:
        tiles += [int(word, 16)] if word in codes else _names_in(word, is_japanese)
    return tiles


def _names_in(word: str, is_japanese: bool) -> Iterator[str]:
    if not _SUIT_FIRST.sub("", word):
        for suit, numbers in _SUIT_FIRST.findall(word.lower()):
            yield from _numbered(numbers, suit)
        return
    at = 0
    while at < len(word):
        piece = _PIECE.match(word, at)
        if piece is None or (piece["digits"] and not is_japanese):
            raise InputError(f"Unknown tile {quoted(word[at:])}. {EXAMPLE}")
        yield from _names_of(piece)
        at = piece.end()


def _names_of(piece: re.Match[str]) -> list[str]:
    if piece["word"]:
        return [_TILE_OF[piece["word"].lower()]]
    if piece["letter"]:
        return [_HONOUR_OF[piece["letter"]]]
    if piece["suit"]:
        return _numbered(piece["numbers"].lower(), _SUIT_OF[piece["suit"].lower()])
    return _numbered(piece[0], "m" if piece["numerals"] else "s")


def _numbered(numbers: str, suit: str) -> list[str]:
    # Honours and flowers have no red five.
    digits = numbers if suit in "zf" else numbers.translate(_AS_DIGITS)
    return [digit + suit for digit in digits]
