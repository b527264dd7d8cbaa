"""Allows only the system calls that reading files and computing need: no sockets, processes, threads or signals."""

import ctypes
import errno
import os
import struct

from .kernel import prctl

# Each machine's column in the tables below, and the name that the kernel gives its calling convention.
MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
_FREE = {
    "read": (0, 63), "write": (1, 64), "readv": (19, 65), "writev": (20, 66), "pread64": (17, 67), "lseek": (8, 62),
    "close": (3, 57), "getdents64": (217, 61), "getcwd": (79, 17), "stat": (4, None), "lstat": (6, None),
    "fstat": (5, 80), "newfstatat": (262, 79), "statx": (332, 291), "access": (21, None), "faccessat": (269, 48),
    "faccessat2": (439, 439), "readlink": (89, None), "readlinkat": (267, 78), "mmap": (9, 222), "mprotect": (10, 226),
    "munmap": (11, 215), "mremap": (25, 216), "brk": (12, 214), "futex": (202, 98), "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135), "rt_sigreturn": (15, 139), "sigaltstack": (131, 132), "restart_syscall": (219, 128),
    "clock_gettime": (228, 113), "clock_getres": (229, 114), "clock_nanosleep": (230, 115), "nanosleep": (35, 101),
    "gettimeofday": (96, 169), "pselect6": (270, 72), "getpid": (39, 172), "gettid": (186, 178), "getuid": (102, 174),
    "geteuid": (107, 175), "getgid": (104, 176), "getegid": (108, 177), "getrandom": (318, 278),
    "sched_getaffinity": (204, 123), "sched_yield": (24, 124), "sysinfo": (99, 179), "uname": (63, 160),
    "exit": (60, 93), "exit_group": (231, 94),
}  # fmt: skip
_CHECKED = {
    "open": (2, None), "openat": (257, 56), "fcntl": (72, 25), "prlimit64": (302, 261), "ioctl": (16, 29),
}  # fmt: skip

_LOAD, _IF_EQUAL, _IF_ABOVE, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x25, 0x45, 0x06
_ALLOW, _FAIL, _KILL = 0x7FFF0000, 0x00050000, 0x80000000
_SET_SECCOMP, _MODE_FILTER = 22, 2
_F_SETFL = 4


def install() -> None:
    steps = program(os.uname().machine)
    held = ctypes.create_string_buffer(b"".join(steps))
    prctl(_SET_SECCOMP, _MODE_FILTER, struct.pack("HP", len(steps), ctypes.addressof(held)))


def program(machine: str) -> list[bytes]:
    """The filter, in classic BPF."""
    column, convention = MACHINES[machine]
    allow, deny = _step(_RETURN, _ALLOW), _step(_RETURN, _FAIL | errno.EPERM)
    # Landlock before version 3 lets a readable file be truncated.
    reading = [_step(_IF_ANY_BIT, os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC, 1, 0), allow, deny]
    rules = {name: [allow] for name in _FREE} | {
        "open": [_argument(1), *reading],
        "openat": [_argument(2), *reading],
        # The later commands lock files and signal other processes.
        "fcntl": [_argument(1), _step(_IF_ABOVE, _F_SETFL, 1, 0), allow, deny],
        # Only with no new limit, since root could raise its own.
        "prlimit64": [
            *(_argument(2), _step(_IF_EQUAL, 0, 0, 3)),
            *(_argument(2, high=True), _step(_IF_EQUAL, 0, 0, 1)),
            *(allow, deny),
        ],
        # "Not a terminal" is the refusal that Python expects.
        "ioctl": [_step(_RETURN, _FAIL | errno.ENOTTY)],
    }
    steps = [_step(_LOAD, 4), _step(_IF_EQUAL, convention, 1, 0), _step(_RETURN, _KILL), _step(_LOAD, 0)]
    for name, numbers in (_FREE | _CHECKED).items():
        if (number := numbers[column]) is not None:
            steps += [_step(_IF_EQUAL, number, 0, len(rules[name])), *rules[name]]
    return [*steps, deny]


def _argument(index: int, *, high: bool = False) -> bytes:
    return _step(_LOAD, 16 + 8 * index + 4 * high)


def _step(operation: int, value: int, skip_if_so: int = 0, skip_if_not: int = 0) -> bytes:
    return struct.pack("=HBBI", operation, skip_if_so, skip_if_not, value)
