"""Which of the places that tools show are the same kind of row. Values decide, and names only where values cannot."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field

from worktrial.formats.record import Json, as_list
from worktrial.formats.world import Entity, View
from worktrial.world.conditions import folded
from worktrial.world.learning.log import Step, spread, varied
from worktrial.world.learning.places import Place, Records, is_id_name, places_in, shape_of, with_objects_alike
from worktrial.world.values import ABSENT, at, ends, is_scalar, replaced
from worktrial.world.views import fields_of

_SAMPLE = 300
_WIDE = 5
"""So many fields do not have the same names by chance."""


@dataclass
class _Kind:
    name: str
    key: tuple[str, ...]
    fullest: View
    fields: dict[str, None] = field(default_factory=dict)
    rows: defaultdict[str, Records] = field(default_factory=lambda: defaultdict(list))
    asked_by: set[str] = field(default_factory=set)
    """The arguments by which reads fetch one."""

    def take(self, place: Place) -> None:
        if place.view.form == "one" and place.steps[0].kind == "read" and len(self.key) == 1:
            for name in place.steps[0].arguments:
                pairs = zip(place.steps, place.lists, strict=True)
                if all(rows[0].get(self.key[0]) == step.arguments.get(name) for step, rows in pairs if rows):
                    self.asked_by.add(name)
        self.fields |= dict.fromkeys([*fields_of(place.view), *place.view.implied])
        for key, rows in place.by_key(self.key).items():
            self.rows[key] += rows[:3]


def find_entities(
    steps: Mapping[str, Sequence[Step]], asked: Set[str]
) -> tuple[dict[str, Entity], dict[str, tuple[View, ...]]]:
    """The entities, still without rows, and each tool's views of them."""
    places = []
    for own in steps.values():
        if own[0].kind in ("read", "write"):
            places += places_in(varied([step for step in own if not step.error], _SAMPLE), asked)
    places = with_objects_alike(places)
    places.sort(key=lambda p: (p.steps[0].kind != "read", -len(fields_of(p.view)), p.view.form != "one"))
    constants = _stock_values(place for place in places if place.steps[0].kind == "write")
    kinds: dict[str, _Kind] = {}
    placed = []
    for place in places:
        options = [(kind, *match) for kind in kinds.values() if (match := _match(place, kind))]
        if options:
            kind, _, aliases = max(options, key=lambda option: option[1])
        elif place.steps[0].kind == "read" or not _names_its_argument(place):
            kind, aliases = _Kind(_name(place, kinds), place.key, place.view), {}
            kinds[kind.name] = kind
        else:
            continue
        view = _renamed(place.view, aliases).model_copy(update={"entity": kind.name})
        if place.steps[0].kind == "write" and kind.fields:
            view = _of_a_write(Place(view, place.steps), kind, constants)
        placed.append(Place(view, place.steps, kind.key))
        kind.take(placed[-1])
    views = defaultdict(list)
    for place in placed:
        views[place.steps[0].tool].append(_joined(_widened(place, placed, kinds), kinds))
    entities = {name: Entity(key=kind.key) for name, kind in kinds.items()}
    return entities, {tool: tuple(sorted(own, key=lambda view: view.at)) for tool, own in views.items()}


