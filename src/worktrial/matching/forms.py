"""One value in another form: an amount, a date, a time, a country or an abbreviated address."""

import re
import unicodedata
from functools import cache, lru_cache

from worktrial.formats.record import Json
from worktrial.matching.amounts import Amount, sole_amount
from worktrial.matching.dates import Clock, Day, clocks, days, weekdays, without_clocks, without_dates
from worktrial.matching.stems import without_accents
from worktrial.matching.tables import table
from worktrial.matching.units import converted

_LONGEST = 200
_ZONE = re.compile(r"(?i)\d(z|[+-]\d\d:?\d\d)$")
_GROUPED_CODE = re.compile(r"([a-z]{2})?[\d(+][\d ()-]{8,}")
"""A phone or account number, which people group as they like."""
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def same_form(given: Json, wanted: Json) -> bool:
    """For two scalars that are not already the same by `meaning`."""
    return _has_other_forms(wanted) and _same_form(given, wanted)


@lru_cache(maxsize=4096, typed=True)
def _has_other_forms(wanted: Json) -> bool:
    """Whether any rule of `_same_form` is about it. None is about most ids, and long work compares many of those."""
    if isinstance(wanted, bool) or len(str(wanted)) > _LONGEST:
        return False
    text = _plain(wanted)
    is_a_country = text.replace(".", "") in _spellings("countries")
    is_a_code = _GROUPED_CODE.fullmatch(text)
    return bool(is_words(text) or is_a_country or is_a_code or days(text) or clocks(text) or as_amount(wanted))


@lru_cache(maxsize=4096, typed=True)  # Each trial of a task compares much the same values.
def _same_form(given: Json, wanted: Json) -> bool:
    if isinstance(given, bool) or len(str(given)) > _LONGEST:
        return False
    one, other = _plain(given), _plain(wanted)
    if days(other) or clocks(other):
        return _same_moment(one, other)
    if _GROUPED_CODE.fullmatch(one) and _GROUPED_CODE.fullmatch(other) and " " in one + other:
        return re.sub(r"[ ()-]", "", one) == re.sub(r"[ ()-]", "", other)
    if (ours := as_amount(given)) and (theirs := as_amount(wanted)):
        return _same_amount(ours, theirs)
    countries = _spellings("countries")
    country = countries.get(other.replace(".", ""))
    if country and country == countries.get(one.replace(".", "")):
        return True
    return is_words(other) and not _spelled_out(one).isdisjoint(_spelled_out(other))


def as_amount(value: Json) -> Amount | None:
    """Digits with a leading zero are a code."""
    if isinstance(value, bool) or not isinstance(value, str | int | float) or re.match(r"0\d", str(value)):
        return None
    if isinstance(value, str):
        return sole_amount(_plain(value))
    return Amount(0, 0, ((abs(value), 1),), negative=value < 0) if abs(value) < 1e300 else None


def units_differ(given: Json, wanted: Json) -> bool:
    ours, theirs = as_amount(given), as_amount(wanted)
    return bool(ours and theirs and ours.units and theirs.units and ours.units.isdisjoint(theirs.units))


def is_words(text: str) -> bool:
    """As a name or an address is, and an id, a path or a mailbox is not."""
    return not re.search(r"[@_/\\]|^\S*\d\S*$", text) or bool(re.search("[\u3040-\u9fff]", text))


def _plain(value: Json) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(value)).casefold().split())


def _same_amount(given: Amount, wanted: Amount) -> bool:
    if given.negative != wanted.negative or (given.percent != wanted.percent and (given.units or wanted.units)):
        return False
    if given.units and wanted.units and given.units.isdisjoint(wanted.units):
        size = converted(given.size, min(given.units), min(wanted.units))
        return size is not None and wanted.is_exactly(size)
    # "1.250" is a thousand and more only where a currency or a second separator shows it.
    return given.is_exactly(wanted.size) if given.units or wanted.units else given.size == wanted.size


def _same_moment(given: str, wanted: str) -> bool:
    """Two zones are compared by `meaning`, and an unnamed zone is not guessed at."""
    if _ZONE.search(given) or _ZONE.search(wanted):
        return False
    our_days, their_days, our_times, their_times = days(given), days(wanted), clocks(given), clocks(wanted)
    if (len(our_days), len(our_times)) != (len(their_days), len(their_times)):
        return False
    agree = all(map(Day.may_be, our_days, their_days)) and all(map(Clock.may_be, our_times, their_times))
    return agree and _rest(given) == _rest(wanted)


def _rest(text: str) -> list[str]:
    """The words beside the dates and times. A weekday or a little word adds nothing."""
    words = re.findall(r"\w+", without_clocks(without_dates(text)))
    return [word for word in words if (len(word) > 3 and not weekdays(word)) or word.isdigit()]


def _spelled_out(text: str) -> set[str]:
    """Without punctuation, spacing or abbreviations. An umlaut may be typed in two ways."""
    words = re.findall(r"[^\W_]+|[&+#]", re.sub(r"(?<=\w)str\b", "strasse", text))
    joined = " ".join(_spellings("words").get(word, word) for word in words if word != "#")
    joined = re.sub(r"(?<!\d) | (?!\d)", "", joined)
    return {without_accents(joined), without_accents(joined.translate(_UMLAUTS))} - {""}


@cache
def _spellings(kind: str) -> dict[str, str]:
    usual: dict[str, str] = {}
    for line in table(__package__, "spellings.yaml")[kind]:
        usual |= dict.fromkeys(line.casefold().split("|"), line.partition("|")[0])
    return usual
