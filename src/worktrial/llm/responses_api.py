"""OpenAI's Responses API, with nothing stored on the provider's side."""

from collections.abc import Sequence

from worktrial.formats.record import Json
from worktrial.formats.settings import ModelSettings
from worktrial.formats.tools import Tool
from worktrial.formats.trace import Usage
from worktrial.llm.chat_api import cache_writes
from worktrial.llm.messages import ModelTurn, ToolUse, Turn, UserTurn, in_form, sampling, streaming
from worktrial.llm.streams import whole_responses

PATH = "/responses"


def request(settings: ModelSettings, system: str, turns: Sequence[Turn], tools: Sequence[Tool]) -> dict[str, Json]:
    items: list[Json] = []
    for turn in turns:
        if isinstance(turn, UserTurn):
            images = [
                {"type": "input_image", "image_url": f"data:image/png;base64,{i}", "detail": "auto"}
                for i in turn.encoded_images
            ]
            items.append(
                {
                    "role": "user",
                    "content": [*images, {"type": "input_text", "text": turn.text}] if images else turn.text,
                }
            )
        elif isinstance(turn, ModelTurn):
            items += turn.raw
        else:
            items += [{"type": "function_call_output", "call_id": reply.id, "output": reply.text} for reply in turn]
    body: dict[str, Json] = {"model": settings.model, "input": items, "store": False, **streaming(settings)}
    if (
        not settings.model.startswith(("gpt-3", "gpt-4", "ft:gpt-3", "ft:gpt-4")) and "chat" not in settings.model
    ):  # Models that do not reason refuse this.
        body["include"] = ["reasoning.encrypted_content"]
    if system:
        body["instructions"] = system
    if tools:
        body["tools"] = in_form(tools, _tool)
    return body | sampling(settings, "max_output_tokens")


def _tool(tool: Tool) -> Json:
    return {
        "type": "function",
        "name": tool.name,
        "description": tool.description,
        "parameters": tool.parameters,
        "strict": False,  # Strict is the default here, and it would make every optional argument required.
    }


def response(body: Json) -> ModelTurn:
    output, status = body["output"], body.get("status")
    if status not in ("completed", "incomplete") and (status or not output):
        raise ValueError("the response did not end")
    messages = [item for item in output if item["type"] == "message"]
    calls = [ToolUse(i["call_id"], i["name"], i.get("arguments")) for i in output if i["type"] == "function_call"]
    answers = [message for message in messages if message.get("phase") != "commentary"] or messages
    # With nothing stored, a reasoning item can be passed back only with its content, and never as the last item.
    raw = [i for i in output if i["type"] != "reasoning" or (i.get("encrypted_content") or i.get("content"))]
    is_filtered = (body.get("incomplete_details") or {}).get("reason") == "content_filter"
    return ModelTurn(
        _text(answers),
        tuple(calls),
        raw if messages or calls else [],
        usage(body.get("usage")),
        body.get("model") or "",
        cut_short=status == "incomplete" and not is_filtered,
        refusal="content_filter" if is_filtered else None,
        commentary=_text([message for message in messages if message not in answers]),
    )


def whole(events: Sequence[Json]) -> Json:
    return whole_responses(events)


def _text(messages: Sequence[Json]) -> str:
    texts = []
    for message in messages:
        texts.append("".join(part.get("text") or part.get("refusal") or "" for part in message["content"]))
    return "\n\n".join(filter(None, texts))


def usage(counts: Json) -> Usage | None:
    if not counts:
        return None
    given, details = counts.get("input_tokens") or 0, counts.get("input_tokens_details") or {}
    cached = details.get("cached_tokens") or 0
    return Usage(
        input_tokens=given,
        cached_tokens=cached,
        cache_write_tokens=cache_writes(details, given - cached),
        output_tokens=counts.get("output_tokens") or 0,
    )
