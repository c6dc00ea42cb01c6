"""Dates as people write them, and the same writing of another date."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from worktrial.anonymise.lexicon import one_of

_CALENDARS = [
    names.split()
    for names in (
        "january february march april may june july august september october november december",
        "januar februar märz april mai juni juli august september oktober november dezember",
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
        "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
        "januari februari maart april mei juni juli augustus september oktober november december",
        "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia",
        "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
    )
]
MONTHS = _CALENDARS[0]
_NUMBERS = {name: number for names in _CALENDARS for number, name in enumerate(names, 1)}
_NUMBERS |= {name[:3]: number for names in _CALENDARS[:3] for number, name in enumerate(names, 1)} | {"sept": 9}
_MONTH = f"(?P<name>{one_of(_NUMBERS)})"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_DAY = r"(?P<day>\d\d?)(?:(?P<th>st|nd|rd|th)|er|[º°])?"
_FORMS = [
    re.compile(rf"(?<!\d){form}(?!\d)", re.IGNORECASE)
    for form in (
        rf"{_YEAR} ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?(?P<day>\d\d?)[号號]?",
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)",
        rf"(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.]{_YEAR}",
        rf"(?P<day>\d\d?)(?:[-/]|\. ?)(?P<month>\d\d?)(?:[-/]|\. ?){_YEAR}",
        rf"{_MONTH}\.? {_DAY},? {_YEAR}",
        rf"{_DAY}\.?[ -](?:of |de )?{_MONTH}[.,]?[ -](?:del? )?{_YEAR}",
    )
]
_REACH = 28
_NUMERAL = r"[\d〇零一二三四五六七八九十元]"
_ANY_MONTH = (
    r"(?i:j[aä]n|ene|f[eé][bv]|m[aä]r|a[pbv]r|ma[iy]|ju[nli]|a[ou][gû]|ago|se[pt]|o[ck]t|nov|d[eéi][cz])[a-zéû]{0,7}\.?"
)
_ANY_YEAR = r"(?:,? (?:del? )?['’]?\d\d(?:\d\d)?|-\d\d)"
_ANY_DATE = re.compile(
    rf"(?:明治|大正|昭和|平成|令和|民[国國]|(?<![A-Za-z])[TSHR])? ?(?:{_NUMERAL}{{1,4}} ?年[ の]?)?{_NUMERAL}{{1,2}} ?月[ 初]?{_NUMERAL}{{1,3}}[日号號]?"
    r"|(?<![\w./-])(?:[TSHR]?\d\d?([ ./-])(?:\d\d?|[IVX]{1,4})\1\d\d?(?:\d\d)?|\d{4} \d\d \d\d|\d{6}(?:\d\d)?)(?!\d|[./-]\d)"
    rf"|(?<!\d)\d\d?(?:st|nd|rd|th|er|[.º°])?[ -]?(?:of |de )?{_ANY_MONTH}{_ANY_YEAR}?(?<!\.)"
    rf"|\b{_ANY_MONTH} \d\d?(?!\d)(?:st|nd|rd|th)?{_ANY_YEAR}?",
    re.ASCII,
)
_ENDS_BEFORE = re.compile(r"[a-z]{2}[.!?] |[\n。，;\"]|, ")
_ENDS_AFTER = re.compile(r"[a-z]{4}[.!?] |[\n。]")


class Written(NamedTuple):
    day: date
    found: re.Match[str]

    def rewritten(self, day: date) -> str:
        parts = self.found.groupdict()
        numeric = "month" in parts
        padded = "0" in (parts["day"][0], (parts.get("month") or " ")[0]) or (
            numeric and len(parts["day"] + parts["month"]) == 4
        )
        width = 2 if padded else 1
        new = {
            "year": str(day.year),
            "month": f"{day.month:0{width}}",
            "day": f"{day.day:0{width}}",
            "th": "th" if 10 < day.day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th"),
            "name": _month_like(parts.get("name") or "", day.month),
        }
        text, at = "", self.found.start()
        for group in sorted((group for group in parts if parts[group]), key=self.found.start):
            text += self.found.string[at : self.found.start(group)] + new[group]
            at = self.found.end(group)
        return text + self.found.string[at : self.found.end()]


def _month_like(written: str, month: int) -> str:
    """In the same language, length and letter case."""
    whole = next((names[month - 1] for names in _CALENDARS if written.lower() in names), MONTHS[month - 1][:3])
    return whole if written.islower() else whole.title()


def dates_in(text: str, start: int = 0, end: int | None = None) -> Iterator[Written]:
    """Both readings of one such as 04/05/1990."""
    for form in _FORMS:
        for found in form.finditer(text, start, len(text) if end is None else end):
            parts = found.groupdict()
            month = parts.get("month") or _NUMBERS.get(parts["name"].lower(), 0)
            with suppress(ValueError):
                yield Written(date(int(parts["year"]), int(month), int(parts["day"])), found)


def date_beside(text: str, start: int, end: int) -> str | None:
    """The date nearest to this span, on either side, in any calendar and with or without its century."""
    first, last = max(0, start - 48), end + 72
    spans = [written.found.span() for written in dates_in(text, first, last)]
    loose = [found.span() for found in _ANY_DATE.finditer(text, first, last)]
    taken = {place for a, b in spans for place in range(a, b)}
    spans += [span for span in loose if taken.isdisjoint(range(*span))]
    before = [(start - b + 2, a, b) for a, b in spans if a < start and not _ENDS_BEFORE.search(text, b, start)]
    after = [(a - end, a, b) for a, b in spans if a >= end and not _ENDS_AFTER.search(text, end, a)]
    nearest = min(before + after, default=None)
    return text[nearest[1] : nearest[2]].strip() if nearest else None


def dates_around(text: str, year: int) -> Iterator[Written]:
    """The dates whose year stands at this place."""
    if iso := _FORMS[0].match(text, year):
        with suppress(ValueError):
            yield Written(date(*map(int, iso.groups())), iso)
        return
    near = dates_in(text, max(0, year - _REACH), year + _REACH)
    yield from (written for written in near if written.found.start("year") == year)
