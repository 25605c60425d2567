"""Facts, the ledger that numbers them, and the words for them."""

from tieout.evidence.facts import Evidence, Fact, Method, Passage, Series, content_hash

__all__ = ["Evidence", "Fact", "Method", "Passage", "Series", "content_hash"]
