"""Anthropic's Messages API, directly or through Bedrock or Vertex."""

from collections.abc import Sequence

from worktrial.formats.record import Json
from worktrial.formats.settings import ModelSettings
from worktrial.formats.tools import Tool
from worktrial.formats.trace import Usage
from worktrial.llm.messages import ModelTurn, ToolUse, Turn, UserTurn, in_form, sampling, streaming
from worktrial.llm.streams import whole_messages

PATH = "/v1/messages"
ROOM = 64_000
"""This API demands a limit, which covers thinking too, where the others default to all that the model can write."""
_CACHE = {"cache_control": {"type": "ephemeral"}}


def request(settings: ModelSettings, system: str, turns: Sequence[Turn], tools: Sequence[Tool]) -> dict[str, Json]:
    messages: list[Json] = []
    for turn in turns:
        if isinstance(turn, UserTurn):
            images = [
                {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": i}}
                for i in turn.encoded_images
            ]
            messages.append({"role": "user", "content": [*images, {"type": "text", "text": turn.text}]})
        elif isinstance(turn, ModelTurn):
            if turn.raw:  # The API refuses an empty turn, even its own.
                messages.append({"role": "assistant", "content": turn.raw})
        else:
            results = [
                {"type": "tool_result", "tool_use_id": r.id, "content": r.text or "(no output)", "is_error": r.error}
                for r in turn
            ]
            messages.append({"role": "user", "content": results})
    # Two cache marks: after the part that all trials share, and at the end of this conversation so far.
    messages[-1]["content"][-1] |= _CACHE
    body: dict[str, Json] = {"model": settings.model, "max_tokens": ROOM, "messages": messages, **streaming(settings)}
    if system:
        body["system"] = [{"type": "text", "text": system, **_CACHE}]
    if tools:
        body["tools"] = in_form(tools, _tool)
    return body | sampling(settings, "max_tokens")


def _tool(tool: Tool) -> Json:
    return {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}


def response(body: Json) -> ModelTurn:
    blocks = [block for block in body["content"] if block["type"] != "text" or block["text"].strip()]
    calls = tuple(ToolUse(b["id"], b["name"], b.get("input")) for b in blocks if b["type"] == "tool_use")
    text = "\n".join(block["text"] for block in blocks if block["type"] == "text")
    reason = body.get("stop_reason")
    if not (blocks or reason):
        raise ValueError("the reply has neither content nor an ending")
    overflowed = reason == "model_context_window_exceeded"
    return ModelTurn(
        text,
        calls,
        blocks,
        usage(body.get("usage")),
        body.get("model") or "",
        cut_short=overflowed or reason == "max_tokens",
        overflowed=overflowed,
        refusal=_refusal(body.get("stop_details") or {}) if reason == "refusal" else None,
    )


def whole(events: Sequence[Json]) -> Json:
    return whole_messages(events)


def _refusal(details: dict[str, Json]) -> str:
    return ": ".join(filter(None, [details.get("category"), details.get("explanation")])) or "no reason was given"


def usage(counts: Json) -> Usage | None:
    if not counts:
        return None
    # Anthropic's input_tokens leaves out cached input; OpenAI's includes it.
    cached, written = counts.get("cache_read_input_tokens") or 0, counts.get("cache_creation_input_tokens") or 0
    return Usage(
        input_tokens=(counts.get("input_tokens") or 0) + cached + written,
        cached_tokens=cached,
        cache_write_tokens=written,
        output_tokens=counts.get("output_tokens") or 0,
    )
