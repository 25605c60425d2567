"""One run as one file: its events and all the data that they froze."""

import gzip
import zlib
from functools import cached_property
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from tieout.errors import RunError, UsageError
from tieout.evidence import content_hash
from tieout.journal.records import Data, Event
from tieout.journal.store import Store, StoreError

FORMAT = 1
SUFFIX = ".tieout"
MAX_BYTES = 500_000_000  # unpacked


class Archive(BaseModel):
    format: int
    rows: list[dict[str, str]]
    frozen: dict[str, str]

    @classmethod
    def of(cls, store: Store, run: str) -> Self:
        archive = cls(format=FORMAT, rows=store.rows(run), frozen={})
        archive.frozen = {digest: store.frozen(digest) for event in archive.events for digest in event.frozen}
        return archive

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with gzip.open(path) as file:
                archive = cls.model_validate_json(file.read(MAX_BYTES))
            kinds = [event.kind for event in archive.events]
        except (OSError, EOFError, zlib.error, ValidationError, KeyError):
            raise RunError(
                f"{path} is not an exported run, is damaged, or is over {MAX_BYTES:,} bytes unpacked."
            ) from None
        if archive.format > FORMAT:
            raise RunError(f"{path} has format {archive.format}, from a newer tieout. Upgrade tieout to open it.")
        if kinds[:1] != ["start"]:
            raise RunError(f"{path} holds no run.")
        for digest in (digest for event in archive.events for digest in event.frozen):
            if digest not in archive.frozen or content_hash(archive.frozen[digest]) != digest:
                raise RunError(f"The frozen data {digest[:12]} in {path} does not match its hash.")
        return archive

    @classmethod
    def find(cls, run: str | Path) -> Self:
        """From an exported file, else the journal, else the copy that outlives a damaged or removed journal."""
        if Path(run).is_file():
            return cls.read(Path(run))
        store = Store()
        try:
            return cls.of(store, store.find(str(run)).id)
        except (StoreError, UsageError):
            copies = [path for path in (store.folder / "runs").glob(f"*{SUFFIX}") if path.name.startswith(str(run))]
            if len(copies) != 1:
                raise
            return cls.read(copies[0])

    @cached_property
    def events(self) -> list[Event]:
        return [Event.verified(row) for row in self.rows]

    @property
    def run(self) -> str:
        return self.events[0].run

    @property
    def start(self) -> Data:
        return self.events[0].data

    def write(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(path.name + ".part")
        partial.write_bytes(gzip.compress(self.model_dump_json().encode(), 1, mtime=0))
        partial.replace(path)
