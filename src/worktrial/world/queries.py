"""Run a query over the known rows, and say whether there could be others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from worktrial.formats.record import Json, as_list
from worktrial.formats.world import Basis, Query, ReadRule, Side
from worktrial.world.conditions import TEXTUAL, Filter, bound, fits, fits_all, folded
from worktrial.world.coverage import Region, covering
from worktrial.world.state import State
from worktrial.world.values import ABSENT, UNKNOWN, Row, is_scalar, number_in, rank_of


@dataclass(frozen=True)
class Found:
    filters: list[Filter]
    matches: dict[str, Row]
    """In the query's order."""
    unsure: list[Row]
    """Rows that may fit, or whose place in the order is unknown."""
    offset: int
    limit: int | None

    @property
    def page(self) -> dict[str, Row]:
        end = None if self.limit is None else self.offset + self.limit
        return dict(list(self.matches.items())[self.offset : end])


def run(query: Query, arguments: Mapping[str, Json], rows: Mapping[str, Row]) -> Found:
    filters = bound(query.conditions, arguments)
    matches, unsure = [], []
    for key, row in rows.items():
        fit = fits_all(filters, row)
        if fit and any(row[field] in states for field, states in query.untried.items()):
            fit = None
        if fit:
            matches.append((key, row))
        elif fit is None:
            unsure.append(row)
    for field in reversed(query.order if len(matches) > 1 else ()):
        name = field.removeprefix("-")
        unsure += [row for _, row in matches if row[name] is UNKNOWN]
        matches.sort(key=lambda match, name=name: rank_of(match[1][name]), reverse=name != field)  # type: ignore[misc]
    return Found(filters, dict(matches), unsure, *window(query, arguments))


def of(rule: ReadRule) -> list[Query]:
    sides = [side.query for side in rule.sides]
    return [rule.query, *sides] if rule.query else sides


def trusting(rule: ReadRule, bases: Sequence[Basis]) -> ReadRule:
    """The rule, with these reasons to hold its lists complete."""
    trusted = {"trusted": tuple(bases)}
    sides = tuple(side.model_copy(update={"query": side.query.model_copy(update=trusted)}) for side in rule.sides)
    return rule.model_copy(update={"query": rule.query and rule.query.model_copy(update=trusted), "sides": sides})


def side_arguments(side: Side, main: Mapping[str, Json]) -> dict[str, Json]:
    """The call of a side's query for one row of the main part."""
    return {str(side.query.conditions[0].argument): main.get(side.field, UNKNOWN)}


def without_paging(query: Query, arguments: Mapping[str, Json]) -> dict[str, Json]:
    paging = query.limit_argument, query.page_argument, query.offset_argument
    return {name: value for name, value in arguments.items() if name not in paging}


def window(query: Query, arguments: Mapping[str, Json]) -> tuple[int, int | None]:
    """How many rows are skipped, and how many shown at most."""
    limit = _whole(arguments, query.limit_argument) or query.limit
    return _whole(arguments, query.offset_argument) or pages_before(query, arguments) * (limit or 0), limit


def pages_before(query: Query, arguments: Mapping[str, Json]) -> int:
    return max(0, _whole(arguments, query.page_argument) - query.first_page)


def _whole(arguments: Mapping[str, Json], name: str | None) -> int:
    return max(0, int(number_in(arguments.get(name or "")) or 0))


def summary(query: Query, found: Found, total: Json) -> dict[str, Json]:
    """What a reply's template finds under `list`. `total` may be unknown."""
    count, size = len(found.page), found.limit
    page = query.first_page + (found.offset // size if size else 0)
    facts = {"count": count, "total": total, "rows": list(found.page.values()), "offset": found.offset, "page": page}
    is_whole = total == len(found.matches)
    facts |= {"limit": size or ABSENT, "all": list(found.matches.values()) if is_whole else UNKNOWN}
    facts["last"] = next(reversed(found.page.values()), ABSENT)
    more: Json
    pages: Json
    if total is UNKNOWN:
        more, pages = found.offset + count < len(found.matches) or UNKNOWN, UNKNOWN
    else:
        more, pages = found.offset + count < total, max(1, ceil(total / size)) if size else 1
    following: dict[str, Json] = {"next_page": page + 1, "next_offset": found.offset + count}
    if more is not True:
        following = dict.fromkeys(following, more or None)
    return facts | following | {"more": more, "pages": pages}


def up_to_the_last(query: Query, found: Found) -> list[Filter] | None:
    """The filters, narrowed to the rows as far as the last of a full page. None where the order allows no such bound."""
    page = list(found.page.values())
    if not query.order or not page or len(page) != found.limit:
        return None
    field = query.order[0].removeprefix("-")
    if not is_scalar(last := page[-1][field]):
        return None
    return [*found.filters, Filter((field,), "at_most" if field == query.order[0] else "at_least", last)]


def basis_of(
    query: Query,
    wanted: Region,
    found: Found,
    state: State,
    arguments: Mapping[str, Json],
    choices: Mapping[str, Sequence[Json]],
) -> Basis | None:
    """The first trusted reason to hold that no other row fits `wanted`."""
    stored = state.stored[query.entity]
    unsure = [row for row in found.unsure if fits_all(wanted, row) is not False]
    if query.entity in state.disturbed:
        return None
    own = [state.own_lists[query.entity]] if query.entity in state.own_lists else []
    lists: dict[Basis, list[Json]] = {"own": own, "listed": [*own, stored.coverage]}
    for basis, known in lists.items():
        regions = covering(wanted, known, choices) if basis in query.trusted and known else None
        if regions and all(_was_left_out(row, regions, wanted) for row in unsure):
            return basis
    if "unique" in query.trusted and any(_is_pinned(one, found, state, query) for one in found.filters):
        return "unique"
    if unsure:
        return None
    if "numbered" in query.trusted and stored.entity.numbered:
        return "numbered"
    is_usual = found.matches and all(name in arguments for name in query.always_given)
    return "usual" if "usual" in query.trusted and is_usual else None


def _was_left_out(row: Row, regions: Sequence[Region], wanted: Region) -> bool:
    """Had the lists shown it, it would be known to fit them. That proves nothing once a write has blurred it."""
    is_blurred = any(field in row and row[field] is UNKNOWN for one in wanted for field in one.fields)
    return not is_blurred and not any(fits_all(region, row) for region in regions)


def _is_pinned(one: Filter, found: Found, state: State, query: Query) -> bool:
    """The filter asks for whole values of a field that tells rows apart, and each is a known row's."""
    stored = state.stored[query.entity]
    if one.test != "equals" and one.test not in TEXTUAL:
        return False
    wanted = set(map(folded, as_list(one.value)))
    for field in one.fields:
        is_key = (field,) == stored.entity.key
        if not is_key and not stored.is_unique(field):
            continue
        exact = Filter((field,), "equals", one.value)
        rows = [row for row in state.rows(query.entity, [exact]).values() if fits(exact, row)]
        is_settled = not any(row is other for row in rows for other in found.unsure)
        if is_settled and wanted <= {folded(row[field]) for row in rows}:
            return True
    return False
