"""The address to which passkeys are tied."""

from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from machiavelli.push.endpoints import origin_of


class Site(NamedTuple):
    host: str
    origin: str


def passkey_site(seen_at: str, public_url: str | None) -> Site | None:
    """None where browsers allow no passkey, or where one would not work at the public address."""
    origin = origin_of(seen_at)
    if origin is None:
        return None
    host = urlsplit(origin).hostname or ""
    if public_url and host != urlsplit(public_url).hostname:
        return None
    is_secure = origin.startswith("https://") or host.rpartition(".")[2] == "localhost"
    return Site(host, origin) if is_secure and not _is_ip(host) else None


def _is_ip(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
