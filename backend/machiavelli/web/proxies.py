"""Whom a request is really from, when a proxy has passed it on."""

from ipaddress import ip_network
from typing import Any, cast

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from machiavelli.settings import Settings

_USUAL_HEADER = b"x-forwarded-for"


def behind_proxies(app: ASGIApp, settings: Settings) -> ASGIApp:
    """The app, told the client's own address and scheme."""
    proxies = "*" if settings.address_header else settings.trusted_proxies
    told = cast(ASGIApp, ProxyHeadersMiddleware(cast(Any, app), _in_both_families(proxies)))
    if not settings.address_header:
        return told
    vouched = settings.address_header.lower().encode()

    async def by_that_header_alone(scope: Scope, receive: Receive, send: Send) -> None:
        addresses = [value.rpartition(b",")[2] for n, value in scope["headers"] if n == vouched]
        others = [header for header in scope["headers"] if header[0] != _USUAL_HEADER]
        scope["headers"] = others + [(_USUAL_HEADER, address) for address in addresses[-1:]]
        await told(scope, receive, send)

    return by_that_header_alone


def _in_both_families(proxies: str) -> list[str]:
    """A listener on `::` sees an IPv4 proxy as `::ffff:` and its address."""
    if proxies == "*":
        return [proxies]
    networks = [ip_network(proxy.strip()) for proxy in proxies.split(",")]
    mapped = [f"::ffff:{n.network_address}/{96 + n.prefixlen}" for n in networks if n.version == 4]
    return [*map(str, networks), *mapped]
