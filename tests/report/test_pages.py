import json
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

from tests.support.command import argv, environment, worktrial
from tests.support.outcomes import outcomes
from tests.support.refund import REFUND
from worktrial.formats.labels import read_labels
from worktrial.jobs.report import load_runs, report_text

MARKUP = Path(__file__).with_name("markup.txt").read_text().strip()


@contextmanager
def viewing(*runs):
    with subprocess.Popen(
        argv("view", *runs, "--no-open", "--json"), stdout=subprocess.PIPE, env=environment()
    ) as viewer:
        try:
            yield json.loads(viewer.stdout.readline())["url"]
        finally:
            viewer.terminate()


def test_the_leaderboard_leads_to_a_failed_check_and_to_two_trials_side_by_side(demo, page):
    page.goto((demo / "run/report.html").as_uri())
    expect(page.locator("#overview h1")).to_contain_text("reference (scripted)")
    failures = page.locator(".leaderboard tr", has_text="sloppy").locator("a.failures")
    promised = int(failures.inner_text().split()[0])
    failures.click()
    expect(page.locator(".trials tbody tr")).to_have_count(promised)
    page.locator(".trials tr", has_text="duplicate").first.locator("a").first.click()
    expect(page.locator(".check-failed .evidence").first).to_contain_text("made again")
    page.locator(".check-failed .show").first.click()
    expect(page.locator(".event.blamed").first).to_be_focused()
    page.select_option("#beside", index=1)
    expect(page.locator(".pair h1")).to_contain_text(["Failed", "Passed"])


def test_the_keyboard_reaches_trials_search_and_the_theme_and_print_is_light(demo, page):
    page.goto((demo / "run/report.html").as_uri())
    paper = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(paper)
    for key in ("t", "j", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".trials tbody tr").first).to_be_visible()
    for key in ("j", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".trial .eyebrow")).to_contain_text("trial 1")
    page.keyboard.press("j")
    expect(page.locator(".trial .eyebrow")).to_contain_text("trial 2")
    page.keyboard.press("/")
    expect(page.locator("[name=q]")).to_be_focused()
    page.keyboard.type("nowhere at all\n")
    expect(page.locator("#found")).to_contain_text("0 trials")
    assert page.evaluate(paper) != light
    page.emulate_media(media="print")
    assert page.evaluate(paper) == light


def test_every_section_of_a_company_run_is_there_and_every_figure_leads_to_trials(tmp_path, page):
    conditions = ("--scale", "1,2", "--tools", "curated,cli", "--faults", "none,harsh", "-k", 2)
    tasks = ("--task", "refund_approval-1", "--task", "wrong_escalation-1")
    worktrial(
        "run", "operations", "--agent", "reference", "--agent", "idle", *tasks, *conditions, "-o", tmp_path / "run"
    )
    page.goto((tmp_path / "run/report.html").as_uri())
    for title in (
        "Data scale",
        "Tool tiers",
        "Recovery by fault",
        "Control failures",
        "looked before writing",
        "By ability",
    ):
        expect(page.locator("#overview")).to_contain_text(title)
    empty = """[...document.querySelectorAll(".matrix a[href^='#trials'], .chart a, .results a")]
        .map((link) => link.getAttribute("href"))
        .filter((href) => trials(Object.fromEntries(new URLSearchParams(href.split("?")[1]))).next().done)"""
    assert page.evaluate(empty) == []
    page.locator("#faults-0 a[href*=met]").first.click()
    page.locator(".trials a").first.click()
    expect(page.locator(".chip.fault").first).to_be_visible()
    expect(page.locator(".diff").first).to_be_visible()


def test_a_trace_full_of_markup_stays_text_in_the_file_and_in_the_viewer(marked_up, page):
    with viewing(marked_up) as url:
        for address in ((marked_up / "report.html").as_uri(), url):
            page.goto(address)
            page.locator(".leaderboard tr", has_text="onerror").locator("a.failures").click()
            page.locator(".trials a").first.click()
            expect(page.locator(".event.agent .words").first).to_have_text(MARKUP)
            expect(page.locator(".artifact pre").first).to_have_text(MARKUP)
            assert page.evaluate("[typeof ran, document.images.length, document.scripts.length]") == ["undefined", 0, 2]
            with page.expect_download() as download:
                page.locator(".artifact a").first.click()
            assert download.value.path().read_text() == MARKUP


def test_the_viewer_searches_traces_saves_labels_and_follows_a_growing_run(marked_up, tmp_path, page):
    run = shutil.copytree(marked_up, tmp_path / "run")
    with viewing(run) as url:
        page.goto(f"{url}#trials?q=SHALL+i+refund")
        expect(page.locator(".trials tbody tr")).to_contain_text(["reference", "reference"])
        page.locator(".trials a").first.click()
        for score in ("0.25", "0.75"):
            said = {"score": score, "note": "=1+1", "labeller": "Ann"}
            address = page.locator(".trial").get_attribute("data-address")
            assert page.request.post(f"{url}label/{address}", data=said).ok
        (label,) = read_labels(run / "labels.csv")
        assert (label.score, label.trial["agent"], label.trial["trial"]) == (0.75, "reference", "1")
        assert "'=1+1" in (run / "labels.csv").read_text()
        worktrial("run", REFUND, "--agent", "idle", "-o", run)
        page.locator("#refresh").click()
        expect(page.locator("nav")).to_contain_text("All 7 trials")
        refused = {
            421: Request(url, headers={"Host": "example.test"}),
            415: Request(f"{url}label/0.0.0.1", b'{"score": "1"}', {"Content-Type": "text/plain"}),
            422: Request(f"{url}label/0.0.0.1", b'{"score": "7"}', {"Content-Type": "application/json"}),
            404: Request(f"{url}artifact/0.0.0.1/9"),
        }
        for status, request in refused.items():
            with pytest.raises(HTTPError, match=str(status)):
                build_opener(ProxyHandler({})).open(request)


def test_runs_of_one_agent_give_a_trend_and_only_the_latest_is_ranked(tmp_path):
    old, new = outcomes(tmp_path / "may.csv", a=["ppp"] * 14), outcomes(tmp_path / "june.csv", a=["pff"] * 14)
    html = report_text(load_runs([old, new]), "html")
    assert "Trend across runs" in html
    assert "regressed, −66.7" in html
    assert "a passes 33% of its trials" in html
