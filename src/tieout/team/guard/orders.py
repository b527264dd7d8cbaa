"""Tells a personal order to buy or sell from a report of someone's rating, a question or a description."""

import re

_TRADE = (
    r"(?:buy|sell|short|dump|purchase|accumulate|unload|offload|liquidate|trim|exit|invest in|load up on|get out of"
    r"|go long"
    r"|go all[- ]in|take profits?|add to your|hold on to|cut your losses|put (?:all )?your (?:money|savings))"
)
_TRADING = (
    r"(?:buying|selling|shorting|dumping|purchasing|accumulating|trimming|exiting|investing in|taking profits?"
    r"|loading up)"
)
_ADVERBS = r"(?: (?:not|never|now|just|also|still|therefore|[a-z]{3,12}ly|go ahead and)){0,3}"
_OBJECT = (
    r"(?:(?:it|them|this|these|that|the|your|some|more|all|now|today|immediately|shares|everything|before|while|on|at"
    r"|half)\b"
    r"|[$\d\U000f0000-\U0010fffd]|(?-i:(?!Ratings?\b|Or\b|And\b|Now\?)[A-Z]))"
)
_ORDER = re.compile(
    "|".join(
        (
            rf"\b(?:you|investors)(?:{_ADVERBS} (?:should(?:n't)?|must|ought to|need to|had better|would be wise to)"
            r"|'d better|'d be wise to| (?:may|might) want to)"
            rf"{_ADVERBS} (?:{_TRADE}|hold|avoid|(?:consider|be|start) {_TRADING})(?![a-z-])",
            rf"\b(?:I|we)(?:'d| would)?{_ADVERBS} (?:recommend|suggest|advise"
            rf"|urge)(?: that)?(?: you)?(?: to)?{_ADVERBS}"
            rf" (?:{_TRADE}|{_TRADING}|hold|holding)\b",
            rf"\b(?:I|we)(?:'d| would){_ADVERBS} {_TRADE}\b",
            rf"\b(?:my|our) (?:advice|recommendation|verdict|call)(?: is|:)(?: to| an?)?(?: strong)? {_TRADE}\b",
            rf"^\W{{0,8}}(?:recommendation|verdict|action|advice): ?(?:strong )?{_TRADE}\b",
            r"\b(?:now is|it is|it's) (?:the |a )?(?:(?:right|best|perfect|good"
            rf"|great) )?time (?:for you )?to {_TRADE}\b",
            rf"(?:^\W{{0,8}}(?:\d\d?[.)] )?|[:;—] ?|\b(?:so|then|please|just),? |\bif you\b[^,]{{0,80}}, )(?:don't "
            r"|do not |definitely )?"
            rf"(?:(?!(?:purchase|trim|exit|short) (?!your|it\b|(?-i:[A-Z]{{2}})))(?:go )?{_TRADE}|grab"
            rf"|consider {_TRADING}) {_OBJECT}",
            r"(?:매수|매도|매입|손절|익절|처분|투자|정리|보유)(?:를|을)? ?(?:하세요|하십시오|하라(?![고는며])|해라"
            r"|하시기 바랍|하시길|해 ?보세요|하셔야|하지 마[세십라]"
            r"|하시는 (?:것이|게) 좋|하는 (?:것이|게) 좋|하는 것을 고려(?:해 ?보|하)세요)",
            r"(?:매수|매도|매입|손절)(?:해야 (?:합니다|해요|한다(?![고는며]))"
            r"|(?:하시?는 것|하시?기|할 것)?[을를]? ?(?:강력히 |적극 )?(?:추천|권장|권고|권유|권)"
            r"(?:합니다|드립니다|해요|해 ?드립니다))",
            r"(?<![가-힣])(?:사세요|사십시오|파세요|파십시오|팔아라|사라(?![가-힣])|담으세요|사 ?두세요|사셔야|파셔야"
            r"|사지 마세요|팔지 마세요"
            r"|(?:사야|팔아야) (?:합니다|해요)|(?:사|파)시?는 (?:것이|게) 좋)",
            r"(?:建议[你您]?|推荐[你您]|[你您](?:现在)?(?:应该|应当|应|必须|最好|可以考虑|需要)|(?<![申邀聘])请|赶紧|赶快"
            r"|务必)"
            r"(?:投资者|现在|立即|立刻|马上|尽快|逢低|逢高|全仓|果断|分批|适当|考虑|不要|继续|全部|趁机|大胆|直接){0,4}"
            r"(?:买入|卖出|买进|购买|抛售|加仓|减仓|清仓|建仓|增持|减持|抄底|止损|做空|持有"
            r"|[买卖](?![方家卖]))(?!评级|的)",
            r"(?:^\W{0,8}|[,，])可以?考虑(?:逢低|分批)?(?:买入|卖出|加仓|减仓)|现在(?:正|就)?是(?:买入|卖出|抄底)的(?:好|最佳)?时机",
            r"^\W{0,8}(?:现在就?|立即|立刻|马上|快)(?:全仓)?(?:买入|卖出|买进|清仓|加仓|抄底)(?![的会可将是])",
        )
    ),
    re.IGNORECASE,
)
_OPEN = re.compile(
    r"\b(?:whether|(?:say|tell you|know|decide) (?:if|that|when)|(?:not|n't) (?:mean|say|saying|imply))\b|是否|不构成"
    r"|无法|不能|并不意味",
    re.IGNORECASE,
)
_REPORTED = re.compile(
    r"\b(?:says?|said|wr[io]tes?|argue[sd]?|told|according to|titled|headlined?|analysts?)\b"
    r"|분석가|연구원|증권|[라다]고|라며|分析师|券商|机构|证券|研报|表示|认为|指出|称|高盛|摩根|瑞银|花旗",
    re.IGNORECASE,
)
_PERSONAL = re.compile(r"\byou should\b|\bI\b|[你您我]|세요|십시오", re.IGNORECASE)


def gives_order(sentence: str, *, cited: bool) -> bool:
    """What an analyst advises is a report. If it is addressed to the reader, it must be quoted and cited."""
    sentence = sentence.strip()
    if not (order := _ORDER.search(sentence)) or re.search(r"\?\W*$", sentence[-12:]):
        return False
    if _OPEN.search(re.split("[,;，]", sentence[: order.start()])[-1]):
        return False
    if cited and len(re.findall('["“”「」]', sentence[: order.end() - 1])) % 2:
        return False
    if _PERSONAL.search(order[0]):
        return True
    return not _REPORTED.search(sentence if "가" <= order[0][-1] <= "힣" else sentence[: order.start()])
