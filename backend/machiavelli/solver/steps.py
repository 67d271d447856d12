"""From one table to another as a person would go: few cards moved, one meld finished at a time.

Cards are numbers here, because two equal faces must be told apart.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeAlias, cast

from machiavelli.engine.cards import JOKER, Faces, cards_of, face_of, faces_of
from machiavelli.engine.house import reads_jokers
from machiavelli.engine.melds import SHORTEST_MELD, is_meld
from machiavelli.engine.rules import Rules
from machiavelli.engine.shapes import readings
from machiavelli.solver.problem import NewMeld
from machiavelli.solver.reading import reading_order

_Melds: TypeAlias = Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class Step:
    """Cards that move into one meld, from the hand or other melds, and the table afterwards."""

    cards: list[str]
    table: list[list[str]]


def steps_between(draft: _Melds, goal: _Melds, rules: Rules, *, twins_differ: bool) -> list[Step]:
    """From a draft to any table. The first step takes back the cards that the goal lacks."""
    wanted = Counter(cards_of(goal))
    unwanted = list((Counter(cards_of(draft)) - wanted).elements())
    melds = [list(meld) for meld in draft]
    for card in unwanted:
        next(meld for meld in reversed(melds) if card in meld).remove(card)
    melds = [meld for meld in melds if meld]
    lacking = list((wanted - Counter(cards_of(melds))).elements())
    _, steps = steps_towards(melds, lacking, goal, rules, twins_differ=twins_differ)
    return [Step(unwanted, melds), *steps] if unwanted else steps


def steps_towards(
    table: _Melds, hand: Sequence[str], goal: _Melds, rules: Rules, *, twins_differ: bool = False
) -> tuple[list[str], list[Step]]:
    """As `steps_to`, for a goal that does not say which old melds it keeps."""
    unmatched = {index: sorted(_kinds(meld, twins_differ)) for index, meld in enumerate(table)}
    melds = []
    for meld in goal:
        kinds = sorted(_kinds(meld, twins_differ))
        same = next((index for index, old in unmatched.items() if old == kinds), None)
        melds.append(NewMeld(kinds, () if same is None else (same,)))
        if same is not None:
            del unmatched[same]
    return steps_to(table, hand, melds, rules, twins_differ=twins_differ)


def steps_to(
    table: _Melds,
    hand: Sequence[str],
    melds: list[NewMeld],
    rules: Rules,
    *,
    twins_differ: bool = False,
) -> tuple[list[str], list[Step]]:
    """The cards of the hand that turn `table` into `melds`, and the steps that do it.

    Where `twins_differ`, the melds name very cards and not faces, and are made exactly so.
    """
    untouched = {
        meld.keeps[0]
        for meld in melds
        if len(meld.keeps) == 1 and len(meld.faces) == len(table[meld.keeps[0]])
    }
    melds = [meld for meld in melds if untouched.isdisjoint(meld.keeps)]
    names: list[str] = []
    old = {}
    for index, cards in enumerate(table):
        if index not in untouched:
            old[index] = list(range(len(names), len(names) + len(cards)))
            names += cards
    on_table = len(names)
    names += hand
    origin = {card: index for index, meld in old.items() for card in meld}
    new = [
        piece
        for meld in _choose_cards(old, _kinds(names, twins_differ), melds)
        for piece in ([meld] if twins_differ else _unjoined(meld, origin, names, rules))
    ]
    new.sort(key=min)
    laid = sorted(card for meld in new for card in meld if card >= on_table)
    return [names[card] for card in laid], _steps(table, old, new, origin, names, rules)


def _kinds(cards: Sequence[str], twins_differ: bool) -> Faces:
    """Cards of one kind can take each other's place."""
    return cast(Faces, tuple(cards)) if twins_differ else faces_of(cards)


def _choose_cards(old: dict[int, list[int]], faces: Faces, melds: list[NewMeld]) -> list[list[int]]:
    """Give each face a card, so that cards which lie together stay together."""
    chosen: list[list[int]] = [[card for at in meld.keeps for card in old[at]] for meld in melds]
    lacking = [list(meld.faces) for meld in melds]
    for cards, wanted in zip(chosen, lacking, strict=True):
        for card in cards:
            wanted.remove(faces[card])
    kept = {at for meld in melds for at in meld.keeps}
    loose = [list(meld) for at, meld in old.items() if at not in kept]
    needy = [at for at, wanted in enumerate(lacking) if wanted]

    def give(cards: list[int], target: int) -> None:
        for card in list(cards):
            if faces[card] in lacking[target]:
                lacking[target].remove(faces[card])
                chosen[target].append(card)
                cards.remove(card)

    while loose := [cards for cards in loose if cards]:
        # On a tie the later meld wins: of a split run, the high end stays where it lay.
        targets = [target for target in reversed(needy) if lacking[target]]
        offers = [{faces[card] for card in cards} for cards in loose]
        common = [len(offer.intersection(lacking[at])) for offer in offers for at in targets]
        source, target = divmod(common.index(max(common)), len(targets))
        give(loose[source], targets[target])
    hand = list(range(sum(map(len, old.values())), len(faces)))
    for target in needy:
        give(hand, target)
    return chosen


