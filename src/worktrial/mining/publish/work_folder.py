"""The working files of one suite. They hold the logs' own words, so they lie outside it, for their owner alone."""

import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from worktrial.formats.errors import InputError
from worktrial.formats.repository import REPOSITORIES
from worktrial.formats.text_files import write_text

_MARKER = ".worktrial-work"


class WorkFolder:
    def __init__(self, suite: Path, chosen: Path | None = None) -> None:
        suite = suite.resolve()
        self.path = (chosen or suite.parent / f"{suite.name}.work").resolve()
        if self.path.is_relative_to(suite):
            raise InputError("holds the logs' own words, so it must lie outside the suite. Move --work.", self.path)
        self.cache = self.path / "sessions.sqlite"
        self.replies = self.path / "replies"
        self.stages = self.path / "stages"
        self.links = self.path / "links"
        self.packs = self.path / "packs"
        self.repositories = self.path / REPOSITORIES
        self.drafts = self.path / "drafts"
        self.rejected = self.path / "rejected"
        self.examples = self.path / "examples"
        self.page = self.path / "funnel.html"

    def review_notes(self, task_id: str) -> Path:
        """What `review` shows beside a task."""
        return self.path / "sources" / f"{re.sub(r'[/:]', '_', task_id)}.json"

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Make the folder, and keep a second command out of it."""
        path = self.path
        if path.is_file() or (path.is_dir() and any(path.iterdir()) and not (path / _MARKER).exists()):
            raise InputError("is there already, and is not worktrial's. Name a new folder with --work.", path)
        path.mkdir(mode=stat.S_IRWXU, parents=True, exist_ok=True)
        path.chmod(stat.S_IRWXU)
        (path / _MARKER).touch(mode=0o600)
        write_text(path / ".gitignore", "*\n")
        try:
            with FileLock(path / ".lock", timeout=0):
                try:
                    yield
                finally:
                    self._make_private()
        except Timeout:
            raise InputError("is in use by another `mine` or `review`. Wait for it to end.", path) from None

    def _make_private(self) -> None:
        """The folder's own mode keeps others out. This holds for a file that is copied out of it, too."""
        for entry in self.path.rglob("*"):
            if not entry.is_symlink() and (mode := entry.stat().st_mode) & 0o077:
                entry.chmod(stat.S_IMODE(mode) & 0o700)
