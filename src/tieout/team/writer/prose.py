"""The sentences and tables that state each kind of value."""

from tieout.market.directory import title
from tieout.market.fields import FIELDS
from tieout.team.labels import MOST_ROWS, Labels, sentence_case
from tieout.team.writer.markdown import Sources, link, plain, table
from tieout.values.figures import Column, Figure, Headlines, Series
from tieout.values.formats import listing, show, show_day
from tieout.values.periods import name_of

_NAMED_IN_A_SENTENCE = 8
_COUNTRIES = {"US": "US", "KR": "Korean", "CN": "Chinese"}
_KINDS = {"stock": "stocks", "fund": "funds", "etf": "ETFs"}


class Prose:
    def __init__(self, labels: Labels, sources: Sources) -> None:
        self.labels, self.sources = labels, sources
        self.outcome, self.directory = labels.outcome, labels.outcome.view.directory

    def _title(self, symbol: str) -> str:
        return plain(title(self.directory[symbol]))

    def figure(self, id: str, figure: Figure) -> str:
        call, what = self.labels.calls[self.labels.field_of(id)], self.labels.what(id)
        value = f"**{plain(show(figure.value, figure.unit))}**"
        when, cited = self.labels.when(id, figure), self.sources.cite(self.labels.rows(id))
        if call.tool not in FIELDS or call.label:
            return (
                f"The {plain(what)} {when}".rstrip()
                + f" is {value}{f', as of {show_day(figure.day)}' if figure.day and figure.unit.kind != 'date' else ''}{cited}."
            )
        subject = self._title(figure.subject)
        if what == "close":
            live = any(rows.dataset == "quote" for rows in figure.rows)
            return f"{subject} {'last traded' if live else 'closed'} at {value} {when}{cited}."
        if what == "value":
            per = info.per if (info := self.directory[figure.subject].series) else None
            return f"{subject} was {value}{f' per {per}' if per else ''} {when}{cited}."
        if what == "total return":
            return f"{subject} returned {value} {when}{cited}."
        if FIELDS[call.tool].timing == "undated":
            return f"The {plain(what)} of {subject} is {value}{cited}."
        return f"The {plain(what)} of {subject} {when} was {value}{self._reached(call.tool, what, figure)}{cited}."

    def _reached(self, tool: str, what: str, figure: Figure) -> str:
        """When an extreme was reached."""
        if figure.day is None or figure.when.startswith("on "):
            return ""
        if tool == "max_drawdown" and figure.start and figure.number:
            return f", from {show_day(figure.start)} to {show_day(figure.day)}"
        if tool not in ("high", "low") and not what.startswith(("highest", "lowest", "best", "worst")):
            return ""
        info = self.directory[figure.subject].series
        length = tool if tool.endswith("ly_return") else info.frequency if info else ""
        for grain in ("week", "month", "quarter", "year"):
            if length.startswith(grain):
                return f", in {name_of(figure.day, grain)}"
        return f", on {show_day(figure.day)}"

    def figures(self, found: list[tuple[str, Figure]]) -> str:
        rows = []
        for id, figure in found:
            self.sources.cite(self.labels.rows(id))
            name = title(self.directory[figure.subject]) if figure.subject and not self.labels.calls[id].label else ""
            rows.append(
                [
                    name,
                    sentence_case(self.labels.what(id)),
                    self.labels.when(id, figure),
                    show(figure.value, figure.unit),
                    id,
                ]
            )
        # A column that says the same in every row is left to the sentence above.
        keep = [index for index in range(3) if len({row[index] for row in rows}) > 1] or [1]
        headings = [("Instrument", "Figure", "Period")[index] for index in keep]
        return table(
            [*headings, "Value", "Id"], ([*(row[index] for index in keep), *row[3:]] for row in rows), len(keep)
        )

    def _scope(self, id: str) -> str:
        """What a set was chosen from."""
        for own in self.outcome.behind([id]):
            call, value = self.labels.calls[own], self.outcome.values.get(own)
            if call.tool == "universe" and isinstance(value, Figure) and isinstance(value.value, tuple):
                args = {name: str(argument) for name, argument in call.args.items()}
                words = [
                    "S&P 500" if args.get("list") == "sp500" else args.get("list"),
                    _COUNTRIES.get(args.get("country", ""), args.get("country")),
                ]
                words += [args.get("sector"), args.get("industry"), _KINDS.get(args.get("kind", ""), "instruments")]
                having = {"names": "that I know of", "filings": "that I have filings for"}.get(
                    args.get("having", ""), "that I have data for"
                )
                return f"the {len(value.value):,} {plain(' '.join(filter(None, words)))} {having}"
        columns = self.labels.columns(id)
        return f"these {len(columns[0][1].cells)}" if columns else "those"

    def _criteria(self, id: str) -> str:
        call = self.labels.calls[id]
        if call.tool == "filter":
            column = self.labels.columns(id)[0][0]
            return (
                f"{self.labels.what(column)} {self.labels.when(column)}".strip() + f" {self.labels.bound(id, 'value')}"
            )
        parts = [
            self._criteria(own) for own in call.uses() if self.labels.calls[own].tool in ("filter", "all_of", "any_of")
        ]
        return {"all_of": " and ", "any_of": " or "}.get(call.tool, "").join(parts)

    def members(self, id: str, figure: Figure) -> str:
        assert isinstance(figure.value, tuple)
        call, members, columns = self.labels.calls[id], figure.value, self.labels.columns(id)
        names = [f"**{self._title(symbol)}**" for symbol in members[:_NAMED_IN_A_SENTENCE]]
        named = listing(names + [f"{len(members) - len(names):,} more"] * (len(members) > len(names)))
        scope, cited, criteria = self._scope(id), self.sources.cite(self.labels.rows(id)), plain(self._criteria(id))
        if call.tool == "universe":
            return f"{sentence_case(scope)} are {named}."
        if call.tool != "rank" or not members:
            count = f"**{len(members):,}** {'has' if len(members) == 1 else 'have'}" if members else "**none** has"
            return f"Of {scope}, {count} a {criteria}{f': {named}' if members else ''}{cited}."
        scope += f", among those with a {criteria}" if criteria else ""
        own, column = columns[0]
        measure = plain(f"{self.labels.what(own)} {self.labels.when(own)}".strip())
        end = "highest" if call.args["order"] == "descending" else "lowest"
        if len(members) == 1:
            cell = column.cells[members[0]]
            return f"Of {scope}, {named} had the {end} {measure}: **{plain(show(cell.value, cell.unit))}**{cited}."
        return f"Of {scope}, by {measure}, {end} first: {named}{cited}."

    def cells(self, symbols: list[str], columns: list[tuple[str, Column]], total: int) -> str:
        if not symbols or not columns:
            return ""
        rows = (
            [
                title(self.directory[s]),
                *(show(c.cells[s].value, c.cells[s].unit) if s in c.cells else "no data" for _, c in columns),
            ]
            for s in symbols[:MOST_ROWS]
        )
        headings = ["Instrument", *(f"{sentence_case(self.labels.what(own))} ({own})" for own, _ in columns)]
        more = (
            f"\n\nThese are the first {MOST_ROWS} of {total:,}; the answer's JSON lists them all."
            if total > MOST_ROWS
            else ""
        )
        return table(headings, rows) + more

    def lines(self, found: list[tuple[str, Series]]) -> tuple[str, str]:
        """A sentence and a table for histories."""
        rows = []
        for id, series in found:
            grown = self.labels.calls[id].tool in ("total_return", "price_return")
            fallen = self.labels.calls[id].tool == "max_drawdown"
            what = "drawdown" if fallen else self.labels.what(id)
            cells = [
                show(float(value), series.unit)
                for value in (series.values[-1], series.values.min(), series.values.max())
            ]
            first = "" if grown or fallen else show(float(series.values[0]), series.unit)
            rows.append(
                [
                    title(self.directory[series.subject]),
                    sentence_case(what),
                    show_day(series.days[0].item()),
                    show_day(series.days[-1].item()),
                    first,
                    *cells,
                ]
            )
        cited = self.sources.cite(row for _, series in found for row in series.rows)
        name, what, start, end, first, last, low, _ = map(plain, rows[0])
        moved = (
            f"went from {first} on {start} to **{last}** on {end}"
            if first
            else f"from {start} to {end} was **{low if what == 'Drawdown' else last}**"
        )
        sentence = f"The {'deepest drawdown' if what == 'Drawdown' else what[0].lower() + what[1:] if not what.isupper() else what} of {name} {moved}{cited}."
        keep = [
            0,
            *([1] if len({row[1] for row in rows}) > 1 else []),
            *(i for i in (2, 3) if len({row[i] for row in rows}) > 1),
            *([4] if any(row[4] for row in rows) else []),
            5,
            6,
            7,
        ]
        headings = ("Instrument", "Figure", "From", "To", "First", "Last", "Lowest", "Highest")
        return sentence, table(
            [headings[i] for i in keep], ([row[i] for i in keep] for row in rows), sum(i < 4 for i in keep)
        )

    def headlines(self, found: Headlines) -> str:
        lines = []
        for article in found.articles:
            number = self.sources.add(article.title, article.url, article.day)
            by = ", ".join(
                filter(None, (plain(article.publisher), show_day(article.day) if article.day else "undated"))
            )
            lines.append(f"- {link(article.title, article.url)} ({by}) [{number}]")
        return f"The latest articles held that name {self._title(found.subject)}:\n\n" + "\n".join(lines)

    def working(self, id: str) -> str:
        """The formulas behind a figure, in order."""
        steps = []
        for own in self.outcome.behind([id]):
            value = self.outcome.values.get(own)
            if isinstance(value, Column) and value.cells and self.labels.calls[id].tool != "pick":
                first = next(iter(self.labels.figures(id)[-1:] or value.cells.values()))
                example = value.cells.get(first.subject) or next(iter(value.cells.values()))
                steps.append(f"for {example.subject}, {example.formula} = {show(example.value, example.unit)}")
            elif isinstance(value, Figure) and value.unit.kind not in ("date", "instruments"):
                text = show(value.value, value.unit)
                several = len({figure.subject for figure in self.labels.figures(id) if figure.subject}) > 1
                steps += [f"{value.subject} " * (several and bool(value.subject)) + f"{value.formula} = {text}"] * (
                    value.formula != text
                )
        return plain("; ".join(steps if len(steps) <= 6 else [*steps[:2], "…", *steps[-2:]]))