def _unjoined(
    meld: list[int], origin: dict[int, int], names: list[str], rules: Rules
) -> list[list[int]]:
    """A run in pieces, where it would join cards of different old melds for no reason."""
    if len(meld) < 2 * SHORTEST_MELD or len({origin[c] for c in meld if c in origin}) < 2:
        return [meld]
    if reads_jokers(rules) and any(face_of(names[card]) == JOKER for card in meld):
        return [meld]
    meld = _in_order(meld, names, rules)
    for cut in range(SHORTEST_MELD, len(meld) - SHORTEST_MELD + 1):
        pieces = meld[:cut], meld[cut:]
        low, high = (Counter(origin[card] for card in piece if card in origin) for piece in pieces)
        apart = not low.keys() & high.keys() and all(
            max(side.values(), default=0) > 1 for side in (low, high)
        )
        if apart and all(is_meld([names[card] for card in piece], rules) for piece in pieces):
            return [pieces[0], *_unjoined(pieces[1], origin, names, rules)]
    return [meld]


def _steps(
    found: Sequence[Sequence[str]],
    old: dict[int, list[int]],
    new: list[list[int]],
    origin: dict[int, int],
    names: list[str],
    rules: Rules,
) -> list[Step]:
    bases = _bases(old, new, origin)
    table, shown = dict(old), dict(enumerate(found))
    moves = {}
    for index, meld in enumerate(new):
        base = bases.get(index, len(found) + index)
        if cards := [card for card in meld if origin.get(card) != base]:
            moves[base] = cards

    # The melds that each move changes.
    touched = {
        base: {origin[card] for card in cards if card in origin} | {base}
        for base, cards in moves.items()
    }

    def changes(base: int) -> dict[int, list[int]]:
        cards = moves[base]
        after = {
            at: [card for card in table.get(at, ()) if card not in cards] for at in touched[base]
        }
        after[base] += cards
        return after

    verdicts: dict[tuple[int, ...], bool] = {(): False}

    def unfinished(*meld: int) -> bool:
        if meld not in verdicts:
            verdicts[meld] = len(meld) < SHORTEST_MELD or not is_meld(
                [names[card] for card in meld], rules
            )
        return verdicts[meld]

    def disorder(base: int) -> tuple[bool, int]:
        """A step should leave its own meld finished, and as few others unfinished as it can."""
        after = changes(base)
        return unfinished(*after[base]), sum(
            unfinished(*meld) - unfinished(*table.get(at, ())) for at, meld in after.items()
        )

    freed_by = _freeing_cards(old, moves, origin, names, rules) if reads_jokers(rules) else {}

    def waits(base: int) -> bool:
        """A joker should move after the card that frees it has been laid."""
        later = (card for other, cards in moves.items() if other != base for card in cards)
        return any(freed_by.get(card) in moves[base] for card in later) if freed_by else False

    steps = []
    disorders: dict[int, tuple[bool, int]] = {}
    while moves:
        if len(moves) > 1:
            disorders |= {base: disorder(base) for base in moves.keys() - disorders.keys()}
        base = min(moves, key=lambda base: (waits(base), disorders.get(base, ())))
        disorders = {at: each for at, each in disorders.items() if not touched[at] & touched[base]}
        for at, meld in changes(base).items():
            table[at] = _in_order(meld, names, rules)
            shown[at] = [names[card] for card in table[at]]
        moved = moves.pop(base)
        steps.append(
            Step(
                [names[card] for card in table[base] if card in moved],
                [list(meld) for meld in shown.values() if meld],
            )
        )
    return steps


def _freeing_cards(
    old: dict[int, list[int]],
    moves: dict[int, list[int]],
    origin: dict[int, int],
    names: list[str],
    rules: Rules,
) -> dict[int, int]:
    """For cards laid that a joker of the table stands for, that joker, if it moves."""
    moved = list(chain(*moves.values()))
    freed: dict[int, int] = {}
    for joker in (card for card in moved if card in origin and face_of(names[card]) == JOKER):
        if is_meld(meld := [names[card] for card in old[origin[joker]]], rules):
            faces = set(chain(*readings(meld, rules.ace)))
            freed |= {c: joker for c in moved if c not in origin and face_of(names[c]) in faces}
    return freed


def _bases(
    old: dict[int, list[int]], new: list[list[int]], origin: dict[int, int]
) -> dict[int, int]:
    """For each new meld that grows from an old one, that old meld. Its cards do not move."""
    shared = Counter(
        (index, origin[card]) for index, meld in enumerate(new) for card in meld if card in origin
    )
    bases: dict[int, int] = {}
    for (index, base), cards in shared.most_common():
        if cards >= min(2, len(old[base])) and index not in bases and base not in bases.values():
            bases[index] = base
    return bases


def _in_order(meld: list[int], names: list[str], rules: Rules) -> list[int]:
    return [meld[at] for at in reading_order([names[card] for card in meld], rules)]
