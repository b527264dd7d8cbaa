"""A question about what is coming becomes a plan of the graph's `upcoming` template."""

import re
from collections.abc import Callable, Sequence
from datetime import date

from tieout.planner.ahead import Days, days_ahead
from tieout.planner.planner import Planner
from tieout.plans.plan import Argument, Call, Plan
from tieout.plans.tools.graph import DAYS_AHEAD
from tieout.values.patterns import lazy

_OF_THE_CALENDAR = lazy(
    r"(?i)\b(?:earnings|report(?:s|ing)?|fomc|fed meet\w*|calendar|coming(?: up)?|scheduled|events)\b"
    r"|실적|일정|금리 ?결정|财报|业绩|日程|议息|大事"
)
_ASKS_WHEN = lazy(r"(?i)\b(?:when|which|who|what|any|calendar)\b|언제|일정|뭐|어디|什么|哪|啥|日程|何时")
_OF_A_FIGURE = lazy(
    r"(?i)expect|estimat|forecast|guid|\bwill\b.*\b(?:be|earn|beat)\b|how much|\b(?:why|did|was|were|said|say)\b"
    r"|예상|전망|预期|预计|多少"
)
_ASKS_A_DATE = lazy(
    r"(?i)\b(?:when|dates?|day|calendar|coming up|report(?:s|ing)?)\b|언제|일정|什么时候|哪天|何时|日程"
)
_OF_IT = lazy(r"(?i)\b(?:its?|they|their)\b")
_OF_THE_FED = lazy(r"(?i)fomc|\bfed\b|연준|美联储|议息")
_OF_A_STRANGER = lazy(r"\b(?:does|is|will) [A-Z]|[A-Z]\w+['’]s (?:next|earnings)")
# With these, "this week" means the rest of it, and no period means the next date.
_NOT_YET = lazy(
    r"(?i)\b(?:coming|scheduled|ahead(?! of)|rest of|due|calendar)\b"
    r"|\b(?:who|which \w+(?: \w+)?)(?: is| are|['’]s)? report(?:s|ing)?\b"
    r"|\bwhen (?:does|do|is|are|will)\b|일정|예정|언제(?:야|예요|인가|지| ?[해하함]| ?나[와옴]| 발표[해하])"
    r"|日程|将|要|什么时候(?!.*[的了])|何时"
)
_NEXT = r"\bnext\b(?! (?:year|quarter))|upcoming|coming up|다음 (?!분기)|다가오는|下一?次|即将|接下来"
_A_QUARTER_AND_A_BIT = 100


def calendar_plan(
    question: str, as_of: date, planner: Callable[[], Planner], before: Sequence[str] = ()
) -> Plan | None:
    """`before` are the subjects of the last question, for "and when does it report?"."""
    if not (_OF_THE_CALENDAR.search(question) and _ASKS_WHEN.search(question)) or _OF_A_FIGURE.search(question):
        return None
    found = planner().recall(question, as_of)[0].values()
    named = [each[0].symbol for each in found if each[0].kind == "stock"]
    if named and not _ASKS_A_DATE.search(question):  # "what will matter in its next earnings?"
        return None
    named = named or ["FOMC"] * bool(_OF_THE_FED.search(question))
    if not named and _ASKS_A_DATE.search(question) and (_OF_IT.search(question) or not _days(question, as_of, False)):
        named = [each.symbol for each in planner().directory.many(before) if each.kind == "stock"]
    if not (days := _days(question, as_of, bool(named))) or (not named and _OF_A_STRANGER.search(question)):
        return None
    args: dict[str, Argument] = {"template": "upcoming", "to_day": max(days[1], 1)}
    args |= {"from_day": days[0]} if days[0] else {}
    calls = [Call(id=f"f{n}", tool="facts", args=args | {"of": of}) for n, of in enumerate(named or [""], 1)]
    return Plan(as_of=as_of, calls=calls, results=[call.id for call in calls])


def _days(question: str, as_of: date, is_named: bool) -> Days | None:
    is_not_yet = bool(_NOT_YET.search(question))
    if days := days_ahead(question, as_of, is_not_yet=is_not_yet):
        return days
    if re.search(_NEXT, question, re.IGNORECASE) or (is_not_yet and (is_named or "calendar" in question)):
        return 0, _A_QUARTER_AND_A_BIT if is_named else DAYS_AHEAD
    return None
