"""What the events of a match make of a room's state."""

from collections.abc import Sequence

from machiavelli.engine.events import (
    DealEnded,
    Dealt,
    Drew,
    Excluded,
    GameEvent,
    MatchEnded,
    MatchStarted,
    Played,
)
from machiavelli.engine.evolve import evolve
from machiavelli.engine.state import Game
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.sheet import DealScore, Entrant, Sheet
from machiavelli.rooms.model.state import Result, RoomState
from machiavelli.vocabulary import Ending


def clock_start(state: RoomState, at: float) -> float:
    """During a pause the clock stands at the time that the pause began."""
    return at if state.paused_at is None else state.paused_at


def apply_game_event(before: RoomState, event: GameEvent, game: Game, at: float) -> RoomState:
    """`game` is the one that follows the event."""
    state = evolve(before, game=game)
    match event:
        case Played() | Drew():
            return _turn_taken(state, event)
        case MatchStarted(rules):
            playing = (state.members[seat] for seat in state.lineup)
            entrants = tuple(Entrant(m.id, m.name, m.colour, m.bot) for m in playing)
            number = state.match + 1
            return evolve(state, match=number, sheet=Sheet(number, at, rules, entrants))
        case Dealt():
            return evolve(state, ready=())
        case Excluded():
            return _excluded(state, game, event)
        case DealEnded():
            return _deal_ended(state, game, event, at)
        case MatchEnded():
            return _match_ended(state, event, at)


def apply_match_event(state: RoomState, event: ev.MatchEvent, at: float) -> RoomState:
    match event:
        case ev.LinedUp(_, sitting_out, unseen):
            lineup = tuple(seat for seat in range(len(state.members)) if seat not in sitting_out)
            state = evolve(state, lineup=lineup, unseen=unseen, start_when=0)
            return _introduce(state, [seat for seat in lineup if seat not in unseen])
        case ev.Readied(seat, on):
            others = tuple(other for other in state.ready if other != seat)
            return evolve(state, ready=(*others, seat) if on else others)
        case ev.Paused(seat, on):
            if on:
                return evolve(state, paused_at=at, paused_by=seat)
            began = state.turn_began + (at - clock_start(state, at))
            return evolve(state, paused_at=None, paused_by=None, turn_began=began)
        case ev.EndVoted(seat, agree):
            return evolve(state, end_votes=(*state.end_votes, seat) if agree else ())
        case ev.ProposalDropped():
            return evolve(state, end_votes=())


def apply_turn_event(state: RoomState, event: ev.TurnEvent, at: float) -> RoomState:
    match event:
        case ev.Hinted():
            return evolve(state, hinted_move=state.move)
        case ev.Called():
            return evolve(state, called_move=state.move)
        case ev.Reminded():
            return evolve(state, reminded_move=state.move)
        case ev.Nudged():
            return evolve(state, nudged_move=state.move, nudged_at=at)
        case ev.ClockSet(turn_began):
            return evolve(state, turn_began=turn_began, reminded_move=-1)


def _turn_taken(state: RoomState, turn: Played | Drew) -> RoomState:
    seat = state.lineup[turn.seat]
    member = state.members[seat]
    if turn.timed_out:
        return state.with_member(seat, missed=member.missed + 1)
    if member.minded or (isinstance(turn, Drew) and turn.automatic):
        return state
    if seat in state.unseen:
        unseen = tuple(other for other in state.unseen if other != seat)
        state = _introduce(evolve(state, unseen=unseen), [seat])
    return state.with_member(seat, missed=0) if member.missed else state


def _introduce(state: RoomState, seats: Sequence[int]) -> RoomState:
    """All who play this match come to know these seats."""
    seated = {member.id for member in state.members}
    introduced = {state.members[seat].id for seat in seats}
    for seat in state.lineup:
        member = state.members[seat]
        met = sorted(id_ for id_ in introduced.union(member.met) & seated if id_ < member.id)
        state = state.with_member(seat, met=tuple(met), in_scorebook=True)
    return state


def _excluded(state: RoomState, game: Game, event: Excluded) -> RoomState:
    sheet = _sheet(state)
    why: Ending = "put_out" if event.put_out else "resigned" if event.resigned else "penalties"
    sheet = evolve(sheet, out=(*sheet.out, (sheet.players[event.seat].player, why)))
    if len(game.remaining) <= 1:
        return evolve(state, sheet=evolve(sheet, ending=why))
    votes = tuple(voter for voter in state.end_votes if voter != state.lineup[event.seat])
    return evolve(state, sheet=sheet, end_votes=votes)


def _deal_ended(state: RoomState, game: Game, event: DealEnded, at: float) -> RoomState:
    sheet = _sheet(state)
    score = DealScore(
        game.deal,
        event.outcome,
        tuple(sheet.players[place].player for place in event.winners),
        event.points,
        tuple(len(player.hand) for player in game.players),
        tuple(player for player, _ in sheet.out),
    )
    scored = dict(zip(state.lineup, event.points, strict=False))
    result = Result(
        state.match,
        game.deal,
        event.outcome,
        tuple(state.lineup[place] for place in event.winners),
        tuple(scored.get(seat, 0) for seat in range(len(state.members))) if scored else (),
        at,
        tuple(member.id for member in state.members),
        score.winners,
        score.out,
    )
    return evolve(state, result=result, sheet=evolve(sheet, results=(*sheet.results, score)))


def _match_ended(state: RoomState, event: MatchEnded, at: float) -> RoomState:
    sheet = _sheet(state)
    winners = tuple(sheet.players[place].player for place in event.winners)
    ending: Ending = "agreed" if event.agreed else sheet.ending or "played"
    return evolve(
        state,
        sheet=evolve(sheet, ended=at, ending=ending, winners=winners),
        tally=evolve(state.tally, winners=(*state.tally.winners, winners)),
        members=tuple(evolve(member, minded_at=None, missed=0) for member in state.members),
        ready=(),
        end_votes=(),
        paused_at=None,
        paused_by=None,
    )


def _sheet(state: RoomState) -> Sheet:
    if state.sheet is None:
        raise ValueError("no match has started")
    return state.sheet
