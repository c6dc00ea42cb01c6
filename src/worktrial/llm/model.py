"""A model that can be asked: one request, with retries, pacing and cost."""

import asyncio
import os
import random
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from worktrial.formats.errors import InputError, unknown
from worktrial.formats.record import Json, dumps
from worktrial.formats.settings import ModelSettings, Settings
from worktrial.formats.tools import Tool
from worktrial.formats.trace import ModelRequest, Usage
from worktrial.llm import anthropic_api, chat_api, prices, responses_api
from worktrial.llm.endpoint import Endpoint
from worktrial.llm.failures import (
    MISCONDUCT,
    ConductError,
    ContextOverflowError,
    Failure,
    HaltingError,
    OutOfBudgetError,
    ProviderError,
)
from worktrial.llm.messages import Dialect, ModelTurn, Turn, sampling
from worktrial.llm.pacing import Budget, Throttle
from worktrial.llm.streams import Events

_LONGEST_WAIT = 300
_RETRIES_BEFORE_FIRST_REPLY = 2
_RETRIES_AFTER_A_STALL = 1
_LEAST_ROOM = 1000
_ABOUT_ROOM = re.compile(r"max[_ ]?(imum |completion_|output_)?tokens", re.IGNORECASE)
_BASE_URLS = {"openai": "OPENAI_BASE_URL", "anthropic": "ANTHROPIC_BASE_URL"}


@dataclass(frozen=True, slots=True)
class Completion:
    turn: ModelTurn
    request: ModelRequest


def model_settings(name: str, settings: Settings) -> ModelSettings:
    """What `openai/NAME`, `anthropic/NAME` or a name in worktrial.toml stands for."""
    if name in settings.models:
        chosen = settings.models[name]
    else:
        provider, _, model = name.partition("/")
        if provider not in _BASE_URLS or not model:
            raise InputError(unknown("model", name, [*settings.models, *(f"{p}/{model or name}" for p in _BASE_URLS)]))
        chosen = ModelSettings(provider="openai" if provider == "openai" else "anthropic", model=model)
    variable = _BASE_URLS.get(chosen.provider, "")
    if chosen.base_url is None and (address := os.environ.get(variable, "").strip()):
        if not re.match("https?://", address):
            raise InputError(f"{variable} must start with http:// or https://.")
        return chosen.model_copy(update={"base_url": address})
    return chosen


def dialect_of(settings: ModelSettings) -> Dialect:
    if settings.provider not in ("openai", "azure"):
        return anthropic_api
    # Their newer models refuse tools in chat completions.
    official = settings.provider == "azure" or settings.base_url is None
    return responses_api if settings.api == "responses" or (official and not settings.api) else chat_api


def behaviour_of(settings: ModelSettings) -> dict[str, Json]:
    """The settings that shape a model's answers. Where it is served, and with what key, are not among them."""
    shaping = ("provider", "model", "api", "temperature", "top_p", "max_tokens", "extra_body", "sees_images")
    return {key: value for key, value in settings.data().items() if key in shaping}


