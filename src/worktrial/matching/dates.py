"""Dates, weekdays and times of day in prose, with where they stand."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache

from worktrial.matching.languages import languages

_YEAR = r"(?P<y>(?:19|20)\d\d)"
_CLOCK = re.compile(
    r"""(?ix) (?=\s?\d|[午上下晚]) (?<![\d:.+-]) (?P<noon>午前|午後|上午|下午|晚上)?\s? (?:
    (?P<h>[0-2]?\d) : (?P<m>[0-5]\d) (?::[0-5]\d)? (?:\s?(?P<half>[ap])\.?\s?m(?![a-z])\.?)?
    | (?P<h2>[01]?\d) (?:\.(?P<m2>[0-5]\d))? \s? (?P<half2>[ap])\.?m(?![a-z])\.?
    | (?P<h3>[0-2]?\d) (?:\.(?P<m3>[0-5]\d))? \s uhr\b
    | (?<=à\s)(?P<h4>[0-2]?\d) \s?h(?![a-z])(?:\s?(?P<m4>[0-5]\d))? | (?P<h5>[0-2]?\d)h(?P<m5>[0-5]\d)
    | (?P<h6>[0-2]?\d) \s?[時点](?!間) (?:(?P<m6>[0-5]?\d)分|(?P<half_past>半))? )"""
)


@dataclass(frozen=True, slots=True)
class Day:
    start: int
    end: int
    year: int | None
    readings: tuple[tuple[int, int], ...]
    """Each month and day that it may mean. 03/04 has two."""

    def may_be(self, other: "Day") -> bool:
        years_agree = self.year is None or other.year is None or self.year == other.year
        return years_agree and not set(self.readings).isdisjoint(other.readings)


@dataclass(frozen=True, slots=True)
class Clock:
    start: int
    end: int
    readings: tuple[int, ...]
    """Minutes after midnight. A bare 3:30 may be in the afternoon."""

    def may_be(self, other: "Clock") -> bool:
        return not set(self.readings).isdisjoint(other.readings)


@lru_cache(maxsize=2048)
def days(text: str) -> tuple[Day, ...]:
    found: list[Day] = []
    for pattern in _patterns() if re.search(r"\d", text) else ():
        for match in pattern.finditer(text):
            if day := _day(match):
                found.append(day)
                text = text[: day.start] + blank(match) + text[day.end :]
    return tuple(sorted(found, key=lambda day: day.start))


def clocks(text: str) -> list[Clock]:
    found = []
    for match in _CLOCK.finditer(text):
        parts = {name.rstrip("23456"): part for name, part in match.groupdict().items() if part}
        hour, minute = int(parts["h"]), int(parts.get("m", 30 * ("half_past" in parts)))
        half = parts.get("half", "").lower() or parts.get("noon")
        hours = [hour]
        if half:
            hours = [hour % 12 + 12 * (half not in ("a", "午前", "上午"))]
        elif 0 < hour < 8 and not parts["h"].startswith("0"):
            hours.append(hour + 12)
        if hour <= 24:
            found.append(Clock(match.start(), match.end(), tuple(each * 60 + minute for each in hours)))
    return found


def weekdays(text: str) -> set[int]:
    """From 0, for Monday."""
    return {_weekday_numbers()[name] for name in _weekday_pattern().findall(text.lower())}


def months(text: str) -> set[int]:
    """Those named in full. "May" counts only with its capital, and not where it opens a sentence."""
    words = re.findall(r"[^\W\d]{3,}", re.sub(r"\bmay\b|(^|[.?!]\s)May\b", " ", text).lower())
    named = {_month_numbers()[word] for word in words if word in _month_numbers() and word not in ("mar", "jan")}
    return named | {int(number) for number in re.findall(r"(?<!\d)(1[0-2]|[1-9])月", text)}


def mentions_date(text: str, day: date) -> bool:
    """03/04/2026 may be read either way, and a date without a year is in any."""
    wanted = Day(0, 0, day.year, ((day.month, day.day),))
    return any(found.may_be(wanted) for found in days(text))


def without_dates(text: str) -> str:
    """Every other character keeps its place."""
    for day in days(text):
        text = text[: day.start] + "\0" * (day.end - day.start) + text[day.end :]
    return text


def without_clocks(text: str) -> str:
    return _CLOCK.sub(blank, text)


def blank(match: re.Match[str]) -> str:
    return "\0" * len(match[0])


def month_pattern() -> str:
    return "(?:" + "|".join(sorted(_month_numbers(), key=len, reverse=True)) + r")(?![^\W\d])"


def _day(match: re.Match[str]) -> Day | None:
    parts = match.groupdict()
    year = int(parts["y"]) if parts.get("y") else None
    if year is not None and year < 100:
        year += 2000
    month = int(match["m"]) if match["m"].isdecimal() else _month_numbers().get(match["m"].lower(), 0)
    readings = [(month, int(match["d"]))]
    if parts.get("s") in ("/", "-"):  # Full stops always have the day first.
        readings.append((int(match["d"]), month))
    possible = tuple((month, day) for month, day in dict.fromkeys(readings) if 1 <= month <= 12 and 1 <= day <= 31)
    return Day(match.start(), match.end(), year, possible) if possible else None


@cache
def _patterns() -> list[re.Pattern[str]]:
    month, day = rf"(?P<m>{month_pattern()})", r"(?P<d>[0-3]?\d)(?:st|nd|rd|th|er|º)?"
    forms = (
        rf"(?<![\d-])(?<!\d[/.]){_YEAR}\s?[-/.年]\s?(?P<m>\d\d?)\s?[-/.月]\s?(?P<d>\d\d?)(?!\d)(?:\s?[日号])?",
        r"(?<![\d.,-])(?P<d>\d\d?)(?P<s>[-/.])(?P<m>\d\d?)(?P=s)(?P<y>\d{4}|\d\d)(?![\d.]\d|\d)",
        rf"(?<![\w$.,:-]){day}(?: of | de |\. ?|[ -]){month}(?:\.?,?(?: de |[ -]){_YEAR}\b)?",
        # The look ahead spares most words a trial of every month's name.
        rf"\b(?=\w++\.? (?:the )?\d){month}\.? (?:the )?{day}(?![\w%]|[.,:]\d)(?:,? {_YEAR}\b)?",
        r"(?P<m>\d\d?)\s?月\s?(?P<d>\d\d?)\s?[日号]",
        r"(?<![\d.,-])(?P<d>\d\d?)\.(?P<m>\d\d)\.(?= [^\W\d]|,)(?! (?-i:[A-Z]))",
        r"(?<![\d/.,-])(?P<d>\d\d)(?P<s>/)(?P<m>0\d)(?![\d/])",
    )
    return [re.compile(form, re.IGNORECASE) for form in forms]


@cache
def _month_numbers() -> dict[str, int]:
    numbers: dict[str, int] = {}
    for language in languages().values():
        for number, spellings in enumerate(language.months, 1):
            numbers |= dict.fromkeys(spellings.split("|"), number)
    return numbers


@cache
def _weekday_numbers() -> dict[str, int]:
    numbers: dict[str, int] = {}
    for language in languages().values():
        for number, spellings in enumerate(language.weekdays):
            numbers |= dict.fromkeys(spellings.split("|"), number)
    del numbers["mon"]  # It is a common word of French.
    return numbers


@cache
def _weekday_pattern() -> re.Pattern[str]:
    return re.compile(f"(?<![a-z])({'|'.join(sorted(_weekday_numbers(), key=len, reverse=True))})s?(?![a-z])")


def share_a_day(text: str, other: str) -> bool:
    return any(ours.may_be(theirs) for ours in days(text) for theirs in days(other))
