"""Refusing a position that cannot occur."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import get_args

from machiavelli.engine.cards import CardError, Meld, Table, as_table, cards_of, full_deck
from machiavelli.engine.melds import Fault, meld_fault
from machiavelli.engine.position import check_supply
from machiavelli.engine.rules import Ace, Rules

_ACE_RULES = {ace: Rules(ace=ace) for ace in get_args(Ace)}


def listed_melds(table: Iterable[Iterable[str]]) -> Table:
    melds = list(table)
    for meld in melds:
        if isinstance(meld, str):
            raise CardError(f"a table is a list of melds, each a list of cards, not {meld!r}")
    return as_table(melds)


def checked(
    table: Iterable[Iterable[str]], hand: Iterable[str], rules: Rules
) -> tuple[Table, tuple[str, ...]]:
    """The table and the hand, or a CardError that names why they cannot occur."""
    if isinstance(hand, str):
        raise CardError(f"a hand is a list of cards, not {hand!r}")
    melds, held = listed_melds(table), tuple(hand)
    cards = [*cards_of(melds), *held]
    # Different cards of the decks are the usual case, and can be nothing but a fair supply.
    if len(_deck(rules.decks, rules.jokers).intersection(cards)) < len(cards):
        _check_cards(cards, rules)
    for meld in melds:
        if fault := _fault(meld, rules.ace):
            raise CardError(f"[{' '.join(meld)}] is not a meld: {fault.replace('_', ' ')}")
    return melds, held


def _check_cards(cards: list[str], rules: Rules) -> None:
    check_supply(cards, rules)
    for card, times in Counter([card for card in cards if "." in card]).items():
        if times > 1:
            raise CardError(f"{card} is there twice")
        if card not in _deck(rules.decks, rules.jokers):
            raise CardError(f"there is no {card} with these rules")


@cache
def _deck(decks: int, jokers: int) -> frozenset[str]:
    return frozenset(full_deck(decks, jokers))


@lru_cache(maxsize=1024)
def _fault(meld: Meld, ace: Ace) -> Fault | None:
    return meld_fault(meld, _ACE_RULES[ace])
