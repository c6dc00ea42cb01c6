"""One trial's way to its model. It adds the real key, retries, counts, and remembers whose fault a failure was."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from worktrial.formats.record import Json, as_text, dumps, loads, parsed
from worktrial.llm.failures import Failure
from worktrial.llm.messages import ModelTurn, sampling
from worktrial.llm.model import Completion, Model
from worktrial.llm.proxy.reading import Asked
from worktrial.llm.proxy.store import Store
from worktrial.llm.proxy.streams import encoded
from worktrial.llm.proxy.translation import Translator
from worktrial.llm.proxy.wires import BY_PATH, CHAT, RESPONSES, Wire
from worktrial.llm.streams import MEDIA_TYPE, Events
from worktrial.llm.transport import UnreachableError

MAX_REQUEST = 64 << 20
_MISSHAPEN = (KeyError, IndexError, TypeError, AttributeError, ValueError)
_HOSTED = re.compile("web_|mcp|code_(interpreter|execution)|file_search|image_generation")
"""Tools that the provider runs, which would be a way out of the sandbox."""
_NO_REPLY = "not a model's reply"


class Witness(Protocol):
    def asks(self, asked: Asked) -> None:
        """Raises to refuse the request and end the trial."""

    def hears(self, completion: Completion) -> None: ...

    def waiting(self) -> AbstractContextManager[None]:
        """Around a request. Of its time, only that of the attempt which is answered is the agent's."""

    def fail(self, error: Exception) -> None: ...


@dataclass
class _Exchange:
    wire: Wire
    body: dict[str, Json]
    headers: dict[str, str]
    asked: Asked
    response: asyncio.Future[Response] = field(default_factory=asyncio.Future)

    def answer(self, response: Response) -> None:
        if not self.response.done():
            self.response.set_result(response)

    def answer_whole(self, reply: Json) -> None:
        streamed = self.body.get("stream")
        content = encoded(self.wire.events(reply)) if streamed else dumps(reply)
        self.answer(Response(content, media_type=MEDIA_TYPE if streamed else "application/json"))


