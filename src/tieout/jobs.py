"""Queued runs: how one is asked for, and how any process takes it as far as it can go."""

import gc
import re
import threading
from datetime import date
from importlib import import_module
from typing import Annotated, Self

from pydantic import BaseModel, Field

from tieout.api import MAX_REQUEST, Desk, Options, data_path
from tieout.config.desk import DEFAULT_CREW
from tieout.crew.approval import Decision, awaited
from tieout.errors import TieoutError, UsageError, unknown
from tieout.journal import Data, Event
from tieout.journal.queue import Job, Queue, QueueFull
from tieout.journal.store import Busy, StoreError
from tieout.runs import Run, new_id
from tieout.settings import redact

MAX_ATTEMPTS = 5  # or a run that kills its process would kill every process that takes it up
NO_NUL = r"^[^\x00]*$"
_FILE_PART = re.compile(r"\w[\w -]{0,79}")

Name = Annotated[str, Field(pattern=r"^[\w.-]{1,64}$")]


class Conflict(UsageError):
    """The run is not in a state that allows this."""


class Submission(BaseModel, extra="forbid"):
    """All that a request can choose. Files, addresses and tools are the desk's."""

    request: str = Field(min_length=1, max_length=MAX_REQUEST, pattern=NO_NUL, examples=["Apple's return in 2012"])
    crew: Name = DEFAULT_CREW
    inputs: dict[Name, Annotated[str, Field(max_length=MAX_REQUEST)]] = Field({}, max_length=20)
    as_of: date | None = Field(None, description="Nothing later reaches the run.")
    model: str | None = Field(None, max_length=200, description='A name under `models` in tieout.yaml, or "none".')
    conversation: str | None = Field(
        None, max_length=100, description="Runs with the same name follow on from one another."
    )

    def stored(self) -> dict[str, object]:
        inputs = {name: redact(value) for name, value in self.inputs.items()}
        return self.model_dump(mode="json") | {"request": redact(self.request), "inputs": inputs}

    def options(self) -> Options:
        return Options(crew=self.crew, inputs=self.inputs, as_of=self.as_of, conversation=self.conversation)


class Setup(BaseModel):
    """What the submitter's command line adds to the desk's folder, for a worker that was started without it."""

    model: str
    data: list[str]
    offline: bool
    as_of: date | None

    @property
    def has_its_files(self) -> bool:
        return all(data_path(item).exists() for item in self.data)

    @classmethod
    def of(cls, desk: Desk) -> Self:
        return cls(model=desk.model, data=desk.record()["data"] or [], offline=desk.offline, as_of=desk.as_of)


