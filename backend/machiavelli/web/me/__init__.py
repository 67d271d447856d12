"""The routes of a profile."""

from fastapi import APIRouter, Depends

from machiavelli.web.me import devices, passkeys, profile, results, tables
from machiavelli.web.work import count_request

router = APIRouter(prefix="/api", dependencies=[Depends(count_request)])
for _part in (profile, tables, devices, passkeys, results):
    router.include_router(_part.router)
