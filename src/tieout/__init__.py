"""A financial research crew whose every figure traces to frozen data."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tieout.errors import DataError, DeskError, RunError, TieoutError, UsageError
from tieout.tool import check, tool

if TYPE_CHECKING:
    from tieout.api import Desk
    from tieout.audits import Audit, audit
    from tieout.card import Card, Subject
    from tieout.context import Context
    from tieout.crew.approval import Decision
    from tieout.crew.step import Step
    from tieout.evals import evaluate
    from tieout.evidence import Evidence, Fact, Passage
    from tieout.evidence.prose import Objection, Prose
    from tieout.journal import Event
    from tieout.periods import Period
    from tieout.replays import replay
    from tieout.review import Review
    from tieout.runs import Pending, Run, export_run, list_runs, load_run, read_trail, stats

# Loaded on first use, so that `tieout --help` imports none of them.
_HOMES = {
    "Decision": "crew.approval",
    "Pending": "runs",
    "export_run": "runs",
    "stats": "runs",
    "replay": "replays",
    "evaluate": "evals",
    "Audit": "audits",
    "audit": "audits",
    "Card": "card",
    "Context": "context",
    "Desk": "api",
    "Event": "journal",
    "Evidence": "evidence",
    "Fact": "evidence",
    "Objection": "evidence.prose",
    "Passage": "evidence",
    "Period": "periods",
    "Prose": "evidence.prose",
    "Review": "review",
    "Run": "runs",
    "Step": "crew.step",
    "Subject": "card",
    "list_runs": "runs",
    "load_run": "runs",
    "read_trail": "runs",
}

__all__ = [
    "Audit",
    "Card",
    "Context",
    "DataError",
    "Decision",
    "Desk",
    "DeskError",
    "Event",
    "Evidence",
    "Fact",
    "Objection",
    "Passage",
    "Pending",
    "Period",
    "Prose",
    "Review",
    "Run",
    "RunError",
    "Step",
    "Subject",
    "TieoutError",
    "UsageError",
    "audit",
    "check",
    "evaluate",
    "export_run",
    "list_runs",
    "load_run",
    "read_trail",
    "replay",
    "stats",
    "tool",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tieout' has no attribute {name!r}")
    return getattr(import_module(f"tieout.{_HOMES[name]}"), name)
