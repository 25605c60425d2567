"""Numbers as vendors and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from tieout.errors import DataError
from tieout.language import say
from tieout.market.provider import Floats

Mark = Literal[".", ","]

SCALES = {
    **dict.fromkeys(("k", "tsd", "thousand", "thousands", "千"), 1e3),
    **dict.fromkeys(("m", "mm", "mn", "mio", "million", "millions", "百万"), 1e6),
    **dict.fromkeys(("b", "bn", "mrd", "billion", "billions"), 1e9),
    **dict.fromkeys(("t", "tn", "trillion", "万亿"), 1e12),
    "万": 1e4,
    "亿": 1e8,
    "%": 0.01,
}
CURRENCIES = frozenset(
    """AED ARS AUD BRL CAD CHF CLP CNH CNY COP CZK DKK EGP EUR GBP GBX GBp HKD HUF IDR ILA ILS INR JPY KRW MXN MYR
    NGN NOK NZD PEN PHP PKR PLN QAR RON RUB SAR SEK SGD THB TRY TWD USD VND ZAC ZAc ZAR""".split()  # noqa: SIM905
)
# A bare $ or ¥ is shared by several currencies, and so names none.
SIGNS = {
    **{"US$": "USD", "HK$": "HKD", "€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "RMB": "CNY", "pence": "GBp"},
    **{"美元": "USD", "港元": "HKD", "港币": "HKD", "欧元": "EUR", "日元": "JPY", "人民币": "CNY", "元": "CNY"},
}
_CURRENCY = rf"(?<![A-Za-z])(?:{'|'.join(map(re.escape, (*SIGNS, *sorted(CURRENCIES))))})(?![A-Za-z])"
_NAMED = re.compile(_CURRENCY)
_ORNAMENT = re.compile(rf"{_CURRENCY}|[A-Z]?\$|[¥\s'’]")
_NUMBER = re.compile(
    r"(?P<bracket>\()?\$?(?P<digits>[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\)?(?P<scale>[A-Za-z%万亿百千]*)\)?"
)
# What only a decimal mark, and what only a thousands mark, can look like.
_MARKS: dict[Mark, Mark] = {".": ",", ",": "."}
_SIGNS_OF = {
    mark: re.compile(
        rf"[.,](?:(?<=\d[{mark}])(?:\d{{1,2}}|\d{{4,}})(?![\d.,])"  # 1.5 and 1.2345
        rf"|(?<=(?<![\d.,])0[{mark}])\d|(?<=\d{{4}}[{mark}])\d"  # 0.123 and 1234.567
        rf"|(?<=\d[{other}])\d{{3}}[.,]\d)"  # 1,234.567 and 1,234,567
    )
    for mark, other in _MARKS.items()
}


def currency_in(text: str) -> str:
    """The one currency that a label or cell names, or nothing."""
    found = {SIGNS.get(word, word) for word in _NAMED.findall(text)}
    return found.pop() if len(found) == 1 else ""


def decimal_mark(columns: Iterable[Sequence[str]]) -> Mark | None:
    """The decimal mark of the first column that shows one. 1,234 and 1.234 alone show none."""
    for cells in columns:
        text = "\n".join(cells)
        shown = [mark for mark, pattern in _SIGNS_OF.items() if ("," in text or "." in text) and pattern.search(text)]
        if len(shown) == 1:
            return shown[0]
        if shown:
            point, comma = (next(cell for cell in cells if _SIGNS_OF[mark].search(cell)) for mark in shown)
            raise DataError(
                say(
                    f"one column mixes decimal points and commas ('{point}', '{comma}'). Use one of them.",
                    f"同一列混用了小数点和小数逗号（“{point}”“{comma}”），请统一。",
                )
            )
    return None


def parse_numbers(cells: Sequence[str], others: Iterable[Sequence[str]] = (), *, european: bool = False) -> Floats:
    """A column's values, NaN where a cell is no number.

    The table's `others` settle a decimal mark that this column leaves open. Failing that, a point
    is a decimal point unless the table is `european`; anything else is refused.
    """
    text = "\0".join(cells)  # one string, so that each step runs once for the column and not once a cell
    marks = {mark for mark in ".," if mark in text}
    if marks and not (marks == {"."} and _SIGNS_OF["."].search(text)):
        mark = decimal_mark([cells]) or decimal_mark(others) or _by_size(cells, marks, european)
        text = text.replace(",", "") if mark == "." else text.replace(".", "").replace(",", ".")
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").split("\0")
    if len(plain) != len(cells):
        raise DataError(say("it holds binary data. Save it as CSV or xlsx.", "含有二进制数据，请另存为 CSV 或 xlsx。"))
    try:
        values = np.array(plain, float)
    except ValueError:
        values = np.array([_number(cell) for cell in plain])
    return np.where(np.isfinite(values), values, np.nan)


def _by_size(cells: Sequence[str], marks: set[str], european: bool) -> Mark:
    """Every mark has three digits after it. 985 beside 1,020 makes it a thousands mark."""
    marked = [cell for cell in cells if re.search(r"\d[.,]\d", cell)]
    if not marked or (marks == {"."} and not european):
        return "."
    if (
        len(marks) == 1
        and any(re.fullmatch(r"\d{3}", cell.strip()) for cell in cells)
        and any(re.fullmatch(r"1[.,]\d{3}", cell.strip()) for cell in marked)
    ):
        return "." if marks == {","} else ","
    raise DataError(
        say(
            f"'{marked[0]}' is ambiguous: its mark may separate thousands or decimals. "
            "Save the numbers without thousands separators, and with a decimal point.",
            f"“{marked[0]}”有歧义：分隔符可能是千位符，也可能是小数点。请去掉千位符并使用小数点。",
        )
    )


def _number(cell: str) -> float:
    match = _NUMBER.fullmatch(cell) or _NUMBER.fullmatch(_ORNAMENT.sub("", cell))
    if not match:
        return np.nan
    scale = SCALES.get(match["scale"].lower(), np.nan) if match["scale"] else 1
    return float(match["digits"]) * scale * (-1 if match["bracket"] else 1)
