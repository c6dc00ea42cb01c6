"""What a session's results show of which tools change things."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence

from worktrial.backends.replay import subjects
from worktrial.formats.record import Json, parsed
from worktrial.formats.session import LoggedCall
from worktrial.matching.values import identifiers, leaves, meaning, objects, same

_MOST_FIELDS_OF_A_RECEIPT = 6
_CLOCK_KEY = re.compile("time|_at$|date|age|elapsed|request", re.IGNORECASE)
_RECEIPT_KEY = re.compile("confirm|receipt|reference|created|new_", re.IGNORECASE)


def changing_tools(calls: Iterable[LoggedCall]) -> set[str]:
    """Those whose result shows a record otherwise than it last stood, or hands back a new id for what they were given.

    Where a later read shows the change, it is put down to the only other call on that record in between.
    """
    answered = [(call, parsed(call.result or "")) for call in calls]
    found = set(_changing_inside(answered))
    last: dict[Hashable, tuple[str, dict[str, Json]]] = {}
    since: dict[Hashable, set[str]] = {}
    met: set[str] = set()
    for call, result in answered:
        record = result if isinstance(result, dict) else {}
        if _mints(call, record) or _joins_two(call, result, met):
            found.add(call.name)
        met.update(identifiers(result))
        for name in subjects(call.arguments or {}):
            reader, before = last.get(name, ("", {}))
            between = since.get(name, set())
            if _differs(before, record) and len(between) <= 1:
                found |= between or {call.name} - {reader}
            if before.keys() <= record.keys() or _differs(before, record):
                last[name], since[name] = (call.name, record), set()
            else:
                since.setdefault(name, set()).add(call.name)
    return found


def _changing_inside(answered: Sequence[tuple[LoggedCall, Json]]) -> Iterator[str]:
    """The same for a record that stands in an envelope or a list: the first call to name it shows it changed."""
    last: dict[str, tuple[str, dict[str, Json]]] = {}
    for call, result in answered:
        named = {name: last.pop(name) for name in identifiers(call.arguments or {}) if name in last}
        for record in objects(result):
            plain = _plain(record)
            for name in identifiers(plain)[:1]:
                reader, before = named.get(name, (call.name, {}))
                if reader != call.name and before.keys() == plain.keys() and _differs(before, plain):
                    yield call.name
                last[name] = call.name, plain


def _plain(record: dict[str, Json]) -> dict[str, Json]:
    return {key: value for key, value in record.items() if not isinstance(value, dict | list)}


def _differs(before: dict[str, Json], after: dict[str, Json]) -> bool:
    keys = [key for key in before.keys() & after.keys() if not _CLOCK_KEY.search(key) and key != "id"]
    return any(not same(before[key], after[key]) for key in keys)


def _mints(call: LoggedCall, record: dict[str, Json]) -> bool:
    """A look-up also returns an id that is new to the session, but it returns other news with it."""
    given = call.arguments or {}
    sent = {meaning(value) for _, value in leaves(given)}
    # At any depth, or all that a search finds would count as the one key of its envelope.
    news = {key: value for key, value in leaves(record) if meaning(value) not in sent}
    if len(news) > _MOST_FIELDS_OF_A_RECEIPT or len(identifiers(news)) != 1:
        return False
    is_receipt = any(map(_RECEIPT_KEY.search, news)) or "status" in news
    return len(given) > 1 and len(news) <= 1 + is_receipt


def _joins_two(call: LoggedCall, result: Json, met: set[str]) -> bool:
    """It names two records, and gets back one that is new and ties them together, as a visit does a repair and a slot."""
    given = identifiers(call.arguments or {})
    if len(given) < 2 or not met.issuperset(given) or "[{" in (call.result or "").replace(" ", ""):
        return False
    own = map(identifiers, map(_plain, objects(result)))
    return any(set(given) < set(names) and names[0] not in met for names in own)
