"""Serves one trial from a user's world function, under the user's own interpreter, which may lack worktrial.

Reads a line of JSON for each order (`start`, `call`, `state`, `close`), and writes one for each answer.
"""

from __future__ import annotations

import asyncio
import dataclasses
import functools
import importlib
import inspect
import json
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any

STATE = "__state__"


class Task(dict):  # type: ignore[type-arg]
    """`task.id` and `task["id"]` are the same."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"a task has {', '.join(self)}, and no {name}")
        return self[name]


class World:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._loop: asyncio.AbstractEventLoop | None = None
        self._resume: Callable[[], Any] = lambda: None

    def start(self, task: dict[str, Any]) -> list[str]:
        wants_task = "task" in inspect.signature(self._function).parameters
        made = self._function(task=Task(task)) if wants_task else self._function()
        if inspect.isgenerator(made) or inspect.isasyncgen(made):  # As in a pytest fixture, the rest cleans up.
            self._resume = made.__next__ if inspect.isgenerator(made) else made.__anext__
            made = self._resume()
        self._tools = self._awaited(made)
        if not isinstance(self._tools, Mapping) or not all(map(callable, self._tools.values())):
            raise TypeError(f"it must return a mapping from tool name to callable, and not {self._tools!r:.80}")
        return [name for name in self._tools if name != STATE]

    def call(self, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        try:
            return {"value": self._awaited(self._tools[tool](**arguments))}
        except Exception as error:
            # A KeyError's own text is the bare key.
            bare = isinstance(error, KeyError) or not str(error)
            return {"refusal": f"{type(error).__name__}: {error}" if bare else str(error)}

    def state(self) -> Any:
        return self._awaited(self._tools[STATE]()) if STATE in self._tools else None

    def close(self) -> None:
        with suppress(StopIteration, StopAsyncIteration):
            self._awaited(self._resume())

    def _awaited(self, value: Any) -> Any:
        if not inspect.isawaitable(value):
            return value
        self._loop = self._loop or asyncio.new_event_loop()
        return self._loop.run_until_complete(value)


def plain(value: Any) -> Any:
    """What JSON has no form of its own for."""
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if hasattr(value, "keys"):  # Such as a row of sqlite3.
        return dict(value)
    if hasattr(value, "isoformat"):
        return value.isoformat()
    if isinstance(value, Decimal):
        return float(value)
    return list(value) if hasattr(value, "__iter__") and not isinstance(value, bytes) else str(value)


def serve(function: Callable[..., Any], before_reply: Callable[[], None]) -> None:
    # The world may print, and may read: neither must touch the lines that pass here.
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    world = World(function)
    for line in orders:
        method, *arguments = json.loads(line)
        answer = json.dumps(getattr(world, method)(*arguments), default=plain)
        if method == "close":
            before_reply()
        print(answer, file=answers)


def load(arguments: list[str]) -> Callable[[Callable[[], None]], None]:
    target, *folders = arguments
    sys.path[:0] = folders
    module, _, name = target.partition(":")
    function: Any = functools.reduce(getattr, name.split("."), importlib.import_module(module))
    if not callable(function):
        sys.exit(f"{name} must be a function.")
    return functools.partial(serve, function)


if __name__ == "__main__":
    del sys.path[0]  # This script's neighbours must not hide the user's modules.
    held = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    run = load(sys.argv[1:])
    sys.stdout.flush()
    os.dup2(held[0], 0)
    os.dup2(held[1], 1)
    run(lambda: None)
