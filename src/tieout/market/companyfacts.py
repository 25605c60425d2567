"""The SEC's company facts, US GAAP and IFRS, as facts with fiscal periods and filing dates."""

import gzip
import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from tieout.errors import DataError
from tieout.evidence import Fact
from tieout.language import say
from tieout.market.catalog import load, unit_of
from tieout.market.tables import MAX_BYTES, decode
from tieout.periods import Period

ANNUAL_FORMS = ("10-K", "20-F", "40-F")
FORMS = (*ANNUAL_FORMS, "10-Q", "6-K", "8-K")  # a proxy statement repeats net income, often in the wrong scale
TAXONOMIES = ("us-gaap", "ifrs-full", "dei")
DAY = timedelta(days=1)


class Entry(BaseModel, allow_inf_nan=False):
    start: date | None = None
    end: date
    val: float
    accn: str = ""
    fy: int | None = None
    form: str
    filed: date


class Concept(BaseModel):
    units: dict[str, list[Entry]]


class Calendar:
    """A company's fiscal years, learnt from its annual reports. An entry's own `fy` is its filing's, not its own."""

    def __init__(self, entries: list[Entry]) -> None:
        annual = [
            e for e in entries if e.start and 350 < (e.end - e.start).days < 380 and e.form.startswith(ANNUAL_FORMS)
        ]
        self.starts = {entry.end: entry.start for entry in annual if entry.start}
        self.ends = sorted(self.starts)
        # Some companies name a year by the one in which it began.
        own = {entry.accn: entry for entry in sorted(annual, key=lambda entry: entry.end)}.values()
        offsets = Counter(entry.fy - self._year(entry.end) for entry in own if entry.fy)
        self.offset = -1 if offsets[-1] > offsets[0] else 0

    @staticmethod
    def _year(end: date) -> int:
        return (end - 14 * DAY).year  # a 52-week year may end in the first days of January

    def period(self, start: date, end: date) -> Period | None:
        """A fiscal year, a quarter, or a year to date. None for any other span."""
        if not self.ends:
            return None
        at = bisect_left(self.ends, end)
        opened = self.starts[self.ends[at]] if at < len(self.ends) else self.ends[-1] + DAY
        year = self._year(self.ends[at] if at < len(self.ends) else opened + 364 * DAY) + self.offset
        days, quarter = (end - start).days, round((end - opened).days / 91.3)
        if not 1 <= quarter <= 4:
            return None
        if 75 < days < 120:
            return Period(start=start, end=end, year=year, quarter=quarter, fiscal=True)
        if abs((start - opened).days) > 7:
            return None
        return Period(start=start, end=end, year=year if end in self.starts else None, fiscal=True)


class CompanyFacts(BaseModel):
    name: str = Field(alias="entityName")
    taxonomies: dict[str, dict[str, Any]] = Field(alias="facts")

    @classmethod
    def parse(cls, content: bytes | str) -> "CompanyFacts":
        try:
            return cls.model_validate_json(content)
        except ValidationError as error:
            raise _malformed(error) from error

    def _units(self, taxonomy: str, tag: str) -> dict[str, list[Entry]]:
        """A tag's entries by unit. "A+B" is the sum of two tags, where a filing has both."""
        if "+" in tag:
            left, right = (self._units(taxonomy, part) for part in tag.split("+"))
            other = {(unit, e.start, e.end, e.accn): e.val for unit, entries in right.items() for e in entries}
            return {
                unit: [
                    e.model_copy(update={"val": e.val + other[key]})
                    for e in entries
                    if (key := (unit, e.start, e.end, e.accn)) in other
                ]
                for unit, entries in left.items()
            }
        try:
            return Concept.model_validate(self.taxonomies.get(taxonomy, {}).get(tag, {"units": {}})).units
        except ValidationError as error:
            raise _malformed(error) from error

    def _entries(self) -> Iterator[tuple[str, int, str, str, Entry]]:
        for metric, where in load("metrics").items():
            tags = [
                (taxonomy, rank, tag) for taxonomy in TAXONOMIES for rank, tag in enumerate(where.get(taxonomy, ()))
            ]
            for taxonomy, rank, tag in tags:
                for unit, entries in self._units(taxonomy, tag).items():
                    for entry in entries:
                        if entry.form.startswith(FORMS):
                            yield metric, 99 if taxonomy == "dei" else rank, f"{taxonomy}:{tag}", unit, entry

    def facts(self, label: str = "") -> list[Fact]:
        """Each figure as every filing gave it, oldest filing first."""
        found = sorted(self._entries(), key=lambda row: (row[4].filed, row[1]))
        calendar = Calendar([entry for *_, entry in found])
        spans = {(entry.start, entry.end) for *_, entry in found if entry.start}
        periods = {span: period for span in sorted(spans) if (period := calendar.period(*span))}
        # A balance belongs to the year that ends on its day, else to the quarter.
        closing = {p.end: p for p in sorted(periods.values(), key=lambda p: (p.year is not None, p.quarter is None))}
        filings = {entry.accn: entry.end for *_, entry in sorted(found, key=lambda row: row[4].end) if entry.start}
        # Foreign filers add a convenience translation of the latest year.
        used = Counter((entry.accn, unit) for *_, unit, entry in found if len(unit) == 3)
        currencies = {accn: unit for (accn, unit), _ in reversed(used.most_common())}

        facts = []
        best: dict[tuple[str, Period], tuple[int, date]] = {}
        for metric, rank, tag, unit, entry in found:
            if entry.start:
                period = periods.get((entry.start, entry.end))
            else:  # the cover's share count is of a day after the period that the filing reports
                period = closing.get(filings.get(entry.accn, date.min) if tag.startswith("dei") else entry.end)
            expected = unit_of(metric, currencies.get(entry.accn, unit[:3]))
            if not period or unit.replace("/shares", "/share") != expected:
                continue
            # A later filing may mention an old period under a narrower tag, which restates nothing.
            before = best.get((metric, period))
            if before and (rank > before[0] or entry.filed == before[1]):
                continue
            best[metric, period] = rank, entry.filed
            row = {"tag": tag, "start": str(entry.start or ""), "end": str(entry.end), "value": f"{entry.val:.15g}"}
            facts.append(
                Fact(
                    entity=self.name,
                    metric=metric,
                    value=entry.val,
                    unit=expected,
                    start=entry.start,
                    end=entry.end,
                    source=f"SEC {entry.form} {entry.filed}" + (f" ({label})" if label else ""),
                    period=period,
                    published=entry.filed,
                    rows=(
                        {**row, "unit": unit, "form": entry.form, "filed": str(entry.filed), "accession": entry.accn},
                    ),
                )
            )
        return facts


def _malformed(error: ValidationError) -> DataError:
    first = error.errors()[0]
    cause = f"{'.'.join(map(str, first['loc']))} {first['msg']}".strip()
    return DataError(say(f"it is not SEC company facts ({cause}).", f"不是 SEC company facts 数据（{cause}）。"))


def read_file(path: Path) -> CompanyFacts:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise DataError(say("it is not a whole gzip file.", "不是完整的 gzip 文件。")) from error
    if len(content) > MAX_BYTES:
        size = MAX_BYTES // 1_000_000
        raise DataError(say(f"it holds over {size} MB.", f"内容超过 {size} MB。"))
    return CompanyFacts.parse(decode(content))
