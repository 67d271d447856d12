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


def applying_here(requirements):
    return [r for r in map(Requirement, requirements) if not r.marker or r.marker.evaluate()]


def test_uv_and_the_image_pin_every_dependency_at_the_same_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    for_uv = project["tool"]["uv"]["constraint-dependencies"]
    for_image = (ROOT / "deploy" / "constraints.txt").read_text().splitlines()[1:]
    assert set(for_image) < set(for_uv)
    for needs, pins in (
        (project["project"]["dependencies"], for_image),
        (project["dependency-groups"]["dev"], for_uv),
    ):
        versions = {pin.name: next(iter(pin.specifier)).version for pin in applying_here(pins)}
        for need in applying_here(needs):
            assert need.name in versions, "run scripts/pin_versions.py"
            assert versions[need.name] in need.specifier


def test_the_image_declares_no_volume_and_compose_names_each_of_its_own():
    assert not re.search(r"^\s*VOLUME", (ROOT / "Dockerfile").read_text(), re.M | re.I)
    compose = (ROOT / "docker-compose.yml").read_text()
    assert "- files:/data" in compose
    assert "- backups:/backups" in compose
