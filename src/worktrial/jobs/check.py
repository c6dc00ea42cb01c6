"""Prove a suite's tasks."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from worktrial.formats.session import Skipped
from worktrial.formats.settings import Settings
from worktrial.formats.suite import Suite
from worktrial.grading.rubrics import without_rubrics
from worktrial.jobs.collecting import collecting_rarely
from worktrial.jobs.documents import DONE, UNSOUND
from worktrial.jobs.live_tools import with_live_tools
from worktrial.jobs.logs import no_sessions
from worktrial.jobs.upgrades import check_names
from worktrial.logs.reading import read_sessions
from worktrial.mining.drift import Stale, stale_tasks
from worktrial.report.terminal import warn_of_skipped
from worktrial.runner.agreement import disagreement
from worktrial.runner.company_trials import check_conditions
from worktrial.runner.options import RunOptions
from worktrial.runner.proving import prove
from worktrial.runner.resources import TrialResources


@dataclass(frozen=True)
class Unsound:
    task: str
    reason: str


@dataclass
class Checked:
    tasks: int = 0
    unsound: list[Unsound] = field(default_factory=list)
    unproven: list[str] = field(default_factory=list)
    mutants: int = 0
    mutants_caught: int = 0
    stale: list[Stale] = field(default_factory=list)
    """Tasks that no longer match today's logs, where those were given."""
    disagreements: list[Unsound] = field(default_factory=list)
    """Tasks on which the team's own world, where one was given, answers otherwise than the log."""

    @property
    def exit_code(self) -> int:
        return UNSOUND if self.unsound or self.stale or self.disagreements else DONE


def check(
    suite: Suite, options: RunOptions | None = None, settings: Settings | None = None, against: Sequence[Path] = ()
) -> Checked:
    """`against` are logs, with which the tasks are compared too."""
    # Mutants make wrong writes on purpose, so none is ever sent to a live server. A world is a copy.
    options = (options or RunOptions()).model_copy(update={"live_writes": False})
    suite = with_live_tools(suite, settings or Settings(), options)
    check_names(suite, settings or Settings())
    checked = Checked(
        tasks=len(suite.tasks),
        stale=_stale(suite, against, settings or Settings()) if against else [],
        unproven=[task.id for task in suite.tasks if (task.reference is None or without_rubrics(task) is None)],
    )
    resources = TrialResources(suite, options, settings or Settings())

    check_conditions(resources.options, suite, resources.settings)

    async def prove_all() -> None:
        try:
            await resources.open()
            for task in suite.tasks if options.world else ():
                if reason := await disagreement(task, resources):
                    checked.disagreements.append(Unsound(task.id, reason))
            for condition in resources.options.conditions:
                under = ", ".join(f"{key} {value}" for key, value in condition.data().items())
                for task in suite.tasks:
                    proof = await prove(task, resources, condition)
                    checked.mutants += proof.mutants
                    checked.mutants_caught += proof.caught
                    if proof.fault:
                        checked.unsound.append(
                            Unsound(task.id, ": ".join(filter(None, [under, proof.fault, proof.detail])))
                        )
        finally:
            await resources.close()

    with collecting_rarely():
        asyncio.run(prove_all())
    return checked


def _stale(suite: Suite, paths: Sequence[Path], settings: Settings) -> list[Stale]:
    skipped: list[Skipped] = []
    sessions = read_sessions(paths, skipped, settings.logs)
    if (first := next(sessions, None)) is None:
        raise no_sessions(paths, skipped)
    stale = list(stale_tasks(suite, chain([first], sessions), settings.tools, settings.renames))
    warn_of_skipped(skipped)
    return stale
