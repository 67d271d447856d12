from ipaddress import IPv4Interface

import pytest

from machiavelli.cli.addresses import addresses_of
from machiavelli.cli.network import default_gateways, ranked
from machiavelli.settings import Settings

IPS = ["127.0.0.1", "169.254.3.3", "192.168.1.20", "10.8.0.2"]


@pytest.mark.parametrize(
    ("host", "ips", "contained", "lan_url", "advice"),
    [
        ("0.0.0.0", IPS, False, "http://192.168.1.20:8000/", "can open http://192.168.1.20:8000/"),
        ("10.8.0.2", IPS, False, "http://10.8.0.2:8000/", "can open http://10.8.0.2:8000/"),
        ("127.0.0.1", IPS, False, None, "--host 0.0.0.0"),
        ("0.0.0.0", IPS[:1], False, None, "no network"),
        ("0.0.0.0", IPS, True, None, "its computer's address"),
    ],
)
def test_the_host_is_told_how_friends_can_come_in(host, ips, contained, lan_url, advice):
    addresses = addresses_of(host, 8000, Settings(), ips, contained=contained)
    assert addresses.lan_url == lan_url
    assert advice in addresses.advice


WINDOWS_IN_ITALIAN = """IPv4 Tabella route
Route attive:
     Indirizzo rete             Mask          Gateway     Interfaccia Metrica
          0.0.0.0          0.0.0.0         26.0.0.1        26.1.2.3   9257
          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.23     35
          0.0.0.0          0.0.0.0         On-link      192.168.56.1      5
     192.168.56.0    255.255.255.0         On-link      192.168.56.1    281
Route permanenti:
          0.0.0.0          0.0.0.0     192.168.56.9  Predefinito
""".replace("\n", "\r\n")
MAC = """Destination        Gateway            Flags               Netif Expire
default            link#21            UCSIg           bridge100      !
0/1                192.168.56.9       UGSc                utun4
default            10.0.0.1           UGScg                 en0
default            fe80::%utun0       UGcIg               utun0
"""
LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
tun0\t00000000\t0938A8C0\t0003\t0\t0\t0\t00000080\t0\t0\t0
usb0\t00000000\t0100001A\t0003\t0\t0\t1024\t00000000\t0\t0\t0
wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
ppp0\t00000000\t00000000\t0001\t0\t0\t0\t00000000\t0\t0\t0
"""


def adapters(*named):
    return [(name, IPv4Interface(address)) for name, address in named]


@pytest.mark.parametrize(
    ("platform", "table"), [("win32", WINDOWS_IN_ITALIAN), ("darwin", MAC), ("linux", LINUX)]
)
def test_the_link_names_the_adapter_of_the_default_route_whatever_it_is_called(platform, table):
    machine = adapters(
        ("Ethernet 2", "192.168.56.1/24"),
        ("Ethernet 3", "26.1.2.3/8"),
        ("Hyper-V Virtual Ethernet Adapter", "10.0.0.23/24"),
    )
    assert ranked(machine, default_gateways(platform, table))[0] == "10.0.0.23"


def test_with_no_router_a_real_adapter_is_named():
    machine = adapters(
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24"),
        ("Hyper-V Virtual Ethernet Adapter #2", "172.20.0.1/20"),
        ("bridge100", "192.168.64.1/24"),
        ("docker0", "172.17.0.1/16"),
        ("en0", "10.0.0.23/24"),
    )
    assert ranked(machine, default_gateways("darwin", "")) == ["10.0.0.23"]
