"""Find a session's turns, and cut it into task instances."""

import re
from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise
from operator import attrgetter

from worktrial.formats.session import STOP_MARKER, LoggedMessage, Session
from worktrial.language.interpreter import RULES
from worktrial.language.logged_turns import AwaitsAnswer, Corrects, OnlyContinues
from worktrial.language.user_words import IsOnlyCourtesy
from worktrial.mining.intake.local_tools import HARNESSES, changes_files

_LONG_PAUSE = timedelta(hours=1)
_LONGEST_COURTESY = 90
_MISTYPED_COMMAND = re.compile(r"/[a-z]*\s*")


def is_request(message: LoggedMessage) -> bool:
    if message.role != "user" or _MISTYPED_COMMAND.fullmatch(message.text):
        return False
    return len(message.text) > _LONGEST_COURTESY or not RULES.read(
        IsOnlyCourtesy(STOP_MARKER.sub("", message.text).strip())
    )


def lacks_turns(session: Session) -> str | None:
    if session.subagent:
        return "a sub-agent's session, whose requests no person made"
    messages = session.messages
    last_reply = next((n for n in reversed(range(len(messages))) if messages[n].role == "assistant"), 0)
    answered = [message for message in messages[:last_reply] if message.role == "user"]
    # A long message shows without a reading that it is no mere courtesy, so those are tried first.
    if any(is_request(message) for message in answered if len(message.text) > _LONGEST_COURTESY):
        return None
    if any(map(is_request, answered)):
        return None
    return "the agent never replied" if any(map(is_request, messages[last_reply:])) else "no request from a user"


def spans(session: Session, *, with_files: bool) -> list[tuple[int, int]]:
    """A conversation with a business agent is one task until a long pause. At a desk, each new request is one."""
    messages = session.messages
    at_desk = with_files or session.format in HARNESSES
    if not at_desk and not any(map(attrgetter("at"), messages)):
        return [(0, len(messages))]
    starts = [0]
    for index in range(1, len(messages)):
        message, before = messages[index], messages[index - 1]
        if message.role != "user" or before.role != "assistant":
            continue
        paused = message.at is not None and before.at is not None and message.at - before.at >= _LONG_PAUSE
        if (paused or at_desk) and _starts_afresh(message, messages[starts[-1] : index], session.format):
            starts.append(index)
    return list(pairwise([*starts, len(messages)]))


def _starts_afresh(message: LoggedMessage, so_far: Sequence[LoggedMessage], log_format: str) -> bool:
    carries_on = RULES.read(Corrects(message.text)) or RULES.read(OnlyContinues(message.text))
    if message.interrupts or carries_on or not is_request(message):
        return False
    changed = any(changes_files(call, log_format) for earlier in so_far for call in earlier.calls)
    answers = not changed and RULES.read(AwaitsAnswer(so_far[-1].text))
    return any(map(is_request, so_far)) and not answers
