"""Stopping for a person's approval."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from threading import Lock
from typing import Literal

from pydantic import BaseModel

from tieout.config.schema import Approval
from tieout.crew.budget import Budget
from tieout.errors import RunError
from tieout.journal import Event, RunLog
from tieout.runs import Pending, Run


class Decision(BaseModel):
    outcome: Literal["approved", "rejected", "expired"]
    comment: str = ""
    by: str = ""


Approver = Callable[[Pending], Decision | None]  # None leaves the run waiting


class Waiting(RunError):
    def __init__(self, pending: Pending) -> None:
        super().__init__(f"The task '{pending.task}' waits for approval.")
        self.pending = pending


class Approvals:
    def __init__(self, settings: Approval, log: RunLog, approver: Approver | None, budget: Budget) -> None:
        self._settings, self._log, self._approver = settings, log, approver
        self._budget, self._one_at_a_time = budget, Lock()

    def ask(self, position: str, text: str) -> Decision:
        """A decision holds only for the text that the person saw, so a resumed run that says otherwise asks again."""
        expires = datetime.now(UTC) + timedelta(hours=self._settings.expires_hours)
        asked = Pending(position=position, task=position.partition("/")[0], text=text, expires=expires)
        pending = Pending(**self._log.once(position, "approval", lambda: (asked.model_dump(mode="json"), {})))
        if pending.text != text and self._log.store:
            return self.ask(f"{position}/changed", text)
        if not self._log.get(f"{position}/decision"):
            with self._one_at_a_time, self._budget.paused():
                answer = self._answer(pending) if self._log.store else None
            if not answer:
                raise Waiting(pending)
            decide(self._log, pending, answer)
        decision = Decision(**self._log.once(f"{position}/decision", "decision", lambda: ({}, {})))
        if decision.outcome == "expired":
            raise RunError(
                f"The approval for '{pending.task}' expired at {pending.expires:%Y-%m-%d %H:%M} UTC. Start a new run."
            )
        return decision

    def _answer(self, pending: Pending) -> Decision | None:
        if pending.has_expired:
            return Decision(outcome="expired")
        if self._settings.automatic:
            return Decision(outcome="approved", by="automatic")
        return self._approver(pending) if self._approver else None


def decide(log: RunLog, pending: Pending, decision: Decision) -> None:
    outcome = Decision(outcome="expired") if pending.has_expired else decision
    log.note(f"{pending.position}/decision", "decision", outcome.model_dump())


def awaited(events: list[Event]) -> Pending | None:
    """The approval that a stopped run has told its user about, if nobody has decided it yet."""
    last = Run.last_of(events)
    pending = last.pending if last else None
    is_decided = pending and any(event.position == f"{pending.position}/decision" for event in events)
    return None if is_decided else pending
