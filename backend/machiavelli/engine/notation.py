"""Cards as people type them: `8h 9♥ Th, qs ks as`."""

import re
import unicodedata

from machiavelli.engine.cards import JOKER, Card, CardError

_SUIT_SYMBOLS = "♣♧♦♢♥♡❤♠♤"
_SUIT_LETTERS = str.maketrans(_SUIT_SYMBOLS, "CCDDHHHSS")
_JOKER_NAMES = ("X", "JOKER", "JOLLY", "🃏")
_CARD = re.compile(rf"(?:({'|'.join(_JOKER_NAMES)})|(10|[2-9TJQKA])([CDHS]))(\.[1-9](?![0-9]))?")
_BETWEEN_MELDS = re.compile(r"[,;|\[\]()\r\n]")
_BETWEEN_CARDS = re.compile(r"[\s\"'“”‘’+–—-]+")
_BRACKETED_MELDS = re.compile(r"[\[\]()]")
_SPACE_BEFORE_SUIT = re.compile(f"(?<=[0-9TJQKA]) (?=[{_SUIT_SYMBOLS}])", re.IGNORECASE)
_LONGEST_QUOTE = 20


def read_table(text: str) -> list[list[Card]]:
    """Melds, parted by commas, semicolons, bars or lines; or each in brackets of its own.

    Where every card stands between two such marks, the largest mark parts the melds.
    """
    if _BRACKETED_MELDS.search(text):
        return _melds(_BRACKETED_MELDS.split(text))
    melds = _melds(_BETWEEN_MELDS.split(text))
    if any(len(meld) > 1 for meld in melds):
        return melds
    lines = _melds(text.splitlines())
    return lines if len(lines) > 1 else _melds(re.split("[;|]" if "," in text else "\n", text))


def read_cards(text: str) -> list[Card]:
    """Faces or cards in any case, with `T` for 10, suit symbols, and any separators or none."""
    # Phones follow a suit symbol with an invisible mark that asks for its emoji form.
    visible = "".join(
        letter
        for letter in unicodedata.normalize("NFKC", text)
        if unicodedata.category(letter) not in ("Cf", "Mn")
    )
    words = _BETWEEN_CARDS.split(_BETWEEN_MELDS.sub(" ", _SPACE_BEFORE_SUIT.sub("", visible)))
    return [card for word in words for card in _cards_in(word)]


def _melds(parts: list[str]) -> list[list[Card]]:
    return [meld for part in parts if (meld := read_cards(part))]


def _cards_in(word: str) -> list[Card]:
    spelling = word.upper().translate(_SUIT_LETTERS)
    if _CARD.sub("", spelling):
        raise CardError(
            f"{word[:_LONGEST_QUOTE]!r} is not a card: "
            "write a rank (A, 2-10, J, Q, K) and a suit (C, D, H, S), or X for a joker"
        )
    return [
        (JOKER if joker else rank.replace("T", "10") + suit) + copy
        for joker, rank, suit, copy in _CARD.findall(spelling)
    ]
