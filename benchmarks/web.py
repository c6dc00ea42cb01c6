"""The CPU and memory of web trials, beside a bare Playwright script that makes the same clicks.

Each side is a whole process tree, start-up included. The bare script's pages come from a `serve` that is not counted, and
it reads no page, records nothing and grades nothing. Its Chromium has the same flags.
"""

import asyncio
import json
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import fmean

import psutil

TRIALS, ROUNDS, AT_ONCE, MOST = 16, 2, (1, 8), 1.5
STEPS = (
    ("link", "Helpdesk", None),
    ("textbox", "Search words", "payout"),
    ("button", "Search", None),
    ("link", "CRM", None),
    ("link", "Opportunities", None),
    ("link", "Next page", None),
    ("link", "Tracker", None),
    ("link", "New issue", None),
    ("combobox", "Project", "OPS"),
    ("textbox", "Summary", "Payouts are late"),
    ("button", "Submit", None),
    ("link", "Add comment", None),
    ("textbox", "Comment", "Seen twice today."),
    ("button", "Submit", None),
)
TASK = """prompt: Raise an issue about late payouts, and comment on it.
setting: {company: {}}
checks:
  - {kind: state, table: issues, where: {summary: Payouts are late}, count: 1}
  - {kind: state, table: issue_comments, where: {body: Seen twice today.}, count: 1}
"""


def as_trials(at_once):
    import worktrial

    def agent(message, trial):
        for _, name, text in STEPS:
            if text:
                trial.call("browser_type", target=name, text=text)
            else:
                trial.call("browser_click", target=name)
        return "Done."

    with tempfile.TemporaryDirectory() as folder:
        (task := Path(folder, "suite/issue")).mkdir(parents=True)
        (task / "task.yaml").write_text(TASK)
        run = worktrial.run(task.parent, agent, Path(folder, "run"), tools="web", k=TRIALS, concurrency=at_once)
        assert run["results"][0]["pass_rate"] == 1


async def bare(at_once, facts, flags):
    from playwright.async_api import async_playwright

    async def one():
        async with room, await browser.new_context(viewport={"width": 1280, "height": 800}) as context:
            login = {"user": facts["email"], "password": facts["passwords"][facts["email"]]}
            await context.request.post(facts["web"] + "sign-in", form=login, max_redirects=0)
            page = await context.new_page()
            await page.goto(facts["web"])
            for role, name, text in STEPS:
                control = page.get_by_role(role, name=name, exact=True)
                await (control.fill(text) if text else control.click())

    room = asyncio.Semaphore(at_once)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        await asyncio.gather(*(one() for _ in range(TRIALS)))
        await browser.close()


def cost(*words):
    """CPU seconds and peak megabytes. Memory is the proportional set size, which counts shared pages once."""
    root = psutil.Popen([sys.executable, "-m", "benchmarks.web", *map(str, words)], stderr=subprocess.DEVNULL)
    seconds, peak, samples = {}, 0, 0
    while root.poll() is None:
        held, samples = 0, samples + 1
        with suppress(psutil.Error):
            for process in (root, *root.children(recursive=True)):
                with suppress(psutil.Error):
                    seconds[process.pid] = sum(process.cpu_times()[:2])
                    held += process.memory_full_info().pss if samples % 10 == 0 else 0
        peak = max(peak, held)
        time.sleep(0.05)
    assert root.returncode == 0, f"{words[0]} failed"
    return sum(seconds.values()), peak / (1 << 20)


def mean_of(costs):
    return [fmean(each) for each in zip(*costs, strict=True)]


def main():
    from worktrial.web.browser.chromium import LEAN

    worst = 0
    serve = [sys.executable, "-m", "worktrial", "serve", "--json"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            facts = server.stdout.readline().decode()
            for at_once in AT_ONCE:
                # In turns, since a machine's speed drifts.
                rounds = [(cost("trials", at_once), cost("bare", at_once, facts, *LEAN)) for _ in range(ROUNDS)]
                ours, theirs = map(mean_of, zip(*rounds, strict=True))
                cpu, memory = ours[0] / theirs[0], ours[1] / theirs[1]
                worst = max(worst, cpu, memory)
                print(
                    f"{TRIALS} trials of {len(STEPS)} actions, {at_once} at once: "
                    f"CPU a trial {ours[0] / TRIALS:.2f} s against {theirs[0] / TRIALS:.2f} s ({cpu:.2f} times); "
                    f"peak memory {ours[1]:.0f} MB against {theirs[1]:.0f} MB ({memory:.2f} times)"
                )
        finally:
            server.terminate()
    sys.exit(f"More than {MOST} times." if worst > MOST else 0)


if __name__ == "__main__":
    if sys.argv[1:2] == ["trials"]:
        as_trials(int(sys.argv[2]))
    elif sys.argv[1:2] == ["bare"]:
        asyncio.run(bare(int(sys.argv[2]), json.loads(sys.argv[3]), sys.argv[4:]))
    else:
        main()
