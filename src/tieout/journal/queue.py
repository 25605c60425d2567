"""Runs that have been asked for. The queue is a table, so it outlives every process that works on it."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel

from tieout.errors import TieoutError
from tieout.journal.records import Data
from tieout.journal.schema import jobs, runs
from tieout.journal.store import Store, stamp

OPEN = ("queued", "running")


class QueueFull(TieoutError):
    def __init__(self, room: int | None) -> None:
        super().__init__(f"The queue is full: {room:,} runs are unfinished. Try again later.")


class Job(BaseModel):
    run: str
    user: str
    submitted: datetime
    status: str  # queued, running, cancelled, or the run's own
    submission: Data
    setup: Data  # what the submitting desk had that is not in its folder
    decision: Data | None  # a person's, until the run has taken it
    expires: datetime | None  # of the approval that it waits for
    cancelled: bool
    attempts: int  # since it last stopped in good order
    error: str | None

    @property
    def is_open(self) -> bool:
        return self.status in OPEN


# `state` says only whether work is owed. How a run ended is the run's to say, whoever continued it.
_STATUS = sa.case(
    (jobs.c.state != "idle", jobs.c.state),
    (runs.c.status.in_(("passed", "needs_review")), runs.c.status),
    (jobs.c.cancelled, "cancelled"),
    (jobs.c.error.is_not(None), "failed"),
    else_=runs.c.status,
)
_JOBS = sa.select(jobs, _STATUS.label("status")).outerjoin(runs, runs.c.id == jobs.c.run)
_CANCELLED = sa.select(jobs.c.cancelled).where(jobs.c.run == sa.bindparam("run"))
_OWED = jobs.c.state.in_(OPEN)
_WAITS = sa.exists().where(runs.c.id == jobs.c.run, runs.c.status == "waiting", ~jobs.c.cancelled)


class Queue:
    """One desk's jobs."""

    def __init__(self, desk: str) -> None:
        self.store, self._desk, self._own = Store(), desk, jobs.c.desk == desk

    def add(
        self, run: str, user: str, key: str | None, submission: Data, setup: Data, *, batch: bool, room: int | None
    ) -> Job:
        """The new job, or the one that the user has already made with this key."""
        same = (jobs.c.user == user, jobs.c.key == key) if key else (jobs.c.run == run,)
        if found := self._select(*same):
            return found[0]
        row = {"run": run, "desk": self._desk, "user": user, "key": key, "submitted": stamp(), "batch": batch}
        owed = sa.select(sa.func.count()).where(self._own, _OWED, ~jobs.c.batch)

        def insert(db: sa.Connection) -> None:
            if room is None or db.execute(owed).scalar_one() < room:
                db.execute(self.store.insert_new(jobs), row | {"submission": submission, "setup": setup})

        self.store.write(insert)
        if not (found := self._select(*same)):
            raise QueueFull(room)
        return found[0]

    def get(self, run: str) -> Job | None:
        return next(iter(self._select(jobs.c.run == run)), None)

    def of(self, user: str, limit: int, offset: int = 0) -> list[Job]:
        return self._select(jobs.c.user == user, limit=limit, offset=offset)

    def waiting(self, limit: int, offset: int = 0) -> list[Job]:
        return self._select(_STATUS == "waiting", limit=limit, offset=offset)

    def owed(self, *states: str, limit: int | None = None) -> list[str]:
        """The oldest first, and none of a batch's, which sets its own pace."""
        query = sa.select(jobs.c.run).where(self._own, jobs.c.state.in_(states or OPEN), ~jobs.c.batch)
        with self.store.transaction() as db:
            return list(db.scalars(query.order_by(jobs.c.submitted).limit(limit)))

    def still_owed(self, among: Iterable[str]) -> set[str]:
        with self.store.transaction() as db:
            return set(db.scalars(sa.select(jobs.c.run).where(_OWED, jobs.c.run.in_(among))))

    def is_cancelled(self, run: str) -> bool:
        with self.store.transaction() as db:
            return bool(db.scalar(_CANCELLED, {"run": run}))

    def take(self, run: str) -> bool:
        return self._update(run, jobs.c.state == "queued", state="running")

    def put_back(self, run: str) -> None:
        self._update(run, jobs.c.state == "running", state="queued")

    def begin(self, run: str) -> bool:
        return self._update(run, _OWED, state="running", attempts=jobs.c.attempts + 1)

    def finish(self, run: str, error: str | None, expires: datetime | None) -> None:
        self._update(run, state="idle", attempts=0, decision=None, error=error, expires=expires and stamp(expires))

    def decide(self, run: str, decision: Data) -> bool:
        """False unless the run waits, so of two people who decide at once only one does."""
        return self._update(run, ~_OWED, _WAITS, state="queued", decision=decision, batch=False)

    def cancel(self, run: str) -> bool:
        state = sa.case((jobs.c.state == "running", "running"), else_="idle")
        return self._update(run, _OWED | _WAITS, cancelled=True, state=state, expires=None)

    def retry(self, run: str, *, batch: bool) -> bool:
        return self._update(run, ~_OWED, state="queued", cancelled=False, error=None, batch=batch)

    def forget_key(self, run: str) -> None:
        self._update(run, key=None)

    def requeue_expired(self, run: str | None = None) -> list[str]:
        """The runs whose approval has expired. Each records that itself, once it is at work again."""
        lapsed = jobs.update().where(self._own, ~_OWED, jobs.c.expires < stamp(datetime.now(UTC)))
        with self.store.transaction() as db:
            change = (lapsed.where(jobs.c.run == run) if run else lapsed).values(
                state="queued", expires=None, batch=False
            )
            return list(db.scalars(change.returning(jobs.c.run)))

    def _update(self, run: str, *where: sa.ColumnElement[bool], **values: Any) -> bool:
        change = jobs.update().where(self._own, jobs.c.run == run, *where).values(values)
        return bool(self.store.write(lambda db: db.execute(change).rowcount))

    def _select(self, *where: sa.ColumnElement[bool], limit: int | None = None, offset: int = 0) -> list[Job]:
        query = _JOBS.where(self._own, *where).order_by(jobs.c.submitted.desc()).limit(limit).offset(offset)
        with self.store.transaction() as db:
            return [Job.model_validate(dict(row)) for row in db.execute(query).mappings()]
