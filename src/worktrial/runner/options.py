"""All that a run can be told, as data that another process can be sent."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Literal

from pydantic import Field

from worktrial.backends.tiers import has_pages
from worktrial.formats.interface import REDESIGN
from worktrial.formats.record import Record, as_list
from worktrial.formats.task import Task
from worktrial.formats.trace import Condition

_FLAGS = {
    "k": "-k",
    "seed": "--seed",
    "judge": "--judge",
    "user_model": "--user-model",
    "sandbox": "--sandbox",
    "skills": "--skill",
    "prompts": "--prompt",
    "world": "--world",
    "work": "--work",
    "allow_checks": "--allow-checks",
    "fresh_days": "--fresh-days",
}


class RunOptions(Record):
    k: int = Field(default=3, ge=1, le=100_000)
    seed: int = 0
    scales: tuple[int, ...] = (1,)
    tools: tuple[str, ...] = ("curated",)
    faults: tuple[str, ...] = ("none",)
    judge: str | None = None
    user_model: str | None = None
    operator: Literal["scripted", "terminal"] = "scripted"
    sandbox: Literal["bubblewrap", "docker", "podman", "opensandbox", "none"] | None = None
    """None for the platform's default."""
    skills: tuple[str, ...] = ()
    prompts: tuple[str, ...] = ()
    world: str | None = None
    """The team's own system, which answers in place of the recording."""
    work: str | None = None
    """Where an anonymised suite's pseudonyms are, if not in SUITE.work."""
    allow_checks: tuple[str, ...] = ()
    stop_early: str | None = None
    """The baseline against which the gate is asked after each round."""
    fresh_days: bool = False
    """Start each working day of a task with an empty context."""
    live_writes: bool = False
    """Send writes to the user's own servers, one trial at a time."""
    concurrency: int = Field(default=16, ge=1, le=10_000)
    workers: int | None = Field(default=None, ge=1, le=256)
    cluster: str | None = None
    max_cost: float | None = Field(default=None, ge=0)

    def as_flags(self) -> Iterator[str]:
        """Those that shape a trial, but for its condition."""
        given = self.data()
        for name, flag in _FLAGS.items():
            values = as_list(given.get(name, []))
            for value in values:
                yield from [flag] if value is True else [flag, str(value)]

    @property
    def conditions(self) -> list[Condition]:
        combinations = dict.fromkeys(product(self.scales, self.tools, self.faults))
        every = [Condition(scale=scale, tools=tools, faults=faults) for scale, tools, faults in combinations]
        if not any(map(has_pages, self.tools)):
            return every
        # A tier without pages would only repeat its trials under `none`.
        return [each for each in every if each.faults != REDESIGN or has_pages(each.tools)]


def open_to(task: Task, conditions: Iterable[Condition]) -> list[Condition]:
    """Only the company has pages. Any other task would be filed under a browser that it never met."""
    return [each for each in conditions if task.setting.company or not has_pages(each.tools)]
