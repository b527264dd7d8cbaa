"""Rewrites what code has worded: a label, a sentence, a formula, a block of Markdown or a chart."""

import re
from collections.abc import Iterable
from functools import cache, partial

from tieout.languages import about
from tieout.team.language import atoms
from tieout.team.language.grammar import Atom, Grammar, rules
from tieout.team.markdown import escaped, with_commands
from tieout.team.marks import CLOSE, MARK, unmarked
from tieout.values.answers import Answer, Result
from tieout.values.charts import ChartSpec
from tieout.values.instruments import Instrument

_LONGEST = 1200
"""In characters. The search for rules is not linear, and code writes no longer sentence."""
_BOLD = "\ue000"
_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[^a-z(])")
_CITED = re.compile(r"(?<!\\)( \[\d[\d, –]*\])\.\Z")
_OURS = re.compile(" (?:of|on|the) ")
_LABELS = ("value", "label", "when", "period")
_PARTICLE = re.compile(r"(?P<word>\w)(?P<between>\x03?(?: ?\([^()]*\))?[\"\ue000\x03]*)<(?P<closed>\w+)/(?P<open>\w+)>")


class Translator:
    def __init__(self, language: str, instruments: Iterable[Instrument] = ()) -> None:
        self._language, instruments = language, list(instruments)
        of_funds = {each.kind for each in instruments} == {"fund"}
        self._units = about(language).fund_units if of_funds else {}
        readers: dict[str, Atom] = {
            "n": lambda text: text if re.fullmatch(r"-?\d[\d,]*(?:\.\d+)?", text) else None,
            "year": lambda text: text if re.fullmatch(r"\d{4}", text) else None,
            "day": lambda text: atoms.day(language, found) if (found := atoms.DAY.fullmatch(text)) else None,
            "amount": partial(atoms.amount, language),
            "bare": atoms.Names(language, instruments).bare,
            "symbol": atoms.symbol,
            "text": lambda text: text,
            "file": lambda text: None if re.search(", | and ", text) else text,
            "currency": lambda text: text if re.fullmatch("[A-Z]{3}", text) else None,
            "unquoted": lambda text: None if '"' in text else text,
            "own": lambda text: text if re.search(r"[^\x00-\u2fff\ue000]", text) and not _OURS.search(text) else None,
            "formula": self.formula,
            "sentences": self.sentences,
            "value": partial(self._bold, "value"),
            "name": partial(self._bold, "name"),
            "said": partial(self._bold, "text"),
        }
        self._grammar = Grammar(language, readers)
        self.unknown: list[str] = []
        """What had to stay in English."""

    def _bold(self, kind: str, text: str) -> str | None:
        is_bold = text[0] == text[-1] == _BOLD and text.count(_BOLD) == 2
        inner = self._grammar.render(kind, text[1:-1]) if is_bold else None
        return inner and f"{_BOLD}{inner}{_BOLD}"

    def _render(self, kinds: Iterable[str], text: str) -> str | None:
        if not 0 < len(unmarked(text)) <= _LONGEST:
            return None
        # A phrase that starts a cell or a sentence has been given a capital.
        tries = ((kind, each) for kind in kinds for each in (text, text[0].lower() + text[1:]))
        found = next(filter(None, (self._grammar.render(*each) for each in tries)), None)
        return found and _with_particles(self._in_units(found))

    def _in_units(self, text: str) -> str:
        for of_shares, of_units in self._units.items():
            text = re.sub(of_shares, of_units, text)
        return text

    def label(self, text: str) -> str:
        """A name, a period, a value or a table's heading."""
        # In a sentence, a name that ends in an aside has a comma after it.
        found = self._render(_LABELS, text) or (self._render(_LABELS, f"{text},") if ", " in text else None)
        if found is None and re.search("[a-z]{2}", text):
            self.unknown.append(text)
        return found or text

    def source(self, title: str) -> str:
        """Only the titles of tieout's own lists change."""
        return self._grammar.render("source", title) or title

    def sentences(self, text: str) -> str:
        return self._sentences(text, is_markdown=False)

    def _sentences(self, text: str, *, is_markdown: bool) -> str:
        pieces, done = _SENTENCE_END.split(text), []
        while pieces:
            # A full stop can also end "Inc.", so a sentence may be several pieces.
            tries = ((count, self._sentence(" ".join(pieces[:count]), is_markdown)) for count in (1, 2, 3))
            count, found = next((each for each in tries if each[1]), (1, None))
            if found is None and re.search("[a-z]{2}", pieces[0]):
                self.unknown.append(pieces[0])
            done.append(found or pieces[0])
            del pieces[:count]
        return re.sub(r"(?<=[。？]) ", "", " ".join(done))

    def _sentence(self, text: str, is_markdown: bool) -> str | None:
        if not is_markdown:
            return self._render(("sentence",), text)
        cited = _CITED.search(text)
        found = self._render(("sentence",), _unescaped(f"{text[: cited.start()]}." if cited else text))
        if found is None and CLOSE in text:  # a mark that no rule allows for costs a link, and never the language
            return self._sentence(unmarked(text), is_markdown)
        return found and f"{with_commands(_escaped(found[:-1]))}{cited[1] if cited else ''}{found[-1]}"

    def formula(self, text: str) -> str:
        """Term by term, since a formula's order is the same in every language."""
        text = atoms.MONEY.sub(partial(atoms.money, self._language), text)
        text = atoms.DAY.sub(partial(atoms.day, self._language), text)
        for pattern, rendering in _terms(self._language):
            text = pattern.sub(rendering, text)
        return self._in_units(text)

    def block(self, text: str) -> str:
        """One of the local writer's blocks of Markdown."""
        heading, rest = found.groups() if (found := _HEADING.match(text)) else ("", text)
        lead = f"**{self.label(heading)}**" if heading else ""
        if heading == "Working":
            return lead + self.formula(rest)
        return lead + "\n".join(self._line(line, heading) for line in rest.split("\n"))

    def _line(self, line: str, heading: str) -> str:
        if line.startswith("## "):
            return f"## {self.label(line[3:])}"
        if point := _POINT.fullmatch(line):
            return f"- **{self.label(point[1])}**: {self._line(f'- {point[2]}', heading)[2:]}"
        if line.startswith("|"):
            cells = re.split(r"(?<!\\)\|", line)
            return "|".join(f" {self._cell(cell.strip())} " if cell.strip() else cell for cell in cells)
        if listed := _LISTED.fullmatch(line):  # a source or an article: only its date is ours
            start = re.sub(r"(?<=\. ).*(?=, $)", lambda title: self.source(title[0]), listed["start"], count=1)
            return start + self.label(listed["day"]) + listed["end"]
        lead = re.match(r"(?:- | )?", line)
        assert lead is not None
        return lead[0] + self._sentences(line[lead.end() :], is_markdown=True) if line else line

    def _cell(self, cell: str) -> str:
        if marked := MARK.fullmatch(cell):
            return f"{marked[1]}{self._cell(marked[2])}{CLOSE}"
        return cell if cell.startswith("--") else _escaped(self.label(_unescaped(cell)))

    def answer(self, answer: Answer) -> Answer:
        """With its figures' labels and its notes rewritten. Its Markdown is done block by block."""

        def result(each: Result) -> Result:
            text = each.text if each.kind in ("text", "instruments") else self.label(each.text)
            changed = {"label": self.label(each.label), "text": text, "formula": self.formula(each.formula)}
            return each.model_copy(update=changed)

        changed = {name: [result(each) for each in getattr(answer, name)] for name in ("results", "supporting")}
        return answer.model_copy(
            update=changed | {"assumptions": [self.sentences(text) for text in answer.assumptions]}
        )

    def chart(self, spec: ChartSpec) -> ChartSpec:
        def caption(text: str) -> str:
            return self._render(("caption",), text) or self.label(text)

        marks = {
            name: [mark.model_copy(update={"label": caption(mark.label)}) for mark in getattr(spec, name)]
            for name in ("lines", "bars")
        }
        # A subtitle opens with no name, though with its capital "In 2025" would pass for one.
        lowered = spec.subtitle if spec.subtitle[:2].isupper() else spec.subtitle[:1].lower() + spec.subtitle[1:]
        subtitle = self._render(("caption",), lowered) or caption(spec.subtitle)
        captions = {"title": caption(spec.title), "subtitle": subtitle, "axis": caption(spec.axis)}
        return spec.model_copy(update=marks | captions | {"source": self._sources(spec.source)})

    def _sources(self, listed: str) -> str:
        """A chart's list of sources, whose titles stay as they are."""
        return self._grammar.render("sources", listed) or listed


