"""Where the logged agent picked among the user's own things, such as cards, and the user never spoke of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from worktrial.backends.replay import subjects
from worktrial.formats.people import Line
from worktrial.formats.record import Json, parsed
from worktrial.formats.session import LoggedCall, Session
from worktrial.language.interpreter import Interpreter
from worktrial.language.logged_turns import SpeaksOf
from worktrial.language.sameness import ShareATopic
from worktrial.language.tools import name_words
from worktrial.matching.dates import share_a_day
from worktrial.matching.values import is_identifier, objects
from worktrial.matching.words import mentions
from worktrial.mining.tools.deployment import Deployment


@dataclass(frozen=True)
class Pick:
    argument: str
    line: Line
    """Another agent may ask, and gets the same pick."""
    evident: bool
    """It stands in the changed record, like the card that paid for an order."""
    offered: bool
    """It is from a catalogue, or the agent told the user its price, so not just any other would have done."""


def unspoken_picks(session: Session, deployment: Deployment, said: str, interpreter: Interpreter) -> list[Pick]:
    reads, writes = deployment.effective(session, "read"), deployment.effective(session, "write")
    changed = {name for call in writes for name in subjects(call.arguments or {})}
    records = [call.result or "" for call in reads if subjects(call.arguments or {}) & changed]
    told = "\n".join(message.text for message in session.messages if message.role == "assistant")
    picks = []
    for argument, values in _picked(writes, deployment).items():
        about = " ".join(word for word in name_words(argument) if word not in ("id", "new")) or argument
        value = min(values)
        spoken_of = any(interpreter.read(SpeaksOf(said, word)) for word in [about, *name_words(value)])
        # Where the user named the thing, as "the keyboard" names an item, finding its id is the agent's work.
        described = any(interpreter.read(ShareATopic(name, said)) for name in _names_of(value, reads))
        described = described or _has_a_figure_of(value, reads, said) or _has_the_day_of(value, reads, said)
        if len(values) == 1 and not (spoken_of or described or mentions(said, value)):
            line = Line(say=f"For the {about}, use {value}.", kind="if_asked")
            evident = any(mentions(record, value) for record in records)
            is_own = any(subjects(call.arguments or {}) and mentions(call.result or "", value) for call in reads)
            picks.append(Pick(argument, line, evident, not is_own or _has_a_figure_of(value, reads, told)))
    return picks


def _picked(writes: Sequence[LoggedCall], deployment: Deployment) -> dict[str, set[str]]:
    """The ids in each write beyond its first. Those of records that can be looked up are the task itself."""
    reads = [tool for tool in deployment.tools.values() if tool.kind == "read"]
    looked_up = {key for tool in reads for key in tool.parameters.get("properties", ())}
    picked: dict[str, set[str]] = {}
    for call in writes:
        ids = [(key, value) for key, value in (call.arguments or {}).items() if is_identifier(key, value)]
        for key, value in ids[1:]:
            if key not in looked_up and key not in deployment.tools[call.name].free_text:
                picked.setdefault(key, set()).add(str(value))
    return picked


def _has_a_figure_of(value: str, reads: Sequence[LoggedCall], text: str) -> bool:
    return not _figures_of(value, reads).isdisjoint(re.findall(r"\d+(?:\.\d+)?", text))


def _has_the_day_of(value: str, reads: Sequence[LoggedCall], text: str) -> bool:
    return any(share_a_day(str(item), text) for record in _records_of(value, reads) for item in record.values())


def _figures_of(value: str, reads: Sequence[LoggedCall]) -> set[str]:
    """Those that describe it, as in "the pack of 10"."""
    figures = set()
    for record in _records_of(value, reads):
        figures |= {
            str(item) for key, item in record.items() if type(item) in (int, float) and not is_identifier(key, item)
        }
    return figures - {"0", "1"}


def _records_of(value: str, reads: Sequence[LoggedCall]) -> Iterator[dict[str, Json]]:
    for call in reads:
        yield from (record for record in objects(parsed(call.result or "")) if value in map(str, record.values()))


def _names_of(value: str, reads: Sequence[LoggedCall]) -> Iterator[str]:
    for record in _records_of(value, reads):
        yield from (str(text) for key, text in record.items() if key.endswith(("name", "title")))
