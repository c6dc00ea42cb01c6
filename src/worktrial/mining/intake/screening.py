"""The cheap stages, which see every session once. What they find is small, and is cached with the session."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from worktrial.formats.record import digest
from worktrial.formats.session import LoggedMessage, Session
from worktrial.language.interpreter import RULES
from worktrial.language.taxonomy import RoleAndSkill
from worktrial.language.tools import ClassOfTool
from worktrial.mining.intake.customers import customer_of
from worktrial.mining.intake.exclusions import words_of
from worktrial.mining.intake.file_history import FileHistory, FileWork
from worktrial.mining.intake.links import needed_links
from worktrial.mining.intake.local_tools import changes_unseen, note_files, use_of, works_on_code
from worktrial.mining.intake.redactions import restored
from worktrial.mining.intake.segments import lacks_turns, spans

_FEWEST_CHARACTERS = 10
_MOST_CHARACTERS = 100_000
_LETTER = re.compile(r"\w")
_NAME_AND_ARGUMENTS = attrgetter("name", "arguments")


class Span(NamedTuple):
    """One request and the work done for it: the messages from `start` up to `end`."""

    id: str
    start: int
    end: int
    started: float | None
    faults: Sequence[str]
    """What the length, inputs and redaction checks found."""
    links: Sequence[str]
    outcome: str | None
    """Why the logged outcome cannot be a reference, whatever its label."""
    role: str
    skill: str
    customer: str
    gist: str
    """Equal for instances that made the same changes to the same records."""
    turns: int
    calls: int
    faults_with_repo: Sequence[str] | None = None
    """For work on code: the faults that remain once the repository is at hand."""


class Screened(NamedTuple):
    name: str
    """The log's own id for the session."""
    content: str
    words: str
    source: str
    format: str
    started: float | None
    success: bool | None
    fault: str | None
    damage: str | None
    instances: Sequence[Span]


def content_id(system_prompt: str, messages: Sequence[LoggedMessage]) -> str:
    """The same conversation gives the same id, wherever its log lies."""
    said = []
    for message in messages:
        calls = list(map(_NAME_AND_ARGUMENTS, message.calls)) if message.calls else ()
        said.append((message.role, message.text, calls))
    return f"task-{digest([system_prompt, said])[:10]}"


def screen(session: Session) -> Screened:
    note_files(session)
    content = content_id(session.system_prompt, session.messages)
    started = session.started.timestamp() if session.started else None
    instances = []
    if not (fault := lacks_turns(session)) and not session.damage:
        has_files = any(call.files for call in session.calls())
        history = FileHistory(session) if has_files else None
        cuts = spans(session, with_files=history is not None)
        customer = customer_of(session) or content
        for start, end in cuts:
            part = session if len(cuts) == 1 else replace(session, messages=session.messages[start:end])
            name = content if part is session else content_id(part.system_prompt, part.messages)
            work = history.follow(part.messages) if history else None
            at = part.messages[0].at if start else None
            instances.append(_span(part, work, name, start, at.timestamp() if at else started, customer))
    source = f"{session.file}:{session.line}" if session.line else session.file
    name, words = session.id or "", words_of(session)
    for message in session.messages:
        if message.role == "user":
            message.calls = []  # No later stage may take the user's own tools for the agent's.
    return Screened(
        name, content, words, source, session.format, started, session.success, fault, session.damage, instances
    )


def _span(part: Session, work: FileWork | None, name: str, start: int, started: float | None, customer: str) -> Span:
    users = [message for message in part.messages if message.role == "user"]
    said = "\n".join([message.text for message in users])
    calls = list(part.calls())
    business = [call for call in calls if use_of(call, part.format) == "business"]
    is_all_business = len(business) == len(calls)
    unseen = not is_all_business and any(use_of(c, part.format) == "shell" and changes_unseen(c) for c in calls)
    with_files = [message for message in part.messages if message.attachments]
    handed_back = any(message.role == "assistant" for message in with_files)
    faults = [
        _length_fault(said),
        _inputs_fault(with_files, None if handed_back else work, unseen and not handed_back),
        "redaction: a masked value cannot be restored" if restored(said, part.messages) is None else None,
    ]
    with_repo = [faults[0], _inputs_fault(with_files, None, False), *faults[2:]]
    changed = list(work.after) if work else []
    tools = tuple(dict.fromkeys(call.name for call in business))
    role, skill = RULES.read(RoleAndSkill(said, part.system_prompt, tools, tuple(changed)))
    writes = [call for call in business if _writes(call.name) and not call.error]
    acts = [[c.name, list(filter(_is_short, (c.arguments or {}).values()))] for c in writes or business]
    return Span(
        id=name,
        start=start,
        end=start + len(part.messages),
        started=started,
        faults=[fault for fault in faults if fault],
        links=needed_links(said, part.messages, part.format),
        outcome=_outcome_fault(part, users, is_all_business, acted=bool(business or changed or handed_back)),
        role=role,
        skill=skill,
        customer=customer,
        gist=digest([acts, changed])[:10],
        turns=len(users),
        calls=len(calls),
        faults_with_repo=list(filter(None, with_repo)) if works_on_code(part) else None,
    )


def _length_fault(said: str) -> str | None:
    if len(said) > _MOST_CHARACTERS:
        return f"length: the user wrote over {_MOST_CHARACTERS:,} characters"
    if len(said) < 60 and len(_LETTER.findall(said)) < _FEWEST_CHARACTERS:
        return f"length: the user wrote under {_FEWEST_CHARACTERS} characters"
    return None


def _inputs_fault(messages: Sequence[LoggedMessage], work: FileWork | None, changed_by_shell: bool) -> str | None:
    if any(attachment.read() is None for message in messages for attachment in message.attachments):
        return "inputs: an attachment is not in the log"
    if work and work.fault:
        return f"inputs: {work.fault}"
    return "inputs: a shell command made changes that the log does not show" if changed_by_shell else None


def _outcome_fault(part: Session, users: Sequence[LoggedMessage], is_all_business: bool, *, acted: bool) -> str | None:
    if any(message.calls for message in users):
        return "the outcome lies in the user's own tool calls"
    if is_all_business:
        return None
    if not acted:
        return "desk work that changed no file, so only its words could be judged"
    uses = {use_of(call, part.format) for call in part.calls()}
    if "shell" in uses and not any(call.files for call in part.calls()) and "business" in uses:
        names = {call.name for call in part.calls() if use_of(call, part.format) == "business"}
        if names & {"edit", "create", "open", "insert"}:
            return "code work in a form from which no file can be rebuilt"
    return None


@lru_cache(maxsize=4096)
def _writes(name: str) -> bool:
    return RULES.read(ClassOfTool(name))[0] == "write"


def _is_short(value: object) -> bool:
    return isinstance(value, int | float) or (isinstance(value, str) and len(value) < 40)
