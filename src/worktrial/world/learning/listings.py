"""The regions in which logged lists showed every row."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product, takewhile

from worktrial.formats.record import dumps
from worktrial.formats.world import Condition, OwnList, ReadRule, Replies, WriteRule
from worktrial.world import queries
from worktrial.world.conditions import Filter, bound
from worktrial.world.effects import applies
from worktrial.world.learning.log import Episode, Step
from worktrial.world.learning.reads import place_of_total
from worktrial.world.serving import LIST
from worktrial.world.templates import fill
from worktrial.world.values import Row, at, is_scalar
from worktrial.world.views import cut_out

Listing = tuple[str, tuple[Filter, ...]]
"""An entity, and a region of it."""


def listings_in(
    episode: Episode,
    reads: Mapping[str, Sequence[ReadRule]],
    writes: Mapping[str, WriteRule],
    replies: Mapping[str, Replies],
) -> Iterator[Listing]:
    """A list says nothing of a row that its session had deleted unseen, so none after a deletion counts."""
    pages: defaultdict[str, set[str]] = defaultdict(set)
    spoilt = set()
    for step in episode.steps:
        if step.wrote and step.tool in writes:
            spoilt |= {role.entity for role in writes[step.tool].roles if role.name in writes[step.tool].deletes}
        rule = next((rule for rule in reads.get(step.tool, ()) if applies(rule, step.arguments)), None)
        if not rule or any(query.entity in spoilt or query.narrows for query in queries.of(rule)):
            continue
        yield from _side_listings(step, rule)
        if rule.query and LIST in rule.shows and (region := _region(step, rule, replies[step.tool], pages)) is not None:
            yield rule.query.entity, tuple(region)


def own_lists_in(episode: Episode, reads: Mapping[str, Sequence[ReadRule]]) -> Iterator[OwnList]:
    keys: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for step in takewhile(lambda step: not step.wrote, episode.steps):
        for rule in reads.get(step.tool, ()):
            if rule.query and rule.query.narrows and not step.error:
                arguments = queries.without_paging(rule.query, step.arguments)
                seen = keys[dumps([step.tool, arguments], sort=True)]
                rows = [row.key for row in step.seen if row.view == 0]
                seen |= dict.fromkeys(rows)
                if _is_whole(step, rule, len(rows), len(seen)):
                    yield OwnList(tool=step.tool, arguments=arguments, keys=tuple(seen))


def _side_listings(step: Step, rule: ReadRule) -> Iterator[Listing]:
    for side, row in product(rule.sides, step.seen):
        arguments = queries.side_arguments(side, row.values)
        if row.view == side.of and all(map(is_scalar, arguments.values())) and side.query.limit is None:
            yield side.query.entity, tuple(bound(side.query.conditions, arguments))


def _is_whole(step: Step, rule: ReadRule, on_the_page: int, on_all_pages: int) -> bool:
    assert rule.query
    offset, limit = queries.window(rule.query, step.arguments)
    if (place := place_of_total(rule)) is not None and at(step.reply, place) != on_the_page:
        return bool(at(step.reply, place) == on_all_pages)
    is_last = limit is None or on_the_page < limit or place is not None
    return is_last and on_all_pages >= offset + on_the_page


def _region(step: Step, rule: ReadRule, replies: Replies, pages: defaultdict[str, set[str]]) -> list[Filter] | None:
    assert rule.query
    view = rule.shows.index(LIST)
    filters = bound(rule.query.conditions, step.arguments)
    offset, limit = queries.window(rule.query, step.arguments)
    if step.error or view not in cut_out(replies.views, step.reply):
        is_empty = rule.empty is not None and fill(rule.empty, {"args": step.arguments}) == step.reply
        return filters if is_empty and not offset else None
    rows = {row.key: Row(row.values) for row in step.seen if row.view == view}
    seen = pages[repr((step.tool, filters))]
    seen.update(rows)
    if replies.views[view].form == "one":
        return None
    if _is_whole(step, rule, len(rows), len(seen)):
        return filters
    return None if offset else queries.up_to_the_last(rule.query, queries.Found(filters, rows, [], 0, limit))


def stored(listings: Sequence[Listing]) -> dict[str, tuple[tuple[Condition, ...], ...]]:
    """By entity, without repeats."""
    regions: defaultdict[str, dict[str, tuple[Condition, ...]]] = defaultdict(dict)
    for entity, region in listings:
        if (name := repr(region)) not in regions[entity]:
            regions[entity][name] = tuple(one.stored() for one in region)
    return {entity: tuple(own.values()) for entity, own in regions.items()}
