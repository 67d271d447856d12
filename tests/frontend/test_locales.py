"""Every language has every string, and the page asks for all of them and for no other."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from typing import get_args

import pytest

from machiavelli.engine.rules import Ace, Victory
from machiavelli.engine.state import DealOutcome
from machiavelli.protocol.frames import NewsKind
from machiavelli.vocabulary import Level

FRONTEND = Path(__file__).parents[2] / "frontend"
BUNDLES = sorted({path.stem for path in FRONTEND.glob("locales/*/*.json")})
LANGUAGES = sorted(path.name for path in (FRONTEND / "locales").iterdir())
SOURCE = "\n".join(path.read_text() for path in sorted(FRONTEND.glob("js/**/*.js")))
MAY_BE_EMPTY = "language.elisions"


def bundle(language, name):
    return json.loads((FRONTEND / "locales" / language / f"{name}.json").read_text())


def strings(language):
    return {(name, key): text for name in BUNDLES for key, text in bundle(language, name).items()}


def stem(key):
    """`cards@tiles.one` is a form of `cards`."""
    return re.sub(r"(@tiles)?(\.one|\.other)?$", "", key, count=1)


def known_keys():
    return {form for _, key in strings("en") for form in (key, stem(key))}


def placeholders(key, text):
    # A singular may spell its count out.
    return set(re.findall(r"\{(\w+)\}", text)) - ({"count"} if key.endswith(".one") else set())


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_every_key_with_the_same_placeholders_and_plural_forms(language):
    english, theirs = strings("en"), strings(language)
    assert theirs.keys() == english.keys()
    for (name, key), text in theirs.items():
        assert text.strip() or key == MAY_BE_EMPTY, key
        assert placeholders(key, text) == placeholders(key, english[name, key]), key
        if key.endswith(".one"):
            assert (name, key.removesuffix("one") + "other") in theirs


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_singular_that_also_serves_for_zero_does_not_say_one(language):
    question = f"new Intl.PluralRules('{language}').select(0)"
    zero = subprocess.check_output(["node", "-p", question], text=True).strip()
    texts = strings(language)
    for (name, key), text in texts.items():
        if key.endswith(".other") and "{count}" in text:
            assert "{count}" in texts.get((name, key.removesuffix("other") + zero), text), key


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"en"}))
def test_a_language_is_translated(language):
    english = strings("en")
    copied = [key for key, text in strings(language).items() if text == english[key]]
    assert [
        key for key in copied if len(re.findall(r"(?<![{\w])[a-z]{2,}", english[key])) > 2
    ] == []


def test_every_string_is_used():
    named = {*re.findall(r'"([\w.-]+)"', SOURCE), *re.findall(r"(\w+): ", SOURCE)}
    endings = re.findall(r"`\$\{\w+\}(\.[\w.]+)`", SOURCE)
    named |= {name + ending for name in named for ending in endings}
    built = re.findall(r"`([\w.]+\.\w*\$\{[^`]*)`", SOURCE)
    patterns = [re.split(r"\$\{.*\}", template) for template in built]
    any_built = "|".join(".*".join(map(re.escape, parts)) for parts in patterns)
    keys = {key for name, key in strings("en") if name != "push-messages"}
    unused = [key for key in keys if not ({key, stem(key)} & named)]
    assert sorted(key for key in unused if not re.fullmatch(any_built, stem(key))) == []


def test_no_key_is_in_two_bundles():
    keys = [key for name, key in strings("en") if name != "push-messages"]
    assert len(keys) == len(set(keys))


def test_every_key_that_the_page_names_exists():
    named = set(re.findall(r'\b(?:t|sentence)\(\s*"([^"]+)"', SOURCE))
    for either in re.findall(r'\bt\([^;`\n]*?\? "([\w.]+\.\w+)" : "([\w.]+\.\w+)"', SOURCE):
        named.update(either)
    assert len(named) > 100
    assert named - known_keys() == set()


def test_every_key_that_the_page_builds_can_exist():
    keys = known_keys()
    templates = re.findall(r"\bt\(\s*`([^`]+)`", SOURCE)
    assert templates
    for template in templates:
        pattern = ".+".join(map(re.escape, re.split(r"\$\{[^}]*\}", template)))
        assert any(re.fullmatch(pattern, key) for key in keys), template


@pytest.mark.parametrize(
    ("prefix", "values"),
    [
        ("news", NewsKind),
        ("result", DealOutcome),
        ("bot", Level),
        ("option.ace", Ace),
        ("words.ace", Ace),
        ("option.victory", Victory),
    ],
)
def test_every_value_that_the_server_sends_has_words(prefix, values):
    assert {f"{prefix}.{value}" for value in get_args(values)} <= known_keys()
