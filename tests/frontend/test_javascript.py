import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")


@pytest.mark.parametrize(
    "path", sorted(HERE.rglob("*.test.js")), ids=lambda path: str(path.relative_to(HERE))
)
def test_the_javascript_unit_tests_pass(path):
    run = subprocess.run(["node", "--test", path], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
