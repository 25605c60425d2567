"""What the market hands to a simulation."""

from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from tieout.card import Subject
from tieout.measures import Floats

FIELDS = ("open", "high", "low", "close", "volume")


@dataclass(frozen=True)
class Bars:
    """One security's bars after the quality gate, from the start of its history to the end of a period.

    Prices allow for splits and any dividends, and are scaled to the close of `opened`, so that no later event
    changes them. What the source lacks is NaN.
    """

    subject: Subject
    days: NDArray[np.datetime64]  # oldest first
    fields: dict[str, Floats]  # the close, and any other of FIELDS
    opened: date  # the period is measured from this close; earlier bars only warm indicators up
    source: str
    per_year: int = 252
    unit: str = "price"
    notes: tuple[str, ...] = ()
