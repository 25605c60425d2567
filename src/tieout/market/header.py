"""Finding a table's header under its titles, and what each column means."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from tieout.errors import DataError
from tieout.language import say
from tieout.market.catalog import load
from tieout.market.dates import parse_dates
from tieout.market.tables import HEAD, Rows

BAR_FIELDS = ("close", "adj_close", "factor", "open", "high", "low", "volume", "dividend", "split")
OWN_FIELDS = ("metric", "shares_held", "weight", "cost_basis", "target_price")
_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]")


@dataclass(frozen=True)
class Column:
    index: int
    label: str
    field: str = ""  # a key of columns.yaml
    symbol: str = ""  # in a table with columns for several securities
    rank: int = 0


@dataclass(frozen=True)
class Header:
    columns: list[Column]
    first_row: int
    title: str  # the text above the header
    tickers_row: bool = False  # yfinance's layout

    def find(self, field: str, symbol: str = "") -> Column | None:
        fitting = (column for column in self.columns if (column.field, column.symbol) == (field, symbol))
        return min(fitting, key=lambda column: column.rank, default=None)

    @property
    def fields(self) -> set[str]:
        return {column.field for column in self.columns}

    @property
    def is_prices(self) -> bool:
        """Otherwise it is a table of the user's own figures."""
        if "date" not in self.fields or (self.fields & set(OWN_FIELDS) and not self.fields & {"open", "high"}):
            return False
        return bool(self.fields & set(BAR_FIELDS)) or not self.fields & {"symbol", "name"}


def _key(label: str) -> str:
    return re.sub(r"[\W\d_]", "", label.casefold())


@cache
def _vocabulary() -> dict[str, tuple[str, int]]:
    words = load("columns")
    return {_key(name): (field, rank) for field, names in words.items() for rank, name in enumerate(names)}


def _column(index: int, label: str) -> Column:
    label = unicodedata.normalize("NFKC", label).strip()
    bare = re.sub(r" in [A-Z]{3}$|[ _](?:USD|EUR|GBP|GBX|CHF|CNY|HKD|JPY)$", "", _BRACKETS.sub("", label).strip())
    if len(label) > 80:
        return Column(index, label)
    if found := _vocabulary().get(_key(label)) or _vocabulary().get(_key(bare)):
        return Column(index, label, found[0], rank=found[1])
    # AAPL.Close, Close_AAPL, ('Close', 'AAPL')
    plain = re.sub(r"[()']", "", label).replace(", ", "_")
    for cut in (match.start() for match in re.finditer(r"[._ ]", plain)):
        for symbol, rest in ((plain[:cut], plain[cut + 1 :]), (plain[cut + 1 :], plain[:cut])):
            field, rank = _vocabulary().get(_key(rest), ("", 0))
            if field in BAR_FIELDS and _is_ticker(symbol) and not (rest.isupper() and rest.isascii()):
                return Column(index, label, field, symbol, rank)
    return Column(index, label)


def _is_ticker(text: str) -> bool:
    return bool(re.fullmatch(r"\^?(?:[A-Z][A-Z0-9]{0,9}|\d{4,6})(?:[.=-][A-Z]{1,4})?", text))


def _starts_with_date(row: list[str]) -> bool:
    try:
        return bool(row) and str(parse_dates(row[:1])[0]) != "NaT"
    except DataError:  # a date, in an order that one cell cannot settle
        return True


def find_header(rows: Rows) -> Header:
    """The row that names the most known columns, else the one above the first dated row."""
    head = [[_column(index, cell) for index, cell in enumerate(row)] for row in rows[:HEAD]]
    filled = [at for at, row in enumerate(head) if sum(bool(column.label) for column in row) > 1]
    if not filled:
        raise DataError(say("it holds no table.", "其中没有表格。"))

    def score(at: int) -> tuple[int, int]:
        known = {column.field for column in head[at]} - {""}
        return len(known), sum(bool(column.label) for column in head[at]) if known else 0

    at = max(filled, key=score)
    dated = next((i for i in filled if _starts_with_date(rows[i])), None)
    if dated and score(at)[0] < 2:
        above = [i for i in range(dated) if any(column.label for column in head[i])]
        if stacked := _stacked(head, above[-3:], dated):
            return stacked
        at = above[-1] if above else at
    elif dated and dated > at and (stacked := _stacked(head, list(range(max(0, at - 1), dated)), dated)):
        return stacked
    elif not score(at)[0]:
        raise DataError(
            say(
                "no header row was found. Name the columns, such as Date and Close.",
                "找不到表头。请为各列命名，如“日期”和“收盘”。",
            )
        )
    columns = head[at]
    first = at + 1
    if first < len(rows) and not any(map(str.isdigit, "".join(rows[first]))) and len(rows[first]) == len(columns):
        columns = _with_units(columns, rows[first])
    if dated and dated > at and "date" not in {column.field for column in columns} and not columns[0].field:
        columns = [Column(0, columns[0].label, "date"), *columns[1:]]  # an index that was saved without a name
    return Header(columns, first, "\n".join(" ".join(row) for row in rows[:at]))


def _with_units(columns: list[Column], units: list[str]) -> list[Column]:
    return [
        Column(column.index, f"{column.label} ({unit})", column.field, column.symbol, column.rank)
        if column.field in BAR_FIELDS and unit.strip()
        else column
        for column, unit in zip(columns, units, strict=True)
    ]


def _stacked(head: list[list[Column]], above: list[int], first_row: int) -> Header | None:
    """A row of fields and a row of symbols, in either order, as pandas saves two levels of columns."""
    fields = next((head[i] for i in above if any(c.field in ("close", "adj_close") for c in head[i][1:])), None)
    if not fields:
        return None
    for row in (head[i] for i in above if head[i] is not fields and len(head[i]) == len(fields)):
        named = row[0].field == "symbol"
        pairs = list(zip(fields[1:], row[1:], strict=True))
        several = sum(field.field == "close" for field, _ in pairs) > 1
        if (named or several) and all(_is_ticker(ticker.label) for field, ticker in pairs if field.field):
            columns = [
                Column(field.index, field.label, field.field, ticker.label, field.rank) for field, ticker in pairs
            ]
            return Header([Column(0, "", "date"), *columns], first_row, "", tickers_row=named)
    return None
