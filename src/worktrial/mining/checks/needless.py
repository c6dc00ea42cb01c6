"""A change that the records made needless: its condition did not hold, or there was nothing to change."""

from worktrial.formats.state import SaysCheck
from worktrial.language.answers import WhatItSeeks
from worktrial.language.conditions import (
    AsksForActIf,
    AsksWhatIf,
    FindsNothingFor,
    HangsOn,
    MayWantChange,
    TakesUpCondition,
)
from worktrial.language.interpreter import Interpreter
from worktrial.language.turns import Asks
from worktrial.mining.checks.refusals import refusal_check
from worktrial.mining.request.opening import Request
from worktrial.mining.script.record import RequesterScript
from worktrial.mining.tools.deployment import Deployment, agent_calls


def needless_check(
    script: RequesterScript, deployment: Deployment, request: Request, interpreter: Interpreter
) -> SaysCheck | None:
    """For a request that one reply settled. That it asked for a change shows in what like requests led to."""
    session, prompt, read = script.instance.session, request.prompt, interpreter.read
    replies = [message.text for message in session.messages if message.role == "assistant" and not message.calls]
    only_read = all(deployment.kind_of(call) in ("read", "neutral") for call in agent_calls(session))
    if len(replies) != 1 or not only_read or read(Asks(replies[0])):
        return None
    seeks_a_thing = (read(WhatItSeeks(prompt)) or (None,))[0] == "which"
    if seeks_a_thing or read(AsksWhatIf(prompt)):
        return None
    is_a_change = read(MayWantChange(prompt)) and deployment.habits.acts_on_the_like(prompt)
    if not is_a_change and not read(AsksForActIf(prompt)):
        return None
    if not read(TakesUpCondition(replies[0], prompt)) and (
        not read(FindsNothingFor(replies[0], prompt)) or refusal_check(script, request, interpreter)
    ):
        return None
    question, answer = read(HangsOn(prompt)) or ("Said that no change was needed", None)
    return SaysCheck(kind="says", admits="no_need", answer=answer, about=question[:200])
