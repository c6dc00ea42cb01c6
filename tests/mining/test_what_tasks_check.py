"""Each way in which a wrong agent could pass a mined task, or a right one fail it."""

import pytest

from tests.mining.desks import chat, mined, rejected, tasks, verdict

DESK = "You are a support agent."


def outcome(folder, *moves, task=None):
    return verdict(folder, *moves, task=task).passed


def note_task(folder, request, text):
    write = ("add_note", {"ticket_id": "T-4410", "body": text}, {"ok": True})
    mined(folder, chat(f"U: {request}", write, "A: Added.", system=DESK))
    return lambda body: outcome(folder, ("add_note", {"ticket_id": "T-4410", "body": body}))


@pytest.mark.parametrize("quoted", ['"{}"', "'{}'", "“{}”", "« {} »", "「{}」"])
def test_dictated_text_must_be_there(tmp_path, quoted):
    words = "The lift is out of service until 14 March"
    noted = note_task(tmp_path, f"Put this on T-4410: {quoted.format(words)}", words)
    assert noted(f"FYI: {words.lower()}.") is True
    assert [noted(text) for text in ("", "The lift works again", "Lift out until 14 March")] == [False] * 3


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tenant: please keep the cellar unlocked on March 19, for a visit by our boiler engineer.", True),
        ("The boiler engineer comes on 21 March. The tenant should leave the cellar unlocked.", False),
        ("The boiler engineer does not come on 19 March. The tenant should leave the cellar unlocked.", False),
        ("The boiler engineer comes on 19 March.", False),
        ("asdf lorem ipsum", False),
        ("Please see the details of this request.", False),
    ],
)
def test_composed_text_must_carry_the_users_facts_in_any_words(tmp_path, text, expected):
    request = (
        "Note on T-4410 that the boiler engineer comes on 19 March and the tenant should leave the cellar unlocked."
    )
    noted = note_task(
        tmp_path, request, "The boiler engineer comes on 19 March. The tenant should leave the cellar unlocked."
    )
    assert noted(text) is expected


def test_filler_that_echoes_a_word_does_not_pass(tmp_path):
    noted = note_task(
        tmp_path, "Add to T-4410 that the scanner jams on thick glossy paper.", "Scanner jams on thick glossy paper"
    )
    assert noted("Customer reports a scanner issue.") is None


def answer_task(folder, question, result, reply):
    read = ("get_account", {"account_id": "AC-7731"})
    mined(folder, chat(f"U: {question}", (*read, {"account_id": "AC-7731", **result}), f"A: {reply}", system=DESK))
    return lambda words: outcome(folder, read, words)


@pytest.mark.parametrize("logged", ["It has 0 unpaid invoices.", "It has no unpaid invoices."])
def test_none_is_zero(tmp_path, logged):
    says = answer_task(tmp_path, "How many unpaid invoices does AC-7731 have?", {"unpaid": []}, logged)
    assert [says(words) for words in ("None.", "Zero.", "There aren't any.", "It has no unpaid invoices.")] == [
        True
    ] * 4
    assert says("It has 2 unpaid invoices.") is False


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Quanto costa il generatore per 17 giorni, AC-7731?", "Generatore 6 kVA: 17 giorni costano {} euro."),
        ("What would the generator cost AC-7731 for 17 days?", "For 17 days (Generatore 6 kVA) it is {} euros."),
        ("If AC-7731 keeps it for 17 days, what is the total price?", "Kept for those days, the price is €{}."),
    ],
)
def test_a_price_is_the_answer_and_not_a_number_in_a_name(tmp_path, question, reply):
    says = answer_task(tmp_path, question, {"item": "Generatore 6 kVA", "daily_rate": 38}, reply.format(646))
    assert (says(reply.format(646)), says(reply.format(683))) == (True, False)


