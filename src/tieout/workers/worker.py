"""`tieout worker`: the activities, around the same `Jobs.advance` that one machine uses."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta
from functools import partial

from temporalio import activity
from temporalio.exceptions import ApplicationError, ApplicationErrorCategory
from temporalio.worker import Worker
from temporalio.worker.workflow_sandbox import SandboxedWorkflowRunner, SandboxRestrictions

from tieout.jobs import Jobs, Setup, Submission
from tieout.journal.queue import Job
from tieout.journal.store import Busy
from tieout.threads import in_thread
from tieout.workers.client import connect, task_queue
from tieout.workers.workflows import BatchWorkflow, Recurring, RecurringWorkflow, RunWorkflow, Standing

log = logging.getLogger("tieout")


class Activities:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs

    @activity.defn
    async def advance(self, run: str) -> Standing:
        """If Temporal loses sight of this attempt, the run goes on under its claim, and the next attempt waits."""
        work = asyncio.wrap_future(in_thread(partial(self._advance, run)))
        while not (await asyncio.wait([work], timeout=1))[0]:
            activity.heartbeat()
        try:
            job = work.result()
        except Busy as busy:
            raise ApplicationError(str(busy), category=ApplicationErrorCategory.BENIGN) from None
        if job.status == "waiting" and job.expires:
            return Standing(job.status, max((job.expires - datetime.now(UTC)).total_seconds(), 0) + 1)
        return Standing(job.status, None)

    def _advance(self, run: str) -> Job:
        self._jobs.queue.requeue_expired(run)
        return self._jobs.advance(run)

    @activity.defn
    async def enqueue(self, recurring: Recurring) -> list[str]:
        """Each firing of a schedule has its own workflow id, so a retry makes no second run."""
        firing, setup = activity.info().workflow_id, Setup(**recurring.setup)

        def submit(n: int, asked: Submission) -> str:
            return self._jobs.submit(asked, recurring.user, f"{firing}/{n}", setup=setup, batch=True).run

        return [await asyncio.to_thread(submit, n, Submission(**s)) for n, s in enumerate(recurring.submissions)]


async def work(jobs: Jobs, parallel: int) -> None:
    activities = Activities(jobs)
    worker = Worker(
        await connect(),
        task_queue=task_queue(jobs),
        workflows=[RunWorkflow, BatchWorkflow, RecurringWorkflow],
        activities=[activities.advance, activities.enqueue],
        max_concurrent_activities=parallel,
        max_heartbeat_throttle_interval=timedelta(seconds=2),
        # Or each workflow would import tieout afresh.
        workflow_runner=SandboxedWorkflowRunner(SandboxRestrictions.default.with_passthrough_modules("tieout")),
    )
    log.info("Working on the queue %s, %d runs at a time.", task_queue(jobs), parallel)
    await worker.run()
