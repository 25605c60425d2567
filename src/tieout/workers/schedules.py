"""A recurring report is a Temporal schedule."""

from collections.abc import Sequence
from datetime import datetime

from temporalio.client import Schedule, ScheduleActionStartWorkflow, ScheduleAlreadyRunningError, ScheduleSpec
from temporalio.service import RPCError, RPCStatusCode

from tieout.errors import RunError, UsageError
from tieout.jobs import Jobs, Setup, Submission
from tieout.workers.client import connect, task_queue
from tieout.workers.workflows import Recurring, RecurringWorkflow


async def add(
    jobs: Jobs, name: str, cron: str, submissions: Sequence[Submission], *, user: str, zone: str, parallel: int
) -> None:
    setup = Setup.of(jobs.desk)
    for submission in submissions:
        jobs.check(submission, setup)
    asked = [each.stored() for each in submissions]
    recurring = Recurring(asked, setup.model_dump(mode="json"), user, parallel)
    action = ScheduleActionStartWorkflow(
        RecurringWorkflow.run, recurring, id=_id(jobs, name), task_queue=task_queue(jobs)
    )
    schedule = Schedule(action, ScheduleSpec(cron_expressions=[cron], time_zone_name=zone))
    try:
        await (await connect()).create_schedule(_id(jobs, name), schedule)
    except ScheduleAlreadyRunningError:
        raise UsageError(f"There is already a schedule '{name}'. Remove it first.") from None
    except RPCError as error:
        raise _refusal(error) from error


async def remove(jobs: Jobs, name: str) -> None:
    try:
        await (await connect()).get_schedule_handle(_id(jobs, name)).delete()
    except RPCError as error:
        if error.status == RPCStatusCode.NOT_FOUND:
            raise UsageError(f"There is no schedule '{name}'.") from None
        raise _refusal(error) from error


async def upcoming(jobs: Jobs) -> dict[str, datetime | None]:
    """When each of the desk's schedules fires next."""
    prefix = _id(jobs, "")
    try:
        return {
            each.id.removeprefix(prefix): next(iter(each.info.next_action_times), None) if each.info else None
            async for each in await (await connect()).list_schedules()
            if each.id.startswith(prefix)
        }
    except RPCError as error:
        raise _refusal(error) from error


def _id(jobs: Jobs, name: str) -> str:
    return f"{task_queue(jobs)}:{name}"


def _refusal(error: RPCError) -> UsageError | RunError:
    return (UsageError if error.status == RPCStatusCode.INVALID_ARGUMENT else RunError)(f"Temporal says: {error}")
