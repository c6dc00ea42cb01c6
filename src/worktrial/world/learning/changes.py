"""What each write does to its rows, learnt from how they were before and after."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from worktrial.formats.record import Json
from worktrial.formats.tools import Tool
from worktrial.formats.world import Role, Template, WriteRule
from worktrial.world.arguments import schemas_of
from worktrial.world.effects import NEW
from worktrial.world.learning.contexts import Context
from worktrial.world.learning.explaining import Case, Hint, explain, merit, total_of_lines
from worktrial.world.learning.history import Touch
from worktrial.world.learning.links import Links, words_of
from worktrial.world.learning.log import Step, cross_validate, passes, spread
from worktrial.world.templates import NOT_KNOWN, fill, hole, mentions, operation
from worktrial.world.values import ABSENT, UNKNOWN, agrees, is_known, is_number, text_of

_SAMPLE = 30
_SUMS = ("$add", "$subtract", "$unknown")


@dataclass
class _Evidence:
    """Of one field of one role."""

    changed: list[Case]
    kept: list[Case]
    unsure: list[Case]
    """Only the value afterwards is known."""


def tested(cases: Sequence[Case], hint: Hint) -> Template:
    """The template for these values, if the same search was right on the cases that it was not shown."""

    def learn(training: list[Case]) -> Callable[[Case], bool | None]:
        return partial(judge, explain(training, hint))

    template = explain(cases, hint)
    if template == NOT_KNOWN or _is_plain_copy(template, hint, cases):
        return template
    return template if passes(cross_validate(cases, lambda case: case.context.fold, learn)) else NOT_KNOWN


def judge(template: Template, case: Case) -> bool | None:
    if operation(template)[0] == "$now":
        return True
    guess = fill(template, case.context.scope)
    if not agrees(guess, case.value):
        return False
    return None if guess is UNKNOWN else True


def _is_plain_copy(template: Template, hint: Hint, cases: Sequence[Case]) -> bool:
    """Arguments go under their own names. That was the guess before any case was seen, so each case tests it."""
    return _copies(template, hint.name, hint.own) and merit(template, cases) == len(cases)


def _copies(template: Template, name: str, own: Template) -> bool:
    kind, operands = operation(template)
    if kind == "$":
        return template in (hole("args", name), hole("new"), own)
    if kind in ("$or", "$join"):
        return all(_copies(operand, name, own) for operand in operands)
    if isinstance(template, list):
        return bool(template) and all(_copies(item, name, own) for item in template)
    is_object = not kind and isinstance(template, dict) and bool(template)
    return is_object and all(_copies(item, key, own) for key, item in template.items())


def write_rule(
    tool: Tool,
    steps: Sequence[Step],
    roles: Sequence[Role],
    touches: Mapping[Step, Mapping[str, Touch]],
    links: Links,
    find: Callable[[int, Json], Json],
) -> tuple[WriteRule, dict[str, list[str]]]:
    """Without its guards and its reply, which are learnt once the effects have been replayed. With it, by role, the
    fields that no log shows after such a write."""
    done = [step for step in steps if step in touches]
    contexts = {step: _context(step, touches[step], roles, find) for step in done}
    takes = list(dict.fromkeys([*(name for step in steps for name in step.arguments), *tool.free_text]))
    effects: dict[str, dict[str, Template]] = {}
    unseen: dict[str, list[str]] = {}
    deletes = []
    for role in roles:
        own = [touches[step][role.name] for step in done if role.name in touches[step]]
        fates = [touch.survived for touch in own if touch.survived is not None]
        is_deleted = fates.count(False) > 1 or (takes == [role.name] and _is_named_to_delete(tool, role))
        if is_deleted and not any(fates) and role.name != NEW and "." not in role.name:
            deletes.append(role.name)
            continue
        key = links.entities[role.entity].key
        found = effects[role.name] = {key[0]: hole("new")} if role.name == NEW else {}
        seen = {field: _evidence(own, field, contexts) for field in links.fields[role.entity] if field not in key}
        for field, evidence in seen.items():
            if (template := _effect(role.name, field, evidence, links.fields[role.entity][field])) is not None:
                found[field] = template[0]
            elif not evidence.kept and (not evidence.unsure or "." in role.name):
                unseen.setdefault(role.name, []).append(field)
        for field in [name for name, effect in found.items() if effect == NOT_KNOWN]:
            found[field] = total_of_lines(found.values(), spread(seen[field].changed, _SAMPLE))
    takes += _by_names(tool, done, roles, effects, unseen, links)
    _blur(roles, effects, unseen, links, is_understood=bool(deletes) or any(effects.values()))
    effects = {role: fields for role, fields in effects.items() if fields}
    takes = list(dict.fromkeys(takes))
    rule = WriteRule(tool=tool.name, takes=tuple(takes), roles=tuple(roles), effects=effects, deletes=tuple(deletes))
    return rule, unseen


def _is_named_to_delete(tool: Tool, role: Role) -> bool:
    """Agents seldom look for what they have deleted, so the name of a tool that takes only a key is believed."""
    words = words_of(tool.name)
    return "delete" in words and words_of(role.entity) <= words


def with_tallies_blurred(
    rules: Sequence[tuple[WriteRule, Mapping[str, Sequence[str]]]], links: Links
) -> dict[str, WriteRule]:
    """What one write adds to, such as a stock, another may take back. Where no log shows, it is unknown afterwards."""
    tallies = set()
    for rule, _ in rules:
        for role in rule.roles:
            effects = rule.effects.get(role.name, {}) if role.name != NEW else {}
            tallies |= {(role.entity, name) for name, effect in effects.items() if operation(effect)[0] in _SUMS}
    tallies = {(entity, name) for entity, name in tallies if _holds_numbers(links.fields[entity].get(name, ()))}
    found = {}
    for rule, unseen in rules:
        effects = {role: dict(fields) for role, fields in rule.effects.items()}
        # A write that only sets what it is given, such as a note or an address, moves no stock.
        sets_a_state = any(isinstance(effect, str | bool) for own in effects.values() for effect in own.values())
        for role in rule.roles if sets_a_state or rule.deletes else ():
            for field in unseen.get(role.name, ()):
                if (role.entity, field) in tallies:
                    effects.setdefault(role.name, {}).setdefault(field, NOT_KNOWN)
        found[rule.tool] = rule.model_copy(update={"effects": effects})
    return found


def _holds_numbers(values: Sequence[Json]) -> bool:
    return any(map(is_number, values[:20]))


def _context(step: Step, own: Mapping[str, Touch], roles: Sequence[Role], find: Callable[[int, Json], Json]) -> Context:
    before = {role.name: UNKNOWN for role in roles} | {role: touch.before for role, touch in own.items() if role != NEW}
    new = UNKNOWN if step.new is None else step.new
    scope = {"args": step.arguments, "new": new, "before": before, "find": partial(find, step.clock)}
    return Context(scope, step.fold, step.time)


def _evidence(touches: Sequence[Touch], field: str, contexts: Mapping[Step, Context]) -> _Evidence:
    evidence = _Evidence([], [], [])
    for touch in touches:
        before, after = touch.before[field], touch.after[field]
        if after is UNKNOWN or not is_known(after):
            continue
        case = Case(after, contexts[touch.step])
        if before is UNKNOWN and touch.role != NEW:
            evidence.unsure.append(case)
        else:
            (evidence.kept if before is not UNKNOWN and agrees(before, after) else evidence.changed).append(case)
    return evidence


def _effect(role: str, field: str, evidence: _Evidence, usual: Sequence[Json]) -> tuple[Template] | None:
    """None where the write leaves the field alone, for all that is known."""
    own = hole("before", role, field)
    hint = Hint(field.rpartition(".")[2], None if role == NEW else own)
    cases = spread(evidence.changed, _SAMPLE) + spread(evidence.kept, _SAMPLE // 2)
    if not evidence.changed:
        return None if evidence.kept else _without_a_before(spread(evidence.unsure, _SAMPLE), hint, usual)
    if len(evidence.changed) < _SAMPLE // 2:
        template = tested(cases + spread(evidence.unsure, _SAMPLE // 2), hint)
        template = template if template != NOT_KNOWN or not evidence.unsure else tested(cases, hint)
    else:
        template = tested(cases, hint)
    is_stray = len(evidence.changed) * 10 < len(evidence.kept)  # Somebody else's change, between two sightings.
    if template == own or (template == NOT_KNOWN and is_stray):
        return None
    return (_if_left_out(template, own if role != NEW else NOT_KNOWN, cases),)


def _without_a_before(cases: Sequence[Case], hint: Hint, usual: Sequence[Json]) -> tuple[Template] | None:
    """A field that always holds an argument afterwards was set, and so was one that always holds one of its values."""
    if not cases:
        return None
    template = tested(cases, Hint(hint.name, may_choose=False))
    if operation(template)[0] == "$" and template["$"][0] == "args":
        return (_if_left_out(template, hint.own, cases),)
    commonness = sum(agrees(value, template) for value in usual) / len(usual)
    return (template,) if not operation(template)[0] and commonness ** len(cases) < 0.01 else None


def _if_left_out(template: Template, otherwise: Template, cases: Sequence[Case]) -> Template:
    """An argument that every logged call gave may still be left out."""
    is_argument = operation(template)[0] == "$" and template["$"][0] == "args"
    if is_argument and (otherwise != NOT_KNOWN or not any(case.value is ABSENT for case in cases)):
        return {"$or": [template, otherwise]}
    return template


def _by_names(
    tool: Tool,
    steps: Sequence[Step],
    roles: Sequence[Role],
    effects: dict[str, dict[str, Template]],
    unseen: dict[str, list[str]],
    links: Links,
) -> list[str]:
    """Where no log shows what an argument does, one that is named like a field of the main row sets that field."""
    main = next((role for role in roles if role.name == NEW), next(iter(roles), None))
    if main is None or main.name not in effects:
        return []
    found, fields = (
        effects[main.name],
        [f for f in links.fields[main.entity] if f not in links.entities[main.entity].key],
    )
    logged = dict.fromkeys(name for step in steps for name in step.arguments)
    blind = unseen.get(main.name, [])
    added = []
    for name in dict.fromkeys([*logged, *schemas_of(tool)]):
        field = next((f for f in fields if words_of(f.rpartition(".")[2]) == words_of(name)), None)
        is_untried = (field in blind or name not in logged) and (main.name == NEW or mentions(found, "args"))
        if field and is_untried and name != main.name:
            default = NOT_KNOWN if main.name == NEW else hole("before", main.name, field)
            found[field] = {"$or": [hole("args", name), found.get(field, default)]}
            added.append(name)
    others = [name for name in logged if name != main.name]
    for chooser, value in (others, others[::-1]) if len(others) == 2 and main.name != NEW else ():
        if sum(text_of(step.arguments.get(chooser)) in fields for step in steps) * 5 >= len(steps) * 4:
            for field in fields:
                ways = {"true": hole("args", value), "false": hole("before", main.name, field)}
                found[field] = {"$case": [{"$same": [hole("args", chooser), field]}, ways]}
    return added


def _blur(
    roles: Sequence[Role],
    effects: dict[str, dict[str, Template]],
    unseen: Mapping[str, Sequence[str]],
    links: Links,
    *,
    is_understood: bool,
) -> None:
    """A field that no log shows after this write is unknown after it, unless the write is otherwise accounted for."""
    for role in roles:
        for field in unseen.get(role.name, ()) if "." not in role.name else ():
            is_collection = any(isinstance(value, list | dict) for value in links.fields[role.entity][field][:20])
            if role.name == NEW or is_collection or not is_understood:
                effects[role.name].setdefault(field, NOT_KNOWN)
