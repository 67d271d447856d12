"""Tiles as their players type them: `R7 7b k3-6 9RBK J`, or `red 4 5 6`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from machiavelli.engine.cards import JOKER, RANKS, Card, CardError
from machiavelli.engine.notation import BETWEEN_CARDS, DASH, FACE, LONGEST_QUOTE, visible

# The suit of each letter. Sets differ in their fourth colour, and Italian has letters of its own.
_SUITS = {"R": "H", "B": "C", "K": "S", "N": "S", "O": "D", "Y": "D", "A": "D", "G": "D"}
_USUAL_LETTERS = {"H": "R", "C": "B", "D": "O", "S": "K"}
_COLOURS = ("RED", "BLUE", "BLU", "ORANGE", "YELLOW", "GREEN")
_ITALIAN_COLOURS = ("ROSSO", "NERO", "ARANCIONE", "ARANCIO", "GIALLO")
_NAMED = {name: name[0] for name in _COLOURS + _ITALIAN_COLOURS} | {"BLACK": "K"}
_WORDS = {"card": "tile", "suit": "colour", "rank": "number", JOKER: "J"}

_JOKER = r"JOKER|JOLLY|MATTA|[JX*🃏]"
_COLOUR = f"{'|'.join(_NAMED)}|[{''.join(_SUITS)}]"
_TOKEN = re.compile(f"(?P<joker>{_JOKER})|(?P<colour>{_COLOUR})|(?P<number>[0-9]+)")
_RUN = re.compile(f"({_COLOUR})([0-9]+)-\\1([0-9]+)|([0-9]+)({_COLOUR})-([0-9]+)\\5")
_TELLTALE = re.compile(f"{'|'.join(_NAMED)}|(?:{_COLOUR})[0-9]|[0-9](?:{_COLOUR})")
_HELP = "write a colour (R, B, O, K) and a number (1-13), as in R7, or J for a joker"


@dataclass(frozen=True, slots=True)
class TileNotation:
    # By suit, the letter that its colour is printed with.
    letters: dict[str, str] = field(default_factory=_USUAL_LETTERS.copy)

    def read(self, text: str) -> list[Card]:
        """A colour holds for all the numbers beside it, and a number for all the colours."""
        return [face for phrase in _phrases(_words(text)) for face in phrase.faces()]

    def respelt(self, text: str) -> str:
        """Text about cards and faces, as text about tiles."""
        text = FACE.sub(lambda face: f"{self.letters[face[2]]}{RANKS.index(face[1]) + 1}", text)
        return re.sub(rf"\b({'|'.join(_WORDS)})(?=s?\b)", lambda word: _WORDS[word[1]], text)


def tile_notation_of(text: str) -> TileNotation | None:
    """The notation with the letters that this text uses; None if it names no tile."""
    words = list(filter(_is_tiles, _words(text)))
    if not any(map(_TELLTALE.search, words)):
        return None
    letters: dict[str, str] = {}
    for word in words:
        for letter in (value for kind, value in _tokens(word) if kind == "colour"):
            if (other := letters.setdefault(_SUITS[letter], letter)) != letter:
                raise CardError(
                    f"{other} and {letter} are both read as {_USUAL_LETTERS[_SUITS[letter]]}: "
                    "write the four colours as R, B, O and K"
                )
    return TileNotation(_USUAL_LETTERS | letters)


@dataclass(slots=True)
class _Phrase:
    """Colours and then numbers, or numbers and then colours, with any jokers among them."""

    typed: str
    tokens: list[tuple[str, str]] = field(default_factory=list)

    def of(self, kind: str) -> list[str]:
        return [value for each, value in self.tokens if each == kind]

    def ends_before(self, kind: str) -> bool:
        kinds = [each for each, _ in self.tokens if each != "joker"]
        return len(set(kinds)) == 2 and kind == kinds[0]

    def faces(self) -> Iterator[Card]:
        colours = self.of("colour")
        if bool(colours) != bool(self.of("number")):
            raise _refused(self.typed, f"lacks a {'number' if colours else 'colour'}: {_HELP}")
        for kind, value in self.tokens:
            if kind == "joker":
                yield JOKER
            elif kind == "number":
                yield from (RANKS[int(value) - 1] + _SUITS[colour] for colour in colours)


def _phrases(words: list[str]) -> list[_Phrase]:
    phrases: list[_Phrase] = []
    for word in words:
        tokens = list(_tokens(word))
        whole = {"colour", "number"} <= {kind for kind, _ in tokens}
        for at, (kind, value) in enumerate(tokens):
            if not phrases or (whole and not at) or phrases[-1].ends_before(kind):
                phrases.append(_Phrase(word))
            phrases[-1].tokens.append((kind, value))
    return phrases


def _words(text: str) -> list[str]:
    """In capitals, with runs such as `R3..R7` and `3R-7R` written `R3-7`."""
    dashed = re.sub(DASH, "-", visible(text).upper())
    # Among other tiles, a dash with spaces round it only parts them.
    alone = dashed.count("-") == 1 and len(re.findall("[0-9]+", dashed)) == 2
    words = filter(None, BETWEEN_CARDS.split(re.sub(" *- *", "-", dashed) if alone else dashed))
    return [_RUN.sub(r"\1\5\2\4-\3\6", word) if _RUN.fullmatch(word) else word for word in words]


def _is_tiles(word: str) -> bool:
    return not _TOKEN.sub("", word).strip("-")


def _tokens(word: str) -> Iterator[tuple[str, str]]:
    """A word's jokers, colours and numbers. One dash is a range, and several only part a list."""
    if not _is_tiles(word):
        raise _refused(word, f"is not a tile: {_HELP}")
    last = 0
    for token in _TOKEN.finditer(word):
        if not token["number"]:
            last = 0
            yield str(token.lastgroup), _NAMED.get(token[0], token[0])
            continue
        if len(token[0]) > 2 or not 1 <= (number := int(token[0])) <= len(RANKS):
            raise _refused(word, f"is not a tile: {_HELP}")
        is_range = last and word.count("-") == 1
        if is_range and number < last - 1:
            raise _refused(word, "goes downwards: write a run from its lowest tile to its highest")
        between = range(last + 1, number) if is_range else ()
        yield from (("number", str(each)) for each in (*between, number))
        last = number


def _refused(word: str, reason: str) -> CardError:
    return CardError(f"{word[:LONGEST_QUOTE]!r} {reason}")
