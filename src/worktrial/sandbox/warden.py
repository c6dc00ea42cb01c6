"""The first process of every sandbox: it runs one command, holds it to its limits, and bridges one port.

It needs Python 3.8's standard library alone. Its only tie to worktrial is its standard input and output, so the
bridge works wherever those reach, and when its input closes it ends every process that the command started.

Input is the order, as a line of JSON, and then frames. A frame is a line: KIND CHANNEL BASE64.
    in:  i (the command's input; empty closes it), d (data for a connection), c (close it)
    out: r (ready), o and e (the command's output), n (new connection), d, c, x (the outcome)
"""

# pathlib would slow every start.
# ruff: noqa: PTH110, PTH123, PTH208

from __future__ import annotations

import binascii
import json
import os
import queue
import resource
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from functools import lru_cache

TYPE_CHECKING = False  # Importing typing would take a tenth of the start-up time.
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    Loaded = Callable[[dict[str, str]], int]
    """A program that this process has imported already. It is given its variables, and returns its exit code."""

_SET_DUMPABLE, _SET_CHILD_SUBREAPER, _NEW_USER_NAMESPACE = 4, 36, 0x10000000
_WATCH_SECONDS, _LOOKS_PER_DISK_CHECK, _MAX_CONNECTIONS = 0.1, 20, 256
_CHUNK = 1 << 16

_output = open(1, "wb", closefd=False)  # noqa: SIM115
_sending = threading.Lock()
_over = threading.Event()
_outcome: dict[str, Any] = {}
_connections: dict[int, socket.socket] = {}


def send(kind: bytes, channel: int = 0, data: bytes = b"") -> None:
    with _sending, suppress(OSError):
        _output.write(b"%s %d %s" % (kind, channel, binascii.b2a_base64(data)))
        _output.flush()


def in_thread(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


@lru_cache(maxsize=1)
def c_library() -> Any:
    import ctypes

    return ctypes.CDLL(None)


def system_call(name: str, *arguments: int) -> bool:
    return sys.platform == "linux" and not getattr(c_library(), name)(*arguments)


def own_process_count() -> bool:
    """The kernel counts processes by user, so only a user namespace keeps one trial's forks from another's."""
    user, group = os.getuid(), os.getgid()
    system_call("prctl", _SET_DUMPABLE, 1, 0, 0, 0)
    if not system_call("unshare", _NEW_USER_NAMESPACE):
        return False
    for name, text in (("setgroups", "deny"), ("uid_map", f"{user} {user} 1"), ("gid_map", f"{group} {group} 1")):
        os.write(os.open(f"/proc/self/{name}", os.O_WRONLY), text.encode())
    return True


def become(order: dict[str, Any], streams: tuple[int, int, int], run: Loaded | None) -> None:
    """In the child: set the limits that the kernel holds, and turn into the command."""
    try:
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        os.setsid()
        limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: (order["disk_mb"] + 1) << 20}
        if order.get("tasks") and (not order.get("user") or own_process_count()):
            limits[resource.RLIMIT_NPROC] = order["tasks"]
        for kind, most in limits.items():
            with suppress(ValueError):
                resource.setrlimit(kind, (most, most))
        os.chdir(order["folder"])
        env = {**(os.environ if order.get("inherit") else {}), **order["env"]}
        env["PATH"] = ":".join(filter(None, [*order["path"], env.get("PATH") or os.environ.get("PATH")]))
        if run:
            system_call("prctl", _SET_DUMPABLE, 1, 0, 0, 0)  # As an exec would, so that its memory can be measured.
            os._exit(run(env))
        for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored, signal.SIG_DFL)
        os.execvpe(order["words"][0], order["words"], env)
    except (OSError, ValueError) as error:
        os.write(2, f"{order['words'][0]}: {getattr(error, 'strerror', error)}\n".encode())
    finally:
        os._exit(127)