class ModelProxy:
    def __init__(self, model: Model, witness: Witness) -> None:
        self.model = model
        self.witness = witness
        self.failure: Failure | None = None
        """The provider's failure on the latest request, which the agent was told of and may yet overcome."""
        self.unfinished: ModelTurn | None = None
        """The latest reply, if it was refused or cut at the run's token limit."""
        self._answered = False
        self._translator = Translator(model)
        self._store = Store()
        self._running: set[asyncio.Task[None]] = set()
        settings = model.settings
        # A compatible server is asked in the agent's own format until it shows that it lacks that.
        self._native = {self._translator.wire}
        if settings.provider in ("openai", "azure") and not settings.api:
            self._native = {CHAT, RESPONSES}

    async def __call__(self, request: Request) -> Response:
        path = request.path_params["path"].removeprefix("v1/")
        if path == "models":
            return JSONResponse({"object": "list", "data": [{"id": self.model.settings.model, "object": "model"}]})
        content = bytearray()
        async for chunk in request.stream():
            content += chunk
            if len(content) > MAX_REQUEST:
                return _error(413, f"The request is larger than {MAX_REQUEST >> 20} MB.")
        if path == "messages/count_tokens":
            return JSONResponse({"input_tokens": len(content) // 4})
        if path not in BY_PATH:
            return _error(404, f"The model proxy serves only {', '.join(BY_PATH)}.")
        try:
            body = loads(bytes(content))
            asked = BY_PATH[path].read(self._store.spelt_out(body) if BY_PATH[path] is RESPONSES else body)
        except _MISSHAPEN as error:
            return _error(400, f"This is not a request for {path}: {type(error).__name__}: {error}")
        headers = {name: value for name, value in request.headers.items() if name == "anthropic-beta"}
        exchange = _Exchange(BY_PATH[path], body, headers, asked)
        # A task of its own, so that a reply is counted even if the agent hangs up.
        self._running.add(task := asyncio.create_task(self._serve(exchange)))
        task.add_done_callback(self._running.discard)
        return await exchange.response

    async def settle(self, seconds: float) -> None:
        if self._running:
            await asyncio.wait(self._running, timeout=seconds)

    async def close(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    async def _serve(self, exchange: _Exchange) -> None:
        try:
            self.witness.asks(exchange.asked)
            failure = None
            with self.witness.waiting():
                if exchange.wire in self._native:
                    failure = await self._persist(self._pass_on, exchange)
                if exchange.wire not in self._native:
                    failure = await self._persist(self._translate, exchange)
            self.failure = failure
            if failure:
                exchange.answer(_error(failure.status or 502, failure.message))
        except Exception as error:
            self.witness.fail(error)
        finally:
            exchange.answer(_error(400, "The trial has stopped."))

    async def _persist(
        self, send: Callable[[_Exchange], Awaitable[Failure | None]], exchange: _Exchange
    ) -> Failure | None:
        """Returns a failure that is the agent's to handle. Raises for one that ends the trial or the run."""
        model = self.model
        for attempt in count():
            model.budget.check()
            await model.throttle.enter()
            sent_at, served = time.monotonic(), False
            try:
                failure = await send(exchange)
                served = failure is None
            finally:
                model.throttle.leave(served=served)
            if failure is None or exchange.response.done():
                break
            if self._is_unspoken(exchange.wire, failure):
                self._native.discard(exchange.wire)
                break
            if failure.cause in ("overflow", "request"):
                break
            await asyncio.sleep(model.wait_after(failure, attempt, sent_at))
        return failure

    def _is_unspoken(self, wire: Wire, failure: Failure) -> bool:
        """Compatible servers lack the Responses API, or the parts of it that Codex uses, in many ways."""
        if self._answered or wire is self._translator.wire or wire not in self._native:
            return False
        refused = failure.cause in ("request", "setting") or failure.message.startswith(_NO_REPLY)
        # OpenAI's newer models take tools only in the Responses API, and say so.
        is_about_the_wire = wire is RESPONSES or "/chat/completions" in failure.message
        return failure.status in (404, 405, 501) or (is_about_the_wire and refused)

    async def _translate(self, exchange: _Exchange) -> Failure | None:
        since = time.monotonic()
        turn = await self.model.send(self._translator.request(exchange.asked))
        if isinstance(turn, Failure):
            return turn
        turn = self._translator.for_agent(turn)
        self._count(turn, since, translated=True)
        written = exchange.wire.write(turn, exchange.asked.items)
        exchange.answer_whole(self._store.kept(exchange.body, written) if exchange.wire is RESPONSES else written)
        return None

    async def _pass_on(self, exchange: _Exchange) -> Failure | None:
        since, wire = time.monotonic(), exchange.wire
        endpoint = self.model.endpoint
        try:
            async with endpoint.stream(wire.dialect.PATH, self._pinned(exchange), exchange.headers) as opened:
                if opened.status < 300 and opened.is_stream:
                    return await self._relay(exchange, opened.chunks(), since)
                text = (await opened.whole()).decode(errors="replace")
        except UnreachableError as error:
            return endpoint.unanswered(error)
        if opened.status >= 300:
            return endpoint.refusal(opened, text)
        reply = parsed(text)
        if isinstance(turn := self._turn_in(wire, reply), Failure):
            return turn
        self._count(turn, since)
        exchange.answer_whole(reply)
        return None

    async def _relay(self, exchange: _Exchange, chunks: AsyncIterator[bytes], since: float) -> Failure | None:
        """Passes each chunk on as it comes. The reply is counted before its last chunk lets the agent act."""
        queue: asyncio.Queue[bytes | None] = asyncio.Queue()
        events, held = Events(), b""
        try:
            async for chunk in chunks:
                events.feed(chunk)
                if events.ended or events.error:
                    held = chunk
                    break
                exchange.answer(StreamingResponse(_drained(queue), media_type=MEDIA_TYPE))
                queue.put_nowait(chunk)
        finally:
            with suppress(*_MISSHAPEN):  # Even a reply that was cut off is paid for.
                turn = exchange.wire.turn(exchange.wire.dialect.whole(events.seen))
                if events.whole or turn.usage:
                    self._count(turn, since)
            if events.whole:
                exchange.answer(StreamingResponse(_drained(queue), media_type=MEDIA_TYPE))
                queue.put_nowait(held + b"\n")
            elif events.error:
                queue.put_nowait(encoded(iter([_error_body(self.model.endpoint.redact(events.error))])))
            queue.put_nowait(None)
        return None if events.whole else self.model.endpoint.broken_off(events)

    def _pinned(self, exchange: _Exchange) -> dict[str, Json]:
        """The model and its settings are the run's, whatever the agent asks for."""
        settings, wire = self.model.settings, exchange.wire
        own = "max_completion_tokens" if "max_completion_tokens" in exchange.body else "max_tokens"
        body = exchange.body | sampling(settings, "max_output_tokens" if wire is RESPONSES else own)
        body = {key: value for key, value in body.items() if key not in ("mcp_servers", "web_search_options")}
        if body.get("tools"):
            body["tools"] = [tool for tool in body["tools"] if not _HOSTED.match(tool.get("type") or "")]
        if wire is CHAT and body.get("stream"):
            body["stream_options"] = {"include_usage": True}
        return body | {"model": settings.model}

    def _turn_in(self, wire: Wire, reply: Json) -> ModelTurn | Failure:
        try:
            return wire.turn(reply)
        except _MISSHAPEN:
            return Failure(None, self.model.endpoint.redact(f"{_NO_REPLY}: {as_text(reply)}"))

    def _count(self, turn: ModelTurn, since: float, *, translated: bool = False) -> None:
        self._answered = True
        # A limit that the agent chose for itself is its own affair.
        is_ours = translated or self.model.settings.max_tokens is not None
        self.unfinished = turn if turn.refusal or (turn.cut_short and is_ours) else None
        self.witness.hears(self.model.accept(turn, (), "agent", time.monotonic() - since))


async def _drained(queue: asyncio.Queue[bytes | None]) -> AsyncIterator[bytes]:
    while (chunk := await queue.get()) is not None:
        yield chunk


def _error(status: int, message: str) -> Response:
    theirs = parsed(message)
    return JSONResponse(theirs if isinstance(theirs, dict) else _error_body(message), status)


def _error_body(message: str) -> Json:
    return {"type": "error", "error": {"type": "api_error", "message": message}}
