"""A folder of files ten times the desk: nine more copies, each about instruments and articles of its own."""

import json
import re
import shutil
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path

import pandas as pd

TIMES = 10
_SYMBOLS = ("symbol", "Symbol", "ts_code", "Code", "股票代码", "基金代码")
_NAMES = ("name", "Security", "Name", "基金简称", "基金名称", "基金全称", "title")
_MARKS = "甲乙丙丁戊己庚辛壬癸"


class _Codes:
    """A six-digit code's first digit tells its exchange, so its copies keep that, and take unused codes."""

    def __init__(self, desk: Path) -> None:
        lists = (path.read_text("utf-8") for path in (*desk.glob("names/*"), *desk.glob("funds/*.csv")))
        used = {code for text in lists for code in re.findall(r"(?<![\d.])\d{6}(?!\d)", text)}
        self._free = defaultdict[str, list[str]](list)
        for code in sorted({f"{number:06}" for number in range(10**6)} - used):
            self._free[code[0]].append(code)
        self._given: dict[tuple[str, bool, int], str] = {}

    def of(self, symbol: str, copy: int, is_a_fund: bool) -> str:
        code, dot, exchange = symbol.partition(".")
        if not code[:1].isdigit():
            return f"{re.sub('[-^]', '', code)[:5]}-X{chr(ord('A') + copy)}"
        if (key := (code, is_a_fund, copy)) not in self._given:
            first = max("1278", key=lambda each: len(self._free[each])) if is_a_fund else code[0]
            self._given[key] = self._free[first].pop()
        return self._given[key] + dot + exchange


def write(desk: Path, folder: Path) -> None:
    codes, files = _Codes(desk), sorted(path for path in desk.rglob("*") if path.is_file())
    for copy in range(TIMES):
        for path in files:
            target = folder / str(copy) / path.relative_to(desk)
            target.parent.mkdir(parents=True, exist_ok=True)
            if not copy:
                shutil.copyfile(path, target)
            elif path.suffix == ".jsonl":
                articles = (_article(json.loads(line), copy) for line in path.read_bytes().splitlines())
                target.write_text("\n".join(json.dumps(each, ensure_ascii=False) for each in articles), "utf-8")
            elif path.suffix == ".json":
                filed = json.loads(path.read_bytes())
                target.write_text(json.dumps(filed | {"cik": _cik(filed["cik"], copy)}, separators=(",", ":")))
            elif path.parent.name == "series":
                name = f"{path.stem}X{copy}"
                target.with_stem(name).write_text(path.read_text().replace(path.stem, name))
            elif path.parent.name in ("us", "kr", "nav"):
                shutil.copyfile(path, target.with_stem(codes.of(path.stem, copy, path.parent.name == "nav")))
            else:
                _table(path, target, codes, copy)


def _cik(cik: int | str, copy: int) -> int:
    return int(cik) + copy * 10**7


def _table(path: Path, target: Path, codes: _Codes, copy: int) -> None:
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    for column in table:
        cells = table[column]
        if column in _SYMBOLS:
            table[column] = cells.map({each: codes.of(each, copy, column == "基金代码") for each in cells.unique()})
        elif column in _NAMES:
            table[column] = [f"{name} {'I' * copy}" if name.isascii() else name + _MARKS[copy] for name in cells]
        elif column == "CIK":
            table[column] = [_cik(each, copy) for each in cells]
    table.to_csv(target, index=False)


def _article(article: dict, copy: int) -> dict:
    """It has its own address and title, and is some weeks older."""
    for key, value in article.items():
        if key in ("date", "datetime") and value:
            article[key] = f"{date.fromisoformat(value[:10]) - timedelta(weeks=copy)}{value[10:]}"
        elif key in ("url", "title", "headline", "source", "publisherName") and value:
            article[key] = f"{value}/{copy}" if key == "url" else f"{value} {copy}"
        if key == "url" and value:  # or its sentences would pass for a sidebar that the publisher repeats
            article[key] = article[key].replace("://", f"://copy{copy}.", 1)
    return article
