"""`run --stop-early`, through real runs. `benchmarks/early_stop.py` simulates its error rates."""

import pytest

import worktrial as api
from tests.support.command import worktrial
from worktrial.analysis.sequential import looks, share_at
from worktrial.formats.errors import InputError

TASKS = {"each": 1, "task": ["[a-d]*"]}


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    api.run("operations", "reference", folder / "run", k=10, **TASKS)
    worktrial("baseline", folder / "run", "-o", folder / "baseline.json")
    return folder / "baseline.json"


@pytest.mark.parametrize(("agent", "verdict", "most"), [("idle", "regressed", 1), ("reference", "no_regression", 9)])
def test_a_run_stops_once_the_answer_is_known_and_compare_agrees(baseline, tmp_path, agent, verdict, most):
    ran = api.run("operations", agent, tmp_path, k=10, stop_early=baseline, **TASKS)
    (result,) = ran["results"]
    assert result["stopped_early"] and result["scored"] == result["planned"] <= most * result["tasks"]
    assert result["trials_saved"] == 10 * result["tasks"] - result["scored"]
    compared = api.compare(baseline, tmp_path)
    assert compared["verdict"] == verdict and any(note.startswith("Stopped early") for note in compared["notes"])
    assert api.run("operations", agent, tmp_path, k=10, stop_early=baseline, **TASKS)["results"] == ran["results"]


def test_a_stopped_run_can_be_finished(baseline, tmp_path):
    api.run("operations", "idle", tmp_path, k=3, stop_early=baseline, **TASKS)
    (result,) = api.run("operations", "idle", tmp_path, k=3, **TASKS)["results"]
    assert not result["stopped_early"] and result["scored"] == 3 * result["tasks"]


def test_a_baseline_of_other_tasks_is_refused_before_any_trial(baseline, tmp_path):
    with pytest.raises(InputError, match="holds none of these tasks"):
        api.run("operations", "idle", tmp_path / "run", seed=1, stop_early=baseline, **TASKS)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("k", [1, 2, 10, 21, 1000])
def test_the_looks_together_spend_no_more_false_alarms_than_one_would(k):
    assert sum(share_at(rounds, k) for rounds in [*looks(k), k]) == pytest.approx(1)
