"""Telling our own page from another site's."""

from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

_USUAL_PORTS = {"http": 80, "https": 443}


def comes_from_our_page(connection: HTTPConnection, public_url: str | None) -> bool:
    """Only browsers send an Origin, and only they can be tricked by another site."""
    origin = connection.headers.get("origin")
    if origin is None:
        return True
    hosts = [connection.headers.get("host", ""), *connection.headers.getlist("x-forwarded-host")]
    theirs = _place(origin)
    if theirs is None or theirs[1] is None:
        return False
    # A proxy may pass the host on without its port.
    ours = [_place(f"//{host}") for host in hosts]
    return theirs in ours or (theirs[0], None) in ours or theirs == _place(public_url or "")


def _place(url: str) -> tuple[str, int | None] | None:
    try:
        parts = urlsplit(url)
        port = parts.port or _USUAL_PORTS.get(parts.scheme)
    except ValueError:
        return None
    return (parts.hostname, port) if parts.hostname else None
