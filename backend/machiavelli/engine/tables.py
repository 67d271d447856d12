"""The judge of a play: a proposed table against the one that the turn found."""

from collections import Counter
from collections.abc import Collection

from machiavelli.engine.cards import Card, Meld, Table, cards_of
from machiavelli.engine.house import check_house_rules, in_force
from machiavelli.engine.melds import meld_fault
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.rules import Rules

_NOTHING_LAID = Refusal("nothing_laid", "A play needs at least one card from your hand.")


def judge_play(
    found: Table, hand: Collection[Card], proposed: Table, rules: Rules, *, opened: bool = True
) -> tuple[Card, ...] | Refusal:
    """The cards that a play lays, or why it is refused."""
    if refusal := check_table(found, hand, proposed, rules):
        return refusal
    if not (laid := laid_cards(hand, proposed)):
        return _NOTHING_LAID
    return check_house_rules(found, proposed, laid, rules, opened) or laid


def check_table(
    found: Table, hand: Collection[Card], proposed: Table, rules: Rules
) -> Refusal | None:
    """Refuse a table that is not valid, whatever it lays."""
    return check_cards(found, hand, proposed) or check_melds(proposed, rules, sound=set(found))


def check_laid(laid: Collection[str], rules: Rules, *, opened: bool = True) -> Refusal | None:
    """Refuse cards, or faces, that may not leave a hand in one play, wherever they go."""
    if not laid:
        return _NOTHING_LAID
    return next(filter(None, (rule.check_laid(laid) for rule in in_force(rules, opened))), None)


def check_cards(found: Table, hand: Collection[Card], proposed: Table) -> Refusal | None:
    """Refuse a table that lacks a table card, repeats a card or holds one from elsewhere."""
    named = cards_of(proposed)
    distinct = set(named)
    before = set(cards_of(found))
    missing = before - distinct
    foreign = distinct.difference(before, hand)
    if not missing and not foreign and len(named) == len(distinct):
        return None
    problems = {
        "missing": sorted(missing),
        "repeated": sorted(card for card, times in Counter(named).items() if times > 1),
        "foreign": sorted(foreign),
    }
    wording = {"missing": "left out", "repeated": "named twice", "foreign": "not in your hand"}
    said = "; ".join(
        f"{wording[key]}: {' '.join(cards)}" for key, cards in problems.items() if cards
    )
    return Refusal("wrong_cards", f"These are not the right cards ({said}).", problems)


def check_melds(table: Table, rules: Rules, sound: Collection[Meld] = ()) -> Refusal | None:
    """Refuse a table with faulty melds, naming each. Melds in `sound` are known to be valid."""
    faults = [
        (index, meld, fault)
        for index, meld in enumerate(table)
        if meld not in sound and (fault := meld_fault(meld, rules))
    ]
    if not faults:
        return None
    said = "; ".join(f"{' '.join(meld)} ({fault.replace('_', ' ')})" for _, meld, fault in faults)
    melds = [{"index": index, "cards": meld, "fault": fault} for index, meld, fault in faults]
    return Refusal("invalid_meld", f"Not a meld: {said}.", {"melds": melds})


def laid_cards(hand: Collection[Card], proposed: Table) -> tuple[Card, ...]:
    return tuple(filter(set(hand).__contains__, cards_of(proposed)))
