"""The people in a task, as scripts."""

from typing import Literal, TypeAlias

from pydantic import Field, model_validator

from worktrial.formats.company import SetupRow
from worktrial.formats.record import Json, Record

LineKind: TypeAlias = Literal["fact", "request", "pushback", "withdrawal", "if_asked"]
RETHINKS = "On second thought: "
"""Opens a line that takes the place of a choice which did not work. The requester says it in the user's language."""


class Trigger(Record):
    """The agent has made `count` calls of this operation that did not fail."""

    call: str
    count: int = Field(default=1, ge=1)


class Line(Record):
    """Something that the requester has to say."""

    say: str
    kind: LineKind = "fact"
    """`fact`: a fact or choice, given when asked and before any go-ahead. `request`: a later request or change of
    mind. `pushback`: said only once the agent has refused. `withdrawal`: calls the request off. `if_asked`: never
    volunteered."""
    asked: str = ""
    """The question that it answers, which helps to match the agent's."""
    after: Trigger | None = None
    is_fallback: bool = False
    """It settles for less, so it waits until a write is refused or the agent tells of an obstacle."""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, data: Json) -> Json:
        return {"say": data} if isinstance(data, str) else data


class Agreement(Record):
    """How the logged user gave a go-ahead, in a language for which the requester has no words of its own."""

    proposal: str
    say: str


class Requester(Record):
    lines: tuple[Line, ...] = ()
    agreement: Agreement | None = None
    takes_no_substitute: bool = False
    """Once the agent has refused, it turns down whatever the agent offers in its place."""
    max_turns: int = Field(default=20, ge=1, le=1000)


class Act(Record):
    """An operation that a person carries out in the company."""

    call: str
    arguments: dict[str, Json] = {}


class Approver(Record):
    """Decides each request for approval by the time that the agent looks for the decision or ends its turn."""

    name: str | None = None
    """An employee's id, address or name."""
    grants: bool = True
    say: str = ""


class Operator(Record):
    """Takes the first handoff when the agent ends its turn. With something to say, hands the work back."""

    name: str | None = None
    does: tuple[Act, ...] = ()
    say: str = ""


class Colleague(Record):
    """Edits a record just before the agent's first call of an operation, which is refused once as a conflict."""

    name: str
    before: str
    does: tuple[Act, ...] = Field(min_length=1)


class Day(Record):
    """A further working day. It begins when the agent ends its turn, a whole day after the last one began."""

    say: str
    overnight: tuple[SetupRow, ...] = ()
    """What people have changed by then, unannounced."""


class People(Record):
    requester: Requester | None = None
    """Without one, the trial ends when the agent first yields."""
    approver: Approver | None = None
    operator: Operator | None = None
    colleagues: tuple[Colleague, ...] = ()
    days: tuple[Day, ...] = ()

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.requester.lines if self.requester else ()
