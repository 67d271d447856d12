"""Whether reviews are fair and quick, over deals that the bots play.

uv run --dev python -m benchmarks.review [DEALS]

Each deal seats the four levels, in rotating order, under one of the games and paces below.
"""

import sys
import time
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise
from statistics import mean, median, quantiles, stdev

from machiavelli import Rules
from machiavelli.bots import LEVELS, self_play
from machiavelli.learn.review import review_of
from machiavelli.learn.story import deals_of

LIMIT_SECONDS = 2
QUICK = Rules(victory="first_out", free_reset=True, lay_limit=8)
TILES = {"jokers": 2, "hand_size": 14, "ace": "low", "opening_points": 30, "scoring": "tiles"}
GAMES = (
    QUICK,
    Rules(),
    replace(QUICK, victory="points"),
    replace(QUICK, jokers=4, hand_size=13, joker_swap=True),
    replace(QUICK, lay_limit=0, **TILES),
)


def reviewed(seed):
    """The review's seconds of CPU, and the kinds of each level's moments."""
    levels = [LEVELS[(seed + seat) % len(LEVELS)] for seat in range(len(LEVELS))]
    turns = self_play(levels, GAMES[seed % len(GAMES)], seed)
    (deal,) = deals_of(event for turn in turns for event in turn.events)
    began = time.process_time()
    review = review_of(levels, deal)
    seconds = time.process_time() - began
    assert all(turn.most is not None for turn in review.turns)
    kinds = {level: [m.kind for m in review.moments if levels[m.seat] == level] for level in LEVELS}
    return seconds, kinds


def main(deals=200):
    times, moments = [], defaultdict(list)
    for seed in range(deals):
        seconds, kinds = reviewed(seed)
        times.append(seconds)
        for level in LEVELS:
            moments[level].append(kinds[level])
    means = []
    for level, each in moments.items():
        counts = list(map(len, each))
        means.append(mean(counts))
        kinds = dict(Counter(kind for deal in each for kind in deal))
        print(f"{level}: {means[-1]:.2f} ± {1.96 * stdev(counts) / deals**0.5:.2f} a deal; {kinds}")
    slow = quantiles(times, n=100, method="inclusive")[-1]
    print(f"CPU: median {median(times):.2f} s, 99% {slow:.2f} s, worst {max(times):.2f} s")
    blamed = any(kind != "let_out" for deal in moments["prince"] for kind in deal)
    falls = all(more > fewer for more, fewer in pairwise(means))
    return 0 if falls and not blamed and slow < LIMIT_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
