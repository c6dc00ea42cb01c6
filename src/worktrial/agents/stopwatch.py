"""A trial's own wall time, which leaves out queueing, provider back-off and people."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Stopwatch:
    """A trial pauses at every request, so one alarm is left standing, and set again if it rings too early."""

    def __init__(self, limit: float | None) -> None:
        self.limit = limit
        self.has_expired = False
        self._started = time.monotonic()
        self._excused = 0.0
        self.is_paused = False
        self._timeout: asyncio.Timeout | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._excused_at_alarm = 0.0

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started - self._excused

    @asynccontextmanager
    async def limiting(self) -> AsyncIterator[None]:
        """Raises TimeoutError once the limit is reached."""
        async with asyncio.timeout(None) as self._timeout:
            self._set_alarm()
            try:
                yield
            finally:
                self._timeout = None
                if self._alarm:
                    self._alarm.cancel()

    def paused(self) -> "_Pause":
        return _Pause(self)

    def excuse(self, seconds: float) -> None:
        """Leave out time that has just passed. During a pause it is left out already."""
        if self.limit is None or not self.is_paused:
            self.charge(-seconds)

    def charge(self, seconds: float) -> None:
        """Count time that passed during a pause as the agent's own."""
        self._excused -= seconds
        self.is_paused = False
        self._set_alarm()

    def _set_alarm(self) -> None:
        if self.limit is None or self._timeout is None or self.has_expired:
            return
        if self._alarm:
            if self._excused >= self._excused_at_alarm:  # It will ring early enough.
                return
            self._alarm.cancel()
        self._excused_at_alarm = self._excused
        self._alarm = asyncio.get_running_loop().call_later(self.limit - self.seconds, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        if self.is_paused or self.limit is None or self._timeout is None:
            return
        if self.seconds < self.limit:
            self._set_alarm()
        else:
            self.has_expired = True
            self._timeout.reschedule(0)


class _Pause:
    def __init__(self, stopwatch: Stopwatch) -> None:
        self._stopwatch = stopwatch

    def __enter__(self) -> None:
        self._stopwatch.is_paused = True
        self._since = time.monotonic()

    def __exit__(self, *raised: object) -> None:
        self._stopwatch.charge(self._since - time.monotonic())
