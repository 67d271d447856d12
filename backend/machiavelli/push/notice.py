"""What a room has to tell a player, and the letter that carries it."""

import json
from dataclasses import asdict, dataclass, field
from typing import Literal

from machiavelli.push.endpoints import service_of
from machiavelli.push.words import LANGUAGES, word
from machiavelli.store.outbox import Letter, Recall, device_of

# News with no deadline is still worth having after a week without a signal.
_LIFE_SECONDS = 7 * 86_400
_SHORTEST_LIFE_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Subscription:
    """A browser's address at its push service. `site` is the origin of the page that gave it."""

    endpoint: str = field(repr=False)
    p256dh: str
    auth: str = field(repr=False)
    language: str = "en"
    site: str = ""


@dataclass(frozen=True, slots=True)
class Notice:
    """`names` are who has just played, who nudged, the other players, or the winners."""

    kind: Literal["turn", "nudge", "reminder", "start", "result"]
    room: str
    title: str | None = None
    names: tuple[str, ...] = ()
    deadline: float | None = None
    my_turn: bool = False
    won: bool = False


def letter(subscription: Subscription, notice: Notice, now: float) -> Letter:
    asked = subscription.language[:2].lower()
    language = asked if asked in LANGUAGES else "en"
    waits = notice.my_turn or notice.kind in ("turn", "nudge", "reminder")
    deadline = notice.deadline if waits else None
    left = None if deadline is None else deadline - now
    title, body = word(notice, left, language)
    message = {
        "room": notice.room,
        "title": title,
        "body": body,
        "kind": notice.kind,
        "language": language,
        "at": now,
        "my_turn": waits,
        "deadline": deadline,
    }
    life = _LIFE_SECONDS if left is None else max(left, _SHORTEST_LIFE_SECONDS)
    return Letter(
        room=notice.room,
        device=device_of(subscription.endpoint),
        service=service_of(subscription.endpoint),
        body=json.dumps([asdict(subscription), message]),
        due_at=now,
        expires_at=now + life,
    )


def recall(subscription: Subscription, room: str) -> Recall:
    return Recall(room, device_of(subscription.endpoint))


def open_letter(body: str) -> tuple[Subscription, bytes]:
    """Whom a letter is for, and the message that the service worker will read."""
    to, message = json.loads(body)
    text = json.dumps(message, ensure_ascii=False, separators=(",", ":"))
    return Subscription(**to), text.encode(errors="replace")
