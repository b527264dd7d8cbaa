"""Words that ask for a meaning, a cause or an opinion, which no figure answers by itself."""

import re
from typing import Literal

from tieout.languages import language_of, wording

Meaning = Literal["habit", "future", "verdict", "own_act", "harm", "move"]

_WANTS_WORDS = re.compile(
    r"""\b(?:
        what\ (?:does|do)\ [^?.,]{1,60}\ (?:mean|do|stand\ for|measure|signal|tell\ (?:us|me))
        (?=\W*$|[?.,]|\ (?:for|and|in\ practice)\b)
      | how\ (?:is|are|does|do)\ [^?.,]{1,60}\ (?:calculated|computed|measured|defined|work|affect|make\ money)
      | what\ (?:is\ driving|drives?|drove|causes?|caused|moves|affects?|determines)
      | too\ (?:high|low|expensive|cheap|risky|late)
      | (?:over|under)-?(?:valued|priced)
      | (?:is|are|be|make)\ (?:[\w.&'-]+\ ){0,4}(?:good|bad|safe|better|best|worse)\ (?:investment|buy|bet)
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


def means(question: str, meaning: Meaning) -> str:
    """The words that give a question this meaning, or nothing. Each language's `words.toml` has the patterns."""
    found = re.search(wording(language_of(question), "meanings")[meaning], question, re.IGNORECASE)
    return next(filter(None, found.groups()), found[0]) if found else ""
