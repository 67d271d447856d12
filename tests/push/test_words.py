import json
import shutil
from typing import get_args

import pytest

from machiavelli.push import words
from machiavelli.push.message import Kind, Push, Subscription, letter
from machiavelli.resources import resource_folder
from machiavelli.store.outbox import Recipients

HOUR, DAY = 3600, 86_400


def sent(language, kind, now=0, **fields):
    to = Subscription("https://fcm.googleapis.com/a", "", "", language)
    push = Push(kind, "room-1", 0, **{"my_turn": kind in ("turn", "nudge", "reminder"), **fields})
    message = letter(Recipients("room-1"), push).message
    return words.open_letter(f"[{to.address.subscription}, {json.dumps(message)}]", now).text


def said(language, kind, **fields):
    message = json.loads(sent(language, kind, **fields))
    return f"{message['title']} / {message['body']}"


@pytest.mark.parametrize(
    ("kind", "fields", "english", "italian"),
    [
        (
            "turn",
            {},
            "Your turn / The table is waiting for you.",
            "Tocca a te / Il tavolo ti aspetta.",
        ),
        (
            "turn",
            {"table": "{names}", "names": ("{time}",), "deadline": DAY},
            "Your turn · {names} / {time} has played. You have 1 day.",
            "Tocca a te · {names} / {time} ha giocato. Hai 1 giorno.",
        ),
        (
            "nudge",
            {"names": ("Ada",)},
            "Still your turn / Ada is waiting for you.",
            "Tocca ancora a te / Ada ti sta aspettando.",
        ),
        (
            "reminder",
            {"deadline": 6 * HOUR},
            "Your time is running out / The table is waiting for you. You have 6 hours.",
            "Il tuo tempo sta per scadere / Il tavolo ti aspetta. Hai 6 ore.",
        ),
        (
            "start",
            {"names": tuple("ABCDE"), "deadline": DAY},
            "The match has begun / You are playing with A, B, C and 2 others.",
            "La partita è iniziata / Giochi con A, B, C e altri 2.",
        ),
        (
            "start",
            {"names": ("Ada",), "my_turn": True},
            "The match has begun / You are playing with Ada. It is your turn.",
            "La partita è iniziata / Giochi con Ada. Tocca a te.",
        ),
        (
            "result",
            {"names": ("Ada", "Bruno")},
            "The match is over / Ada and Bruno won.",
            "La partita è finita / Hanno vinto Ada e Bruno.",
        ),
        (
            "result",
            {"names": ("Ada",), "won": True},
            "You won! / Come and see the table.",
            "Hai vinto! / Vieni a vedere il tavolo.",
        ),
        (
            "chat",
            {"names": ("Ada",), "text": "{count}?", "my_turn": True, "deadline": DAY},
            "New message / Ada: {count}?",
            "Nuovo messaggio / Ada: {count}?",
        ),
    ],
)
def test_each_push_is_worded_in_the_players_language(kind, fields, english, italian):
    assert said("en", kind, **fields) == said("ja", kind, **fields) == english
    assert said("it", kind, **fields) == said("IT-ch", kind, **fields) == italian


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (3 * DAY - 2, "3 days"),
        (2.9 * DAY, "2 days"),
        (1.5 * DAY, "36 hours"),
        (1.5 * HOUR, "90 minutes"),
        (600 - 0.1, "10 minutes"),
        (90 - 0.1, "90 seconds"),
    ],
)
def test_the_time_left_is_rounded_down(seconds, words):
    assert said("en", "turn", deadline=seconds).endswith(f"You have {words}.")


def test_the_longest_message_fits_in_a_push():
    wide = "🃏" * 100
    assert len(sent("it", "start", table=wide * 2, names=(wide,) * 10, my_turn=True)) < 3900


def test_a_letter_that_waited_tells_the_time_that_is_left_by_then():
    assert said("en", "turn", now=20 * HOUR, deadline=DAY).endswith("You have 4 hours.")


@pytest.mark.parametrize("language", words.languages())
def test_every_kind_can_be_said_in_every_language(language):
    for kind in get_args(Kind):
        for names in ((), ("Ada",), tuple("ABCDEF")):
            text = said(language, kind, names=names, text="Hi", deadline=DAY)
            assert "{" not in text and not text.endswith(" ")


def test_a_new_folder_is_a_language_and_english_fills_its_gaps(tmp_path, monkeypatch, request):
    shutil.copytree(resource_folder("frontend") / "locales" / "en", tmp_path / "locales" / "en")
    (folder := tmp_path / "locales" / "eo").mkdir()
    (folder / "push-messages.json").write_text('{"pushed.turn": "Via vico"}')
    monkeypatch.setattr(words, "resource_folder", lambda _: tmp_path)
    words.languages.cache_clear()
    request.addfinalizer(words.languages.cache_clear)
    assert said("eo-NL", "turn") == "Via vico / The table is waiting for you."
