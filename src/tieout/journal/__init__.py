"""A run is its journal: every call and verdict, written down before it is used."""

from tieout.journal.log import Event, RunLog, Usage
from tieout.journal.store import RunEntry, Store

__all__ = ["Event", "RunEntry", "RunLog", "Store", "Usage"]
