"""The claims of the lesson on how deals are won, measured by self-play.

uv run --dev python -m benchmarks.lesson [SEEDS [CLAIM...]]

Two players who see every play, as the solver does, play the Quick game. Where they differ in a
habit, each deal is played twice, with the seats exchanged. It fails if the page has another figure.
"""

import re
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean, stdev

from machiavelli import Rules, best_play
from machiavelli.bots import self_play
from machiavelli.solver import most_cards

RULES = Rules(victory="first_out", free_reset=True, lay_limit=8)
PAGE = Path(__file__).parents[1] / "frontend/js/learn/tutorial/strategy.js"


def player(cards_to_lay):
    """It goes out when it can. Otherwise it lays about so many of the `most` that it could."""

    def choose(view, _seed):
        most = most_cards(view.table, view.hand, RULES)
        wanted = most if most == len(view.hand) else min(most, cards_to_lay(view, most))
        if not wanted:
            return None
        limits = (replace(RULES, lay_limit=n) for n in range(wanted, RULES.lay_limit + 1))
        rules = next((each for each in limits if most_cards(view.table, view.hand, each)), RULES)
        return best_play(view.table, view.hand, rules)

    return choose


def over_the_limit(view):
    """By how many cards the hand would be too large for one play, after a draw."""
    return max(0, len(view.hand) + 1 - RULES.lay_limit)


lays_all = player(lambda _view, most: most)
holds = player(lambda view, _most: over_the_limit(view) or int(not view.stock))
hoards = player(lambda view, most: 0 if view.stock else most)


def share_of_gifts(seed):
    """Of the plays before the last, those after which the rival can lay more cards than before."""
    gifts = []
    for turn in self_play([lays_all, lays_all], RULES, seed):
        if turn.play and turn.after.phase == "playing":
            hand = turn.after.mover.hand
            gifts.append(most_cards(turn.after.table, hand) > most_cards(turn.view.table, hand))
    return mean(gifts)


def share_won(taught, other, seed):
    def won(players, seat):
        *_, last = self_play(players, RULES, seed)
        winners = last.after.deal_winners
        return (seat in winners) / len(winners)

    return mean([won([taught, other], 0), won([other, taught], 1)])


CLAIMS = {
    "gift": share_of_gifts,
    "hold": partial(share_won, holds, lays_all),
    "limit": partial(share_won, holds, hoards),
}


def main(seeds="100", *names):
    shown = dict(re.findall(r'name: "(\w+)",\s+percent: (\d+)', PAGE.read_text()))
    agrees = True
    for name in names or CLAIMS:
        shares = [100 * CLAIMS[name](seed) for seed in range(int(seeds))]
        share, margin = mean(shares), 1.96 * stdev(shares) / len(shares) ** 0.5
        print(f"{name}: {share:.1f}% ± {margin:.1f}; the page says {shown[name]}%", flush=True)
        agrees &= abs(share - int(shown[name])) <= max(margin, 0.5)
    return 0 if agrees else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
