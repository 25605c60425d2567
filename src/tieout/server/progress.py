"""A run's events as its user sees them: no prompt, no unchecked reply and no rejected sentence."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from tieout.card import Card
from tieout.evidence.prose import Objection
from tieout.journal import Event

Tone = Literal["plain", "heading", "good", "bad", "notice"]


class Progress(BaseModel):
    id: int  # the event's place in the journal, from 1
    kind: str
    task: str
    time: datetime
    tone: Tone
    text: str


def progress(events: list[Event], after: int = 0) -> list[Progress]:
    return [
        Progress(id=n, kind=event.kind, task=event.task, time=event.time, tone=told[0], text=told[1])
        for n, event in enumerate(events, after + 1)
        if (told := _tell(event))
    ]


def _tell(event: Event) -> tuple[Tone, str] | None:
    data = event.data
    match event.kind:
        case "start":
            return "plain", "Started with model " + ", ".join({m["name"]: None for m in data["models"].values()})
        case "resume":
            return "plain", "Resumed"
        case "handoff":
            return "heading", f"{event.task} → {data['role']}" + ("" if data["model"] else " (by code)")
        case "skipped":
            return "plain", f"{event.task}: not needed"
        case "card":
            card = Card(**data)
            parts = [*(s.name for s in card.subjects), *(p.label for p in card.periods), f"as of {card.as_of}"]
            return "plain", "Card: " + " · ".join(parts)
        case "tool":
            arguments = ", ".join(str(value) for value in data["arguments"].values())
            counts = ((len(data["evidence"].get(kind, ())), kind) for kind in ("facts", "passages", "gaps"))
            found = ", ".join(f"{n} {kind[: -1 if n == 1 else None]}" for n, kind in counts if n)
            return "plain", f"{data['tool']}({arguments[:200]}): {found or 'nothing'}"
        case "model":
            tokens = data["reply"]["prompt_tokens"] + data["reply"]["completion_tokens"]
            return "plain", f"{data['agent']} on {data['reply']['model']}: {tokens:,} tokens, {data['seconds']:.1f} s"
        case "verdict" if data["objections"]:
            summaries = dict.fromkeys(Objection(**objection).summary for objection in data["objections"])
            return "bad", "Rejected: " + " ".join(summaries)
        case "verdict":
            return "good", "Accepted" + (f" ({len(data['unjudged'])} not judged)" if data["unjudged"] else "")
        case "approval":
            return "notice", "Needs approval"
        case "decision":
            by, comment = data["by"] and f" by {data['by']}", data["comment"] and f": {data['comment']}"
            return "notice", data["outcome"].capitalize() + by + comment
    return None
