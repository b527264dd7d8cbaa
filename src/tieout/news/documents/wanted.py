"""Whether a question asks what a document or a filing says, and which one, in English, Korean and Chinese."""

import re
from dataclasses import dataclass

from tieout.news.documents.shelf import YEAR, quarter_in, years_in
from tieout.values.documents import RISK_FACTORS
from tieout.values.patterns import lazy

ANNUAL, QUARTERLY, CURRENT = "10-K", "10-Q", "8-K"
FORMS = (ANNUAL, QUARTERLY, CURRENT)


def _any(english: str, others: str = "(?!)") -> re.Pattern[str]:
    return lazy(rf"(?i)(?<![a-z\d$])(?:{english})(?![a-z])|{others}")


# In "invest 10k" it is an amount, so with no hyphen it needs a word that makes it a form.
_BY_FORM = {
    (ANNUAL,): _any(r"(?:form )?10-Ks?|(?:(?<=the )|(?<='s )|(?<=its )|(?<=latest ))10Ks?|annual (?:report|filing)s?",
                    "사업 ?보고서|연차 ?보고서|연례 ?보고서|年度报告|年报"),
    (QUARTERLY,): _any(r"(?:form )?10-?Qs?|quarterly filings?", "[분반]기 ?보고서|季度报告|季报"),
    (CURRENT,): _any(r"(?:form )?8-Ks?|earnings (?:press )?releases?", "실적 ?보도 ?자료|业绩新闻稿"),
    FORMS: _any("(?:SEC |DART )?(?<!bankruptcy )(?<!court )(?<!IPO )filings?", "공시"),
}  # fmt: skip
_BY_ITEM = {
    RISK_FACTORS: _any("risk factors?|item 1A", "(?:위험|리스크) ?(?:요인|요소)|风险因素"),
    "7": _any("MD&A|management's discussion(?: and analysis)?", "管理层讨论(?:与分析)?"),
}
_ITEM = lazy(r"(?i)\bitem (\d\d?[a-c]?)\b(?!\.\d)")
_DOCUMENT = _any(
    r"[\w-]+\.(?:pdf|docx|html?|md|txt)|(?:(?:research|analyst|broker) )?(?:report|document|doc|pdf|memo|note"
    r"|paper|deck|presentation|transcript|letter|file|upload|write-?up|thesis|prospectus)s?|(?<=my )research",
    "보고서|리포트|레포트|문서|메모(?!리)|자료|파일|研究报告|研报|报告|文档|文件|备忘录|资料|笔记",
)
_SAYS = _any(
    r"says?|said|claims?|mentions?|mentioned|(?<!united )states?|stated|according to|summar(?:y|ise|ize)"
    r"|discuss(?:es|ed)?|argues?|describes?|disclose[sd]?|warns?|thinks?|concludes?|tells?(?! me)"
    r"|writes?|(?:key|main) (?:points|takeaways)|takeaways",
    r"뭐라\w*|말하\w*|말해\w*|말했\w*|언급\w*|따르면|내용\w*|주장\w*|요약\w*|나와\w*|설명\w*|어떻게\w*"
    "|怎么[说看]|如何[说看]|说了?|提到|提及|根据|认为|声称|总结|概括|讲了?|写了?|披露|观点|内容",
)
_CITING = ("according to", "stated", "disclosed", "따르면", "根据", "披露")
_OWN = lazy(
    r"(?i)\b(?:my|our|uploaded|imported|attached)\b|(?:^| )[내제] |나의|올린|업로드|가져온|我的|我?上传的?|我?导入的?"
)
_JUST_ADDED = lazy(r"(?i) (?:that )?(?:I|we) (?:just )?(?:uploaded|imported|added|saved)")
_CHANGED = _any(
    r"chang(?:e|es|ed)|new|added|removed|dropped|differ\w*|compare\w*|versus|vs",
    r"바뀌\w*|바뀐|달라\w*|변경\w*|변화\w*|추가\w*|새로\w*|비교\w*|变化|新增|不同|改变|变动|比较",
)
_BEFORE_A_NAME = lazy(r"(?i).*(?:\b(?:does|did|do|in|to|from|of|about|what|summari[sz]e|is|are)\b|[,?，]|根据|关于)")
_A_NOUN = lazy(r"(?i)\b(?:the|this|that|these|my|our|uploaded|imported|attached)\b|'s |[^\x00-\x7f]")
_A_TOPIC = lazy(r"(?i)\b(?:about|on|regarding|mentions?)\b.*|climate change|기후 ?변화|气候变化")
_THEN_A_YEAR = lazy(rf"(?i) (?:for|of|from) (?:fiscal )?(?:Q[1-4] )?(?:FY ?)?(?:{YEAR.pattern.removeprefix('(?i)')})")


