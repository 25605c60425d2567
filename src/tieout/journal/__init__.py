"""A run is its journal: every call and verdict, written down before it is used."""

from tieout.journal.archive import Archive
from tieout.journal.log import Listener, Record, RunLog
from tieout.journal.records import Data, Event, RunEntry, Tally, Usage
from tieout.journal.stats import Stats
from tieout.journal.store import Store

__all__ = ["Archive", "Data", "Event", "Listener", "Record", "RunEntry", "RunLog", "Stats", "Store", "Tally", "Usage"]
