from datetime import UTC, datetime, timedelta

import pytest


def test_a_past_day_has_its_puzzle_with_a_number_and_a_par(server):
    puzzle = server.http.get("/api/puzzles/daily?date=2026-12-24").json()
    assert (puzzle["date"], puzzle["number"], puzzle["level"]) == ("2026-12-24", 358, "medium")
    assert puzzle["hand"] == ["JC", "AD", "8S"]
    assert puzzle["par"] > 3


def test_a_week_has_seven_days_and_the_next_but_none_that_has_not_begun(server):
    def week(day):
        return server.http.get(f"/api/puzzles/week?date={day}").json()["days"]

    days = week("2026-12-10")
    assert [day["date"][8:] for day in days] == ["04", "05", "06", "07", "08", "09", "10", "11"]
    assert days[6] == server.http.get("/api/puzzles/daily?date=2026-12-10").json()
    assert week("9999-12-31")[-1]["date"] <= str((datetime.now(UTC) + timedelta(hours=14)).date())
    assert week("0001-01-01")[0]["number"] == 1


def test_practice_has_eight_levels(server):
    puzzle = server.http.get("/api/puzzles/practice/1/0").json()
    assert (puzzle["broken"], puzzle["rules"]) == (1, {}) and puzzle["themes"]
    for path in ("0/1", "9/1", "x/1", "1/-1"):
        assert server.http.get(f"/api/puzzles/practice/{path}").status_code == 422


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
