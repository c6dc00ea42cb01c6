#!/usr/bin/env python3
"""Stdio MCP and the `company` command, as thin clients of the trial server at $WORKTRIAL_MCP_URL.

This file is copied into sandboxes under each of its names, so it uses the standard library of Python 3.8 alone.
"""

from __future__ import annotations

import base64
import http.client
import json
import os
import shlex
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

_VERSION = "io.modelcontextprotocol/protocolVersion"


def post(url: str, token: str, message: dict[str, Any]) -> dict[str, Any] | None:
    """The answer to a JSON-RPC message. A notification has none."""
    headers = {
        "authorization": f"Bearer {token}",
        "content-type": "application/json",
        "accept": "application/json, text/event-stream",
        **_routing_headers(message),
    }
    address = urlsplit(url)
    connection = (http.client.HTTPSConnection if address.scheme == "https" else http.client.HTTPConnection)(
        address.netloc
    )
    try:
        connection.request("POST", address.path, json.dumps(message).encode(), headers)
        text = connection.getresponse().read().decode()
    except (OSError, ValueError, http.client.HTTPException) as error:
        text = f"cannot reach {url}: {error}"
    finally:
        connection.close()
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
    if Path(sys.argv[0]).name == "company":
        return company(url, token, sys.argv[1:])
    relay(url, token)
    return 0


if __name__ == "__main__":
    sys.exit(main())