class Jobs:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.queue = desk, Queue(desk.config.settings.id)

    @property
    def models(self) -> list[str]:
        """Those that a request may choose."""
        return list(dict.fromkeys([self.desk.model, *self.desk.config.settings.models, "none"]))

    def warm_up(self) -> None:
        """Load what takes seconds to import, so that no run waits for it."""
        import_module("tieout.crew.engine")
        if any(model.abilities and not model.is_local for model in self.desk.staffing().models.values()):
            import_module("tieout.models.hosted")
        gc.freeze()  # or every full collection would walk those libraries, and hold up all runs meanwhile

    def submit(
        self,
        submission: Submission,
        user: str = "",
        key: str | None = None,
        *,
        setup: Setup | None = None,
        batch: bool = False,
        room: int | None = None,
    ) -> Job:
        """Queue a run, unless `room` runs are unfinished. The same `key` from the same user gives the same run."""
        setup = setup or Setup.of(self.desk)
        self.check(submission, setup)
        asked = submission.stored()
        job = self.queue.add(new_id(), user, key, asked, setup.model_dump(mode="json"), batch=batch, room=room)
        if job.submission != asked:
            raise Conflict("This idempotency key was used for another request.")
        return job

    def check(self, submission: Submission, setup: Setup) -> None:
        """Refuse now what would be refused when the run starts."""
        if submission.model is not None and submission.model not in self.models:
            raise UsageError(unknown("model", submission.model, self.models))
        desk = self.desk_for("", submission.model, setup)
        order, staff = desk.order(submission.request, **submission.options()), desk.staffing(submission.crew)
        staff.require_ready(order)
        for task in staff.crew.tasks.values():
            for name in re.findall(r"\{[\w-]+\}", task.output_file or ""):
                if not _FILE_PART.fullmatch(order.fill(name)):
                    raise UsageError(f"{name} goes into a file's name, so it can have only letters, digits, _ and -.")

    def desk_for(self, user: str, model: str | None = None, setup: Setup | None = None) -> Desk:
        shared, setup = self.desk, setup or Setup.of(self.desk)
        desk = Desk(
            shared.config,
            model=model or setup.model,
            data=setup.data if setup.data and (setup.has_its_files or not shared.data) else shared.data,
            as_of=setup.as_of or shared.as_of,
            offline=setup.offline or shared.offline,
            user=user,
        )
        desk.knowledge = shared.knowledge
        return desk

    def get(self, run: str) -> Job:
        if not (job := self.queue.get(run)):
            raise UsageError(f"The desk {self.desk.config.settings.id} has no run {run}.")
        return job

    def result(self, job: Job) -> Run | None:
        """How the run stood when it last stopped, unless it is at work again."""
        return None if job.is_open else Run.last_of(self.queue.store.events(job.run, kind="end"))

    def decide(self, run: str, decision: Decision, position: str | None = None) -> None:
        """With a `position`, only if that is still what the run waits for."""
        pending = awaited(self.queue.store.events(run))
        if pending and position not in (None, pending.position):
            raise Conflict("The run now waits for approval of something else. Read that first.")
        if pending and pending.has_expired:
            raise Conflict("The approval has expired.")
        decided = decision.model_dump() | {"comment": redact(decision.comment)}
        if not (pending and self.queue.decide(run, decided | {"position": pending.position})):
            raise Conflict("The run is not waiting for approval.")

    def cancel(self, run: str) -> None:
        if not self.queue.cancel(run):
            raise Conflict("The run has already ended.")
        self._settle_cancelled(self.get(run))

    def retry(self, job: Job, *, batch: bool = False, room: int | None = None) -> None:
        if room is not None and len(self.queue.owed(limit=room)) >= room:
            raise QueueFull(room)
        if not (self.can_resume(job) and self.queue.retry(job.run, batch=batch)):
            raise Conflict("Only a run that was cancelled, or stopped by an outage or a limit, can be resumed.")

    def can_resume(self, job: Job) -> bool:
        if job.status != "failed":
            return job.status == "cancelled"
        return bool(job.error or ((run := self.result(job)) and run.resumable))

    def is_at_work(self, run: str) -> bool:
        return self.queue.store.is_claimed(f"job-{run}")

    def advance(self, run: str) -> Job:
        """Do whatever work the job is owed. After a crash, or Busy or StoreError, it is safe to call again."""
        with self.queue.store.claim(f"job-{run}"):
            if self.queue.begin(run):
                stopped, error = None, None
                try:
                    stopped = self._work(self.get(run))
                except (Busy, StoreError):
                    raise
                except TieoutError as refusal:
                    error = redact(str(refusal))
                except Exception as fault:  # recorded, so that nobody waits for ever, and raised again
                    self.queue.finish(run, f"An internal error stopped the run ({type(fault).__name__}).", None)
                    raise
                self.queue.finish(run, error, stopped.pending.expires if stopped and stopped.pending else None)
                self._settle_cancelled(self.get(run))
        return self.get(run)

    def _work(self, job: Job) -> Run | None:
        if job.cancelled:
            return None
        if job.attempts > MAX_ATTEMPTS:
            raise TieoutError(f"The run was interrupted {MAX_ATTEMPTS} times in a row, so it was not taken up again.")
        submission, cancel = Submission(**job.submission), _Cancel(self.queue, job.run)
        desk = self.desk_for(job.user, submission.model, Setup(**job.setup))
        if not (events := self.queue.store.events(job.run)):
            return desk.start(desk.order(submission.request, **submission.options()), {"cancel": cancel}, run=job.run)
        if not (decision := _untaken(job.decision, events)):
            return desk.resume(job.run, cancel=cancel)
        if decision.outcome == "approved":
            return desk.approve(job.run, decision.by, cancel=cancel)
        return desk.reject(job.run, decision.comment, decision.by, cancel=cancel)

    def _settle_cancelled(self, job: Job) -> None:
        """So that `tieout runs` and `stats` do not count it as waiting, or as a failure."""
        store = self.queue.store
        if job.status == "cancelled" and store.events(job.run, kind="start"):
            store.settle(job.run, "cancelled", store.find(job.run).tally)


def _untaken(decision: Data | None, events: list[Event]) -> Decision | None:
    """After a crash, a decision that the run has taken must not answer its next question too."""
    pending = awaited(events)
    return Decision(**decision) if decision and pending and pending.position == decision["position"] else None


class _Cancel(threading.Event):
    """Reads the queue, so that a run is cancelled whichever process or machine has it."""

    def __init__(self, queue: Queue, run: str) -> None:
        super().__init__()
        self._queue, self._run = queue, run

    def is_set(self) -> bool:
        return super().is_set() or self._queue.is_cancelled(self._run)
