"""A chosen table and hands, given in faces, for practice."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from machiavelli.engine.cards import JOKER, CardError, Face, Table, cards_of, faces_of
from machiavelli.engine.melds import meld_fault
from machiavelli.engine.rules import MOST_PLAYERS, Rules


@dataclass(frozen=True, slots=True)
class Position:
    table: Table
    hands: Table

    def check(self, rules: Rules) -> None:
        """Raise CardError, naming the cause, unless a game under these rules can begin here."""
        if not 1 <= len(self.hands) <= MOST_PLAYERS or not all(self.hands):
            raise CardError(f"a position needs 1 to {MOST_PLAYERS} hands, none of them empty")
        check_supply(cards_of(self.table + self.hands), rules)
        for meld in self.table:
            if fault := meld_fault(meld, rules):
                raise CardError(f"[{' '.join(meld)}] is not a meld: {fault.replace('_', ' ')}")

    def numbered(self, rules: Rules, rng: Random) -> "Position":
        """The same position in cards. Copy numbers are random, so none betrays a hidden twin."""
        unused: dict[Face, list[int]] = {}

        def number(face: Face) -> str:
            if face not in unused:
                copies = _copies(face, rules)
                unused[face] = rng.sample(range(1, copies + 1), copies)
            return f"{face}.{unused[face].pop()}"

        def number_all(groups: Table) -> Table:
            return tuple(tuple(map(number, faces_of(group))) for group in groups)

        return Position(number_all(self.table), number_all(self.hands))


def check_supply(cards: Iterable[str], rules: Rules) -> None:
    """Raise CardError for an unknown face, or for more copies of one than the decks hold."""
    for face, count in Counter(faces_of(cards)).items():
        if count > (copies := _copies(face, rules)):
            raise CardError(f"too many of {face}: {count}, and these rules have {copies}")


def _copies(face: Face, rules: Rules) -> int:
    return rules.jokers if face == JOKER else rules.decks
