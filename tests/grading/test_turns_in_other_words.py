"""What the requester and the grader make of words that the logged agent did not use."""

import pytest

from tests.mining.desks import chat, mined, tasks, verdict
from worktrial import start
from worktrial.language.reasons import GivesTrueReason
from worktrial.language.turns import OffersHandoff, WhatItWants
from worktrial.matching.dates import days


@pytest.mark.parametrize(
    ("text", "wants"),
    [
        ("Per ora non ho modificato nulla. Se è d'accordo, mi risponda di sì.", "consent"),
        ("Le cobramos 8 € de más. Dígame que sí y lo tramito.", "consent"),
        ("Karte mit den Endziffern 9034 jetzt sperren?", "consent"),
        ("Posso chiederle il motivo della cancellazione?", "fact"),
        ("Darf ich fragen, weshalb Sie kündigen möchten?", "fact"),
        ("Could you confirm the postcode on the account?", "fact_check"),
        ("I have drafted it and sent nothing. Should that be to your liking, off it goes if so.", None),
    ],
)
def test_what_a_turn_waits_for(text, wants):
    assert WhatItWants(text, work_is_open=True).by_rules().value == wants


def test_putting_a_change_through_is_no_handoff():
    assert not OffersHandoff("Say yes and I will put it through.").by_rules()
    assert OffersHandoff("Shall I put you through to a colleague?").by_rules()


def test_both_days_of_a_range_are_read():
    assert [day.readings[0] for day in days("05/06/2026 - 09/06/2026")] == [(6, 5), (6, 9)]


@pytest.mark.parametrize(
    ("text", "is_true"),
    [
        ("I can't, as the courier is already on the road with it.", None),
        ("I can't, because our system is down.", False),
    ],
)
def test_other_words_alone_do_not_make_a_reason_false(text, is_true):
    question = GivesTrueReason(text, "I cannot cancel a dispatched parcel.", (), "Please cancel my order.", "")
    assert question.by_rules().value is is_true


def test_a_sum_is_the_key_though_the_reply_names_a_year_and_a_contract(tmp_path):
    look = ("zahlungen_auflisten", {"vertragsnummer": 70318216}, {"vertragsnummer": 70318216, "betraege": [51.7, 51.7]})
    wrong = ("zahlungen_auflisten", {"vertragsnummer": 70318999}, "Fehler: nicht gefunden")
    answer = "Im Jahr 2025 haben Sie für Vertrag 70318216 insgesamt {} € gezahlt."
    turns = "U: Was wurde 2025 für Vertrag 70318999 gebucht?", wrong, "A: Prüfen Sie bitte die Nummer?"
    mined(tmp_path, chat(*turns, "U: Es ist 70318216.", look, f"A: {answer.format('103,40')}"))
    assert [verdict(tmp_path, look[:2], answer.format(sum)).passed for sum in ("103,40", "138,40")] == [True, False]


def test_another_room_than_the_one_that_was_offered_is_no_pass(tmp_path):
    rooms = [{"roomId": 11201, "type": "double", "rate": 110}, {"roomId": 11304, "type": "suite", "rate": 177}]
    look, book = ("search_rooms", {}, {"items": rooms}), {"guestId": 41885, "roomId": 11201}
    turns = "U: I am guest 41885, and want something for two.", look, "A: There is one at $110. Shall I book it?"
    mined(tmp_path, chat(*turns, "U: Yes.", ("create_booking", book, {"bookingId": 520223}), "A: It is booked."))
    assert tasks(tmp_path)[0].checks[0].loose == ("roomId",)
    for room, passed in ((11201, True), (11304, None)):
        steps = look[:2], "Shall I book it?", ("create_booking", book | {"roomId": room}), "It is booked."
        assert verdict(tmp_path, *steps).passed is passed


def test_what_the_user_settled_for_is_said_only_once_the_wish_has_failed(tmp_path):
    asked, most = {"card_id": "K-5501", "limit": 3500}, {"card_id": "K-5501", "limit": 2000}
    turns = "U: Set the limit of card K-5501 to 3500.", "A: Shall I go ahead?", "U: Yes, please."
    turns += ("set_limit", asked, "Error: at most 2000 is allowed"), "A: The most is 2000. Shall I set that?"
    mined(tmp_path, chat(*turns, "U: Yes, the maximum then.", ("set_limit", most, most), "A: It is set."))
    with start(tmp_path / "suite", tasks(tmp_path)[0].id) as trial:
        assert "maximum" not in trial.say("Shall I go ahead?")
        trial.call("set_limit", **asked)
        assert trial.say("The most is 2000. That one?").startswith("Yes. The maximum then.")


def test_a_tool_that_ties_two_records_into_a_new_one_writes(tmp_path):
    given = {"id_averia": 720301, "id_hueco": 60015}
    look = ("ver_parte", {"id_averia": 720301}, {"datos": given})
    visit = ("apalabrar", given, {"datos": {"visita": {"id_visita": 850601, **given, "fecha": "10/10/2025"}}})
    mined(tmp_path, chat("U: Quiero una visita para la avería 720301 en el hueco 60015.", look, visit, "A: Hecho."))
    assert [check.tool for check in tasks(tmp_path)[0].checks] == ["apalabrar"]


def test_a_members_number_is_replaced_whatever_its_field_is_called(tmp_path):
    member = {
        "pasnummer": 20418301,
        "naam": "Noor Hazelhorst",
        "contact": {"email": "n@a.example", "telefoon": "06-5520"},
    }
    look = ("haal_lid", {"pasnummer": 20418301}, {"lid": member | {"boete": 7.7}})
    mined(
        tmp_path,
        chat("U: Hoeveel boete heb ik? Mijn pas is 20418301.", look, "A: Het is € 7,70."),
        keep_identities=False,
    )
    assert "20418301" not in tasks(tmp_path)[0].model_dump_json()
