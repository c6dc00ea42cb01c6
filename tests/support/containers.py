"""A small Podman image made from this machine's own files, so that no registry is needed."""

import re
import subprocess
import tarfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.needs import missing, program

IMAGE = "localhost/worktrial-test"
RUN_OPTIONS = ["--ulimit=nofile=1024:1024", "--ulimit=nproc=4096:4096"]
"""Podman's defaults are above what some machines allow."""


@contextmanager
def podman_with_image(folder):
    """Yields the options that select a private store, which holds the image."""
    program("podman"), program("runc")
    python = Path("/usr/bin/python3")
    if not python.exists():
        missing("needs /usr/bin/python3")
    library = Path("/usr/lib", python.resolve().name)
    programs = [python, *(Path("/bin", name) for name in ("sh", "bash", "true", "cat", "sleep", "mkdir", "dirname"))]
    linked = subprocess.run(["ldd", *programs, *library.glob("lib-dynload/*.so")], capture_output=True, text=True)
    with tarfile.open(folder / "image.tar", "w", dereference=True) as archive:
        for file in {*programs, *map(Path, re.findall(r"(/\S+) \(0x", linked.stdout))}:
            archive.add(file)
        archive.add(library, filter=lambda entry: None if re.search("/(test|config-)", entry.name) else entry)
    # Podman refuses a runroot of more than 50 characters.
    options = [f"--root={folder / 'root'}", f"--runroot={folder / 'r'}", f"--tmpdir={folder / 'tmpdir'}"]
    options += ["--cgroup-manager=cgroupfs", "--events-backend=file", "--runtime=runc"]
    change = "--change=ENV PATH=/usr/bin:/bin"
    subprocess.run(["podman", *options, "import", change, folder / "image.tar", IMAGE], check=True, capture_output=True)
    try:
        yield options
    finally:
        subprocess.run(["podman", *options, "rmi", "--all", "--force"], capture_output=True)
