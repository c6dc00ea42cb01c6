"""Where in a tool's replies the rows are, and which of their fields tell them apart."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from worktrial.formats.record import Json
from worktrial.formats.world import View
from worktrial.world.conditions import folded
from worktrial.world.learning.log import Step, spread
from worktrial.world.learning.ordering import is_about_order
from worktrial.world.values import ABSENT, Path, at, ends, is_scalar, key_of, moment_in, replaced, text_of
from worktrial.world.views import fields_of, records

_ID_NAME = re.compile(
    r"(?i:(^|[_. -])(id|key|ref|sku|uuid|code|no|nr|num|number)$|^(id|nr|num|numero)[_ ]|(n+r|nummer|numero)$)"
    r"|[a-z](Id|ID|No)$|^(id|num|numero)[A-Z]"
)
_OWN_IDS = ("id", "_id", "uuid")
"""Names that a row gives to its own id, and never to another row's."""
_MOST_DEPTH = 5
_MOST_ROWS = 40
"""Of one reply, in a sample."""
_FEW_FIELDS = 4
Records = list[dict[str, Json]]


@dataclass
class Place:
    """A view that has no entity yet."""

    view: View
    steps: Sequence[Step]
    key: tuple[str, ...] = ()

    @cached_property
    def lists(self) -> list[Records]:
        """Each step's rows."""
        return [records(self.view, step.reply, step.arguments) for step in self.steps]

    @cached_property
    def rows(self) -> Records:
        return [row for rows in self.lists for row in rows]

    def by_key(self, key: Sequence[str]) -> dict[str, Records]:
        found = defaultdict(list)
        for row in self.rows:
            if (name := key_of([row.get(field, ABSENT) for field in key])) is not None:
                found[name].append(row)
        return found

    def is_unique(self, key: Sequence[str]) -> bool:
        """Every row has these fields, and no reply shows two rows that agree in them."""
        for rows in self.lists:
            names = {key_of(list(map(row.get, key))) for row in rows}
            if None in names or len(names) < len(rows):
                return False
        return True


def is_id_name(name: str) -> bool:
    return bool(_ID_NAME.search(name))


def places_in(steps: Sequence[Step], asked: Set[str]) -> list[Place]:
    """`asked` holds every value that a logged call gave as an argument."""
    steps = [step for step in steps if isinstance(step.reply, dict | list)]
    places = _places(steps, (), asked) if steps else []
    if not steps or steps[0].kind != "read":
        return places
    lists = [place for place in places if place.view.form != "one"]
    if len(lists) > 1 and all(map(_has_ids, lists)):
        return list(map(_without_switches, places))
    return places if places and len(lists) < 2 else list(_about_the_argument(steps))


def with_objects_alike(places: Sequence[Place]) -> list[Place]:
    """An inner object that one tool's rows keep whole, since some or all lack it, is kept whole in the same rows elsewhere."""
    whole: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    for place in places:
        for row in place.rows:
            whole[place.key].update(field for field, value in row.items() if isinstance(value, dict | None))
    alike = []
    for place in places:
        shape = place.view.shape
        for field in sorted(whole[place.key]):
            if isinstance(at(shape, field.split(".")), dict) and not place.key[0].startswith(f"{field}."):
                shape = replaced(shape, field.split("."), field)
        alike.append(Place(place.view.model_copy(update={"shape": shape}), place.steps, place.key))
    return alike


def _has_ids(place: Place) -> bool:
    return place.view.form == "list" and len(place.key) == 1 and is_id_name(place.key[0])


def _without_switches(place: Place) -> Place:
    """An argument that has one value wherever this list is shown asks for the list, and is no field of its rows."""
    steps = [step for step, rows in zip(place.steps, place.lists, strict=True) if rows]
    implied = {}
    for field, name in place.view.implied.items():
        if name in _varying_arguments([step for step in steps if name in step.arguments]):
            implied[field] = name
    return Place(place.view.model_copy(update={"implied": implied}), place.steps, place.key)


def shape_of(items: Sequence[Json], path: Path = ()) -> tuple[Json, list[str]]:
    """The layout that these objects share, and the fields that only some have. Inner objects of a set form are opened."""
    names = dict.fromkeys(name for item in items for name in item)
    shape, optional = {}, []
    for name in names:
        values = [item[name] for item in items if name in item]
        field = ".".join((*path, name))
        is_set = all(isinstance(value, dict) and value for value in values) and len(set(map(frozenset, values))) == 1
        if is_set and len(values) == len(items) and not _is_map(values) and len(path) < _MOST_DEPTH:
            shape[name], _ = shape_of(values, (*path, name))
        else:
            shape[name] = field
            optional += [field] * (len(values) < len(items))
    return shape, optional


