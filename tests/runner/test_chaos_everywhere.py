"""A kill or a full disk loses nothing, whatever a trial runs on, and leaves no process behind."""

import json
import shutil
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress

import psutil
import pytest

from tests.repository.test_trials import FIX, write_suite
from tests.support.command import argv, environment, worktrial
from tests.support.needs import ROOT, program
from tests.support.refund import REFUND
from tests.support.runs import whole_lines
from tests.support.web import todo_suite
from worktrial import mine

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
EXAMPLE = ROOT / "examples/own-world"
STRAYS = """
def agent(message, trial):
    trial.call("get_order", order="A-017")
    return "I could not look the order up."
"""


def inferred_world(folder):
    mine(EXAMPLE / "logs.jsonl", folder / "suite", keep_duplicates=True)
    return ["suite", "--agent", "reference", "-k", 100], True


def own_world(folder):
    shutil.copytree(EXAMPLE, folder, dirs_exist_ok=True)
    inferred_world(folder)
    return ["suite", "--world", "desk", "--allow-checks", "checks", "--agent", "reference", "-k", 4], True


def repository(folder):
    program("bwrap")
    (folder / "worktrial.toml").write_text(f"[agents.coder]\ncommand = {json.dumps(['bash', '-c', FIX])}\n")
    return [write_suite(folder / "suite"), "--agent", "coder", "-k", 8], True


def several_days(folder):
    return ["projects", "--task", "triage_desk", "--difficulty", 1, "--agent", "reference", "-k", 8], True


def browser(folder):
    program("chromium", "chromium-browser", "google-chrome")
    return [todo_suite(folder), "--tools", "web", "--agent", "reference", "-k", 4], True


def undecided(folder):
    (folder / "strays.py").write_text(STRAYS)
    return [REFUND, "--agent", "python:strays:agent", "-k", 30], None


@pytest.fixture(params=[inferred_world, own_world, repository, several_days, browser, undecided])
def work(request, tmp_path):
    """A command, and the verdict that each of its trials must get."""
    arguments, passed = request.param(tmp_path)
    return ["run", *arguments, "-o", "run", "--concurrency", 2, "--json"], passed


def assert_resumes(command, passed, folder):
    before = whole_lines(folder / "run/traces.jsonl")
    result = worktrial(*command, cwd=folder).result
    traces, verdicts = (whole_lines(folder / f"run/{name}.jsonl") for name in ("traces", "verdicts"))
    assert traces[: len(before)] == before and len(before) < len(traces)
    assert set(Counter((trace["task"], trace["number"]) for trace in traces).values()) == {1}
    assert {verdict["passed"] for verdict in verdicts} == {passed}
    assert (result["errors"], result["scored"] + result["undecided"]) == (0, len(traces))


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.005)


def test_a_killed_run_leaves_no_process_and_resumes(work, tmp_path):
    command, passed = work
    run = psutil.Popen(argv(*command), cwd=tmp_path, env=environment(), stderr=subprocess.DEVNULL)
    wait_until(lambda: whole_lines(tmp_path / "run/traces.jsonl") or run.poll() is not None)
    started = run.children(recursive=True)
    run.kill()
    run.wait()
    wait_until(lambda: not any(map(is_alive, started)))
    assert [process.cmdline() for process in started if is_alive(process)] == []
    assert_resumes(command, passed, tmp_path)


def test_a_full_disk_stops_the_run_and_fails_no_trial(work, tmp_path):
    import resource

    command, passed = work
    run = psutil.Popen(argv(*command), cwd=tmp_path, env=environment(), stderr=subprocess.PIPE, text=True)
    wait_until(lambda: whole_lines(tmp_path / "run/traces.jsonl") or run.poll() is not None)
    # No file of the run's own process may grow beyond the traces that it has now.
    full = (tmp_path / "run/traces.jsonl").stat().st_size + 10
    run.rlimit(resource.RLIMIT_FSIZE, (full, full))
    _, errors = run.communicate(timeout=120)
    assert (run.returncode, "Free some space" in errors, "Traceback" in errors) == (2, True, False), errors
    assert_resumes(command, passed, tmp_path)
