"""Other routes to the same outcome: writes that are split, merged, or made with other tools."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from worktrial.formats.checks import WriteCheck
from worktrial.formats.record import Json, dumps
from worktrial.formats.trace import Call
from worktrial.grading.checks.end_state import leaves_the_same_state
from worktrial.grading.checks.write_fit import text_findings, wrong_keys
from worktrial.grading.evidence import Evidence
from worktrial.grading.results import Finding
from worktrial.language.arguments import IsFreeText
from worktrial.language.interpreter import RULES
from worktrial.language.routes import SameOutcome
from worktrial.language.tools import Overwrites
from worktrial.matching.arguments import MOST_TO_COMPARE, added_up
from worktrial.matching.values import identifiers, is_empty, is_identifier, meaning
from worktrial.matching.words import mentions
from worktrial.world.endings import digest_of

_PLAIN_ID = re.compile(r"#?[A-Za-z]*[-_]?\d{1,8}")


@dataclass(frozen=True)
class Route:
    checks: Sequence[int]
    calls: Sequence[int]
    findings: Sequence[Finding]


class BySubject:
    """A trial's writes, by their tool and by the value of any one argument."""

    def __init__(self, calls: Mapping[int, Call]) -> None:
        self._by_tool: dict[str, dict[int, Call]] = {}
        for n, call in calls.items():
            self._by_tool.setdefault(call.operation, {})[n] = call
        self._by_value: dict[tuple[str, str], dict[Hashable, dict[int, Call]]] = {}

    def on_the_subject_of(self, check: WriteCheck) -> dict[int, Call]:
        key = _subject_key(check.arguments)
        if (check.tool, key) not in self._by_value:
            index = self._by_value[check.tool, key] = {}
            for n, call in self._by_tool.get(check.tool, {}).items():
                index.setdefault(meaning(call.arguments.get(key)), {})[n] = call
        return self._by_value[check.tool, key].get(meaning(check.arguments.get(key)), {})

    def near(self, check: WriteCheck) -> dict[int, Call]:
        """Those that may be the one that the check names. Only a plain id has no other form to be given in."""
        every, key = self._by_tool.get(check.tool, {}), _subject_key(check.arguments)
        subject = check.arguments.get(key)
        has_one_form = is_identifier(key, subject) and _PLAIN_ID.fullmatch(str(subject))
        return self.on_the_subject_of(check) if has_one_form and len(every) > MOST_TO_COMPARE else every


def regrouped(checks: Mapping[int, WriteCheck], calls: Mapping[int, Call], evidence: Evidence) -> Iterator[Route]:
    """Each tool's writes to one record are added up, on both sides."""
    groups: dict[Hashable, list[int]] = {}
    for index, check in checks.items():
        key = _subject_key(check.arguments)
        groups.setdefault((check.tool, key, meaning(check.arguments.get(key))), []).append(index)
    by_subject = BySubject(calls)
    for indexes in groups.values():
        own = [checks[index] for index in indexes]
        first = own[0]
        made = {n: call.arguments for n, call in by_subject.on_the_subject_of(first).items()}
        if not made or len(made) == len(own) == 1:
            continue
        overwrites = RULES.read(Overwrites(first.tool))
        wanted = added_up([check.arguments for check in own], overwrites=overwrites)
        given = added_up([_without_text(arguments, own) for arguments in made.values()], overwrites=overwrites)
        if wanted is None or given is None:
            continue
        absent = tuple(set(first.absent).intersection(*(check.absent for check in own)))
        if not wrong_keys(first.model_copy(update={"arguments": wanted, "absent": absent}), given, evidence):
            yield Route(indexes, list(made), _texts(own, list(made.values()), evidence))


def by_other_tools(checks: Mapping[int, WriteCheck], calls: Mapping[int, Call], evidence: Evidence) -> Route | None:
    """For all the checks and calls that are left over."""
    if not checks or not calls or {c.tool for c in checks.values()} == {c.operation for c in calls.values()}:
        return None
    own = list(checks.values())
    made = tuple((call.operation, _without_text(call.arguments, own)) for call in calls.values())
    if len(set(map(dumps, made))) < len(made):
        return None
    # An id that the logged create gave out is no part of a route that needs no second call.
    known = "\n".join(
        [evidence.request, *(call.reply for call in evidence.trace.calls if call.kind == "read"), dumps(made)]
    )
    minted = [name for check in own for name in identifiers(check.arguments) if not mentions(known, name)]
    replies = "\n".join(call.reply for call in calls.values())
    minted = [name for name in minted if mentions(replies, name)]
    wanted = tuple((check.tool, _without_values(check.arguments, minted)) for check in own)
    answer = evidence.interpreter.weigh(SameOutcome(dumps(made), made, wanted, evidence.request))
    if answer.value is False:
        return None
    findings = [Finding(answer, "came to another outcome, by other tools", "wrong_value")]
    return Route(
        list(checks), list(calls), findings + _texts(own, [call.arguments for call in calls.values()], evidence)
    )


def to_the_same_state(checks: Sequence[WriteCheck], calls: Mapping[int, Call], evidence: Evidence) -> Route | None:
    """For all the checks and all the calls, where the inferred world models them."""
    start = evidence.task.setting.start
    ending = start.ending if start else None
    if not ending or ending.of != digest_of(checks) or not leaves_the_same_state(ending, calls, evidence.trace):
        return None
    required = {index: check for index, check in enumerate(checks) if not check.optional}
    given = [call.arguments for call in calls.values()]
    return Route(list(required), list(calls), _texts(list(required.values()), given, evidence))


def _texts(checks: Sequence[WriteCheck], given: list[Json], evidence: Evidence) -> list[Finding]:
    texts = [value for arguments in given for key, value in arguments.items() if _is_text(key, checks)]
    findings: list[Finding] = []
    for check in checks:
        findings += text_findings(check, {check.text.fields[0]: texts} if check.text else {}, evidence)
    return findings


def _subject_key(arguments: Mapping[str, Json]) -> str:
    """The argument that names the record, or else the first that is a word."""
    scalars = {key: value for key, value in arguments.items() if isinstance(value, str) or is_identifier(key, value)}
    return next((key for key, value in scalars.items() if is_identifier(key, value)), next(iter(scalars), ""))


def _is_text(key: str, checks: Sequence[WriteCheck]) -> bool:
    if any(key in check.arguments for check in checks):
        return False
    return RULES.read(IsFreeText(key)) or any(check.text and key in check.text.fields for check in checks)


def _without_text(arguments: Mapping[str, Json], checks: Sequence[WriteCheck]) -> dict[str, Json]:
    free = {key for check in checks for key in check.free}
    return {
        key: value for key, value in arguments.items() if not (is_empty(value) or key in free or _is_text(key, checks))
    }


def _without_values(arguments: Mapping[str, Json], values: Sequence[str]) -> dict[str, Json]:
    return {key: value for key, value in arguments.items() if str(value) not in values}
