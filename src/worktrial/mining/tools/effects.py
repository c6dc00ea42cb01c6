"""What the results of a deployment's calls show of which tools change things."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from worktrial.formats.record import Json, parsed
from worktrial.formats.session import LoggedCall, Session
from worktrial.matching.values import identifiers, leaves, meaning, objects, possible_ids, same
from worktrial.mining.tools.habits import approvals
from worktrial.world.effects import counted
from worktrial.world.values import ends

_ENOUGH_CALLS = 200
"""Of one tool. A session that calls only tools which have been seen so often is passed over."""
_ENOUGH_TO_WEIGH = 20
_FEWEST_APPROVALS = 5
_NEARLY_ALL = 0.75
"""A second try after a refusal needs no second yes."""
_MOST_FIELDS_OF_A_RECEIPT = 6
_WORDS_OF_A_PHRASE = 3
_FEWEST_IN_A_SERIES = 5
"""So many ids rise by chance once in 120 times."""
_CLOCK_KEY = re.compile("time|_at$|date(?![a-z])|(?<![a-z])age$|elapsed|request", re.IGNORECASE)
_RECEIPT_KEY = re.compile("confirm|receipt|reference|created|new_", re.IGNORECASE)


@dataclass
class _Record:
    """One that a result has shown."""

    fields: dict[str, Json] = field(default_factory=dict)
    shown_by: str = ""
    session: int = 0
    named_by: set[str] = field(default_factory=set)
    """The tools that have named it since, and not shown it."""
    earlier: list[tuple[str, Json]] = field(default_factory=list)
    """The values that it no longer has. A system that starts each session afresh goes back to those."""
    restless: set[str] = field(default_factory=set)
    """Fields that differed though no call had named it, as an article's do from one order line to the next."""


class Effects:
    def __init__(self) -> None:
        self._calls: Counter[str] = Counter()
        self._changed: Counter[str] = Counter()
        self._left_alone: Counter[str] = Counter()
        self._gave_receipts: set[str] = set()
        self._stored_words: Counter[str] = Counter()
        self._made: defaultdict[str, list[str]] = defaultdict(list)
        """By tool, the ids of records that nothing had shown before, and that hold one of the call's arguments."""
        self._records: dict[str, _Record] = {}
        self._session = 0
        self._weighed: Counter[str] = Counter()
        self._agreed_to: Counter[str] = Counter()

    def add_approvals(self, session: Session, calls: Sequence[LoggedCall]) -> None:
        """No agent asks for a go-ahead each time that it reads."""
        doubtful = [call for call in calls if self._weighed[call.name] < _ENOUGH_TO_WEIGH]
        for call, reply, _ in approvals(session, doubtful) if doubtful else ():
            self._weighed[call.name] += 1
            # A look may come between the yes and the write, so only a turn's one call counts.
            self._agreed_to[call.name] += reply is not None and _calls_from(session, reply) == 1

    def add(self, calls: Sequence[LoggedCall]) -> None:
        """One session's calls that went through."""
        if calls and all(self._calls[call.name] >= _ENOUGH_CALLS for call in calls):
            self._records.clear()  # It may have changed any of them.
            return
        self._session += 1
        met: set[str] = set()
        for call in calls:
            self._calls[call.name] += 1
            result = parsed(call.result or "")
            if _is_a_receipt(call, result) or _joins_two(call, result, met):
                self._gave_receipts.add(call.name)
            met.update(identifiers(result))
            self._follow(call, result)

    def changing_tools(self) -> set[str]:
        """Those that mostly leave a record otherwise than they found it, make a new one, store words or wait for a yes."""
        changing = set(filter(self._mostly_changes, self._changed))
        making = {name for name, ids in self._made.items() if _is_a_series(ids) and len(ids) == self._calls[name]}
        storing = {name for name, count in self._stored_words.items() if 2 * count > self._calls[name]}
        return changing | making | storing | self._gave_receipts | set(filter(self._waits_for_a_yes, self._weighed))

    def _mostly_changes(self, name: str) -> bool:
        """One change beside one call that changed nothing may be somebody else's work."""
        changed, left_alone = self._changed[name], self._left_alone[name]
        return changed > left_alone or changed == left_alone > 1

    def _waits_for_a_yes(self, name: str) -> bool:
        return self._agreed_to[name] >= max(_FEWEST_APPROVALS, _NEARLY_ALL * self._weighed[name])

    def _follow(self, call: LoggedCall, result: Json) -> None:
        named = possible_ids(call.arguments or {})
        shown = dict(_records_in(objects(result), result, named))
        new = [name for name in shown if name not in self._records and name not in named]
        echoed = _echoed(call, result, named)
        self._made[call.name] += [name for name in new if echoed.get(name)][:1]
        self._stored_words[call.name] += any(_is_a_phrase(value) for values in echoed.values() for value in values)
        for name, fields in shown.items():
            record = self._records.setdefault(name, _Record())
            self._judge(record, fields, call.name if name in named else None)
            record.earlier += [(key, record.fields[key]) for key in _differing(record.fields, fields)]
            record.fields |= fields
            record.shown_by, record.session, record.named_by = call.name, self._session, set()
        for name in named:
            if name in self._records and name not in shown:
                self._records[name].named_by.add(call.name)

    def _judge(self, record: _Record, fields: dict[str, Json], naming: str | None) -> None:
        """A change is put down to the only call that named the record in between, or else to the one that now does."""
        shared = record.fields.keys() & fields.keys()
        suspects = record.named_by or {naming or ""}
        if suspects == {""}:
            record.restless.update(_differing(record.fields, fields))
        elif len(suspects) == 1 and shared and 2 * len(shared) >= min(len(fields), len(record.fields)):
            self._vote(min(suspects), record, fields)

    def _vote(self, suspect: str, record: _Record, fields: dict[str, Json]) -> None:
        """A tool that differs from its own last answer may only be polled, or have been asked something else."""
        differing = [key for key in _differing(record.fields, fields) if key not in record.restless]
        is_put_back = record.session != self._session and any((key, fields[key]) in record.earlier for key in differing)
        if not differing:
            self._left_alone[suspect] += 1
        elif suspect != record.shown_by and not is_put_back:
            self._changed[suspect] += 1


