"""What runs and grades trials, in this process or another. It writes nothing."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from worktrial.agents.hosting import Hosting
from worktrial.agents.outside.driver import Driver
from worktrial.agents.variants import Prompt
from worktrial.formats.record import digest
from worktrial.formats.run_folder import AgentEntry
from worktrial.formats.settings import Settings
from worktrial.formats.skill import Skill
from worktrial.formats.suite import Suite
from worktrial.formats.trace import Trace, Trial
from worktrial.formats.trace_journal import split
from worktrial.formats.verdict import Verdict
from worktrial.grading.verdicts import grade
from worktrial.llm.pacing import Budget
from worktrial.runner.agent_factory import AgentFactory, ready_agents
from worktrial.runner.company_trials import prepare
from worktrial.runner.options import RunOptions
from worktrial.runner.resources import TrialResources
from worktrial.runner.trial import run_trial

_SHAPING = ("live_writes", "operator", "world", "fresh_days")
_SANDBOX_BOUNDS = ("image", "memory_mb", "processes", "output_mb", "disk_mb", "command_seconds")


@dataclass(frozen=True)
class Setup:
    """All that a worker is sent. It reads keys from its own environment."""

    suite: Suite
    agents: Sequence[str]
    settings: Settings
    options: RunOptions
    skills: Sequence[Skill] = ()
    hidden: Sequence[Path] = ()
    """Folders that no sandbox shows."""
    prompts: Sequence[Prompt | None] = (None,)
    functions: Mapping[str, Driver] = field(default_factory=dict)
    """Agents that are callables of this process, by name."""


@dataclass(frozen=True, slots=True)
class Done:
    """A trial's record, already serialised, so that the coordinator only appends."""

    trace: bytes
    verdict: bytes
    """Without `trace_offset`, which only the coordinator knows."""
    passed: bool | None
    cost_usd: float
    halted: str | None = None
    blobs: dict[str, bytes] = field(default_factory=dict)
    """The contents of the trial's artifacts, by hash."""
    undecided: bool = False

    @staticmethod
    def of(trace: Trace, verdict: Verdict, halted: str | None = None) -> "Done":
        trace, blobs = split(trace)
        lines = trace.model_dump_json().encode(), verdict.model_dump_json(exclude={"trace_offset"}).encode()
        return Done(*lines, verdict.passed, verdict.spent, halted, blobs, verdict.is_undecided)


class WorkerPool(Protocol):
    """One worker, or many behind one front."""

    async def open(self) -> list[AgentEntry]:
        """Get ready, and say who the agents are. Raises InputError for what would break every trial."""

    async def perform(self, trials: Sequence[Trial], spent: float) -> list[Done]:
        """Run these one after another. `spent` is what the whole run has cost so far."""

    async def close(self) -> None: ...


class Worker:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.tasks = {task.id: task for task in setup.suite.tasks}
        self.factory = AgentFactory(setup.settings, Budget(setup.options.max_cost))
        self.factory.functions = setup.functions
        self.resources = TrialResources(setup.suite, setup.options, setup.settings)
        self.hosting = Hosting(setup.settings.sandbox, setup.options.sandbox, setup.suite.tasks, setup.hidden)

    async def open(self) -> list[AgentEntry]:
        options = self.setup.options
        prepare(self.setup.suite, options, self.setup.settings)
        await self.resources.open()
        setup = self.setup
        self.agents = await ready_agents(setup.agents, self.factory, self.hosting, setup.skills, setup.prompts)
        self.resources.user_model = self.factory.model(options.user_model) if options.user_model else None
        if options.operator == "terminal":
            from worktrial.people.terminal_operator import TerminalOperator

            self.resources.operator = TerminalOperator()
        return [_in_its_setting(agent.entry, self.setup) for agent in self.agents.values()]

    async def perform(self, trials: Sequence[Trial], spent: float) -> list[Done]:
        self.factory.budget.spent = max(self.factory.budget.spent, spent)
        records = []
        for trial in trials:
            task = self.tasks[trial.task]
            trace = await run_trial(trial, task, self.agents[trial.agent], self.resources)
            # Opening files can take seconds, which must not stall the other trials.
            verdict = await asyncio.to_thread(grade, task, trace) if trace.artifacts else grade(task, trace)
            records.append(Done.of(trace, verdict, self.resources.halted))
        return records

    async def close(self) -> None:
        await self.hosting.close()
        await self.resources.close()
        await self.factory.close()


def _in_its_setting(entry: AgentEntry, setup: Setup) -> AgentEntry:
    """Trials under other bounds, or with real writes or a real operator, must not join under one name."""
    shaping = {key: value for key, value in setup.options.data().items() if key in _SHAPING}
    if setup.settings.renames:
        shaping["renames"] = setup.settings.renames.data()
    if not entry.scripted:
        shaping |= {key: value for key, value in setup.settings.sandbox.data().items() if key in _SANDBOX_BOUNDS}
    return entry.model_copy(update={"hash": digest([entry.hash, shaping])}) if shaping else entry
