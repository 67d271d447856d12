"""One push to one service. Its libraries are large: import this module only to send one."""

import asyncio
import base64
import hashlib
import logging
import re
from dataclasses import dataclass, replace
from datetime import UTC
from email.utils import parsedate_to_datetime

import httpx
import jwt
from cryptography.hazmat.primitives import serialization
from webpush import WebPush
from webpush.types import WebPushSubscription

from machiavelli.push.contact import contact_for
from machiavelli.push.endpoints import origin_of
from machiavelli.push.message import Subscription
from machiavelli.push.words import Worded
from machiavelli.runtime.clock import Clock
from machiavelli.settings import Settings
from machiavelli.store.outbox import Key

_TOKEN_SECONDS = 12 * 3600
_TOKEN_REUSE_SECONDS = 6 * 3600
_MOST_TOKENS = 256
_LONGEST_ANSWER = 4096
_LONGEST_REASON = 200

# They would log each request's address, and whoever has an endpoint can tell the device apart.
for _library in ("httpx", "httpcore"):
    logging.getLogger(_library).setLevel(logging.WARNING)


@dataclass(frozen=True, slots=True)
class Answer:
    """`status` is None when the service did not answer. `reason` is the text of its answer."""

    status: int | None
    retry_after: float | None = None
    reason: str = ""


class Sender:
    def __init__(self, settings: Settings, clock: Clock, patience: float) -> None:
        self._settings = settings
        self._clock = clock
        self._patience = patience
        self._tls = httpx.create_ssl_context()
        self._clients: dict[str, httpx.AsyncClient] = {}
        self._sealers: dict[Key, WebPush] = {}
        self._tokens: dict[tuple[Key, str, str], tuple[float, str]] = {}

    async def send(self, key: Key, service: str, push: Worded, ttl: int) -> Answer:
        to = push.to
        headers = {
            "Authorization": f"vapid t={self._token(key, to)}, k={key.public}",
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(ttl),
            "Urgency": "high",
            "Accept-Encoding": "identity",
        }
        if push.topic:
            headers["Topic"] = _topic(push.topic, to)
        sealed = self._seal(key, to, push.text)
        answer, said = Answer(None), b""
        try:
            async with (
                asyncio.timeout(self._patience),
                self._client(service).stream(
                    "POST", to.endpoint, content=sealed, headers=headers
                ) as response,
            ):
                answer = Answer(response.status_code, self._wait_asked(response))
                # Read to the end so that the connection can be used again, but not for ever.
                async for chunk in response.aiter_raw():
                    said += chunk
                    if len(said) > _LONGEST_ANSWER:
                        break
        except (httpx.HTTPError, TimeoutError):
            pass
        return replace(answer, reason=_fit_to_log(said))

    async def close(self) -> None:
        for client in self._clients.values():
            await client.aclose()

    def _client(self, service: str) -> httpx.AsyncClient:
        """Each service has its own connections, so a dead one takes none of the others'."""
        if service not in self._clients:
            self._clients[service] = httpx.AsyncClient(
                verify=self._tls, timeout=None, follow_redirects=False
            )
        return self._clients[service]

    def _seal(self, key: Key, to: Subscription, message: bytes) -> bytes:
        if key not in self._sealers:
            private = serialization.load_pem_private_key(key.private.encode(), None)
            public = private.public_key().public_bytes(
                serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
            )
            self._sealers = {key: WebPush(key.private.encode(), public, "unused")}
        keys = {"auth": to.auth, "p256dh": to.p256dh}
        subscription = WebPushSubscription.model_validate({"endpoint": to.endpoint, "keys": keys})
        return bytes(self._sealers[key].get(message, subscription).encrypted)

    def _token(self, key: Key, to: Subscription) -> str:
        """Not the library's, which is new each time, drops the port and takes no https contact."""
        now = self._clock.now()
        audience, contact = origin_of(to.endpoint) or "", contact_for(self._settings, to.site)
        made, token = self._tokens.get((key, audience, contact), (0, ""))
        if not made <= now < made + _TOKEN_REUSE_SECONDS:
            claims = {"aud": audience, "exp": int(now) + _TOKEN_SECONDS, "sub": contact}
            token = jwt.encode(claims, key.private, algorithm="ES256")
            if len(self._tokens) >= _MOST_TOKENS:
                del self._tokens[next(iter(self._tokens))]
            self._tokens[key, audience, contact] = now, token
        return token

    def _wait_asked(self, response: httpx.Response) -> float | None:
        """`Retry-After`, which is either seconds or a date."""
        asked = response.headers.get("Retry-After", "").strip()
        if asked.isascii() and asked.isdigit():
            return float(asked)
        try:
            date = parsedate_to_datetime(asked)
        except (ValueError, OverflowError):
            return None
        return float(date.replace(tzinfo=date.tzinfo or UTC).timestamp() - self._clock.now())


def _fit_to_log(said: bytes) -> str:
    """One line, without what may be a device's address: any path, and any long word."""
    text = re.sub(r"[^ -~]+", " ", said.decode(errors="replace"))
    return re.sub(r"\S*/\S*|[\w%=-]{28,}", "...", text).strip()[:_LONGEST_REASON]


def _topic(subject: str, to: Subscription) -> str:
    """Lets the service replace a push that it still holds, without learning who shares a table."""
    digest = hashlib.sha256(f"{to.auth} {subject}".encode()).digest()
    return base64.urlsafe_b64encode(digest[:24]).decode()
