"""The house rules of laying. A new one is an option, a file here and a place in `_ALL`."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from machiavelli.engine.cards import Table
from machiavelli.engine.house.joker_swap import JokerSwap
from machiavelli.engine.house.lay_limit import LayLimit
from machiavelli.engine.house.opening_points import OpeningPoints
from machiavelli.engine.house.own_meld_first import OwnMeldFirst
from machiavelli.engine.house.rule import HouseRule, Terms, Turn
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.rules import Rules

# A play that breaks several is refused by the first.
_ALL = (LayLimit, OpeningPoints, OwnMeldFirst, JokerSwap)


@lru_cache(maxsize=256)
def in_force(rules: Rules, opened: bool) -> tuple[HouseRule, ...]:
    """The rules that bind a player who has, or has not, played in this deal."""
    chosen = (rule for rule in _ALL if getattr(rules, rule.option))
    return tuple(rule(rules) for rule in chosen if not (opened and rule.first_play_only))


def binds_first_play(rules: Rules) -> bool:
    return any(rule.first_play_only for rule in in_force(rules, False))


def reads_jokers(rules: Rules) -> bool:
    return any(rule.reads_jokers for rule in in_force(rules, False))


def check_house_rules(
    found: Table, proposed: Table, laid: Collection[str], rules: Rules, opened: bool
) -> Refusal | None:
    """Refuse a valid table that a house rule forbids. All is in cards, or all in faces."""
    for rule in in_force(rules, opened):
        if refusal := rule.check_laid(laid) or rule.check_table(found, proposed, laid):
            return refusal
    return None


def allowed_plays(turn: Turn, most: int, rules: Rules, opened: bool) -> Iterable[Terms]:
    """A play of up to `most` more cards is legal when it meets any of these. Largest first."""
    choices: Iterable[Terms] = [Terms(most)]
    for rule in in_force(rules, opened):
        choices = _narrowed(choices, rule, turn)
    return choices


def _narrowed(choices: Iterable[Terms], rule: HouseRule, turn: Turn) -> Iterator[Terms]:
    for terms in choices:
        yield from rule.narrow(terms, turn)
