"""The JSON values in a log file, whether it holds one document, a list, or one value to a line."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar, cast

from worktrial.formats.log_settings import LogSettings
from worktrial.formats.record import Json, as_list, as_text, loads, too_deep
from worktrial.formats.session import Session, Skipped
from worktrial.formats.text_files import HEAD, MEGABYTE, UNICODE, encoding_of
from worktrial.logs import binary
from worktrial.logs.labels import Labels
from worktrial.logs.log_files import UNREADABLE, LogFiles
from worktrial.logs.losses import Loss

MAX_DOCUMENT = 1024 * MEGABYTE
"""The most that one JSON value may take. A file of lines may be any size, and so may a list."""
_AT_ONCE = 8 * MEGABYTE
_LOSSES_KEPT = 200
"""What is left of so many damaged lines is kept, to tell whose they were."""
_MISSHAPEN = (TypeError, KeyError, AttributeError, IndexError, RecursionError, OverflowError)
_ODD = re.compile(r"\\u[dD][89a-fA-F]")
T = TypeVar("T")


class Row(NamedTuple):
    line: int
    value: Json


def items(row: Row) -> Iterator[Row]:
    """The members of a list, or else the row itself."""
    return (Row(row.line, value) for value in as_list(row.value))


def flattened(rows: Iterable[Row]) -> Iterator[Row]:
    """The records of a file, whether it holds one to a line or lists of them."""
    for row in rows:
        if type(row.value) is list:
            yield from items(row)
        else:
            yield row


@dataclass
class Reading:
    """One pass over a set of logs."""

    log_files: LogFiles
    settings: LogSettings
    labels: Labels
    skipped: list[Skipped]
    later: list[Path] | None = None
    _shared: dict[object, object] = field(default_factory=dict)

    def shared(self, make: Callable[["Reading"], T]) -> T:
        """What a reader keeps from one file to the next."""
        if make not in self._shared:
            self._shared[make] = make(self)
        return cast(T, self._shared[make])

    def forget(self, *makers: object) -> None:
        for make in makers:
            self._shared.pop(make, None)

    def quietly(self, path: Path) -> "LogFile":
        """A file to look into, whose faults are reported when its own turn comes."""
        return LogFile(path, self, [])


@dataclass
class LogFile:
    path: Path
    reading: Reading
    skipped: list[Skipped]
    losses: list[Loss] = field(default_factory=list)
    """What was skipped so far. Each reader says whose it was."""

    def skip(self, line: int | None, reason: str, text: str = "") -> None:
        """Something is lost, of which `text` is left."""
        self.warn(line, reason)
        kept = text[:_AT_ONCE] if len(self.losses) < _LOSSES_KEPT else ""
        self.losses.append(Loss(str(self.path), line, kept))

    def warn(self, line: int | None, reason: str) -> None:
        self.skipped.append(Skipped(str(self.path), line, reason))

    def hold(self, session: Session, what: str) -> None:
        """The log shows something that the session lacks."""
        session.damage = f"it has {what}"
        self.warn(session.line, f"a session is held, since it has {what}")

    def owning(self, sessions: Iterable[Session]) -> Iterator[Session]:
        """For a file that is one session's own, so that whatever it lost was that session's."""
        for session in sessions:
            if self.losses:
                session.damage = self.losses[0].damage
            yield session

    @contextmanager
    def guard(self, line: int | None, record: Json = None) -> Iterator[None]:
        """A record of the wrong shape is reported and costs no other."""
        try:
            yield
        except (ValueError, *_MISSHAPEN) as error:
            self._report(line, error, record)

    def feed(self, rows: Iterable[Row], take: Callable[[Json], object]) -> None:
        """Hand over each row, under the same guard."""
        for line, value in rows:
            try:
                take(value)
            except (ValueError, *_MISSHAPEN) as error:
                self._report(line, error, value)

    def each(self, rows: Iterable[Row], read: Callable[[Json, "LogFile", int], Session]) -> Iterator[Session]:
        """One session from each row, under the same guard."""
        for line, value in rows:
            try:
                yield read(value, self, line)
            except (ValueError, *_MISSHAPEN) as error:
                self._report(line, error, value)

    def rows(self) -> Iterator[Row]:
        """A damaged line is reported and costs no other line, and a torn file gives what it holds."""
        try:
            yield from self._rows()
        except UNREADABLE as error:
            self.unreadable(error)

    def unreadable(self, error: Exception) -> None:
        if isinstance(error, binary.NeedsExtra):
            self.skip(None, str(error))
        else:
            self.skip(None, f"cannot be read to its end: {getattr(error, 'strerror', None) or error}")

    def _rows(self) -> Iterator[Row]:
        with self.reading.log_files.open(self.path) as file:
            if records := binary.records_in(file):
                yield from (Row(number, record) for number, record in enumerate(records, 1))
                return
        with self.open() as file:
            start = file.tell()
            long_list = self._is_long_list(file)
            file.seek(start)
            if long_list:
                yield from self._members(file)
                return
            one_document = self._is_one_document(file)
            file.seek(start)
            if one_document:
                yield from self._document(file.read(MAX_DOCUMENT + 1))
                return
            # Lines end at the byte \n alone: U+2028 and its kin may stand raw inside a string.
            for number, line in enumerate(file, 1):
                try:
                    yield Row(number, loads(line))
                except ValueError:
                    yield from self._salvage(line, number)

    def open(self) -> BinaryIO:
        """The file as UTF-8, past any BOM."""
        file = self.reading.log_files.open(self.path)
        head = file.read(HEAD)
        if (encoding := encoding_of(head, UNICODE)) == "utf-8-sig":
            file.seek(len(codecs.BOM_UTF8) if head.startswith(codecs.BOM_UTF8) else 0)
            return file
        with file:
            return io.BytesIO((head + file.read()).decode(encoding, "replace").encode())

    def _report(self, line: int | None, error: Exception, record: Json) -> None:
        fault = f"it lacks {error}" if isinstance(error, KeyError) else "a field holds another kind of value"
        odd = f"not shaped like the rest of this log: {fault}. Mend the record, or export it again"
        text = "" if record is None or too_deep(record) else as_text(record)
        self.skip(line, str(error) if isinstance(error, ValueError) else odd, text)

    @staticmethod
    def _is_long_list(file: BinaryIO) -> bool:
        first = file.readline(_AT_ONCE)
        if not first[:64].lstrip().startswith(b"[") or (len(first) < _AT_ONCE and _is_json(first)):
            return False
        return len(first) + len(file.read(_AT_ONCE)) > _AT_ONCE

    def _members(self, file: BinaryIO) -> Iterator[Row]:
        """A list too long to hold, one member at a time."""
        stream, decoder = io.TextIOWrapper(file, "utf-8", "replace", newline=""), json.JSONDecoder(strict=False)
        text = stream.read(_AT_ONCE)
        at, counted, line = text.index("[") + 1, 0, 1
        while True:
            while at < len(text) and text[at] in " \t\r\n,]":
                at += 1
            line += text.count("\n", counted, at)
            counted = at
            try:
                value, end = decoder.raw_decode(text, at)
            except (ValueError, RecursionError):
                more = stream.read(max(_AT_ONCE, len(text) - at)) if len(text) < MAX_DOCUMENT // 8 else ""
                if not more:
                    if at < len(text):
                        self.skip(line, "not valid JSON from here on", text[at : at + MEGABYTE])
                    return
                text, at, counted = text[at:] + more, 0, 0
                continue
            yield Row(line, loads(text[at:end]) if _ODD.search(text, at, end) else value)
            at = end

    @staticmethod
    def _is_one_document(file: BinaryIO) -> bool:
        """An indented document has no line that starts at the margin and is a whole object."""
        lines: list[bytes] = []
        with suppress(EOFError):  # A torn archive is reported when its lines are read.
            for line in islice(filter(bytes.strip, file), 20):
                if not lines and line.startswith(b"{") and line.rstrip().endswith(b"}"):
                    return False
                lines.append(line)
        if not lines or not lines[0].lstrip().startswith((b"{", b"[")):
            return False
        if lines[0].strip() in (b"{", b"[", b"[{"):
            return True
        return len(lines) > 1 and not any(_is_json(line) for line in lines if line[:1] in b"{[")

    def _document(self, raw: bytes) -> Iterator[Row]:
        if len(raw) > MAX_DOCUMENT:
            self.skip(1, f"one JSON document above {MAX_DOCUMENT // MEGABYTE} MB; save it as one session to a line")
            return
        try:
            yield Row(1, loads(raw))
        except ValueError:
            yield from self._salvage(raw, 1)

    def _salvage(self, raw: bytes, number: int) -> Iterator[Row]:
        """The whole values at the start of a damaged text: records glued together, or a list cut short."""
        try:
            text = raw.decode()
        except UnicodeDecodeError:
            self.skip(number, "not UTF-8 text; save the log as UTF-8", raw.decode(errors="replace"))
            return
        decoder = json.JSONDecoder(strict=False)
        at = counted = 0
        while True:
            while at < len(text) and text[at] in " \t\r\n\0\ufeff,[]":
                at += 1
            if at == len(text):
                return
            number += text.count("\n", counted, at)
            counted = at
            try:
                _, end = decoder.raw_decode(text, at)
                value = loads(text[at:end])
            except (ValueError, RecursionError) as error:
                cause = getattr(error, "msg", "nested too deeply").removesuffix(" at").removesuffix(" starting")
                line = number + text.rstrip().count("\n", at, getattr(error, "pos", at))
                self.skip(line, f"not valid JSON: {cause}", text[at:])
                return
            yield Row(number, value)
            at = end


def _is_json(line: bytes) -> bool:
    try:
        loads(line)
    except ValueError:
        return False
    return True
