"""A run's limits, checked before each call."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from datetime import UTC, datetime
from threading import Event, Lock
from time import monotonic
from typing import TypeVar

from tieout.config.schema import Limits
from tieout.errors import Stopped
from tieout.journal import RunLog, Usage
from tieout.models import Model, cost
from tieout.threads import in_thread

T = TypeVar("T")
USUAL_REPLY = 1000  # tokens that must be left for a reply, unless the model has `max_tokens`
SAFE_CAP = 8192  # providers refuse a `max_tokens` above their own, so a reply is capped only below this

# Calls in flight in this process, as (run, tokens, cost). They count as spent, or parallel calls would all pass.
_in_flight: list[tuple[str, int, float]] = []
_lock = Lock()


class Budget:
    def __init__(self, limits: Limits, log: RunLog, cancel: Event) -> None:
        self._limits, self._log, self._started = limits, log, monotonic()
        self._cancel = cancel

    def check_time(self) -> None:
        if self._cancel.is_set():
            raise Stopped("The run was cancelled.")
        if monotonic() - self._started > self._limits.seconds:
            raise self._spent("seconds")

    def wait_for(self, work: Callable[[], T]) -> T:
        """A tool that is still at work when the time is up, or the run is cancelled, is left behind."""
        future = in_thread(work)
        while not wait([future], timeout=0.25).done:
            self.check_time()
        return future.result()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """The time that a person takes is not the run's."""
        since, started, self._started = monotonic(), self._started, math.inf
        try:
            yield
        finally:
            self._started = started + monotonic() - since

    @contextmanager
    def spending(self, model: Model, prompt_tokens: int) -> Iterator[int | None]:
        """Set aside what a call may use, and give the `max_tokens` that keeps it within the limit, if it needs one."""
        self.check_time()
        limits, log, reply = self._limits, self._log, model.max_tokens or USUAL_REPLY
        dearest = max(cost(each, prompt_tokens, reply) or 0.0 for each in (model, *model.standby))
        claim = (log.run, prompt_tokens + reply, dearest)
        with _lock:
            mine = [claim, *(other for other in _in_flight if other[0] == log.run)]
            used, paid = (
                Usage.of(log.events),
                sum(e.data["reply"]["cost"] or 0 for e in log.events if e.kind == "model"),
            )
            room = limits.tokens - used.tokens - sum(tokens for _, tokens, _ in mine)
            if used.calls + len(mine) > limits.calls:
                raise self._spent("calls")
            if room < 0:
                raise self._spent("tokens")
            if paid + sum(each[2] for each in mine) > limits.cost:
                raise self._spent("cost")
            midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
            if dearest and log.store:
                today = log.store.cost_since(midnight) + sum(each[2] for each in _in_flight)
                if today + dearest > limits.daily_cost:
                    raise self._spent("daily_cost")
            _in_flight.append(claim)
        try:
            yield room + reply if room + reply < SAFE_CAP and not (model.max_tokens or model.is_local) else None
        finally:
            with _lock:
                _in_flight.remove(claim)

    def _spent(self, name: str) -> Stopped:
        limit = getattr(self._limits, name)
        return Stopped(f"The next call would pass the limit on {name}, {limit:,g}. Raise it with --limit {name}=N.")
