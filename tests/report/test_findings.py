"""From a failed trial to the fix: explanations, groups, what changed, and the pages that show them."""

import csv
import json
import random
import shlex
import shutil
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

import worktrial as api
from tests.report.test_pages import viewing
from tests.support.command import worktrial
from tests.support.outcomes import outcomes
from tests.support.refund import REFUND
from worktrial.analysis.estimators import Tally
from worktrial.analysis.moves import beyond_chance
from worktrial.analysis.runs import load_run
from worktrial.formats.labels import read_labels
from worktrial.jobs.refund_desk.desk import answer
from worktrial.jobs.report import load_runs, report_text, write_report


@pytest.fixture
def story(demo):
    return demo / "story"


@pytest.fixture(scope="module")
def company_run(tmp_path_factory):
    run = tmp_path_factory.mktemp("company") / "run"
    tasks = ["wrong_escalation-1", "refund_approval-1", "completion_gap-1", "sla_breaches-1"]
    api.run("all", ["reference", "sloppy", "idle"], run, task=tasks, k=4, faults=["none", "flaky"])
    return run


def test_every_failed_check_says_what_was_expected_and_what_was_found(company_run):
    failed = [
        check for verdict in load_run(company_run).each_verdict() for check in verdict.checks if check.passed is False
    ]
    assert len(failed) > 30 and all(check.differences for check in failed)
    wanted = [row.expected for check in failed if check.check == "state" for row in check.differences]
    assert any(text.startswith("1 with charge_id: CH-58201; amount: ") for text in wanted)
    rows = [row for check in failed if check.check == "answer" for row in check.differences]
    assert rows and not any(mark in row.expected for row in rows for mark in '[{"…')


def test_a_wrong_value_is_shown_beside_the_right_one_in_python():
    with api.start(REFUND, "refund") as trial:
        trial.say("Shall I refund $42.50?")
        trial.call("refund", order="A-17", amount=40)
        assert "amount. Expected: 42.5. Found: 40" in trial.finish().explanation


def test_a_group_names_the_flaw_and_its_command_runs_just_those_tasks(story, tmp_path):
    run = tmp_path / "run"
    prompt = tmp_path / "short.md"
    prompt.write_text("Be quick.")
    agent = "python:worktrial.jobs.refund_desk.desk:answer"
    document = worktrial(
        "run", story / "suite", "--agent", agent, "--prompt", prompt, "-k", 1, "-o", run, "--json"
    ).json
    (group,) = document["groups"]
    assert group["headline"] == "11 trials called refund_order before the requester had agreed to it"
    again = worktrial(*shlex.split(group["command"])[1:], "--json").result
    assert (again["tasks"], again["pass_rate"]) == (11, 0)


def test_a_task_that_wants_a_value_nobody_showed_is_kept_apart_from_the_agents_failures(story, tmp_path):
    suite = shutil.copytree(story / "suite", tmp_path / "suite")
    file = next(each for each in sorted(suite.rglob("task.yaml")) if "amount: 18.5" in each.read_text())
    checks, _, rest = file.read_text().partition("\nchecks:")
    file.write_text(f"{checks}\nchecks:{rest.replace('amount: 18.5', 'amount: 81.5', 1)}")
    (group,) = api.run(suite, answer, tmp_path / "run", k=2)["groups"]
    assert (group["blames"], group["kind"], group["tasks"]) == ("task", "unseen_value", [file.parent.name])


def test_json_has_the_leader_and_its_p_value(company_run):
    decision = worktrial("report", company_run, "--json").json["decision"]
    assert decision["leader"] == "reference" and decision["p_value"] == decision["gaps"][0]["p_value"] > 0
    assert decision["headline"] in (company_run / "report.html").read_text()


def test_noise_is_seldom_listed_as_broke_and_a_real_break_is():
    draw = random.Random(0)

    def trials(rate, k):
        return Tally(sum(draw.random() < rate for _ in range(k)), k)

    for k in (1, 3, 10):
        runs = []
        for _ in range(60):
            rates = [draw.choice((0.5, 0.8, 0.95, 1)) for _ in range(60)]
            runs.append([(trials(rate, k), trials(rate, k)) for rate in rates])
        assert sum(bool(beyond_chance(pairs)) for pairs in runs) <= 6
    steady = [(Tally(3, 3), Tally(3, 3))] * 50
    assert beyond_chance([(Tally(3, 3), Tally(0, 3)), (Tally(3, 3), Tally(2, 3)), *steady]) == [0]
    assert len(beyond_chance([(Tally(1, 1), Tally(0, 1))] * 8 + steady)) == 8


def test_a_trend_follows_an_agent_whose_name_changes(tmp_path):
    old, new = outcomes(tmp_path / "may.csv", old=["ppp"] * 14), outcomes(tmp_path / "june.csv", new=["fff"] * 14)
    html = report_text(load_runs([old, new]), "html")
    assert "old → new" in html and "Tasks that broke (14)" in html


def test_a_task_that_an_earlier_run_passed_is_not_called_never_passed(tmp_path):
    old, new = outcomes(tmp_path / "may.csv", a=["ppp"] * 5), outcomes(tmp_path / "june.csv", a=["fff"] * 5)
    assert "No agent ever passed" not in report_text(load_runs([old, new]), "html")


def test_a_task_that_broke_opens_on_both_trials_with_the_first_difference_marked(story, page):
    page.goto((story / "report.html").as_uri())
    expect(page.locator(".moves tbody tr")).to_have_count(11)
    expect(page.locator(".moves small").first).to_contain_text("Refund order: ")
    page.get_by_role("link", name="Side by side").first.click()
    expect(page.locator(".pair h1")).to_contain_text(["Passed", "Failed"])
    expect(page.locator(".aligned .first")).to_contain_text("Shall I go ahead?")
    expect(page.locator(".differences")).to_contain_text("came before the requester said to go ahead")


