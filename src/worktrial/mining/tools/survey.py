"""What the whole corpus knows: which sessions share their tools, what those are, and which reads they agree on."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from worktrial.backends.replay import call_key, subjects
from worktrial.formats.record import Json, digest, parsed
from worktrial.formats.session import LoggedCall, LoggedTool, Session
from worktrial.formats.tools import Exchange, Recording, Tool, ToolKind
from worktrial.language.interpreter import RULES
from worktrial.language.tools import ClassOfTool, ReadsWhen, SurelyReads
from worktrial.matching.values import leaves, same
from worktrial.mining.tools.deployment import Deployment, agent_calls, exchange_of, failed
from worktrial.mining.tools.effects import Effects
from worktrial.mining.tools.habits import Habits
from worktrial.mining.tools.tool_schemas import free_text, infer_schema, is_vocabulary, with_choices

_SAMPLES = 500
_WORDS_FOR_A_KEY = 20
_FEWEST_WITH_DATA = 3


@dataclass(eq=False)
class _Sightings:
    """What the sessions of one agent set-up have shown so far."""

    logged: dict[str, LoggedTool] = field(default_factory=dict)
    samples: defaultdict[str, list[LoggedCall]] = field(default_factory=lambda: defaultdict(list))
    vocabulary: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    tools: dict[str, Tool] = field(default_factory=dict)
    guessed: list[str] = field(default_factory=list)
    """Tools whose class the user should look at."""
    reads: dict[Hashable, list[Exchange] | None] = field(default_factory=dict)
    """The first two sightings of each read; None where sessions disagree."""
    effects: list[Effects] = field(default_factory=lambda: [Effects()])
    """Its own, and those of the set-ups that were merged into it."""
    writes_with_data: set[str] = field(default_factory=set)
    habits: Habits = field(default_factory=Habits)

    def deployment(self) -> Deployment:
        # A read with no arguments may depend on who is signed in, unless two sessions agree on it.
        agreed = [seen[0] for seen in self.reads.values() if seen and (seen[0].arguments or len(seen) > 1)]
        recording = Recording(tools=tuple(self.tools.values()), reads=tuple(agreed))
        return Deployment(recording, bool(self.logged), tuple(self.guessed), self.habits)


class Corpus:
    def __init__(self, read: Callable[[], Iterable[Session]], classes: Mapping[str, ToolKind]) -> None:
        """Goes through the sessions twice: tools must be classed before reads can be pooled."""
        self._by_key: dict[str, _Sightings] = defaultdict(_Sightings)
        for session in read():
            _sample(self._by_key[_key(session)], session)
        merged = self._merged()
        for seen in merged:
            _settle_tools(seen, classes)
        for session in read():
            self.mark_refusals(session)
            _pool(self._by_key[_key(session)], session)
        self._deployments = {seen: seen.deployment() for seen in merged}
        self.deployments = list(self._deployments.values())

    def deployment_of(self, session: Session) -> Deployment:
        return self._deployments[self._by_key[_key(session)]]

    def mark_refusals(self, session: Session) -> None:
        """Where a write mostly answers with data, a reply in plain words says that it did nothing, in any language."""
        with_data = self._by_key[_key(session)].writes_with_data
        for call in agent_calls(session):
            if call.name in with_data and call.result and not _is_data(call.result):
                call.error = True

    def _merged(self) -> list[_Sightings]:
        """Prompts vary by customer and by release. Sessions that call mostly the same tools are one deployment."""
        merged: list[_Sightings] = []
        for key, new in sorted(self._by_key.items(), key=lambda entry: -len(entry[1].samples)):
            own = _business_tools(new)
            fits = (old for old in merged if not old.logged and len(own & _business_tools(old)) * 2 > len(own))
            if new.logged or (old := next(fits, None)) is None:
                merged.append(new)
                continue
            self._by_key[key] = old
            for name, calls in new.samples.items():
                old.samples[name] += calls[: _SAMPLES - len(old.samples[name])]
            old.effects += new.effects
            for name, words in new.vocabulary.items():
                old.vocabulary[name] |= words
        return merged


def _key(session: Session) -> str:
    if session.tools:
        return digest([[tool.name, tool.description, tool.parameters] for tool in session.tools])
    return _prompt_key(session.system_prompt) if session.system_prompt else digest(session.file)


@lru_cache(maxsize=64)
def _prompt_key(prompt: str) -> str:
    return digest(re.sub(r"\d+", "", prompt))


def _business_tools(seen: _Sightings) -> set[str]:
    return {name for name in seen.samples if RULES.read(ClassOfTool(name))[0] in ("read", "write")}


def _sample(seen: _Sightings, session: Session) -> None:
    seen.logged = seen.logged or {tool.name: tool for tool in session.tools}
    answered = [call for call in agent_calls(session) if not failed(call)]
    seen.effects[0].add(answered)
    seen.effects[0].add_approvals(session, answered)
    for call in agent_calls(session):
        if not failed(call) and len(seen.samples[call.name]) < _SAMPLES:
            seen.samples[call.name].append(call)
            for key, value in leaves(parsed(call.result or "")):
                if is_vocabulary(key, value) and len(seen.vocabulary[key]) < _WORDS_FOR_A_KEY:
                    seen.vocabulary[key].add(value)


def _settle_tools(seen: _Sightings, classes: Mapping[str, ToolKind]) -> None:
    changing = {name for effects in seen.effects for name in effects.changing_tools()}
    for name in sorted({*seen.logged, *seen.samples}):
        logged, calls = seen.logged.get(name), seen.samples.get(name, [])
        description, read_only = (logged.description, logged.read_only) if logged else ("", None)
        results = tuple(call.result or "" for call in calls)
        kind, guessed = RULES.read(ClassOfTool(name, description, read_only, results, name in changing))
        arguments = [call.arguments or {} for call in calls]
        # The settings and a tool's own word that it only reads stand, whatever its arguments look like.
        reads_when = (
            {} if read_only or classes.get(name, "write") != "write" else RULES.read(ReadsWhen(tuple(arguments)))
        )
        if reads_when and not RULES.read(SurelyReads(name)) and kind in ("read", "write"):
            kind, guessed = "write", False
        else:
            reads_when = {}
        schema = logged.parameters if logged and logged.parameters else infer_schema(arguments, seen.vocabulary)
        if classes.get(name, kind) == "write":
            schema = with_choices(schema, arguments, seen.vocabulary)
        seen.tools[name] = Tool(
            name=name,
            kind=classes.get(name, kind),
            description=description,
            parameters=schema,
            free_text=tuple(key for key in free_text(arguments, schema) if key not in reads_when),
            reads_when=reads_when,
            inferred=not (logged and logged.parameters),
        )
        in_data = sum(map(_is_data, results))
        if (
            classes.get(name, kind) == "write"
            and not reads_when
            and in_data >= max(_FEWEST_WITH_DATA, len(results) / 2)
        ):
            seen.writes_with_data.add(name)
        if guessed and name not in classes:
            seen.guessed.append(name)


def _is_data(result: str) -> bool:
    return "{" in result or result.lstrip().startswith("[")


def _pool(seen: _Sightings, session: Session) -> None:
    """Only a read of a record that its session had not yet changed says what others would find."""
    changed: set[Hashable] = set()
    writes = []
    for call in agent_calls(session):
        tool = seen.tools.get(call.name)
        if tool is None or call.arguments is None or call.result is None or failed(call):
            continue
        about = subjects(call.arguments)
        kind = tool.kind_of(call.arguments)
        if kind == "write":
            result = parsed(call.result)
            changed |= about | (subjects(result) if isinstance(result, dict) else set())
            writes.append(call)
        elif kind == "read" and not (about & changed) and ((call.arguments and not tool.reads_when) or not writes):
            key = call_key(tool, call.arguments)
            earlier = seen.reads.setdefault(key, [])
            if earlier and not _agree(parsed(earlier[0].result), parsed(call.result)):
                seen.reads[key] = None
            elif earlier is not None and len(earlier) < 2:
                earlier.append(exchange_of(call))
    if session.success is not False:
        seen.habits.add(session, writes)


def _agree(left: Json, right: Json) -> bool:
    """A later release of a tool may add fields without contradicting an earlier one."""
    if isinstance(left, dict) and isinstance(right, dict):
        shared = [key for key in left if left[key] is not None and right.get(key) is not None]
        return len(shared) * 2 >= max(len(left), len(right)) and all(_agree(left[k], right[k]) for k in shared)
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(_agree, left, right))
    return same(left, right)
