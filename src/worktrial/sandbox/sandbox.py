"""One trial's sandbox. Each command starts afresh in it; files last from one to the next, and processes do not."""

import os
import shutil
import tempfile
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from worktrial.formats.agent_settings import SandboxSettings
from worktrial.sandbox.process import Exit, Process
from worktrial.sandbox.programs import PACKAGE, VisiblePaths
from worktrial.sandbox.spec import HOME, KIT, WORKSPACE, Kind, SandboxSpec

_WARDEN = Path(__file__).with_name("warden.py")
WITHOUT_OUR_PLUGIN = "-p no:worktrial"
"""In worktrial's own Python, pytest finds our plugin's entry point, but an editable install's source is out of sight."""
_TERMINAL = {"LANG": "C.UTF-8", "TERM": "dumb", "PYTEST_ADDOPTS": WITHOUT_OUR_PLUGIN}


@dataclass
class Sandbox:
    kind: Kind
    settings: SandboxSettings
    spec: SandboxSpec
    path: Sequence[str] = ()
    port: int | None = None
    """The trial server's, which is the only one that can be reached, under the same number."""
    env: dict[str, str] = field(default_factory=dict)
    folder: str | None = None
    """Where commands start, if not in the workspace."""
    _given: int = 0

    @property
    def workspace(self) -> str:
        """As the agent sees it, like `home` and `kit`."""
        return WORKSPACE if self.kind.isolated else str(self.spec.workspace)

    @property
    def home(self) -> str:
        return HOME if self.kind.isolated else str(self.spec.scratch / "home")

    @property
    def kit(self) -> str:
        return KIT if self.kind.isolated else str(self.spec.scratch / "kit")

    @property
    def variables(self) -> dict[str, str]:
        """For a process on this machine that no warden starts."""
        path = [f"{self.kit}/bin", *self.path, self.env.get("PATH", os.defpath)]
        return {**_TERMINAL, **self.env, "PATH": os.pathsep.join(path)}

    def put(self, path: str, content: bytes) -> None:
        """Before it opens, put a file under `home/` or `kit/`."""
        file = self.spec.scratch / path
        for folder in reversed(file.relative_to(self.spec.scratch).parents[:-1]):
            (self.spec.scratch / folder).mkdir(exist_ok=True)
            (self.spec.scratch / folder).chmod(0o755)
        file.write_bytes(content)
        file.chmod(0o755 if content.startswith(b"#!") else 0o644)

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        folders = (self.spec.workspace, self.spec.scratch / "home")
        self._given = sum(max(4096, file.lstat().st_size) for folder in folders for file in folder.rglob("*"))
        async with self.kind.furnish(self.spec):
            yield

    @asynccontextmanager
    async def start(self, words: Sequence[str], folder: str | None = None) -> AsyncIterator[Process]:
        temporary = "/tmp" if self.kind.isolated else str(self.spec.scratch / "tmp")
        order = {
            "words": list(words),
            "env": {"HOME": self.home, "TMPDIR": temporary, **_TERMINAL, **self.env},
            "path": [f"{self.kit}/bin", *self.path],
            "folder": folder or self.folder or self.workspace,
            "port": self.port if self.kind.isolated else None,
            "written": [self.workspace, self.home, temporary],
            "given": self._given,
            **self.settings.model_dump(include={"memory_mb", "processes", "disk_mb"}),
            **self.kind.order,
        }
        async with self.kind.link(self.spec) as link:
            process = Process(link, self.port, self.settings.output_mb)
            try:
                await process.begin(order)
                yield process
            finally:
                await process.end()

    async def run(self, words: Sequence[str], stdin: bytes = b"", folder: str | None = None) -> Exit:
        async with self.start(words, folder) as process:
            await process.write(stdin, last=True)
            return await process.wait()


@asynccontextmanager
async def sandbox_for(
    kind: Kind,
    settings: SandboxSettings,
    workspace: Path | None = None,
    visible: VisiblePaths | None = None,
    hidden: Sequence[Path] = (),
    env: Mapping[str, str] | None = None,
    *,
    online: bool = False,
) -> AsyncIterator[Sandbox]:
    """Yields it unopened, to be given its files. Without a workspace it has an empty one."""
    visible = (visible or VisiblePaths()) | VisiblePaths.of_paths(settings.mounts)
    scratch = Path(tempfile.mkdtemp(prefix="worktrial-")).resolve()
    try:
        for name in ("home", "tmp", *(() if workspace else ("workspace", "workspace/outputs"))):
            (scratch / name).mkdir()
        private = []
        if kind.isolated:  # No other kind can hide anything.
            private = [PACKAGE, *visible.copies_of_worktrial(), *(path.resolve() for path in hidden)]
        spec = SandboxSpec(
            workspace or scratch / "workspace", scratch, visible.mounts, list(dict.fromkeys(private)), online
        )
        sandbox = Sandbox(kind, settings, spec, visible.path, env=dict(env or {}))
        sandbox.put("kit/warden.py", _WARDEN.read_bytes())
        yield sandbox
    finally:
        _remove(scratch)


def _remove(folder: Path) -> None:
    """Agents leave folders that even their owner may not enter."""
    shutil.rmtree(folder, ignore_errors=True)
    for parent, names, _ in os.walk(folder):
        for name in names:
            if not (path := Path(parent, name)).is_symlink():
                with suppress(OSError):
                    path.chmod(0o700)
    shutil.rmtree(folder, ignore_errors=True)
