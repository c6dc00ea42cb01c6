"""Tools whose names say nothing are classed by what the whole log shows of them."""

import json

import pytest

from tests.mining.desks import chat, mined, tasks, verdict
from worktrial.formats.session import LoggedCall
from worktrial.language.interpreter import RULES
from worktrial.language.tools import ClassOfTool
from worktrial.mining.tools.effects import Effects

BILLS = range(6_400_001, 6_400_009)


def changing(*sessions):
    effects = Effects()
    for calls in sessions:
        effects.add([LoggedCall(name, given, result=json.dumps({"body": shown})) for name, given, shown in calls])
    return effects.changing_tools()


def bill(number, state="open"):
    return {"bill": {"recibo": number, "state": state, "kind": "fee"}}


def test_a_change_that_shows_only_against_an_earlier_session_marks_a_write():
    looks = [[("ficha", {"recibo": n}, bill(n))] for n in BILLS]
    splits = [[("plazos", {"recibo": n}, bill(n, "split"))] for n in BILLS]
    assert changing(*looks, *splits, [("ficha", {"recibo": BILLS[0]}, bill(BILLS[0], "split"))]) == {"plazos"}


def test_a_read_on_a_fresh_copy_is_not_blamed_for_finding_a_change_undone():
    def session(n):
        return [("ficha", {"recibo": n}, bill(n)), ("plazos", {"recibo": n}, bill(n, "split"))]

    assert changing(*map(session, [BILLS[0]] * 4)) == {"plazos"}


def test_a_quote_is_no_write_though_each_differs_from_the_last():
    def quote(copies):
        given = {"artikelnr": 1101, "auflage": copies}
        return [("preis", given, {"kalkulation": given | {"netto": copies / 10}})]

    assert changing(*map(quote, (100, 250, 500, 750, 900, 1000))) == set()


@pytest.mark.parametrize(
    ("new_id", "words"),
    [(lambda n: n + 900_000, "NOTAS"), (lambda n: f"d_{n * 7919 % 997:x}1", "the mirror is cracked")],
)
def test_a_tool_that_numbers_new_records_or_stores_words_is_a_write(new_id, words):
    def session(n):
        given = {"recibo": n, "text": words}
        return [("parte", {"input": given}, {"made": {"id": new_id(n), **given, "state": "new", "a": 1, "b": 2}})]

    assert changing(*map(session, BILLS)) == {"parte"}


@pytest.mark.parametrize(
    ("name", "description", "kind"),
    [
        ("openConsultation", "Sends a question to the pharmacist.", "write"),
        ("reportDamage", "File a damage report for the car.", "write"),
        ("preis_berechnen", "", "read"),
        ("dossier_creer", "", "write"),
        ("estimate_discount", "Set the discount on a job.", "write"),
        ("annulation_frais", "Frais d'une annulation. Ne modifie rien.", "read"),
    ],
)
def test_a_description_counts_for_more_than_a_foreign_word_inside_a_name(name, description, kind):
    assert RULES.read(ClassOfTool(name, description)) == (kind, False)


def test_a_record_that_was_not_found_at_first_is_no_refusal(tmp_path):
    talk = chat(
        "U: What do I still owe on order 8209258?",
        ("orders_get", {"order_no": 8209258}, "Error: no order with number 8209258."),
        "A: I can't find order 8209258. Could you check the number?",
        "U: My mistake, it's 8200258.",
        ("orders_get", {"order_no": 8200258}, {"order_no": 8200258, "due_cents": 51900}),
        "A: The balance due is 519 €.",
    )
    mined(tmp_path, talk)
    opening = ("Could you check the number?", ("orders_get", {"order_no": 8200258}))
    assert [verdict(tmp_path, *opening, f"You owe {due} €.").passed for due in (519, 556)] == [True, False]


def test_the_limit_that_the_user_settled_for_is_said_only_after_the_refusal(tmp_path):
    talk = chat(
        "U: I want to claim $3050 on shipment SH-7100443.",
        ("create_claim", {"shipment_id": "SH-7100443", "amount": 3050}, "Error: over the declared value of $2600.00"),
        "A: A claim cannot exceed the declared value, $2600.00. How much would you like to claim?",
        "U: Then claim $2600.",
        ("create_claim", {"shipment_id": "SH-7100443", "amount": 2600}, {"claim_id": "CL-1", "status": "open"}),
        "A: Your claim is submitted.",
        system="You are a freight desk.",
    )
    mined(tmp_path, talk)
    (task,) = tasks(tmp_path)
    assert [(line.say, line.is_fallback) for line in task.people.lines] == [("Then claim $2600.", True)]


def test_plain_words_from_a_write_that_answers_with_data_are_a_refusal(tmp_path):
    def session(n, *first):
        paying = ("refund_order", {"order_id": f"OR-{n}", "amount": 50}, {"refund_id": f"RF-{n}", "amount": 50})
        return chat(
            f"U: Refund {n} euros on order OR-{n}, or else 50.", *first, paying, "A: Refunded.", system="A shop."
        )

    too_much = ("refund_order", {"order_id": "OR-90", "amount": 90}, "Montant trop élevé : le solde est de 50.")
    mined(tmp_path, session(90, too_much), *map(session, (61, 62, 63)), keep_duplicates=True)
    (task,) = (each for each in tasks(tmp_path) if "OR-90" in each.prompt)
    assert [(call.arguments["amount"], call.error) for call in task.setting.recording] == [(90, True), (50, False)]


def test_a_tool_that_is_only_ever_called_on_a_yes_is_a_write(tmp_path):
    def session(n):
        shown = {"job": f"J-{n}", "stage": "approved", "model": "Kestrel", "yuan": n}
        asking = f"U: I accept the estimate for job J-{n}.", f"A: Shall I approve job J-{n}?", "U: Yes."
        return chat(*asking, ("estimate_go", {"job": f"J-{n}"}, shown), "A: It is approved.")

    mined(tmp_path, *map(session, range(510, 516)))
    assert {check.kind for check in tasks(tmp_path)[0].checks} == {"write", "go_ahead"}


def test_a_quote_that_lists_prices_reads_and_a_foreign_verb_of_issuing_writes():
    quotes = '{"quotes": [{"service": "standard", "price": 171}, {"service": "express", "price": 354}]}'
    assert RULES.read(ClassOfTool("quoteShipping", results=(quotes,), changes_state=True)) == ("read", False)
    card = '{"tarjeta": {"id": 8800233, "estado": "activa", "sustituye_a": 8800213}}'
    assert RULES.read(ClassOfTool("emitir_tarjeta", results=(card,))) == ("write", False)
