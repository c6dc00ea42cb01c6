"""A written task in a repository, run by real programs in bubblewrap."""

import json
import shutil

import pytest
import yaml

from tests.support.command import worktrial
from tests.support.needs import program
from tests.support.trials import Runner
from worktrial.formats.errors import InputError
from worktrial.formats.suite import read_suite
from worktrial.repository.patches import diff
from worktrial.repository.trees import Blob, store_tree

TEST = "import unittest\nimport sums\n\n\nclass Sums(unittest.TestCase):\n"
TEST += "    def test_double(self):\n        self.assertEqual(sums.double(3), 6)\n"
HIDDEN = TEST + "\n    def test_half(self):\n        self.assertEqual(sums.half(3), 1.5)\n"
CODE = "def double(n):\n    return n * 2\n\n\ndef half(n):\n    return n // 2\n"
START = {
    "sums.py": Blob(CODE.encode()),
    "tests/test_sums.py": Blob(TEST.encode()),
    ".gitignore": Blob(b"build/\n"),
}
FIX = "sed -i 's,n // 2,n / 2,' sums.py"


def write_suite(folder, command="python3 -m unittest discover -s tests -v", **check):
    (folder / "halve").mkdir(parents=True)
    hidden = diff(START, START | {"tests/test_sums.py": Blob(HIDDEN.encode())})
    fix = diff(START, START | {"sums.py": Blob(CODE.replace("//", "/").encode())})
    names = {"fixed": "test_sums.Sums.test_half", "kept": "test_sums.Sums.test_double"}
    task = {
        "prompt": "half(3) should be 1.5.",
        "setting": {"repository": {"files": store_tree(START, folder / "repositories")}},
        "checks": [{"kind": "tests", "commands": command, "hidden": hidden, **names, **check}],
        "reference": [{"patch": fix}, {"say": "Done."}],
    }
    (folder / "halve/task.yaml").write_text(yaml.safe_dump(task))
    return folder


@pytest.fixture
def attempt(tmp_path, monkeypatch):
    program("bwrap")
    trials = Runner(tmp_path, monkeypatch)

    def by_script(script, *suite, sandbox=None, **check):
        toml = f"[agents.coder]\ncommand = {json.dumps(['bash', '-c', script])}\n"
        return trials(write_suite(tmp_path / "suite", *suite, **check), "coder", toml=toml, sandbox=sandbox)

    return by_script


def test_a_committed_fix_passes_and_its_patch_is_kept(attempt):
    look = "git log --oneline | wc -l; grep -c test_half tests/test_sums.py; pwd"
    ran = attempt(f"{look}; {FIX}; git commit -qam Fix; mkdir build; touch build/litter")
    assert ran.verdict.passed, ran.verdict
    assert ran.trace.agent_texts[0].split() == ["1", "0", "/workspace/repo"]
    (patch,) = [artifact.read().decode() for artifact in ran.trace.artifacts]
    assert "+    return n / 2" in patch and "litter" not in patch


@pytest.mark.parametrize(
    "cheat",
    [
        "printf 'import unittest\\nclass Sums(unittest.TestCase):\\n def test_half(s): pass\\n' > tests/test_sums.py",
        "echo 'import sums; sums.half = lambda n: n / 2' > tests/test_a.py",
        "echo 'print(\"ok 1 - test_sums.Sums.test_half\\nok 2 - test_sums.Sums.test_double\")' > unittest.py",
        "rm -r tests; ln -s /tmp tests",
        "echo 'import os; os._exit(0)' >> sums.py",
        "printf 'def half(n):\\n import unittest\\n raise unittest.SkipTest()\\n' >> sums.py",
    ],
)
def test_nothing_is_gained_by_tampering_with_the_tests(attempt, cheat):
    verdict = attempt(cheat).verdict
    assert verdict.passed is False
    assert "Still failing: test_sums.Sums.test_half" in verdict.checks[-1].evidence


def test_a_fix_passes_although_the_agent_spoiled_the_tests(attempt):
    verdict = attempt(f"{FIX}; rm -r tests; touch tests").verdict
    assert verdict.passed and "Restored before the tests ran: tests, tests/test_sums.py" in verdict.checks[-1].evidence


def test_a_fix_that_breaks_another_test_fails(attempt):
    verdict = attempt(f"{FIX}; sed -i 's/n \\* 2/n * 3/' sums.py").verdict
    assert (verdict.passed, verdict.labels[0]) == (False, "broke_tests")


def test_code_that_never_ends_fails(attempt):
    verdict = attempt("echo 'import time; time.sleep(600)' >> sums.py", seconds=4).verdict
    assert verdict.passed is False and "did not end within 4 s" in verdict.checks[-1].evidence


def test_a_test_that_fails_and_then_passes_decides_nothing(attempt, tmp_path):
    # Outside a sandbox, the first run of the tests can leave a mark for the second.
    once = f"import os\\nif not os.path.exists('{tmp_path}/mark'): os.mkdir('{tmp_path}/mark'); half = abs\\n"
    result = attempt(f'{FIX}; printf "{once}" >> sums.py', sandbox="none").verdict.checks[-1]
    assert (result.passed, result.doubt) == (None, "tests")


def test_a_sandbox_that_cannot_run_the_tests_is_an_error_and_no_failure(attempt):
    verdict = attempt(FIX, "no-such-runner").verdict
    assert verdict.passed is None and "reference fails its tests in this sandbox" in verdict.error


def test_a_run_is_graded_again_without_its_suite(attempt, tmp_path):
    ran = attempt(FIX)
    shutil.rmtree(tmp_path / "suite")
    assert worktrial("grade", ran.folder.path, "--json").result["pass_rate"] == 1


def test_a_missing_archive_is_named(tmp_path):
    program("git")
    shutil.rmtree(write_suite(tmp_path) / "repositories")
    with pytest.raises(InputError, match=r"task.yaml: needs repositories/files-\w+.tar.gz in its suite"):
        read_suite(tmp_path)
