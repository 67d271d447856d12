"""How many turns each preset takes, with Medium bots standing in for people.

uv run --dev python -m benchmarks.match_length
"""

from random import Random
from statistics import mean, quantiles

import click

from machiavelli import Rules
from machiavelli.bots import self_play

PRESETS = {
    "Quick game, Over days": Rules(victory="first_out", lay_limit=8),
    "Three deals": Rules(victory="points", lay_limit=8),
    "Classic": Rules(),
}
MATCHES = 2000


def sample_deals(rules, players, deals):
    """For each deal, the turns that laid cards and those that did not."""
    sampled = []
    for seed in range(deals):
        laid = [bool(turn.play) for turn in self_play(["medium"] * players, rules, seed)]
        sampled.append((laid.count(True), laid.count(False)))
    return sampled


def deal_sizes(rules, players, rng):
    """How many players each deal of one match has, when all are equally good and never err."""
    if rules.victory != "last_standing":
        return [players] * (rules.deals if rules.victory == "points" else 1)
    penalties, sizes = [0] * players, []
    while len(penalties) > 1:
        sizes.append(len(penalties))
        winner = rng.randrange(len(penalties))
        penalties = [count + (seat != winner) for seat, count in enumerate(penalties)]
        penalties = [count for count in penalties if count < rules.max_penalties]
    return sizes


@click.command()
@click.option("--deals", default=40, help="Played for each preset and number of players.")
def main(deals):
    rng = Random(0)
    for name, rules in PRESETS.items():
        sizes = (2, 3, 4) if rules.victory == "last_standing" else (2, 4)
        samples = {size: sample_deals(rules, size, deals) for size in sizes}
        for players in (2, 4):
            matches = [
                [rng.choice(samples[size]) for size in deal_sizes(rules, players, rng)]
                for _ in range(MATCHES)
            ]
            turns = [sum(map(sum, match)) for match in matches]
            plays = [sum(laying for laying, _ in match) for match in matches]
            low, *_, high = quantiles(turns, n=10)
            print(
                f"{name}, {players} players: {mean(map(len, matches)):.1f} deals, "
                f"{mean(turns):.0f} turns ({low:.0f} to {high:.0f} in 8 of 10), "
                f"{mean(plays):.0f} of them plays",
                flush=True,
            )


if __name__ == "__main__":
    main()
