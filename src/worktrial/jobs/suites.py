"""Open the suite that a command names."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from worktrial.backends.plugin import opener_of
from worktrial.formats import entry_points
from worktrial.formats.base_check import PluginCheck
from worktrial.formats.difficulty import Difficulty, difficulties
from worktrial.formats.errors import InputError, unknown
from worktrial.formats.suite import Suite, read_suite
from worktrial.formats.task import Task
from worktrial.grading.checks import custom

BUILT_IN = ("questions", "operations", "deliverables", "projects", "all")


def open_suite(
    name: str | Path,
    *,
    seed: int = 0,
    tasks: Sequence[str] = (),
    each: int | None = None,
    difficulty: str | None = None,
    dials: Sequence[str] = (),
) -> Suite:
    """A folder of tasks comes before a built-in suite of its name. `each` is how many tasks a scenario gives."""
    path, levels = Path(name), difficulties(difficulty, dials)
    if _is_compiled(str(name)):
        from worktrial.scenarios.catalogue import compile_suite

        # A task that is named in full, such as `correction-7`, is found without `each`.
        numbers = [int(found[1]) for task in tasks if (found := re.fullmatch(r"\w+-([1-9]\d{0,2})(@.+)?", task))]
        if each is None and numbers and len(numbers) == len(tasks):
            each = max(numbers)
        levels = levels or list(dict.fromkeys(filter(None, map(Difficulty.named_by, tasks))))
        return _with_working_plugins(compile_suite(str(name), seed, each, levels, tasks).only(tasks))
    if levels:
        raise InputError("--difficulty and --dial shape built-in suites, and this is none. Leave them out.", path)
    if not path.exists() and "Did you mean" in (
        hint := unknown("suite", name, [*BUILT_IN, *entry_points.installed("scenarios")])
    ):
        raise InputError(hint)
    suite = _with_working_plugins(read_suite(path).only(tasks))
    for task in suite.tasks:
        if not task.setting.company and any(check.needs_company for check in task.checks):
            raise InputError(
                f"task {task.id}: its answer check needs setting.company. Add `company: {{}}` there.", path
            )
    return replace(suite, tasks=[_resolved(task, seed, path) for task in suite.tasks])


def _is_compiled(name: str) -> bool:
    path = Path(name)
    if name in BUILT_IN:
        return not any(path.rglob("*.y*ml"))
    return not path.exists() and name in entry_points.installed("scenarios")


def _with_working_plugins(suite: Suite) -> Suite:
    """A missing or broken one is refused now, before any trial is paid for."""
    for task in suite.tasks:
        try:
            for check in task.checks_of(PluginCheck):
                custom.opened(check)
            if task.setting.backend:
                opener_of(task.setting.backend)
        except InputError as error:
            raise InputError(f"task {task.id}: {error}", suite.name) from None
    return suite


def _resolved(task: Task, seed: int, path: Path) -> Task:
    if not task.setting.company:
        return task
    from worktrial.company.errors import CompanyError
    from worktrial.runner.company_trials import check_reference
    from worktrial.scenarios.resolving import resolved

    try:
        check_reference(task)
        return resolved(task, seed)
    except CompanyError as error:
        raise InputError(f"task {task.id}: {error}", path) from None
