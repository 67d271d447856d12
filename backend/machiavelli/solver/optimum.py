"""The two objectives in turn: the most cards that the rules allow, then the most melds kept.

Each tries its shortcut first. The integer program is imported only when needed, as HiGHS and NumPy
take 25 MB that a process which never solves should not pay.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, takewhile

from machiavelli.engine.cards import JOKER, Face, Faces
from machiavelli.engine.melds import is_meld, shortest_melds
from machiavelli.engine.rules import Rules
from machiavelli.solver.adding import only_adding
from machiavelli.solver.counting import count_held
from machiavelli.solver.problem import Goal, NewMeld, Problem
from machiavelli.solver.shapes import melds_longer_than

# Allowed to the second objective. A unit is about a microsecond.
WORK_LIMIT = 300_000


def largest_goal(problem: Problem, opened: bool, begun: Faces = ()) -> Goal | None:
    """The most that a play can add to the `begun` cards, which a draft has laid; None if no play.

    This is `check_laid` turned into a search. The numbers of cards that can be laid have gaps, so
    a limit is a bound on the search and never a cut through its answer.
    """
    rules, hand = problem.rules, problem.hand
    least, most = 0 if begun else 1, len(hand)
    openings: tuple[Counter[Face], ...] = ()
    if rules.own_meld_first and not opened:
        trios = shortest_melds(begun + hand, rules)
        if not (openings := tuple(Counter(trio) - Counter(begun) for trio in trios)):
            return None
    held = count_held(problem, most - least + 1)
    if held is not None:
        most -= held
    if 0 < rules.lay_limit < len(begun) + most:
        if melds := _longest(melds_longer_than(rules.lay_limit, begun, hand, rules.ace)):
            return Goal(melds[0].total(), melds)
        most, held = rules.lay_limit - len(begun), None
    if most < least:
        return None
    if held is not None and not openings:
        return Goal(most)
    from machiavelli.solver.melding import most_laid

    cards = most_laid(problem, least, Goal(most, openings))
    return None if cards is None else Goal(cards, openings)


def keep_most(problem: Problem, goal: Goal, *, draft: bool = False) -> tuple[list[NewMeld], bool]:
    """Melds that meet the goal and keep the most old ones; and whether that is sure."""
    melds, exact = None, True
    if not draft and goal.one_of and goal.one_of[0].total() == goal.cards:
        melds = [NewMeld(list(meld), (index,)) for index, meld in enumerate(problem.old)]
        melds.append(NewMeld(list(goal.one_of[0].elements())))
    elif not draft and not goal.one_of:
        melds = only_adding(problem, goal.cards)
    if melds is None:
        from machiavelli.solver.melding import fewest_broken

        melds, exact = fewest_broken(problem, goal, WORK_LIMIT)
    return _joined(melds, problem.rules), exact


def _longest(melds: Iterator[Counter[Face]]) -> tuple[Counter[Face], ...]:
    if (first := next(melds, None)) is None:
        return ()
    return (first, *takewhile(lambda meld: meld.total() == first.total(), melds))


def _joined(melds: list[NewMeld], rules: Rules) -> list[NewMeld]:
    """The searches make new runs of five cards at most. A person would lay their pieces as one."""
    loose = [
        (meld, {face[-1] for face in meld.faces} - {JOKER}) for meld in melds if not meld.keeps
    ]
    for (one, suits), (other, other_suits) in combinations(loose, 2):
        if (
            suits == other_suits
            and len(suits) == 1
            and is_meld(faces := one.faces + other.faces, rules)
        ):
            rest = [meld for meld in melds if meld is not one and meld is not other]
            return _joined([*rest, NewMeld(faces)], rules)
    return melds
