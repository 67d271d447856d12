"""Kill servers in mid-play, and check that no acknowledged move is lost or applied twice."""

import sys
import tempfile
import time
from contextlib import ExitStack

import click

from tests.harness.postgres import Postgres
from tests.harness.soak import soak
from tests.harness.soak_audit import audit


@click.command(help=__doc__)
@click.argument("database", type=click.Choice(["sqlite", "postgresql"]))
@click.option("--kills", default=200, show_default=True, type=click.IntRange(1))
@click.option("--rooms", default=16, show_default=True, type=click.IntRange(1, 200))
@click.option("--seed", default=1, show_default=True)
def main(database, kills, rooms, seed):
    began = time.monotonic()

    def show_progress(count):
        if count % 10 == 0:
            print(f"{count} kills in {time.monotonic() - began:.0f} s", file=sys.stderr)

    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        postgres = Postgres() if database == "postgresql" else None
        if postgres:
            stack.callback(postgres.remove)
            postgres.start()
        evidence = soak(
            folder, seed=seed, kills=kills, rooms=rooms, postgres=postgres, on_kill=show_progress
        )
    verdict = audit(evidence.ledgers, evidence.logs)
    for name, count in sorted({**evidence.counts, **verdict.counts}.items()):
        print(f"{count:>9,}  {name}")
    print(f"{len(verdict.faults):>9,}  faults")
    for kind, sentence in verdict.faults[:20]:
        print(f"{kind}: {sentence}")
    sys.exit(bool(verdict.faults))


if __name__ == "__main__":
    main()
