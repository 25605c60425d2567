"""A financial research crew whose every figure traces to frozen data."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tieout.errors import DataError, DeskError, RunError, TieoutError, UsageError
from tieout.tool import check, tool

if TYPE_CHECKING:
    from tieout.card import Card
    from tieout.card import Subject
    from tieout.context import Context
    from tieout.api import Desk
    from tieout.journal import Event
    from tieout.evidence import Evidence
    from tieout.evidence import Fact
    from tieout.evidence import Passage
    from tieout.periods import Period
    from tieout.evidence.prose import Objection
    from tieout.evidence.prose import Prose
    from tieout.review import Review
    from tieout.runs import Run
    from tieout.runs import list_runs
    from tieout.runs import load_run
    from tieout.runs import read_trail
    from tieout.crew.step import Step

# Loaded on first use, so that `tieout --help` imports none of them.
_HOMES = {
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
    "Card",
    "Subject",
    "Context",
    "Desk",
    "Event",
    "Evidence",
    "Fact",
    "Passage",
    "Period",
    "Objection",
    "Prose",
    "Review",
    "Run",
    "list_runs",
    "load_run",
    "read_trail",
    "Step",
    "DataError",
    "DeskError",
    "RunError",
    "TieoutError",
    "UsageError",
    "check",
    "tool",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tieout' has no attribute {name!r}")
    return getattr(import_module(f"tieout.{_HOMES[name]}"), name)
