"""What the routes of a profile share."""

import gzip
import re
from typing import Annotated
from urllib.parse import urlsplit

import orjson
from fastapi import Depends, Path, Request, Response
from fastapi.responses import JSONResponse

from machiavelli.profiles.caller import Caller, ProfileError, identify
from machiavelli.profiles.site import Site, passkey_site
from machiavelli.protocol.fields import Message, Title
from machiavelli.web.cookies import keep_key
from machiavelli.web.origins import comes_from_our_page
from machiavelli.web.services import bearer, services_of

_STATUS = {"unknown_key": 401, "forbidden": 403, "passkey": 403, "not_found": 404, "too_large": 413}
_CONFLICT = 409
_WORTH_PACKING = 4096
# The first that is found names it: a browser also claims to be those that it descends from.
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}
_BROWSERS = {
    "Edg(A|iOS)?/": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/|FxiOS/": "Firefox",
    "Chrome/|CriOS/": "Chrome",
    "Safari/": "Safari",
}


async def _caller(request: Request) -> Caller:
    """By a header alone: a cookie would let another site's page act."""
    return await identify(services_of(request).store, bearer(request))


Me = Annotated[Caller, Depends(_caller)]
Id = Annotated[str, Path(pattern=r"^[A-Za-z0-9_-]{1,1400}$")]


class Labelled(Message):
    label: Title | None = None

    def label_for(self, request: Request) -> str:
        agent = request.headers.get("user-agent", "")
        found = (
            next((name for sign, name in names.items() if re.search(sign, agent)), "")
            for names in (_SYSTEMS, _BROWSERS)
        )
        return self.label or " · ".join(filter(None, found))


def new_key(request: Request, key: str) -> Response:
    response = private(request, {"key": key}, 201)
    keep_key(request, response, key)
    return response


def private(request: Request, answer: object, status: int = 200) -> Response:
    """Without FastAPI's encoder, which would take longer than all the rest."""
    # A column's name is not a plain string, and a damaged cell may be of any type.
    body = orjson.dumps(answer, default=repr, option=orjson.OPT_NON_STR_KEYS)
    headers = {"cache-control": "no-store"}
    if len(body) > _WORTH_PACKING and "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["content-encoding"] = gzip.compress(body, 1), "gzip"
    return Response(body, status, headers, "application/json")


def site_of(request: Request) -> Site | None:
    """A GET from our own page has no Origin, and a proxy may hide that it came by https."""
    public_url = services_of(request).settings.public_url
    if not comes_from_our_page(request, public_url):
        return None
    is_public = urlsplit(public_url or "").hostname == request.url.hostname
    assumed = public_url if public_url and is_public else str(request.base_url)
    return passkey_site(request.headers.get("origin", assumed), public_url)


async def answer_profile_error(_request: Request, error: Exception) -> Response:
    assert isinstance(error, ProfileError)
    refusal = error.refusal
    answer = {"code": refusal.code, "message": refusal.message, "data": dict(refusal.data)}
    return JSONResponse(answer, _STATUS.get(refusal.code, _CONFLICT))
