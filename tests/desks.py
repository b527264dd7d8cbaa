"""Small desks made of files that a test writes, and short ways to run a plan on one."""

import csv
import io
import json
from datetime import date, timedelta

from tieout import Desk


def weekdays(first, last):
    first, last = date.fromisoformat(first), date.fromisoformat(last)
    days = (first + timedelta(days=count) for count in range((last - first).days + 1))
    return [day.isoformat() for day in days if day.weekday() < 5]


def table(headings, rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([headings.split(","), *rows])
    return text.getvalue()


def closes(by_day):
    return table("Date,Close", by_day.items())


def series(symbol, by_day):
    return table(f"observation_date,{symbol}", by_day.items())


def fact(tag, span, value, filed, unit="USD"):
    """`span` is "start/end", or one day for a balance. A year's figure is filed on a 10-K, and others on a 10-Q."""
    start, _, end = span.rpartition("/")
    annual = bool(start) and (date.fromisoformat(end) - date.fromisoformat(start)).days > 350
    row = {"end": end, "val": value, "accn": f"0-{filed}", "form": "10-K" if annual else "10-Q", "filed": filed}
    return tag, unit, row | ({"start": start} if start else {})


def company_facts(cik, facts):
    """As the SEC publishes them. A tag with no taxonomy is us-gaap's."""
    taxonomies = {}
    for tag, unit, row in facts:
        taxonomy, _, name = tag.rpartition(":")
        concept = taxonomies.setdefault(taxonomy or "us-gaap", {}).setdefault(name, {"units": {}})
        concept["units"].setdefault(unit, []).append(row)
    return json.dumps({"cik": cik, "entityName": "A filer", "facts": taxonomies})


def articles(*rows):
    return "\n".join(map(json.dumps, rows))


def add(desk, files, status="read", **options):
    """Write files, by name, and import them in that order. Returns the last one's report."""
    folder = desk.home.parent / "files"
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_text(content, encoding="utf-8")
        (report,) = desk.import_files(folder / name, **options).files
        assert report.status == status, f"{name}: {report.detail}"
    return report


def make_desk(folder, files):
    desk = Desk(folder / "home", offline=True)
    if files:
        add(desk, files)
    return desk


def run(desk, as_of, *calls):
    """The answer to a plan in the text dialect. Its calls are f1, f2 and so on, and the last is its result."""
    lines = [f"f{number} = {call}" for number, call in enumerate(calls, 1)]
    return desk.run("\n".join([*lines, f"results = [f{len(calls)}]"]), as_of=as_of)


def value(answer, status="answered"):
    """The one figure that was asked for."""
    assert answer.status == status, answer.markdown
    (result,) = answer.results
    return result.value


def refusal(answer):
    """What an answer with no figure says."""
    assert (answer.status, answer.results) == ("no_data", []), answer.markdown
    return answer.markdown


def on(day):
    return f'period(kind="day", start="{day}")'


def named(first, grain):
    return f'period(kind="named", start="{first}", grain="{grain}")'


def between(first, last, grain="day"):
    return f'period(kind="range", start="{first}", end="{last}", grain="{grain}")'


def trailing(count, grain):
    return f'period(kind="trailing", count={count}, grain="{grain}")'


def fiscal(year, quarter=None):
    if quarter:
        return f'period(kind="fiscal", grain="quarter", year={year}, quarter={quarter})'
    return f'period(kind="fiscal", grain="year", year={year})'
