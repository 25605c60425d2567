"""A table of prices, for one security or many, as series."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
import pandas as pd

from tieout.errors import DataError
from tieout.language import say
from tieout.market.dates import local_days, parse_dates, parse_times
from tieout.market.header import BAR_FIELDS, Column, Header
from tieout.market.names import looks_like_symbol
from tieout.market.numbers import currency_in, parse_numbers
from tieout.market.provider import Basis, Floats, Prices
from tieout.market.tables import Rows

TOTAL = re.compile(r"(?:(?:grand )?totals?|sum|summe|gesamt|合计|总计):?", re.IGNORECASE)
_GERMAN = re.compile(r"datum|schluss|kurs|zuletzt", re.IGNORECASE)
_TITLE = re.compile(r"(\d{6}) (\S+) [日周月]线")  # 通达信


@dataclass
class Body:
    """The cells under a header, by column."""

    header: Header
    cells: list[Sequence[str]]

    @classmethod
    def of(cls, header: Header, rows: Rows) -> "Body":
        # A row with fewer than two cells is blank, or a footer.
        body = [row for row in rows[header.first_row :] if len(row) > 1]
        if not body:
            raise DataError(say("it has a header and no rows.", "只有表头，没有数据行。"))
        width = len(header.columns)
        if max(map(len, body)) > width and (long := next((r for r in body if any(map(str.strip, r[width:]))), None)):
            line = rows.index(long) + 1
            raise DataError(
                say(
                    f"line {line} has more cells than the header. Put quotes around numbers that contain a comma.",
                    f"第 {line} 行的单元格多于表头。含逗号的数字请加引号。",
                )
            )
        cells: list[Sequence[str]] = list(zip_longest(*body, fillvalue=""))
        return cls(header, cells + [("",) * len(body)] * (width - len(cells)))

    def text(self, field: str) -> Sequence[str]:
        column = self.header.find(field)
        return self.cells[column.index] if column else ()

    def numbers(self, column: Column) -> Floats:
        plain = ("date", "symbol", "name", "year", "metric")
        others = (self.cells[other.index] for other in self.header.columns if other.field not in plain)
        european = any(_GERMAN.search(other.label) for other in self.header.columns)
        return parse_numbers(self.cells[column.index], others, european=european)


def symbols_in(header: Header, rows: Rows) -> dict[str, tuple[str, ...]]:
    """The symbols that a table names, each with its names. Empty if it names none."""
    if column := header.find("symbol") or header.find("name"):
        named = header.find("name") or column
        dated = header.find("date") or column
        width = max(column.index, named.index, dated.index)
        body = (row for row in rows[header.first_row :] if len(row) > width and re.search(r"\d", row[dated.index]))
        pairs = {_symbol(row[column.index]): row[named.index].strip() for row in body}
        return {symbol: (name,) if name and named is not column else () for symbol, name in pairs.items() if symbol}
    if match := _TITLE.match(header.title):
        return {match[1]: (match[2],)}
    return {column.symbol: () for column in _bar_columns(header) if column.symbol}


def _symbol(cell: str) -> str:
    return cell.strip().removeprefix("'")  # the quote keeps a spreadsheet from dropping leading zeros


def _bar_columns(header: Header) -> list[Column]:
    columns = [column for column in header.columns if column.field in BAR_FIELDS]
    # LOW, OPEN and NAV are also symbols.
    tickers = [column for column in header.columns if not column.field and looks_like_symbol(column.label)]
    if columns and not (len(tickers) >= len(columns) and all(re.fullmatch("[A-Z]{3,4}", c.label) for c in columns)):
        return columns
    # A date, and then one column of closes for each security.
    return [
        Column(column.index, column.label, "close", column.label if column.field != "value" else "")
        for column in header.columns
        if column.label and column.field not in ("date", "other", "currency", "year")
    ]


def read_prices(header: Header, rows: Rows, source: str) -> dict[str, Prices]:
    """Each series by its symbol, which is empty if the table names none."""
    body, columns = Body.of(header, rows), _bar_columns(header)
    if not any(column.field in ("close", "adj_close") for column in columns):
        labels = ", ".join(column.label for column in header.columns if column.label)
        raise DataError(say(f"it has no column of closes, only: {labels}.", f"没有收盘价列，只有：{labels}。"))
    days = local_days(parse_dates(body.text("date")), body.text("date"))
    dated = ~np.isnat(days)
    closes = next(body.cells[column.index] for column in columns if column.field in ("close", "adj_close"))
    notes = _undated(body.text("date"), closes, dated)
    index = pd.DatetimeIndex(days)
    if index.has_duplicates:
        clock = next((c for c in header.columns if c.field == "date" and c is not header.find("date")), None)
        index += pd.TimedeltaIndex(parse_times(body.cells[clock.index] if clock else body.text("date")))
    by_field = Header(columns, header.first_row, header.title)

    def frame(symbol: str) -> tuple[pd.DataFrame, Column]:
        chosen = {field: column for field in BAR_FIELDS if (column := by_field.find(field, symbol))}
        values = {field: _values(body, column) for field, column in chosen.items()}
        return pd.DataFrame(values, index), chosen.get("close") or chosen["adj_close"]

    groups: dict[str, np.ndarray] = {}
    if labels_by_row := body.text("symbol") or body.text("name"):
        labelled = pd.Series([_symbol(cell) for cell in labels_by_row])[dated].replace("", None).ffill()
        groups = {str(symbol): part.index.to_numpy() for symbol, part in labelled.groupby(labelled, sort=False)}
    found = {}
    for symbol in dict.fromkeys(column.symbol for column in columns if column.field in ("close", "adj_close")):
        bars, close = frame(symbol)
        for name, kept in (groups or {symbol or next(iter(symbols_in(header, [])), ""): np.flatnonzero(dated)}).items():
            found[name] = _series(bars.iloc[kept], body, close, kept, source, notes)
    return found


def _undated(cells: Sequence[str], closes: Sequence[str], dated: np.ndarray) -> list[str]:
    """Totals and footers have no date. Any other row without one is worth a word."""
    undated = (cells[i].strip() for i in np.flatnonzero(~dated).tolist() if any(map(str.isdigit, closes[i])))
    bad = [cell for cell in undated if cell and not TOTAL.fullmatch(cell)]
    if len(bad) > max(2, len(cells) // 20) or not dated.any():
        example = bad[0] if bad else cells[0]
        raise DataError(
            say(f"'{example}' is not a date. Write dates as YYYY-MM-DD.", f"“{example}”不是日期。请写成 YYYY-MM-DD。")
        )
    if not bad:
        return []
    return [
        say(f"rows with an unreadable date were left out: {len(bad)}.", f"日期无法识别的行已剔除：共 {len(bad)} 行。")
    ]


def _values(body: Body, column: Column) -> Floats:
    cells = body.cells[column.index]
    if column.field == "split" and re.search(r"\d[:/]\d", "".join(cells)):  # 4:1
        new, old = zip(*((*re.split(r"[:/]", cell), "1")[:2] for cell in cells), strict=True)
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.nan_to_num(parse_numbers(new) / parse_numbers(old), posinf=0)
    try:
        return body.numbers(column)
    except DataError:
        if column.field in ("open", "high", "low", "volume"):  # no figure is computed from these
            return np.full(len(cells), np.nan)
        raise


def _series(bars: pd.DataFrame, body: Body, close: Column, kept: np.ndarray, source: str, notes: list[str]) -> Prices:
    header = body.header
    bars = bars.drop(columns=[name for name in ("close", "adj_close") if name in bars and bars[name].isna().all()])
    if "factor" in bars and "close" in bars and "adj_close" not in bars:
        bars = bars.assign(adj_close=bars["close"] * bars["factor"])
    basis = _basis(bars, header, f"{close.label} {header.title} {source}")
    if basis == "unknown" and "adj_close" not in bars and _from_yfinance(header):
        bars = bars.drop(columns="dividend", errors="ignore")  # they may be in the closes already
    if "close" not in bars:
        bars = bars.rename(columns={"adj_close": "close"}) if "adj_close" in bars else bars.assign(close=np.nan)

    stated = (
        {cell.strip() for cell in np.array(body.text("currency"), object)[kept]} if body.text("currency") else set()
    )
    currencies = {currency_in(cell) or currency_in(cell.upper()) for cell in stated} - {""}
    if len({currency.upper().replace("GBX", "GBP") for currency in currencies}) > 1:
        mixed = ", ".join(sorted(currencies))
        raise DataError(say(f"one series mixes currencies ({mixed}).", f"同一序列混用了多种货币（{mixed}）。"))
    sample = body.cells[close.index][kept[0]]
    currency = (
        (currencies.pop() if len(currencies) == 1 else "")
        or ("" if close.symbol else currency_in(close.label))
        or currency_in(sample)
        or ("USD" if "$" in sample and close.label.lower() == "close/last" else "")  # Nasdaq's export
        or currency_in(" ".join(re.findall(r"(?im)(?:currency|währung|币种|货币)(.*)", header.title)))
    )
    return Prices(bars.drop(columns="factor", errors="ignore"), source, currency, basis, notes=tuple(notes))


def _from_yfinance(header: Header) -> bool:
    column = header.find("split")
    return header.tickers_row or bool(column and column.rank == 0)


def _basis(bars: pd.DataFrame, header: Header, labels: str) -> Basis:
    """What the table itself says its closes are adjusted for. The quality gate learns more from the numbers."""
    if "close" not in bars:
        return "total-return"
    if re.search(r"不复权|未复权|unadjusted|unbereinigt", labels, re.IGNORECASE):
        return "raw"
    if "adj_close" in bars:
        return "split-adjusted" if _from_yfinance(header) else "unknown"
    if _from_yfinance(header):
        # yfinance leaves out Adj Close when it has adjusted Close, which is then rarely in whole cents.
        cents = bars["close"].dropna().to_numpy() * 100
        return "total-return" if (np.abs(cents - cents.round()) > 0.02).mean() > 0.2 else "unknown"
    return "unknown"
