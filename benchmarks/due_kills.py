"""Kills servers while they do what is due in games over days, and audits every room and push."""

from tempfile import TemporaryDirectory

import click

from tests.harness.due_kills import kill_during_due_work
from tests.harness.postgres import Postgres


@click.command(help=__doc__)
@click.option("--kills", default=30)
@click.option("--rooms", default=100)
@click.option("--seed", default=1)
@click.option("--postgres", is_flag=True, help="Two servers on PostgreSQL, not one on SQLite.")
def main(kills, rooms, seed, postgres):
    cluster = Postgres().start() if postgres else None
    try:
        with TemporaryDirectory() as folder:
            counts = kill_during_due_work(
                folder, seed=seed, kills=kills, room_count=rooms, postgres=cluster
            )
    finally:
        if cluster:
            cluster.remove()
    print("; ".join(f"{name}: {count}" for name, count in counts.items()))
    print("Nothing was missed, applied twice or lost.")


if __name__ == "__main__":
    main()
