"""The solver's questions, asked and answered in cards or faces."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from machiavelli.engine.cards import CardError, Faces, Meld, Table, as_table, cards_of, faces_of
from machiavelli.engine.melds import holds_meld
from machiavelli.engine.rules import Rules
from machiavelli.solver.checks import checked, listed_melds
from machiavelli.solver.kept import melds_broken
from machiavelli.solver.optimum import keep_most, largest_goal
from machiavelli.solver.problem import NewMeld, Problem
from machiavelli.solver.steps import Step, steps_to

_DEFAULT_RULES = Rules()


@dataclass(frozen=True, slots=True)
class Play:
    """The cards laid from the hand, the table afterwards, and the steps that lead there."""

    laid: list[str]
    table: list[list[str]]
    # False when the work limit ended the search for a play that breaks fewer melds.
    exact: bool
    steps: list[Step]
    # How many melds of the old table are not kept whole.
    broken: int


def best_play(
    table: Iterable[Iterable[str]],
    hand: Iterable[str],
    rules: Rules = _DEFAULT_RULES,
    opened: bool = True,
) -> Play:
    """The play that lays the most cards and, among those, keeps the most melds whole.

    Faces or cards go in, and the same spelling comes out. With no play, `laid` is empty and the
    table is unchanged. A position that cannot occur raises CardError. A player who has not `opened`
    is bound by `own_meld_first`.
    """
    table, hand = checked(table, hand, rules)
    problem = _problem(table, hand, rules)
    if not (goal := largest_goal(problem, opened)):
        return Play([], _table_after(table, []), True, [], 0)
    melds, exact = keep_most(problem, goal)
    laid, steps = steps_to(table, hand, melds, rules)
    after = _table_after(table, steps)
    kept = sum([len(meld.keeps) for meld in melds])
    broken = len(table) - kept if exact else melds_broken(table, after)
    return Play(laid, after, exact, steps, broken)


def most_cards(
    table: Iterable[Iterable[str]],
    hand: Iterable[str],
    rules: Rules = _DEFAULT_RULES,
    opened: bool = True,
) -> int:
    """How many cards the best play lays. This is quicker than finding the play."""
    table, hand = checked(table, hand, rules)
    goal = largest_goal(_problem(table, hand, rules), opened)
    return goal.cards if goal else 0


def can_play(
    table: Iterable[Iterable[str]],
    hand: Iterable[str],
    rules: Rules = _DEFAULT_RULES,
    opened: bool = True,
) -> bool:
    """Whether there is any play at all. This is quicker than counting its cards."""
    table, hand = checked(table, hand, rules)
    return holds_meld(hand, rules) or most_cards(table, hand, rules, opened) > 0


def finish_play(
    table: Iterable[Iterable[str]],
    hand: Iterable[str],
    draft: Iterable[Iterable[str]],
    rules: Rules = _DEFAULT_RULES,
    opened: bool = True,
) -> Play:
    """The best play that lays all that a draft has laid, keeping the most of the draft's melds.

    `table` and `hand` are as the turn found them, and the draft's melds may be unfinished. When no
    play lays those cards, this is the best play. Either way the steps lead from the draft, and the
    first takes back the cards that the play does not lay.
    """
    table, hand = checked(table, hand, rules)
    draft = listed_melds(draft)
    placed = Counter(cards_of(draft))
    if missing := Counter(cards_of(table)) - placed:
        raise CardError(f"the draft lacks {' '.join(missing)}")
    begun = placed - Counter(cards_of(table))
    if foreign := begun - Counter(hand):
        raise CardError(f"the draft has {' '.join(foreign)}, not from the table or the hand")
    rest = tuple((Counter(hand) - begun).elements())
    problem = _problem(draft, rest, rules)
    if goal := largest_goal(problem, opened, faces_of(begun.elements())):
        melds, exact = keep_most(problem, goal, draft=True)
        more, steps = steps_to(draft, rest, melds, rules)
        laid = [*begun.elements(), *more]
    else:
        play = best_play(table, hand, rules, opened)
        laid, exact, steps = play.laid, play.exact, _steps_from_draft(draft, play, rules)
    after = _table_after(draft, steps)
    return Play(laid, after, exact, steps, melds_broken(table, after))


def play_towards(
    table: Table, hand: Sequence[str], goal: Iterable[Iterable[str]], rules: Rules
) -> Play:
    """The play, with its steps, that leaves the faces of `goal` on the table."""
    unmatched = {index: sorted(faces_of(meld)) for index, meld in enumerate(table)}
    melds = []
    for meld in goal:
        faces = sorted(faces_of(meld))
        same = next((index for index, old in unmatched.items() if old == faces), None)
        melds.append(NewMeld(faces, () if same is None else (same,)))
        if same is not None:
            del unmatched[same]
    laid, steps = steps_to(table, hand, melds, rules)
    after = _table_after(table, steps)
    changed = [meld.faces for meld in melds if not meld.keeps]
    return Play(laid, after, True, steps, melds_broken(unmatched.values(), changed))


def _steps_from_draft(draft: Table, play: Play, rules: Rules) -> list[Step]:
    wanted = Counter(cards_of(play.table))
    unwanted = list((Counter(cards_of(draft)) - wanted).elements())
    melds = [list(meld) for meld in draft]
    for card in unwanted:
        next(meld for meld in reversed(melds) if card in meld).remove(card)
    melds = [meld for meld in melds if meld]
    lacking = list((wanted - Counter(cards_of(melds))).elements())
    steps = play_towards(as_table(melds), lacking, play.table, rules).steps
    return [Step(unwanted, melds), *steps] if unwanted else steps


def _table_after(table: Table, steps: list[Step]) -> list[list[str]]:
    return [list(meld) for meld in (steps[-1].table if steps else table)]


def _problem(table: Table, hand: Sequence[str], rules: Rules) -> Problem:
    return Problem(rules, list(map(_meld_faces, table)), faces_of(hand))


@lru_cache(maxsize=1024)
def _meld_faces(meld: Meld) -> Faces:
    """Sorted, so that what is remembered about a meld serves for it in any order."""
    return tuple(sorted(faces_of(meld)))
