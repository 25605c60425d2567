"""The database that holds runs, their events and the data that they froze."""

import json
import os
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from functools import cache
from importlib import import_module
from pathlib import Path
from threading import Lock
from time import monotonic, sleep
from typing import NamedTuple, TypeVar

import sqlalchemy as sa

from tieout.errors import RunError, UsageError
from tieout.evidence import content_hash
from tieout.journal.claims import AdvisoryClaims, FileClaims
from tieout.journal.records import Data, Event, RunEntry, Tally
from tieout.journal.schema import blobs, events, runs, upgrade
from tieout.settings import home

T = TypeVar("T")
Write = Callable[[sa.Connection], None]


class StoreError(RunError):
    """The disk is full, or the database is damaged."""


class Busy(RunError):
    """Another process has the run."""


class Store:
    """SQLite in the home folder, or the PostgreSQL database that TIEOUT_DATABASE names."""

    def __init__(self) -> None:
        self.folder = home()
        self._place: str | Path = os.environ.get("TIEOUT_DATABASE") or self.folder / "journal.db"

    @contextmanager
    def _opened(self) -> Iterator["_Database"]:
        try:
            yield _open(self._place)
        except (sa.exc.DBAPIError, OSError) as error:
            cause = getattr(error, "orig", error)
            if isinstance(self._place, str):  # the URL may hold a password
                raise StoreError(f"The journal in TIEOUT_DATABASE cannot be used: {cause}") from error
            raise StoreError(
                f"The journal at {self._place} cannot be used: {cause}. If the disk is full, free some space and "
                "resume the run. If the file is damaged, move it aside: each finished run also has a copy in "
                f"{self.folder / 'runs'}."
            ) from error

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        # SQLite lets one writer in at a time, and its own queue is a slow sleep-and-retry. On PostgreSQL, taking
        # turns keeps a run's events in the order of their ids.
        with self._opened() as database, database.turn, database.engine.begin() as connection:
            yield connection

    def write(self, change: Callable[[sa.Connection], T]) -> T:
        """Returns once it is on disk. Changes that queue up share a commit, since the disk's flush is the slow part."""
        results: list[T] = []

        def mine(db: sa.Connection) -> None:
            results.append(change(db))

        with self._opened() as database:
            database.unwritten[mine] = None
            with database.turn:
                if mine in database.unwritten:
                    together: list[Write] = list(database.unwritten)
                    del database.unwritten[mine]
                    try:
                        _commit(database.engine, together)
                    except sa.exc.StatementError:  # perhaps another's fault, which that one then finds for itself
                        together = [mine]
                        _commit(database.engine, together)
                    for each in together:
                        database.unwritten.pop(each, None)
        return results[-1]

    def insert_new(self, table: sa.Table) -> sa.Insert:
        """An insert that leaves an existing row as it is."""
        dialect = "postgresql" if isinstance(self._place, str) else "sqlite"
        insert: sa.Insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table).on_conflict_do_nothing()
        return insert

    @contextmanager
    def claim(self, run: str, patience: float = 0.3) -> Iterator[None]:
        """The right to work on a run. It takes some patience, as `is_claimed` holds that right for an instant."""
        deadline = monotonic() + patience
        with self._opened() as database:
            while not database.claims.acquire(run):
                if monotonic() >= deadline:
                    raise Busy(f"Run {run} is being run by another process.")
                sleep(0.02)
        try:
            yield
        finally:
            with self._opened():
                database.claims.release(run)

    def is_claimed(self, run: str) -> bool:
        try:
            with self.claim(run, 0):
                return False
        except Busy:
            return True

    def settle(self, run: str, status: str, tally: Tally) -> None:
        change = runs.update().where(runs.c.id == run).values(status=status, tally=tally.model_dump_json())
        self.write(lambda db: db.execute(change).rowcount)

    def recent(
        self, limit: int | None = None, since: datetime | None = None, user: str | None = None
    ) -> list[RunEntry]:
        query = runs.select().order_by(runs.c.started.desc()).limit(limit)
        query = query if user is None else query.where(runs.c.user == user)
        return self._entries(query.where(runs.c.started >= stamp(since)) if since else query)

    def find(self, name: str) -> RunEntry:
        """A run by its id, the start of its id, or "last"."""
        found = self.recent(1) if name == "last" else self._entries(runs.select().where(runs.c.id == name))
        found = found or self._entries(runs.select().where(runs.c.id.startswith(name, autoescape=True)).limit(2))
        if len(found) != 1:
            raise UsageError(f"{'Several runs match' if found else 'No run matches'} '{name}'. See `tieout runs`.")
        return found[0]

    def _entries(self, query: sa.Select[*tuple[object, ...]]) -> list[RunEntry]:
        with self.transaction() as db:
            rows = db.execute(query).mappings().all()
        entries = [RunEntry.model_validate({**row, "tally": json.loads(row["tally"])}) for row in rows]
        for entry in entries:
            if entry.status == "running" and not self.is_claimed(entry.id):
                entry.status = "interrupted"
        return entries

    def append(self, run: str, position: str, kind: str, text: str, frozen: Mapping[str, str]) -> Event:
        """A run's first event also makes its row, so that no crash leaves one without the other."""
        row = {
            "run": run,
            "position": position,
            "kind": kind,
            "time": stamp(),
            "data": text,
            "hash": content_hash(text),
        }
        event = Event.verified(row)
        packed = [{"hash": digest, "data": zlib.compress(data.encode(), 1)} for digest, data in frozen.items()]

        def write(db: sa.Connection) -> None:
            if kind == "start":
                desk, request = event.data["desk"], event.data["order"]["request"].replace("\0", "")
                about = {"desk": desk["id"], "user": desk.get("user", ""), "request": request}
                db.execute(runs.insert().values(id=run, started=row["time"], status="running", **about))
            db.execute(events.insert(), row | {"cost": event.data["reply"]["cost"] if kind == "model" else None})
            if packed:
                db.execute(self.insert_new(blobs), packed)

        self.write(write)
        return event

    def rows(self, run: str, skip: int = 0, kind: str | None = None) -> list[Data]:
        columns = [column for column in events.c if column.name not in ("id", "cost")]
        query = sa.select(*columns).where(events.c.run == run).order_by(events.c.id).offset(skip)
        with self.transaction() as db:
            return [dict(row) for row in db.execute(query.where(events.c.kind == kind) if kind else query).mappings()]

    def events(self, run: str, skip: int = 0, kind: str | None = None) -> list[Event]:
        return [Event.verified(row) for row in self.rows(run, skip, kind)]

    def frozen(self, digest: str) -> str:
        with self.transaction() as db:
            blob = db.execute(sa.select(blobs.c.data).where(blobs.c.hash == digest)).scalar()
        try:
            text = zlib.decompress(blob or b"").decode()
        except (zlib.error, UnicodeDecodeError) as error:
            raise RunError(f"The frozen data {digest[:12]} is missing or damaged.") from error
        if content_hash(text) != digest:
            raise RunError(f"The frozen data {digest[:12]} does not match its hash.")
        return text

    def cost_since(self, moment: datetime) -> float:
        with self.transaction() as db:
            return (
                db.execute(sa.select(sa.func.sum(events.c.cost)).where(events.c.time >= stamp(moment))).scalar() or 0.0
            )


