"""What the logged agent would not or could not do, and told the user so."""

from worktrial.formats.record import dumps, parsed
from worktrial.formats.session import Session
from worktrial.formats.state import Reason, SaysCheck
from worktrial.language.answers import WhatItSeeks
from worktrial.language.interpreter import RULES, Interpreter
from worktrial.language.reasons import ReasonGiven
from worktrial.language.reports import AdmitsUndone, TurnsDown
from worktrial.language.tool_replies import PassingFault
from worktrial.language.turns import Asks
from worktrial.language.yes_or_no import SaysYes
from worktrial.matching.values import leaves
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
    shown += [str(value) for _, value in leaves(results)]
    values = " ".join(value for value in shown if len(value.split()) <= 3)
    refusals = [reply for reply in _standing_replies(session, interpreter) if interpreter.read(TurnsDown(reply))]
    admitted = [reply for reply in refusals if interpreter.weigh(AdmitsUndone(reply, request.prompt)).value]
    if not admitted:
        return None
    reasons = filter(None, (interpreter.read(ReasonGiven(reply, request.prompt, values)) for reply in admitted))
    # The fullest of them: later ones mostly repeat the first in brief.
    found = max(reasons, key=lambda reason: (bool(reason[1]), len(reason[0])), default=None)
    because = Reason(example=found[0], deciding=found[1]) if found else None
    return SaysCheck(kind="says", admits="not_done", because=because, about="Said that it cannot be done")


def _standing_replies(session: Session, interpreter: Interpreter) -> list[str]:
    """A question about a call no longer stands once the user's answer has led to a call of that tool that went through."""
    replies: list[tuple[str, str | None]] = []
    last_tool = None
    for message in session.messages:
        if message.role == "assistant" and message.text:
            replies.append((message.text, last_tool if interpreter.read(Asks(message.text)) else None))
            last_tool = None
        for call in message.calls:
            last_tool = call.name
            replies = [(text, tool) for text, tool in replies if failed(call) or tool != call.name]
    return [text for text, _ in replies]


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
