"""Any table's cells as facts, each under the document's own words for it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import Any

from tieout.evidence import Fact
from tieout.periods import DAY, Period, find_periods, months_before
from tieout.review.figures import CURRENCIES, NARROW, SCALES, Figure, find_figures
from tieout.words import blank

_SCALE = re.compile(
    r"(?<![\d.] )(?<![\d.])\b(?P<word>thousand|million|billion)s?\b"
    r"|(?:[$€£¥]|\b(?:USD|EUR|GBP|RMB|AUD))'? ?(?P<short>mn|mm|m|bn|k)\b"
    r"|\((?P<alone>m|bn)\)|(?<![\d,.])(?P<zeros>'?000'?s?)(?!\d)|(?<![\d.])(?P<han>百万|千|万|亿)[美港]?元",
    re.IGNORECASE,
)
_CURRENCY = re.compile(
    r"(?:\b(?:US|HK|NT|[CAS]))?\$|[€£₹]|\b(?:USD|EUR|GBP|RMB|CNY|JPY|CHF|dollars|euros)\b|[美港欧]?元", re.I
)
_PERCENT = re.compile(r"%|\bpercent(?:age)?s?\b", re.IGNORECASE)
_NOTE = re.compile(
    r"\((?:[^()]*\b(?:in|except|unaudited|restated|notes?)\b[^()]*|\d|[a-z])\)|\b(?:in|amounts in) $", re.I
)
_MONTHS = re.compile(r"\b(?:(three|3|six|6|nine|9) months?|(quarter)s?) end(?:ed|ing)\b", re.IGNORECASE)
_UNSCALED = re.compile(
    r"\bper\b|\bEPS\b|\bprice\b|\bratio\b|\b(?:employees|headcount|stores)\b|\((?:in )?(?:years|days)\)|每股", re.I
)
_COUNT = re.compile(r"(?:average|number of)\b.*\b(?:shares|units)|\bshares (?:used|outstanding)", re.IGNORECASE)
_NOT_ASIDE = re.compile(r"change|increase|decrease|growth|variance|budget|forecast|guidance|target|plan|^[EF]$", re.I)
_PLAIN = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,18}(?:\.\d+)?")
_YEAR = re.compile(r"(?:19|20)\d\d(?: ?\(\w\)|\*+)?")
MAX_LABEL = 300


@dataclass
class Table:
    rows: list[list[str]]  # a cell that spans columns is repeated
    caption: str = ""  # the heading and the words just above it
    page: int | None = None
    title: str = ""  # the heading alone, or a short line that serves as one


@dataclass
class _Column:
    words: list[str] = field(default_factory=list)
    label: str = ""
    span: str = ""  # "three months ended"
    period: Period | None = None
    scale: float | None = None
    currency: str = ""
    is_percent: bool = False


def scale_in(text: str) -> float | None:
    """The first that is named: any later one is for shares."""
    match = _SCALE.search(text.translate(NARROW))
    return match and (1e3 if match["zeros"] else SCALES[match[match.lastgroup or 0].lower()])


def cell_facts(table: Table, entity: str, source: str, default_scale: float | None = None) -> Iterator[Fact]:
    """`default_scale` is the document's, for a table that states none."""
    rows = [_rejoined([" ".join(cell.translate(NARROW).split())[:MAX_LABEL] for cell in row]) for row in table.rows]
    width = max(map(len, rows), default=0)
    rows = [row + [""] * (width - len(row)) for row in rows if any(row)]
    amounts = [[None, *map(_amount, row[1:])] for row in rows]
    is_data = [
        any(a and not _YEAR.fullmatch(c) for a, c in zip(cells, row, strict=True))
        for cells, row in zip(amounts, rows, strict=True)
    ]
    first = is_data.index(True) if any(is_data) else len(rows)
    corner = " ".join(row[0] for row in rows[:first] if any(row[1:]) or scale_in(row[0]) or row is not rows[first - 1])
    above = " ".join(cell for row in rows[:first] for cell in dict.fromkeys(row[1:]))
    scale = (
        scale_in(corner) or scale_in(above) or scale_in(" ".join(r[0] for r in rows[:first])) or scale_in(table.caption)
    )
    scale = scale or default_scale or 1
    currency = _currency(" ".join([corner, above, *(cell for row in rows for cell in row[1:])]))
    currency = currency or _currency(" ".join(re.findall(r"\([^()]*\)", table.caption)))
    dated = _periods(corner) or _periods(table.caption)
    title = f"{table.caption} {corner}".strip()
    outer = ""  # the heading that the section stands under
    columns, section, section_period, was_data = [_Column() for _ in range(width)], "", None, False
    for n, (row, cells, has_data) in enumerate(zip(rows, amounts, is_data, strict=True)):
        if not has_data and any(cell != row[0] for cell in row[1:] if cell):
            if was_data and any(map(_periods, row[1:])):  # a second block under new headings
                columns = [_Column() for _ in range(width)]
            _head(columns, row, only_units=was_data and any(column.words for column in columns))
            section, was_data = (section if not row[0] or scale_in(row[0]) else _without_notes(row[0])), False
            section = "" if row[0] in corner else section
        elif not has_data:
            outer = section if n and not is_data[n - 1] else ""
            section, found = _undated(_without_notes(row[0]))
            section_period, scale = found or section_period, scale_in(row[0]) or scale
        else:
            if not was_data:
                _drop_asides(columns)
            was_data, (label, row_period) = True, _undated(row[0])
            for column, cell, amount in zip(columns, row, cells, strict=True):
                if not amount or column.label.lower() in ("note", "notes"):
                    continue
                column.is_percent |= amount.units == ("fraction",) and _runs_down(column, cell, rows, columns)
                value, unit = _valued(amount, f"{outer} {section} | {label}", column, scale, currency)
                period = column.period or row_period or section_period or (dated[0] if len(set(dated)) == 1 else None)
                own, across = (label, column.label) if re.search(r"[^\W\d]", label) else (column.label, "")
                own = row[0] if column.period and row_period else own
                words = {"table": title, "title": f"{table.title} {column.span}".strip()}
                words |= {"section": f"{outer} {section}".strip(), "row": own or "Total", "column": across}
                yield Fact(
                    entity=entity,
                    metric=", ".join(filter(None, [section, own, across])) or "total",
                    value=value,
                    unit=unit,
                    end=period.end if period else None,
                    period=period,
                    source=source,
                    page=table.page,
                    quote=" | ".join(filter(None, row[:12])),
                    rows=(words | {"cell": cell},),
                )
            section = "" if re.match("total|合计", label, re.IGNORECASE) else section


