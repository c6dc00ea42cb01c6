"""The vendors' payloads carry all that the curated tools do, and their writes make the same rows."""

from types import SimpleNamespace

import pytest

from tests.support.vendors import finished
from worktrial.backends.company import CompanyBackend
from worktrial.company.building import open_company
from worktrial.company.services import OPERATIONS, TABLES
from worktrial.gateway.gateway import Gateway
from worktrial.gateway.tiers.api import REPLACED
from worktrial.matching.values import without
from worktrial.reference import vendor_adapter
from worktrial.reference.client import Client
from worktrial.reference.mutant import Mutant

SEARCHED = sorted(OPERATIONS[name].table for name in REPLACED if OPERATIONS[name].shape == "search")
UNSHOWN = {"shares": "created_at", "messages": "updated_at", "issue_links": "created_at"}


def client_of(tier):
    company = open_company()
    for file in company.rows("files", kind="policy")[:2]:
        company.call("files.share", file_id=file["id"], email="pat@outside.example")
    first, second = (issue["id"] for issue in company.rows("issues")[:2])
    company.call("tracker.link", issue_id=first, type="blocks", other_id=second)
    gateway = Gateway(CompanyBackend(company, tier), [])
    actions = SimpleNamespace(context=SimpleNamespace(gateway=gateway), call=gateway.call)
    return Client(actions, Mutant("none")), company


def found(client, table, **filters):
    rows = finished(client.find(table, **filters))
    return [without(row, [UNSHOWN.get(table)]) for row in rows]


@pytest.mark.parametrize("table", SEARCHED)
def test_each_filter_finds_the_same_rows_through_the_vendor(table):
    (api, company), (curated, _) = client_of("api"), client_of("curated")
    rows = company.where(table)
    assert found(api, table) == found(curated, table) != []
    search = OPERATIONS[company.database.searches[table]]
    for name in search.parameters["properties"].keys() - {"limit", "cursor"}:
        column = TABLES[table].text[-1] if name == "text" else name.removesuffix("_from").removesuffix("_before")
        values = [row[column] for row in rows if row[column] not in (None, [])]
        for value in values[len(values) // 2 :][:1]:
            filters = {name: max(value.split(), key=len) if name == "text" else value}
            assert found(api, table, **filters) == found(curated, table, **filters), filters


def writes(company):
    def first(table, **filters):
        return company.rows(table, **filters)[0]

    issue, ticket = first("issues", status="To Do")["id"], first("tickets", status="open")["id"]
    part, folder, file = (
        first("components", level="component"),
        first("files", kind="folder"),
        first("files", kind="article"),
    )
    channel, account = first("channels", name="support"), first("accounts")["id"]
    message, contact = first("messages", channel_id=channel["id"])["id"], first("contacts")["id"]
    yield "tracker.create", {"project": "PAY", "summary": "A", "description": "b\nc", "type": "Bug", "priority": "High", "component": part["name"], "assignee_id": "E1031", "labels": ["x"], "ticket_id": ticket, "due_date": "2026-04-01"}  # fmt: skip
    yield (
        "tracker.update",
        {"id": issue, "assignee_id": "", "component": "", "labels": [], "description": "", "due_date": ""},
    )
    yield "tracker.transition", {"id": issue, "status": "Done", "resolution": "Duplicate"}
    yield "tracker.comment", {"issue_id": issue, "body": "Seen."}
    yield "tracker.link", {"issue_id": issue, "type": "duplicates", "other_id": "PAY-141001"}
    yield "tracker.unlink", {"id": "49001"}
    yield "tracker.delete", {"id": "PAY-141001"}
    yield (
        "helpdesk.create",
        {"subject": "S", "description": "D", "priority": "P2", "requester_id": contact, "component": part["tag"]},
    )
    yield (
        "helpdesk.update",
        {"id": ticket, "status": "solved", "assignee_id": "E1022", "tags": ["a"], "comment": "Done."},
    )
    yield "helpdesk.comment", {"ticket_id": ticket, "body": "Hello", "public": True}
    yield "helpdesk.delete", {"id": "610001"}
    for noun, fields in {
        "account": {"name": "N", "arr": 5.5, "owner_id": "E1004", "parent_id": account, "risk_rating": "High"},
        "contact": {"last_name": "L", "account_id": account},
        "opportunity": {"name": "O", "stage": "Proposal", "close_date": "2026-05-01", "probability": 40},
    }.items():
        yield f"crm.create_{noun}", fields
        made = company.changes[-1].id
        yield f"crm.update_{noun}", {"id": made, "title" if noun == "contact" else "description": "Changed"}
        yield f"crm.delete_{noun}", {"id": made}
    yield "files.create", {"name": "Notes", "content": '{"a": 1}', "parent_id": folder["id"], "kind": "article"}
    yield (
        "files.update",
        {"id": company.changes[-1].id, "append": "More", "name": "Renamed", "trashed": True, "parent_id": ""},
    )
    yield "files.create", {"name": "Folder", "kind": "folder"}
    yield "files.delete", {"id": company.changes[-1].id}
    yield "files.share", {"file_id": file["id"], "type": "domain", "email": "partner.example", "role": "writer"}
    yield "files.unshare", {"id": first("shares", email="pat@outside.example")["id"]}
    yield "chat.post", {"channel": "#support", "text": "Hi", "thread_id": message}
    yield "chat.update", {"id": company.changes[-1].id, "text": "Hello"}
    yield "chat.delete", {"id": company.changes[-1].id}


def test_every_write_makes_the_same_changes_through_the_vendor():
    changes = {}
    for tier in ("api", "curated"):
        client, company = client_of(tier)
        company.granted, made = ("*.delete",), set()
        for operation, arguments in writes(company):
            finished(client.call(operation, **arguments))
            made.add(operation)
        changes[tier] = company.changes
    assert changes["api"] == changes["curated"]
    assert made == {name for name in REPLACED if OPERATIONS[name].kind == "write"} <= vendor_adapter.WRITERS.keys()