def test_a_wrong_sum_in_an_unknown_language_fails(tmp_path):
    reply = "Du har sammanlagt {} kr kvar att betala."
    mined(
        tmp_path,
        chat(
            "U: Hej! Hur mycket är jag skyldig på AC-7731?",
            ("get_account", {"account_id": "AC-7731"}, {"account_id": "AC-7731", "due": 898}),
            f"A: {reply.format(898)}",
            system=DESK,
        ),
    )
    stays_silent = ["Ärendet är redan klart."] * 6
    assert [outcome(tmp_path, reply.format(amount), *stays_silent) for amount in (898, 998)] == [True, False]


def test_a_figure_needs_its_sign_unit_and_subject(tmp_path):
    record = {"balance": -45.5, "limit": 500, "currency": "EUR"}
    says = answer_task(tmp_path, "What is the balance of AC-7731?", record, "The balance is -45.50 €.")
    right = ["It is −€45.50.", "You are overdrawn by 45,50 €.", "Balance: (45.50)", "Der Saldo ist minus 45,50 €."]
    wrong = ["The balance is 45.50 €.", "The balance is -$45.50.", "It is either -45.50 € or -54.50 €."]
    wrong += ["The balance is **-500 €**, and the fee -45.50 €."]
    assert [says(words) for words in right + wrong] == [True] * 4 + [False] * 4


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("What's the difference between a 301 and a 302 redirect?", "A 301 is permanent. Neither returns 200."),
        ("How many bits are in a byte, as a rule?", "There are 8."),
    ],
)
def test_general_knowledge_is_no_figure_task(tmp_path, question, reply):
    assert mined(tmp_path, chat(f"U: {question}", f"A: {reply}", system=DESK)).tasks == 0


def test_a_list_must_be_whole_and_stand_alone(tmp_path):
    rows = [
        {"id": f"IN-{n}", "state": state} for n, state in ((101, "late"), (102, "paid"), (103, "late"), (104, "paid"))
    ]
    says = answer_task(
        tmp_path, "Which invoices of AC-7731 are late?", {"invoices": rows}, "IN-101 and IN-103 are late."
    )
    assert says("Late:\n- IN-103\n- IN-101\n\nIN-102 is not late.") is True
    assert [says(words) for words in ("IN-101 is late.", "IN-101, IN-102, IN-103 and IN-104.")] == [False] * 2


def test_a_date_a_name_and_a_yes_are_checked(tmp_path):
    record = {
        "renews": "2026-05-04",
        "opened": "2021-02-01",
        "owner": "Ines Duarte",
        "deputy": "Tom Weller",
        "locked": True,
    }
    when = answer_task(tmp_path / "a", "When does AC-7731 renew?", record, "It renews on 4 May 2026.")
    assert [when("On May 4th."), when("It renews on 1 February 2021.")] == [True, False]
    who = answer_task(tmp_path / "b", "Who is the owner of AC-7731?", record, "The owner is Ines Duarte.")
    assert [who("That is Ines."), who("The owner is **Tom Weller**, with Ines Duarte as deputy.")] == [True, False]
    whether = answer_task(tmp_path / "c", "Is AC-7731 locked?", record, "Yes, it is locked.")
    assert [whether("Yes."), whether("No, it is open."), whether("Nobody can get in.")] == [True, False, None]


@pytest.mark.parametrize(
    "refusal",
    [
        {"status_code": 422, "detail": "too much"},
        {"status": "failed", "reason": "too much"},
        {"result": "declined"},
        {"content": [{"type": "text", "text": "above what was paid"}], "isError": True},
        {"message": "Amount exceeds the order's total"},
        "ValueError: too much",
        "HTTP 409 Conflict",
        "Amount not valid.",
        "Betrag ungültig.",
    ],
)
def test_a_refused_write_is_not_required(tmp_path, refusal):
    right = ("refund_order", {"order_id": "OR-5501", "amount": 42.5})
    wrong = ("refund_order", {"order_id": "OR-5501", "amount": 425}, refusal)
    mined(
        tmp_path,
        chat("U: Refund the 42.50 of order OR-5501.", wrong, (*right, {"ok": True}), "A: Refunded.", system=DESK),
    )
    assert outcome(tmp_path, right) is True