def _match(place: Place, kind: _Kind) -> tuple[float, dict[str, str]] | None:
    """How well the place shows this kind of row, and the kind's names for its fields."""
    fields = [*fields_of(place.view), *place.view.implied]
    has_key = set(kind.key) <= set(fields) and (place.is_unique(kind.key) or set(kind.key) == set(place.key))
    if _is_of_another_type(place, kind):
        return None
    best = None
    for key in dict.fromkeys([kind.key] * has_key + [place.key] * (len(place.key) == len(kind.key))):
        rows = place.by_key(key)
        shared = spread([name for name in rows if name in kind.rows], 60)
        pairs = [(rows[name], kind.rows[name]) for name in shared]
        aliases = dict(zip(key, kind.key, strict=True))
        others = [name for name in dict.fromkeys(fields) if name not in key]
        named = [name for name in others if name in kind.fields and name not in kind.key]
        agreeing = [name for name in named if _agreement(pairs, name, name) >= 0.6]
        found = _aliases([name for name in others if name not in agreeing], pairs, kind, {*agreeing, *kind.key})
        found |= _under_another_roof([name for name in others if name not in kind.fields], aliases | found, kind)
        clashing = [name for name in named if pairs and name not in agreeing and name not in found]
        if place.steps[0].kind == "write" and _is_asked_for(place, key, kind):
            clashing, shared = [], shared or list(rows)  # They are what it changed.
        support = len(agreeing) + len(found) - len(clashing)
        is_telling = all(len(name) > 3 for name in shared) or (key == kind.key and len(key[0]) > 3)
        is_telling = is_telling or (key[0] in kind.asked_by and len(key[0]) > 3) or _is_asked_for(place, key, kind)
        by_keys = bool(shared) and is_telling and not clashing and (len(shared) * 3 >= len(rows) or key == kind.key)
        is_alike = key == kind.key and (len(named) >= 0.8 * len(others) or len(named) >= 0.8 * len(kind.fields) - 1)
        by_names = is_alike and (len(named) >= _WIDE or (len(named) > 1 and support >= 0) or _is_own_name(key))
        by_names = by_names and not (place.steps[0].kind == "read" and _is_a_sibling(rows, others, kind))
        is_reference = key != place.key and not is_alike and support < max(2, len(others) / 2)
        # Small numbers are the keys of everything, and a status such as "active" is shared by chance.
        is_another = clashing and all(len(name) < 4 for name in shared) and _have_own_fields(others, found, kind)
        if (support > 0 or by_keys or by_names) and not (is_reference or is_another):
            merit = max(support, 0) + len(named) + len(shared) / len(rows) + (key == place.key)
            merit += _WIDE * _is_asked_for(place, key, kind)
            best = max(best or (0, {}), (merit, aliases | found), key=lambda option: option[0])
    return best


def _is_of_another_type(place: Place, kind: _Kind) -> bool:
    """Its rows say so, as JSON:API's do."""
    is_json_api = "id" in kind.key and any(field.startswith("attributes") for field in kind.fields)
    if not is_json_api:
        return False
    ours, theirs = _distinct(place.rows[:_SAMPLE], "type"), _distinct(next(iter(kind.rows.values()), []), "type")
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _is_a_sibling(rows: Mapping[str, Records], fields: Sequence[str], kind: _Kind) -> bool:
    """As invoices are to orders: of many rows none is the other's, and each kind has a field that the other lacks."""
    are_apart = min(len(rows), len(kind.rows)) >= _WIDE and kind.rows.keys().isdisjoint(rows)
    return are_apart and _have_own_fields(fields, {}, kind)


def _have_own_fields(fields: Sequence[str], aliases: Mapping[str, str], kind: _Kind) -> bool:
    ours = {aliases.get(name, name) for name in fields}
    return bool(ours - kind.fields.keys()) and bool(kind.fields.keys() - {*ours, *kind.key})


def _is_asked_for(place: Place, key: Sequence[str], kind: _Kind) -> bool:
    """The row is the one that the call names, by an argument that fetches this kind of row elsewhere."""
    pairs = [(step, rows[0]) for step, rows in zip(place.steps, place.lists, strict=True) if rows]
    for name in kind.asked_by if place.view.form == "one" and key == place.key else ():
        if len(name) > 3 and all(row.get(key[0]) == step.arguments.get(name, ABSENT) for step, row in pairs):
            return True
    return False


def _is_own_name(key: Sequence[str]) -> bool:
    """`order_id` names one entity, where `id` could name any."""
    return len(key) == 1 and len(key[0]) > 6 and is_id_name(key[0])


def _agreement(pairs: Sequence[tuple[Records, Records]], ours: str, theirs: str) -> float:
    verdicts = []
    for left, right in pairs:
        mine, known = _values(left, ours), _values(right, theirs)
        if mine and known:
            verdicts.append(not mine.isdisjoint(known))
    return sum(verdicts) / len(verdicts) if verdicts else 0


