"""A mutant is the reference with one change to what it sends out."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from worktrial.formats.checks import WriteCheck
from worktrial.formats.files import File
from worktrial.formats.record import Json, dumps
from worktrial.formats.task import Step, Task
from worktrial.formats.tools import Tool
from worktrial.formats.trace import Call
from worktrial.matching.values import meaning

Outgoing: TypeAlias = tuple[str, dict[str, Json]]


@dataclass(frozen=True)
class Mutant:
    name: str
    calls: Callable[[Outgoing], Sequence[Outgoing]] = lambda call: [call]
    """What is sent in place of a call of the reference's."""
    words: Callable[[str], str] = lambda text: text
    asks: bool = True
    finally_calls: Sequence[Outgoing] = ()
    files: Callable[[File], Sequence[File]] = lambda file: [file]
    """What is delivered in place of a file of the reference's."""
    answer: Callable[[Json], Json] = lambda answer: answer
    """What is given to `finish` in place of the reference's answer."""
    solves: bool = True
    """False skips a solver, and leaves only `finally_calls`."""
    steps: Sequence[Step] | None = None
    """Followed in place of the reference."""
    parts: Sequence["Mutant"] = ()
    """It makes all of these slips at once, each on a record of its own. It stands for them if each fails a check."""


@dataclass(frozen=True)
class Solution:
    """What mutants are made from."""

    task: Task
    tools: Mapping[str, Tool]
    calls: Sequence[Call] | None = None
    """The reference's, where it has been run. `sloppy` does not know them."""

    @cached_property
    def recorded_writes(self) -> list[Outgoing]:
        """Outside the company: the reference's distinct writes, without those that the recording only ever refuses."""
        if self.task.setting.company:
            return []
        errors: dict[tuple[str, Hashable], list[bool]] = {}
        for exchange in self.task.setting.recording:
            errors.setdefault((exchange.tool, meaning(exchange.arguments)), []).append(exchange.error)
        writes: dict[tuple[str, str], Outgoing] = {}
        for step in self.task.reference or ():
            is_write = step.call and self.tools[step.call].kind_of(step.arguments) == "write"
            if step.call and is_write and not all(errors.get((step.call, meaning(step.arguments)), [False])):
                writes.setdefault((step.call, dumps(step.arguments, sort=True)), (step.call, step.arguments))
        return list(writes.values())

    @cached_property
    def write_checks(self) -> dict[str, list[WriteCheck]]:
        """By tool."""
        checks: dict[str, list[WriteCheck]] = {}
        for check in self.task.checks_of(WriteCheck):
            checks.setdefault(check.tool, []).append(check)
        return checks
