"""Runs one process to its end or to a limit, and never leaves it behind."""

import os
import selectors
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tieout.sandbox.inside.limits import Limits

_TICK = 0.2


class OverLimitError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Ended:
    status: int
    reply: bytes
    printed: bytes


def run(command: Sequence[str], request: bytes, folder: Path, limits: Limits, memory: Callable[[int], int]) -> Ended:
    """`memory` gives the bytes in use, by process id. Raises OverLimitError."""
    pipe = subprocess.PIPE
    # It stays in this process group, so that Ctrl-C reaches it even while another thread is the one waiting.
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder, env={}, bufsize=0) as process:
        try:
            return _exchange(process, request, limits, memory)
        finally:
            # The code cannot start a process, and what bubblewrap starts dies with it.
            process.kill()
            process.wait()


def _exchange(process: subprocess.Popen[bytes], request: bytes, limits: Limits, memory: Callable[[int], int]) -> Ended:
    assert process.stdin and process.stdout and process.stderr
    unsent, reply, printed = memoryview(request), bytearray(), bytearray()
    watched = time.monotonic()
    deadline = watched + limits.seconds
    os.set_blocking(process.stdin.fileno(), False)
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdin, selectors.EVENT_WRITE)
        selector.register(process.stdout, selectors.EVENT_READ, reply)
        selector.register(process.stderr, selectors.EVENT_READ, printed)
        while selector.get_map() or process.poll() is None:
            for key, _ in selector.select(_TICK if selector.get_map() else 0.005):
                if key.data is None:
                    unsent = _send(key.fd, unsent)
                    if not unsent:
                        selector.unregister(key.fileobj)
                        process.stdin.close()
                elif chunk := os.read(key.fd, 2**16):
                    key.data.extend(chunk)
                else:
                    selector.unregister(key.fileobj)
            if len(reply) > limits.picture_bytes:
                raise OverLimitError(limits.too_heavy)
            if len(printed) > limits.printed_bytes:
                raise OverLimitError(limits.too_talkative)
            if (now := time.monotonic()) > deadline:
                raise OverLimitError(limits.too_slow)
            if now > watched + _TICK:
                watched = now
                if memory(process.pid) > limits.memory_bytes:
                    raise OverLimitError(limits.too_hungry)
    return Ended(process.wait(), bytes(reply), bytes(printed))


def _send(descriptor: int, unsent: memoryview) -> memoryview:
    """Returns what is left to send, which is nothing once the reader has gone."""
    try:
        return unsent[os.write(descriptor, unsent) :]
    except BlockingIOError:
        return unsent
    except BrokenPipeError:
        return unsent[:0]
