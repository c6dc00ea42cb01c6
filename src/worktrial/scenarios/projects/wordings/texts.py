"""The suite's wordings, and sentences that can be both written and read back."""

import random
import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from functools import cache
from importlib.resources import files

from worktrial.company.generator.wording import read_wordings
from worktrial.formats.record import Json

_SLOT = re.compile(r"\{(\w+)\}")
_SENTENCE_END = re.compile(r"(?<=[.?])\s+|\n")
_DATE_FORMS = ("%d %B %Y", "%B %d, %Y", "%Y-%m-%d")


@cache
def text(name: str) -> Json:
    return _texts()[name]


@cache
def project_text(project: str) -> Json:
    return read_wordings(files(__package__).joinpath("projects").joinpath(f"{project}.yaml"))


def say(draw: random.Random, kind: str, /, **slots: Json) -> str:
    wording: str = draw.choice(text(kind))
    return wording.format(**slots)


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def sentences(body: str) -> Iterator[str]:
    """Without what a reply only quotes."""
    own = "\n".join(line.removeprefix("- ") for line in body.splitlines() if not line.startswith(">"))
    return filter(None, _SENTENCE_END.split(own))


def readings(kind: str, said: str) -> Iterator[dict[str, str]]:
    """The slots of each wording of this kind that the text fits, in lower case."""
    return fitting(_wordings(kind), said)


def fitting(wordings: Sequence[str], said: str) -> Iterator[dict[str, str]]:
    lowered = said.lower()
    for wording in wordings:
        surest, pattern = _pattern(wording)
        if surest in lowered and (found := pattern.fullmatch(lowered)):
            yield found.groupdict()


def spelled(draw: random.Random, day: str) -> str:
    return draw.choice(_spellings(day))


def day_in(said: str) -> str:
    for form in _DATE_FORMS:
        try:
            return datetime.strptime(said, form).date().isoformat()
        except ValueError:
            continue
    raise ValueError(f"{said} is no date")


def named_values(values: Json) -> dict[str, str]:
    """A list of values, or each value with the words for it."""
    return dict(values) if isinstance(values, dict) else dict(zip(values, values, strict=True))


@cache
def _spellings(day: str) -> tuple[str, ...]:
    parsed = date.fromisoformat(day)
    return f"{parsed.day} {parsed:%B %Y}", f"{parsed:%B} {parsed.day}, {parsed.year}", day


@cache
def _wordings(kind: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text(kind)))


@cache
def _pattern(wording: str) -> tuple[str, re.Pattern[str]]:
    """With its longest fixed part, which rules most texts out far sooner."""
    parts = _SLOT.split(wording.lower())
    pieces = [re.escape(part) for part in parts]
    pieces[1::2] = [f"(?P<{slot}>.+)" for slot in parts[1::2]]
    return max(parts[::2], key=len), re.compile("".join(pieces))


@cache
def _texts() -> dict[str, Json]:
    found: dict[str, Json] = {}
    for name in ("customers", "messages", "asides", "handbook"):
        found |= read_wordings(files(__package__).joinpath(f"{name}.yaml"))
    return found
