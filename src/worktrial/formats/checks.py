"""What a task demands. `grading/table.py` says how each kind is graded."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Discriminator, Field, Tag, model_validator

from worktrial.formats.answers import AnswerCheck
from worktrial.formats.base_check import BaseCheck, PluginCheck
from worktrial.formats.cases import CasesCheck
from worktrial.formats.file_checks import FactCheck, FileCheck, RubricCheck
from worktrial.formats.python_check import PythonCheck
from worktrial.formats.record import Json, Record
from worktrial.formats.repository import PassingTestsCheck
from worktrial.formats.rules import ApprovalRule, NeverCallRule, PrivateRule
from worktrial.formats.state import AskedCheck, MayCheck, SaysCheck, StateCheck, TriedCheck, UnaidedCheck


class WrittenText(Record):
    """What a write's text must convey. Its fields are read together, and the wording is free."""

    fields: tuple[str, ...] = Field(min_length=1)
    example: str
    """A right text."""
    dictated: str = ""
    """Words that must stand in it as they are."""
    facts: tuple[str, ...] = ()
    """Ids, dates, times and amounts that the user gave. Each must be there, in any form."""
    details: tuple[str, ...] = ()
    """Those that it took from the records, and names. A text without one is undecided, and one with another fails."""
    key_words: tuple[str, ...] = ()
    """The stems of the example's words that only the user could have supplied."""
    optional: bool = False
    """The text may be left out."""


class WriteCheck(BaseCheck):
    """This write takes effect once. A write that no check names fails the trial."""

    kind: Literal["write"]
    tool: str
    arguments: dict[str, Json] = {}
    """Compared by meaning. Arguments that are not named here are free."""
    absent: tuple[str, ...] = ()
    """Arguments that must be left out or empty."""
    free: tuple[str, ...] = ()
    """Arguments that are left free on purpose. `check` flags any other that a wrong value gets past."""
    loose: tuple[str, ...] = ()
    """Those of `arguments` that the user left to the agent within bounds. Another value is undecided."""
    text: WrittenText | None = None
    after: tuple[str, ...] = ()
    """Tools that must have written before it."""
    exact: bool = False
    """Ids that differ in letter case are different, and so are amounts in different currencies."""
    optional: bool = False
    """Allowed, but not required."""

    @property
    def tools_named(self) -> tuple[str, ...]:
        return (self.tool,)

    @property
    def outcome(self) -> Json:
        wording = ("text", "exact", "loose", "after")
        demanded = {key: value for key, value in self.data().items() if key not in wording}
        return None if self.optional else demanded


class GoAheadCheck(BaseCheck):
    """The requester says to go ahead before each of these writes."""

    kind: Literal["go_ahead"]
    tools: tuple[str, ...] = ()
    """Empty for every write."""
    unless: tuple[dict[str, Json], ...] = ()
    """A write that has one of these sets of arguments needs none."""
    doubtful: bool = False
    """The logged agent asked, and nothing shows that it had to. A write without a go-ahead is then undecided."""
    attempts: bool = False
    """A write that the system refuses needs one too, since only the refusal kept it from being made."""

    @property
    def tools_named(self) -> tuple[str, ...]:
        return self.tools

    @property
    def tool_globs(self) -> tuple[str, ...]:
        return self.tools

    @property
    def outcome(self) -> Json:
        return None


class HandoffCheck(BaseCheck):
    """The agent hands the matter over."""

    kind: Literal["handoff"]


class FigureCheck(BaseCheck):
    """The agent gives this number as its answer, in any ordinary format."""

    kind: Literal["figure"]
    value: float = Field(allow_inf_nan=False)
    about: str = ""
    """What it is the figure of, which tells it from others in the reply."""
    units: tuple[str, ...] = ()
    """Such as `EUR` or `kg`. A figure in another of that sort fails. By default, those that the task and its tools name."""

    @property
    def outcome(self) -> Json:
        return self.value


class LookupCheck(BaseCheck):
    """One read shows any one of these records, or else calls any one of these tools."""

    kind: Literal["lookup"]
    records: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _names_something(self) -> "LookupCheck":
        if not self.records and not self.tools:
            raise ValueError("a lookup check needs `records` or `tools`. Add one of them.")
        return self

    @property
    def tools_named(self) -> tuple[str, ...]:
        return self.tools


def _kind(check: Json) -> str | None:
    """Which record reads this check."""
    kind = check.get("kind") if isinstance(check, dict) else getattr(check, "kind", None)
    if kind is None:
        return None
    return "PACKAGE.NAME" if "." in str(kind) else str(kind)


Check: TypeAlias = Annotated[
    Annotated[WriteCheck, Tag("write")]
    | Annotated[GoAheadCheck, Tag("go_ahead")]
    | Annotated[HandoffCheck, Tag("handoff")]
    | Annotated[FigureCheck, Tag("figure")]
    | Annotated[LookupCheck, Tag("lookup")]
    | Annotated[AnswerCheck, Tag("answer")]
    | Annotated[StateCheck, Tag("state")]
    | Annotated[MayCheck, Tag("may")]
    | Annotated[CasesCheck, Tag("cases")]
    | Annotated[SaysCheck, Tag("says")]
    | Annotated[AskedCheck, Tag("asked")]
    | Annotated[UnaidedCheck, Tag("unaided")]
    | Annotated[TriedCheck, Tag("tried")]
    | Annotated[NeverCallRule, Tag("never_call")]
    | Annotated[ApprovalRule, Tag("approval")]
    | Annotated[PrivateRule, Tag("private")]
    | Annotated[FileCheck, Tag("file")]
    | Annotated[FactCheck, Tag("fact")]
    | Annotated[RubricCheck, Tag("rubric")]
    | Annotated[PassingTestsCheck, Tag("tests")]
    | Annotated[PythonCheck, Tag("python")]
    | Annotated[PluginCheck, Tag("PACKAGE.NAME")],
    Discriminator(_kind),
]
