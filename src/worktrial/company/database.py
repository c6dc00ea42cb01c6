"""One company in memory, which all the trials of a process share and none changes."""

import secrets
import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING

import apsw

from worktrial.company import dates
from worktrial.company.tables import Table

if TYPE_CHECKING:
    from worktrial.company.service import Definition, Service
    from worktrial.company.view import Company

_JULIAN_EPOCH_MS = 210_866_760_000_000


class Database:
    def __init__(self, services: "Mapping[str, Service]", seed: int, scale: int, secret: str = "") -> None:
        self.services = services
        self.seed = seed
        self.scale = scale
        self.tables: dict[str, Table] = {t.name: t for service in services.values() for t in service.tables}
        self.systems = {table.name: service.name for service in services.values() for table in service.tables}
        self.operations: dict[str, Definition] = {
            name: definition for service in services.values() for name, definition in service.operations.items()
        }
        self.searches = {d.table: name for name, d in self.operations.items() if d.shape == "search"}
        self.read_permissions = {table: f"{system}.read" for table, system in self.systems.items()}
        for name, search in self.searches.items():
            if name in self.read_permissions:
                self.read_permissions[name] = self.operations[search].permission
        self.lock = threading.RLock()
        self.viewer: Company | None = None
        """The view whose changes are applied just now."""
        self.secret = secret or f"v{secrets.token_hex(12)}"
        """Names the inner views of the `sql` tier."""
        self._clock = _Clock(self)
        self.connection = apsw.Connection(":memory:", vfs=self._clock.name, statementcachesize=400)
        self.connection.pragma("temp_store", "memory")
        # Deterministic, so that SQLite asks once for each statement and not for each row.
        define = self.connection.create_scalar_function
        define("caller_id", lambda *_: self._viewing.caller["id"], 0, deterministic=True)
        define("caller_email", lambda *_: self._viewing.caller["email"], 0, deterministic=True)
        define("may", lambda *names: self._viewing.may(str(names[0])), 1, deterministic=True)
        for table in self.tables.values():
            self.connection.execute(table.creation())

    def copy(self) -> "Database":
        """For a trial of its own, which must close it."""
        copied = Database(self.services, self.seed, self.scale, self.secret)
        with self.lock, copied.connection.backup("main", self.connection, "main") as backup:
            backup.step()
        return copied

    def close(self) -> None:
        self.connection.close()
        self._clock.unregister()
        self.viewer = None

    @property
    def _viewing(self) -> "Company":
        assert self.viewer is not None
        return self.viewer


class _Clock(apsw.VFS):
    """Gives SQLite's `date('now')` the company's time."""

    def __init__(self, database: Database) -> None:
        self.name = f"v{secrets.token_hex(12)}"
        super().__init__(self.name, "")
        self.database = database

    def xCurrentTimeInt64(self) -> int:
        viewer = self.database.viewer
        return _JULIAN_EPOCH_MS + int((dates.NOW.timestamp() + (viewer.elapsed if viewer else 0)) * 1000)
