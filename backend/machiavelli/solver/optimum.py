"""The two objectives in turn: the most cards that the rules allow, then the most melds kept.

Each tries its shortcuts first. The integer program is imported only when needed, as HiGHS and NumPy
take 25 MB that a process which never solves should not pay.
"""

from dataclasses import replace
from itertools import combinations

from machiavelli.engine.cards import JOKER, Faces
from machiavelli.engine.house import allowed_plays
from machiavelli.engine.house.rule import Terms, Turn
from machiavelli.engine.melds import is_meld
from machiavelli.solver.adding import only_adding
from machiavelli.solver.counting import count_held
from machiavelli.solver.problem import NewMeld, Problem

# Allowed to the second objective. A unit is about a microsecond.
WORK_LIMIT = 300_000


def largest_goal(problem: Problem) -> Terms | None:
    """The terms of the largest play, whose `most` is what it adds to a draft; None if no play.

    The numbers of cards that can be laid have gaps, so a limit is a bound on the search and never
    a cut through its answer.
    """
    turn = Turn(problem.found, problem.begun, problem.hand)
    best, least = None, 0 if problem.begun else 1
    for terms in allowed_plays(turn, len(problem.hand), problem.rules, problem.opened):
        if terms.most < least:
            break
        if (cards := _most_within(problem, terms, least)) == terms.most:
            return terms
        if cards is not None:
            best, least = terms._replace(most=cards), cards + 1
    return best


def keep_most(problem: Problem, goal: Terms, *, draft: bool = False) -> tuple[list[NewMeld], bool]:
    """Melds that meet the goal and keep the most old ones; and whether that is sure."""
    melds, exact = None, True
    if not draft and (meld := _one_new_meld(problem, goal)):
        melds = [NewMeld(list(old), (index,)) for index, old in enumerate(problem.old)]
        melds.append(NewMeld(list(meld)))
    elif not draft and (melds := only_adding(problem, goal.most)) and not goal.only_counts:
        melds = melds if problem.allows(meld.faces for meld in melds) else None
    if melds is None:
        from machiavelli.solver.melding import fewest_broken

        melds, exact = fewest_broken(problem, goal, WORK_LIMIT)
    return _joined(melds, problem), exact


def _most_within(problem: Problem, terms: Terms, least: int) -> int | None:
    if _one_new_meld(problem, terms):
        return terms.most
    if terms.apart:
        problem = replace(problem, found=[], old=[(face,) for face in problem.begun])
    if (held := count_held(problem, len(problem.hand) - least + 1)) is not None:
        if (fitting := len(problem.hand) - held) < least:
            return None
        if fitting <= terms.most and terms.only_counts:
            return fitting
        terms = terms._replace(most=min(fitting, terms.most))
    from machiavelli.solver.melding import most_laid

    return most_laid(problem, least, terms)


def _one_new_meld(problem: Problem, terms: Terms) -> Faces | None:
    """Cards that the terms ask for, if they fill the play and can be put down as they are."""
    if not terms.laid or (asked := terms.laid[0][0]).total() != terms.most:
        return None
    meld = (*problem.begun, *asked.elements())
    return meld if is_meld(meld, problem.rules) and problem.allows([*problem.found, meld]) else None


def _joined(melds: list[NewMeld], problem: Problem) -> list[NewMeld]:
    """The searches make only short new runs. A person would lay their pieces as one."""
    loose = [
        (meld, {face[-1] for face in meld.faces} - {JOKER}) for meld in melds if not meld.keeps
    ]
    for (one, suits), (other, other_suits) in combinations(loose, 2):
        if (
            suits == other_suits
            and len(suits) == 1
            and is_meld(faces := one.faces + other.faces, problem.rules)
        ):
            joined = [meld for meld in melds if meld is not one and meld is not other]
            joined.append(NewMeld(faces))
            # In the longer run a joker may have to stand for another card.
            if JOKER not in faces or problem.allows(meld.faces for meld in joined):
                return _joined(joined, problem)
    return melds
