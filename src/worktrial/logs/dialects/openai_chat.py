"""OpenAI chat, and the many formats that follow it: calls stand beside the content, and a result is a message."""

from worktrial.formats.record import Json, as_list
from worktrial.logs.dialects.utterance import Utterance, call, decoded, first, has_failed, result

NAME = "openai-chat"
BESIDE_THE_CONTENT = frozenset(
    {"tool_calls", "toolCalls", "function_call", "invalid_tool_calls", "additional_kwargs", "tool_results"}
)
_OF_A_PLAIN_REPLY = frozenset({"role", "content", "tool_calls", "refusal", "annotations", "audio", "function_call"})
_OF_A_PLAIN_CALL = frozenset({"id", "type", "function", "index"})
_OF_A_PLAIN_RESULT = frozenset({"role", "content", "tool_call_id", "name"})


def read(part: dict[str, Json]) -> list[Utterance] | None:
    """OpenTelemetry's conventions, LangChain's standard blocks and pi make parts of the same calls."""
    kind = part.get("type")
    if kind in ("tool_call", "toolCall", "invalid_tool_call", "server_tool_call"):
        return [_call(part)]
    if kind == "refusal":
        return [Utterance("text", part.get("refusal") or "")]
    return None


def calls_of(message: dict[str, Json]) -> list[Utterance]:
    listed = first(message, "tool_calls", "toolCalls") or []
    # LangChain sets apart the calls whose arguments it could not parse, and keeps the provider's own copy too.
    entries = [*as_list(decoded(listed)), *(message.get("invalid_tool_calls") or ())]
    if not entries and message.get("function_call"):
        entries = [message["function_call"]]
    if not entries and isinstance(kept := message.get("additional_kwargs"), dict):
        return calls_of(kept)
    return list(map(_call, entries))


def plain_calls(message: dict[str, Json]) -> list[tuple[str, str, str]]:
    """Each call's id, name and arguments, where the message is just as OpenAI writes it. Otherwise none."""
    entries = message.get("tool_calls")
    if type(entries) is not list or not _OF_A_PLAIN_REPLY.issuperset(message) or message.get("refusal") is not None:
        return []
    calls = []
    for entry in entries:
        if type(entry) is not dict or not _OF_A_PLAIN_CALL.issuperset(entry):
            return []
        call_id, function = entry.get("id"), entry.get("function")
        if type(call_id) is not str or type(function) is not dict:
            return []
        name, arguments = function.get("name"), function.get("arguments")
        if type(name) is not str or type(arguments) is not str or not (call_id and name and arguments):
            return []
        calls.append((call_id, name, arguments))
    return calls


def is_plain_result(message: dict[str, Json]) -> bool:
    """Of a tool's message with text: it answers one call by its id, and has no flag of failure."""
    call_id, name = message.get("tool_call_id"), message.get("name", "")
    is_named = type(call_id) is str and call_id != "" and type(name) is str
    return is_named and _OF_A_PLAIN_RESULT.issuperset(message) and '"isError"' not in message["content"]


def results_of(message: dict[str, Json], content: Json) -> list[Utterance]:
    """A message of the role `tool`. SWE-agent's answers several calls."""
    error = message.get("error")
    if content in (None, "") and error:
        content = error.get("message") if isinstance(error, dict) else error
    ids = message.get("tool_call_ids") or [first(message, "tool_call_id", "toolCallId", "tool_id", "id")]
    return [result(call_id, content, message.get("name"), failed=has_failed(message)) for call_id in ids]


def listed_results(message: dict[str, Json]) -> list[Utterance]:
    """Datadog lists results beside the content, as it does calls."""
    listed = message.get("tool_results") or ()
    return [result(one.get("tool_id") or None, one.get("result"), one.get("name")) for one in listed]


def _call(entry: dict[str, Json]) -> Utterance:
    entry = entry.get("tool_call", entry)
    call_id = first(entry, "call_id", "toolCallId", "tool_id", "id")
    if isinstance(custom := entry.get("custom"), dict):  # A custom tool takes free text.
        return call(call_id, custom.get("name"), {"input": custom.get("input")})
    function = entry["function"] if isinstance(entry.get("function"), dict) else entry
    name = first(function, "name", "toolName", "function")
    return call(call_id, name, first(function, "arguments", "args", "input"))
