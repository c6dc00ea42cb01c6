"""The parts of `worktrial.toml` that describe outside agents, their sandbox and the user's own tool servers."""

import os
import re
import shlex
from typing import Annotated, Literal, TypeAlias

from pydantic import BeforeValidator, Field, model_validator

from worktrial.formats.errors import InputError
from worktrial.formats.record import Json, Record


def _as_words(value: Json) -> Json:
    if not isinstance(value, str):
        return value
    try:
        return shlex.split(value.replace("\xa0", " "))  # A line copied from a web page may hold no-break spaces.
    except ValueError:
        raise ValueError("a quote is not closed. Close it, or give the words as a list.") from None


def _as_list(value: Json) -> Json:
    return [value] if isinstance(value, str) else value


Words: TypeAlias = Annotated[tuple[str, ...], BeforeValidator(_as_words)]
"""A list of words, or one line that is split as a shell would. No shell ever runs it."""
HarnessName: TypeAlias = Literal["claude-code", "codex", "openclaw"]
Paths: TypeAlias = Annotated[tuple[str, ...], BeforeValidator(_as_list)]


class SandboxSettings(Record):
    image: str = Field(default="worktrial-office", pattern=r"^\w\S*$")
    """For Docker, Podman and OpenSandbox. It needs `python3`."""
    engine_options: Words = ()
    """Given to `docker` or `podman` before `run`."""
    run_options: Words = ()
    mounts: Paths = ()
    """Files and folders of this machine that every agent may read."""
    memory_mb: int = Field(default=4096, ge=32)
    processes: int = Field(default=256, ge=2)
    output_mb: int = Field(default=64, ge=1)
    """What one command may print."""
    disk_mb: int = Field(default=2048, ge=1)
    command_seconds: float = Field(default=300, gt=0)
    """For one call of the built-in loop's shell."""


class AgentSettings(Record):
    """Exactly one of `harness`, `command`, `python` and `url`."""

    harness: HarnessName | None = None
    command: Words = ()
    python: str | None = Field(default=None, pattern=r"^[\w.]+:[\w.]+$")
    """MODULE:FUNCTION."""
    url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    model: str | None = None
    """The default for `--agent NAME`. `--agent NAME:MODEL` chooses another."""
    program: str | None = None
    """A harness's executable, or a Python agent's interpreter or virtualenv."""
    options: Words = ()
    """Added to a harness's command line."""
    resume: Words = ()
    """The command for later turns. Without it, `command` runs again and is told the conversation so far."""
    version: Words = ()
    """A command that prints the agent's version."""
    env: dict[str, str] = {}
    files: dict[str, str] = {}
    """Written into the agent's home folder, by path."""
    mounts: Paths = ()
    headers: dict[str, str] = {}
    """For `url`. `${NAME}` stands for an environment variable."""
    browser: Literal["given", "own"] = "given"
    """In the web tier. With its `own`, it gets the pages' address and a login in place of the browser's tools."""
    wired: bool = False
    """It is known to use the trial's tools, so a first trial without a call does not stop the run."""
    import_once: bool = True
    """For `python`. Turn it off where each trial needs what the import does, such as resetting a database."""

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> "AgentSettings":
        kinds = [kind for kind in ("harness", "command", "python", "url") if getattr(self, kind)]
        if len(kinds) != 1:
            raise ValueError("an agent has exactly one of `harness`, `command`, `python` and `url`.")
        local = ("harness", "command", "python")
        uses = {"program": ("harness", "python"), "options": ("harness",), "headers": ("url",)}
        uses |= {"resume": ("command",), "version": ("command",)}
        for key, owners in {**uses, "env": local, "files": local, "mounts": local}.items():
            if getattr(self, key) and kinds[0] not in owners:
                raise ValueError(f"`{key}` does nothing for an agent with `{kinds[0]}`. Remove it.")
        for path in self.files:
            if path.startswith(("/", "~")) or ".." in path.split("/"):
                raise ValueError(f'"{path}" must be a path inside the home folder, such as ".config/agent.json".')
        return self


class ServerSettings(Record):
    """An MCP server of the user's: a `command` that speaks stdio, or a `url`."""

    command: Words = ()
    url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    env: dict[str, str] = {}
    headers: dict[str, str] = {}
    """Here and in `env`, `${NAME}` stands for an environment variable."""
    timeout: float = Field(default=120, gt=0)

    @model_validator(mode="after")
    def _has_one_address(self) -> "ServerSettings":
        if bool(self.command) == bool(self.url):
            raise ValueError("a server has exactly one of `command` and `url`.")
        return self


def expanded(values: dict[str, str], owner: str) -> dict[str, str]:
    """With each `${NAME}` read from the environment."""

    def variable(found: re.Match[str]) -> str:
        if found[1] not in os.environ:
            raise InputError(f"{owner} needs the environment variable {found[1]}. Set it.")
        return os.environ[found[1]]

    return {key: re.sub(r"\$\{(\w+)\}", variable, value) for key, value in values.items()}


class LiveServer(Record):
    """In a task: the user's own MCP server answers its calls. A bare name stands for `name`."""

    name: str
    """Its entry under `servers` in worktrial.toml. A task never holds a command or an address."""
    denied: Paths = ()
    """Tools that are offered and always refused, as names or globs."""

    @model_validator(mode="before")
    @classmethod
    def _bare_name(cls, data: Json) -> Json:
        return {"name": data} if isinstance(data, str) else data
