"""Model calls, through the journal."""

import json
import re
from contextlib import ExitStack
from time import monotonic
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from tieout.crew.session import Session
from tieout.evidence import content_hash
from tieout.journal import Record
from tieout.models import Reply, complete, estimate_tokens
from tieout.models.call import Message

M = TypeVar("M", bound=BaseModel)


class UnusableReply(Exception):
    """Its message tells the model what to mend."""


class Voice:
    """One agent's calls at one place in the run. Each is the next turn there."""

    def __init__(self, session: Session, agent: str, position: str) -> None:
        self._session, self._agent, self._position, self.turns = session, agent, position, 0
        self.model = session.staff.models[agent]
        self.answered_by: str | None = None

    @property
    def position(self) -> str:
        return f"{self._position}/{self.turns}"

    def send(self, messages: list[Message], tools: list[Message] | None = None, schema: Message | None = None) -> Reply:
        self.turns += 1
        prompt = content_hash(json.dumps([messages, tools, schema]))

        def call() -> Record:
            asked = {"agent": self._agent, "messages": messages, "prompt": prompt}
            max_tokens = reserved.enter_context(
                self._session.budget.spending(self.model, estimate_tokens([messages, tools]))
            )
            started = monotonic()
            reply = complete(self.model, messages, tools, schema, max_tokens)
            return asked | {"reply": reply.model_dump(), "seconds": round(monotonic() - started, 3)}, {}

        with ExitStack() as reserved:  # until the journal has the real cost
            held = self._session.log.once(self.position, "model", call)
        self.answered_by = held["reply"]["model"]
        if held["prompt"] != prompt:
            self._session.log.note(f"{self.position}/drift", "drift", {"agent": self._agent})
        return Reply(**held["reply"])

    def ask(self, turns: list[str], schema: Message, brief: str = "") -> str:
        """A question outside CrewAI's loop. `turns` alternate between the user and the model."""
        session, agent = self._session, self._session.staff.crew.agents[self._agent]
        role = {key: session.order.fill(getattr(agent, key)) for key in ("role", "goal", "backstory")}
        system = "\n".join(filter(None, [fill(session.config.prompts.system, **role), brief]))
        messages = [{"role": ("user", "assistant")[n % 2], "content": turn} for n, turn in enumerate(turns)]
        return self.send([{"role": "system", "content": system}, *messages], schema=schema).content


def fill(template: str, **values: Any) -> str:
    """Unlike `str.format`, this leaves a template's JSON examples alone."""
    return re.sub(r"\{(\w+)\}", lambda match: str(values.get(match[1], match[0])), template)


def parse_json(reply: str, kind: type[M]) -> M:
    """Raises UnusableReply. Words or a code fence around the object are let go."""
    try:
        return kind.model_validate_json(reply[reply.find("{") : reply.rfind("}") + 1])
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        raise UnusableReply(
            f"The reply is not the JSON asked for. {'.'.join(map(str, fault['loc']))} {fault['msg']}."
        ) from None
