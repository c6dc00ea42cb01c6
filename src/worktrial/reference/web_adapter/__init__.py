"""The solvers' adapter for the `web` tier: each operation as a browser's actions, and its pages as rows again."""

from worktrial.company.services import OPERATIONS
from worktrial.company.tables import Row
from worktrial.formats.record import Json
from worktrial.reference.tool_user import ToolUser
from worktrial.reference.web_adapter import reading, writing
from worktrial.reference.web_adapter.browsing import Browsing
from worktrial.web.pages.catalogue import actions, collections


async def perform(client: ToolUser, operation: str, arguments: Row) -> Json:
    if "browsing" not in client.memory:
        client.memory["browsing"] = Browsing(client)
        await client.memory["browsing"].start()
    browsing, definition = client.memory["browsing"], OPERATIONS[operation]
    if operation in actions():
        return await writing.write(browsing, actions()[operation], arguments)
    if operation == "directory.me":
        return await reading.profile(browsing)
    collection = collections()[definition.table or ""]
    if definition.shape == "search":
        return await reading.search(browsing, collection, arguments)
    await reading.open_record(browsing, collection, arguments["id"])
    return reading.record_on(browsing.page, collection)
