"""Runs, as the API returns them and the journal keeps them."""

import secrets
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field

from tieout.card import Card
from tieout.errors import RunError
from tieout.evidence import Fact
from tieout.journal import Archive, Event, RunEntry, RunLog, Stats, Store, Tally, Usage
from tieout.journal.archive import SUFFIX
from tieout.report import Report

Status = Literal["passed", "failed", "needs_review", "waiting"]


class Pending(BaseModel):
    """What a run waits for: approval of a task's output, or of a call of a tool that has side effects."""

    position: str
    task: str
    text: str
    expires: datetime

    @property
    def has_expired(self) -> bool:
        return datetime.now(UTC) > self.expires


class Run(BaseModel):
    run: str  # its id
    status: Status
    card: Card
    facts: list[Fact] = Field(repr=False)
    unjudged: list[str] = []
    report: str | None = Field(None, repr=False)  # Markdown; None if the run failed or waits
    usage: Usage
    error: str | None = None
    resumable: bool = False  # whether it stopped for a cause that can be put right
    pending: Pending | None = None
    document: Report | None = Field(None, exclude=True, repr=False)

    @classmethod
    def last_of(cls, events: list[Event]) -> Self | None:
        """How the run stood when it last stopped."""
        return next((cls(**event.data) for event in reversed(events) if event.kind == "end"), None)

    @property
    def id(self) -> str:
        return self.run

    @property
    def html(self) -> str:
        from tieout.report.html import to_html

        if not self.document:
            raise RunError(f"Run {self.run} has no report. {self.error or ''}")
        return to_html(self.document)

    def save(self, folder: str | Path) -> list[Path]:
        """Write report.md, report.json and report.html. A run with no report writes nothing."""
        if not (self.report and self.document):
            return []
        Path(folder).mkdir(parents=True, exist_ok=True)
        texts = {"md": self.report, "json": self.model_dump_json(indent=2), "html": self.html}
        paths = [Path(folder, f"report.{suffix}") for suffix in texts]
        for path, text in zip(paths, texts.values(), strict=True):
            path.write_text(text, "utf-8")
        return paths

    def recorded(self, log: RunLog) -> Self:
        document = self.document.model_dump(mode="json", exclude_defaults=True) if self.document else None
        log.note_next("end", self.model_dump(mode="json") | {"document": document})
        return self.settled(log)

    def settled(self, log: RunLog) -> Self:
        if log.store:
            # A copy of its own, so that damage to the journal cannot take a finished run with it.
            export_run(self.run, log.store.folder / "runs" / f"{self.run}{SUFFIX}")
            log.store.settle(self.run, self.status, Tally.of(log.events))
        return self


def list_runs(limit: int = 20) -> list[RunEntry]:
    """The newest first."""
    return Store().recent(limit)


def read_trail(run: str | Path) -> list[Event]:
    """Every event of a run, which is named by its id, the start of its id, "last", or an exported file."""
    return Archive.find(run).events


def load_run(run: str | Path) -> Run:
    if not (found := Run.last_of(read_trail(run))):
        raise RunError(f"Run {run} has not finished. If it was interrupted: tieout resume {run}")
    return found


def export_run(run: str, path: str | Path) -> None:
    """Write a run, with its desk and frozen data, as one file that `replay` reads on any machine."""
    archive = Archive.find(run)
    try:
        archive.write(Path(path))
    except OSError as error:
        raise RunError(f"{path} could not be written: {error.strerror}.") from error


def stats(days: float | None = None, user: str | None = None) -> Stats:
    return Stats.of(Store().recent(since=datetime.now(UTC) - timedelta(days=days) if days else None, user=user))


def new_id() -> str:
    return f"{date.today():%y%m%d}-{secrets.token_hex(4)}"
