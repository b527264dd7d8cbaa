"""Everyday turns of English that the readers would take for something else, put as the readers know them."""

import re

from tieout.market.fields import FIELDS
from tieout.planner.request import Request
from tieout.planner.spans.relative import WEEKDAYS

_SHARES = re.compile(r"(?i)how much (?:is|are) ([\d,.]+ shares (?:of|in) (?!.*\b(?:worth|cost|up|down)\b)[^?]+?)\W*")
_THAN_IT_WAS = re.compile(
    r"(?i)(?:is|are) (.{1,40}?) (?:(?:above|below) (?:where|what)|(?:higher|lower)(?: now)? than(?: where| what)?) "
    r"(?:it was|they were) (?:on |in |at )?(.+?)\W*"
)
_INCOME_A_YEAR = re.compile(
    r"(?i)(?:how much do (?:i|we) (?:get|make|earn|receive|collect) (?:in|from) dividends (?:a|per|each|every) year"
    r"|what(?:'s| is) (?:my|our) (?:annual|yearly) dividend income)\W*"
)
_COST_ME = re.compile(r"(?i)(?:so |and )?(?:how much|what) (?:did|has|does) (?:that|this) cost me\W*")
_AND_ITS_WORTH = re.compile(
    r"(?i)(.*\bwhat (?:am i holding|do i (?:own|hold))\b.*?),? and what(?:'s| is) it (?:all )?worth\W*"
)
_IS_THAT_HIGH = re.compile(r"(?i)(?:and |so |ok,? )?is (?:that|it|this) (?:high|low|high or low|a lot|normal)\W*")
_EVERY_WEEKDAY = re.compile(rf"(?i)\b(?:every|each) ({'|'.join(WEEKDAYS)})\b")
_BUYS = re.compile(r"(?i)\b(?:put|putting|invest\w*|bought|buy\w*|add\w*|dca)\b")


def reworded(question: str, earlier: Request | None) -> str:
    if (found := _EVERY_WEEKDAY.search(question)) and _BUYS.search(question):  # or it is read as the last such day
        return question.replace(found[0], f"on the {WEEKDAYS.index(found[1].lower()) + 1}th of every week")
    if found := _SHARES.fullmatch(question):
        return f"What are {found[1]} worth?"
    if _INCOME_A_YEAR.fullmatch(question):
        return "How much did I get in dividends in the past 12 months?"
    if found := _AND_ITS_WORTH.fullmatch(question):  # the list of holdings has their value
        return found[1]
    if earlier and earlier.claim and not earlier.claim.rose and earlier.subjects and _COST_ME.fullmatch(question):
        return f"How much did I lose on my {earlier.subjects[0]} in that period?"
    asks = earlier.asks if earlier else []
    if asks and all("percentile" in FIELDS[ask.field].stats for ask in asks) and asks_if_high(question):
        return "Is that high next to its history?"
    return question


def as_a_move(question: str) -> str | None:
    """ "Is it above where it was at Christmas?" is the move since then, if it names no other figure."""
    found = _THAN_IT_WAS.fullmatch(question)
    return f"What is the price return of {found[1]} since {found[2]}?" if found else None


def asks_if_high(question: str) -> bool:
    """Of the last figure. The word is then no day's or year's high."""
    return bool(_IS_THAT_HIGH.fullmatch(question))
