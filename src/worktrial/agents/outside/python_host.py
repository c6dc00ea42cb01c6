"""Calls a user's function once for each message, under the user's own interpreter, which may lack worktrial.

Reads a line of JSON for each message, and writes one for each reply.
"""

from __future__ import annotations

import asyncio
import functools
import http.client
import importlib
import inspect
import json
import os
import socket
import sys
from collections.abc import Callable
from contextlib import closing
from types import SimpleNamespace
from typing import Any

_LONGEST_HEAD = 1 << 14


class Trial(SimpleNamespace):
    """One object for the whole trial. docs/agents.md lists what it holds."""

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}

    @property
    def tools(self) -> list[dict[str, Any]]:
        return list(self._ask("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/list"})["tools"])

    def call(self, tool: str, arguments: dict[str, Any] | None = None, /, **more: Any) -> str:
        """What the tool answered, or its error."""
        given = {**(arguments or {}), **more}
        return str(self._ask("/call", {"name": tool, "arguments": given}))

    def _ask(self, path: str, message: dict[str, Any]) -> Any:
        headers = {**self.headers, "Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
        with closing(http.client.HTTPConnection(self.url.partition("//")[2])) as server:
            server.request("POST", path, json.dumps(message).encode(), headers)
            answer = json.load(server.getresponse())
        if "result" not in answer:
            raise RuntimeError(answer["error"]["message"])
        return answer["result"]


def swap_on_sending(stand_in: bytes, token: bytes) -> None:
    """A client that was made on import holds the stand-in. Both are of one length, so no count of bytes changes."""

    def swapped(data: Any) -> Any:
        is_a_request = stand_in in memoryview(data).cast("B")[:_LONGEST_HEAD].tobytes()
        return bytes(data).replace(stand_in, token) if is_a_request else data

    plain: Any = socket.socket
    send, sendall, sendmsg = plain.send, plain.sendall, plain.sendmsg
    plain.send = lambda self, data, *more: send(self, swapped(data), *more)
    plain.sendall = lambda self, data, *more: sendall(self, swapped(data), *more)
    plain.sendmsg = lambda self, buffers, *more: sendmsg(self, map(swapped, buffers), *more)


def serve(function: Callable[..., Any], name: str, token_on_import: str, before_reply: Callable[[], None]) -> None:
    if token_on_import != (token := os.environ.get("WORKTRIAL_TOKEN", "")):
        swap_on_sending(token_on_import.encode(), token.encode())
    # The function may print, and may read: neither must touch the lines that pass here.
    messages, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    look_away()
    trial, loop = Trial(state={}), None
    for line in messages:
        facts = json.loads(line)
        message = facts.pop("message")
        vars(trial).update(facts)
        reply = function(message, trial)
        if inspect.isawaitable(reply):
            loop = loop or asyncio.new_event_loop()
            reply = loop.run_until_complete(reply)
        if not isinstance(reply, (str, dict, list, type(None))):
            sys.exit(f"{name} returned a {type(reply).__name__}, and must return text.")
        before_reply()
        print(json.dumps(reply), file=replies)


def look_away() -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)


def load(arguments: list[str]) -> Callable[[Callable[[], None]], None]:
    target, *folders = arguments
    sys.path[:0] = folders
    token = os.environ.get("WORKTRIAL_TOKEN", "")
    module, _, name = target.partition(":")
    function: Any = functools.reduce(getattr, name.split("."), importlib.import_module(module))
    try:
        inspect.signature(function).bind("message", "trial")
    except TypeError:
        sys.exit(f"{name} must be a function of (message, trial).")
    return functools.partial(serve, function, name, token)


if __name__ == "__main__":
    held = os.dup(0), os.dup(1)
    look_away()
    run = load(sys.argv[1:])
    sys.stdout.flush()
    os.dup2(held[0], 0)
    os.dup2(held[1], 1)
    run(lambda: None)
