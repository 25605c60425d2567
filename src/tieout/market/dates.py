"""A column of dates as vendors and spreadsheets write them. The whole column decides the order of day and month."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date

import numpy as np
from numpy.typing import NDArray

from tieout.errors import DataError
from tieout.language import say
from tieout.market.provider import Days

Whole = NDArray[np.int64]

_NAMES = "jan|jän feb mar|mär|mrz apr may|mai jun jul aug sep oct|okt nov dec|dez"
_MONTHS = {name: number for number, names in enumerate(_NAMES.split(), 1) for name in names.split("|")}
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]*\.?"
_WEEKDAY = r"(?:[a-z]+\.?,? )?"
_END = r"(?:[ t,].*)?"
_NO_DAY = 1  # a bar labelled with a month alone; the quality gate moves it to the month's end

# A pattern, and the positions of year, month and day among its groups.
_FORMS = [
    (re.compile(pattern), order)
    for pattern, order in (
        (rf"(\d{{4}})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?{_END}", (1, 2, 3)),
        (rf"((?:1[89]|20)\d\d)(\d\d)(\d\d)(?:\.0)?{_END}", (1, 2, 3)),
        (rf"{_WEEKDAY}(\d\d?)(?:\.|st|nd|rd|th)?[-/ ]?{_MONTH}[-/, ]*(\d{{4}}|\d\d){_END}", (3, 2, 1)),
        (rf"{_WEEKDAY}{_MONTH}[-/ ]?(\d\d?)(?:st|nd|rd|th)?[-/, ]+(\d{{4}}|\d\d){_END}", (3, 1, 2)),
        (rf"(\d{{4}})[-/ ]{_MONTH}[-/ ](\d\d?){_END}", (1, 2, 3)),
        (rf"{_MONTH}[-/ ']*(\d{{4}}|\d\d)", (2, 1, 0)),
        (r"((?:1[89]|20)\d\d)[-/.年]?(\d\d)月?", (1, 2, 0)),
        (r"(\d{4})[-/年](\d)月?", (1, 2, 0)),
        (r"(\d\d?)[-/.]((?:1[89]|20)\d\d)", (2, 1, 0)),
    )
]
_OPEN_ORDER = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.](\d{{4}}|\d\d){_END}")
_SERIAL = re.compile(r"[1-6]\d{4}(?:\.\d+)?")
_EPOCH = re.compile(r"(\d{9,10})(?:000)?")
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))? ?([ap]m)?", re.IGNORECASE)
# A column that is all in one of the two commonest forms is read in one step, not cell by cell.
_OPEN_COLUMN = re.compile(r"(?:\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d) )++", re.ASCII)
_APART = str.maketrans("-/.", "   ")
_ISO_COLUMN = re.compile(r"(?:\d{4}-\d\d-\d\d)*", re.ASCII)


def parse_dates(cells: Sequence[str]) -> Days:
    """Each cell's day as written, whatever its time zone. NaT where a cell is no date."""
    heads = [cell[:10] for cell in cells]
    if len(text := "".join(heads)) == 10 * len(heads) and _ISO_COLUMN.fullmatch(text):
        digits = (np.frombuffer(text.encode(), np.uint8).reshape(-1, 10) - 48).astype(np.int64)
        places = 10 ** np.arange(3, -1, -1)
        return _days(digits[:, :4] @ places, digits[:, 5:7] @ places[2:], digits[:, 8:] @ places[2:])
    if _OPEN_COLUMN.fullmatch(text := " ".join(cells) + " ") and text.count(" ") == len(cells):
        return _settle_order(np.fromstring(text.translate(_APART), np.int64, sep=" ").reshape(-1, 3), cells)
    distinct = list(dict.fromkeys(cells))
    plain = [unicodedata.normalize("NFKC", cell).strip().lower() for cell in distinct]
    matches = [_OPEN_ORDER.fullmatch(cell) for cell in plain]
    fixed = [(0, 0, 0) if match else _parts(cell) for cell, match in zip(plain, matches, strict=True)]
    days = _days(*np.array(fixed, np.int64).reshape(-1, 3).T)
    if found := [match for match in matches if match]:
        parts = np.array([match.groups() for match in found], np.int64)
        days[[match is not None for match in matches]] = _settle_order(parts, [match[0] for match in found])
    position = {cell: index for index, cell in enumerate(distinct)}
    return days[[position[cell] for cell in cells]]


def local_days(days: Days, cells: Sequence[str]) -> Days:
    """Midnight at an exchange, written in a zone further west, falls on the day before: Mondays become Sundays."""
    known = ~np.isnat(days)
    if ":" not in cells[0] or np.is_busday(days[known]).all():
        return days
    moved: Days = days + (parse_times(cells) >= np.timedelta64(10, "h")).astype(int)
    return moved if np.is_busday(moved[known]).all() else days


