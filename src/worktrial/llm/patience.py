"""How long to wait for an endpoint, and saying so meanwhile."""

import asyncio
import logging
import time
from types import TracebackType
from typing import Self

from worktrial.formats.settings import ModelSettings
from worktrial.llm.transport import StalledError

_FIRST_SIGN_OF_LIFE = 180
_SHORTEST = 10
"""A reply that merely outlasts a short trial is the agent's slowness, and no stall."""
_LONGEST_STREAM = 3600
_SECONDS_TO_NOTICE, _SECONDS_BETWEEN_NOTICES = 20, 60


class Patience:
    def __init__(self, name: str, settings: ModelSettings) -> None:
        self.trial_seconds: float | None = None
        """Where the model is an agent's, no reply is awaited longer than a whole trial may take."""
        self._name = name
        self._timeout = settings.timeout
        self._is_chosen = "timeout" in settings.model_fields_set
        self.has_answered = False
        self._next_notice = 0.0

    def waiting(self) -> "Wait":
        longest = max(self.trial_seconds, _SHORTEST) if self.trial_seconds else _LONGEST_STREAM
        seconds = self._timeout if self._is_chosen else min(self._timeout, longest)
        first = seconds if self._is_chosen or self.has_answered else min(seconds, _FIRST_SIGN_OF_LIFE)
        return Wait(self, first, seconds, max(longest, seconds))

    def say_so(self, seconds: float) -> None:
        if time.monotonic() >= self._next_notice:
            self._next_notice = time.monotonic() + _SECONDS_BETWEEN_NOTICES
            logging.getLogger("worktrial").warning("Waiting for a reply from %s, for up to %g s.", self._name, seconds)


class Wait:
    """Around one request. Raises StalledError."""

    def __init__(self, patience: Patience, first: float, between: float, in_all: float) -> None:
        """The seconds to wait for the reply or its first part, between the parts of a stream, and for all of it."""
        self._patience = patience
        self._first, self._between, self._in_all = first, between, in_all
        self._loop = asyncio.get_running_loop()
        self._started = self._loop.time()
        self._missed = "reply", first
        # Most replies come before the notice, so only the notice sets the deadline.
        self._deadline = asyncio.Timeout(None)

    async def __aenter__(self) -> Self:
        await self._deadline.__aenter__()
        self._notice = self._loop.call_at(self._started + min(_SECONDS_TO_NOTICE, self._first / 2), self._grows_long)
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._notice.cancel()
        try:
            await self._deadline.__aexit__(kind, error, traceback)
        except TimeoutError as late:
            error = late
        if isinstance(error, TimeoutError):
            what, seconds = self._missed
            raise StalledError(f"no {what} in {seconds:g} s") from None
        if error is None:
            self._patience.has_answered = True

    def goes_on(self) -> None:
        """A part of a stream has come."""
        self._notice.cancel()
        due, end = self._loop.time() + self._between, self._started + self._in_all
        self._missed = ("reply", self._between) if due < end else ("whole reply", self._in_all)
        if not self._deadline.expired():
            self._deadline.reschedule(min(due, end))

    def _grows_long(self) -> None:
        self._deadline.reschedule(self._started + self._first)
        self._patience.say_so(self._first)
