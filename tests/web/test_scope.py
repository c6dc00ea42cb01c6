import worktrial
from tests.support.command import worktrial as command
from tests.support.needs import ROOT, program
from tests.support.web import an_issue, state, stored, suite_of, todo_suite


def test_a_task_with_no_pages_is_left_out_and_listed(tmp_path):
    program("chromium")
    suite = todo_suite(tmp_path)
    (written,) = (ROOT / "examples/refund").rglob("*.yaml")
    (suite / "refund.yaml").write_text(written.read_text())
    done = command("run", suite, "--agent", "reference", "--tools", "curated,web", "-k", 1, "-o", tmp_path / "run")
    assert "only the company's systems have pages: refund." in " ".join(done.err.split())
    ran = {(each["task"], each["condition"].get("tools", "curated")) for each in stored(tmp_path / "run", "verdicts")}
    assert ran == {("one", "curated"), ("one", "web"), ("refund", "curated")}


def test_a_suite_with_no_pages_at_all_is_refused(tmp_path):
    done = command(
        "run", ROOT / "examples/refund", "--agent", "idle", "--tools", "web", "-o", tmp_path / "run", expect=2
    )
    assert "no task here uses them" in done.err


def test_a_link_is_harmless_only_on_an_issue_that_the_task_is_about(tmp_path):
    wanted, other, third = (an_issue(place)["id"] for place in range(3))
    suite = suite_of(tmp_path, [state("issues", id=wanted, status="In Progress")])
    for linked, passes in ((wanted, True), (third, False)):
        with worktrial.start(suite, "one") as trial:
            trial.call("tracker_transition", id=wanted, status="In Progress")
            trial.call("tracker_link", issue_id=linked, type="blocks", other_id=other)
            assert trial.finish().passed is passes
