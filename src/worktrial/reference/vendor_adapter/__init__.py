"""The solvers' adapter for the `api` tier and the MCP servers in front of it: each operation as vendors' tool calls, and their payloads as rows again."""

from collections.abc import Awaitable
from functools import partial

import apsw

from worktrial.company.filters import condition
from worktrial.company.services import OPERATIONS, TABLES
from worktrial.company.tables import Row, Table
from worktrial.formats.record import Json, as_list
from worktrial.gateway.tiers.api import REPLACED
from worktrial.gateway.tiers.curated import tool_name
from worktrial.reference.tool_user import ToolUser
from worktrial.reference.vendor_adapter import drive, jira, mcp_atlassian, salesforce, slack, zendesk
from worktrial.reference.vendor_adapter.session import FINDERS, GETTERS, WRITERS, Step, VendorSession

__all__ = ["drive", "jira", "perform", "salesforce", "slack", "zendesk"]
_MOST_VALUES = 40
"""In one query. Zendesk takes 64 terms."""


async def perform(client: ToolUser, operation: str, arguments: Row) -> Json:
    """A search comes back whole, in one page. A write that the vendor answers with no body gives back its arguments."""
    if operation not in REPLACED:
        return await client.use(tool_name(operation), arguments)
    session, definition = VendorSession(client), OPERATIONS[operation]
    if definition.kind == "write":
        return await _step(session, WRITERS, mcp_atlassian.WRITERS, operation)(dict(arguments))
    table = TABLES[definition.table or ""]
    if definition.shape == "get":
        return await _step(session, GETTERS, mcp_atlassian.GETTERS, table.name)(arguments["id"])
    filters = {name: value for name, value in arguments.items() if name not in ("limit", "cursor")}
    found = {row["id"]: row for row in await _candidates(session, table, filters)}
    if table.name == "files":  # Drive has searched their content, which a listing lacks.
        filters.pop("text", None)
    rows = _fitting(table, found, filters)
    return {"items": rows, "total": len(rows), "next_cursor": None}


def _step(
    session: VendorSession, usual: dict[str, Step], atlassians: dict[str, Step], name: str
) -> partial[Awaitable[Json]]:
    steps = atlassians if name in atlassians and session.offers("jira_get_all_projects") else usual
    return partial(steps[name], session)


async def _candidates(session: VendorSession, table: Table, filters: Row) -> list[Row]:
    for name, values in filters.items():
        if isinstance(values, list) and len(values) > _MOST_VALUES:
            halves = values[: len(values) // 2], values[len(values) // 2 :]
            return [row for half in halves for row in await _candidates(session, table, filters | {name: half})]
    columns = table.columns.keys() - {"text"}
    listed = filters | {name: as_list(value) for name, value in filters.items() if name in columns}
    if "id" in listed and table.name in ("issues", "tickets", "organizations"):  # Their searches take no ids.
        return await session.each(listed["id"], _step(session, GETTERS, mcp_atlassian.GETTERS, table.name))
    return list(await _step(session, FINDERS, mcp_atlassian.FINDERS, table.name)(listed))


def _fitting(table: Table, rows: dict[str, Row], filters: Row) -> list[Row]:
    """No vendor has every filter, so the rest are applied to what it returned, as is the order."""
    scratch = apsw.Connection(":memory:")
    try:
        scratch.execute(table.creation())
        stored = []
        for row in rows.values():
            stored.append(table.stored({name: row[name] for name in table.columns if name in row}))
        scratch.executemany(table.insertion, stored)
        for statement in table.indexing() if "text" in filters else ():
            scratch.execute(statement)
        clause, parameters = condition(table, filters)
        return [
            rows[id]
            for (id,) in scratch.execute(
                f"SELECT id FROM {table.name} WHERE {clause} ORDER BY {table.order}", parameters
            )
        ]
    finally:
        scratch.close()
