"""A push service on loopback, as strict as the real ones.

It checks the signature and decrypts with libraries that the server does not use for either.
"""

import base64
import json
import re
import secrets
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

# Answers that are no status: none until `release`, and a connection closed without one.
HANG, DROP = "hang", "drop"


def encode(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def decode(text):
    return base64.urlsafe_b64decode(text + "==")


@dataclass
class Push:
    message: dict
    headers: dict
    claims: dict
    answer: object
    at: float


class Device:
    """`answers` are given in turn, then `usual`: each a status, HANG, DROP or a tuple of a
    status, headers and perhaps a text.
    """

    def __init__(self, endpoint, server_key):
        self.endpoint = endpoint
        self.server_key = server_key
        self.private = ec.generate_private_key(ec.SECP256R1())
        point = self.private.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.keys = {"p256dh": encode(point), "auth": encode(secrets.token_bytes(16))}
        self.answers = []
        self.usual = 201
        self.tries = []

    @property
    def subscription(self):
        """As a browser's `PushSubscription.toJSON()`."""
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": self.keys}

    @property
    def messages(self):
        """What the service accepted."""
        return [push.message for push in self.tries if push.answer == 201]


class PushService:
    """A context manager, which fails at its end if any push was malformed or badly signed."""

    def __init__(self, now=time.time):
        self.now = now
        self.requests = 0
        self.release = threading.Event()
        self._faults = []
        self._devices = {}
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.origin = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release.set()
        self._server.shutdown()
        self._server.server_close()
        assert self._faults == []

    def device(self, server_key=None):
        """A browser's subscription, which takes pushes signed with that public key alone."""
        path = f"/send/{secrets.token_urlsafe(24)}"
        self._devices[path] = Device(self.origin + path, server_key)
        return self._devices[path]

    def receive(self, path, headers, body):
        self.requests += 1
        try:
            device = self._devices[path]
            claims = self._verified(headers["authorization"], device)
            assert headers["content-encoding"] == "aes128gcm"
            assert 0 < int(headers["ttl"]) <= 28 * 86_400
            assert re.fullmatch(r"[\w-]{1,32}", headers.get("topic", "none"), re.ASCII)
            assert len(body) <= 4096
            plain = http_ece.decrypt(
                body, private_key=device.private, auth_secret=decode(device.keys["auth"])
            )
            answer = device.answers.pop(0) if device.answers else device.usual
            device.tries.append(Push(json.loads(plain), headers, claims, answer, self.now()))
        except Exception as fault:
            self._faults.append(fault)
            return 400
        return answer

    def _verified(self, authorization, device):
        token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", authorization).groups()
        assert device.server_key in (None, key), "signed with another key"
        head, claims, signature = token.split(".")
        assert json.loads(decode(head))["alg"] == "ES256"
        r, s = int.from_bytes(decode(signature)[:32]), int.from_bytes(decode(signature)[32:])
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(key)).verify(
            encode_dss_signature(r, s), f"{head}.{claims}".encode(), ec.ECDSA(hashes.SHA256())
        )
        claims = json.loads(decode(claims))
        assert claims["aud"] == self.origin
        assert self.now() < claims["exp"] <= self.now() + 86_400
        assert re.fullmatch(r"(https://|mailto:\S+@)\S+\.\S+", claims["sub"])
        assert "localhost" not in claims["sub"]
        return claims


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        # The sender may be killed at any moment.
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        service = self.server.service
        self.close_connection = True
        length = int(self.headers.get("content-length", -1))
        if length < 0 or len(body := self.rfile.read(length)) < length:
            return
        headers = {name.lower(): value for name, value in self.headers.items()}
        answer = service.receive(self.path, headers, body)
        if answer == HANG:
            service.release.wait()
        if answer in (HANG, DROP):
            return
        status, extra, *said = answer if isinstance(answer, tuple) else (answer, {})
        text = "".join(said).encode()
        self.send_response(status)
        for name, value in {"Content-Length": str(len(text)), **extra}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text)
        self.close_connection = False

    def do_GET(self):
        self.server.service.requests += 1
        self.send_error(405)

    def log_message(self, *_):
        pass
