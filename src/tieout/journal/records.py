"""What the journal holds, and what can be counted from it."""

import json
from collections.abc import Iterable
from datetime import datetime
from itertools import pairwise
from typing import Any, Self

from pydantic import BaseModel

from tieout.errors import RunError
from tieout.evidence import content_hash

Data = dict[str, Any]


class Event(BaseModel):
    """`position` says where in the run it happened: the task, then the attempt, turn and call."""

    run: str
    position: str
    kind: str
    time: datetime
    data: Data

    @classmethod
    def verified(cls, row: Data) -> Self:
        """From its stored form, in which `data` is JSON text with a hash."""
        if content_hash(row["data"]) != row["hash"]:
            raise RunError(f"The journal of run {row['run']} does not match its hash at {row['position']}.")
        return cls.model_validate({**row, "data": json.loads(row["data"])})

    @property
    def task(self) -> str:
        return self.position.partition("/")[0]

    @property
    def frozen(self) -> list[str]:
        """The hashes of the data that was frozen with it."""
        return list(self.data.get("frozen", ()))


class Usage(BaseModel):
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: float | None = 0.0  # US dollars; None if a model's price is not known

    @classmethod
    def of(cls, events: Iterable[Event]) -> Self:
        replies = [event.data["reply"] for event in events if event.kind == "model"]
        costs = [reply["cost"] for reply in replies]
        return cls(
            calls=len(replies),
            prompt_tokens=sum(reply["prompt_tokens"] for reply in replies),
            completion_tokens=sum(reply["completion_tokens"] for reply in replies),
            cost=None if None in costs else round(sum(costs), 8),
        )

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens


class Tally(BaseModel):
    usage: Usage = Usage()
    seconds: float = 0  # at work, so without the time that it lay stopped
    retries: int = 0
    tool_calls: int = 0
    tool_failures: int = 0
    rejected_sentences: int = 0
    approved: int = 0
    not_approved: int = 0

    @classmethod
    def of(cls, events: list[Event]) -> Self:
        def data(kind: str) -> list[Data]:
            return [event.data for event in events if event.kind == kind]

        return cls(
            usage=Usage.of(events),
            seconds=sum(
                (b.time - a.time).total_seconds() for a, b in pairwise(events) if b.kind not in ("resume", "decision")
            ),
            retries=sum(verdict["attempts"] > 1 for verdict in data("verdict")),
            tool_calls=len(data("tool")),
            tool_failures=sum(call["failed"] for call in data("tool")),
            rejected_sentences=sum(len({o["sentence"] for o in v["objections"]} - {""}) for v in data("verdict")),
            approved=sum(decision["outcome"] == "approved" for decision in data("decision")),
            not_approved=sum(decision["outcome"] != "approved" for decision in data("decision")),
        )


class RunEntry(BaseModel):
    id: str
    started: datetime
    desk: str
    user: str = ""
    request: str
    status: str  # a finished run's status, "running" or "interrupted"
    tally: Tally
