"""The solver's questions, asked and answered in cards or faces."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import get_args

from machiavelli.engine.cards import CardError, Meld, Table, as_table, cards_of, face_of, full_deck
from machiavelli.engine.melds import Fault, meld_fault
from machiavelli.engine.position import check_supply
from machiavelli.engine.rules import Ace, Rules
from machiavelli.solver.kept import melds_broken
from machiavelli.solver.layout import NewMeld
from machiavelli.solver.optimum import fewest_held, keep_most
from machiavelli.solver.problem import Problem
from machiavelli.solver.repair import repair
from machiavelli.solver.steps import Step, steps_to

_DEFAULT_RULES = Rules()
_ACE_RULES = {ace: Rules(ace=ace) for ace in get_args(Ace)}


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
    table: Iterable[Iterable[str]], hand: Iterable[str], rules: Rules = _DEFAULT_RULES
) -> Play:
    """The play that lays the most cards and, among those, keeps the most melds whole.

    Faces or cards go in, and the same spelling comes out. With no play, `laid` is empty and the
    table is unchanged. A position that cannot occur raises CardError.
    """
    table, hand = _checked(table, hand, rules)
    problem = Problem.of(cards_of(table), hand, rules)
    held, proof = fewest_held(problem, len(hand))
    if held == len(hand):
        return Play([], [list(meld) for meld in table], True, [], 0)
    old = list(map(_faces, table))
    melds, least_broken, exact = None, 0, True
    if not problem.jokers and rules.ace != "wrap":
        melds, least_broken = repair(old, list(map(face_of, hand)), held, rules.ace)
    if melds is None:
        melds, exact = keep_most(problem.holding(held), old, proof, least_broken)
    return _play(table, hand, melds, rules, exact=exact)


def most_cards(
    table: Iterable[Iterable[str]], hand: Iterable[str], rules: Rules = _DEFAULT_RULES
) -> int:
    """How many cards the best play lays. This is quicker than finding the play."""
    table, hand = _checked(table, hand, rules)
    return len(hand) - fewest_held(Problem.of(cards_of(table), hand, rules), len(hand))[0]


def finish_play(
    table: Iterable[Iterable[str]],
    hand: Iterable[str],
    draft: Iterable[Iterable[str]],
    rules: Rules = _DEFAULT_RULES,
) -> Play:
    """The best play that lays all that a draft has laid, keeping the most of the draft's melds.

    `table` and `hand` are as the turn found them, and the draft's melds may be unfinished. When no
    play lays those cards, this is the best play. Either way the steps lead from the draft, and the
    first takes back the cards that the play does not lay.
    """
    table, hand = _checked(table, hand, rules)
    draft = _melds(draft)
    placed = Counter(cards_of(draft))
    if missing := Counter(cards_of(table)) - placed:
        raise CardError(f"the draft lacks {' '.join(missing)}")
    begun = placed - Counter(cards_of(table))
    if foreign := begun - Counter(hand):
        raise CardError(f"the draft has {' '.join(foreign)}, not from the table or the hand")
    rest = tuple((Counter(hand) - begun).elements())
    problem = Problem.of(cards_of(draft), rest, rules)
    too_many = len(rest) + bool(begun)
    held, proof = fewest_held(problem, too_many)
    if held < too_many:
        melds, exact = keep_most(problem.holding(held), list(map(_faces, draft)), proof)
        play = _play(draft, rest, melds, rules, exact=exact)
        laid, steps = [*begun.elements(), *play.laid], play.steps
    else:
        play = best_play(table, hand, rules)
        laid, steps = play.laid, _steps_from_draft(draft, play, rules)
    after = steps[-1].table if steps else [list(meld) for meld in draft]
    return Play(laid, after, play.exact, steps, melds_broken(table, after))


def play_towards(
    table: Table, hand: Sequence[str], goal: Iterable[Iterable[str]], rules: Rules
) -> Play:
    """The play, with its steps, that leaves the faces of `goal` on the table."""
    unmatched = {index: sorted(map(face_of, meld)) for index, meld in enumerate(table)}
    melds = []
    for meld in goal:
        faces = sorted(map(face_of, meld))
        same = next((index for index, old in unmatched.items() if old == faces), None)
        melds.append(NewMeld(faces, () if same is None else (same,)))
        if same is not None:
            del unmatched[same]
    laid, steps = steps_to(table, hand, melds, rules)
    after = [list(meld) for meld in (steps[-1].table if steps else table)]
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


def _play(
    table: Table, hand: Sequence[str], melds: list[NewMeld], rules: Rules, *, exact: bool
) -> Play:
    laid, steps = steps_to(table, hand, melds, rules)
    after = [list(meld) for meld in (steps[-1].table if steps else table)]
    kept = sum([len(meld.keeps) for meld in melds])
    broken = len(table) - kept if exact else melds_broken(table, after)
    return Play(laid, after, exact, steps, broken)


@lru_cache(maxsize=1024)
def _faces(meld: Meld) -> Meld:
    return tuple(map(face_of, meld))


def _melds(table: Iterable[Iterable[str]]) -> Table:
    melds = list(table)
    for meld in melds:
        if isinstance(meld, str):
            raise CardError(f"a table is a list of melds, each a list of cards, not {meld!r}")
    return as_table(melds)


def _checked(
    table: Iterable[Iterable[str]], hand: Iterable[str], rules: Rules
) -> tuple[Table, tuple[str, ...]]:
    if isinstance(hand, str):
        raise CardError(f"a hand is a list of cards, not {hand!r}")
    melds, held = _melds(table), tuple(hand)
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