class English(Translator):
    """Leaves everything as code worded it."""

    def __init__(self) -> None:
        self.unknown = []

    def label(self, text: str) -> str:
        return text

    sentences = formula = block = label

    def source(self, title: str) -> str:
        return title

    def answer(self, answer: Answer) -> Answer:
        return answer

    def chart(self, spec: ChartSpec) -> ChartSpec:
        return spec


_HEADING = re.compile(r"\*\*(Working|Notes|Sources|Not in full\.)\*\*(.*)", re.DOTALL)
_POINT = re.compile(r"- \*\*([A-Za-z ]+)\*\*: (.+)")
_LISTED = re.compile(r"(?P<start>\d+\. .*, |- .*[( ])(?P<day>\d\d? \w{3} \d{4}|undated)(?P<end>|\) \[\d+\])")


def _unescaped(markdown: str) -> str:
    return re.sub(r"\\(.)|\*\*", lambda found: found[1] or _BOLD, markdown.replace(_BOLD, ""))


def _escaped(text: str) -> str:
    return escaped(text).replace(_BOLD, "**")


@cache
def _terms(language: str) -> list[tuple[re.Pattern[str], str]]:
    """The rules for formulas, and then every word that names a figure. A slot here holds a number or one word."""
    terms, own, slots = [], rules(language), _TERM_SLOTS | {"day": atoms.day_pattern(language)}
    for rule in [*own.get("term", ()), *(rule for rule in own["field"] if not rule.slots)]:
        groups = [rf"(?P<{slot}>{slots[slot.rstrip('0123456789')]})" for slot in rule.slots]
        pattern = "".join(re.escape(words) + group for words, group in zip(rule.words, [*groups, ""], strict=True))
        rendering = re.sub(r"\{(\w+)\}", r"\\g<\1>", rule.rendering)
        terms.append((re.compile(rf"(?<![A-Za-z]){pattern}(?![A-Za-z])"), rendering))
    return terms


_TERM_SLOTS = {
    "n": r"-?\d(?:[\d,]*\d)?(?:\.\d+)?%?",
    "symbol": r"[A-Z\d^][A-Z\d.^=-]*[A-Z\d]",
    "words": r"[A-Za-z][A-Za-z -]*?",
}


def _with_particles(text: str) -> str:
    """A Korean particle has two forms, chosen by whether the sound before it is closed: `<은/는>`."""

    def chosen(found: re.Match[str]) -> str:
        last = found["word"]
        read_aloud = 8 if last in "178lLR" else last in "036mMnN"  # a digit or a letter; 8 stands for ㄹ
        final = (ord(last) - ord("가")) % 28 if "가" <= last <= "힣" else read_aloud
        is_closed = final and not (final == 8 and found["closed"] == "으로")
        return last + found["between"] + found["closed" if is_closed else "open"]

    return re.sub(r"<(\w+)/(\w+)>", r"\2", _PARTICLE.sub(chosen, text)) if re.search("<[가-힣]", text) else text
