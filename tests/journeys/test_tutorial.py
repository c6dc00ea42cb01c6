"""docs/tutorial.md, command by command."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.command import environment, worktrial
from tests.support.desk_logs import FOLDER, logs
from tests.support.needs import ROOT


def test_the_logs_are_what_the_agent_does():
    assert FOLDER.joinpath("logs.jsonl").read_text("utf-8") == logs()


def test_the_tutorial_takes_the_gate_from_red_to_green(tmp_path):
    page = (ROOT / "docs/tutorial.md").read_text("utf-8")
    install, *commands = "".join(re.findall(r"(?s)```sh\n(.*?)```", page)).splitlines()
    assert install.startswith("uv sync")  # This environment stands in for the one that it makes.
    (tmp_path / "src").symlink_to(ROOT / "src")
    env = environment({"PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin", "COLUMNS": "80"})
    printed = ""
    for command in commands:
        folder = tmp_path / "my-desk" if printed or (tmp_path / "my-desk").exists() else tmp_path
        done = subprocess.run(["sh", "-c", command], cwd=folder, env=env, input="q\n", capture_output=True, text=True)
        assert done.returncode == int("# exits 1" in command), command + done.stdout + done.stderr
        printed += done.stdout if re.match("worktrial (run|compare)", command) else ""
    assert printed.index("Regressed") < printed.index("The gate failed.") < printed.index("The gate passed.")
    assert max(map(len, printed.splitlines())) <= 80
    report = (tmp_path / "my-desk/report.html").read_text("utf-8")
    assert "called refund_order before the requester had agreed to it" in report and "Side by side" in report


def test_the_demo_tells_the_same_story(tmp_path):
    told = worktrial("demo", "-o", tmp_path, "--no-open").out
    assert re.search(r"(?s)says: regressed.*called refund_order before.*says: no regression", told)
