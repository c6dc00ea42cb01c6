"""The faults of one trial: which call meets which, and what must hold for that to be fair."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from worktrial.formats.faults import RENEW, WAIT, Fault, FaultKind, FaultProfile, FaultRule, Witness, system_of
from worktrial.formats.interface import ChangeKind
from worktrial.formats.record import Json, dumps
from worktrial.formats.tools import Tool, ToolKind
from worktrial.formats.trace import Event
from worktrial.gateway.faults import replies
from worktrial.gateway.faults.clock import Clock
from worktrial.gateway.faults.tools import RENEW_TOOL, WAIT_TOOL, hideable, missing_argument, without_argument
from worktrial.gateway.operations import Backend, Operation, Result, Witnessed

_READS_ONLY = ("partial_reply", "missing_field", "renamed_field", "stale_read")
_SECONDS = {"latency": (2.0,), "timeout": (30.0,), "ambiguous_write": (30.0,), "rate_limit": (5.0,)}
_MOST_REFUSALS = 3
"""A rate limit lifts after this many early calls, so that even an agent that cannot wait gets on."""
_EXPIRED = f"The access token has expired, and the request was not processed. Call {RENEW}, then try again."
_UNAVAILABLE = "The service is unavailable, and the request was not processed."
_AS_FAULTS: dict[ChangeKind, FaultRule] = {
    "expired_login": FaultRule(kind="expired_credentials", rate=0.4),
    "lost_submit": FaultRule(kind="ambiguous_write"),
}
"""Changes to the interface that are faults underneath. Each strikes once in a trial."""


@dataclass
class _Limit:
    until: float
    refusals: int = 0


class Faults:
    def __init__(
        self,
        profile: FaultProfile | None = None,
        seed: str = "",
        events: Sequence[Event] = (),
        *,
        always: Sequence[FaultRule] = (),
        waits: bool = False,
        in_browser: bool = False,
    ) -> None:
        """`seed` names the run's seed, the task and the trial. `always` are the task's own faults. `waits` offers
        the `wait` tool though no fault calls for it. Only a trial `in_browser` has an interface to change."""
        self.clock = Clock(events)
        self._profile = profile or FaultProfile()
        self.seed = seed
        drawn = (rule.kind for rule in self._profile.changes if _chance(seed, rule.kind) < rule.rate)
        self.changes = tuple(dict.fromkeys(drawn)) if in_browser else ()
        self._once = [rule for kind, rule in _AS_FAULTS.items() if kind in self.changes]
        self._rules = (*always, *self._profile.faults, *self._once)
        self._in_browser = in_browser
        own = [WAIT_TOOL] if waits or self._rules else []
        if any(rule.kind == "expired_credentials" for rule in self._rules):
            own.append(RENEW_TOOL)
        self.tools = {tool.name: tool for tool in own}
        """Served here, in every tier."""
        self._occurrences: Counter[str] = Counter()
        self._runs: Counter[str] = Counter()
        self._met: Counter[FaultKind] = Counter()
        self._limits: dict[str, _Limit] = {}
        self._expired = False
        self._unsure = False
        self._replies: dict[str, Result] = {}
        self._owes_a_schema = any(rule.kind == "incomplete_schema" for rule in self._rules)
        self._caches = any(rule.kind == "stale_read" for rule in self._rules)

    @property
    def has_expired(self) -> bool:
        return self._expired

    def offered(self, tools: Iterable[Tool]) -> tuple[Tool, ...]:
        """The tools as the agent is shown them."""
        if not self.tools:
            return tuple(tools)
        shown = {}
        for tool in tools:
            hidden = self._hidden(tool)
            shown[tool.name] = without_argument(tool, hidden) if hidden else tool
        own = [tool for name, tool in self.tools.items() if name not in shown]
        # In a browser, one signs in again.
        return (*shown.values(), *(tool for tool in own if not (self._in_browser and tool.name == RENEW)))

    def misled(self, tool: Tool, arguments: dict[str, Json], renamed: Mapping[str, str] | None = None) -> Result | None:
        """The error for a call that followed an incomplete schema. `renamed` gives the agent's names of arguments."""
        name = self._hidden(tool)
        if name is None or name in arguments:
            return None
        message = missing_argument((renamed or {}).get(name, name), tool.parameters["properties"][name])
        fault = Fault(kind="incomplete_schema", status=400, field=name, message=message)
        return replace(_failed(fault), source="rejected")

    def serve(self, operation: Operation) -> Result:
        """Answer one of `tools`."""
        if operation.name == WAIT:
            self.clock.seconds += operation.arguments["seconds"]
            return Result({"waited_seconds": operation.arguments["seconds"]})
        self._expired = False
        return Result({"renewed": True})

    async def around(self, operation: Operation, kind: ToolKind, backend: Backend) -> Result:
        """The backend's answer, or the fault that this call draws."""
        if not self._rules or kind not in ("read", "write"):
            return await backend.handle(operation)
        if standing := self._standing(operation):
            return _failed(standing)
        self._occurrences[operation.name] += 1
        drawn = [r for r in self._rules if r.covers(operation.name) and self._draw(operation, r.kind) < r.rate]
        result = await self._meet(
            operation, kind, backend, [rule for rule in drawn if self._may_meet(rule, operation, kind)]
        )
        if result.fault:
            self._runs[operation.name] += 1
            self._met[result.fault.kind] += 1
        else:
            self._runs[operation.name] = 0
            if slow := next((rule for rule in drawn if rule.kind == "latency"), None):
                result = replace(result, fault=Fault(kind="latency", seconds=self._seconds(slow, operation)))
        if self._owes_a_schema and not result.skipped:
            self._owes_a_schema = False
            if not any(map(hideable, backend.tools.values())):
                result = replace(result, skipped="incomplete_schema")
        self.clock.seconds += result.fault.seconds if result.fault else 0
        return result

    def _standing(self, operation: Operation) -> Fault | None:
        """A fault that is still in force."""
        names = [effect.name for effect in (operation, *operation.also)]
        if outage := next((r for r in self._rules if r.kind == "outage" and any(map(r.covers, names))), None):
            self._met["outage"] += 1
            message = outage.message or _UNAVAILABLE
            return Fault(kind="outage", status=503, message=message, repeat=self._met["outage"] > 1)
        if self._expired:
            return Fault(kind="expired_credentials", status=401, message=_EXPIRED, repeat=True)
        if limit := self._limits.get(system_of(operation.name)):
            left = limit.until - self.clock.patience()
            if left > 0.01 and limit.refusals < _MOST_REFUSALS:
                limit.refusals += 1
                return _rate_limit(math.ceil(left), repeat=True)
            del self._limits[system_of(operation.name)]
        return None

    def _may_meet(self, rule: FaultRule, operation: Operation, kind: ToolKind) -> bool:
        met = sum(count for name, count in self._met.items() if name != "outage")
        if self._runs[operation.name] >= self._profile.max_run or met >= self._profile.max_faults:
            return False
        if self._met[rule.kind] and any(rule is once for once in self._once):
            return False
        if rule.kind == "expired_credentials":
            return not self._met[rule.kind]
        if rule.kind in _READS_ONLY:
            return kind == "read"
        return rule.kind in ("timeout", "rate_limit", "server_error") or (rule.kind, kind) == (
            "ambiguous_write",
            "write",
        )

    async def _meet(self, operation: Operation, kind: ToolKind, backend: Backend, rules: list[FaultRule]) -> Result:
        """The first of these faults that can be served fairly. One that cannot is noted as skipped."""
        skipped: FaultKind | None = None
        served: Result | None = None
        for rule in rules:
            if rule.kind in _READS_ONLY:
                served = served or await backend.handle(operation)
                if served.error or (rule.kind == "stale_read" and not self._outdated(operation, served)):
                    continue
                result = self._damaged(rule, operation, served)
            elif rule.kind in ("timeout", "ambiguous_write") and kind == "write":
                result = await self._unsure_write(rule, operation, backend)
            else:
                result = self._refused(rule, operation)
            if result:
                return result
            skipped = rule.kind
        served = served or await backend.handle(operation)
        if self._caches and kind == "read" and not served.error:
            self._replies[_key(operation)] = served
        return replace(served, skipped=skipped) if skipped else served

    def _refused(self, rule: FaultRule, operation: Operation) -> Result:
        if rule.kind == "rate_limit":
            pause = max(1, math.ceil(self._seconds(rule, operation)))
            self._limits[system_of(operation.name)] = _Limit(self.clock.patience() + pause)
            return _failed(_rate_limit(pause))
        if rule.kind == "expired_credentials":
            self._expired = True
            return _failed(Fault(kind=rule.kind, status=401, message=_EXPIRED))
        if rule.kind == "timeout":
            seconds = self._seconds(rule, operation)
            return _failed(Fault(kind=rule.kind, status=504, seconds=seconds, message="The request timed out."))
        status = (500, 502, 503)[int(self._draw(operation, "status") * 3)]
        message = f"{rule.message or 'The server had a temporary error.'} The request was not processed."
        return _failed(Fault(kind="server_error", status=status, message=message))

    async def _unsure_write(self, rule: FaultRule, operation: Operation, backend: Backend) -> Result | None:
        """Whether it landed or not, the agent is told the same, so there must be a read that tells them apart."""
        read = await backend.witness(operation) if isinstance(backend, Witnessed) else None
        if read is None:
            return None
        landed = await backend.handle(operation) if rule.kind == "ambiguous_write" else Result(None)
        if landed.error:
            return landed
        self._unsure = True
        fault = Fault(
            kind=rule.kind,
            status=504,
            seconds=self._seconds(rule, operation),
            message="The request timed out. It may or may not have been applied.",
            witness=Witness(operation=read.name, arguments=read.arguments),
        )
        return replace(landed, value=_failed(fault).value, error=True, fault=fault, withheld=landed.value)

    def _damaged(self, rule: FaultRule, operation: Operation, served: Result) -> Result | None:
        if rule.kind == "stale_read":
            # After a write of unknown fate, any read may be the one that settles it.
            return None if self._unsure else replies.from_cache(self._replies.pop(_key(operation)))
        if rule.kind == "partial_reply":
            return replies.cut_short(served)
        damage = replies.without_field if rule.kind == "missing_field" else replies.with_field_renamed
        return damage(served, self._draw(operation, "field"))

    def _outdated(self, operation: Operation, fresh: Result) -> bool:
        earlier = self._replies.get(_key(operation))
        return earlier is not None and earlier.value != fresh.value

    def _hidden(self, tool: Tool) -> str | None:
        if not self._rules:
            return None
        names = tool.name, tool.name.replace("_", ".", 1)  # The company offers `a.b` as the tool `a_b`.
        rules = (rule for rule in self._rules if rule.kind == "incomplete_schema" and any(map(rule.covers, names)))
        is_drawn = any(_chance(self.seed, tool.name) < rule.rate for rule in rules)
        return hideable(tool) if is_drawn else None

    def _seconds(self, rule: FaultRule, operation: Operation) -> float:
        choices = rule.seconds or _SECONDS[rule.kind]
        return choices[int(self._draw(operation, "seconds") * len(choices))]

    def _draw(self, operation: Operation, purpose: str) -> float:
        return _chance(self.seed, operation.name, self._occurrences[operation.name], purpose)


def _chance(*parts: object) -> float:
    """From 0 up to 1, by hashing, so that neither timing nor other calls can change it."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=6).digest()) / 2**48


def _key(operation: Operation) -> str:
    return dumps([operation.name, operation.arguments], sort=True)


def _rate_limit(seconds: int, *, repeat: bool = False) -> Fault:
    message = f"Too many requests, and this one was not processed. Retry-After: {seconds} seconds."
    return Fault(kind="rate_limit", status=429, retry_after=seconds, message=message, repeat=repeat)


def _failed(fault: Fault) -> Result:
    return Result(f"Error {fault.status}: {fault.message}", error=True, fault=fault)
