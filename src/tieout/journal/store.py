"""The tables that hold runs, their events and the data that they froze."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from threading import Lock
from typing import Any

import sqlalchemy as sa
from filelock import FileLock
from pydantic import BaseModel

from tieout.errors import RunError, UsageError
from tieout.evidence import content_hash
from tieout.settings import home

_metadata = sa.MetaData()
runs = sa.Table(
    "runs",
    _metadata,
    sa.Column("id", sa.String(40), primary_key=True),
    sa.Column("started", sa.String(32), nullable=False, index=True),
    sa.Column("desk", sa.Text, nullable=False),
    sa.Column("request", sa.Text, nullable=False),
    sa.Column("status", sa.String(16), nullable=False),
)
events = sa.Table(
    "events",
    _metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("run", sa.ForeignKey("runs.id"), nullable=False),
    sa.Column("position", sa.Text, nullable=False),
    sa.Column("kind", sa.String(16), nullable=False),
    sa.Column("time", sa.String(32), nullable=False),
    sa.Column("data", sa.Text, nullable=False),
    sa.Column("hash", sa.String(64), nullable=False),
    sa.UniqueConstraint("run", "position"),
)
blobs = sa.Table(
    "blobs",
    _metadata,
    sa.Column("hash", sa.String(64), primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)


class RunEntry(BaseModel):
    id: str
    started: datetime
    desk: str
    request: str
    status: str


class Event(BaseModel):
    """`position` says where in the run it happened: the task, then the attempt, turn and call."""

    run: str
    position: str
    kind: str
    time: datetime
    data: dict[str, Any]

    @property
    def task(self) -> str:
        return self.position.partition("/")[0]


class Store:
    def __init__(self) -> None:
        self._path = home() / "journal.db"

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        try:
            engine, lock = _open(str(self._path))
            # SQLite lets one writer in at a time, and its own queue is a slow sleep-and-retry.
            with lock, engine.begin() as connection:
                yield connection
        except sa.exc.DBAPIError as error:
            raise RunError(f"The journal at {self._path} cannot be used: {error.orig}.") from error

    def create(self, run: str, desk: str, request: str) -> None:
        with self._transaction() as db:
            db.execute(runs.insert().values(id=run, started=_now(), desk=desk, request=request, status="running"))

    def set_status(self, run: str, status: str) -> None:
        with self._transaction() as db:
            db.execute(runs.update().where(runs.c.id == run).values(status=status))

    def recent(self, limit: int) -> list[RunEntry]:
        with self._transaction() as db:
            rows = db.execute(runs.select().order_by(runs.c.started.desc()).limit(limit))
            return [RunEntry(**row) for row in rows.mappings()]

    def find(self, name: str) -> RunEntry:
        """A run by its id, the start of its id, or "last"."""
        query = runs.select().order_by(runs.c.started.desc())
        query = query.limit(1) if name == "last" else query.where(runs.c.id.startswith(name, autoescape=True)).limit(2)
        with self._transaction() as db:
            found = [RunEntry(**row) for row in db.execute(query).mappings()]
        if len(found) != 1:
            raise UsageError(
                f"{'Several runs match' if found else 'No run matches'} '{name}'. `tieout runs` lists them."
            )
        return found[0]

    def append(self, run: str, position: str, kind: str, data: str, frozen: Mapping[str, str]) -> Event:
        row = {"run": run, "position": position, "kind": kind, "time": _now(), "data": data}
        packed = {digest: zlib.compress(text.encode(), 1) for digest, text in frozen.items()}
        with self._transaction() as db:
            db.execute(events.insert().values(**row, hash=content_hash(data)))
            for digest, blob in packed.items():
                db.execute(blobs.insert().prefix_with("OR IGNORE").values(hash=digest, data=blob))
        return Event.model_validate(row | {"data": json.loads(data)})

    def events(self, run: str) -> list[Event]:
        with self._transaction() as db:
            rows = db.execute(events.select().where(events.c.run == run).order_by(events.c.id)).mappings().all()
        for row in rows:
            if content_hash(row["data"]) != row["hash"]:
                raise RunError(f"The journal of run {run} does not match its hash at {row['position']}.")
        return [Event.model_validate({**row, "data": json.loads(row["data"])}) for row in rows]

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


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


@cache
def _open(path: str) -> tuple[sa.Engine, Lock]:
    engine = sa.create_engine(sa.URL.create("sqlite", database=path), connect_args={"timeout": 60})
    with FileLock(f"{path}.lock"), engine.begin() as db:
        db.exec_driver_sql("PRAGMA journal_mode=WAL")
        _metadata.create_all(db)
    return engine, Lock()
