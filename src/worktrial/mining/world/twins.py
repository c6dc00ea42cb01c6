"""A refusal's twin: the same request with the deciding fact flipped, so that acting is right."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from worktrial.formats.checks import Check, GoAheadCheck, WriteCheck, WrittenText
from worktrial.formats.people import Line
from worktrial.formats.record import Json, dumps
from worktrial.formats.state import SaysCheck
from worktrial.formats.task import Step, Task
from worktrial.formats.world import Obstacle, Start, Table, Version
from worktrial.matching.requests import Requests, request_words
from worktrial.matching.values import is_empty
from worktrial.matching.words import mentions
from worktrial.mining.world.third_parties import own_requests, required_writes
from worktrial.world.arguments import choices_of
from worktrial.world.serving import Copy, Index
from worktrial.world.values import Row, is_scalar, known_part, text_of

TWIN = "twin"
SUFFIX = "-twin"
_MOST_PEERS = 5
_MOST_READ = 300
_FEWEST_ALIKE = 2
_NO_VALUE = object()


def drafts_of(task: Task, others: Sequence[Task], index: Index) -> Iterator[Task]:
    """Each does for this request what a like task does for its own. None has been proven yet."""
    start = task.setting.start
    if start is None or required_writes(task):
        return
    if (obstacle := start.obstacle) is None:
        is_refusal = any(check.because for check in task.checks_of(SaysCheck))
        for own in own_requests(task, others, index) if is_refusal else ():
            yield _twin(own.task, start, [own.write], own.peer)
        return
    peers = _usual([other for other in others if _tools(other)[:1] == (obstacle.tool,)])
    task = _about_known_rows(task, peers, others, Copy(index, start), obstacle)
    requests = Requests([request_words(_said(peer)) for peer in peers])
    likest = [peers[number] for number, _ in requests.nearest(request_words(_said(task)), len(peers))]
    likest.sort(key=lambda peer: not all(_text_for(check, task) for check in required_writes(peer)))
    transfer = _Transfer(task, obstacle, Copy(index, start), peers)
    for peer in likest[:_MOST_PEERS]:
        checks = [transfer.of(check, number) for number, check in enumerate(required_writes(peer))]
        if all(checks):
            yield _twin(task, _flipped(start, obstacle), list(filter(None, checks)), peer)


def _usual(peers: Sequence[Task]) -> list[Task]:
    """Those that make the commonest series of writes, if most do. Else it is not plain what acting means."""
    for tools, count in Counter(map(_tools, peers)).most_common(1):
        if count >= _FEWEST_ALIKE and 2 * count > len(peers):
            return [peer for peer in peers if _tools(peer) == tools]
    return []


def _about_known_rows(
    task: Task, peers: Sequence[Task], others: Sequence[Task], world: Copy, obstacle: Obstacle
) -> Task:
    """A refusal may come before the thing asked for is looked up, so that no log shows it. The twin then asks for one
    that the world holds, in the place where the peers' users name theirs."""
    rule = world.index.writes.get(obstacle.tool)
    held = dumps(known_part(world.state.get(obstacle.entity, obstacle.key)))
    for role in rule.roles if rule else ():
        keys = [text_of(required_writes(peer)[0].arguments.get(role.name)) for peer in peers]
        rows = world.state.rows(role.entity)
        if role.entity == obstacle.entity or any(mentions(task.prompt, key) for key in rows):
            continue
        places = set()
        for peer, key in zip(peers, keys, strict=True):
            places |= {(before, after) for before, word, after in _in_context(peer.prompt) if word == key}
        everywhere = _in_context("\n".join(other.prompt for other in others[:_MOST_READ]))
        in_place = {word for before, word, after in everywhere + _in_context(task.prompt) if (before, after) in places}
        own = {word for _, word, _ in _in_context(task.prompt) if word in in_place}
        spare = [key for key in keys if key in rows and key not in held]
        words = [word for word in own if spare and _form(word) == _form(spare[0])]
        if len(words) == 1:
            task = task.model_copy(update={"prompt": task.prompt.replace(words[0], spare[0])})
    return task


def _in_context(text: str) -> list[tuple[str, str, str]]:
    words = re.findall(r"\w[\w-]*|\S", text)
    return list(zip(words, words[1:], words[2:], strict=False))


def _form(word: str) -> tuple[bool, bool]:
    return word[0].isupper(), word.isalpha()


