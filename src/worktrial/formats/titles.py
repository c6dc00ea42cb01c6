"""A task in a few words, for tables in which its id says nothing."""

import re
from textwrap import shorten

from worktrial.formats.checks import HandoffCheck, WriteCheck
from worktrial.formats.state import SaysCheck
from worktrial.formats.task import Task

_WIDTH, _A_GREETING = 100, 11
_SENTENCE_END = re.compile(r"(?<=[.!?。！？])\s+|\n")
_SENDER = re.compile(r"\AFrom [^\n]*:\n")
_PARTICULAR = re.compile(r"\S*[\d@]\S*|(?<=\s)[A-Z]\w+")


def title_of(task: Task) -> str:
    """A mined task's is what it calls for, and its request without greeting or signature."""
    if task.title:
        return task.title
    request = _SENDER.sub("", task.prompt[:2000])
    if task.origin.kind != "mined":
        return _shortened(request)
    telling = " ".join(filter(_tells_something, _SENTENCE_END.split(request)))
    return _shortened(f"{_outcome(task)}: {telling or request}")


def _outcome(task: Task) -> str:
    tools = dict.fromkeys(check.tool for check in task.checks_of(WriteCheck) if not check.optional)
    if tools:
        return ", ".join(re.sub(r"[_.-]+", " ", tool) for tool in tools).capitalize()
    if any(check.because for check in task.checks_of(SaysCheck)):
        return "Refuse"
    if task.uses_files:
        return "Fix" if task.setting.repository else "Deliver"
    return "Hand over" if task.checks_of(HandoffCheck) else "Answer"


def _tells_something(sentence: str) -> bool:
    """Greetings and signatures are mostly names, ids and addresses."""
    rest = _PARTICULAR.sub("", sentence).strip()
    return len(sentence) > _A_GREETING and len(rest) > len(sentence) / 2


def _shortened(text: str) -> str:
    short = shorten(text, _WIDTH, placeholder="…")
    return short if len(short) > _WIDTH // 3 else " ".join(text.split())[:_WIDTH]  # A script with no spaces.
