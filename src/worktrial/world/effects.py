"""What a write does to the rows that it is about."""

import hashlib
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import count

from worktrial.formats.record import Json
from worktrial.formats.world import Mint, Role, Rule, Template, WriteRule
from worktrial.world.templates import Scope, branch, fill, hole, operation
from worktrial.world.values import ABSENT, UNKNOWN, Blank, Row, RowId, is_known, key_of, text_of

NEW = "new"
"""The role of a row that the call creates."""
_COUNTER = re.compile(r"(.*?)(\d{1,18})(\D*)", re.DOTALL)
_OPPOSITES = {"$add": "$subtract", "$subtract": "$add"}


def applies(rule: Rule, arguments: Mapping[str, Json]) -> bool:
    understood = all(name in rule.takes or name in rule.when for name in arguments)
    understood = understood and all(name in arguments for name in rule.needs)
    return understood and all(text_of(arguments.get(name)) == text_of(value) for name, value in rule.when.items())


def cast(roles: Iterable[Role], scope: dict[str, Json], get: Callable[[str, str], Row | Blank]) -> dict[str, RowId]:
    """Find each role's row, and put it in the scope. A role may be found through a field of an earlier one."""
    ids = {}
    before = scope["before"] = {}
    for role in roles:
        key = key_of([fill(part, scope) for part in role.key])
        if key is not None:
            ids[role.name] = role.entity, key
        before[role.name] = UNKNOWN if key is None or role.name == NEW else get(role.entity, key)
    return ids


def new_values(rule: WriteRule, role: str, scope: Scope) -> dict[str, Json]:
    """The fields of this role's row that the call changes. One that is only partly known is unknown."""
    values = {}
    for field, template in rule.effects.get(role, {}).items():
        if (chosen := branch(template, scope)) != hole("before", role, field):
            value = fill(chosen, scope)
            values[field] = value if is_known(value) else UNKNOWN
    return values


def undone(template: Template, own: Template, after: Json, scope: Scope) -> Json:
    """What a field held before a write that added to it."""
    name, operands = operation(branch(template, scope))
    if len(operands) != 2 or operands[0] != own or isinstance(after, Blank):
        return UNKNOWN
    if not is_known(added := fill(operands[1], scope)) or added is ABSENT:
        return UNKNOWN
    if name in _OPPOSITES:
        return fill({_OPPOSITES[name]: [after, added]}, {})
    if name == "$join" and isinstance(after, list) and isinstance(added, list) and after[-len(added) :] == added:
        return after[: -len(added)]
    if name == "$merge" and isinstance(after, dict) and isinstance(added, dict):
        return {key: value for key, value in after.items() if key not in added}
    return UNKNOWN


def counted(key: str) -> tuple[tuple[str, str], int] | None:
    """A key as the words around its last number, and that number."""
    found = _COUNTER.fullmatch(key)
    return ((found[1], found[3]), int(found[2])) if found else None


def next_id(mint: Mint, taken: Collection[str], *, from_first: bool) -> Json:
    """An id in the system's own pattern. `from_first` says that the system starts afresh, at the logged one."""
    like = text_of(mint.like)
    if from_first and like not in taken:
        return mint.like
    if mint.counts and (found := _COUNTER.fullmatch(like)):
        alike = [key for key in taken if key.startswith(found[1]) and key.endswith(found[3])]
        others = (other[1] for other in filter(None, map(counted, alike)) if other[0] == (found[1], found[3]))
        number = max(int(found[2]) - 1, *others, 0) + 1
        new = f"{found[1]}{number:0{len(found[2])}}{found[3]}"
    else:
        new = next(new for n in count(len(taken)) if (new := _drawn(like, n)) not in taken)
    return int(new) if isinstance(mint.like, int) else new


def _drawn(like: str, number: int) -> str:
    """The sample's prefix and punctuation, with other digits and letters."""
    prefix = re.match(r"[^\W\d_]+[-_]|.", like)
    kept = prefix.end() if prefix else 0
    noise = hashlib.shake_128(f"{like} {number}".encode()).digest(len(like))
    letters = list(like[:kept])
    for letter, draw in zip(like[kept:], noise, strict=False):
        kinds = ("0123456789", "abcdef", "ghijklmnopqrstuvwxyz", "ABCDEF", "GHIJKLMNOPQRSTUVWXYZ")
        kind = next((kind for kind in kinds if letter in kind), letter)
        letters.append(kind[draw % len(kind)])
    # A short id has few forms, so a long run of them needs more room.
    return "".join(letters) + (str(number) if len(like) - kept < 4 else "")
