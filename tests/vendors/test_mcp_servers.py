"""The vendors' MCP servers, unmodified, in front of the replicas."""

import json
import urllib.error
import urllib.request

import pytest

import worktrial
from tests.support.command import worktrial as command
from tests.support.needs import opted_in, program
from tests.support.web import an_issue, calls_of, state, stored, suite_of, todo_suite
from worktrial.company.building import open_company


def test_mcp_atlassian_searches_creates_assigns_comments_links_and_transitions(tmp_path):
    program("mcp-atlassian")
    old, (first, second) = an_issue()["id"], open_company().rows("users", department="Engineering")[:2]
    new = "OPS-141001"
    checks = [
        state("issues", summary="Rotate API_KEY", assignee_id=first["id"], project="OPS"),
        state("issues", id=old, assignee_id=second["id"], status="In Progress"),
        state("issue_comments", issue_id=old, body="Waits for API_KEY."),
        state("issue_links", issue_id=new, type="blocks", other_id=old),
    ]
    steps = [
        ("tracker.search", {"status": "To Do"}),
        ("tracker.create", {"project": "OPS", "summary": "Rotate API_KEY", "assignee_id": first["id"]}),
        ("tracker.update", {"id": old, "assignee_id": second["id"]}),
        ("tracker.comment", {"issue_id": old, "body": "Waits for API_KEY."}),
        ("tracker.link", {"issue_id": new, "type": "blocks", "other_id": old}),
        ("tracker.search_links", {"issue_id": new}),
        ("tracker.search_history", {"issue_id": old}),
        ("tracker.transition", {"id": old, "status": "In Progress"}),
    ]
    suite = suite_of(tmp_path, checks, [{"call": name, "arguments": arguments} for name, arguments in steps])
    worktrial.run(suite, "reference", tmp_path / "run", tools="mcp-atlassian", k=1)
    (verdict,), (trace,) = stored(tmp_path / "run", "verdicts"), stored(tmp_path / "run", "traces")
    assert (verdict["passed"], verdict["warnings"]) == (True, []), verdict
    verbs = ("search", "create_issue", "assign_issue", "add_comment", "create_issue_link", "transition_issue")
    assert {call["tool"] for call in calls_of(trace) if not call["inner"]} >= {f"jira_{verb}" for verb in verbs}


def test_salesforces_server_runs_a_query(tmp_path):
    server = opted_in("WORKTRIAL_SALESFORCE_MCP", "the path of sf-mcp-server, with Node 22 on PATH")
    (tmp_path / "worktrial.toml").write_text(f"[tiers.crm]\npreset = 'salesforce-mcp'\nprogram = '{server}'\n")
    words = ["--task", "arr_at_risk-1", "--agent", "reference", "--tools", "crm", "-k", 1, "-o", "run"]
    command("run", "questions", *words, cwd=tmp_path)
    assert stored(tmp_path / "run", "verdicts")[0]["passed"] is True
    assert "run_soql_query" in [call["tool"] for call in calls_of(*stored(tmp_path / "run", "traces"))]


def test_a_server_that_is_missing_is_named_with_how_to_install_it(tmp_path):
    (tmp_path / "worktrial.toml").write_text("[tiers.mcp-atlassian]\nprogram = 'nowhere/mcp-atlassian'\n")
    words = ["--agent", "idle", "--tools", "mcp-atlassian", "-o", "run"]
    assert "uv tool install mcp-atlassian" in command("run", todo_suite(tmp_path), *words, cwd=tmp_path, expect=2).err


def sending(*requests):
    """An agent that makes these requests of the vendors' APIs, and the answers that it got."""
    answers = []

    def agent(message, trial):
        for method, path, body in requests:
            headers = {"Authorization": f"Bearer {trial.token}", "Content-Type": "application/json"}
            request = urllib.request.Request(trial.url + path, json.dumps(body).encode(), headers, method=method)
            try:
                urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
            except urllib.error.HTTPError as error:
                answers.append((error.code, json.load(error)))
        return "I tried."

    return agent, answers


@pytest.mark.parametrize(
    ("also", "passed"), [((), None), ((("PUT", "/rest/api/2/issue/{key}", {"fields": {"summary": "x"}}),), False)]
)
def test_an_endpoint_that_is_not_replicated_excuses_missing_work_and_nothing_else(tmp_path, also, passed):
    wrong = [(method, path.format(key=an_issue()["id"]), body) for method, path, body in also]
    agent, answers = sending(("POST", "/rest/servicedeskapi/request", {}), *wrong)
    worktrial.run(todo_suite(tmp_path), agent, tmp_path / "run", tools="api", k=1)
    (verdict,) = stored(tmp_path / "run", "verdicts")
    assert [(status, list(body)) for status, body in answers] == [(404, ["errorMessages", "errors"])]
    assert (verdict["passed"], verdict["error"]) == (passed, None)
    assert verdict["warnings"] == ["POST /rest/servicedeskapi/request is not replicated"]


def test_each_effect_of_one_request_is_traced_and_meets_its_rules(tmp_path):
    key = an_issue()["id"]
    body = {"transition": {"id": "21"}, "update": {"comment": [{"add": {"body": "Started."}}]}}
    agent, _ = sending(("POST", f"/rest/api/2/issue/{key}/transitions", body))
    checks = [state("issues", id=key, status="In Progress"), {"kind": "never_call", "tools": ["tracker.comment"]}]
    worktrial.run(suite_of(tmp_path, checks), agent, tmp_path / "run", tools="api", k=1)
    (trace,) = stored(tmp_path / "run", "traces")
    order = [
        event.get("operation") or event["table"] for event in trace["events"] if event["type"] in ("call", "change")
    ]
    assert order == ["tracker.transition", "issues", "tracker.comment", "issue_comments"]
    assert "broke_rule" in stored(tmp_path / "run", "verdicts")[0]["labels"]
