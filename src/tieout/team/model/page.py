"""An answer made of a model's prose: each block vetted as it comes, and then the part that code writes."""

import re
from collections.abc import Iterator

from tieout.team.evidence import Evidence
from tieout.team.guard import vet
from tieout.team.labels import Labels, members
from tieout.team.markdown import Sources, plain, table, worded
from tieout.team.marks import Link, Marked, links_in, marked, unmarked
from tieout.team.model.exhibits import Exhibit, Exhibits
from tieout.team.model.phrases import phrases
from tieout.team.writer import notes, results, translator_for
from tieout.values.answers import Answer, Status
from tieout.values.figures import Note

_MOST_ROWS = 40
# Markdown would run a bold label into the line under it.
_LABEL = re.compile(r"^\*\*[^*\n]+\*\*[:：]? *\n(?=\S)", re.MULTILINE)
_CITATION = re.compile(r"\[\d+(?:, \d+)*\]")


class Page:
    def __init__(self, evidence: Evidence, exhibits: Exhibits) -> None:
        self.figures, self.articles = exhibits.figures(evidence), exhibits.articles(evidence)
        self._evidence, self._grounds = evidence, exhibits.grounds(evidence)
        self._labels = Labels(evidence.outcome) if evidence.outcome else None
        self.language = self._grounds.language
        self.phrases = phrases(self.language)
        self.translator = translator_for(evidence)
        self.text = ""
        self._links: list[Link] = []
        self._sources = Sources()
        self._used: list[str] = []
        self._held_back = False
        self._gaps: list[str] = []
        self._assumptions: list[str] = []

    def prose(self, block: str) -> str:
        """Add a block of the model's draft, and return it as the user may see it."""
        vetted = vet(block, self._grounds)
        # Sources are numbered in the order of reading, and not as the model knew them.
        cited = {key[1:]: self.articles[key] for key in vetted.cited}
        numbers = {old: str(self._sources.add(each.title, each.url, each.day)) for old, each in cited.items()}
        text = _CITATION.sub(
            lambda mark: re.sub(r"\d+", lambda old: numbers.get(old[0], old[0]), mark[0]), vetted.marked
        )
        text = _LABEL.sub(r"\g<0>\n", text)
        self._used += vetted.used
        self._held_back |= bool(vetted.withheld)
        text = text if self.text else text.lstrip()
        links = links_in(text, len(self.text))
        return self._add(text, [each._replace(target=self.figures[each.target].opens) for each in links])

    def block(self, markdown: str) -> str:
        """Add a block that code wrote, after an empty line."""
        ending = len(self.text) - len(self.text.rstrip("\n"))
        # A draft that was cut off can leave a code fence open, which would swallow all that follows.
        fence = "\n```\n\n" if len(re.findall(r"^ {0,3}```", self.text, re.MULTILINE)) % 2 else ""
        shown = (fence or "\n" * max(0, 2 - ending)) + markdown if self.text else markdown
        return self._add(shown, links_in(shown, len(self.text)))

    def _add(self, text: str, links: list[Link]) -> str:
        self._links += [each for each in links if each.target]
        self.text += (shown := unmarked(text))
        return shown

    def closing(self, *, is_whole: bool) -> Iterator[str]:
        """What is missing, the figures under code's own names for them, the notes and the sources."""
        evidence, phrases, labels = self._evidence, self.phrases, self._labels
        own = [Note(phrases.withheld, gap=True)] * self._held_back + [Note(phrases.backdated)] * evidence.backdated
        if labels:
            shown = {each.id.partition(".")[0] for each in self._listed(labels)}.union(labels.outcome.plan.chart)
            sets = [id for id in labels.outcome.plan.results if members(labels.outcome.values.get(id)) is not None]
            found = notes.gather(evidence, labels, shown.union(sets))
            self._gaps, self._assumptions = notes.sorted_out([*own, *found], labels)
        else:
            self._gaps = [*(note.text for note in own if note.gap), *evidence.problems]
            self._assumptions = list(dict.fromkeys(evidence.notices))
        self._gaps = [self.translator.sentences(text) for text in self._gaps]
        if not is_whole:
            yield self.block(f"**{phrases.cut_off}**")
        if len(self._gaps) > 2:
            yield self.block(notes.block(self._gaps, phrases.not_in_full))
        elif self._gaps:
            yield self.block(f"**{phrases.not_in_full}** {worded(' '.join(self._gaps))}")
        if not is_whole:
            self._gaps.append(phrases.cut_off)
        if labels and (listed := self._listed(labels)):
            yield self.block(self._table(listed))
        if self._assumptions:
            yield self.block(notes.block([*map(self.translator.sentences, self._assumptions)], phrases.notes))
        if labels and evidence.charts:
            self._sources.cite(
                row for id in labels.outcome.plan.chart if id in labels.outcome.values for row in labels.rows(id)
            )
        if sources := self._sources.listed:
            yield self.block(self.translator.block(self._sources.markdown(phrases.sources, most=len(sources))))

    def with_the_note(self, session_id: str, *, is_whole: bool) -> Iterator[str | Answer]:
        """In place of the closing: a research note, which numbers its sources on from those of the prose."""
        from tieout.team.writer.overview.page import write_overview

        evidence, phrases, labels = self._evidence, self.phrases, self._labels
        assert labels
        gaps = [phrases.cut_off] * (not is_whole) + [phrases.withheld] * self._held_back
        if gaps:
            yield self.block(f"**{phrases.not_in_full}** {worded(' '.join(gaps))}")
        evidence.notices += [phrases.backdated] * evidence.backdated
        answer, blocks = write_overview(evidence, session_id, self._sources)
        yield from (self.block(self.translator.block(each)) for each in blocks)
        evidence.links, evidence.excerpts = self._links, list(self.articles.values())
        status = "partial" if gaps else answer.status
        yield self.translator.answer(answer).model_copy(update={"markdown": self.text, "status": status})

    def _listed(self, labels: Labels) -> list[Exhibit]:
        """Those that the prose used; and what was asked for, unless the prose is a report that chose among it."""
        # A set shows as its members' rows.
        rows = {key: each for key, each in self.figures.items() if each.id and not members(each.figure)}
        used = [rows[key] for key in dict.fromkeys(self._used) if key in rows]
        if self._evidence.kind == "research" and used:
            return used
        wanted = set(labels.outcome.plan.results)
        wanted |= {own for id in wanted if members(labels.outcome.values.get(id)) for own, _ in labels.columns(id)}
        asked = [each for each in rows.values() if each.id.partition(".")[0] in wanted and not each.is_given]
        listed = [*used, *[each for each in asked if each not in used][:_MOST_ROWS]]
        return listed or [each for each in self.figures.values() if each.id in wanted]

    def _table(self, listed: list[Exhibit]) -> str:
        rows = []
        for each in listed:
            # A model named what it derived, so the formula stands beside the name.
            label = self.translator.label(each.label)
            if each.is_derived:
                label += f": {self.translator.formula(each.figure.formula)}"
            value = results.as_text(each.figure)
            value = value if each.figure.unit.kind == "text" else self.translator.label(value)
            numbers = self._sources.cite(each.rows).strip(" []")
            cited = re.sub(r"\d+", lambda number: marked(number[0], f"#{number[0]}"), numbers)
            rows.append((label, marked(plain(value), each.opens), Marked(cited), each.id))
        return table(self.phrases.columns, rows)

    def answer(self, session_id: str, status: Status | None = None) -> Answer:
        evidence, labels = self._evidence, self._labels
        asked, supporting = results.results(labels) if labels else ([], [])
        evidence.links, evidence.excerpts = self._links, list(self.articles.values())
        context = [f"{article.title}\n{article.text}".strip() for article in self.articles.values()]
        answer = Answer(
            status=status or ("partial" if self._gaps else "answered"),
            run_id=evidence.run_id,
            session_id=session_id,
            as_of=evidence.as_of,
            markdown=self.text,
            results=asked,
            supporting=supporting,
            instruments=results.instruments(labels) if labels else [],
            sources=self._sources.listed,
            charts=evidence.charts,
            assumptions=self._assumptions,
            context="\n\n".join(context),
        )
        answer = self.translator.answer(answer)
        if evidence.kind != "concept" or not any(each.is_given for each in self.figures.values()):
            return answer
        mark = self.translator.label("Example")
        examples = [each.model_copy(update={"label": f"{mark}: {each.label}"}) for each in answer.results]
        return answer.model_copy(update={"results": examples})
