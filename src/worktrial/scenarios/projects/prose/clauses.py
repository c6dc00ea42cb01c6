"""Every way to put a rule's condition or outcome, and what each means."""

import random
import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import TypeAlias

from worktrial.formats.record import Json
from worktrial.scenarios.projects.wordings.texts import named_values, project_text, text
from worktrial.scenarios.projects.work import PROJECTS

Condition: TypeAlias = tuple[str, bool]
"""A mark, and whether a case must have it or lack it."""
Outcome: TypeAlias = tuple[str, str]
"""A decision, and its value."""


@cache
def decisions_of(project: str) -> dict[str, Json]:
    return {**project_text(project)["decisions"], **text("common")}


def values_of(decision: str) -> list[str]:
    project, _, name = decision.partition(".")
    return list(decisions_of(project)[name]["values"])


def say_outcome(draw: random.Random, decision: str, value: str) -> str:
    return draw.choice(_outcomes()[decision, value])


def say_conditions(draw: random.Random, needs: frozenset[str], bars: frozenset[str]) -> str:
    wanted = [*((mark, True) for mark in sorted(needs)), *((mark, False) for mark in sorted(bars))]
    draw.shuffle(wanted)
    *others, last = (draw.choice(_conditions()[condition]) for condition in wanted)
    return f"{', '.join(others)} and {last}" if others else last


def outcome_in(said: str) -> Outcome | None:
    return _outcome_meanings().get(said)


def conditions_in(said: str) -> tuple[frozenset[str], frozenset[str]] | None:
    """The marks that are needed, and those that are barred."""
    parts = re.split(", | and ", said)
    if not all(part in _condition_meanings() for part in parts):
        return None
    found = [_condition_meanings()[part] for part in parts]
    return frozenset(mark for mark, has in found if has), frozenset(mark for mark, has in found if not has)


@cache
def marks_of_trait(trait: str) -> list[str]:
    values = text("marks").get(trait, {}).get("values", ())
    return [f"{trait}:{value}" for value in values] or [trait]


@cache
def _conditions() -> dict[Condition, list[str]]:
    own = {project: project_text(project)["mark"] for project in PROJECTS}
    found = {}
    for trait, wordings in {**text("marks"), **text("facts"), **own}.items():
        shown = named_values(wordings.get("values", [""])).values()
        for mark, value in zip(marks_of_trait(trait), shown, strict=True):
            found[mark, True] = [wording.format(value=value) for wording in wordings["is"]]
            found[mark, False] = [wording.format(value=value) for wording in wordings["not"]]
    return found


@cache
def _outcomes() -> dict[Outcome, list[str]]:
    return dict(outcome for project in PROJECTS for outcome in _outcomes_of(project))


def _outcomes_of(project: str) -> Iterator[tuple[Outcome, list[str]]]:
    for name, decision in decisions_of(project).items():
        for value, shown in named_values(decision["values"]).items():
            wordings = decision["says"][value] if isinstance(decision["says"], dict) else decision["says"]
            ways = product(wordings, project_text(project)["names"])
            yield (f"{project}.{name}", value), [wording.format(name=each, value=shown) for wording, each in ways]


@cache
def _outcome_meanings() -> dict[str, Outcome]:
    return {said.lower(): outcome for outcome, ways in _outcomes().items() for said in ways}


@cache
def _condition_meanings() -> dict[str, Condition]:
    return {said.lower(): condition for condition, ways in _conditions().items() for said in ways}
