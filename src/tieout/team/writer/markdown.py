"""Markdown that keeps other people's text as text, and numbered sources."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from urllib.parse import quote

from tieout.values.answers import Source
from tieout.values.figures import Rows
from tieout.values.formats import show_day

MOST_LISTED = 12


def plain(text: str) -> str:
    text = re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text)
    return re.sub(r"([\\`*\[\]|~]|<(?=\S)|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", text)


def link(text: str, url: str) -> str:
    return (
        f"[{plain(text)}]({quote(url, safe=':/?&=%#+,;@')})" if url.startswith(("http://", "https://")) else plain(text)
    )


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], numeric_from: int = 1) -> str:
    rule = ["---" if index < numeric_from else "--:" for index in range(len(headings))]
    return "\n".join(
        f"| {' | '.join(cells)} |" for cells in ([*map(plain, headings)], rule, *([*map(plain, row)] for row in rows))
    )


class Sources:
    def __init__(self) -> None:
        self._days: dict[tuple[str, str], date | None] = {}

    def add(self, title: str, url: str, day: date | None) -> int:
        known = self._days.get((title, url))
        self._days[title, url] = max(day, known) if day and known else day or known
        return list(self._days).index((title, url)) + 1

    def cite(self, rows: Iterable[Rows]) -> str:
        numbers = sorted({self.add(each.origin.title, each.origin.url, each.last) for each in rows})
        run = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
        return f" [{f'{numbers[0]}–{numbers[-1]}' if run else ', '.join(map(str, numbers))}]" if numbers else ""

    @property
    def listed(self) -> list[Source]:
        return [Source(title=title, url=url, date=day and day.isoformat()) for (title, url), day in self._days.items()]

    def markdown(self) -> str:
        lines = [
            f"{number}. {link(title, url)}, {show_day(day) if day else 'undated'}"
            for number, ((title, url), day) in enumerate(self._days.items(), 1)
        ]
        more = f"\n\nThe other {len(lines) - MOST_LISTED} are in the answer's JSON." if len(lines) > MOST_LISTED else ""
        return "**Sources**\n\n" + "\n".join(lines[:MOST_LISTED]) + more if lines else ""
