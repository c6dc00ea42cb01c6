"""Stage: keep the instances that can be understood and done without the rest of the log."""

import posixpath
import re
from dataclasses import replace
from functools import cache
from itertools import chain

from pydantic import BaseModel

from worktrial.formats.record import dumps
from worktrial.formats.session import Session
from worktrial.language.arguments import WhoChose
from worktrial.language.code_requests import PicksOption, WhatCodeRequestLacks
from worktrial.language.interpreter import RULES, Interpreter
from worktrial.language.requests import Lack, WhatItLacks
from worktrial.matching.values import identifiers, without
from worktrial.mining.intake.changes import changed_lines
from worktrial.mining.intake.instance import Instance
from worktrial.mining.intake.local_tools import use_of
from worktrial.mining.model import MiningModel
from worktrial.mining.request.code_work import Rebuilt
from worktrial.mining.request.opening import Request, find_request
from worktrial.mining.stage import Kept, Outcome, Rejected, stage
from worktrial.mining.tools.deployment import Deployment, failed

_REASONS = {
    "earlier_context": "leans on something said or done earlier",
    "missing_input": "needs a file or picture that the log does not hold",
    "ambiguous": "does not say enough of what is wanted",
    "outside_world": "depends on the web or a machine's state",
    "no_task": "asks for no work",
}
_PICTURE = re.compile(r"[^\s/\\'\"]+\.(png|jpe?g|gif|webp|pdf|docx|xlsx|pptx)\b", re.IGNORECASE)


class _Judgement(BaseModel):
    self_contained: bool
    code: Lack | None = None
    reason: str = ""


@stage(
    "self-containment",
    after="shortlist",
    about="can be done without the rest of the log",
    output=lambda request: {"request": request.prompt},
)
async def judge_containment(
    instance: Instance,
    deployment: Deployment,
    interpreter: Interpreter,
    model: MiningModel | None,
    rebuilt: Rebuilt | None,
) -> Outcome[Request]:
    """What the log proves to be missing is rejected with or without a model. The model replaces the guesses."""
    request = find_request(instance.session)
    if isinstance(request, Rejected):
        return request
    if unknowable := _unknowable(instance, deployment):
        return Rejected("a write names a record that nothing in the conversation gave", unknowable, request)
    if missing := _missing_for_code(instance, interpreter) if rebuilt else _missing(instance, request):
        return Rejected(missing, record=request)
    if model is None:
        for_code = WhatCodeRequestLacks(request.prompt, instance.follows, bool(instance.attached))
        lack = interpreter.read(for_code if rebuilt else _question(instance, request))
        return Rejected(_REASONS[lack], record=request) if lack else Kept(request)
    files = ["the whole repository, with its tests"] if rebuilt else [*instance.work.before, *instance.work.around]
    material: dict[str, str | Session] = {
        "system_prompt": instance.session.system_prompt,
        "files": "\n".join([*files, *instance.attached]),
        "conversation": instance.source,
    }
    judgement = await model.ask("containment", material, _Judgement)
    if not judgement.self_contained:
        return Rejected(_REASONS[judgement.code or "ambiguous"], judgement.reason, request)
    return Kept(replace(request, judged_by=model.name), judgement.reason)


def _unknowable(instance: Instance, deployment: Deployment) -> str | None:
    """The logged agent named a record of which nothing had told it, so it knew more than another agent will."""
    if instance.attached:
        return None
    known = [instance.session.system_prompt, *instance.work.before.values()]
    last_said = ""
    said, bare = instance.said, cache(_bare)  # Most of what is known is never searched.
    for message in instance.session.messages:
        if message.role == "user":
            known.append(last_said := message.text)
        for call in message.calls:
            if deployment.kind_of(call) == "write" and not failed(call):
                tool = deployment.tools[call.name]
                of_tool = _bare(f"{dumps(tool.parameters)} {tool.description}")
                given = without(call.arguments, tool.free_text)
                own = [key for key, value in given.items() if RULES.read(WhoChose(key, value, said, "", ())) == "agent"]
                for name in identifiers(without(given, own)):
                    wanted = _bare(name)
                    # The user's words, near the start, may name every record of a long piece of work.
                    places = chain([of_tool, bare(last_said)], map(bare, reversed(known)))
                    if not any(wanted in text for text in places):
                        return f"{call.name} names {name}"
            known.append(call.result or "")
    return None


def _missing(instance: Instance, request: Request) -> str | None:
    source = instance.source
    uses = {use_of(call, source.format) for call in source.calls() if not call.error}
    if "agents" in uses:
        return "sub-agents did part of the work"
    if "web" in uses and "://" not in instance.said:
        return _REASONS["outside_world"]
    if not instance.makes_files:
        return None
    exchanged = [file.name for message in source.messages for file in message.attachments]
    given = " ".join([*instance.attached, *instance.work.after, *exchanged])
    pictures = [found[0] for found in _PICTURE.finditer(instance.said)]
    named = [path for path in instance.work.unseen if posixpath.basename(path).lower() in request.prompt.lower()]
    lacks_one = any(name not in given for name in (*pictures, *named))
    return _REASONS["missing_input"] if lacks_one else None


def _missing_for_code(instance: Instance, interpreter: Interpreter) -> str | None:
    """What a sub-agent read is in the repository, and what it changed shows when the tests run."""
    source = instance.source
    for index, message in enumerate(source.messages):
        # A bare "2" answers the logged agent's list, which another agent will not offer.
        if message.role == "user" and interpreter.read(PicksOption(message.text)):
            return _REASONS["earlier_context" if index or instance.follows else "ambiguous"]
    browsed = any(use_of(call, source.format) == "web" and not call.error for call in source.calls())
    return _REASONS["outside_world"] if browsed and "://" not in instance.said else None


def _question(instance: Instance, request: Request) -> WhatItLacks:
    work = instance.work
    changed = " ".join([*work.after, *changed_lines(work)]) if instance.follows and work.after else None
    return WhatItLacks(request.prompt, instance.follows, instance.makes_files, bool(instance.attached), changed)


def _bare(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())
