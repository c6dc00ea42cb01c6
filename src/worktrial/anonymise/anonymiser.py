"""Scrub sessions, tasks, recordings, text and files, and scan what is about to be exported."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import timedelta
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal, TypeVar, cast, get_origin

from pydantic import BaseModel

from worktrial.anonymise import ner
from worktrial.anonymise.coverage import Anonymised, Coverage
from worktrial.anonymise.fields import kind_of
from worktrial.anonymise.files import Treatment, treated
from worktrial.anonymise.known import Known
from worktrial.anonymise.learning import SPREADSHEET_EPOCH, Learner
from worktrial.anonymise.patterns import Finding, Patterns
from worktrial.anonymise.plain import Plain
from worktrial.anonymise.pseudonyms import is_invented_word
from worktrial.anonymise.vault import Vault
from worktrial.formats.log_settings import AnonymiseSettings
from worktrial.formats.record import Json, Record, dumps, printable
from worktrial.formats.repository import Verbatim
from worktrial.formats.session import Attachment, Session
from worktrial.formats.text_files import read_text

R = TypeVar("R", bound=Record)
NER_VARIABLE = "WORKTRIAL_NER"
_ESCAPED_LETTER = re.compile(r"(?:\\+u(?!00[0-7]|202[89])[0-9a-fA-F]{4})+")
_ESCAPED_SPACE = re.compile(r"\\+[nrt]")
_HASH = re.compile(r"[0-9a-f]{32,}|(?:task|tools)-[0-9a-f]{8,}")
_SURE_KINDS = ("", "key", "password", "e-mail address", "IBAN", "card", "IP address", "home folder")
_REMEMBERED = 50_000
_SMALLEST_NUMBER = 100


@dataclass(frozen=True)
class ScrubbedFile:
    name: str
    data: bytes
    held: str | None = None
    """Why a person must look at the file before it is shared."""


@dataclass(frozen=True)
class Leak:
    kind: str
    hint: str
    """The first characters only, so that a report of a leak is not one."""


class Anonymiser:
    """Learn from everything first: a name learnt later is missed in what was scrubbed earlier."""

    def __init__(self, work: Path, settings: AnonymiseSettings | None = None) -> None:
        settings = settings or AnonymiseSettings()
        self._vault = Vault(work, settings.key_file)
        self._known = known = Known(self._vault, settings.keep)
        self._patterns = Patterns(self._vault, known.new, known.phones, known.domains)
        self._kept = [re.compile(rf"(?<!\w){re.escape(term)}(?!\w)", re.I | re.ASCII) for term in settings.keep if term]
        by_default = os.environ.get(NER_VARIABLE) != "0" and (ner.installed() or bool(settings.ner_models))
        self.uses_model = by_default if settings.ner is None else settings.ner
        self._finder = ner.NameFinder(known, settings.ner_models) if self.uses_model else None
        self._learner = Learner(known, self._finder.read if self._finder else None)
        self._done: dict[tuple[str, str], str] = {}
        self._clean: set[tuple[str, str]] = set()
        self._done_at = 0
        self._originals: dict[str, str] = {}
        self._coverage = Coverage(known.doubts, self._is_settled)
        listed = read_text(Path(settings.terms_file)).split("\n") if settings.terms_file else []
        for term in filter(None, map(str.strip, (*settings.terms, *listed))):
            for joint in (" ", "_", "-", "", "%20"):
                known.add_value("term", joint.join(term.split()))
        for name in settings.names:
            known.add_person(name, sure=True)

    def learn(self, source: Session | Record | Json) -> None:
        """Note the people in it, and their details."""
        if isinstance(source, str | dict):
            self._learner.value(source)
        elif isinstance(source, list | tuple):
            for item in filter(None, source):
                self.learn(item)
        else:
            for name, value in _own_fields(source):
                if name == "customer":
                    self._learner.value(value, "customer_id")
                self.learn(value)

    def learn_file(self, name: str, data: bytes) -> None:
        def read(text: str) -> str:
            self._learner.text(text)
            return text

        def note(text: str) -> list[tuple[int, int, str]]:
            self._learner.text(text)
            return []

        self._learner.text(re.sub(r"[_/]", " ", name))
        treated(data, Treatment(read, note, table=self._learner.table, author=partial(self._learner.field, "name")))

    def text(self, text: str) -> str:
        self._learner.text(text)
        return self._scrubbed(text, "")

    def edits(self, text: str) -> list[tuple[int, int, str]]:
        """What `text` would change: each span, with its replacement."""
        self._learner.text(text)
        return self._edits(text)

    def value(self, value: Json) -> Json:
        self.learn(value)
        return _mapped(value, self._scrubbed)

    def record(self, record: R) -> R:
        """A task, a recording or any other record, with its structure as it was."""
        return cast(R, self.value(record))

    def session(self, session: Session) -> Session:
        """A copy. Attachments get new names and keep their bytes, which `file` scrubs."""
        return cast(Session, self.value(session))

    def file_name(self, name: str) -> str:
        return self.text(name)

    def file(self, name: str, data: bytes) -> ScrubbedFile:
        self.learn_file(name, data)
        scrubbed, held = treated(data, Treatment(self.text, self._edits, self._serial))
        return ScrubbedFile(self.file_name(name), scrubbed, held)

    def restore(self, reply: Json) -> Json:
        """Put the real values back into a model's reply to scrubbed text."""
        return _mapped(reply, self._restored)

    def _restored(self, text: str, _: str) -> str:
        present = sorted((new for new in self._originals if new in text), key=len, reverse=True)
        pattern = rf"(?<![A-Za-z0-9])(?:{'|'.join(map(re.escape, present))})(?![a-z])"
        return re.sub(pattern, lambda found: self._originals[found[0]], text) if present else text

    def leaks(self, source: Session | Record | Json) -> list[Leak]:
        """The last scan: every known or patterned value that is still there."""
        leaks: list[Leak] = []
        _mapped(source, partial(self._scan, leaks))
        return list(dict.fromkeys(leaks))

    def file_leaks(self, name: str, data: bytes) -> list[Leak]:
        leaks = self.leaks(name)

        def scan(text: str) -> list[tuple[int, int, str]]:
            self._scan(leaks, text, "")
            return []

        treated(data, Treatment(lambda text: self._scan(leaks, text, ""), scan))
        return list(dict.fromkeys(leaks))

    def summary(self) -> Anonymised:
        """What was replaced so far, and what the last scan saw that may still be somebody's."""
        return self._coverage.summary(used_model=self.uses_model)

    def save(self) -> None:
        """Keep the pseudonyms, and what was learnt, for the next time."""
        replaced = (self.replaced_earlier() or {}) | self._vault.without_secrets(self._originals)
        self._vault.save(self._known.learnt() | {"replaced": replaced})

    def replaced_earlier(self) -> dict[str, str] | None:
        """Each real value by its pseudonym, both as they were written, where an earlier run has saved them."""
        return cast(dict[str, str] | None, self._vault.learnt.get("replaced"))

    def value_with_replacements(self, value: Json) -> tuple[Json, dict[str, str]]:
        """Also each real value that was replaced in it, by its pseudonym."""
        scrubbed = self.value(value)
        before, after = dumps(value).lower(), dumps(scrubbed)
        return scrubbed, {new: real for new, real in self._originals.items() if new in after and real.lower() in before}

    def _scan(self, leaks: list[Leak], text: str, field: str) -> str:
        self._catch_up()
        field = field if len(text) < 100 and kind_of(field) else ""
        if (text, field) in self._clean:
            return text
        before = len(leaks)
        readable = Plain(_unescaped(text)).text
        self._coverage.look_over(readable)
        for start, end, kind, _ in self._findings(readable, field):
            found = readable[start:end]
            # A part of one kind's pseudonym may have another kind's shape.
            if not self._is_pseudonym(found) and not any(found in new and new in readable for new in self._originals):
                leaks.append(Leak(kind, found[: 1 + (len(found) > 5)] + "…"))
        if len(leaks) == before:
            self._clean.add((text, field))
        return text

    def _catch_up(self) -> None:
        """What was remembered of a text holds only until more is learnt."""
        if self._finder:
            self._finder.settle()
        if self._done_at != self._known.size or len(self._done) + len(self._clean) > _REMEMBERED:
            self._done, self._clean, self._done_at = {}, set(), self._known.size

    def _is_settled(self, found: str) -> bool:
        is_invented = self._vault.issued("name", found) or is_invented_word(found)
        return is_invented or found in self._originals or any(term.fullmatch(found) for term in self._kept)

    def _is_pseudonym(self, found: str) -> bool:
        """Dates, postcodes and flat numbers are few, so one person's pseudonym may turn out to be another's real one."""
        return found in self._originals or any(
            self._vault.issued(kind, found) for kind in ("birthday", "postcode", "street")
        )

    def _scrubbed(self, text: str, field: str) -> str:
        self._catch_up()
        field = field if len(text) < 100 and kind_of(field) else ""
        if (new := self._done.get((text, field))) is None:
            readable = _unescaped(text)
            pieces: list[str] = []
            at = 0
            for start, end, replacement in self._edits(readable, field):
                pieces += (readable[at:start], replacement)
                at = end
            new = self._done[text, field] = "".join([*pieces, readable[at:]]) if pieces else text
        return new

    def _edits(self, text: str, field: str = "") -> list[tuple[int, int, str]]:
        plain, edits = Plain(text), []
        for start, end, kind, pseudonym in self._findings(plain.text, field):
            edits.append(edit := plain.edit(start, end, new := pseudonym()))
            self._coverage.note_replaced(kind, plain.text[start:end])
            self._originals[new] = plain.text[start:end]
            self._originals[edit[2]] = text[edit[0] : edit[1]]
        return edits

    def _findings(self, text: str, field: str) -> list[Finding]:
        """In order and apart."""
        if self._finder:
            self._finder.settle()
        if not text or _HASH.fullmatch(text):
            return []
        lead = f"{field}: " if kind_of(field) else ""
        # In JSON, the letter of `\n` would join the next word.
        view = (
            _ESCAPED_SPACE.sub(lambda m: "\n" * len(m[0]), text)
            if text[0] in "{[" and "\\" in text and ":\\" not in text
            else text
        )
        view = lead + view
        kept = [found.span() for term in self._kept for found in term.finditer(view)]
        findings = [found for found in self._patterns.findings(view) if found[:2] not in kept]
        for found in self._known.findings(view):
            if not any(start < found.end and found.start < end for start, end in kept):
                findings.append(found)
        taken, chosen = None, []
        for start, end, kind, pseudonym in sorted(findings, key=_precedence):
            taken = taken or bytearray(len(view))
            if start >= len(lead) and taken.find(1, start, end) < 0:
                taken[start:end] = b"\1" * (end - start)
                if kind:
                    chosen.append(Finding(start - len(lead), end - len(lead), kind, pseudonym))
        return sorted(chosen, key=lambda finding: finding.start)

    def _serial(self, number: int) -> int:
        """A spreadsheet keeps a date as a count of days."""
        day = SPREADSHEET_EPOCH + timedelta(number)
        return (self._known.new.birthday(day) - SPREADSHEET_EPOCH).days if day.isoformat() in self._known else number


