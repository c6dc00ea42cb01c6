"""A check on many cases at once, at the end of each working day."""

from typing import Literal

from pydantic import Field

from worktrial.formats.base_check import BaseCheck
from worktrial.formats.record import Json, Record
from worktrial.formats.state import Selection


class Standing(Record):
    """How one case stands."""

    rows: dict[str, dict[str, Json] | None] = {}
    """By `TABLE/ID`, the columns that the work is about. None for a row that is gone."""
    made: tuple[Selection, ...] = ()
    """Every row that the agent has made for it so far."""


class Mistake(Standing):
    """Where a case would stand after any of these traps."""

    traps: tuple[str, ...]


class CaseDay(Record):
    day: int = Field(default=1, ge=1)
    right: Standing
    grounds: tuple[str, ...] = ()
    """Keys of the check's `grounds`."""
    mistakes: tuple[Mistake, ...] = ()


class Case(Record):
    name: str
    keys: tuple[str, ...]
    """The ids by which a new row may name it."""
    start: dict[str, dict[str, Json]] = {}
    """As `Standing.rows`, when the case first appears."""
    days: tuple[CaseDay, ...] = Field(min_length=1)


class Ground(Record):
    """A rule or a statement that decides a case."""

    says: str
    source: str
    """The id of the record in which the agent can read it."""


class CasesCheck(BaseCheck):
    kind: Literal["cases"]
    cases: tuple[Case, ...] = Field(min_length=1)
    watched: dict[str, str] = {}
    """By table, a column. A new row belongs to the first case that it names there."""
    grounds: dict[str, Ground] = {}

    @property
    def needs_company(self) -> bool:
        return True
