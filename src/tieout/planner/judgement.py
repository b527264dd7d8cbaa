"""Words that ask for a meaning, a cause or an opinion, which no figure answers by itself."""

import re

_WANTS_WORDS = re.compile(
    r"""\b(?:
        what\ (?:does|do)\ [^?.,]{1,60}\ (?:mean|do|stand\ for|measure|signal|tell\ (?:us|me))
        (?=\W*$|[?.,]|\ (?:for|and|in\ practice)\b)
      | how\ (?:is|are|does|do)\ [^?.,]{1,60}\ (?:calculated|computed|measured|defined|work|affect|make\ money)
      | what\ (?:is\ driving|drives?|drove|causes?|caused|moves|affects?|determines)
      | too\ (?:high|low|expensive|cheap|risky|late)
      | (?:over|under)-?(?:valued|priced)
      | (?:is|are|be|make)\ (?:[\w.&'-]+\ ){0,4}(?:good|bad|safe|better|best|worse)\ (?:investment|buy|bet)
      | (?:is|are)\ (?:[\w.&'-]+\ ){0,4}(?:good|great|bad|better|best|worse)
        \ (?:company|business|stock|fund|etf|choice|pick|option)(?![^?.]*\b(?:year|month|week|since|\d))
      | (?:which|what|who)(?:\ one)?(?:\ is|'s)\ (?:the\ )?(?:better|best|worse)(?=\W*$|[,:]|\ for\ [a-z])
        (?![^?.]*\b(?:year|month|week|since|ytd|\d))
      | should\ (?:i|we)\ (?:buy|sell|hold|invest\ in|keep|worry)(?!\ (?:to|with|for|in\ order)\b)
      | worth\ (?:buying|holding|owning)
      | your\ (?:\w+\ )?(?:take|opinion|view|thoughts)
      | (?:what\ do\ you\ think|summari[sz]e|pros\ and\ cons|outlook)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_OF_A_BUSINESS = re.compile(
    r"(?i)(?:(?:what|which)(?: \w+)?|how much(?: of)? (?!money|cash)[^?,]{1,40}) (?:does|do) [^?,]{1,60} "
    r"(own|hold|make|sell|produce|build)\W*"
)
_OF_A_HABIT = re.compile(
    r"(?i)\b(?:how (?:often )?(?:does|do)|what happens to) [^?.,]{1,50}? "
    r"(when(?:ever)? [^?.,]+|during [^?.,]+|in an? [a-z][^?.,]+)"
    r"|\b(?:does|do) [^?.,]{1,40}? (usually|typically|normally|tend to) (?:do|perform|fare|behave|go|rise|fall)\b"
    r"|\b(?:on|for) ((?:mon|tues|wednes|thurs|fri)days)\b"
)
_OF_THE_FUTURE = re.compile(
    r"(?i)\bhow (?:high|low|far|much(?: \w+)?) (?:can|could|will|might) (?!i\b|we\b)[^?.,]{1,40}? "
    r"(?:go|rise|climb|run|fall|drop|sink)\b"
)
_ASKS_AN_AMOUNT = re.compile(r"\bhow (?:much|many)\b", re.IGNORECASE)


def wants_words(question: str) -> str:
    """The clause that asks for them, or nothing."""
    for clause in re.split(r"(?<=[?.!;]) |,? (?:and|but) (?=(?:what|how|is|should)\b)", question):
        if _WANTS_WORDS.search(clause) and not _ASKS_AN_AMOUNT.search(clause):
            return clause.rstrip("?.!; ")
    return ""


def of_a_business(question: str) -> str:
    """The verb of "what does it sell?", or nothing. Elsewhere such verbs speak of a trade or a return."""
    found = _OF_A_BUSINESS.fullmatch(question.strip())
    return found[1] if found else ""


def of_a_habit(question: str) -> str:
    """The words that ask what a stock does under some condition, as "when rates rise" does. No one period tells it."""
    found = _OF_A_HABIT.search(question)
    return next(filter(None, found.groups())) if found else ""


def is_of_the_future(question: str) -> bool:
    return bool(_OF_THE_FUTURE.search(question))
