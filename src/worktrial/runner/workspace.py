"""A trial's inputs, workspace and outputs folders, and collecting what the agent delivered."""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from worktrial.formats.files import Artifact, File
from worktrial.formats.record import printable
from worktrial.formats.repository import Patch, Repository
from worktrial.formats.text_files import MEGABYTE
from worktrial.repository.checkout import CODE, Checkout
from worktrial.repository.patches import apply_in
from worktrial.repository.trees import Tree

MAX_FILE_BYTES = 50 * MEGABYTE
MAX_TOTAL_BYTES = 100 * MEGABYTE
MAX_FILES = 500
MAX_ENTRIES = 5000
MAX_DEPTH = 20
_LITTER = (".", "~$", "__pycache__", "node_modules")


class Workspace:
    """Nothing touches the disk until a folder is asked for, so a trial without files pays nothing."""

    def __init__(self, files: Sequence[File] = (), repository: Repository | None = None) -> None:
        self._files = files
        self._repository = repository
        self._checkout: Checkout | None = None
        self._root: Path | None = None

    @property
    def root(self) -> Path:
        if self._root is None:
            self._root = Path(tempfile.mkdtemp(prefix="worktrial-")).resolve()
            for name in ("inputs", "workspace", "outputs"):
                (self._root / name).mkdir()
            for file in self._files:
                _write(self._root / "inputs", file)
        return self._root

    @property
    def inputs(self) -> Path:
        return self.root / "inputs"

    @property
    def workspace(self) -> Path:
        return self.root / "workspace"

    @property
    def outputs(self) -> Path:
        return self.root / "outputs"

    @property
    def repository(self) -> Path | None:
        return self.root / CODE if self._checkout else None

    def check_out(self) -> None:
        """Lay out the repository, which can take seconds."""
        if self._repository:
            self._checkout = Checkout.of(self._repository, self.root)

    def code(self) -> Tree | None:
        """The repository's files as they are now. Raises TooLargeError."""
        return self._checkout.read() if self._checkout else None

    def apply(self, patch: Patch) -> None:
        apply_in(self.root / CODE, patch.diff)

    def deliver(self, file: File) -> None:
        _write(self.outputs, file)

    def close(self) -> tuple[Artifact, ...]:
        """Collect the outputs, and remove the folders."""
        if self._root is None:
            return ()
        try:
            return collect(self.outputs)
        finally:
            _remove(self._root)
            self._root = None


def collect(folder: Path) -> tuple[Artifact, ...]:
    """The plain files in a folder. No link is followed, even one that is swapped in meanwhile."""
    artifacts: list[Artifact] = []
    room = MAX_TOTAL_BYTES
    for seen, (parent, name, path) in enumerate(_entries(None, str(folder), "")):
        if len(artifacts) >= MAX_FILES or seen >= MAX_ENTRIES:
            artifacts.append(_skipped(path, 0, f"it and all after it are beyond the limit of {MAX_FILES} files"))
            break
        if parent is not None:
            artifacts.append(_read(parent, name, path, room))
            room -= 0 if artifacts[-1].skipped else artifacts[-1].size
    return tuple(artifacts)


def _entries(parent: int | None, name: str, prefix: str) -> Iterator[tuple[int | None, str, str]]:
    """Each entry with its open folder, which is None for a folder. Files come before what lies deeper."""
    try:
        folder = os.open(name, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=parent)
    except OSError:
        return
    try:
        with os.scandir(folder) as listing:
            entries = sorted(
                (e.is_dir(follow_symlinks=False), e.name) for e in listing if not e.name.startswith(_LITTER)
            )
        for is_folder, entry in entries:
            path = prefix + printable(entry)
            if is_folder and prefix.count("/") < MAX_DEPTH:
                yield None, entry, path
                yield from _entries(folder, entry, f"{path}/")
            else:
                yield folder, entry, path
    finally:
        os.close(folder)


def _read(folder: int, name: str, path: str, room: int) -> Artifact:
    try:
        facts = os.stat(name, dir_fd=folder, follow_symlinks=False)
        if not stat.S_ISREG(facts.st_mode):
            return _skipped(path, 0, "it is a link" if stat.S_ISLNK(facts.st_mode) else "it is not a plain file")
        if facts.st_size > min(MAX_FILE_BYTES, room):
            limits = f"{MAX_FILE_BYTES // MEGABYTE} MB a file and {MAX_TOTAL_BYTES // MEGABYTE} MB in all"
            return _skipped(path, facts.st_size, f"it is beyond the limits of {limits}")
        with os.fdopen(os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder), "rb") as file:
            return Artifact.of(path, file.read(facts.st_size) or b"")
    except OSError as error:
        return _skipped(path, 0, f"it cannot be read: {error.strerror}")


def _skipped(path: str, size: int, reason: str) -> Artifact:
    return Artifact(path=path, sha256="", size=size, skipped=reason)


def _write(folder: Path, file: File) -> None:
    from worktrial.documents.writing import content_of  # The writers of documents are slow to import.

    target = folder / file.path
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(content_of(file))


def _remove(root: Path) -> None:
    with suppress(RecursionError):
        shutil.rmtree(root, ignore_errors=True)
        if root.exists():  # The agent left folders that cannot be written to.
            for parent, folders, _ in os.walk(root):
                for folder in (Path(parent, name) for name in folders):
                    with suppress(OSError):
                        if not folder.is_symlink():
                            folder.chmod(0o700)
            shutil.rmtree(root, ignore_errors=True)
