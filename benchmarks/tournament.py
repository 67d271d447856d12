"""Seeded deals between the bots and three yardsticks, with 95% confidence intervals.

uv run --dev python -m benchmarks.tournament                     # the ladder, in the three games
uv run --dev python -m benchmarks.tournament hard,greedy --deals 200 --rules '{}'
"""

import json
import time
from collections import Counter
from math import sqrt

import click

from machiavelli import Rules, best_play
from machiavelli.bots import self_play
from machiavelli.solver import can_play, most_cards

LADDER = ("medium,easy", "hard,medium", "prince,hard")
# The three games at the Quick pace.
GAMES = {
    "classic": Rules(victory="first_out", lay_limit=8),
    "jokers": Rules(victory="first_out", lay_limit=8, jokers=4, hand_size=13, joker_swap=True),
    "tiles": Rules(
        victory="first_out", jokers=2, hand_size=14, ace="low", opening_points=30, scoring="tiles"
    ),
}


def greedy(view, seed):
    """Always lays the most cards."""
    play = best_play(view.table, view.hand, view.rules, view.opened)
    return play if play.laid else None


def miser(view, seed):
    """Lays nothing but its whole hand."""
    can_go_out = most_cards(view.table, view.hand, view.rules, view.opened) == len(view.hand)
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


def contest(names, rules, deals, first_seed):
    """Each deal has its own seed, the players move round a seat a deal, and a tie is shared."""
    began = time.process_time()
    tallies = [Counter() for _ in names]
    turns = blocked = 0
    for deal in range(deals):
        order = [(seat + deal) % len(names) for seat in range(len(names))]
        players = [YARDSTICKS.get(names[at], names[at]) for at in order]
        for turn in self_play(players, rules, first_seed + deal):
            view = turn.view
            could = bool(turn.play) or can_play(view.table, view.hand, rules, view.opened)
            tallies[order[view.seat]].update(could=could, laid=bool(turn.play))
        game = turn.after
        turns += game.turns_ended
        blocked += game.outcome == "blocked"
        for seat, player in enumerate(game.players):
            share = (seat in game.deal_winners) / len(game.deal_winners)
            tallies[order[seat]].update(wins=share, points=player.points)
    print(
        f"{', '.join(names)}: {deals} deals of {turns / deals:.0f} turns, "
        f"{blocked / deals:.1%} blocked, {time.process_time() - began:.0f} s of CPU"
    )
    for name, tally in zip(names, tallies, strict=True):
        low, high = wilson_interval(tally["wins"], deals)
        points = f", {tally['points'] / deals:.1f} points a deal" * (rules.victory == "points")
        print(
            f"  {name:8}{tally['wins'] / deals:7.1%} ({low:.1%} to {high:.1%}), laid on "
            f"{tally['laid'] / max(1, tally['could']):.0%} of the turns when it could{points}",
            flush=True,
        )


@click.command()
@click.argument("contests", nargs=-1)
@click.option("--deals", default=1000)
@click.option("--game", "games", type=click.Choice(GAMES), multiple=True, help="By default, each.")
@click.option("--rules", help="The options as JSON, in place of a game.")
@click.option("--seed", default=0, help="The first deal's. Tune on seeds from 1,000,000 up.")
def main(contests, deals, games, rules, seed):
    tables = {rules: Rules(**json.loads(rules))} if rules else {g: GAMES[g] for g in games or GAMES}
    for name, options in tables.items():
        print(name)
        for each in contests or LADDER:
            contest(each.split(","), options, deals, seed)


if __name__ == "__main__":
    main()
