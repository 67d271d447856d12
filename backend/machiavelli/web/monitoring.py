"""The routes that tell a host how the server is."""

import secrets

from fastapi import APIRouter, HTTPException, Request
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.responses import JSONResponse, Response

from machiavelli.runtime import metrics
from machiavelli.settings import Settings
from machiavelli.web import limits
from machiavelli.web.refusals import UNAVAILABLE, RefusedError
from machiavelli.web.services import charge, services_of

router = APIRouter()


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def report_health(request: Request) -> Response:
    if not await services_of(request).store.health.check():
        raise RefusedError(UNAVAILABLE)
    return JSONResponse({"status": "ok"})


@router.get("/metrics")
async def report_metrics(request: Request) -> Response:
    charge(request, limits.REQUESTS)
    services = services_of(request)
    if not _may_read_metrics(request, services.settings):
        raise HTTPException(404)
    metrics.ROOMS_LIVE.set(len(services.rooms))
    metrics.DATABASE_UP.set(services.store.health.ok)
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


def _may_read_metrics(request: Request, settings: Settings) -> bool:
    if not settings.metrics or settings.metrics_token is None:
        return settings.metrics
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    right = secrets.compare_digest(token.encode("latin-1"), settings.metrics_token.encode())
    return right and scheme.lower() == "bearer"
