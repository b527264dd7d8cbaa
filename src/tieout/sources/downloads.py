"""A reply in the shape of a file, for the importers' readers to read."""

import csv
import hashlib
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tieout.values.data import Origin

Row = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Download:
    origin: Origin
    content: bytes

    @classmethod
    def of(cls, title: str, url: str, content: bytes) -> "Download":
        return cls(Origin(title, url, hashlib.sha256(content).hexdigest()), content)

    @classmethod
    def table(cls, title: str, url: str, rows: Sequence[Row]) -> "Download":
        return cls.of(title, url, as_csv(list(rows[0]), (row.values() for row in rows)))


def as_csv(headings: Sequence[str], rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([headings, *rows])
    return text.getvalue().encode()
