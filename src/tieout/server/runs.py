"""The routes that make, follow and decide runs."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated, Literal

from fastapi import APIRouter, Header, HTTPException, Query, Request, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from tieout import sheets
from tieout.crew.approval import Decision
from tieout.evidence import Fact
from tieout.jobs import NO_NUL, Submission
from tieout.journal import Stats
from tieout.journal.queue import Job
from tieout.runs import stats as count
from tieout.server.progress import progress
from tieout.server.service import POLL, Caller, Service, Shared, Standing, Summary, Visible
from tieout.server.users import User

router = APIRouter(tags=["Runs"])

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_PLACE = 10**9
Key = Annotated[
    str | None,
    Header(alias="Idempotency-Key", pattern=r"^[ -~]{1,200}$", description="A repeat with this key is the same run."),
]


class Verdict(BaseModel, extra="forbid"):
    comment: str = Field(
        default="", max_length=2000, pattern=NO_NUL, description="A rejection's goes back to the agent."
    )
    position: str | None = Field(default=None, description="`pending.position`, so as to decide what you have read.")


class Facts(BaseModel):
    facts: list[Fact]


class Summaries(BaseModel):
    runs: list[Summary]


def _submit(submission: Submission, key: str | None, service: Service, user: User) -> Job:
    job = service.jobs.submit(submission, user.name, key, room=service.room)
    if job.is_open:
        service.wake(job.run)
    return job


@router.post("/runs", status_code=202)
def submit(submission: Submission, service: Shared, user: Caller, response: Response, key: Key = None) -> Summary:
    """Queue a run and answer with its id at once. A full queue answers 429."""
    job = _submit(submission, key, service, user)
    response.headers["Location"] = f"/runs/{job.run}"
    return Summary.of(job)


@router.post("/query", responses={202: {"model": Standing, "description": "Still at work"}})
async def query(
    submission: Submission,
    service: Shared,
    user: Caller,
    request: Request,
    response: Response,
    key: Key = None,
    timeout: Annotated[float, Query(ge=0, le=3600, description="Seconds")] = 600,
) -> Standing:
    """Queue a run and wait until it stops. After `timeout` the answer is 202, and the run goes on."""
    job = await run_in_threadpool(_submit, submission, key, service, user)
    job = await service.until_stopped(job, request, timeout)
    response.status_code = 202 if job.is_open else 200
    return await run_in_threadpool(service.standing, job)


@router.get("/runs")
def list_runs(
    service: Shared,
    user: Caller,
    waiting: Annotated[bool, Query(description="For an approver: everyone's runs that wait")] = False,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
    offset: Annotated[int, Query(ge=0, le=MAX_PLACE)] = 0,
) -> Summaries:
    """Your runs, the newest first."""
    if waiting and not user.approver:
        raise HTTPException(403, "Only an approver can list the runs that wait.")
    queue = service.jobs.queue
    jobs = queue.waiting(limit, offset) if waiting else queue.of(user.name, limit, offset)
    return Summaries(runs=[Summary.of(job) for job in jobs])


@router.get("/runs/{run}")
def status(job: Visible, service: Shared) -> Standing:
    """A run's status and, once it has stopped, its card, facts, report and usage."""
    return service.standing(job)


@router.get("/runs/{run}/report", response_class=Response, responses={200: {"content": {"text/*": {}}}})
def report(job: Visible, service: Shared, format: Literal["md", "html"] = "md") -> Response:
    """The report, as Markdown or as one HTML file."""
    if not (run := service.stopped(job)).report:
        raise HTTPException(409, f"The run has no report: it is {job.status}.")
    is_html = format == "html"
    return Response(run.html if is_html else run.report, media_type="text/html" if is_html else "text/markdown")


@router.get("/runs/{run}/facts", response_model=Facts, responses={200: {"content": {"text/csv": {}, XLSX: {}}}})
def facts(job: Visible, service: Shared, format: Literal["json", "csv", "xlsx"] = "json") -> Facts | Response:
    """The run's ledger."""
    run = service.stopped(job)
    if format == "json":
        return Facts(facts=run.facts)
    write, kind = (sheets.to_csv, "text/csv") if format == "csv" else (sheets.to_xlsx, XLSX)
    saved = {"Content-Disposition": f'attachment; filename="{run.id}.{format}"'}
    return Response(write(sheets.fact_rows([run])), media_type=kind, headers=saved)


@router.get("/runs/{run}/events", response_class=EventSourceResponse)
async def events(
    job: Visible,
    service: Shared,
    after: Annotated[int, Query(ge=0, le=MAX_PLACE, description="The id of the last event that you have")] = 0,
    last_event_id: Annotated[int, Header(ge=0, le=MAX_PLACE)] = 0,
) -> AsyncIterator[ServerSentEvent]:
    """Server-sent events: one for each hand-off, call and verdict, then one named `status` when the run stops."""
    seen = max(after, last_event_id)
    while True:
        new = await run_in_threadpool(service.jobs.queue.store.events, job.run, seen)
        for step in progress(new, seen):
            yield ServerSentEvent(data=step, id=str(step.id))
        seen += len(new)
        if not job.is_open:  # as it was before the events were read, so none is missed
            yield ServerSentEvent(data=Summary.of(job), event="status")
            return
        await asyncio.sleep(2 * POLL)
        job = await run_in_threadpool(service.jobs.get, job.run)


@router.post("/runs/{run}/approve", status_code=202)
def approve(job: Visible, service: Shared, user: Caller, verdict: Verdict | None = None) -> Summary:
    """Approve what the run waits for. It takes an approver's token."""
    return _decide(job, service, user, "approved", verdict or Verdict())


@router.post("/runs/{run}/reject", status_code=202)
def reject(job: Visible, service: Shared, user: Caller, verdict: Verdict | None = None) -> Summary:
    """Send it back to the agent with a comment. It takes an approver's token."""
    return _decide(job, service, user, "rejected", verdict or Verdict())


def _decide(job: Job, service: Service, user: User, outcome: Literal["approved", "rejected"], said: Verdict) -> Summary:
    if not user.approver:
        raise HTTPException(403, "Only an approver can decide a run.")
    service.jobs.decide(job.run, Decision(outcome=outcome, comment=said.comment, by=user.name), said.position)
    return _changed(job, service)


@router.post("/runs/{run}/cancel", status_code=202)
def cancel(run: str, service: Shared, user: Caller) -> Summary:
    """Stop your run before its next call."""
    service.jobs.cancel((job := service.owned(run, user)).run)
    return _changed(job, service)


@router.post("/runs/{run}/resume", status_code=202)
def resume(run: str, service: Shared, user: Caller) -> Summary:
    """Go on with a run that was cancelled, or stopped by an outage or a limit. No finished call is made again."""
    service.jobs.retry(job := service.owned(run, user), room=service.room)
    return _changed(job, service)


def _changed(job: Job, service: Service) -> Summary:
    service.wake(job.run)
    return Summary.of(service.jobs.get(job.run))


@router.get("/stats")
def stats(user: Caller, days: Annotated[float | None, Query(gt=0, le=36_500)] = None) -> Stats:
    """Success rate, retries, cost and latency of your runs."""
    return count(days, user.name)
