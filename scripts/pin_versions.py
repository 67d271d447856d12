"""Write the versions that every install gets. Run it after changing a dependency.

uv reads constraints only from pyproject.toml, and pip, in the image, only from a file of its own.
A uv.lock would do for neither, as it names the registry of whoever made it.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import tomllib
from itertools import product
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROJECT = ROOT / "pyproject.toml"
FOR_IMAGE = ROOT / "deploy" / "constraints.txt"
_PINS = re.compile(r"^constraint-dependencies = \[.*?^\]", re.MULTILINE | re.DOTALL)
_COMPILE = ["uv", "pip", "compile", "--quiet", "--no-config", "--no-annotate", "--no-header"]
# Those that docs/hosting.md says need no compiler.
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PLATFORMS = (
    "x86_64-manylinux_2_31",
    "aarch64-manylinux_2_31",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
)


def resolve(preferred: list[str], *options: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pins.txt")
        file.write_text("\n".join(preferred))
        everywhere = ["--universal", "--python-version", PYTHONS[0]]
        subprocess.run(
            [*_COMPILE, PROJECT, *everywhere, *options, "-o", file], cwd=ROOT, check=True
        )
        return file.read_text().splitlines()


def lacks_wheels(python: str, platform: str) -> bool:
    target = ["--only-binary", ":all:", "--python-version", python, "--python-platform", platform]
    return bool(subprocess.call([*_COMPILE, FOR_IMAGE, *target], stdout=subprocess.DEVNULL))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upgrade", action="store_true", help="take the newest of everything")
    parser.add_argument("--wheels", action="store_true", help="check that nothing needs a compiler")
    options = parser.parse_args()
    project = PROJECT.read_text()
    pinned = tomllib.loads(project)["tool"]["uv"]["constraint-dependencies"]
    every = resolve(pinned, "--group", "dev", *(["--upgrade"] if options.upgrade else []))
    listed = "".join(f'    "{pin}",\n' for pin in every)
    PROJECT.write_text(_PINS.sub(f"constraint-dependencies = [\n{listed}]", project))
    serving = ["# Written by scripts/pin_versions.py.", *resolve(every), ""]
    FOR_IMAGE.write_text("\n".join(serving))
    if not options.wheels:
        return
    if lacking := [target for target in product(PYTHONS, PLATFORMS) if lacks_wheels(*target)]:
        sys.exit(f"These would need a compiler: {lacking}")


if __name__ == "__main__":
    main()
