"""The real CrewAI crew. It is built afresh for each run, because crews and agents are not safe to share."""

import os
from concurrent.futures import wait
from typing import Any

from pydantic import BaseModel, Field, PrivateAttr

from tieout.crew.briefs import output_brief
from tieout.crew.exchange import Exchange
from tieout.crew.session import Session
from tieout.crew.voice import Voice
from tieout.crew.work import Work
from tieout.settings import home, importing

os.environ.setdefault("CREWAI_DISABLE_TELEMETRY", "true")
os.environ.setdefault("CREWAI_TRACING_ENABLED", "false")
os.environ.setdefault("CREWAI_DISABLE_VERSION_CHECK", "true")
with importing(CREWAI_STORAGE_DIR=str(home() / "crewai")):
    from crewai import Agent, BaseLLM, Crew, Task, TaskOutput
    from crewai.tasks.conditional_task import ConditionalTask
    from crewai.tools import BaseTool

_EMPTY = "\u200b"  # CrewAI takes an empty reply for a failure


class Line:
    """Connects a task's agent and tools to the exchange of the attempt under way."""

    exchange: Exchange


class JournalledLLM(BaseLLM):
    line: Any = Field(exclude=True)

    def call(self, messages: Any, tools: Any = None, *args: Any, **kwargs: Any) -> Any:
        calls = self.line.exchange.reply(messages, bool(tools))
        # The answer goes round CrewAI, which would take "Action:" in a memo for a call and cut it at "Final Answer:".
        return [{"id": c.id, "type": "function", "function": c.model_dump(exclude={"id"})} for c in calls] or _EMPTY

    def supports_function_calling(self) -> bool:
        return True


class _AnyArguments(BaseModel):
    """With no fields, CrewAI passes the arguments on as the model wrote them."""


class JournalledTool(BaseTool):
    line: Any = Field(exclude=True)
    args_schema: type[BaseModel] = _AnyArguments

    def _run(self, /, **arguments: Any) -> Any:
        self.line.exchange.run_calls()
        return "done"


class ReviewedTask(Task):
    """CrewAI's own guardrail retries without the task's context, so the reflector's loop goes around it."""

    work: Any = Field(exclude=True)
    line: Any = Field(exclude=True)
    running: Any = Field(None, exclude=True)

    def execute_async(self, *args: Any, **kwargs: Any) -> Any:
        self.running = super().execute_async(*args, **kwargs)
        return self.running

    def _execute_core(self, agent: Any, context: str | None, tools: Any) -> TaskOutput:
        def run_agent(context: str, voice: Voice) -> str:
            exchange = self.line.exchange = Exchange(self.work.step, self.work.task.output, self.work.tools, voice)
            Task._execute_core(self, agent, context, tools)
            # Raised inside CrewAI's loop, an error would be logged, and retried if it mentioned a rate limit.
            if exchange.stop:
                raise exchange.stop
            return exchange.answer

        result = self.work.perform(run_agent)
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
    tasks: dict[str, ReviewedTask] = {}
    for name, spec in session.staff.crew.tasks.items():
        tasks[name] = _task(Work(session, name), [tasks[earlier] for earlier in spec.context or ()])
    # CrewAI unpickles this file if it exists, and by default looks in the current folder.
    untrained = str(home() / "crewai" / "untrained.pkl")
    agents = [task.agent for task in tasks.values() if task.agent]
    crew = JournalledCrew(
        agents=agents, tasks=list(tasks.values()), cache=False, tracing=False, trained_agents_file=untrained
    )
    try:
        crew.kickoff()
    finally:  # when one task stops the run, those beside it must finish before anyone can resume it
        wait([task.running for task in tasks.values() if task.running])


def _task(work: Work, context: list[ReviewedTask]) -> ReviewedTask:
    spec, fill, line = work.task, work.session.order.fill, Line()
    role = work.session.staff.crew.agents[spec.agent]
    agent = Agent(
        role=fill(role.role),
        goal=fill(role.goal),
        backstory=fill(role.backstory),
        llm=JournalledLLM(model=work.session.staff.models[spec.agent].name, line=line),
        tools=[JournalledTool(name=tool.name, description=tool.description, line=line) for tool in work.tools.values()],
        max_iter=role.max_iter,
        use_system_prompt=role.use_system_prompt,
        max_retry_limit=0,
        respect_context_window=False,
        use_better_compaction=False,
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
        "work": work,
        "line": line,
    }
    return (
        ReviewedConditionalTask(condition=lambda _: work.is_needed(), **fields) if spec.when else ReviewedTask(**fields)
    )
