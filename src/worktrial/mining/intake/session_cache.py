"""Read each log file once. Its sessions wait on disk, so that only the few that are kept are ever loaded again."""

import base64
import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, fields, is_dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import starmap
from operator import attrgetter
from pathlib import Path
from types import GenericAlias

import orjson
from pydantic import ConfigDict, TypeAdapter

from worktrial.formats import entry_points
from worktrial.formats.errors import InputError
from worktrial.formats.log_settings import LogSettings
from worktrial.formats.record import Json, digest, dumps, loads, printable
from worktrial.formats.session import LoggedMessage, LoggedTool, Session, Skipped
from worktrial.logs.reading import Logs
from worktrial.mining.funnel import EXAMPLES
from worktrial.mining.intake.screening import Screened, Span, screen

_SCHEMA = """
pragma page_size = 32768;
pragma synchronous = off;
create table if not exists readings (key text primary key, joined integer, skipped text, first integer, last integer);
create table if not exists screened (row integer primary key, found text);
create table if not exists sessions (row integer primary key, setup integer, session blob);
create table if not exists setups (id integer primary key, setup blob);
"""
_OF_A_MESSAGE = {field.name: field.type for field in fields(LoggedMessage)}
_OWN = {field.name: field.type for field in fields(Session) if field.name not in ("messages", "system_prompt", "tools")}
# Fields are stored by their place. Their names would be a quarter of the cache, and most of the time to write it.
_message_fields, _own_fields = attrgetter(*_OF_A_MESSAGE), attrgetter(*_OWN)


class SessionCache:
    def __init__(self, database: sqlite3.Connection, settings: LogSettings) -> None:
        self._database = database
        self._settings = settings
        self._setups: list[tuple[str, Json, int]] = []
        self._used: set[str] = set()
        self.files = self.files_read = 0
        self.load = lru_cache(maxsize=2)(self._load)

    def screened(
        self, paths: Sequence[Path], skipped: list[Skipped], ignore: Sequence[Path] = ()
    ) -> Iterator[tuple[int, Screened]]:
        """Every session's row and findings. What the cache holds of other files is dropped at the end."""
        hidden = [folder.resolve() for folder in ignore]
        logs = Logs(paths, skipped, self._settings)
        joined: list[Path] = []
        for file in logs.files:
            if not any(map(file.resolve().is_relative_to, hidden)):
                self.files += 1
                yield from self._reading(logs, [file], skipped, joined)
        if joined:
            yield from self._reading(logs, joined, skipped, None)
        if self.files_read == self.files:
            skipped += logs.unused_rule()
        self._prune()

    def _reading(
        self, logs: Logs, unit: list[Path], skipped: list[Skipped], joined: list[Path] | None
    ) -> Iterator[tuple[int, Screened]]:
        """A file whose sessions may go on in other files is added to `joined`, to be read with them."""
        labels = [Path(self._settings.success.file)] if self._settings.success.file else []
        sources = [source for file in unit for source in logs.sources(file)]
        stamps = [_stamp(source) for source in (*labels, *sources)]
        key = digest([_code(), self._settings.data(), joined is None, list(map(str, unit)), stamps])
        self._used.add(key)
        query = "select joined, skipped, first, last from readings where key = ?"
        if not (found := self._database.execute(query, [key]).fetchone()):
            self.files_read += joined is not None
            with self._database:
                found = self._read(logs, unit, [] if joined is not None else None)
                self._database.execute("insert into readings values (?, ?, ?, ?, ?)", [key, *found])
        if found[0] and joined is not None:
            joined += unit
        skipped += [Skipped(**entry) for entry in loads(found[1])]
        for row, text in self._database.execute("select * from screened where row between ? and ?", found[2:]):
            *facts, instances = loads(text)
            yield row, Screened._make([*facts, list(map(Span._make, instances))])

    def _read(self, logs: Logs, unit: list[Path], later: list[Path] | None) -> tuple[bool, str, int, int]:
        skipped: list[Skipped] = []
        faults: Counter[str | None] = Counter()
        first = row = self._database.execute("select coalesce(max(row), 0) + 1 from screened").fetchone()[0]
        for session in logs.read(unit, skipped, later):
            *facts, instances = found = screen(session)
            findings = dumps([*facts, list(map(tuple, found.instances))])
            self._database.execute("insert into screened values (?, ?)", [row, findings])
            faults[found.fault] += not instances
            if instances or faults[found.fault] <= EXAMPLES:  # The funnel shows a few of each kind.
                stored = _encoded([_own_fields(session), list(map(_message_fields, session.messages))])
                self._database.execute("insert into sessions values (?, ?, ?)", [row, self._setup(session), stored])
            row += 1
        return bool(later), dumps([asdict(entry) for entry in skipped]), first, row - 1

    def _setup(self, session: Session) -> int:
        """The system prompt and the tools are often most of a session, and the same in the next."""
        for prompt, tools, number in self._setups:
            if prompt == session.system_prompt and tools == session.tools:
                return number
        setup = _encoded([session.system_prompt, session.tools])
        number = self._database.execute("insert into setups (setup) values (?)", [setup]).lastrowid or 0
        self._setups = [(session.system_prompt, session.tools, number), *self._setups[:15]]
        return number

    def kept(self, row: int) -> Session | None:
        is_kept = self._database.execute("select 1 from sessions where row = ?", [row]).fetchone()
        return self.load(row) if is_kept else None

    def _load(self, row: int) -> Session:
        query = "select session, setups.setup from sessions join setups on sessions.setup = setups.id where row = ?"
        stored = b"[%b,%b]" % self._database.execute(query, [row]).fetchone()
        (own, messages), (prompt, tools) = _decoder().validate_json(stored)
        named = dict(zip(_OWN, own, strict=True))
        return Session(**named, messages=list(starmap(LoggedMessage, messages)), system_prompt=prompt, tools=tools)

    def _prune(self) -> None:
        stale = [r for r in self._database.execute("select key, first, last from readings") if r[0] not in self._used]
        with self._database:
            for key, first, last in stale:
                self._database.execute("delete from readings where key = ?", [key])
                self._database.execute("delete from screened where row between ? and ?", [first, last])
                self._database.execute("delete from sessions where row between ? and ?", [first, last])
            if stale:
                self._database.execute("delete from setups where id not in (select setup from sessions)")


