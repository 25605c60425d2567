"""One run's journal. It answers what it already holds, which is all that resume and replay need."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

from pydantic import BaseModel

from tieout.errors import RunError
from tieout.journal.store import Event as Event
from tieout.journal.store import Store
from tieout.settings import redact

Data = dict[str, Any]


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


class RunLog:
    def __init__(
        self, store: Store, run: str, on_event: Callable[[Event], None] | None = None, live: bool = True
    ) -> None:
        """Unless it is `live`, it writes nothing and allows no call that it cannot answer."""
        self.run, self.live = run, live
        self._store, self._on_event = store, on_event
        self._held = {event.position: event for event in store.events(run)}

    @property
    def events(self) -> list[Event]:
        return list(self._held.values())

    def once(self, position: str, kind: str, compute: Callable[[], tuple[Data, Mapping[str, str]]]) -> Data:
        """What happened at `position`. `compute` gives the data and what to freeze with it, if it has not yet."""
        if position not in self._held:
            if not self.live:
                raise RunError(f"The journal holds no {kind} at {position}, so the run cannot be replayed.")
            data, frozen = compute()
            text = redact(json.dumps(data, ensure_ascii=False).encode(errors="replace").decode())
            self._held[position] = self._store.append(self.run, position, kind, text, frozen)
        if self._on_event:
            self._on_event(self._held[position])
        return self._held[position].data

    def note(self, position: str, kind: str, data: Data) -> None:
        """Record what code decided. It is decided afresh each time, so a replay does not need it."""
        if self.live:
            self.once(position, kind, lambda: (data, {}))
