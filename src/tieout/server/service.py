"""What the routes share: who is asking, and which runs they may see."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from time import monotonic
from typing import Annotated, Literal, Self

from fastapi import Depends, HTTPException, Request
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from tieout.card import Card
from tieout.evidence import Fact
from tieout.jobs import Jobs
from tieout.journal import Usage
from tieout.journal.queue import Job
from tieout.runs import Pending, Run
from tieout.server.users import User

POLL = 0.25  # seconds

Status = Literal["queued", "running", "waiting", "passed", "needs_review", "failed", "cancelled"]


class Summary(BaseModel):
    run: str
    status: Status
    user: str
    request: str
    submitted: datetime

    @classmethod
    def of(cls, job: Job, **more: object) -> Self:
        return cls.model_validate(dict(job) | {"request": job.submission["request"]} | more)


class Standing(Summary):
    """A run and, once it has stopped, its results."""

    error: str | None = None
    resumable: bool = False
    pending: Pending | None = None
    card: Card | None = None
    facts: list[Fact] = []
    unjudged: list[str] = []
    report: str | None = None  # Markdown
    usage: Usage | None = None


@dataclass
class Service:
    jobs: Jobs
    wake: Callable[[str], None]  # tells whoever does the work that a run is owed some
    room: int  # for unfinished runs
    _owed: set[str] = field(default_factory=set)
    _read_at: float = 0

    def visible(self, run: str, user: User) -> Job:
        """Another user's run is answered like one that does not exist."""
        job = self.jobs.queue.get(run) if run.isprintable() else None
        if not job or not (job.user == user.name or (user.approver and job.status == "waiting")):
            raise HTTPException(404, "There is no such run.")
        return job

    def owned(self, run: str, user: User) -> Job:
        if (job := self.visible(run, user)).user != user.name:
            raise HTTPException(403, "Only the run's owner can do that.")
        return job

    def stopped(self, job: Job) -> Run:
        if not (run := self.jobs.result(job)):
            raise HTTPException(409, f"The run has no results: it is {job.status}.")
        return run

    def standing(self, job: Job) -> Standing:
        run = self.jobs.result(job)
        found = {name: getattr(run, name) for name in ("card", "facts", "unjudged", "report", "usage")} if run else {}
        found |= {
            "error": (job.error or (run and run.error)) if job.status == "failed" else None,
            "pending": run.pending if run and job.status == "waiting" else None,
            "resumable": self.jobs.can_resume(job),
        }
        return Standing.of(job, **found)

    async def until_stopped(self, job: Job, request: Request, seconds: float) -> Job:
        """However many callers wait, the queue is read once in each POLL."""
        deadline = monotonic() + seconds
        while job.is_open and monotonic() < deadline and not await request.is_disconnected():
            await asyncio.sleep(POLL)
            if monotonic() - self._read_at > POLL:
                self._read_at = monotonic()
                self._owed = set(await run_in_threadpool(self.jobs.queue.owed))
            if job.run not in self._owed:
                job = await run_in_threadpool(self.jobs.get, job.run)
        return await run_in_threadpool(self.jobs.get, job.run) if job.is_open else job


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _user(request: Request) -> User:
    user: User = request.state.user
    return user


Shared = Annotated[Service, Depends(_service)]
Caller = Annotated[User, Depends(_user)]


def _visible(run: str, service: Shared, user: Caller) -> Job:
    return service.visible(run, user)


Visible = Annotated[Job, Depends(_visible)]
