"""The journal's tables, and the migrations that bring an older store up to them."""

from collections.abc import Callable

import sqlalchemy as sa

from tieout.errors import RunError

metadata = sa.MetaData()
store_format = sa.Table("store_format", metadata, sa.Column("version", sa.Integer, nullable=False))
runs = sa.Table(
    "runs",
    metadata,
    sa.Column("id", sa.String(40), primary_key=True),
    sa.Column("started", sa.String(32), nullable=False, index=True),
    sa.Column("desk", sa.Text, nullable=False),
    sa.Column("user", sa.Text, nullable=False, server_default="", index=True),
    sa.Column("request", sa.Text, nullable=False),
    sa.Column("status", sa.String(16), nullable=False),
    sa.Column("tally", sa.Text, nullable=False, server_default="{}"),  # so that `stats` need not read every event
)
events = sa.Table(
    "events",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("run", sa.ForeignKey("runs.id"), nullable=False),
    sa.Column("position", sa.Text, nullable=False),
    sa.Column("kind", sa.String(16), nullable=False),
    sa.Column("time", sa.String(32), nullable=False),
    sa.Column("cost", sa.Float),
    sa.Column("hash", sa.String(64), nullable=False),
    sa.Column("data", sa.Text, nullable=False),
    sa.UniqueConstraint("run", "position"),
    sa.Index("events_by_time", "time", "cost"),
)
blobs = sa.Table(
    "blobs",
    metadata,
    sa.Column("hash", sa.String(64), primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)
jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("run", sa.String(40), primary_key=True),  # chosen before the run starts
    sa.Column("desk", sa.Text, nullable=False),
    sa.Column("user", sa.Text, nullable=False),
    sa.Column("key", sa.Text),
    sa.Column("submitted", sa.String(32), nullable=False),
    sa.Column("submission", sa.JSON, nullable=False),
    sa.Column("setup", sa.JSON, nullable=False),
    sa.Column("batch", sa.Boolean, nullable=False),
    sa.Column("state", sa.String(16), nullable=False, default="queued"),  # then running, then idle
    sa.Column("attempts", sa.Integer, nullable=False, default=0),
    sa.Column("cancelled", sa.Boolean, nullable=False, default=False),
    sa.Column("decision", sa.JSON),
    sa.Column("expires", sa.String(32), index=True),
    sa.Column("error", sa.Text),
    sa.UniqueConstraint("user", "desk", "key"),
    sa.Index("jobs_by_state", "desk", "state", "submitted"),
)
users = sa.Table(
    "users",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("token", sa.String(64), nullable=False, unique=True),  # its hash
    sa.Column("approver", sa.Boolean, nullable=False),
)
uploads = sa.Table(
    "uploads",
    metadata,
    sa.Column("user", sa.Text, primary_key=True),
    sa.Column("kind", sa.String(16), primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("added", sa.String(32), nullable=False),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("hash", sa.String(64), nullable=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
)
memories = sa.Table(
    "memories",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("desk", sa.Text, nullable=False),
    sa.Column("user", sa.Text, nullable=False),
    sa.Column("kind", sa.String(16), nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("time", sa.String(32), nullable=False),
    sa.Column("as_of", sa.String(10), nullable=False),
    sa.Column("run", sa.String(40), index=True),
    sa.Column("conversation", sa.Text),
    sa.Column("card", sa.Text, nullable=False, server_default="{}"),
    sa.Column("stamp", sa.String(64), nullable=False, server_default=""),
    sa.Index("memories_by_owner", "user", "desk", "kind", "conversation"),
)

# MIGRATIONS[0] turns format 1 into format 2, and so on. A new store is made in the newest format directly.
MIGRATIONS: list[Callable[[sa.Connection], None]] = []


def current_format() -> int:
    return len(MIGRATIONS) + 1


def upgrade(db: sa.Connection) -> None:
    """Call it in a transaction, so that a migration that fails leaves the store as it was."""
    if not sa.inspect(db).has_table(store_format.name):
        metadata.create_all(db)
        db.execute(store_format.insert().values(version=current_format()))
    version = db.execute(sa.select(store_format.c.version)).scalar_one()
    if version > current_format():
        raise RunError(f"The journal has format {version}, from a newer tieout. Upgrade tieout to open it.")
    for migrate in MIGRATIONS[version - 1 :]:
        migrate(db)
        db.execute(store_format.update().values(version=store_format.c.version + 1))