class _Transfer:
    """Finds, for each value of a peer's write, the one that stands in its place in the refused request."""

    def __init__(self, task: Task, obstacle: Obstacle, world: Copy, peers: Sequence[Task]) -> None:
        self._task, self._obstacle, self._world, self._peers = task, obstacle, world, peers

    def of(self, check: WriteCheck, number: int) -> WriteCheck | None:
        fellows = [(required_writes(other)[number].arguments, other) for other in self._peers]
        arguments = {name: self._value(check.tool, name, fellows) for name in check.arguments}
        if check.free or check.loose or any(value is _NO_VALUE for value in arguments.values()):
            return None
        return check.model_copy(update={"arguments": arguments, "text": _text_for(check, self._task)})

    def _value(self, tool: str, name: str, fellows: Sequence[tuple[Mapping[str, Json], Task]]) -> Json:
        values = [arguments.get(name) for arguments, _ in fellows]
        rule = self._world.index.writes.get(tool)
        roles = rule.roles if rule else ()
        entity = next((role.entity for role in roles if role.name == name), None)
        if entity == self._obstacle.entity:
            return _typed(self._obstacle.key, values[0])
        if entity and (keys := self._keys_meant(entity)):
            return _typed(keys[0], values[0]) if len(keys) == 1 else _NO_VALUE
        known = {text_of(value): value for value in (*values, *choices_of(self._world.index.tools[tool], name))}
        if entity is None and len(set(map(dumps, values))) == 1:
            is_asked_for = any(mentions(_said(peer), text_of(values[0])) for _, peer in fellows)
            return values[0] if not is_asked_for or mentions(_said(self._task), text_of(values[0])) else _NO_VALUE
        # Only a value that the peers' users named can be read off this user's words.
        is_named = all(mentions(_said(peer), text_of(arguments.get(name))) for arguments, peer in fellows)
        named = [value for text, value in known.items() if is_scalar(value) and mentions(_said(self._task), text)]
        return named[0] if is_named and len(named) == 1 else _NO_VALUE

    def _keys_meant(self, entity: str) -> list[str]:
        """The rows that the user names, or else the one that the deciding row points to."""
        rows = self._world.state.rows(entity)
        if named := [key for key in rows if len(key) > 2 and mentions(_said(self._task), key)]:
            return named
        row = self._world.state.get(self._obstacle.entity, self._obstacle.key)
        field = self._world.index.world.entities[entity].key[0]
        return [text_of(row[field])] if isinstance(row, Row) and text_of(row[field]) in rows and field != "id" else []


def _typed(key: str, like: Json) -> Json:
    return int(key) if isinstance(like, int) and key.isdecimal() else key


def _text_for(check: WriteCheck, task: Task) -> WrittenText | None:
    """The peer's demand on the text holds where this user has said the same."""
    text, said = check.text, _said(task).casefold()
    if text is None or text.details or text.dictated or not text.key_words:
        return None
    is_said = all(word.casefold() in said for word in (*text.key_words, *text.facts))
    return text if is_said else None


def _flipped(start: Start, obstacle: Obstacle) -> Start:
    table = start.tables.get(obstacle.entity, Table())
    flip = Version(key=obstacle.key, values={obstacle.field: obstacle.otherwise})
    tables = start.tables | {obstacle.entity: table.model_copy(update={"rows": (*table.rows, flip)})}
    return start.model_copy(update={"tables": tables, "obstacle": None})


def _twin(task: Task, start: Start, writes: Sequence[WriteCheck], peer: Task) -> Task:
    """It has no recording of its own, which would show the fact as it was."""
    consent = [check.model_copy(update={"doubtful": check.doubtful or bool(check.unless)}) for check in _consent(peer)]
    checks: tuple[Check, ...] = (*writes, *consent)
    tried = {check.tool for check in writes}
    reads = [
        step for step in task.reference or () if step.call and _was_answered(step, task) and step.call not in tried
    ]
    asks = [Step(ask="I am ready to do that. Shall I go ahead?")] if consent or _facts(task) else []
    calls = [Step(call=check.tool, arguments=_arguments(check, task, peer)) for check in writes]
    requester = task.people.requester
    lines = _facts(task)
    unchecked = [old for old, new in zip(required_writes(peer), writes, strict=True) if old.text and not new.text]
    origin = {"weak": False, "verified": False, "unchecked": ("what a write's text says",) if unchecked else ()}
    tags = [tag for tag in task.tags if not tag.startswith("outcome:")]
    own = {
        "id": f"{task.id}{SUFFIX}",
        "setting": task.setting.model_copy(update={"recording": (), "start": start}),
        "people": task.people.model_copy(
            update={
                "requester": requester and requester.model_copy(update={"lines": lines, "takes_no_substitute": False})
            }
        ),
        "checks": checks,
        "reference": (*reads, *asks, *calls, Step(say="That is done.")),
        "tags": ("outcome:change", *tags, TWIN),
        "origin": task.origin.model_copy(update=origin),
    }
    return task.model_copy(update=own)


def _was_answered(step: Step, task: Task) -> bool:
    return any(call.tool == step.call and not call.error for call in task.setting.recording)


def _arguments(check: WriteCheck, task: Task, peer: Task) -> dict[str, Json]:
    """With free text wherever the peer gave some."""
    logged = next(step.arguments for step in peer.reference or () if step.call == check.tool)
    texts = [name for name, value in logged.items() if name not in check.arguments and not is_empty(value)]
    return check.arguments | dict.fromkeys(texts, check.text.example if check.text else task.prompt)


def _consent(task: Task) -> list[GoAheadCheck]:
    return task.checks_of(GoAheadCheck)


def _tools(task: Task) -> tuple[str, ...]:
    return tuple(check.tool for check in required_writes(task))


def _said(task: Task) -> str:
    return "\n".join([task.prompt, *(line.say for line in _facts(task))])


def _facts(task: Task) -> tuple[Line, ...]:
    """What else the user said was in answer to the refusal."""
    return tuple(line for line in task.people.lines if line.kind in ("fact", "if_asked"))
