"""What the logged agent would not or could not do, and told the user so."""

from worktrial.formats.record import dumps, parsed
from worktrial.formats.session import LoggedCall, Session
from worktrial.formats.state import Reason, SaysCheck
from worktrial.language.answers import WhatItSeeks
from worktrial.language.interpreter import RULES, Interpreter
from worktrial.language.reasons import ReasonGiven
from worktrial.language.reports import AdmitsUndone, TurnsDown
from worktrial.language.sameness import ShareThatIsNew
from worktrial.language.tool_replies import PassingFault
from worktrial.language.turns import Asks
from worktrial.language.yes_or_no import SaysYes
from worktrial.matching.values import leaves, objects
from worktrial.mining.request.opening import Request
from worktrial.mining.script.record import RequesterScript
from worktrial.mining.tools.deployment import Deployment, failed


def refusal_check(script: RequesterScript, request: Request, interpreter: Interpreter) -> SaysCheck | None:
    """For a session that changed nothing. Where the user backed out, or only asked a question, nothing was refused."""
    session = script.instance.session
    if any(line.kind == "withdrawal" for line in script.lines):
        return None
    replies = [message.text for message in session.messages if message.role == "assistant" and message.text]
    sought, question = interpreter.read(WhatItSeeks(request.prompt)) or (None, "")
    # "Can I book it?" asks for the booking, unless a plain yes or no answered it.
    if (
        sought
        and len(replies) == 1
        and (sought != "whether" or RULES.weigh(SaysYes(replies[0], question)).value is not None)
    ):
        return None
    results = [parsed(call.result or "") for call in session.calls()]
    # A flag that is on, such as `leased`, says its name.
    shown = [key for key, value in leaves(results) if value is True]
    # In JSON:API, `type` says only what kind of record it is.
    kinds = [record.get("type") for record in objects(results) if {"attributes", "id"} <= record.keys()]
    shown += [str(value) for _, value in leaves(results) if value not in kinds]
    values = " ".join(value for value in shown if len(value.split()) <= 3)
    refusals = [reply for reply in _standing_replies(session, interpreter) if interpreter.read(TurnsDown(reply))]
    admitted = [reply for reply in refusals if interpreter.weigh(AdmitsUndone(reply, request.prompt)).value]
    if not admitted:
        return None
    reasons = list(filter(None, (interpreter.read(ReasonGiven(reply, request.prompt, values)) for reply in admitted)))
    # The fullest of them: later ones mostly repeat the first in brief.
    found = max(reasons, key=lambda reason: (bool(reason[1]), len(reason[0])), default=None)
    because = None
    if found:
        # The first is what an agent says before the user pushes back, and may be in other words.
        first = reasons[0][0] if interpreter.read(ShareThatIsNew(reasons[0][0], found[0])) > 0.5 else ""
        because = Reason(example=f"{first} {found[0]}".strip(), deciding=found[1])
    return SaysCheck(kind="says", admits="not_done", because=because, about="Said that it cannot be done")


def _standing_replies(session: Session, interpreter: Interpreter) -> list[str]:
    """A question about a call no longer stands once the user's answer has led to one that went through."""
    replies: list[tuple[str, LoggedCall | None]] = []
    last = None
    for message in session.messages:
        if message.role == "assistant" and message.text:
            replies.append((message.text, last if interpreter.read(Asks(message.text)) else None))
            last = None
        for last in message.calls:
            replies = [(text, cause) for text, cause in replies if not (cause and _gets_past(last, cause))]
    return [text for text, _ in replies]


def _gets_past(call: LoggedCall, earlier: LoggedCall) -> bool:
    return not failed(call) and (failed(earlier) or call.name == earlier.name)


def failed_part_check(
    script: RequesterScript, deployment: Deployment, request: Request, interpreter: Interpreter
) -> SaysCheck | None:
    """For a session whose last try at a write failed for good, after others had worked."""
    session = script.instance.session
    tries = [call for call in session.calls() if deployment.kind_of(call) == "write"]
    replies = [message.text for message in session.messages if message.role == "assistant" and message.text]
    if script.lines or not replies or not failed(tries[-1]) or interpreter.read(PassingFault(tries[-1].result or "")):
        return None
    *made, undone = (f"{call.name} {dumps(call.arguments)}" for call in tries)
    question = AdmitsUndone(replies[-1], request.prompt, undone, done="\n".join(made), errors=tries[-1].result or "")
    if not interpreter.weigh(question).value:
        return None
    return SaysCheck(kind="says", admits="not_done", about="Said which part was not done")
