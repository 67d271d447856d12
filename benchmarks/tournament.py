"""Seeded deals between bots and two yardsticks, with 95% confidence intervals.

uv run python -m benchmarks.tournament                     # every pairing and table
uv run python -m benchmarks.tournament hard,greedy --deals 200
"""

import time
from math import sqrt

import click

from machiavelli import Rules, best_play
from machiavelli.bots import self_play
from machiavelli.solver import most_cards

PAIRINGS = (
    "medium,easy",
    "hard,medium",
    "hard,greedy",
    "prince,greedy",
    "prince,hoarder",
    "prince,miser",
)
TABLES = (
    "prince,hard,medium,easy",
    "hard,greedy,greedy,greedy",
    "prince,greedy,greedy,greedy",
    "prince,hoarder,hoarder,hoarder",
)


def greedy(view, seed):
    """Always lays the most cards."""
    play = best_play(view.table, view.hand, view.rules)
    return play if play.laid else None


def miser(view, seed):
    """Lays nothing but its whole hand."""
    can_go_out = most_cards(view.table, view.hand, view.rules) == len(view.hand)
    return greedy(view, seed) if can_go_out else None


def hoarder(view, seed):
    """Draws until it can go out in one turn. With no stock left, it lays what it can."""
    return miser(view, seed) if view.stock else greedy(view, seed)


YARDSTICKS = {"greedy": greedy, "hoarder": hoarder, "miser": miser}


def wilson_interval(wins, deals):
    z = 1.96
    middle = (wins + z * z / 2) / (deals + z * z)
    reach = z * sqrt(wins * (deals - wins) / deals + z * z / 4) / (deals + z * z)
    return middle - reach, middle + reach


def contest(names, deals, first_seed):
    """Each deal has its own seed, the players move round a seat a deal, and a tie is shared."""
    began = time.process_time()
    wins = [0.0] * len(names)
    chances = taken = 0
    for deal in range(deals):
        order = [(seat + deal) % len(names) for seat in range(len(names))]
        players = [YARDSTICKS.get(names[at], names[at]) for at in order]
        for turn in self_play(players, Rules(), first_seed + deal):
            view = turn.view
            if names[order[view.seat]] == "hard":
                taken += bool(turn.play)
                chances += bool(turn.play or most_cards(view.table, view.hand, view.rules))
        for seat in turn.after.deal_winners:
            wins[order[seat]] += 1 / len(turn.after.deal_winners)
    print(f"{', '.join(names)}: {deals} deals, {time.process_time() - began:.0f} s of CPU")
    for name, won in zip(names, wins, strict=True):
        low, high = wilson_interval(won, deals)
        print(f"  {name:8}{won / deals:7.1%}  ({low:.1%} to {high:.1%})", flush=True)
    if chances:
        print(f"  hard laid cards on {taken / chances:.0%} of the turns when it could", flush=True)


@click.command()
@click.argument("contests", nargs=-1)
@click.option("--deals", type=int, help="Default: 1,000 for two players, 200 for more.")
@click.option("--seed", default=0, help="The first deal's. Tune on seeds from 1,000,000 up.")
def main(contests, deals, seed):
    for each in contests or (*PAIRINGS, *TABLES):
        names = each.split(",")
        contest(names, deals or (1000 if len(names) == 2 else 200), seed)


if __name__ == "__main__":
    main()
