"""What a trial in the company needs before it starts. The company is imported only for tasks that have it."""

import logging

from worktrial.backends.tiers import check_tier, has_pages
from worktrial.company.errors import NotFoundError
from worktrial.formats.company import FINISH
from worktrial.formats.errors import InputError, unknown
from worktrial.formats.faults import WAIT
from worktrial.formats.settings import Settings
from worktrial.formats.suite import Suite
from worktrial.formats.task import Task
from worktrial.gateway.faults.profiles import fault_profile
from worktrial.runner.options import RunOptions


def prepare(suite: Suite, options: RunOptions, settings: Settings) -> None:
    """Refuse a condition that cannot be served, and build each company now, so that no trial's time pays for it."""
    check_conditions(options, suite, settings)
    for task in suite.tasks:
        if task.setting.company:
            _build_company(task, options)


def _build_company(task: Task, options: RunOptions) -> None:
    from worktrial.company.building import database
    from worktrial.company.setup import company_for
    from worktrial.scenarios.keys import varies_at

    place = task.setting.company
    assert place
    for scale in options.scales:
        database(options.seed if place.seed is None else place.seed, scale)
        if not place.records:
            company_for(place, scale, options.seed)
        if task.origin.kind != "generated" and varies_at(task, scale):
            raise InputError(
                f"the key of {task.id} differs at scale {scale}. Bound it by state or date, or use --scale 1."
            )


def check_conditions(options: RunOptions, suite: Suite, settings: Settings) -> None:
    for tier in options.tools:
        check_tier(tier, settings)
    has_interface = any(map(has_pages, options.tools)) and any(task.setting.company for task in suite.tasks)
    for name in options.faults:
        profile = fault_profile(name, suite.fault_profiles)
        if profile.changes and not (profile.faults or has_interface):  # The run would look robust to it.
            raise InputError(f"--faults {name} changes the company's pages, so it needs --tools web and its tasks.")
    if set(options.scales) != {1}:
        from worktrial.company.building import check_scale

        for scale in options.scales:
            check_scale(scale)


def name_tasks_without_pages(suite: Suite, options: RunOptions) -> None:
    outside = [task.id for task in suite.tasks if not task.setting.company]
    if not outside or not any(map(has_pages, options.tools)):
        return
    if len(outside) == len(suite.tasks) and all(map(has_pages, options.tools)):
        raise InputError("--tools web shows the company's systems, and no task here uses them. Leave it out.")
    words = "Left out under --tools web, as only the company's systems have pages: %s."
    logging.getLogger("worktrial").warning(words, ", ".join(outside))


def load_solvers(task: Task) -> None:
    """A worker is sent the task alone, and has compiled no suite."""
    from worktrial.reference.solvers import SOLVERS
    from worktrial.scenarios.catalogue import scenarios_of, suite_with_solver

    for step in task.reference or ():
        if step.solver and step.solver not in SOLVERS and (suite := suite_with_solver(step.solver)):
            scenarios_of(suite)


def check_reference(task: Task) -> None:
    from worktrial.company.services import OPERATIONS
    from worktrial.reference.solvers import SOLVERS

    load_solvers(task)
    for step in task.reference or ():
        if step.solver and step.solver not in SOLVERS:
            raise NotFoundError(unknown("solver", step.solver, SOLVERS))
        if step.call and step.call not in (*OPERATIONS, FINISH, WAIT):
            raise NotFoundError(unknown("operation", step.call, [*OPERATIONS, FINISH]))
