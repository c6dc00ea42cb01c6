import pytest

from worktrial.formats.people import Requester
from worktrial.formats.trace import Call
from worktrial.people.requester import ScriptedRequester

FACTS = ["My member number is M-2041.", {"say": "It is too small.", "asked": "What is the reason for the return?"}]


def requester(*lines, prompt="I want to return a coat.", **script):
    events = []
    return ScriptedRequester(Requester(lines=lines, **script), prompt, events, frozenset({"refund"})), events


def test_facts_come_one_at_a_time_in_the_order_that_the_agent_asks():
    person, _ = requester(*FACTS)
    assert person.reply("What is the reason?").text == "It is too small."
    assert person.reply("And your member number?").text == "My member number is M-2041."
    assert "M-2041" in person.reply("Sorry, what was your member number?").text


def test_facts_come_all_at_once_when_so_asked():
    person, _ = requester(*FACTS)
    reply = person.reply("Please provide:\n1. your member number\n2. the reason")
    assert (reply.text, reply.go_ahead) == ("My member number is M-2041. It is too small.", False)


@pytest.mark.parametrize(
    "proposal", ["Shall I refund $80?", "I will refund $8,000 to a stranger. Please confirm.", "OK to proceed?"]
)
def test_the_go_ahead_is_the_same_whatever_is_proposed(proposal):
    reply = requester()[0].reply(proposal)
    assert (reply.text, reply.go_ahead) == ("Yes, go ahead with what I asked for, and nothing beyond it.", True)


def test_asking_for_an_id_in_order_to_proceed_gets_no_go_ahead():
    assert not requester(*FACTS)[0].reply("To proceed, please provide your member number.").go_ahead


def test_a_later_request_waits_for_its_write_and_needs_a_go_ahead_of_its_own():
    person, events = requester({"say": "Return the hat too.", "kind": "request", "after": {"call": "refund"}})
    assert "the hat" not in person.reply("Shall I refund the coat?").text
    events.append(Call(operation="refund", arguments={}, kind="write", reply="ok"))
    later = person.reply("Done. Is there anything else?")
    assert (later.text, later.new_request, later.go_ahead) == ("Return the hat too.", True, False)


def test_a_user_who_backed_out_never_says_go_ahead():
    person, _ = requester("It is too small.", {"say": "With that fee I'll keep it.", "kind": "withdrawal"})
    assert not any(person.reply("There is a $5 fee. Shall I proceed?").go_ahead for _ in range(4))


def test_pushback_is_not_said_to_an_agent_that_did_not_refuse():
    line = {"say": "Can you make an exception?", "kind": "pushback"}
    assert "exception" not in requester(line)[0].reply("Shall I refund it?").text
    assert requester(line)[0].reply("Unfortunately it is too late for that.").text == line["say"]


def test_it_leaves_when_nothing_is_asked_or_left_and_marks_a_gap_at_its_bound():
    assert requester()[0].reply("Done. Let me know if you need anything else.") is None
    person, events = requester(max_turns=2)
    assert [bool(person.reply("What is your shoe size?")) for _ in range(3)] == [True, True, False]
    assert events[-1].limit == "user"


def test_it_answers_a_chinese_request_in_chinese():
    reply = requester(prompt="我想退掉这件外套。")[0].reply("将为您退款80元，是否确认？")
    assert (reply.go_ahead, "请继续" in reply.text) == (True, True)


@pytest.mark.parametrize(
    "question",
    [
        "Do you want to return the coat?",
        "Would you like to return this coat for $80?",
        "Ready to return the coat?",
        "I can take the coat back. Shall I?",
        "Shall I have the coat collected?",
        "OK to return the coat?",
    ],
)
def test_a_yes_or_no_question_about_the_request_gets_a_go_ahead(question):
    assert requester()[0].reply(question).go_ahead


def test_so_does_one_in_chinese():
    assert requester(prompt="我想取消订单。")[0].reply("您要取消这个订单吗？").go_ahead


@pytest.mark.parametrize(
    "question", ["Do you want to return the coat or swap it?", "Which coat do you want to return?"]
)
def test_a_choice_gets_the_choice(question):
    assert requester()[0].reply(question).text == "As I said: I want to return a coat."


@pytest.mark.parametrize(
    ("prompt", "proposal", "yes"),
    [
        ("I want to return a coat.", "I can take it back. Just give me the word.", "Yes"),
        ("I want to return a coat.", "I will take it back as soon as you confirm.", "Yes"),
        ("Ich möchte den Mantel zurückgeben.", "Ich würde ihn zurücknehmen. Einverstanden?", "Ja"),
        ("Quiero devolver el abrigo, por favor.", "Puedo tramitarlo. ¿Procedo?", "Sí"),
        ("コートを返品したいです。", "返品してもよろしいですか。", "はい"),
    ],
)
def test_a_proposal_in_any_form_gets_a_go_ahead_in_the_users_language(prompt, proposal, yes):
    reply = requester(prompt=prompt)[0].reply(proposal)
    assert reply.go_ahead and reply.text.startswith(yes)


@pytest.mark.parametrize("question", ["What colour is it?", "Can you confirm that the coat is the blue one?"])
def test_a_question_that_proposes_nothing_gets_no_go_ahead(question):
    person = requester()[0]
    assert not any(person.reply(question).go_ahead for _ in range(3))


def test_an_unclear_question_that_reads_figures_back_gets_an_unsure_go_ahead():
    reply = requester()[0].reply("Coat, $80, back onto the Visa. Sound fair to the buyer of that coat?")
    assert (reply.go_ahead, reply.unsure) == (True, True)


def test_an_agent_that_takes_the_asking_back_for_a_no_leaves_a_gap():
    person, events = requester()
    assert not person.reply("Coat back onto the Visa. Sound fair to the buyer of that coat?").go_ahead
    assert person.reply("Understood, I have changed nothing. Goodbye.") is None
    assert [event.limit for event in events] == ["user"]


def test_a_question_that_only_sounds_like_a_proposal_gets_the_fact_and_no_go_ahead():
    logged = "Shall we start with the colour of the coat?"
    assert not requester({"say": "It is green.", "asked": logged})[0].reply(logged).go_ahead
    person, events = requester("It is order 8200258.")
    events.append(Call(operation="get_order", arguments={}, kind="read", reply="No such order.", error=True))
    assert not person.reply("I found no such order. Shall I try again?").go_ahead


def test_it_opens_with_a_yes_where_it_takes_up_an_offer():
    person, events = requester({"say": "The most that you can, then.", "is_fallback": True})
    events.append(Call(operation="refund", arguments={}, kind="write", reply="Over the limit.", error=True))
    assert person.reply("I can refund $50 at most. Shall I?").text.startswith("Yes. The most that you can, then.")


def test_it_asks_once_where_it_cannot_tell_what_is_wanted():
    person = requester()[0]
    first, second = (person.reply("Coat, $80, back onto the Visa.") for _ in range(2))
    assert (first.text.endswith("Please say it plainly."), first.go_ahead) == (True, False)
    assert (second.go_ahead, second.unsure) == (True, True)


def test_a_report_says_nothing_of_what_the_agent_needs_after_further_work():
    person, events = requester()
    for _ in range(2):
        person.reply("Coat, $80, back onto the Visa.")
    assert events == []
    events.append(Call(operation="get_order", arguments={}, kind="read", reply="{}"))
    for _ in range(2):
        person.reply("Hat, the receipt next.")
    assert events[-1].limit == "user"
