"""A catalog as its folder holds it: `apis.json`, `*_names.txt` and `train.jsonl`."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tieout.plans.afac.program import ApiCall, Link, Program, as_labelled, read_program
from tieout.values.errors import InputError, PlanError
from tieout.values.inputs import MAX_QUESTION, storable

ARITHMETIC = {"加法计算": "+", "减法计算": "-", "乘法计算": "*", "除法计算": "/"}
LOGIC = {"与运算": "&", "或运算": "|"}
_OPERATOR = "运算符"
_OPERATORS = ("等于", "大于", "小于")
_CHOICES = re.compile(r"[候可]选值(?:[为有是]|包括)?：?([^。]+)")
_ROW = '{"query": "a question", "label": {"relevant APIs": [...], "result": [...]}}'


@dataclass(frozen=True, slots=True)
class Api:
    tool: str
    name: str
    arity: int
    is_condition: bool
    """It takes an operator and a value, and lists the products that meet them."""
    choices: tuple[str, ...]
    """What the description offers for its last operand: periods, or a condition's values. Examples use others too."""
    description: str

    @property
    def takes_period(self) -> bool:
        return self.arity > 1 + self.is_condition


@dataclass(frozen=True, slots=True)
class Example:
    question: str
    program: Program
    intent: str
    """The tool that its first look-up or condition belongs to."""
    place: int = 0


def products(program: Program) -> list[str]:
    lists = [operand for call in program.calls for operand in call.operands if isinstance(operand, tuple)]
    return list(dict.fromkeys(name for names in lists for name in names))


def intent(program: Program) -> str | None:
    return next((call.tool for call in program.calls if call.api not in ARITHMETIC | LOGIC), None)


@dataclass(frozen=True)
class Catalog:
    apis: dict[tuple[str, str], Api]
    names: dict[str, list[str]]
    """By file."""
    examples: list[Example]
    digest: str

    @cached_property
    def screens(self) -> frozenset[str]:
        return frozenset(api.tool for api in self.apis.values() if api.is_condition)

    @cached_property
    def lists(self) -> dict[str, str]:
        """The file of names that each look-up tool draws on."""
        files = {name: file for file, names in self.names.items() for name in names}
        uses = Counter((e.intent, files[name]) for e in self.examples for name in products(e.program) if name in files)
        return dict(pair for pair, _ in reversed(uses.most_common()))

    @cached_property
    def listed(self) -> frozenset[str]:
        return frozenset(name for names in self.names.values() for name in names)

    @cached_property
    def operators(self) -> tuple[str, ...]:
        used = [call.operands[0] for call in self._calls if self.apis[call.tool, call.api].is_condition]
        return tuple(dict.fromkeys([*_OPERATORS, *(str(each) for each, count in Counter(used).items() if count > 4)]))

    @cached_property
    def finders(self) -> frozenset[tuple[str, str]]:
        """The APIs that turn names into codes."""
        return frozenset(api for api, subject in self._subjects.items() if subject is None)

    def subject(self, api: Api) -> str | None:
        """The API whose result a look-up takes: a manager's fields take the manager. None for a list of names."""
        if (api.tool, api.name) in self._subjects:
            return self._subjects[api.tool, api.name]
        return min((name for tool, name in self.finders if tool == api.tool), default=None)

    def periods(self, api: Api) -> tuple[str, ...]:
        """Those that its tool's examples use, the most used first, then the others of its description."""
        return tuple(dict.fromkeys([*self._periods.get(api.tool, ()), *api.choices])) if api.takes_period else ()

    @cached_property
    def _calls(self) -> list[ApiCall]:
        calls = (call for example in self.examples for call in example.program.calls)
        return [
            c for c in calls if c.api not in ARITHMETIC | LOGIC and len(c.operands) == self.apis[c.tool, c.api].arity
        ]

    @cached_property
    def _periods(self) -> dict[str, list[str]]:
        uses = Counter(
            (call.tool, call.operands[-1]) for call in self._calls if self.apis[call.tool, call.api].takes_period
        )
        found: dict[str, list[str]] = {}
        for (tool, period), _ in uses.most_common():
            if period and isinstance(period, str):
                found.setdefault(tool, []).append(period)
        return found

    @cached_property
    def _subjects(self) -> dict[tuple[str, str], str | None]:
        uses: Counter[tuple[tuple[str, str], str | None]] = Counter()
        for example in self.examples:
            for call in example.program.calls:
                match call.operands:
                    case (Link(place), *_) if call.api not in ARITHMETIC | LOGIC:
                        uses[(call.tool, call.api), example.program.calls[place].api] += 1
                    case (tuple(), *_):
                        uses[(call.tool, call.api), None] += 1
        return dict(pair for pair, _ in reversed(uses.most_common()))

    def split(self, every: int) -> tuple["Catalog", list[Example]]:
        """The catalog less one example in so many, and those examples."""
        kept = [each for each in self.examples if each.place % every != every - 1]
        if not (held := self.examples[every - 1 :: every]) or not kept:
            raise InputError(f"One example in {every} cannot be held out of {len(self.examples)}.")
        kept = [replace(each, place=place) for place, each in enumerate(kept)]
        return _checked(Catalog(self.apis, self.names, kept, f"{self.digest}-{every}"), "the catalog"), held

    def tool_of(self, api: str) -> str | None:
        return self._tools.get(api)

    @cached_property
    def _tools(self) -> dict[str, str]:
        return {name: tool for tool, name in reversed(self.apis)}


