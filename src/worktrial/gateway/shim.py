#!/usr/bin/env python3
"""Stdio MCP and the `company` command, as thin clients of the trial server at $WORKTRIAL_MCP_URL.

This file is copied into sandboxes under each of its names, so it uses the standard library of Python 3.8 alone.
It starts for each `company` command, and importing http.client, pathlib and typing would double the time of that.
"""

# ruff: noqa: PTH119

from __future__ import annotations

import base64
import json
import os
import shlex
import socket
import sys
from urllib.parse import urlsplit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_VERSION = "io.modelcontextprotocol/protocolVersion"


def post(url: str, token: str, message: dict[str, Any]) -> dict[str, Any] | None:
    """The answer to a JSON-RPC message. A notification has none."""
    headers = {
        "authorization": f"Bearer {token}",
        "content-type": "application/json",
        "accept": "application/json, text/event-stream",
        **_routing_headers(message),
    }
    try:
        text = _exchange(url, headers, json.dumps(message).encode())
    except (OSError, ValueError) as error:
        text = f"cannot reach {url}: {error}"
    if "id" not in message or "method" not in message:
        return None
    answer = _object(text)
    if answer is None or "jsonrpc" not in answer:
        answer = {"jsonrpc": "2.0", "error": {"code": -32000, "message": text}}
    return {**answer, "id": message["id"]}


def relay(url: str, token: str) -> None:
    """Serve MCP on standard input and output."""
    for line in filter(bytes.strip, sys.stdin.buffer):
        message = _object(line)
        unreadable = {"jsonrpc": "2.0", "id": None, "error": {"code": -32700, "message": "not a JSON object"}}
        answer = unreadable if message is None else post(url, token, message)
        if answer:
            print(json.dumps(answer), flush=True)


def company(url: str, token: str, words: list[str]) -> int:
    call = {"name": "company", "arguments": {"command": shlex.join(words)}}
    answer = post(url, token, {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}) or {}
    if "result" not in answer:
        print(f"company: {answer['error']['message']}", file=sys.stderr)
        return 1
    failed = bool(answer["result"].get("isError"))
    (sys.stderr if failed else sys.stdout).buffer.write(answer["result"]["content"][0]["text"].encode() + b"\n")
    return int(failed)


def _exchange(url: str, headers: dict[str, str], body: bytes) -> str:
    """In HTTP/1.0, whose answer comes in one piece and ends with the connection."""
    address = urlsplit(url)
    lines = [f"POST {address.path or '/'} HTTP/1.0", f"host: {address.netloc}", f"content-length: {len(body)}"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    if not all(map(str.isprintable, lines)):
        raise ValueError("a header would hold a control character")
    is_secure = address.scheme == "https"
    connection = socket.create_connection((address.hostname, address.port or (443 if is_secure else 80)))
    if is_secure:
        import ssl

        connection = ssl.create_default_context().wrap_socket(connection, server_hostname=address.hostname)
    with connection, connection.makefile("rb") as answer:
        connection.sendall("\r\n".join([*lines, "", ""]).encode() + body)
        return answer.read().partition(b"\r\n\r\n")[2].decode()


def _routing_headers(message: dict[str, Any]) -> dict[str, str]:
    """From protocol 2026-07-28 on, HTTP repeats parts of the message in headers."""
    try:
        parameters = message["params"]
        headers = {"mcp-protocol-version": parameters["_meta"][_VERSION], "mcp-method": message["method"]}
    except (KeyError, TypeError):
        return {}
    if "name" in parameters:
        headers["mcp-name"] = f"=?base64?{base64.b64encode(str(parameters['name']).encode()).decode()}?="
    return headers


def _object(text: str | bytes) -> dict[str, Any] | None:
    try:
        value = json.loads(text)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def main() -> int:
    url, token = os.environ.get("WORKTRIAL_MCP_URL"), os.environ.get("WORKTRIAL_TOKEN")
    if not url or not token:
        print("Set WORKTRIAL_MCP_URL and WORKTRIAL_TOKEN.", file=sys.stderr)
        return 2
    if os.path.basename(sys.argv[0]) == "company":
        return company(url, token, sys.argv[1:])
    relay(url, token)
    return 0


if __name__ == "__main__":
    sys.exit(main())