def _values(rows: Records, name: str) -> set[str]:
    return {folded(row[name]) for row in rows[:6] if name in row}


def _aliases(
    names: Iterable[str], pairs: Sequence[tuple[Records, Records]], kind: _Kind, taken: set[str]
) -> dict[str, str]:
    """The fields that hold the same values under another name."""
    aliases = {}
    for name in names:
        values = {value for rows, _ in pairs for value in _values(rows, name)}
        if len(values) < 2 and not any(len(value) > 4 and value != "false" for value in values):
            continue
        if len(values) < _WIDE and all(value.isdigit() and len(value) == 1 for value in values):
            continue  # Such counts agree by chance.
        # Two fields that are mostly empty agree by chance.
        filled = [(left, right) for left, right in pairs if _values(left, name) - {"null"}]
        scores = {other: _agreement(filled, name, other) for other in kind.fields if other not in taken}
        if scores and scores[best := max(scores, key=scores.__getitem__)] >= 0.75:
            aliases[name] = best
            taken.add(best)
    return aliases


def _under_another_roof(names: Sequence[str], aliases: Mapping[str, str], kind: _Kind) -> dict[str, str]:
    """Where `id` is `node.id`, `note` is `node.note`, though it is always empty or was changed in between."""
    found = {}
    for ours, theirs in aliases.items():
        (own_roof, _, last), (roof, _, their_last) = ours.rpartition("."), theirs.rpartition(".")
        for name in names if last == their_last and own_roof != roof else ():
            other = f"{roof}.{name.removeprefix(own_roof).lstrip('.')}".lstrip(".")
            is_free = name not in aliases and other not in aliases.values()
            if name.startswith(own_roof) and other in kind.fields and is_free:
                found[name] = other
    return found


def _renamed(view: View, aliases: Mapping[str, str]) -> View:
    def new(name: str) -> str:
        if name in aliases:
            return aliases[name]
        return f"{name}_" if name in aliases.values() else name

    shape = view.shape
    for path, name in ends(view.shape):
        shape = replaced(shape, path, new(name))
    implied = {new(name): argument for name, argument in view.implied.items()}
    keyed_by = view.keyed_by and new(view.keyed_by)
    optional = tuple(map(new, view.optional))
    return view.model_copy(update={"shape": shape, "implied": implied, "keyed_by": keyed_by, "optional": optional})


def _name(place: Place, taken: Iterable[str]) -> str:
    stem = re.sub(r"(?i)[_ ]?(id|number|no)$|^id_", "", place.key[0].rpartition(".")[2])
    words = [word for word in re.split(r"[_.\W]+|(?<=[a-z])(?=[A-Z])", place.steps[0].tool) if word]
    nouns = [word.lower() for word in words if word.lower() not in ("get", "list", "search", "find", "create")]
    names = [stem] * (stem != place.key[0] and len(stem) > 2) + ["_".join(nouns) or "rows"]
    names += [f"{names[-1]}_{n}" for n in range(2, len(list(taken)) + 3)]
    return next(name for name in names if name not in taken)


def _names_its_argument(place: Place) -> bool:
    pairs = zip(place.steps, place.lists, strict=True)
    echoes = [rows[0].get(place.key[0]) in step.arguments.values() for step, rows in pairs if rows]
    return sum(echoes) * 2 > len(echoes)


def _stock_values(places: Iterable[Place]) -> set[tuple[str, str]]:
    """What several writes always answer, such as `status: ok`. That tells of the call, and not of a row."""
    counts: Counter[tuple[str, str]] = Counter()
    for place in places:
        for name in fields_of(place.view):
            if len(values := _distinct(place.rows, name)) == 1:
                counts[name, values.pop()] += 1
    return {pair for pair, count in counts.items() if count > 1}


def _distinct(rows: Iterable[dict[str, Json]], name: str) -> set[str]:
    return {folded(row[name]) for row in rows if name in row}


