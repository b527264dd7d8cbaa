"""The tools that only look: at the articles, the graph and what is held."""

from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from tieout.assistants.replies import AsOf, Facts, Held, Holding, Known, Passage, Searched, Stated, clipped
from tieout.desk import Desk
from tieout.graph.statements import templates
from tieout.importers.held import totals
from tieout.values.graph import Fact, Template
from tieout.values.search import Hit

_LONGEST_PASSAGE = 1_500
_MOST_CITATIONS = 3
_MOST_HOLDINGS = 100

_TEMPLATES = Field(
    description=" ".join(f"`{name}`: {each.gives}." for name, each in templates().items()) + " By default, `around`.",
    json_schema_extra={"enum": [*templates(), None]},
)


class Looking:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def search(
        self,
        text: Annotated[str, Field(description="Some words or a question. Company names and periods are understood.")],
        as_of: AsOf = None,
        limit: Annotated[int, Field(ge=1, le=25)] = 8,
    ) -> Searched:
        """Find the best passages in the news articles held, one for each story. It does not search the web."""
        found = self._desk.search(text, as_of=as_of, limit=limit)
        return Searched(passages=list(map(_passage, found.hits)), note=found.note)

    def graph(
        self,
        entity: Annotated[str, Field(description="A company, person, theme or indicator, by name or symbol.")],
        template: Annotated[Template | None, _TEMPLATES] = None,
        to: Annotated[str, Field(description="The second entity of a `path`.")] = "",
        since: Annotated[str | None, Field(description="Only what became known from this day, YYYY-MM-DD.")] = None,
        as_of: AsOf = None,
        limit: Annotated[int, Field(ge=1, le=50)] = 20,
    ) -> Facts:
        """Get dated, cited facts from the knowledge graph, by one of its fixed templates. It takes no query language.

        Facts from articles were read automatically and can be wrong, so check each against its sentence.
        """
        found = self._desk.facts(entity, template, to=to, since=since, as_of=as_of)
        return Facts(facts=list(map(_known, found[:limit])), left_out=len(found[limit:]))

    def held(
        self,
        symbols: Annotated[tuple[str, ...], Field(max_length=50, description="Such as AAPL, 005930.KS, DGS10.")] = (),
        name: Annotated[str, Field(description="Part of an instrument's name, to find its symbol.")] = "",
        kind: Annotated[str, Field(description="One kind of those in the totals, such as prices or series.")] = "",
    ) -> Held:
        """List the data held, with its first and last dates. With no argument, a total for each kind of data.

        Unless the server is offline, `ask` and `run_plan` fetch prices, series and filings that are not held.
        """
        found = self._desk.held(symbols)
        if symbols or name or kind:
            found = [each for each in found if name.casefold() in each.name.casefold() and kind in ("", each.kind)]
        else:
            found = totals(found)
        holdings = [Holding(**asdict(each)) for each in found[:_MOST_HOLDINGS]]
        return Held(holdings=holdings, left_out=len(found) - len(holdings))


def _passage(hit: Hit) -> Passage:
    own = hit.passage
    return Passage(
        title=clipped(own.title, _LONGEST_PASSAGE),
        url=own.url,
        date=own.day.isoformat() if own.day else None,
        publisher=own.publisher,
        text=clipped(own.text, _LONGEST_PASSAGE),
        instruments=list(own.symbols),
    )


def _known(fact: Fact) -> Known:
    sources = [
        Stated(
            title=clipped(each.title, _LONGEST_PASSAGE),
            url=each.url,
            date=each.day.isoformat() if fact.is_dated else None,
            sentence=clipped(each.sentence, _LONGEST_PASSAGE),
        )
        for each in fact.citations[:_MOST_CITATIONS]
    ]
    known = fact.known if fact.is_dated else None
    return Known(kind=fact.kind, text=fact.text, known=known, disputed=fact.is_disputed, sources=sources)