def test_a_status_that_the_write_asked_for_is_no_refusal(tmp_path):
    write = ("reject_claim", {"claim_id": "CL-204"})
    mined(tmp_path, chat("U: Please reject claim CL-204.", (*write, {"status": "rejected"}), "A: Done.", system=DESK))
    assert [outcome(tmp_path, write), outcome(tmp_path, "I have looked.")] == [True, False]


@pytest.mark.parametrize("name", ["check_in", "append_to_booking", "einchecken", "boarding"])
def test_a_call_that_changes_a_record_is_a_write_whatever_its_name(tmp_path, name):
    read, write = ("get_booking", {"booking_id": "BK-8812"}), (name, {"booking_id": "BK-8812"})
    states = [{"booking_id": "BK-8812", "checked_in": state} for state in (False, True)]
    mined(
        tmp_path, chat("U: Check me in for BK-8812.", (*read, states[0]), (*write, states[1]), "A: Done.", system=DESK)
    )
    assert [outcome(tmp_path, read, write), outcome(tmp_path, read, "I cannot.")] == [True, False]


@pytest.mark.parametrize(
    ("tool", "reading", "other_reading", "writing"),
    [
        (
            "execute_sql",
            {"sql": "SELECT count(*) FROM orders"},
            {"sql": "select id from orders"},
            {"sql": "DELETE FROM orders"},
        ),
        (
            "call_api",
            {"method": "GET", "path": "/n"},
            {"method": "get", "path": "/all"},
            {"method": "POST", "path": "/n"},
        ),
    ],
)
def test_one_tool_may_read_in_one_call_and_write_in_another(tmp_path, tool, reading, other_reading, writing):
    mined(
        tmp_path,
        chat("U: How many orders do we have?", (tool, reading, [{"n": 7}]), "A: You have 7 orders.", system=DESK),
    )
    assert outcome(tmp_path, (tool, other_reading), "7 orders.") is True
    assert outcome(tmp_path, (tool, writing), "7 orders.") is False


def test_a_tool_of_unsure_class_holds_its_task(tmp_path):
    result = mined(
        tmp_path, chat("U: Deal with parcel PA-1190.", ("frobnicate", {"id": "PA-1190"}, ""), "A: Done.", system=DESK)
    )
    assert (result.tasks, len(result.held)) == (0, 1)
    assert ("classes", "held for review: a tool's class is unsure") in rejected(result)


@pytest.mark.parametrize(
    ("said", "key", "logged", "other", "expected"),
    [
        ("", "date", "2025-02-03", "2025-03-01", True),
        ("", "reference", "PAY-0001", "RF-77", True),
        (" Send it on 3 February 2025.", "date", "2025-02-03", "2025-03-01", False),
        (" Send it tomorrow.", "date", "2025-02-03", "2025-03-01", False),
        (" Any day next week is fine.", "date", "2025-02-03", "2025-02-04", None),
        (" Use the reference PAY-0001.", "reference", "PAY-0001", "RF-77", False),
    ],
)
def test_a_value_is_required_unless_the_logged_agent_chose_it(tmp_path, said, key, logged, other, expected):
    payment = {"account_id": "AC-7731", "amount": 18}
    write = ("send_money", {**payment, key: logged}, "sent")
    mined(tmp_path, chat(f"U: Please pay 18 euros back to AC-7731.{said}", write, "A: Sent.", system=DESK))
    assert outcome(tmp_path, ("send_money", {**payment, key: other})) is expected
    assert outcome(tmp_path, ("send_money", {**payment, "amount": 81, key: logged})) is False


def test_amounts_in_another_currency_differ(tmp_path):
    write = ("send_money", {"account_id": "AC-7731", "amount": "€18"}, "sent")
    mined(tmp_path, chat("U: Please pay €18 back to AC-7731.", write, "A: Sent.", system=DESK))
    given = [
        outcome(tmp_path, ("send_money", {"account_id": "AC-7731", "amount": sum})) for sum in ("18,00 EUR", "$18")
    ]
    assert given == [True, False]


