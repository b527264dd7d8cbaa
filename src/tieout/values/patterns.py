"""Regular expressions that cost nothing until they are used."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, found := getattr(re.compile(self.pattern), name))
        return found


def lazy(pattern: str) -> re.Pattern[str]:
    """A range of Korean or Chinese letters takes milliseconds to compile, and most questions need few of them.

    Call its methods: `re`'s own functions do not take it.
    """
    return cast(re.Pattern[str], _Lazy(pattern))
