"""The database that holds runs, their events and the data that they froze."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from threading import Lock

import sqlalchemy as sa
from filelock import FileLock, Timeout

from tieout.errors import RunError, UsageError
from tieout.evidence import content_hash
from tieout.journal.records import Data, Event, RunEntry, Tally
from tieout.journal.schema import blobs, events, runs, upgrade
from tieout.settings import home


class StoreError(RunError):
    """The disk is full, or the database is damaged."""


class Store:
    def __init__(self) -> None:
        self.folder = home()

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        path = self.folder / "journal.db"
        try:
            engine, lock = _open(path)
            # SQLite lets one writer in at a time, and its own queue is a slow sleep-and-retry.
            with lock, engine.begin() as connection:
                yield connection
        except (sa.exc.DBAPIError, OSError) as error:
            cause = getattr(error, "orig", error)
            raise StoreError(
                f"The journal at {path} cannot be used: {cause}. If the disk is full, free some space and resume the "
                "run. If the file is damaged, move it aside: each finished run also has a copy in "
                f"{self.folder / 'runs'}."
            ) from error

    @contextmanager
    def claim(self, run: str) -> Iterator[None]:
        """The right to work on a run. The system takes it back if the process dies."""
        lock = self._lock(run)
        try:
            lock.acquire(timeout=0.3)  # `runs` holds it for an instant, to see whether anyone else does
        except Timeout:
            raise RunError(f"Run {run} is being run by another process.") from None
        try:
            yield
        finally:
            lock.release()

    def _lock(self, run: str) -> FileLock:
        return FileLock(self.folder / "locks" / run, thread_local=False)

    def settle(self, run: str, status: str, tally: Tally) -> None:
        with self._transaction() as db:
            db.execute(runs.update().where(runs.c.id == run).values(status=status, tally=tally.model_dump_json()))

    def recent(self, limit: int | None = None, since: datetime | None = None) -> list[RunEntry]:
        query = runs.select().order_by(runs.c.started.desc()).limit(limit)
        return self._entries(query.where(runs.c.started >= _stamp(since)) if since else query)

    def find(self, name: str) -> RunEntry:
        """A run by its id, the start of its id, or "last"."""
        matching = runs.select().where(runs.c.id >= name, runs.c.id < name + "~").limit(2)
        found = self.recent(1) if name == "last" else self._entries(matching)
        if len(found) != 1:
            raise UsageError(f"{'Several runs match' if found else 'No run matches'} '{name}'. See `tieout runs`.")
        return found[0]

    def _entries(self, query: sa.Select[*tuple[object, ...]]) -> list[RunEntry]:
        with self._transaction() as db:
            rows = db.execute(query).mappings().all()
        entries = [RunEntry.model_validate({**row, "tally": json.loads(row["tally"])}) for row in rows]
        for entry in (entry for entry in entries if entry.status == "running"):
            try:
                with self._lock(entry.id).acquire(blocking=False):
                    entry.status = "interrupted"
            except Timeout:
                continue
        return entries

    def append(self, run: str, position: str, kind: str, text: str, frozen: Mapping[str, str]) -> Event:
        """A run's first event also makes its row, so that no crash leaves one without the other."""
        row = {
            "run": run,
            "position": position,
            "kind": kind,
            "time": _stamp(),
            "data": text,
            "hash": content_hash(text),
        }
        event = Event.verified(row)
        packed = [{"hash": digest, "data": zlib.compress(data.encode(), 1)} for digest, data in frozen.items()]
        with self._transaction() as db:
            if kind == "start":
                about = {"desk": event.data["desk"]["id"], "request": event.data["order"]["request"]}
                db.execute(runs.insert().values(id=run, started=row["time"], status="running", **about))
            db.execute(events.insert(), row | {"cost": event.data["reply"]["cost"] if kind == "model" else None})
            if packed:
                db.execute(blobs.insert().prefix_with("OR IGNORE"), packed)
        return event

    def rows(self, run: str) -> list[Data]:
        columns = [column for column in events.c if column.name not in ("id", "cost")]
        with self._transaction() as db:
            return [
                dict(r)
                for r in db.execute(sa.select(*columns).where(events.c.run == run).order_by(events.c.id)).mappings()
            ]

    def events(self, run: str) -> list[Event]:
        return [Event.verified(row) for row in self.rows(run)]

    def frozen(self, digest: str) -> str:
        with self._transaction() as db:
            blob = db.execute(sa.select(blobs.c.data).where(blobs.c.hash == digest)).scalar()
        try:
            text = zlib.decompress(blob or b"").decode()
        except (zlib.error, UnicodeDecodeError) as error:
            raise RunError(f"The frozen data {digest[:12]} is missing or damaged.") from error
        if content_hash(text) != digest:
            raise RunError(f"The frozen data {digest[:12]} does not match its hash.")
        return text

    def cost_since(self, moment: datetime) -> float:
        with self._transaction() as db:
            return (
                db.execute(sa.select(sa.func.sum(events.c.cost)).where(events.c.time >= _stamp(moment))).scalar() or 0.0
            )


def _stamp(moment: datetime | None = None) -> str:
    return (moment or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="microseconds")


_opening = Lock()


def _open(path: Path) -> tuple[sa.Engine, Lock]:
    with _opening:
        return _connect(path)


@cache
def _connect(path: Path) -> tuple[sa.Engine, Lock]:
    # Not WAL: on a full disk it cannot make its index file, and so cannot even be read.
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)), connect_args={"timeout": 60})
    with engine.begin() as db:
        db.exec_driver_sql("BEGIN IMMEDIATE")  # the driver would run DDL outside any transaction
        upgrade(db)
    return engine, Lock()
