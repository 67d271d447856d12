"""`best_play` against an integer program, on both objectives and every rule option.

uv run --dev python -m benchmarks.solver_agreement
"""

import time
from collections import Counter
from itertools import count, islice
from random import Random

import click

from machiavelli import best_play
from machiavelli.solver import most_cards
from tests.solver.integer_program import optimum
from tests.solver.positions import (
    ALL_RULES,
    check_play,
    played_positions,
    random_position,
    with_house_rules,
)

TURNS_A_DEAL = 7


def positions():
    """By turns at random and from deals between bots, going through the options."""
    for number in count():
        rules = ALL_RULES[number % len(ALL_RULES)]
        yield rules, *random_position(rules, number, most_melds=18, most_held=18)
        seed, turn = divmod(number, TURNS_A_DEAL)
        rules = ALL_RULES[seed % len(ALL_RULES)]
        if not turn:
            rng = Random(seed)
            deal = played_positions(
                rng.choices(("easy", "medium"), k=rng.randint(2, 5)), rules, seed
            )
        yield rules, *rng.choice(deal)


@click.command()
@click.option("--count", "total", default=2000, show_default=True)
def main(total):
    tally = Counter()
    for number, (rules, table, hand) in enumerate(islice(positions(), total), 1):
        if Random(number).random() < 0.5:
            free, rules = most_cards(table, hand, rules), with_house_rules(rules, f"rules {number}")
            tally["(had house rules)"] += 1
            tally["(laid fewer for them)"] += most_cards(table, hand, rules, opened=False) < free
        play = best_play(table, hand, rules, opened=False)
        check_play(table, hand, rules, play)
        laid, kept = optimum(table, hand, rules, opened=False)
        shortfall = kept - (len(table) - play.broken)
        if len(play.laid) != laid or shortfall < 0 or (shortfall and play.exact):
            tally["disagreed"] += 1
            print(f"Disagreement: {rules} {table} {hand}", flush=True)
        elif play.exact:
            tally["agreed on both objectives"] += 1
        else:
            tally[f"agreed on the cards, hit the work limit, kept {shortfall:2} melds fewer"] += 1
        tally["(had a play)"] += bool(laid)
        tally["(had to break a meld)"] += kept < len(table)
        if number % 100 == 0 or number == total:
            print(f"After {number} positions, in {time.process_time():.0f} s:")
            for outcome, times in sorted(tally.items()):
                print(f"{times:6} {outcome}", flush=True)
    raise SystemExit(bool(tally["disagreed"]))


if __name__ == "__main__":
    main()
