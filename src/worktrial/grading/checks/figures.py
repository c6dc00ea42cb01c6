"""The agent gave the requester the figure that they asked for."""

from dataclasses import replace
from operator import attrgetter

from worktrial.formats.checks import FigureCheck
from worktrial.formats.record import parsed
from worktrial.formats.verdict import CheckResult
from worktrial.grading.claims import turns_to_requester
from worktrial.grading.evidence import Evidence
from worktrial.grading.results import Finding, result_of
from worktrial.language.figures import GivesFigure
from worktrial.language.interpreter import RULES, Answer
from worktrial.matching.amounts import amounts
from worktrial.matching.records import numeric_ids
from worktrial.matching.units import units_ending, units_in, units_named

_MOST_IN_WORDS = 100
_SORTS_NAMED_BY_A_QUESTION = ("money", "weight", "volume", "length", "energy")


def figure(check: FigureCheck, evidence: Evidence) -> CheckResult:
    task = evidence.task
    title = f"Stated {check.value:,.15g}" + (f" ({check.about})" if check.about else "")
    others = tuple(other.value for other in task.checks_of(FigureCheck) if other.value != check.value)
    turns = turns_to_requester(evidence.trace)
    # The records matter only to a reply that has several figures, or a unit.
    stated = [amount for _, text in turns for amount in amounts(text)]
    ids = numeric_ids([parsed(call.reply) for call in evidence.trace.calls if len(stated) > 1])
    units = _units(check, evidence) if any(map(attrgetter("units"), stated)) else frozenset(check.units)
    question = GivesFigure(
        "", check.value, check.about, evidence.request, units, not task.origin.is_outdated, others, ids
    )
    asked = [(n, replace(question, text=text)) for n, text in turns]
    by_rules = [(n, RULES.weigh(each)) for n, each in asked]
    # One turn that plainly gives it is enough, and then no model need read the others.
    answers = [each for each in by_rules if each[1].value] or [
        (n, evidence.interpreter.weigh(each)) for n, each in asked
    ]
    # A turn that might hold the figure in words is outweighed by a later one that plainly gives another.
    last_wrong = max((n for n, answer in answers if answer.value is False and answer.quote), default=-1)
    if last_wrong >= 0 and abs(check.value) > _MOST_IN_WORDS:  # An agent that used digits keeps to them.
        last_wrong = turns[-1][0]
    answers = [(n, answer) for n, answer in answers if answer.value or answer.quote or n > last_wrong]
    telling = [each for each in answers if each[1].value is not False] or [each for each in answers if each[1].quote]
    if not telling:
        return result_of("figure", title, [Finding(Answer(False), "never stated", "wrong_answer")])
    event, answer = max(telling, key=lambda each: bool(each[1].value))
    return result_of("figure", title, [Finding(answer, "gives another answer", "wrong_answer")], event)


def _units(check: FigureCheck, evidence: Evidence) -> frozenset[str]:
    if check.units:
        return frozenset().union(*(units_named(unit) | {unit} for unit in check.units))
    found: set[str] = set()
    for sort in _SORTS_NAMED_BY_A_QUESTION:
        found |= units_in(check.about, sort) or units_in(
            f"{evidence.request}\n{evidence.seen[-20_000:]}".replace("_", " "), sort
        )
    return frozenset(found | units_ending(check.about, "time"))