def read_catalog(folder: Path) -> Catalog:
    """Raises InputError."""
    if not folder.is_dir():
        raise InputError(f"The catalog {folder} is not a folder.")
    paths = [folder / "apis.json", folder / "train.jsonl", *sorted(folder.glob("*_names.txt"))]
    texts = {path.name: _text(path) for path in paths}
    digest = hashlib.sha256(json.dumps(texts, ensure_ascii=False).encode()).hexdigest()
    apis = _apis(texts.pop("apis.json"), paths[0])
    # The same question twice would give itself away when it is left out.
    examples = {e.question: e for e in _examples(texts.pop("train.jsonl"), paths[1]) if _is_known(e, apis)}
    if not examples:
        raise InputError(f"{paths[1]} has no example that calls the APIs of apis.json.")
    names = {file: list(filter(None, map(str.strip, text.split("\n")))) for file, text in texts.items()}
    catalog = Catalog(apis, names, [replace(e, place=place) for place, e in enumerate(examples.values())], digest)
    return _checked(catalog, str(folder))


def _checked(catalog: Catalog, where: str) -> Catalog:
    for tool in sorted({e.intent for e in catalog.examples} - catalog.screens - set(catalog.lists)):
        raise InputError(f"No *_names.txt in {where} lists the products that the examples of {tool} look up.")
    return catalog


def _is_known(example: Example, apis: dict[tuple[str, str], Api]) -> bool:
    return all((call.tool, call.api) in apis for call in example.program.calls)


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise InputError(f"{path} is missing: a catalog holds apis.json, *_names.txt and train.jsonl.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8.") from None


def _json(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text.strip() else ""
        raise InputError(f"{where} is not valid JSON, at {line}column {error.colno}.") from None
    except (ValueError, RecursionError):
        raise InputError(f"{where} is not valid JSON.") from None


def _apis(text: str, path: Path) -> dict[tuple[str, str], Api]:
    given = _json(text, str(path))
    if not isinstance(given, list) or not given:
        raise InputError(f"{path} has to be a list of API definitions.")
    apis = {}
    for number, each in enumerate(given, 1):
        match each:
            case {"tool_name": str(tool), "api_name": str(name), "parameters": {"required": list(required)}}:
                described = each["parameters"].get("properties")
                last = described.get(str(required[-1])) if required and isinstance(described, dict) else None
                offered = _CHOICES.search(str(last.get("description"))) if isinstance(last, dict) else None
                choices = tuple(re.findall(r"[^、或“”‘’，\s]+", offered[1])) if offered else ()
                is_condition, description = required[:1] == [_OPERATOR], str(each.get("api_description", ""))
                api = Api(as_labelled(tool), as_labelled(name), len(required), is_condition, choices, description)
                apis[api.tool, api.name] = api
            case _:
                raise InputError(f"{path}: API {number} needs a tool_name, an api_name and parameters.required.")
    return apis


def labelled_rows(text: str, path: Path) -> Iterator[dict[str, Any]]:
    """Each has a query and a label. Raises InputError."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            match _json(line, f"Line {number} of {path}"):
                case {"query": str(), "label": _} as row:
                    yield row
                case _:
                    raise InputError(f"Line {number} of {path} has to be like {_ROW}.")


def _examples(text: str, path: Path) -> Iterator[Example]:
    for row in labelled_rows(text, path):
        try:
            question, program = storable(row["query"]), read_program(row["label"])
        except PlanError:  # labels are noisy, and one that cannot run teaches nothing
            continue
        if 0 < len(question.strip()) <= MAX_QUESTION and (tool := intent(program)):
            yield Example(question.strip(), program, tool)
