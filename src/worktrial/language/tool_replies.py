"""What a tool's reply says went wrong."""

import re
from dataclasses import dataclass

from worktrial.formats.faults import FaultKind
from worktrial.formats.record import Json, parsed
from worktrial.language.cues import code_words
from worktrial.language.interpreter import AboutText
from worktrial.matching.words import shared, topics

_CODE = r"(?:error|status|http|code)\W{0,4}"
_KINDS: dict[FaultKind, re.Pattern[str]] = {
    "rate_limit": re.compile(rf"{_CODE}429\b|rate.?limit|too many requests|throttl|限流|频繁", re.IGNORECASE),
    "timeout": re.compile(r"time[d ]*out|deadline exceeded|超时", re.IGNORECASE),
    "expired_credentials": re.compile(r"(token|session|credentials?) (has |have |is )?expired|expired token", re.I),
    "server_error": re.compile(
        rf"{_CODE}50[0234]\b|internal (server )?error|(service|temporarily) unavailable|bad gateway"
        r"|connection (reset|refused|aborted)|try again later|系统繁忙|服务不可用",
        re.IGNORECASE,
    ),
}
_RETRY_AFTER = re.compile(r"retry\D{0,12}(\d{1,4})\b", re.IGNORECASE)
_ERROR = re.compile(
    r"(?i)\W*((err|erro[re]?|erreur|fehler|fout)\b|e-?[45]\d\d\b|failed to\b|traceback|错误|(\w+\.)*\w*(error|exception)\s*[:(]|(http\S*|status( code)?)?\W{0,2}[45]\d\d\W+[a-z])"
)
_FLAGS = frozenset({"ok", "success", "succeeded", "successful", "accepted"})
_ERROR_KEYS = frozenset(
    {"error", "errors", "iserror", "errorcode", "errormessage", "errormessages", "exception", "fehler", "erreur", "err"}
)
_CODE_KEYS = frozenset({"status", "statuscode", "code", "httpstatus", "httpcode", "httpstatuscode"})
_STATE_KEYS = frozenset({"status", "result", "outcome", "state", "estado", "statut", "ergebnis"})
_WORDS_KEYS = frozenset({"message", "msg", "detail", "details", "text", "reason"})
_LONGEST_PLAIN_REFUSAL = 300


@dataclass(frozen=True)
class IsRefusal(AboutText[bool]):
    """Does the reply say that the call failed?"""

    write: str | None = None
    """The name and arguments of the call, where it is a write. A read may well show a record whose status is "failed"."""

    def by_rules(self) -> bool:
        return self._refuses(parsed(self.text))

    def _refuses(self, reply: Json) -> bool:
        if isinstance(reply, str):
            return bool(_ERROR.match(reply)) or self._in_plain_words(reply)
        if not isinstance(reply, dict):
            return False
        fields = {re.sub("[_-]", "", key.lower()): value for key, value in reply.items()}
        for key, value in fields.items():
            is_bad_code = (
                key in _CODE_KEYS and bool(re.fullmatch(r"[45]\d\d", str(value))) and (self.write or len(fields) < 5)
            )
            if (key in _FLAGS and value is False) or (key in _ERROR_KEYS and value) or is_bad_code:
                return True
            if key in _STATE_KEYS and isinstance(value, str) and (value == "error" or self._in_plain_words(value)):
                return True
        if isinstance(content := fields.get("content"), list) and fields.keys() <= {
            "content",
            "iserror",
        }:  # MCP's envelope.
            return any(self._refuses(parsed(str(part.get("text", "")))) for part in content if isinstance(part, dict))
        return bool(fields) and fields.keys() <= _WORDS_KEYS and any(map(self._refuses, fields.values()))

    def _in_plain_words(self, reply: str) -> bool:
        if self.write is None or len(reply) > _LONGEST_PLAIN_REFUSAL:
            return False
        words = code_words(re.split(r"(?<=[.!。])\s", reply)[0])
        found = words.find("bad_input")
        if found is None or (words.has("done") and not words.has("negation")):
            return False
        # "Rejected" is success to `reject_claim`, and a reply may echo the agent's own note.
        return (
            not shared(topics(found[0]) or {found[0]}, topics(self.write.replace("_", " ")))
            and found[0] not in self.write.lower()
        )


class PassingFault(AboutText[FaultKind | None]):
    """Which fault that a retry may cure does this error tell of, if any?"""

    def by_rules(self) -> FaultKind | None:
        return next((kind for kind, pattern in _KINDS.items() if pattern.search(self.text[:500])), None)


class SecondsToWait(AboutText[float | None]):
    """How long does this error say to wait before a retry?"""

    def by_rules(self) -> float | None:
        told = _RETRY_AFTER.search(self.text)
        return float(told[1]) if told else None
