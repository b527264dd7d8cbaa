"""A model whose replies a test writes, and short ways to write them."""

import json
import re
from collections import defaultdict

from tieout.values.models import Ending

YEAR = "period(kind='named', start='2024-01-01', grain='year')"


def part_of(instructions):
    """Which of the team's calls a prompt is for."""
    role = re.match(r"You are the (\w+)", instructions)[1].lower().removeprefix("data")
    if role == "manager":
        return "opening" if "This is the start" in instructions else "ledger"
    return role


def step(agent, *plan, instruction="Do your part."):
    return {"agent": agent, "instruction": instruction, "plan": list(plan)}


def ledger(*steps, **flags):
    return {"goal_met": not steps, "next": list(steps)} | flags


def opening(kind, *steps, **parts):
    return {"kind": kind, "ledger": ledger(*steps)} | parts


class Scripted:
    """Each part of the team has a reply, or a list of them whose last repeats.

    A reply is text, an object to send as JSON, an exception, a tuple of pieces, or a function of the prompt.
    """

    name = "scripted"

    def __init__(self, *, context_tokens=100_000, price=(1, 5), **replies):
        self.context_tokens, self.price = context_tokens, price
        self.replies = {part: each if isinstance(each, list) else [each] for part, each in replies.items()}
        self.prompts = defaultdict(list)

    def cost(self, input_tokens, output_tokens):
        return self.price and (input_tokens * self.price[0] + output_tokens * self.price[1]) / 1e6

    def reply_to(self, instructions):
        queue = self.replies[part_of(instructions)]
        return queue.pop(0) if len(queue) > 1 else queue[0]

    def stream(self, prompt):
        self.prompts[part_of(prompt.instructions)].append(prompt)
        reply = self.reply_to(prompt.instructions)
        reply = reply(prompt) if callable(reply) else reply
        if isinstance(reply, dict):
            reply = json.dumps(reply)
        if isinstance(reply, str):
            reply = (*re.findall(r"(?s).{1,7}", reply), Ending("stop"))
        for piece in reply if isinstance(reply, tuple) else [reply]:
            if isinstance(piece, BaseException):
                raise piece
            yield piece

    def serve(self, request):
        """As a reply function for ModelServer."""
        reply = self.reply_to(request.instructions)
        return json.dumps(reply) if isinstance(reply, dict) else reply
