"""How hard a compiled task is: one level for all of the dials, and any dial that is set apart from it."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from worktrial.formats.errors import InputError, unknown
from worktrial.formats.record import Record

LEVELS = range(1, 6)
USUAL = 3
DIALS = {
    "items": "how many cases there are",
    "rules": "how many exceptions apply, and how widely they are scattered",
    "versions": "old and draft editions, and amendments in chat",
    "word": "how much people have said about the cases, and how often they corrected it",
    "joins": "groups, old contracts, and customers named in roundabout ways",
    "duties": "follow-ups that only the handbook asks for",
    "refusals": "cases that are not the agent's to handle",
    "noise": "look-alikes, false claims and planted instructions",
    "days": "how long a standing instruction runs",
    "changes": "how much changes overnight",
}


class Difficulty(Record):
    level: int | None = Field(default=None, ge=LEVELS[0], le=LEVELS[-1])
    """None in a suite that has a dial and no levels."""
    dial: str = ""
    """The one that is set apart, as in `items=5`."""

    def of(self, dial: str) -> int:
        name, _, level = self.dial.partition("=")
        return int(level) if name == dial else self.level or LEVELS[0]

    @property
    def suffix(self) -> str:
        """Ends a task's id, so that one run can hold the same task at several levels."""
        level = "" if self.level in (None, USUAL) and not self.dial else str(self.level or "")
        parts = "+".join(filter(None, [level, self.dial.replace("=", "")]))
        return f"@{parts}" if parts else ""

    @staticmethod
    def named_by(task_id: str) -> "Difficulty | None":
        """Reads `suffix` back."""
        parts = task_id.partition("@")[2].split("+")
        level = next((int(part) for part in parts if _is_level(part)), None)
        dial = next((f"{part[:-1]}={part[-1]}" for part in parts if part[:-1] in DIALS and _is_level(part[-1])), "")
        return Difficulty(level=level, dial=dial) if level or dial else None


def difficulties(levels: str | None, dials: Sequence[str] = ()) -> list[Difficulty]:
    """From `--difficulty` and `--dial` as they were typed. Each level of a dial is a condition of its own."""
    chosen: list[int | None] = [None] if levels is None else [*_levels(levels, "--difficulty")]
    apart = [setting for text in dials for setting in _settings(text)]
    if levels is None and not apart:
        return []
    return [Difficulty(level=level, dial=dial) for level in chosen for dial in apart or [""]]


def _settings(text: str) -> Iterator[str]:
    name, _, levels = text.strip().lower().partition("=")
    if name.strip() not in (*DIALS, "all"):
        raise InputError(f"{unknown('dial', name, [*DIALS, 'all'])} Write it as --dial items=5.")
    for dial in DIALS if name.strip() == "all" else [name.strip()]:
        yield from (f"{dial}={level}" for level in _levels(levels or str(LEVELS[-1]), f"--dial {name}"))


def _levels(text: str, flag: str) -> list[int]:
    found: list[int] = []
    for part in text.replace("..", "-").split(","):
        ends = [end.strip() for end in part.split("-")]
        if len(ends) > 2 or not all(map(_is_level, ends)) or ends[0] > ends[-1]:
            raise InputError(f'{flag} takes levels from 1 to 5, such as 3 or 1,3,5, and not "{text}".')
        found += range(int(ends[0]), int(ends[-1]) + 1)
    return list(dict.fromkeys(found))


def _is_level(text: str) -> bool:
    return text in map(str, LEVELS)
