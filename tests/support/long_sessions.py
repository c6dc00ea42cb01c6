"""One order desk's session, as long as is wanted."""

import json


def _call(name, order, status):
    key, arguments = f"{name}-{order}", json.dumps({"order_id": f"FW-{order}"})
    call = {"id": key, "type": "function", "function": {"name": name, "arguments": arguments}}
    reply = json.dumps({"order_id": f"FW-{order}", "status": status})
    return [{"role": "assistant", "tool_calls": [call]}, {"role": "tool", "tool_call_id": key, "content": reply}]


def _said(role, words):
    return {"role": role, "content": words}


def _request(order, reads=()):
    looks = [message for other in (*reads, order) for message in _call("get_order", other, "pending")]
    return [
        _said("user", f"Please cancel order FW-{order}."),
        *looks,
        *_call("cancel_order", order, "cancelled"),
        _said("assistant", f"Order FW-{order} is cancelled."),
    ]


def _session(messages):
    return {"session_id": "long", "reward": 1, "messages": [_said("system", "You are an order desk."), *messages]}


def requests(count, first=10_000):
    return _session([message for order in range(first, first + count) for message in _request(order)])


def reads(count, first=10_000):
    return _session(_request(first, range(first + 1, first + count)))


def writes(count, first=10_000):
    orders = range(first, first + count)
    asked = _said("user", f"Please cancel these orders: {', '.join(f'FW-{order}' for order in orders)}.")
    work = [message for order in orders for message in _call("cancel_order", order, "cancelled")]
    return _session([asked, *work, _said("assistant", "They are all cancelled.")])


SHAPES = {"requests": requests, "reads": reads, "writes": writes}
