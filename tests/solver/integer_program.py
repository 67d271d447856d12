"""The solver's two objectives as an integer program, sharing nothing with it but `is_meld`.

There is a variable for each short meld, as in den Hertog and Hulshof's program, and one for each
meld of any length that could hold old melds whole, with further variables to put jokers in it.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from machiavelli import Rules, is_meld
from machiavelli.engine.cards import FACES, JOKER, RANKS, SUITS, face_of
from tests.solver.exhaustive import stand_ins, worth_of


def optimum(table, hand, rules, opened=True):
    """The most cards that can be laid, and the most melds that such a play keeps whole."""
    if rules.opening_points and not opened:
        return largest_opening(Counter(map(face_of, hand)), rules), len(table)
    held = Counter(map(face_of, hand))
    if 0 < rules.lay_limit < (alone := longest_meld(held, rules)):
        return alone, len(table)
    opening = rules.own_meld_first and not opened
    if opening and not longest_meld(held, rules):
        return 0, len(table)
    old = [Counter(map(face_of, meld)) for meld in table]
    required = sum(old, Counter())
    supply = required + Counter(map(face_of, hand))
    card_worth = len(old) + 1
    program = Program()
    for face in (*FACES, JOKER):
        program.limits[face] = (required[face], supply[face])
    for index in range(len(old)):
        program.limits["kept", index] = (0, 1)

    for meld, stood in short_melds(rules.ace, rules.jokers, read=rules.joker_swap):
        if meld <= supply:
            uses = {**meld, **{("shown", face): count for face, count in stood.items()}}
            program.variable(meld.total() * card_worth, uses, most=rules.decks + rules.jokers)
    for group in groups(old, rules):
        kept = sum((old[index] for index in group), Counter())
        for shape in shapes(rules.ace):
            if len(shape) < kept.total() or not without_jokers(kept) <= Counter(shape):
                continue
            if len(group) > 1 and not kept[JOKER] and len(shape) < 14:
                continue
            gaps = (Counter(shape) - supply).total()
            if gaps <= supply[JOKER]:
                add_keeper(program, shape, group, kept, card_worth)
    if rules.lay_limit:
        program.row_of((*FACES, JOKER), "cards", 0, required.total() + rules.lay_limit)
    if rules.joker_swap:
        keep_stood_for(program, table, required, rules)
    if opening:
        program.limits["opening"] = (1, 1)
        for face in held:
            program.row_of([face], ("opening", face), required[face], np.inf)
        for meld, _ in short_melds(rules.ace, rules.jokers):
            if meld <= held:
                uses = {("opening", face): -count for face, count in meld.items()}
                program.variable(0, {"opening": 1, **uses}, most=1)
    worth = program.maximum()
    return worth // card_worth - required.total(), worth % card_worth


def keep_stood_for(program, table, required, rules):
    """Each face is on the table, in person or as a joker, as often as a reading had it before."""
    for face in FACES:
        program.uses["shown", face] += program.uses[face]
        program.limits["shown", face] = (required[face], np.inf)
    for index, meld in enumerate(table):
        program.limits["read", index] = (1, 1)
        for faces in stand_ins(meld, rules):
            uses = {("shown", face): -count for face, count in Counter(faces).items()}
            program.variable(0, {("read", index): 1, **uses}, most=1)


def largest_opening(held, rules):
    if rules.lay_limit:
        free = replace(rules, lay_limit=0)
        for meld in whole_melds(held, rules):
            if meld.total() > rules.lay_limit and largest_opening(meld, free) == meld.total():
                return meld.total()
    program = Program()
    program.limits |= {face: (0, held[face]) for face in held}
    program.limits |= {"cards": (0, rules.lay_limit or np.inf), "worth": (0, np.inf)}
    for meld, stood in short_melds(rules.ace, rules.jokers, read=True):
        if meld <= held:
            worth = worth_of((without_jokers(meld) + stood).elements(), rules)
            program.variable(meld.total(), {**meld, "cards": meld.total(), "worth": worth}, most=3)
    # Laying nothing is the one play that need not be worth enough.
    program.limits["opens"] = (0, np.inf)
    program.uses["opens"] = [(variable, -count) for variable, count in program.uses["cards"]]
    program.variable(0, {"opens": held.total(), "worth": -rules.opening_points}, most=1)
    return program.maximum()


def whole_melds(held, rules):
    """Every meld that the hand holds, the longest first."""
    melds = {
        naturals + (JOKER,) * jokers
        for shape in shapes(rules.ace)
        for jokers in range(min(held[JOKER], len(shape) - 1) + 1)
        for naturals in combinations((Counter(shape) & held).elements(), len(shape) - jokers)
    }
    return map(Counter, sorted(melds, key=len, reverse=True))


def longest_meld(held, rules):
    sizes = [
        len(shape)
        for shape in shapes(rules.ace)
        if (Counter(shape) - held).total() <= min(held[JOKER], len(shape) - 1)
    ]
    return max(sizes, default=0)


def add_keeper(program, shape, group, held, card_worth):
    """A meld of this shape that holds the old melds of `group`; jokers may stand in elsewhere."""
    name = (shape, group)
    free = Counter(shape) - held
    uses = {**Counter(shape), **{("kept", index): 1 for index in group}}
    program.limits[name, JOKER] = (0, np.inf)
    uses[name, JOKER] = -held[JOKER]
    for face, count in free.items():
        program.limits[name, face] = (0, np.inf)
        uses[name, face] = count
        joker = {face: -1, JOKER: 1, (name, face): -1, (name, JOKER): 1, ("shown", face): 1}
        program.variable(0, joker, most=count)
    program.variable(len(shape) * card_worth + len(group), uses, most=1)


def groups(old, rules):
    """The old melds alone, and those that might share one run.

    Natural melds in one run can be cut apart again, so a group has a joker, unless it lies in
    a wrapping run of fourteen.
    """
    for index in range(len(old)):
        yield (index,)
    for suit in SUITS:
        runs = [i for i, meld in enumerate(old) if all(f[-1] in (suit, JOKER) for f in meld)]
        for size in (2, 3, 4):
            for group in combinations(runs, size):
                if rules.ace == "wrap" or any(old[index][JOKER] for index in group):
                    yield group


def without_jokers(faces):
    return Counter({face: count for face, count in faces.items() if face != JOKER})


@cache
def shapes(ace):
    """Every meld of natural cards."""
    sets = [
        tuple(rank + suit for suit in suits)
        for rank in RANKS
        for size in (3, 4)
        for suits in combinations(SUITS, size)
    ]
    runs = [
        tuple(RANKS[(start + step) % 13] + suit for step in range(size))
        for suit in SUITS
        for start in range(13)
        for size in range(3, 15)
    ]
    rules = Rules(ace=ace)
    return sorted({tuple(sorted(meld)) for meld in sets + runs if is_meld(meld, rules)})


@cache
def short_melds(ace, most_jokers, read=False):
    """Every meld that cannot be cut in two: up to five cards, or more if nearly all are jokers.

    Each comes with what its jokers stand for if they are `read`, once for each reading.
    """
    melds = {
        (
            naturals + (JOKER,) * jokers,
            tuple((Counter(shape) - Counter(naturals)).elements()) * read,
        )
        for shape in shapes(ace)
        for jokers in range(min(most_jokers, len(shape) - 1) + 1)
        if len(shape) <= 5 or (jokers >= 3 and len(shape) <= 7)
        for naturals in combinations(shape, len(shape) - jokers)
    }
    return [(Counter(meld), Counter(stood)) for meld, stood in sorted(melds)]


class Program:
    def __init__(self):
        self.limits = {}
        self.worths, self.most, self.uses = [], [], defaultdict(list)

    def variable(self, worth, uses, most):
        for row, amount in uses.items():
            self.uses[row].append((len(self.worths), amount))
        self.worths.append(worth)
        self.most.append(most)

    def row_of(self, rows, name, least, most):
        """A new row that begins as the sum of others."""
        self.limits[name] = (least, most)
        self.uses[name] = [use for row in rows for use in self.uses[row]]

    def maximum(self):
        if not self.worths:
            return 0
        entries = [
            (amount, row, column)
            for row, name in enumerate(self.limits)
            for column, amount in self.uses[name]
        ]
        amounts, rows, columns = zip(*entries, strict=True)
        matrix = coo_array((amounts, (rows, columns)), (len(self.limits), len(self.worths)))
        result = milp(
            -np.array(self.worths),
            constraints=LinearConstraint(matrix, *zip(*self.limits.values(), strict=True)),
            integrality=np.ones(len(self.worths)),
            bounds=Bounds(0, self.most),
            options={"mip_rel_gap": 0, "presolve": False},
        )
        assert result.success, result.message
        return round(-result.fun)
