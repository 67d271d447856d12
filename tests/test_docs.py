"""The manual's examples run, its links lead somewhere, and it lists what exists."""

import doctest
import re
from dataclasses import fields
from pathlib import Path
from typing import get_args

import pytest

from machiavelli import Rules
from machiavelli.protocol.commands import Command
from machiavelli.settings import Settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_readme_example_runs():
    code = "".join(re.findall(r"```python\n(.*?)```", read("README.md"), re.S))
    example = doctest.DocTestParser().get_doctest(code, {}, "README", None, 0)
    result = doctest.DocTestRunner().run(example)
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_option_command_and_setting_is_documented():
    commands = [get_args(model.model_fields["type"].annotation)[0] for model in get_args(Command)]
    for page, names in (
        ("docs/rules.md", [f"`{option.name}`" for option in fields(Rules)]),
        ("docs/protocol.md", [f"`{command}`" for command in commands]),
        ("docs/hosting.md", [setting.upper() for setting in Settings.model_fields]),
    ):
        assert [name for name in names if name not in read(page)] == []
