"""Dates as filings print them, and a company's fiscal calendar."""

import re
from calendar import monthrange
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from tieout.periods import DAY, Period, find_periods, months_before

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
YEAR = r"(?:19|20)\d\d"
DATE = (
    rf"(?:\b{MONTH}\.?\s*\d\d?\s*,?\s*{YEAR}|\b\d\d?\s+{MONTH}\s+{YEAR}|{YEAR}-\d\d-\d\d"
    rf"|{YEAR}\s*年\s*\d\d?\s*月\s*\d\d?\s*日)"
)
_QUARTER_DAYS = 365.25 / 4


def dates_in(text: str) -> list[date]:
    """The full dates in a text, whatever line breaks and stray spaces a PDF put inside them."""
    found = []
    for written in re.findall(DATE, text, re.IGNORECASE):
        plain = "".join(written.split()) if re.match(YEAR, written) else " ".join(re.findall(r"\d+|[A-Za-z]+", written))
        found += [period.end for _, _, period in find_periods(plain, date.max) if period.start == period.end]
    return found


def latest_day(text: str) -> date | None:
    """The last day, up to today, that a title's or a file name's date can mean: 3/4/2024 is April, and a month ends."""
    text = re.sub(r"(?i)(?<=\d)(?:st|nd|rd|th)\b", "", text.replace("_", "-"))
    written = re.findall(rf"(?<!\d)({YEAR})([-./]?)(\d\d)\2(\d\d)(?!\d)", text)
    parts = [(year, month, day) for year, _, month, day in written]
    for one, other, year in re.findall(rf"(?<!\d)(\d\d?)[-./](\d\d?)[-./]({YEAR}|(?<=/)\d\d)(?!\d)", text):
        parts += [(f"20{year}"[-4:], one, other), (f"20{year}"[-4:], other, one)]
    days = dates_in(text.replace("-", " "))
    for part in parts:
        with suppress(ValueError):
            days.append(date(*map(int, part)))
    today = date.today()
    if not days:
        named = re.findall(rf"(?i)\b({MONTH})[.,]?[ -]({YEAR})\b", text)
        months = [(int(year), MONTHS.index(month[:3].lower()) + 1) for month, year in named]
        numbered = re.findall(rf"(?<!\d)({YEAR})(?:\s*年\s*|-(?=\d\d))(0?[1-9]|1[0-2])(?!\d)", text)
        months += [(int(year), int(month)) for year, month in numbered]
        days = [min(date(*each, monthrange(*each)[1]), today) for each in months if date(*each, 1) <= today]
    return max((day for day in days if day <= today), default=None)


def shift(day: date, months: int) -> date:
    """A period's end, some months earlier. A year of 52 weeks keeps its weekday; any other ends with a month."""
    return months_before(day, months) if (day + DAY).day == 1 else day - timedelta(weeks=round(months * 13 / 3))


@dataclass(frozen=True)
class Calendar:
    """A fiscal calendar, fixed by one day that is known to end a given quarter of a given fiscal year."""

    day: date
    year: int
    quarter: int = 4

    def place(self, end: date) -> tuple[int, int]:
        """The fiscal year and quarter that end on this day."""
        year, quarter = divmod(self.year * 4 + self.quarter - 1 + round((end - self.day).days / _QUARTER_DAYS), 4)
        return year, quarter + 1

    def period(self, start: date, end: date) -> Period:
        """Six or nine months are neither a year nor a quarter, and so carry neither's name."""
        (year, quarter), quarters = self.place(end), round((end - start).days / _QUARTER_DAYS)
        if quarters == 4 and quarter == 4:
            return Period(start=start, end=end, year=year, fiscal=True)
        if quarters == 1:
            return Period(start=start, end=end, year=year, quarter=quarter, fiscal=True)
        return Period(start=start, end=end, fiscal=True)
