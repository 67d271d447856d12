import pytest

from machiavelli.cli.addresses import addresses_of
from machiavelli.settings import Settings

IPS = ["127.0.0.1", "169.254.3.3", "10.8.0.2", "192.168.1.20"]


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
