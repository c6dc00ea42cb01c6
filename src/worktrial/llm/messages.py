"""A conversation with a model, in no provider's form."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from worktrial.formats.record import EncodedList, Json
from worktrial.formats.settings import ModelSettings
from worktrial.formats.tools import Tool
from worktrial.formats.trace import Usage


@dataclass(frozen=True, slots=True)
class UserTurn:
    text: str
    images: tuple[bytes, ...] = ()
    """PNG files."""

    @property
    def encoded_images(self) -> list[str]:
        return [b64encode(image).decode() for image in self.images]


@dataclass(frozen=True, slots=True)
class ToolUse:
    id: str
    name: str
    arguments: Json
    """As the model gave them: an object, or text that may be no JSON at all."""


@dataclass(frozen=True, slots=True)
class ModelTurn:
    text: str
    calls: tuple[ToolUse, ...]
    raw: Json
    """The turn in the provider's form, passed back whole so that reasoning blocks and their signatures survive."""
    usage: Usage | None
    model: str
    cut_short: bool = False
    """It ended at a token limit, so neither its text nor its calls are whole."""
    overflowed: bool = False
    """That limit was the context window."""
    refusal: str | None = None
    """Why the provider withheld the reply."""
    commentary: str = ""
    """What the model said on its way to `text`."""


@dataclass(frozen=True, slots=True)
class ToolReply:
    id: str
    text: str
    error: bool


Turn: TypeAlias = UserTurn | ModelTurn | list[ToolReply]


class Toolset(list[Tool]):
    """Tools that go with many requests, and are put in a provider's form once."""

    def __init__(self, tools: Iterable[Tool]) -> None:
        super().__init__(tools)
        self.forms: dict[Callable[[Tool], Json], EncodedList] = {}


def in_form(tools: Sequence[Tool], form: Callable[[Tool], Json]) -> list[Json]:
    if not isinstance(tools, Toolset):
        return list(map(form, tools))
    if form not in tools.forms:
        tools.forms[form] = EncodedList(map(form, tools))
    return tools.forms[form]


class Dialect(Protocol):
    """One wire format."""

    PATH: str

    def request(
        self, settings: ModelSettings, system: str, turns: Sequence[Turn], tools: Sequence[Tool]
    ) -> dict[str, Json]: ...

    def response(self, body: Json) -> ModelTurn:
        """Raises KeyError, TypeError or their kin for a body of another shape."""

    def whole(self, events: Sequence[Json]) -> Json:
        """The body that a stream adds up to."""


def streaming(settings: ModelSettings) -> dict[str, Json]:
    """A network may drop a connection that stays silent while a long reply is written."""
    return {} if settings.stream is False else {"stream": True}


def sampling(settings: ModelSettings, max_tokens_key: str) -> dict[str, Json]:
    chosen = {"temperature": settings.temperature, "top_p": settings.top_p, max_tokens_key: settings.max_tokens}
    return {key: value for key, value in chosen.items() if value is not None} | settings.extra_body
