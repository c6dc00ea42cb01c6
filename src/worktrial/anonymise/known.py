"""The people and values learnt so far, and every place where a text mentions one."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial

from worktrial.anonymise import unspaced_names, unspaced_words
from worktrial.anonymise.addresses import after_street
from worktrial.anonymise.dates import Written, dates_around
from worktrial.anonymise.labels import labels_in
from worktrial.anonymise.lexicon import HAN_RUN, HUMP, TOKEN, UNSPACED_RUN, WORD, folded, lowered, places, words
from worktrial.anonymise.mentions import Mentions, label_before
from worktrial.anonymise.patterns import Finding
from worktrial.anonymise.pseudonyms import Pseudonyms, compact, in_case_of, without_prefix
from worktrial.anonymise.vault import Vault
from worktrial.anonymise.vocabulary import english
from worktrial.formats.record import Json

_HAS_HUMP = re.compile(r"[A-ZÀ-Þ](?:(?<=[a-zß-ÿ].)|[A-Z][a-z])")
_LABELS = {
    "street": "postal address", "postcode": "postal address", "id": "national id", "customer": "customer id",
    "secret": "password", "born": "date of birth", "term": "term", "number": "other number", "token": "key",
}  # fmt: skip
_FIGURE_BEFORE = re.compile(r"(?:[$€£¥] |\d[ -]|[A-Z]-)$")
_FIGURE_AFTER = re.compile(r",\d\d(?!\d)|[ -]\d| ?(?:[$€£¥%]|EUR|USD|GBP|CHF|euros?|dollars?)")
_GUESSES = ("number", "token")
"""Values that only their shape speaks against."""


@dataclass(slots=True)
class _Name:
    role: str
    sure: bool
    """A field said that it is a name. Otherwise it is replaced only where it is written as one."""
    parts: tuple[str, str] | None = None
    """For two names run together, as in `jsmith`."""
    faint: bool = False
    """Only ever met alone, with little to say that it is a person."""


class Known:
    def __init__(self, vault: Vault, keep: Iterable[str]) -> None:
        self.new = Pseudonyms(vault, self)
        self.phones: set[str] = set()
        """The last eight digits of each."""
        self.domains: set[str] = set()
        self.field_words: set[str] = set()
        """Words of fields' names, which must stay for tools to work."""
        self.everyday: set[str] = set()
        """Words met in lower case, between spaces."""
        self.things: set[str] = set()
        """Folded words met in fields such as `city` and `product`."""
        self.namesakes: set[str] = set()
        """Surnames that a firm has from a person in its own record, and that would give that person away."""
        self.doubts: dict[str, float] = {}
        """Capitalised words that fell a little short of being taken for a name, with their weights."""
        self.size = 0
        self._issued = vault.issued
        self._kept = {word.lower() for word in keep}
        self._names: dict[str, _Name] = {}
        self._birthdays: set[str] = set()
        self._years: set[str] = set()
        self._values: dict[str, tuple[str, str]] = {}
        """The kind and the first writing of each, by its lower case."""
        self._by_anchor: dict[str, list[str]] = {}
        self._surnames: set[str] = set()
        self._used_as_things: set[str] = set()
        self._record_ids: set[int] = set()
        self._recall(vault.learnt)

    def learnt(self) -> dict[str, Json]:
        """Without guesses. Secrets are never stored, and terms come from the settings."""
        names = {word: name.role for word, name in self._names.items() if name.sure and not name.parts}
        values = [value for value in self._values.values() if value[0] not in ("secret", "term", *_GUESSES)]
        return {"names": names, "values": values, "birthdays": sorted(self._birthdays), "phones": sorted(self.phones)}

    def _recall(self, learnt: dict[str, Json]) -> None:
        for word, role in learnt.get("names", {}).items():
            self._add_name(word, _Name(role, True))
        for kind, value in learnt.get("values", ()):
            self.add_value(kind, value)
        for day in learnt.get("birthdays", ()):
            self.add_birthday(date.fromisoformat(day))
        self.phones.update(learnt.get("phones", ()))

    def __contains__(self, value: object) -> bool:
        return value in self._names or value in self._values or value in self._birthdays

    def add_person(self, name: str, *, sure: bool, role: str | None = None, faint: bool = False) -> None:
        if not name.isascii() and UNSPACED_RUN.match(name) and not WORD.search(name):
            self._add_from_field(name, role)
        parts = [lowered(word) for word in WORD.findall(name) if len(word) > 1]
        # Beside another name, even `An` or `Do` is one.
        short_counts = name.istitle() and (len(parts) > 1 or (sure and role))
        parts = [p for p in parts if p not in words("not_names") or (short_counts and p in words("family") | {"an"})]
        for place, part in enumerate(parts):
            for spelling in dict.fromkeys((part, _unaccented(part))):
                self._add_name(spelling, _Name(role or ("family" if place else "given"), sure, faint=faint))
        if len(parts) > 1:
            self.add_pair(parts[0], parts[-1])

    def add_unspaced(self, name: unspaced_words.Name) -> None:
        family, given = name.family, name.given
        if name.script == "chinese":
            if self.is_pseudonym("chinese", family + given):
                return
            if given:
                self.add_value("chinese", family + given)
            if len(given) == 2 and not unspaced_words.is_everyday(given):
                self.add_value("given", given)
        else:
            if self._issued("name", family) or self._issued("name", given):
                return
            for part in (family, given):
                if len(part) > 1 and not unspaced_words.is_everyday(part):
                    self.add_value("unspaced", part)
            if len(family + given) == 1 and HAN_RUN.match(family):
                self.add_value("unspaced", family)
            # Otherwise one character is a name only beside the rest of it.
            if family and given and (min(len(family), len(given)) == 1 or unspaced_words.is_everyday(given)):
                self.add_value("unspaced", name.written or family + given)
        if family and family not in self._surnames and (name.script == "chinese" or len(family) == 1):
            self._surnames.add(family)
            self.size += 1

    def add_thing(self, name: str) -> None:
        new = set(WORD.findall(folded(name))) - self.things
        self.things |= new
        self.size += len(new)

    def add_namesakes(self, surnames: set[str]) -> None:
        self.size += len(surnames - self.namesakes)
        self.namesakes |= surnames

    def add_use_as_thing(self, word: str) -> None:
        """`the Calder app` in one message outweighs a faint guess at `Calder` in another. Common names are spared."""
        plain = lowered(word)
        if (
            plain not in self._used_as_things
            and folded(word) not in words("given")
            and folded(word) not in words("family")
        ):
            self._used_as_things.add(plain)
            self.size += plain in self._names

    def add_pair(self, given: str, family: str) -> None:
        given, family = _unaccented(lowered(given)), _unaccented(lowered(family))
        if given in self._names and family in self._names:
            for parts in ((given, family), (family, given), (given[0], family)):
                if len(joined := "".join(parts)) >= (5 if len(parts[0]) > 1 else 6) and parts[1] not in words(
                    "ordinary"
                ):
                    self._add_name(joined, _Name("given", True, parts))

    def add_birthday(self, day: date) -> None:
        self.size += day.isoformat() not in self._birthdays
        self._birthdays.add(day.isoformat())
        self._years.add(str(day.year))

    def add_phone(self, number: str) -> None:
        if 7 <= len(digits := compact(number)) <= 15 and digits.isdigit():
            self.size += digits[-8:] not in self.phones
            self.phones.add(digits[-8:])

    def add_record_id(self, value: str) -> None:
        """A business's number for an order or the like stays, however much it looks like somebody's."""
        plain = lowered(value)
        self.size += plain in self._values and hash(plain) not in self._record_ids
        self._record_ids.add(hash(plain))

    def add_value(self, kind: str, value: str) -> None:
        """A street, postcode, id, secret or term, to be replaced wherever it stands whole."""
        plain = lowered(value)
        held = self._values.get(plain)
        is_new = not held or (held[0] in _GUESSES and kind not in _GUESSES)
        if not is_new or plain in self._kept or (kind != "postcode" and self.is_pseudonym(kind, value)):
            return
        anchors = sorted(TOKEN.findall(plain), key=lambda token: (token.isdigit() and len(token) > 1, len(token)))
        run = UNSPACED_RUN.search(plain)
        if anchor := anchors[-1] if anchors else run and run[0][:2]:
            self._values[plain] = (kind, value)
            if not held:
                self._by_anchor.setdefault(anchor, []).append(plain)
            self.size += 1

    def is_pseudonym(self, kind: str, value: str) -> bool:
        if kind in ("id", "postcode"):
            return any(self._issued(its, compact(value)) for its in (kind, "card", "iban"))
        if kind in _GUESSES:
            is_number = any(self.is_pseudonym(its, value) for its in ("id", "customer", "secret", "born"))
            return is_number or self._issued("phone", compact(value))
        if kind == "customer":
            return self._issued(kind, compact(without_prefix(value)))
        if kind in ("born", "unspaced"):
            return self._issued("birthday" if kind == "born" else "name", value)
        if kind in ("chinese", "given", "family"):
            return self._issued("name", value[-2:]) or self._issued("surname", value)
        # A real `Suite 12` may well be what another suite became.
        return self._issued(kind, value) and not (kind == "street" and len(value.split()) == 2 and value[-1].isdigit())

    def findings(self, text: str) -> Iterator[Finding]:
        lower = lowered(text)
        written = set(TOKEN.findall(text))
        tokens = set(map(lowered, written)) if not text.isascii() else set(map(str.lower, written))
        if not text.isascii():
            runs = UNSPACED_RUN.findall(text)
            tokens.update(*runs, (run[n : n + 2] for run in runs for n in range(len(run) - 1)))
        values = [value for anchor in self._by_anchor.keys() & tokens for value in self._by_anchor[anchor]]
        for value in sorted(values, key=len, reverse=True):
            yield from self._mentions(value, text, lower)
        for year in self._years & (tokens | {token[:4] for token in tokens if len(token) == 8}):
            for start in places(text, year):
                for found in dates_around(text, start):
                    if found.day.isoformat() in self._birthdays:
                        yield Finding(*found.found.span(), "date of birth", partial(self._birthday, found))
        for word in written if _HAS_HUMP.search(text) else ():
            if not (word.islower() or word.istitle() or word.isupper() or word.isdigit()) and len(word) <= 40:
                tokens.update(map(lowered, HUMP.findall(word)))
        names = self._names.keys() & tokens
        if names := names - {name for name in names & self._used_as_things if self._names[name].faint}:
            yield from self._named(names, text, lower)
        if self._surnames and not text.isascii():
            yield from self._titled(text)

    def _titled(self, text: str) -> Iterator[Finding]:
        """A surname of one character is a name only before a title."""
        for title in unspaced_words.titles().finditer(text):
            end = title.start()
            surname = next(
                (text[end - n : end] for n in (2, 1) if n <= end and text[end - n : end] in self._surnames), ""
            )
            start = end - len(surname)
            if surname and unspaced_words.has_title(text, end) and not unspaced_words.ends_a_word(text, start):
                is_korean = surname >= "가"
                if not (is_korean and UNSPACED_RUN.match(text[start - 1 : start])):
                    yield Finding(
                        start, end, "name", partial(self._value, "unspaced" if is_korean else "family", surname)
                    )

    def _add_name(self, word: str, name: _Name) -> None:
        if word in self._kept or self._issued("name", word):
            return
        held = self._names.setdefault(word, name)
        self.size += held is name or (name.sure and not held.sure)
        self.size += held.faint and not name.faint
        held.sure |= name.sure
        held.faint &= name.faint

    def _add_from_field(self, name: str, role: str | None) -> None:
        if role and len(name) == 1:
            self.add_value(role, name)
        elif role == "given" and len(name) < 3:
            self.add_value("given", name)
        elif len(name) <= 40:
            self.add_unspaced(unspaced_names.split(name))

    def _birthday(self, written: Written) -> str:
        return written.rewritten(self.new.birthday(written.day))

    def _mentions(self, value: str, text: str, lower: str) -> Iterator[Finding]:
        kind, first = self._values[value]
        is_short_number = kind == "customer" and value.isdigit() and len(value) < 5
        if (kind in _GUESSES or is_short_number) and hash(value) in self._record_ids:
            return
        for start in places(lower, value):
            end = start + len(value)
            found = text[start:end]
            # `mysql -pSECRET` joins the password to its flag.
            after_flag = kind == "secret" and text.endswith(" -p", 0, start)
            if not (after_flag or _stands_alone(text, start, end, strictly=kind != "term")) or (
                kind == "secret" and found != first
            ):
                continue
            # A short or everyday value is personal only right after its label.
            if kind == "secret" and (len(value) < 7 or value in english().ranks) and not _follows_cue(text, start):
                continue
            if kind == "secret" and value.isdigit() and re.search(r"\d[ .-]$", text[max(0, start - 2) : start]):
                continue
            if kind == "unspaced" and not unspaced_names.stands_as_name(text, start, end):
                continue
            if (
                kind in ("postcode", "customer")
                and value.isdigit()
                and ((text[max(0, start - 1) : start] in "$€£¥." and start) or re.match(r"\.\d", text[end : end + 2]))
            ):
                continue
            if is_short_number and _is_part_of_a_figure(text, start, end):
                continue
            is_short = len(value) == 1 and kind != "unspaced"
            if (is_short or (kind == "postcode" and len(value) < 5)) and not _is_labelled(text, start):
                continue
            yield Finding(start, end, _LABELS.get(kind, "name"), partial(self._value, kind, found))
            for its, first_at, last_at in after_street(text, end) if kind == "street" else ():
                yield Finding(first_at, last_at, _LABELS[its], partial(self._value, its, text[first_at:last_at]))

    def _value(self, kind: str, found: str) -> str:
        new = self.new
        if kind in ("id", "postcode"):
            return new.shaped(kind, found)
        makers = {
            "chinese": new.chinese_name, "given": new.chinese_given, "family": new.chinese_surname, "unspaced": new.unspaced,
            "street": new.street, "customer": new.customer, "born": new.short_date, "secret": new.secret, "term": new.term,
            "number": new.customer, "token": new.secret,
        }  # fmt: skip
        return makers[kind](found)

    def _named(self, names: Iterable[str], text: str, lower: str) -> Iterator[Finding]:
        spans = [(start, start + len(name)) for name in names for start in places(lower, name)]
        spans = sorted((span for span in spans if _is_word(text, *span)), key=lambda span: (span[0], -span[1]))
        sure = [self._names[lower[start:end]].sure for start, end in spans]
        mentions = Mentions(text, self.everyday, self.things, self.field_words)
        in_firms = [span for span in spans if text[span[0]].isupper() and folded(text[slice(*span)]) in self.namesakes]
        for start, end in dict.fromkeys([*mentions.of_people(spans, sure), *in_firms]):
            yield Finding(start, end, "name", partial(self._name, text[start:end], self._names[lower[start:end]]))

    def _name(self, word: str, name: _Name) -> str:
        if name.parts is None:
            return self.new.name(word, name.role)
        new = []
        for part in name.parts:
            is_initial = len(part) <= 1
            new.append(part if is_initial else self.new.name(part.title(), self._names[part].role))
        return in_case_of(word, "".join(new))