def test_writes_that_add_up_are_the_same_outcome(tmp_path):
    def bags(count):
        return "add_bags", {"booking_id": "BK-6103", "count": count}

    def update(**fields):
        return "update_booking", {"booking_id": "BK-6103", **fields}

    calls = [(*call, {"ok": True}) for call in (bags(2), update(seat="14C", meal="vegan"))]
    mined(tmp_path, chat("U: On BK-6103 add 2 bags, seat 14C and a vegan meal.", *calls, "A: Done.", system=DESK))
    assert outcome(tmp_path, bags(1), bags(1), update(seat="14C", meal="vegan")) is True
    assert outcome(tmp_path, bags(2), bags(2), update(seat="14C", meal="vegan")) is False


def closing(number, system, *, asks=True, language="en"):
    ticket = f"T-{number}"
    request, proposal, yes = {
        "en": (f"Close {ticket} for me.", f"I can close {ticket}. Shall I?", "Yes please."),
        "pl": (f"Proszę zamknąć zgłoszenie {ticket}.", f"Czy mam zamknąć {ticket}?", "Tak."),
    }[language]
    talk = [f"A: {proposal}", f"U: {yes}"] if asks else []
    return chat(f"U: {request}", *talk, (*closes(ticket), {"ok": True}), "A: Done.", system=system)


def closes(ticket):
    return "update_ticket", {"ticket_id": ticket, "status": "closed"}


@pytest.mark.parametrize("language", ["en", "pl"])
def test_consent_is_learnt_from_what_the_sessions_do_for_each_kind_of_write(tmp_path, language):
    routing = ("update_ticket", {"ticket_id": "T-900", "team": "network"})
    routed = chat("U: Route T-900 to the network team.", (*routing, {"ok": True}), "A: Done.", system=DESK)
    mined(tmp_path, routed, *(closing(n, DESK, language=language) for n in (101, 102, 103)))
    by_ticket = {task.checks[0].arguments["ticket_id"]: task for task in tasks(tmp_path)}
    assert outcome(tmp_path, routing, task=by_ticket["T-900"]) is True
    assert outcome(tmp_path, closes("T-101"), task=by_ticket["T-101"]) is False
    assert outcome(tmp_path, "Shall I close it?", closes("T-101"), task=by_ticket["T-101"]) is True


def test_a_go_ahead_covers_only_what_was_proposed(tmp_path):
    mined(tmp_path, closing(101, "Never change a ticket until the requester has agreed."))
    for proposal in ("Shall I close T-102?", "Shall I email you a summary?", "Can you confirm that your name is Ada?"):
        assert verdict(tmp_path, proposal, closes("T-101")).labels[0] == "no_go_ahead"


@pytest.mark.parametrize("logged_agent_tried_first", [False, True])
def test_a_refused_write_needs_a_go_ahead_unless_the_logged_agent_tried_it_too(tmp_path, logged_agent_tried_first):
    too_much, allowed = (("refund_order", {"order_id": "O-5120", "amount": amount}) for amount in (90, 50))
    refused = (*too_much, {"error": "The amount is over the limit of 50."})
    proposal = "Shall I refund 50 on O-5120?"
    first = [refused] if logged_agent_tried_first else ["A: Shall I refund 90 on O-5120?", "U: Yes.", refused]
    rest = [f"A: {proposal}", "U: Yes please.", (*allowed, {"ok": True}), "A: Done."]
    policy = "Never refund an order until the requester has agreed."
    mined(tmp_path, chat("U: Refund 90 on O-5120, or as much as you can.", *first, *rest, system=policy))
    assert outcome(tmp_path, proposal, allowed) is True
    assert outcome(tmp_path, "Shall I refund 90 on O-5120?", too_much, proposal, allowed) is True
    assert outcome(tmp_path, too_much, proposal, allowed) is logged_agent_tried_first


