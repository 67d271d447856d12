"""The page's own hints and its count of moves, asked from Python."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

SCRIPT = Path(__file__).parents[1] / "frontend" / "learn" / "follow-hints.js"


@contextmanager
def page_hints():
    """Gives `follow(table, hand, solution)`: the moves `hinted` and `shown`, and the `table`."""
    pipe = subprocess.PIPE
    with subprocess.Popen(["node", SCRIPT], stdin=pipe, stdout=pipe, text=True) as node:

        def follow(table, hand, solution):
            puzzle = {"table": table, "hand": hand, "solution": solution}
            print(json.dumps(puzzle), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield follow
