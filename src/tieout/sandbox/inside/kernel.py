"""Linux's `prctl` and Landlock, which the standard library does not wrap."""

import ctypes
import os
import signal
import stat
import struct
from collections.abc import Iterable

_SET_PDEATHSIG, _SET_DUMPABLE, _SET_NO_NEW_PRIVS = 1, 4, 38
# These calls have the same numbers on x86-64 and aarch64.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_READ_FILE, _READ_DIR = 1 << 2, 1 << 3
_PATH_BENEATH = 1
# How many rights over files each version of Landlock knows; later ones know at least 16.
_RIGHTS = {1: 13, 2: 14, 3: 15, 4: 15}


def prctl(option: int, first: int, second: bytes | int = 0) -> None:
    _call("prctl", option, first, second, 0, 0)


def give_up_privileges() -> None:
    prctl(_SET_NO_NEW_PRIVS, 1)
    prctl(_SET_PDEATHSIG, signal.SIGKILL)
    # A crash reporter would otherwise write a core file, whatever the limit on its size.
    prctl(_SET_DUMPABLE, 0)


def landlock_version() -> int:
    """0 where the kernel has none."""
    try:
        return _call("syscall", _CREATE_RULESET, 0, 0, 1)
    except OSError:
        return 0


def read_only(paths: Iterable[str]) -> None:
    """From here on, this process can read these files and folders, and open nothing else."""
    handled = struct.pack("=Q", (1 << _RIGHTS.get(landlock_version(), 16)) - 1)
    ruleset = _call("syscall", _CREATE_RULESET, handled, len(handled), 0)
    for path in paths:
        opened = os.open(path, os.O_PATH)
        rights = _READ_FILE | (_READ_DIR if stat.S_ISDIR(os.fstat(opened).st_mode) else 0)
        _call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, opened), 0)
        os.close(opened)
    _call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _call(name: str, *arguments: int | bytes) -> int:
    function = getattr(ctypes.CDLL(None, use_errno=True), name)
    result = int(function(*(ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)))
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{name} {arguments[0]!r}: {os.strerror(ctypes.get_errno())}")
    return result
