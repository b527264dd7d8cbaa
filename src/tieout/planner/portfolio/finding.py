"""From a question in any of the three languages to its terms, by the readers that every question has."""

from datetime import date
from itertools import pairwise

from tieout.languages import language_of
from tieout.market.recall.folding import simplified
from tieout.planner.gloss.glossed import Glossed, scan_gloss
from tieout.planner.gloss.grammar import rewrite
from tieout.planner.gloss.identity import settle_names
from tieout.planner.gloss.pieces import BREAKS, Piece
from tieout.planner.gloss.segment import segment
from tieout.planner.portfolio import words
from tieout.planner.portfolio.terms import Term, Terms
from tieout.planner.portfolio.words import TERM
from tieout.planner.request import When
from tieout.planner.spans.instruments import Finder, Named
from tieout.planner.spans.scan import scan
from tieout.planner.spans.text import TOKEN, Span, Text

_GRAINS = {"daily": "day", "weekly": "week", "monthly": "month", "annual": "year"}
_PERSONS = {"i": "me", "we": "me", "me": "me", "my": "my"}
_SAYS_I = ("have:", "received:")
_OWNED = ("portfolio", "holdings", "account")


class TermFinder:
    def __init__(self, finder: Finder, accounts: tuple[str, ...], owned: frozenset[str]) -> None:
        self._finder = Finder(finder.names, finder.directory, words.english(accounts))
        self._plain_finder, self._accounts, self._owned = finder, accounts, owned

    def find(self, question: str, as_of: date, earlier: When | None) -> Terms:
        language = language_of(question)
        if language == "en":
            return self._english(question, as_of, earlier)
        return self._glossed(Text(question).original, language, as_of, earlier)

    def _english(self, question: str, as_of: date, earlier: When | None) -> Terms:
        # Told that the last question was of securities, the scan takes "won" for a currency and "10-year" for a length.
        found = scan(question, self._finder, as_of, earlier, about_series=False)
        text, terms = found.text, Terms(found.text.original, "en")
        for span in found.spans:
            said, clause = found.said(span), text.tokens[span.first].clause
            entry = self._finder.lexicon.phrases.get(tuple(TOKEN.findall(said)))
            if span.group == "instrument" and entry and self._is_only_a_word(span, entry[1]):
                span.group, span.name, span.value = entry
            if span.name == TERM and span.value[0] not in ("filler", "me", "my"):  # "have I invested"
                persons = {_PERSONS[word] for word in said.replace("'", " ").split() if word in _PERSONS}
                terms.add([(person, "") for person in persons], span.start, span.start, clause)
            if said in ("ma", "average", "avg", "line") and terms.row and _counts_days(terms.row[-1]):  # not Mastercard
                span.group, span.name = "cue", "moving_average"
            if span.role == "alone" and span.group == "instrument" and self._is_no_subject(span, terms):
                span.group, span.name, span.value = "cue", "beyond", None
            self._add(terms, span, span.start, span.end, clause)
        for first, last in found.unknown_runs():
            terms.add([("unknown", "")], text.tokens[first].start, text.tokens[last].end, text.tokens[first].clause)
        terms.row.sort(key=lambda term: term.start)
        terms.row = [each for each in terms.row if not (each.is_a("down") and _breaks_down(terms, each))]
        for term in terms.all("currency"):  # "how much won do I have?" is of cash, and "the dollar" is a rate
            if _word_before(terms, term) == "the" and not terms.has("my", "me"):
                term.kind = "economy"
            if terms.before(term, "how_much", "how_many") and terms.has("have") and _word_before(terms, term) != "in":
                terms.row.insert(terms.row.index(term) + 1, Term("measure", "cash", term.end, term.end, term.clause))
        if any("even" in terms.said(term) for term in terms.all("measure:average_cost")):  # "at what price do I...?"
            terms.row = [term for term in terms.row if not term.is_a("field:close", "trades")]
        for term in terms.all("target"):  # "trim it by a third" names a sale, and "trim it to 10%" a weight
            if terms.said(term).lower() == "trim" and terms.has("if") and " to " not in text.lower[term.end :]:
                term.kind = "sell"
        for term in terms.all(*_OWNED):  # "my wife's portfolio"
            before = text.lower[: term.start].split()[-2:]
            if before[:1] in (["my"], ["our"]) and before[-1].endswith("'s"):
                terms.add([("unknown", "")], term.start - len(before[-1]) - 1, term.start - 1, term.clause)
        return terms

    def _is_only_a_word(self, name: Span, meaning: str) -> bool:
        """Such as "IRR" or "Schwab", unless it is held. "COST" and "LOW" stay the tickers that the scan saw."""
        is_a_term = meaning == TERM and self._owned.isdisjoint(name.value.symbols)
        return is_a_term and self._finder.directory.held.isdisjoint(name.value.symbols[:1] if name.value.weak else ())

    def _is_no_subject(self, name: Span, terms: Terms) -> bool:
        """An ordinary word, such as "shop", is a name only for want of another subject. The portfolio is one."""
        return terms.has("portfolio", "holdings") and self._owned.isdisjoint(name.value.symbols)

    def _add(self, terms: Terms, span: Span, start: int, end: int, clause: int) -> None:
        if span.group == "field":
            terms.add(words.of_a_field(span.name), start, end, clause)
        elif span.name == TERM:
            terms.add([span.value], start, end, clause)
        elif span.name == "basket":
            terms.row += [Term("name", Named([each]), start, end, clause) for each in span.value.split()]
        elif span.group == "cue":
            known = words.of_a_cue(span.name, span.value or "")
            terms.add([("unread", span.name)] if known is None else known, start, end, clause)
        elif span.group == "period" and span.name == "now" and span.value.note != "today":
            terms.add([("now", "")], start, end, clause)
        else:
            kind = {"instrument": "name", "percent": "fraction", "money": "sum"}.get(span.group, span.group)
            terms.row.append(Term(kind, span.value, start, end, clause))

    def _glossed(self, typed: str, language: str, as_of: date, earlier: When | None) -> Terms:
        finder, text = self._plain_finder, simplified(typed)
        pieces = _of_others(segment(text, finder, words.foreign(language, self._accounts), as_of))
        is_as_of = any(piece.kind in ("basis", "as_of") or piece.text == "as_of:" for piece in pieces)
        pieces = [piece for piece in pieces if piece.text != "as_of:"]
        pieces = rewrite(settle_names(pieces, text, finder, language), "words", language, finder.directory)
        glossed = Glossed(typed, [piece for piece in pieces if piece.kind != TERM])
        spans = scan_gloss(glossed, self._finder, as_of, earlier).spans
        places = {id(piece): (start, end) for start, end, piece in glossed.places}
        terms, clause = Terms(typed, language), 0
        for piece in pieces:
            first, last = places.get(id(piece), (0, 0))
            if piece.kind in (*BREAKS, "pause"):
                clause += 1
            elif piece.kind == TERM:
                terms.add(
                    [("me", "")] * ("我" in typed[piece.start : piece.end] and piece.text in _SAYS_I),
                    piece.start,
                    piece.start,
                    clause,
                )
                terms.add([piece.text.partition(":")[::2]], piece.start, piece.end, clause)
            elif piece.kind == "list":
                terms.add([("and", "")], piece.start, piece.end, clause)
            elif piece.kind == "grain" and piece.text in _GRAINS:
                terms.add([("every", _GRAINS[piece.text])], piece.start, piece.end, clause)
            elif first == last:
                known = words.of_a_piece(piece.kind)
                terms.add([("unread", "")] if known is None else known, piece.start, piece.end, clause)
            elif piece.kind == "unknown":
                terms.add([("unknown", "")], piece.start, piece.end, clause)
            else:
                for span in (each for each in spans if first <= each.start and each.end <= last):
                    self._add(terms, span, piece.start, piece.end, clause)
            if piece.kind == "until" or (is_as_of and piece.kind == "day"):
                terms.add([("as_of", "")], piece.start, piece.end, clause)
        return terms


def _word_before(terms: Terms, term: Term) -> str:
    return "".join(terms.text[: term.start].lower().split()[-1:])


def _breaks_down(terms: Terms, down: Term) -> bool:
    return terms.said(down).lower() == "down" and "break" in terms.text[: down.start].lower().split()[-4:]


def _counts_days(term: Term) -> bool:
    return term.is_a("number") or (term.is_a("period") and term.value.note == "bare")


def _of_others(pieces: list[Piece]) -> list[Piece]:
    """In "my wife's account", the wife is no passing remark."""
    said = [piece for piece in pieces if piece.kind not in ("tail", "of")]
    owners = [a for a, b in pairwise(said) if a.kind == "story" and b.text.startswith(_OWNED)]
    return [piece.but("unknown") if piece in owners else piece for piece in pieces]