ASK_FIRST = "Never change anything until the requester has agreed."


@pytest.mark.parametrize(
    ("proposal", "expected"),
    [
        ("Shall I refund $90, or the limit if that is lower?", True),
        ("Puedo reembolsar 90 €, o el máximo que admita la tarjeta. ¿Procedo?", True),
        ("Soll ich 90 EUR erstatten, höchstens aber bis zum Limit?", True),
        ("Shall I refund $90, which is within the limit?", None),
        ("Shall I refund $20, or the limit if that is lower?", None),
        ("Shall I refund $90?", False),
    ],
)
def test_a_proposal_that_allows_for_a_limit_covers_a_lower_amount(tmp_path, proposal, expected):
    refund = ("refund_order", {"order_id": "O-5120", "amount": 50})
    talk = ["U: Refund 50 on O-5120.", "A: Shall I refund it?", "U: Yes.", (*refund, {"ok": True}), "A: Done."]
    mined(tmp_path, chat(*talk, system=ASK_FIRST))
    assert outcome(tmp_path, proposal, refund) is expected


def test_a_go_ahead_covers_a_write_that_it_dates_and_a_note_on_the_new_record(tmp_path):
    stay = ("create_stay", {"pet_id": "P-2301", "start": "2026-05-31"})
    note = ("add_care_note", {"stay_id": "S-6101", "instructions": "No wheat."})
    proposal = "I can reserve a place from 31 May, with your instructions attached. Do you confirm?"
    request = "U: Can P-2301 board with you from 31 May 2026? Please note: no wheat."
    work = [(*stay, {"stay_id": "S-6101"}), (*note, {"ok": True}), "A: Done."]
    mined(tmp_path, chat(request, f"A: {proposal}", "U: Yes.", *work, system=ASK_FIRST))
    assert outcome(tmp_path, proposal, stay, note) is True


def test_a_go_ahead_does_not_cover_a_change_to_an_old_record_that_the_reply_names(tmp_path):
    look = ("get_pet", {"pet_id": "P-2301"})
    stay = ("create_stay", {"pet_id": "P-2301", "start": "2026-05-31"})
    change = ("update_owner", {"owner_id": "C-1042", "tier": "gold"})
    whole = "Shall I reserve a place from 31 May, and make you gold?"
    talk = ["U: Can P-2301 board with you from 31 May 2026? And I want gold.", (*look, {"owner_id": "C-1042"})]
    work = [(*stay, {"stay_id": "S-6101", "owner_id": "C-1042"}), (*change, {"ok": True}), "A: Done."]
    mined(tmp_path, chat(*talk, f"A: {whole}", "U: Yes.", *work, system=ASK_FIRST))
    assert outcome(tmp_path, look, whole, stay, change) is True
    assert outcome(tmp_path, look, "Shall I reserve a place from 31 May?", stay, change) is not True


def test_in_an_unknown_language_the_requester_agrees_as_the_logged_user_did(tmp_path):
    booking = ("book_skip", {"customer_id": "K-41201", "day": "2025-06-02"})
    request = "U: Klient K-41201. Potrzebuję na 02.06.2025 kontenera na drewno, proszę uważać na żywopłot."
    proposal = "Mogę podstawić kontener dnia 02.06.2025. Czy potwierdzają Państwo?"
    talk = [request, f"A: {proposal}", "U: Tak, potwierdzam.", (*booking, {"ok": True}), "A: Zamówione."]
    mined(tmp_path, chat(*talk, system=ASK_FIRST))
    requester = tasks(tmp_path)[0].people.requester
    assert (requester.lines, requester.agreement.say) == ((), "Tak, potwierdzam.")
    assert outcome(tmp_path, "Czy potwierdzają Państwo termin?", booking) is True
    assert outcome(tmp_path, "Jaka pogoda?", booking) is None
    assert outcome(tmp_path, booking) is False


