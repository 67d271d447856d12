"""The solver's questions, asked and answered in cards or faces."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from machiavelli.engine.cards import (
    CardError,
    Faces,
    Meld,
    Table,
    as_table,
    cards_of,
    faces_of,
    melds_not_in,
)
from machiavelli.engine.melds import shortest_melds
from machiavelli.engine.rules import Rules
from machiavelli.solver.checks import checked, listed_melds
from machiavelli.solver.kept import melds_broken
from machiavelli.solver.optimum import keep_most, largest_goal
from machiavelli.solver.problem import NewMeld, Problem
from machiavelli.solver.steps import Step, steps_between, steps_to, steps_towards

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
    is bound by `own_meld_first` and `opening_points`.
    """
    table, hand = checked(table, hand, rules)
    problem = _problem(table, hand, rules, opened)
    if not (goal := largest_goal(problem)):
        return Play([], _table_after(table, []), True, [], 0)
    if goal.apart:
        melds, exact = keep_most(replace(problem, found=[], old=[]), goal)
        melds += [NewMeld(list(meld), (index,)) for index, meld in enumerate(problem.old)]
    else:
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
    goal = largest_goal(_problem(table, hand, rules, opened))
    return goal.most if goal else 0


def can_play(
    table: Iterable[Iterable[str]],
    hand: Iterable[str],
    rules: Rules = _DEFAULT_RULES,
    opened: bool = True,
) -> bool:
    """Whether there is any play at all. This is quicker than counting its cards."""
    table, hand = checked(table, hand, rules)
    problem = _problem(table, hand, rules, opened)
    trio = next(shortest_melds(hand, rules), None)
    return bool((trio and problem.allows([*problem.found, trio])) or largest_goal(problem))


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
    problem = replace(
        _problem(table, rest, rules, opened),
        old=list(map(_meld_faces, draft)),
        begun=faces_of(begun.elements()),
    )
    if not (goal := largest_goal(problem)):
        play = best_play(table, hand, rules, opened)
        laid, exact = play.laid, play.exact
        steps = steps_between(draft, play.table, rules, twins_differ=not opened)
    else:
        movable = _only(begun, melds_not_in(draft, table)) if goal.apart else draft
        if goal.apart:
            problem = replace(problem, found=[], old=list(map(_meld_faces, movable)))
        melds, exact = keep_most(problem, goal, draft=True)
        more, steps = steps_to(movable, rest, melds, rules)
        laid = [*begun.elements(), *more]
        if goal.apart:
            whole = [*table, *_table_after(movable, steps)]
            steps = steps_between(draft, whole, rules, twins_differ=True)
    after = _table_after(draft, steps)
    return Play(laid, after, exact, steps, melds_broken(table, after))


def play_towards(table: Table, hand: Sequence[str], goal: Table, rules: Rules) -> Play:
    """The play, with its steps, that leaves the faces of `goal` on the table."""
    laid, steps = steps_towards(table, hand, goal, rules)
    after = _table_after(table, steps)
    before = as_table(map(faces_of, table))
    broken = melds_broken(melds_not_in(before, goal), melds_not_in(goal, before))
    return Play(laid, after, True, steps, broken)


def _only(cards: Counter[str], melds: list[Meld]) -> Table:
    left = cards.copy()
    parts = []
    for meld in melds:
        parts.append(part := Counter(meld) & left)
        left -= part
    return as_table(part.elements() for part in parts)


def _table_after(table: Table, steps: list[Step]) -> list[list[str]]:
    return [list(meld) for meld in (steps[-1].table if steps else table)]


def _problem(table: Table, hand: Sequence[str], rules: Rules, opened: bool) -> Problem:
    melds = list(map(_meld_faces, table))
    return Problem(rules, opened, melds, melds, faces_of(hand))


@lru_cache(maxsize=1024)
def _meld_faces(meld: Meld) -> Faces:
    """Sorted, so that what is remembered about a meld serves for it in any order."""
    return tuple(sorted(faces_of(meld)))
