"""Work on a thread of its own."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from threading import Thread
from typing import NoReturn, TypeVar

T = TypeVar("T")


def in_thread(work: Callable[[], T]) -> Future[T]:
    """A shared pool would queue work that only waits on a model, and would outlive Ctrl-C."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def target() -> None:
        try:
            future.set_result(work())
        except BaseException as error:  # noqa: BLE001 - raised again by whoever waits
            future.set_exception(error)

    Thread(target=copy_context().run, args=(target,), daemon=True).start()
    return future


def abandon(code: int) -> NoReturn:
    """Exit and leave the runs at work as a crash would, to be resumed. A slow exit would record them as failed."""
    sys.stdout.flush()
    os._exit(code)
