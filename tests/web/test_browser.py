"""The web tier, through a real Chromium."""

import json
import os
import signal
import threading
import time
from base64 import b64decode

import psutil
import pytest

import worktrial
from tests.support.command import worktrial as command
from tests.support.endpoint import Says, in_turn, scripted_endpoint
from tests.support.needs import program
from tests.support.web import calls_of, descendants, stored, todo_suite

EVERY_CHANGE = ["renamed_labels", "moved_fields", "column_order", "page_size", "cookie_banner"]
EVERY_CHANGE += ["whats_new", "expired_login", "slow_page", "lost_submit"]
ADD_A_TODO = [
    ("browser_click", {"target": "To-dos"}),
    ("browser_click", {"target": "New to-do"}),
    ("browser_type", {"target": "Title", "text": "Call the bank"}),
    ("browser_click", {"target": "Submit"}),
]


@pytest.fixture(autouse=True)
def chromium():
    program("chromium", "chromium-browser", "google-chrome")


def profile(folder, *kinds):
    (folder / "changes.yaml").write_text(json.dumps({"changes": [{"kind": kind} for kind in kinds]}))
    return str(folder / "changes.yaml")


def test_the_reference_passes_through_every_change_and_idle_does_not(tmp_path):
    faults = profile(tmp_path, *EVERY_CHANGE)
    agents = ["reference", "idle"]
    worktrial.run("operations", agents, tmp_path / "run", task="wrong_escalation-1", tools="web", faults=faults, k=1)
    verdicts = {verdict["agent"]: verdict for verdict in stored(tmp_path / "run", "verdicts")}
    assert (verdicts["reference"]["score"], verdicts["idle"]["passed"]) == (1, False)
    assert set(verdicts["reference"]["interface"]["met"]) == set(EVERY_CHANGE)


def test_a_script_that_knows_the_usual_labels_fails_for_the_renamed_ones(tmp_path, page):
    def script(message, trial):
        for tool, arguments in ADD_A_TODO:
            trial.call(tool, arguments)
        return "Added."

    run = tmp_path / "run"
    worktrial.run(
        todo_suite(tmp_path), script, run, tools="web", faults=["none", profile(tmp_path, "renamed_labels")], k=1
    )
    usual, changed = sorted(stored(run, "verdicts"), key=lambda verdict: not verdict["passed"])
    assert (usual["condition"]["faults"], usual["passed"], changed["passed"]) == ("none", True, False)
    assert changed["interface"]["cause"] == "renamed_labels"
    page.goto((run / "report.html").as_uri())
    assert "renamed labels −100.0 points* −100 to +100 the cause of 1 failure" in " ".join(
        page.inner_text("body").split()
    )
    report = (run / "report.html").read_text("utf-8")
    assert "It looked for “New to-do” on /todos/todos, which now reads" in report
    assert "browser_click" in report and "Showing 1–" in report


def test_sixteen_trials_at_once_share_one_browser_and_none_of_their_work(tmp_path):
    together, browsers, pages = threading.Barrier(16, timeout=200), set(), {}

    def script(message, trial):
        mark = f"Mark{threading.get_ident()}x"
        trial.call("browser_open", address="/todos/forms/create")
        trial.call("browser_type", target="Title", text=f"Marked {mark}", submit=True)
        together.wait()
        browsers.update(_browsers() - before)
        pages[mark] = trial.call("browser_open", address="/todos/todos?text=Marked")
        return "Added."

    before = _browsers()
    worktrial.run(todo_suite(tmp_path), script, tmp_path / "run", tools="web", k=16, concurrency=16)
    assert len(pages) == 16
    for mark, shown in pages.items():
        assert mark in shown and "Showing 1–1 of 1" in shown
    assert len(browsers) == 1


def _browsers():
    return {pid for pid, line in descendants().items() if "--remote-debugging-pipe" in line and "--type=" not in line}


