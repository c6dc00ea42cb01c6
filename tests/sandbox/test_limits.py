import json
import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from tests.support.command import argv, environment, worktrial
from tests.support.refund import REFUND
from tests.support.trials import running
from worktrial.formats.errors import InputError

LIMITS = "[sandbox]\nprocesses = 10\nmemory_mb = 64\noutput_mb = 1\ndisk_mb = 2\n"
MARK = f"78.{os.getpid()}"
MISBEHAVIOUR = {
    "forks": (f"for n in $(seq 30); do setsid sleep {MARK} & done; wait", "resource_limit", "more than 10 processes"),
    "floods": ("yes", "resource_limit", "printed more than 1 MB"),
    "floods errors": ("yes >&2", "resource_limit", "printed more than 1 MB"),
    "hoards": ("head -c 150000000 /dev/zero | tail -c 150000000 | sleep 30", "resource_limit", "64 MB of memory"),
    "fills": ("for n in 1 2 3; do head -c 1000000 /dev/zero > outputs/$n; done", "resource_limit", "2 MB of files"),
    "crashes": (f"(setsid sleep {MARK} &); echo broke >&2; exit 3", "agent_crashed", "exit code 3: broke"),
    "is killed": ("kill -SEGV $$", "agent_crashed", "exit code 139"),
}


def agent(script):
    return f"agents.bad.command = {json.dumps(['bash', '-c', script])}\n"


@pytest.mark.parametrize("sandbox", ["bubblewrap", "none"])
@pytest.mark.parametrize("case", MISBEHAVIOUR)
def test_an_agent_that_misbehaves_is_stopped_and_fails(trials, sandbox, case):
    script, ending, words = MISBEHAVIOUR[case]
    ran = trials(REFUND, "bad", toml=agent(script) + LIMITS, sandbox=sandbox)
    assert (ran.verdict.passed, ran.trace.ending) == (False, ending)
    assert words in ran.trace.detail
    assert running(f"^sleep {MARK}") == 0


def test_what_is_mounted_under_the_temporary_folder_is_not_the_agents_writing(trials):
    with tempfile.TemporaryDirectory(prefix="an env ", dir="/tmp") as shown:
        Path(shown, "large").write_bytes(bytes(3 << 20))
        Path(shown).chmod(0o755)
        toml = agent(f"wc -c < '{shown}/large'") + f'agents.bad.wired = true\n{LIMITS}mounts = "{shown}"'
        ran = trials(REFUND, "bad", toml=toml, sandbox="bubblewrap")
    assert (ran.trace.ending, ran.trace.agent_texts[0]) == ("finished", str(3 << 20))


@pytest.mark.parametrize(("sandbox", "stop"), [("bubblewrap", signal.SIGINT), ("none", signal.SIGKILL)])
def test_stopping_the_run_leaves_no_process(trials, sandbox, stop):
    trials.write("worktrial.toml", agent(f"setsid sleep {MARK} & sleep {MARK}"))
    words = argv("run", REFUND, "--agent", "bad", "-k", 1, "-o", "run", "--sandbox", sandbox)

    def until(count):
        deadline = time.monotonic() + 60
        while running(f"^sleep {MARK}") != count:
            assert time.monotonic() < deadline
            time.sleep(0.05)

    with subprocess.Popen(
        words,
        env=environment({"TMPDIR": str(trials.folder)}),
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job inherits it ignored.
    ) as command:
        until(2)
        command.send_signal(stop)
        assert b"Traceback" not in command.communicate(timeout=30)[1]
    until(0)


@pytest.mark.parametrize(
    ("name", "toml", "words"),
    [
        ("bad", 'agents.bad.command = "no-such-agent --go"', "no-such-agent is not on PATH"),
        ("c:openai/x", 'agents.c = {harness = "codex", program = "no-codex"}', "npm install --global @openai/codex"),
        ("codex", "", "codex needs a model"),
        ("codx:openai/x", "", 'Did you mean "codex"'),
        ("python:absent:answer", "", "No module named 'absent'"),
        ("python:json", "", "is not python:MODULE:FUNCTION"),
        ("python:json:loads", "", r"function of \(message, trial\)"),
    ],
)
def test_a_missing_program_is_an_error_before_any_trial(trials, name, toml, words):
    with pytest.raises(InputError, match=words):
        trials(REFUND, name, toml=toml, env={"OPENAI_API_KEY": "unused"})
    assert not (trials.folder / "run0").exists()


def test_without_a_sandbox_nothing_falls_back_to_the_host(trials):
    with pytest.raises(InputError, match="apt-get install bubblewrap"):
        trials(REFUND, "bad", toml=agent("true"), env={"PATH": str(trials.folder)})


def test_doctor_says_what_is_missing_and_how_to_install_it(trials):
    trials.write("worktrial.toml", 'agents.mine.command = "no-such-agent"')
    (trials.folder / "bwrap").symlink_to(subprocess.getoutput("command -v bwrap"))
    found = worktrial("doctor", "--json", env={"PATH": str(trials.folder)}, expect=1).json["findings"]
    found = {finding["name"]: finding for finding in found}
    assert found["sandbox bubblewrap"]["ok"]
    assert [name for name, finding in found.items() if finding["needed"] and not finding["ok"]] == ["agent mine"]
    assert "npm install --global @openai/codex" in found["agent codex"]["detail"]
    assert "apt-get install chromium" in found["Chromium"]["detail"]
