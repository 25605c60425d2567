"""Does the queued runs on this machine."""

import logging
import multiprocessing
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from time import monotonic

from tieout.api import Desk
from tieout.jobs import Jobs
from tieout.journal.queue import Job
from tieout.journal.store import Busy, StoreError
from tieout.threads import abandon, in_thread

log = logging.getLogger("tieout")

TICK = 0.1  # seconds between looks at the queue
SWEEP = 3  # and for runs whose process has died, or whose approval has expired


class Runner:
    """Any number of these, in any processes, can share a queue."""

    def __init__(self, jobs: Jobs, parallel: int) -> None:
        self._jobs, self._parallel = jobs, parallel
        self._active: set[str] = set()

    def work(self, pause: Callable[[float], bool]) -> None:
        """Until `pause`, which waits for so many seconds, returns True."""
        self._jobs.warm_up()
        queue, swept, wait = self._jobs.queue, float("-inf"), 0.0
        while not pause(wait):
            wait = TICK
            try:
                if monotonic() - swept > SWEEP:
                    swept = monotonic()
                    self._sweep()
                # One run a tick. Runs that start together stay in step: all want the CPU, and then all wait.
                for run in queue.owed("queued", limit=1) if len(self._active) < self._parallel else ():
                    if run not in self._active and queue.take(run):
                        self._active.add(run)
                        in_thread(partial(self._jobs.advance, run)).add_done_callback(partial(self._done, run))
                    elif run not in self._active:  # another process was quicker
                        wait = 0
            except StoreError as error:
                log.error("%s", error)
                wait = SWEEP

    def _sweep(self) -> None:
        queue = self._jobs.queue
        queue.requeue_expired()
        for run in queue.owed("running"):
            if run not in self._active and not self._jobs.is_at_work(run):
                queue.put_back(run)

    def _done(self, run: str, future: Future[Job]) -> None:
        self._active.discard(run)
        if (error := future.exception()) and not isinstance(error, Busy):
            log.error("Run %s stopped.", run, exc_info=error)


@contextmanager
def running(jobs: Jobs, parallel: int, processes: int = 1) -> Iterator[None]:
    """A runner in this process and in `processes - 1` more, as one Python process can use only one core.

    What is unfinished at the end is left as a crash would leave it, for the next start.
    """
    desk, stop, spawn = jobs.desk, threading.Event(), multiprocessing.get_context("spawn")
    own, *shares = [share for n in range(processes) if (share := len(range(n, parallel, processes)))]
    make = partial(Desk, desk.config.folder, model=desk.model, data=desk.data, as_of=desk.as_of, offline=desk.offline)

    def keep_alive(share: int) -> None:
        while not stop.is_set():
            child = spawn.Process(target=_child, args=(make, share), daemon=True)
            child.start()
            while not stop.wait(1) and child.is_alive():
                pass
            child.kill()
            child.join()

    threads = [threading.Thread(target=Runner(jobs, own).work, args=(stop.wait,), daemon=True)]
    threads += [threading.Thread(target=keep_alive, args=(share,), daemon=True) for share in shares]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def _child(make: Callable[[], Desk], parallel: int) -> None:
    def until_orphaned(seconds: float) -> bool:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join(seconds)
        return not parent.is_alive()

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    Runner(Jobs(make()), parallel).work(until_orphaned)
    abandon(0)
