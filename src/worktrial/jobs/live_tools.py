"""Give the tasks that name a server of the user's that server's tools, so that a run stores and hashes them."""

import asyncio
import logging
from dataclasses import replace
from fnmatch import filter as matching
from pathlib import Path
from typing import Any

from worktrial.backends.live import Connection
from worktrial.formats.errors import InputError, unknown
from worktrial.formats.settings import Settings
from worktrial.formats.suite import Suite, check_tool_names
from worktrial.formats.task import Task
from worktrial.formats.tools import Tool, ToolKind
from worktrial.language.interpreter import RULES
from worktrial.runner.options import RunOptions


def with_live_tools(suite: Suite, settings: Settings, options: RunOptions) -> Suite:
    names = dict.fromkeys(task.setting.server.name for task in suite.tasks if task.setting.server)
    if not names:
        return suite
    if options.live_writes and (options.cluster or (options.workers or 1) > 1):
        raise InputError("live writes run one trial at a time. Drop --workers and --cluster.")
    listed = {name: asyncio.run(_tools_of(name, settings)) for name in names}
    tasks = []
    for task in suite.tasks:
        tasks.append(_with(task, listed[task.setting.server.name]) if task.setting.server else task)
    writes = {tool.name for task in tasks if task.setting.server for tool in task.setting.tools if tool.kind == "write"}
    if writes and not options.live_writes:
        logging.getLogger("worktrial").warning(
            "Without --live-writes, these are recorded and never sent: %s. "
            "Class any that only reads under [tools] in worktrial.toml.",
            ", ".join(sorted(writes)),
        )
    return replace(suite, tasks=tasks)


async def _tools_of(name: str, settings: Settings) -> dict[str, Tool]:
    if name not in settings.servers:
        raise InputError(
            unknown("server", name, settings.servers) + f" Describe it under [servers.{name}].", "worktrial.toml"
        )
    connection = Connection(name, settings.servers[name])
    try:
        return {
            tool.name: Tool(
                name=tool.name,
                kind=settings.tools.get(tool.name) or _kind_of(tool),
                description=tool.description or "",
                parameters=tool.input_schema,
            )
            for tool in await connection.tools()
        }
    finally:
        await connection.close()


def _kind_of(tool: Any) -> ToolKind:
    """Reads reach real systems unasked, so a tool in doubt is a write."""
    from worktrial.language.tools import SurelyReads

    if tool.annotations and tool.annotations.read_only_hint is not None:
        return "read" if tool.annotations.read_only_hint else "write"
    return "read" if RULES.read(SurelyReads(tool.name)) else "write"


def _with(task: Task, listed: dict[str, Tool]) -> Task:
    """A tool that the task lists keeps the task's class and free text."""
    assert task.setting.server
    tools = dict(listed)
    for name in (*(tool.name for tool in task.setting.tools), *task.setting.server.denied):
        if not matching(listed, name):
            raise InputError(unknown(f"tool of the server {task.setting.server.name}:", name, listed), task.id)
    for own in task.setting.tools:
        tools[own.name] = listed[own.name].model_copy(update={"kind": own.kind, "free_text": own.free_text})
    check_tool_names(task, tools, Path(task.id))
    return task.model_copy(update={"setting": task.setting.model_copy(update={"tools": tuple(tools.values())})})
