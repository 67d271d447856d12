"""A search for the slowest positions, over every option, in CPU time.

uv run --dev python -m benchmarks.solver_worst
"""

import time
from dataclasses import replace
from random import Random
from statistics import median

import click

from machiavelli import Rules, best_play
from machiavelli.engine.cards import FACES, JOKER, RANKS, cards_of, face_of, full_deck
from machiavelli.solver import finish_play
from tests.solver.positions import (
    ALL_RULES,
    played_positions,
    random_position,
    with_house_rules,
)

RICHEST = Rules(decks=3, jokers=4, ace="wrap", joker_swap=True)


def best(table, hand, rules):
    return best_play(table, hand, rules, opened=False)


def finish(table, hand, rules):
    """From a draft that has laid one card and taken the last from every other meld."""
    draft = [meld[:-1] if at % 2 else meld for at, meld in enumerate(table)]
    draft += [meld[-1:] for meld in table[1::2]]
    return finish_play(table, hand, [*draft, sorted(hand)[:1]], rules, opened=False)


def seconds(solve, position):
    began = time.process_time()
    solve(*position)
    return time.process_time() - began


def some_rules(seed):
    """Half have three decks and four jokers, half the swap, and a quarter an opening."""
    rules = Random(seed).choice(ALL_RULES)
    if seed % 2:
        rules = replace(rules, decks=3, jokers=4)
    if seed % 8 < 4:
        rules = replace(rules, jokers=rules.jokers or 4, joker_swap=True)
    elif seed % 8 < 6:
        rules = replace(rules, opening_points=50, scoring=Random(seed).choice(("cards", "tiles")))
    return with_house_rules(rules, seed) if seed % 3 else rules


def some_position(rules, rng, most_held):
    if rng.random() < 0.2:
        return [], patchy_hand(rules, rng)[-most_held:], rules
    most_melds = rng.choice((5, 12, 25, 45))
    table, hand = random_position(rules, rng.random(), most_melds, most_held)
    if rules.joker_swap and rng.random() < 0.7:
        table, hand = with_every_joker_laid(table, hand, rules, rng)
    return table, hand, rules


def with_every_joker_laid(table, hand, rules, rng):
    """The swap binds only the jokers that are on the table."""
    spare = set(full_deck(0, rules.jokers)).difference(cards_of(table))
    for joker in sorted(spare) if table else ():
        meld = rng.choice(table)
        naturals = [card for card in meld if face_of(card) != JOKER]
        if len(naturals) > 1 and hand != [joker]:
            meld[meld.index(rng.choice(naturals))] = joker
            hand = [card for card in hand if card != joker]
    return table, hand


def patchy_hand(rules, rng):
    """Crowded ranks give many choices; bare ones between them leave cards that want the jokers."""
    share = {rank: rng.choice((0.1, 0.3, 0.7, 0.9)) for rank in RANKS}
    faces = [face for face in FACES if rng.random() < share[face[:-1]] + 0.1]
    cards = [f"{face}.{copy + 1}" for face in faces for copy in range(rng.randint(1, rules.decks))]
    return cards + [f"X.{copy + 1}" for copy in range(rules.jokers)]


def changed(position, rng, most_held):
    """Up to two cards of the hand swapped, added or removed."""
    table, hand, rules = position
    used = {*cards_of(table), *hand}
    stock = [card for card in full_deck(rules.decks, rules.jokers) if card not in used]
    kept = rng.sample(hand, max(1, len(hand) - rng.randint(0, 2)))
    return table, (kept + rng.sample(stock, min(len(stock), rng.randint(0, 2))))[:most_held], rules


def climb(solve, seed, most_held, tries):
    """The slowest of some random positions, then changed for as long as that makes it slower."""
    rng, rules = Random(seed), some_rules(seed)
    starts = (some_position(rules, rng, most_held) for _ in range(tries // 5))
    took, position = max(((seconds(solve, each), each) for each in starts), key=lambda e: e[0])
    for _ in range(tries):
        other = changed(position, rng, most_held)
        if (other_took := seconds(solve, other)) > took:
            took, position = other_took, other
    return took, position


def report(solve, most_held, climbs, tries):
    found = (climb(solve, seed, most_held, tries) for seed in range(climbs))
    took, (table, hand, rules) = max(found, key=lambda each: each[0])
    exact = solve(table, hand, rules).exact
    melds = ", ".join(" ".join(map(face_of, meld)) for meld in table)
    print(f"{solve.__name__}, up to {most_held} in the hand: {took:.2f} s, exact: {exact}")
    print(
        f"  --decks {rules.decks} --jokers {rules.jokers} --ace {rules.ace} "
        f"--lay-limit {rules.lay_limit} {'--own-meld-first ' * rules.own_meld_first}"
        f"--opening-points {rules.opening_points} --scoring {rules.scoring} "
        f"{'--joker-swap ' * rules.joker_swap}"
        f'--table "{melds}" --hand "{" ".join(map(face_of, hand))}"',
        flush=True,
    )


def report_deals(deals):
    took = [
        seconds(best, (*position, RICHEST))
        for seed in range(deals)
        for position in played_positions(["easy", "medium"] * 5, RICHEST, seed)
    ]
    print(
        f"Every turn of {deals} deals for ten, with three decks, four jokers, wrap and swap: "
        f"{len(took)} positions, median {median(took):.3f} s, slowest {max(took):.2f} s",
        flush=True,
    )


@click.command()
@click.option("--climbs", default=24, show_default=True)
@click.option("--tries", default=100, show_default=True, help="Changes tried in each climb.")
def main(climbs, tries):
    # The first hard position loads HiGHS.
    best([], ["X.1", "2C.1", "3C.1"], RICHEST)
    report_deals(climbs)
    report(best, 30, climbs, tries)
    report(finish, 30, climbs // 2, tries)
    report(best, 120, climbs // 2, tries)


if __name__ == "__main__":
    main()
