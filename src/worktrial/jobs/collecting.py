"""The garbage collector's pace during a job."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """Reading logs and proving tasks make millions of objects and few cycles. At its usual pace the collector takes a
    fifth of the time, and more the longer a session is."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)
