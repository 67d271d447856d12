"""Where a push may go. The address comes from a client, so all but the known ones are refused."""

import re
from collections.abc import Collection

LONGEST_ENDPOINT = 2048

_HOSTS = (
    "fcm.googleapis.com",
    "android.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
)
_DOMAINS = (".push.apple.com", ".notify.windows.com")
_USUAL_PORTS = {"https": 443, "http": 80}
# Narrower than a URL, so that no client library can read another host in it than we did.
_ADDRESS = re.compile(
    r"(?P<scheme>https?)://"
    r"(?P<host>[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])"
    r"(?::(?P<port>[0-9]{1,5}))?"
    r"(?:/[\w\-.~%!$&'()*+,;=:@/?]*)?",
    re.ASCII | re.IGNORECASE,
)


def origin_of(address: str) -> str | None:
    """The origin as a browser spells it, or None for what is not a plain web address."""
    match = _ADDRESS.fullmatch(address) if len(address) <= LONGEST_ENDPOINT else None
    if match is None:
        return None
    scheme, host = match["scheme"].lower(), match["host"].lower()
    port = int(match["port"] or _USUAL_PORTS[scheme])
    if not 0 < port < 65_536:
        return None
    return f"{scheme}://{host}" if port == _USUAL_PORTS[scheme] else f"{scheme}://{host}:{port}"


def is_allowed(endpoint: str, own_origins: Collection[str] = ()) -> bool:
    origin = origin_of(endpoint)
    return origin is not None and (_maker_of(origin) is not None or origin in own_origins)


def service_of(endpoint: str) -> str:
    """A name that all the hosts of one push service share, and that tells of no device."""
    origin = origin_of(endpoint) or ""
    return _maker_of(origin) or origin


def _maker_of(origin: str) -> str | None:
    scheme, _, host = origin.partition("://")
    if scheme != "https":
        return None
    if host in _HOSTS:
        return host
    return next((domain[1:] for domain in _DOMAINS if host.endswith(domain)), None)
