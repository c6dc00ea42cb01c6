"""When two arguments or results mean the same."""

import re
import unicodedata
from collections.abc import Collection, Hashable, Iterator, Mapping
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache

from worktrial.formats.record import Json

_NESTING = (dict, list)
_NUMBER = re.compile(r"-?[$€£¥]?(0|[1-9]\d{0,2}(,\d{3})+|[1-9]\d*)(\.\d+)?")
_ISO_DATE = re.compile(r"\d{4}[-/]\d\d[-/]\d\d([t ]\d\d:\d\d.*)?")
_WRITTEN_DATES = ("%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y")
_PHONE = re.compile(r"\+?\(?\d{1,4}\)?([ .-]\(?\d{2,4}\)?){2,4}")
_DIALLED = re.compile(r"\+?[\d ().-]{7,24}")
_IDENTIFIER = re.compile(r"#?[A-Za-z0-9][\w.@+/-]*", re.ASCII)
_NUMBERED = re.compile(
    r"(?i:(nummer|n[uú]m[eé]ro|nr)$|^(id|nr|n[uú]m[eé]ro)_|^no$)|[a-z](No|Number)$|^(id|num|cod)[A-Z]"
)
"""How other languages name the field of an id."""
_AMOUNT_KEY = re.compile(
    "(?i)cent|amount|price|total|sum|balance|limit|size|betrag|preis|import|pre[cç]|montant|prix|time"
)
_WRAPPER = re.compile(
    "(?i)filt(er|re|ro)s?|where|criteri(a|os)|kriterien|criteres|param(eter)?s|option(s|en)|pagination|paging"
    "|input|request|body|payload|variables|data|daten|datos|donnees"
)


def meaning(value: Json, free: Collection[str] = ()) -> Hashable:
    """A value that is equal for equal meanings. Keys in `free` and empty values do not count, nor does order."""
    if isinstance(value, str):
        return _text_meaning(value)
    if isinstance(value, dict):
        kept = {key: item for key, item in value.items() if key not in free and not is_empty(item)}
        return frozenset([(key, meaning(item, free)) for key, item in kept.items()]) | _pairing(kept)
    if isinstance(value, list):
        counts: dict[Hashable, int] = {}
        for item in value:
            key = meaning(item, free)
            counts[key] = counts.get(key, 0) + 1
        return ("list", frozenset(counts.items()))
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return Decimal(value)
    if isinstance(value, float):
        return Decimal(f"{value:.15g}")  # Hides binary noise such as 0.1 + 0.2.
    return None


def same(left: Json, right: Json) -> bool:
    return (type(left) is type(right) in (str, int) and left == right) or meaning(left) == meaning(right)


def is_empty(value: Json) -> bool:
    return value is None or value == "" or value == [] or value == {}


def covers(actual: Json, expected: Json) -> bool:
    """The actual value has all that is expected. Objects, at any depth, may have further keys."""
    if isinstance(expected, dict):
        return isinstance(actual, dict) and not differences(actual, expected)
    if isinstance(expected, list):
        if not isinstance(actual, list):
            return not expected if is_empty(actual) else len(expected) == 1 and covers(actual, expected[0])
        fits = []
        for wanted in expected:
            fits.append([n for n, item in enumerate(actual) if covers(item, wanted)])
        return len(actual) == len(expected) == len(pair_off(fits))
    if is_empty(actual):
        return is_empty(expected) or expected is False
    return same(actual, expected) or _same_phone(actual, expected) or _same_phone(expected, actual)


def differences(actual: Mapping[str, Json], expected: Mapping[str, Json]) -> list[str]:
    """The expected keys whose values the actual object does not cover."""
    wrong = [key for key, value in expected.items() if not covers(actual.get(key), value)]
    if not wrong and (paired := _parallel_lists(expected)):
        given = {key: actual[key] for key in paired}
        if _pairing(given) != _pairing({key: expected[key] for key in paired}):
            return paired
    return wrong


def pair_off(fits: list[list[int]]) -> dict[int, int]:
    """The largest one-to-one matching, from each left index to a right one that fits it. Earlier ones come first."""
    owner: dict[int, int] = {}
    for left in range(len(fits)):
        _place(left, fits, owner, set())
    return {left: right for right, left in owner.items()}


def _place(left: int, fits: list[list[int]], owner: dict[int, int], tried: set[int]) -> bool:
    for right in sorted(fits[left], key=owner.__contains__):
        if right not in tried:
            tried.add(right)
            if right not in owner or _place(owner[right], fits, owner, tried):
                owner[right] = left
                return True
    return False


def without(value: Json, keys: Collection[str]) -> Json:
    """The value with these keys removed at every depth."""
    if isinstance(value, dict):
        return {key: without(item, keys) for key, item in value.items() if key not in keys}
    if isinstance(value, list):
        return [without(item, keys) for item in value]
    return value


def with_defaults(arguments: Mapping[str, Json], schema: Mapping[str, Json]) -> dict[str, Json]:
    """Leaving an argument out means the same as giving its default."""
    filled, properties = dict(arguments), schema.get("properties")
    for name, spec in properties.items() if isinstance(properties, dict) else ():
        if filled.get(name) is None and isinstance(spec, dict) and spec.get("default") is not None:
            filled[name] = spec["default"]
    return filled


def is_a_wrapper(argument: str) -> bool:
    """Its name adds nothing to those of its parts."""
    return bool(_WRAPPER.fullmatch(argument))


