"""Picks the sandbox that this machine can trust."""

from dataclasses import dataclass

from tieout.values.models import Sandbox


@dataclass(frozen=True, slots=True)
class SelfTest:
    name: str
    passed: bool
    detail: str
    """What was shown, or what failed and how to mend it."""


def trusted_sandbox() -> Sandbox | None:
    """The first backend that passes its self-test."""
    return None


def self_tests() -> list[SelfTest]:
    """The result for each backend of this platform, in order of preference."""
    return []
