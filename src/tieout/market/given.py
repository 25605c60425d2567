"""A table of the user's own estimates or holdings, as `given` facts."""

import re
import unicodedata
from datetime import date

import numpy as np

from tieout.errors import DataError
from tieout.evidence import Evidence, Fact
from tieout.language import say
from tieout.market.header import OWN_FIELDS, Column, Header
from tieout.market.numbers import SCALES, currency_in
from tieout.market.pricefile import TOTAL, Body
from tieout.market.tables import Rows
from tieout.periods import Period

MAX_FIGURES = 2_000
_LABELS = ("symbol", "name", "metric", "unit", "year", "currency", "date")
_YEAR = re.compile(r"(?<!\d)(?:FY ?)?((?:19|20)\d\d)[EF年]?(?!\d)", re.IGNORECASE)
_BRACKETS = re.compile(r"[(（\[](.*?)[)）\]]")
_SCALE = re.compile(rf"(?<![a-z])({'|'.join(sorted(SCALES, key=len, reverse=True))})(?![a-z])")


def read_given(header: Header, rows: Rows, source: str) -> Evidence:
    """One fact for each number. A row names a security; a column, or the row's Metric cell, names the measure."""
    body, found = Body.of(header, rows), Evidence()
    entities = body.text("symbol") or body.text("name")
    columns = [column for column in header.columns if column.label and column.field not in _LABELS]
    if not entities or not columns:
        raise DataError(
            say(
                "it has neither Date and Close columns, nor a Symbol column with figures beside it.",
                "既没有日期和收盘价列，也没有代码列及其数字。",
            )
        )
    if len(entities) * len(columns) > MAX_FIGURES:
        raise DataError(
            say(
                f"a table of your own figures may hold {MAX_FIGURES} cells. "
                "If these are prices, name the date column Date.",
                f"自有数据表最多 {MAX_FIGURES} 个单元格。若是价格表，请将日期列命名为“日期”。",
            )
        )
    data = found.freeze("\n".join("\t".join(row) for row in rows))
    values = {column: body.numbers(column) for column in columns}
    for at, entity in enumerate(unicodedata.normalize("NFKC", cell).strip() for cell in entities):
        if not entity or TOTAL.fullmatch(entity):
            continue
        row = {column: body.cells[column.index][at].strip() for column in header.columns if column.label}
        for column in columns:
            if not np.isnan(value := values[column][at]):
                fractions = bool(np.nanmax(np.abs(values[column])) <= 1)
                found.facts.append(_fact(entity, column, row, value, fractions, source, data))
            elif re.search(r"\d", row[column]) and not np.isnan(values[column]).all():
                found.gaps.append(
                    say(
                        f"{source}: '{row[column]}' ({entity}, {column.label}) is not a number.",
                        f"{source}：“{row[column]}”（{entity}，{column.label}）不是数字。",
                    )
                )
    return found


def _fact(
    entity: str, column: Column, row: dict[Column, str], value: float, fractions: bool, source: str, data: str
) -> Fact:
    cells = {other.field: cell for other, cell in row.items()}
    label = cells.get("metric") or column.label
    words = re.findall(r"[^\W_]+", _YEAR.sub("", _BRACKETS.sub("", label)).casefold())
    metric = column.field if column.field in OWN_FIELDS else "_".join(words) or "value"
    stated = " ".join([*_BRACKETS.findall(f"{label} {column.label}"), cells.get("unit", ""), "%" * label.endswith("%")])
    cell = row[column]

    scale = _SCALE.search(stated.casefold())
    if scale and not _SCALE.search(cell.casefold()):
        value *= SCALES[scale[1]]
    currency = currency_in(f"{stated} {cell}") or currency_in(cells.get("currency", "").upper())
    if "%" in stated + cell or (metric == "weight" and fractions):
        unit = "fraction"
    elif metric == "shares_held":
        unit = "shares"
    elif re.search(r"\beps\b|per share|/share|每股", f"{' '.join(words)} {stated}") and currency:
        unit = f"{currency}/share"
    elif currency_in(f"{stated} {cell}") or (
        currency and not re.search(r"growth|margin|rate|ratio|weight|yield", metric)
    ):
        unit = currency
    elif metric in ("cost_basis", "target_price") or column.field == "close":
        unit = "price"
    else:
        unit = "" if scale else cells.get("unit", "")

    year = _YEAR.search(
        f"{column.label} {label} {cells.get('year', '')} {cells.get('date', '') if 'metric' in cells else ''}"
    )
    period = Period(start=date(int(year[1]), 1, 1), end=date(int(year[1]), 12, 31), year=int(year[1])) if year else None
    return Fact(
        kind="given",
        entity=entity,
        metric=metric,
        value=value,
        unit=unit,
        period=period,
        source=source,
        rows=({other.label: cell for other, cell in row.items()},),
        data=data,
    )
