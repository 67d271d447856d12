"""Seeded positions, and what must be true of any answer to one."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

from machiavelli import Rules, is_meld
from machiavelli.bots import self_play
from machiavelli.engine.cards import JOKER, RANKS, SUITS, as_table, cards_of, face_of, full_deck
from machiavelli.engine.house import check_house_rules
from machiavelli.solver import melds_broken

ALL_RULES = [
    Rules(ace=ace, decks=decks, jokers=jokers)
    for decks, jokers, ace in product((2, 3), (0, 2, 4), ("both", "low", "high", "wrap"))
]


def with_house_rules(rules, seed):
    """The rules with a limit, a first meld of one's own still to lay, or both."""
    rng = Random(seed)
    limit, opening = rng.choice(((True, False), (True, False), (False, True), (True, True)))
    lay_limit = rng.choice((1, 2, 3, 4, 5, 8, rng.randint(6, 12))) if limit else 0
    return replace(rules, lay_limit=lay_limit, own_meld_first=opening)


def with_new_rules(seed):
    """The swap, an opening or both, often with the older house rules; and whether it has opened."""
    rng = Random(seed)
    swap, opening = rng.choice(((True, False), (True, False), (False, True), (True, True)))
    rules = rng.choice([rules for rules in ALL_RULES if rules.jokers or not swap])
    if rng.random() < 0.5:
        rules = with_house_rules(rules, rng.random())
    points = rng.choice((30, 30, 50, rng.randint(1, 50))) if opening else 0
    scoring = rng.choice(("cards", "tiles"))
    rules = replace(rules, joker_swap=swap, opening_points=points, scoring=scoring)
    return rules, rng.random() < (0.5 if swap else 0)


def tangled_position(rules, seed, cards=12):
    """So few cards, of so few ranks and suits, that they meet in many ways. Jokers abound."""
    rng = Random(seed)
    start, span = rng.randrange(13), rng.randint(4, 8)
    ranks = {RANKS[(start + step) % 13] for step in range(span)}
    suits = rng.sample(SUITS, rng.choice((1, 2, 3, 3, 4)))
    deck = full_deck(rules.decks, rules.jokers)
    naturals = [card for card in deck if face_of(card)[:-1] in ranks and card[-3] in suits]
    jokers = [card for card in deck if face_of(card) == JOKER][rng.randint(0, 1) :]
    pool = jokers + rng.sample(naturals, min(len(naturals), cards - len(jokers)))
    table = []
    for _ in range(rng.choice((0, 5, 40, 40, 40))):
        meld = rng.sample(pool, min(len(pool) - 1, rng.choice((3, 3, 4, 5, 6))))
        if is_meld(meld, rules):
            table.append(meld)
            pool = [card for card in pool if card not in meld]
    return table, pool


def random_position(rules, seed, most_melds=20, most_held=20):
    """Random melds and a random hand, in cards. Some are all sets, long runs or rich in jokers."""
    rng = Random(seed)
    deck = list(full_deck(rules.decks, rules.jokers))
    rng.shuffle(deck)
    set_chance = rng.choice((0.1, 0.5, 0.5, 1))
    joker_chance = rng.choice((0, 0.05, 0.3))
    longest = rng.choice((4, 6, 6, 14))
    melds = rng.randint(0, most_melds)
    table = []
    for _ in range(20 * melds):
        if rng.random() < set_chance:
            rank = rng.choice(RANKS)
            faces = [rank + suit for suit in rng.sample(SUITS, rng.randint(3, 4))]
        else:
            suit, start = rng.choice(SUITS), rng.randrange(13)
            faces = [RANKS[(start + step) % 13] + suit for step in range(rng.randint(3, longest))]
        faces = [JOKER if rng.random() < joker_chance else face for face in faces]
        wanted = len(table) < melds and is_meld(faces, rules)
        if wanted and Counter(faces) <= Counter(map(face_of, deck)):
            table.append([take(deck, face) for face in faces])
    if rng.random() < 0.3:
        deck.sort(key=lambda card: face_of(card) != JOKER)
    return table, deck[: rng.randint(1, most_held)]


def take(deck, face):
    card = next(card for card in deck if face_of(card) == face)
    deck.remove(card)
    return card


def played_positions(players, rules, seed):
    """The table and the mover's hand at each turn of one deal."""
    return [(turn.view.table, turn.view.hand) for turn in self_play(players, rules, seed)]


def check_play(table, hand, rules, play, start=None, opened=False):
    """The referee accepts the play, and its steps lead to it, moving only what they name."""
    found, left = as_table(table), as_table(play.table)
    assert not play.laid or check_house_rules(found, left, play.laid, rules, opened) is None
    assert Counter(play.laid) <= Counter(hand)
    assert Counter(cards_of(play.table)) == Counter(cards_of(table)) + Counter(play.laid)
    assert all(is_meld(meld, rules) for meld in play.table)
    assert play.broken == melds_broken(table, play.table)
    shown = [list(meld) for meld in (table if start is None else start)]
    for step in play.steps:
        assert step.cards
        assert Counter(cards_of(table)) <= Counter(cards_of(step.table))
        assert Counter(cards_of(step.table)) <= Counter([*cards_of(table), *hand])
        assert apart_from(step.cards, step.table) == apart_from(step.cards, shown)
        shown = step.table
    assert shown == play.table


def apart_from(cards, table):
    return [rest for meld in table if (rest := set(meld) - set(cards))]
