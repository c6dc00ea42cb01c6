"""From a message, or from whatever a tracing library recorded of a model's input or output, to utterances."""

import re
from collections.abc import Iterator

from worktrial.formats.record import Json, as_list, as_text
from worktrial.logs.dialects import ai_sdk, anthropic, converse, gemini, langchain, openai_chat, responses
from worktrial.logs.dialects.streams import assembled
from worktrial.logs.dialects.utterance import Utterance, decoded, first, has_failed, object_in, result
from worktrial.logs.messages import MEDIA, ROLES, attachments_of, text_of

_DIALECTS = (anthropic, openai_chat, ai_sdk, converse, gemini, responses)
_CONTENT = ("content", "parts", "contents", "text", "refusal")
_LISTS = ("messages", "contents", "choices", "candidates", "generations", "output", "input")
_HOLDERS = (*_LISTS, "message", "content", "parts", "prompt", "completion", "text", "query", "question")
_SYSTEM = ("system", "system_prompt", "instructions", "systemInstruction", "system_instruction")
_TEXTS = ("text", "input_text", "output_text")
_OF_A_CALL = re.compile(r"tool|function|call|action", re.IGNORECASE)
_DEEPEST = 12


def utterances(payload: Json, role: str) -> list[Utterance]:
    """`role` is whose words a bare text is. A reply that is only data, such as a structured answer, stays as text."""
    value = decoded(payload)
    if role == "assistant" and isinstance(value, list):
        value = assembled(value) or value
    found = list(_walk(value, role, 0))
    if not found and role == "assistant" and isinstance(value, dict) and value and "role" not in value:
        return [] if value.keys() & {*_LISTS, "content"} else [Utterance(role, as_text(value))]
    return found


def of_message(message: Json) -> list[Utterance]:
    """One member of a conversation's list. Raises ValueError for what is no message."""
    if not isinstance(message, dict):
        raise ValueError("a message has no role")
    if "role" not in message:
        message = langchain.unwrapped(message) or message
    word = message.get("role") or ("user" if "parts" in message else None)  # Gemini lets the user go unnamed.
    if not isinstance(word, str) or message.get("type") == "additional_tools":
        if (items := _part(message)) is None:
            raise ValueError(f"a message has no role; it has {_keys(message)}")
        return items
    if (role := ROLES.get(word) or ROLES.get(word.strip().lower())) is None:
        raise ValueError(f'unknown role "{word}"')
    return _message(message, role, 0) or _unread_message(message, role)


def is_message(value: Json) -> bool:
    if not isinstance(value, dict):
        return False
    if "role" in value:
        return "content" in value or "parts" in value or "tool_calls" in value or "text" in value
    if "call_id" in value or value.get("type") == "reasoning":
        return str(value.get("type")).endswith(("_call", "_call_output", "reasoning"))
    return "type" in value and langchain.unwrapped(value) is not None


def dialect_of(messages: list[Json]) -> str | None:
    """By the first part that only one dialect has."""
    for message in messages:
        if "role" not in message and "type" in message:
            return langchain.NAME if langchain.unwrapped(message) else responses.NAME
        parts = message.get("parts") or message.get("content")
        for part in parts if type(parts) is list else ():
            if isinstance(part, dict) and part.get("type") not in _TEXTS:
                for dialect in _DIALECTS:
                    if dialect.read(part) is not None:
                        return str(dialect.NAME)
    return None


def system_of(request: dict[str, Json]) -> str:
    """Gemini's SDK gives its instruction the role `user`."""
    given = first(request, *_SYSTEM) or first(object_in(request.get("config")), *_SYSTEM)
    if given is None or type(given) is str:
        return given or ""
    return "\n".join(said.content for said in _walk(given, "system", 1) if said.kind in ("system", "user"))


def offered_by(request: dict[str, Json]) -> Json:
    """The definitions of the tools in a request."""
    held = first(request, "tools", "functions")
    return held or object_in(first(request, "config", "toolConfig")).get("tools")


