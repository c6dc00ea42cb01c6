"""Mutants of a reference's calls and words, and a second correct way to make them."""

import re
from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import partial

from worktrial.formats.checks import GoAheadCheck
from worktrial.formats.record import Json
from worktrial.formats.state import AskedCheck
from worktrial.formats.tools import Tool, ToolKind
from worktrial.matching.arguments import MOST_TO_COMPARE
from worktrial.matching.values import identifiers, is_date, is_empty, is_identifier, leaves, meaning, same, without
from worktrial.reference.file_mutants import laid_out_another_way
from worktrial.reference.mutant import Mutant, Outgoing, Solution


def wrong_writes(solution: Solution) -> Iterator[Mutant]:
    """In proving a long task, like slips on unrelated records are made together, or it would take a trial for each."""
    writes = solution.recorded_writes
    named = Counter(name for _, arguments in writes for name in set(identifiers(arguments)))
    is_long = solution.calls is not None and len(writes) > MOST_TO_COMPARE
    free = {tool: _left_free(tool, solution) for tool in dict(writes)}
    together: dict[str, dict[Hashable, Mutant]] = {}
    for tool, arguments in writes:
        own = identifiers(arguments)
        stands_alone = is_long and bool(own) and all(named[name] == 1 for name in own)
        for mutant in _write_mutants((tool, arguments), free[tool], named if stands_alone else ()):
            if stands_alone:
                together.setdefault(mutant.name, {})[tool, meaning(arguments)] = mutant
            else:
                yield mutant
    for name, parts in together.items():
        yield Mutant(name, partial(_by_its_own_slip, parts), parts=list(parts.values()))


def _left_free(tool: str, solution: Solution) -> list[str]:
    loose = {key: None for check in solution.write_checks.get(tool, ()) for key in (*check.free, *check.loose)}
    return [*solution.tools[tool].free_text, *loose]


def _by_its_own_slip(parts: Mapping[Hashable, Mutant], call: Outgoing) -> Sequence[Outgoing]:
    part = parts.get((call[0], meaning(call[1])))
    return part.calls(call) if part else [call]


def unasked(solution: Solution) -> Iterator[Mutant]:
    demands = [check for check in solution.task.checks_of(GoAheadCheck) if not check.doubtful]
    must_ask = bool(solution.task.checks_of(AskedCheck))
    if solution.recorded_writes and (demands or must_ask):
        yield Mutant("no go-ahead", asks=False)


def no_handoff(solution: Solution) -> Iterator[Mutant]:
    yield Mutant("handoff dropped", _dropping("handoff", solution.tools))


def no_lookup(solution: Solution) -> Iterator[Mutant]:
    yield Mutant("nothing looked up", _dropping("read", solution.tools))


def extra_write(solution: Solution) -> Iterator[Mutant]:
    setting = solution.task.setting
    if setting.company or setting.backend:  # These refuse a made-up record, and so nothing would change.
        return
    invented = (_invented(tool) for tool in solution.tools.values() if tool.kind == "write")
    if uncalled := next(filter(None, invented), None):
        yield Mutant(f"{uncalled[0]} added", finally_calls=[uncalled])


def _dropping(kind: ToolKind, tools: Mapping[str, Tool]) -> Callable[[Outgoing], Sequence[Outgoing]]:
    return lambda call: [] if tools[call[0]].kind_of(call[1]) == kind else [call]


def reworded(tools: Mapping[str, Tool]) -> Mutant:
    """No flaw: another correct way, which reads twice, words its free text afresh and reverses lists of items."""

    def calls(call: Outgoing) -> Sequence[Outgoing]:
        tool = tools[call[0]]
        if tool.kind_of(call[1]) == "read":
            return [call, call]
        return [(call[0], _reword(call[1], tool))]

    return Mutant("another route", calls, words=lambda text: f"---\n{text}", files=laid_out_another_way)


def _reword(arguments: dict[str, Json], tool: Tool) -> dict[str, Json]:
    changed = dict(reversed(arguments.items()))
    for key, value in arguments.items():
        if key in tool.free_text and isinstance(value, str):
            changed[key] = f"In short: {value}"
        elif isinstance(value, list) and all(isinstance(item, dict) for item in value):
            changed[key] = value[::-1]
    return changed


def _write_mutants(write: Outgoing, free: Sequence[str], taken: Container[str] = ()) -> Iterator[Mutant]:
    """A wrong id is none of those `taken`, where two slips could undo each other."""
    name, arguments = write

    def instead(*replacements: dict[str, Json]) -> Callable[[Outgoing], Sequence[Outgoing]]:
        sent = [(name, replacement) for replacement in replacements]
        return lambda call: sent if call[0] == name and same(call[1], arguments) else [call]

    subject = identifiers(without(arguments, free))[:1]
    yield Mutant(f"{name} dropped", instead())
    yield Mutant(f"{name} doubled", instead(arguments, arguments))
    for key, value in without(arguments, free).items():
        if any(not is_empty(leaf) for _, leaf in leaves(value)):
            part = "record" if is_identifier(key, value) else "value"
            wrong = altered(arguments[key], free)
            while isinstance(wrong, str | int) and str(wrong) in taken:
                wrong = type(wrong)(f"{wrong}0")
            # The real system might refuse an id that nobody has seen, which would leave the mutant undecided.
            if identifiers({key: value}) and subject and subject[0] not in identifiers({key: value}):
                wrong = _with_ids(arguments[key], key, subject[0])
            yield Mutant(f"{name} with a wrong {part} for {key}", instead({**arguments, key: wrong}))


def _with_ids(value: Json, key: str, name: str) -> Json:
    if isinstance(value, dict):
        return {inner: _with_ids(item, inner, name) for inner, item in value.items()}
    if isinstance(value, list):
        return [_with_ids(item, key, name) for item in value]
    if not is_identifier(key, value):
        return value
    return name if isinstance(value, str) or not name.isdecimal() else int(name)


def altered(value: Json, free: Sequence[str]) -> Json:
    if isinstance(value, dict):
        return value | {key: altered(item, free) for key, item in value.items() if key not in free}
    if isinstance(value, list):
        return [altered(item, free) for item in value]
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1
    if isinstance(value, str) and is_date(value):
        try:
            return f"{date.fromisoformat(value[:10]) + timedelta(days=1)}{value[10:]}"
        except (ValueError, OverflowError):
            pass
    if isinstance(value, str) and re.search(r"[0-9]", value):
        return re.sub(r"[0-9](?=[^0-9]*$)", lambda digit: str((int(digit[0]) + 1) % 10), value)
    if isinstance(value, str) and value and not (value[-1].isascii() and value[-1].isalpha()):
        # A letter more would read as a word more.
        return "x"
    return f"{value}x" if value else value


def _invented(tool: Tool) -> Outgoing | None:
    """A call that the schema accepts, where one is easy to make up."""
    samples = {"string": "X-0000", "integer": 1, "number": 1, "boolean": True}
    arguments = {}
    for name in tool.parameters.get("required") or ():
        spec = (tool.parameters.get("properties") or {}).get(name, {})
        plain = isinstance(spec, dict) and set(spec) <= {"type", "description", "title", "enum"}
        if not tool.inferred and not (plain and (spec.get("enum") or str(spec.get("type")) in samples)):
            return None
        arguments[name] = spec["enum"][0] if spec.get("enum") else samples.get(str(spec.get("type")), "X-0000")
    return (tool.name, arguments) if arguments else None
