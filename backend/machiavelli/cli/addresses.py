"""The addresses at which a server can be opened, and what to tell its host about them."""

from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import ip_address

from machiavelli.settings import Settings


@dataclass(frozen=True, slots=True)
class Addresses:
    own_url: str
    # None unless friends can surely open it, as the page puts it in room links.
    lan_url: str | None
    advice: str


def addresses_of(
    host: str, port: int, settings: Settings, machine_ips: Iterable[str], *, contained: bool
) -> Addresses:
    """`machine_ips` come likeliest first."""

    def url(name: str) -> str:
        return f"http://{f'[{name}]' if ':' in name else name}:{port}{settings.root_path}/"

    everywhere = ip_address(host).is_unspecified
    own_url = url("localhost" if everywhere else host)
    lan_host = _first_reachable(machine_ips if everywhere else [host])
    if settings.public_url:
        return Addresses(own_url, None, f"Friends can open {settings.public_url}")
    if lan_host is None:
        remedy = "it is on no network" if everywhere else "for friends, add: serve --host 0.0.0.0"
        return Addresses(own_url, None, f"Only this computer can open it; {remedy}")
    if contained:
        advice = f"This container is at {url(lan_host)} (friends may need its computer's address)"
        return Addresses(own_url, None, advice)
    return Addresses(own_url, url(lan_host), f"Friends on your network can open {url(lan_host)}")


def _first_reachable(ips: Iterable[str]) -> str | None:
    usable = (ip for ip in map(ip_address, ips) if not ip.is_loopback and not ip.is_link_local)
    return next(map(str, usable), None)
