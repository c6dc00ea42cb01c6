"""Which trials a command asks for, and how they join those that a run folder already holds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from importlib.metadata import version

from worktrial.formats.errors import InputError
from worktrial.formats.record import digest
from worktrial.formats.run_folder import AgentEntry, Cell, RunFolder, RunManifest, Sequential, StoredTask
from worktrial.formats.suite import Suite
from worktrial.formats.trace import Condition, Trial
from worktrial.runner.options import open_to


@dataclass(frozen=True)
class Plan:
    suite: Suite
    agents: Sequence[AgentEntry]
    conditions: Sequence[Condition]
    k: int
    seed: int
    user_model: str | None = None
    arguments: tuple[str, ...] = ()
    sequential: Sequential | None = None

    def __len__(self) -> int:
        return sum(map(len, self.conditions_of.values())) * len(self.agents) * self.k

    @cached_property
    def hashes(self) -> dict[str, str]:
        return {task.id: self.suite.hash_of(task) for task in self.suite.tasks}

    @cached_property
    def conditions_of(self) -> dict[str, list[Condition]]:
        return {task.id: list(map(task.under, open_to(task, self.conditions))) for task in self.suite.tasks}

    @property
    def fault_profiles(self) -> dict[str, str]:
        return {name: digest(profile.data()) for name, profile in self.suite.fault_profiles.items()}

    def trials(self, skip: Callable[[str, str, Condition, int], bool], rounds: range | None = None) -> Iterator[Trial]:
        """Round by round, so that a run cut short covers every agent and task alike."""
        for number in rounds or range(1, self.k + 1):
            for task, task_hash in self.hashes.items():
                for condition in self.conditions_of[task]:
                    for agent in (a for a in self.agents if not skip(a.name, task, condition, number)):
                        yield Trial(
                            agent=agent.name,
                            agent_hash=agent.hash,
                            task=task,
                            task_hash=task_hash,
                            condition=condition,
                            number=number,
                        )


def enter(plan: Plan, folder: RunFolder) -> None:
    """Start the run or extend it. Whatever would mix unlike trials under one name is refused."""
    created = datetime.now(UTC).isoformat(timespec="seconds")
    fresh = RunManifest(
        worktrial=version("worktrial"),
        suite=plan.suite.name,
        seed=plan.seed,
        created=created,
        user_model=plan.user_model,
    )
    old = folder.manifest() if folder.exists() else fresh
    stored = folder.stored_tasks()
    if change := _change(plan, old, stored):
        if any(verdict.stands for _, verdict in folder.verdicts.read()):
            raise InputError(f"{change} since this run began. Give a new folder with -o, or undo that.", folder.path)
        old, stored = fresh, {}  # Every trial was an error, so a mended setting may start afresh.
        for journal in (folder.verdicts, folder.traces, folder.tasks):
            journal.path.unlink(missing_ok=True)
    agents = {agent.name: agent for agent in (*old.agents, *plan.agents)}
    cells = {(cell.agent, cell.condition): dict(cell.trials) for cell in old.cells}
    for agent in plan.agents:
        for task_id, conditions in plan.conditions_of.items():
            for condition in conditions:
                trials = cells.setdefault((agent.name, condition), {})
                trials[task_id] = max(plan.k, trials.get(task_id, 0))
    planned = tuple(
        Cell(agent=agent, condition=condition, trials=trials) for (agent, condition), trials in cells.items()
    )
    profiles = old.fault_profiles | plan.fault_profiles
    grown = {"agents": tuple(agents.values()), "cells": planned, "fault_profiles": profiles}
    folder.write_manifest(
        old.model_copy(update=grown | {"arguments": plan.arguments, "sequential": plan.sequential or _gone_on(old)})
    )
    for task in plan.suite.tasks:
        if task.id not in stored or stored[task.id].task != task:
            folder.tasks.append(StoredTask(hash=plan.hashes[task.id], task=task))


def _gone_on(old: RunManifest) -> Sequential | None:
    """A run that goes on after it has been looked at has still spent those looks."""
    return old.sequential and Sequential(baseline=old.sequential.baseline, k=old.sequential.k, rounds=old.sequential.k)


def withdraw_unstarted(folder: RunFolder, before: RunManifest | None) -> None:
    """After a bad key or model name, forget the agents that this command added and that have no trial."""
    manifest = folder.manifest()
    kept = {verdict.agent for _, verdict in folder.verdicts.read()}
    if before:
        kept.update(agent.name for agent in before.agents)
    agents = tuple(agent for agent in manifest.agents if agent.name in kept)
    cells = tuple(cell for cell in manifest.cells if cell.agent in kept)
    folder.write_manifest(manifest.model_copy(update={"agents": agents, "cells": cells}))


def _change(plan: Plan, old: RunManifest, stored: dict[str, StoredTask]) -> str | None:
    if old.seed != plan.seed:
        return f"the seed has changed from {old.seed}"
    if old.user_model != plan.user_model:
        return f"the user model has changed from {old.user_model or 'none'}"
    for name, profile in plan.fault_profiles.items():
        if old.fault_profiles.get(name, profile) != profile:
            return f"the fault profile {name} has changed"
    hashes = {agent.name: agent.hash for agent in old.agents}
    code = {agent.name: agent.code for agent in old.agents if agent.code}
    for agent in plan.agents:
        if code.get(agent.name, agent.code) != agent.code:
            return f"the code or prompt of {agent.name} has changed"
        if hashes.get(agent.name, agent.hash) != agent.hash:
            return f"the settings of {agent.name} have changed"
    for task, task_hash in plan.hashes.items():
        if task in stored and stored[task].hash != task_hash:
            return f"the task {task} has changed"
    return None
