"""The lines of a printed statement as a table: its columns' periods, and its rows' labels and figures."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from tieout.knowledge.dates import MONTH, MONTHS, YEAR
from tieout.language import HAN
from tieout.periods import DAY

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+"
_CELL = re.compile(rf"\((?P<bracketed>{_NUMBER})\)|(?P<minus>[-−–])?(?P<plain>{_NUMBER})|[-−–—―]{{1,3}}")
_NOTE = re.compile(r"\d\d?|\(\d\)")
# A figure may end a label only after one of these: "net of allowances of $95 and $103".
_LEADS_ON = re.compile(rf"(?i)(?:\b(?:and|of|in|at|to|for|outstanding|issued|authorized|{MONTH})|[,:;]|\d{{4}}[—–-])$")
_RUNS_ON = re.compile(r"(?i)(?:\b(?:and|of|in|at|to|for|from|by|the|before|on|with|attributable|per)|[,(])$")
_MONTHS_IN = {"three": 3, "six": 6, "nine": 9, "twelve": 12}
_WEEKS_IN = {
    **{"twelve": 12, "thirteen": 13, "fourteen": 14, "sixteen": 16},
    **{"twenty-four": 24, "twenty-six": 26, "twenty-seven": 27, "twenty-eight": 28},
    **{"thirty-six": 36, "thirty-nine": 39, "forty": 40, "fifty-two": 52, "fifty-three": 53},
}
_SPAN = re.compile(
    rf"\b(?P<months>{'|'.join(_MONTHS_IN)}|\d\d?)[ -](?:fiscal )?months?\b"
    rf"|\b(?P<weeks>{'|'.join(_WEEKS_IN)}|\d\d)[ -]weeks?\b"
    r"|(?P<so_far>year[ -]to[ -]date)"
    r"|(?P<half>half[ -]year|two (?:fiscal )?quarters)|(?P<nine>three (?:fiscal )?quarters)"
    r"|(?P<quarter>\bquarters?\b)|(?P<year>\byears?\b)"
)
_CHINESE_COLUMN = re.compile(
    rf"(?P<year>{YEAR})年?(?:(?P<month>\d\d?)月(?P<day>\d\d?)日|(?P<first>\d\d?)月?[-—–~至](?P<last>\d\d?)月"
    r"|(?P<half>半年度|上半年)|(?P<nine>前三季度)|第(?P<quarter>[一二三四])季度|(?<=年)度?)"
    r"|(?P<before>(?:上年年末|上年度末|[期年]初)(?:余额|数)|上[期年](?:同期)?(?:金额|发生额|数))"
    r"|(?P<now>[期年]末(?:余额|数)|本[期年](?:金额|发生额|数))"
)


@dataclass(frozen=True)
class Column:
    """What a column's heading says. It may give only a fiscal year, or only how many periods back it is."""

    end: date | None = None
    year: int | None = None
    back: int = 0
    months: int | None = None


@dataclass(frozen=True)
class Row:
    section: int
    label: str
    headings: tuple[str, ...]  # the lines without figures that came before it, the nearest last
    values: tuple[Decimal | None, ...]  # a dash is None; empty if the figures do not fit the columns
    quote: str


def cells(line: str) -> tuple[str, list[str]]:
    """A line's label, and the figures at its end."""
    line = unicodedata.normalize("NFKC", line).replace("**", "")
    line = re.sub(r"(?:US|HK|C|A)?[$€£¥]|\||\.{3,}|(?:\. ){3,}|_{2,}", " ", line)
    words = re.sub(r"\(\s+(?=[\d.])", "(", re.sub(r"(?<=\d)\s+\)", ")", line)).split()
    count = next((i for i, word in enumerate(reversed(words)) if not _CELL.fullmatch(word)), len(words))
    return " ".join(words[: len(words) - count]), words[len(words) - count :]


