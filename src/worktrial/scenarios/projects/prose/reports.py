"""Messages that give the figures of a matter, and leave the reader to hold them against the handbook's measure.

Each is written for its own matter, with its own arithmetic, so no list of sentence shapes reads them. The figures are
drawn anew each time, so the same words may mean yes or no.
"""

import random
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from worktrial.company.generator.wording import read_wordings
from worktrial.formats.record import Json
from worktrial.scenarios.projects import wordings
from worktrial.scenarios.projects.model.word import Word, value_of
from worktrial.scenarios.projects.prose.formulas import Figures, SenselessError, formula
from worktrial.scenarios.projects.wordings.texts import capitalised

WHO, OTHER = "who", "other"
_SLOT = re.compile(r"\{(\w+)(?::(\d+)-(\d+)(?:/(\d+))?)?\}")
_SENTENCE_START = re.compile(r"(?<=[.?] )")
_IN_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_FITTING_DRAWS = 3
_NUMBER = "|".join([r"\d[\d,]*", *_IN_WORDS])


@dataclass(frozen=True)
class Report:
    matter: str
    least: int
    """The matter is so from this figure up."""
    say: str
    """With `{who}`, perhaps `{other}`, and each figure as `{NAME:LEAST-MOST/STEP}`."""
    who: str
    slip: str
    """The formula of the customer's figure, and the one that a hasty reader would use."""
    other: str = ""
    """Empty where the message gives no figure for a second customer."""
    sane: str = "1"
    tentative: bool = False

    @cached_property
    def ranges(self) -> dict[str, range]:
        slots = _SLOT.findall(self.say)
        return {name: range(int(low), int(high) + 1, int(step or 1)) for name, low, high, step in slots if low}

    @property
    def names_another(self) -> bool:
        return "{other}" in self.say

    def is_so(self, written: str, figures: Figures) -> bool:
        return formula(written)(figures) >= self.least

    def draw_figures(self, draw: random.Random, *, is_so: bool) -> Figures:
        """Of the first few that give this answer, one on which the slip would give the other, if there is one."""
        fitting = 0
        while True:
            figures = {name: values[int(draw.random() * len(values))] for name, values in self.ranges.items()}
            if self.outcome(figures) is is_so:
                fitting += 1
                if fitting == _FITTING_DRAWS or self.is_so(self.slip, figures) is not is_so:
                    return figures

    def in_word(self, word: Word, figures: Figures, other: str) -> Word:
        """The word, with what the report says. `other` is the second customer's id."""
        is_so = self.is_so(self.who, figures)
        return word._replace(
            matter=self.matter,
            value=value_of(is_so),
            is_hedged=self.tentative,
            beside=((other, value_of(self.is_so(self.other, figures))),) if self.other else (),
            misleads=self.is_so(self.slip, figures) is not is_so,
        )

    def outcome(self, figures: Figures) -> bool | None:
        """None where the figures make no sense."""
        try:
            formula(self.other or "0")(figures)
            formula(self.slip)(figures)
            return self.is_so(self.who, figures) if formula(self.sane)(figures) else None
        except SenselessError:
            return None

    def written(self, customers: Mapping[str, str], figures: Figures) -> str:
        def filled(slot: re.Match[str]) -> str:
            if slot[1] not in figures:
                return customers[slot[1]]
            number = figures[slot[1]]
            has_sign = self.say.endswith("$", 0, slot.start()) or self.say.startswith("%", slot.end())
            return _IN_WORDS[number] if number < len(_IN_WORDS) and not has_sign else f"{number:,}"

        return "".join(map(capitalised, _SENTENCE_START.split(_SLOT.sub(filled, self.say))))

    def read(self, lowered: str) -> tuple[dict[str, str], Figures] | None:
        """How it names its customers, and its figures."""
        if not (found := self._pattern.fullmatch(lowered)):
            return None
        slots = found.groupdict()
        return slots, {name: _number(slots.pop(name)) for name in self.ranges}

    @cached_property
    def surest(self) -> str:
        """Its longest fixed part, which rules most messages out far sooner than the pattern."""
        return max(_SLOT.sub("\n", self.say.lower()).split("\n"), key=len)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        pieces, seen, end = [], set(), 0
        for slot in _SLOT.finditer(self.say):
            name, fits = slot[1], _NUMBER if slot[1] in self.ranges else ".+"
            pieces += [re.escape(self.say[end : slot.start()].lower())]
            pieces += [f"(?P={name})" if name in seen else f"(?P<{name}>{fits})"]
            seen.add(name)
            end = slot.end()
        return re.compile("".join(pieces) + re.escape(self.say[end:].lower()))


@cache
def measure_of(matter: str) -> Json:
    return read_wordings(files(wordings).joinpath("reports").joinpath(f"{matter}.yaml"))


@cache
def reports_on(matter: str) -> tuple[Report, ...]:
    measure = measure_of(matter)
    return tuple(Report(matter, measure["least"], **entry) for entry in measure["reports"])


@cache
def suitable(matter: str, *, tentative: bool, alone: bool) -> tuple[Report, ...]:
    """`alone` leaves out those that name a second customer."""
    return tuple(
        each for each in reports_on(matter) if each.tentative == tentative and not (alone and each.names_another)
    )


def _number(said: str) -> int:
    return _IN_WORDS.index(said) if said in _IN_WORDS else int(said.replace(",", ""))
