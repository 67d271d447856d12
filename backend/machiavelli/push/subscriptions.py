"""Whether a subscription can be used."""

import base64
import re

from machiavelli.engine.refusal import Refusal
from machiavelli.push.endpoints import is_allowed, origin_of
from machiavelli.push.message import Subscription
from machiavelli.settings import Settings

# The curve P-256 is y² = x³ − 3x + B, modulo PRIME.
_PRIME = 2**256 - 2**224 + 2**192 + 2**96 - 1
_B = 0x5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B
_BASE64 = re.compile(r"[A-Za-z0-9_+/-]{1,90}={0,2}")


def own_origins(settings: Settings) -> list[str]:
    listed = (origin_of(origin.strip()) for origin in settings.push_origins.split(","))
    return [origin for origin in listed if origin]


def refusal_of(subscription: Subscription, settings: Settings) -> Refusal | None:
    if not settings.push:
        return Refusal("forbidden", "This server sends no notifications.", {"push": "off"})
    if not is_allowed(subscription.endpoint, own_origins(settings)):
        reason = "This server does not send to that push service."
        return Refusal("forbidden", reason, {"push": "service"})
    if len(_decoded(subscription.auth)) != 16 or not _is_point(_decoded(subscription.p256dh)):
        return Refusal("bad_message", "The subscription's keys are malformed.")
    return None


def _decoded(key: str) -> bytes:
    digits = key.rstrip("=")
    if not _BASE64.fullmatch(key) or len(digits) % 4 == 1:
        return b""
    return base64.urlsafe_b64decode(digits + "==")


def _is_point(key: bytes) -> bool:
    """Checked by hand: loading the library that encrypts would hold up the room."""
    if len(key) != 65 or key[0] != 4:
        return False
    x, y = int.from_bytes(key[1:33]), int.from_bytes(key[33:])
    return max(x, y) < _PRIME and (y * y - x**3 + 3 * x - _B) % _PRIME == 0
