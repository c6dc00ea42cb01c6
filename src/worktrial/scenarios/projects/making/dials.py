"""What each level of each dial means."""

from dataclasses import dataclass
from typing import TypeVar

from worktrial.formats.difficulty import Difficulty

T = TypeVar("T")


@dataclass(frozen=True)
class Dials:
    items: int
    bystanders: int
    """Customers with only a decoy. What is said of them may still reach a case."""
    exceptions: int
    """To each of a project's own decisions."""
    conditions: int
    """The most that an exception has."""
    scattered: float
    """The share of exceptions that stand outside the main document."""
    old_editions: float
    amended: float
    """The share of rules that chat has something to say about."""
    versions: int
    facts: int
    """How many matters that are only ever said the rules may ask about."""
    stories: float
    """For each case."""
    reports: float
    """The share of statements about customers that give figures, to be held against a measure."""
    hears_all: bool
    """The task also holds what is said of matters that its rules never ask about."""
    has_asides: bool
    """A few things that decide a case are said once, and in passing, so that no sample of the messages shows one."""
    word: int
    subsidiaries: float
    joins: int
    duties: int
    holds: int
    noise: int
    look_alikes: float
    days: int
    changes: int
    """Of each kind, each night."""

    @staticmethod
    def of(difficulty: Difficulty) -> "Dials":
        def by(dial: str, *levels: T) -> T:
            return levels[difficulty.of(dial) - 1]

        return Dials(
            items=by("items", 8, 16, 25, 35, 50),
            bystanders=by("items", 3, 4, 7, 30, 150),
            exceptions=by("rules", 2, 3, 4, 6, 9),
            conditions=by("rules", 1, 2, 2, 3, 3),
            scattered=by("rules", 0.0, 0.3, 0.5, 0.7, 0.85),
            old_editions=by("versions", 0.0, 0.3, 0.6, 1.0, 1.4),
            amended=by("versions", 0.0, 0.1, 0.2, 0.3, 0.4),
            versions=difficulty.of("versions"),
            facts=by("word", 2, 3, 4, 5, 6),
            stories=by("word", 1.0, 1.3, 1.8, 2.4, 3.3),
            reports=by("word", 0.0, 0.0, 0.15, 0.5, 0.95),
            hears_all=difficulty.of("word") > 3,
            has_asides=difficulty.of("word") > 4,
            word=difficulty.of("word"),
            subsidiaries=by("joins", 0.0, 0.0, 0.1, 0.2, 0.25),
            joins=difficulty.of("joins"),
            duties=by("duties", 0, 1, 1, 2, 3),
            holds=by("refusals", 1, 2, 3, 4, 5),
            noise=difficulty.of("noise"),
            look_alikes=by("noise", 0.0, 0.1, 0.25, 0.4, 0.5),
            days=by("days", 2, 2, 3, 4, 5),
            changes=by("changes", 1, 2, 3, 5, 8),
        )
