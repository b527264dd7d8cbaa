"""The sentence that states each kind of value, and its working."""

from tieout.market.directory import title
from tieout.market.fields import FIELDS
from tieout.team.labels import RETURN_LENGTHS, Labels, members, sentence_case
from tieout.team.writer.markdown import Sources, link, plain
from tieout.values.figures import Column, Figure, Headlines, Series
from tieout.values.formats import listing, show, show_day
from tieout.values.periods import Grain, name_of

_NAMED_IN_A_SENTENCE = 8
_MOST_STEPS = 8
_COUNTRIES = {"US": "US", "KR": "Korean", "CN": "Chinese"}
_KINDS = {"stock": "stocks", "fund": "funds", "etf": "ETFs"}
_HAVING = {"names": "that I know of", "filings": "that I have filings for"}
_GRAINS: dict[str, Grain] = {
    "week": "week",
    "month": "month",
    "monthly": "month",
    "quarter": "quarter",
    "quarterly": "quarter",
    "year": "year",
    "annual": "year",
}


def _bold(figure: Figure) -> str:
    return f"**{plain(show(figure.value, figure.unit))}**"


class Sentences:
    def __init__(self, labels: Labels, sources: Sources) -> None:
        self.labels, self.sources = labels, sources
        self.outcome, self.directory = labels.outcome, labels.outcome.view.directory

    def _title(self, symbol: str) -> str:
        return plain(title(self.directory[symbol]))

    def _cite(self, *ids: str) -> str:
        return self.sources.cite(row for id in ids for row in self.labels.rows(id))

    def figure(self, id: str, figure: Figure) -> str:
        return f"{self._statement(id, figure)}{self._cite(id)}."

    def _statement(self, id: str, figure: Figure) -> str:
        call, what, when = self.labels.source_call(id), self.labels.what(id), self.labels.when(id, figure)
        value = _bold(figure)
        if call.tool not in FIELDS or call.label:
            dated = figure.day and figure.unit.kind != "date" and call.tool not in ("subtract", "percent_change")
            return f"The {plain(f'{what} {when}'.strip())} is {value}" + (
                f", as of {show_day(figure.day)}" if dated and figure.day else ""
            )
        subject = self._title(figure.subject)
        if what == "close":
            live = any(rows.dataset == "quote" for rows in figure.rows)
            return f"{subject} {'last traded' if live else 'closed'} at {value} {when}"
        if what == "value":
            info = self.directory[figure.subject].series
            return f"{subject} was {value}{f' per {info.per}' if info and info.per else ''} {when}"
        if what == "total return":
            return f"{subject} returned {value} {when}"
        if FIELDS[call.tool].timing == "undated":
            return f"The {plain(what)} of {subject} is {value}"
        name, paired, other = plain(what).partition(" against ")
        reached = self._reached(call.tool, what, figure)
        return f"The {name} of {subject}{paired}{other} {when} was {value}{reached}"

    def _reached(self, tool: str, what: str, figure: Figure) -> str:
        """When an extreme was reached."""
        if figure.day is None or figure.when.startswith("on "):
            return ""
        if tool == "max_drawdown" and figure.start and figure.number:
            return f", from {show_day(figure.start)} to {show_day(figure.day)}"
        if tool not in ("high", "low") and not what.startswith(("highest", "lowest", "best", "worst")):
            return ""
        info = self.directory[figure.subject].series
        grain = _GRAINS.get(RETURN_LENGTHS.get(tool) or (info.frequency if info else ""))
        return f", in {name_of(figure.day, grain)}" if grain else f", on {show_day(figure.day)}"

    def side_by_side(self, found: list[tuple[str, Figure]]) -> str | None:
        """One sentence for the same figure of several instruments; None if that is not what these are."""
        names = {(self.labels.what(id), self.labels.when(id, figure)) for id, figure in found}
        subjects = {figure.subject for _, figure in found}
        if len(names) > 1 or "" in subjects or not 1 < len(subjects) == len(found) <= _NAMED_IN_A_SENTENCE:
            return None
        values = listing([f"{_bold(figure)} for {self._title(figure.subject)}" for _, figure in found])
        return f"The {plain(' '.join(names.pop()).strip())} was {values}{self._cite(*(id for id, _ in found))}."

    def _scope(self, id: str) -> str:
        """What a set was chosen from."""
        for own in self.outcome.behind([id]):
            call, covered = self.labels.calls[own], members(self.outcome.values.get(own))
            if call.tool == "universe" and covered is not None:
                args = {name: str(argument) for name, argument in call.args.items()}
                words = (
                    "S&P 500" if args.get("list") == "sp500" else args.get("list"),
                    _COUNTRIES.get(args.get("country", ""), args.get("country")),
                    args.get("sector"),
                    args.get("industry"),
                    _KINDS.get(args.get("kind", ""), "instruments"),
                    _HAVING.get(args.get("having", ""), "that I have data for"),
                )
                return f"the {len(covered):,} {plain(' '.join(filter(None, words)))}"
        columns = self.labels.columns(id)
        return f"these {len(columns[0][1].cells)}" if columns else "those"

    def _measure(self, id: str) -> str:
        return f"{self.labels.what(id)} {self.labels.when(id)}".strip()

    def _criteria(self, id: str) -> str:
        call = self.labels.calls[id]
        if call.tool == "filter":
            return f"{self._measure(self.labels.columns(id)[0][0])} {self.labels.bound(id, 'value')}"
        tests = [own for own in call.uses() if self.labels.calls[own].tool in ("filter", "all_of", "any_of")]
        return (" or " if call.tool == "any_of" else " and ").join(map(self._criteria, tests))

    def chosen(self, id: str, symbols: tuple[str, ...]) -> str:
        call, scope, criteria = self.labels.calls[id], self._scope(id), plain(self._criteria(id))
        names = [f"**{self._title(symbol)}**" for symbol in symbols[:_NAMED_IN_A_SENTENCE]]
        if len(symbols) > len(names):
            names.append(f"{len(symbols) - len(names):,} more")
        named, cited = listing(names), self._cite(id)
        if call.tool == "universe":
            return f"{sentence_case(scope)} are {named}."
        if not symbols:
            return f"Of {scope}, **none** passes the test of {criteria}{cited}."
        if call.tool != "rank":
            verb = "passes" if len(symbols) == 1 else "pass"
            return f"Of {scope}, **{len(symbols):,}** {verb} the test of {criteria}: {named}{cited}."
        scope += f", among those with {criteria}" if criteria else ""
        own, column = self.labels.columns(id)[0]
        measure, end = plain(self._measure(own)), "highest" if call.args["order"] == "descending" else "lowest"
        if len(symbols) == 1:
            return f"Of {scope}, {named} had the {end} {measure}: {_bold(column.cells[symbols[0]])}{cited}."
        return f"Of {scope}, by {measure}, {end} first: {named}{cited}."

    def histories(self, found: list[tuple[str, Series]]) -> str:
        """Where each line of a chart ends up."""
        parts = []
        for id, series in found[:_NAMED_IN_A_SENTENCE]:
            tool, subject = self.labels.calls[id].tool, self._title(series.subject)
            first, last, lowest = (show(float(v), series.unit) for v in (*series.values[[0, -1]], series.values.min()))
            if tool == "max_drawdown":
                parts.append(f"the drawdown of {subject} reached **{lowest}**")
            elif tool in ("total_return", "price_return"):
                parts.append(f"{subject} returned **{last}**")
            else:
                what = self.labels.what(id)
                name = subject if what == "value" else f"the {plain(what)} of {subject}"
                parts.append(f"{name} went from {first} to **{last}**")
        start = min(series.days[0] for _, series in found).item()
        end = max(series.days[-1] for _, series in found).item()
        return f"From {show_day(start)} to {show_day(end)}, {listing(parts)}{self._cite(*(id for id, _ in found))}."

    def column(self, id: str) -> str:
        return f"Here is the {plain(self.labels.full(id))} of each{self._cite(id)}."

    def headlines(self, found: Headlines) -> str:
        lines = []
        for article in found.articles:
            number = self.sources.add(article.title, article.url, article.day)
            details = filter(None, (plain(article.publisher), show_day(article.day) if article.day else "undated"))
            lines.append(f"- {link(article.title, article.url)} ({', '.join(details)}) [{number}]")
        return f"The latest articles held that name {self._title(found.subject)}:\n\n" + "\n".join(lines)

    def working(self, id: str) -> str:
        """The formulas behind a figure, in order. For a set, those of its first row."""
        behind = [self.outcome.values.get(own) for own in self.outcome.behind([id])]
        first = self.labels.shown(id)[:1] if members(self.outcome.values[id]) is not None else []
        several = len({value.subject for value in behind if isinstance(value, Figure) and value.subject}) > 1
        steps = []
        for value in behind:
            if isinstance(value, Column) and first and first[0] in value.cells:
                value, several = value.cells[first[0]], True
            if isinstance(value, Figure) and value.unit.kind not in ("date", "instruments"):
                text = show(value.value, value.unit)
                if value.formula != text:
                    steps.append(f"{f'{value.subject} ' if several and value.subject else ''}{value.formula} = {text}")
        if len(steps) > _MOST_STEPS:
            steps[3:-3] = [f"{len(steps) - 6} more steps"]
        return plain("; ".join(steps))
