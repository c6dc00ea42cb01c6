"""One conversation read from a log. Plain classes, since logs run to gigabytes."""

import base64
import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Literal

from worktrial.formats.record import Json

STOP_MARKER = re.compile(r"###[A-Z][A-Z_-]*###")
"""How simulated users end a conversation."""
_CALLS = attrgetter("calls")


@dataclass(slots=True)
class Attachment:
    """A file that came with a request. The log may hold it, point at it on disk, or only name it."""

    name: str
    data: bytes | None = None
    encoded: str | None = None
    """Base64, as the log holds it."""
    path: str | None = None
    """A file in the session's own `inputs` folder."""

    def read(self) -> bytes | None:
        """None where the file cannot be recovered."""
        try:
            if self.encoded is not None:
                return base64.b64decode(self.encoded)
            return Path(self.path).read_bytes() if self.path is not None else self.data
        except (OSError, binascii.Error, ValueError):
            return None


@dataclass(slots=True)
class FileSeen:
    """What one successful call shows of one file. A file written by a shell command leaves no such record."""

    path: str
    """As logged: absolute, or relative to the session's working folder."""
    action: Literal["read", "write", "edit", "delete"]
    before: str | None = None
    """The text before the call, without line numbers; None where the log does not show it."""
    whole: bool = True
    """False where `before` is only a part of the file."""
    after: str | None = None
    """The whole text after the call, where the log shows it."""
    edits: tuple[tuple[str, str], ...] = ()
    """Each old text with the new text that took its place."""
    everywhere: bool = False
    """The edits replace every occurrence, and not only the first."""
    created: bool = False
    """The log says that the file was not there before."""


@dataclass(slots=True)
class LoggedCall:
    name: str
    arguments: dict[str, Json] | None
    """None where the model wrote arguments that are no JSON object."""
    result: str | None = None
    """None where the log holds no answer."""
    error: bool = False
    seconds: float | None = None
    """From the call to its answer. In a harness's log, this includes any wait for the user's permission."""
    files: tuple[FileSeen, ...] = ()
    subagent: str | None = None
    """The id of the session that this call started."""
    number: int = field(default=0, compare=False)
    """Its place among the calls of its task instance. Mining fills it in."""


@dataclass(slots=True)
class LoggedMessage:
    role: Literal["user", "assistant"]
    text: str
    calls: list[LoggedCall] = field(default_factory=list)
    attachments: tuple[Attachment, ...] = ()
    at: datetime | None = field(default=None, compare=False)
    prompted_by: str = ""
    """On a reply to something that no person typed: that heartbeat, slash command, notice or compaction summary."""
    interrupts: bool = False
    """On a user's message that was typed while the agent worked, or just after stopping it."""


@dataclass(slots=True)
class LoggedTool:
    name: str
    description: str
    parameters: dict[str, Json]
    read_only: bool | None = None


@dataclass(slots=True)
class Session:
    format: str
    file: str
    line: int | None
    messages: list[LoggedMessage]
    id: str | None = None
    system_prompt: str = ""
    tools: list[LoggedTool] = field(default_factory=list)
    success: bool | None = None
    """None where the log carries no label."""
    started: datetime | None = None
    model: str | None = None
    output_tokens: int | None = None
    customer: str | None = None
    """The customer's or user's id, where the log names one."""
    folder: str | None = None
    """The agent's working folder."""
    commit: str | None = None
    """The git commit that was checked out when it began, where the log names one."""
    branch: str | None = None
    inputs: tuple[Attachment, ...] = ()
    """The files of the session's `inputs` folder, each named by its path inside it."""
    subagent: bool = False
    """Another agent wrote the user's side of this session."""
    parent: str | None = None
    """The id of the session that started this sub-agent, or from which this one was forked."""
    compactions: int = 0
    rewound_turns: int = 0
    """User turns on branches that the user abandoned, which `messages` leaves out."""
    rewound_calls: int = 0
    damage: str | None = None
    """Why the log does not show this session whole. Such a session is never mined."""

    def calls(self) -> Iterator[LoggedCall]:
        return chain.from_iterable(map(_CALLS, self.messages))

    @property
    def user_turns(self) -> int:
        if self.subagent:
            return 0
        return sum(m.role == "user" and bool(m.text.strip()) and m.text.strip() != "###STOP###" for m in self.messages)


@dataclass(frozen=True, slots=True)
class Skipped:
    """A part of a log that could not be read, or could not be trusted."""

    file: str
    line: int | None
    reason: str
