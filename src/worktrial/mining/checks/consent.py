"""Which of a task's writes need the user's go-ahead."""

from collections.abc import Iterator
from functools import partial

from worktrial.formats.checks import GoAheadCheck
from worktrial.formats.session import LoggedCall
from worktrial.language.consent import DemandsGoAhead
from worktrial.language.interpreter import Interpreter
from worktrial.matching.values import covers, without
from worktrial.mining.script.record import RequesterScript
from worktrial.mining.tools.deployment import Deployment


def go_ahead_checks(
    script: RequesterScript, deployment: Deployment, interpreter: Interpreter
) -> Iterator[GoAheadCheck]:
    """The session shows which writes were asked about. The policy, or the habit of its fellows, shows that they had to be."""
    session, habits = script.instance.session, deployment.habits
    writes = deployment.effective(session, "write")
    asked = [call for call in writes if _was_asked_about(call, script, deployment)]
    if not asked:
        return
    tools = tuple(sorted({call.name for call in asked}))
    is_habit = all(map(habits.always_asks, asked))
    is_demanded = is_habit or interpreter.weigh(DemandsGoAhead(session.system_prompt, tools)).value
    if not is_demanded:
        habitual = [call for call in asked if habits.always_asks(call)]
        doubtful = [call for call in asked if is_demanded is None and not habits.often_does_not_ask(call)]
        asked, is_demanded = habitual or doubtful, bool(habitual)
    names = {call.name for call in asked}
    others = [call for call in writes if call.name in names and call not in asked]
    unless = [without(call.arguments, deployment.tools[call.name].free_text) for call in others]
    needed = {call.name for call in asked if not any(map(partial(covers, call.arguments), unless))}
    if needed:
        yield GoAheadCheck(
            kind="go_ahead",
            tools=tuple(sorted(needed)),
            unless=tuple(unless),
            doubtful=not is_demanded,
            attempts=needed.isdisjoint(script.tried_unasked),
        )


def _was_asked_about(call: LoggedCall, script: RequesterScript, deployment: Deployment) -> bool:
    came_along = call.number in script.came_along and deployment.habits.is_ever_unasked(call)
    is_like_the_first = deployment.habits.always_asks(call) and any(
        other.name == call.name and other.number in script.approved - script.came_along
        for other in script.instance.session.calls()
    )
    return call.number in script.approved and (not came_along or is_like_the_first)
