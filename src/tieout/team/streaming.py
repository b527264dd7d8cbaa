"""A run's events, for a caller in an event loop."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Generator
from concurrent.futures import ThreadPoolExecutor

from tieout.values.runs import Event


async def from_a_thread(start: Callable[[], Generator[Event, None, None]]) -> AsyncGenerator[Event, None]:
    # One thread, so that a cancelled stream is closed only after the step that it was in.
    worker, loop = ThreadPoolExecutor(1), asyncio.get_running_loop()
    events = None
    try:
        events = await loop.run_in_executor(worker, start)
        while event := await loop.run_in_executor(worker, next, events, None):
            yield event
    finally:
        if events:
            worker.submit(events.close)
        worker.shutdown(wait=False)
