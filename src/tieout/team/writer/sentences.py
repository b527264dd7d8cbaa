"""The sentence that states a figure, a history or a list of articles."""

import re

from tieout.market.directory import title
from tieout.market.fields import FIELDS
from tieout.team.evidence import Finding
from tieout.team.labels import Labels
from tieout.team.markdown import Sources, bold, plain
from tieout.team.marks import marked
from tieout.team.points import Place, point_id
from tieout.team.writer.facts import listed_facts
from tieout.values.figures import Figure, Headlines, Series
from tieout.values.formats import listing, show, show_day
from tieout.values.periods import Grain, name_of

NAMED_IN_A_SENTENCE = 8
# Their result spans two days, so "as of" the later one would mislead.
_COMPARING = ("subtract", "percent_change")
_PLURALS = frozenset(
    "share buybacks,trailing buybacks,dividends per share,dividends paid,shares outstanding,operating expenses,assets,"
    "liabilities,current assets,current liabilities,average diluted shares,cash and equivalents".split(",")
)


def finding(found: Finding) -> str:
    whole = plain(found.text)
    if not found.shows:
        return whole
    start, end, id = found.shows
    before, figure, after = plain(found.text[:start]), found.text[start:end], whole[len(plain(found.text[:end])) :]
    return f"{before} {marked(figure, id)}{after}" if whole == f"{before} {figure}{after}" else whole


def _was(what: str) -> str:
    return "were" if what.removeprefix("total ") in _PLURALS else "was"


