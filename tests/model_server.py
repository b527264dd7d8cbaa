"""A stand-in for a model's server on a loopback port, for the real clients to talk to.

    with ModelServer("first reply", refusal(429), chat("cut", finish=None)) as server:
        models = configured_models(server.settings)

Each request takes the next reply, and the last one repeats. A reply is text, a `Reply`, or a function from the
`Request` to either. Text is sent as OpenAI sends it; `gemini` and `anthropic` write the other two APIs.
"""

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    path: str
    headers: dict
    """By lower-case name."""
    body: dict

    @property
    def instructions(self):
        return "\n".join(each["content"] for each in self.body["messages"] if each["role"] != "user")

    @property
    def text(self):
        return "\n".join(each["content"] for each in self.body["messages"] if each["role"] == "user")

    @property
    def schema(self):
        return self.body.get("response_format", {}).get("json_schema", {}).get("schema")


@dataclass
class Reply:
    body: str | bytes
    status: int = 200
    headers: dict = field(default_factory=lambda: {"Content-Type": "text/event-stream"})
    then: str = "end"
    """After the body: "end", "drop" the connection, or "hang" until the client leaves."""


def events(*items):
    """Server-sent events. Anthropic's are named after their type."""
    named = (f"event: {item['type']}\n" if "type" in item else "" for item in items)
    return "".join(f"{name}data: {json.dumps(item)}\n\n" for name, item in zip(named, items, strict=True))


def chunk(delta=None, finish=None, usage=None):
    choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish}]
    counts = usage and {"prompt_tokens": usage[0], "completion_tokens": usage[1], "total_tokens": sum(usage)}
    base = {"id": "1", "object": "chat.completion.chunk", "created": 1, "model": "scripted"}
    return base | {"choices": choices, "usage": counts}


def chat(text, *, finish="stop", usage=None, then="end"):
    """A chat completion, word by word, or piece by piece for a list. With no `finish` the stream just ends."""
    body = events(*(chunk({"content": piece}) for piece in _pieces(text)))
    if finish:
        body += events(chunk({}, finish), *([chunk(usage=usage)] if usage else [])) + "data: [DONE]\n\n"
    return Reply(body, then=then)


def gemini(text, *, finish="STOP", usage=(11, 7), thought=None, then="end", **candidate):
    parts = [{"text": thought, "thought": True}] * bool(thought) + [{"text": piece} for piece in _pieces(text)]
    items = [{"candidates": [{"content": {"role": "model", "parts": [part]}}]} for part in parts]
    if finish:
        counts = {"promptTokenCount": usage[0], "candidatesTokenCount": usage[1] - 2, "thoughtsTokenCount": 2}
        items.append({"candidates": [{"finishReason": finish} | candidate], "usageMetadata": counts})
    return Reply(events(*items), then=then)


def anthropic(text, *, finish="end_turn", usage=(11, 7), thought=None, then="end"):
    message = {"id": "1", "type": "message", "role": "assistant", "model": "scripted", "content": []}
    items = [{"type": "message_start", "message": message | {"usage": {"input_tokens": usage[0], "output_tokens": 1}}}]
    for index, (kind, pieces) in enumerate([("thinking", [thought])] * bool(thought) + [("text", _pieces(text))]):
        items.append({"type": "content_block_start", "index": index, "content_block": {"type": kind, kind: ""}})
        for piece in pieces:
            items.append(
                {"type": "content_block_delta", "index": index, "delta": {"type": f"{kind}_delta", kind: piece}}
            )
        items.append({"type": "content_block_stop", "index": index})
    if finish:
        items.append({"type": "message_delta", "delta": {"stop_reason": finish}, "usage": {"output_tokens": usage[1]}})
        items.append({"type": "message_stop"})
    return Reply(events(*items), then=then)


def refusal(http_status, message="Refused.", *, headers=None, **fields):
    """An error that all three clients can read. `fields` go into its `error` object."""
    body = json.dumps({"error": {"code": http_status, "message": message} | fields})
    return Reply(body, http_status, {"Content-Type": "application/json"} | (headers or {}))


def _pieces(text):
    return re.findall(r"\S+\s*|\s+", text) if isinstance(text, str) else text


class ModelServer:
    def __init__(self, *replies):
        self.replies = list(replies)
        self.requests = []
        self.hanging = threading.Event()
        self.client_left = threading.Event()
        self._faults = []
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self.settings = {"TIEOUT_MODEL": "openai-chat:scripted", "TIEOUT_MODEL_URL": self.url}

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()
        if self._faults:  # a reply function raised, which the client saw only as a refusal
            raise self._faults[0]

    def reply_to(self, request):
        with self._lock:
            self.requests.append(request)
            reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        try:
            reply = reply(request) if callable(reply) else reply
        except Exception as fault:
            self._faults.append(fault)
            return refusal(404, "The script failed.")
        if isinstance(reply, str):  # about four characters make a token
            return chat(reply, usage=(len(request.instructions + request.text) // 4 + 1, len(reply) // 4 + 1))
        return reply


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        owner = self.server.owner
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = owner.reply_to(Request(self.path, {name.lower(): value for name, value in self.headers.items()}, body))
        content = reply.body.encode() if isinstance(reply.body, str) else reply.body
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in reply.headers.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(content) + (reply.then != "end")))
            self.end_headers()
            self.wfile.write(content)
            if reply.then == "hang":
                owner.hanging.set()
                self.rfile.read(1)
        if reply.then == "hang":
            owner.client_left.set()

    def log_message(self, *arguments):
        pass
