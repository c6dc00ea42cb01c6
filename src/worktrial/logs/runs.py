"""worktrial's own run folders: each trial as its agent saw it, with the verdict as the label."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from worktrial.formats.errors import InputError
from worktrial.formats.record import Json
from worktrial.formats.run_folder import RunFolder
from worktrial.formats.session import LoggedCall, LoggedMessage, LoggedTool, Session
from worktrial.formats.task import Task
from worktrial.formats.trace import Call, Message, ModelRequest, Trace
from worktrial.logs.messages import moment_of
from worktrial.logs.rows import LogFile, Row

_READ_ONLY = {"read": True, "write": False}


def claims(value: Json) -> bool:
    """`run.json`, or `traces.jsonl` where it is named by itself."""
    return isinstance(value, dict) and (
        {"suite", "cells"} <= value.keys() or {"agent", "task", "events"} <= value.keys()
    )


def sessions(rows: Iterable[Row], file: LogFile) -> Iterator[Session]:
    try:
        with _on_disk(file) as folder:
            run = RunFolder(folder)
            run.manifest()
            tasks, verdicts = run.stored_tasks(), run.standing_verdicts()
            for line, (offset, trace) in enumerate(run.traces.read(), 1):
                verdict = verdicts.get(trace.key)
                if trace.task not in tasks or (verdict and verdict.trace_offset not in (None, offset)):
                    continue  # An attempt that broke, and was made again.
                session = _session(trace, tasks[trace.task].task, str(file.path.with_name("traces.jsonl")), line)
                session.success = verdict.passed if verdict else None
                yield session
    except InputError as error:
        file.skip(None, str(error))


def _session(trace: Trace, task: Task, file: str, line: int) -> Session:
    condition = trace.condition
    name = f"{trace.task}, {trace.agent}, {condition.scale}x {condition.tools} {condition.faults}, trial {trace.number}"
    session = Session("worktrial", file, line, [], name, task.setting.system_prompt, started=moment_of(trace.started))
    session.tools = _curated() if task.setting.company and condition.tools == "curated" else []
    session.tools = list(session.tools)  # The deployment's list is shared with other sessions.
    for tool in task.setting.tools:
        parameters = {} if tool.inferred else tool.parameters
        session.tools.append(LoggedTool(tool.name, tool.description, parameters, _READ_ONLY.get(tool.kind)))
    for event in trace.events:
        if isinstance(event, Message) and event.text:
            session.messages.append(LoggedMessage("assistant" if event.speaker == "agent" else "user", event.text))
        elif isinstance(event, Call) and not event.inner:
            arguments = event.arguments if event.given is None else event.given
            call = LoggedCall(event.tool or event.operation, arguments, event.reply, event.error)
            call.seconds = event.fault.seconds if event.fault else None
            session.messages.append(LoggedMessage("assistant", "", [call]))
        elif isinstance(event, ModelRequest) and event.speaker == "agent":
            session.model = event.model
            session.output_tokens = (session.output_tokens or 0) + event.usage.output_tokens
    return session


@cache
def _curated() -> list[LoggedTool]:
    """A run does not store the company's tools, which are the same in every trial."""
    from worktrial.company.services import OPERATIONS

    return [
        LoggedTool(name.replace(".", "_"), operation.description, operation.parameters, _READ_ONLY.get(operation.kind))
        for name, operation in OPERATIONS.items()
    ]


@contextmanager
def _on_disk(file: LogFile) -> Iterator[Path]:
    if file.path.is_file():
        yield file.path.parent
        return
    with tempfile.TemporaryDirectory() as folder:
        for name in ("run.json", "tasks.jsonl", "traces.jsonl", "verdicts.jsonl"):
            if file.reading.log_files.has(member := file.path.with_name(name)):
                Path(folder, name).write_bytes(file.reading.log_files.read(member))
        yield Path(folder)