def _calls_from(session: Session, place: int) -> int:
    """How many the agent made before the user next spoke."""
    turn = takewhile(lambda message: message.role != "user", session.messages[place + 1 :])
    return sum(len(message.calls) for message in turn)


def _records_in(parts: Iterable[Json], result: Json, named: Sequence[str]) -> Iterator[tuple[str, dict[str, Json]]]:
    """Each under its first id. A plain result with none tells of the record that the call named."""
    attributes: list[Json] = []
    for record in parts:
        if any(record is inner for inner in attributes):
            continue
        plain = _plain(record)
        if "id" in plain and len(plain) <= 2:  # As in JSON:API, whose first attribute may name another record.
            attributes = list(record.values())
        is_about_the_named = record is result and len(plain) == len(record)
        for name in (possible_ids(plain) or list(named) * is_about_the_named)[:1]:
            yield name, {".".join(path): value for path, value in ends(record) if not isinstance(value, list)}


def _differing(before: dict[str, Json], after: dict[str, Json]) -> list[str]:
    keys = [key for key in before.keys() & after.keys() if before[key] != after[key] and key != "id"]
    return [key for key in keys if not _CLOCK_KEY.search(key) and not same(before[key], after[key])]


def _echoed(call: LoggedCall, result: Json, named: Sequence[str]) -> dict[str, list[Json]]:
    """By record, the arguments that it holds. Not for what may be a search: a single argument, or a record in a list."""
    sent = [value for _, value in leaves(call.arguments or {}) if not isinstance(value, bool)]
    records = _records_in(_unlisted(result), result, named) if len(sent) > 1 else ()
    return {name: list(filter(sent.__contains__, fields.values())) for name, fields in records}


def _unlisted(value: Json) -> Iterator[dict[str, Json]]:
    if isinstance(value, dict):
        yield value
        for item in value.values():
            yield from _unlisted(item)


def _is_a_phrase(value: Json) -> bool:
    """A name or a title, which a look-up may be given, has more capitals."""
    return isinstance(value, str) and sum(word.islower() for word in value.split()) >= _WORDS_OF_A_PHRASE


def _is_a_series(ids: Iterable[str]) -> bool:
    numbers = [found[1] for found in map(counted, ids) if found]
    return len(numbers) >= _FEWEST_IN_A_SERIES and all(first < second for first, second in pairwise(numbers))


def _is_a_receipt(call: LoggedCall, result: Json) -> bool:
    """A look-up also returns an id that is new to the session, but it returns other news with it."""
    given = call.arguments or {}
    if not isinstance(result, dict):
        return False
    sent = {meaning(value) for _, value in leaves(given)}
    # At any depth, or all that a search finds would count as the one key of its envelope.
    news = {key: value for key, value in leaves(result) if meaning(value) not in sent}
    if len(news) > _MOST_FIELDS_OF_A_RECEIPT or len(identifiers(news)) != 1:
        return False
    is_receipt = any(map(_RECEIPT_KEY.search, news)) or "status" in news
    return len(given) > 1 and len(news) <= 1 + is_receipt


def _joins_two(call: LoggedCall, result: Json, met: set[str]) -> bool:
    """It names two records, and gets back one that is new and ties them together, as a visit does a repair and a slot."""
    given = identifiers(call.arguments or {})
    if len(given) < 2 or not met.issuperset(given):
        return False
    own = (identifiers(_plain(record)) for record in _unlisted(result))
    return any(set(given) < set(names) and names[0] not in met for names in own)


def _plain(record: dict[str, Json]) -> dict[str, Json]:
    return {key: value for key, value in record.items() if not isinstance(value, dict | list)}
