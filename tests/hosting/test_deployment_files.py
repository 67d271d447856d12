"""The compose file, the image's pins and the hosting page keep up with the code."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from machiavelli.settings import Settings

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("file", "pattern"),
    [
        ("docker-compose.yml", r"^ +MACHIAVELLI_(\w+):"),
        ("docs/hosting.md", r"^\| `MACHIAVELLI_(\w+)`"),
    ],
)
def test_every_setting_is_listed(file, pattern):
    listed = re.findall(pattern, (ROOT / file).read_text(), re.MULTILINE)
    assert sorted(listed) == sorted(name.upper() for name in Settings.model_fields)


def test_the_image_pins_every_dependency():
    constraints = (ROOT / "deploy" / "constraints.txt").read_text()
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", constraints, re.MULTILINE))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for requirement in map(Requirement, project["dependencies"]):
        assert pins[requirement.name] in requirement.specifier