def _places(steps: Sequence[Step], path: Path, asked: Set[str]) -> list[Place]:
    values = [at(step.reply, path) for step in steps]
    lists, objects = _split(values)
    if len(lists) > len(objects):
        return _many(steps, path, "list", [item for items in lists for item in items[:_MOST_ROWS]], asked)
    if not objects or len(path) > _MOST_DEPTH:
        return []
    if _is_map(objects):
        return _many(steps, path, "map", [item for items in objects for item in items.values()], asked)
    inner = []
    for name in dict.fromkeys(name for item in objects for name in item):
        inner += _places(steps, (*path, name), asked)
    inner = [other for other in inner if not _is_a_header(other)] or inner
    if any(other.view.form != "one" for other in inner):
        inner = [other for other in inner if other.view.form != "one" or _has_words_of_its_own(other)]
    shape, optional = shape_of(objects)
    place = Place(View(entity="", at=path, shape=shape, optional=tuple(optional)), steps)
    own = [field for field in shape.values() if isinstance(field, str)]
    if len(own) > _FEW_FIELDS:  # Then a list of plain values is one more field, such as its tags.
        inner = [other for other in inner if isinstance(other.view.shape, dict)]
    place.key = _key(place, own, asked)
    return [place] if place.key and _is_row(place, own, inner, asked) else inner


def _is_a_header(place: Place) -> bool:
    """As `{"code": 1000, "operation": "getOrder"}` is: the same in replies that differ, and asked for by no call."""
    if place.view.form != "one" or len(place.rows) < len(place.steps):
        return False
    first = place.rows[0]
    is_asked_for = any(first.get(place.key[0]) in step.arguments.values() for step in place.steps)
    replies_differ = any(step.reply != place.steps[0].reply for step in place.steps)
    return replies_differ and not is_asked_for and all(row == first for row in place.rows)


def _has_words_of_its_own(place: Place) -> bool:
    """Beside a list, an object of counts and arguments tells of the list."""
    pairs = [(step, rows[0]) for step, rows in zip(place.steps, place.lists, strict=True) if rows]
    return bool(_own_texts(pairs, fields_of(place.view), place.key[0]))


def _split(values: Sequence[Json]) -> tuple[list[Json], list[Json]]:
    return [value for value in values if isinstance(value, list)], [
        value for value in values if isinstance(value, dict)
    ]


def _is_map(objects: Sequence[dict[str, Json]]) -> bool:
    """Its keys are data, such as dates or ids, and not the names of fields."""
    names = {name for item in objects for name in item}
    numbered = sum(len(re.findall(r"\d", name)) > 1 or name.isdigit() for name in names)
    return bool(names) and numbered * 5 >= len(names) * 4


def _many(steps: Sequence[Step], path: Path, form: Json, items: Sequence[Json], asked: Set[str]) -> list[Place]:
    items = spread(items, 400)
    shape: Json = "value"
    optional: list[str] = []
    if items and all(isinstance(item, dict) for item in items):
        shape, optional = shape_of(items)
    elif not items or not all(map(is_scalar, items)):
        return []
    keyed_by = "key" if form == "map" else None
    place = Place(View(entity="", at=path, form=form, shape=shape, optional=tuple(optional), keyed_by=keyed_by), steps)
    fields = [field for _, field in ends(shape)]
    place.key = (keyed_by,) if keyed_by else _key(place, fields, asked)
    pairs = (pair for pair in combinations(fields[:8], 2) if place.is_unique(pair))
    place.key = place.key or next(pairs, ())
    return [_with_hidden_fields(place)] if place.key else []


def _key(place: Place, fields: Sequence[str], asked: Set[str]) -> tuple[str, ...]:
    """The field that looks most like a name for the row: it comes first, varies most, and calls ask by it."""
    merits = {}
    for field in fields:
        values = [row.get(field) for row in place.rows]
        if values and all(type(value) in (str, int) and len(str(value)) < 100 for value in values):
            distinct = set(map(str, values))
            if place.view.form == "one" and len(place.view.at) > 1 and any(map(moment_in, values[:3])):
                continue  # The dates of a stay are a part of its booking, and no row of their own.
            if place.is_unique([field]) and (len(distinct) > 1 or is_id_name(field) or distinct <= asked):
                merits[field] = distinct
    most = max(map(len, merits.values()), default=1)

    def merit(field: str) -> float:
        distinct = merits[field]
        is_asked = any(value in asked for value in distinct if len(value) > 2 or is_id_name(field))
        by_name = (
            2 * is_id_name(field) + 3 * (field.lower().removeprefix("node.") in _OWN_IDS) - 9 * (field == "cursor")
        )
        return 4 * len(distinct) / most + 2 * (field == next(iter(merits))) + by_name + is_asked

    return (max(merits, key=merit),) if merits else ()


