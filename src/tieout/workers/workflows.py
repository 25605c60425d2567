"""The workflows. They only schedule: a run's logic and state are in the activity and the journal."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from temporalio import workflow
from temporalio.common import RetryPolicy
from temporalio.exceptions import ChildWorkflowError, WorkflowAlreadyStartedError

HEARTBEAT_TIMEOUT = timedelta(seconds=10)  # how long a dead worker goes unnoticed
_RETRY = RetryPolicy(maximum_interval=timedelta(seconds=10), non_retryable_error_types=["UsageError"])


@dataclass
class Standing:
    status: str
    waits: float | None  # seconds until its approval expires


@dataclass
class Fanout:
    runs: list[str]
    parallel: int


@dataclass
class Recurring:
    submissions: list[dict[str, Any]]
    setup: dict[str, Any]
    user: str
    parallel: int


def workflow_id(run: str) -> str:
    return f"tieout-run-{run}"


@workflow.defn
class RunWorkflow:
    def __init__(self) -> None:
        self._is_owed = False

    @workflow.signal
    def wake(self) -> None:
        """The run has been approved, rejected, cancelled or resumed. The journal's queue says which, and by whom."""
        self._is_owed = True

    @workflow.run
    async def run(self, run: str, awaits_approval: bool) -> str:
        while True:
            self._is_owed = False
            standing: Standing = await workflow.execute_activity(
                "advance",
                run,
                result_type=Standing,
                start_to_close_timeout=timedelta(days=1),
                heartbeat_timeout=HEARTBEAT_TIMEOUT,
                retry_policy=_RETRY,
            )
            if self._is_owed:
                continue
            if standing.waits is None or not awaits_approval:
                return standing.status
            with suppress(TimeoutError):
                await workflow.wait_condition(lambda: self._is_owed, timeout=standing.waits)


@workflow.defn
class BatchWorkflow:
    @workflow.run
    async def run(self, batch: Fanout) -> list[str]:
        """Why any runs could not be made. One that waits for approval gives up its place until it is decided."""
        places = asyncio.Semaphore(batch.parallel)

        faults = []

        async def one(run: str) -> None:
            async with places:
                try:
                    await workflow.execute_child_workflow(RunWorkflow.run, args=[run, False], id=workflow_id(run))
                except WorkflowAlreadyStartedError:
                    pass
                except ChildWorkflowError as error:
                    faults.append(str(getattr(error.cause, "cause", None) or error.cause))

        await asyncio.gather(*map(one, batch.runs))
        return faults


@workflow.defn
class RecurringWorkflow:
    @workflow.run
    async def run(self, recurring: Recurring) -> None:
        runs = await workflow.execute_activity(
            "enqueue", recurring, start_to_close_timeout=timedelta(minutes=10), retry_policy=_RETRY
        )
        await BatchWorkflow().run(Fanout(runs, recurring.parallel))
