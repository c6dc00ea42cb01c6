"""One trial, driven by the user's own program."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from worktrial.api.callables import AgentFunction, named_agents
from worktrial.formats.errors import InputError

if TYPE_CHECKING:
    from worktrial.jobs.driven_trial import DrivenTrial


@dataclass(frozen=True)
class CheckVerdict:
    title: str
    passed: bool | None
    """None where it is undecided."""
    evidence: str


@dataclass(frozen=True)
class Verdict:
    """What grading made of a trial. As text, it is the explanation."""

    passed: bool | None
    """None for an undecided trial, and for an error."""
    score: float | None
    labels: tuple[str, ...]
    undecided: tuple[str, ...]
    """Why there is no verdict: a line for each check."""
    error: str | None
    """What broke the trial. It is never the agent's failure."""
    checks: tuple[CheckVerdict, ...] = field(repr=False)
    explanation: str = field(repr=False)
    """What was expected, what the agent did and the difference, for each check that did not pass."""

    def __str__(self) -> str:
        return self.explanation

    def __bool__(self) -> bool:
        """So that `assert trial.finish()` cannot hold for a trial that failed."""
        return self.passed is True


class Trial:
    """What `start` returns. Leaving its `with` block frees its tools and files."""

    def __init__(self, driven: "DrivenTrial") -> None:
        self._driven = driven
        self._is_open = True
        self._verdict: Verdict | None = None
        self.id: str = driven.episode.task.id
        """The task's."""
        self.prompt: str = driven.episode.task.prompt
        self.system_prompt: str = driven.system_prompt
        self.state: dict[str, Any] = {}
        self.history: list[dict[str, str]] = []
        """Earlier turns, as `{"role", "content"}`."""

    @property
    def tools(self) -> list[dict[str, Any]]:
        """As MCP lists them: each has `name`, `description` and `inputSchema`."""
        return [
            {
                "name": tool.name,
                "description": tool.description,
                "inputSchema": {"properties": {}, **tool.parameters, "type": "object"},
                "annotations": {"readOnlyHint": tool.kind == "read"},
            }
            for tool in self._driven.episode.context.gateway.tools
        ]

    @property
    def workspace(self) -> str | None:
        """For a task with files: the repository, or else the folder that holds `inputs` and `outputs`."""
        episode = self._open().episode
        folders = episode.context.workspace
        return os.fspath(folders.repository or folders.root) if episode.task.uses_files else None

    def call(self, tool: str, arguments: Mapping[str, Any] | None = None, /, **more: Any) -> str:
        """What the tool answered, or its error."""
        return self._open().call(tool, {**(arguments or {}), **more})

    def say(self, text: str) -> str | None:
        """End the turn with these words. Returns the reply, or None once everybody has left."""
        if not isinstance(text, str):
            raise InputError(f"say takes text, and not {type(text).__name__}.")
        driven = self._open()
        if driven.heard is not None:
            self.history.append({"role": "user", "content": driven.heard})
        self.history.append({"role": "assistant", "content": text})
        return driven.say(text)

    def run(self, agent: str | AgentFunction) -> Verdict:
        """Have an agent, as `worktrial.run` takes one, do the whole trial, and finish it."""
        (name,), functions = named_agents([agent])
        self._open().hand_to(name, functions)
        return self.finish()

    def finish(self) -> Verdict:
        """End the trial and grade it. Later calls give the same verdict."""
        if self._verdict is None:
            self._is_open = False
            _, verdict = self._driven.graded()
            self._verdict = Verdict(
                passed=verdict.passed,
                score=verdict.score,
                labels=verdict.labels,
                undecided=tuple(f"{each.title}: {each.reason}" for each in verdict.undecided),
                error=verdict.error,
                checks=tuple(CheckVerdict(check.title, check.passed, check.evidence) for check in verdict.checks),
                explanation=verdict.explanation or "Passed.",
            )
        return self._verdict

    def close(self) -> None:
        self._is_open = False
        self._driven.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()

    def _open(self) -> "DrivenTrial":
        if not self._is_open:
            raise InputError(f"the trial of {self.id} has ended. Start another.")
        return self._driven
