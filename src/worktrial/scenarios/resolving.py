"""Fill in what a task takes from the company, so that grading needs nothing but the stored task."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files

from worktrial.company.building import fingerprint
from worktrial.company.generator.wording import NAME
from worktrial.company.setup import company_for
from worktrial.company.view import ASSISTANT, Company
from worktrial.formats.suite_rules import HEADING
from worktrial.formats.task import Task
from worktrial.scenarios.keys import with_keys
from worktrial.scenarios.starting_rows import with_starting_rows

RESOLVERS: Sequence[Callable[[Task, Company], Task]] = (
    with_keys,
    with_starting_rows,
)
"""Each is given the company as the trial will find it at 1×."""


def resolved(task: Task, seed: int) -> Task:
    """Raises CompanyError where the task does not fit the company."""
    if (place := task.setting.company) is None:
        return task
    seed = seed if place.seed is None else place.seed
    place = place.model_copy(update={"seed": seed, "fingerprint": fingerprint(seed)})
    company = company_for(place)
    briefing = task.setting.system_prompt
    if not briefing or briefing.startswith(HEADING):  # A suite's rules add to the usual briefing.
        briefing = f"{_briefing().format(company=NAME, access=access_of(company))}\n\n{briefing}".strip()
    task = task.model_copy(
        update={"setting": task.setting.model_copy(update={"company": place, "system_prompt": briefing})}
    )
    with company.opened():
        for resolve in RESOLVERS:
            task = resolve(task, company)
    return task


def access_of(company: Company) -> str:
    caller = company.caller
    if caller["id"] == ASSISTANT:
        return f"You work through the service account {caller['name']} ({caller['id']}, {caller['email']})."
    return f"You work for, and with the access of, {caller['name']} ({caller['title']}, {caller['id']}, {caller['email']})."


@cache
def _briefing() -> str:
    return files(__package__).joinpath("briefing.md").read_text("utf-8").strip()
