"""Print a set of model-written questions as JSON lines, with answers computed from a desk folder.

Run from the repository's root: python -m benchmarks.questions.build DESK_FOLDER SET_NAME
"""

import argparse
import importlib
import json
import re
from pathlib import Path
from typing import Any

from .entries import Plain, Question, Result
from .reference import Reference

SETS = [
    "practice_everyday",
    "practice_professional",
    "practice_conversations",
    "practice_korean",
    "practice_chinese",
    "practice_korean_careful",
    "practice_chinese_careful",
    "practice_korean_stories",
    "practice_chinese_stories",
    "practice_casual",
    "unseen",
    "unseen_languages_a",
    "unseen_languages_b",
    "unseen_languages_c",
    "unseen_languages_d",
]


def expectation(question: Question, desk: Path) -> tuple[dict[str, Any], str]:
    """What the grader should find in the answer, and the working behind it."""
    answer = question.answer
    if isinstance(answer, Plain):
        chart = {"instruments": list(answer.charted), "chart": True} if answer.charted else {}
        return {"status": list(answer.statuses), "results": [], **chart}, answer.why

    reference = Reference(desk, question.as_of)
    results = answer(reference)
    results = results if isinstance(results, list) else [results]
    expect = {"status": ["answered"], "results": results}
    if instruments := subjects(reference, results):
        expect["instruments"] = instruments
    return expect, "; ".join(dict.fromkeys(reference.working))


def subjects(reference: Reference, results: list[Result]) -> list[str]:
    """The instruments that any right answer must name."""
    read = list(dict.fromkeys(reference.instruments))
    # An answer that picks from a wider field need not name the ones that it left out.
    picks = len(read) > 2 and any(r["kind"] == "instruments" and len(r["value"]) < len(read) for r in results)
    if picks or reference.screened:
        return []
    # The spread may fairly come from its own series or from the two yields.
    return [symbol for symbol in read if symbol != "T10Y2Y"]


def language(question: str) -> str:
    return "ko" if re.search("[가-힣]", question) else "zh" if re.search("[一-鿿]", question) else "en"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("desk", type=Path, metavar="DESK_FOLDER")
    parser.add_argument("name", choices=SETS, metavar="SET_NAME", help=", ".join(SETS))
    args = parser.parse_args()
    if not (args.desk / "prices").is_dir():
        parser.error(f"{args.desk} is not a desk folder: it has no prices")
    for position, question in enumerate(importlib.import_module(f".{args.name}", __package__).QUESTIONS, 1):
        expect, working = expectation(question, args.desk)
        row = {
            "id": f"{args.name.removeprefix('practice_')}-{position:03}",
            "lang": language(question.turns[0]),
            "kind": question.kind,
            "as_of": question.as_of,
            "turns": question.turns,
            "expect": expect,
            "working": working,
        }
        print(json.dumps(row, ensure_ascii=False))


if __name__ == "__main__":
    main()
