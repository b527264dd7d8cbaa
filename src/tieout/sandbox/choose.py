"""Picks the sandbox that this machine can trust."""

import os
import sys
import threading
from dataclasses import dataclass

from tieout.sandbox import trial
from tieout.sandbox.backend import Backend
from tieout.sandbox.linux import Bubblewrap, Landlock
from tieout.sandbox.macos import Seatbelt
from tieout.sandbox.runtime import exposed
from tieout.values.models import Sandbox

_PLATFORMS: dict[str, list[Backend]] = {"linux": [Bubblewrap(), Landlock()], "darwin": [Seatbelt()]}


@dataclass(frozen=True, slots=True)
class SelfTest:
    name: str
    passed: bool
    detail: str
    """What was shown, or what failed and how to mend it."""


_results: dict[Backend, SelfTest] = {}
_lock = threading.Lock()


def trusted_sandbox() -> Sandbox | None:
    """The first backend that passes its self-test."""
    return next((backend for backend in _backends() if _result(backend).passed), None)


def self_tests() -> list[SelfTest]:
    """The result for each backend of this platform, in order of preference."""
    return [_result(backend) for backend in _backends()]


def _backends() -> list[Backend]:
    return _PLATFORMS.get(sys.platform, [])


def _result(backend: Backend) -> SelfTest:
    setting = os.environ.get("TIEOUT_SANDBOX", "").strip().lower()
    if setting not in ("", backend.name):
        choices = ["none", *(each.name for each in _backends())]
        advice = "unset it" if setting in choices else f"unset it, or use one of {', '.join(choices)}"
        return SelfTest(backend.name, False, f"Not tried, because TIEOUT_SANDBOX is {setting!r}: {advice}.")
    with _lock:
        if backend not in _results:
            fault = _fault(backend)
            _results[backend] = SelfTest(backend.name, not fault, fault or trial.SHOWN)
        return _results[backend]


def _fault(backend: Backend) -> str:
    try:
        if lacking := backend.lacking():
            return lacking
        if folder := exposed():
            return f"{folder} lies among Python's libraries, which code may read: use a virtual environment."
        fault = trial.fault(backend)
    except OSError as error:
        return f"The self-test needs a temporary folder and a loopback port, and could not be set up: {error}."
    return fault and f"{fault.removesuffix('.')}. {backend.advice}"