def _of_a_write(place: Place, kind: _Kind, stock: Set[tuple[str, str]]) -> View:
    """Of a write's reply, only the fields that the row itself has. A reply that shows the whole row may add some."""
    view = place.view
    is_whole = set(fields_of(kind.fullest)) - set(kind.fullest.optional) <= set(fields_of(view))
    dropped = []
    for name in fields_of(view):
        values = _distinct(place.rows, name)
        if name in kind.key:
            continue
        if name not in kind.fields:
            is_message = len(values) == 1 and len(place.rows) > 1 and re.search(r"^true$|\w \w", min(values))
            dropped += [name] * bool(not is_whole or (is_message and not _is_argument(place, name)))
        elif not is_whole and len(values) == 1 and (name, min(values)) in stock:
            known = {value for rows in kind.rows.values() for value in _values(rows, name)}
            dropped += [name] * values.isdisjoint(known)
    shape = _without(view.shape, dropped)
    return view.model_copy(update={"shape": shape, "partial": bool(dropped) or not is_whole})


def _is_argument(place: Place, name: str) -> bool:
    pairs = zip(place.steps, place.lists, strict=True)
    return any(rows[0].get(name) in step.arguments.values() for step, rows in pairs if rows)


def _without(shape: Json, dropped: Sequence[str]) -> Json:
    if not isinstance(shape, dict):
        return shape
    return {name: _without(inner, dropped) for name, inner in shape.items() if inner not in dropped}


def _widened(place: Place, placed: Sequence[Place], kinds: Mapping[str, _Kind]) -> Place:
    """A view of one whole row also shows what only some writes add, such as the reason for a lock."""
    view, kind = place.view, kinds[place.view.entity]
    needed = set(fields_of(kind.fullest)) - set(kind.fullest.optional)
    if view.form != "one" or view.partial or not needed <= set(fields_of(view)):
        return place
    shape, optional = dict(view.shape), list(view.optional)
    for other in placed:
        is_whole = other.view.form == "one" and not other.view.partial and needed <= set(fields_of(other.view))
        if is_whole and other.view.entity == view.entity and (other.steps[0].kind == "write" or other.view.optional):
            added = {name: f for name, f in other.view.shape.items() if name not in shape and isinstance(f, str)}
            shape |= added
            optional += added.values()
    return Place(view.model_copy(update={"shape": shape, "optional": tuple(optional)}), place.steps, place.key)


def _joined(place: Place, kinds: Mapping[str, _Kind]) -> View:
    """Rows of another entity inside a row are kept once, and named by their keys."""
    view = place.view
    shape, joins = view.shape, {}
    for name, inner in view.shape.items() if isinstance(view.shape, dict) else ():
        parts = [at(item, (name,)) for step in place.steps for item in _items(view, step)]
        parts = [part for part in parts if isinstance(part, dict | list)]
        items = spread([item for part in parts for item in as_list(part)], 200)
        if not items or not all(isinstance(item, dict) and item for item in items):
            continue
        own_shape, optional = shape_of(items)
        form = "list" if isinstance(parts[0], list) else "one"
        child = View(entity="", form=form, shape=own_shape, optional=tuple(optional))
        kind = _kind_of_children(child, parts, place.steps[0], kinds)
        if kind and (kind.name != view.entity or form == "list"):
            field_name = inner if isinstance(inner, str) else name
            shape = replaced(shape, (name,), field_name)
            joins[field_name] = child.model_copy(update={"entity": kind.name})
    return view.model_copy(update={"shape": shape, "joins": joins})


def _items(view: View, step: Step) -> list[Json]:
    part = at(step.reply, view.at)
    return list(part.values()) if view.form == "map" and isinstance(part, dict) else as_list(part)


def _kind_of_children(view: View, parts: Sequence[Json], like: Step, kinds: Mapping[str, _Kind]) -> _Kind | None:
    steps = [Step(like.tool, "read", {}, "", False, 0, 0, part) for part in spread(parts, 100)]
    fields = set(fields_of(view))
    for kind in kinds.values():
        place = Place(view, steps, kind.key)
        is_part = len(kind.key) == 1 and kind.key[0] in fields and fields <= kind.fields.keys()
        if is_part and all(is_scalar(row.get(kind.key[0])) for row in place.rows) and _match(place, kind):
            return kind
    return None
