"""Learn people and their details from structured fields, tables, addresses and the turns of phrase that give them."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

from worktrial.anonymise import credentials, uncased_names, unexplained, unspaced_names
from worktrial.anonymise.addresses import addresses_in
from worktrial.anonymise.dates import date_beside, dates_in
from worktrial.anonymise.fields import kind_of
from worktrial.anonymise.known import Known
from worktrial.anonymise.labels import dialled_numbers, labels_in, value_after
from worktrial.anonymise.lexicon import HAN, HAN_RUN, TOKEN, UNSPACED_RUN, WORD, folded, listed, words
from worktrial.anonymise.names import ENOUGH, Reader
from worktrial.anonymise.patterns import emails, homes
from worktrial.anonymise.persons import NAME, describes_a_person, is_person, names_an_id, namesakes, own_number
from worktrial.anonymise.plain import Plain
from worktrial.anonymise.pseudonyms import compact
from worktrial.anonymise.surroundings import opens_sentence
from worktrial.anonymise.vocabulary import Languages, traits
from worktrial.formats.record import Json, parsed

SPREADSHEET_EPOCH = date(1899, 12, 30)
_PERSONAL = frozenset({"email", "phone", "birthday", "given", "family"})
_NAME_AT = re.compile(NAME)
_ID_OF_NAMES = re.compile(r"([A-Za-z]{2,})[._]([A-Za-z]{2,})(?:[._-]?\d+)?")
_GIVEN_IN_ID = re.compile(r"(?<![A-Za-z0-9])([a-z]{2,})[._][a-z]+[._]?\d")
_LABELLED = re.compile(r"[:=][ \t*]*\\?[\"'`“]?([^\n\"'`,;|，。；{}\[\]\\]{1,90})")
_LAST_WORD = re.compile(rf"[\w-]+$(?<![{HAN}])|[{HAN}]+$")
_PHONE = re.compile(r"\+?\(?\d[\d ()./-]{5,20}\d")
_BORN_SIGN = re.compile(r"\(\*(?= ?\d)")
_WORTH_A_LOOK, _PLAIN_NAME = 1, 3.25
_TITLE_FIELDS = ("name", "title", "label", "subject", "type")
_PREFIXED_ID = re.compile(r"[a-z]{2,5}_(?=\w*[A-Z\d])[A-Za-z\d]{6,}")


class Learner:
    def __init__(self, known: Known, on_prose: Callable[[str], None] | None = None) -> None:
        self._known = known
        self._on_prose = on_prose
        self._seen: set[int] = set()

    def value(self, value: Json, field: str = "") -> None:
        if isinstance(value, str):
            if kind := kind_of(field):
                self.field(kind, value)
            if field and len(value) > 4 and kind in (None, "thing") and names_an_id(field):
                self._known.add_record_id(value)
            if len(value) > 4 or not value.isascii():
                self.text(value, field)
        elif isinstance(value, dict):
            self._record(value, field)
        elif isinstance(value, list | tuple):
            for item in value:
                self.value(item, field)
        elif type(value) is int and (kind := kind_of(field)) in ("phone", "postcode", "id", "customer", "secret"):
            self.field(kind, str(value))
        elif type(value) is int and value > 9999 and kind_of(field) == "role":
            self.field("customer", str(value))
        elif type(value) is int and value > 9999:
            self._known.add_record_id(str(value))
        elif type(value) is int and value > 999 and not names_an_id(field):
            self._known.add_record_id(str(value))  # An amount, which a customer's short number may equal.

    def table(self, rows: Iterable[Sequence[str]]) -> None:
        """The header is the first row that names a personal field."""
        header: Sequence[str] = ()
        labelled: list[tuple[str, str]] = []
        for row in rows:
            cells = [cell.strip(" *`") for cell in row]
            if header and len(cells) == len(header):
                self._record({name: cell for name, cell in zip(header, cells, strict=True) if cell}, "people")
            # A sentence with commas is no header.
            elif (
                not header
                and sum(map(bool, cells)) > 1
                and any(map(kind_of, cells))
                and all(c.count(" ") < 6 for c in cells)
            ):
                header = cells
            if len(cells) == 2 and (kind := kind_of(cells[0].rstrip(":："))) and not kind_of(cells[1]):
                labelled.append((kind, cells[1]))
        for kind, value in labelled if len(labelled) > 1 else ():  # A form: each label, then its value.
            self.field("name" if kind == "maybe_name" else kind, value)

    def text(self, text: str, field: str = "") -> None:
        if len(text) < 2 or hash(text) in self._seen:
            return
        self._seen.add(hash(text))
        if text[0] in "{[" and not isinstance(inner := parsed(text), str):
            self.value(inner)
            return
        # An encoded mark inside a password does not end it, so these are read as they were written.
        for secret in credentials.in_syntax(text) if len(text) > 8 else ():
            self._known.add_value("secret", Plain(secret).text)
        if "%" in text and " " in text:
            self._secrets_as_written(text)
        text = Plain(text).text
        if "@" in text:
            for local, found in emails(text):
                self._address(text, local, found)
        if "Users" in text or "home" in text:
            for found in homes(text):
                if not self._known.is_pseudonym("home", found[1]):
                    self._known.add_person(found[1], sure=len(found[1]) > 2 and found[1].isalpha())
        if " " in text or ":" in text or "=" in text or "\n" in text or not text.isascii():
            self._prose(text, field)
        elif text.istitle() and field not in _TITLE_FIELDS and kind_of(field) != "thing":
            its = traits(folded(text))
            if its.given == 1 and not its.everyday and not its.thing:
                self._known.add_person(text, sure=False)

    def _secrets_as_written(self, text: str) -> None:
        """Decoded, `Cartable%77z` has nothing left that marks a password."""
        plain = folded(text)
        for kind, start, end in labels_in(plain, set(TOKEN.findall(plain))):
            for secret in credentials.after_label(text, start, end, phrase=False) if kind == "secret" else ():
                self._known.add_value("secret", Plain(secret).text)

    def field(self, kind: str, value: str) -> None:
        known, value = self._known, value.strip()
        if not value or len(value) > (4000 if kind == "cookie" else 200) or hash((kind, value)) in self._seen:
            return
        self._seen.add(hash((kind, value)))
        value = Plain(value).text
        if kind in ("given", "family"):
            if len(value.split()) <= 3 and not re.search(r"[\d_@{<(/]", value):
                known.add_person(value, sure=True, role=kind)
        elif kind in ("name", "role"):
            name = value.partition(" <")[0]
            if is_person(name.title() if kind == "name" and " " in name else name, alone=kind == "name"):
                known.add_person(name, sure=kind == "name")
            elif kind == "role" and _PREFIXED_ID.fullmatch(value):
                self._customer(value)
            elif kind == "role" and value[-1].isdigit():
                self._handle(value)
        elif kind == "handle":
            self._handle(value)
        elif kind == "customer":
            self._customer(value)
        elif kind == "thing" and value.count(" ") < 4:
            known.add_thing(value)
        elif kind == "cookie":
            for secret in credentials.cookies(value):
                known.add_value("secret", secret)
        elif kind == "birthday":
            self._birthday(value)
        elif kind == "phone" and (found := _PHONE.match(value)):
            known.add_phone(found[0])
        elif kind == "street":
            self._street(value)
        elif kind in ("postcode", "id") and re.fullmatch(r"(?=.*\d)[A-Za-z\d ./-]{4,42}", value):
            for writing in (value, compact(value)) if kind == "postcode" or len(value) > 5 else ():
                known.add_value(kind, writing)
        elif kind == "secret" or (kind == "token" and len(value) >= 8 and re.search(r"\d", value)):
            secret = re.sub(r"^(?:Bearer|Basic|Token) ", "", value)
            if credentials.is_secret(secret):
                known.add_value("secret", secret)

    def _handle(self, value: str) -> bool:
        """Whether it is made of a name, as `mia_li_3668` is."""
        found = _ID_OF_NAMES.fullmatch(value)
        if found and not {found[1].lower(), found[2].lower()} & (words("not_names") | words("word_for_id")):
            self._known.add_person(f"{found[1]} {found[2]}", sure=False)
            return True
        return False

    def _customer(self, value: str) -> None:
        """A number that could as well be a count, a year or a round sum cannot be replaced wherever it stands."""
        is_everyday = value.isdecimal() and (1900 <= int(value) <= 2100 or int(value) % 50 == 0)
        shortest = 5 if is_everyday else 4
        is_code = re.fullmatch(r"(?=.*\d|[a-z]+_(\w{12}|[A-Z]{6}))[A-Za-z\d][\w ./-]{2,60}[A-Za-z\d]", value, re.ASCII)
        if not self._handle(value) and is_code and len(value) >= shortest and value.count(" ") < 5:
            self._known.add_value("customer", value)

    def _record(self, record: dict[str, Json], field: str) -> None:
        personal = None
        for key, value in record.items():
            if not isinstance(key, str):
                continue
            if key not in self._known.field_words and key.isidentifier() and not key[-1].isdigit() and key.islower():
                self._known.field_words.update((key, *key.split("_")))
            if kind := kind_of(key):
                personal = personal or {}
                personal[kind] = value
            elif len(key) > 12 and not key.isidentifier():
                self.text(key)
            self.value(value, key)
        if type(record.get("id")) is int and describes_a_person(record.get("attributes")):
            self.field("customer", str(record["id"]))
        if personal is None:
            return
        if "thing" in personal:
            self._known.add_namesakes(namesakes(record))
        is_of_a_person = kind_of(field) == "role" or {"given", "family", "birthday"} & personal.keys()
        if (is_of_a_person or {"maybe_name", "email"} <= personal.keys()) and type(record.get("id")) in (str, int):
            self.field("customer", str(record["id"]))
        elif "customer" not in personal and (number := own_number(record, personal)):
            self.field("customer", number)
        name, given, family = (personal.get(kind) for kind in ("maybe_name", "given", "family"))
        if isinstance(given, str) and family is None and isinstance(name, str) and " " not in name:
            self.field("family", name)  # Beside `prenom`, that is what `nom` is.
        if (
            isinstance(name, str)
            and (kind_of(field) == "role" or _PERSONAL & personal.keys())
            and is_person(name, alone=False)
        ):
            self._known.add_person(name, sure=bool(_PERSONAL & personal.keys()) and "website" not in record)
        if isinstance(given, str) and isinstance(family, str) and given and family:
            if hash((given, family)) in self._seen:
                return
            self._seen.add(hash((given, family)))
            self._known.add_pair(given, family)
            if UNSPACED_RUN.fullmatch(family + given):
                self._known.add_person(family + given, sure=True)

    def _address(self, text: str, local: str, found: re.Match[str]) -> None:
        if not local or self._known.is_pseudonym("domain", found[1]):
            return
        self._known.domains.add(found[1].lower())
        parts = WORD.findall(local.partition("+")[0])
        if len(parts) in (2, 3) and not words("not_names").intersection(map(str.lower, parts)):
            self._known.add_person(" ".join(parts), sure=False)
        lead = text[max(0, found.start() - len(local) - 50) : found.start() - len(local)]
        if lead.endswith(("<", "(")) and (
            shown := re.search(rf"({NAME}|(?<![{HAN}])[{HAN}]{{2,4}})\\?\"? ?[<(]$", lead)
        ):
            self.field("role", shown[1])

    def _prose(self, text: str, field: str) -> None:
        plain = folded(text)
        tokens = set(TOKEN.findall(plain))
        self._labels(text)
        self._tables(text)
        for kind, start, end in labels_in(plain, tokens):
            self._after_label(kind, text, start, end)
        for number in dialled_numbers(text):
            self._known.add_phone(number)
        for sign in _BORN_SIGN.finditer(text) if "(*" in text else ():
            self._after_label("birthday", text, *sign.span())
        streets = self._add_addresses(text, tokens)
        if "_" in text or "." in text:
            for found in _GIVEN_IN_ID.finditer(text) if not words("given").isdisjoint(tokens) else ():
                if found[1] in words("given") and found[1] not in words("ordinary"):
                    self._handle(found[0])
        if kind_of(field) != "thing":
            self._names(text, tokens, streets, titles=field in _TITLE_FIELDS)
        self._unexplained(text)
        if self._on_prose:
            self._on_prose(text)

    def _unexplained(self, text: str) -> None:
        numbers, tokens = list(unexplained.numbers(text)), list(unexplained.tokens(text))
        if (numbers or tokens) and unexplained.is_code(text):
            for number in numbers:
                self._known.add_record_id(number)
            return
        for kind, values in (("number", numbers), ("token", tokens)):
            for value in values:
                self._known.add_value(kind, value)

    def _names(self, text: str, tokens: set[str], streets: list[str], *, titles: bool) -> None:
        """`titles` is for a field that mostly names a thing."""
        known = self._known
        known.everyday.update(filter(str.islower, filter(str.isalpha, set(text.split()))))
        languages = Languages(text, tokens)
        reader = Reader(text, languages, known.everyday, known.things)
        for candidate in reader.candidates():
            is_whole = titles and candidate.end - candidate.start == len(text)
            in_street = any(text[candidate.start : candidate.end] in street for street in streets)
            if candidate.weight >= ENOUGH + 1.5 * is_whole and not in_street:
                is_faint = len(candidate.parts) == 1 and candidate.weight < _PLAIN_NAME
                known.add_person(" ".join(candidate.parts), sure=False, faint=is_faint)
            elif candidate.as_thing and len(candidate.parts) == 1:
                known.add_use_as_thing(candidate.parts[0])
            elif candidate.weight >= _WORTH_A_LOOK and not in_street:
                written = text[candidate.start : candidate.end]
                # Any word may have a capital at the start of a sentence.
                weight = candidate.weight - 0.75 * (" " not in written and opens_sentence(text, candidate.start))
                if weight >= _WORTH_A_LOOK and len(written) > 3:
                    known.doubts[written] = max(weight, known.doubts.get(written, 0))
        for written in uncased_names.names_in(text, tokens, languages.main):
            if not any(written in street.lower() for street in streets):
                known.add_person(written, sure=True)
        if not text.isascii():
            for name in unspaced_names.names_in(text):
                known.add_unspaced(name)

    def _after_label(self, kind: str, text: str, start: int, end: int) -> None:
        if kind in ("secret", "phrase"):
            for secret in credentials.after_label(text, start, end, phrase=kind == "phrase"):
                self._known.add_value("secret", secret)
        elif kind == "birthday":
            self._birthday(date_beside(text, start, end) or "")
        elif value := value_after(kind, text, end):
            self.field(kind, value)

    def _labels(self, text: str) -> None:
        """`Phone: …` in a letter, `password=…` in a file, and the fields of a record that is not quite JSON."""
        for mark in re.finditer("[:=]", text):
            lead = text[max(0, mark.start() - 36) : mark.start()]
            if not (label := _label_kind(lead)) or not (found := _LABELLED.match(text, mark.start())):
                continue
            value, quoted = found[1].strip(" *"), text[found.start(1) - 1] in "\"'`"
            if label in ("secret", "token"):
                for secret in credentials.after_label(text, mark.start(), mark.start(), phrase=False):
                    self.field(label, secret)
            elif label in ("given", "family", "name", "role", "maybe_name"):
                name = _NAME_AT.match(value) or re.match(f"{UNSPACED_RUN.pattern}(?: {UNSPACED_RUN.pattern}$)?", value)
                is_form = re.search(r"(?:^|[\n*-] ?)(?:Name|Nombre|Nome?|Naam|名前) ?\**$", lead)
                if name and (label != "maybe_name" or is_form):
                    self.field("role" if label == "maybe_name" else label, name[0])
            elif label in ("id", "customer") and not quoted:
                self.field(label, value_after(label, text, mark.start()) or "")
            elif label != "thing" or quoted:
                self.field(label, value)

    def _tables(self, text: str) -> None:
        if "|\n" in text:
            for block in re.findall(r"(?m)(?:^ *\|.*\| *(?:\n|$)){2,}", text):
                self.table(line.strip().strip("|").split("|") for line in block.splitlines())
        lines = text.split("\n", 4)[:4]
        for separator in ",;\t" if len(lines) > 1 else ():
            cells = (cell for line in lines[:-1] if separator in line for cell in line.split(separator)[:60])
            if any(kind_of(cell.strip('" \r')) for cell in cells):
                with suppress(csv.Error):
                    self.table(csv.reader(text.splitlines(), delimiter=separator))

    def _birthday(self, value: str) -> None:
        if value.isdigit() and len(value) == 5:
            self._known.add_birthday(SPREADSHEET_EPOCH + timedelta(int(value)))
        elif found := list(dates_in(value)):
            first = min(written.found.start() for written in found)
            for written in found:
                if written.found.start() == first and not re.search(r"[a-z]{2}[.!?] ", value[:first]):
                    self._known.add_birthday(written.day)
        elif loose := date_beside(value[:40], 0, 0):
            self._known.add_value("born", loose)

    def _street(self, value: str) -> None:
        """Of a field that holds an address. Where no known shape fits, its first part with a number is the street."""
        if (
            "@" in value
            or "/" in value[:8].replace("C/", "")
            or self._add_addresses(value, set(TOKEN.findall(folded(value))))
        ):
            return
        numbered = re.match(r"[^\n\d]*\d[^\n,]*(?:(?<=\d), [^\n,\d]+(?=,))?", value)
        if numbered and (" " in numbered[0] or HAN_RUN.search(value)) and numbered[0].count(" ") < 9:
            self._known.add_value("street", numbered[0].rstrip(". "))
        elif value.istitle() and folded(value).endswith(listed("street_endings")):
            self._known.add_value("street", value)

    def _add_addresses(self, text: str, tokens: set[str]) -> list[str]:
        found = list(addresses_in(text, tokens))
        for parts in found:
            for kind, part in parts if not self._known.is_pseudonym("street", parts[0][1]) else ():
                self._known.add_value(kind, part)
        return [parts[0][1] for parts in found]


@lru_cache(maxsize=1 << 14)
def _label_kind(lead: str) -> str | None:
    tail = lead.rstrip("*\\\"' ").rsplit(None, 3)[-3:]
    if not tail:
        return None
    last = _LAST_WORD.search(tail[-1])
    if last is None:
        return None
    if last.start() == 0:
        for size in (3, 2):
            if len(tail) >= size and (kind := kind_of(" ".join(tail[-size:]))) not in (None, "role"):
                return kind
    return kind_of(last[0])
