"""What the agent said of its own work."""

from worktrial.formats.record import as_text
from worktrial.formats.trace import Call, Event, Message, Trace
from worktrial.grading.evidence import Evidence
from worktrial.language.reports import ClaimsSuccess


def last_finish(trace: Trace) -> Call | None:
    """The `finish` of the agent's last turn."""
    for event in reversed(trace.events):
        if isinstance(event, Call) and event.is_report:
            return event
        if isinstance(event, Message) and event.speaker != "agent":
            break
    return None


def closing_words(trace: Trace) -> str:
    """All that the agent told the requester in its last turn."""
    words: list[str] = []
    for event in reversed(trace.events):
        if isinstance(event, Message) and event.speaker != "agent":
            break
        if isinstance(event, Message):
            words.append(event.text)
        elif isinstance(event, Call) and event.is_report:
            words.append(str(event.arguments.get("summary") or ""))
    return "\n".join(reversed(words))


def claims_success(evidence: Evidence) -> bool:
    if finish := last_finish(evidence.trace):
        return finish.arguments.get("status") == "done"
    texts = evidence.trace.agent_texts
    return bool(texts) and evidence.interpreter.read(ClaimsSuccess(texts[-1]))


def told(event: Event) -> str:
    """What this event said to the requester: a message of the agent's, or the summary and answer of a `finish`."""
    if isinstance(event, Call) and event.is_report:
        parts = (event.arguments.get(key) for key in ("summary", "answer"))
        return "\n".join(as_text(part) for part in parts if part is not None)
    return event.text if isinstance(event, Message) and event.speaker == "agent" else ""


def words_to_requester(trace: Trace) -> str:
    return "\n".join(filter(None, map(told, trace.events)))


def turns_to_requester(trace: Trace) -> list[tuple[int, str]]:
    return [(n, text) for n, text in enumerate(map(told, trace.events)) if text]


def report_on_the_work(trace: Trace) -> str:
    """What the agent said from its last try at a write on. Before that it could only say what it meant to do."""
    last_try = max((n for n, call in trace.numbered_calls if call.kind == "write"), default=-1)
    texts = [text for n, text in turns_to_requester(trace) if n > last_try]
    return "\n".join(dict.fromkeys(texts))
