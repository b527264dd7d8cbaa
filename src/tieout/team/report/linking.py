"""An answer's Markdown with its figures and citations as links. Taking the links out gives the text back."""

import re
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import quote

from tieout.team.audit import figures_of
from tieout.team.marks import Link
from tieout.team.model.phrases import in_any_language
from tieout.values.runs import StoredRun

CITATION = re.compile(r"\\.|\[(?P<numbers>\d{1,4}(?:(?:, |–)\d{1,4})*)\](?!\()")
"""Other people's brackets are escaped, so an escape is read first."""

_SOURCES = r"\n+\*\*(?:{})\*\*\n\n1\. .*(?:\n\d+\. .*)*(?:\n\n.*JSON.*)?\Z"
# Markdown sets no link inside code, or inside another link.
_CLOSED = re.compile(
    r"\\.|(?P<closed>^ {0,3}(?P<fence>```|~~~)(?s:.*?)(?:^ {0,3}(?P=fence)|\Z)"
    r"|(?P<ticks>`+)[^`\n]+(?P=ticks)|\[[^\[\]]*\]\([^()\s]*\))",
    re.MULTILINE,
)
_SET_APART = re.compile(r"\*\*(?P<bold>[^*\n]+)\*\*|(?<=\| )(?P<cell>[^|\n]+)(?= \|)")


def body_of(run: StoredRun) -> str:
    """The Markdown, less its closing list of sources."""
    listed = _SOURCES.format(in_any_language("sources"))
    return re.sub(listed, "", run.markdown) if run.answer["sources"] else run.markdown


def linked(run: StoredRun) -> str:
    text, figures, count = body_of(run), figures_of(run), len(run.answer["sources"])
    kept = [Link(*each) for each in run.evidence["links"]] if "links" in run.evidence else _recognised(run, text)
    addresses = {f"#{number}": f"#source-{number}" for number in range(1, count + 1)}
    addresses |= {each.target: f"#figure-{quote(each.target, safe='')}" for each in kept if each.target in figures}
    closed = [found.span() for found in _CLOSED.finditer(text) if found["closed"]]
    parts, done = [], 0
    for link in sorted([*kept, *_citations(text)]):
        start, end = _with_its_bold(text, link)
        is_open = not any(first < end and start < last for first, last in closed)
        # After an exclamation mark, a link would be an image.
        if link.target in addresses and done <= start < end <= len(text) and is_open and text[start - 1 : start] != "!":
            parts += [text[done:start], f"[{text[start:end]}]({addresses[link.target]})"]
            done = end
    return "".join([*parts, text[done:]])


def _with_its_bold(text: str, link: Link) -> tuple[int, int]:
    """Bold that closes between a bracket and a letter is not bold, and Korean and Chinese leave no space there."""
    start, end, _ = link
    is_inside = text.count("**", text.rfind("\n", 0, start) + 1, start) % 2
    is_bold = is_inside and text.endswith("**", 0, start) and text.startswith("**", end)
    return (start - 2, end + 2) if is_bold else (start, end)


def _citations(text: str) -> Iterator[Link]:
    for found in CITATION.finditer(text):
        for number in re.compile(r"\d+").finditer(text, *found.span()) if found["numbers"] else ():
            yield Link(*number.span(), f"#{number[0]}")


def _recognised(run: StoredRun, text: str) -> list[Link]:
    """For a run that kept no places: each bold text or whole cell that is the text of just one figure."""
    ids = defaultdict(list)
    for each in (*run.answer["results"], *run.answer.get("supporting", [])):
        ids[each["text"]].append(each["id"])
    # A history's points are printed too, and one of them could pass for a figure.
    if any(entry["text"].endswith(" values") and entry["rows"] for entry in figures_of(run).values()):
        return []
    links = []
    for found in _SET_APART.finditer(text):
        part = "bold" if found["bold"] else "cell"
        start = text.rfind("\n", 0, found.start()) + 1
        row = text[start:].partition("\n")[0]
        if run.answer["usage"]["model_calls"]:  # only code's own table is sure, and its rows end in their ids
            own = [id for id in ids[found[part]] if row.endswith(f"| {id} |") and not found[part].isdigit()]
        else:
            own = [id for id in ids[found[part]] if row.endswith(f"| {id} |")] or ids[found[part]]
        if len(own) == 1:
            links.append(Link(*found.span(part), own[0]))
    return links
