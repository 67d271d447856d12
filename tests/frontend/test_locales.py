"""Both languages have every string, and the page asks for none that is missing."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

from machiavelli.engine.rules import Ace, Victory
from machiavelli.engine.state import DealOutcome
from machiavelli.protocol.frames import NewsKind
from machiavelli.vocabulary import Level

FRONTEND = Path(__file__).parents[2] / "frontend"
BUNDLES = sorted({path.stem for path in FRONTEND.glob("locales/*/*.json")})
SOURCE = "\n".join(path.read_text() for path in sorted(FRONTEND.glob("js/**/*.js")))


def bundle(language, name):
    return json.loads((FRONTEND / "locales" / language / f"{name}.json").read_text())


def known_keys():
    keys = {key for name in BUNDLES for key in bundle("en", name)}
    return keys | {key.removesuffix(".other") for key in keys}


def placeholders(text):
    # A singular may spell its count out.
    return set(re.findall(r"\{(\w+)\}", text)) - {"count"}


@pytest.mark.parametrize("name", BUNDLES)
def test_both_languages_have_every_key_with_the_same_placeholders(name):
    english, italian = bundle("en", name), bundle("it", name)
    assert english.keys() == italian.keys()
    for key, text in english.items():
        assert text.strip() and italian[key].strip(), key
        assert placeholders(text) == placeholders(italian[key]), key
        if key.endswith(".one"):
            assert key.removesuffix("one") + "other" in english


def test_no_key_is_in_two_bundles():
    keys = [key for name in BUNDLES for key in bundle("en", name)]
    assert len(keys) == len(set(keys))


def test_every_key_that_the_page_names_exists():
    named = set(re.findall(r'\bt\(\s*"([^"]+)"', SOURCE))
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
