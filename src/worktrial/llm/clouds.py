"""Bedrock and Vertex, through Anthropic's SDK, which brings each cloud's authentication and paths."""

import ssl
from base64 import b64decode
from collections.abc import AsyncIterator, Mapping
from importlib import import_module
from typing import Any

from worktrial.formats.errors import InputError, needs_extra
from worktrial.formats.record import Json, dumps, loads
from worktrial.formats.settings import ModelSettings
from worktrial.llm.streams import MEDIA_TYPE
from worktrial.llm.transport import CONNECT_SECONDS, Response, UnreachableError, root_cause

_EXTRAS = {"bedrock": "botocore", "vertex": "google.auth"}
_VERSIONS = {"bedrock": "bedrock-2023-05-31", "vertex": "vertex-2023-10-16"}
"""Each cloud's name for the API that the direct route speaks. The SDK's default is a later one, without `temperature`."""
_BEDROCK_STREAM = "application/vnd.amazon.eventstream"


class Cloud:
    def __init__(
        self, settings: ModelSettings, key: str | None, headers: Mapping[str, str], trust: ssl.SSLContext | None
    ) -> None:
        """Raises ValueError where a setting is missing."""
        try:
            import_module(_EXTRAS[settings.provider])
            self._sdk = sdk = import_module("anthropic")
        except ImportError:
            raise InputError(needs_extra(settings.provider, settings.provider)) from None
        self._version = settings.api_version or _VERSIONS[settings.provider]
        options = {
            "max_retries": 0,
            "timeout": sdk.Timeout(None, connect=CONNECT_SECONDS),
            "default_headers": headers,
            "http_client": sdk.DefaultAioHttpClient(**({"verify": trust} if trust else {})),
        }
        try:
            self._client = _client(sdk, settings, key, options)
        except Exception as error:
            raise ValueError(str(error)) from None

    async def send(self, path: str, body: dict[str, Json], headers: Mapping[str, str]) -> Response:
        import httpx2

        try:
            stream = await self._client.post(
                path,
                cast_to=object,
                body={"anthropic_version": self._version, **body},
                options={"headers": {**headers, "anthropic-version": self._sdk.omit}},
                stream=True,
                stream_cls=self._sdk.AsyncStream[object],
            )
            response = stream.response
        except self._sdk.APIStatusError as error:
            response = error.response
        except Exception as error:
            if (
                not type(error).__module__.startswith(("botocore", "google"))
                and "credentials" not in str(error).lower()
            ):
                raise UnreachableError(root_cause(error)) from None
            response = httpx2.Response(401, text=str(error))
        return _Response(response)

    async def close(self) -> None:
        await self._client.close()


class _Response:
    def __init__(self, response: Any) -> None:
        self.status: int = response.status_code
        self.headers: Mapping[str, str] = response.headers
        self._response = response
        self._chunks = _chunks(response)
        if self.headers.get("content-type") == _BEDROCK_STREAM:
            self.headers, self._chunks = {"content-type": MEDIA_TYPE}, _as_events(self._chunks)

    async def read(self) -> bytes:
        return await anext(self._chunks, b"")

    async def aclose(self) -> None:
        await self._response.aclose()


async def _chunks(response: Any) -> AsyncIterator[bytes]:
    try:
        async for chunk in response.aiter_bytes():
            if chunk:
                yield chunk
    except Exception as error:
        raise UnreachableError(root_cause(error)) from None


async def _as_events(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Bedrock wraps each event in a binary frame of its own."""
    eventstream = import_module("botocore.eventstream")
    frames = eventstream.EventStreamBuffer()
    async for chunk in chunks:
        frames.add_data(chunk)
        try:
            for frame in frames:
                if frame.headers.get(":message-type") == "event":
                    event = loads(b64decode(loads(frame.payload)["bytes"]))
                else:
                    kind = frame.headers.get(":exception-type") or frame.headers.get(":error-code")
                    event = {
                        "type": "error",
                        "error": {"type": kind, "message": frame.payload.decode(errors="replace")},
                    }
                yield f"event: {event['type']}\ndata: {dumps(event)}\n\n".encode()
        except (eventstream.ParserError, ValueError, KeyError) as error:
            raise UnreachableError(f"the stream is damaged: {error}") from None


def _client(sdk: Any, settings: ModelSettings, key: str | None, options: dict[str, Any]) -> Any:
    if settings.provider == "bedrock":
        return sdk.AsyncAnthropicBedrock(api_key=key, aws_region=settings.region, base_url=settings.base_url, **options)
    given = {
        "region": settings.region,
        "project_id": settings.project,
        "access_token": key,
        "base_url": settings.base_url,
    }
    return sdk.AsyncAnthropicVertex(**{name: value for name, value in given.items() if value}, **options)
