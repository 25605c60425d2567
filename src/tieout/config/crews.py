"""One crew: its agents, and its tasks in the order in which they can run."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from tieout.config.functions import Functions
from tieout.config.layers import Layers, Where
from tieout.config.schema import AgentSpec, DeskSettings, TaskSpec
from tieout.errors import unknown

REFLECTOR = "reflector"


@dataclass(frozen=True)
class CrewSpec:
    """Here every task's `context`, `tools`, `checks` and `criteria` are filled in."""

    agents: dict[str, AgentSpec]
    tasks: dict[str, TaskSpec]

    def is_final(self, task: str) -> bool:
        """Whether no later task takes its output up, a review aside."""
        return not any(task in (other.context or ()) for other in self.tasks.values() if other.output != "review")

    def ancestors(self, task: str) -> list[str]:
        """The tasks whose work reaches this one, in running order."""
        reached = set(self.tasks[task].context or ())
        for name in reversed(self.tasks):
            if name in reached:
                reached.update(self.tasks[name].context or ())
        return [name for name in self.tasks if name in reached]


def read_crew(agent_files: Layers, task_file: Layers, functions: Functions, settings: DeskSettings) -> CrewSpec:
    agents, tasks = agent_files.each(AgentSpec), task_file.each(TaskSpec)
    if not tasks:
        raise task_file.error((), "a crew needs at least one task.")
    for name, agent in agents.items():
        require(agent_files, (name, "tools"), "tool", agent.tools, functions.tools)
    for position, (name, task) in enumerate(tasks.items()):
        if not re.fullmatch(r"[\w -]+", name):
            raise task_file.error((name,), "a task's name may have letters, digits, spaces, - and _.")
        require(task_file, (name, "agent"), "agent", [task.agent], agents)
        require(task_file, (name, "context"), "task", task.context or (), tasks)
        require(task_file, (name, "tools"), "tool", task.tools or (), functions.tools)
        require(task_file, (name, "checks"), "check", task.checks or (), functions.checks)
        for key, hook in (("prepare", task.prepare), ("when", task.when)):
            require(task_file, (name, key), "function", [hook] if hook else [], functions.hooks)
        usual_criteria = settings.default_criteria if task.checks is None else ()
        filled = {
            "context": tuple(tasks)[:position] if task.context is None else task.context,
            "tools": agents[task.agent].tools if task.tools is None else task.tools,
            "checks": settings.default_checks if task.checks is None else task.checks,
            "criteria": (usual_criteria if task.criteria is None else task.criteria) + task.guardrail + task.guardrails,
        }
        tasks[name] = task.model_copy(update=filled)
    ordered = _in_order(tasks, task_file)
    _check_order(ordered, task_file)
    return CrewSpec(agents, ordered)


def require(layers: Layers, where: Where, kind: str, names: Iterable[str], known: Iterable[str]) -> None:
    for i, name in enumerate(names):
        if name not in known:
            raise layers.error((*where, i), unknown(kind, name, known))


def _in_order(tasks: dict[str, TaskSpec], file: Layers) -> dict[str, TaskSpec]:
    """As written, except that a task moves ahead of any that has it as context."""
    try:
        TopologicalSorter({name: task.context or () for name, task in tasks.items()}).prepare()
    except CycleError as error:
        cycle = error.args[1]
        message = f"a cycle: {' -> '.join(cycle)}. A task with no `context` waits for every task above it."
        raise file.error((cycle[0], "context"), message) from None
    ordered: dict[str, TaskSpec] = {}

    def place(name: str) -> None:
        if name not in ordered:
            for needed in tasks[name].context or ():
                place(needed)
            ordered[name] = tasks[name]

    for name in tasks:
        place(name)
    return ordered


def _check_order(tasks: dict[str, TaskSpec], file: Layers) -> None:
    """CrewAI's own rules, said here with a line number, and ours for the card."""
    running: list[str] = []
    for position, (name, task) in enumerate(tasks.items()):
        if task.output == "card" and (position or task.async_execution):
            raise file.error((name, "output"), "only the first task can write the card, and not in parallel.")
        if task.when and (not position or task.async_execution):
            raise file.error((name, "when"), "a task with `when` cannot come first or run in parallel.")
        if task.async_execution and (beside := set(running) & set(task.context or ())):
            message = f"'{name}' runs beside '{min(beside)}', so give it a `context` without that task."
            raise file.error((name, "context"), message)
        running = [*running, name] if task.async_execution else []
    if len(running) > 1:
        raise file.error(
            (running[-1], "async_execution"), "parallel tasks need a task after them that is not parallel."
        )
