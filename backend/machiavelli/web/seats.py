"""The routes that take a seat, claim one, and find one's seats again."""

from fastapi import APIRouter, Depends, Request, Response

from machiavelli.protocol.requests import HeldSeat, NewClaim, NewSeat, SeatsToCheck
from machiavelli.rooms.decide import access, claims, seating, tokens
from machiavelli.rooms.live.reports import summary
from machiavelli.rooms.live.room import Decide, Room
from machiavelli.rooms.log.faults import DeletedError, RoomError
from machiavelli.rooms.model.tokens import derived_token, hash_token, new_token, room_id_in
from machiavelli.web.cookies import Kept, forget_seat, keep_seats, kept_seats
from machiavelli.web.refusals import RefusedError
from machiavelli.web.room_limits import SEATING, within
from machiavelli.web.services import bearer_hash, find_room, read_json, services_of
from machiavelli.web.work import count_request

router = APIRouter(prefix="/api", dependencies=[Depends(count_request)])


@router.post("/rooms/{room_id}/seats", status_code=201)
async def take_seat(request: Request, response: Response, room_id: str) -> dict[str, object]:
    body = await read_json(request, NewSeat)
    room = await find_room(request, room_id)
    token = derived_token(body.key, f"seat {room.id}") if body.key else new_token()
    token_hash = hash_token(token)
    await _change(
        request,
        room,
        lambda state, around: seating.join(
            state, body.name, token_hash, around, for_next=body.next
        ),
    )
    keep_seats(request, response, {room.id: Kept.of(room.state, token)})
    return {"token": token, "seat": room.state.seat_with(token_hash)}


@router.post("/rooms/{room_id}/claims", status_code=202)
async def claim_seat(request: Request, room_id: str) -> dict[str, object]:
    body = await read_json(request, NewClaim)
    room, token = await find_room(request, room_id), new_token()
    token_hash = hash_token(token)
    if refusal := await room.transact(
        lambda state, around: claims.claim(state, body.player, token_hash, around)
    ):
        raise RefusedError(refusal)
    claim = room.state.claim_with(token_hash)
    return {"token": token, "claim": claim and claim.id, "code": claim and claim.code}


@router.delete("/rooms/{room_id}/claims", status_code=204)
async def withdraw_claim(request: Request, room_id: str) -> None:
    room, held = await find_room(request, room_id), bearer_hash(request)
    if refusal := await room.transact(lambda state, _: claims.withdraw(state, held)):
        raise RefusedError(refusal)


@router.post("/rooms/{room_id}/tokens", status_code=201)
async def add_token(request: Request, room_id: str) -> dict[str, object]:
    room, token, held = await find_room(request, room_id), new_token(), bearer_hash(request)
    await _change(request, room, lambda state, _: tokens.add_token(state, held, hash_token(token)))
    return {"token": token}


@router.get("/seats")
async def recall_seats(request: Request, response: Response) -> dict[str, object]:
    response.headers["cache-control"] = "no-store"
    kept = kept_seats(request)
    return {"seats": [{"room": room, "token": seat.token} for room, seat in kept.items()]}


@router.post("/seats")
async def check_seats(request: Request, response: Response) -> dict[str, object]:
    """Says what has become of each seat, and unless asked not to keeps those that hold."""
    in_cookie, kept, answers = kept_seats(request), dict[str, Kept](), []
    body = await read_json(request, SeatsToCheck)
    for held in body.seats:
        answers.append({"room": held.room, **await _status(request, held, kept)})
        old = in_cookie.get(held.room)
        if old and old.token == held.token and answers[-1]["status"] == "unseated":
            forget_seat(request, response, held.room)
    if body.keep:
        keep_seats(request, response, kept)
    return {"seats": answers}


@router.delete("/seats/{room_id}", status_code=204)
async def drop_seat(request: Request, response: Response, room_id: str) -> None:
    if room := room_id_in(room_id):
        forget_seat(request, response, room)


async def require(request: Request, room: Room, action: str) -> None:
    """Refuse the request unless the policy lets its token do this."""
    state, around = await room.current_state(), room.circumstances()
    actor = access.actor_of(state, bearer_hash(request), around.now)
    if refusal := access.may(state, actor, action, None, around):
        raise RefusedError(refusal)


async def _status(request: Request, held: HeldSeat, kept: dict[str, Kept]) -> dict[str, object]:
    try:
        room = await services_of(request).rooms.find(held.room)
        if room is None:
            return {"status": "no_room"}
        state, token_hash = await room.current_state(), hash_token(held.token)
    except RoomError as fault:
        return {"status": "no_room" if isinstance(fault, DeletedError) else "damaged"}
    if (seat := state.seat_with(token_hash)) is None:
        return {"status": "claimed" if state.claim_with(token_hash) else "unseated"}
    kept[room.id] = Kept.of(state, held.token)
    return {"status": "seated", "seat": seat, "table": summary(room)}


async def _change(request: Request, room: Room, decide: Decide) -> None:
    limits = services_of(request).limits
    if refusal := await within(limits, room, SEATING, lambda: room.transact(decide)):
        raise RefusedError(refusal)
