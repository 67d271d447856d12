from dataclasses import replace

import pytest

from machiavelli.engine.events import Drew, Played
from machiavelli.rooms.model.events import Receipt
from tests.harness.soak import soak
from tests.harness.soak_audit import audit


@pytest.fixture(scope="module")
def evidence(tmp_path_factory):
    return soak(tmp_path_factory.mktemp("soak"), seed=1, kills=3, rooms=8)


def kinds_of_fault(ledger, entries):
    return {kind for kind, _ in audit([ledger], {ledger.room: entries}).faults}


def test_killing_a_server_on_sqlite_loses_no_acknowledged_move(evidence):
    verdict = audit(evidence.ledgers, evidence.logs)
    assert verdict.faults == []
    assert verdict.counts["moves acknowledged"] >= 8
    assert verdict.counts["turns taken by bots"] > 0
    assert all(evidence.counts[what] for what in ("commands resent", "patches", "devices paired"))


def test_killing_two_servers_and_their_postgresql_loses_no_acknowledged_move(tmp_path, postgres):
    evidence = soak(tmp_path, seed=2, kills=2, rooms=8, postgres=postgres)
    verdict = audit(evidence.ledgers, evidence.logs)
    assert verdict.faults == []
    assert verdict.counts["moves acknowledged"] >= 8
    assert evidence.counts["database restarts"] == 1


def test_the_audit_notices_moves_that_were_acknowledged_and_are_not_in_the_log(evidence):
    ledger = evidence.ledgers[0]
    entries = evidence.logs[ledger.room]
    first_move = next(
        n for n, entry in enumerate(entries) if isinstance(entry.events[0], Played | Drew)
    )
    assert {"lost", "shown but not saved", "wrong end"} <= kinds_of_fault(
        ledger, entries[:first_move]
    )


def test_the_audit_notices_a_command_that_is_in_the_log_twice(evidence):
    ledger = evidence.ledgers[0]
    entries = evidence.logs[ledger.room]
    started = next(
        entry
        for entry in entries
        if isinstance(entry.events[0], Receipt) and entry.events[-1].kind == "dealt"
    )
    assert "applied twice" in kinds_of_fault(ledger, [*entries, started])


def test_the_audit_notices_what_a_profile_has_lost(evidence, monkeypatch):
    ledger = evidence.ledgers[0]
    for part, nothing in (("daily", {}), ("devices", []), ("tables", [])):
        with monkeypatch.context() as patch:
            patch.setitem(ledger.household.last_look, part, nothing)
            assert kinds_of_fault(ledger, evidence.logs[ledger.room]) == {"profile"}


def test_the_audit_notices_a_move_that_nobody_sent(evidence):
    ledger = evidence.ledgers[0]
    entries = evidence.logs[ledger.room]
    extra = replace(entries[-1], events=(Drew(0, ()),))
    assert "applied twice" in kinds_of_fault(ledger, [*entries, extra, extra])
