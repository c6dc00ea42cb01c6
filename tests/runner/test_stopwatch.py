import asyncio
import time

import pytest

from worktrial.agents.stopwatch import Stopwatch


def limited(limit, work):
    async def run():
        stopwatch = Stopwatch(limit)
        async with stopwatch.limiting():
            await work(stopwatch)
        return stopwatch

    return asyncio.run(run())


def test_a_pause_longer_than_the_limit_stops_nothing():
    async def work(stopwatch):
        with stopwatch.paused():
            await asyncio.sleep(0.8)
        await asyncio.sleep(0.01)

    assert not limited(0.5, work).has_expired


@pytest.mark.parametrize("pause", [0.1, 0.4])
def test_the_limit_still_holds_after_a_pause(pause):
    async def work(stopwatch):
        with stopwatch.paused():
            await asyncio.sleep(pause)
        await asyncio.sleep(30)

    started = time.monotonic()
    with pytest.raises(TimeoutError):
        limited(0.3, work)
    assert time.monotonic() - started >= 0.3 + pause - 0.02


def test_charged_time_brings_the_limit_forward():
    async def work(stopwatch):
        stopwatch.charge(600)
        await asyncio.sleep(30)

    with pytest.raises(TimeoutError):
        limited(600, work)
