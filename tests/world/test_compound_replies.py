"""Replies with several lists, lists whose rows no field explains, and names that say what short logs cannot."""

import json

import pytest

from tests.support.worlds import CUSTOMERS, tool, world


def lines_of(customer):
    return [
        {"type": "lines", "id": customer * 10 + n, "attributes": {"phone": f"6{customer}{n}77", "owner": customer}}
        for n in range(1 + customer % 3)
    ]


def included(line, kind):
    link = {"line": {"id": line}}
    if kind == "usage":
        return [{"type": "usages", "id": line + 5_000_000, "used": {"megabytes": line % 997, "calls": 3}, "of": link}]
    addons = [
        {"type": "addons", "id": line * 10 + n, "title": f"Pack {n}", "since": "2026-01-05"} for n in range(line % 3)
    ]
    return [addon | {"of": link} for addon in addons]


def list_lines(customerId=None, phone=None, include=None):
    every = [line for customer in CUSTOMERS for line in lines_of(customer)]
    rows = [
        r for r in every if customerId in (None, r["attributes"]["owner"]) and phone in (None, r["attributes"]["phone"])
    ]
    along = [row for line in rows for row in included(line["id"], include)]
    more = {"included": along} if include else {}
    return {"data": rows, "meta": {"total": len(rows)}, **more}


@pytest.mark.parametrize("include", [{}, {"include": "addons"}, {"include": "usage"}])
def test_rows_that_come_along_follow_the_rows_that_were_asked_for(include):
    def session(customer):
        kinds = [{}, {"include": "addons"}, {"include": "usage"}]
        return [("listLines", {"customerId": customer, **kind}) for kind in kinds]

    sessions = list(map(session, CUSTOMERS))
    call = world([(tool("listLines", "customerId", "phone", "include"), list_lines)], sessions)(0)
    phone = lines_of(41_003)[-1]["attributes"]["phone"]
    result = call("listLines", phone=phone, **include)
    assert (result.source, json.loads(result.value)) == ("inferred", list_lines(phone=phone, **include))


def free_rooms(day, kind=None, pageSize=10, page=1):
    taken = int(day[-2:])
    rooms = [{"roomId": 7100 + n, "kind": ("single", "double")[n % 2]} for n in range(8) if (n + taken) % 3]
    rooms = [room for room in rooms if kind in (None, room["kind"])]
    paging = {"page": page, "pageSize": pageSize, "totalItems": len(rooms), "totalPages": -(-len(rooms) // pageSize)}
    return {"items": rooms[(page - 1) * pageSize : page * pageSize], "paging": paging}


def test_a_list_that_no_field_explains_is_narrowed_only_from_what_its_own_session_saw():
    sessions = [[("freeRooms", {"day": f"2026-05-{day}"})] for day in range(10, 26)]
    search, book = tool("freeRooms", "day", "kind", "pageSize", "page"), tool("book", "roomId", kind="write")
    call = world([(search, free_rooms), (book, None)], sessions)(0)
    narrower = {"day": "2026-05-10", "kind": "double", "pageSize": 2, "page": 2}
    assert json.loads(call("freeRooms", **narrower).value) == free_rooms(**narrower)
    assert call("freeRooms", day="2026-06-02", kind="double").source == "unavailable"
    call("book", roomId=7101)
    assert call("freeRooms", **narrower).source != "inferred"


def stays_of(customer):
    days = [(f"2026-04-{10 + 5 * n + customer % 4}", f"2026-04-{13 + 5 * n + customer % 4}") for n in range(4)]
    rows = [{"stayId": customer * 10 + n, "guestId": customer, "status": "open", "rate": 80 + n} for n in range(4)]
    return [
        row | {"dates": {"arrival": first, "departure": last}} for row, (first, last) in zip(rows, days, strict=True)
    ]


def list_stays(guestId, arrivalFrom="0", arrivalTo="9"):
    return {"items": [stay for stay in stays_of(guestId) if arrivalFrom <= stay["dates"]["arrival"] <= arrivalTo]}


def add_note(stayId):
    return {"result": {"note": {"noteId": stayId + 1_000_000}, "stay": stays_of(stayId // 10)[stayId % 10]}}


def test_dates_that_the_logs_always_give_alike_are_bounds_and_no_row_of_their_own():
    def session(customer):
        day = stays_of(customer)[1]["dates"]["arrival"]
        one_day = {"guestId": customer, "arrivalFrom": day, "arrivalTo": day}
        return [("listStays", {"guestId": customer}), ("listStays", one_day), ("addNote", {"stayId": customer * 10})]

    tools = tool("listStays", "guestId", "arrivalFrom", "arrivalTo"), tool("addNote", "stayId", kind="write")
    call = world(list(zip(tools, (list_stays, add_note), strict=True)), list(map(session, CUSTOMERS)))(0)
    wider = {"guestId": 41_001, "arrivalFrom": "2026-04-14", "arrivalTo": "2026-04-30"}
    assert json.loads(call("listStays", **wider).value) == list_stays(**wider) != {"items": []}


def list_payments(account, size=3, cursor=None):
    rows = [{"paymentId": account * 100 + n, "account": account, "cents": 700 * n + 13} for n in range(5 + account % 2)]
    start = int(cursor.removeprefix("pos")) if cursor else 0
    following = f"pos{start + size}" if start + size < len(rows) else None
    return {"returnCode": 0, "items": rows[start : start + size], "nextCursor": following}


def test_tokens_lead_through_every_row_whatever_the_size_of_a_page():
    def session(account):
        first, whole = {"account": account}, {"account": account, "size": 20}
        return [("listPayments", given) for given in (first, first | {"cursor": "pos3"}, whole)]

    call = world([(tool("listPayments", "account", "size", "cursor"), list_payments)], list(map(session, CUSTOMERS)))(0)
    pages = [json.loads(call("listPayments", account=41_001, size=2).value)]
    while cursor := pages[-1]["nextCursor"]:
        pages.append(json.loads(call("listPayments", account=41_001, size=2, cursor=cursor).value))
    assert [row for page in pages for row in page["items"]] == list_payments(41_001, size=20)["items"]
    assert {page["returnCode"] for page in pages} == {0}


def test_orders_and_invoices_with_like_fields_are_not_one_list():
    def lister(first, extra):
        def rows(customer):
            common = {"customer": customer, "site": 41, "status": "open", "currency": "EUR", "cents": customer % 89}
            return {"items": [{"id": first + customer * 2 + n, **common, extra: "2026-01-05"} for n in range(2)]}

        return rows

    systems = [(tool("listOrders", "customer"), lister(500_000, "promised"))]
    systems += [(tool("listInvoices", "customer", "status"), lister(900_000, "issued"))]
    sessions = [[("listOrders", {"customer": each}), ("listInvoices", {"customer": each})] for each in CUSTOMERS]
    result = world(systems, sessions)(0)("listInvoices", customer=41_002, status="open")
    assert json.loads(result.value) == lister(900_000, "issued")(41_002)