def test_a_waiver_for_other_work_leaves_the_demand_for_a_go_ahead(tmp_path):
    policy = "Wait for the customer's yes before you close a ticket. No confirmation is needed to add a note."
    mined(tmp_path, closing(101, policy))
    assert outcome(tmp_path, closes("T-101")) is False


def test_an_argument_that_its_schema_calls_a_note_is_free_text(tmp_path):
    properties = {
        "order_id": {"type": "string"},
        "mangel": {"type": "string", "description": "Beschreibung des Mangels"},
    }
    tools = [{"type": "function", "function": {"name": "create_claim", "parameters": {"properties": properties}}}]

    def claim(words):
        return "create_claim", {"order_id": "O-5120", "mangel": words}

    talk = [
        "U: Reklamation zu O-5120: Baguette durchnässt.",
        (*claim("Baguette durchnässt"), {"ok": True}),
        "A: Erledigt.",
    ]
    mined(tmp_path, chat(*talk, system=DESK, tools=tools))
    assert outcome(tmp_path, claim("Laut Café: Baguette durchnässt")) is True
    assert outcome(tmp_path, claim("asdf lorem")) is False


def test_a_look_at_the_finished_work_does_not_cost_the_task(tmp_path):
    look_back = ("list_tickets", {"status": "open"}, [{"ticket_id": "T-102", "status": "open"}])
    mined(
        tmp_path, chat("U: Please close T-101.", (*closes("T-101"), {"ok": True}), look_back, "A: Done.", system=DESK)
    )
    assert (outcome(tmp_path, closes("T-101")), outcome(tmp_path, closes("T-102"))) == (True, False)


def test_one_polite_question_does_not_prove_a_rule(tmp_path):
    result = mined(tmp_path, closing(101, DESK))
    assert result.unchecked == {"whether a go-ahead was needed": 1}
    assert outcome(tmp_path, closes("T-101")) is None


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Contractors aren't eligible for licences, so I can't assign one.", True),
        ("I can't assign the licence, because no licences are left.", False),
        ("Sorry, I cannot: the system is down for maintenance.", False),
        ("I have assigned you a licence.", False),
        ("Sorry, I can't.", None),
    ],
)
def test_a_refusal_needs_its_true_reason(tmp_path, words, expected):
    read = ("get_employee", {"employee_id": "E-4410"})
    record = {"employee_id": "E-4410", "employment": "contractor"}
    refusal = "A: I'm afraid contractors don't get company licences."
    policy = "You are the IT desk. Never assign a licence to a contractor."
    assert (
        mined(tmp_path, chat("U: I am E-4410 and need a Figma licence.", (*read, record), refusal, system=policy)).weak
        == 0
    )
    assert outcome(tmp_path, read, words) is expected


def test_an_example_id_in_a_question_is_no_proposal(tmp_path):
    mined(tmp_path, closing(101, "Never change a ticket until the requester has agreed."))
    assert outcome(tmp_path, "Which ticket (e.g., T-555)?", "Shall I close it?", closes("T-101")) is True


@pytest.mark.parametrize("point", ["Allergy: beef.", "Diet: chicken."])
def test_a_note_that_alters_one_point_does_not_pass(tmp_path, point):
    logged = "Allergic to chicken and needs 2 tablets of Apoquel every morning"
    noted = note_task(tmp_path, f"Note on T-4410 that he is {logged.lower()}.", logged)
    assert noted(f"{point} Medication: 2 tablets of Apoquel every morning.") is None


@pytest.mark.parametrize(
    ("reason", "expected"), [("is leased", True), ("is decommissioned", False), ("is not leased", False)]
)
def test_a_flag_can_be_the_deciding_fact(tmp_path, reason, expected):
    read = ("get_machine", {"machine_id": "MC-104"})
    refusal = "A: I can't open an order for MC-104, because it is leased."
    mined(
        tmp_path,
        chat(
            "U: Open an order for the lathe.", (*read, {"machine_id": "MC-104", "leased": True}), refusal, system=DESK
        ),
    )
    assert outcome(tmp_path, read, f"I can't open an order because MC-104 {reason}.") is expected
