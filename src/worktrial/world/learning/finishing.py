"""The last touches to a world: what its tools lend each other, and what it does not need."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from worktrial.formats.world import Precedent, Rule, Version, World, WriteRule
from worktrial.world.effects import NEW
from worktrial.world.learning.log import Episode
from worktrial.world.learning.refusals import missing_row_guards, with_missing_rows
from worktrial.world.precedents import FIRST_WRITES, earlier_writes, signature
from worktrial.world.templates import hole, mentions, operation
from worktrial.world.values import moment_in, text_of

R = TypeVar("R", bound=Rule)
_MOST_PRECEDENTS = 5000


def session_times(episodes: Sequence[Episode], rules: Mapping[str, WriteRule]) -> list[str | None]:
    """Each session's time by the system's own clock: what its writes were stamped with, or else the last before it."""
    clocked = set()
    for rule in rules.values():
        for role in rule.roles:
            effects = rule.effects.get(role.name, {})
            clocked |= {(role.entity, name) for name, effect in effects.items() if operation(effect)[0] == "$now"}
    times: list[str | None] = []
    latest = None
    for episode in episodes:
        rows = (row for step in episode.steps for row in step.seen if clocked)
        stamps = [moment_in(row.values.get(name)) for row in rows for entity, name in clocked if entity == row.entity]
        latest = max(filter(None, [latest, *stamps]), default=None)
        times.append(latest)
    return times


def precedents(episodes: Sequence[Episode]) -> tuple[Precedent, ...]:
    """Writes whose answer every session that made them agrees on. Only where each began on a fresh copy."""
    found: dict[tuple[str, tuple[str, ...]], Precedent | None] = {}
    for episode in episodes:
        done: list[tuple[str, Mapping[str, object]]] = []
        for step in [step for step in episode.steps if step.kind == "write"][:FIRST_WRITES]:
            after = earlier_writes(step.tool, step.arguments, done)
            new = Precedent(tool=step.tool, arguments=step.arguments, after=after, result=step.text, error=step.error)
            name = signature(step.tool, step.arguments), after
            if (old := found.setdefault(name, new)) and old.result != new.result:
                found[name] = None
            done += [(step.tool, step.arguments)] * step.wrote
    return tuple(filter(None, found.values()))[:_MOST_PRECEDENTS]


def finished(world: World, episodes: Sequence[Episode]) -> World:
    missing = missing_row_guards([*world.reads, *world.writes])
    reads = [_lean(r.model_copy(update={"guards": with_missing_rows(r, r.shows, missing)})) for r in world.reads]
    writes = []
    for rule in world.writes:
        needed = [role for role in (*rule.effects, *rule.deletes) if role in rule.takes]
        writes.append(_lean(rule.model_copy(update={"guards": with_missing_rows(rule, needed, missing)})))
    world = world.model_copy(update={"reads": tuple(reads), "writes": tuple(writes)})
    used = {rule.tool for rule in (*reads, *writes)}
    replies = {name: own for name, own in world.replies.items() if own.views or name in used}
    return _with_missing_rows(world.model_copy(update={"replies": replies}), episodes)


def _lean(rule: R) -> R:
    """Without the rows two steps away that nothing in it is about."""
    rest = rule.model_dump(exclude={"roles"}, mode="json")
    used = {*rest.get("effects", ()), NEW}
    roles = [role for role in rule.roles if "." not in role.name or role.name in used or mentions(rest, role.name)]
    return rule.model_copy(update={"roles": tuple(roles)})


def _with_missing_rows(world: World, episodes: Sequence[Episode]) -> World:
    """A key that only refused calls ever named, and that a refusal of that kind quotes or was about, names no row."""
    guarded = {}
    for rule in (*world.reads, *world.writes):
        tests = [guard.test for guard in rule.guards]
        guarded[rule.tool] = [role for role in rule.roles if {"$missing": [hole("before", role.name)]} in tests]
    known = {(name, row.key) for name, entity in world.entities.items() for row in entity.rows}
    known |= {(row.entity, row.key) for episode in episodes for step in episode.steps for row in step.seen}
    entities = dict(world.entities)
    for step in (step for episode in episodes for step in episode.steps if step.error):
        named = [(role.entity, text_of(step.arguments.get(role.name))) for role in guarded.get(step.tool, ())]
        for name, key in named:
            if (name, key) not in known and key in step.text:
                known.add((name, key))
                rows = (*entities[name].rows, Version(key=key, gone=True))
                entities[name] = entities[name].model_copy(update={"rows": rows})
    return world.model_copy(update={"entities": entities})
