"""A quick test of whether a question could be about a portfolio or a backtest at all."""

import re
from functools import cache

from tieout.languages import language_of, table


@cache
def _marks(language: str, follows: bool) -> list[str]:
    data = table(language, "phrases.toml").get("portfolio_marks", {})
    listed = ",".join(data.get(key, "") for key in ("always", "following")[: 1 + follows])
    return [" " * (language == "en") + each for each in listed.replace("\n", "").split(",") if each]


def is_marked(question: str, *, follows: bool) -> bool:
    words = " ".join(["", *re.findall(r"\w+", question.lower()), ""])
    return any(mark in words for mark in _marks(language_of(question), follows))
