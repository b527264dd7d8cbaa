"""A question about how a stock moves on its earnings, or when it last reported, becomes a plan. Nothing is trained."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from pydantic import ValidationError

from tieout.planner.compiler import compile_request
from tieout.planner.filling import Proposal
from tieout.planner.halves import halves
from tieout.planner.naming import Naming
from tieout.planner.request import Ask, Request, Test, When
from tieout.planner.requests.thresholds import ZERO
from tieout.planner.spans.amounts import spelt_number
from tieout.planner.spans.scan import Scan
from tieout.planner.valuation.phrases import Phrases
from tieout.planner.valuation.reader import JOINING, group, subjects_of, unread_words
from tieout.values.errors import NoDataError, PlanError
from tieout.values.periods import NOW, Period

_LONGEST, _MOST_REPORTS, _SOME_REPORTS = 200, 24, 4
_LAST = When(period=NOW, earnings=True)
_TWO_YEARS = "No period was named, so this covers the past two years."
_COUNT = re.compile(r"(?i)(?:last|past|previous|latest|recent) (\d+|two|three|four|five|six|seven|eight|ten|twelve)\b")


@dataclass(frozen=True, slots=True)
class EarningsReader:
    naming: Naming
    scan: Callable[[str, date, str], Scan]

    def propose(self, question: str, as_of: date, earlier: Request | None) -> Proposal | None:
        """None unless every word is understood."""
        if len(question) > _LONGEST or not re.search(r"(?i)earnings|report|results|print", question):
            return None
        try:
            whole, parts = self._read(question, as_of, earlier), halves(question)
            if not (whole and parts) or "since" in parts[1] or Phrases(parts[1], "earnings.toml").marks:
                return whole
            first = self._read(parts[0], as_of, earlier)  # the second question has only plain words
        except (NoDataError, PlanError, ValidationError):
            return None
        return replace(first, left_out=parts[1].rstrip("?.! ")) if first else whole

    def _read(self, question: str, as_of: date, earlier: Request | None) -> Proposal | None:
        phrases = Phrases(question, "earnings.toml")
        phrases.rest = " ".join(phrases.rest.split())
        is_an_event = phrases.has("event") or "reaction" in phrases.marks
        names_a_day = re.search(r"(?i)\b(?:day|session)\b", question)
        said = {name for name in ("since", "report", "up", "down", "size", "move") if phrases.take(name)}
        if not phrases.marks or "report" not in said or re.search(r"(?i)\b(?:my|our)\b", question):
            return None
        found = self.scan(" ".join(phrases.rest.split()), as_of, phrases.language)
        named, periods = group(found, "instrument"), group(found, "period")
        harmless = [span for span in group(found, "cue") if span.name in {*JOINING, "percent", "when"}]
        harmless += [span for span in group(found, "field") if found.said(span).endswith("price")]
        if unread_words(found, [*named, *periods, *harmless]) or len(periods) > 1:
            return None
        request = Request(periods=[span.value.when for span in periods], dated=bool(periods))
        if any(when.period.is_point or when.period.kind == "fiscal" for when in request.periods):
            return None
        if "when" in phrases.marks:
            if periods or phrases.marks != {"when"} or said - {"report", "since"}:
                return None
            moved = Ask(field="total_return", when=_LAST.model_copy(update={"until": NOW}))
            request.asks = [Ask(field="earnings_date"), *[moved] * ("since" in said)]
        elif not is_an_event or "since" in said or (phrases.marks == {"reaction"} and (periods or names_a_day)):
            return None  # one day's return is the usual reader's
        elif not _read_moves(question, phrases.marks, said, request):
            return None
        if self.naming.settle(found.names(named), request.assumptions):
            return None
        request.subjects, directory = subjects_of(found, earlier), self.naming.directory
        if not request.subjects or any(each.kind not in ("stock", None) for each in directory.many(request.subjects)):
            return None
        if request.operations and len(request.subjects) > 1:  # each has an average of its own
            since = When(period=Period.trailing(len(request.periods), "quarter"))
            request = Request(
                subjects=request.subjects, asks=[Ask(field=request.asks[0].field, stat="mean")], periods=[since]
            )
        plan = compile_request(request, directory, as_of)
        return Proposal("planned", plan=plan, request=request, afresh=bool(earlier and named), is_valuation=True)


def _read_moves(question: str, marks: set[str], said: set[str], request: Request) -> bool:
    """Each report's move, or else what is usual. False if both a number of reports and a period are named."""
    match = _COUNT.search(question) if "count" in marks else None
    count = min(int(match[1] if match[1].isdigit() else spelt_number(match[1].lower())), _MOST_REPORTS) if match else 0
    if count and request.periods:
        return False
    is_of_size = not said & {"up", "down"} and bool(said & {"size", "move"}) and "reaction" not in marks
    if request.periods or ("usual" in marks and not count):
        test = Test(comparison="<" if "down" in said and "up" not in said else ">", value=ZERO)
        request.asks = [Ask(field="earnings_swing", stat="mean"), Ask(field="earnings_move", stat="mean")]
        request.asks.insert(2 if is_of_size else 0, Ask(field="earnings_move", stat="share", test=test))
        if not request.periods:
            request.periods = [When(period=Period.trailing(2, "year"))]
            request.assumptions.append(_TWO_YEARS)
        return True
    count = count or (1 if marks == {"reaction"} else _SOME_REPORTS)
    request.asks = [Ask(field="earnings_swing" if "usual" in marks and is_of_size else "earnings_move")]
    request.periods = [_LAST.model_copy(update={"back": back}) for back in reversed(range(count))]
    if "usual" in marks and count > 1:
        request.operations, request.with_parts = ["mean"], True
    return True
