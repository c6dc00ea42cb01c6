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
