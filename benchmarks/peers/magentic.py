"""Magentic-One with tieout's four agents, on its shortest path: no stall, retry or reflection on a tool's result.

Its DataCollector is told of the tools in the words that tieout's is. Its tools give back what tieout's gave for the
same question, and so take no time.
"""

import asyncio
import json
from collections.abc import Iterator

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.teams import MagenticOneGroupChat
from autogen_ext.models.openai import OpenAIChatCompletionClient

from benchmarks.peers.scripts import AGAINST, FINDINGS, SURVEY, UNKNOWN, Script
from tests.model_server import Reply, Request
from tieout import Answer, Desk
from tieout.team.evidence import Evidence
from tieout.team.model import toolbook
from tieout.team.model.caller import prompt_file

_ABLE = {"function_calling": True, "json_output": True, "structured_output": False, "vision": False}


class MagenticOne:
    def __init__(self, url: str, script: Script, ours: Answer, desk: Desk) -> None:
        self._url, self._script, self._ours = url, script, ours
        evidence = Evidence("", script.question, ours.as_of, backdated=True)
        sections = toolbook.sections(script.question, evidence, desk._parts.planner())
        self._tools = "\n".join([prompt_file("plans.md"), *(line for each in sections for line in each.items)])
        self._final = script.answer(ours.results[0].text, "(Reuters)")
        self._messages = self._replies()

    def run(self) -> None:
        assert asyncio.run(self._run()) == self._final and next(self._messages, None) is None

    async def _run(self) -> str:
        ours = self._ours

        def run_plan(plan: list[str]) -> str:
            """Compute a plan's figures."""
            return "\n".join(f"{each.label}: {each.text}" for each in ours.results + ours.supporting)

        def search(plan: list[str]) -> str:
            """Search the news with `articles(of=SYMBOL, words=TEXT)`."""
            return ours.context

        def draw(value: str) -> str:
            """Chart a computed value."""
            return f"Drew {ours.charts[0].title}."

        able = _ABLE | {"family": "unknown"}
        client = OpenAIChatCompletionClient(model="scripted", base_url=self._url, api_key="none", model_info=able)
        members = [
            ("DataCollector", "Computes figures from prices, filings and macro series.", [run_plan], self._tools),
            ("WebSearcher", "Searches the news.", [search], "Search for what you are asked to."),
            ("Analyst", "Weighs the figures and the articles.", [], "Give findings, the case against, and unknowns."),
            ("Visualizer", "Draws charts.", [draw], "Draw what you are asked to."),
        ]
        team = [
            AssistantAgent(name, client, description=description, tools=tools, system_message=instructions)
            for name, description, tools, instructions in members
        ]
        result = await MagenticOneGroupChat(team, client).run(task=self._script.question)
        await client.close()
        return result.messages[-1].content

    def reply(self, request: Request) -> Reply:
        message = {"role": "assistant"} | next(self._messages)
        choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if "tool_calls" in message else "stop"}
        usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
        body = {"id": "1", "object": "chat.completion", "created": 1, "model": "scripted", "usage": usage}
        return Reply(json.dumps(body | {"choices": [choice]}), headers={"Content-Type": "application/json"})

    def _replies(self) -> Iterator[dict]:
        """In the order in which Magentic-One asks."""
        script = self._script
        work = {
            "DataCollector": _call("run_plan", plan=script.plan),
            "WebSearcher": _call("search", plan=[script.search]),
            "Analyst": {"content": "\n".join([*FINDINGS, *AGAINST, *UNKNOWN])},
            "Visualizer": _call("draw", value="line"),
        }
        yield {"content": "\n".join(f"{heading}: {'; '.join(facts)}" for heading, facts in SURVEY.items())}
        yield {"content": "\n".join(f"- {agent}: {task}" for agent, task in script.tasks.items())}
        for agent, task in script.tasks.items():
            yield _ledger(agent, task, is_done=False)
            yield work[agent]
        yield _ledger("Analyst", "", is_done=True)
        yield {"content": self._final}


def _call(tool: str, **arguments: object) -> dict:
    function = {"name": tool, "arguments": json.dumps(arguments)}
    return {"content": None, "tool_calls": [{"id": tool, "type": "function", "function": function}]}


def _ledger(agent: str, task: str, *, is_done: bool) -> dict:
    answers = {"is_request_satisfied": is_done, "is_progress_being_made": True, "is_in_loop": False}
    answers |= {"next_speaker": agent, "instruction_or_question": task}
    return {"content": json.dumps({key: {"reason": "", "answer": answer} for key, answer in answers.items()})}
