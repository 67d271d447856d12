"""The HTTP routes that make rooms and seats."""

import asyncio
import hmac

from fastapi import APIRouter, Request

from machiavelli.engine.position import Position
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.rules import Rules
from machiavelli.protocol.requests import NewRoom, NewSeat, QrText
from machiavelli.rooms import lobby
from machiavelli.rooms.tokens import derived_token, hash_token, new_token
from machiavelli.web import limits
from machiavelli.web.qr import qr_path
from machiavelli.web.refusals import RefusedError
from machiavelli.web.services import charge, find_room, read_json, services_of

router = APIRouter(prefix="/api")


@router.get("/info")
async def describe_server(request: Request) -> dict[str, object]:
    services = services_of(request)
    return {
        "password_required": services.settings.room_password is not None,
        "share_url": services.share_url,
    }


@router.post("/rooms", status_code=201)
async def make_room(request: Request) -> dict[str, object]:
    services = services_of(request)
    charge(request, limits.REQUESTS)
    body = await read_json(request, NewRoom)
    # Before the password is judged, so that guessing it is slow.
    charge(request, limits.NEW_ROOMS)
    password = services.settings.room_password
    if password and not hmac.compare_digest((body.password or "").encode(), password.encode()):
        raise RefusedError(Refusal("password", "Making a room here needs the host's password."))
    position = None
    if body.position:
        table, hands = body.position.table, body.position.hands
        position = Position(tuple(map(tuple, table)), tuple(map(tuple, hands)))
    token = new_token()
    made = await services.rooms.create(body.name, token, body.rules or Rules(), position)
    if isinstance(made, Refusal):
        raise RefusedError(made)
    return {"room": made, "token": token, "seat": 0}


@router.post("/rooms/{room_id}/seats", status_code=201)
async def take_seat(request: Request, room_id: str) -> dict[str, object]:
    charge(request, limits.REQUESTS)
    body = await read_json(request, NewSeat)
    room = await find_room(request, room_id)
    token = derived_token(body.key, f"seat {room.id}") if body.key else new_token()
    if refusal := await room.transact(
        lambda state: lobby.join(state, body.name, hash_token(token))
    ):
        raise RefusedError(refusal)
    return {"token": token, "seat": room.state.seat_with(hash_token(token))}


@router.get("/rooms/{room_id}")
async def describe_room(request: Request, room_id: str) -> dict[str, object]:
    charge(request, limits.REQUESTS)
    state = await (await find_room(request, room_id)).current_state()
    return {
        "phase": state.phase,
        "practice": state.position is not None,
        "capacity": state.capacity,
        "rules": state.rules,
        "match": state.match,
        "deal": state.game.deal if state.game else 0,
        "turn": state.turn,
        "players": [
            {"id": member.id, "name": member.name, "wins": member.wins, "bot": member.bot}
            for member in state.members
        ],
    }


@router.post("/qr")
async def draw_qr_code(request: Request) -> dict[str, object]:
    """A POST, because the text may be a seat's link, and a URL may be logged."""
    charge(request, limits.HEAVY_REQUESTS)
    size, path = await asyncio.to_thread(qr_path, (await read_json(request, QrText)).text)
    return {"size": size, "path": path}
