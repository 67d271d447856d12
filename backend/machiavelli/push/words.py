"""A push in the player's language. It is worded from names and times alone, never from cards."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from machiavelli.push.message import Push, Subscription
from machiavelli.resources import resource_folder

# The language that the strings are written in first, and that fills the gaps of any other.
_SOURCE = "en"
_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))
_MOST_NAMES = 4


@dataclass(frozen=True, slots=True)
class Worded:
    """`text` is what the service worker reads. Pushes with one `topic` may replace each other."""

    to: Subscription
    text: bytes
    topic: str | None


def open_letter(body: str, now: float) -> Worded:
    address, message = json.loads(body)
    to, topic = Subscription(**address), None
    # The second release worded its letters as it wrote them.
    if "body" not in message:
        push = Push(**message)
        message = word(push, now, to.language)
        # Google slows down pushes that have a topic, and a live game cannot wait.
        if push.over_days and push.channel in ("game", "chat"):
            topic = f"{push.room} {push.channel}"
    text = json.dumps(message, ensure_ascii=False, separators=(",", ":"))
    return Worded(to, text.encode(errors="replace"), topic)


def word(push: Push, now: float, asked: str) -> dict[str, object]:
    known = {name.lower(): name for name in languages()}
    language = known.get(asked.lower()) or known.get(asked.lower().partition("-")[0], _SOURCE)
    words = _Words(languages()[_SOURCE] | languages()[language])
    heading = "won" if push.won else push.kind
    sentences = []
    if push.names and words.has(f"{heading}.names"):
        names = words.listed(push.names)
        sentences.append(
            words.say(f"{heading}.names", len(push.names), names=names, text=push.text)
        )
    if push.kind == "start" and push.my_turn:
        sentences.append(words.say("first"))
    if not sentences:
        usual = "waiting" if push.calls_to_move else "look"
        sentences.append(words.say(f"{heading}.body" if words.has(f"{heading}.body") else usual))
    if push.calls_to_move and push.deadline is not None and push.deadline - now >= 1:
        sentences.append(words.say("left", time=words.span(push.deadline - now)))
    return {
        "room": push.room,
        "title": " · ".join(filter(None, (words.say(heading), push.table))),
        "body": " ".join(sentences),
        "kind": push.kind,
        "channel": push.channel,
        "language": language,
        "at": push.at,
        "my_turn": push.my_turn,
        "deadline": push.deadline,
    }


@cache
def languages() -> dict[str, dict[str, str]]:
    files = resource_folder("frontend").glob("locales/*/push-messages.json")
    return {file.parent.name: json.loads(file.read_bytes()) for file in files}


class _Words:
    """As in the page's bundles, a count picks `key.one` or `key.other`."""

    def __init__(self, strings: dict[str, str]) -> None:
        self._strings = {key.removeprefix("pushed."): text for key, text in strings.items()}

    def has(self, key: str) -> bool:
        return key in self._strings or f"{key}.other" in self._strings

    def say(self, key: str, count: int = 1, **blanks: str) -> str:
        forms = (f"{key}.one" if count == 1 else "", f"{key}.other", key)
        text = next(self._strings[form] for form in forms if form in self._strings)
        return text.format(count=count, **blanks)

    def listed(self, names: Sequence[str]) -> str:
        if len(names) > _MOST_NAMES:
            shown = _MOST_NAMES - 1
            names = [*names[:shown], self.say("others", len(names) - shown)]
        *first, last = names
        return self.say("list", first=", ".join(first), last=last) if first else last

    def span(self, seconds: float) -> str:
        """In the largest unit that loses little, rounded down so as never to promise too much."""
        # The moments between setting a deadline and telling of it must not turn 3 days into 2.
        seconds = seconds * 1.002 + 0.5
        for unit, length in _UNITS:
            count, rest = divmod(int(seconds), length)
            if count > 1 or (count == 1 and rest < length / 10):
                return self.say(unit, count)
        return self.say("second", int(seconds))
