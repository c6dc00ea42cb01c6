import json
import shutil
from xml.etree import ElementTree

import pytest

from tests.support.command import worktrial
from tests.support.endpoint import Raw, Says, scripted_endpoint
from tests.support.outcomes import outcomes
from tests.support.refund import CAREFUL, REFUND
from worktrial.analysis.gates import Gates
from worktrial.analysis.runs import load_run
from worktrial.formats.errors import InputError
from worktrial.formats.settings import Settings
from worktrial.jobs.compare import baseline, compare
from worktrial.jobs.report import write_report
from worktrial.jobs.run import run
from worktrial.jobs.suites import open_suite
from worktrial.runner.options import RunOptions


@pytest.fixture
def between(tmp_path):
    def compared(base, new, **gates):
        return compare(outcomes(tmp_path / "base.csv", a=base), outcomes(tmp_path / "new.csv", a=new), Gates(**gates))

    return compared


def counts(path, rows, **tasks):
    """A baseline of one agent, with a row for each task."""
    listed = [{"id": f"t{n}", "hash": "h", **tasks.get(f"t{n}", {})} for n in range(len(rows))]
    rows = [{"agent": "a", "task": f"t{n}", "passed": 10, "failed": 0, **row} for n, row in enumerate(rows)]
    path.write_text(json.dumps({"suite": "s", "agents": [{"name": "a"}], "tasks": listed, "rows": rows}))
    return path


def test_sloppy_regresses_from_reference_and_a_run_does_not_from_itself(demo, tmp_path):
    run, junit = demo / "run", tmp_path / "gate.xml"
    said = worktrial("compare", f"{run}:reference", f"{run}:sloppy", "--json", "-o", junit, expect=1).json
    assert (said["verdict"], said["p_value"] < 0.05, said["difference"] < 0) == ("regressed", True, True)
    assert [*(each["task"] for each in said["broke"]), *said["wavered"]][0] in ElementTree.parse(junit).find(
        ".//failure"
    ).text
    assert "## No regression" in worktrial("compare", run, run, "--format", "md").out
    assert "5%" in worktrial("compare", run, run, "--max-drop", "5", expect=2).err


def test_a_providers_outage_is_inconclusive_and_no_regression(tmp_path, monkeypatch):
    monkeypatch.setenv("TEST_KEY", "none")
    with scripted_endpoint(CAREFUL) as server:
        model = {"model": "m", "retries": 0, "base_url": f"{server.url}/v1", "api_key_env": "TEST_KEY"}
        settings, options = Settings.model_validate({"models": {"m": model}}), RunOptions(k=15, concurrency=1)
        run(open_suite(REFUND), ["m"], tmp_path / "base", settings, options)
        lasts = len(server.requests) * 1.85
        server.script = lambda request: CAREFUL(request) if len(server.requests) < lasts else Raw(503)
        run(open_suite(REFUND), ["m"], tmp_path / "new", settings, options)
        server.script = lambda _: Says("No.")
        run(open_suite(REFUND), ["m"], tmp_path / "bad", settings, options)
    said = worktrial("compare", "base", "new", "--json", cwd=tmp_path, expect=3).json
    assert (said["verdict"], said["difference"]) == ("inconclusive", 0)
    assert "errors" in said["reason"]
    assert compare(tmp_path / "base", tmp_path / "bad").verdict == "regressed"


@pytest.mark.parametrize(
    ("base", "new", "verdict"),
    [
        (["ppp"] * 14, ["fff"] + ["ppp"] * 13, "regressed"),  # p is exactly 0.05.
        (["ppp"] * 14, ["ppf"] + ["ppp"] * 13, "no_regression"),
        (["fff"] * 14, ["fff"] * 14, "no_regression"),
        (["pff"] * 14, ["ppp"] * 14, "improved"),
        (["p"] * 3, ["f"] * 3, "inconclusive"),
        (["ppp"] * 14, ["eee"] * 14, "inconclusive"),
        (["ppp"] * 14, ["fff"] + ["pee"] * 13, "regressed"),  # No outcome of the errors could undo it.
        (["ppp"] * 14, ["fee"] * 3 + ["ppp"] * 11, "inconclusive"),
        (["ppp"] * 30, ["eee"] + ["ppp"] * 29, "inconclusive"),
        (["ppp"] * 30, ["ppe"] + ["ppp"] * 29, "no_regression"),
    ],
)
def test_the_verdict(between, base, new, verdict):
    assert between(base, new).verdict == verdict


def test_max_drop_passes_only_when_that_drop_is_ruled_out(between):
    assert between(["ppp"] * 14, ["ppp"] * 14, max_drop=0.05).passed is None
    assert between(["p" * 10] * 14, ["p" * 10] * 14, max_drop=0.05).passed is True


def test_one_broken_task_is_a_regression_here_and_says_nothing_in_general(between):
    said = between(["p" * 10] * 14, ["f" * 10] + ["p" * 10] * 13).worst
    assert (said.verdict, said.in_general, [moved.task for moved in said.broke]) == ("regressed", "unclear", ["t0"])


