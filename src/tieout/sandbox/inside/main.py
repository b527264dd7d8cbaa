"""Reads a request from standard input, gives up what it need not have, and replies with a PNG or an error."""

import gc
import json
import math
import os
import resource
import signal
import sys
from contextlib import suppress

from . import kernel, seccomp
from .limits import Limits


def main() -> None:
    # Ctrl-C at the terminal reaches this process too, whichever thread of the host is waiting for it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    request = json.load(sys.stdin)
    limits = Limits(**request["limits"])
    # Whatever the code prints must not mix with the reply.
    reply = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    _limit(limits)
    if sys.platform == "linux":
        kernel.give_up_privileges()
        if request["landlock"]:
            kernel.read_only(request["landlock"])
        seccomp.install()

    sys.path += request["packages"]
    # Importing makes many objects and little garbage.
    gc.disable()
    _load_libraries(request["folder"])
    from .drawing import render

    gc.freeze()
    gc.enable()
    result = render(request["code"], request["tables"], request["footer"], request["fonts"], limits)
    reply.write(result if isinstance(result, bytes) else result.encode(errors="replace"))
    reply.flush()
    # Tearing down pandas takes time, and would run whatever the code had registered.
    os._exit(0)


def _limit(limits: Limits) -> None:
    def lower(kind: int, soft: int, hard: int) -> None:
        present = resource.getrlimit(kind)[1]
        if present != resource.RLIM_INFINITY:
            soft, hard = min(soft, present), min(hard, present)
        resource.setrlimit(kind, (soft, hard))

    lower(resource.RLIMIT_CPU, limits.cpu_seconds, limits.cpu_seconds + 1)
    lower(resource.RLIMIT_NOFILE, 256, 256)
    for kind in (resource.RLIMIT_CORE, resource.RLIMIT_FSIZE, resource.RLIMIT_NPROC):
        lower(kind, 0, 0)
    # macOS may refuse this one, so there the host watches the memory.
    with suppress(*([ValueError, OSError] if sys.platform == "darwin" else [])):
        lower(resource.RLIMIT_AS, limits.memory_bytes, limits.memory_bytes)
    # In case the host is killed before it can keep time.
    signal.alarm(math.ceil(limits.seconds) + 5)


def _load_libraries(folder: str) -> None:
    """Sets them up to need no thread and no folder to write in."""
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    os.environ.update(HOME=folder, MATPLOTLIBRC=os.devnull, MPLBACKEND="agg")
    # pandas does without these, which start threads.
    sys.modules.update(dict.fromkeys(("pyarrow", "numexpr")))  # type: ignore[arg-type]

    import matplotlib

    # The folder holds the list of fonts. matplotlib would pass it over for being read-only.
    matplotlib.get_cachedir = matplotlib.get_configdir = lambda: folder
