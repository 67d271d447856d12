"""`best_play` against two independent oracles, on both objectives and every rule option.

uv run --dev python -m benchmarks.solver_agreement
"""

import time
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from random import Random

import click

from machiavelli import best_play
from machiavelli.solver import most_cards
from tests.solver import exhaustive, integer_program
from tests.solver.positions import (
    ALL_RULES,
    check_play,
    played_positions,
    random_position,
    tangled_position,
    with_house_rules,
    with_new_rules,
)

NUMBERS_A_DEAL = 40


@lru_cache(maxsize=1)
def deal(rules, seed):
    rng = Random(seed)
    return played_positions(rng.choices(("easy", "medium"), k=rng.randint(2, 5)), rules, seed)


def older_rules(seed):
    rules = ALL_RULES[seed % len(ALL_RULES)]
    return with_house_rules(rules, seed) if Random(seed).random() < 0.5 else rules, False


def case(number, choose_rules):
    """Half are small enough to try every table, a quarter random and a quarter from bots' deals."""
    rules, opened = choose_rules(number)
    if number % 2:
        return exhaustive, *tangled_position(rules, number, cards=10), rules, opened
    if number % 4:
        return integer_program, *random_position(rules, number, 14, 18), rules, opened
    rules, opened = choose_rules(seed := number // NUMBERS_A_DEAL)
    return integer_program, *Random(number).choice(deal(rules, seed)), rules, opened


@click.command()
@click.option("--count", default=2000, show_default=True)
@click.option("--first", default=0, help="The first position's seed.")
@click.option("--older", is_flag=True, help="With neither the swap nor an opening.")
def main(count, first, older):
    tally = Counter()
    for number in range(first, first + count):
        oracle, *position = case(number, older_rules if older else with_new_rules)
        table, hand, rules, opened = position
        play = best_play(*position)
        check_play(table, hand, rules, play, opened=opened)
        laid, kept = oracle.optimum(*position)
        shortfall = kept - (len(table) - play.broken)
        if len(play.laid) != laid or shortfall < 0 or (shortfall and play.exact):
            tally["disagreed"] += 1
            print(f"Disagreement at {number}: {position}", flush=True)
        elif play.exact:
            tally["agreed on both objectives"] += 1
        else:
            tally[f"agreed on the cards, hit the work limit, kept {shortfall:2} melds fewer"] += 1
        tally["(had a play)"] += bool(laid)
        tally["(had to break a meld)"] += kept < len(table)
        for rule in ("joker_swap", "opening_points", "lay_limit", "own_meld_first"):
            if value := getattr(rules, rule):
                without = replace(rules, **{rule: type(value)()})
                tally[f"(under {rule})"] += 1
                tally[f"(under {rule}, which lowered the count)"] += laid < most_cards(
                    table, hand, without, opened
                )
    print(f"{count} positions, in {time.process_time():.0f} s:")
    for outcome, times in sorted(tally.items()):
        print(f"{times:6} {outcome}")
    raise SystemExit(bool(tally["disagreed"]))


if __name__ == "__main__":
    main()
