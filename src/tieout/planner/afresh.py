"""Whether a question in a conversation changes the subject, and so must not be read as an edit of the last one."""

import re

from tieout.languages import language_of
from tieout.market.fields import FIELDS
from tieout.planner.request import Request
from tieout.planner.spans.scan import Scan
from tieout.planner.spans.text import Span

_SMALL_TALK = re.compile(
    r"(?:\W*(?:(?:hi|hello|hey|thanks?|thx|you|so|very|much|a lot|there|ok(?:ay)?|great|cool|nice|got it|cheers|bye"
    r"|good (?:morning|evening|night))\b|고마워요?|고맙습니다|감사(?:합니다|해요)?|안녕(?:하세요)?|알겠(?:어요?|습니다)"
    r"|[谢多]谢[你您]?|[你您]好|好的|明白了|再见)){1,6}\W*"
)
_DEFINITION = re.compile(
    r"what(?: is|'s|s) an? [a-z/ -]+\W*|what does (?!th|it\b)[a-z/ -]+ mean\W*"
    r"|\w+(?: \w+)?(?:이?란|[이가] 무슨 뜻)(?:[ 이]\w*)*\W*|什么[是叫]\w+\W*|[^这那]\w+是什么意思\W*"
)
_POINTS_BACK = re.compile(
    r"^\W*(?:and|but|so|then|now|also|ok(?:ay)?|no|sorry|plus)\b|\b(?:what|how) about\b"
    r"|\b(?:same|instead|rather|too|as well|again|meant|that one|those|these|them|both|either|swap|switch|replace"
    r"|equivalent|(?:figure|number|one)s? for|back then|at the time|meanwhile)\b"
    r"|\b(?:that|this|then)\W*$|\b(?:that|this) (?:measure|metric|basis|money|amount|period|time|stretch|list)\b"
    r"|^(?:그럼|그러면|그래서|그리고|근데|아니?\b)"
    r"|그 ?(?:돈|때|중|거|것|기간)|같은|대신|말고|잘못|추가|빼[고줘]|바꿔|도요?\W*$"
    r"|^(?:那|不对|还有)|呢|同[样期]|[换改]成|去掉|其中|[这那](?:个|些|笔|段|时)|[打写说]错"
)
_ONE_MORE = re.compile("[也再又]|加[上进入]")
_PRONOUN = re.compile(r"\b(?:it|its|they|their|that|this(?! (?:year|quarter|month|week))|he|she)\b|它")
_SUPPOSES = re.compile(r"\b(?:if|would|had i|i|i'd|my|we|our)\b|[다라으]면|如果|要是|假如")
_COMPARES = re.compile(r"\b(?:compar\w+|better|worse|stack|relative|against)\b|보다|비교|대비|[比跟和与]")
_WITH_MORE = re.compile(
    r"\W*(?:(?:and|so|ok|now|how|does|do|did|is|would|can|you|please|it|that|this|they|those)\W+)*"
    r"(?:(?:compared?|stacks? up|measures? up|looks?)(?: (?:it|that|this|them))? (?:with|to|against|vs|versus|next to)"
    r"|versus|vs|against|relative to)\b"
)
_COMPARING = frozenset("versus beat lag more less difference ratio add without".split())
_OPENS = re.compile(
    r"(?:^|[.?!,:] )(?:wh(?:at|o|om|ose|y|en|ere|ich)s?|hows?|is|are|was|were|did|does|has|have|should|will"
    r"|on how|tell me about|walk me|explain|chart|plot|compare|rank)\b"
)
_ASKS_WHO = re.compile("어디|어느|누[구가]|무슨|무엇|뭐|뭘|왜|(?:회사|기업|곳)[은는]|哪|谁|什么")
_TRAILS_OFF = re.compile(r"(?:what|how much|how many)(?:'s| is| was)?(?: for| with| in)? \0(?:'s)?\W*|.*\0's\W*")
_PRESENT = re.compile(r"\W*(?:\w+'s|(?:\w+ ){0,2}(?:is|are|has|have|does)|tell me|walk me|chart|plot)\b")
_OF_A_FIGURE = frozenset("up down gain news why chart annualised max min best worst".split())
_OF_A_LIST = frozenset("stocks funds etfs".split())
_WHEN = {"periods", "dated", "assumptions", "earlier_subjects", "earlier_periods"}


def is_aside(question: str) -> bool:
    """A greeting, thanks, or a request for a term's meaning."""
    words = _plain(question)
    return bool(_SMALL_TALK.fullmatch(words) or _DEFINITION.fullmatch(words))


def points_back(question: str) -> bool:
    """By its words alone, as "and", "what about" and "instead" do."""
    return bool(_POINTS_BACK.search(_plain(question)))


