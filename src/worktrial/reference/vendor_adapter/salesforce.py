"""The CRM through SOQL and records."""

import re
from functools import partial

from worktrial.company.queries.sobjects import NUMBERS, Field, SObject, well_formed
from worktrial.company.services import TABLES
from worktrial.company.tables import Row
from worktrial.company.vendors.salesforce.objects import OBJECTS
from worktrial.formats.record import Json, loads
from worktrial.reference.vendor_adapter.session import FINDERS, GETTERS, WRITERS, VendorSession, bounds, time


def _fields(subject: SObject) -> dict[str, Field]:
    """By column."""
    return {f.column[2:]: f for f in reversed(subject.fields) if f.column[2:] in TABLES[subject.table].columns}


async def _literal(session: VendorSession, field: Field, value: Json) -> str:
    if field.type in NUMBERS:
        return f"{float(value):f}"
    if field.type in ("date", "datetime"):
        return str(time(value))[: 10 if field.type == "date" else None]
    if field.target == "User":
        value = await session.foreign("crm_id", value)
    if field.type in ("id", "reference") and not well_formed(str(value)):
        value = "0" * 15
    return "'" + re.sub(r"(['\\])", r"\\\1", str(value)) + "'"


async def _row(session: VendorSession, subject: SObject, record: Row) -> Row:
    row = {}
    for column, field in _fields(subject).items():
        value = await session.employee("crm_id", record[field.name]) if field.target == "User" else record[field.name]
        row[column] = TABLES[subject.table].column(column).checked(value)
    return row


async def _find(subject: SObject, session: VendorSession, filters: Row) -> list[Row]:
    fields, clauses = _fields(subject), []
    for column, field in fields.items():
        if column in filters:
            clauses.append(
                f"{field.name} IN ({', '.join([await _literal(session, field, v) for v in filters[column]])})"
            )
        clauses += [f"{field.name} {op} {await _literal(session, field, v)}" for op, v in bounds(filters, column)]
    names, where = ", ".join(field.name for field in fields.values()), f" WHERE {' AND '.join(clauses)}" * bool(clauses)
    if "text" in filters:
        words = re.sub(r"[{}()]", " ", filters["text"].lower())
        found = await session.use("salesforce_search", q=f"FIND {{{words}}} RETURNING {subject.name}({names}{where})")
        return [await _row(session, subject, record) for record in found["searchRecords"]]
    page = await _queried(session, f"SELECT {names} FROM {subject.name}{where}")
    records = page["records"]
    while not page["done"]:
        page = await session.use("salesforce_query_more", locator=page["nextRecordsUrl"].rpartition("/")[2])
        records += page["records"]
    return [await _row(session, subject, record) for record in records]


async def _queried(session: VendorSession, soql: str) -> Json:
    if not session.offers("run_soql_query"):
        return await session.use("salesforce_query", q=soql)
    notes, here = session.notes("salesforce"), {"directory": "/"}
    if "user" not in notes:
        said = await session.text("get_username", defaultTargetOrg=True, **here)
        notes["user"] = re.findall(r'"value": "([^"]+)"', said)[0]
    said = await session.text("run_soql_query", query=soql, usernameOrAlias=notes["user"], **here)
    return loads(said.partition("\n\n")[2])


async def _get(subject: SObject, session: VendorSession, id: str) -> Row:
    return await _row(session, subject, await session.use("salesforce_get_record", sobject=subject.name, id=id))


async def _save(subject: SObject, session: VendorSession, arguments: Row) -> Row:
    fields, values = _fields(subject), {}
    for column, value in arguments.items():
        if column != "id":
            name = fields[column].name if column in fields else column
            if name == "OwnerId":
                values[name] = await session.foreign("crm_id", value)
            else:
                values[name] = None if value == "" else value
    if "id" in arguments:
        await session.use("salesforce_update_record", sobject=subject.name, id=arguments["id"], fields=values)
        return arguments
    return arguments | {
        "id": (await session.use("salesforce_create_record", sobject=subject.name, fields=values))["id"]
    }


async def _delete(subject: SObject, session: VendorSession, arguments: Row) -> Row:
    await session.use("salesforce_delete_record", sobject=subject.name, id=arguments["id"])
    return {"deleted": arguments["id"]}


for _name, _subject in OBJECTS.items():
    FINDERS[_subject.table], GETTERS[_subject.table] = partial(_find, _subject), partial(_get, _subject)
    for _verb, _step in (("create", _save), ("update", _save), ("delete", _delete)):
        WRITERS[f"crm.{_verb}_{_name}"] = partial(_step, _subject)