def value(cell: str) -> Decimal | None:
    match = _CELL.fullmatch(cell)
    if not match or not (digits := match["bracketed"] or match["plain"]):
        return None
    return Decimal(digits.replace(",", "")) * (-1 if match["bracketed"] or match["minus"] else 1)


def is_row(line: str) -> bool:
    """Whether a line holds amounts, as against the years and days of a heading."""
    label, figures = cells(line)
    if re.search(rf"(?i)\b{MONTH}\.?$", label) and len(figures) == 1:
        return False
    amounts = [
        figure for figure in figures if value(figure) is not None and not re.fullmatch(rf"{YEAR}|\(\d\)", figure)
    ]
    return len(amounts) > 1 or bool(label and amounts and re.search(r"[,.]|\d{3}", amounts[0]))


def read_rows(lines: Iterable[tuple[int, str]], width: int, *, has_notes: bool) -> list[Row]:
    """A row whose figures do not fill the columns exactly gets no values, since which is which would be a guess."""
    rows: list[Row] = []
    headings: list[str] = []
    loose: list[str] = []  # lines since the last row: headings, or the start of a label that wraps
    for section, line in lines:
        label, figures = cells(line)
        if len(figures) < width and not is_row(line):
            if re.search(r"[^\W\d]", label):
                loose.append(line)
            continue
        if all(re.fullmatch(YEAR, figure) for figure in figures):  # the columns' heading again, on a later page
            loose = []
            continue
        extra, figures = figures[:-width], figures[-width:]
        noted = len(extra) == 1 and _NOTE.fullmatch(extra[0]) and not re.search(rf"[$€£] ?{re.escape(extra[0])} ", line)
        dated = all(re.fullmatch(YEAR, figure) for figure in extra)
        explained = dated or noted or _LEADS_ON.search(label) or value(extra[0]) is None
        may_be_note = has_notes and not extra and _NOTE.fullmatch(figures[0]) and not re.search(r"\d\)?$", label)
        fits = len(figures) == width and explained and not may_be_note
        quote = line
        while loose and _wraps(loose[-1], label):
            label, quote = f"{cells(loose[-1])[0]} {label}".strip(), f"{loose.pop()}\n{quote}"
        headings += [cells(heading)[0] for heading in loose]
        loose = []
        rows.append(Row(section, label, tuple(headings[-3:]), tuple(map(value, figures)) if fits else (), quote))
    return rows


def _wraps(above: str, label: str) -> bool:
    if above.endswith((":", "：")):
        return False
    if HAN.search(above):  # an item with no figures is common, and is no part of the next one
        unclosed = len(re.findall("[(（]", above)) > len(re.findall("[)）]", above))
        return (
            not label
            or unclosed
            or (len(above) >= 11 and above[-1] not in ")）" and above.endswith(tuple("、和及的其他长期")))
        )
    opens_lower = bool(re.match(r"[a-z]+\b|[\d(]", label)) and not re.match(r"\(?[A-Z]|3[A-Z]", label.lstrip("("))
    return not label or opens_lower or bool(_RUNS_ON.search(above) and len(above) > 30)


def read_columns(header: Sequence[str], width: int) -> list[Column]:
    """The period of each of `width` columns, or nothing if the heading does not say for certain."""
    lines = [unicodedata.normalize("NFKC", line).lower() for line in header]
    columns = _chinese_columns(lines, width) if HAN.search("".join(lines)) else _columns(lines, width)
    return columns if len(set(columns)) == len(columns) == width else []


