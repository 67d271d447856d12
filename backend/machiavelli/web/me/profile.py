"""Making, reading, renaming, downloading and erasing a profile."""

from fastapi import APIRouter, Request, Response

from machiavelli.profiles import life
from machiavelli.profiles.caller import ProfileError, identify
from machiavelli.profiles.download import download
from machiavelli.profiles.home import home
from machiavelli.protocol.fields import Message, Name
from machiavelli.web.cookies import forget_seats, keep_key, kept_key
from machiavelli.web.limits import HEAVY_REQUESTS, Rate
from machiavelli.web.me.common import Labelled, Me, new_key, private, site_of
from machiavelli.web.services import charge, read_json, services_of

NEW_PROFILES = Rate(40, 1 / 45)

router = APIRouter(prefix="/me")


class Named(Message):
    name: Name | None


class NewProfile(Named, Labelled):
    pass


@router.post("")
async def make_profile(request: Request) -> Response:
    body, store = await read_json(request, NewProfile), services_of(request).store
    charge(request, NEW_PROFILES)
    return new_key(request, await life.make_profile(store, body.name, body.label_for(request)))


@router.get("")
async def read_profile(request: Request, me: Me) -> Response:
    shown = await home(me)
    response = private(request, shown | {"passkeys_work": site_of(request) is not None})
    keep_key(request, response, me.key)
    forget_seats(request, response, [table["room"] for table in shown["tables"]])
    return response


@router.get("/key")
async def recall_key(request: Request) -> Response:
    key = kept_key(request)
    try:
        known = key and await identify(services_of(request).store, key)
    except ProfileError:
        known = None
    return private(request, {"key": key if known else None})


@router.patch("", status_code=204)
async def rename(request: Request, me: Me) -> None:
    await life.rename(me, (await read_json(request, Named)).name)


@router.get("/data")
async def download_data(request: Request, me: Me) -> Response:
    charge(request, HEAVY_REQUESTS)
    return private(request, await download(me))


@router.delete("", status_code=204)
async def erase_profile(request: Request, response: Response, me: Me) -> None:
    await me.change(lambda connection: life.erase(connection, [me.profile]))
    if kept_key(request) == me.key:
        keep_key(request, response, "")
