"""The best play of a small position, by trying every table against the words of docs/rules.md.

It shares only `is_meld` with the product, and uses no integer program.
"""

from collections import Counter
from functools import cache
from itertools import chain, combinations, combinations_with_replacement, product

from machiavelli import Rules, is_meld
from machiavelli.engine.cards import FACES, JOKER, RANKS, face_of

WORTHS = {
    "cards": dict(zip(RANKS, (11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10), strict=True)),
    "tiles": dict(zip(RANKS, range(1, 14), strict=True)),
}


def optimum(table, hand, rules, opened):
    """The most cards that can be laid, and the most melds that such a play keeps whole."""
    plays = legal_tables(table, hand, rules, opened)
    return max(((len(laid), kept(table, after)) for laid, after in plays), default=(0, len(table)))


def kept(table, after):
    old, new = ([Counter(map(face_of, meld)) for meld in melds] for melds in (table, after))
    return max(
        len(old) - homes.count(None)
        for homes in product((None, *range(len(new))), repeat=len(old))
        if all(
            sum((meld for meld, home in zip(old, homes, strict=True) if home == at), Counter())
            <= room
            for at, room in enumerate(new)
        )
    )


def legal_tables(table, hand, rules, opened, including=()):
    """The legal plays that lay most, and all of `including`: each its cards and its table."""
    cards = [*chain(*table), *hand]
    melds = [
        frozenset(meld)
        for size in range(3, len(cards) + 1)
        for meld in combinations(cards, size)
        if is_meld(meld, rules)
    ]
    for count in range(len(hand), 0, -1):
        plays = [
            (laid, after)
            for laid in combinations(hand, count)
            if set(including) <= set(laid) and may_lay(laid, rules, opened)
            for after in partitions(frozenset(chain(*table, laid)), melds)
            if may_leave(table, laid, after, rules, opened)
        ]
        if plays:
            return plays
    return []


def partitions(cards, melds):
    if not cards:
        yield []
        return
    first = min(cards)
    within = [meld for meld in melds if meld <= cards]
    for meld in within:
        if first in meld:
            yield from ([meld, *rest] for rest in partitions(cards - meld, within))


def may_lay(laid, rules, opened):
    if 0 < rules.lay_limit < len(laid) and not is_meld(laid, rules):
        return False
    melds = (is_meld(some, rules) for size in range(3, 15) for some in combinations(laid, size))
    return opened or not rules.own_meld_first or any(melds)


def may_leave(table, laid, after, rules, opened):
    if rules.opening_points and not opened:
        found, left = set(map(frozenset, table)), set(map(frozenset, after))
        worth = sum(dearest(meld, rules) for meld in left - found)
        return found <= left and worth >= rules.opening_points
    return not rules.joker_swap or any(
        before <= later + Counter(map(face_of, laid))
        for before in stood_for(table, rules)
        for later in stood_for(after, rules)
    )


def stood_for(table, rules):
    choices = product(*(stand_ins(meld, rules) for meld in table))
    return [Counter(chain(*choice)) for choice in choices]


def dearest(meld, rules):
    naturals = [face for face in map(face_of, meld) if face != JOKER]
    return max(worth_of([*naturals, *more], rules) for more in stand_ins(meld, rules))


def worth_of(faces, rules):
    return sum(WORTHS[rules.scoring][face[:-1]] for face in faces)


def stand_ins(meld, rules):
    """The faces that make a meld when put in the place of its jokers."""
    return _stand_ins(tuple(sorted(map(face_of, meld))), rules.ace)


@cache
def _stand_ins(faces, ace):
    rules, naturals = Rules(ace=ace), [face for face in faces if face != JOKER]
    jokers = len(faces) - len(naturals)
    others = [JOKER] * (jokers - 1)
    fitting = [face for face in FACES if is_meld([*naturals, face, *others], rules)]
    choices = combinations_with_replacement(fitting, jokers)
    return [more for more in choices if is_meld([*naturals, *more], rules)]
