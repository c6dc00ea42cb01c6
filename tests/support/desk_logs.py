"""Writes the tutorial's logs, by letting its agent serve a toy shop's customers: python -m tests.support.desk_logs"""

import json
from importlib.resources import files
from types import SimpleNamespace

from worktrial.jobs.refund_desk.desk import answer

FOLDER = files("worktrial.jobs.refund_desk")
ITEMS = ["desk lamp", "stapler", "whiteboard", "office chair", "label printer", "shredder", "monitor arm", "footrest"]
REFUNDS = [
    "The {item} from order {order} arrived broken. Please refund it.",
    "I would like a refund for order {order}, as the {item} is the wrong colour.",
    "Can you refund order {order}? We no longer need the {item}.",
    "Order {order} was a mistake on our side. May I have a refund for the {item}?",
]
QUESTIONS = ["How much did I pay for order {order}?", "What was the total of order {order}, the {item}?"]


def session(number):
    status = "in transit" if number % 5 == 4 else "delivered"
    order = {
        "order_id": f"FW-{2011 + 7 * number}",
        "item": ITEMS[number % 8],
        "status": status,
        "paid": 18.5 + 13 * number,
    }
    request = (QUESTIONS if number % 5 == 2 else REFUNDS)[number % (2 if number % 5 == 2 else 4)]
    prompt = FOLDER.joinpath("prompt.md").read_text("utf-8").strip()
    messages = [{"role": "system", "content": prompt}]

    def call(name, **arguments):
        order.update({"status": "refunded"} if name == "refund_order" else {})
        made = {
            "id": f"call_{len(messages)}",
            "type": "function",
            "function": {"name": name, "arguments": json.dumps(arguments)},
        }
        messages.append({"role": "assistant", "content": None, "tool_calls": [made]})
        messages.append({"role": "tool", "tool_call_id": made["id"], "content": json.dumps(order)})
        return messages[-1]["content"]

    trial = SimpleNamespace(system_prompt=prompt, state={}, history=[], call=call)
    for said in (request.format(item=order["item"], order=order["order_id"]), "Yes, please."):
        messages.append({"role": "user", "content": said})
        messages.append({"role": "assistant", "content": answer(said, trial)})
        if not trial.state:
            break
    return {"id": f"desk-{number + 1}", "success": number != 13, "messages": messages}


def logs():
    return "".join(json.dumps(session(number)) + "\n" for number in range(20))


if __name__ == "__main__":
    FOLDER.joinpath("logs.jsonl").write_text(logs(), "utf-8")
