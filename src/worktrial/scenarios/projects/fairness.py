"""What `check` proves of a project beyond its reference and its mutants."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from worktrial.formats.task import Task
from worktrial.scenarios.projects.making.days import Made, make
from worktrial.scenarios.projects.making.dials import Dials
from worktrial.scenarios.projects.model.reasoning import Reasoning
from worktrial.scenarios.projects.model.rules import in_force
from worktrial.scenarios.projects.prose.speaking import handle
from worktrial.scenarios.projects.wordings.texts import text
from worktrial.scenarios.projects.work import PROJECTS


def design_faults(task: Task) -> Iterator[str]:
    """It makes the task's facts again, which the task itself holds only as prose."""
    place = task.setting.company
    if not (task.difficulty and place and place.seed is not None and task.scenario in PROJECTS):
        return
    number = int(task.id.removesuffix(task.difficulty.suffix).rpartition("-")[2]) - 1
    made = make(PROJECTS[task.scenario], place.seed, number, Dials.of(task.difficulty))
    for day in made.days:
        yield from ties(day.reasoning)
        if _without_noise(day.reasoning, made).right_work != day.reasoning.right_work:
            yield "removing the noise changes the key"
    if not any(_turns_on_a_fact(day.reasoning) for day in made.days):
        yield "no fact changes the key when it is flipped"


def ties(day: Reasoning) -> Iterator[str]:
    """Each would leave more than one end state right."""
    knowledge, records = day.knowledge, day.records
    rules = [rule for edition in in_force(knowledge.editions, knowledge.today) for rule in edition.rules]
    things: dict[str, list[object]] = {
        "rules have one number": [rule.number for rule in rules],
        "rules have one scope": [rule.scope for rule in rules],
        "editions take effect together": [
            (each.title, each.effective) for each in knowledge.editions if not each.is_draft
        ],
        "messages have one time": [word.at for word in knowledge.words],
        "cases have one customer": [item.account["id"] for item in day.project.items(records)],
        "employees have one name": [user["name"] for user in records.rows("users")],
    }
    for way in text("subjects"):
        things[f"customers have one {way}"] = [handle(way, account, records) for account in records.rows("accounts")]
    for tie, values in things.items():
        yield from (f"two {tie}: {value}" for value, times in Counter(values).items() if times > 1)


def _without_noise(day: Reasoning, made: Made) -> Reasoning:
    editions = [edition for edition in day.knowledge.editions if edition.id not in made.noise]
    words = [word for word in day.knowledge.words if word.id not in made.noise]
    return Reasoning(day.project, replace(day.knowledge, editions=editions, words=words))


def _turns_on_a_fact(day: Reasoning) -> bool:
    asked = {mark for rules in day.book.values() for rule in rules for mark in rule.needs | rule.bars}
    for case, marks in day.marks.items():
        if any(day.work_for(case, day.ruling_for(marks ^ {mark})) != day.right_work[case] for mark in asked):
            return True
    return False
