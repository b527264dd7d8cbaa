"""Regroups a model's stream into pieces that can be vetted alone."""

import re
from collections.abc import Iterable, Iterator

ITEM = re.compile(r"[ \t>]*(?:[-+*•]|\d{1,3}[.)])[ \t]")
_WHOLE_LINE = re.compile(r"[ \t]*(?:#{1,6}[ \t]|\||```|~~~)")
_OPEN, _CLOSE = "<think>", "</think>"


def blocks(chunks: Iterable[str], *, thinking: bool = True) -> Iterator[str]:
    """Headings, table rows, list items and paragraphs. A paragraph stays whole, since its citation may come last.

    Joined, they are the text, less a leading `<think>…</think>` unless `thinking` is off.
    """
    held: list[str] = []
    for line in _lines(_after_thought(chunks) if thinking else chunks):
        alone = _WHOLE_LINE.match(line)
        if held and (alone or ITEM.match(line)):
            yield "".join(held)
            held = []
        held.append(line)
        if alone or not line.strip():
            yield "".join(held)
            held = []
    if held:
        yield "".join(held)


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    parts: list[str] = []
    for chunk in chunks:
        *ended, rest = chunk.split("\n")
        for end in ended:
            yield "".join([*parts, end, "\n"])
            parts = []
        parts.append(rest)
    if last := "".join(parts):
        yield last


def _after_thought(chunks: Iterable[str]) -> Iterator[str]:
    stream = iter(chunks)
    seen: list[str] = []
    head = ""
    for chunk in stream:
        seen.append(chunk)
        head = (head + chunk).lstrip()
        if len(head) >= len(_OPEN) or not _OPEN.startswith(head):
            break
    if not head.startswith(_OPEN):
        yield from seen
        yield from stream
        return
    while _CLOSE not in head:
        if (more := next(stream, None)) is None:
            return  # cut off while thinking: there is no answer
        head = head[-len(_CLOSE) :] + more
    head = head.partition(_CLOSE)[2].lstrip()
    while not head and (more := next(stream, None)) is not None:
        head = more.lstrip()
    yield head
    yield from stream
