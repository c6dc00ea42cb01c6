"""Run agents on a suite, or go on with a run."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from os.path import relpath
from pathlib import Path

from worktrial.agents.outside.driver import Driver
from worktrial.analysis.runs import Run
from worktrial.formats.errors import InputError
from worktrial.formats.run_folder import RunFolder
from worktrial.formats.settings import Settings
from worktrial.formats.suite import Suite
from worktrial.gateway.faults.profiles import with_profiles
from worktrial.grading.checks.python import allow_checks
from worktrial.jobs.live_tools import with_live_tools
from worktrial.jobs.report import refresh_report
from worktrial.jobs.skills import held_out, read_skills
from worktrial.jobs.upgrades import check_names, read_prompts
from worktrial.report.progress import showing_progress
from worktrial.runner.company_trials import name_tasks_without_pages
from worktrial.runner.coordinator import Progress, coordinate, pool_for
from worktrial.runner.options import RunOptions
from worktrial.runner.plan import Plan, enter, withdraw_unstarted
from worktrial.runner.regrading import opened_judge, settle
from worktrial.runner.worker import Setup


@dataclass(frozen=True)
class Finished:
    run: Run
    halted: str | None
    """Why the run stopped before its last trial."""

    @property
    def warnings(self) -> list[str]:
        if self.halted:
            return [f"Stopped: {self.halted}. Mend that, then repeat the command to go on."]
        has_errors = any(result.errors for result in self.run.results)
        return ["Repeat the command to retry the errors."] if has_errors else []


def run_showing_progress(
    suite: Suite,
    agents: Sequence[str],
    output: Path | None,
    settings: Settings,
    options: RunOptions,
    functions: Mapping[str, Driver] | None = None,
) -> Finished:
    if output is None:
        raise InputError("a run needs a folder. Give one with -o, or add --dry-run.")
    if options.operator == "terminal":  # A bar would write over what the operator types.
        return run(suite, agents, output, settings, options, functions=functions)
    with showing_progress() as on_progress:
        return run(suite, agents, output, settings, options, on_progress, functions)


def run(
    suite: Suite,
    agents: Sequence[str],
    output: Path,
    settings: Settings,
    options: RunOptions,
    on_progress: Callable[[Progress], None] = lambda _: None,
    functions: Mapping[str, Driver] | None = None,
) -> Finished:
    unproven = next((task.id for task in suite.tasks if task.reference is None), None)
    if unproven and (follower := next((name for name in agents if name in ("reference", "sloppy")), None)):
        raise InputError(f"{follower} follows a task's reference, and {unproven} has none. Add one, or use --task.")
    allow_checks(options.allow_checks, suite.tasks)  # This process grades too, where workers run the trials.
    suite = with_profiles(suite, options.faults)
    folder = RunFolder(output)
    suite, skills = with_live_tools(suite, settings, options), read_skills(options.skills)
    suite, hidden = held_out(suite, skills), [output.resolve(), *filter(None, [suite.folder])]

    check_names(suite, settings, agents)
    name_tasks_without_pages(suite, options)
    prompts = read_prompts(options.prompts)
    early = None
    if options.stop_early:
        from worktrial.jobs.early_stop import EarlyStop

        early = EarlyStop(options.stop_early, folder)

    async def run_all() -> Finished:
        pool = pool_for(Setup(suite, agents, settings, options, skills, hidden, prompts, functions or {}))
        judging = AsyncExitStack()
        try:
            if not (entries := await pool.open()):
                raise InputError("no worker could be started. Run without --workers or --cluster to see why.")
            typed = (relpath(suite.folder) if suite.folder else suite.name, *options.as_flags())
            plan = Plan(suite, entries, options.conditions, options.k, options.seed, options.user_model, typed)
            if early:
                early.check(plan)
                plan = replace(plan, sequential=early.plan_for(plan.k))
            judge = await judging.enter_async_context(opened_judge(options.judge, folder, settings, options.max_cost))
            with folder.writing():
                before = folder.manifest() if folder.exists() else None
                enter(plan, folder)
                for rounds in early.stages(plan.k) if early else [range(1, plan.k + 1)]:
                    try:
                        progress = await coordinate(plan, folder, pool, options, on_progress, rounds)
                    except InputError:
                        withdraw_unstarted(folder, before)
                        raise
                    await settle(folder, judge, ungraded=progress.ungraded)
                    if progress.halted or (early and early.stops(rounds[-1], plan.k)):
                        break
                return Finished(refresh_report(folder), progress.halted)
        finally:
            await pool.close()
            await judging.aclose()

    return asyncio.run(run_all())