@dataclass(frozen=True, slots=True)
class Wanted:
    rest: str
    """The question, less the words that point at a document."""
    forms: tuple[str, ...] = ()
    item: str = ""
    called: str = ""
    """The words that say which one: "Morgan Stanley", "Apple's 2024", or a file's name."""
    says: bool = False
    """It asks for the text, and not for a figure that is also computed."""
    only_cites: bool = False
    """It names the document as a figure's source: "according to the 10-K"."""
    is_own: bool = False
    is_of_changes: bool = False
    is_sure: bool = False
    """No article could be meant, so if nothing is held, that is the answer."""

    @property
    def years(self) -> list[int]:
        return years_in(self.rest if self.is_of_changes else self.called)

    @property
    def quarter(self) -> int:
        return quarter_in(self.called)


def wanted_in(text: str) -> Wanted | None:
    forms, named = next(
        ((forms, found) for forms, each in _BY_FORM.items() if (found := each.search(text))), ((), None)
    )
    item, section = next(((item, found) for item, each in _BY_ITEM.items() if (found := each.search(text))), ("", None))
    if named and not section and (section := _ITEM.search(text)):
        item = section[1].upper()
    paper = None if named else _DOCUMENT.search(text)
    if not (found := named or paper or section):
        return None
    before = text[: found.start()]
    lead = _BEFORE_A_NAME.match(before)
    called = before[lead.end() if lead else 0 :]
    # In "what did Nvidia report?" it is a verb.
    if paper and paper[0].isascii() and "." not in paper[0] and not _A_NOUN.search(called):
        return None
    added, year = _JUST_ADDED.match(text, found.end()), _THEN_A_YEAR.match(text, found.end())
    is_a_file = bool(paper and "." in paper[0])
    is_own = bool(_OWN.search(called) or added or is_a_file)
    is_of_changes = item == RISK_FACTORS and not paper and bool(_CHANGED.search(_A_TOPIC.sub("", text)))
    rest, says = text, _SAYS.search(text)
    for pattern in (added, found, None if paper else section):
        rest = rest.replace(pattern[0], " ", 1) if pattern else rest
    for each in (_SAYS, _OWN, *[_CHANGED] * is_of_changes):
        rest = each.sub(" ", rest)
    is_within = before.lower().endswith(f"in{called.lower()}") or re.match("에서|에는|[里中]", text[found.end() :])
    return Wanted(
        rest=" ".join(rest.split()),
        forms=(ANNUAL,) if is_of_changes or not (forms or paper) else forms,
        item="" if paper else item,
        called=found[0] if is_a_file else f"{_OWN.sub(' ', called)}{year[0] if year else ''}".strip(),
        says=bool(says or (section and not paper) or (paper and is_within)),
        only_cites=bool(says and says[0].lower() in _CITING),
        is_own=is_own,
        is_of_changes=is_of_changes,
        is_sure=is_own
        or is_of_changes
        or bool((named and re.search("10|8", named[0])) or (item and says and not paper)),
    )
