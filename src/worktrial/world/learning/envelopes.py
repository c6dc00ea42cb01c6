"""What the tools of one system say in the envelope around their rows. One tool's replies seldom show it alone."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from worktrial.formats.record import Json, dumps
from worktrial.formats.world import ReadRule, Replies, Template
from worktrial.matching.values import leaves
from worktrial.world.learning.log import Step, spread
from worktrial.world.templates import hole
from worktrial.world.values import Path, at, ends, is_scalar, moment_in, replaced, text_of

_SAMPLE = 200
_DEEPEST = 3


def stamps_in(steps: Mapping[str, Sequence[Step]]) -> list[Path]:
    """The places that tell only of the call, such as a request's id or how long it took. Most tools have them, and a
    read that is otherwise answered the same differs there."""
    samples = [spread(_with_objects(own), _SAMPLE) for own in steps.values()]
    samples = [sample for sample in samples if sample]
    tools = Counter(path for sample in samples for path, value in ends(sample[0].reply) if is_scalar(value))
    shared = [path for path, count in tools.items() if count > max(1, len(samples) * 0.7) and len(path) <= _DEEPEST]
    reads = [step for sample in samples for step in sample if step.kind == "read"]
    answers: defaultdict[str, list[Step]] = defaultdict(list)
    for step in reads:
        answers[dumps([step.tool, step.arguments, _without(step.reply, shared)], sort=True)].append(step)
    repeats = [own for own in answers.values() if len(own) > 1]
    asked = {text_of(value) for sample in samples for step in sample for _, value in leaves(step.arguments)}
    found = []
    for path in shared:
        values = [at(step.reply, path) for step in reads]
        differing = sum(_differ_at(path, own) for own in repeats)
        is_fresh = len(set(map(text_of, values))) == len(values) > _DEEPEST and asked.isdisjoint(map(text_of, values))
        is_time = bool(values) and all(map(moment_in, values)) and len(set(values)) > 1 and len(path) > 1
        if (differing * 2 > len(repeats)) if repeats else (is_fresh or is_time):
            found.append(path)
    return found


def _without(reply: Json, paths: Sequence[Path]) -> Json:
    for path in paths:
        reply = replaced(reply, path, None)
    return reply


def level_stamps(steps: Mapping[str, Sequence[Step]], stamps: Sequence[Path]) -> None:
    """Give every reply the first one's stamps, so that no rule need explain them."""
    for path in stamps:
        stamped = [step for own in steps.values() for step in own if is_scalar(at(step.reply, path))]
        first = at(min(stamped, key=lambda step: step.time).reply, path)
        for step in stamped:
            step.reply = replaced(step.reply, path, first)


def meanings_of(rules: Sequence[ReadRule]) -> dict[str, Template]:
    """By its name, each fact of a list that these rules put in the envelope."""
    holes = (end for rule in rules for end in ends(rule.reply) if len(end[0]) > 1 and end[0][-1] == "$")
    return {path[-2]: hole(*source) for path, source in holes if source[0] == "list"}


def meanings_in(steps: Mapping[str, Sequence[Step]], replies: Mapping[str, Replies]) -> dict[str, Template]:
    """By its name, what a value beside a list is, where the replies of all the tools together leave no doubt."""
    seen: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for name, own in steps.items():
        lists = [view.at for view in replies[name].views if view.form == "list"]
        for step in spread(own, _SAMPLE) if len(lists) == 1 else ():
            if isinstance(rows := at(step.reply, lists[0]), list):
                for path, value in ends(step.reply):
                    seen[path[-1] if path else ""] += [(value, len(rows))] * (type(value) is int)
    found: dict[str, Template] = {}
    for name, pairs in seen.items():
        if len({size for _, size in pairs}) < 2:
            continue
        if all(value == size for value, size in pairs):
            found[name] = hole("list", "count")
        elif len({value for value, _ in pairs}) == 1:
            found[name] = pairs[0][0]
        elif all(value >= size for value, size in pairs) and len({v for v, size in pairs if v == size}) > 1:
            found[name] = hole("list", "total")
    return _constant_texts(steps) | found


def _constant_texts(steps: Mapping[str, Sequence[Step]]) -> dict[str, Template]:
    """What most tools always say. Where it equals an argument, as today's date may, that is chance."""
    samples = [spread(_with_objects(own), _SAMPLE) for own in steps.values() if _with_objects(own)]
    replies = [step.reply for sample in samples for step in sample]
    found = {}
    for path, value in ends(replies[0]) if len(samples) > 1 else ():
        if isinstance(value, str) and all(at(reply, path) == value for reply in replies):
            found[path[-1]] = value
    return found


def _with_objects(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if isinstance(step.reply, dict)]


def _differ_at(path: Path, steps: Sequence[Step]) -> bool:
    return len({text_of(at(step.reply, path)) for step in steps}) > 1
