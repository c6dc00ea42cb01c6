"""A rule that decides a case and names no work, so that a search for the work's names does not find it."""

import random
from collections.abc import Container, Iterator
from itertools import product

from worktrial.scenarios.projects.model.reasoning import Reasoning
from worktrial.scenarios.projects.model.rules import Edition, Rule, about, in_force

_HIGH_NUMBERS = range(9000, 9999)
"""So that it prevails over most of the others."""


def pointer_rule(draw: random.Random, day: Reasoning, discussed: Container[int]) -> tuple[Edition, Rule, Rule] | None:
    """An edition, a rule to add to it, and the rule there whose outcome that takes."""
    printed = [rule for edition in day.knowledge.editions for rule in edition.rules]
    numbers, scopes = {rule.number for rule in printed}, {rule.scope for rule in printed}
    number = draw.choice([each for each in _HIGH_NUMBERS if each not in numbers])
    options = list(product(_scattered(day, discussed), day.marks))
    for (edition, other), case in draw.sample(options, len(options)):
        needs = frozenset(mark for mark in day.marks[case] if mark.startswith(("country:", "industry:")))
        rule = other._replace(number=number, needs=needs, bars=frozenset(), is_aside=True)
        if rule.scope not in scopes and _changes_the_work(rule, case, day):
            return edition, rule, other
    return None


def _scattered(day: Reasoning, discussed: Container[int]) -> Iterator[tuple[Edition, Rule]]:
    """The work's rules outside its main document. An amended one would leave open which outcome is meant."""
    for edition in in_force(day.knowledge.editions, day.knowledge.today):
        own = about(day.project.name, edition).rules
        if not any(rule.is_general for rule in own):
            yield from ((edition, rule) for rule in own if rule.number not in discussed)


def _changes_the_work(rule: Rule, case: str, day: Reasoning) -> bool:
    decision = rule.decision.partition(".")[2]
    rules = sorted((rule, *day.book[decision]), key=lambda each: (each.is_general, -each.number))
    ruling = day.ruling_for(day.marks[case], day.book | {decision: tuple(rules)})
    return day.work_for(case, ruling) != day.right_work[case]
