"""Finished runs, as the API returns them and the journal keeps them."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from tieout.card import Card
from tieout.errors import RunError
from tieout.evidence import Fact
from tieout.journal import Event, RunEntry, RunLog, Store, Usage
from tieout.report import Report

Status = Literal["passed", "failed", "needs_review"]


class Run(BaseModel):
    run: str  # its id
    status: Status
    card: Card
    facts: list[Fact] = Field(repr=False)
    unjudged: list[str] = []
    report: str | None = Field(None, repr=False)  # Markdown; None if the run failed
    usage: Usage
    error: str | None = None
    document: Report | None = Field(None, exclude=True, repr=False)

    @property
    def id(self) -> str:
        return self.run

    @property
    def html(self) -> str:
        from tieout.report.html import to_html

        if not self.document:
            raise RunError(f"Run {self.run} has no report. {self.error}")
        return to_html(self.document)

    def save(self, folder: str | Path) -> list[Path]:
        """Write report.md, report.json and report.html. A failed run has no report, and writes nothing."""
        if not self.report:
            return []
        Path(folder).mkdir(parents=True, exist_ok=True)
        texts = {"md": self.report, "json": self.model_dump_json(indent=2), "html": self.html}
        paths = [Path(folder, f"report.{suffix}") for suffix in texts]
        for path, text in zip(paths, texts.values(), strict=True):
            path.write_text(text, "utf-8")
        return paths

    def record(self, log: RunLog) -> None:
        document = self.document.model_dump(mode="json") if self.document else None
        endings = sum(event.kind == "end" for event in log.events)
        log.note(f"end/{endings + 1}", "end", self.model_dump(mode="json") | {"document": document})


def list_runs(limit: int = 20) -> list[RunEntry]:
    """The newest first."""
    return Store().recent(limit)


def read_trail(run: str) -> list[Event]:
    """Every event of a run, which is named by its id, the start of its id, or "last"."""
    store = Store()
    return store.events(store.find(run).id)


def load_run(run: str) -> Run:
    endings = [event for event in read_trail(run) if event.kind == "end"]
    if not endings:
        raise RunError(f"Run {run} has not finished.")
    return Run(**endings[-1].data)
