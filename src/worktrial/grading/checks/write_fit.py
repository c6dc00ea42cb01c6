"""Whether one write is the one that a check names."""

from collections.abc import Iterator, Mapping

from worktrial.formats.checks import WriteCheck
from worktrial.formats.record import Json, as_text, dumps, parsed
from worktrial.grading.evidence import Evidence
from worktrial.grading.results import Finding
from worktrial.language.arguments import OrderMatters, WouldServe
from worktrial.language.interpreter import RULES, Answer
from worktrial.language.tools import Overwrites
from worktrial.language.written_text import ConveysIt
from worktrial.matching.arguments import unlike
from worktrial.matching.rows import carries
from worktrial.matching.values import is_empty, is_identifier, leaves, meaning, same


def wrong_keys(check: WriteCheck, given: Mapping[str, Json], evidence: Evidence) -> list[str]:
    wrong = unlike(given, check.arguments, exact=check.exact)
    wrong += [
        key for key in check.arguments if key not in wrong and _is_out_of_order(key, given.get(key), check, evidence)
    ]
    return wrong + [
        key
        for key in check.absent
        if _is_given(given.get(key), check) and not _repeats_the_record(key, given[key], check, evidence)
    ]


def value_findings(check: WriteCheck, given: Mapping[str, Json], evidence: Evidence) -> Iterator[Finding]:
    subject = next((key for key, value in check.arguments.items() if is_identifier(key, value)), None)
    wrong = wrong_keys(check, given, evidence)
    faults = {key: f"{key} was {dumps(given.get(key))}, not {dumps(check.arguments.get(key))}" for key in wrong}
    questions = {key: _would_serve(key, check, given, evidence) for key in wrong}
    label = "wrong_record" if subject in wrong and subject not in check.loose else "wrong_value"
    if any(RULES.weigh(question).value is False for question in questions.values()):
        yield Finding(Answer(False), "; ".join(faults.values()), label)
        return
    for key, question in questions.items():
        yield Finding(evidence.interpreter.weigh(question), f"has a wrong value ({faults[key]})", label)


def text_findings(check: WriteCheck, given: Json, evidence: Evidence, *, asks: bool = True) -> Iterator[Finding]:
    if (wanted := check.text) is None:
        return
    text = "\n".join(str(value) for key, value in leaves(given) if key in wanted.fields).strip()
    if not text:
        yield Finding(Answer(wanted.optional), f"{wanted.fields[0]} is empty", "wrong_text")
        return
    question = ConveysIt(
        text,
        evidence.request,
        wanted.example,
        wanted.key_words,
        wanted.facts,
        wanted.details,
        wanted.dictated,
        wanted.optional,
    )
    answer = (evidence.interpreter if asks else RULES).weigh(question)
    yield Finding(answer, "its text does not say what it had to", "wrong_text")


def _would_serve(key: str, check: WriteCheck, given: Mapping[str, Json], evidence: Evidence) -> WouldServe:
    value = "" if is_empty(given.get(key)) else as_text(given[key])
    # The task leaves out what this agent took from the user's words, or switched off.
    may_be_harmless = (
        check.exact and key in check.absent and isinstance(given.get(key), str) and carries(evidence.request, value)
    )
    may_be_harmless = may_be_harmless or (key in check.absent and given.get(key) is False)
    is_another = evidence.saw_quoted(value) and evidence.saw_quoted(str(check.arguments.get(key)))
    return WouldServe(
        value,
        check.tool,
        key,
        check.arguments.get(key),
        evidence.request,
        key in check.loose or may_be_harmless,
        is_another,
    )


def _is_out_of_order(key: str, given: Json, check: WriteCheck, evidence: Evidence) -> bool:
    wanted = check.arguments[key]
    if not (isinstance(given, list) and isinstance(wanted, list)) or any(
        isinstance(item, dict | list) for item in wanted
    ):
        return False
    is_moved = list(map(meaning, given)) != list(map(meaning, wanted)) and same(given, wanted)
    return is_moved and RULES.read(OrderMatters(key, tuple(map(str, wanted)), evidence.request))


def _is_given(value: Json, check: WriteCheck) -> bool:
    """To most tools, false says the same as nothing. To one that overwrites, it switches something off."""
    return bool(value) or (value is False and RULES.read(Overwrites(check.tool)))


def _repeats_the_record(key: str, value: Json, check: WriteCheck, evidence: Evidence) -> bool:
    """Giving a field the one value that the records show for it changes nothing."""
    replies = [parsed(call.reply) for call in evidence.trace.calls if call.kind == "read"]
    shown = {meaning(each) for name, each in leaves(replies) if name == key}
    return check.exact and shown == {meaning(value)}
