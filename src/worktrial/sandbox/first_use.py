"""Does once, in the nursery, what libraries put off until first use and every copy would otherwise do again.

A few copies are scouts. They report the modules that libraries imported late, and the pydantic models that they built.
The nursery rehearses each such step in a process that it throws away, and takes those that turn out to depend on no
trial and to touch nothing. nursery.py loads this by path.
"""

from __future__ import annotations

import importlib
import json
import os
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

_LONGEST_REPORT = 1 << 20
_SECONDS_TO_LEARN = 2
"""From one report. Trials that start meanwhile wait, on their own clocks."""
_PLAIN = (str, bytes, int, float, bool)
_READS = ("open", "os.listdir", "os.scandir")
_ACTS = ("os.", "socket.", "subprocess.", "shutil.", "tempfile.", "sqlite3.", "mmap.", "_thread.", "sys.set")
"""How the names of the audit events begin that reach outside the process, or change how all of it runs."""
_PYDANTICS_VARIABLES = "PYDANTIC_"
"""It reads them for each model that it builds."""


class Libraries:
    """What is installed for this interpreter, but for the user's own package."""

    def __init__(self, own_package: str) -> None:
        installed = [folder for folder in sys.path if folder.endswith(("/site-packages", "/dist-packages"))]
        self._folders = tuple(f"{folder}/" for folder in (Path(os.__file__).parent, *installed))
        own = (f"{own_package}/", f"{own_package}.")
        self._own = tuple(folder + name for folder in self._folders for name in own)

    def hold(self, path: object) -> bool:
        place = f"{os.path.normpath(str(path))}/"
        return place.startswith(self._folders) and not place.startswith(self._own)

    def hold_module(self, name: str) -> bool:
        return self.hold(globals_of(name).get("__file__"))


def globals_of(module: str) -> dict[str, Any]:
    """Without waking a lazy module."""
    with suppress(AttributeError, KeyError):
        return dict(object.__getattribute__(sys.modules[module], "__dict__"))
    return {}


def fingerprint(module: str) -> int:
    """Of its plain globals. Two imports differ in it if they drew a value, or copied a setting that a trial made."""
    return hash(frozenset((name, value) for name, value in globals_of(module).items() if type(value) in _PLAIN))


def models() -> Iterator[type]:
    base = globals_of("pydantic.main").get("BaseModel")
    waiting = [base] if base else []
    while waiting:
        yield (model := waiting.pop())
        waiting += type.__subclasses__(model)


def built_models() -> set[str]:
    built = (model for model in models() if vars(model).get("__pydantic_complete__"))
    return {f"{model.__module__}:{model.__qualname__}" for model in built}


def take(step: str) -> None:
    """A step is MODULE, to import, or MODULE:MODEL, to build."""
    module, _, model = step.partition(":")
    if not model:
        importlib.import_module(module)
    elif found := globals_of(module).get(model):
        found.model_rebuild(_parent_namespace_depth=0)


class FirstUse:
    """In the nursery, once the user's code is imported."""

    def __init__(self, own_package: str) -> None:
        self._libraries = Libraries(own_package)
        self.reports, self._scouts_end = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._refused: set[str] = set()
        if self._libraries.hold_module("platform"):
            sys.modules["platform"].platform()  # SDKs put it in a header, and the first asking starts a process.

    def in_copy(self, number: int) -> Callable[[], None]:
        """What to call before each reply. Scouting has its cost, so it falls to copies 1, 2, 4, 8 and so on."""
        self.reports.close()  # Or this trial could read another's report.
        if number & (number - 1):
            self._scouts_end.close()
            return lambda: None
        return Scout(self._libraries, self._scouts_end).report

    def learn(self) -> None:
        """From the report that waits."""
        reported = json.loads(self.reports.recv(_LONGEST_REPORT))
        done, deadline = built_models(), time.monotonic() + _SECONDS_TO_LEARN
        while (seconds := deadline - time.monotonic()) > 0:
            steps = [step for step in reported if step not in done and self._is_untried(step)]
            if not steps:
                return
            harmless = self._count_harmless(steps, reported, seconds)
            for step in steps[:harmless]:
                take(step)
            sys.stdout.flush()
            done.update(steps[:harmless])
            self._refused.update(steps[harmless : harmless + 1])

    def _is_untried(self, step: str) -> bool:
        in_refused_package = step.startswith(tuple(f"{name}." for name in self._refused))
        return step not in sys.modules and step not in self._refused and not in_refused_package

    def _count_harmless(self, steps: list[str], reported: dict[str, int], seconds: float) -> int:
        """How many of the steps, from the first, a rehearsal gets through."""
        heard, told = os.pipe()
        if not os.fork():
            try:
                signal.signal(signal.SIGALRM, signal.SIG_DFL)
                signal.setitimer(signal.ITIMER_REAL, seconds)
                rehearsal = Rehearsal(self._libraries, reported)
                for step in steps:
                    rehearsal.attempt(step)
                    os.write(told, b".")
            finally:
                os._exit(0)
        os.close(told)
        with os.fdopen(heard, "rb") as progress:
            return len(progress.read())


