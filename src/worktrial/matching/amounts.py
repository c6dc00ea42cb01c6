"""The one parser of numbers: how they are written, where they stand, their sign and unit, and how finely they are rounded."""

import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from worktrial.matching.dates import blank, month_pattern, without_clocks, without_dates
from worktrial.matching.languages import possible_languages
from worktrial.matching.spelled import spelled_numbers
from worktrial.matching.units import kind_of, units_beside

_SCALES = dict.fromkeys(["k", "thousand", "tsd", "tausend", "mil", "mille", "千"], 1e3)
_SCALES |= dict.fromkeys(["m", "mm", "mn", "million", "millions", "millionen", "mio", "millón", "millones"], 1e6)
_SCALES |= dict.fromkeys(["milione", "milioni", "miljoen", "milhão", "milhões", "百万"], 1e6)
_SCALES |= dict.fromkeys(["b", "bn", "billion", "mrd", "milliarde", "milliarden", "milliard", "milliards"], 1e9)
_SCALES |= {"万": 1e4, "千万": 1e7, "亿": 1e8, "億": 1e8}
_AMOUNT = re.compile(
    rf"""(?ix) (?=[-−–▲△(m.\d])
    (?P<minus>(?<![\w)%])(?<!\d\s)(?:[-−–](?:[$€£¥]\s?)?|[−▲△]\s?[$€£¥]?|minus\s[$€£¥]?)|\([$€£¥]?(?=[\d.,]+%?\)))?
    (?<![\d_]) (?<!\d[.,])
    (?P<digits> \d{{1,3}}(?:[ '’\u00a0\u202f]\d{{3}})+(?!\d)(?:[.,]\d+)? | \d+(?:[.,]\d+)* | (?<![\w.])\.\d+ )
    (?P<power>e[-+]?\d\d?\b)?
    (?:\s?(?P<scale>{"|".join(sorted(_SCALES, key=len, reverse=True))})(?![a-zé²³]|克)(?P<rest>(?<=万)\d,?\d{{0,3}})?)?
    (?P<percent>\s?(?:%|percent|per\ cent|pct|prozent|por\ ciento|pour\ cent))? (?![a-z]*\d)""",
    re.ASCII,
)
_DECIMAL_COMMA = ("de", "es", "fr", "it", "pt", "nl")
_PARTS = {"a half": 0.5, "a quarter": 0.25, "three quarters": 0.75, "demi": 0.5, "medio": 0.5, "media": 0.5}
_AND_A_PART = re.compile(rf"(?i) (?:and|et|y) ({'|'.join(_PARTS)})\b")
_NOTHING = re.compile(r"(?i)\b(none|nil)\b(?!-)")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．％－￥＄", "0123456789.%-¥$")
_SCALE_NOTE = re.compile(
    r"(?i)(?:\bin |[$€£(]\s?|\b(?:usd|eur|gbp)[ _]?)(?:(k|'?000s?|thousands?)|(mm?|millions?))\b|(万元)"
)
_COARSEST = 0.01
"""How far, as a share of the value, rounding may take a figure."""


@dataclass(frozen=True, slots=True)
class Amount:
    start: int
    end: int
    readings: tuple[tuple[float, float], ...]
    """Each size that it may mean, with the worth of its last digit. "1.234" has two."""
    negative: bool = False
    percent: bool = False
    units: frozenset[str] = frozenset()
    """Every unit that it may have."""
    bracketed: bool = False
    """Accounts mean a negative by "(1,240)", and prose an aside."""
    spelled: bool = False
    may_be_an_article: bool = False

    @property
    def value(self) -> float:
        return -self.size if self.negative else self.size

    @property
    def is_money(self) -> bool:
        return any(kind_of(unit) == "money" for unit in self.units)

    def is_exactly(self, size: float) -> bool:
        return any(abs(reading - abs(size)) <= abs(size) * 1e-12 + 1e-9 for reading, _ in self.readings)

    @property
    def size(self) -> float:
        return self.readings[0][0]

    def stands_for(self, value: float, *, percent: bool = False, tolerance: float = 0, scale: float = 1) -> bool:
        """Whatever the sign, since "a shortfall of 200" and "-200" say the same."""
        value = abs(value)
        if self.percent:
            factors: tuple[float, ...] = ()  # "12%" is no count of twelve.
            if value < 1 and not percent:
                factors = (0.01,)
            elif percent or value % 1 > 0:
                factors = (1,)
        else:
            factors = (1, 100) if percent and self.size <= 5 and self.readings[0][1] < 1 else (1, scale)
        places = len(f"{value:.10f}".rstrip("0").partition(".")[2])
        for size, digit in ((size * factor, digit * factor) for size, digit in self.readings for factor in factors):
            gap = abs(size - value) - value * 1e-12
            near_enough = gap <= value * _COARSEST or (percent and size >= digit * 10)
            rounded = gap <= digit / 2 * (1 + 1e-6) and near_enough
            finer = places > 0 and gap <= 10**-places / 2
            if rounded or finer or gap <= tolerance + (0.005 if value >= 100 else 1e-6):
                return True
        return False


