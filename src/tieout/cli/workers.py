"""worker and schedule."""

import asyncio
import signal
from argparse import Namespace

from tieout import batches
from tieout.api import Desk
from tieout.cli.batch import desk_of, subjects
from tieout.cli.output import print_table
from tieout.cli.serve import log_to_stderr
from tieout.errors import UsageError, unknown
from tieout.jobs import Jobs
from tieout.server import users
from tieout.threads import abandon
from tieout.workers import schedules
from tieout.workers.client import address
from tieout.workers.worker import work


def worker(args: Namespace) -> int:
    jobs = Jobs(desk_of(args))
    address()
    log_to_stderr()
    jobs.warm_up()
    for each in (signal.SIGINT, signal.SIGTERM):  # another worker takes up whatever is unfinished
        signal.signal(each, lambda *_: abandon(0))
    asyncio.run(work(jobs, args.parallel))
    return 0


def add_schedule(args: Namespace) -> int:
    jobs = Jobs(desk_of(args))
    address()
    if args.user not in (names := [user.name for user in users.everyone()]):
        raise UsageError(unknown("user", args.user, names))
    order = {"crew": args.crew, "inputs": dict(args.input)}
    if named := subjects(args):
        asked = list(batches.submissions(args.request, named, **order).values())
    else:
        asked = [batches.submission(args.request, **order)]
    asyncio.run(
        schedules.add(jobs, args.name, args.cron, asked, user=args.user, zone=args.zone, parallel=args.parallel)
    )
    return 0


def list_schedules(args: Namespace) -> int:
    upcoming = asyncio.run(schedules.upcoming(Jobs(Desk(args.desk))))
    print_table(
        ("schedule", "next"), ((name, f"{at:%a %Y-%m-%d %H:%M} UTC" if at else "") for name, at in upcoming.items())
    )
    return 0


def remove_schedule(args: Namespace) -> int:
    asyncio.run(schedules.remove(Jobs(Desk(args.desk)), args.name))
    return 0
