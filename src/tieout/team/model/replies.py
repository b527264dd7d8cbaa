"""The replies that models are asked for, and a forgiving way to read them."""

import json
import re
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ValidationError, model_validator

from tieout.team.evidence import Kind

_MOST_ITEMS = 200
_MOST_TRIES = 50


def _as_list(given: Any) -> Any:
    """Models often give one text where a list of texts was asked for."""
    given = given.split("\n") if isinstance(given, str) else given
    return [each for each in given if each][:_MOST_ITEMS] if isinstance(given, list) else given


Lines = Annotated[list[str], BeforeValidator(_as_list)]


class Reply(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


def _as_name(given: Any) -> Any:
    """ "data_collector" and "Web Searcher" are names of the team too."""
    words = re.findall(r"[A-Za-z][a-z]+", given) if isinstance(given, str) and not given.isupper() else []
    return "".join(map(str.capitalize, words)) or given


class Step(Reply):
    agent: Annotated[str, BeforeValidator(_as_name)]
    instruction: str
    plan: Lines = []


class LedgerReply(Reply):
    goal_met: bool
    can_answer: bool = False
    progressing: bool = True
    repeating: bool = False
    next: list[Step] = []
    out_of_reach: Lines = []


class Opening(Reply):
    kind: Kind
    given: Lines = []
    to_look_up: Lines = []
    to_derive: Lines = []
    steps: Lines = []
    ledger: LedgerReply = LedgerReply(goal_met=False)
    reply: str = ""


class PlanReply(Reply):
    plan: Lines


class Point(Reply):
    text: str
    evidence: Lines = []


class Analysis(Reply):
    findings: list[Point]
    against: list[Point] = []
    unknown: Lines = []
    compute: Lines = []


class ChartReply(Reply):
    values: Lines
    title: str = ""
    code: str = ""


R = TypeVar("R", bound=Reply)


@cache
def schema(reply: type[Reply]) -> dict[str, Any]:
    """In the subset that every service takes: no references, defaults or titles, and every key required."""
    whole = reply.model_json_schema()

    def plain(node: dict[str, Any]) -> dict[str, Any]:
        node = whole["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node
        kept = {key: node[key] for key in ("type", "enum") if key in node}
        if "items" in node:
            kept["items"] = plain(node["items"])
        if "properties" in node:
            properties = {name: plain(each) for name, each in node["properties"].items()}
            kept |= {"properties": properties, "required": list(properties), "additionalProperties": False}
        return kept

    return plain(whole)


def without_thinking(text: str) -> str:
    """Some servers leave out the opening tag, and a reply that is cut off may lack the closing one."""
    return text.rpartition("</think>")[2].partition("<think>")[0]


def parse(text: str, reply: type[R]) -> R:
    """The object in a reply, whatever stands around it. Raises ValueError, with a complaint for the model."""
    text, position, complaint = without_thinking(text), 0, ""
    for _ in range(_MOST_TRIES):
        if not (start := re.compile(r'\{\s*"').search(text, position)):
            break
        try:
            data, position = json.JSONDecoder(strict=False).raw_decode(text, start.start())
            return reply.model_validate(data)
        except ValidationError as error:
            problem = error.errors()[0]
            complaint = f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}."
        except json.JSONDecodeError as error:
            # An object inside a broken one is only a part of the reply.
            raise ValueError(f"It is not valid JSON: {error.msg}, at character {error.pos}.") from None
        except (RecursionError, ValueError):
            break
    raise ValueError(complaint or "It holds no JSON object.")
