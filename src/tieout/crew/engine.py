"""The real CrewAI crew. It is built afresh for each run, because crews and agents are not safe to share."""

import json
import os
from threading import Lock
from typing import Any

from pydantic import BaseModel, Field, PrivateAttr

from tieout.config import Tool
from tieout.crew.briefs import evidence_brief, output_brief
from tieout.crew.replies import SCHEMAS
from tieout.crew.session import Session
from tieout.crew.voice import Voice
from tieout.crew.work import Work
from tieout.errors import TieoutError, UsageError
from tieout.models import ToolCall
from tieout.settings import home, importing

os.environ.setdefault("CREWAI_DISABLE_TELEMETRY", "true")
os.environ.setdefault("CREWAI_TRACING_ENABLED", "false")
os.environ.setdefault("CREWAI_DISABLE_VERSION_CHECK", "true")
with importing(CREWAI_STORAGE_DIR=str(home() / "crewai")):
    from crewai import Agent, BaseLLM, Crew, Task, TaskOutput
    from crewai.tasks.conditional_task import ConditionalTask
    from crewai.tools import BaseTool

_EMPTY = "\u200b"  # CrewAI asks again after an empty reply, and the reflector should see it instead


class _Stopped(Exception):
    """Carries no cause through CrewAI, which would retry an error that mentions a rate limit or a context length."""


class Exchange:
    """What passes between one agent's loop and the journal during an attempt."""

    def __init__(self, work: Work) -> None:
        self.work, self.tools = work, {name: work.step.tools[name] for name in work.task.tools or ()}
        self.voice: Voice | None = None
        self.answer = ""
        self.stop: TieoutError | None = None
        self._calls: list[ToolCall] = []
        self._results: dict[str, str] | None = None
        self._lock = Lock()

    def reply(self, messages: list[dict[str, Any]], with_tools: bool) -> str | list[dict[str, Any]]:
        assert self.voice
        kind = SCHEMAS.get(self.work.task.output)
        messages = [{key: value for key, value in m.items() if key != "cache_breakpoint"} for m in messages]
        tools = [tool.schema for tool in self.tools.values()] if with_tools else None
        try:
            reply = None if self.stop else self.voice.send(messages, tools, kind.model_json_schema() if kind else None)
        except TieoutError as error:
            self.stop, reply = error, None
        if not reply:
            raise _Stopped
        if reply.tool_calls and with_tools:
            self._calls, self._results = reply.tool_calls, None
            return [
                {"id": c.id, "type": "function", "function": c.model_dump(exclude={"id"})} for c in reply.tool_calls
            ]
        self.answer = reply.content
        return _EMPTY  # or CrewAI would take "Action:" in a memo for a tool call, and cut it at "Final Answer:"

    def result(self, name: str, arguments: dict[str, Any]) -> str:
        """CrewAI runs a turn's calls in threads. The first to arrive runs them all, so that ids follow their order."""
        with self._lock:
            if self._results is None:
                self._results = {}
                try:
                    self._run_turn(self._results)
                except TieoutError as error:
                    self.stop = error
            return self._results.get(_key(name, arguments), "The arguments are not a JSON object.")

    def _run_turn(self, results: dict[str, str]) -> None:
        assert self.voice
        step, calls = self.work.step, {}
        for call in self._calls:
            try:
                arguments = json.loads(call.arguments)
            except ValueError:
                continue  # CrewAI tells the model
            if call.name in self.tools and isinstance(arguments, dict):
                try:
                    self.tools[call.name].validate(arguments)
                    calls[_key(call.name, arguments)] = (call.name, arguments)
                except UsageError as error:
                    results[_key(call.name, arguments)] = str(error)
        for key, evidence in zip(
            calls, step.call_for_model(list(calls.values()), self.voice.position.partition("/")[2]), strict=True
        ):
            results[key] = evidence_brief(evidence, step.card, step.metrics) or "Nothing was found."