def parse_times(cells: Sequence[str]) -> NDArray[np.timedelta64]:
    """The time of day in each cell, which tells the rows of one day apart."""

    def seconds(cell: str) -> int:
        if not (match := _CLOCK.search(cell)):
            return 0
        hour = int(match[1]) % 12 + 12 * (match[4].lower() == "pm") if match[4] else int(match[1])
        return min(86399, hour * 3600 + int(match[2]) * 60 + int(match[3] or 0))

    return np.array([seconds(cell) for cell in cells], "timedelta64[s]")


def _parts(cell: str) -> tuple[int, int, int]:
    for pattern, (year, month, day) in _FORMS:
        if match := pattern.fullmatch(cell):
            return int(match[year]), _MONTHS.get(match[month]) or int(match[month]), int(match[day]) if day else _NO_DAY
    if _SERIAL.fullmatch(cell):
        found = date.fromordinal(date(1899, 12, 30).toordinal() + int(cell[:5]))
    elif match := _EPOCH.fullmatch(cell):
        found = date.fromordinal(date(1970, 1, 1).toordinal() + int(match[1]) // 86400)
    else:
        return 0, 0, 0
    return found.year, found.month, found.day


def _days(year: Whole, month: Whole, day: Whole) -> Days:
    year = np.where(year < 100, np.where(year + 2000 > date.today().year + 1, year + 1900, year + 2000), year)
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    days: Days = months.astype("datetime64[D]") + (day - 1)
    days[(month < 1) | (month > 12) | (days.astype("datetime64[M]") != months) | (year < 1700)] = np.datetime64("NaT")
    return days


def _swapped(days: Days) -> Days:
    months = days.astype("datetime64[M]")
    other = _days(months.astype(int) // 12 + 1970, (days - months).astype(int) + 1, months.astype(int) % 12 + 1)
    return np.where(np.isnat(other), days, other)


def _steps_back(days: Days) -> int:
    steps = np.diff(days).astype(int)
    return int(min((steps < 0).sum(), (steps > 0).sum()))


def _settle_order(parts: Whole, cells: Sequence[str]) -> Days:
    first, second, third = parts.T
    readings = [_days(third, second, first)]
    if "." not in cells[0][:6]:  # nobody writes the month first with dots
        readings.append(_days(third, first, second))
        if third.max() < 100:
            readings.append(_days(first, second, third))
    possible = list({days.tobytes(): days for days in readings if not np.isnat(days).any()}.values())
    if len(possible) > 1 and len(first) > 2:
        possible = [days for days in possible if _evenly_spaced(days)] or _least_ragged(possible)
    # A spreadsheet swaps day and month wherever both are 12 or less, and leaves the other rows alone.
    is_mixed = len(possible) == 1 and 2 * _steps_back(swapped := _swapped(possible[0])) < _steps_back(possible[0])
    if len(possible) == 1 and not is_mixed:
        return possible[0]
    if is_mixed:
        cell = cells[int((swapped != possible[0]).argmax())]
        problem = say(f"is not the same in every row: '{cell}' does not fit", f"各行不一致：“{cell}”与其他行不符")
    elif possible:
        cell = next(cell for cell, *days in zip(cells, *possible, strict=True) if len(set(days)) > 1)
        problem = say(
            f"is ambiguous: '{cell}' may have its day or its month first",
            f"有歧义：“{cell}”可能是日在前，也可能是月在前",
        )
    else:
        cell = cells[int(min(map(np.isnat, readings), key=np.count_nonzero).argmax())]
        problem = say(f"is not the same in every row: '{cell}' does not fit", f"各行不一致：“{cell}”与其他行不符")
    raise DataError(
        say(f"the order of the dates {problem}. Write them as YYYY-MM-DD.", f"日期顺序{problem}。请写成 YYYY-MM-DD。")
    )


def _gaps(days: Days) -> Whole:
    return np.diff(np.unique(days)).astype(np.int64)


def _evenly_spaced(days: Days) -> bool:
    """Read the wrong way round, a run of bars scatters over the calendar."""
    gaps = _gaps(days)
    return bool(not gaps.size or gaps.max() <= max(11, 2.5 * np.median(gaps)))


def _least_ragged(readings: list[Days]) -> list[Days]:
    """Over many rows, the right reading runs one way and a wrong one doubles back."""

    def turns(days: Days) -> int:
        steps = np.diff(days).astype(np.int64)
        return int(min((steps > 0).sum(), (steps < 0).sum()))

    least = min(map(turns, readings))
    return [days for days in readings if turns(days) <= least + 1]
