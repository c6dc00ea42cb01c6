"""What each logged write demands of another agent: the values that it was given, and what its text had to say."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from worktrial.formats.checks import WriteCheck, WrittenText
from worktrial.formats.record import dumps, parsed
from worktrial.formats.session import LoggedCall
from worktrial.formats.tools import Tool
from worktrial.language.arguments import DemandsOrder, WhoChose
from worktrial.language.interpreter import Interpreter
from worktrial.language.sameness import HasSubstance
from worktrial.language.written_text import AsksForText, Dictated, FactsIn, HoldsFact, KeyWords, NamesIn
from worktrial.matching.values import is_identifier, leaves, same, with_defaults, without
from worktrial.mining.request.opening import Request
from worktrial.mining.script.record import RequesterScript
from worktrial.mining.tools.deployment import Deployment, agent_calls

_NO_PROSE = re.compile("(?i)idempotency|request_?id|thought")
_MOST_SHOWN = 5000


@dataclass(frozen=True)
class _Sources:
    """Where the logged agent could have got a write's values."""

    said: str
    policy: str
    earlier: Sequence[LoggedCall]
    prose: frozenset[str]
    """The names of all the deployment's free texts. A reply that echoes one is no record."""
    shown: tuple[tuple[str, str], ...]
    """The latest keys and values in the replies to the earlier calls."""


def write_checks(
    script: RequesterScript, deployment: Deployment, request: Request, interpreter: Interpreter
) -> Iterator[WriteCheck]:
    session = script.instance.session
    calls = deployment.effective(session, "write")
    said = script.all_said(request)
    prose = frozenset(key for tool in deployment.tools.values() for key in tool.free_text)
    first_use: dict[str, int] = {}
    for call in calls:
        first_use.setdefault(call.name, call.number)

    @cache
    def demands_order(first: str, second: str) -> bool:
        return interpreter.read(DemandsOrder(said, first, second))

    for call, earlier, shown in _with_what_came_before(calls, agent_calls(session)):
        tool = deployment.tools[call.name]
        optional = call.number in script.superseded
        standing = (other for other in calls if other.name == call.name and other.number not in script.superseded)
        own = without(call.arguments, tool.free_text)
        if optional and any(same(without(other.arguments, tool.free_text), own) for other in standing):
            continue  # A mere repeat is left out, so that repeating a write stays a failure.
        sources = _Sources(said, session.system_prompt, earlier, prose, shown)
        arguments = without(with_defaults(call.arguments or {}, tool.parameters), tool.free_text)
        chosen = {
            key: interpreter.read(WhoChose(key, value, said, sources.policy, sources.shown))
            for key, value in own.items()
            if not _is_default(tool, key, value)
        }
        free = tuple(key for key in arguments if key in script.unchosen or chosen.get(key) == "agent")
        tools_before = [name for name, number in first_use.items() if number < call.number]
        yield WriteCheck(
            kind="write",
            tool=call.name,
            arguments={key: value for key, value in arguments.items() if key not in free},
            absent=tuple(
                key for key in tool.parameters.get("properties", ()) if key not in (*arguments, *tool.free_text)
            ),
            free=free,
            loose=tuple(
                key for key in chosen if (chosen[key] == "unsure" or key in script.offered) and key not in free
            ),
            text=None if optional else _text_of(call, tool, sources, interpreter),
            after=tuple(name for name in tools_before if demands_order(name, call.name)),
            exact=True,
            optional=optional,
        )


def _with_what_came_before(
    writes: Sequence[LoggedCall], calls: Sequence[LoggedCall]
) -> Iterator[tuple[LoggedCall, Sequence[LoggedCall], tuple[tuple[str, str], ...]]]:
    shown: deque[tuple[str, str]] = deque(maxlen=_MOST_SHOWN)
    read = 0
    for write in writes:
        while read < len(calls) and calls[read].number < write.number:
            shown.extend((key, str(value)) for key, value in leaves([parsed(calls[read].result or "")]))
            read += 1
        yield write, calls[:read], tuple(shown)


def unchecked_in(checks: Sequence[WriteCheck]) -> list[str]:
    found = []
    if any(check.free or check.loose for check in checks):
        found.append("a value that the user left to the agent")
    texts = [check.text for check in checks if check.text]
    if any(not (text.dictated or text.facts or text.key_words) for text in texts):
        found.append("what a write's text says, beyond its being on the subject")
    return found


def _is_default(tool: Tool, key: str, value: object) -> bool:
    return same(with_defaults({}, tool.parameters).get(key), value)


def _text_of(call: LoggedCall, tool: Tool, sources: _Sources, interpreter: Interpreter) -> WrittenText | None:
    read = interpreter.read
    fields = tuple(key for key in tool.free_text if not _NO_PROSE.search(key))
    example = "\n".join(str(value) for key, value in leaves(call.arguments) if key in fields).strip()
    if not read(HasSubstance(example)):
        return None
    # An id that says which record is meant, or who is asking, need not be repeated in the text.
    arguments = dumps(
        [without(call.arguments, fields), *(without(each.arguments, sources.prose) for each in sources.earlier)]
    )
    shown = "\n".join(f"{key} {value}" for key, value in sources.shown)
    facts = [fact for fact in read(FactsIn(example)) if not read(HoldsFact(arguments, fact))]
    from_user = [fact for fact in facts if read(HoldsFact(sources.said, fact))]
    names = "\n".join(
        f"{key} {value}" for key, value in sources.shown if len(value.split()) <= 3 and key not in sources.prose
    )
    dictated = read(Dictated(example, sources.said))
    is_message = read(AsksForText(sources.said))
    is_needed = dictated or set(fields) & set(tool.parameters.get("required") or ()) or is_message
    key_words = read(KeyWords(example, sources.said, f"{call.name} {arguments} {names}"))
    from_records = [fact for fact in facts if is_message and fact not in from_user and read(HoldsFact(shown, fact))]
    # The number of a room or a line, which the write's own record holds, may go without saying.
    numbers = {value for key, value in sources.shown if value.isdigit() and is_identifier(key, value)}
    on_record = [fact for fact in from_user if fact in numbers]
    # So may a small count, which the write's amount stands for, unless the user wanted something passed on.
    has_an_amount = any(
        type(value) in (int, float) and not is_identifier(key, value) for key, value in leaves(call.arguments)
    )
    if has_an_amount and not is_message:
        on_record += [fact for fact in from_user if fact.isdigit() and len(fact) < 3 and fact not in numbers]
    named = [name for name in read(NamesIn(example)) if name in sources.said and name not in f"{shown}{arguments}"]
    return WrittenText(
        fields=fields,
        example=example,
        dictated=dictated,
        facts=tuple(fact for fact in from_user if fact not in on_record),
        details=(*on_record, *from_records, *named),
        key_words=tuple(key_words),
        optional=not is_needed,
    )
