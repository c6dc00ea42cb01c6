import subprocess

import pytest

from tests.support.command import environment
from tests.support.needs import ROOT, program


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_works_when_installed_outside_the_checkout(tmp_path, source):
    def run(*command):
        return subprocess.run(
            command, cwd=tmp_path, env=environment(), check=True, capture_output=True, text=True
        ).stdout

    uv = program("uv")
    if source == "wheel":
        run(uv, "build", "--wheel", "-o", tmp_path, ROOT)
        package = next(tmp_path.glob("*.whl"))
    elif (ROOT / ".git").exists():
        program("git")
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("needs a git checkout")
    run(uv, "venv", "fresh")
    run(uv, "pip", "install", "-p", "fresh", "-c", ROOT / ".ci/constraints.txt", package)
    assert "reference (scripted)" in run(next(tmp_path.glob("fresh/*/worktrial*")), "demo", "--no-open")
    assert (tmp_path / "worktrial-demo/run/report.html").is_file()
