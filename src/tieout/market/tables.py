"""A CSV, TSV or spreadsheet file as rows of text."""

import csv
import io
from collections import Counter
from itertools import islice
from pathlib import Path

from bs4.dammit import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook

from tieout.errors import DataError
from tieout.language import say

Rows = list[list[str]]

TEXT = (".csv", ".tsv", ".txt")
SHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_BYTES = 100_000_000
MAX_SHEET_BYTES = 20_000_000
HEAD = 40  # the header is among this many first rows
# The first that fits, after any byte-order mark. A table of digits has too little text to judge by statistics.
_ENCODINGS = ["utf-8", "gb2312", "cp1252", "gb18030"]


def _check_size(path: Path, limit: int) -> None:
    if path.stat().st_size > limit:
        size = limit // 1_000_000
        raise DataError(say(f"it is over {size} MB. Split it into smaller files.", f"文件超过 {size} MB，请拆分。"))


def decode(content: bytes) -> str:
    return UnicodeDammit(content, user_encodings=_ENCODINGS).unicode_markup or ""


def read_tables(path: Path, limit: int | None = None) -> dict[str, Rows]:
    """Each sheet's rows by its name; a text file is one sheet with no name. Row n is line n + 1."""
    try:
        if path.suffix.lower() in SHEETS:
            _check_size(path, MAX_SHEET_BYTES)
            return _sheets(path, limit)
        _check_size(path, MAX_BYTES)
        return {"": _split(decode(path.read_bytes()), limit)}
    except (CalamineError, csv.Error) as error:
        raise DataError(say(f"it is not a readable table ({error}).", f"无法作为表格读取（{error}）。")) from error


def _sheets(path: Path, limit: int | None) -> dict[str, Rows]:
    with CalamineWorkbook.from_path(path) as book:
        return {
            name: [
                [_cell(value) for value in row]
                for row in book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                    skip_empty_area=False, nrows=limit
                )
            ]
            for name in book.sheet_names
        }


def _cell(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _split(text: str, limit: int | None) -> Rows:
    def rows(delimiter: str, count: int | None, source: str) -> Rows:
        lines = io.StringIO(source, newline=None)
        return list(islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), count))

    def fit(delimiter: str) -> tuple[int, int]:
        """How many of the first lines it cuts into the same number of cells, and that number."""
        widths = Counter(len(row) for row in rows(delimiter, HEAD, text[:100_000]) if len(row) > 1)
        return max(((lines, width) for width, lines in widths.items()), default=(0, 0))

    # The comma comes last, because it also occurs inside numbers.
    return rows(max("\t;|,", key=fit), limit, text)
