"""What a function in `tools/` is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tieout.card import Card
from tieout.errors import DataError
from tieout.evidence import Evidence

if TYPE_CHECKING:
    from tieout.knowledge import KnowledgeBase
    from tieout.market import Market


@dataclass
class Context:
    as_of: date
    market: "Market"
    knowledge: "KnowledgeBase"
    evidence: Evidence  # what the calling task can see so far, numbered
    card: Card | None = None  # None outside a run
    calls: Sequence[Mapping[str, Any]] = ()  # the run's tool calls before this one: each a `tool` and its `arguments`
    uploads: Mapping[str, Path] | None = None  # by name, if the run has a user
    inputs: Mapping[str, str] = field(default_factory=dict)  # what --input gave the run

    def file(self, name: str) -> Path:
        """A file that a request or a model names. In a user's run it is one of their uploads, never any path."""
        if self.uploads is None:
            return Path(name)
        if name not in self.uploads:
            raise DataError(f"There is no uploaded file named {name}.")
        return self.uploads[name]
