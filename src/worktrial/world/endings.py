"""The state that a task's writes must leave, where the world's rules account for all that they do."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from worktrial.formats.checks import WriteCheck
from worktrial.formats.record import Json, digest, dumps
from worktrial.formats.tools import Exchange
from worktrial.formats.trace import Change
from worktrial.formats.world import Ending, Modelled, RowChange, Start, WriteRule
from worktrial.matching.arguments import unlike
from worktrial.matching.values import leaves
from worktrial.world.arguments import given
from worktrial.world.effects import NEW
from worktrial.world.serving import Copy, Index
from worktrial.world.templates import NOT_KNOWN, hole, mentions

_TEXT = "(text)"


def ending_of(index: Index, start: Start, checks: Sequence[WriteCheck], logged: Sequence[Exchange]) -> Ending | None:
    """None where the calls themselves must be judged: their order matters, a value is free, or an effect is unknown."""
    required = [check for check in checks if not check.optional]
    tools = {name: _modelled(rule, index) for name, rule in index.writes.items() if _is_modelled(rule)}
    if not required or any(check.after or check.free or check.loose for check in required):
        return None
    copy, changes, texts = Copy(index, start), [], []
    for check in required:
        done = (call for call in logged if call.tool == check.tool and not call.error)
        call = next((call for call in done if not unlike(call.arguments, check.arguments)), None)
        if call is None or not is_accounted_for(call.tool, check.arguments, tools):
            return None
        arguments = given(index.tools[call.tool], call.arguments)
        before, new = copy.fork(), index.minted(call.tool, arguments, str(call.result))
        _, own = copy.write(call.tool, arguments, new)
        misses = _near_misses(arguments, tools[call.tool].texts)
        if not own or any(before.fork().write(call.tool, other, new)[1] == own for other in misses):
            return None
        changes += own
        texts += texts_in(arguments, tools[call.tool])
    rows = net_changes(changes, texts)
    # A write whose whole effect is a text, or is taken back by a later one, would leave nothing to tell it by.
    is_telling = all(row.values or row.gone for row in rows)
    entities = {row.entity for row in rows}
    tools = {name: tool for name, tool in tools.items() if _changed_by(index.writes[name]) & entities}
    return Ending(rows=rows, tools=tools, of=digest_of(checks)) if is_telling else None


def _near_misses(arguments: Mapping[str, Json], texts: Collection[str]) -> Iterator[dict[str, Json]]:
    """The call with one value changed. A rule may use an argument, and yet lose a part of it, or lose it in some cases."""
    for name, value in arguments.items():
        for other in _altered(value) if name not in texts else ():
            yield {**arguments, name: other}


def _altered(value: Json) -> Iterator[Json]:
    if isinstance(value, dict):
        for name, item in value.items():
            yield from (value | {name: other} for other in _altered(item))
    elif isinstance(value, list) and value:  # One template serves all its items, so the first stands for them.
        yield from ([other, *value[1:]] for other in _altered(value[0]))
    elif isinstance(value, bool):
        yield not value
    elif isinstance(value, str | int | float):
        yield f"{value}x" if isinstance(value, str) else value + 1


def digest_of(checks: Iterable[WriteCheck]) -> str:
    return digest(sorted(dumps(check.data(), sort=True) for check in checks))[:8]


def _changed_by(rule: WriteRule) -> set[str]:
    return {role.entity for role in rule.roles if role.name in (*rule.effects, *rule.deletes)}


def _is_modelled(rule: WriteRule) -> bool:
    effects = [effect for role, own in rule.effects.items() if role != NEW for effect in own.values()]
    return bool(rule.effects or rule.deletes) and NOT_KNOWN not in effects


def _modelled(rule: WriteRule, index: Index) -> Modelled:
    changed = [list(role.key) for role in rule.roles if role.name in (*rule.effects, *rule.deletes)]
    texts = tuple(index.tools[rule.tool].free_text)
    shown = [name for name in rule.takes if mentions([rule.effects, changed], hole("args", name))]
    return Modelled(arguments=tuple(name for name in shown if name not in texts), texts=texts)


def is_accounted_for(tool: str, arguments: Mapping[str, Json], tools: Mapping[str, Modelled]) -> bool:
    """Each of its arguments shows in the state, so that a wrong one cannot hide."""
    named = {name for name, value in arguments.items() if value is not None}
    return tool in tools and named <= {*tools[tool].arguments, *tools[tool].texts}


def texts_in(arguments: Mapping[str, Json], tool: Modelled) -> list[str]:
    return [value for name, value in leaves(arguments) if name in tool.texts and isinstance(value, str) and value]


def net_changes(changes: Iterable[Change], texts: Collection[str]) -> tuple[RowChange, ...]:
    """Each row that was touched, with the fields that differ at the end. Free text is judged apart."""
    sides: dict[tuple[str, str], list[Json]] = {}
    for change in changes:
        sides.setdefault((change.table, change.id), [change.before, None])[1] = change.after
    rows = []
    for (entity, key), (before, after) in sides.items():
        earlier = before or {}
        changed = {name: value for name, value in (after or {}).items() if earlier.get(name, _TEXT) != value}
        masked = {name: _masked(value, texts) for name, value in changed.items()}
        values = {name: value for name, value in masked.items() if value != _TEXT}
        rows.append(RowChange(entity=entity, key=key, values=values, new=before is None, gone=after is None))
    return tuple(rows)


def _masked(value: Json, texts: Collection[str]) -> Json:
    if isinstance(value, dict):
        return {name: _masked(item, texts) for name, item in value.items()}
    if isinstance(value, list):
        return [_masked(item, texts) for item in value]
    return _TEXT if isinstance(value, str) and value in texts else value
