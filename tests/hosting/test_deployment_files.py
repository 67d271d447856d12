"""The compose file and the image's pins keep up with the code."""

import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

from machiavelli.settings import Settings

ROOT = Path(__file__).parents[2]


def test_compose_passes_every_setting_on():
    compose = (ROOT / "docker-compose.yml").read_text()
    listed = re.findall(r"^ +MACHIAVELLI_(\w+):", compose, re.MULTILINE)
    assert sorted(listed) == sorted(name.upper() for name in Settings.model_fields)


def test_the_image_pins_every_dependency():
    constraints = (ROOT / "deploy" / "constraints.txt").read_text()
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", constraints, re.MULTILINE))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for requirement in map(Requirement, project["dependencies"]):
        assert pins[requirement.name] in requirement.specifier
