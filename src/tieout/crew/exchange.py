"""What passes between one agent's loop and the journal during an attempt."""

import json
from collections import Counter
from threading import Lock

from tieout.config import Tool
from tieout.crew.briefs import TOOL_RESULT_TOKENS, evidence_brief, fit
from tieout.crew.replies import SCHEMAS
from tieout.crew.step import Step
from tieout.crew.voice import Voice
from tieout.errors import TieoutError, UsageError, unknown
from tieout.language import say
from tieout.models import ToolCall
from tieout.models.call import Message

MAX_CALLS_A_TURN = 64


class GoingInCircles(TieoutError):
    """Ends the task, with no retry."""


class Exchange:
    def __init__(self, step: Step, output: str, tools: dict[str, Tool], voice: Voice) -> None:
        self._step, self._voice, self._kind = step, voice, SCHEMAS.get(output)
        self._tools = tools
        self.answer = ""
        self.stop: TieoutError | None = None
        self._calls: list[ToolCall] = []  # those of the last turn, until they have run
        self._results: list[str] = []  # of every call so far
        self._repeats: Counter[str] = Counter()
        self._errors: Counter[str] = Counter()
        self._lock = Lock()

    def reply(self, messages: list[Message], with_tools: bool) -> list[ToolCall]:
        """The model's next turn: its tool calls, or none and an `answer`. If the task cannot go on, `stop` says why."""
        self.run_calls()  # CrewAI calls none of our tools for a turn that names only unknown ones
        tools, results = [tool.schema for tool in self._tools.values()] if with_tools else None, iter(self._results)
        # Results are filled in here, so that they, and the errors among them, are in our words and not CrewAI's.
        messages = [
            {key: value for key, value in message.items() if key != "cache_breakpoint"}
            | ({"content": next(results, "")} if message["role"] == "tool" else {})
            for message in messages
        ]
        if self.stop:
            return []
        try:
            schema = self._kind.model_json_schema() if self._kind else None
            reply = self._voice.send(fit(messages, self._voice.model), tools, schema)
        except TieoutError as error:
            self.stop = error
            return []
        self.answer, self._calls = reply.content, reply.tool_calls[:MAX_CALLS_A_TURN] if tools else []
        return self._calls

    def run_calls(self) -> None:
        """CrewAI runs a turn's calls in threads. The first to arrive runs them all, so that ids follow their order."""
        with self._lock:
            turn, self._calls = self._calls, []
            try:
                self._results += self._run_turn(turn) if turn else []
            except TieoutError as error:
                self.stop = error

    def _run_turn(self, turn: list[ToolCall]) -> list[str]:
        step, keys, calls, results, errors = self._step, [], {}, {}, set()
        for call in turn:
            key = call.name + call.arguments
            try:
                arguments = json.loads(call.arguments)
                key = json.dumps([call.name, arguments], sort_keys=True)
                if call.name not in self._tools:
                    raise UsageError(unknown("tool", call.name, self._tools))
                self._tools[call.name].validate(arguments)
                calls[key] = (call.name, arguments)
            except (ValueError, UsageError) as error:
                results[key] = str(error)
                errors.add(str(error))
            keys.append(key)
        self._repeats.update(calls.keys())
        if repeated := [name for key, (name, _) in calls.items() if self._repeats[key] >= 3]:
            english = f"the model made the same call of {repeated[0]} three times"
            raise GoingInCircles(say(english, f"模型三次重复同一个 {repeated[0]} 调用"))
        answers = step.call_for_model(list(calls.values()), self._voice.position.partition("/")[2])
        for key, (evidence, failed) in zip(calls, answers, strict=True):
            results[key] = evidence_brief(evidence, step.card, step.metrics, TOOL_RESULT_TOKENS) or "Nothing was found."
            errors.update(evidence.gaps if failed else ())
        self._errors.update(errors)
        if again := [error for error, count in self._errors.items() if count >= 2]:
            raise GoingInCircles(say("a tool call met the same error twice", "工具调用两次遇到同一错误"), again[0])
        return [results[key] for key in keys]
