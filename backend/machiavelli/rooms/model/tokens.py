"""Room ids and seat tokens. Only a token's hash is ever stored."""

import base64
import hashlib
import hmac
import re
import secrets

# Without the letters and digits that look alike, for a link that is typed from a screen.
_ROOM_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
_ROOM_LENGTH = 20
_ROOM_ID = re.compile(rf"([{_ROOM_ALPHABET}]{{{_ROOM_LENGTH}}})[\W_]*")


def new_room_id() -> str:
    """99 random bits."""
    return "".join(secrets.choice(_ROOM_ALPHABET) for _ in range(_ROOM_LENGTH))


def room_id_in(text: str) -> str | None:
    """The id in the last part of a link, as a keyboard or the end of a sentence may leave it."""
    match = _ROOM_ID.fullmatch(text.lower())
    return match[1] if match else None


def new_token() -> str:
    return secrets.token_urlsafe(24)


def derived_token(secret: str, purpose: str) -> str:
    """The same token for the same request, so that a retry needs nothing stored."""
    digest = hmac.digest(secret.encode(), purpose.encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:24]).decode()


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def command_mark(kind: str, command_id: str) -> str:
    """A short stand-in for a command's id, which may be long and hold any character."""
    return hashlib.blake2s(f"{kind} {command_id}".encode(), digest_size=8).hexdigest()
