"""Arguments and rows with parts of their own, and links in terms of their own."""

import json

import pytest

from tests.support.worlds import CUSTOMERS, tool, world
from worktrial.formats.tools import Tool


def shows(play):
    return [{"showId": play * 10 + n, "playId": play, "date": f"2026-05-{10 + 4 * n + play % 3}"} for n in range(4)]


def list_shows(playId=None, period=None, filter=None):
    period, playId = period or {}, (filter or {}).get("playId", playId)
    return {"shows": [row for row in shows(playId) if period.get("from", "0") <= row["date"] <= period.get("to", "9")]}


@pytest.mark.parametrize("play", [lambda n: {"playId": n}, lambda n: {"filter": {"playId": n}}])
def test_the_parts_of_a_nested_argument_filter_like_plain_ones(play):
    parts = {"period": {"properties": {"from": {}, "to": {}}}, "filter": {"properties": {"playId": {}}}}
    declared = {name: parts.get(name, {}) for name in ("period", *play(0))}
    search = Tool(name="listShows", kind="read", parameters={"type": "object", "properties": declared})
    half = {"period": {"from": "2026-05-14", "to": "2026-05-20"}}
    sessions = [[("listShows", play(n)), ("listShows", play(n) | half)] for n in CUSTOMERS]
    call = world([(search, list_shows)], sessions)(0)
    other = play(41_004) | {"period": {"from": "2026-05-17"}}
    result = call("listShows", **other)
    assert (result.source, json.loads(result.value)) == ("inferred", list_shows(**other))


def order(orderId):
    payment = {"means": "card", "voucher": None} if orderId % 2 else None
    return {"order": {"orderId": orderId, "seats": orderId % 7, "state": "open", "payment": payment, "note": None}}


def test_a_note_is_not_taken_for_another_field_that_is_empty_too():
    def add_note(orderId, note):
        return {"order": order(orderId)["order"] | {"note": note}}

    def session(n):
        return [("getOrder", {"orderId": n})] + [("addNote", {"orderId": n, "note": f"Ramp for {n}"})] * (n % 2)

    systems = [(tool("getOrder", "orderId"), order), (tool("addNote", "orderId", "note", kind="write"), add_note)]
    call = world(systems, list(map(session, CUSTOMERS)))(1)
    call("addNote", orderId=41_003, note="A guide dog")
    assert json.loads(call("getOrder", orderId=41_003).value) == add_note(41_003, "A guide dog")


def test_an_object_that_reads_only_ever_show_empty_is_filled_by_a_write():
    def file(fileId):
        return {"file": {"fileId": fileId, "stage": "asked", "rooms": fileId % 7, "visit": None}}

    def book(fileId, day):
        return {"file": file(fileId)["file"] | {"stage": "booked", "visit": {"day": day, "slot": "am"}}}

    sessions = [[("getFile", {"fileId": n}), ("book", {"fileId": n, "day": f"May {n % 9}"})] for n in CUSTOMERS]
    call = world([(tool("getFile", "fileId"), file), (tool("book", "fileId", "day", kind="write"), book)], sessions)(0)
    call("book", fileId=41_001, day="June 3")
    assert json.loads(call("getFile", fileId=41_001).value) == book(41_001, "June 3")


def invoices(customerId, top=4, skip=0):
    rows = [{"invoiceId": customerId * 10 + n, "customerId": customerId} for n in range(3 + customerId % 4)]
    link = {"nextLink": f"Invoices?$top={top}&$skip={skip + top}"} if skip + top < len(rows) else {}
    return {"count": len(rows), "value": rows[skip : skip + top], **link}


def test_a_link_to_the_next_page_follows_the_size_of_this_one():
    def session(n):
        pages = [{}, {"skip": 4}] if n % 4 > 1 else [{}]
        return [("listInvoices", {"customerId": n, "top": 4, **page}) for page in pages]

    call = world([(tool("listInvoices", "customerId", "top", "skip"), invoices)], list(map(session, CUSTOMERS)))(2)
    assert json.loads(call("listInvoices", customerId=41_003, top=2).value) == invoices(41_003, top=2)


def booking(number, hours=0):
    return {
        "id": f"bk_{number}",
        "member": f"M-{number}",
        "ends": f"2026-06-06T{10 + number % 5 + hours}:00",
        "note": None,
    }


def edges(member):
    row = booking(int(member[2:]))
    cursor = f"C{row['id'][::-1].upper()}"
    return {"edges": [{"cursor": cursor, "node": row}], "pageInfo": {"endCursor": cursor}}