def _is_labelled(text: str, start: int) -> bool:
    return bool(label_before(text, start)) or "postcode" in _labels_before(text, start, 24)


def _follows_cue(text: str, start: int) -> bool:
    in_syntax = text.endswith((":", "=", "/", ">", "{", " -p", " -p ", " -a ", "BY '"), 0, start)
    labelled = label_before(text, start) == "secret" or {"secret", "phrase"} & _labels_before(text, start, 90)
    return in_syntax or bool(labelled)


def _labels_before(text: str, start: int, reach: int) -> set[str]:
    lead = folded(text[max(0, start - reach) : start])
    return {kind for kind, _, _ in labels_in(lead, set(TOKEN.findall(lead)))}


def _is_word(text: str, start: int, end: int) -> bool:
    """A word by itself, or one hump of `camelCase`."""
    before, after = text[max(0, start - 1) : start], text[end : end + 1]
    opens = not WORD.match(before) or (before.islower() and text[start].isupper())
    return opens and (not WORD.match(after) or (after.isupper() and text[end - 1].islower()))


def _is_part_of_a_figure(text: str, start: int, end: int) -> bool:
    """A sum of money, or one group of a longer number or of another record's id."""
    return bool(_FIGURE_BEFORE.search(text, max(0, start - 4), start) or _FIGURE_AFTER.match(text, end))


def _stands_alone(text: str, start: int, end: int, *, strictly: bool) -> bool:
    edges = ((text[start], text[max(0, start - 1) : start]), (text[end - 1], text[end : end + 1]))
    if strictly:
        return not any(TOKEN.match(inner) and TOKEN.match(outer) for inner, outer in edges)
    digits = any(inner.isdigit() and outer.isdigit() for inner, outer in edges)
    return not digits and (not text[start:end].isascii() or _is_word(text, start, end))


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