def _key(name: str, arguments: dict[str, Any]) -> str:
    return json.dumps([name, arguments], sort_keys=True)


class JournalledLLM(BaseLLM):
    exchange: Any = Field(exclude=True)

    def call(self, messages: Any, tools: Any = None, *args: Any, **kwargs: Any) -> Any:
        return self.exchange.reply(messages, bool(tools))

    def supports_function_calling(self) -> bool:
        return True


class _AnyArguments(BaseModel):
    """With no fields, CrewAI passes the arguments on as the model wrote them."""


class JournalledTool(BaseTool):
    exchange: Any = Field(exclude=True)
    args_schema: type[BaseModel] = _AnyArguments

    def _run(self, /, **arguments: Any) -> Any:
        return self.exchange.result(self.name, arguments)


class ReviewedTask(Task):
    """CrewAI's own guardrail retries without the task's context, so the reflector's loop goes around it."""

    exchange: Any = Field(exclude=True)

    def _execute_core(self, agent: Any, context: str | None, tools: Any) -> TaskOutput:
        exchange: Exchange = self.exchange

        def run_agent(context: str, voice: Voice) -> str:
            exchange.voice, exchange.answer = voice, ""
            try:
                Task._execute_core(self, agent, context, tools)
            except _Stopped as stopped:
                raise exchange.stop or stopped from None
            return exchange.answer

        result = exchange.work.perform(run_agent)
        raw = output_brief(result.output) or _EMPTY
        self.output = TaskOutput(name=self.name, description=self.description, raw=raw, agent=agent.role)
        return self.output


class ReviewedConditionalTask(ReviewedTask, ConditionalTask):
    pass


class _NoCopy:
    def reset(self) -> None: ...

    def update(self, *_: object) -> None: ...


class JournalledCrew(Crew):
    """CrewAI would keep a second copy of every output, in one file that all runs queue to lock."""

    _task_output_handler: Any = PrivateAttr(default_factory=_NoCopy)


def run_crew(session: Session) -> None:
    tasks: dict[str, Task] = {}
    for name, spec in session.staff.crew.tasks.items():
        tasks[name] = _task(Work(session, name), [tasks[earlier] for earlier in spec.context or ()])
    # CrewAI unpickles this file if it exists, and by default looks in the current folder.
    untrained = str(home() / "crewai" / "untrained.pkl")
    agents = [task.agent for task in tasks.values() if task.agent]
    JournalledCrew(
        agents=agents, tasks=list(tasks.values()), cache=False, tracing=False, trained_agents_file=untrained
    ).kickoff()


def _task(work: Work, context: list[Task]) -> Task:
    spec, fill, exchange = work.task, work.session.order.fill, Exchange(work)
    role = work.session.staff.crew.agents[spec.agent]
    tools = exchange.tools.values() if work.model and work.model.can("tools") else ()
    agent = Agent(
        role=fill(role.role),
        goal=fill(role.goal),
        backstory=fill(role.backstory),
        llm=JournalledLLM(model=work.session.staff.models[spec.agent].name, exchange=exchange),
        tools=[_tool(tool, exchange) for tool in tools],
        max_iter=role.max_iter,
        use_system_prompt=role.use_system_prompt,
        max_retry_limit=0,
        respect_context_window=False,
        cache=False,
    )
    fields: dict[str, Any] = {
        "name": work.name,
        "description": fill(spec.description),
        "expected_output": fill(spec.expected_output),
        "agent": agent,
        "context": context,
        "async_execution": spec.async_execution,
        "markdown": spec.markdown,
        "exchange": exchange,
    }
    return (
        ReviewedConditionalTask(condition=lambda _: work.is_needed(), **fields) if spec.when else ReviewedTask(**fields)
    )


def _tool(tool: Tool, exchange: Exchange) -> BaseTool:
    return JournalledTool(name=tool.name, description=tool.description, exchange=exchange)