def compares_with_more(question: str) -> bool:
    """It names only what the last answer is to be set against: "compare with Nvidia and Google"."""
    return bool(_WITH_MORE.match(_plain(question)))


def is_whole(question: str, scan: Scan, earlier: Request | None) -> bool:
    """It names its own subject, asks something of it, and points at nothing that came before."""
    words, subjects = _plain(question), _subjects(scan, earlier)
    if not subjects or _points_back(words, scan, subjects):
        return False
    groups, cues = {span.group for span in scan.spans}, {span.name for span in scan.spans if span.group == "cue"}
    has_a_sum = bool(groups & {"money", "number"})
    if _SUPPOSES.search(words) and not words.startswith("should"):
        # Without its own time, or its own sum where there was one, it supposes something of the last question.
        has_lots = earlier is not None and bool(earlier.lots)
        if "period" not in groups or (has_lots and not has_a_sum):
            return False
        return not has_lots or cues.isdisjoint(_COMPARING)
    is_a_figure = "field" in groups or not cues.isdisjoint(_OF_A_FIGURE)
    if (is_a_figure or "how_many" in cues) and "period" not in groups and _are_the_same(subjects, earlier):
        return False  # the subject has not changed
    if "period" in groups and (is_a_figure or subjects[0].name == "series"):
        return True
    if language_of(question) != "en":
        is_a_figure |= subjects[0].name in ("series", "target_range") and not cues.isdisjoint({"how_much", "percent"})
        return is_a_figure or (has_a_sum and "period" in groups) or bool(_ASKS_WHO.search(words))
    name = _plain(scan.text.quoted(subjects[0].start, subjects[0].end)).removesuffix("'s")
    trails_off = subjects[0].group == "instrument" and _TRAILS_OFF.fullmatch(words.replace(name, "\0"))
    return bool(_OPENS.search(words)) and not trails_off


def keeps_the_period(question: str, alone: Request | None, following: Request | None) -> bool:
    """After "How did Apple do in 2022?", "How did Microsoft do?" is of 2022, but "How is Microsoft doing?" is not."""
    if not (alone and following) or alone.kind not in ("figure", "select") or _PRESENT.match(_plain(question)):
        return False
    return alone.model_dump(exclude=_WHEN) == following.model_dump(exclude=_WHEN)


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split())


def _subjects(scan: Scan, earlier: Request | None) -> list[Span]:
    narrows_a_list = earlier is not None and earlier.universe is not None
    named = [span for span in scan.spans if span.group == "instrument" and not span.value.weak]
    if narrows_a_list and scan.says("which", "many", "only"):  # "which are in the Dow?"
        named = [span for span in named if span.name != "index"]
    if named:
        return named
    cues = [span for span in scan.spans if span.group == "cue"]
    if any(span.group == "field" and span.name != "inflation" for span in scan.spans):
        is_dated = any(span.group == "period" for span in scan.spans)
        is_a_new_list = is_dated and not (earlier and (earlier.kind == "select" or len(earlier.subjects) > 1))
        return [span for span in cues if span.name in _OF_A_LIST and is_a_new_list]
    implied = [span for span in cues if span.name in ("inflation", "target_range")]
    return [] if scan.says("after", "adjusted", "net", "real") else implied


def _are_the_same(subjects: list[Span], earlier: Request | None) -> bool:
    before = {*earlier.subjects, *(lot.symbol for lot in earlier.lots)} if earlier else set()
    return all(span.group == "instrument" and not before.isdisjoint(span.value.symbols) for span in subjects)


def _points_back(words: str, scan: Scan, subjects: list[Span]) -> bool:
    if _POINTS_BACK.search(words) or _WITH_MORE.match(words):
        return True
    periods = [span for span in scan.spans if span.group == "period"]
    if periods and periods[0].value.note in ("again", "relative"):
        return True
    # A pronoun can mean the question's own subject only in a later clause, or as "its" after the name.
    name = _plain(scan.text.quoted(subjects[0].start, subjects[0].end))
    before, _, after = words.partition(name)
    clause = re.split(r"[,.?;] |[，。？]| and ", after)[0]
    if _PRONOUN.search(before) or re.search(r"\b(?:it|that)\b", clause) or _ONE_MORE.search(before + clause):
        return True
    if len(subjects) > 1 or subjects[0].group == "cue" or scan.says("jobs"):  # "how many jobs were added?"
        return False
    compares = any(
        (span.group == "cue" and span.name in _COMPARING) or (span.group == "field" and _is_paired(span.name))
        for span in scan.spans
    )
    return compares or bool(_COMPARES.search(words.replace("百分比", "").replace("比率", "").replace(name, "")))


def _is_paired(field: str) -> bool:
    return field in FIELDS and FIELDS[field].paired
