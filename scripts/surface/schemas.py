"""What has a JSON Schema: the routes, the stream's frames, the MCP tools, and answers and plans."""

import asyncio
import json
from collections.abc import Iterator
from typing import Any

from scripts.surface.pin import NULLABLE, REQUIRED, Entry
from tieout import Desk, Plan
from tieout.assistants.server import server
from tieout.server import frames
from tieout.server.app import create_app

Schema = dict[str, Any]


class _Side:
    """The schemas of what a caller sends, or of what it gets. A field that must be there burdens only a sender."""

    def __init__(self, prefix: str, definitions: dict[str, Schema], *, is_sent: bool) -> None:
        self._prefix, self._definitions, self._is_sent = f"{prefix}-{'in' if is_sent else 'out'}", definitions, is_sent
        self._null = "null" if is_sent else NULLABLE
        self._named: list[str] = []

    def types(self, schema: Schema) -> list[str]:
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            if "properties" not in self._definitions[name]:
                return self.types(self._definitions[name])
            if name not in self._named:
                self._named.append(name)
            return [name.removesuffix("-Input").removesuffix("-Output")]
        if "enum" in schema or "const" in schema:
            return [self._null if each is None else repr(each) for each in schema.get("enum") or [schema["const"]]]
        if options := schema.get("anyOf") or schema.get("oneOf"):
            return [fact for each in options for fact in self.types(each)]
        if isinstance(inner := schema.get("items") or schema.get("additionalProperties"), dict):
            return [f"{schema['type']} of {fact}" for fact in self.types(inner)]
        return [self._null if schema.get("type") == "null" else schema.get("type", "anything")]

    def field(self, schema: Schema, is_required: bool) -> list[str]:
        facts = self.types(schema) + [REQUIRED if self._is_sent else "always"] * is_required
        return facts + [f"default {json.dumps(schema.get('default'))}"] * (self._is_sent and "default" in schema)

    def fields(self, name: str, schema: Schema) -> Iterator[Entry]:
        yield name, []
        for field, each in schema.get("properties", {}).items():
            yield f"{name} {field}", self.field(each, field in schema.get("required", ()))

    def named(self) -> Iterator[Entry]:
        """Every definition that has been referred to, and those that they refer to."""
        for name in self._named:  # It grows.
            short = name.removesuffix("-Input").removesuffix("-Output")
            yield from self.fields(f"{self._prefix} {short}", self._definitions[name])


def entries(desk: Desk) -> Iterator[Entry]:
    yield from _routes(create_app(desk).openapi())
    stream = frames.json_schema()["$defs"]
    for name, is_sent in (("ClientMessage", True), ("ServerFrame", False)):
        side = _Side("stream", stream, is_sent=is_sent)
        yield f"stream {name}", side.types(stream[name])
        yield from side.named()
    plan = Plan.model_json_schema()
    side = _Side("plan", plan["$defs"], is_sent=True)
    yield from [*side.fields("plan-in Plan", plan), *side.named()]
    for tool in asyncio.run(server(desk, online=False, graph=True).list_tools()):
        for word, schema in (("takes", tool.input_schema), ("gives", tool.output_schema)):
            side = _Side("mcp", schema.get("$defs", {}), is_sent=word == "takes")
            yield from [*side.fields(f"mcp {tool.name} {word}", schema), *side.named()]


def _routes(api: Schema) -> Iterator[Entry]:
    sent, got = (_Side("http", api["components"]["schemas"], is_sent=each) for each in (True, False))
    for path, methods in api["paths"].items():
        for method, route in methods.items():
            name = f"route {path} {method.upper()}"
            yield (
                name,
                [
                    f"{code} {fact}"
                    for code, reply in route["responses"].items()
                    for fact in _content(reply, got) or ["empty"]
                ],
            )
            for each in route.get("parameters", ()):
                yield f"{name} {each['name']}", [f"in {each['in']}", *sent.field(each["schema"], each["required"])]
            if body := route.get("requestBody"):
                yield f"{name} body", _content(body, sent) + [REQUIRED] * body.get("required", False)
    yield from [*sent.named(), *got.named()]


def _content(message: Schema, side: _Side) -> list[str]:
    return [
        fact if media == "application/json" else f"{media} {fact}"
        for media, each in message.get("content", {}).items()
        for fact in side.types(each.get("schema", {}))
    ]
