"""What is fuzzed. Each function takes a scratch folder, and gives a reader of bytes and some good inputs for it."""

import io
import json
import re
import tomllib
import zipfile
from datetime import date
from pathlib import Path

import openpyxl

import tieout
from tieout.desk import parts_of
from tieout.importers.run import import_paths
from tieout.languages import language_of
from tieout.market.view import View
from tieout.plans import dialects
from tieout.team.guard import Grounds, Quotable, blocks, vet
from tieout.values.figures import Figure
from tieout.values.units import FRACTION, SHARES, money
from tieout.watches.conditions import read_condition

SOURCE, SEEDS = Path(tieout.__file__).parent, tomllib.loads(Path(__file__).with_name("seeds.toml").read_text("utf-8"))
DAY = date(2023, 9, 21)
SHEET = "xl/worksheets/sheet1.xml"


def text_of(data):
    return data.decode(errors="replace")


def tables(folder):
    """An input that starts as a sheet's XML is packed into a workbook."""
    record, path = parts_of(tieout.Desk(folder, offline=True, model=False)).record, folder / "AAPL.csv"
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (
        ["Apple"],
        [],
        ["Date", "Close", "Volume"],
        [date(2022, 2, 7), 171.66, 1000],
        ["2022-02-18", "167.3", 5],
    ):
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}

    def read(data):
        if data.startswith(b"<worksheet"):
            with zipfile.ZipFile(path, "w") as archive:
                for name, content in (parts | {SHEET: data}).items():
                    archive.writestr(name, content)
        else:
            path.write_bytes(data)
        import_paths(record, [path], preview=True)

    seeds = [each.encode() for each in SEEDS["tables"]]
    seeds += [each.encode(code, "replace") for each in SEEDS["tables"][:4] for code in ("utf-16", "cp949", "gb18030")]
    return read, [*seeds, parts[SHEET]]


def amounts(folder):
    """The readers of amounts and periods, by way of whole questions and conditions in each language."""
    planner = parts_of(tieout.Desk(folder, sample=True, model=False)).planner()
    parallel = (SOURCE / "planner" / "data" / "parallel.toml").read_text("utf-8")
    questions = [each for each in re.findall(r'"([^"{]+)"', parallel) if re.search(r"\d", each)]

    def read(data):
        if (text := text_of(data)).startswith("when "):
            read_condition(text[5:300], planner, DAY)
        elif text.strip():
            planner.propose(text, DAY)

    return read, [each.encode() for each in (*questions, *SEEDS["amounts"])]


def plans(folder):
    """A plan that is read and passes the checker must print, read back the same, and run."""
    desk = tieout.Desk(folder, sample=True, model=False)
    parts = parts_of(desk)

    def read(data):
        plan = parts.checked(text_of(data), DAY)
        for printed in (dialects.to_text(plan), dialects.to_json(plan)):
            assert dialects.read(printed).calls == plan.calls
        parts.executor.compute(plan, View(parts.directory(), DAY))

    examples = (SOURCE / "team" / "model" / "prompts" / "examples.txt").read_text("utf-8")
    examples = re.sub(r"(?m)^#.*\n", "", re.sub("of='[A-Z]+'", "of='AAPL'", re.sub("202[4-6]", "2022", examples)))
    written = [*examples.split("\n\n"), *SEEDS["plans"]]
    afac = json.dumps(desk.to_afac(desk.plan("贵州茅台的总资产是多少？")), ensure_ascii=False)
    return read, [
        each.encode() for each in (*written, *(dialects.to_json(dialects.read(each)) for each in written), afac)
    ]


def figures(folder):
    """The guard, which checks the figures in a model's draft."""
    values = [(0.1234, FRACTION), (-0.05, FRACTION), (181.3, money("USD")), (7.5e13, money("KRW")), (0.0, SHARES)]
    computed = {f"f{n}": Figure(*value, "given", DAY, subject="AAPL") for n, value in enumerate(values, 1)}
    articles = {"a1": Quotable("Sales rose 8% to $94.9 billion, or 1조 2천억 원, 增长三成.", "https://example.com/a")}

    def read(data):
        text = text_of(data)
        grounds = Grounds("What did $1,000 make?", computed, articles, ["3M", "沪深300"], language_of(text), ["f2"])
        for block in blocks([text[:7], text[7:]]):
            vet(block, grounds)

    return read, [each.encode() for each in SEEDS["figures"]]
