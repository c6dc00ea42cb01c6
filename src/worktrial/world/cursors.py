"""Between a tool's tokens for its next page and the numbers of rows that they skip."""

from collections.abc import Collection, Mapping

from worktrial.formats.record import Json
from worktrial.formats.world import Cursor
from worktrial.world.values import UNKNOWN, Row, at, replaced

_OF_A_ROW = "cursor"
"""The field in which GraphQL's lists give each row a token."""
_OWN_TOKEN = "from-row-"
"""For a place in a list at which no log shows a token."""


def with_offset(cursor: Cursor | None, arguments: Mapping[str, Json]) -> Mapping[str, Json] | None:
    """None for a token whose place is not known."""
    if cursor is None or not isinstance(token := arguments.get(cursor.argument), str):
        return arguments
    own = token.removeprefix(_OWN_TOKEN)
    skipped = int(own) if own != token and own.isdecimal() and len(own) < 9 else cursor.skips.get(token)
    return None if skipped is None else {**arguments, cursor.argument: skipped}


def with_token(cursor: Cursor | None, reply: Json) -> Json:
    if cursor is None or type(skipped := at(reply, cursor.at)) is not int:
        return reply
    logged = (token for token, skips in cursor.skips.items() if skips == skipped)
    return replaced(reply, cursor.at, next(logged, f"{_OWN_TOKEN}{skipped}"))


def with_tokens(rows: Mapping[str, Row], fields: Collection[str]) -> dict[str, Row]:
    """A row that no logged list has shown gets a token of the world's own, which says nothing of the row."""
    if _OF_A_ROW not in fields:
        return dict(rows)
    unlisted = {key: Row(row | {_OF_A_ROW: f"row-{key}"}) for key, row in rows.items() if row[_OF_A_ROW] is UNKNOWN}
    return {**rows, **unlisted}