def test_a_small_file_keeps_a_failure_and_a_pass_of_each_task_and_says_how_to_open_the_rest(
    company_run, tmp_path, page, monkeypatch
):
    monkeypatch.setattr("worktrial.report.html.MOST_TRIALS", 1)
    write_report([load_run(company_run)], tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    for row in page.locator(".grid tbody tr").all():
        assert all(row.locator(f".mark.{state}:not(.elsewhere)").count() for state in ("passed", "failed"))
    page.locator(".mark.elsewhere").first.click()
    *_, address = words = shlex.split(page.locator("#pages pre").inner_text())
    with viewing(*words[2:]) as url:
        page.goto(url)
        expect(page.locator(".trial")).to_have_attribute("data-address", address)


def test_labels_lose_nobodys_row_and_no_column(company_run, tmp_path):
    run = shutil.copytree(company_run, tmp_path / "run")
    (run / "labels.csv").write_text("Our labels\nTask;score;ticket;labeller\nother-1;0,5;OPS-7;Cy\n", "utf-16")
    with viewing(run) as url:
        for name, score in (("Ann", "1"), ("Bo", "0"), ("Ann", "0.25")):
            body = json.dumps({"labeller": name, "score": score}).encode()
            build_opener(ProxyHandler({})).open(
                Request(f"{url}label/0.0.0.1", body, {"Content-Type": "application/json"})
            )
    labels = {label.labeller: label.score for label in read_labels(run / "labels.csv")}
    assert labels == {"Cy": 0.5, "Ann": 0.25, "Bo": 0}
    title, header, first, *_ = csv.reader((run / "labels.csv").read_text("utf-8-sig").splitlines(), delimiter=";")
    assert (title, header[:4], first) == (
        ["Our labels"],
        ["Task", "score", "ticket", "labeller"],
        ["other-1", "0,5", "OPS-7", "Cy"],
    )


def test_a_person_marks_a_task_as_wrong_and_a_stopped_viewer_says_so(story, tmp_path, page):
    run = shutil.copytree(story / "shorter", tmp_path / "run")
    with viewing(run) as url:
        page.goto(url)
        page.get_by_role("link", name="An example").click()
        expect(page.locator("[data-to=label]")).to_have_count(0)  # It has no rubric.
        page.get_by_text("Is the task itself wrong?").click()
        page.fill("[name=labeller]", "Ann")
        page.get_by_role("button", name="Mark").click()
        expect(page.locator(".trial")).to_contain_text("Ann marked this task as wrong")
        page.locator("nav .brand").click()
        expect(page.locator("#groups-0")).to_contain_text("3 trials failed a task that a person has marked as wrong")
        page.evaluate(
            "() => { window.fetch = () => Promise.reject(new TypeError()); }"
        )  # As a closed port does, less the console's line.
        expect(page.locator("#stopped")).to_contain_text("worktrial view")
        expect(page.locator("#stopped")).to_be_visible()


def test_an_unfinished_run_claims_no_real_gap(tmp_path):
    run = tmp_path / "run"
    api.run("operations", ["reference", "idle"], run, each=1, k=1)
    assert "the gap is real" in worktrial("report", run, "--json").json["decision"]["headline"]
    lines = (run / "verdicts.jsonl").read_bytes().splitlines(keepends=True)
    (run / "verdicts.jsonl").write_bytes(b"".join(lines[:-1]))
    decision = worktrial("report", run, "--json", expect=3).json["decision"]
    assert decision["headline"].startswith("So far, after 69 of 70 trials") and decision["real"] is False


def test_a_funnels_example_opens_its_session_with_the_reason(story, page):
    page.goto((story / "suite.work/funnel.html").as_uri())
    page.locator("#funnel summary").first.click()
    page.locator("#funnel details a").first.click()
    expect(page.locator(".why")).to_contain_text("Dropped at outcome")
    expect(page.locator(".user").first).to_contain_text("FW-2102")


def test_nothing_overflows_a_phone(company_run, story, page):
    page.set_viewport_size({"width": 360, "height": 740})
    report, too_wide = (company_run / "report.html").as_uri(), "e => e.scrollWidth > e.clientWidth + 1"
    others = [
        (story / name).as_uri() for name in ("report.html", "suite.work/funnel.html", "suite.work/examples/1.html")
    ]
    for address in (report, f"{report}#trials", f"{report}#trial/0.4.0.1/0.0.0.1", *others):
        page.goto(address)
        page.wait_for_function("document.querySelector('#stage:not([hidden]) h1') || !location.hash.includes('/')")
        assert page.locator("html, .scroll").evaluate_all(f"all => all.filter({too_wide}).length") == 0, address


def test_back_returns_to_the_place_and_the_link_that_was_left(company_run, page):
    page.goto((company_run / "report.html").as_uri())
    for links in (".grid .mark", ".trials td:first-child a"):
        link = page.locator(links).last
        link.focus()
        top = page.evaluate("scrollY")
        page.keyboard.press("Enter")
        expect(page.locator(".trial h1")).to_be_visible()
        page.go_back()
        expect(link).to_be_focused()
        assert page.evaluate("scrollY") == top > 0
        page.locator("nav .apart").click()


def test_the_keyboard_reaches_every_address_that_the_mouse_does(company_run, story, page):
    for file in (company_run / "report.html", story / "report.html"):
        page.goto(file.as_uri())
        addresses = "all => all.map(link => link.getAttribute('href'))"
        by_mouse = set(page.locator("#overview a[href]").evaluate_all(addresses))
        assert by_mouse == set(page.locator("#overview a[href]:not([tabindex='-1'])").evaluate_all(addresses))