def test_a_write_with_wrapped_arguments_moves_a_time_that_lists_show_under_another_name():
    systems = [
        (tool("bookings", "member"), edges),
        (tool("booking", "id"), lambda id: {"booking": booking(int(id[3:]))}),
        (
            tool("extend", "input", kind="write"),
            lambda input: {"booking": booking(int(input["id"][3:]), input["hours"])},
        ),
    ]

    def session(n):
        extension = ("extend", {"input": {"id": f"bk_{n}", "hours": 1 + n % 3}})
        return [("bookings", {"member": f"M-{n}"}), ("booking", {"id": f"bk_{n}"}), extension]

    call = world(systems, list(map(session, CUSTOMERS)))(0)
    call("extend", input={"id": "bk_41001", "hours": 4})
    assert json.loads(call("booking", id="bk_41001").value) == {"booking": booking(41_001, 4)}
    assert json.loads(call("bookings", member="M-41001").value)["edges"][0]["node"] == booking(41_001, 4)


def payslips(employeeId, fromPeriod, toPeriod):
    rows = [{"id": employeeId * 10 + n, "employeeId": employeeId, "period": f"2025-0{n}"} for n in range(2, 6)]
    return {"data": [row for row in rows if fromPeriod <= row["period"] <= toPeriod]}


def test_months_bound_a_list_though_every_log_asked_for_the_whole_year():
    sessions = [[("payslips", {"employeeId": n, "fromPeriod": "2025-01", "toPeriod": "2025-12"})] for n in CUSTOMERS]
    call = world([(tool("payslips", "employeeId", "fromPeriod", "toPeriod"), payslips)], sessions)(0)
    april = {"employeeId": 41_001, "fromPeriod": "2025-04", "toPeriod": "2025-04"}
    assert json.loads(call("payslips", **april).value) == payslips(**april)


def test_two_kinds_of_row_with_the_same_small_ids_stay_apart():
    def plans(customer):
        return [{"id": customer - 41_000, "customer": customer, "status": "active", "seats": customer % 7}]

    def members(customer):
        return [{"id": 41_013 - customer, "customer": customer, "status": "active", "role": "owner"}]

    def resize(id, seats):
        return {"ok": True}

    systems = [(tool("plans", "customer"), plans), (tool("members", "customer"), members)]
    systems.append((tool("resize", "id", "seats", kind="write"), resize))
    sessions = [[("plans", {"customer": n}), ("members", {"customer": n})] for n in CUSTOMERS]
    call = world(systems, sessions)(0)
    call("resize", id=99, seats=1)
    answers = [call(name, customer=41_005) for name in ("plans", "members")]
    assert [json.loads(answer.value) for answer in answers] == [plans(41_005), members(41_005)]


@pytest.mark.parametrize("query", ["Owner Number41004", "41004"])
def test_a_search_reaches_the_name_and_the_number_that_its_description_speaks_of(query):
    owners = [{"ownerId": n, "fullName": f"Owner Number{n}", "email": f"o{n % 97}@example.org"} for n in CUSTOMERS]

    def find(query):
        return {"items": [row for row in owners if query in (str(row["ownerId"]), row["fullName"], row["email"])]}

    search = tool("findOwners", "query").model_copy(update={"description": "By name, e-mail address or owner number."})
    call = world([(search, find)], [[("findOwners", {"query": row["email"]})] for row in owners])(0)
    result = call("findOwners", query=query)
    assert (result.source, json.loads(result.value)) == ("inferred", find(query))


def test_a_year_filters_dates_and_a_search_takes_a_number_or_a_word():
    people = [{"id": n, "name": f"Donor {chr(65 + n % 26)}x", "email": f"d{n % 97}@example.org"} for n in CUSTOMERS]

    def find(q):
        return {"items": [row for row in people if q in (str(row["id"]), row["name"], row["email"])]}

    def gifts(donorId, year=None):
        rows = [{"giftId": donorId * 10 + n, "donorId": donorId, "date": f"{2023 + n}-04-25"} for n in range(3)]
        return {"items": [row | {"cents": 2500} for row in rows if str(year or "") in row["date"]]}

    def session(row):
        looks = [("gifts", {"donorId": row["id"], **year}) for year in ({}, {"year": 2025})]
        return [("find", {"q": str(row["id"]) if row["id"] % 2 else row["email"]}), *looks]

    call = world([(tool("find", "q"), find), (tool("gifts", "donorId", "year"), gifts)], list(map(session, people)))(0)
    assert json.loads(call("gifts", donorId=41_001, year=2024).value) == gifts(41_001, 2024)
    assert json.loads(call("find", q=people[3]["name"]).value) == {"items": [people[3]]}