def stamp(moment: datetime | None = None) -> str:
    return (moment or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="microseconds")


class _Database(NamedTuple):
    engine: sa.Engine
    turn: AbstractContextManager[object]
    claims: FileClaims | AdvisoryClaims
    unwritten: dict[Write, None]  # in the order of their coming


def _commit(engine: sa.Engine, writes: list[Write]) -> None:
    with engine.begin() as db:
        for write in writes:
            write(db)


_opening = Lock()


def _open(place: str | Path) -> _Database:
    with _opening:
        return _connect(place)


@cache
def _connect(place: str | Path) -> _Database:
    claims: FileClaims | AdvisoryClaims
    if isinstance(place, Path):
        # Not WAL: on a full disk it cannot make its index file, and so cannot even be read.
        engine = sa.create_engine(sa.URL.create("sqlite", database=str(place)), connect_args={"timeout": 60})
        claims, alone = FileClaims(place.parent / "locks"), "BEGIN IMMEDIATE"  # or DDL runs outside any transaction
    else:
        engine = _postgresql(place)
        claims, alone = AdvisoryClaims(engine), "SELECT pg_advisory_xact_lock(0)"
    with engine.begin() as db:
        db.exec_driver_sql(alone)
        upgrade(db)
    return _Database(engine, Lock(), claims, {})


def _postgresql(url: str) -> sa.Engine:
    try:
        parsed = sa.make_url(url)
        if parsed.get_backend_name() in ("postgres", "postgresql"):
            address = parsed.set(drivername="postgresql+psycopg")
            return sa.create_engine(address, pool_pre_ping=True, connect_args={"connect_timeout": 10})
    except (sa.exc.ArgumentError, ValueError):
        pass
    except ModuleNotFoundError:
        raise UsageError("PostgreSQL needs the `workers` extra. In the clone: pip install '.[workers]'") from None
    raise UsageError("TIEOUT_DATABASE must be a URL such as postgresql://USER:PASSWORD@HOST/DATABASE.")
