"""`mine --repo`, with real git and bubblewrap. The tests of these repositories are shell scripts, which start quickly."""

import hashlib
import json
import shutil
from datetime import datetime

import pytest

from tests.support.coding import real
from tests.support.coding.logs import EVENING, MORNING, TOP, bash, claude_code, codex, edit, read, write
from tests.support.coding.project import new_repository, shell
from tests.support.command import worktrial
from tests.support.needs import program
from worktrial.formats.errors import InputError
from worktrial.formats.settings import Settings
from worktrial.formats.suite import read_suite
from worktrial.jobs.mine import mine
from worktrial.mining.options import MineOptions
from worktrial.repository.checkout import tree_of
from worktrial.repository.patches import patched
from worktrial.repository.trees import archived

PRICES = "# Prices are in cents.\n\ndouble() {\n  echo $(($1 * 2))\n}\n\npostage() {\n  echo $(($1 + 400))\n}\n"
RUNNER = """\
. ./prices.sh
expect() { if [ "$2" = "$3" ]; then echo "ok 1 - $1"; else echo "not ok 1 - $1"; bad=1; fi; }
for file in tests/*.sh; do . "$file"; done
exit ${bad:-0}
"""
FILES = {"prices.sh": PRICES, "run_tests.sh": RUNNER, "tests/double.sh": 'expect double "$(double 3)" 6\n'}
ASK = "The postage is too low: it should add 500 cents to the price."
LOOK, FIX, RUN = read("prices.sh", PRICES), edit("prices.sh", "+ 400", "+ 500"), bash("bash run_tests.sh | tail")
POSTAGE = 'expect postage "$(postage 1)" 501\n'
ADD_TEST = write("tests/postage.sh", POSTAGE)
WORK = (LOOK, FIX, ADD_TEST, RUN)


class Desk:
    def __init__(self, folder):
        self.folder, self.logs, self.suite = folder, folder / "logs", folder / "suite"

    def repository(self, more=None, at=MORNING):
        self.repo = new_repository(self.folder / "shop", FILES | (more or {}), at)
        return shell(self.repo, "git rev-parse HEAD")

    def mine(self, **repo):
        settings = Settings.model_validate({"repo": {"repeats": 2, **repo}})
        return mine([self.logs], self.suite, settings, MineOptions(repo=self.repo, keep_identities=True))

    def task(self, **repo):
        mined = self.mine(**repo)
        assert mined.tasks == 1, [row.rejected for row in mined.funnel if row.rejected]
        return read_suite(self.suite).tasks[0]

    def reason(self, **repo):
        mined = self.mine(**repo)
        assert mined.tasks == 0 and not self.suite.exists()
        (reason,) = [reason for row in mined.funnel for reason in row.rejected]
        return reason


@pytest.fixture
def desk(tmp_path):
    program("bwrap")
    return Desk(tmp_path)


def at_start(task):
    return {path: blob.data.decode() for path, blob in tree_of(task.setting.repository).items()}


def at_end(task):
    tree = patched(tree_of(task.setting.repository), task.reference[0].patch.diff)
    return {path: blob.data.decode() for path, blob in tree.items()}


def fingerprint(folder):
    files = filter(lambda file: file.is_file(), folder.rglob("*"))
    return {file: (hashlib.sha256(file.read_bytes()).hexdigest(), file.stat().st_mtime_ns) for file in files}


def test_the_real_harnesses_logs_give_tasks_that_outlive_the_repository(tmp_path):
    program("git")
    program("bwrap")
    repository, logs = real.record(tmp_path, [fix for fix in real.FIXES if fix["name"] in ("release", "discount")])
    before = fingerprint(repository)
    (tmp_path / "worktrial.toml").write_text("[repo]\nrepeats = 2\n")
    mined = worktrial("mine", logs, "-o", "suite", "--repo", repository, "--json", cwd=tmp_path).json
    assert (mined["tasks"], mined["need_judge"]) == (2, 0)
    assert fingerprint(repository) == before
    for gone in ("desk", "logs", "suite.work"):
        shutil.rmtree(tmp_path / gone)
    ran = worktrial(
        "run", "suite", "--agent", "reference", "--agent", "idle", "-k", 1, "-o", "run", "--json", cwd=tmp_path
    )
    assert {result["agent"]: result["pass_rate"] for result in ran.json["results"]} == {"reference": 1, "idle": 0}
    for task in read_suite(tmp_path / "suite").tasks:
        files = at_start(task)
        assert "def release" in files["depot/stock.py"] and "never_discounted" not in json.dumps(files)
        assert "Tr0ub4dor" not in json.dumps(files) and "c4rr13r" not in json.dumps(files)


