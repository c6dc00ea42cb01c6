"""The tutorial's story from start to end, and then the main job on harder sample logs with scripted agents."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import as_file, files
from pathlib import Path

from worktrial.agents.outside.in_process import InProcess
from worktrial.analysis.runs import Run
from worktrial.formats.log_settings import AnonymiseSettings
from worktrial.formats.settings import Settings
from worktrial.jobs.compare import Compared, compare
from worktrial.jobs.mine import Mined, mine
from worktrial.jobs.refund_desk.desk import answer
from worktrial.jobs.report import write_report
from worktrial.jobs.run import Finished, run
from worktrial.jobs.suites import open_suite
from worktrial.runner.options import RunOptions

_SETTINGS = Settings(anonymise=AnonymiseSettings(ner=False))
_PROMPTS = {"before": "prompt.md", "shorter": "shorter.md", "fixed": "prompt.md"}


@dataclass(frozen=True)
class Story:
    mined: Mined
    broken: Run
    red: Compared
    green: Compared
    report: Path


def story(folder: Path) -> Story:
    """An agent's prompt is shortened, the gate goes red, and the lost line is put back."""
    desk, runs = files("worktrial.jobs.refund_desk"), {}
    with as_file(desk / "logs.jsonl") as logs:
        mined = mine([logs], folder / "suite", _SETTINGS)
    suite, agent = open_suite(folder / "suite"), {"desk": InProcess("desk", answer)}
    for name, prompt in _PROMPTS.items():
        with as_file(desk / prompt) as file, _without_warnings():
            runs[name] = run(
                suite, ["desk"], folder / name, Settings(), RunOptions(prompts=(str(file),)), functions=agent
            ).run
    write_report([runs["before"], runs["shorter"]], folder / "report.html")
    red, green = (compare(folder / "before", folder / name) for name in ("shorter", "fixed"))
    return Story(mined, runs["shorter"], red, green, folder / "report.html")


@contextmanager
def _without_warnings() -> Iterator[None]:
    """The usual one, that an agent outside a sandbox may reach production, does not hold for this agent."""
    logging.disable(logging.WARNING)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def demo(folder: Path) -> tuple[Mined, Finished]:
    with as_file(files("worktrial.jobs") / "sample-logs.jsonl") as logs:
        mined = mine([logs], folder / "suite", _SETTINGS)
    agents = ["reference", "sloppy", "idle"]
    return mined, run(open_suite(folder / "suite"), agents, folder / "run", Settings(), RunOptions())