def _columns(lines: list[str], width: int) -> list[Column]:
    text = re.sub(r"\([^()]*[a-z]{4}[^()]*\)", lambda m: m[0] if "week" in m[0] else " ", " ".join(lines))
    if re.search(r"\d{4} ?[ef]\b|%|percent|pro forma|predecessor", text):  # estimates, ratios, or two companies
        return []
    text = re.sub(rf"({YEAR})-(\d\d)-(\d\d)", lambda m: f"{MONTHS[(int(m[2]) - 1) % 12]} {m[3]}, {m[1]}", text)
    text = re.sub(rf"\b(\d\d?)[/.](\d\d?)[/.]({YEAR})", _spelled, text)
    years = [int(year) for year in re.findall(rf"(?<![\d,.]){YEAR}(?!\d)", text)]
    days = [
        (MONTHS.index((month or month_after)[:3]) + 1, int(day or day_before))
        for day_before, month_after, month, day in re.findall(
            rf"(?<!\d)(\d\d?) ({MONTH})\b|\b({MONTH})\.? ?(\d\d?)\b", text
        )
    ]
    spans = [_months(match) for match in _SPAN.finditer(text)]
    days = days[:1] if len(set(days)) == 1 and len(years) <= width else days
    if len(set(spans)) == 1:
        spans = spans[:1]
    elif spans[:1] == [12] and len(spans) == width + 1:  # "Fiscal year", then each column's weeks
        spans = spans[1:]
    if len(years) > width:  # a sentence names the dates, then the columns name their years
        named, years = years[:-width], years[-width:]
        if len(named) > width or not any(len(re.findall(YEAR, line)) == width for line in lines):
            return []
        if len(days) == len(named) + width:
            days = days[-width:]
        elif len(days) != 1 or years != sorted(named, reverse=years[0] > years[-1]):
            days = []
    if len(years) != width or width % (len(days) or 1) or width % (len(spans) or 1):
        return []
    columns = []
    for i, year in enumerate(years):
        months = spans[i * len(spans) // width] if spans else None
        try:
            end = date(year, *days[i * len(days) // width]) if days else None
        except ValueError:
            return []
        columns.append(Column(end=end, year=None if end else year, months=months))
    return columns


def _spelled(numeric: re.Match[str]) -> str:
    """ "6/30/2023" and "30.06.2023" are one day. "1/2/2023" is either of two, and so is dropped."""
    month, day = sorted(map(int, numeric.group(1, 2)))
    return f"{MONTHS[month - 1]} {day}, {numeric[3]}" if 1 <= month <= 12 < day else ""


def _months(span: re.Match[str]) -> int | None:
    if count := span["months"]:
        return _MONTHS_IN.get(count) or int(count)
    if count := span["weeks"]:
        return 3 * round((_WEEKS_IN.get(count) or int(count)) / 13)
    return {"half": 6, "nine": 9, "quarter": 3, "year": 12}.get(span.lastgroup or "")


def _chinese_columns(lines: list[str], width: int) -> list[Column]:
    # "2023年前三季度（1-9月）" says one thing twice.
    text = re.sub(r"(?<=度)\(\d+[-—]\d+月\)", "", "".join("".join(lines).split()))
    try:
        found = [(match, _chinese_column(match)) for match in _CHINESE_COLUMN.finditer(text)]
    except ValueError:
        return []
    if len(found) not in (width, width + 1):
        return []
    columns = [column for _, column in found[-width:]]
    stated = found[0][1]  # the statement's own date, under its title
    if stated.end and len(found) > width:
        return [
            column if column.end else Column(stated.end, back=column.back, months=stated.months) for column in columns
        ]
    return columns


def _chinese_column(match: re.Match[str]) -> Column:
    if not match["year"]:
        return Column(back=int(bool(match["before"])))
    year = int(match["year"])
    if match["day"]:
        day = date(year, int(match["month"]), int(match["day"]))
        return Column(day - DAY if day.day == 1 else day)  # an opening balance is the day before's close
    if match["quarter"]:
        last = 3 * ("一二三四".index(match["quarter"]) + 1)
        first = last - 2
    else:
        first, last = (
            int(match["first"] or 1),
            int(match["last"] or (6 if match["half"] else 9 if match["nine"] else 12)),
        )
    return Column(date(year + last // 12, last % 12 + 1, 1) - DAY, months=last - first + 1)
