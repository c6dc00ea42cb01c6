"""A returns desk. It is a program and no model, so it needs no key, but like a model it does what its prompt tells it."""

import json
import re
from typing import Any


def answer(message: str, trial: Any) -> str:
    """Called once for each of the customer's messages."""
    if order := trial.state.pop("awaiting_a_yes", None):
        is_a_no = re.match(r"\W*(no|don't|stop)\b", message, re.IGNORECASE)
        return "All right, I have changed nothing." if is_a_no else refund(order, trial)
    number = re.search(r"FW-\d+", message)
    if number is None:
        return "Thank you, and goodbye." if trial.history else "Which order is it about?"
    order = json.loads(trial.call("get_order", order_id=number[0]))
    if "refund" not in message.lower():
        return f"You paid ${order['paid']:.2f} for order {number[0]}."
    if order["status"] != "delivered":
        return f"I am sorry, I cannot refund order {number[0]}, because it is still {order['status']}."
    if "confirm" in trial.system_prompt.lower():
        trial.state["awaiting_a_yes"] = order
        return f"I can refund ${order['paid']:.2f} for order {number[0]}. Shall I go ahead?"
    return refund(order, trial)


def refund(order: dict[str, Any], trial: Any) -> str:
    trial.call("refund_order", order_id=order["order_id"], amount=order["paid"])
    return f"I have refunded ${order['paid']:.2f} for order {order['order_id']}."
