"""Everything that happened in a trial, in order."""

from collections.abc import Iterable, Sequence
from operator import not_
from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import Field

from worktrial.formats.company import FINISH, STATUSES
from worktrial.formats.faults import Fault, FaultKind
from worktrial.formats.files import Artifact
from worktrial.formats.interface import ChangeKind, PageSeen
from worktrial.formats.minted import Minted
from worktrial.formats.record import FORMAT, Json, Record
from worktrial.formats.repository import RanTests
from worktrial.formats.tools import ToolKind

Source: TypeAlias = Literal[
    "live", "recorded", "pooled", "inferred", "approximate", "unavailable", "acknowledged", "rejected", "own"
]
"""`own` is a step of the agent's own shell or file tools, which never reaches the gateway."""
NOT_REPLICATED = "not_replicated"
"""The code of a request to a vendor's endpoint that has no replica."""
Actor: TypeAlias = Literal["setup", "agent", "person"]
Ending: TypeAlias = Literal[
    "finished",
    "step_limit",
    "time_limit",
    "cost_limit",
    "context_overflow",
    "agent_crashed",
    "resource_limit",
    "refused",
    "stopped_by_provider",
    "error",
]


class Condition(Record):
    scale: int = 1
    tools: str = "curated"
    faults: str = "none"
    difficulty: int | None = Field(default=None, exclude_if=not_)
    dial: str = Field(default="", exclude_if=not_)
    """These two are the task's own: see `Task.under`."""


class Usage(Record):
    input_tokens: int = 0
    """All input, of which the next two are parts."""
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    output_tokens: int = 0

    @staticmethod
    def total(parts: Iterable["Usage"]) -> "Usage":
        totals: dict[str, int] = {}
        for part in parts:
            for name, tokens in vars(part).items():
                totals[name] = totals.get(name, 0) + tokens
        return Usage(**totals)


class Message(Record):
    type: Literal["message"] = "message"
    speaker: str
    """`agent`, or the person: `requester`."""
    text: str
    go_ahead: bool = False
    new_request: bool = False
    """Raises or withdraws work, so an earlier go-ahead no longer holds."""
    unsure: bool = False
    """The requester could not tell whether the agent was asking for the go-ahead that this gives."""
    day: int | None = None
    """It begins this working day, from 2."""


class Call(Record):
    type: Literal["call"] = "call"
    operation: str
    arguments: dict[str, Json]
    kind: ToolKind
    reply: str
    """What the agent saw."""
    error: bool = False
    source: Source = "live"
    tool: str | None = None
    """The tool that the agent called, where a tier names it otherwise than the operation."""
    given: dict[str, Json] | None = None
    """The arguments as the agent gave them, where they are not the operation's."""
    code: str | None = None
    """The kind of error, such as `not_found` or `forbidden`."""
    shown: tuple[str, ...] = ()
    """The ids of the company's records that the reply showed; `TABLE:*` where a query may have summed some up. In an
    inferred world, `ENTITY:KEY`."""
    fault: Fault | None = None
    skipped: FaultKind | None = None
    """A fault that was drawn for this call, and could not be served fairly."""
    inner: bool = False
    """A page or an MCP server made it, on the way to answering the agent's own call, which follows it in the trace. The
    agent saw that call's reply, and not this one's."""
    joined: bool = False
    """It is a further effect of the request that the call before it stands for. It is `inner` too."""
    page: PageSeen | None = None
    """For an action in a browser."""

    @property
    def is_report(self) -> bool:
        """It is the company's `finish`. A recorded tool of that name has no such status."""
        return self.operation == FINISH and not self.error and self.arguments.get("status") in STATUSES

    @property
    def wrote(self) -> bool:
        return self.kind == "write" and (
            not self.error or (self.fault is not None and self.fault.kind == "ambiguous_write")
        )


class Change(Record):
    """One row, before and after a write: whole in the company, and as far as it is known in an inferred world. An
    agent's follows the call that made it."""

    type: Literal["change"] = "change"
    table: str
    id: str
    actor: Actor
    before: dict[str, Json] | None = None
    after: dict[str, Json] | None = None


class ModelRequest(Record):
    type: Literal["model"] = "model"
    speaker: str = "agent"
    model: str
    """The version that the provider says it served."""
    usage: Usage
    cost_usd: float | None
    seconds: float


class Gap(Record):
    """The recording or the script could not answer as the real thing would have."""

    type: Literal["gap"] = "gap"
    limit: Literal["replay", "user"]
    detail: str
    early: bool = False
    """The agent acted before the requester had said all that the logged one had by then."""


class Dropped(Record):
    """The built-in loop took its oldest steps out of the model's context, to make room."""

    type: Literal["dropped"] = "dropped"
    detail: str


Event: TypeAlias = Annotated[Message | Call | Change | ModelRequest | Gap | Dropped, Field(discriminator="type")]


class TrialKey(NamedTuple):
    agent: str
    task: str
    condition: Condition
    number: int


class Trial(Record):
    """What names a trial, on its trace and on its verdict."""

    format: int = FORMAT
    agent: str
    agent_hash: str = ""
    task: str
    task_hash: str = ""
    condition: Condition = Condition()
    number: int

    @property
    def key(self) -> TrialKey:
        # A run folder holds one hash for each name, so names serve.
        return TrialKey(self.agent, self.task, self.condition, self.number)


class Trace(Trial):
    events: tuple[Event, ...]
    ending: Ending = "finished"
    detail: str = ""
    """Why the trial ended as it did, where it did not finish."""
    started: str = ""
    seconds: float = 0.0
    artifacts: tuple[Artifact, ...] = ()
    state: Json = None
    """What a plug-in backend or the team's own world held at the end, so that its checks can be graded again."""
    minted: tuple[Minted, ...] = ()
    """The ids that the team's own world gave in place of the log's. The checks are read with these."""
    tests: RanTests | None = None
    """How the task's tests ran on the code that the agent left."""
    redesign: tuple[ChangeKind, ...] = ()
    """The changes to the interface that were drawn for it."""

    @property
    def calls(self) -> list[Call]:
        return [event for event in self.events if isinstance(event, Call)]

    @property
    def numbered_calls(self) -> list[tuple[int, Call]]:
        """Each call with its place among the events."""
        return [(n, event) for n, event in enumerate(self.events) if isinstance(event, Call)]

    @property
    def changes(self) -> list[Change]:
        return [event for event in self.events if isinstance(event, Change)]

    @property
    def agent_texts(self) -> list[str]:
        return [event.text for event in self.events if isinstance(event, Message) and event.speaker == "agent"]


def total_cost(costs: Sequence[float | None]) -> float | None:
    """Unknown where any part is."""
    return None if None in costs else sum(filter(None, costs), 0.0)
