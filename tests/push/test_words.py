import json
import re

import pytest

from machiavelli.push.notice import Notice, Subscription, letter, open_letter
from machiavelli.push.words import LANGUAGES
from machiavelli.resources import resource_folder

HOUR, DAY = 3600, 86_400


def sent(language, kind, **fields):
    to = Subscription("https://fcm.googleapis.com/a", "", "", language)
    return open_letter(letter(to, Notice(kind, "room-1", **fields), 0).body)[1]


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
            {"title": "{names}", "names": ("Ada", "{time}"), "deadline": DAY},
            "Your turn · {names} / Ada and {time} have played. You have 1 day.",
            "Tocca a te · {names} / Ada e {time} hanno giocato. Hai 1 giorno.",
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
    ],
)
def test_each_notice_is_worded_in_the_players_language(kind, fields, english, italian):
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
    assert len(sent("it", "start", title=wide * 2, names=(wide,) * 10, my_turn=True)) < 3900


def test_every_language_of_the_page_has_every_sentence():
    assert set(LANGUAGES) == {path.name for path in resource_folder("frontend").glob("locales/*/")}
    blanks = [
        {key: set(re.findall(r"{\w+}", text)) for key, text in words.items()}
        for words in LANGUAGES.values()
    ]
    assert all(each == blanks[0] for each in blanks)