def test_several_agents_are_corrected_for(tmp_path):
    good, worse = ["ppp"] * 14, ["fff"] + ["ppp"] * 13
    base, new = outcomes(tmp_path / "base.csv", a=good, b=good), outcomes(tmp_path / "new.csv", a=worse, b=good)
    assert [each.p_value for each in compare(base, new).comparisons] == [0.1, 1]
    assert compare(f"{base}:a", f"{new}:a").verdict == "regressed"
    with pytest.raises(InputError, match="Choose one"):
        compare(base, outcomes(tmp_path / "other.csv", c=good))


def test_tasks_whose_hashes_or_judges_differ_are_named_and_left_out(tmp_path):
    broken = {"passed": 0, "failed": 10}
    base = counts(tmp_path / "base.json", [{}, {"judges": ["one"]}, *[{}] * 10])
    new = counts(tmp_path / "new.json", [broken, broken | {"judges": ["two"]}, *[{}] * 10], t0={"hash": "other"})
    said = compare(base, new).worst
    assert (said.verdict, said.tasks, said.left_out) == ("no_regression", 10, {"changed": ["t0"], "judge": ["t1"]})
    most = counts(tmp_path / "most.json", [{}] * 12, **{f"t{n}": {"hash": "other"} for n in range(6)})
    assert compare(base, most).verdict == "inconclusive"


def test_a_decision_that_rests_on_limited_failures_is_inconclusive(tmp_path):
    base = counts(tmp_path / "base.json", [{}] * 5)
    new = counts(
        tmp_path / "new.json", [{"passed": 0, "failed": 10, "replay_limited": 5, "user_limited": 4}, *[{}] * 4]
    )
    said = compare(base, new, Gates(min_pass_hat={1: 0.9})).worst
    assert (said.verdict, said.floors[0].state) == ("inconclusive", "undecided")
    assert "flips" in said.reason


def test_floors_hold_overall_and_for_each_tag(tmp_path):
    tags = {
        "t0": {"tags": ["team:pay"]},
        "t1": {"tags": ["team:pay"]},
        **{f"t{n}": {"tags": ["team:hr"]} for n in range(2, 8)},
    }
    rows = [{"passed": 8, "failed": 2, "cost_usd": 1}] * 2 + [{"cost_usd": 1}] * 6
    base = counts(tmp_path / "base.json", rows, **tags)
    new = counts(tmp_path / "new.json", [rows[0] | {"control": {"leak": 1}}, *rows[1:]], **tags)

    def passed(**gates):
        return compare(base, new, Gates(**gates)).passed

    assert passed(min_pass_hat={1: 0.95, 2: 0.9}, max_cost_per_success=8 / 76) is True
    assert passed(min_pass_hat={1: 0.95}, per_tag=("team",)) is False
    assert passed(min_pass_hat={1: 1}, tags=("team:hr",)) is True
    assert passed(min_pass_hat={11: 0.1}) is None
    assert passed(max_cost_per_success=0.1) is False
    assert passed(no_new_control_failures=True) is False
    assert compare(new, shutil.copy(new, tmp_path / "same.json"), Gates(no_new_control_failures=True)).passed is True
    with pytest.raises(InputError, match='Did you mean "team:pay"'):
        passed(tags=("team:pya",))


@pytest.mark.parametrize("name", ["baseline.json", "trials.csv"])
def test_a_baseline_or_a_csv_decides_as_its_run_does_and_holds_no_transcript(demo, tmp_path, name):
    run, kept = load_run(demo / "run"), tmp_path / name
    baseline(run.path, kept) if name.endswith("json") else write_report([run], kept)
    whole, short = (compare(f"{side}:reference", f"{side}:sloppy").worst for side in (run.path, kept))
    for part in ("verdict", "difference", "p_value", "detectable_drop", "interval", "broke"):
        assert getattr(short, part) == getattr(whole, part)
    assert not any(task.prompt[:30] in kept.read_text() for task in run.tasks.values())


def test_the_last_verdict_of_a_trial_stands_and_a_torn_line_is_passed_over(demo, tmp_path, monkeypatch):
    monkeypatch.setattr("worktrial.analysis.runs._BLOCK", 700)
    copy = shutil.copytree(demo / "run", tmp_path / "run")
    lines = (copy / "verdicts.jsonl").read_text().splitlines()
    first = next(verdict for verdict in map(json.loads, lines) if verdict["agent"] == "reference")
    (copy / "verdicts.jsonl").write_text("\n".join([*lines, json.dumps(first | {"passed": False}), lines[1][:50]]))
    run = load_run(copy)
    assert run.pool_of("reference").passes == run.pool_of("reference").scored - 1
    assert {verdict.key: verdict for verdict in run.each_verdict()} == run.folder.latest_verdicts()
