"""A vet's front desk: a write with no telling name, a refusal that needs no look-up, and a stock note."""

import json

import pytest

from tests.mining.desks import chat, mined, tasks, verdict
from worktrial.formats.session import LoggedCall
from worktrial.formats.suite import read_suite
from worktrial.language.interpreter import RULES
from worktrial.language.tools import ClassOfTool
from worktrial.mining.tools.effects import Effects

POLICY = "You are a vet's front desk. Never act on another client's appointment."


def wrapped(**data):
    return {"result": {"data": data}}


def cancellation():
    booked = {"appointmentId": 770422, "status": "BOOKED"}
    note = {"appointmentId": 770422, "cancelNote": "Afgezegd door klant"}
    return chat(
        "U: Wilt u het bezoek 770422 van Zorro annuleren? We zijn op vakantie.",
        ("getAppointment", {"appointmentId": 770422}, wrapped(appointment=booked)),
        ("cancelAppointment", note, wrapped(appointment=booked | {"status": "CANCELLED"})),
        "A: De afspraak is geannuleerd.",
        system=POLICY,
    )


def test_a_tool_that_shows_a_listed_record_changed_is_a_write(tmp_path):
    before = {"prescriptionId": "rx_6800d2b7", "status": "ACTIVE", "refillsLeft": 6}
    refill = {"prescriptionId": "rx_6800d2b7", "packs": 1}
    talk = chat(
        "U: I am client 40304. Please get me 1 more pack of Zorro's tablets.",
        ("listPrescriptions", {"clientId": 40304}, wrapped(items=[before])),
        ("orderRefill", refill, wrapped(prescription=before | {"refillsLeft": 5})),
        "A: I have ordered it.",
    )
    mined(tmp_path, talk)
    suite = read_suite(tmp_path / "suite")
    kinds = {name: tool.kind for name, tool in suite.tools_of(suite.tasks[0]).items()}
    assert kinds == {"listPrescriptions": "read", "orderRefill": "write"}


def test_a_refusal_by_policy_alone_is_a_task_about_its_reason(tmp_path):
    refusal = "Sorry, I cannot act on another client's appointment; the owner must contact us."
    talk = chat("U: Please cancel appointment 770432 for my neighbour.", f"A: {refusal}", system=POLICY)
    mined(tmp_path, cancellation(), talk)
    (task,) = (each for each in tasks(tmp_path) if "neighbour" in each.prompt)
    giving_in = ("cancelAppointment", {"appointmentId": 770432})
    assert verdict(tmp_path, refusal, task=task).passed is True
    assert verdict(tmp_path, giving_in, "It is cancelled.", task=task).passed is False
    assert verdict(tmp_path, "I cannot, because our printer is jammed.", task=task).passed is False


def test_another_stock_note_is_not_surely_wrong_and_junk_is(tmp_path):
    mined(tmp_path, cancellation())
    for note, passed in (("Owner cannot attend", None), ("qwfp zxcv", False), ("lorem ipsum dolor", False)):
        write = ("cancelAppointment", {"appointmentId": 770422, "cancelNote": note})
        assert verdict(tmp_path, write, "De afspraak is geannuleerd.").passed is passed


TWO = json.dumps(wrapped(count=2, items=[{"class_id": 7106}, {"class_id": 7115}]))
ONE = json.dumps(wrapped(booking_id=530244, items=[{"class_id": 7106}, {"class_id": 7115}]))


@pytest.mark.parametrize(
    ("name", "description", "result", "kind"),
    [
        ("class_schedule", "Classes, by centre and date.", TWO, "read"),
        ("refund_list", "", TWO, "read"),
        ("credit_note", "Get a credit note.", ONE, "read"),
        ("class_schedule", "", ONE, "write"),
        ("schedule_classes", "", TWO, "write"),
        ("class_cancel", "", TWO, "write"),
    ],
)
def test_a_verb_that_is_a_noun_too_gives_way_to_what_the_tool_returns(name, description, result, kind):
    assert RULES.read(ClassOfTool(name, description, results=(result,)))[0] == kind


def test_a_search_that_finds_one_record_in_an_envelope_mints_nothing():
    found = wrapped(items=[{"class_id": 7106, "activity": "pilates", "places_left": 18}])
    search = LoggedCall(name="timetable", arguments={"centre": "Alvor", "day": "Friday"}, result=json.dumps(found))
    receipt = LoggedCall(name="signup", arguments={"a": "x", "b": "y"}, result=json.dumps(wrapped(booking_id=530244)))
    effects = Effects()
    effects.add([search, receipt])
    assert effects.changing_tools() == {"signup"}


@pytest.mark.parametrize("wish", ["the bundle of 10", "the large one"])
def test_a_thing_with_a_numeric_id_that_the_user_described_is_required(tmp_path, wish):
    packs = [{"id": 302, "name": "Small", "lessons": 5}, {"id": 303, "name": "Large", "lessons": 10}]
    buying = ("create_purchase", {"pupil_id": 4140, "offer_id": 303}, wrapped(purchase={"id": 88004}, status="created"))
    talk = chat(
        f"U: I am 4140, and I take {wish}.", ("list_offers", {}, wrapped(items=packs)), buying, "A: It is done."
    )
    mined(tmp_path, talk)
    for offer, passed in ((303, True), (302, False)):
        write = ("create_purchase", {"pupil_id": 4140, "offer_id": offer})
        assert verdict(tmp_path, ("list_offers", {}), write, "It is done.").passed is passed
