"""Printing other people's text safely, whatever the terminal's encoding."""

import codecs
import io
import sys

# A lost minus sign would change what a formula says.
_IN_ASCII = {"−": "-", "–": "-", "×": "x", "÷": "/", "≈": "~", "√": "sqrt", "…": "...", "•": "*", "’": "'"}


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


def prepare_streams() -> None:
    """A file or a pipe gets UTF-8. A terminal that lacks a character gets a stand-in, not a crash."""
    codecs.register_error("tieout", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tieout", encoding=None if stream.isatty() else "utf-8")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lost = error.object[error.start : error.end]
    return "".join(_IN_ASCII.get(character, "?") for character in lost), error.end
