"""Imports a user's code once, and forks a fresh copy of it, under a warden, for each connection to a socket.

Usage: python nursery.py SOCKET HOST MODULE:FUNCTION ARGUMENT...
HOST is a script whose `load(arguments)` imports the user's code, and returns what to run in each copy.
That is given a function to call before each reply, which is when a copy reports to first_use.py.
It runs under the user's own interpreter, prints one line of JSON when it is ready, and ends when its input closes.
"""

from __future__ import annotations

import gc
import json
import os
import random
import re
import runpy
import select
import signal
import socket
import stat
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

_MADV_COLLAPSE = 25
_OWN_MEMORY = re.compile(r"^(\w+)-(\w+) rw-p \w+ \S+ 0 +(?:\[heap\])?\n(?:.*\n)*?Rss: +(\d+)", re.MULTILINE)
"""A mapping that is private, writable and of no file."""
_MOSTLY = 0.75


class ImportWatch:
    """Notes what an import leaves behind that its copies would share, where fresh imports would each have their own."""

    def __init__(self) -> None:
        self._descriptors = set(open_descriptors())
        self._made: set[str] = set()
        self._removed: set[str] = set()
        self._watching = True
        self.seeded = False
        self._seed = random.seed
        random.seed = self._note_seed
        sys.addaudithook(self._note_event)

    def _note_seed(self, a: Any = None, version: int = 2) -> None:
        self.seeded = a is not None
        self._seed(a, version)

    def _note_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not self._watching:
            return
        overwrites = event == "open" and arguments[2] & os.O_ACCMODE and not arguments[2] & os.O_APPEND
        if (overwrites or event in ("tempfile.mkdtemp", "sqlite3.connect")) and not isinstance(arguments[0], int):
            self._made.add(os.fsdecode(arguments[0]))
        elif event in ("os.remove", "shutil.rmtree") and arguments[1] in (None, -1):  # Else a step of an rmtree.
            self._removed.add(os.fsdecode(arguments[0]))

    def obstacle(self) -> str | None:
        self._watching = False
        random.seed = self._seed
        for path in sorted(self._made):
            if not path.startswith("/dev/") and Path(path).exists():
                return f"its import writes {path}"
        for path in sorted(self._removed - self._made):  # Each trial may count on starting without it.
            return f"its import removes {path}"
        if " rw-s " in Path("/proc/self/maps").read_text():
            return "its import maps shared memory"
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
            return "its import starts a process"
        for number, target in open_descriptors().items():
            if number not in self._descriptors and not is_harmless(number):
                return f"its import leaves {target} open"
        # Libraries that are made for forking, such as OpenBLAS, put their threads away at the first one.
        if not (probe := os.fork()):
            os._exit(0)
        os.waitpid(probe, 0)
        if len(list(Path("/proc/self/task").iterdir())) > 1:
            return "its import starts a thread"
        return None


def open_descriptors() -> dict[int, str]:
    found = {}
    for link in Path("/proc/self/fd").iterdir():
        with suppress(OSError):  # The listing's own is closed by now.
            found[int(link.name)] = str(link.readlink())
    return found


def is_harmless(descriptor: int) -> bool:
    """A log that is only appended to, or a device such as /dev/urandom."""
    import fcntl

    return bool(fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_APPEND) or stat.S_ISCHR(os.fstat(descriptor).st_mode)


def carry_on(
    dice: Any,
    held: dict[str, str],
    imported: dict[str, str],
    folder: Path,
    serve: Callable[[], None],
    env: dict[str, str],
) -> int:
    """In a copy: run as a program that had just done the import would, and give its exit code."""
    # Most of the trial's variables are `held` already, and setting one costs copied pages.
    os.environ.update({name: value for name, value in env.items() if held.get(name) != value} | imported)
    os.chdir(folder)
    if "tempfile" in sys.modules:  # It remembers its folder, and each trial has one of its own.
        vars(sys.modules["tempfile"])["tempdir"] = None
    if dice:  # Python seeds afresh at a fork, which would undo a seed that the import set.
        random.setstate(dice)
    elif "numpy.random" in sys.modules:  # NumPy does not, so every copy would draw the same numbers.
        sys.modules["numpy.random"].seed()
    try:
        serve()
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
    return 0


def use_huge_pages(c_library: Any) -> None:
    """A trial forks twice, and each fork and exit goes through every page. Before Linux 6.1, this does nothing."""
    from ctypes import c_size_t

    for first, last, resident_kb in _OWN_MEMORY.findall(Path("/proc/self/smaps").read_text(errors="replace")):
        start, size = int(first, 16), int(last, 16) - int(first, 16)
        if int(resident_kb) << 10 >= size * _MOSTLY:  # Filling a sparse one would count against the trial's memory.
            c_library.madvise(c_size_t(start), c_size_t(size), _MADV_COLLAPSE)


def neighbour(name: str) -> dict[str, Any]:
    return runpy.run_path(str(Path(__file__).with_name(name)))


def main() -> None:
    address, host, *arguments = sys.argv[1:]
    del sys.path[0]  # This script's neighbours must not hide the user's modules.
    parent, report = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    warden = neighbour("warden.py")
    warden["system_call"]("getpid")  # Loads what every warden needs, once.
    put_off_loading = neighbour("certificates.py")["put_off_loading"]
    new_first_use = neighbour("first_use.py")["FirstUse"]
    load = runpy.run_path(host)["load"]
    given, watch = dict(os.environ), ImportWatch()
    serve = load(arguments)
    set_by_import = {name: value for name, value in os.environ.items() if given.get(name) != value}
    sys.stdout.flush()
    run = partial(carry_on, random.getstate() if watch.seeded else None, dict(os.environ), set_by_import, Path.cwd())
    obstacle = watch.obstacle()
    if "ssl" in sys.modules:
        put_off_loading(sys.modules["ssl"])
    first_use = new_first_use(own_package=arguments[0].partition(":")[0].partition(".")[0])
    use_huge_pages(warden["c_library"]())
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(address)
    listener.listen(4096)
    os.write(report, json.dumps({"obstacle": obstacle}).encode() + b"\n")
    os.close(report)
    gc.freeze()  # A collection in a copy would otherwise touch, and so copy, every page.
    signal.signal(signal.SIGCHLD, lambda *_: reap())
    copies = 0

    def serve_as_copy() -> None:
        serve(first_use.in_copy(copies))

    sources = [parent, listener.fileno(), first_use.reports.fileno()]
    while parent not in (ready := select.select(sources, [], [])[0]):
        if first_use.reports.fileno() in ready:
            first_use.learn()
            gc.freeze()
            use_huge_pages(warden["c_library"]())
            continue
        copies += 1
        with listener.accept()[0] as connection:
            if not os.fork():
                try:
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    os.dup2(connection.fileno(), 0)
                    os.dup2(connection.fileno(), 1)
                    for unneeded in (connection.detach(), listener.detach(), parent):
                        os.close(unneeded)
                    warden["watch_over"](iter(os.fdopen(0, "rb", closefd=False)), partial(run, serve_as_copy))
                finally:
                    os._exit(1)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    reap()


def reap() -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


if __name__ == "__main__":
    main()
    os._exit(0)  # The user's code may have threads that would never end.