def test_a_task_starts_at_the_commit_of_its_time_and_hides_the_new_tests(desk):
    desk.repository()
    shell(desk.repo, "sed -i 's/400/500/' prices.sh; echo later > later.txt; git add -A; git commit -qm Fix", EVENING)
    claude_code(desk.logs, f"{ASK} See {TOP}/prices.sh.", *WORK)
    task = desk.task()
    (check,) = task.checks
    assert at_start(task) == FILES
    assert (task.prompt, check.fixed, check.kept) == (f"{ASK} See prices.sh.", ("postage",), ("double",))
    assert POSTAGE in check.hidden.diff and "prices.sh" not in check.hidden.diff


def test_a_range_of_lines_is_never_taken_for_the_whole_file(desk):
    desk.repository()
    top = "\n".join(PRICES.split("\n")[:5])
    claude_code(desk.logs, ASK, bash("sed -n 1,6p prices.sh", top), FIX, ADD_TEST, RUN)
    assert at_start(desk.task()) == FILES


def test_without_a_repository_the_funnel_says_what_would_help(desk):
    desk.repo = None
    claude_code(desk.logs, ASK, bash("sed -i s/400/500/ prices.sh"), RUN)
    rows = {row.stage: row for row in desk.mine().funnel}
    assert "--repo PATH" in str(rows["join"].noted) and "repository" not in rows


def test_the_files_that_were_read_choose_among_branches(desk):
    desk.repository()
    shell(desk.repo, "git checkout -qb other; sed -i 's/400/300/' prices.sh; git commit -qam Cheaper", MORNING)
    claude_code(desk.logs, ASK, *WORK)
    assert at_start(desk.task()) == FILES


def test_shell_edits_are_done_again_in_the_sandbox_and_nowhere_else(desk, tmp_path):
    desk.repository({"old.sh": "unused\n"})
    calls = [
        bash(f"sed -i '' 's/400/500/' {TOP}/prices.sh && git rm -q old.sh && cd tests"),
        bash(f"cat > postage.sh <<'EOF'\n{POSTAGE}EOF\ntouch {tmp_path}/escaped; false", code=1),
        ("Bash", {"command": "rm double.sh"}, "The user doesn't want to proceed with this tool use.", True),
        bash("cd .. && bash run_tests.sh"),
    ]
    claude_code(desk.logs, ASK, read("prices.sh", "postage() {", offset=7, limit=1), *calls)
    expected = FILES | {"prices.sh": PRICES.replace("400", "500"), "tests/postage.sh": POSTAGE}
    assert at_end(desk.task()) == expected and not (tmp_path / "escaped").exists()


def test_an_edit_by_a_missing_program_is_taken_from_the_next_commit(desk):
    desk.repository()
    shell(desk.repo, "sed -i 's/400/500/' prices.sh; echo mine > notes.txt; git add -A; git commit -qm Fix", EVENING)
    claude_code(desk.logs, ASK, LOOK, bash("no-such-editor 400 500 prices.sh"), ADD_TEST, RUN)
    end = at_end(desk.task())
    assert "+ 500" in end["prices.sh"] and "notes.txt" not in end


UNCOMMITTED = PRICES.replace("postage() {\n", "postage() {\n  # Flat, for now.\n")


@pytest.mark.parametrize(
    "calls",
    [
        [read("prices.sh", UNCOMMITTED), FIX],
        [read("prices.sh", UNCOMMITTED.partition("}\n\n")[2], offset=7), FIX],
        [bash("sed -i s/\\*\\ 2/*2/ prices.sh"), bash("cat prices.sh", UNCOMMITTED.replace("* 2", "*2")), FIX],
    ],
    ids=["read whole", "read in part", "read after an edit"],
)
def test_uncommitted_work_is_restored(desk, calls):
    desk.repository()
    claude_code(desk.logs, ASK, *calls, ADD_TEST, RUN)
    assert at_start(desk.task())["prices.sh"] == UNCOMMITTED


