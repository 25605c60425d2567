"""Periods as people write them, in English and Chinese."""

from datetime import date

from pydantic import BaseModel


class Period(BaseModel, frozen=True):
    """A span of days, both ends included.

    `year` is set when the span is a whole year or, with `quarter`, one of its quarters.
    For a company's fiscal period they are the fiscal year and quarter, and `fiscal` is true.
    """

    start: date
    end: date
    year: int | None = None
    quarter: int | None = None
    fiscal: bool = False
