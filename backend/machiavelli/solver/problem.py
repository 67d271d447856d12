"""What the searches are asked, and what they answer."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from machiavelli.engine.cards import Face, Faces, as_table
from machiavelli.engine.house import check_house_rules
from machiavelli.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Problem:
    """Make melds of every card of `old` and some of `hand`."""

    rules: Rules
    opened: bool
    # The table as the turn found it.
    found: list[Faces]
    # The table now. A draft's melds may be unfinished, and hold the cards that it has `begun`.
    old: list[Faces]
    hand: Faces
    begun: Faces = ()

    def allows(self, melds: Iterable[Iterable[Face]]) -> bool:
        """Whether the house rules let the turn end with these valid melds."""
        table = as_table(melds)
        laid = list((Counter(chain(*table)) - Counter(chain(*self.found))).elements())
        return not check_house_rules(tuple(self.found), table, laid, self.rules, self.opened)


@dataclass(slots=True)
class NewMeld:
    faces: list[Face]
    # The indices of the old melds that it holds whole.
    keeps: tuple[int, ...] = ()