class Sentences:
    def __init__(self, labels: Labels, sources: Sources) -> None:
        self.labels = labels
        self.sources = sources
        self._directory = labels.outcome.view.directory

    def title(self, symbol: str) -> str:
        return plain(title(self._directory[symbol]))

    def cite(self, *ids: str) -> str:
        return self.sources.cite(row for id in ids for row in self.labels.rows(id))

    def figure(self, id: str, figure: Figure) -> str:
        statement = self._of_field(id, figure) if self.labels.is_field(id) else self._of_result(id, figure)
        return f"{statement}{self.cite(id)}."

    def _of_result(self, id: str, figure: Figure) -> str:
        """A figure that was derived from others, or that its plan gave a name."""
        name = f"{self.labels.what(id)} {self.labels.when(id, figure)}".strip()
        text = f"The {plain(name)} is {bold(figure, id)}"
        if figure.day and figure.unit.kind != "date" and self.labels.calls[id].tool not in _COMPARING:
            return f"{text}, as of {show_day(figure.day)}"
        return text

    def _of_field(self, id: str, figure: Figure) -> str:
        call, what, when = self.labels.source_call(id), self.labels.what(id), self.labels.when(id, figure)
        subject, value, when = self.title(figure.subject), bold(figure, id), self._dated(id, when, "day")
        if what == "close":
            live = any(rows.dataset == "quote" for rows in figure.rows)
            return f"{subject} {'last traded' if live else 'closed'} at {value} {when}"
        if what == "value":
            info = self._directory[figure.subject].series
            per = f" per {info.per}" if info and info.per else ""
            return f"{subject} was {value}{per} {when}"
        if what == "total return":
            return f"{subject} returned {value} {when}"
        if what == "earnings date" and figure.when == "last reported":
            return f"The last earnings report on record for {subject} was on {value}"
        if FIELDS[call.tool].timing == "undated":
            return f"The {plain(what)} of {subject} is {value}"
        text = f"{self._opening(id, figure)} {when} {_was(what)} {value}"
        reached = self.labels.reached(id, figure)
        grains: tuple[Grain, ...] = ("month", "quarter", "year") if reached.startswith("in ") else ("day",)
        return f"{text}, {self._dated(id, reached, *grains)}" if reached else text

    def _dated(self, id: str, phrase: str, *grains: Grain) -> str:
        """With the days marked that were asked for beside the figure."""
        for own, day in self.labels.dates_of(id).items():
            names = "|".join(name_of(day, grain) for grain in grains)
            phrase = re.sub(rf"(?<= )(?:{names})", lambda name: marked(name[0], own), phrase, count=1)  # noqa: B023
        return phrase

    def _opening(self, id: str, figure: Figure) -> str:
        """A field with its owner, to start a sentence: "The beta of Nvidia against SPY"."""
        what, subject = plain(self.labels.what(id)), self.title(figure.subject)
        if what == "value":  # a macro series is its own value
            return subject
        if "threshold" in self.labels.source_call(id).args:
            return f"For {subject}, the {what}"
        if what.endswith(" in the value"):
            return f"The {what.removesuffix(' the value')} {subject}"
        name, against, other = what.partition(" against ")
        return f"The {name} of {subject}{against}{other}"

    def over_periods(self, found: list[tuple[str, Figure]]) -> str:
        """One sentence for the same field of one instrument in a few periods."""
        values = listing([f"{bold(figure, id)} {self.labels.when(id, figure)}".strip() for id, figure in found])
        verb = _was(self.labels.what(found[0][0]))
        return f"{self._opening(*found[0])} {verb} {values}{self.cite(*(id for id, _ in found))}."

    def side_by_side(self, found: list[tuple[str, Figure]]) -> str | None:
        """One sentence for the same figure of several instruments; None if that is not what these are."""
        names = {f"{self.labels.what(id)} {self.labels.when(id, figure)}".strip() for id, figure in found}
        subjects = {figure.subject for _, figure in found}
        if len(names) > 1 or "" in subjects or not 1 < len(subjects) == len(found) <= NAMED_IN_A_SENTENCE:
            return None
        values = listing([f"{bold(figure, id)} for {self.title(figure.subject)}" for id, figure in found])
        cited = self.cite(*(id for id, _ in found))
        return f"The {plain(names.pop())} was {values}{cited}."

    def histories(self, found: list[tuple[str, Series]]) -> str:
        """Where each line of a chart ends up: a sentence for each span of days that they cover."""
        by_span: dict[str, list[tuple[str, Series]]] = {}
        for id, series in found[:NAMED_IN_A_SENTENCE]:
            first, last = self.labels.ends(series)
            by_span.setdefault(f"From {first} to {last}", []).append((id, series))
        sentences = []
        for span, lines in by_span.items():
            courses = listing([self._course(id, series) for id, series in lines])
            sentences.append(f"{span}, {courses}{self.cite(*(id for id, _ in lines))}.")
        # Those beyond the sentence are in the table, and need their sources too.
        self.cite(*(id for id, _ in found))
        return " ".join(sentences)

    def _course(self, id: str, series: Series) -> str:
        tool, subject = self.labels.calls[id].tool, self.title(series.subject)

        def at(place: Place, value: float) -> str:
            return marked(show(float(value), series.unit), point_id(id, place))

        first, last = at("first", series.values[0]), at("last", series.values[-1])
        if tool == "max_drawdown":
            return f"the drawdown of {subject} reached **{at('lowest', series.values.min())}**"
        if tool == "total_return":
            return f"{subject} returned **{last}**"
        if tool == "price_return":
            return f"the price return of {subject} was **{last}**"
        what = self.labels.what(id)
        name = subject if what == "value" else f"the {plain(what)} of {subject}"
        return f"{name} went from {first} to **{last}**"

    def of_a_column(self, id: str, found: list[tuple[str, Figure]]) -> str:
        """Its cells, each with its own id."""
        whens = {figure.when for _, figure in found}
        name = f"{self.labels.what(id)} {whens.pop() if len(whens) == 1 else self.labels.when(id)}".strip()
        values = listing([f"{bold(figure, own)} for {self.title(figure.subject)}" for own, figure in found])
        return f"The {plain(name)} was {values}{self.cite(id)}."

    def column(self, id: str) -> str:
        return f"The table gives each one's {plain(self.labels.full(id))}{self.cite(id)}."

    def headlines(self, id: str, found: Headlines) -> str:
        if found.facts:
            more = [f"There are {found.left_out} more."] if found.left_out else []
            return "\n\n".join([listed_facts(found.facts, self.sources), *more])
        lines = []
        for article in found.articles:
            number = self.sources.add(article.title, article.url, article.day)
            details = [plain(article.publisher)] if article.publisher else []
            details.append(show_day(article.day) if article.day else "undated")
            lines.append(f"- {plain(article.title)} ({', '.join(details)}) [{number}]")
        lead = "Articles found"
        if self.labels.calls[id].tool == "headlines":
            lead = f"The latest articles held that name {self.title(found.subject)}"
        elif self.labels.calls[id].tool == "portfolio_news":
            lead = "The latest articles held that name your holdings"
        return f"{lead}:\n\n" + "\n".join(lines)
