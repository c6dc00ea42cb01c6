"""All that a grader is given."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from worktrial.formats.people import RETHINKS
from worktrial.formats.record import Json
from worktrial.formats.task import Task
from worktrial.formats.trace import Message, Trace
from worktrial.language.interpreter import Interpreter

if TYPE_CHECKING:
    from worktrial.grading.delivered import Delivered

T = TypeVar("T")


class CannotGradeError(Exception):
    """This machine cannot grade the trial, which is an error and never the agent's failure."""


@dataclass
class Evidence:
    task: Task
    trace: Trace
    interpreter: Interpreter
    warnings: list[str] = field(default_factory=list)
    files: "list[Delivered]" = field(default_factory=list)
    """What the agent delivered, where a check looks at it. Each file is opened at most once."""
    wanted: dict[int, list[Json]] = field(default_factory=dict)
    """For the place of each write with a wrong value, the right ones."""
    _shared: dict[object, Any] = field(default_factory=dict)

    def shared(self, make: "Callable[[Evidence], T]") -> T:
        """Work that several checks of the trial need, done once."""
        if make not in self._shared:
            self._shared[make] = make(self)
        made: T = self._shared[make]
        return made

    @cached_property
    def request(self) -> str:
        """What the requester asked for and told, without its stock replies."""
        heard = "\n".join(e.text for e in self.trace.events if isinstance(e, Message) and e.speaker == "requester")
        said, at = [self.task.prompt], 0
        for line in self.task.people.lines:
            # Lines are mostly said in order, so a long conversation is searched only once.
            own_words = line.say.removeprefix(RETHINKS)
            if (found := heard.find(own_words, at)) >= 0 or (found := heard.find(own_words)) >= 0:
                said.append(line.say)
                at = found
        return "\n".join(said)

    @cached_property
    def seen(self) -> str:
        """All that the agent was told and shown."""
        told = [e.text for e in self.trace.events if isinstance(e, Message) and e.speaker != "agent"]
        return "\n".join([self.task.setting.system_prompt, *told, *(call.reply for call in self.trace.calls)])

    def saw_quoted(self, value: str) -> bool:
        """It stands between quotation marks in what the agent saw, as a record's text does."""
        return f'"{value}"' in self.seen if '"' in value else value in self._quoted

    @cached_property
    def _quoted(self) -> set[str]:
        return set(self.seen.split('"')[1:-1])
