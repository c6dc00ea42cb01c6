"""Refusals that turn on whose record it is: the user asked for another person what people get only for themselves."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from worktrial.formats.checks import WriteCheck
from worktrial.formats.record import dumps, loads
from worktrial.formats.task import Task
from worktrial.matching.requests import request_words
from worktrial.world.serving import Copy, Index
from worktrial.world.values import known_part, text_of

_MOST_PEERS = 5
_FEWEST_ALIKE = 3
_CLEAR_MAJORITY = 0.75
_SHORTEST_HANDLE = 5


@dataclass(frozen=True)
class OwnRequest:
    """A peer's request and write, as this user would make them for their own record."""

    task: Task
    write: WriteCheck
    peer: Task


def own_requests(task: Task, others: Sequence[Task], index: Index) -> Iterator[OwnRequest]:
    """Every like request that was granted must be for one write, on the only row that it names."""
    assert task.setting.start
    granted = [other for other in others if len(required_writes(other)) == 1]
    tool = _tool_asked_for(task, granted)
    rule = index.writes.get(tool)
    if rule is None or len(rule.roles) != 1:
        return
    (role,) = rule.roles
    peers = [other for other in granted if required_writes(other)[0].tool == tool]
    handles = _handles(Copy(index, task.setting.start), role.entity)
    named = _named(task.prompt, handles)
    shown = "\n".join(call.result for call in task.setting.recording)
    looked_up = [key for key in named if key in shown]
    is_for_another = len(named) > 1 and len(looked_up) == 1
    is_always_own = all(len(_named(peer.prompt, handles)) <= 1 for peer in peers)
    if not (is_for_another and is_always_own) or _has_other_obstacles(tool, others):
        return
    asked_in = set(request_words(task.prompt))
    peers.sort(key=lambda peer: -len(asked_in.intersection(request_words(peer.prompt))))
    for peer in peers[:_MOST_PEERS]:
        theirs, mine = (
            handles.get(text_of(required_writes(peer)[0].arguments.get(role.name)), {}),
            handles[looked_up[0]],
        )
        if theirs and theirs.keys() <= mine.keys() and _named(peer.prompt, handles):
            swapped = _swapped(peer, {theirs[field]: mine[field] for field in theirs})
            asked = task.model_copy(update={"prompt": swapped.prompt, "people": swapped.people})
            yield OwnRequest(asked, required_writes(swapped)[0], swapped)


def _tool_asked_for(task: Task, granted: Sequence[Task]) -> str:
    """The tool that its words point to. A word points to a tool where several requests hold it, and all led there."""
    led_to: dict[str, list[str]] = {word: [] for word in request_words(task.prompt)}
    for other in granted:
        for word in led_to.keys() & set(request_words(other.prompt)):
            led_to[word].append(required_writes(other)[0].tool)
    votes = Counter(tools[0] for tools in led_to.values() if len(tools) >= _FEWEST_ALIKE and len(set(tools)) == 1)
    return next((tool for tool, count in votes.items() if count >= _CLEAR_MAJORITY * votes.total()), "")


def _handles(world: Copy, entity: str) -> dict[str, dict[str, str]]:
    """For each row, the texts that no other row has, by field."""
    rows = {key: known_part(world.state.get(entity, key)) for key in world.state.rows(entity)}
    holders: dict[str, dict[str, list[str]]] = {}
    for key, row in rows.items():
        for field, value in row.items() if isinstance(row, dict) else ():
            holders.setdefault(field, {}).setdefault(text_of(value), []).append(key)
    handles: dict[str, dict[str, str]] = {}
    for field, by_value in holders.items():
        if all(len(keys) == 1 and len(value) >= _SHORTEST_HANDLE for value, keys in by_value.items()):
            for value, (key,) in by_value.items():
                handles.setdefault(key, {})[field] = value
    return handles


def _named(said: str, handles: dict[str, dict[str, str]]) -> list[str]:
    named = []
    for key, own in handles.items():
        named += [key] * any(handle in said for handle in own.values())
    return named


def _has_other_obstacles(tool: str, others: Sequence[Task]) -> bool:
    """Where the records too can stand in the way, it is not sure that this user would be served."""
    obstacles = (other.setting.start.obstacle for other in others if other.setting.start)
    return any(obstacle and obstacle.tool == tool for obstacle in obstacles)


def _swapped(peer: Task, handles: dict[str, str]) -> Task:
    escaped = {dumps(old)[1:-1]: dumps(new)[1:-1] for old, new in handles.items()}
    pattern = "|".join(map(re.escape, sorted(escaped, key=len, reverse=True)))
    text = dumps({key: value for key, value in peer.data().items() if key != "setting"})
    return Task.model_validate(loads(re.sub(pattern, lambda found: escaped[found[0]], text)))


def required_writes(task: Task) -> list[WriteCheck]:
    return [check for check in task.checks_of(WriteCheck) if not check.optional]
