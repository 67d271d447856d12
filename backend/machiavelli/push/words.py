"""A notice in the player's language. It is worded from names and times alone, never from cards."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from machiavelli.push.notice import Notice

# Where there are two forms, the first is for one and the second for many.
LANGUAGES = {
    "en": {
        "turn": "Your turn",
        "nudge": "Still your turn",
        "reminder": "Your time is running out",
        "start": "The match has begun",
        "result": "The match is over",
        "won": "You won!",
        "turn.names": "{names} has played.|{names} have played.",
        "nudge.names": "{names} is waiting for you.|{names} are waiting for you.",
        "start.names": "You are playing with {names}.",
        "result.names": "{names} won.",
        "waiting": "The table is waiting for you.",
        "first": "It is your turn.",
        "look": "Come and see the table.",
        "left": "You have {time}.",
        "and": "and",
        "others": "{count} others",
        "day": "{count} day|{count} days",
        "hour": "{count} hour|{count} hours",
        "minute": "{count} minute|{count} minutes",
        "second": "{count} second|{count} seconds",
    },
    "it": {
        "turn": "Tocca a te",
        "nudge": "Tocca ancora a te",
        "reminder": "Il tuo tempo sta per scadere",
        "start": "La partita è iniziata",
        "result": "La partita è finita",
        "won": "Hai vinto!",
        "turn.names": "{names} ha giocato.|{names} hanno giocato.",
        "nudge.names": "{names} ti sta aspettando.|{names} ti stanno aspettando.",
        "start.names": "Giochi con {names}.",
        "result.names": "Ha vinto {names}.|Hanno vinto {names}.",
        "waiting": "Il tavolo ti aspetta.",
        "first": "Tocca a te.",
        "look": "Vieni a vedere il tavolo.",
        "left": "Hai {time}.",
        "and": "e",
        "others": "altri {count}",
        "day": "{count} giorno|{count} giorni",
        "hour": "{count} ora|{count} ore",
        "minute": "{count} minuto|{count} minuti",
        "second": "{count} secondo|{count} secondi",
    },
}
_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))
_MOST_NAMES = 4


def word(notice: "Notice", seconds_left: float | None, language: str) -> tuple[str, str]:
    """The title and the body."""
    words = LANGUAGES[language]
    heading = "won" if notice.kind == "result" and notice.won else notice.kind
    sentences = []
    if notice.names and (about := words.get(f"{heading}.names")):
        names = _listed(notice.names, words)
        sentences.append(_form(about, len(notice.names)).format(names=names))
    if notice.kind == "start" and notice.my_turn:
        sentences.append(words["first"])
    if not sentences:
        sentences.append(words["look" if notice.kind in ("start", "result") else "waiting"])
    if seconds_left is not None and seconds_left >= 1:
        sentences.append(words["left"].format(time=_span(seconds_left, words)))
    title = f"{words[heading]} · {notice.title}" if notice.title else words[heading]
    return title, " ".join(sentences)


def _form(forms: str, count: int) -> str:
    return forms.split("|")[0 if count == 1 else -1]


def _listed(names: Sequence[str], words: dict[str, str]) -> str:
    if len(names) > _MOST_NAMES:
        shown = _MOST_NAMES - 1
        names = [*names[:shown], words["others"].format(count=len(names) - shown)]
    *first, last = names
    return f"{', '.join(first)} {words['and']} {last}" if first else last


def _span(seconds: float, words: dict[str, str]) -> str:
    """In the largest unit that loses little, rounded down so as never to promise too much."""
    # The moments between setting a deadline and telling of it must not turn 3 days into 2.
    seconds = seconds * 1.002 + 0.5
    for unit, length in _UNITS:
        count, rest = divmod(int(seconds), length)
        if count > 1 or (count == 1 and rest < length / 10):
            return _form(words[unit], count).format(count=count)
    return _form(words["second"], int(seconds)).format(count=int(seconds))
