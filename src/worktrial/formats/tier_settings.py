"""The part of `worktrial.toml` that puts an MCP server between the agent and the vendors' APIs."""

from typing import Literal, TypeAlias

from pydantic import Field, model_validator

from worktrial.formats.agent_settings import Paths, Words
from worktrial.formats.record import Record

PresetName: TypeAlias = Literal["mcp-atlassian", "salesforce-mcp"]


class TierSettings(Record):
    """`[tiers.NAME]`, for `--tools NAME`. In `command`, `env` and `files`, `{url}`, `{token}`, `{email}` and `{home}` are
    the trial's."""

    preset: PresetName | None = None
    """What this entry starts from. An entry that has a preset's name starts from that one."""
    program: str | None = None
    """Takes the place of the command's first word."""
    command: Words = ()
    """It speaks MCP on standard input and output."""
    env: dict[str, str] = {}
    files: dict[str, str] = {}
    """Written into the server's home folder, by path."""
    replaces: Paths = ()
    """The tools of the `api` tier that it stands in for, as names or globs. The others stay."""
    withheld: Paths = ()
    """Its own tools that the agent is not offered, as names or globs."""
    timeout: float = Field(default=300, gt=0)
    """Seconds to start, or to answer a call."""

    @model_validator(mode="after")
    def _files_stay_at_home(self) -> "TierSettings":
        for path in self.files:
            if path.startswith(("/", "~")) or ".." in path.split("/"):
                raise ValueError(f'"{path}" must be a path inside the home folder, such as ".config/server.json".')
        return self