def _precedence(finding: Finding) -> tuple[bool, bool, int]:
    """Where two overlap: what has a sure shape comes first and a name last, and otherwise the longer."""
    return finding.kind == "name", finding.kind not in _SURE_KINDS, finding.start - finding.end


def _unescaped(text: str) -> str:
    r"""JSON may spell a name as `\u738b\u4f1f`."""
    if "\\u" not in text or text[0] not in "{[":
        return text

    def letters(found: re.Match[str]) -> str:
        return printable(bytes.fromhex(re.sub(r"\\+u", "", found[0])).decode("utf-16-be", "replace"))

    return _ESCAPED_LETTER.sub(letters, text)


def _mapped(value: Any, change: Callable[[str, str], str], field: str = "") -> Any:
    """A copy with every text changed. `change` also gets the name of the field that holds the text."""
    if isinstance(value, str):
        return change(value, field)
    if isinstance(value, dict):
        return {_mapped(key, change): _mapped(item, change, str(key)) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)([_mapped(item, change, field) for item in value])
    if type(value) is int and value >= _SMALLEST_NUMBER and field:
        return int(new) if (new := change(str(value), field)).isdigit() else new
    if value is None or not (own := _own_fields(value)):
        return value
    changed = {name: _mapped(item, change) for name, item in own}
    return value.model_copy(update=changed) if isinstance(value, BaseModel) else replace(value, **changed)


def _own_fields(record: Any) -> list[tuple[str, Any]]:
    return [(name, value) for name in _worded_fields(record.__class__) if (value := getattr(record, name))]


@cache
def _worded_fields(kind: Any) -> list[str]:
    """The fields of a record that can hold a person's words, and not only one of a few fixed ones."""
    if kind is Attachment:
        return ["name"]
    if issubclass(kind, Verbatim):
        return []
    if is_dataclass(kind):
        return [field.name for field in fields(kind) if get_origin(field.type) is not Literal]
    known = kind.model_fields if issubclass(kind, BaseModel) else {}
    return [name for name, field in known.items() if get_origin(field.annotation) is not Literal]
