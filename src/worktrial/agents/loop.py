"""The built-in tool-calling loop."""

import re
from base64 import b64decode
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from worktrial.agents.agent import AgentContext, AgentStoppedError, Toolbox, raise_if_unfinished
from worktrial.agents.making_room import with_room
from worktrial.formats.company import FINISH
from worktrial.formats.interface import SCREENSHOT
from worktrial.formats.record import digest
from worktrial.formats.run_folder import AgentEntry
from worktrial.formats.settings import Limits
from worktrial.formats.tools import Tool
from worktrial.formats.trace import Dropped, Message
from worktrial.llm.failures import ConductError, ContextOverflowError, ProviderError
from worktrial.llm.messages import ModelTurn, ToolReply, Toolset, Turn, UserTurn
from worktrial.llm.model import Completion, Model, behaviour_of
from worktrial.llm.schemas import offerable

_MOST_OFFERS = 64


class LoopAgent:
    def __init__(self, name: str, model: Model, limits: Limits) -> None:
        self.model = model
        configuration = {"harness": "loop", **behaviour_of(model.settings), "limits": limits.data()}
        self.entry = AgentEntry(name=name, hash=digest(configuration), configuration=configuration)
        self._offers: dict[tuple[int, ...], _Offer] = {}

    @asynccontextmanager
    async def start(self, context: AgentContext) -> AsyncIterator["_Loop"]:
        if not self.model.settings.sees_images:
            context.gateway.not_offered |= {SCREENSHOT}
        toolbox = context.own_tools or context.gateway
        yield _Loop(self.model, context, toolbox, self._offer_of(toolbox.tools))

    def _offer_of(self, tools: Sequence[Tool]) -> "_Offer":
        """Trials mostly have the very same tools. An offer holds those that it was given, so their ids stay theirs."""
        key = tuple(map(id, tools))
        if key not in self._offers:
            if len(self._offers) == _MOST_OFFERS:
                self._offers.popitem()
            self._offers[key] = _Offer(tools)
        return self._offers[key]


class _Loop:
    def __init__(self, model: Model, context: AgentContext, toolbox: Toolbox, offer: "_Offer") -> None:
        self.model = model
        self.context = context
        self.toolbox = toolbox
        self.tools, self.real_names = offer.tools, offer.real_names
        self.turns: list[Turn] = []
        self.notices: list[UserTurn] = []
        self.steps = 0
        self.cost = 0.0

    async def reply(self, message: str) -> str:
        self.turns.append(UserTurn(message))
        while (turn := await self._ask_model()).calls:
            if turn.text.strip():
                self.context.events.append(Message(speaker="agent", text=turn.text))
            replies, pictures, summary = [], [], None
            # Parallel calls run in the order given, so that the same reply always has the same effect.
            for use in turn.calls:
                call = await self.toolbox.call(self.real_names.get(use.name, use.name), use.arguments)
                replies.append(ToolReply(use.id, call.reply, call.error))
                if call.page and call.page.screenshot:
                    pictures.append(b64decode(call.page.screenshot))
                if self.context.gateway.company and call.operation == FINISH and not call.error:
                    summary = str(call.arguments["summary"])
            self.turns.append(replies)
            if pictures:  # Chat completions take no picture in a tool's reply.
                self.turns.append(UserTurn("The screenshot that you asked for.", tuple(pictures)))
            if summary is not None:
                return summary
        return turn.text

    async def _ask_model(self) -> ModelTurn:
        context, limits = self.context, self.context.limits
        if self.steps >= limits.steps:
            raise AgentStoppedError("step_limit", f"made {limits.steps} model requests")
        if limits.cost_usd is not None and self.cost >= limits.cost_usd:
            raise AgentStoppedError("cost_limit", f"spent more than ${limits.cost_usd:g}")
        if context.stopwatch.seconds > limits.seconds:
            raise TimeoutError
        try:
            with context.stopwatch.paused():
                completion = await self._complete()
        except ContextOverflowError as error:
            if not self.steps:  # The agent has done nothing yet, so this is the set-up's fault.
                raise ProviderError(f"the task's prompt and tools alone overflow {self.model.name}: {error}") from None
            raise AgentStoppedError("context_overflow", str(error)) from None
        except ConductError as error:
            raise AgentStoppedError("stopped_by_provider", str(error)) from None
        context.events.append(completion.request)
        context.stopwatch.charge(completion.request.seconds)
        self.steps += 1
        self.cost += completion.request.cost_usd or 0
        raise_if_unfinished(completion.turn, self.model)
        if completion.turn.commentary:
            context.events.append(Message(speaker="agent", text=completion.turn.commentary))
        self.turns.append(completion.turn)
        return completion.turn

    async def _complete(self) -> Completion:
        """In other work than long work, outgrowing the context is part of what is measured."""
        while True:
            try:
                return await self.model.complete(self.context.system_prompt, self.turns, self.tools)
            except ContextOverflowError:
                smaller = self.context.task.setting.room and with_room(self.turns, self.notices)
                if not smaller:
                    raise
                self.turns, dropped = smaller
                self.context.events.append(Dropped(detail=dropped))


class _Offer:
    """Providers accept only some characters in a tool's name, and logs hold others."""

    def __init__(self, given: Sequence[Tool]) -> None:
        self.given = tuple(given)
        self.real_names: dict[str, str] = {}
        self.tools = Toolset(offerable(self._well_named(tool)) for tool in given)

    def _well_named(self, tool: Tool) -> Tool:
        if re.fullmatch(r"[\w-]{1,64}", tool.name, re.ASCII):
            return tool
        name = re.sub(r"[^A-Za-z0-9_-]", "_", tool.name)[:59] + "_" + digest(tool.name)[:4]
        self.real_names[name] = tool.name
        return tool.model_copy(update={"name": name})