def tool_output(output: Json) -> Utterance:
    """What a tool's span recorded, without the message or the blocks that a framework wrapped it in."""
    value = decoded(output)
    if not isinstance(value, dict | str):
        return result(None, output)
    if isinstance(value, dict):
        message = langchain.unwrapped(value) or value
        if "content" in message and ("tool_call_id" in message or message.get("role") == "tool"):
            return openai_chat.results_of(message, message["content"])[0]
        if (
            "content" in value
            and value.keys() <= {"content", "artifact", "status", "name", "type", "id"}
            and "id" not in value
        ):
            return result(None, value["content"], failed=has_failed(value))
        if "toolUseId" in value and (answer := converse.read({"toolResult": value})):
            return answer[0]
    return result(None, value)


def _walk(value: Json, role: str, depth: int) -> Iterator[Utterance]:
    if isinstance(value, str):
        if blocks := parts_in(value):
            yield from _message({"content": blocks}, role, depth)
        elif value:
            yield Utterance(role, value)
    elif isinstance(value, list) and depth < _DEEPEST:
        if len(value) == 2 and value[0] in ("user", "human", "assistant", "ai", "system"):  # LangChain takes pairs.
            value, role = value[1:], ROLES[value[0]]
        for item in value:
            yield from _walk(item, role, depth + 1)
    elif isinstance(value, dict) and depth < _DEEPEST:
        if "role" not in value:
            value = langchain.unwrapped(value) or object_in(value.get("lc") and value.get("kwargs")) or value
        word = value.get("role") or ("content" in value and value.get("type") != "tool_result" and value.get("type"))
        if speaker := ROLES.get(str(word).lower()):
            yield from _message(value, speaker, depth)
        elif (parts := _part(value)) is not None:
            yield from _spoken(parts, role)
        else:
            yield from _envelope(value, role, depth)


def _envelope(value: dict[str, Json], role: str, depth: int) -> Iterator[Utterance]:
    if system := system_of(value):
        yield Utterance("system", system)
    if tools := offered_by(value):
        yield Utterance("tools", tools)
    if "tool_calls" in value or "toolCalls" in value:
        yield from _message(value, role, depth)
    elif key := next((key for key in _HOLDERS if value.get(key)), None):
        alternatives = key in ("choices", "candidates")
        yield from _walk(value[key][:1] if alternatives else value[key], role, depth + 1)


def _message(message: dict[str, Json], role: str, depth: int) -> list[Utterance]:
    # The AI SDK's version 4 has both, and only the parts hold the calls.
    content = message.get("parts") or first(message, *_CONTENT)
    if role == "tool":
        return _results(message, content)
    parts = _parts(content, depth)
    if not openai_chat.BESIDE_THE_CONTENT.isdisjoint(message):
        # LangChain lists again the calls that stand in the content.
        inside = {part.id for part in parts if part.kind == "call"}
        parts += [call for call in openai_chat.calls_of(message) if call.id not in inside and None not in inside]
        parts += openai_chat.listed_results(message)
    if message.get("toolInvocations") and not message.get("parts"):
        made = [said for one in message["toolInvocations"] for said in ai_sdk.invocation(one, one.get("toolName"))]
        parts = made + parts
    if files := message.get("experimental_attachments"):
        parts += [Utterance("file", one | {"type": "file", "filename": one.get("name")}) for one in files]
    if role == "assistant" and all(part.kind == "text" for part in parts):
        parts += _unread_calls(message)
    return _spoken(parts, role)


def _results(message: dict[str, Json], content: Json) -> list[Utterance]:
    if isinstance(content, dict) and content.get("type") == "function":  # LangChain lists its tools so.
        return [Utterance("tools", [content])]
    if "tool_messages" in message:
        return [said for inner in message["tool_messages"] for said in _results(inner, inner.get("content"))]
    if message.get("tool_results"):
        return openai_chat.listed_results(message)
    blocks = parts_in(content) if type(content) is str else as_list(content)
    read = [_part(block) for block in blocks if isinstance(block, dict)]
    inside = [said for parts in read for said in parts or () if said.kind == "result"]
    if inside or (read and all(parts == [] for parts in read)):
        return inside
    return openai_chat.results_of(message, content)


