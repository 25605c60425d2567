"""What a function in `tools/` is given."""

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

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
