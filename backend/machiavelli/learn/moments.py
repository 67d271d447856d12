"""The turns of a deal that a player can learn most from, each proved by the solver."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from machiavelli.bots import choose
from machiavelli.bots.cunning import Reason, reason_to_play
from machiavelli.engine.cards import Card
from machiavelli.engine.rules import Rules
from machiavelli.engine.state import Game
from machiavelli.engine.view import view_of
from machiavelli.learn.story import Deal, Move, TakenBy
from machiavelli.solver import most_cards

MOST_MOMENTS = 3
# Each costs a turn of the strongest bot.
_DRAWS_WEIGHED = 4


@dataclass(frozen=True, slots=True)
class TurnReview:
    # Its place among the deal's moves, from 1.
    move: int
    seat: int
    held: int
    laid: int
    # None when the time ran out before this turn.
    most: int | None
    taken_by: TakenBy | None


@dataclass(frozen=True, slots=True)
class Moment:
    kind: Literal["could_go_out", "let_out", "could_lay"]
    move: int
    seat: int
    # What could have been laid or, for `let_out`, what the winner could not have done without.
    cards: tuple[Card, ...]
    # For `could_lay`, the strongest bot's reason for laying them.
    why: Reason | None = None


def moments_of(
    deal: Deal, turns: Sequence[TurnReview], in_time: Callable[[], bool]
) -> list[Moment]:
    """At most three for each seat, the weightiest first."""
    moments = []
    for seat in range(len(deal.opening.players)):
        own = [turn for turn in turns if turn.seat == seat]
        moments += _choose(_candidates(deal, seat, own, in_time))
    return moments


def most_in_turn(game: Game) -> int:
    return most_cards(game.table, game.mover.hand, game.rules, opened=game.mover.opened)


def _candidates(
    deal: Deal, seat: int, own: list[TurnReview], in_time: Callable[[], bool]
) -> Iterable[Moment]:
    """Lazily, since each costs a search."""
    missed = [turn for turn in own if turn.most and turn.laid < turn.most and not turn.taken_by]
    outs = [turn for turn in missed if turn.most == turn.held]
    if outs:
        yield _could_go_out(deal, outs[0])
    if in_time() and (gift := _let_out(deal, seat, in_time)):
        yield gift
    draws = _unsound_draws(deal, own, in_time)
    for turn, why in sorted(draws, key=lambda draw: -(draw[0].most or 0))[:_DRAWS_WEIGHED]:
        view = view_of(deal.moves[turn.move - 1].before, seat)
        if in_time() and (play := choose("prince", view, turn.move)):
            yield Moment("could_lay", turn.move, seat, tuple(play.laid), why)
    for turn in outs[1:]:
        yield _could_go_out(deal, turn)


def _unsound_draws(
    deal: Deal, own: list[TurnReview], in_time: Callable[[], bool]
) -> Iterator[tuple[TurnReview, Reason]]:
    """Where the strongest bot would have played, and why. Of several in a row, the first."""
    before = None
    for turn in own:
        move = deal.moves[turn.move - 1]
        had_choice = move.action == "draw" and turn.most and not turn.taken_by
        why = reason_to_play(view_of(move.before, turn.seat)) if had_choice and in_time() else None
        if why and why not in (before, "out"):
            yield turn, why
        before = why


def _choose(candidates: Iterable[Moment]) -> list[Moment]:
    """A chance that stayed open for many turns is one lesson, not three."""
    chosen: list[Moment] = []
    told: set[Card] = set()
    for moment in candidates:
        if moment.kind != "let_out":
            if 2 * len(told.intersection(moment.cards)) >= len(moment.cards):
                continue
            told.update(moment.cards)
        chosen.append(moment)
        if len(chosen) == MOST_MOMENTS:
            break
    return chosen


def _could_go_out(deal: Deal, turn: TurnReview) -> Moment:
    hand = deal.moves[turn.move - 1].before.mover.hand
    return Moment("could_go_out", turn.move, turn.seat, hand)


def _let_out(deal: Deal, seat: int, in_time: Callable[[], bool]) -> Moment | None:
    """The seat's last play, if every later one stands without it but the winner's last does not."""
    plays = [(number, move) for number, move in enumerate(deal.moves, 1) if move.action == "play"]
    own = [at for at, (_, move) in enumerate(plays) if move.seat == seat]
    if deal.ending.outcome != "out" or not own or own[-1] == len(plays) - 1:
        return None
    (number, mine), *between, (_, winning) = plays[own[-1] :]
    if mine.taken_by:
        return None
    since = [card for _, move in between for card in move.cards]

    def needed(cards: Sequence[Card]) -> bool:
        rest = [*(card for card in mine.cards if card not in cards), *since]
        return _all_fit(mine, rest) and not _all_fit(mine, [*rest, *winning.cards])

    if not needed(mine.cards):
        return None
    singles = ((card,) for card in mine.cards if len(mine.cards) > 1 and in_time())
    return Moment("let_out", number, seat, next(filter(needed, singles), mine.cards))


def _all_fit(move: Move, cards: Sequence[Card]) -> bool:
    """Whether the table that a move found can take all these cards, over any number of turns."""
    table, rules = move.before.table, move.before.rules
    melding = Rules(decks=rules.decks, jokers=rules.jokers, ace=rules.ace)
    return most_cards(table, cards, melding) == len(cards)
