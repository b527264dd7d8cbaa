"""Unknown words that stand where a name would. They are looked up or refused, never passed over."""

import re

from tieout.market.names import CJK
from tieout.planner.spans.instruments import Named
from tieout.planner.spans.lexicon import Lexicon
from tieout.planner.spans.scan import Scan

_SUBJECT_CUES = frozenset("inflation target_range jobs basket sector country stocks funds".split())
_MARKS_A_NAME = frozenset("stock shares 's inc corp".split())
_LISTS_A_NAME = frozenset("and or vs versus against than into beat".split())


def is_foreign(scan: Scan) -> bool:
    return any(re.match(f"[{CJK}]", scan.text.word(index)) for index in scan.unknown)


def _is_financial(scan: Scan) -> bool:
    words = {token.word for token in scan.text.tokens}
    if any(span.group in ("field", "money") or span.name in ("chart", "news", "shares") for span in scan.spans):
        return True
    dated = any(span.group == "period" for span in scan.spans)
    return bool(words & {"stock", "ticker", "ytd"} or (dated and "how" in words and words & {"do", "done", "doing"}))


def mark_unknown_names(scan: Scan, lexicon: Lexicon, *, follows: bool) -> None:
    """`follows` says that an earlier question may supply the subject."""
    text, runs = scan.text, scan.unknown_runs()
    if len(runs) > 1 or not any(token.word.isascii() for token in text.tokens):
        runs = [run for run in runs if text.word(run[0]).isascii()]

    def is_capital(index: int) -> bool:
        typed = text.typed(index)
        return not typed.islower() and not typed.isdigit() and not (text.opens_sentence(index) and typed.istitle())

    capitals = [run for run in runs if is_capital(run[0])]
    rare = [(a, b) for a, b in runs if not all(lexicon.is_known_english(text.word(i)) for i in range(a, b + 1))]
    marked = [run for run in runs if text.word(run[1] + 1) in _MARKS_A_NAME and (run in rare or run in capitals)]
    if any(span.group == "instrument" or span.name in _SUBJECT_CUES for span in scan.spans):
        listed = [(a, b) for a, b in capitals if {text.word(a - 1), text.word(b + 1)} & _LISTS_A_NAME]
        names = [run for run in capitals if run in marked or run in listed]
    elif follows or _is_financial(scan):
        lone = rare if len(rare) == 1 and (not follows or len(text.tokens) < 5) else []
        names = (marked or capitals or lone)[:1]
    else:
        names = []
    for first, last in names:
        while first and is_capital(first - 1) and not any(span.last == first - 1 for span in scan.spans):
            first -= 1
        scan.spans.append(text.span("instrument", "stock", first, last, Named([])))
        scan.unknown = [index for index in scan.unknown if not first <= index <= last]
    scan.spans.sort(key=lambda span: span.first)