def label_facts(table: Table, entity: str, source: str) -> Iterator[Fact]:
    """A row may carry a figure in its name: "$300 million term loan", "6.75% notes"."""
    for label in (row[0][:MAX_LABEL] for row in table.rows if row and re.match(r"[$€£]\d|[\d.]+ ?%", row[0])):
        for figure in (figure for figure in find_figures(label)[:1] if figure.units and figure.size < 1e30):
            name = _without_notes(label[figure.end :])
            words = {"row": name, "step": f"{figure.step:g}"}
            where: dict[str, Any] = {"source": source, "page": table.page, "quote": label, "rows": (words,)}
            yield Fact(entity=entity, metric=name, value=figure.size, unit=figure.units[0], **where)


def _rejoined(row: list[str]) -> list[str]:
    """Filings put "$", ")" and "%" in cells of their own."""
    for i in range(1, len(row) - 1):
        if row[i] in ("$", "€", "£") and re.match(r"\(?[\d.]", row[i + 1]):
            row[i], row[i + 1] = "", row[i] + row[i + 1]
        elif row[i + 1] in (")", "%", ")%", "%)") and re.search(r"\d$", row[i]) and not _YEAR.fullmatch(row[i]):
            row[i], row[i + 1] = row[i] + row[i + 1], ""
    return row


def _amount(cell: str) -> Figure | None:
    if _PLAIN.fullmatch(cell):
        return Figure(0, 0, float(cell.replace(",", "")), sign=1)
    if re.fullmatch(r"[$€£]? ?[-–—]{1,2} ?%?", cell):
        return Figure(0, 0, 0.0, sign=1, units=("fraction",) * cell.endswith("%"))
    text = re.sub(r"(?<=[\d)%]) ?(?:\([\da-z]\)|\*+)$", "", cell)  # a footnote's mark
    is_negative = re.match(r"[^\d]*[(（–-]", text)
    text = re.sub(r"[()（）]|(?<![a-z]) | (?![a-z])|^[-–+]|(?<=[$€£])-| ?(?:years?|days|p)$", "", text)
    figures = find_figures(text) if len(text) < 30 and re.search(r"\d", text) else []
    if len(figures) != 1 or (figures[0].start, figures[0].end) != (0, len(text)) or any(figures[0].reach):
        return None
    found = figures[0]
    return (
        Figure(0, 0, found.size, sign=-1 if is_negative else 1, units=found.units, scale=found.scale)
        if found.size < 1e30
        else None
    )