def _parts(content: Json, depth: int) -> list[Utterance]:
    if type(content) is str:
        if not (blocks := parts_in(content)):
            return [Utterance("text", content)]
        content = blocks
    parts: list[Utterance] = []
    for block in as_list(content):
        if isinstance(block, str | int | float):
            parts.append(Utterance("text", as_text(block)))
        elif isinstance(block, dict) and (read := _part(block)) is not None:
            parts += read
        elif isinstance(block, dict) and _OF_A_CALL.search(_kind_of(block)):
            parts.append(Utterance("unread", f"a part of an unknown kind ({_kind_of(block)})"))
        else:
            parts += _walk(block, "text", depth + 1)
    return parts


def _part(part: dict[str, Json]) -> list[Utterance] | None:
    """None for what no dialect knows."""
    kind = part.get("type")
    if kind in _TEXTS:
        return [Utterance("text", text_of(part.get("text") or part.get("content")))]
    if kind == "reasoning" or part.get("thought"):
        return []
    if isinstance(kind, str) and kind in MEDIA:
        return [Utterance("file", part)]
    for dialect in _DIALECTS:
        if (read := dialect.read(part)) is not None:
            return list(read)
    return None


def _spoken(parts: list[Utterance], role: str) -> list[Utterance]:
    """A message's texts as one, before its calls. An agent's result starts another, and a user's comes first."""
    if len(parts) == 1 and parts[0].kind == "text":
        return [Utterance(role, parts[0].content)] if parts[0].content else []
    said: list[Utterance] = []
    run: list[Utterance] = []
    for part in parts:
        if part.kind != "result":
            run.append(part)
            continue
        if role == "assistant" or any(made.kind == "call" for made in run):
            said, run = said + _joined(run, role), []
        said.append(part)
    return said + _joined(run, role)


def _joined(parts: list[Utterance], role: str) -> list[Utterance]:
    text = "\n".join(part.content for part in parts if part.kind == "text" and part.content)
    attached = attachments_of([part.content for part in parts if part.kind == "file" and role == "user"])
    others = [part for part in parts if part.kind not in ("text", "file")]
    return [Utterance(role, text, attached=attached), *others] if text or attached else others


def parts_in(text: str) -> list[Json]:
    """Parts that were written as JSON text, as Strands and some tracers do."""
    if not text.startswith('[{"'):
        return []
    blocks = decoded(text)
    return blocks if isinstance(blocks, list) and all(map(_is_part, blocks)) else []


def _is_part(block: Json) -> bool:
    if not isinstance(block, dict):
        return False
    if "type" not in block:
        return len(block) == 1 and block.keys() <= converse.KEYS
    return block["type"] in (
        *("text", "thinking", "reasoning", "tool_use", "tool_call", "tool-call", "function_call", "toolCall"),
        *("tool_result", "tool_call_response", "tool-result", "function_call_output"),
    )


def _unread_calls(message: dict[str, Json]) -> list[Utterance]:
    """A list of records under a key such as `actions` or `function_calls`."""
    for key, value in message.items():
        if isinstance(value, list | dict) and _OF_A_CALL.search(key) and key != "tools":
            records = [one for one in as_list(value) if isinstance(one, dict)]
            if any(one.keys() & {"args", "arguments", "input", "parameters"} for one in records):
                return [Utterance("unread", f'calls under the unknown key "{key}"')]
    return []


def _unread_message(message: dict[str, Json], role: str) -> list[Utterance]:
    content = message.get("parts") or first(message, *_CONTENT)
    if role != "user" or content in ("", []):
        return []
    if content is None and (len(message) == 1 or not message.keys().isdisjoint(_CONTENT)):
        return []
    unknown = as_list(content)[0] if content else message
    if not isinstance(unknown, dict) or _part(unknown) is not None or unknown.get("text") == "":
        return []
    return [Utterance("unread", f"a user's message of an unknown shape ({_keys(unknown)})")]


def _kind_of(block: dict[str, Json]) -> str:
    return str(block.get("type") or block.get("kind") or block.get("part_kind") or "")[:40] or _keys(block)


def _keys(record: dict[str, Json]) -> str:
    return ", ".join([key[:40] for key, value in record.items() if value is not None][:8]) or "nothing"
