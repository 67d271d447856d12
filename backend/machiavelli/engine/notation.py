"""Cards as people type them: `8h 9♥ Th, qs-as`."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from machiavelli.engine.cards import JOKER, RANKS, SUITS, Card, CardError

SUIT_SYMBOLS = dict(zip("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS", strict=True))
# Fiori, quadri, cuori and picche. C is in both languages, for different suits.
ITALIAN_SUITS = dict(zip("FQCP", SUITS, strict=True))
_ENGLISH_SUITS = {suit: suit for suit in SUITS}
_RANK_NAMES = {"T": "10", "1": "A"}

_RANK = "10|[1-9TJQKA]"
_SUIT = f"[{''.join(_ENGLISH_SUITS | ITALIAN_SUITS | SUIT_SYMBOLS)}]"
DASH = r"(?:[-‐‒–—−]|\.{2,3})"
_CARD = re.compile(rf"(?:(X|JOKER|JOLLY|MATTA|🃏)|({_RANK})({_SUIT}))(\.[1-9](?![0-9]))?")
_RANGE = re.compile(rf"({_RANK})({_SUIT})? *{DASH} *({_RANK})({_SUIT})")
_BETWEEN_MELDS = re.compile(r"[,;|\[\]()\r\n]")
_BETWEEN_WORDS = re.compile(r"[\s\"'“”‘’+]+")
BETWEEN_CARDS = re.compile(f"{_BETWEEN_MELDS.pattern}|{_BETWEEN_WORDS.pattern}")
_BRACKETED_MELDS = re.compile(r"[\[\]()]")
_SPACE_BEFORE_SYMBOL = re.compile(f"(?<=[0-9TJQKA]) (?=[{''.join(SUIT_SYMBOLS)}])", re.IGNORECASE)
FACE = re.compile(rf"\b({'|'.join(RANKS)})([{''.join(SUITS)}])\b")
LONGEST_QUOTE = 20


class Spelling(Protocol):
    """A way to write faces."""

    def read(self, text: str) -> list[Card]: ...

    def respelt(self, text: str) -> str: ...


@dataclass(frozen=True, slots=True)
class Notation:
    italian: bool = False
    # Whether a range such as KH-3H goes on past the ace.
    wraps: bool = False

    def read(self, text: str) -> list[Card]:
        """Faces, cards or ranges in any case, with suit letters or symbols and any separators."""
        return [card for word in _words(text) for card in _cards_in(word, self)]

    def respelt(self, text: str) -> str:
        """Text that names faces, with their suits in this notation's letters."""
        letters = {suit: letter for letter, suit in self.letters.items()}
        return FACE.sub(lambda face: face[1] + letters[face[2]], text)

    @property
    def letters(self) -> dict[str, str]:
        return ITALIAN_SUITS if self.italian else _ENGLISH_SUITS


_ENGLISH = Notation()


def read_table(text: str, notation: Spelling = _ENGLISH) -> list[list[Card]]:
    """Melds, parted by commas, semicolons, bars or lines; or each in brackets of its own.

    Where every card stands between two such marks, the largest mark parts the melds.
    """

    def melds_of(parts: list[str]) -> list[list[Card]]:
        return [meld for part in parts if (meld := read_cards(part, notation))]

    if _BRACKETED_MELDS.search(text):
        return melds_of(_BRACKETED_MELDS.split(text))
    melds = melds_of(_BETWEEN_MELDS.split(text))
    if any(len(meld) > 1 for meld in melds):
        return melds
    lines = melds_of(text.splitlines())
    return lines if len(lines) > 1 else melds_of(re.split("[;|]" if "," in text else "\n", text))


def read_cards(text: str, notation: Spelling = _ENGLISH) -> list[Card]:
    return notation.read(text)


def suits_typed(text: str) -> set[str]:
    """The letters and symbols that stand as suits, which may tell the language."""
    return {card[3] for word in _words(text) for card in _CARD.finditer(word.upper()) if card[3]}


def visible(text: str) -> str:
    # Phones follow a suit symbol with an invisible mark that asks for its emoji form.
    return "".join(
        letter
        for letter in unicodedata.normalize("NFKC", text)
        if unicodedata.category(letter) not in ("Cf", "Mn")
    )


def _words(text: str) -> Iterator[str]:
    for part in _BETWEEN_MELDS.split(_SPACE_BEFORE_SYMBOL.sub("", visible(text))):
        # Among other cards, a dash with spaces round it only parts them.
        alone = _RANGE.fullmatch(part.strip().upper())
        yield from [part.strip()] if alone else _BETWEEN_WORDS.split(part)


def _cards_in(word: str, notation: Notation) -> list[Card]:
    def refuse(reason: str) -> CardError:
        return CardError(f"{word[:LONGEST_QUOTE]!r} {reason}")

    suits = notation.letters | SUIT_SYMBOLS
    spelling = word.upper()
    ends = _RANGE.fullmatch(spelling)
    if ends and (suit := suits.get(ends[4])) and suit == suits.get(ends[2] or ends[4]):
        if ranks := _ranks_between(ends[1], ends[3], notation.wraps):
            return [rank + suit for rank in ranks]
        raise refuse("goes downwards: write a run from its lowest card to its highest")
    cards = _CARD.findall(spelling)
    if re.sub(rf"{DASH}| ", "", _CARD.sub("", spelling)) or any(
        not joker and suit not in suits for joker, _, suit, _ in cards
    ):
        raise refuse(
            "is not a card: write a rank (A, 2-10, J, Q, K) and a suit "
            f"({', '.join(sorted(notation.letters))}), or X for a joker"
        )
    return [
        (JOKER if joker else _RANK_NAMES.get(rank, rank) + suits[suit]) + copy
        for joker, rank, suit, copy in cards
    ]


def _ranks_between(first: str, last: str, wraps: bool) -> list[str]:
    low, high = (RANKS.index(_RANK_NAMES.get(rank, rank)) for rank in (first, last))
    if low - high in (0, 1):
        # Twins, or neighbours in falling order: only a list of two.
        return [RANKS[low], RANKS[high]]
    if high < low and (wraps or not high):
        high += len(RANKS)
    return [RANKS[place % len(RANKS)] for place in range(low, high + 1)]
