"""A financial research crew whose every figure traces to frozen data."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tieout.errors import DataError, DeskError, RunError, TieoutError, UsageError
from tieout.tool import check, tool

if TYPE_CHECKING:
    from tieout.card import Card, Subject
    from tieout.context import Context
    from tieout.evidence import Evidence, Fact, Passage
    from tieout.periods import Period

# Loaded on first use, so that `tieout --help` imports none of them.
_HOMES = {
    "Card": "card",
    "Context": "context",
    "Evidence": "evidence",
    "Fact": "evidence",
    "Passage": "evidence",
    "Period": "periods",
    "Subject": "card",
}

__all__ = [
    "Card",
    "Context",
    "DataError",
    "DeskError",
    "Evidence",
    "Fact",
    "Passage",
    "Period",
    "RunError",
    "Subject",
    "TieoutError",
    "UsageError",
    "check",
    "tool",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tieout' has no attribute {name!r}")
    return getattr(import_module(f"tieout.{_HOMES[name]}"), name)
