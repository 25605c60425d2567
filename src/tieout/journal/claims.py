"""The right to work on a run. It is taken back when its holder dies, so no crash leaves a run locked."""

from pathlib import Path
from threading import Lock

import sqlalchemy as sa
from filelock import FileLock, Timeout


class FileClaims:
    """For one machine."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[str, FileLock] = {}

    def acquire(self, name: str) -> bool:
        lock = FileLock(self._folder / name, thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return False
        self._held[name] = lock
        return True

    def release(self, name: str) -> None:
        self._held.pop(name).release()


class AdvisoryClaims:
    """For many: PostgreSQL's advisory locks, all on one connection, since a connection for each run would be too many.

    If that connection breaks, two workers may hold one run. A position takes only one event, which stops the slower.
    """

    def __init__(self, engine: sa.Engine) -> None:
        self._engine, self._lock = engine, Lock()
        self._connection: sa.Connection | None = None
        self._held: set[str] = set()  # PostgreSQL would grant a connection its own lock again

    def acquire(self, name: str) -> bool:
        with self._lock:
            if name in self._held or not self._call("pg_try_advisory_lock", name):
                return False
            self._held.add(name)
            return True

    def release(self, name: str) -> None:
        with self._lock:
            self._held.remove(name)
            self._call("pg_advisory_unlock", name)

    def _call(self, function: str, name: str) -> bool:
        def call(db: sa.Connection, function: str, name: str) -> bool:
            return bool(db.scalar(sa.select(getattr(sa.func, function)(sa.func.hashtextextended(name, 0)))))

        if self._connection:
            try:
                return call(self._connection, function, name)
            except sa.exc.DBAPIError:  # the server was restarted, and the locks went with it
                self._connection.invalidate()
                self._connection.close()
                self._connection = None
        self._connection = self._engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        # So that the server notices within a minute when this machine loses power.
        self._connection.exec_driver_sql(
            "SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3"
        )
        for held in self._held:
            call(self._connection, "pg_try_advisory_lock", held)
        return call(self._connection, function, name)
