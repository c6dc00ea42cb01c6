"""The plain values in a message: its text, files, times, counts and statuses."""

import mimetypes
from datetime import UTC, datetime

from worktrial.formats.record import MAX_DEPTH, Json, as_text, dumps, loads, too_deep
from worktrial.formats.session import Attachment

ROLES = {
    **dict.fromkeys(("user", "human", "customer"), "user"),
    **dict.fromkeys(("assistant", "ai", "model", "agent", "bot"), "assistant"),
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("tool", "function", "toolresult", "tool_result", "tool-response"), "tool"),
}
MEDIA = frozenset(
    {
        "image",
        "image_url",
        "input_image",
        "document",
        "file",
        "input_file",
        "input_audio",
        "audio",
        "video",
        "blob",
        "uri",
    }
)
_FAILURES = frozenset({"error", "errored", "failed", "failure", "denied", "declined", "timeout", "status_code_error"})
_OUTPUT_TOKENS = ("completion_tokens", "output_tokens", "outputTokens", "completionTokens")
_GEMINI_TOKENS = ("candidatesTokenCount", "candidates_token_count", "thoughtsTokenCount", "thoughts_token_count")
_USAGES = ("usage", "usage_metadata", "usageMetadata")


def text_of(content: Json) -> str:
    """The visible text of a message, without reasoning, pictures or tool blocks."""
    if isinstance(content, str):
        return content
    if isinstance(content, dict):
        return content["text"] if isinstance(content.get("text"), str) else ""
    return "\n".join(filter(None, map(text_of, content))) if isinstance(content, list) else ""


def attachments_of(content: Json) -> tuple[Attachment, ...]:
    """The pictures and documents among a message's blocks."""
    if not isinstance(content, list):
        return ()
    blocks = [block for block in content if isinstance(block, dict) and block.get("type") in MEDIA]
    return tuple(_attachment(block, number) for number, block in enumerate(blocks, 1))


def _attachment(block: dict[str, Json], number: int) -> Attachment:
    inner = block.get("source") or block.get(block["type"]) or block.get("image_url")
    fields = block | (inner if isinstance(inner, dict) else {"url": inner or block.get("url")})
    media = fields.get("media_type") or fields.get("mimeType") or fields.get("mime_type") or ""
    media = media or fields.get("mediaType") or fields.get("contentType") or ""
    data = fields.get("data") or fields.get("file_data") or fields.get("base64") or fields.get("url")
    if block["type"] == "blob":
        data = block.get("content")
    if isinstance(data, str) and data.startswith("data:"):
        head, _, data = data.partition(",")
        media = head[5:].partition(";")[0]
    elif (
        not isinstance(data, str)
        or (data is fields.get("url") and not _is_bare_image(block))
        or (data.startswith(("http://", "https://")) and fields.get("type") != "text")
    ):
        data = None
    name = (
        fields.get("filename") or fields.get("title") or f"attachment-{number}{mimetypes.guess_extension(media) or ''}"
    )
    if data is not None and fields.get("type") == "text":
        return Attachment(str(name), data=data.encode())
    return Attachment(str(name), encoded=data)


def _is_bare_image(block: dict[str, Json]) -> bool:
    """The AI SDK's `image` is base64 or an address."""
    return isinstance(image := block.get("image"), str) and ":" not in image[:12]


def seconds_between(start: datetime | None, end: datetime | None) -> float | None:
    return max(0.0, (end - start).total_seconds()) if start and end else None


def result_text(content: Json) -> str:
    if type(content) is str:
        return content
    if isinstance(content, list) and content and all(map(_is_block, content)):
        return text_of(content) or dumps(content)
    return "" if content is None else as_text(content)


def _is_block(value: Json) -> bool:
    """A tool's own records may have a `type` and a `text` too."""
    return (
        isinstance(value, dict)
        and "type" in value
        and ("text" not in value or str(value["type"]).lower().endswith("text"))
    )


def is_failure(status: Json) -> bool:
    """A status field, as a word or as an HTTP code."""
    word = str(status).strip().lower()
    return word in _FAILURES or (len(word) == 3 and word.isdigit() and "400" <= word < "600")


def success_of(label: Json) -> bool | None:
    """Only a full reward is a success. Raises ValueError for a label that could mean either."""
    if label is None or label == "":
        return None
    word = str(label).strip().lower()
    if word in ("true", "yes", "pass", "passed", "success", "false", "no", "fail", "failed", "failure"):
        return word in ("true", "yes", "pass", "passed", "success")
    try:
        if (number := float(word)) <= 1:
            return number == 1
    except ValueError:
        pass
    raise ValueError(f'cannot tell whether "{word[:40]}" is a success; say so under [logs.success] in worktrial.toml')


def moment_of(stamp: Json) -> datetime | None:
    """A timestamp, as ISO text or as seconds or milliseconds since 1970. One with no zone is taken for UTC."""
    if stamp is None:
        return None
    try:
        if isinstance(stamp, int | float):
            return datetime.fromtimestamp(stamp / 1000 if stamp > 1e11 else stamp, UTC)
        moment = datetime.fromisoformat(stamp)
    except (TypeError, ValueError, OverflowError, OSError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def output_tokens_of(holders: list[Json]) -> int | None:
    """The sum over the objects that carry a `usage`; None where none does."""
    usages = [holder[key] for holder in holders for key in _USAGES if key in holder]
    known = [count for count in map(tokens_in, usages) if count is not None]
    return sum(known) if known else None


def tokens_in(usage: Json) -> int | None:
    """Output tokens. Gemini counts its thinking apart, and the others within."""
    if not isinstance(usage, dict):
        return None
    for key in _OUTPUT_TOKENS:
        if usage.get(key) is not None:
            return count_of(usage[key])
    counts = [count_of(usage[key]) or 0 for key in _GEMINI_TOKENS if usage.get(key) is not None]
    return sum(counts) if counts else None


def count_of(value: Json) -> int | None:
    """An export may write 12 as 12.0 or as "12"."""
    if value is None or type(value) is int:
        return value
    try:
        return int(float(value))
    except (TypeError, ValueError, OverflowError):
        return None


def arguments_of(arguments: Json) -> dict[str, Json] | None:
    if arguments is None or arguments == "":
        return {}
    try:
        value = loads(arguments) if isinstance(arguments, str) else arguments
    except ValueError:
        return None
    if not isinstance(value, dict):
        return None
    shallow = isinstance(arguments, str) and (
        len(arguments) < 2 * MAX_DEPTH or arguments.count("{") + arguments.count("[") < MAX_DEPTH
    )
    return value if shallow or not too_deep(value) else None
