"""Reading a question's words as names, topics and hints, in English, Korean and Chinese."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from tieout.market.names import CJK
from tieout.news.glossary import glossed
from tieout.news.query import HINT_WEIGHT, Concept, Role, merged
from tieout.news.terms import terms
from tieout.news.words import listed
from tieout.values.patterns import lazy
from tieout.values.search import Match

_ASKS = frozenset({"why", "news", "timeline", "link", "recent", "which", "amount", "opinion"})
_ROLES: dict[str, Role] = {
    "name": "name",
    "place": "place",
    **dict.fromkeys(("results", "item", "event", "outlook", "indicator", "topic"), "topic"),
}
_OF_ONESELF = lazy(r"(?i)(?:(?:i|we)(?! (?:heard|hear|read|saw))|my|our)\b[^.?!]*[.!] (?=.*\w)")
_GAP = "\0"
_CLAUSE = lazy(r"[?？!;；。]|\. |,? and (?=(?:what|who|how|why|did|was|is|for how)\b)")
_WORD = lazy(rf"[{CJK}]+|\d+[DFGQ]\b|\d+(?:[.,]\d+)*(?: ?(?:[bm]|tr)illion)?|[^\W\d_{CJK}][^\W_{CJK}]*(?:&[A-Za-z]\b)?")
_BEFORE_A_VERB = lazy(r"(?i)(?:^|[.?!:,] |\band )(?:what|who|how)(?:'s)? $|\b(?:so|too|very|you|we|they|it) $")
_COMMAND = lazy(r" (?:me|us|the|a|an|what|how|why|all|any|down|out|up|through)\b|,| [A-Z]\w+['’]s")
# Where a noun is made a verb; and how a verb or an adjective ends, or shows the past.
_AS_A_VERB = lazy(r"(?<=..)(?:[했됐]|[하되][는고기면지나여어]|[한된][다대]|[해돼한된할될]$|시[키켜켰]).*")
_VERB = lazy(
    r"[았었였랐났왔갔샀봤졌렸꿨웠냈줬겠했됐]|(?:[어아요야줘봐까냐니죠래게면며던낸뛴른든린친킨긴힌]|[는은준산온간]대|[아어해워]진|"
    r"[가오나보주내치먹짓받잡찾]는|[는은]데|[는은을]지|[다라]는|나요|기로)$"
)


def read_concepts(
    text: str,
    known: Mapping[tuple[int, int], Concept | None],
    is_held: Callable[[str], bool],
    is_english: Callable[[str], bool],
) -> list[Concept]:
    """`known` gives, by their places, the parts that are already understood: a name, or None for a date.

    `is_held` says whether any article has a run of terms, and `is_english` whether a word is an everyday one.
    """
    found = [(start, concept) for (start, _), concept in known.items() if concept]
    rest = _without(text, known)
    entries = list(glossed(rest))
    for start, end, gloss in entries:
        if gloss.role not in _ASKS:
            role = _ROLES.get(gloss.role, "hint")
            weight = HINT_WEIGHT if role == "hint" else 1
            found.append((start, Concept(text[start:end], gloss.match, role, weight, gloss=gloss.label)))
    rest = _without(rest, {(start, end): None for start, end, _ in entries})
    found += _other_words(text, rest, is_held, is_english)
    found.sort(key=lambda each: each[0])
    if not any(
        each.role in ("topic", "word") or each.gloss in ("rise", "fall", "period", "quarter") for _, each in found
    ):
        # Then the country, or else the verb, is all that says what is asked.
        role = "place" if any(each.role == "place" for _, each in found) else "hint"
        found = [(at, replace(c, role="word") if c.role == role and _is_sure(c) else c) for at, c in found]

    subjects = [(at, each) for at, each in found if each.role not in ("hint", "place")]
    # Korean has no capitals, but opens with its subject.
    if subjects and "가" <= subjects[0][1].label[0] <= "힣" and subjects[0][1].role == "word":
        is_of_it = len(subjects) == 1 or subjects[1][1].gloss == "results"
        found = [(at, replace(c, role="name") if is_of_it and c is subjects[0][1] else c) for at, c in found]

    # The premise is the first clause with a subject. Of a remark about oneself before it, only the names count.
    begin = remark.end() if (remark := _OF_ONESELF.match(text)) else 0
    first = next((at for at, _ in subjects if at >= begin), begin)
    end = ending.start() if (ending := _CLAUSE.search(rest, first)) else len(text)
    found = [(at, replace(c, role="hint") if at < begin and c.role != "name" else c) for at, c in found]
    return merged([replace(concept, is_premise=at < end) for at, concept in found])


def _is_sure(concept: Concept) -> bool:
    """A Korean hint may be only an ending."""
    return bool(concept.gloss) or concept.label.isascii()


def _without(text: str, places: Mapping[tuple[int, int], object]) -> str:
    for start, end in places:
        text = text[:start] + _GAP * (end - start) + text[end:]
    return text


def _other_words(
    text: str, rest: str, is_held: Callable[[str], bool], is_english: Callable[[str], bool]
) -> Iterator[tuple[int, Concept]]:
    latin = re.findall(r"\b[A-Za-z]{2,}", text)
    capitals_tell = len(latin) < 4 or any(word.islower() for word in latin)
    for word in _WORD.finditer(rest):
        typed, start = word[0], word.start()
        role: Role = "word"
        weight = 1.0
        if "가" <= typed[0] <= "힣":
            follows = start > 0 and text[start - 1].isalnum()  # then it is the ending of what came before
            parts = [] if follows and len(typed) < 5 and not is_held(terms(typed[:3])) else _korean(typed, is_held)
            # A question ends with its verb.
            is_a_verb = start > 0 and text[word.end() :].startswith("?") and typed[-1] not in "은는도"
            role = "hint" if follows or (is_a_verb and not any(_is_a_noun(part, is_held) for part in parts)) else "word"
        elif not typed.isascii() and re.match(f"[{CJK}]", typed):
            parts = _chinese(typed, is_held)
        elif typed.lower() in listed("plain") or len(typed) < 2 - typed.isdigit():
            continue
        else:
            parts = [typed]
            opens = not text[:start].strip() or text[:start].rstrip()[-1] in ".?!:"
            is_a_word = opens and typed.istitle() and (is_english(typed.lower()) or _COMMAND.match(text, word.end()))
            if capitals_tell and not typed.islower() and not typed[0].isdigit() and not is_a_word:
                role = "name"
            elif is_a_word and _COMMAND.match(text, word.end()):
                continue
            # However rare, a verb may be only a turn of phrase.
            elif typed.endswith(("ing", "ed", "ly")) or _BEFORE_A_VERB.search(text[:start]):
                role, weight = "hint", HINT_WEIGHT
            elif is_english(typed.lower()):
                weight = HINT_WEIGHT
        yield from ((start, Concept(part, Match((terms(part),)), role, weight)) for part in parts)


def _korean(word: str, is_held: Callable[[str], bool]) -> list[str]:
    """The noun in a word; or the nouns, if articles only ever write them apart."""
    plain, particles = listed("plain_korean"), listed("particles")
    noun = _AS_A_VERB.sub("", word)
    if word in plain or word in particles:
        return []
    if noun == word and _VERB.search(word) and not _is_a_noun(word.removesuffix("는"), is_held):
        return []
    endings = [each for each in particles if noun.endswith(each)]
    bare = noun.removesuffix(max(endings, key=len, default=""))
    if bare in plain or (len(bare) < 2 and (bare == noun or not _is_a_noun(noun, is_held))):
        return []
    noun = bare if len(bare) > 1 else noun
    parts = _cut(noun, is_held)
    return parts if "".join(parts) == noun and all(map(is_held, map(terms, parts))) else [noun]


def _is_a_noun(word: str, is_held: Callable[[str], bool]) -> bool:
    """Only a noun takes the particles of a subject or an owner."""
    return len(word) > 1 and any(is_held(terms(word + particle)) for particle in "의가를")


def _chinese(run: str, is_held: Callable[[str], bool]) -> list[str]:
    plain = "|".join(sorted(listed("plain_chinese"), key=len, reverse=True))
    parts = [part for piece in re.split(plain, run) for part in _cut(piece, is_held)]
    # Four characters are mostly two words, of which an article may use one.
    return [
        half for part in parts for half in ((part[:2], part[2:]) if len(part) == 4 and is_held(terms(part)) else [part])
    ]


def _cut(run: str, is_held: Callable[[str], bool]) -> list[str]:
    """With no spaces to go by, a word is the longest run that some article has. What none has stays together."""
    parts, unknown, at = [], "", 0
    while at < len(run):
        end = at + 1
        while end < min(len(run), at + 4) and is_held(terms(run[at : end + 1])):
            end += 1
        if end - at > 1:
            parts += [unknown, run[at:end]]
        unknown, at = "" if end - at > 1 else unknown + run[at], end
    return [part for part in (*parts, unknown) if len(part) > 1]
