"""`worktrial.toml`: named models, tool classes and limits."""

import os
import re
import tomllib
from pathlib import Path
from typing import Literal

from pydantic import Field

from worktrial.formats.agent_settings import AgentSettings, SandboxSettings, ServerSettings
from worktrial.formats.errors import InputError
from worktrial.formats.log_settings import AnonymiseSettings, LogSettings, anchor_paths
from worktrial.formats.own_settings import Descriptions, Renames, WorldSettings
from worktrial.formats.record import Json, Record
from worktrial.formats.repository import RepoSettings
from worktrial.formats.text_files import MEGABYTE, read_typed
from worktrial.formats.tier_settings import TierSettings
from worktrial.formats.tools import ToolKind
from worktrial.formats.validation import Place, validated


class Price(Record):
    """US dollars for a million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cached_input: float | None = Field(default=None, ge=0)
    cache_write: float | None = Field(default=None, ge=0)


class ModelSettings(Record):
    provider: Literal["openai", "azure", "anthropic", "bedrock", "vertex"] = "openai"
    model: str = Field(min_length=1)
    api: Literal["chat", "responses"] | None = None
    """For `openai` and `azure`. By default `responses` on Azure and OpenAI's own endpoint, and `chat` elsewhere."""
    base_url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    api_key_env: str | None = None
    """The environment variable that holds the key."""
    api_version: str | None = None
    region: str | None = None
    project: str | None = None
    headers: dict[str, str] = {}
    """`${NAME}` stands for an environment variable."""
    ca_bundle: str | None = None
    temperature: float | None = None
    top_p: float | None = None
    max_tokens: int | None = Field(default=None, ge=1)
    extra_body: dict[str, Json] = {}
    """Added to every request, such as `reasoning_effort` or `thinking`."""
    price: Price | None = None
    stream: bool | None = None
    """By default, replies are streamed in every API but chat completions."""
    timeout: float = Field(default=600, gt=0)
    """Seconds to wait for a reply, or for the next part of a stream."""
    retries: int = Field(default=8, ge=0)
    sees_images: bool = True
    """Without it, the built-in loop offers no screenshots in the web tier."""
    allow_text_calls: bool = False
    """Score a model that writes tool calls as text, and do not take it for a badly set-up server."""


class Limits(Record):
    """For one trial. Reaching one is the agent's failure."""

    steps: int = Field(default=150, ge=1)
    seconds: float = Field(default=900, gt=0)
    cost_usd: float | None = Field(default=None, gt=0)

    def raised_to(self, steps: int, seconds: float) -> "Limits":
        """A limit that was set by name stays."""
        least = {"steps": max(steps, self.steps), "seconds": max(seconds, self.seconds)}
        return self.model_copy(update={name: least[name] for name in least.keys() - self.model_fields_set})


class Settings(Record):
    models: dict[str, ModelSettings] = {}
    tools: dict[str, ToolKind] = {}
    """Corrects the class that `mine` gives a tool."""
    limits: Limits = Limits()
    agents: dict[str, AgentSettings] = {}
    sandbox: SandboxSettings = SandboxSettings()
    servers: dict[str, ServerSettings] = {}
    tiers: dict[str, TierSettings] = {}
    worlds: dict[str, WorldSettings] = {}
    descriptions: dict[str, Descriptions] = {}
    renames: Renames = Renames()
    logs: LogSettings = LogSettings()
    anonymise: AnonymiseSettings = AnonymiseSettings()
    repo: RepoSettings = RepoSettings()


def read_settings(path: Path | None = None) -> Settings:
    """Read the given file, or `$WORKTRIAL_CONFIG`, or `worktrial.toml` in the working folder if it is there."""
    if path is None and (named := os.environ.get("WORKTRIAL_CONFIG")):
        path = Path(named)
    if path is None:
        path = Path("worktrial.toml")
        if not path.is_file():
            return Settings()
    text = read_typed(path, MEGABYTE)
    try:
        data = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        found = re.search(r"at line (\d+)", str(error))
        fix = "Put text in straight quotes, and a Windows path in single ones."
        raise InputError(f"not valid TOML: {error}. {fix}", path, int(found[1]) if found else None) from None
    anchor_paths(data, path.parent)
    return validated(Settings, data, path, _lines(text))


def _lines(text: str) -> dict[Place, int]:
    """The line of each table and key, which tomllib does not keep."""

    def parts(key: str) -> Place:
        return tuple(part.strip("\"'") for part in re.findall(r"\"[^\"]*\"|'[^']*'|[\w-]+", key))

    lines: dict[Place, int] = {}
    table: Place = ()
    for number, line in enumerate(text.split("\n"), 1):
        if header := re.match(r"\s*\[+([^\]]+)\]", line):
            place = table = parts(header[1])
        elif key := re.match(r"\s*([^#=]+)=", line):
            place = table + parts(key[1])
        else:
            continue
        for length in range(1, len(place) + 1):
            lines.setdefault(place[:length], number)
    return lines
