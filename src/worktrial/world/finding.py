"""The rows of a list, and the reason to hold that there are no others, for each way in which a rule can come by them."""

from collections.abc import Iterable, Mapping, Sequence

from worktrial.formats.record import Json
from worktrial.formats.world import Basis, OwnList, Query, Side
from worktrial.world import queries
from worktrial.world.conditions import bound
from worktrial.world.coverage import Coverage, covering
from worktrial.world.state import State
from worktrial.world.values import UNKNOWN, Row, is_known

Finding = tuple[queries.Found, Basis | None]


def in_state(
    query: Query, arguments: Mapping[str, Json], choices: Mapping[str, Sequence[Json]], state: State
) -> Finding:
    found = queries.run(query, arguments, state.rows(query.entity, bound(query.conditions, arguments)))
    return found, queries.basis_of(query, found.filters, found, state, arguments, choices)


def in_own_lists(query: Query, arguments: Mapping[str, Json], lists: Iterable[OwnList], state: State) -> Finding:
    """From a list whose call differs from this one only by wider filters, and by its page."""
    for own in lists:
        known = [Coverage([bound(query.conditions, own.arguments)])]
        is_wider = covering(bound(query.conditions, arguments), known, {}) is not None
        if is_wider and all(own.arguments.get(name) == arguments.get(name) for name in query.opaque):
            rows = {key: row for key in own.keys if isinstance(row := state.get(query.entity, key), Row)}
            found = queries.run(query, arguments, rows)
            if len(rows) == len(own.keys) and not found.unsure:
                return found, "own"
    return queries.run(query, arguments, {}), None


def beside(side: Side, mains: Sequence[Json], state: State) -> Sequence[Json]:
    """The rows that go with these. One is unknown if any may be lacking."""
    rows: dict[str, Row] = {}
    for main in mains:
        arguments = queries.side_arguments(side, main if isinstance(main, Row) else {})
        if not is_known(arguments):
            return [UNKNOWN]
        if bound(side.query.conditions[:1], arguments):  # An empty link leads to no row.
            found, basis = in_state(side.query, arguments, {}, state)
            if not basis:
                return [UNKNOWN]
            rows |= found.page
    return list(rows.values())
