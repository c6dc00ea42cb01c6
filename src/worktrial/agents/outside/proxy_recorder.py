"""Writes what passes through the model proxy into the trace, the same way for every harness."""

import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from worktrial.agents.agent import AgentContext, AgentStoppedError
from worktrial.agents.shell_tools import cut
from worktrial.formats.trace import Call, Message, ModelRequest, Usage
from worktrial.gateway.arguments import as_object
from worktrial.gateway.served_trial import ServedTrial
from worktrial.llm.failures import ConductError
from worktrial.llm.messages import ToolUse
from worktrial.llm.model import Completion
from worktrial.llm.proxy.reading import Asked


class ProxyRecorder:
    def __init__(self, context: AgentContext, served: ServedTrial) -> None:
        self.context = context
        self._fail = served.fail
        self.requests = 0
        self._asked = 0
        self._cost = 0.0
        self._served = {_plain(tool.name) for tool in served.tools}
        self._steps: dict[str, ToolUse] = {}
        """The harness's own steps, whose results come with its next request."""
        self._waiters = 0
        self._owed = 0.0
        self._last_heard = 0.0
        self._pause = ExitStack()

    def asks(self, asked: Asked) -> None:
        replies = (reply for turn in reversed(asked.turns) if isinstance(turn, list) for reply in turn)
        for reply in replies if self._steps else ():
            if step := self._steps.pop(_letters(reply.id), None):
                self._record(step, reply.text, reply.error)
        limits = self.context.limits
        if self._asked >= limits.steps:
            raise AgentStoppedError("step_limit", f"made {limits.steps} model requests")
        if limits.cost_usd is not None and self._cost >= limits.cost_usd:
            raise AgentStoppedError("cost_limit", f"spent more than ${limits.cost_usd:g}")
        self._asked += 1

    def hears(self, completion: Completion) -> None:
        turn = completion.turn
        self.requests += 1
        # Time that parallel requests share counts once.
        self._owed += min(completion.request.seconds, time.monotonic() - self._last_heard)
        self._last_heard = time.monotonic()
        self._cost += completion.request.cost_usd or 0
        self.context.events.append(completion.request)
        if turn.commentary:
            self.context.events.append(Message(speaker="agent", text=turn.commentary))
        if turn.calls and turn.text.strip():
            self.context.events.append(Message(speaker="agent", text=turn.text))
        self._steps |= {_letters(call.id): call for call in turn.calls if not self._reaches_gateway(call.name)}

    def fail(self, error: Exception) -> None:
        self._fail(AgentStoppedError("stopped_by_provider", str(error)) if isinstance(error, ConductError) else error)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """The clock stands while any request is out, so that a provider that hangs cannot fail the agent."""
        self._recount(+1)
        try:
            yield
        finally:
            self._recount(-1)

    def close(self, *, metered: bool) -> None:
        """An agent that is not `metered` may have a model of its own, whose cost is unknown and not nothing."""
        if not (metered or self._asked):
            self.context.events.append(ModelRequest(model="not proxied", usage=Usage(), cost_usd=None, seconds=0))
        for step in self._steps.values():
            self._record(step, "The model was never shown a result.", True)

    def _recount(self, change: int) -> None:
        stopwatch = self.context.stopwatch
        self._waiters += change
        self._pause.close()
        stopwatch.charge(self._owed)
        self._owed = 0.0
        if self._waiters and not stopwatch.has_expired and stopwatch.seconds < self.context.limits.seconds:
            self._pause.enter_context(stopwatch.paused())

    def _reaches_gateway(self, name: str) -> bool:
        """Harnesses put the server's name before a tool's, and replace characters that providers refuse."""
        bare = re.sub(r"^(mcp__)?company_+", "", name)
        return name.startswith("mcp__company__") or not self._served.isdisjoint((_plain(name), _plain(bare)))

    def _record(self, step: ToolUse, reply: str, error: bool) -> None:
        try:
            arguments = as_object(step.arguments)
        except ValueError:
            arguments = {"input": cut(str(step.arguments))}
        call = Call(
            operation=step.name, arguments=arguments, kind="neutral", reply=cut(reply), error=error, source="own"
        )
        self.context.events.append(call)


def _letters(call_id: str) -> str:
    """OpenClaw passes an id back without its punctuation."""
    return re.sub(r"[\W_]", "", call_id)


def _plain(name: str) -> str:
    return re.sub(r"\W", "_", name, flags=re.ASCII)