class Scout:
    """In a copy. As the first finder on `sys.meta_path` it hears of each import, and finds nothing."""

    def __init__(self, libraries: Libraries, reports: socket.socket) -> None:
        self._libraries, self._reports = libraries, reports
        self._known = set(sys.modules)
        self._built = built_models()
        self._late: list[str] = []
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        # The user's function may prepare for an import of its own. A library cannot tell when it will make one.
        importer = outermost_importer(sys._getframe())
        if importer in self._known and self._libraries.hold_module(importer):
            self._known.add(name)
            self._late.append(name)

    def report(self) -> None:
        """Each step, in order, with the fingerprint of a module."""
        with suppress(Exception):  # It is no fault of the trial's. Later copies do the work again.
            late, self._late = self._late, []
            steps = {name: fingerprint(name) for name in late if name in sys.modules}
            for step in sorted(built_models() - self._built):
                self._built.add(step)
                module, _, model = step.partition(":")
                if self._libraries.hold_module(module) and model in globals_of(module):
                    steps[step] = 0
            if steps:
                self._reports.send(json.dumps(steps).encode(), socket.MSG_DONTWAIT)


def outermost_importer(frame: FrameType | None) -> str:
    """The module whose import statement set off the present one, perhaps by way of others."""
    importer, is_importing = "", False
    while frame:
        name = str(frame.f_globals.get("__name__"))
        was_importing, is_importing = is_importing, name.startswith(("importlib", "_frozen_importlib"))
        if was_importing and not is_importing:
            importer = name
        frame = frame.f_back
    return importer


class Rehearsal:
    """Ends its process just before a step would act, load the user's code, or read what trials can differ in."""

    def __init__(self, libraries: Libraries, fingerprints: dict[str, int]) -> None:
        self._libraries, self._fingerprints = libraries, fingerprints
        self._is_watching = False
        self._holdings = holdings()
        environment: Any = type(os.environ)
        read = environment.__getitem__

        def read_variable(variables: Any, name: Any) -> Any:
            self._require(os.fsdecode(name).startswith(_PYDANTICS_VARIABLES))
            return read(variables, name)

        environment.__getitem__ = read_variable
        sys.addaudithook(self._on_event)

    def attempt(self, step: str) -> None:
        if step in sys.modules:
            return
        to_come = self._fingerprints.keys() - sys.modules.keys()
        self._is_watching = True
        take(step)
        self._is_watching = False
        for module in to_come & sys.modules.keys():
            self._require(fingerprint(module) == self._fingerprints[module])
        self._require(holdings() == self._holdings)

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not self._is_watching:
            return
        if event in _READS:
            writes = event == "open" and arguments[2] & os.O_ACCMODE
            is_search = arguments[0] in (*sys.path, ".")
            self._require(not writes and (is_search or self._libraries.hold(arguments[0])))
        elif event == "import":  # It names the file of a compiled module, which is loaded with no `open`.
            self._require(arguments[1] is None or self._libraries.hold(arguments[1]))
        else:
            self._require(not event.startswith(_ACTS))

    @staticmethod
    def _require(condition: bool) -> None:
        if not condition:
            os._exit(0)  # An exception could be caught.


def holdings() -> list[object]:
    """What a step can come by with no audit event: threads, descriptors and signal handlers."""
    listed = [sorted(Path("/proc/self", folder).iterdir()) for folder in ("task", "fd")]
    return [*listed, *map(signal.getsignal, signal.valid_signals())]
