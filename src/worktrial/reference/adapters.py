"""How the solvers' client asks for an operation in each tier. Each returns what the curated tool would."""

import re
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from worktrial.company.filters import condition
from worktrial.company.governed_sql import PREFIX
from worktrial.company.service import PAGE
from worktrial.company.services import OPERATIONS, TABLES
from worktrial.company.tables import Row
from worktrial.formats import entry_points
from worktrial.formats.record import Json
from worktrial.gateway.tiers.cli import command_line
from worktrial.gateway.tiers.curated import tool_name
from worktrial.gateway.tiers.plugin import call_for
from worktrial.reference.tool_user import ToolUser

Adapter: TypeAlias = Callable[[ToolUser, str, Row], Awaitable[Json]]


async def curated(client: ToolUser, operation: str, arguments: Row) -> Json:
    return await client.use(tool_name(operation), arguments)


async def cli(client: ToolUser, operation: str, arguments: Row) -> Json:
    return await client.use("company", {"command": command_line(operation, arguments)})


async def sql(client: ToolUser, operation: str, arguments: Row) -> Json:
    definition = OPERATIONS[operation]
    if definition.shape not in ("search", "get") or not definition.table:
        return await curated(client, operation, arguments)
    table, filters = TABLES[definition.table], dict(arguments)
    limit, start = filters.pop("limit", PAGE), int(filters.pop("cursor", None) or 0)
    words = re.findall(r"[\w-]+", filters.pop("text", None) or "")
    clause, parameters = condition(table, filters)
    for word in words:
        clause += f" AND concat_ws(' ', {', '.join(table.text)}) LIKE ?"
        parameters.append(f"%{word}%")
    query = (
        f"SELECT *, count(*) OVER () FROM {PREFIX}{table.name} WHERE {clause} ORDER BY {table.order} LIMIT ? OFFSET ?"
    )
    rows = (await client.use("sql_query", {"query": query, "parameters": [*parameters, limit, start]}))["rows"]
    items = [table.row(row[:-1]) for row in rows]
    if definition.shape == "get":
        return items[0] if items else client.fail()
    total, end = rows[0][-1] if rows else 0, start + len(rows)
    return {"items": items, "total": total, "next_cursor": str(end) if end < total else None}


async def api(client: ToolUser, operation: str, arguments: Row) -> Json:
    from worktrial.reference.vendor_adapter import perform

    return await perform(client, operation, arguments)


async def web(client: ToolUser, operation: str, arguments: Row) -> Json:
    from worktrial.reference.web_adapter import perform

    return await perform(client, operation, arguments)


async def plugged_in(client: ToolUser, operation: str, arguments: Row) -> Json:
    tiered = client.actions.context.gateway.tiered
    assert tiered
    if tiered.tier_name not in entry_points.installed("tiers"):  # It is an MCP server in front of the vendors.
        return await api(client, operation, arguments)
    return await client.use(*call_for(tiered.tier_name, operation, arguments))


ADAPTERS: dict[str, Adapter] = {
    "curated": curated,
    "api": api,
    "sql": sql,
    "cli": cli,
    "web": web,
}
