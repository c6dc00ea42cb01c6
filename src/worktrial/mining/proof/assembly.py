"""Put the task together, with a reference that follows the log."""

from collections.abc import Iterator
from pathlib import Path

from worktrial.formats.base_check import of_kind
from worktrial.formats.checks import GoAheadCheck, HandoffCheck, WriteCheck
from worktrial.formats.people import People, Requester
from worktrial.formats.session import LoggedCall, Session
from worktrial.formats.state import SaysCheck
from worktrial.formats.task import MINER, Origin, Setting, Step, Task
from worktrial.language.interpreter import RULES
from worktrial.language.reports import TurnsDown
from worktrial.language.turns import Asks
from worktrial.matching.values import same
from worktrial.matching.words import sentences
from worktrial.mining.checks.record import Expectations
from worktrial.mining.checks.rubric import NEEDS_JUDGE
from worktrial.mining.request.deliverables import Deliverables
from worktrial.mining.request.labelling import Labels
from worktrial.mining.request.opening import Request
from worktrial.mining.tools.deployment import Deployment, agent_calls, exchange_of, failed

_FEWEST_TURNS = 20
_NO_CHANGE = "why the agent changed nothing"


def assemble(
    deployment: Deployment, request: Request, labels: Labels, files: Deliverables, expected: Expectations
) -> Task:
    instance = expected.script.instance
    session = instance.session
    recorded = [call for call in agent_calls(session) if _is_worth_replaying(call, deployment)]
    outcome = _outcome(files, expected)
    reasons = [check.because.example for check in of_kind(SaysCheck, expected.checks) if check.because]
    is_weak = outcome == "no-change" and not reasons
    named = {"outcome": outcome, "role": labels.role, "skill": labels.skill, "split": instance.split}
    tags = [f"{key}:{value}" for key, value in named.items() if value]
    if expected.script.corrected:
        tags.append("correction")
    if expected.needs_judge:
        tags.append(NEEDS_JUDGE)
    made_by = {"self-containment": request.judged_by, "rewrite": request.worded_by, "taxonomy": labels.labelled_by}
    if expected.rubric_by:
        made_by["rubric"] = expected.rubric_by
    turns = min(1000, max(_FEWEST_TURNS, 3 * session.user_turns))
    return Task(
        id=instance.id,
        prompt="\n\n".join(filter(None, [request.rewritten or request.prompt, files.brief])),
        setting=Setting(
            system_prompt=session.system_prompt,
            recording=tuple(map(exchange_of, recorded)),
            shared=deployment.name if recorded or not (files.outputs or files.code) else None,
            files=files.inputs,
            repository=files.code and files.code.repository,
        ),
        people=People(
            requester=Requester(
                lines=expected.script.lines,
                agreement=expected.script.agreement,
                takes_no_substitute=bool(reasons),
                max_turns=turns,
            )
        ),
        checks=expected.checks,
        reference=(
            *_calls(deployment, expected),
            *(Step(write=file) for file in files.outputs),
            *([Step(patch=files.code.reference)] if files.code else []),
            Step(say="\n".join([*expected.answers, *reasons]) or _closing(session, expected)),
        ),
        tags=tuple(tags),
        origin=Origin(
            kind="mined",
            file=Path(session.file).name,
            line=session.line,
            session=session.id,
            model=session.model,
            verified=session.success is True or files.code is not None,
            weak=is_weak,
            made_by=made_by,
            miner=MINER,
            unchecked=(*expected.unchecked, *([_NO_CHANGE] if is_weak else [])),
        ),
    )


def _is_worth_replaying(call: LoggedCall, deployment: Deployment) -> bool:
    kind = deployment.kind_of(call)
    says_nothing = kind == "neutral" and call.result == ""
    return kind is not None and call.result is not None and call.arguments is not None and not says_nothing


def _outcome(files: Deliverables, expected: Expectations) -> str:
    outcomes = {
        "change": of_kind(WriteCheck, expected.checks),
        "files": files.outputs,
        "code": files.code,
        "handoff": of_kind(HandoffCheck, expected.checks),
        "answer": expected.answers,
    }
    return next((name for name, found in outcomes.items() if found), "no-change")


def _calls(deployment: Deployment, expected: Expectations) -> Iterator[Step]:
    """The logged calls without their dead ends, and a request for the go-ahead before each run of writes."""
    script, session = expected.script, expected.script.instance.session
    asks = bool(script.lines or of_kind(GoAheadCheck, expected.checks))
    admits = any(check.admits for check in of_kind(SaysCheck, expected.checks))
    hands_off = bool(of_kind(HandoffCheck, expected.checks))
    writes = {
        call.number: call for call in deployment.effective(session, "write") if call.number not in script.superseded
    }
    asked = False
    for message in session.messages:
        asked = asked and message.role != "user"
        for call in message.calls:
            kind = deployment.kind_of(call)
            alike = (write.name == call.name and same(write.arguments, call.arguments) for write in writes.values())
            retried = failed(call) and (any(alike) or (admits and call is agent_calls(session)[-1]))
            if kind == "write" and (retried or call.number in writes):
                if asks and not asked:
                    yield Step(ask="I am ready to do that. Shall I go ahead?")
                    asked = True
            elif call.arguments is None or not (kind == "read" or (kind == "handoff" and hands_off)):
                continue
            yield Step(call=call.name, arguments=call.arguments or {})


def _closing(session: Session, expected: Expectations) -> str:
    texts = [message.text for message in session.messages if message.role == "assistant" and message.text]
    if of_kind(SaysCheck, expected.checks):  # The refusal, and not the goodbye that followed it.
        texts = [text for text in texts if RULES.read(TurnsDown(text))] or texts
    last = texts[-1] if texts else ""
    questions = RULES.read(Asks(last))
    return " ".join(sentence for sentence in sentences(last) if sentence not in questions) or "That is all."
