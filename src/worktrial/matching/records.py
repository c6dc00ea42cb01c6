"""The things that tools' replies name, by their sort: the invoices, the people on a rota, the due dates."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from worktrial.formats.record import Json
from worktrial.matching.amounts import amounts
from worktrial.matching.values import identifiers, is_date, is_identifier, leaves

_NAME_KEY = re.compile(r"(?i)(^|_)(name|title|nombre|nom)$|[a-z]Name$")
_NAME_WITH_A_NUMBER = re.compile(r"[A-ZÀ-Þ][^\W\d]{3}.*\d")
_LONGEST_THING = 60
_MOST_THINGS = 300


@dataclass
class Sort:
    key: str
    """The keys that lead to them."""
    are_records: bool = False
    things: list[tuple[str, ...]] = field(default_factory=list)
    """Each with its other forms: a record has its id and its name, and a person a given name and a surname."""


def sorts_in(replies: Iterable[Json]) -> list[Sort]:
    sorts: dict[str, Sort] = {}
    for reply in replies:
        for key, is_record, forms in _things(reply, ""):
            sort = sorts.setdefault(key, Sort(key, is_record))
            if len(sort.things) < _MOST_THINGS and all(forms[0] != other[0] for other in sort.things):
                sort.things.append(forms)
    for sort in sorts.values():
        sort.things = [(*forms, *_short_forms(forms, sort.things)) for forms in sort.things]
    return list(sorts.values())


def _things(value: Json, path: str) -> Iterator[tuple[str, bool, tuple[str, ...]]]:
    if isinstance(value, list):
        for item in value:
            yield from _things(item, path)
    elif isinstance(value, dict):
        texts = {key: item for key, item in value.items() if _is_thing(item)}
        own = [key for key in texts if _NAME_KEY.search(key)][:1]
        own += [key for key in list(value)[:1] if key in texts and is_identifier(key, texts[key]) and key not in own]
        if own:
            yield f"{path} {own[0]}", True, tuple(texts[key] for key in own)
        for key, item in value.items():
            if key not in own:
                # An object that is keyed by dates or names holds things of one sort.
                is_a_field = key.isidentifier() and key.islower()
                yield from _things(item, f"{path} {key}" if is_a_field else path)
    elif _is_thing(value):
        yield path, False, (value[:10] if is_date(value) else value,)


def _is_thing(value: Json) -> bool:
    return isinstance(value, str) and 1 < len(value) <= _LONGEST_THING and not re.fullmatch(r"[\d.,]{1,3}", value)


def _short_forms(forms: tuple[str, ...], all_things: list[tuple[str, ...]]) -> list[str]:
    """A word of a two-word name serves, where no other thing of the sort has it."""
    words = re.sub(r"^\w{1,4}\. ", "", forms[0]).split()
    if len(words) != 2 or not all(word.istitle() and len(word) > 2 for word in words) or len(all_things) > 50:
        return []
    others = {word for other in all_things if other[0] != forms[0] for word in other[0].split()}
    return [word for word in words if word not in others]


def sizes_in_names(replies: Iterable[Json], text: str) -> frozenset[float]:
    """The numbers that the text has only as parts of names, such as "Generator 6 kVA", where it has another."""
    rest = text
    for _, value in leaves(list(replies)):
        if _is_thing(value) and _NAME_WITH_A_NUMBER.match(value):
            rest = rest.replace(value, " ")
    others = {amount.size for amount in amounts(rest, spelled=False)}
    sizes = {amount.size for amount in amounts(text, spelled=False) if not amount.is_money}
    return frozenset(sizes - others if others else ())


def numeric_ids(replies: Iterable[Json]) -> frozenset[float]:
    """A short one could as well be a count."""
    names = (name for reply in replies for name in identifiers(reply))
    return frozenset(float(name) for name in names if name.isascii() and name.isdecimal() and 4 <= len(name) <= 15)
