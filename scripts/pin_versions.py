"""Write the versions that every install gets: `uv run scripts/pin_versions.py [--upgrade]`.

uv reads constraints only from pyproject.toml, and pip, in the image, only from a file of its own.
A uv.lock would do for neither, as it names the registry of whoever made it.
"""

import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROJECT = ROOT / "pyproject.toml"
_PINS = re.compile(r"^constraint-dependencies = \[.*?^\]", re.MULTILINE | re.DOTALL)
_COMPILE = (
    "uv pip compile pyproject.toml --quiet --no-config --universal --python-version 3.11 "
    "--no-annotate --no-header"
)


def resolve(preferred: list[str], *options: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pins.txt")
        file.write_text("\n".join(preferred))
        subprocess.run([*_COMPILE.split(), *options, "-o", file], cwd=ROOT, check=True)
        return file.read_text().splitlines()


def main() -> None:
    project = PROJECT.read_text()
    pinned = tomllib.loads(project)["tool"]["uv"]["constraint-dependencies"]
    every = resolve(pinned, "--group", "dev", *sys.argv[1:])
    listed = "".join(f'    "{pin}",\n' for pin in every)
    PROJECT.write_text(_PINS.sub(f"constraint-dependencies = [\n{listed}]", project))
    serving = ["# Written by scripts/pin_versions.py.", *resolve(every), ""]
    (ROOT / "deploy" / "constraints.txt").write_text("\n".join(serving))


if __name__ == "__main__":
    main()
