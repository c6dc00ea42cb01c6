"""Long sessions take short cuts in replay, grading and proving. None may lose a slip."""

import asyncio

import pytest

from tests.mining.desks import mined, tasks, verdict
from tests.support import long_sessions
from worktrial.formats.suite import read_suite
from worktrial.runner.proving import prove
from worktrial.runner.resources import TrialResources

ORDERS = [f"FW-{number}" for number in range(10_000, 10_030)]


def cancelled(orders):
    return [("cancel_order", {"order_id": order}) for order in orders]


def proof_of(folder, task):
    return asyncio.run(prove(task, TrialResources(read_suite(folder / "suite"))))


@pytest.mark.parametrize("shape", ["requests", "writes"])
def test_every_write_of_a_long_session_has_its_mutants(tmp_path, shape):
    mined(tmp_path, long_sessions.SHAPES[shape](30))
    proof = proof_of(tmp_path, *tasks(tmp_path))
    assert proof.fault is None
    assert proof.caught == proof.mutants >= 3 * 30


def test_one_lax_check_among_many_is_found(tmp_path):
    mined(tmp_path, long_sessions.writes(30))
    (task,) = tasks(tmp_path)
    checks = list(task.checks)
    checks[17] = checks[17].model_copy(update={"optional": True})
    proof = proof_of(tmp_path, task.model_copy(update={"checks": tuple(checks)}))
    assert proof.fault
    assert proof.mutants - proof.caught == 1


def test_one_slip_among_many_writes_fails_and_their_order_is_free(tmp_path):
    mined(tmp_path, long_sessions.writes(30))
    assert verdict(tmp_path, *cancelled(reversed(ORDERS))).passed
    for orders in (ORDERS[:17] + ORDERS[18:], [*ORDERS, ORDERS[17]], [*ORDERS[:17], "FW-777", *ORDERS[18:]]):
        assert verdict(tmp_path, *cancelled(orders)).passed is False
