"""Which subscriptions are taken. Nothing here opens a connection."""

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from machiavelli.push.contact import NOBODY, contact_for
from machiavelli.push.endpoints import is_allowed, origin_of, service_of
from machiavelli.push.message import Subscription
from machiavelli.push.readiness import readiness
from machiavelli.push.subscriptions import refusal_of
from machiavelli.settings import Settings
from tests.harness.push_service import Device, decode, encode

GOOGLE = "https://fcm.googleapis.com/fcm/send/a1:B2_c-3"
KEYS = Device(GOOGLE, None).keys


def code(endpoint=GOOGLE, settings=None, **keys):
    refusal = refusal_of(Subscription(endpoint, **KEYS | keys), settings or Settings())
    return refusal and refusal.code


@pytest.mark.parametrize(
    "endpoint",
    [
        GOOGLE,
        "https://FCM.googleapis.com:443/wp/a",
        "https://android.googleapis.com/gcm/send/a",
        "https://jmt17.google.com/fcm/send/a",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAA==",
        "https://web.push.apple.com/QG-a_b",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2b%2f%3d",
    ],
)
def test_the_browser_makers_services_are_allowed(endpoint):
    assert code(endpoint) is None


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "fcm.googleapis.com/a",
        "http://fcm.googleapis.com/a",
        "http://fcm.googleapis.com:443/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com:0/a",
        "https://web.push.apple.com:8443/a",
        "https://fcm.googleapis.com./a",
        "https://fcm.googleapis.com.example.org/a",
        "https://x.fcm.googleapis.com/a",
        "https://storage.googleapis.com/a",
        "https://push.apple.com/a",
        "https://.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://user@fcm.googleapis.com/a",
        "https://example.org\\.push.apple.com/a",
        "https://example.org/.push.apple.com",
        "https://example.org#.push.apple.com",
        "https://example.org?.push.apple.com",
        "https://fcm.googleapiſ.com/a",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/a b",
        "https://fcm.googleapis.com/\ud800",
        "https://fcm.googleapis.com/" + "a" * 3000,
        "https://localhost/a",
        "https://127.0.0.1/a",
        "https://[::1]/a",
        "file:///a",
    ],
    ids=lambda endpoint: ascii(endpoint[:50]),
)
def test_every_other_endpoint_is_forbidden(endpoint):
    assert code(endpoint) == "forbidden"


def test_the_hosts_own_origins_are_allowed_exactly():
    settings = Settings(push_origins=" http://127.0.0.1:8100/, HTTPS://Push.Example.org:443,")
    for endpoint in ("http://127.0.0.1:8100/a", "https://push.example.org/a", GOOGLE):
        assert code(endpoint, settings) is None
    for endpoint in ("http://127.0.0.1:81/a", "http://127.0.0.1:8100@example.org/a"):
        assert code(endpoint, settings) == "forbidden"
    assert code("http://push.example.org/a", settings) == "forbidden"


PIECES = ["fcm.googleapis.com", ".push.apple.com", "example.org", "443", "%2f", *"@:/\\#?.[] "]


@given(st.lists(st.sampled_from(PIECES), max_size=6))
def test_the_client_library_reads_the_host_that_was_allowed(pieces):
    for start in ("https://", "https://web.push.apple.com"):
        if is_allowed(endpoint := start + "".join(pieces)):
            url = httpx.URL(endpoint)
            assert (f"https://{url.host}", url.port, url.userinfo) == (
                origin_of(endpoint),
                None,
                b"",
            )


def test_the_hosts_of_one_maker_are_one_service():
    hosts = ("https://a.notify.windows.com/1", "https://b.notify.windows.com/2", GOOGLE)
    assert [*map(service_of, hosts)] == ["notify.windows.com"] * 2 + ["fcm.googleapis.com"]


def test_keys_must_be_a_point_on_the_curve_and_a_secret_of_sixteen_bytes():
    point = decode(KEYS["p256dh"])
    off_the_curve = encode(point[:-1] + bytes([point[-1] ^ 1]))
    for p256dh in ("", "é" * 87, "A" * 85, KEYS["auth"], encode(point[:33]), off_the_curve):
        assert code(p256dh=p256dh) == "bad_message"
    for auth in ("", "!" * 22, "A" * 21, "A" * 24):
        assert code(auth=auth) == "bad_message"
    assert code(p256dh=KEYS["p256dh"] + "=", auth=KEYS["auth"] + "==") is None


@pytest.mark.parametrize(
    ("settings", "site", "contact"),
    [
        ({"push_contact": "ops@example.org"}, "https://a.example.org", "mailto:ops@example.org"),
        ({"push_contact": "https://example.org/us"}, "", "https://example.org/us"),
        (
            {"public_url": "https://example.org/cards"},
            "https://b.example.org",
            "https://example.org",
        ),
        (
            {"public_url": "http://example.org"},
            "https://b.example.org:8443",
            "https://b.example.org",
        ),
        ({}, "https://localhost", NOBODY),
        ({}, "https://cards.local", NOBODY),
        ({}, "https://192.0.2.1", NOBODY),
        ({}, "null", NOBODY),
    ],
)
def test_the_contact_is_the_hosts_choice_or_the_sites_own_address(settings, site, contact):
    assert contact_for(Settings(**settings), site) == contact


@pytest.mark.parametrize(
    "wrong",
    [
        {"push_origins": "push.example.org"},
        {"push_origins": "https://example.org/path"},
        {"push_origins": "https://*.example.org"},
        {"push_contact": "http://example.org"},
    ],
)
def test_a_wrong_setting_is_refused(wrong):
    with pytest.raises(ValidationError):
        Settings(**wrong)


def test_readiness_says_what_is_missing():
    assert readiness(Settings(public_url="https://example.org")).works
    for settings, word in (
        ({"push": False}, "off"),
        ({"public_url": "http://example.org"}, "https"),
    ):
        found = readiness(Settings(**settings))
        assert found.works is None and word in found.advice


@pytest.mark.parametrize(
    "contact", ["mailto:me@localhost", "me@nas.local", "me@nas", "https://192.168.1.4/about"]
)
def test_a_contact_that_apple_would_refuse_is_objected_to(contact):
    assert readiness(Settings(push_contact=contact)).works is False
    assert readiness(Settings(push_contact="me@example.org")).works is None
