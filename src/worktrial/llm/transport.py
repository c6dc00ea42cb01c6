"""How a request reaches a provider."""

from collections.abc import Mapping
from typing import Protocol

from worktrial.formats.record import Json

CONNECT_SECONDS = 10


class UnreachableError(Exception):
    """No answer came, or it broke off."""


class StalledError(UnreachableError):
    """The endpoint kept the request waiting too long."""


class OversizedError(UnreachableError):
    """The reply is too large to read."""


class Response(Protocol):
    """A provider's answer, whose body is still to be read."""

    status: int
    headers: Mapping[str, str]
    """Looked up in any letter case."""

    async def read(self) -> bytes:
        """The next part of the body, or nothing at its end. Raises UnreachableError."""

    async def aclose(self) -> None: ...


class Transport(Protocol):
    async def send(self, path: str, body: dict[str, Json], headers: Mapping[str, str]) -> Response:
        """Raises UnreachableError."""

    async def close(self) -> None: ...


def root_cause(error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    return f"{type(error).__name__}: {error}".removesuffix(": ")
