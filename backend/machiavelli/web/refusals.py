"""Refusals as HTTP answers: always `{code, message, data}`."""

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse

from machiavelli.engine.refusal import Refusal
from machiavelli.rooms.log.faults import DamagedError, DeletedError, NewerError, RoomError
from machiavelli.rooms.model.tokens import room_id_in
from machiavelli.runtime.workers import WorkersBusyError
from machiavelli.store.errors import UnavailableError

RATE_LIMITED = Refusal("rate_limited", "That was too much at once. Wait a moment and try again.")
UNAVAILABLE = Refusal("unavailable", "The server cannot reach its storage just now. Try again.")
BUSY = Refusal("unavailable", "The solver is busy. Try again in a moment.")
NOT_FOUND = Refusal("not_found", "There is nothing at this address.")
NO_ROOM = Refusal("no_room", "There is no such room. Check the link.")

_STATUS = {
    "password": 403,
    "forbidden": 403,
    "no_room": 404,
    "not_found": 404,
    "wrong_method": 405,
    "full": 409,
    "started": 409,
    "locked": 409,
    "damaged": 409,
    "too_large": 413,
    "rate_limited": 429,
    "unavailable": 503,
    "newer_version": 503,
}
_BAD_INPUT = 422


class RefusedError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.message)
        self.refusal = refusal


def answer_refusals(app: FastAPI) -> None:
    for kind in (
        RefusedError,
        RoomError,
        UnavailableError,
        WorkersBusyError,
        RequestValidationError,
        HTTPException,
    ):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> JSONResponse:
    # A record or a replay can meet damage in entries that the live room never reads.
    if isinstance(error, RoomError) and (
        room := room_id_in(request.path_params.get("room_id", ""))
    ):
        request.app.state.services.rooms.report(room, error)
    refusal = refusal_of(error)
    return JSONResponse(
        {"code": refusal.code, "message": refusal.message, "data": dict(refusal.data)},
        _STATUS.get(refusal.code, _BAD_INPUT),
        error.headers if isinstance(error, HTTPException) else None,
    )


def refusal_of(error: Exception) -> Refusal:
    match error:
        case RefusedError():
            return error.refusal
        case RequestValidationError():
            problem = error.errors()[0]
            return Refusal("bad_message", f"{problem['loc'][-1]}: {problem['msg']}")
        case HTTPException(status_code=405):
            return Refusal("wrong_method", "This address does not take that method.")
        case HTTPException():
            return NOT_FOUND
        case WorkersBusyError():
            return BUSY
        case DamagedError():
            return Refusal("damaged", "This room's saved game is damaged. Tell the server's host.")
        case NewerError():
            return Refusal(
                "newer_version", "A newer server saved this room. This one needs upgrading."
            )
        case DeletedError():
            return NO_ROOM
    return UNAVAILABLE
