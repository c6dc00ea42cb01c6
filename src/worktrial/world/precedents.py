"""When a write that another session made is the same write, on the same state."""

from collections.abc import Iterable, Mapping

from worktrial.formats.record import Json, digest
from worktrial.matching.values import identifiers

FIRST_WRITES = 50
"""Only so many of a session or a trial have precedents. Each is compared with all before it."""


def signature(tool: str, arguments: Mapping[str, Json]) -> str:
    return digest([tool, arguments])


def earlier_writes(
    tool: str, arguments: Mapping[str, Json], done: Iterable[tuple[str, Mapping[str, Json]]]
) -> tuple[str, ...]:
    """Those that could change this one's answer: they share an id with it, or one of them names no row."""
    ids = set(identifiers(arguments))
    bearing = []
    for other, theirs in done:
        named = identifiers(theirs)
        if not ids or not named or not ids.isdisjoint(named) or (other == tool and len(named) > 2):
            bearing.append(signature(other, theirs))
    return tuple(bearing)
