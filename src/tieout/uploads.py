"""A user's own documents and price files. They live in the database, and each machine keeps a copy to read."""

import re
import shutil
from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import sqlalchemy as sa
from filelock import FileLock
from pydantic import BaseModel

from tieout.errors import DataError, UsageError
from tieout.evidence import content_hash
from tieout.journal import Store
from tieout.journal.schema import uploads
from tieout.journal.store import stamp
from tieout.knowledge import KnowledgeBase, readers
from tieout.market.files import Files
from tieout.market.tables import SHEETS, TEXT
from tieout.settings import home

Kind = Literal["documents", "prices"]
NAME = r"^[\w^][\w^ .,&()（）'’–—=+-]{0,99}$"
MAX_FILES = 500  # for each user
MAX_TOTAL = 2_000_000_000


class Upload(BaseModel, frozen=True):
    kind: Kind
    name: str
    size: int
    added: datetime
    hash: str


class Uploads:
    def __init__(self, user: str) -> None:
        self._user, self._store, self._own = user, Store(), uploads.c.user == user
        self._folder = home() / "uploads" / content_hash(user)[:16]

    def listed(self, kind: Kind | None = None) -> list[Upload]:
        if not self._user:
            return []
        query = sa.select(*(uploads.c[name] for name in Upload.model_fields)).where(self._own).order_by(uploads.c.name)
        with self._store.transaction() as db:
            return [Upload(**row) for row in db.execute(query).mappings() if kind in (None, row["kind"])]

    def add(self, kind: Kind, name: str, data: bytes) -> Upload:
        """In place of any file of that name. One that cannot be read is refused now, and not in some later run."""
        others = [upload for upload in self.listed() if (upload.kind, upload.name) != (kind, name)]
        if len(others) >= MAX_FILES or len(data) + sum(upload.size for upload in others) > MAX_TOTAL:
            raise UsageError(f"A user can keep {MAX_FILES} files, of {MAX_TOTAL // 10**9} GB in all. Remove some.")
        _require_readable(kind, name, data)
        row = {"kind": kind, "name": name, "size": len(data), "added": stamp(), "hash": sha256(data).hexdigest()}
        with self._store.transaction() as db:
            db.execute(uploads.delete().where(self._one(kind, name)))
            db.execute(uploads.insert(), row | {"user": self._user, "data": data})
        return Upload.model_validate(row)

    def read(self, kind: Kind, name: str) -> bytes | None:
        with self._store.transaction() as db:
            data: bytes | None = db.scalar(sa.select(uploads.c.data).where(self._one(kind, name)))
        return data

    def remove(self, kind: Kind, name: str) -> bool:
        with self._store.transaction() as db:
            removed = db.execute(uploads.delete().where(self._one(kind, name))).rowcount
        self.paths(kind)
        return bool(removed)

    def paths(self, kind: Kind) -> list[Path]:
        """This machine's copies, brought up to date."""
        folder = self._folder / kind
        if not (folder.exists() or self.listed(kind)):
            return []
        with FileLock(self._folder / "lock"):
            wanted = {folder / content_hash(u.name + u.hash)[:16] / u.name: u for u in self.listed(kind)}
            for stale in set(folder.glob("*")) - {path.parent for path in wanted}:
                shutil.rmtree(stale)
            for path, upload in wanted.items():
                if not path.exists():
                    path.parent.mkdir(parents=True, exist_ok=True)
                    (partial := path.with_name(".part")).write_bytes(self.read(kind, upload.name) or b"")
                    partial.replace(path)
        return list(wanted)

    def by_name(self) -> dict[str, Path]:
        return {path.name: path for path in (*self.paths("prices"), *self.paths("documents"))}

    def prices(self) -> list[tuple[str, Path]]:
        """As a desk's `data`. Given with its symbol, the user's file comes before the desk's for that symbol."""
        found = [(Files([path]).listings(), path) for path in self.paths("prices")]
        return [(listed[0].symbol if len(listed) == 1 else "", path) for listed, path in found]

    def knowledge(self, shared: KnowledgeBase) -> KnowledgeBase:
        """The desk's documents and the user's, in a knowledge base that nobody else's run opens."""
        if not (self._folder / "documents").exists() and not self.listed("documents"):
            return shared
        own, folders = _knowledge(shared, self._user), [Path(folder).resolve() for folder in shared.folders]

        def added(base: KnowledgeBase) -> set[Path]:
            paths = (Path(document.path) for document in base.documents())
            return {path for path in paths if not any(map(path.is_relative_to, folders))}

        with FileLock(self._folder / "indexing"):
            mine, held = set(self.paths("documents")), added(own)
            desks = {Path(document.path): document for document in shared.documents()}
            for path in held - mine - desks.keys():
                own.remove(str(path))
            own.add(sorted(mine - held))
            for path in added(shared) - held:  # as the desk knows them, with any corrections
                known = desks[path].model_dump(include={"company", "ticker", "form", "year", "quarter", "published"})
                own.add(path, **{name: value for name, value in known.items() if value})
        return own

    def _one(self, kind: Kind, name: str) -> sa.ColumnElement[bool]:
        return self._own & (uploads.c.kind == kind) & (uploads.c.name == name)


@lru_cache(maxsize=64)
def _knowledge(shared: KnowledgeBase, user: str) -> KnowledgeBase:
    return KnowledgeBase(f"{shared.desk_id}@{user}", shared.folders, embedder=shared.embedder)


def _require_readable(kind: Kind, name: str, data: bytes) -> None:
    suffixes = list(readers.SUFFIXES) if kind == "documents" else [*TEXT, *SHEETS, ".json"]
    if not re.fullmatch(NAME, name) or len(name.encode()) > 240:
        raise UsageError("A file's name can have 100 letters, digits, spaces and .,&()=+-^_ and no folder.")
    if Path(name).suffix.lower() not in suffixes:
        raise UsageError(f"{name}: the name must end in one of {', '.join(suffixes)}.")
    with TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_bytes(data)
        if kind == "prices":
            for problem in Files([path]).problems():
                raise UsageError(problem)
            return
        try:
            readers.read(path, readers.load(path))
        except DataError as error:
            raise UsageError(f"{name}: {error}.") from None
