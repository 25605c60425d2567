"""One run's journal. It answers what it already holds, which is all that resume and replay need."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence

from tieout.errors import RunError
from tieout.journal.records import Data, Event
from tieout.journal.store import Store
from tieout.settings import redact

Listener = Callable[[Event], None]
Record = tuple[Data, Mapping[str, str]]  # an event's data, and the source data to freeze with it, by hash


class RunLog:
    def __init__(
        self, run: str, held: Iterable[Event], store: Store | None, listeners: Sequence[Listener] = ()
    ) -> None:
        """With no `store` it writes nothing, and allows no call that it cannot answer. Listeners hear new events."""
        self.run, self.store, self._listeners = run, store, listeners
        self._held = {event.position: event for event in held}

    @property
    def events(self) -> list[Event]:
        return list(self._held.values())

    def get(self, position: str) -> Event | None:
        return self._held.get(position)

    def once(self, position: str, kind: str, compute: Callable[[], Record]) -> Data:
        """What happened at `position`. If nothing has yet, `compute` makes it happen."""
        if position not in self._held:
            if not self.store:
                raise RunError(f"The journal holds no {kind} at {position}, so the run cannot be replayed.")
            data, frozen = compute()
            text = json.dumps(data | {"frozen": sorted(frozen)} if frozen else data, ensure_ascii=False)
            text = redact(text.encode(errors="replace").decode())
            event = self._held[position] = self.store.append(self.run, position, kind, text, frozen)
            for listener in self._listeners:
                listener(event)
        return self._held[position].data

    def note(self, position: str, kind: str, data: Data) -> None:
        """Record what code decided. It is decided afresh each time, so a replay does not need it."""
        if self.store:
            self.once(position, kind, lambda: (data, {}))

    def note_next(self, kind: str, data: Data, frozen: Mapping[str, str] | None = None) -> None:
        """For what can happen to a run several times, such as a resume."""
        if self.store:
            count = sum(event.kind == kind for event in self.events)
            self.once(f"({kind})/{count + 1}", kind, lambda: (data, frozen or {}))
