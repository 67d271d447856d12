"""The solver's work for an HTTP request: charged by the second, and dropped if the asker goes."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from typing import Any, TypeVar, TypeVarTuple

from async_lru import alru_cache
from starlette.requests import Request
from starlette.responses import Response

from machiavelli.engine.refusal import Refusal
from machiavelli.web.limits import REQUESTS, WORK_SECONDS
from machiavelli.web.refusals import RATE_LIMITED, RefusedError
from machiavelli.web.services import charge, services_of

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Held while a job lasts, since its cost is known only afterwards.
_DEPOSIT_SECONDS = 0.5
_ANSWERS_KEPT = 512


async def count_request(request: Request) -> None:
    """A dependency for routers: even an answer that costs no work counts as a request."""
    charge(request, REQUESTS)


async def worked_out(
    request: Request,
    function: Callable[[*Arguments], T],
    *arguments: *Arguments,
    key: Hashable = None,
) -> T:
    """The function's result, from a worker. Read the request's body first, if it has one."""
    async with _while_wanted(request):
        return await _charged(request, function, *arguments, key=key)


async def remembered(
    request: Request, function: Callable[[*Arguments], T], *arguments: *Arguments
) -> T:
    """As `worked_out`, but equal arguments get the same answer again, free. Do not change it."""
    async with _while_wanted(request):
        result: T = await _cached(request, function, *arguments)
        return result


def json_answer(outcome: str | Refusal) -> Response:
    if isinstance(outcome, Refusal):
        raise RefusedError(outcome)
    return Response(outcome, media_type="application/json")


@alru_cache(maxsize=_ANSWERS_KEPT, key=lambda _request, *call: call)
async def _cached(request: Request, function: Callable[..., Any], *arguments: Hashable) -> Any:
    return await _charged(request, function, *arguments)


async def _charged(
    request: Request,
    function: Callable[[*Arguments], T],
    *arguments: *Arguments,
    key: Hashable = None,
) -> T:
    services = services_of(request)
    allowance = services.limits.allowance(WORK_SECONDS, request)
    if not allowance.take(_DEPOSIT_SECONDS):
        raise RefusedError(RATE_LIMITED)
    try:
        return await services.study_workers.run(function, *arguments, key=key, bill=allowance.spend)
    finally:
        allowance.spend(-_DEPOSIT_SECONDS)


@asynccontextmanager
async def _while_wanted(request: Request) -> AsyncIterator[None]:
    wanted = asyncio.timeout(None)

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        wanted.reschedule(0)

    try:
        async with wanted:
            watching = asyncio.create_task(watch())
            try:
                yield
            finally:
                watching.cancel()
    except (TimeoutError, asyncio.CancelledError):
        # An asker who has gone reads no answer, so this one is worded for the other case.
        raise RefusedError(Refusal("unavailable", "The server is stopping.")) from None
