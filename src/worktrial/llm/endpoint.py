"""One provider's endpoint, with its key, which goes nowhere else."""

import os
import re
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing, asynccontextmanager

from worktrial.formats.errors import InputError
from worktrial.formats.record import Json, loads
from worktrial.formats.settings import ModelSettings
from worktrial.llm.failures import MISCONDUCT, Cause, Failure, retry_after
from worktrial.llm.patience import Patience, Wait
from worktrial.llm.streams import MEDIA_TYPE, Events
from worktrial.llm.transport import OversizedError, Response, StalledError, Transport, UnreachableError

_KEY_VARIABLES = {"openai": "OPENAI_API_KEY", "azure": "AZURE_OPENAI_API_KEY", "anthropic": "ANTHROPIC_API_KEY"}
_LARGEST_REPLY = 64 << 20


class Reply:
    """A response that is read within bounds of size and time. Reading raises UnreachableError."""

    def __init__(self, response: Response, wait: Wait) -> None:
        self.status = response.status
        self.headers = response.headers
        self.is_stream = self.headers.get("content-type", "").startswith(MEDIA_TYPE)
        self._response = response
        self._wait = wait
        self._size = 0
        _check_size(int(self.headers.get("content-length") or 0))

    async def chunks(self) -> AsyncIterator[bytes]:
        while chunk := await self._read():
            yield chunk

    async def whole(self) -> bytes:
        chunks = []
        while chunk := await self._read():
            chunks.append(chunk)
        return b"".join(chunks)

    async def _read(self) -> bytes:
        chunk = await self._response.read()
        self._size += len(chunk)
        _check_size(self._size)
        if chunk and self.is_stream:
            self._wait.goes_on()
        return chunk


def _check_size(size: int) -> None:
    if size > _LARGEST_REPLY:
        raise OversizedError(f"the reply is larger than {_LARGEST_REPLY >> 20} MB")


class Endpoint:
    def __init__(self, name: str, settings: ModelSettings) -> None:
        self.name = name
        self.settings = settings
        self.patience = Patience(name, settings)
        self.key_variable = settings.api_key_env or _KEY_VARIABLES.get(settings.provider)
        self._secrets: list[str] = re.findall(r"//[^/:]*:([^/]+)@", settings.base_url or "")
        self._transport = self._connect(self._read_key(), {h: self._expand(v) for h, v in settings.headers.items()})

    @asynccontextmanager
    async def stream(self, path: str, body: dict[str, Json], headers: Mapping[str, str]) -> AsyncIterator[Reply]:
        """The reply as it comes, whatever its status. Raises UnreachableError."""
        async with self.patience.waiting() as wait, aclosing(await self._transport.send(path, body, headers)) as opened:
            yield Reply(opened, wait)

    async def post(self, path: str, body: dict[str, Json]) -> Json | Events | Failure:
        """A server may answer a request for a stream with one body."""
        try:
            async with self.patience.waiting() as wait, aclosing(await self._transport.send(path, body, {})) as opened:
                reply = Reply(opened, wait)
                if reply.status < 300 and reply.is_stream:
                    return await self._events_of(reply)
                raw = await reply.whole()
        except UnreachableError as error:
            return self.unanswered(error)
        if reply.status >= 300:
            return self.refusal(reply, raw.decode(errors="replace"))
        try:
            return loads(raw)
        except ValueError:
            return Failure(None, self.redact(f"the reply is not JSON: {raw.decode(errors='replace')}"))

    async def _events_of(self, reply: Reply) -> Events | Failure:
        events = Events()
        try:
            async for chunk in reply.chunks():
                events.feed(chunk)
                if events.error:
                    break
        except UnreachableError:
            if not events.ended:
                raise
        events.feed(b"\n")
        return events if events.whole else self.broken_off(events)

    def unanswered(self, error: UnreachableError) -> Failure:
        causes: dict[type, Cause] = {StalledError: "stall", OversizedError: "oversized"}
        return Failure(None, self.redact(str(error)), known=causes.get(type(error)))

    def refusal(self, reply: Reply, text: str) -> Failure:
        wait = retry_after(reply.headers.get("retry-after"), reply.headers.get("retry-after-ms"))
        # The code may stand beyond the part of the message that is kept.
        return Failure(reply.status, self.redact(text), wait, known="conduct" if MISCONDUCT in text else None)

    def broken_off(self, events: Events) -> Failure:
        """An error inside a stream has no status of its own."""
        said = self.redact(events.error or "the stream was cut off")
        if (refused := Failure(400, said)).cause in ("overflow", "credit", "conduct", "setting"):
            return refused
        return Failure(None, said, known="busy" if re.search("overloaded|rate_limit|throttling", said) else None)

    def redact(self, text: str) -> str:
        """Providers quote the key in their errors, and errors are stored."""
        for secret in self._secrets:
            if len(secret) >= 6:
                text = text.replace(secret, "[secret]")
        return " ".join(text[:10_000].split())[:600]

    async def close(self) -> None:
        await self._transport.close()

    def _read_key(self) -> str | None:
        settings = self.settings
        if key := os.environ.get(self.key_variable or "", "").strip():
            if not (key.isascii() and key.isprintable()):
                raise InputError(f"{self.key_variable} holds a character that no key has. Copy the key again.")
            self._secrets.append(key)
            return key
        local = settings.base_url and settings.provider in ("openai", "anthropic") and not settings.api_key_env
        signed_in = settings.provider == "azure" and os.environ.get("AZURE_OPENAI_AD_TOKEN")
        if signed_in:
            self._secrets.append(signed_in)
        if self.key_variable and not (local or signed_in):
            raise InputError(f"{self.name} needs a key. Set the environment variable {self.key_variable}.")
        return None

    def _expand(self, value: str) -> str:
        def variable(found: re.Match[str]) -> str:
            if found[1] not in os.environ:
                raise InputError(f"a header of {self.name} needs the environment variable {found[1]}. Set it.")
            self._secrets.append(os.environ[found[1]])
            return os.environ[found[1]]

        expanded = re.sub(r"\$\{(\w+)\}", variable, value)
        self._secrets.append(expanded)
        return expanded

    def _connect(self, key: str | None, headers: dict[str, str]) -> Transport:
        if self.settings.provider in ("openai", "azure", "anthropic"):
            from worktrial.llm.direct import Direct

            return Direct(self.settings, key, headers, self._trust())
        from worktrial.llm.clouds import Cloud

        try:
            return Cloud(self.settings, key, headers, self._trust())
        except ValueError as error:
            raise InputError(f"{self.name} is not fully set up: {self.redact(str(error))}", "worktrial.toml") from None

    def _trust(self) -> ssl.SSLContext | None:
        if not self.settings.ca_bundle:
            return None
        try:
            return ssl.create_default_context(cafile=self.settings.ca_bundle)
        except OSError as error:
            message = f"the ca_bundle of {self.name} cannot be used ({error.strerror}). Give a PEM file."
            raise InputError(message, self.settings.ca_bundle) from None
