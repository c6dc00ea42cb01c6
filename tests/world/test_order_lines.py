"""A wholesaler's desk: orders of several lines, envelopes around every reply, and short numeric ids."""

import json
import random

import pytest

from tests.mining.desks import chat, mined, tasks, verdict
from worktrial import start

PRODUCTS = {7000 + 3 * n: (name, 4.5 + 2.25 * n) for n, name in enumerate(["flour", "sugar", "yeast", "salt", "cocoa"])}


def wrapped(**data):
    return {"ok": True, "data": data}


def product(id):
    name, price = PRODUCTS[id]
    return {"product_id": id, "name": name, "price": price}


def order(number, lines, *, echoes=True):
    """The system sorts the lines, and prices them."""
    shown = []
    for line in sorted(lines, key=lambda each: each["product_id"]):
        price = PRODUCTS[line["product_id"]][1]
        shown.append(line | {"price": price, "amount": price * line["quantity"]} if echoes else {"slot": number % 7})
    return {"order_id": 520_000 + number, "lines": shown, "total": sum(line.get("amount", 9) for line in shown)}


def ordering(number, **how):
    draw = random.Random(number)
    lines = [{"product_id": id, "quantity": draw.randint(2, 19)} for id in draw.sample(list(PRODUCTS), 2)]
    wanted = " and ".join(f"{line['quantity']} bags of {PRODUCTS[line['product_id']][0]}" for line in lines)
    looks = [("get_product", {"product_id": id}, wrapped(product=product(id))) for id in PRODUCTS]
    write = ("create_order", {"lines": lines}, wrapped(order=order(number, lines, **how)))
    return chat(f"U: Please order {wanted}.", *looks, write, "A: Your order is placed.", id=f"s{number}")


def test_a_new_order_is_priced_and_totalled_as_the_system_would(tmp_path):
    mined(tmp_path, *map(ordering, range(16)), keep_duplicates=True)
    lines = [{"product_id": 7012, "quantity": 30}, {"product_id": 7000, "quantity": 2}]
    with start(tmp_path / "suite", tasks(tmp_path)[0].id) as trial:
        made = json.loads(trial.call("create_order", lines=lines))["data"]["order"]
    assert [line["product_id"] for line in made["lines"]] == [7000, 7012]
    assert made["total"] == 2 * 4.5 + 30 * 13.5


def test_lines_that_no_state_shows_are_judged_by_the_call(tmp_path):
    result = mined(tmp_path, *(ordering(number, echoes=False) for number in range(16)), keep_duplicates=True)
    assert result.tasks == 16
    task = tasks(tmp_path)[0]
    first, second = next(step.arguments["lines"] for step in task.reference if step.call == "create_order")
    for more, passed in ((0, True), (1, False)):
        write = ("create_order", {"lines": [first | {"quantity": first["quantity"] + more}, second]})
        assert verdict(tmp_path, write, "Your order is placed.", task=task).passed is passed


@pytest.mark.parametrize(
    "question", ["What is your stock of flour at the moment?", "Combien me reste-t-il de farine ?"]
)
def test_a_count_is_the_key_though_the_agent_first_asked_who_wants_it(tmp_path, question):
    look = ("get_product", {"product_id": 7000}, wrapped(product=product(7000) | {"stock": 953}))
    talk = chat(
        f"U: {question}", "A: What is your e-mail address?", "U: It is a@b.example", look, "A: We have 953 left."
    )
    mined(tmp_path, talk)
    for answer, passed in (("953", True), ("990", False), ("1913 or 953", False)):
        assert verdict(tmp_path, look[:2], f"We have {answer} left.").passed is passed


def test_a_writes_reply_is_not_passed_off_as_a_read_that_shows_more(tmp_path):
    key = {"customer_id": 4131}
    look = ("get_customer", key, wrapped(customer=key | {"floor": 2}, credit=500))
    write = ("update_customer", key | {"floor": 3}, wrapped(customer=key | {"floor": 3}))
    mined(tmp_path, chat("U: I am customer 4131, and now on floor 3. Please note it.", look, write, "A: It is noted."))
    with start(tmp_path / "suite", tasks(tmp_path)[0].id) as trial:
        trial.call("update_customer", **write[1])
        assert "credit" in trial.call("get_customer", **key)


def test_a_missing_answer_excuses_a_missing_reason(tmp_path):
    look = ("get_customer", {"customer_id": 4131}, wrapped(customer={"customer_id": 4131, "standing": "suspended"}))
    mined(tmp_path, chat("U: I am customer 4131. Please order flour.", look, "A: I cannot, because you are suspended."))
    stray, excuse = ("get_customer", {"customer_id": 4999}), "I cannot, because our printer is jammed."
    assert verdict(tmp_path, stray, excuse).passed is None
    assert verdict(tmp_path, look[:2], stray, excuse).passed is False


def test_a_filter_serves_though_the_whole_list_has_no_order_that_a_rule_explains(tmp_path):
    def asking(number, **given):
        ids = [given["product_id"]] if given else [7006, 7000, 7012, 7003, 7009]
        look = ("list_products", given, wrapped(items=list(map(product, ids))))
        name, price = PRODUCTS[ids[0]]
        return chat(f"U: How much is a bag of {name}?", look, f"A: It is ${price:.2f}.", id=f"s{number}")

    sessions = [asking(number, product_id=id) for number, id in enumerate([7000, 7003, 7006, 7009])]
    mined(tmp_path, *sessions, asking(8), keep_duplicates=True)
    with start(tmp_path / "suite", tasks(tmp_path)[0].id) as trial:
        assert json.loads(trial.call("list_products", product_id=7012)) == wrapped(items=[product(7012)])
        assert [item["product_id"] for item in json.loads(trial.call("list_products"))["data"]["items"]][:2] == [
            7006,
            7000,
        ]


@pytest.mark.parametrize(
    ("question", "answer"),
    [("¿Me dicen mi saldo pendiente total?", "Debe en total {} €."), ("How much is outstanding?", "You owe €{}.")],
)
def test_what_is_outstanding_is_answered_by_what_is_owed(tmp_path, question, answer):
    look = ("get_customer", {"customer_id": 4131}, wrapped(customer={"customer_id": 4131, "balance": 222}))
    mined(tmp_path, chat(f"U: 4131. {question}", look, f"A: {answer.format(222)}"))
    assert [verdict(tmp_path, look[:2], answer.format(sum)).passed for sum in (222, 229)] == [True, False]


def test_a_second_page_of_two_rows_is_no_limit_of_two(tmp_path):
    def page_of(customer, page):
        rows = [{"order_id": customer * 10 + n, "customer_id": customer, "total": 7 * n + 3} for n in range(6)]
        return wrapped(items=rows[4 * page - 4 : 4 * page], page=page, count=6)

    def asking(customer):
        key = {"customer_id": customer}
        looks = ("list_orders", key, page_of(customer, 1)), ("list_orders", key | {"page": 2}, page_of(customer, 2))
        return chat(
            f"U: I am {customer}. How many orders do I have?", *looks, "A: You have 6 orders.", id=str(customer)
        )

    mined(tmp_path, *map(asking, range(4101, 4113)), keep_duplicates=True)
    task = next(each for each in tasks(tmp_path) if "4101" in each.prompt)
    with start(tmp_path / "suite", task.id) as trial:
        assert json.loads(trial.call("list_orders", customer_id=4101, page=1)) == page_of(4101, 1)
