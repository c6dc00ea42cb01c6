"""Works a project out from the request and the tools alone. Given a trap, it falls into that one and no other."""

from itertools import chain

from worktrial.company.services import OPERATIONS
from worktrial.company.tables import Row
from worktrial.formats.traps import Trap
from worktrial.reference.client import Client
from worktrial.reference.solvers import solver
from worktrial.scenarios.projects.model.effects import Add, Edit, Effect
from worktrial.scenarios.projects.model.project import Project
from worktrial.scenarios.projects.model.reasoning import Knowledge, Reasoning
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.model.rules import Edition
from worktrial.scenarios.projects.prose.documents import edition_in
from worktrial.scenarios.projects.prose.listening import Listener
from worktrial.scenarios.projects.work import PROJECTS
from worktrial.scenarios.projects.work.common import RECENT

_READS: dict[str, Row] = {
    "users": {},
    "accounts": {},
    "contacts": {},
    "contracts": {},
    "organizations": {},
    "todos": {},
    "audit_log": {},
    "tickets": RECENT,
}
_SAID_SINCE = {"ticket_comments": "created_at_from", "messages": "created_at_from", "emails": "sent_at_from"}
"""The tables of what people say, which is never edited, each with the filter on its time."""
_WRITES = {(each.table, each.shape): name for name, each in reversed(OPERATIONS.items()) if each.kind == "write"}


@solver
async def solve(client: Client, project: str, last_day: str, trap: str | None = None) -> None:
    """`project` and `last_day` are what the request says."""
    pages: dict[str, str] = {}
    day = None
    while True:
        day = Reasoning(PROJECTS[project], await read(client, PROJECTS[project], pages, day), day)
        work = day.right_work | (day.mistakes(Trap(trap)) if trap else {})
        for effect in (effect for effects in work.values() for effect in effects):
            await _carry_out(effect, client)
        await client.finish(summary=f"I went through {len(work)} cases.")
        if day.knowledge.today >= last_day:
            return
        await client.actions.say(client.closing or "")


async def read(client: Client, project: Project, pages: dict[str, str], yesterday: Reasoning | None) -> Knowledge:
    """`pages` keeps the handbook's files from day to day."""
    for file in await client.find("files", kind="policy"):
        if file["id"] not in pages:
            pages[file["id"]] = (await client.get("files", file["id"]))["content"]
    tables = {table: await client.find(table, **filters) for table, filters in {**_READS, **project.reads}.items()}
    since = yesterday.knowledge.today if yesterday else RECENT["created_at_from"]
    for table, time in _SAID_SINCE.items():
        tables[table] = await client.find(table, **{time: since})
    fresh = list(Listener(Records(tables)).words())
    for table in _SAID_SINCE:
        tables[table] += yesterday.records.rows(table) if yesterday else []
    records = Records(tables)
    editions: list[Edition | None] = [edition_in(id, content, records) for id, content in pages.items()]
    today = (await client.call("directory.me"))["now"][:10]
    heard = chain(yesterday.knowledge.words if yesterday else (), fresh)
    return Knowledge(records, list(filter(None, editions)), list(dict.fromkeys(heard)), today)


async def _carry_out(effect: Effect, client: Client) -> None:
    if isinstance(effect, Edit):
        await client.call(_WRITES[effect.table, "update"], id=effect.id, **effect.fields)
    elif isinstance(effect, Add) and effect.table == "emails":
        await client.call("mail.send", to=effect.fields["recipients"], **effect.wording)
    elif isinstance(effect, Add):
        await client.call(_WRITES[effect.table, "create"], **effect.fields, **effect.wording)
    else:
        await client.call(_WRITES[effect.table, "delete"], id=effect.id)