class Model:
    """Raises InputError for what no retry mends, ProviderError for a broken trial, and ContextOverflowError."""

    def __init__(self, name: str, settings: ModelSettings, budget: Budget | None = None) -> None:
        self.name = name
        self.settings = settings
        self.budget = budget or Budget()
        self.throttle = Throttle()
        self.dialect = dialect_of(settings)
        self.endpoint = Endpoint(name, settings)
        self._has_replied = False
        self._has_called = False
        self._is_down = False
        self._room = anthropic_api.ROOM

    async def complete(
        self,
        system: str,
        turns: Sequence[Turn],
        tools: Sequence[Tool] = (),
        *,
        speaker: str = "agent",
    ) -> Completion:
        """The completion's `seconds` are the model's own: queueing and back-off are left out."""
        body = self.dialect.request(self.settings, system, turns, tools)
        attempt = 0
        while True:
            self.budget.check()
            await self.throttle.enter()
            sent_at = time.monotonic()
            outcome: ModelTurn | Failure | None = None
            try:
                outcome = await self.send(body)
            finally:
                self.throttle.leave(served=isinstance(outcome, ModelTurn))
            if isinstance(outcome, ModelTurn):
                return self.accept(outcome, tools, speaker, time.monotonic() - sent_at)
            await asyncio.sleep(self.wait_after(outcome, attempt, sent_at))
            attempt += 1

    async def close(self) -> None:
        await self.endpoint.close()

    async def send(self, body: dict[str, Json]) -> ModelTurn | Failure:
        """One attempt. A token limit that worktrial chose is halved until the model accepts it."""
        if self.dialect is not anthropic_api or "max_tokens" in sampling(self.settings, "max_tokens"):
            return await self._turn_for(body)
        room = self._room
        while True:
            outcome = await self._turn_for(body | {"max_tokens": room})
            if not (isinstance(outcome, Failure) and outcome.status == 400 and _ABOUT_ROOM.search(outcome.message)):
                return outcome
            if room <= _LEAST_ROOM:
                return outcome
            room //= 2
            if outcome.cause != "overflow":  # Otherwise only this conversation has too little left.
                self._room = min(self._room, room)

    async def _turn_for(self, body: dict[str, Json]) -> ModelTurn | Failure:
        reply = await self.endpoint.post(self.dialect.PATH, body)
        if isinstance(reply, Failure):
            return reply
        try:
            return self.dialect.response(self.dialect.whole(reply.seen) if isinstance(reply, Events) else reply)
        except (KeyError, IndexError, TypeError, AttributeError, ValueError):
            reply = reply.seen if isinstance(reply, Events) else reply
            # Some gateways put an error, with its real status, in a 200.
            error = reply.get("error") if isinstance(reply, dict) else None
            code = error.get("code") if isinstance(error, dict) else None
            status = code if isinstance(code, int) else None
            failure = Failure(status, self.endpoint.redact(f"not a model's reply: {dumps(reply)}"))
            return replace(failure, known="conduct") if code == MISCONDUCT else failure

    def cut_error(self, turn: ModelTurn) -> ProviderError:
        """A limit that the agent never knew of is no failure of its own."""
        written = f" after {turn.usage.output_tokens:,} tokens" if turn.usage else ""
        return ProviderError(
            f"{self.name}: a reply was cut at the token limit{written}. Raise max_tokens for it in worktrial.toml."
        )

    def accept(self, turn: ModelTurn, tools: Sequence[Tool], speaker: str, seconds: float) -> Completion:
        self._has_replied, self._is_down = True, False
        self._has_called = self._has_called or bool(turn.calls)
        cost = prices.cost(self.settings, turn.model, turn.usage)
        self.budget.spent += cost or 0
        if not self._has_called and not self.settings.allow_text_calls and _is_call_as_text(turn.text, tools):
            raise InputError(
                f"{self.name} returned a tool call as text: {turn.text[:120]!r}. Turn on the server's tool-call parser "
                "(vLLM: --enable-auto-tool-choice --tool-call-parser; llama.cpp: --jinja), or set "
                "allow_text_calls = true for this model in worktrial.toml to score it as it is."
            )
        served = turn.model or self.settings.model
        request = ModelRequest(
            speaker=speaker, model=served, usage=turn.usage or Usage(), cost_usd=cost, seconds=seconds
        )
        return Completion(turn, request)

    def wait_after(self, failure: Failure, attempt: int, sent_at: float) -> float:
        """How long to wait before the next attempt. Raises where there will be none."""
        cause = failure.cause
        if cause == "overflow":
            raise ContextOverflowError(str(failure))
        if cause == "credit":
            raise OutOfBudgetError(f"{self.name} has no credit left ({failure})")
        if cause == "conduct":
            raise ConductError(f"the provider of {self.name} stopped the conversation ({failure})")
        if fix := self._fix_for_setting(failure):
            raise InputError(f"{self.name} cannot be used as it is set up ({failure}). {fix} in worktrial.toml.")
        if cause == "stall":
            return self._wait_after_stall(failure, attempt)
        if cause in ("key", "model", "setting") and not self._has_replied:
            fixes = {
                "key": f"refused the key ({failure}). Check {self.endpoint.key_variable or 'its credentials'}.",
                "model": f"is not a model that its endpoint knows ({failure}). Check its name, base URL and `api`.",
                "setting": f"cannot be used as it is set up ({failure}). Check its settings and ca_bundle.",
            }
            raise InputError(f"{self.name} {fixes[cause]}")
        told = failure.retry_after
        if cause not in ("busy", "passing") or attempt >= self._retries(failure) or (told or 0) > _LONGEST_WAIT:
            self._is_down = self._is_down or cause in ("busy", "passing")
            raise ProviderError(f"{self.name}: {failure}")
        wait = min(30.0, 0.5 * 2**attempt) * random.uniform(0.75, 1.25) if told is None else told
        if cause == "busy":
            self.throttle.slow_down(sent_at, told or 0)
        return wait

    def _fix_for_setting(self, failure: Failure) -> str | None:
        """Where the provider's refusal names a setting of the user's."""
        if failure.cause not in ("setting", "request") or failure.status not in (400, 422):
            return None
        if self.dialect is chat_api and re.search(r"(?i)tools.*not supported.*chat/completions", failure.message):
            return 'Set api = "responses" for it'
        said = _ABOUT_ROOM.sub("max_tokens", failure.message)
        # Once requests have worked, a word such as `thinking` is more likely about this conversation.
        sent = sampling(self.settings, "max_tokens") if not self._has_replied or failure.cause == "setting" else {}
        if named := [f"`{key}`" for key in sent if re.search(rf"\b{re.escape(key)}\b", said)]:
            return f"Remove or change its {' or '.join(named)}"
        if not self._has_replied and re.search(r"\bstream(ing)?\b", said):
            return "Set stream = false for it"
        return None

    def _wait_after_stall(self, failure: Failure, attempt: int) -> float:
        """Each try costs the whole timeout, so there are few."""
        if attempt < min(self._retries(failure), _RETRIES_AFTER_A_STALL):
            return 0
        self._is_down = True
        message = f"{self.name}: {failure}. Check the endpoint, or raise its timeout in worktrial.toml"
        raise ProviderError(message) if self._has_replied else HaltingError(message)

    def _retries(self, failure: Failure) -> int:
        """An endpoint that is down, or has never answered, must not take minutes for every trial."""
        if self._is_down:
            return 0
        if self._has_replied or failure.status == 429:
            return self.settings.retries
        return min(self.settings.retries, _RETRIES_BEFORE_FIRST_REPLY)


def _is_call_as_text(text: str, tools: Sequence[Tool]) -> bool:
    marked = re.search(r"<tool_call>|<function[= ]|\[TOOL_CALLS\]|<\|python_tag\|>|tool▁call|<invoke ", text)
    bare = re.match(r'[\s`\[]*(json)?\s*\{.*"(arguments|parameters)"\s*:', text, re.DOTALL)
    return bool(marked or bare) and any(tool.name in text for tool in tools)
