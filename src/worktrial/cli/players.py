"""The two ways to sit in the agent's seat. Neither shows what an agent would not see."""

import re
import shlex
import sys
import tempfile
from base64 import b64decode
from collections.abc import Sequence
from typing import TYPE_CHECKING

from worktrial.agents.folders import Folders, folder_notice, repository_notice
from worktrial.formats.record import Json, dumps, loads
from worktrial.formats.tools import Tool
from worktrial.formats.trace import Call
from worktrial.formats.verdict import Verdict
from worktrial.jobs.play import Move
from worktrial.report.terminal import say
from worktrial.report.wording import MARKS, state

if TYPE_CHECKING:
    from worktrial.web.logins import Entrance

_PIPE_HELP = 'Send one JSON object a line: {"call": NAME, "arguments": {...}} or {"say": TEXT}.'
_TERMINAL_HELP = (
    'Type to talk to the user. /TOOL key=value or /TOOL {"key": …} calls a tool; /tools lists them; /quit ends.'
)


def _saved(screenshot: str) -> str:
    """The path of a file that is the player's to keep."""
    with tempfile.NamedTemporaryFile(prefix="worktrial-", suffix=".png", delete=False) as file:
        file.write(b64decode(screenshot))
    return file.name


class PipePlayer:
    _entrance: "Entrance | None" = None

    def brief(self, system_prompt: str, tools: Sequence[Tool], folders: Folders | None) -> None:
        offered = [tool.model_dump(include={"name", "description", "parameters"}) for tool in tools]
        places = {"inputs": str(folders.inputs), "outputs": str(folders.outputs)} if folders else {}
        if folders and folders.repository:
            places["repository"] = str(folders.repository)
        if web := self._entrance:
            places |= {"web_url": web.url, "web_user": web.user, "web_password": web.password}
        self._send(type="start", system_prompt=system_prompt, tools=offered, **places, help=_PIPE_HELP)

    def invite(self, entrance: "Entrance") -> None:
        self._entrance = entrance

    def hear(self, text: str) -> None:
        self._send(type="user", text=text)

    def see(self, call: Call) -> None:
        picture = {"picture": _saved(call.page.screenshot)} if call.page and call.page.screenshot else {}
        self._send(type="result", text=call.reply, error=call.error, **picture)

    def move(self) -> Move | None:
        while line := sys.stdin.buffer.readline():
            if not line.strip():
                continue
            try:
                sent = loads(line.decode("utf-8-sig"))
            except ValueError:
                sent = None
            if isinstance(sent, dict) and isinstance(name := sent.get("call") or sent.get("tool"), str):
                return Move(name, sent.get("arguments"))
            if isinstance(sent, dict) and isinstance(sent.get("say"), str):
                return Move(say=sent["say"])
            self._send(type="error", text=_PIPE_HELP)
        return None

    def judged(self, verdict: Verdict) -> None:
        shown = {
            "passed",
            "score",
            "checks",
            "labels",
            "limited",
            "notes",
            "warnings",
            "error",
            "undecided",
            "decided_by",
            "items_right",
            "traps",
        }
        self._send(type="verdict", **verdict.model_dump(mode="json", include=shown))

    def _send(self, **fields: Json) -> None:
        print(dumps(fields), flush=True)


class TerminalPlayer:
    _entrance: "Entrance | None" = None

    def brief(self, system_prompt: str, tools: Sequence[Tool], folders: Folders | None) -> None:
        self._tools = tools
        say(f"{system_prompt}\n")
        self._list_tools()
        if folders and folders.repository:
            say(repository_notice(folders.repository))
        elif folders:
            say(folder_notice(folders.inputs, folders.outputs))
        if self._entrance:
            say(f"\n{self._entrance.notice}\nWork there, or with the tools above. Then /finish here.\n", "bold")
        say(_TERMINAL_HELP, "dim")

    def invite(self, entrance: "Entrance") -> None:
        self._entrance = entrance

    def hear(self, text: str) -> None:
        say(f"\nuser: {text}", "bold")

    def see(self, call: Call) -> None:
        say(call.reply, "red" if call.error else "cyan")
        if call.page and call.page.screenshot:
            say(_saved(call.page.screenshot), "cyan")

    def move(self) -> Move | None:
        while True:
            try:
                line = input("> ").strip()
            except EOFError:
                return None
            if line == "/quit":
                return None
            if line in ("/tools", "/help"):
                self._list_tools()
            elif call := re.fullmatch(r"/(\S+)\s*(.*)", line):
                try:
                    return Move(call[1], self._arguments(call[1], call[2]))
                except ValueError:
                    say(_TERMINAL_HELP, "yellow")
            elif line:
                return Move(say=line)

    def judged(self, verdict: Verdict) -> None:
        for check in verdict.checks:
            style = {"failed": "red", "undecided": "yellow"}.get(state(check), "")
            say(f"{MARKS[state(check)]} {check.title}  {check.evidence}", style)
        limits = "".join(f" ({limit}-limited)" for limit in verdict.limited)
        say(verdict.error or f"{state(verdict).capitalize()}{limits}", "bold")

    def _list_tools(self) -> None:
        for tool in self._tools:
            say(f"/{tool.name}  {tool.description}", "bold")
            for name, spec in tool.parameters.get("properties", {}).items():
                say(f"    {name}{'' if name in tool.parameters.get('required', ()) else ' (optional)'}: {dumps(spec)}")

    def _arguments(self, name: str, text: str) -> Json:
        if text.startswith("{"):
            return text
        specs: Json = next((tool.parameters.get("properties", {}) for tool in self._tools if tool.name == name), {})
        arguments = dict(pair.split("=", 1) for pair in shlex.split(text))
        for key, text in arguments.items():
            if specs.get(key, {}).get("type", "string") != "string":
                arguments[key] = loads(text)
        return arguments
