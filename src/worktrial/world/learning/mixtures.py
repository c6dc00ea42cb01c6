"""Lists that hold several kinds of row, each with fields of its own."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from worktrial.formats.record import Json
from worktrial.formats.world import Mixed
from worktrial.world.values import Path, ends

_MOST_KINDS = 8
_MOST_ALIKE = 0.6
"""The share of their fields that two kinds may have in common."""


def mixtures(replies: Sequence[Json]) -> Iterator[Mixed]:
    """A reply's first list is what was asked for, however its rows differ, unless each names its type as in JSON:API."""
    lists: defaultdict[Path, list[Json]] = defaultdict(list)
    for reply in replies:
        has_data = False
        for path, value in ends(reply):
            are_objects = isinstance(value, list) and all(isinstance(item, dict) for item in value)
            if are_objects and (has_data or all({"type", "id"} <= item.keys() for item in value)):
                lists[path] += value
            has_data = has_data or isinstance(value, list) or len(path) > 2
    for path, items in lists.items():
        for field in items[0] if items else ():
            if kinds := _kinds(items, field):
                yield Mixed(at=path, by=field, kinds=kinds)
                break


def _kinds(items: Sequence[Json], field: str) -> tuple[str, ...]:
    """The field's values, if each goes with fields of its own."""
    fields: defaultdict[str, set[Path]] = defaultdict(set)
    for item in items:
        if not isinstance(kind := item.get(field), str):
            return ()
        fields[kind].update(path for path, _ in ends(item))
    are_apart = all(len(a & b) <= _MOST_ALIKE * len(a | b) for a, b in combinations(fields.values(), 2))
    return tuple(fields) if 1 < len(fields) <= _MOST_KINDS and are_apart else ()
