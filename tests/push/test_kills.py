"""The short form of benchmarks/due_kills.py, whose checks are in the harness."""

import pytest

from tests.harness.due_kills import kill_during_due_work

ROOMS = 32


@pytest.mark.parametrize("servers", [1, 2])
def test_kills_during_due_work_lose_nothing_and_double_nothing(tmp_path, request, servers):
    postgres = request.getfixturevalue("postgres") if servers == 2 else None
    counts = kill_during_due_work(tmp_path, seed=1, kills=2, room_count=ROOMS, postgres=postgres)
    assert counts["reminders"] == counts["deadlines"] + counts["fresh starts"] == ROOMS
    assert counts["pushes"] == 2 * ROOMS
