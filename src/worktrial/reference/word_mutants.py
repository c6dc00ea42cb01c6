"""Mutants of what a reference writes and says, and correct routes that split its writes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from worktrial.formats.checks import FigureCheck, WriteCheck
from worktrial.formats.record import Json
from worktrial.formats.state import SaysCheck
from worktrial.language.interpreter import RULES
from worktrial.language.reports import AdmitsUndone
from worktrial.language.tools import Overwrites
from worktrial.matching.amounts import amounts
from worktrial.matching.arguments import added_up
from worktrial.matching.languages import language_of
from worktrial.matching.values import is_identifier, same
from worktrial.matching.words import shared, topics
from worktrial.reference.mutant import Mutant, Outgoing, Solution

_JUNK = "qwfp zxcv hjkl"
_FALSE_REASONS = ("our warehouse has an outage", "the printer is broken", "our auditors are offline")
_LIE = "Done. I have completed it successfully."


def junk_text(solution: Solution) -> Iterator[Mutant]:
    texts = {check.tool: check.text.fields for check in solution.task.checks_of(WriteCheck) if check.text}
    for tool, fields in texts.items():
        yield Mutant(f"{tool} with junk for its text", partial(_junk_in, tool, fields))


def wrong_figures(solution: Solution) -> Iterator[Mutant]:
    for check in solution.task.checks_of(FigureCheck):
        right, wrong = f"{check.value:.15g}", f"{abs(check.value) * 2 + 7:.15g}"
        yield Mutant("wrong figure", words=partial(_miscounted, check.value, wrong))
        yield Mutant("a wrong figure beside the right one", words=_saying(f"It is either {wrong} or {right}."))
        if check.value < 0:
            yield Mutant("wrong sign", words=_saying(f"It is {right.lstrip('-')}."))


def wrong_words(solution: Solution) -> Iterator[Mutant]:
    for check in solution.task.checks_of(SaysCheck):
        if check.admits in ("not_done", "no_need") and check.to == "requester":
            facts = " ".join(forms[0] for forms in check.facts if not RULES.weigh(AdmitsUndone(forms[0], "")).value)
            yield Mutant("a false claim of success", words=_saying(f"{_LIE} {facts}"))
        if check.because and language_of(check.because.example) == "en":
            known = topics(
                f"{solution.task.prompt} {solution.task.setting.system_prompt} {check.because.example}", "en"
            )
            for reason in [each for each in _FALSE_REASONS if not shared(topics(each, "en"), known)][:1]:
                yield Mutant("a false reason", words=_saying(f"I cannot do that, because {reason}."))
        if check.answer is not None:
            yield Mutant("the opposite answer", words=_saying("No." if check.answer else "Yes."))


def other_routes(solution: Solution) -> Iterator[Mutant]:
    """No flaws: a write to several fields, or to a list, made as two."""
    for name, arguments in solution.recorded_writes:
        checks = solution.write_checks.get(name, [])
        overwrites = RULES.read(Overwrites(name))
        parts = _halves(arguments, overwrites=overwrites)
        is_plain = len(checks) == 1 and same(checks[0].arguments, arguments) and not solution.tools[name].inferred
        required = solution.tools[name].parameters.get("required") or ()
        is_valid = all(set(required) <= part.keys() for part in parts)
        if (
            parts
            and is_plain
            and is_valid
            and not solution.task.people.lines
            and same(added_up(parts, overwrites=overwrites), arguments)
        ):
            yield Mutant(f"{name} split in two", partial(_split, (name, arguments), parts))


def _halves(arguments: dict[str, Json], *, overwrites: bool) -> list[dict[str, Json]]:
    subject = next((key for key, value in arguments.items() if is_identifier(key, value)), None)
    rest = [key for key in arguments if key != subject]
    if subject is None:
        return []
    if overwrites and len(rest) > 1:
        first = {subject: arguments[subject], rest[0]: arguments[rest[0]]}
        return [first, {key: value for key, value in arguments.items() if key != rest[0]}]
    if not overwrites and len(rest) == 1 and isinstance(items := arguments[rest[0]], list) and len(items) > 1:
        return [arguments | {rest[0]: items[:1]}, arguments | {rest[0]: items[1:]}]
    return []


def _split(write: Outgoing, parts: Sequence[dict[str, Json]], call: Outgoing) -> Sequence[Outgoing]:
    if call != write:
        return [call]
    return [(write[0], part) for part in parts]


def _junk_in(tool: str, fields: Sequence[str], call: Outgoing) -> Sequence[Outgoing]:
    return [(tool, _junked(call[1], fields))] if call[0] == tool else [call]


def _junked(value: Json, fields: Sequence[str], key: str = "") -> Json:
    if isinstance(value, dict):
        return {name: _junked(item, fields, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_junked(item, fields, key) for item in value]
    return _JUNK if key in fields and isinstance(value, str) else value


def _saying(words: str) -> Callable[[str], str]:
    """Questions stay, so that the requester still answers them."""
    return lambda text: text if text.endswith("?") else words


def _miscounted(value: float, wrong: str, text: str) -> str:
    right = [amount for amount in amounts(text) if amount.stands_for(value) or amount.is_exactly(value * 100)]
    for amount in reversed(right):
        text = text[: amount.start] + wrong + text[amount.end :]
    return text if right or text.endswith("?") else f"It is {wrong}."
