"""The further lists of a reply, whose rows go with those of its main part: each order's lines, or each ticket's author."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from worktrial.formats.world import Entity, Side, View
from worktrial.world.conditions import folded
from worktrial.world.learning.examples import Example
from worktrial.world.learning.lists import Lister
from worktrial.world.learning.log import Step
from worktrial.world.values import is_scalar
from worktrial.world.views import Sighting, fields_of


def side_of(
    view: int,
    mains: Sequence[int],
    views: Sequence[View],
    entities: Mapping[str, Entity],
    examples: Sequence[Example],
    lister: Callable[[int], Lister],
) -> Side | None:
    """`mains` are the views that it may go with."""
    for main in mains:
        own_key, main_key = entities[views[view].entity].key[0], entities[views[main].entity].key[0]
        own_fields = [*fields_of(views[view]), *views[view].implied]
        for own, field in (*product(own_fields, [main_key]), *product([own_key], fields_of(views[main]))):
            if all(_values(e.step, view, own) <= _values(e.step, main, field) for e in examples):
                parts = [part for example in examples for part in _parts(example, view, own, main, field)]
                query, unused = lister(view).learn(parts)
                if not unused:
                    return Side(view=view, of=main, field=field, query=query)
    return None


def parts_of(side: Side, examples: Sequence[Example]) -> list[Example]:
    """As if the side's query had been called for each main row."""
    own = str(side.query.conditions[0].argument)
    return [part for example in examples for part in _parts(example, side.view, own, side.of, side.field)]


def _parts(example: Example, view: int, own: str, main: int, field: str) -> Iterator[Example]:
    step = example.step
    for value in (row.values.get(field) for row in _rows(step, main)):
        if is_scalar(value):
            seen = [row for row in _rows(step, view) if folded(row.values.get(own)) == folded(value)]
            yield replace(example, step=replace(step, arguments={own: value}, seen=seen))


def _rows(step: Step, view: int) -> list[Sighting]:
    return [row for row in step.seen if row.view == view]


def _values(step: Step, view: int, field: str) -> set[str]:
    return {folded(row.values.get(field)) for row in _rows(step, view)}
