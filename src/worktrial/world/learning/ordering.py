"""By what a tool sorts its lists."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from worktrial.formats.record import Json
from worktrial.world.learning.log import Step, spread
from worktrial.world.values import UNKNOWN, RowId, is_scalar, moment_in, rank_of

Pair = tuple[Mapping[str, Json], Mapping[str, Json]]
"""A row, and the one that was shown next."""
_ORDER = re.compile(r"(?i)sort|^order(_?by|ing|_dir\w*)?$|^dir(ection)?$|reihenfolge|^orden(ar\w*)?$|^tri$|^ordre$")
_RISING = re.compile(
    r"(?i)asc\w*|oldest|earliest|lowest|(ae|ä)lteste|aufsteigend|anciens?|antigu\w+|(?<!d[ée])croissant"
)
_FALLING = re.compile(r"(?i)desc\w*|newest|latest|highest|neueste|absteigend|r[ée]cents?\b|recientes?|d[ée]croissant")


def is_about_order(argument: str) -> bool:
    return bool(_ORDER.search(argument))


def opposite_of(order: Json, choices: Sequence[Json]) -> str | None:
    """The choice that differs from this one only in its direction, as `date_desc` does from `date_asc`."""
    for mine, theirs in ((_RISING, _FALLING), (_FALLING, _RISING)):
        rest = mine.sub("\0", str(order))
        for choice in choices if rest != order else ():
            if theirs.sub("\0", str(choice)) == rest:
                return str(choice)
    return None


def order_of(pairs: Sequence[Pair], key: Sequence[str]) -> tuple[str, ...]:
    """Fields that never go the wrong way. Of several, the one with fewest ties, and then a date or the key."""
    order: list[str] = []
    pairs = spread(pairs, 300)
    while pairs and len(order) < 3:
        merits = {}
        for field in pairs[0][0]:
            known = [(a[field], b[field]) for a, b in pairs if is_scalar(a.get(field)) and is_scalar(b.get(field))]
            ranks = [(rank_of(a), rank_of(b)) for a, b in known]
            rises, falls = sum(a < b for a, b in ranks), sum(a > b for a, b in ranks)
            if len(known) * 2 > len(pairs) and bool(rises) != bool(falls):
                likelihood = _likelihood(is_key=field in key, is_time=bool(moment_in(known[0][0])), rises=bool(rises))
                merits[field if rises else f"-{field}"] = rises + falls, likelihood
        best = max(merits, key=merits.__getitem__, default=None)
        # One way in two is right by chance for each pair, and a row has many fields to try.
        if best is None or (merits[best][0] < 5 and not merits[best][1]):
            break
        order.append(best)
        pairs = [pair for pair in pairs if _is_tie(pair, order)]
    return tuple(order)


def _likelihood(*, is_key: bool, is_time: bool, rises: bool) -> float:
    """Where the newest come first, keys fall too. So times that fall beside rising keys do so by chance."""
    if is_key:
        return 3 if rises else 1
    return is_time * (0.5 if rises else 2.5)


def _is_tie(pair: Pair, order: Iterable[str]) -> bool:
    fields = [field.removeprefix("-") for field in order]
    return all(pair[0].get(field, UNKNOWN) == pair[1].get(field, UNKNOWN) for field in fields)


def unsorted_neighbours(steps: Sequence[Step], key_of: Mapping[str, Sequence[str]]) -> Iterator[tuple[RowId, RowId]]:
    """The neighbours in one tool's lists that no field puts in order, and so the way that the system keeps them."""
    neighbours = []
    for step in steps:
        listed = [row for row in step.seen if row.view is not None]
        neighbours += [(a, b) for a, b in pairwise(listed) if a.view == b.view]
    if neighbours:
        order = order_of([(a.values, b.values) for a, b in neighbours], key_of[neighbours[0][0].entity])
        for a, b in neighbours:
            if _is_tie((a.values, b.values), order):
                yield (a.entity, a.key), (b.entity, b.key)
