"""Words that ask what became of the user's own money, which neither an article nor a stock's own figure tells."""

import re

from tieout.values.patterns import lazy

_ENGLISH = re.compile(
    r"""\b(?:
        how\ (?:much|many)\ [^?.,]{0,40}\b(?:have|did|do|am|are|would|will|should|must|can|could)\ (?:i|we)
        \ (?:\w+\ ){0,2}(?:ma[dk]e|los[et]|gain(?:ed)?|earn(?:ed)?|profit|owe|up|down|ahead|put|invest|sell)\b
      | how\ (?:much|bad|badly|hard)\ [^?.,]{0,40}\b(?:(?:hit|hurt)\ me|my\ (?:account|portfolio|position))\b
      | how\ much\ (?:i|we)(?:'ve|'d|'m|\ have)?\ (?:made|make|lost|lose|gained|earned|owe|up|down)
      | (?:did|have|do|would|will)\ (?:i|we)\ (?:ma[dk]e|los[et]|gain(?:ed)?|earn(?:ed)?|profit|owe|break\ even)
      | (?:did|have)\ i\ (?:get|got|receive|received)
      | am\ i\ (?:up|down|ahead|behind|doing|making|losing|underwater|in\ (?:profit|the\ (?:red|black|green|money)))
      | (?:my|our)\ (?:[\w.&'-]+\ ){0,2}(?:gains?|profits?|loss(?:es)?|returns?|break[ -]?even|cost\ basis|p&l)
      | (?:my|our)\ (?:[\w.&'$,-]+\ ){0,3}(?:position|holdings?|shares|stake|investment|portfolio|money)
        \ (?:[\w.&'-]+\ ){0,3}worth
      | how\ much\ of\ (?:my|our)\b
      | (?:do|does|did|would|will)\ [^?.,]{0,40}\bdo\ to\ (?:me|us|my|our)\b
      | (?:cost|made|make|earned|lost)\ me\ (?!an?\b|wonder|think|curious)|cost\ me
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# These often leave out who traded. A word that is marked as the subject is somebody else.
_KOREAN = lazy(
    r"(?:^|\s)(?:내|제|나의|저의|내가|제가|나|저)\s(?:(?!\S+[은는이가]\s)\S+\s){0,4}\S*(?:수익|손실|손익|손해|벌었|잃었|평가액|본전)"
    r"|\d+주 ?(?:있|갖|가지|들고|보유)[^?.]*(?:손실|손해|벌었|잃었)"
    r"|물렸[^?.]*(?:손실|손해|본전)|얼마나?를?\s?(?:넣어야|투자해야)"
)
_CHINESE = lazy(r"(?<![给诉帮替为])我(?![国想])[^它其?？。]{0,30}(?:[赚亏]|回本|收益|盈利|损失|值多少|投入?多少)")
_TRADED = re.compile(
    r"(?:^|[.?!,] |\b(?:i|we)(?:'d|'ve| had| have| just)? )(?:bought|sold|put|invested)\b|\bi (?:own|hold|have)\b"
    r"|\bi(?:'m| am) (?:long|short)\b|how much [^?.,]{0,30}\b(?:would|will|do) i\b"
    r"|\d+주 ?(?:있|갖|가지|들고|보유)|^(?:手[里上]|持有)"
    r"|^(?:(?!\S+[은는이가]\s)\S+\s|[내제]가\s)*\S*(?:샀|팔았|넣었|투자했|매수했|매도했|물렸)|^[买卖投]了|我[^，。]{0,12}[买卖投]",
    re.IGNORECASE,
)
_SUPPOSES_A_TRADE = re.compile(
    r"(?i)\b(?:if|say|suppose) (?:i|we)(?: \w+){0,2} (?:buy|bought|sell|sold|(?:add|trim|put|swap)(?:\w?ed)?)\b"
)
_OUTCOME = lazy(r"(?i)\b(?:worth|the (?:gain|profit|loss)|how (?:much|am i|are we))\b|얼마|수익|손실|손익|多少|[赚亏]")
_OF_THE_COMPANY = lazy(r"(?i)\b(?:revenue|sales|capex|guidance|EPS)\b|매출|영업이익|营收|净利润")


def asks_own_result(question: str) -> bool:
    """ "How much have I made?", but not "I own it. How much has it made?"."""
    return any(each.search(question.replace("’", "'") + " ") for each in (_ENGLISH, _KOREAN, _CHINESE))


def supposes_a_trade(question: str) -> bool:
    return bool(_SUPPOSES_A_TRADE.search(question))


def asks_why(question: str) -> bool:
    return bool(re.search(r"(?i)\b(?:why|how come)\b|왜|이유|为什么|为何|原因", question))


def is_of_own_money(question: str) -> bool:
    """Also where it only tells of a trade and asks for an amount."""
    is_of_a_trade = _TRADED.search(question) and _OUTCOME.search(question) and not _OF_THE_COMPANY.search(question)
    return asks_own_result(question) or bool(is_of_a_trade) or supposes_a_trade(question)
