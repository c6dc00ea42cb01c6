"""Chat completions, as OpenAI and every compatible server speak them."""

from collections.abc import Sequence
from uuid import uuid4

from worktrial.formats.record import Json, dumps, parsed
from worktrial.formats.settings import ModelSettings
from worktrial.formats.tools import Tool
from worktrial.formats.trace import Usage
from worktrial.llm.messages import ModelTurn, ToolUse, Turn, UserTurn, in_form, sampling
from worktrial.llm.streams import breakdown, whole_chat

PATH = "/chat/completions"
_REASONING = ("reasoning_content", "reasoning", "reasoning_details", "thinking_blocks", "extra_content")
_OUT_OF_CONTEXT = ("model_length", "model_context_window_exceeded")


def request(settings: ModelSettings, system: str, turns: Sequence[Turn], tools: Sequence[Tool]) -> dict[str, Json]:
    messages: list[Json] = [{"role": "system", "content": system}] if system else []
    for turn in turns:
        if isinstance(turn, UserTurn):
            images = [
                {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{i}"}} for i in turn.encoded_images
            ]
            messages.append(
                {"role": "user", "content": [*images, {"type": "text", "text": turn.text}] if images else turn.text}
            )
        elif isinstance(turn, ModelTurn):
            messages.append(turn.raw)
        else:
            for reply in turn:
                messages.append({"role": "tool", "tool_call_id": reply.id, "content": reply.text})
    body: dict[str, Json] = {"model": settings.model, "messages": messages}
    if tools:
        body["tools"] = in_form(tools, _tool)
    if settings.stream:  # Only when asked: several compatible servers parse tool calls worse in a stream.
        body |= {"stream": True, "stream_options": {"include_usage": True}}
    # OpenAI's reasoning models refuse max_tokens, and some compatible servers know nothing else.
    official = settings.provider == "azure" or settings.base_url is None
    return body | sampling(settings, "max_completion_tokens" if official else "max_tokens")


def _tool(tool: Tool) -> Json:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}


def response(body: Json) -> ModelTurn:
    choice = body["choices"][0]
    if breakdown(choice):
        raise ValueError("the provider broke off")
    message = choice["message"]
    content = message.get("content") or message.get("refusal") or ""
    text = content
    if not isinstance(content, str):
        text = "".join(part.get("text") or "" for part in content)
    entries = [{**e, "id": e.get("id") or f"call_{uuid4().hex[:12]}"} for e in message.get("tool_calls") or ()]
    calls = tuple(ToolUse(e["id"], str(e["function"]["name"]), e["function"].get("arguments")) for e in entries)
    raw = {"role": "assistant", "content": content} | {key: message[key] for key in _REASONING if message.get(key)}
    if calls:
        raw["content"] = content or None
        raw["tool_calls"] = [_passed_back(entry) for entry in entries]
    reason = choice.get("finish_reason")
    if not (text or calls or reason):
        raise ValueError("the reply has neither content nor an ending")
    return ModelTurn(
        text,
        calls,
        raw,
        usage(body.get("usage")),
        body.get("model") or "",
        cut_short=reason in ("length", *_OUT_OF_CONTEXT),
        overflowed=reason in _OUT_OF_CONTEXT,
        refusal=reason if reason == "content_filter" else None,
    )


def whole(events: Sequence[Json]) -> Json:
    return whole_chat(events)


def usage(counts: Json) -> Usage | None:
    if not counts:
        return None
    prompt, details = counts.get("prompt_tokens") or 0, counts.get("prompt_tokens_details") or {}
    cached = details.get("cached_tokens") or counts.get("prompt_cache_hit_tokens") or 0
    # xAI and Gemini bill reasoning as output, but count it only in the total.
    beyond_prompt = (counts.get("total_tokens") or 0) - prompt if prompt else 0
    return Usage(
        input_tokens=prompt,
        cached_tokens=cached,
        cache_write_tokens=cache_writes(details, prompt - cached),
        output_tokens=max(counts.get("completion_tokens") or 0, beyond_prompt),
    )


def cache_writes(details: dict[str, Json], uncached: int) -> int:
    """The count is unadjusted, so it may overlap what was read from the cache."""
    return max(0, min(int(details.get("cache_write_tokens") or 0), uncached))


def _passed_back(entry: dict[str, Json]) -> dict[str, Json]:
    """Servers that parse the history refuse arguments that are no JSON object, even their own model's."""
    arguments = entry["function"].get("arguments")
    if not (isinstance(arguments, str) and isinstance(parsed(arguments), dict)):
        arguments = dumps(arguments) if isinstance(arguments, dict) else "{}"
    passed = {**entry, "type": "function", "function": {"name": entry["function"]["name"], "arguments": arguments}}
    passed.pop("index", None)
    return passed
