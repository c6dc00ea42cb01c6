"""A conversation's list of messages, in any dialect, with each result given to the call that it answers."""

from itertools import starmap

from worktrial.formats.record import Json
from worktrial.formats.session import LoggedCall, LoggedMessage
from worktrial.logs.dialects.openai_chat import is_plain_result, plain_calls
from worktrial.logs.dialects.utterance import Utterance
from worktrial.logs.dialects.walking import of_message, parts_in
from worktrial.logs.messages import arguments_of

ORPHAN = "a tool's result whose call is not in the log"


class Transcript:
    def __init__(self) -> None:
        self.messages: list[LoggedMessage] = []
        self.system: list[str] = []
        self.definitions: list[Json] = []
        """The lists of tools that came in mid-conversation."""
        self.unread: str | None = None
        """The first thing that the messages hold and the transcript lacks."""
        self._open: list[tuple[Json, LoggedCall]] = []
        self._ids: list[Json] = []

    def add(self, message: Json) -> None:
        """Raises ValueError for what is no message."""
        if type(message) is dict and self._took_plain(message):
            return
        said = of_message(message)
        if "role" in message:
            self._take(said, None, by_user=message["role"] == "user")
        else:
            is_item = "call_id" in message
            self._take(said, self._open_reply() if is_item else None, by_user=False)

    def call(self, call_id: Json, name: Json, arguments: Json) -> LoggedCall:
        if not isinstance(name, str) or not name:
            raise ValueError("a tool call has no name")
        call = LoggedCall(name, arguments_of(arguments))
        self._open.append((call_id, call))
        self._ids.append(call_id)
        return call

    def answer(self, call_id: Json, result: str, error: bool, name: str = "") -> None:
        """Ids repeat in real logs, so a result goes to an open call of the latest message that has its id."""
        if len(self._open) == 1 and self._open[0][0] == call_id:
            index = 0
        elif waiting := self._waiting(call_id, name):
            latest = [id(call) for message in self.messages[-1:] for call in message.calls]
            index = next((n for n in waiting if id(self._open[n][1]) in latest), waiting[-1])
        else:
            if call_id not in self._ids:
                self.unread = self.unread or ORPHAN
            return
        _, call = self._open.pop(index)
        call.result, call.error = result, error or result.startswith("Error")

    def _took_plain(self, message: dict[str, Json]) -> bool:
        """Most messages are in OpenAI chat's plainest shapes, and the long way round takes three times as long."""
        role, text = message.get("role"), message.get("content")
        if type(text) is str and len(message) == 2 and (role == "user" or role == "assistant"):
            if text:
                self.messages.append(LoggedMessage(role, text, []))
            return True
        if not (text is None or (type(text) is str and not parts_in(text))):
            return False
        if role == "assistant" and (calls := plain_calls(message)):
            self.messages.append(LoggedMessage(role, text or "", list(starmap(self.call, calls))))
        elif role == "tool" and text and is_plain_result(message):
            self.answer(message["tool_call_id"], text, False, message.get("name", ""))
        elif role == "system" and text and len(message) == 2:
            self.system.append(text)
        else:
            return False
        return True

    def _waiting(self, call_id: Json, name: str) -> list[int]:
        """Gemini's calls may have no id, and their results then go by name."""
        if call_id is not None and (same := [n for n, (own, _) in enumerate(self._open) if own == call_id]):
            return same
        unnamed = [n for n, (own, _) in enumerate(self._open) if own is None or call_id is None]
        return [n for n in unnamed if self._open[n][1].name == name] or unnamed

    def _take(self, said: list[Utterance], current: LoggedMessage | None, *, by_user: bool) -> None:
        for kind, content, call_id, name, error, attached in said:
            if kind == "call":
                if current is None:
                    self.messages.append(current := LoggedMessage("user" if by_user else "assistant", ""))
                current.calls.append(self.call(call_id, name, content))
            elif kind == "result":
                self.answer(call_id, content, error, name)
                current = None
            elif kind in ("user", "assistant", "text"):
                current = LoggedMessage("user" if kind == "user" else "assistant", content, [], attached)
                self.messages.append(current)
            elif kind == "system":
                self.system.append(content)
            elif kind == "tools":
                self.definitions.append(content)
            elif kind == "unread":
                self.unread = self.unread or content

    def _open_reply(self) -> LoggedMessage | None:
        """The Responses API lists each call of one reply as an item of its own."""
        last = self.messages[-1] if self.messages else None
        is_open = last and last.role == "assistant" and all(call.result is None for call in last.calls)
        return last if is_open else None


def transcript_of(messages: Json) -> Transcript:
    if not isinstance(messages, list):
        raise ValueError("its messages are not a list")
    transcript = Transcript()
    for message in messages:
        transcript.add(message)
    return transcript
