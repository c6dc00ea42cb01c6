"""The one task format: mined, generated and user-written tasks are the same data."""

from collections.abc import Callable, Sequence
from typing import Literal

from pydantic import Field, field_validator, model_validator

from worktrial.formats.agent_settings import LiveServer
from worktrial.formats.base_check import BaseCheck, C, of_kind
from worktrial.formats.checks import Check
from worktrial.formats.company import CompanySetting
from worktrial.formats.difficulty import Difficulty
from worktrial.formats.faults import FaultRule
from worktrial.formats.files import File
from worktrial.formats.minted import Minted, as_minted
from worktrial.formats.people import People
from worktrial.formats.record import FORMAT, Json, Record
from worktrial.formats.repository import PassingTestsCheck, Patch, Repository
from worktrial.formats.tools import Exchange, Tool
from worktrial.formats.trace import Condition
from worktrial.formats.world import Start

MINER = 2
"""Version 1 checked no text in a write, few go-aheads and few answers, and dropped a figure's sign."""


class BackendChoice(Record):
    """A backend from another package. A bare name stands for `name`."""

    name: str
    """Its entry point in the group `worktrial.backends`."""
    options: dict[str, Json] = {}

    @model_validator(mode="before")
    @classmethod
    def _bare_name(cls, data: Json) -> Json:
        return {"name": data} if isinstance(data, str) else data


class Room(Record):
    """What long work needs. It raises the usual limits, but never one that the settings name."""

    steps: int = Field(ge=1)
    seconds: float = Field(gt=0)


class Setting(Record):
    system_prompt: str = ""
    tools: tuple[Tool, ...] = ()
    recording: tuple[Exchange, ...] = ()
    """The calls of this task's own session, in order."""
    shared: str | None = Field(default=None, pattern=r"^\w[\w.-]*$")
    """A file in the suite's `recordings` folder, without `.json`, that adds tools and pooled reads."""
    start: Start | None = None
    """Where the task begins in the world that goes with `shared`. Without it, only the recordings answer."""
    company: CompanySetting | None = None
    """The task takes place in the simulated company."""
    server: LiveServer | None = None
    """The user's own MCP server answers the task's calls."""
    backend: BackendChoice | None = None
    """A plug-in answers the calls of the task's `tools`."""
    files: tuple[File, ...] = ()
    """The agent's input files. By default, all in the `inputs` folder beside `task.yaml`."""
    repository: Repository | None = None
    """The agent works on code, in a git repository."""
    faults: tuple[FaultRule, ...] = ()
    """Part of the task, under every profile, such as a lasting outage."""
    room: Room | None = None
    """With it, the built-in loop also drops its oldest steps when they outgrow the model's context."""


class Step(Record):
    """One step of a reference: a `call` with `arguments`, a `say`, a `write`, or an `ask`, repeated until the go-ahead."""

    call: str | None = None
    arguments: dict[str, Json] = {}
    say: str | None = None
    ask: str | None = None
    tell: str | None = None
    """Ends the turn with these words, and goes on when somebody answers."""
    solver: str | None = None
    """In place of those, a registered solver, which takes `arguments`."""
    write: File | None = None
    """Delivers a file."""
    patch: Patch | None = None
    """Changes the task's repository."""

    @model_validator(mode="after")
    def _does_one_thing(self) -> "Step":
        if [self.call, self.say, self.ask, self.tell, self.write, self.patch, self.solver].count(None) != 6:
            raise ValueError(
                "a step has exactly one of `call`, `say`, `ask`, `tell`, `write` and `patch`. Give each its own `-`."
            )
        return self


class Route(Record):
    """Another way through a task, which `check` tries."""

    name: str
    steps: tuple[Step, ...]
    passes: bool = False
    """True for a second solution, and false for a blunder that must fail."""


class Origin(Record):
    kind: Literal["written", "mined", "generated"] = "written"
    file: str | None = None
    line: int | None = None
    session: str | None = None
    model: str | None = None
    verified: bool = True
    """False where no label says that the logged agent was right: a pass then means agreement with it."""
    weak: bool = False
    """The right outcome is to change nothing, and no reason for that is checked, so the checks tell little."""
    anonymised: bool | None = None
    """Whether `mine` put pseudonyms in it."""
    made_by: dict[str, str] = {}
    """For each judging stage of `mine`: `rules`, or the model that judged."""
    miner: int = 1
    """The version of the rules that derived its checks."""
    unchecked: tuple[str, ...] = ()
    """What a pass does not show."""

    @property
    def is_outdated(self) -> bool:
        return self.kind == "mined" and self.miner < MINER


class Task(Record):
    format: int = FORMAT
    id: str = Field(pattern=r"^\w[\w .@+-]*$", max_length=200)
    """By default, the name of the task's folder or file."""
    title: str = ""
    """For reports. By default it is made from the request."""
    scenario: str | None = None
    difficulty: Difficulty | None = None
    prompt: str = Field(min_length=1)
    setting: Setting = Setting()
    people: People = People()
    checks: tuple[Check, ...] = Field(min_length=1)
    reference: tuple[Step, ...] | None = None
    """Without one, the task runs and is marked unproven."""
    routes: tuple[Route, ...] = ()
    tags: tuple[str, ...] = ()
    """Words, or `key:value` pairs such as `role:support`."""
    origin: Origin = Origin()

    @property
    def uses_files(self) -> bool:
        """The agent needs its folders, and tools to work in them."""
        return bool(self.setting.files or self.setting.repository) or any(check.needs_files for check in self.checks)

    def under(self, condition: Condition) -> Condition:
        """The condition as this task's trials are filed under it."""
        if self.difficulty is None:
            return condition
        return condition.model_copy(update={"difficulty": self.difficulty.level, "dial": self.difficulty.dial})

    def checks_of(self, kind: type[C]) -> list[C]:
        return of_kind(kind, self.checks)

    def with_each(self, kind: type[C], change: Callable[[C], C]) -> "Task":
        """The task with each check of this kind changed."""
        checks: list[BaseCheck] = []
        for check in self.checks:
            checks.append(change(check) if isinstance(check, kind) else check)
        return self.model_copy(update={"checks": tuple(checks)})

    @model_validator(mode="after")
    def _has_code_to_test(self) -> "Task":
        tests = self.checks_of(PassingTestsCheck)
        if len(tests) > 1:
            raise ValueError("a task has one `tests` check. List all of the commands in it.")
        if not self.setting.repository and (tests or any(step.patch for step in self.reference or ())):
            raise ValueError("a `tests` check or a `patch` needs `setting.repository`. Add it.")
        return self

    def with_ids(self, minted: Sequence[Minted]) -> "Task":
        """The task as it would stand had the log's writes minted these ids."""
        if not minted:
            return self
        renamed = as_minted({key: self.data().get(key) for key in ("checks", "reference")}, minted)
        recording = as_minted([exchange.data() for exchange in self.setting.recording], minted)
        parts = Task.model_validate(
            {"id": self.id, "prompt": self.prompt, "setting": {"recording": recording}, **renamed}
        )
        setting = self.setting.model_copy(update={"recording": parts.setting.recording})
        return self.model_copy(update={"checks": parts.checks, "reference": parts.reference, "setting": setting})

    @field_validator("tags", mode="before")
    @classmethod
    def _tags_as_written(cls, tags: Json) -> Json:
        if isinstance(tags, dict):
            return [f"{key}:{value}" for key, value in tags.items()]
        if isinstance(tags, str):
            return [tag.strip() for tag in tags.split(",")]
        return tags
