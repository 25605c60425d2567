"""A desk's documents: search them, and read their statements as facts."""

from tieout.knowledge.base import DEFAULT_EMBEDDER, KnowledgeBase
from tieout.knowledge.documents import Added, Document

__all__ = ["DEFAULT_EMBEDDER", "Added", "Document", "KnowledgeBase"]
