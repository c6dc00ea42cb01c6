"""A Python agent is imported once, and each trial has a copy that is as good as a fresh import."""

import os
import signal
import subprocess
import time

import pytest

from tests.support.command import argv, environment
from tests.support.endpoint import Says, scripted_endpoint
from tests.support.needs import program
from tests.support.refund import REFUND
from tests.support.trials import running

COUNTED = """
import os
with open("imports", "a") as log:
    log.write("x")
"""
CAREFUL = """
def careful(trial):
    if not trial.history:
        trial.call("get_order", order="A-17")
        return "Shall I refund $42.50?"
    trial.call("refund", order="A-17", amount=42.5)
    return "Refunded."
"""
PLAIN = "def answer(message, trial):\n    return careful(trial)"


def run(trials, code, k=4, agent="python:mine:answer", **options):
    trials.write("mine.py", COUNTED + CAREFUL + code)
    ran = trials(REFUND, agent, k=k, **options)
    return ran, len((trials.folder / "imports").read_text())


def passes(ran):
    return [verdict.passed for verdict in ran.verdicts]


def test_nothing_carries_over_from_one_trial_to_the_next(trials, caplog):
    code = """
import random, tempfile
seen, _ = [], tempfile.gettempdir()
os.environ["LANG"] = "set by the import"
def answer(message, trial):
    if not trial.history:
        assert not seen and "USED" not in os.environ and os.environ["LANG"] == "set by the import"
        assert not os.listdir(tempfile.gettempdir())
        seen.append(os.environ.setdefault("USED", tempfile.mkdtemp()))
        print(random.random(), file=open("dice", "a"), flush=True)
    return careful(trial)
"""
    trials.monkeypatch.delenv("TMPDIR", raising=False)
    ran, imports = run(trials, code)
    assert (passes(ran), imports) == ([True] * 4, 1)
    assert len(set((trials.folder / "dice").read_text().split())) == 4
    assert "afresh" not in caplog.text


@pytest.mark.parametrize(
    ("act", "ending"),
    [
        ("os.abort()", "agent_crashed"),
        ("os.system('sleep 987.1 &'); __import__('time').sleep(60)", "time_limit"),
        ("held = b'x' * (300 << 20); __import__('time').sleep(60)", "resource_limit"),
    ],
)
def test_a_crash_a_hang_or_a_leak_costs_only_its_own_trial(trials, act, ending):
    program("pgrep")
    code = f"""
def answer(message, trial):
    if not os.path.exists("once"):
        os.mkdir("once")
        {act}
    return careful(trial)
"""
    limit = "limits.seconds = 3" if ending == "time_limit" else "sandbox.memory_mb = 200"
    ran, imports = run(trials, code, k=3, toml=limit, concurrency=1)
    assert (passes(ran), imports) == ([False, True, True], 1)
    assert ran.folder.trace_of(ran.verdicts[0]).ending == ending
    assert running("sleep 987[.]1") == 0


def test_clients_that_the_import_made_speak_for_the_trial_that_uses_them(trials):
    code = """
import openai
plain, awaited = openai.OpenAI(), openai.AsyncOpenAI()
async def answer(message, trial):
    ask = {"model": "m", "messages": [{"role": "user", "content": message}]}
    await awaited.chat.completions.create(**ask) if trial.history else plain.chat.completions.create(**ask)
    return careful(trial)
"""
    with scripted_endpoint(lambda _: Says("Go on.")) as endpoint:
        ran, imports = run(trials, code, k=3, agent="python:mine:answer:openai/scripted", env=endpoint.env)
    assert (passes(ran), imports) == ([True] * 3, 1)
    assert {verdict.usage.output_tokens for verdict in ran.verdicts} == {10 * len(endpoint.requests) // 3}


def test_a_token_that_the_import_keeps_for_a_child_process_costs_no_trial(trials, caplog):
    code = """
import subprocess
kept = dict(os.environ)
def answer(message, trial):
    asked = '{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}'
    assert "get_order" in subprocess.run("worktrial-mcp", input=asked, env=kept, text=True, capture_output=True).stdout
    return careful(trial)
"""
    ran, _ = run(trials, code, k=2, agent="mine", toml='agents.mine = {python = "mine:answer", wired = true}')
    assert passes(ran) == [True] * 2
    assert caplog.text.count("afresh, as it uses a token from its import") == 1


@pytest.mark.parametrize(
    ("code", "setting", "reason"),
    [
        ("import threading, time; threading.Thread(target=time.sleep, args=[9], daemon=True).start()", "", "a thread"),
        ("import sqlite3; db = sqlite3.connect('state.db')", "", "writes state.db"),
        ("import pathlib; pathlib.Path('notes').unlink(missing_ok=True)", "", "removes notes"),
        ("import mmap; shared = mmap.mmap(-1, 8)", "", "shared memory"),
        ("import subprocess; helper = subprocess.Popen(['sleep', '9'])", "", "starts a process"),
        ("", 'env.SESSION = "{id}"', "differs from trial to trial"),
        ("", "import_once = false", None),
    ],
)
def test_what_copies_would_share_is_imported_for_each_trial_and_the_run_says_so(trials, caplog, code, setting, reason):
    ran, imports = run(trials, f"{code}\n{PLAIN}", 2, "mine", toml=f'[agents.mine]\npython = "mine:answer"\n{setting}')
    assert (passes(ran), imports) == ([True] * 2, 3)
    assert reason in caplog.text if reason else "afresh" not in caplog.text


def test_a_run_that_is_killed_with_output_unread_leaves_no_copy(trials):
    program("pgrep")
    code = """
import os, signal, time
run = os.getppid()
def answer(message, trial):
    os.kill(run, signal.SIGSTOP)
    print("unread", flush=True)
    time.sleep(0.5)
    os.kill(run, signal.SIGKILL)
    time.sleep(60)
"""
    module = f"orphan_{os.getpid()}"
    trials.write(f"{module}.py", code)
    words = argv("run", REFUND, "--agent", f"python:{module}:answer", "-k", 1, "-o", "run")
    assert subprocess.run(words, env=environment({"TMPDIR": str(trials.folder)})).returncode == -signal.SIGKILL
    deadline = time.monotonic() + 20
    while running(f"{module}:answer"):
        assert time.monotonic() < deadline
        time.sleep(0.05)
