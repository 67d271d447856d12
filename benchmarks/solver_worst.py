"""A search for the slowest position with three decks and four jokers, in CPU time.

uv run python -m benchmarks.solver_worst
"""

import time
from random import Random

import click

from machiavelli import Rules, best_play
from machiavelli.engine.cards import FACES, RANKS, cards_of, face_of, full_deck
from machiavelli.solver import most_cards
from tests.solver.positions import random_position

ACES = ("wrap", "both", "wrap", "low")


def seconds(solve, position):
    began = time.process_time()
    solve(*position)
    return time.process_time() - began


def crowded(seed):
    """A table of any size, with up to 120 cards in the hand."""
    rules = Rules(decks=3, jokers=4, ace=ACES[seed % len(ACES)])
    rng = Random(seed)
    if rng.random() < 0.5:
        return [], patchy_hand(rng), rules
    most_melds, most_held = rng.choice(((10, 80), (25, 40), (45, 20)))
    return *random_position(rules, seed, most_melds, most_held), rules


def patchy_hand(rng):
    """Crowded ranks give many states; bare ones between them leave cards that want the jokers."""
    share = {rank: rng.choice((0.1, 0.3, 0.7, 0.9)) for rank in RANKS}
    faces = [face for face in FACES if rng.random() < share[face[:-1]] + 0.1]
    cards = [f"{face}.{copy}" for face in faces for copy in range(1, rng.randint(2, 4))]
    return [*cards, "X.1", "X.2", "X.3", "X.4"]


def changed(position, rng):
    """Up to three cards of the hand swapped, added or removed."""
    table, hand, rules = position
    used = {*cards_of(table), *hand}
    stock = [card for card in full_deck(rules.decks, rules.jokers) if card not in used]
    kept = rng.sample(hand, max(1, len(hand) - rng.randint(0, 3)))
    return table, kept + rng.sample(stock, min(len(stock), rng.randint(0, 3))), rules


def slowest(solve, tries):
    """The slowest of so many random positions, then as many changes that make it slower."""
    timed = ((seconds(solve, position), position) for position in map(crowded, range(tries)))
    took, position = max(timed, key=lambda each: each[0])
    rng = Random(0)
    for _ in range(tries):
        other = changed(position, rng)
        if (other_took := seconds(solve, other)) > took:
            took, position = other_took, other
    table, hand, rules = position
    print(f"{solve.__name__}: {took:.2f} s, exact: {best_play(*position).exact}")
    melds = ", ".join(" ".join(map(face_of, meld)) for meld in table)
    print(
        f'  --ace {rules.ace} --table "{melds}" --hand "{" ".join(map(face_of, hand))}"', flush=True
    )


@click.command()
@click.option("--tries", default=30, show_default=True)
def main(tries):
    slowest(most_cards, 10 * tries)
    slowest(best_play, tries)


if __name__ == "__main__":
    main()
