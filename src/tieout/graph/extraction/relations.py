"""How two names in a sentence are related, told by the words between them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tieout.graph.amounts import MONEY, WON, YUAN
from tieout.graph.extraction.mentions import Mention
from tieout.values.graph import Claim

_SUM = rf"(?:(?:up to|about|nearly|roughly|around|another|an additional|as much as|over|more than) )?(?:{MONEY})"
_DID = (
    r",? (?:(?:on \w+day|also|has|have|had|is|are|was|recently|just|today|previously|already|reportedly|which|that|will"
    r"|said(?: on \w+day)?(?: that)? it(?: would| will| has| had)?|announced"
    r"(?: that)?(?: it(?: would| will| has| had)?)?"
    r"|agreed to|agrees to|plans to|set to|to|in talks to|completed|closed|an agreement to|a deal to) )*"
)
_DESCRIBED = (
    r"(?:(?:the )?(?:[\w-]+ ){0,4}(?:startup|company|firm|maker|provider|developer"
    r"|giant|rival|operator|platform|chipmaker|lab) )?"
)
_KIND_OF = rf"(?:an? |its |their |the )?(?:(?:{MONEY}|[\w-]+),? ){{0,5}}"
_DEAL = r"(?:partnership|deal|agreement|collaboration|alliance|contract|lease|pact|joint venture)s?"
_MADE = (
    r"(?:sign(?:s|ed)?|str(?:ikes?|uck)|ink(?:s|ed)?|announce[sd]?|expand(?:s|ed)?|extend(?:s|ed)?"
    r"|enter(?:s|ed)?(?: into)?|form(?:s|ed)?|reach(?:es|ed)?|deepen(?:s|ed)?"
    r"|unveil(?:s|ed)?|secure[sd]|land(?:s|ed)|w[io]ns?)"
)
_OWNED = rf"['’]s? (?:(?:{MONEY}|[\w-]+) ){{0,3}}"
_ROLE = (
    r"(?:(?:co-)?founder and |chairman and )?(?:CEO|chief executive(?: officer)?"
    r"|CFO|chief financial officer|chair(?:man)?|president)"
)

# The relation, whether the second name is its subject, and the words between the two.
_BETWEEN = [
    (
        "acquires",
        False,
        rf"{_DID}(?:acquir(?:e|es|ed)|(?<=is )acquiring|takes? over|took over|(?<=to )buy|"
        rf"(?:buys|bought)(?= .*(?:startup|maker|firm|rival))) {_DESCRIBED}",
    ),
    (
        "acquires",
        False,
        rf"(?:{_OWNED}|{_DID}(?:its |the )(?:\S+ ){{0,3}})(?:acquisition|takeover|purchase) of {_DESCRIBED}",
    ),
    (
        "bids for",
        False,
        rf"(?:{_DID}(?:bids?|offer(?:s|ed))(?: {_SUM}(?: (?:a|per) share)?)?|{_OWNED}(?:bid|(?:takeover|buyout) offer))"
        rf" (?:for|to (?:buy|acquire)) {_DESCRIBED}",
    ),
    ("acquires", True, rf"{_DID}(?:be |been |being )?(?:acquired|bought) by "),
    (
        "invests in",
        False,
        rf"{_DID}(?:invest(?:s|ed|ing)?|put|puts|poured|committed) (?:{_SUM} )?(?:each )?(?:in|into) {_DESCRIBED}",
    ),
    (
        "invests in",
        False,
        rf"(?:{_OWNED}|{_DID}(?:made |makes |takes |took |holds |owns )?an? (?:\S+ ){{0,3}})"
        rf"(?:investments?|stake) (?:of {_SUM} )?in {_DESCRIBED}",
    ),
    ("invests in", False, rf"-backed {_DESCRIBED}"),
    (
        "partners with",
        False,
        rf"{_DID}(?:partner(?:s|ed|ing)?|team(?:s|ed|ing)? up|collaborat(?:es|ed|ing)) with {_DESCRIBED}",
    ),
    ("partners with", False, rf"(?:{_OWNED}|{_DID}{_MADE} {_KIND_OF}){_DEAL} (?:worth {_SUM} )?with {_DESCRIBED}"),
    ("supplies", False, rf"{_DID}(?:suppl(?:y|ies|ied|ying)) (?:(?:[\w-]+ ){{1,4}}(?:to|for) )?"),
    ("supplies", False, r"(?:,| is| remains) an? (?:[\w-]+ ){0,3}supplier (?:of (?:[\w-]+ ){1,4})?(?:to|for) "),
    ("supplies", True, r"(?:['’]s (?:[\w-]+ ){0,2}| )supplier,? "),
    (
        "sues",
        False,
        rf"{_DID}(?:sue[sd]?|suing|filed an? (?:[\w-]+ ){{0,2}}(?:lawsuit|suit|complaint) against) {_DESCRIBED}",
    ),
    ("sues", False, rf"{_OWNED}(?:lawsuit|suit) against "),
    ("sues", True, rf"{_DID}(?:been |being )?sued by {_DESCRIBED}"),
    ("fines", False, rf"(?: regulators)?{_DID}fine[sd] "),
    ("owns", False, r"(?:-owned |['’]s (?:wholly[- ]owned )?(?:subsidiary|unit),? )"),
    ("owns", True, r", an? (?:wholly[- ]owned )?(?:subsidiary|unit) of "),
    ("owns", True, r" parent(?: company)?,? "),
    ("leads", True, rf"(?:['’]s)? {_ROLE},? "),
    ("leads", False, rf", (?:the )?{_ROLE} (?:of|at) "),
]
_PATTERNS = [(name, is_reversed, re.compile(pattern, re.IGNORECASE)) for name, is_reversed, pattern in _BETWEEN]
_TOGETHER = re.compile(
    rf"(?i){_DID}(?:{_MADE} {_KIND_OF}{_DEAL}\b(?! with)|(?:partner(?:ed|ing)?|team(?:ed|ing)? up) (?:to|on)\b)"
)
_DEAL_WITH = re.compile(rf"(?i)\b{_DEAL} (?:worth {_SUM} )?with {_DESCRIBED}$")
_THEN_A_DEAL = re.compile(rf"(?i) (?:(?:AI|chip|cloud|supply|compute|power|data center) )?{_DEAL}\b(?! with)")
_TALK = re.compile(
    r"(?i),? (?:and )?(?: ?(?:is|are|reportedly))* ?in (?:early |advanced )?talks (?:with|for|over|to (?:lease|supply))"
)
_SIZED = re.compile(rf"(?i)({_SUM})(?: [\w-]+){{0,3}} {_DEAL}|{_DEAL} (?:worth|valued at) ({_SUM})")
_LISTED = re.compile(r",? and |, ")
# Korean puts the verb after both names, and Chinese does so for a deal.
_AROUND = [
    (
        "acquires",
        re.compile(r"(?:은|는|이|가|,) (?:\S+ ){0,3}"),
        re.compile(r"[’'」]?(?:을|를)? ?(?:지분 \S+ )?인수(?![단금인])"),
    ),
    (
        "partners with",
        re.compile(r"(?:은|는|이|가|,) (?:\S+ ){0,2}|[-·]"),
        re.compile(r"(?:와|과|,)? (?:\S+ ){0,6}\S*(?:협약|MOU|제휴|맞손|협력)"),
    ),
    ("acquires", re.compile(r"(?:[：:]|公告，?)?(?:拟|宣布|将|正式|同意|完成)*(?:以\S{2,14})?收购"), re.compile("")),
    (
        "partners with",
        re.compile(r"(?:[：:]|公告，?)?(?:公司|宣布|已)*[与和]"),
        re.compile(r"(?:\w{0,6}(?:签署|签订|达成)\w{0,14}(?:协议|合作|合同))"),
    ),
]
_DENIED = re.compile(
    r"(?i)\b(?:not|never|no longer|denie[sd]|if|whether|could|might|should|would(?= have))\b|n['’]t\b|\?"
    r"|\bno (?:\w+ ){1,2}(?:that|to)\b|\brumou?r|부인|否认"
)
_A_PERSON = re.compile(r"[A-Z][a-z]+(?:[ -][A-Z][a-z]+){1,2}")
_ANY_SUM = re.compile(f"{MONEY}|{WON}|{YUAN}")
_HEDGED_SUM = re.compile(rf"(?i)(?:(?:up to|as much as|more than|over) )?(?:{MONEY})")
_FOR = re.compile(
    rf"(?i)(?: for(?: approximately)?|,? (?:in a deal )?(?:worth|valued at)) (?P<sum>{_SUM})|(?P<bare> {MONEY})"
)
_GOES_ON = re.compile(r"(?i)['’]s|-| (?:stock|shares|chips?|GPUs?|products|systems|with (?=AI|chips))\b")


def relations_in(sentence: str, mentions: list[Mention]) -> list[Claim]:
    if _DENIED.search(sentence):
        return []
    return list(_stated(sentence, mentions)) or list(_deal_of_two(sentence, mentions))


def _deal_of_two(sentence: str, mentions: list[Mention]) -> Iterator[Claim]:
    """Only two companies are named, and one stands beside a deal: "Amkor surges on $1.5B Nvidia deal"."""
    named = list({each.id or each.name: each for each in mentions}.values())
    if len(named) != 2 or not any(each.is_company for each in named) or any(map(_is_no_company, named)):
        return
    first, second = sorted(named, key=lambda each: each.start)
    before, after = sentence[first.end : second.start], sentence[second.end :]
    is_with = _DEAL_WITH.search(before)
    if (
        is_with
        or (_THEN_A_DEAL.match(after) and not _LISTED.fullmatch(before) and "'s" not in before)
        or _TALK.match(before + after)
    ):
        sized = _SIZED.search(sentence)
        if re.search(r"(?i)\btalks\b|potential", sentence):
            item = "is in talks with"
        elif re.search(r"(?i)partner|collaborat|alliance|joint venture", sentence):
            item = "partners with"
        else:  # a "deal" can as well be a purchase or a loan
            item = "has a deal with"
        amount = sized and (sized[1] or sized[2]) if len(_ANY_SUM.findall(sentence)) == 1 else ""
        yield Claim("relation", first.name, item, sentence, second.name, amount=amount or "")


def _is_no_company(mention: Mention) -> bool:
    return not mention.is_company and bool(mention.id or _A_PERSON.fullmatch(mention.name))


def _stated(sentence: str, mentions: list[Mention]) -> Iterator[Claim]:
    for at, (first, second) in enumerate(pairwise(mentions)):
        if first.name == second.name or (first.id and first.id == second.id):
            continue
        between, after = sentence[first.end : second.start], sentence[second.end :]
        for name, is_reversed, pattern in _PATTERNS:
            if pattern.fullmatch(between):
                ends = [second, *(_listed_after(sentence, mentions[at + 1 :]) if name in _OF_SEVERAL else ())]
                amount = _amount(name, between, after) if len(ends) == 1 or "each" in between else ""
                for end in ends:
                    subject, other = (end, first) if is_reversed else (first, end)
                    if _fits(name, subject, other, sentence[end.end :]):
                        yield Claim("relation", subject.name, _item(name, between), sentence, other.name, amount=amount)
                break
        else:
            if between in (" and ", " And ") and (deal := _TOGETHER.match(after)):
                yield Claim(
                    "relation", first.name, "partners with", sentence, second.name, amount=_amount("", deal[0], "")
                )
            for name, gap, then in _AROUND if not sentence.isascii() and first.id and second.id else ():
                if gap.fullmatch(between) and then.match(after):
                    yield Claim("relation", first.name, name, sentence, second.name)


_ROLES = {"CEO": ("ceo", "executive"), "CFO": ("cfo", "financial"), "chair": ("chair",), "president": ("president",)}
_OF_SEVERAL = ("invests in", "partners with", "supplies", "sues")


def _item(name: str, between: str) -> str:
    """What is only planned or talked of is not told as done."""
    if name == "leads":
        role = between.lower()
        return next(f"is {own} of" for own, marks in _ROLES.items() if any(mark in role for mark in marks))
    if "talks" in between.lower():
        return "is in talks to acquire" if name == "acquires" else "is in talks with"
    if "reportedly" in between.lower():
        return f"reportedly {name}"
    return (
        "is to acquire" if re.search(r"(?i)\b(?:to|will|would) (?!\$)", between[:40]) and name == "acquires" else name
    )


def _listed_after(sentence: str, mentions: list[Mention]) -> list[Mention]:
    """The B and C of "A, B and C". A name that goes on to a verb of its own begins another clause."""
    found = []
    for before, mention in pairwise(mentions):
        if not _LISTED.fullmatch(between := sentence[before.end : mention.start]):
            return []
        found.append(mention)
        if "and" in between:
            return found if re.match(r"[.,;]|$| (?:to|for|in|on|over)\b", sentence[mention.end :]) else []
    return []


def _fits(name: str, subject: Mention, other: Mention, after: str) -> bool:
    if name == "leads":
        return not subject.id and bool(_A_PERSON.fullmatch(subject.name))
    if name == "fines":
        return bool(subject.id) and not subject.is_company
    return name in ("owns", "sues") or not _GOES_ON.match(after)


def _amount(name: str, between: str, after: str) -> str:
    price = _FOR.match(after)
    said = between + (price[0] if price and (price["sum"] or name == "fines") else "")
    found = _HEDGED_SUM.search(said)
    return found[0] if found and not re.match(r" (?:per|a) share", after[price.end() if price else 0 :]) else ""