def _is_row(place: Place, own: Sequence[str], inner: Sequence[Place], asked: Set[str]) -> bool:
    """An envelope may repeat an argument too, but has little else to say."""
    (key,) = place.key
    keys = [str(row[key]) for row in place.rows]
    pairs = [(step, rows[0]) for step, rows in zip(place.steps, place.lists, strict=True) if rows]
    is_echo = all(str(row[key]) in map(str, step.arguments.values()) for step, row in pairs)
    is_small = all(len(value) < 3 for value in keys)  # Some call or other gives every small number.
    is_asked = sum(value in asked for value in keys) * 4 >= len(keys) and (is_echo or is_id_name(key) or not is_small)
    if not inner:
        varying = _varying_arguments(place.steps)
        is_figure = not is_id_name(key) and len(varying) > 1 and not _own_texts(pairs, own, key)
        is_figure = is_figure or (is_echo and _is_worked_out(pairs, key, varying))
        return (is_asked or is_id_name(key)) and not (is_figure and place.steps[0].kind == "read")
    if _is_a_record(place, inner):
        return True
    if not is_asked and not (is_id_name(key) and place.steps[0].kind == "write" and _own_texts(pairs, own, key)):
        return False
    if any(other.view.form != "one" for other in inner):
        has_filters = is_echo and place.steps[0].kind == "read" and len(_varying_arguments(place.steps)) > 1
        is_named = is_id_name(key) or (is_echo and any(len(value) > 2 for value in keys))
        has_parts = any(other.view.form == "one" and not is_id_name(other.key[0]) for other in inner)
        return is_named and not has_filters and (has_parts or bool(_own_texts(pairs, own, key)))
    repeated_within = any(set(keys) <= other.by_key(other.key).keys() for other in inner)
    return not repeated_within and (is_echo or is_id_name(key))


def _is_worked_out(pairs: Sequence[tuple[Step, dict[str, Json]]], key: str, varying: Sequence[str]) -> bool:
    """As a quote is: it repeats a further argument, which differs between calls for the same key."""
    keys = {text_of(row[key]) for _, row in pairs}
    for name in varying:
        is_repeated = all(name in step.arguments and row.get(name) == step.arguments[name] for step, row in pairs)
        if is_repeated and len({(text_of(row[key]), text_of(row[name])) for _, row in pairs}) > len(keys):
            return True
    return False


def _is_a_record(place: Place, inner: Sequence[Place]) -> bool:
    """A write shows a row with its parts, such as an order with its lines. An envelope has fewer fields beside its id."""
    others = [other.view.at[len(place.view.at) :] for other in inner if is_id_name(other.key[0])]
    own = [path for path, _ in ends(place.view.shape)]
    for way in others:
        own = [path for path in own if path[: len(way)] != way]
    is_inside = bool(place.view.at or place.key[0].lower() in _OWN_IDS) and place.steps[0].kind == "write"
    is_repeated = any(set(place.by_key(place.key)) <= set(other.by_key(other.key)) for other in inner)
    return is_inside and is_id_name(place.key[0]) and len(own) > _FEW_FIELDS and not is_repeated


def _own_texts(pairs: Sequence[tuple[Step, dict[str, Json]]], fields: Sequence[str], key: str) -> list[str]:
    """The fields beside the key that hold texts which are no argument."""
    found = []
    for field in fields:
        texts = set()
        for step, row in pairs:
            if isinstance(value := row.get(field), str) and (
                step.kind == "write" or value not in step.arguments.values()
            ):
                texts.add(value)
        if field != key and len(texts) > (len(pairs) > 2):
            found.append(field)
    return found


def _varying_arguments(steps: Sequence[Step]) -> list[str]:
    names = dict.fromkeys(name for step in steps for name in step.arguments)
    varying = []
    for name in names:
        if len({text_of(step.arguments.get(name)) for step in steps}) > 1:
            varying.append(name)
    return varying