@contextmanager
def open_cache(file: Path, settings: LogSettings) -> Iterator[SessionCache]:
    try:
        with closing(sqlite3.connect(file)) as database:
            database.executescript(_SCHEMA)
            yield SessionCache(database, settings)
    except sqlite3.Error as error:
        raise InputError(f"the cache failed: {error}. Free some space, or delete this file.", file) from None


def _stamp(file: Path) -> Json:
    return [str(file.resolve()), (facts := file.stat()).st_size, facts.st_mtime_ns] if file.exists() else None


@cache
def _code() -> str:
    """Another release, or another plug-in, may read or screen a session differently."""
    root = Path(str(files("worktrial")))
    packages = ("formats", "language", "logs", "matching", "mining")
    sources = [file for name in packages for file in (root / name).rglob("*") if file.suffix in (".py", ".yaml")]
    readers = [entry_points.describe("log_readers", name) for name in entry_points.installed("log_readers")]
    return digest([sorted(file.read_text(encoding="utf-8") for file in sources), readers])


@cache
def _decoder() -> TypeAdapter[Json]:
    own, message = (GenericAlias(tuple, tuple(types.values())) for types in (_OWN, _OF_A_MESSAGE))
    session = GenericAlias(tuple, (own, GenericAlias(list, message)))
    with_setup: Json = GenericAlias(tuple, (session, tuple[str, list[LoggedTool]]))
    return TypeAdapter(with_setup, config=ConfigDict(val_json_bytes="base64"))


def _encoded(value: Json) -> bytes:
    try:
        return orjson.dumps(value, default=_as_json)
    except TypeError:  # An integer above 64 bits, or a lone surrogate.
        return printable(json.dumps(value, ensure_ascii=False, default=_as_json)).encode()


def _as_json(value: Json) -> Json:
    if isinstance(value, bytes):
        return base64.urlsafe_b64encode(value).decode()
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return str(value)
