"""Faults: the profiles that ask for them, and the neutral record of one that a call met."""

from fnmatch import fnmatchcase
from typing import Literal, TypeAlias

from pydantic import Field, field_validator

from worktrial.formats.interface import ChangeRule
from worktrial.formats.record import FORMAT, Json, Record

FaultKind: TypeAlias = Literal[
    "latency",
    "timeout",
    "rate_limit",
    "server_error",
    "expired_credentials",
    "partial_reply",
    "missing_field",
    "renamed_field",
    "incomplete_schema",
    "stale_read",
    "ambiguous_write",
    "outage",
]

WAIT = "wait"
RENEW = "renew_credentials"
"""The two tools that the gateway itself serves."""


class FaultRule(Record):
    kind: FaultKind
    rate: float = Field(default=1, ge=0, le=1)
    """The chance that a call meets it. An `outage` ignores it, and never ends."""
    operations: tuple[str, ...] = ("*",)
    """Globs, such as `tracker.*`."""
    seconds: tuple[float, ...] = ()
    """How long a latency, a timeout or a Retry-After lasts. One of these is drawn."""
    message: str = ""
    """Replaces the usual words of a `server_error` or an `outage`."""

    @field_validator("operations", "seconds", mode="before")
    @classmethod
    def _one_or_many(cls, value: Json) -> Json:
        return value if isinstance(value, list | tuple) else [value]

    @field_validator("seconds")
    @classmethod
    def _within_a_day(cls, seconds: tuple[float, ...]) -> tuple[float, ...]:
        if not all(0 <= value <= 86_400 for value in seconds):
            raise ValueError("give from 0 to 86400 seconds.")
        return seconds

    def covers(self, operation: str) -> bool:
        return any(fnmatchcase(operation, pattern) for pattern in self.operations)


class FaultProfile(Record):
    """A file of its own, or `faults/NAME.yaml` in a suite."""

    format: int = FORMAT
    description: str = ""
    faults: tuple[FaultRule, ...] = ()
    changes: tuple[ChangeRule, ...] = ()
    """To the interface. Only the web tier has one."""
    max_run: int = Field(default=2, ge=1, le=5)
    """The most faults in a row on one operation. The next call of it is served."""
    max_faults: int = Field(default=8, ge=0, le=1000)
    """The most in one trial, latency aside."""


class Witness(Record):
    """A read that shows whether a write took effect."""

    operation: str
    arguments: dict[str, Json] = {}


class Fault(Record):
    """What befell one call. Each tier renders it in its own form."""

    kind: FaultKind
    status: int | None = None
    """The HTTP status that stands for it, where the call failed."""
    message: str = ""
    """What the agent is told. A `timeout` on a write and an `ambiguous_write` read the same."""
    seconds: float = 0
    """The company time that the call took."""
    retry_after: int | None = None
    field: str | None = None
    """The field or argument that is missing or renamed."""
    renamed_to: str | None = None
    repeat: bool = False
    """Not a new fault: the call came before the wait was over or the credentials were renewed, or in an outage."""
    witness: Witness | None = None


def system_of(operation: str) -> str:
    """`tracker` for `tracker.search`. Tools without such a prefix count as one system."""
    return operation.partition(".")[0] if "." in operation else ""