def _about_the_argument(steps: Sequence[Step]) -> Iterator[Place]:
    """A reply with no key of its own, such as a balance, tells of the row that the call names."""
    names = _varying_arguments(steps) or list(steps[0].arguments)
    objects = [step.reply for step in steps if isinstance(step.reply, dict)]
    choosers = []
    for name in names:
        if all(step.arguments.get(name) in list(step.reply) for step in steps):
            choosers.append(name)
    names = [name for name in names if name not in choosers]
    if len(names) == 1 and len(objects) == len(steps) and all(is_scalar(s.arguments.get(names[0])) for s in steps):
        path = () if choosers else _inside_the_envelope(objects)
        shape, optional = shape_of([at(item, path) for item in objects])
        implied = {names[0]: names[0]}
        view = View(entity="", at=path, shape=shape, optional=tuple(optional), implied=implied, partial=bool(choosers))
        yield Place(view, steps, (names[0],))


def _inside_the_envelope(objects: Sequence[dict[str, Json]]) -> Path:
    """The way to the innermost object that holds all that varies."""
    names = {name for item in objects for name in item}
    varying = list({name for name in names for item in objects if item.get(name) != objects[0].get(name)})
    if len(varying) != 1:
        return ()
    inner = [item.get(varying[0]) for item in objects]
    if not all(isinstance(item, dict) for item in inner) or _is_map(inner):  # type: ignore[arg-type]
        return ()
    return (varying[0], *_inside_the_envelope(inner))  # type: ignore[arg-type]


def _with_hidden_fields(place: Place) -> Place:
    """A list may leave out what it was asked for by: the day of its flights, or the ticket of its comments."""
    if place.steps[0].kind != "read":
        return place
    implied, key = {}, list(place.key)
    for name in dict.fromkeys(name for step in place.steps for name in step.arguments):
        shown = [(step.arguments.get(name), rows) for step, rows in zip(place.steps, place.lists, strict=True) if rows]
        given = [(value, rows) for value, rows in shown if value is not None]
        if not given or not all(is_scalar(value) for value, _ in given) or _is_shown(given) or is_about_order(name):
            continue
        alike, unlike = _recurrences(place, shown)
        is_bare = place.view.form == "list" and isinstance(place.view.shape, str)
        is_small = all(isinstance(value, int) and not is_id_name(name) for value, _ in given)
        if (unlike > alike and not is_small) or (is_bare and alike and not is_small and len(given) == len(shown)):
            key.append(name)
            implied[name] = name
        elif not alike and not is_small:
            implied[name] = name
    return Place(place.view.model_copy(update={"implied": implied}), place.steps, tuple(key))


def _is_shown(given: Sequence[tuple[Json, Records]]) -> bool:
    """The rows hold the argument, or a date that it bounds."""
    pairs = [(value, row) for value, rows in given for row in rows[:_MOST_ROWS]]
    hits = sum(_holds_words(row, value) for value, row in pairs)
    if hits * 10 >= len(pairs) * 9:
        return True
    moments = [(period_in(value), row) for value, row in pairs]
    if not all(moment for moment, _ in moments):
        return False
    for field in pairs[0][1]:
        days = [(moment, period_in(row.get(field))[: len(moment)]) for moment, row in moments]
        if all(day for _, day in days) and (all(a <= b for a, b in days) or all(a >= b for a, b in days)):
            return True
    return False


def period_in(value: Json) -> str:
    """The day, the month or the time of day that it names, in a form that sorts."""
    sorts_as_it_is = isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d|\d\d:\d\d", value)
    return value if sorts_as_it_is else (moment_in(value) or "")[:10]


def _holds_words(row: dict[str, Json], value: Json) -> bool:
    if not isinstance(value, str) or value.isdigit():
        return folded(value) in map(folded, row.values())
    text = " ".join(map(folded, row.values()))
    return all(word in text for word in folded(value).split())


def _recurrences(place: Place, shown: Sequence[tuple[Json, Records]]) -> tuple[int, int]:
    """How often a key came back under another value of the argument: with the same row, and with another."""
    last: dict[str | None, tuple[Json, dict[str, Json]]] = {}
    alike = unlike = 0
    for value, rows in shown:
        for row in rows:
            name = key_of([row.get(field) for field in place.key])
            if name in last and last[name][0] != value:
                alike, unlike = alike + (last[name][1] == row), unlike + (last[name][1] != row)
            last[name] = value, row
    return alike, unlike