def candidates() -> list[str]:
    """The processes that may be below this one. Where the kernel lists children, not all need be read."""
    if not os.path.exists("/proc/thread-self/children"):
        return list(filter(str.isdigit, os.listdir("/proc") if sys.platform == "linux" else ()))
    found = [str(os.getpid())]
    for process in found:
        with suppress(OSError):
            for thread in os.listdir(f"/proc/{process}/task"):
                with suppress(OSError), open(f"/proc/{process}/task/{thread}/children", "rb") as file:
                    found += file.read().decode().split()
    return list(dict.fromkeys(found[1:]))


def descendants() -> dict[int, int]:
    """The resident bytes of each living process below this one."""
    children: dict[int, list[tuple[int, int]]] = {}
    for name in candidates():
        with suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as file:
            fields = file.read().rpartition(b")")[2].split()
            children.setdefault(int(fields[1]), []).append((int(name), int(fields[21]) * resource.getpagesize()))
    found: dict[int, int] = {}
    waiting = [os.getpid()]
    while waiting:
        for child, size in children.pop(waiting.pop(), ()):
            found[child] = size
            waiting.append(child)
    return found


def fair_share(process: int, resident: int) -> int:
    """Resident sizes count a shared page once for each process. This slower figure does not."""
    with suppress(OSError, IndexError), open(f"/proc/{process}/smaps_rollup", "rb") as file:
        return int(file.read().split(b"\nPss:")[1].split()[0]) << 10
    return resident


def disk_used(folders: list[str], shown: list[str]) -> int:
    """`shown` are this machine's own files, mounted read-only, which may lie inside one of the folders."""
    used = 0
    for folder in folders:
        for parent, inner, names in os.walk(folder):
            inner[:] = [name for name in inner if f"{parent}/{name}" not in shown]
            for name in names:
                with suppress(OSError):
                    used += 0 if f"{parent}/{name}" in shown else max(4096, os.lstat(f"{parent}/{name}").st_size)
    return used


def read_only_mounts(folders: list[str]) -> list[str]:
    """Those inside these folders. The kernel writes a space in a path as an octal escape."""
    with suppress(OSError), open("/proc/self/mounts", "rb") as file:
        rows = [line.split() for line in file]
        places = [row[1] for row in rows if row[3].split(b",")[0] == b"ro"]
        plain = [os.fsdecode(place.decode("unicode_escape").encode("latin-1")) for place in places]
        return [place for place in plain if place.startswith(tuple(folders))]
    return []


def breach(order: dict[str, Any], with_disk: bool) -> str | None:
    running, memory = descendants(), order["memory_mb"] << 20
    if len(running) > order["processes"]:
        return f"started more than {order['processes']} processes"
    if sum(running.values()) > memory and sum(fair_share(*entry) for entry in running.items()) > memory:
        return f"used more than {order['memory_mb']} MB of memory"
    if with_disk and disk_used(order["written"], order["shown"]) > (order["disk_mb"] << 20) + order["given"]:
        return f"wrote more than {order['disk_mb']} MB of files"
    return None


def end_all(command: int, reaper: threading.Thread) -> None:
    """A listing misses a process whose parent dies meanwhile. Only the reaper's end shows that none is left."""
    if os.getpid() == 1:  # Then -1 is this sandbox's processes alone, and no fork outruns it.
        with suppress(OSError):
            os.kill(-1, signal.SIGKILL)
        return
    with suppress(OSError):
        os.killpg(command, signal.SIGKILL)
    for _ in range(200):
        for process in descendants():
            with suppress(OSError):
                os.kill(process, signal.SIGKILL)
        reaper.join(0.005)
        if not reaper.is_alive():
            return


def reap(command: int) -> None:
    with suppress(ChildProcessError):
        while True:
            process, status = os.wait()
            if process == command:
                _outcome["code"] = os.WEXITSTATUS(status) if os.WIFEXITED(status) else 128 + os.WTERMSIG(status)
                _over.set()


