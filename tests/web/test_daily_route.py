from datetime import UTC, datetime, timedelta

import pytest


def test_a_past_day_has_its_puzzle_with_a_number_and_a_par(server):
    puzzle = server.http.get("/api/puzzles/daily?date=2026-12-24").json()
    assert (puzzle["date"], puzzle["number"], puzzle["level"]) == ("2026-12-24", 358, "medium")
    assert puzzle["hand"] == ["JC", "AD", "8S"]
    assert puzzle["par"] > 3


def test_the_latest_date_on_earth_is_served_and_no_later_one(server):
    latest = (datetime.now(UTC) + timedelta(hours=14)).date()
    assert server.http.get(f"/api/puzzles/daily?date={latest}").json()["date"] == str(latest)
    early = server.http.get(f"/api/puzzles/daily?date={latest + timedelta(2)}")
    assert (early.status_code, early.json()["code"]) == (404, "not_found")


@pytest.mark.parametrize(
    "written", ["", "0", "20261224", "2026-W52-4", "2026-02-30", "2026-12-24T00:00", "%ff", "٢٠٢٦"]
)
def test_a_date_in_any_other_form_is_refused(server, written):
    answer = server.http.get(f"/api/puzzles/daily?date={written}")
    assert (answer.status_code, answer.json()["code"]) == (422, "bad_message")