@lru_cache(maxsize=4096)
def amounts(text: str, *, spelled: bool = True) -> tuple[Amount, ...]:
    """In the order in which they stand. Not dates, times, ids, versions or list numbers."""
    text = text if text.isascii() else re.sub("(?<=[０-９])，(?=[０-９]{3})", ",", text).translate(_FULL_WIDTH)
    found = []
    if re.search(r"\d", text):
        bare = _no_amount().sub(blank, without_clocks(without_dates(text)))
        for match in _AMOUNT.finditer(bare):
            found += _in_digits(match, text)
    if spelled:
        for start, end, size, may_be_an_article in spelled_numbers(text):
            reading = (float(size), 1.0)
            if part := _AND_A_PART.match(text, end):
                end, reading = part.end(), (size + _PARTS[part[1].lower()], 0.01)
            amount = Amount(start, end, (reading,), spelled=True, may_be_an_article=may_be_an_article)
            found.append(replace(amount, units=units_beside(text, start, end)))
        found += [Amount(word.start(), word.end(), ((0, 1),), spelled=True) for word in _NOTHING.finditer(text)]
    return tuple(sorted(found, key=lambda amount: amount.start))


def sums_of_money(text: str) -> list[Amount]:
    return [amount for amount in amounts(text, spelled=False) if amount.is_money]


def sole_amount(text: str) -> Amount | None:
    """The amount of a text that holds it and its unit, and nothing else."""
    found = amounts(text)[:1]
    if not found:
        return None
    before, after = text[: found[0].start], text[found[0].end :]
    is_alone = re.fullmatch(r"[\s(+−–-]*(\D{0,3}\$|[€£¥₹]|[A-Za-z]{3})?[\s−–-]*", before) and not re.search(
        r"\d", after
    )
    words = re.findall(r"[^\W\d]+", before + " " + after)
    return found[0] if is_alone and len(words) <= 2 * bool(found[0].units) else None


@lru_cache(1024)
def scale_of(label: str) -> float:
    """What a heading such as "ARR ($000)" multiplies its figures by."""
    note = _SCALE_NOTE.search(label)
    if note is None:
        return 1
    thousands, millions, _ = note.groups()
    if thousands:
        return 1e3
    return 1e6 if millions else 1e4


@cache
def _no_amount() -> re.Pattern[str]:
    return re.compile(
        rf"""(?imx) \b(?=\S+\s(?:de\s)?[12])(?:{month_pattern()}\.?(?:\ de)?|q[1-4]|h[12]|fy)\s(?:19|20)\d\d\b | \b(?:19|20)\d\d-[01]\d\b
        | \b(?!(?:usd|eur|gbp|cny|rmb|chf|cad|aud)\d)[a-z]+[_-]?\d[\w-]*(?:\.\d+)* | \#\d+ | \b\d+[a-df-z][a-z]*\d\w*
        | \d+\.\d+\.\d+(?:\.\d+)*\b(?<!\.\d{{3}}) | \b\d+(?:st|nd|rd|th|er|ème)\b | ^[\ *#>-]*\d\d?[.)]\s(?=\D)
        | (?:19|20)\d\d\s?年度? | (?<!\d)\d\d?\s?月 | 第\s?\d+ | \b\d\.\s(?=quartal)""",
        re.ASCII,
    )


def _in_digits(match: re.Match[str], text: str) -> list[Amount]:
    start, digits = match.start("digits"), match["digits"]
    readings = _readings(match, text)
    units = units_beside(text, start, match.end())
    bracketed = (match["minus"] or "").startswith("(")
    found = []
    if readings:
        found.append(
            Amount(start, match.end(), readings, bool(match["minus"]), bool(match["percent"]), units, bracketed)
        )
    if re.fullmatch(r"\d\d?( \d{3})+", digits) and not units:  # Two figures may stand side by side.
        first = digits.split()[0]
        found.append(Amount(start, start + len(first), ((float(first), 1),)))
    return found


def _readings(match: re.Match[str], text: str) -> tuple[tuple[float, float], ...]:
    digits = re.sub("[ '’\u00a0\u202f]", "", match["digits"])
    if len(digits) > 40:
        return ()
    readings = []
    for group, point in (",.", ".,"):
        if re.fullmatch(rf"(\d*|[1-9]\d{{0,2}}(\{group}\d{{2,3}})*\{group}\d{{3}})(\{point}\d+)?", digits):
            whole, _, fraction = digits.replace(group, "").partition(point)
            readings.append((float(f"{whole}.{fraction}0"), 10.0 ** -len(fraction)))
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):  # Hardly anyone means one and a bit by 1,234.
        readings = readings[:1]
    elif len(readings) > 1 and possible_languages(text)[0] in _DECIMAL_COMMA:
        readings.reverse()
    factor = 10.0 ** int((match["power"] or "e0")[1:]) * _SCALES.get((match["scale"] or "").lower(), 1)
    if match["rest"]:  # As in 12万3400.
        return ((readings[0][0] * factor + int(match["rest"].replace(",", "")), 1),) if readings else ()
    scaled = [(size * factor, digit * factor) for size, digit in dict.fromkeys(readings)]
    if match["scale"] in ("m", "mm"):  # It may be minutes or metres.
        return (*scaled, *readings[:1])
    return tuple(scaled)
