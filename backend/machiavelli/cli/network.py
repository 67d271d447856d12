"""Which of this computer's addresses others at home can reach. Nothing is sent to find out."""

import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path

import ifaddr

_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|veth|virbr|podman|vboxnet|vmnet|bridge1\d\d|utun)|virtualbox|hyper-v|vmware",
    re.IGNORECASE,
)
_IP = r"\d+\.\d+\.\d+\.\d+"


def machine_ips() -> list[str]:
    """Likeliest first."""
    adapters = [
        (adapter.nice_name, IPv4Interface(f"{ip.ip}/{ip.network_prefix}"))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return ranked(adapters, default_gateways(sys.platform, _routing_table()))


def ranked(
    adapters: Iterable[tuple[str, IPv4Interface]], gateways: Sequence[IPv4Address]
) -> list[str]:
    """The addresses on a default route's network; then, for a home with no router, any real one."""
    adapters = list(adapters)
    routed = [ip for gateway in gateways for _, ip in adapters if gateway in ip.network]
    others = [ip for name, ip in adapters if ip not in routed and not _VIRTUAL_ADAPTER.search(name)]
    others.sort(key=lambda ip: (not str(ip).startswith("192.168."), not ip.is_private))
    return [str(interface.ip) for interface in routed + others]


def default_gateways(platform: str, table: str) -> list[IPv4Address]:
    """The routers of the default routes, preferred first. A virtual machine's adapter has none."""
    if platform == "linux":
        rows = re.findall(r"^\S+\s+0{8}\s+(\w{8})(?:\s+\w+){3}\s+(\d+)\s+0{8}", table, re.MULTILINE)
        routes = [(int(hexed, 16).to_bytes(4, sys.byteorder), metric) for hexed, metric in rows]
    elif platform == "win32":
        routes = re.findall(
            rf"^ *0\.0\.0\.0 +0\.0\.0\.0 +({_IP}) +{_IP} +(\d+)", table, re.MULTILINE
        )
    else:
        routes = [(ip, 0) for ip in re.findall(rf"^default +({_IP}) ", table, re.MULTILINE)]
    gateways = [IPv4Address(ip) for ip, _ in sorted(routes, key=lambda route: int(route[1]))]
    return [gateway for gateway in gateways if not gateway.is_unspecified]


def _routing_table() -> str:
    try:
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text(errors="replace")
        listed = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5, check=False)
        return listed.stdout.decode("ascii", "replace")
    except (OSError, subprocess.TimeoutExpired):
        return ""