@pytest.mark.parametrize("committed", [False, True])
def test_a_second_request_starts_where_the_first_ended(desk, committed):
    desk.repository()
    if committed:
        shell(desk.repo, "sed -i 's/Prices/Sums/' prices.sh; git commit -qam Word", "2026-05-04T13:00:00+00:00")
    first = ["Call them sums in the comment of prices.sh.", LOOK, bash("sed -i s/Prices/Sums/ prices.sh")]
    claude_code(desk.logs, *first, datetime.fromisoformat(EVENING), ASK, FIX, ADD_TEST, RUN)
    assert at_start(desk.task())["prices.sh"] == PRICES.replace("Prices", "Sums")


def test_codexs_patches_find_their_place_and_move_files(desk):
    commit = desk.repository({"prices.sh": f"tax() {{\n  echo $(($1 + 400))\n}}\n{PRICES}", "a.txt": "a\n"})
    patch = "*** Update File: prices.sh\n@@ postage() {\n-  echo $(($1 + 400))\n+  echo $(($1 + 500))\n"
    patch += f"*** Update File: a.txt\n*** Move to: b.txt\n@@\n-a\n+b\n*** Add File: tests/postage.sh\n+{POSTAGE}"
    codex(desk.logs, ASK, patch, RUN, commit=commit)
    end = at_end(desk.task())
    assert end["prices.sh"].index("400") < end["prices.sh"].index("500")
    assert end["b.txt"] == "b\n" and "a.txt" not in end


def test_the_set_up_runs_once_and_its_files_travel_with_the_tasks(desk):
    desk.repository({"run_tests.sh": f"helper || exit 9\n{RUNNER}"})
    claude_code(desk.logs, ASK, *WORK)
    assert "see `setup` in [repo]" in desk.reason()
    triple = [edit("prices.sh", "* 2", "* 3"), write("tests/double.sh", 'expect triple "$(double 3)" 9\n'), RUN]
    claude_code(desk.logs, "Make double multiply by three from now on.", *triple)
    setup = "mkdir -p .venv/bin; ln -s /bin/true .venv/bin/helper; date +%N > .venv/installed"
    assert desk.mine(setup=setup).tasks == 2
    (archive,) = desk.suite.glob("repositories/dependencies-*")
    assert sorted(dict(archived(archive))) == ["repo/.venv/bin/helper", "repo/.venv/installed"]


@pytest.mark.parametrize(
    ("setup", "reason"),
    [("exit 3", "the set-up command failed"), ("mkdir .venv; cp prices.sh .venv", "installs a copy of the code")],
)
def test_a_bad_set_up_gives_a_reason(desk, setup, reason):
    desk.repository()
    claude_code(desk.logs, ASK, *WORK)
    assert reason in desk.reason(setup=setup)


@pytest.mark.parametrize("log", [claude_code, codex])
@pytest.mark.parametrize("files", [{"main.go": "package main\n"}, {"prices.sh": "curl rates.example | sort\n"}])
def test_a_wrong_repository_gives_a_reason(desk, log, files):
    desk.repo = new_repository(desk.folder / "other", files | {"LICENSE": "MIT\n"}, MORNING)
    calls = [bash("cat prices.sh", PRICES), bash("cat run_tests.sh", RUNNER), bash("cat LICENSE", "MIT\n")]
    recorded = {"commit": "1" * 40} if log is codex else {}
    log(desk.logs, ASK, *calls, bash("sed -i s/400/500/ prices.sh"), RUN, **recorded)
    assert desk.reason().startswith("it worked in another repository")


@pytest.mark.parametrize("commit", ["1" * 40, "--output=x", None])
def test_a_missing_commit_gives_a_reason(desk, commit):
    desk.repository(at=MORNING if commit else EVENING)
    codex(desk.logs, ASK, bash("cat prices.sh", PRICES), bash("sed -i s/400/500/ prices.sh"), RUN, commit=commit)
    assert desk.reason() == "the commit that it started from is not in the repository"


def test_flaky_tests_give_a_reason(desk):
    # Two runs agree on all forty tosses once in 2**40 times.
    desk.repository({"tests/coins.sh": 'for n in $(seq 40); do expect "toss $n" $((RANDOM % 2)) 0; done\n'})
    claude_code(desk.logs, ASK, *WORK)
    assert desk.reason().startswith("its tests are flaky")


def test_a_test_command_that_hangs_gives_a_reason(desk):
    desk.repository({"tests/server.sh": "sleep 600\n"})
    claude_code(desk.logs, ASK, *WORK)
    assert desk.reason(seconds=1).startswith("a test command hangs")