def leaves(value: Json, key: str = "") -> Iterator[tuple[str, Json]]:
    """Every scalar, with the nearest key above it."""
    if isinstance(value, dict):
        for name, item in value.items():
            if isinstance(item, _NESTING):
                yield from leaves(item, name)
            elif item is not None:
                yield name, item
    elif isinstance(value, list):
        for item in value:
            yield from leaves(item, key)
    elif value is not None:
        yield key, value


def objects(value: Json) -> Iterator[dict[str, Json]]:
    """Every object, outermost first."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            if isinstance(item, _NESTING):
                yield from objects(item)


def is_identifier(key: str, value: Json) -> bool:
    """Whether a value names a record, going by its key or its look."""
    if isinstance(value, str):
        return value != "" and (_names_an_id(key) or (len(value) > 3 and " " not in value and _looks_like_an_id(value)))
    return isinstance(value, int) and not isinstance(value, bool) and _names_an_id(key)


def identifiers(value: Json) -> list[str]:
    return list(dict.fromkeys([str(item) for key, item in leaves(value) if is_identifier(key, item)]))


def possible_ids(value: Json) -> list[str]:
    """Also each long number that is no amount by its name, as in `invoice: 9050219`."""
    found = (item for key, item in leaves(value) if is_identifier(key, item) or _is_a_long_number(key, item))
    return list(dict.fromkeys(map(str, found)))


def _is_a_long_number(key: str, value: Json) -> bool:
    return type(value) is int and value >= 10_000 and not _AMOUNT_KEY.search(key)


def is_date(text: str) -> bool:
    return bool(_ISO_DATE.fullmatch(text.lower()))


@lru_cache(maxsize=4096)
def _looks_like_an_id(text: str) -> bool:
    if not _IDENTIFIER.fullmatch(text):
        return False
    return "@" in text or bool(re.search(r"\d", text) and re.search("[A-Za-z]", text) and not is_date(text))


@lru_cache(maxsize=4096)
def _names_an_id(key: str) -> bool:
    if re.search(r"(^|_)(ids?|key|ref|sku|email|uuid|username)$|[a-z]Ids?$|_(number|no)$", key):
        return True
    return bool(_NUMBERED.search(key)) and not re.search(
        r"(?i)tel[eé]?|phone|ruf|handy|mobil|haus|huis|house|street|page|seite", key
    )


def _same_phone(international: Json, other: Json) -> bool:
    """One has its country's code. The other has the same, or is written as at home, with or without the trunk 0."""
    if not (isinstance(international, str) and international.startswith("+") and isinstance(other, str | int)):
        return False
    if not (_DIALLED.fullmatch(international) and _DIALLED.fullmatch(str(other))):
        return False
    import phonenumbers  # Slow to import, and few tasks hold a phone number.

    # A number that starts with 00 has a country's code too.
    dialled = re.sub("^00", "+", str(other))
    found = phonenumbers.is_number_match(international, dialled)
    is_whole = re.sub(r"\(0\)|\D", "", international) == re.sub(r"\D", "", dialled)
    return is_whole or found in (phonenumbers.MatchType.EXACT_MATCH, phonenumbers.MatchType.NSN_MATCH)


def _parallel_lists(mapping: Mapping[str, Json]) -> list[str]:
    """Lists of ids that go together by position, such as `item_ids` and `new_item_ids`."""
    lists = {key: value for key, value in mapping.items() if isinstance(value, list) and _is_flat(value)}
    if len(lists) < 2:
        return []

    def related(one: str, other: str) -> bool:
        counted = any(re.search("quantit|amount|count|price", key) for key in (one, other))
        alike = one.endswith(other) or other.endswith(one) or one.split("_")[1:] == other.split("_")[1:] != []
        opposed = any(re.match("add|remove|cc|bcc|include|exclude", key) for key in (one, other))
        return one != other and len(lists[one]) == len(lists[other]) and (counted or alike) and not opposed

    paired = sorted({key for key in lists for other in lists if related(key, other)})
    lengths = {len(lists[key]) for key in paired}
    return paired if len(lengths) == 1 else []


def _pairing(mapping: Mapping[str, Json]) -> frozenset[Hashable]:
    if not (paired := _parallel_lists(mapping)):
        return frozenset()
    rows = zip(*(mapping[key] for key in paired), strict=True)
    return frozenset(("row", *map(meaning, row)) for row in rows)


@lru_cache(maxsize=16384)
def _text_meaning(text: str) -> Hashable:
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    if _NUMBER.fullmatch(text.removeprefix("#")):
        return Decimal(re.sub("[#$€£¥,]", "", text))
    if moment := _moment(text):
        return moment
    if _PHONE.fullmatch(text) and text.count(".") < 3:
        return _text_meaning(re.sub(r"\D", "", text))
    if re.fullmatch(r"[^\W\d]+([ -][^\W\d]+)*", text):
        return re.sub("[ _-]", " ", text)
    return text.removeprefix("#")


def _moment(text: str) -> str | None:
    if _ISO_DATE.fullmatch(text):
        try:
            moment = datetime.fromisoformat(text.upper().replace("/", "-"))
            return (moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment).isoformat()
        except (ValueError, OverflowError):
            return None
    if len(text) < 22 and re.search(r" \d{4}$", text):
        plain = re.sub(r"(?<=\d)(st|nd|rd|th)\b|[,.]", "", text)
        for form in _WRITTEN_DATES:
            try:
                return datetime.strptime(plain, form).isoformat()
            except ValueError:
                continue
    return None


def _is_flat(items: list[Json]) -> bool:
    return len(items) > 1 and not any(isinstance(item, dict | list) for item in items)
