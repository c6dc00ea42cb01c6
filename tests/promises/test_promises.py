"""What a release offered keeps working. Add to these fixtures; never edit them to make a test pass."""

import json
import shutil
from pathlib import Path

import pytest

import worktrial
from tests.promises.surface import FILE, surface
from tests.support.runs import outcomes, whole_lines
from worktrial.formats.record import FORMAT
from worktrial.formats.run_folder import RunFolder
from worktrial.jobs.suites import open_suite

HERE = Path(__file__).parent


def test_every_command_flag_json_key_and_python_name_is_still_there(tmp_path):
    assert set(json.loads(FILE.read_text())) - surface(tmp_path) == set()


@pytest.fixture(params=[*range(1, FORMAT + 1), "1-worlds"])
def stored(request, tmp_path):
    """`1-worlds` has what format 1 gained later: a suite with an inferred world, and a project of several days."""
    return shutil.copytree(HERE / f"format-{request.param}", tmp_path / "stored")


def test_a_stored_suite_opens_and_is_sound(stored):
    checked = worktrial.check(stored / "suite")
    assert (checked["tasks"], checked["unsound"]) == (len(list(stored.glob("suite/*/task.yaml"))), [])


@pytest.mark.parametrize("name", ["run", "company-run"])
def test_a_stored_run_opens_whole_and_grades_as_it_did(stored, name):
    run = stored / name
    before = {key: outcome[0] for key, outcome in outcomes(run).items()}
    folder = RunFolder(run)
    for journal in (folder.tasks, folder.traces, folder.verdicts):
        assert sum(1 for _ in journal.read()) == len(whole_lines(journal.path))
    assert sum(result["scored"] for result in worktrial.read_results(run)["results"]) == len(before)
    assert worktrial.grade(run)["exit_code"] == 0
    assert {key: outcome[0] for key, outcome in outcomes(run).items()} == before


def test_a_stored_run_resumes_without_running_anything_again(stored):
    traces = (stored / "run/traces.jsonl").read_bytes()
    assert worktrial.run(stored / "suite", ["reference", "sloppy"], stored / "run", k=1)["exit_code"] == 0
    assert (stored / "run/traces.jsonl").read_bytes() == traces


@pytest.mark.parametrize("seed", [0, 1])
def test_the_built_in_tasks_keep_their_hashes_so_that_baselines_stay_valid(seed):
    released = json.loads((HERE / "built-in-hashes.json").read_text())[str(seed)]
    suite = open_suite("all", seed=seed)
    assert released.items() <= {task.id: suite.hash_of(task) for task in suite.tasks}.items()


@pytest.mark.parametrize("difficulty", ["1", "5"])
def test_the_projects_keep_their_hashes_too(difficulty):
    released = json.loads((HERE / "project-hashes.json").read_text())[difficulty]
    suite = open_suite("projects", difficulty=difficulty)
    assert released.items() <= {task.id: suite.hash_of(task) for task in suite.tasks}.items()
