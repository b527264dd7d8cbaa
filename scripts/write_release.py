"""Write tests/releases/VERSION.tar.xz: a small data folder, and its backup, that every later release must open.

The data is invented. tests/releases/test_opening.py has the figures that follow from it, so add to it and change none.
"""

import lzma
import os
import sys
import tarfile
import tomllib
from contextlib import chdir
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.desks import articles, company_facts, fact, series, table
from tieout import Desk
from tieout.desk import parts_of
from tieout.jobs.backup import back_up

ROOT = Path(__file__).parents[1]
NOW = datetime(2024, 12, 31, 23, tzinfo=UTC)
DAYS = ["2023-12-29", "2024-03-28", "2024-06-28", "2024-09-30", "2024-12-30", "2024-12-31"]


def prices(*closes: float) -> str:
    return table("Date,Close,Adj Close", zip(DAYS, closes, closes, strict=True))


FILES = {
    "names.csv": table("symbol,name,cik", [("ZRBX", "Zorbex Inc.", 990001), ("QLTA", "Quilta Corp.", 990002)]),
    "ZRBX.csv": prices(100, 120, 90, 110, 124, 125),
    "QLTA.csv": prices(50, 55, 60, 45, 41, 40),
    "UNRATE.csv": series("UNRATE", {"2024-09-01": 6.1, "2024-10-01": 6.2, "2024-11-01": 6.3}),
    "zorbex.json": company_facts(
        990001,
        [
            fact("Revenues", "2022-10-01/2023-09-30", 320e6, "2023-11-01"),
            fact("Revenues", "2023-10-01/2024-09-30", 400e6, "2024-11-01"),
        ],
    ),
    "999001.OF.csv": table(
        "净值日期,单位净值,日增长率", [("2024-12-27", 1, 0), ("2024-12-30", 1.02, 2), ("2024-12-31", 1.071, 5)]
    ),
    "news.jsonl": articles(
        {
            "title": "Zorbex acquires Quilta",
            "text": "Zorbex agreed to acquire Quilta for $2 billion. The deal adds three turbine factories.",
            "url": "https://news.example/deal",
            "date": "2024-12-20",
        },
        {
            "title": "Quilta recalls its kettles",
            "text": "Quilta recalled 4,000 kettles after their handles came loose.",
            "url": "https://news.example/recall",
            "date": "2024-10-02",
        },
    ),
    "Bernwell_memo.md": (
        "---\ndate: 2024-11-15\n---\n# Outlook\n\nWe expect the gross margin of Zorbex to reach 48% next year, as its "
        "new foundry comes into use and the cost of freight falls back to where it stood two years ago.\n"
    ),
    "history.csv": table(
        "date,action,symbol,quantity,price,amount,account",
        [
            ("2023-12-29", "deposit", "", "", "", 1000, "Taxable"),
            ("2023-12-29", "buy", "ZRBX", 10, 100, "", "Taxable"),
            ("2024-03-28", "sell", "ZRBX", 4, 120, "", "Taxable"),
        ],
    ),
}
DEPOT = table("Tag,Vorgang,Papier,Anzahl,Preis", [("2024-06-28", "Kauf", "QLTA", 5, 60)])
MAPPING = ["date=Tag", "action=Vorgang", "symbol=Papier", "quantity=Anzahl", "price=Preis", "Kauf=buy"]


def add(desk: Desk, name: str, text: str, **options: object) -> None:
    Path(name).write_text(text, encoding="utf-8")
    (report,) = desk.import_files(name, **options).files
    assert report.status == "read", f"{name}: {report.detail}"


def ask(desk: Desk, session: str, *questions: str, chart: bool = False) -> None:
    for question in questions:
        answer = desk.ask(question, session=session, chart=chart)
        assert answer.status == "answered", answer.markdown


def fill(desk: Desk, kept: Path) -> None:
    for name, text in FILES.items():
        add(desk, name, text)
    add(desk, "depot.csv", DEPOT, mapping=MAPPING, account="Depot")
    desk.build()
    ask(desk, "returns", "What was Zorbex's return in 2024?", "and Quilta?")
    ask(desk, "chart", "What would $2,000 put into Zorbex on 28 June 2024 be worth?", chart=True)
    ask(desk, "filings", "Zorbex's revenue growth in fiscal 2024")
    ask(desk, "series", "What is the unemployment rate?")
    ask(desk, "fund", "999001.OF 最新净值是多少？")
    ask(desk, "news", "Latest news on Zorbex")
    ask(desk, "portfolio", "What are my realised gains in 2024?")
    desk.teach("How rough was Zorbex's 2024?", desk.plan("Zorbex's maximum drawdown in 2024"))
    desk.follow("ZRBX")
    desk.watches.add("when Zorbex is above $120")
    desk.watches.brief()
    desk.portfolio.set_targets({"ZRBX": "60%", "QLTA": "40%"})
    desk.portfolio.set_currency("USD")
    desk.portfolio.allow_models()
    with desk.for_user("ann") as ann:
        add(ann, "ANNX.csv", prices(10, 11, 12, 13, 14, 15))
        ask(ann, "hers", "What was ANNX's return in 2024?")
    (kept / "token.txt").write_text(parts_of(desk).shared.tokens.add("ann")[1])
    back_up(parts_of(desk), kept / "backup.tieout")


def write(target: Path) -> None:
    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        return member.replace(uid=0, gid=0, uname="", gname="", mtime=int(NOW.timestamp()), deep=False)

    if target.exists():
        sys.exit(f"{target.name} exists, and a release's folder is never written again. Raise the version first.")
    for name in [name for name in os.environ if name.startswith("TIEOUT_")]:
        del os.environ[name]
    os.environ["TIEOUT_SEARCH_EMBEDDER"] = "none"
    # A record holds the full paths of its files and charts. These tell nothing of the machine, and lead nowhere later.
    with TemporaryDirectory(prefix="tieout-release-", dir="/tmp") as folder, chdir(folder):
        with Desk("kept/home", offline=True, model=False, now=lambda: NOW) as desk:
            fill(desk, Path("kept"))
        with tarfile.open(target, "x:xz", preset=9 | lzma.PRESET_EXTREME) as packed:
            for each in sorted(Path("kept").iterdir()):
                packed.add(each, each.name, filter=anonymous)


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    write(ROOT / "tests" / "releases" / f"{version}.tar.xz")
