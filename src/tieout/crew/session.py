"""What the tasks of one run share."""

import re
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from threading import Lock

from pydantic import BaseModel

from tieout.card import Card, Question, Subject
from tieout.config import DeskConfig, TaskSpec
from tieout.config.crews import REFLECTOR
from tieout.crew.approval import Approvals
from tieout.crew.budget import Budget
from tieout.errors import DeskError, UsageError
from tieout.evidence.ledger import Ledger
from tieout.evidence.prose import Objection, Prose
from tieout.journal import Archive, Data, Event, Record, RunLog
from tieout.knowledge import KnowledgeBase
from tieout.language import detect, say
from tieout.market import Market
from tieout.memory import Memories, Recall
from tieout.models import Model
from tieout.review import Review

Output = Card | Prose | Review
GIVEN = "(given)"  # the ledger's page for the user's own figures, which every task sees
TIERS = ("fast", "strong")  # an `llm` that means the run's model until tieout.yaml says otherwise
_PLACEHOLDER = re.compile(r"\{([A-Za-z_][\w-]*)\}")


class Order(BaseModel, frozen=True):
    """What was asked for. The journal keeps it, so that the run can be made again."""

    request: str
    crew: str
    inputs: dict[str, str]
    model: str
    as_of: date
    conversation: str | None = None

    def fill(self, text: str) -> str:
        values = {"request": self.request} | self.inputs
        if missing := [name for name in _PLACEHOLDER.findall(text) if name not in values]:
            raise UsageError(f"The crew '{self.crew}' needs --input {missing[0]}=VALUE.")
        return _PLACEHOLDER.sub(lambda match: values[match[1]], text)


class Result(BaseModel):
    """A task's output, less any sentence that was rejected, and the reflector's last word on it."""

    output: Output
    by: str | None  # the model's name, or None for code
    attempts: int = 1
    objections: list[Objection] = []
    judged: list[str] = []
    unjudged: list[str] = []


class Staffing:
    """Which model takes each role of a crew, and so which tasks are left to code."""

    def __init__(self, config: DeskConfig, crew: str, model: str, recorded: Data | None = None) -> None:
        """`recorded` is an earlier `record()`: a run that is made again must take the path that it took."""
        self.crew, named, self.models = config.crew(crew), config.settings.models, {}
        for name, agent in self.crew.agents.items():
            # "none" is a promise that no model is called, so it outranks an agent's own.
            has_own = agent.llm and model != "none" and (agent.llm not in TIERS or agent.llm in named)
            kept = (recorded or {}).get(name, {})
            chosen = Model.named(kept.get("name") or (agent.llm if has_own else None) or model, named, config.env)
            self.models[name] = Model.model_validate(dict(chosen) | kept)

    def record(self) -> Data:
        return {
            name: model.model_dump(include={"name", "abilities", "languages"}) for name, model in self.models.items()
        }

    def model_for(self, task: TaskSpec) -> Model | None:
        model = self.models[task.agent]
        return model if model.can("write", *task.needs) else None

    def fills_slots(self, task: TaskSpec) -> bool:
        """A model that cannot judge its own words gets only slots, wherever code has a version to start from."""
        model = self.model_for(task)
        return bool(model and not model.can("judge") and task.prepare and task.output in ("card", "memo"))

    @property
    def judge(self) -> Model | None:
        return self.models[REFLECTOR] if self.models[REFLECTOR].can("judge") else None

    def require_ready(self, order: Order) -> None:
        """Raises unless every task has someone to do it and every placeholder a value."""
        self.require_able()
        for task in self.crew.tasks.values():
            order.fill(task.model_dump_json() + self.crew.agents[task.agent].model_dump_json())

    def require_able(self) -> None:
        for name, task in self.crew.tasks.items():
            if not task.prepare and not self.model_for(task):
                needs = ", ".join(dict.fromkeys(("write", *task.needs)))
                raise DeskError(
                    f"The task '{name}' needs a model that can {needs}, and {self.models[task.agent].name} cannot. "
                    "Choose another model, or give the task a `prepare` function."
                )


@dataclass
class Session:
    config: DeskConfig
    order: Order
    staff: Staffing
    log: RunLog
    market: Market
    knowledge: KnowledgeBase
    budget: Budget
    approvals: Approvals
    memories: Memories
    stamp: str  # stands for the state of the desk's data, where a conversation needs to know it
    source: Archive | None = None  # an earlier run whose frozen data is all that this one may see
    uploads: dict[str, Path] | None = None  # the only files that a user's run may name
    last_turn: list[Event] = field(default_factory=list)  # of the conversation, if its facts still hold
    side_effects: Lock = field(default_factory=Lock)
    known: list[Subject] = field(default_factory=list)
    ledger: Ledger = field(default_factory=Ledger)
    results: dict[str, Result] = field(default_factory=dict)
    calls: dict[str, list[Data]] = field(default_factory=dict)  # each task's tool calls, in their order
    card: Card = field(init=False)

    def shown(self, criterion: str) -> str:
        """As a report names it. The card's criteria are a model's unchecked words, so they go by their numbers."""
        if criterion in self.card.criteria:
            number = self.card.criteria.index(criterion) + 1
            return say(f"The card's criterion {number}.", f"任务卡的第 {number} 条标准。")
        return self.config.prompts.shown(criterion)

    def frozen_at(self, position: str) -> Record | None:
        """What the source run found at this position."""
        for event in self.source.events if self.source else ():
            if event.position == position and self.source:
                return event.data, {digest: self.source.frozen[digest] for digest in event.frozen}
        return None

    def __post_init__(self) -> None:
        self.open_card(Recall(reading=self.order.request))

    def open_card(self, recall: Recall) -> None:
        """What a planner starts from, and the whole card of a crew that has none."""
        said = self.order.request
        request = recall.reading or said
        self.card = Card(
            request=request,
            said="" if said == request else said,
            recalled=tuple(recall.recalled),
            as_of=self.order.as_of,
            language=detect(said),
            questions=(Question(text=request, needs="neither"),),
        )