def _head(columns: list[_Column], row: list[str], only_units: bool) -> None:
    """Add a row of headings. One that is written once over several columns belongs to each of them."""
    cells = row[1:]
    given = [cell for cell in cells if cell]
    is_period_row = all(_periods(cell) for cell in given) and any(column.words for column in columns)
    if len(cells) % len(given) == 0 and not (
        len(given) == 1 and (is_period_row or re.search("change|%|note", given[0], re.I))
    ):
        size = len(cells) // len(given)
        if all(sum(map(bool, cells[n : n + size])) == 1 for n in range(0, len(cells), size)):
            cells = [cell for cell in given for _ in range(size)]
    is_shared = len(cells) > 1 and len(set(cells)) == 1
    for column, cell in zip(columns[1:], cells, strict=True):
        column.scale = scale_in(cell) or column.scale
        column.currency = _currency(cell) or column.currency
        column.is_percent = bool(_PERCENT.search(cell)) or (column.is_percent and not scale_in(cell))
        if only_units or not cell:
            continue
        words = _CURRENCY.sub(" ", _SCALE.sub(" ", _without_notes(cell))).replace("%", " ")
        column.words.append(" ".join(words.split()))
        heading = " ".join(column.words)
        label, period = _undated(heading)
        months = _MONTHS.search(heading)
        if months and period and period.start == period.end:
            count = {"t": 3, "3": 3, "q": 3, "s": 6, "6": 6}.get((months[1] or months[2])[0].lower(), 9)
            period = Period(start=months_before(period.end, count) + DAY, end=period.end)
        column.period = period
        if is_shared:  # it tells no column from another, so a sentence need not say it
            column.span = f"{column.span} {_undated(words)[0]}".strip()
        label = _MONTHS.sub("", label)
        column.span = column.span or (months[0] if months else "")
        kept = [word for word in label.split() if word not in column.span.split() and re.search(r"\w", word)]
        column.label = " ".join(kept)


def _drop_asides(columns: list[_Column]) -> None:
    """Where the period alone tells the columns apart, "Restated" and "Final" are no part of a measure's name."""
    dated = [column for column in columns if column.period and not _NOT_ASIDE.search(column.label)]
    if len({column.period for column in dated}) == len(dated) > 1:
        for column in dated:
            column.span, column.label = f"{column.span} {column.label}", ""


def _runs_down(column: _Column, cell: str, rows: list[list[str]], columns: list[_Column]) -> bool:
    """A per cent sign on the first figure of a column holds for the small, bare ones under it."""
    index = next(n for n, each in enumerate(columns) if each is column)
    amounts = [
        (row[index], amount)
        for row in rows[:200]
        if not _YEAR.fullmatch(row[index]) and (amount := _amount(row[index]))
    ]
    return (
        bool(amounts)
        and amounts[0][0] == cell
        and all(a.units in ((), ("fraction",)) and a.size <= 200 for _, a in amounts)
    )


def _valued(amount: Figure, label: str, column: _Column, scale: float, currency: str) -> tuple[float, str]:
    value, row = amount.size * amount.sign, label.partition(" | ")[2]
    if amount.units and amount.units[0] in ("fraction", "pp", "x"):
        return value, amount.units[0]
    if not amount.units and (column.is_percent or re.search(r"%\)?$|\(.*percent.*\)", row)):
        return value / 100, "fraction"
    is_count = _COUNT.search(row) or (_COUNT.search(label) and not _UNSCALED.search(row))
    if amount.scale == 1 and (is_count or not _UNSCALED.search(f"{label} {column.label}")):
        value *= scale_in(row) or column.scale or scale
    return value, amount.units[0] if amount.units else "" if is_count else column.currency or currency


def _currency(text: str) -> str:
    found = {CURRENCIES[sign.lower()][0] for sign in _CURRENCY.findall(text) if sign.lower() in CURRENCIES}
    return found.pop() if len(found) == 1 else ""


def _without_notes(text: str) -> str:
    return " ".join(_NOTE.sub(" ", text).split()).rstrip(":：")


@lru_cache(maxsize=4096)
def _dated(text: str) -> list[tuple[int, int, Period]]:
    """Only periods that give their year: "January 1" in a row is dated by its column."""
    found = find_periods(text, date.max, 1000) if re.search(r"\d", text) else []
    return [item for item in found if 1900 <= item[2].start.year <= item[2].end.year < 2200]


def _periods(text: str) -> list[Period]:
    return [period for _, _, period in _dated(text)]


def _undated(text: str) -> tuple[str, Period | None]:
    """A label without its period, and the period. "2023 vs. 2022" is a change in the later one."""
    found = _dated(text)
    label = blank(text, [(start, end) for start, end, _ in found]).replace("\0", " ")
    latest = max((period for _, _, period in found), key=lambda period: period.end, default=None)
    label += " change" * (len(found) > 1 and bool(re.search(r"\bvs\b|versus", label)))
    return " ".join(label.split()), latest and latest.model_copy(update={"fiscal": False})
