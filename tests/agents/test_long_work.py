"""Work of several days in the built-in loop and in a real harness, and work that outgrows the model's context."""

import asyncio
import json

import pytest

from tests.agents.test_harnesses import installed
from tests.support.endpoint import Raw, Says, scripted_endpoint
from tests.support.streaming import offered, one_after_another
from worktrial.jobs.suites import open_suite
from worktrial.reference import scripted
from worktrial.runner.proving import attempt
from worktrial.runner.resources import TrialResources

TASK = "triage_desk-1@1"
TOO_LONG = Raw(400, {"error": {"message": "This model's maximum context length was exceeded."}})


def right_turns(*, is_loop):
    """A model's turns that make the solver's writes, a day at a time."""
    suite = open_suite("projects", tasks=[TASK])
    solver = scripted.ScriptedAgent("reference", scripted.reference)
    trace, _ = asyncio.run(attempt(suite.tasks[0], solver, TrialResources(suite)))
    turns, calls = [], []
    for call in trace.calls:
        calls += [(call.operation.replace(".", "_"), call.arguments)] * (call.kind != "read")
        if call.is_report:
            turns += [Says(calls=calls), *[Says("Done for today.")] * (not is_loop)]
            calls = []
    return turns


@pytest.mark.parametrize("agent", ["openai/scripted", "claude-code:anthropic/scripted"])
@pytest.mark.parametrize("fresh", [False, True])
def test_a_standing_instruction_runs_over_its_days(trials, agent, fresh):
    is_loop = ":" not in agent
    env = {} if is_loop else installed("claude-code", trials.folder)
    with scripted_endpoint(one_after_another(*right_turns(is_loop=is_loop))) as endpoint:
        ran = trials("projects", agent, tasks=[TASK], env=env | endpoint.env, fresh_days=fresh, sandbox="bubblewrap")
    assert ran.verdict.passed, ran.verdict.reasons
    last = json.dumps([request for request in endpoint.requests if offered(request)][-1].items)
    assert "Tuesday 17 March 2026, 09:00" in last
    assert ("You were given this standing instruction" in last) is fresh


def test_the_loop_drops_its_oldest_steps_and_says_so(trials):
    reads = [Says(calls=[("crm_search_accounts", {"limit": 20})])] * 12
    turns = one_after_another(*reads, *right_turns(is_loop=True))

    def small_context(request):
        return TOO_LONG if len(json.dumps(request.items)) > 40_000 else turns(request)

    with scripted_endpoint(small_context) as endpoint:
        ran = trials("projects", "openai/scripted", tasks=[TASK], env=endpoint.env)
    assert ran.verdict.passed, ran.verdict.reasons
    assert "oldest steps were dropped" in ran.verdict.notes[0] and "crm_search_accounts ×" in ran.verdict.notes[0]
    last = json.dumps(endpoint.requests[-1].items)
    assert last.count("To make room") == 1
    assert "managed support queue" in last


def test_a_limit_that_the_settings_name_is_not_raised(trials):
    with scripted_endpoint(lambda request: Says(calls=[("directory_me", {})])) as endpoint:
        ran = trials("projects", "openai/scripted", tasks=[TASK], env=endpoint.env, toml="[limits]\nsteps = 3")
    assert (ran.trace.ending, len(endpoint.requests)) == ("step_limit", 3)
