"""Mahjong's tiles: their codes, and the ways in which people write them."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import check_range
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
_WHOLE_HAND_SIZES = (13, 14)

# Unicode's tiles start at U+1F000. Its dragons run backwards, and its bamboos come before dots.
_UNICODE_ORDER = ("1234765z", "123456789m", "123456789s", "123456789p", "56781234f")
_PICTURES = [digit + row[-1] for row in _UNICODE_ORDER for digit in row[:-1]]
_CIRCLED = "①②③④⑤⑥⑦⑧⑨"
_TILE_OF |= {chr(0x1F000 + n): name for n, name in enumerate(_PICTURES)}
_TILE_OF |= {circled: f"{n}p" for n, circled in enumerate(_CIRCLED, 1)}

_NUMERALS = "一二三四五六七八九伍幺"
# A red five is written as 0 or as r.
_AS_DIGITS = str.maketrans(_NUMERALS + "0r", "12345678951" + "55")

GROUPS = {
    "character": range(0x01, 0x0A),
    "dot": range(0x11, 0x1A),
    "bamboo": range(0x21, 0x2A),
    "wind": range(0x31, 0x35),
    "dragon": range(0x41, 0x44),
    "flower": range(0x51, 0x59),
}
CODES = tuple(code for codes in GROUPS.values() for code in codes)
_KINDS_PER_LETTER = {"m": 9, "p": 9, "s": 9, "z": 7, "f": 8}
_NOTATIONS = (
    f"{n}{letter}" for letter, count in _KINDS_PER_LETTER.items() for n in range(1, count + 1)
)
NAMES = dict(zip(CODES, _NOTATIONS, strict=True))
_INDEX_OF_CODE = {code: index for index, code in enumerate(CODES)}
_CODE_OF_NAME = {name: code for code, name in NAMES.items()}


def _any_of(words: Iterable[str]) -> str:
    """Return a pattern that matches any of the words, and prefers the longest."""
    return "|".join(sorted(words, key=len, reverse=True))


_SUIT = _any_of(_SUIT_OF)
_SEPARATORS = re.compile(r"""[\s,;.、。·+*#|/_'"‘’“”\-–—()\[\]{}【】]+""")
# These parts of a text say nothing more about a tile's kind, so they are removed first.
_DECORATION = re.compile(
    # Invisible characters.
    r"[\ufe0e\ufe0f\u200b\ufeff]"
    # The second word of "east wind" or "red dragon".
    r"|(?:(?<=east|west)|(?<=south|north))[ _-]?wind|(?:(?<=white|green)|(?<=red))[ _-]?dragon"
    # What parts a number from its suit, as in "5 of bamboo", "1-man" or "123 m".
    r"|(?<=[0-9])(?: of |[ -])(?=man|pin|sou(?!th)|wan|tong|tiao|bing|char|cra|dot|circle|bam)"
    r"|(?<=[0-9]) (?=(?-i:[mpsz])\b)"
    # The mark of a red five, before it as in "red 5s", or after it as in "5sr".
    r"|(?:[赤红紅]|aka ?|red ?(?=5[mps]\b))(?=[5五伍⑤])"
    r"|(?<=5[mps])(?-i:r)(?![0-9a-z])|(?<=(?<![0-9])5[mps])(?-i:r)(?=[0-9][mpsz])",
    re.IGNORECASE,
)
# A called meld as the majiang library writes it. The sign says who discarded the tile before it.
_SIGNED_MELD = re.compile(
    r"(?<![^\s,#])([mpsz])(?=(?:[0-9][-+=]?){3,4}(?![^\s,]))([0-9]+)[-+=]([0-9]*)(?![^\s,])"
)
_MELD_WITH_EQUALS = re.compile("(?<![0-9])([0-9]{3,4}[mpsz])=")
_CONCEALED_KONG = re.compile(r"(?<=,)\s*(?:[mpsz]([0-9])\1{3}|[mps]5550)(?![^\s,])")
_R_BESIDE_A_FIVE = re.compile("5r|r5", re.IGNORECASE)
_CODE = re.compile("0x[0-9a-f]{1,2}|[0-9][0-9a-e]?", re.IGNORECASE)
_UNCLEAR_SUIT = re.compile(r"(?<![x0-9])[1-9]+[bcdt](?![a-z])", re.IGNORECASE)
_SUIT_FIRST = re.compile("([mpsz])(r?[0-9][0-9r]*)", re.IGNORECASE)
# A word is read as a series of these tokens, as "123m東E" is "123m", "東" and "E".
_TOKEN = re.compile(
    rf"(?P<word>{_any_of(_TILE_OF)})"
    rf"|(?P<numbers>(?-i:R?[0-9][0-9rR]*|r[0-9r]*)|[{_NUMERALS}]+)(?P<suit>{_SUIT})"
    rf"|(?P<numerals>[{_NUMERALS}]+)|(?P<digits>[0-9]+)"
    # Only capitals are honours. A small letter by itself is a suit whose digits are missing.
    rf"|(?-i:(?P<letter>[{''.join(_HONOUR_OF)}])(?:(?<=[ESWN])w)?)",
    re.IGNORECASE | re.ASCII,
)


def read_tiles(text: str) -> list[str | int]:
    """Return each tile's name, or its code if it was written as one. Neither is checked.

    >>> read_tiles("40m 北 🀄 16")
    ['4m', '5m', '4z', '7z', 22]
    """
    text = _SEPARATORS.sub(" ", _DECORATION.sub("", with_bracketed_melds(text)))
    # Some people mean an r beside a 5 as a red five of its own, and others as a mark on that 5.
    as_tile, as_mark = _tiles_in(text), _tiles_in(_R_BESIDE_A_FIVE.sub("5", text))
    is_list_of_single_tiles = len(as_mark) > 1 and len(as_mark) == len(text.split())
    if as_tile == as_mark or is_list_of_single_tiles:
        return as_mark
    whole_hands = [tiles for tiles in (as_tile, as_mark) if len(tiles) in _WHOLE_HAND_SIZES]
    if len(whole_hands) == 1:
        return whole_hands[0]
    is_tile = "5r" in text.lower()
    _log.warning(
        "An r beside a 5 is ambiguous: read as %s.\nTo be sure, write 0 for a red five.",
        "a tile of its own" if is_tile else "a mark on that 5",
    )
    return as_tile if is_tile else as_mark


def with_bracketed_melds(text: str) -> str:
    """Rewrite signed melds in brackets. In that notation, a kong after a comma is a meld too.

    >>> with_bracketed_melds("z11,m1-23,z666=,s5555")
    'z11,(m123),(z666),(s5555)'
    """
    text = _MELD_WITH_EQUALS.sub(r"(\1)", _ascii_width(text))
    text, signed = _SIGNED_MELD.subn(r"(\1\2\3)", text)
    return _CONCEALED_KONG.sub(r"(\g<0>)", text) if signed else text


def _ascii_width(text: str) -> str:
    """Turn full-width characters into ASCII, but keep circled digits, which are tiles."""
    return re.sub(
        "[\uff01-\uff65]+", lambda wide: unicodedata.normalize("NFKC", wide[0]), normalised(text)
    )


def compact(names: Iterable[str]) -> str:
    """Write tiles as players do, with one letter for each run of a suit.

    >>> compact(["1m", "2m", "7z"])
    '12m 7z'
    """
    return re.sub(r"([a-z]) (?=[0-9]\1)", "", " ".join(names))


def names_in(text: str) -> list[str]:
    """Undo `compact`.

    >>> names_in("12m 7z")
    ['1m', '2m', '7z']
    """
    return [digit + word[-1] for word in text.split() for digit in word[:-1]]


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
    has_suits_first = _SUIT_FIRST.sub("", word) == ""
    if has_suits_first:
        for suit, numbers in _SUIT_FIRST.findall(word.lower()):
            yield from _numbered(numbers, suit)
        return
    at = 0
    while at < len(word):
        token = _TOKEN.match(word, at)
        if token is None or (token["digits"] and not is_japanese):
            raise InputError(f"Unknown tile {quoted(word[at:])}. {EXAMPLE}")
        yield from _names_of(token)
        at = token.end()


def _names_of(token: re.Match[str]) -> list[str]:
    if token["word"]:
        return [_TILE_OF[token["word"].lower()]]
    if token["letter"]:
        return [_HONOUR_OF[token["letter"]]]
    if token["suit"]:
        return _numbered(token["numbers"].lower(), _SUIT_OF[token["suit"].lower()])
    return _numbered(token[0], "m" if token["numerals"] else "s")


def _numbered(numbers: str, suit: str) -> list[str]:
    # Honours and flowers have no red five.
    digits = numbers if suit in "zf" else numbers.translate(_AS_DIGITS)
    return [digit + suit for digit in digits]


def copies_of(code: int) -> int:
    return 1 if code in GROUPS["flower"] else 4


def tile_index(code: int) -> int:
    """A Mahjong tile's index, from 0 to 41, given its code.

    >>> tile_index(0x11)
    9
    """
    if type(code) is not int or code not in NAMES:
        shown = f"0x{code:02X}" if type(code) is int and code >= 0 else repr(code)
        raise InputError(f"No tile has the code {shown}.")
    return _INDEX_OF_CODE[code]


def tile_code(index: int) -> int:
    """A Mahjong tile's code, given its index from 0 to 41."""
    return CODES[check_range("A tile's index", index, 0, len(CODES) - 1)]


def count_tiles(codes: Iterable[int]) -> list[int]:
    """How many tiles there are of each of the 42 kinds, by index."""
    counts = Counter(map(tile_index, codes))
    for index, count in counts.items():
        code = CODES[index]
        if count > copies_of(code):
            raise InputError(
                f"There are {count} of the tile {NAMES[code]} (0x{code:02X}), "
                f"but a set has only {copies_of(code)}."
            )
    return [counts[index] for index in range(len(CODES))]


def parse_tiles(text: str) -> list[int]:
    """The codes of tiles written as codes in hex, or in any of the usual notations.

    >>> parse_tiles("0x16, 16 10m東") == [0x16, 0x16, 0x01, 0x05, 0x31]
    True
    """
    codes = [tile if isinstance(tile, int) else code_named(tile) for tile in read_tiles(text)]
    if not codes:
        raise InputError(f"No tiles were given. {EXAMPLE}")
    count_tiles(codes)
    return codes


def code_named(name: str) -> int:
    if name not in _CODE_OF_NAME:
        raise InputError(f"Unknown tile {quoted(name)}. There are 1-9 m, p and s, 1-7 z, 1-8 f.")
    return _CODE_OF_NAME[name]
