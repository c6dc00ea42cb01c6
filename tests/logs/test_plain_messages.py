"""The short way for OpenAI chat's plainest messages gives what the long way does."""

import random

from worktrial.logs.dialects.transcript import transcript_of

TEXTS = [None, "", "Hello", "Error: no", '{"isError": true}', '[{"type": "text", "text": "Hi"}]', '[{"id": 1}]']
IDS = ["a", "a", "b", "", None, 7]


def drawn_call(draw):
    arguments = draw.choice(['{"id": 1}', '{"id": 1}', "", "[", None, {"id": 2}])
    return {"id": draw.choice(IDS), "type": "function", "function": {"name": "look", "arguments": arguments}}


def drawn_message(draw):
    message = {"role": draw.choice(["assistant", "tool", "system"]), "content": draw.choice(TEXTS)}
    if message["role"] == "assistant":
        message["tool_calls"] = [drawn_call(draw) for _ in range(draw.randrange(3))]
        message |= draw.choice([{}, {}, {"refusal": None, "annotations": []}, {"refusal": "No."}])
    elif message["role"] == "tool":
        message["tool_call_id"] = draw.choice(IDS)
        message |= draw.choice([{}, {"name": "look"}, {"name": None}, {"status": "error"}])
    return message


def test_a_key_that_means_nothing_changes_no_reading():
    draw = random.Random(0)
    for _ in range(2000):
        messages = [drawn_message(draw) for _ in range(5)]
        short, long = transcript_of(messages), transcript_of([message | {"shard": 1} for message in messages])
        assert (short.messages, short.system, short.unread) == (long.messages, long.system, long.unread), messages