def test_a_crashed_browser_is_an_error_and_leaves_nothing_behind(tmp_path):
    victims = ["--remote-debugging-pipe", "run-driver"]  # Chromium, and then Playwright's driver.
    before, started = set(descendants()), {}

    def script(message, trial):
        trial.call("browser_read")
        running = {pid: line for pid, line in descendants().items() if pid not in before}
        started.update(running)
        if victims:
            victim = victims.pop(0)
            os.kill(
                next(pid for pid, line in running.items() if victim in line and "--type=" not in line), signal.SIGKILL
            )
        for tool, arguments in ADD_A_TODO:
            trial.call(tool, arguments)
        return "Added."

    worktrial.run(todo_suite(tmp_path), script, tmp_path / "run", tools="web", k=3, concurrency=1)
    *crashed, later = stored(tmp_path / "run", "verdicts")
    assert [(each["passed"], each["error"][:19]) for each in crashed] == [(None, "the browser crashed")] * 2
    assert later["passed"] is True
    _, left = psutil.wait_procs(list(filter(None, map(_living, started))), timeout=10)
    time.sleep(0.1)
    assert list(filter(None, (_living(process.pid) for process in left))) == []


def _living(pid):
    try:
        process = psutil.Process(pid)
        return process if process.status() != psutil.STATUS_ZOMBIE else None
    except psutil.NoSuchProcess:
        return None


def test_a_player_gets_errors_for_mistakes_and_reaches_nothing_else(tmp_path):
    with scripted_endpoint(in_turn(Says("Hello"))) as elsewhere:
        mistakes = [
            ("browser_back", {}, "no earlier page"),
            ("browser_open", {"address": elsewhere.url}, "only the company's pages"),
            ("browser_open", {"address": "javascript:alert(1)"}, "only the company's pages"),
            ("browser_open", {"address": (tmp_path / "suite/one/task.yaml").as_uri()}, "only the company's pages"),
            ("browser_evaluate", {}, "unknown tool"),
            ("todos_create", {"title": "Call the bank"}, "unknown tool"),
            ("browser_click", {"target": "f9e9"}, "has no link"),
            ("browser_type", {"target": "Helpdesk", "text": "x"}, "takes no text"),
            ("browser_choose", {"target": "Helpdesk", "option": "x"}, "has no options"),
            ("browser_back", {}, "no earlier page"),
        ]
        moves = [{"call": tool, "arguments": arguments} for tool, arguments, *_ in (*mistakes, *ADD_A_TODO)]
        moves += [{"call": "browser_back", "arguments": {}}, {"say": "Added."}]
        lines = "\n".join(map(json.dumps, moves))
        done = command("play", todo_suite(tmp_path), "--task", "one", "--tools", "web", stdin=lines)
    start, _, *results, back, verdict = map(json.loads, done.out.splitlines())
    for result, (_, _, words) in zip(results, mistakes, strict=False):
        assert result["error"] and words in result["text"]
    assert back["text"].startswith('Page: "New to-do"')
    assert start["web_url"].startswith("http://127.0.0.1:") and verdict["passed"] is True
    assert elsewhere.requests == []


def test_a_model_is_shown_its_screenshot_and_the_trace_keeps_it(tmp_path):
    with scripted_endpoint(in_turn(Says(calls=[("browser_screenshot", {})]), Says("Seen."))) as model:
        words = ["--agent", "openai/seer", "--tools", "web", "-k", 1, "-o", tmp_path / "run"]
        command("run", todo_suite(tmp_path), *words, env=model.env)
    (shot,) = calls_of(*stored(tmp_path / "run", "traces"))
    assert b64decode(shot["page"]["screenshot"]).startswith(b"\x89PNG")
    assert shot["page"]["screenshot"] in json.dumps(model.requests[1].body)
    assert shot["page"]["screenshot"] in (tmp_path / "run/report.html").read_text("utf-8")


def test_redesign_without_pages_is_refused(tmp_path):
    words = ["--agent", "idle", "--faults", "redesign", "-o", tmp_path / "run"]
    assert "needs --tools web" in command("run", todo_suite(tmp_path), *words, expect=2).err
