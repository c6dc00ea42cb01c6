"""The trials that one marked pytest function stands for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from worktrial.api.commands import options_of, settings_of, suite_of
from worktrial.api.flags import CaseFlags, Place, checked
from worktrial.api.trials import Trial
from worktrial.formats.settings import Settings
from worktrial.formats.suite import Suite
from worktrial.runner.options import RunOptions, open_to


@dataclass(frozen=True, repr=False)
class Case:
    name: str
    suite: Suite
    """Holds the one task."""
    settings: Settings
    options: RunOptions
    number: int

    def start(self) -> Trial:
        from worktrial.jobs.driven_trial import DrivenTrial

        return Trial(DrivenTrial(self.suite, self.settings, self.options, self.number))


def cases_of(place: Place, flags: Mapping[str, object], folders: Sequence[Path]) -> list[Case]:
    """The suite is looked for in `folders`, and then as the commands look for it."""
    given = checked(CaseFlags, flags)
    suite = suite_of(next((folder / place for folder in folders if (folder / place).exists()), place), given)
    options, settings, k = options_of(given), settings_of(given), given.get("k") or 1
    cases = []
    for task, condition, number in product(suite.tasks, options.conditions, range(1, k + 1)):
        if not open_to(task, [condition]):
            continue
        marks = condition.data().values() if len(options.conditions) > 1 else ()
        name = "-".join(map(str, [task.id, *marks, *[f"trial{number}"] * (k > 1)]))
        only = {"scales": (condition.scale,), "tools": (condition.tools,), "faults": (condition.faults,)}
        cases.append(Case(name, replace(suite, tasks=[task]), settings, options.model_copy(update=only), number))
    return cases
