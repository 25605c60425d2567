"""Handing runs, batches and schedules to Temporal."""

import asyncio
import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from queue import Empty, SimpleQueue
from time import monotonic

from temporalio.client import Client, WorkflowExecutionStatus
from temporalio.common import WorkflowIDConflictPolicy
from temporalio.service import RPCError

from tieout.errors import RunError, UsageError
from tieout.evidence import content_hash
from tieout.jobs import Jobs
from tieout.journal.store import StoreError
from tieout.workers.workflows import BatchWorkflow, Fanout, RunWorkflow, workflow_id

log = logging.getLogger("tieout")

SWEEP_SECONDS = 30
RPC_TIMEOUT = timedelta(seconds=10)


class Unreachable(RunError):
    pass


def address() -> str:
    if not (os.environ.get("TIEOUT_TEMPORAL") and os.environ.get("TIEOUT_DATABASE")):
        raise UsageError("Workers need TIEOUT_TEMPORAL (HOST:PORT) and TIEOUT_DATABASE (a PostgreSQL URL).")
    return os.environ["TIEOUT_TEMPORAL"]


async def connect() -> Client:
    """An API key also switches TLS on."""
    namespace, key = os.environ.get("TIEOUT_TEMPORAL_NAMESPACE") or "default", os.environ.get("TIEOUT_TEMPORAL_KEY")
    try:
        return await Client.connect(address(), namespace=namespace, api_key=key or None)
    except (RuntimeError, ValueError) as error:
        raise Unreachable(f"Temporal does not answer at {address()}. Check TIEOUT_TEMPORAL.") from error


def task_queue(jobs: Jobs) -> str:
    return f"tieout-{jobs.desk.config.settings.id}"


@contextmanager
def handing_over(jobs: Jobs) -> Iterator[Callable[[str], None]]:
    """Gives the service its `wake`. A run is in the queue first, so it is not lost while Temporal is down."""
    address()
    owed, stop = SimpleQueue[str](), threading.Event()
    for run in jobs.queue.owed():
        owed.put(run)

    async def hand_over() -> None:
        client, swept = None, 0.0
        while not stop.is_set():
            if monotonic() - swept > SWEEP_SECONDS:  # a batch's or a schedule's run has no workflow that waits with it
                swept = monotonic()
                with suppress(StoreError):
                    for lapsed in jobs.queue.requeue_expired():
                        owed.put(lapsed)
            try:
                run = owed.get(timeout=0.2)  # nothing else runs on this thread's loop
                client = client or await connect()
                await client.start_workflow(
                    RunWorkflow.run,
                    args=[run, True],
                    id=workflow_id(run),
                    task_queue=task_queue(jobs),
                    start_signal="wake",
                    rpc_timeout=RPC_TIMEOUT,
                )
            except Empty:
                continue
            except (Unreachable, RPCError) as error:
                log.warning("Run %s is not handed over yet: %s", run, error)
                owed.put(run)
                stop.wait(1)

    thread = threading.Thread(target=asyncio.run, args=(hand_over(),), daemon=True)
    thread.start()
    try:
        yield owed.put
    finally:
        stop.set()
        thread.join(RPC_TIMEOUT.seconds)


def on_workers(jobs: Jobs, batch: str, runs: list[str], parallel: int, on_stop: Callable[[str], None]) -> None:
    """A batch's driver. The batch goes on without its caller, and a second call finds it again."""

    async def drive() -> None:
        client, left = await connect(), set(runs)
        while left:
            try:
                handle = await client.start_workflow(
                    BatchWorkflow.run,
                    Fanout([run for run in runs if run in left], parallel),
                    id=name,
                    task_queue=task_queue(jobs),
                    id_conflict_policy=WorkflowIDConflictPolicy.USE_EXISTING,
                    rpc_timeout=RPC_TIMEOUT,
                )
                status: WorkflowExecutionStatus | None = WorkflowExecutionStatus.RUNNING
                while left and status == WorkflowExecutionStatus.RUNNING:
                    await asyncio.sleep(0.5)
                    status = (await handle.describe(rpc_timeout=RPC_TIMEOUT)).status
                    for run in left - jobs.queue.still_owed(left):
                        left.remove(run)
                        on_stop(run)
                if left and status != WorkflowExecutionStatus.COMPLETED:
                    raise RunError("The batch was stopped in Temporal. The same command goes on with it.")
                if left and (faults := await handle.result()):
                    raise RunError(f"A worker could not make a run: {faults[0]}")
            except RPCError as error:
                log.warning("Temporal does not answer: %s", error)
                await asyncio.sleep(2)

    name = f"tieout-batch-{content_hash(batch)[:16]}"
    asyncio.run(drive())