def relay_output(kind: bytes, stream: int) -> None:
    while data := os.read(stream, _CHUNK):
        send(kind, 0, data)


def relay_connection(channel: int, connection: socket.socket) -> None:
    with suppress(OSError):
        while data := connection.recv(_CHUNK):
            send(b"d", channel, data)
    _connections.pop(channel).close()
    send(b"c", channel)


def accept(listener: socket.socket) -> None:
    for channel in range(1, sys.maxsize):
        connection, _ = listener.accept()
        if len(_connections) >= _MAX_CONNECTIONS:
            connection.close()
            continue
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        _connections[channel] = connection
        send(b"n", channel)
        in_thread(relay_connection, channel, connection)


def obey(lines: Iterator[bytes], command_input: int) -> None:
    """Writes wait in a thread of their own, so a command that never reads cannot hide that the input has closed."""
    frames: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def deliver() -> None:
        while True:
            kind, channel, text = frames.get().split(b" ")
            data = binascii.a2b_base64(text)
            with suppress(OSError, KeyError):
                if kind == b"d":
                    _connections[int(channel)].sendall(data)
                elif kind == b"c":
                    _connections[int(channel)].shutdown(socket.SHUT_RDWR)
                elif not data:
                    os.close(command_input)
                while kind == b"i" and data:
                    data = data[os.write(command_input, data) :]

    in_thread(deliver)
    with suppress(ConnectionError):  # A socket is reset, and not closed, if its other end dies with data unread.
        for line in lines:
            frames.put(line)
    _over.set()


def from_mailbox(folder: str) -> Iterator[bytes]:
    """Where there is no standard input, lines come in numbered files. A full stop ends each, and alone ends all."""
    for number in range(sys.maxsize):
        text = b""
        while not text.endswith(b"."):
            time.sleep(0.005)
            with suppress(OSError), open(f"{folder}/{number}", "rb") as file:
                text = file.read()
        if text == b".":
            return
        yield from text[:-1].splitlines()


def watch_over(lines: Iterator[bytes], run: Loaded | None = None) -> None:
    order = json.loads(next(lines))
    if order.get("user") and os.getuid() == 0:
        os.setgroups([])
        os.setgid(order["user"])
        os.setuid(order["user"])
    system_call("prctl", _SET_DUMPABLE, 0, 0, 0, 0)  # The command may not trace this process, or open its pipes.
    system_call("prctl", _SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    # The workspace's inputs are allowed for in `given`, and nothing is mounted for a program that is loaded already.
    order["shown"] = [] if run else read_only_mounts(order["written"][1:])
    listener = socket.create_server(("127.0.0.1", order["port"]), backlog=128) if order.get("port") else None
    (its_input, command_input), (output, its_output), (errors, its_errors) = os.pipe(), os.pipe(), os.pipe()
    send(b"r")
    if not (command := os.fork()):
        for stream in (command_input, output, errors):
            os.close(stream)
        become(order, (its_input, its_output, its_errors), run)
    for stream in (its_input, its_output, its_errors):
        os.close(stream)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    relays = [in_thread(relay_output, b"o", output), in_thread(relay_output, b"e", errors)]
    reaper = in_thread(reap, command)
    in_thread(obey, lines, command_input)
    if listener:
        in_thread(accept, listener)
    looks, reason = 0, None
    while not reason and not _over.wait(_WATCH_SECONDS):
        looks += 1
        reason = breach(order, looks % _LOOKS_PER_DISK_CHECK == 0)
    reason = reason or breach(order, True)
    end_all(command, reaper)
    for relay in relays:
        relay.join(2)
    send(b"x", 0, json.dumps({"code": _outcome.get("code", 137), "breach": reason}).encode())
    os._exit(0)


if __name__ == "__main__":
    watch_over(from_mailbox(sys.argv[1]) if sys.argv[1:] else iter(sys.stdin.buffer))
