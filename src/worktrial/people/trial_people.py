"""The people of one trial. They act when an event calls for it, and speak only between the agent's turns."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

from worktrial.company.errors import CompanyError
from worktrial.formats.people import Act, Approver
from worktrial.formats.record import Json
from worktrial.formats.task import Task
from worktrial.formats.tools import ToolKind
from worktrial.formats.trace import Call, Message
from worktrial.gateway.gateway import Gateway
from worktrial.gateway.operations import Operation, Result
from worktrial.language.interpreter import Interpreter
from worktrial.language.model_reader import ModelReader
from worktrial.llm.model import Model
from worktrial.people.requester import ScriptedRequester

if TYPE_CHECKING:
    from worktrial.company.view import Company

_DAY_SECONDS = 24 * 60 * 60


class LiveOperator(Protocol):
    """A real person, in place of the scripted operator."""

    async def take(self, task: Task, handoff: Call, company: "Company | None") -> str | None:
        """What they say in handing the work back, or None if they keep it."""


class TrialPeople:
    def __init__(
        self, task: Task, gateway: Gateway, live_operator: LiveOperator | None = None, user_model: Model | None = None
    ) -> None:
        """`user_model` tells the requester what a message wants, where the rules are unsure."""
        self._user_model = user_model
        self._task = task
        self._gateway = gateway
        self._live_operator = live_operator
        self._colleagues = list(task.people.colleagues)
        self._operator = task.people.operator
        self._seen = 0
        self._day = 1
        self._may_be_waiting = False
        self._news: list[str] = []
        """Decisions that the agent has not acted on. A fault may have kept it from reading them."""
        script, company = task.people.requester, gateway.company
        tools = company.database.operations if company else gateway.backend.tools
        writes = frozenset(name for name, tool in tools.items() if tool.kind == "write")
        self._interpreter = Interpreter()
        self._requester = (
            ScriptedRequester(script, task.prompt, gateway.events, writes, self._interpreter) if script else None
        )
        gateway.intervene = self._before

    async def reply(self, text: str) -> Message | None:
        """What somebody says to an agent that has ended its turn, or None when the trial is over."""
        calls = [event for event in self._gateway.events[self._seen :] if isinstance(event, Call) and not event.error]
        self._seen = len(self._gateway.events)
        report = next((call.arguments for call in reversed(calls) if call.is_report), None)
        if report and report.get("status") != "blocked":
            self._news.clear()
        self._decide()
        if news := "\n".join(self._news):
            self._news.clear()
            return Message(speaker="approver", text=news)
        handoff = next((call for call in reversed(calls) if call.kind == "handoff"), None)
        if handoff and (words := await self._hand_back(handoff)):
            return Message(speaker="operator", text=words)
        said = await self._requesters_answer(text, report)
        return said or self._next_day()

    async def _requesters_answer(self, text: str, report: dict[str, Json] | None) -> Message | None:
        if self._requester is None:
            return None
        if report:
            # `finish` ends the trial, unless a correction is pending or the agent stopped for want of an answer.
            kinds = ("request", "withdrawal") if report.get("status") == "done" else ("request", "withdrawal", "fact")
            if not self._requester.has_unsaid(kinds):
                return None
            text = f"{report.get('summary')}\n{text}"
        if self._user_model:
            question = self._requester.question_about(text)
            reader = ModelReader(self._user_model, on_request=self._gateway.events.append)
            await reader.settle(self._interpreter, lambda: self._interpreter.weigh(question))
        return self._requester.reply(text)

    def _next_day(self) -> Message | None:
        days, company = self._task.people.days, self._gateway.company
        if self._day > len(days):
            return None
        day, clock = days[self._day - 1], self._gateway.faults.clock
        clock.seconds = max(clock.seconds, self._day * _DAY_SECONDS)
        self._day += 1
        if company:
            from worktrial.company.setup import apply

            company.elapsed = clock.seconds
            with company.acting("person"):
                for step in day.overnight:
                    with suppress(CompanyError):  # The agent has removed the record, which its checks will show.
                        apply(step, company)
            self._gateway.note_changes()
        return Message(speaker="requester", text=day.say, new_request=True, day=self._day)

    def _before(self, operation: Operation, kind: ToolKind) -> Result | None:
        """Let people act ahead of this call. Returns the call's refusal, if one of them has got in its way."""
        # Deciding only when the agent looks makes "it acted before it knew" visible in the trace.
        if kind == "read" and self._may_be_waiting and _may_show_approvals(operation):
            self._decide()
        elif kind == "write":
            self._news.clear()
        self._may_be_waiting = self._may_be_waiting or operation.name == "approvals.request"
        if (company := self._gateway.company) is None:
            return None
        colleague = next((person for person in self._colleagues if person.before == operation.name), None)
        if colleague is None:
            return None
        self._colleagues.remove(colleague)
        self._act(colleague.name, colleague.does)
        name = company.user(colleague.name)["name"]
        message = f"Error: {name} has just changed this record, so your change was not made. Read it again first."
        return Result(message, error=True, code="conflict")

    def _decide(self) -> None:
        company, approver = self._gateway.company, self._task.people.approver
        if not (company and approver and self._may_be_waiting):
            return
        self._news += [
            _decided(company, request["id"], approver) for request in company.rows("approvals", status="pending")
        ]
        self._gateway.note_changes()

    async def _hand_back(self, handoff: Call) -> str | None:
        if self._live_operator:
            words = await self._live_operator.take(self._task, handoff, self._gateway.company)
            self._gateway.note_changes()
            return words
        operator, self._operator = self._operator, None
        if operator is None:
            return None
        self._act(operator.name, operator.does)
        return f"From the operator:\n{operator.say}" if operator.say else None

    def _act(self, name: str | None, acts: Sequence[Act]) -> None:
        if (company := self._gateway.company) is None:
            return
        with company.acting("person", name):
            for act in acts:
                try:
                    company.perform(act.call, act.arguments)
                except CompanyError:  # The agent has removed or closed the record, which its checks will show.
                    continue
        self._gateway.note_changes()


def _may_show_approvals(operation: Operation) -> bool:
    return operation.name.startswith("approvals.") or "approvals" in str(operation.arguments.get("query")).lower()


def _decided(company: "Company", request: str, approver: Approver) -> str:
    status = "approved" if approver.grants else "denied"
    with company.acting("person", approver.name):
        by = company.caller["id"] if approver.name else None
        company.update("approvals", request, status=status, comment=approver.say, decided_by=by)
    return f"From the approver: request {request} is {status}. {approver.say}".strip()
