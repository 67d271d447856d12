"""What rooms ask of the solver. This runs in a worker process."""

from machiavelli.engine.cards import Table
from machiavelli.engine.view import View
from machiavelli.protocol.frames import Answer, Step
from machiavelli.solver import best_play, can_play, finish_play


def hint_for(view: View, draft: Table | None) -> Answer:
    if draft is None:
        play = best_play(view.table, view.hand, view.rules, opened=view.opened)
    else:
        play = finish_play(view.table, view.hand, draft, view.rules, opened=view.opened)
    steps = [Step(cards=step.cards, table=step.table) for step in play.steps]
    return Answer(laid=play.laid, table=play.table, steps=steps)


def has_play(view: View) -> bool:
    return can_play(view.table, view.hand, view.rules, opened=view.opened)