@pytest.mark.parametrize(
    ("calls", "reason"),
    [
        ([LOOK, FIX], "it ran no tests"),
        ([LOOK, RUN], "it changed no file"),
        ([LOOK, ADD_TEST, RUN], "it changed only tests"),
        ([LOOK, FIX, RUN], "its tests pass without the change"),
        ([LOOK, edit("prices.sh", "400", "450"), ADD_TEST, RUN], "its tests do not pass after"),
        ([*WORK, edit("prices.sh", "* 2", "* 4")], "breaks tests that passed"),
        ([*WORK, edit("prices.sh", "no such line", "")], "contradicts the repository"),
    ],
)
def test_work_that_tests_do_not_prove_gives_a_reason(desk, calls, reason):
    desk.repository()
    claude_code(desk.logs, ASK, *calls)
    assert reason in desk.reason()


def test_the_projects_own_test_command_serves_where_the_session_ran_none(desk):
    desk.repository()
    claude_code(desk.logs, ASK, LOOK, FIX, ADD_TEST)
    (check,) = desk.task(test="bash run_tests.sh >/dev/null && true").checks
    assert check.fixed == ("$ bash run_tests.sh >/dev/null && true",)


def test_pytest_runs_in_worktrials_own_python(desk):
    desk.repository({"rate.py": "POSTAGE = 400\n"})
    case = "import rate\ndef test_it():\n    assert rate.POSTAGE == 500\n"
    claude_code(desk.logs, ASK, edit("rate.py", "400", "500"), write("test_rate.py", case), bash("python -m pytest"))
    (check,) = desk.task().checks
    assert check.fixed == ("test_rate.py::test_it",)


def test_tests_that_the_session_did_not_pick_must_still_pass(desk):
    case = "import unittest, rate\nclass T(unittest.TestCase):\n    def test_it(self):\n        assert {}\n"
    files = {"rate.py": "POSTAGE, TAX = 400, 7\n", "test_tax.py": case.format("rate.TAX == 7")}
    desk.repository(files)
    calls = [edit("rate.py", "400", "500"), write("test_postage.py", case.format("rate.POSTAGE == 500"))]
    claude_code(desk.logs, ASK, *calls, bash("uv run --frozen python -m unittest -f test_postage"))
    (check,) = desk.task().checks
    assert (check.fixed, check.kept) == (("test_postage.T.test_it",), ("test_tax.T.test_it",))


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ("Please fix the linting error", "it points at a failure that the agent has no way to see"),
        ("Fix the bug in prices.sh", "it points at a failure that the agent has no way to see"),
        ("Fix the failing test.", "it points at a failure that the agent has no way to see"),
        ("https://tracker.example/shop/issues/12", "needs a file or picture that the log does not hold"),
        ("ok, let's do option 2", "does not say enough"),
    ],
)
def test_what_cannot_be_done_from_the_request_alone_is_rejected(desk, request_, reason):
    desk.repository()
    claude_code(desk.logs, request_, *WORK)
    assert desk.reason().startswith(reason)


def test_a_linter_that_the_agent_can_run_decides_a_request_about_it(desk):
    desk.repository({"Makefile": "lint:\n\t! grep -n 400 prices.sh\n", "bin/make": "! grep -n 400 prices.sh\n"})
    claude_code(desk.logs, "Please fix the linting error", LOOK, FIX, bash("make lint"), RUN)
    (check,) = desk.task(setup="install -D bin/make .venv/bin/make").checks
    assert (check.fixed, check.kept) == (("$ make lint",), ("double",))


@pytest.mark.parametrize("named", [False, True])
def test_a_test_may_need_only_names_that_the_request_gave(desk, named):
    desk.repository()
    new = edit("prices.sh", "double() {", "function with_tax {\n  echo $(($1 + 7))\n}\n\ndouble() {")
    request = f"Add a function{' with_tax' * named} to the prices that adds 7 cents of tax."
    claude_code(desk.logs, request, LOOK, new, write("tests/tax.sh", 'expect taxed "$(with_tax 1)" 8\n'), RUN)
    if named:
        assert desk.task().checks[0].fixed == ("taxed",)
    else:
        assert desk.reason() == "its tests need a name or a wording that the request never gave"


@pytest.mark.parametrize(("name", "message"), [("absent", "no such folder"), ("logs", "git cannot read it")])
def test_a_path_that_is_no_repository_is_refused(desk, name, message):
    claude_code(desk.logs, ASK, *WORK)
    desk.repo = desk.folder / name
    with pytest.raises(InputError, match=message):
        desk.mine()
