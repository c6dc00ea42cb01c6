"""The suites that are compiled from scenarios: the built-in ones, and those that other packages add."""

import importlib
import importlib.util
import pkgutil
from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache
from itertools import product
from types import ModuleType

from worktrial.formats import entry_points
from worktrial.formats.difficulty import USUAL, Difficulty
from worktrial.formats.errors import InputError
from worktrial.formats.suite import Suite
from worktrial.formats.task import Task
from worktrial.scenarios.frame import Scenario
from worktrial.scenarios.noise import with_noise

EACH = {"questions": 1, "operations": 2, "deliverables": 1, "projects": 1}
"""How many tasks a suite takes of each scenario, by default."""
ALL = ("questions", "operations", "deliverables")


@cache
def scenarios_of(suite: str) -> list[Scenario]:
    """Every scenario in the suite's folder. Importing them registers their solvers."""
    if suite in EACH:
        return _scenarios_in(importlib.import_module(f"{__package__}.{suite}"))
    with entry_points.blaming("scenarios", suite):
        found = _scenarios_in(entry_points.load("scenarios", suite))
        if not found:
            raise ValueError("it holds no function marked @scenario")
    return found


def suite_with_solver(solver: str) -> str | None:
    """A solver is named after its module."""
    if (suite := solver.partition(".")[0]) in EACH:
        return suite
    added = entry_points.installed("scenarios").values()
    return next((entry.name for entry in added if solver.startswith(f"{entry.module}.")), None)


def _scenarios_in(package: ModuleType) -> list[Scenario]:
    inner = pkgutil.iter_modules(getattr(package, "__path__", []), f"{package.__name__}.")
    found: dict[str, Scenario] = {}
    for module in (package, *(importlib.import_module(each.name) for each in inner)):
        found |= {member.name: member for member in vars(module).values() if isinstance(member, Scenario)}
    return list(found.values())


def compile_suite(
    name: str, seed: int = 0, each: int | None = None, levels: Sequence[Difficulty] = (), wanted: Sequence[str] = ()
) -> Suite:
    """`wanted` are the command's globs, by which it may spare itself tasks that nobody asked for."""
    if name == "projects":
        return Suite(name, _projects(seed, each or 1, levels, wanted))
    if levels and (name != "questions" or any(level.level or not level.dial.startswith("noise=") for level in levels)):
        raise InputError("--difficulty and --dial are for projects, and questions takes only --dial noise=N.", name)
    tasks = []
    for suite in ALL if name == "all" else [name]:
        numbers = range(each or EACH.get(suite, 1))
        with nullcontext() if suite in EACH else entry_points.blaming("scenarios", suite):
            tasks += [scenario.task(seed, number) for scenario in scenarios_of(suite) for number in numbers]
    noisy = [with_noise(task, level) for level in levels for task in tasks]
    return Suite(name, noisy or tasks)


def _projects(seed: int, each: int, levels: Sequence[Difficulty], wanted: Sequence[str]) -> list[Task]:
    from worktrial.scenarios.projects.suite import task_of  # Its wordings are slow to load.
    from worktrial.scenarios.projects.work import PROJECTS

    names = [pattern.partition("-")[0] for pattern in wanted]
    chosen = [
        project
        for project in PROJECTS.values()
        if project.name in names or not set(names) <= PROJECTS.keys() or not names
    ]
    settings = [level.model_copy(update={"level": level.level or USUAL}) for level in levels or [Difficulty()]]
    return [task_of(project, seed, number, level) for level, number, project in product(settings, range(each), chosen)]
