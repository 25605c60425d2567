"""Periods as people write them, in English and Chinese."""

import calendar
import re
from dataclasses import dataclass
from datetime import date, timedelta

from pydantic import BaseModel

from tieout.language import say
from tieout.numerals import CHINESE, ENGLISH, read_number

DAY = timedelta(days=1)


class Period(BaseModel, frozen=True):
    """A span of days, both ends included.

    `year` is set when the span is a whole year or, with `quarter`, one of its quarters.
    For a company's fiscal period they are the fiscal year and quarter, and `fiscal` is true.
    """

    start: date
    end: date
    year: int | None = None
    quarter: int | None = None
    fiscal: bool = False

    @property
    def label(self) -> str:
        """The shortest name that `find_periods` reads back as this period."""
        start, end, year = self.start, self.end, self.start.year
        if self.fiscal and self.year:
            name = say(f"FY{self.year}", f"{self.year}财年")
            return say(f"Q{self.quarter} {name}", f"{name}第{self.quarter}季度") if self.quarter else name
        if start.day == 1 and (end + DAY).day == 1:
            months = (start.month, end.month)
            if months == (1, 12):
                years = str(year) if year == end.year else f"{year}–{end.year}"
                return say(years, f"{years}年")
            if year == end.year and months in ((1, 6), (7, 12)):
                half = start.month // 6
                return say(f"H{half + 1} {year}", f"{year}年{'上下'[half]}半年")
            if year == end.year and start.month % 3 == 1 and end.month == start.month + 2:
                return say(f"Q{end.month // 3} {year}", f"{year}年第{end.month // 3}季度")
            if year == end.year and start.month == end.month:
                return say(f"{_MONTHS[start.month - 1].title()} {year}", f"{year}年{start.month}月")
        return str(start) if start == end else say(f"{start} to {end}", f"{start}至{end}")


_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_MONTH = "(?:" + "|".join([*_MONTHS, "sept", *(month[:3] for month in _MONTHS)]) + r")\b"
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4, "上": 1, "下": 2}
_ORDINAL = "first|second|third|fourth|1st|2nd|3rd|4th|last|final"
_NTH = "(?:st|nd|rd|th)?"
_YEAR = r"(?:19|20)\d\d"
# "closed at 1999" and "2000 shares" are figures, and "Russell 2000" is a name.
_NOT_AFTER = (
    r"(?<![\w$€£¥.^])(?<!\d,)(?:(?<=look at )|(?<=looking at )|(?<!\bat ))(?<!reached )(?<!russell )"
    r"(?:(?<=year was )|(?<!\bwas )|(?=\d{4}(?:'s| an? | the |, when )))"
)
_NOT_BEFORE = (
    r"(?!\d|[.,]\d{1,3}(?!\d)|\.[A-Z]|\s?(?:%|[万亿元点股倍]|[美港]元"
    r"|(?:percent|points|bps?|x|shares|dollars|usd|thousand|[mb]illion)\b))"
)
_UNITS = {"year": 12, "quarter": 3, "month": 1, "decade": 120, "年": 12, "季度": 3, "月": 1}
_DAYS = {"week": 7, "day": 1, "周": 7, "星期": 7, "天": 1, "日": 1}
_RELATIVE_YEARS = {"last year": -1, "this year": 0, "去年": -1, "今年": 0, "前年": -2, "next year": 1, "明年": 1}

_PIECE = re.compile(
    rf"""
      (?<![\w.])(?P<iso>{_YEAR}(?P<sep>[-/.])\d\d?(?P=sep)\d\d?)(?!\d)
    | (?<![\w.])(?P<local>\d\d?(?P<sep2>[/.])\d\d?(?P=sep2){_YEAR})(?!\d)
    | (?<![\w./])(?P<split>{_YEAR})/(?P<second>20\d\d|1[3-9]|[2-9]\d)(?![\d%/]|[.,]\d)
    | (?<![\w.])(?P<short>{_YEAR}[-–/]\d\d)(?![\d%]|\.\d)
    | \b(?:last|past|trailing|previous)\ (?P<count>\d{{1,4}}|{ENGLISH})[ -](?P<unit>year|quarter|month|week|day)s?\b
    | \b(?:past|trailing|(?<=the\ )last(?!\ \w+\ of\b))\ (?P<one>year|quarter|month|week|decade)\b
    | (?:过去|最近|近)的?(?P<zcount>\d{{1,4}}|{CHINESE}|半)个?(?P<zunit>年|季度|月|周|星期|天|日)
    | (?P<ytd>\b(?:ytd|year[ -]to[ -]date)\b|今年以来|年初至今)
    | (?P<previous>(?<!the\ )\blast\ (?:month|quarter)\b(?!\ of)|上个?(?:月|季度))
    | (?P<relative>\b(?:last|this|next)\ year\b|去年|今年|前年|明年)
    | (?:(?<![a-z])fy\ ?'?|\bfiscal\ (?:year\ )?)(?P<fy>{_YEAR}|\d\d)(?!\d)
    | (?P<zyear>{_YEAR}|[一二][九〇零][〇零一二三四五六七八九]{{2}})\ ?(?:(?P<zfy>财年|财政年度)|年度?)
    | (?:{_NOT_AFTER.replace(" ", "[ ]")}|(?<=\b[QH]\d)|(?<=\b\d[QH]))(?P<year>{_YEAR}){_NOT_BEFORE}
    | (?<![a-z])(?P<letter>[QH])(?P<n>[1-4])(?:'(?P<yy>\d\d))?(?!\d(?!\d{{3}}))
    | \b(?P<n2>[1-4])(?P<letter2>[QH])(?P<yy2>\d\d(?!\d))?(?![a-z])
    | \b(?P<ordinal>{_ORDINAL})[ -](?P<part>quarter|half)\b
    | \bfirst\ (?P<leading>\d\d?|{ENGLISH})\ (?P<leading_unit>month|quarter)s\b
    | 前(?P<zleading>\d\d?|{CHINESE})个?(?P<zleading_unit>月|季度)
    | 第?(?P<zquarter>[1-4一二三四])季度? | (?P<zhalf>[上下])半年
    | (?<![\d.])(?P<zmonth>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])\ ?月份?(?:\ ?(?P<zday>\d\d?)\ ?[日号])?
    | (?:(?<![\w.$])(?P<day>[0-3]?\d){_NTH}\ (?:of\ )?)?\b(?P<month>{_MONTH})
      (?:\.?\ (?P<day2>[0-3]?\d){_NTH}(?![\w%]|[.,]\d))?
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_PART_THEN_YEAR = re.compile(r"[.,]? ?(?:of |in )?|[-/]")
_YEAR_THEN_PART = re.compile(r"(?:'s|的)? ?|[-/]")
_TO = re.compile(
    r"(?:[年]?[初底末])? ?(?:[-–—~～至到]{1,2}|to|through|thru|until|till) ?(?:the )?(?:end of |(?P<early>start of ))?"
)
_AND = re.compile(r" and (?:the )?(?:end of )?")


@dataclass
class _Piece:
    """A whole period, or a part of a year (`months`, and perhaps a `day`) that still needs its year."""

    start: int
    end: int
    period: Period | None = None
    months: tuple[int, int] = (1, 12)
    day: int | None = None
    is_year: bool = False

    def within(self, year: int, fiscal: bool = False) -> Period:
        first, last = self.months
        if self.day is not None:
            return Period(start=date(year, first, self.day), end=date(year, first, self.day))
        quarter = last // 3 if last - first == 2 and last % 3 == 0 else None
        named = bool(quarter) or self.months == (1, 12)
        start, end = date(year, first, 1), date(year, last, calendar.monthrange(year, last)[1])
        return Period(start=start, end=end, year=year if named else None, quarter=quarter, fiscal=fiscal and named)


def find_periods(text: str, as_of: date, default_year: int | None = None) -> list[tuple[int, int, Period]]:
    """Each period in `text`, with where it starts and ends there.

    Relative periods count back from `as_of`. A month or quarter with no year takes the year named beside
    it, else `default_year`, else its latest occurrence. Impossible and ambiguous dates are passed over.
    """
    pieces = []
    for match in _PIECE.finditer(text):
        try:
            pieces.append(_read(match, as_of))
        except (ValueError, OverflowError):  # not a date, such as 2012-13-45
            continue
    found: list[tuple[int, int, Period]] = []
    for start, end, period in _with_years(pieces, text, as_of, default_year):
        if found and (joined := _join(text, found[-1], start, period)):
            found[-1] = (found[-1][0], end, joined)
        else:
            found.append((start, end, period))
    return [_open_ended(text, item, as_of) for item in found]


def months_before(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 - months, 12)
    last = calendar.monthrange(year, month + 1)[1]
    return date(year, month + 1, last if (day + DAY).day == 1 else min(day.day, last))


def years_before(period: Period, years: int) -> Period:
    start, end = months_before(period.start - DAY, 12 * years) + DAY, months_before(period.end, 12 * years)
    return period.model_copy(update={"start": min(start, end), "end": end, "year": period.year and period.year - years})


def _number(text: str) -> int:
    return int(read_number(text)[0])


def _full_year(text: str) -> int:
    year = _number(text)
    return year if year > 99 else year + (1900 if year >= 70 else 2000)


def _read(match: re.Match[str], as_of: date) -> _Piece:
    g = {name: value.lower() for name, value in match.groupdict().items() if value}
    piece = _Piece(*match.span())
    if year := g.get("year") or g.get("fy") or g.get("zyear"):
        piece.period, piece.is_year = piece.within(_full_year(year), "fy" in g or "zfy" in g), True
    elif "split" in g:  # 2018/19 is one financial year, and 2018/2020 a span
        first, last = int(g["split"]), int(g["split"][: 4 - len(g["second"])] + g["second"])
        whole = Period(start=date(min(first, last), 1, 1), end=date(max(first, last), 12, 31))
        piece.period = piece.within(last, fiscal=True) if last == first + 1 else whole
    elif "relative" in g:
        piece.period, piece.is_year = piece.within(as_of.year + _RELATIVE_YEARS[g["relative"]]), True
    elif g.keys() & {"iso", "local", "short"}:
        piece.period = _numeric(match[0])
    elif g.keys() & {"unit", "one", "zunit", "ytd", "previous"}:
        piece.period = _counted_back(g, as_of)
    else:
        piece.months, piece.day = _part_of_year(g)
        piece.within(2000)  # a leap year: raises for 30 February or a third half
        if short_year := g.get("yy") or g.get("yy2"):
            piece.period = piece.within(_full_year(short_year))
    return piece


def _numeric(text: str) -> Period:
    parts = [int(part) for part in re.findall(r"\d+", text)]
    if len(parts) == 2:
        year, rest = parts
        if rest > year % 100 and (rest > 12 or rest == year % 100 + 1 or "–" in text):  # 2011-12, 2010-15
            return Period(start=date(year, 1, 1), end=date(year // 100 * 100 + rest, 12, 31))
        return _Piece(0, 0, months=(rest, rest)).within(year)
    if parts[0] < 100:
        month, day = sorted(parts[:2])
        if day <= 12 and day != month:
            raise ValueError("day and month could be either way round")
        parts = [parts[2], month, day]
    return Period(start=date(*parts), end=date(*parts))


def _counted_back(g: dict[str, str], as_of: date) -> Period:
    if "ytd" in g:
        return Period(start=date(as_of.year, 1, 1), end=as_of)
    if "previous" in g:
        length = 1 if g["previous"].endswith(("month", "月")) else 3
        end = date(as_of.year, (as_of.month - 1) // length * length + 1, 1) - DAY
        return _Piece(0, 0, months=(end.month - length + 1, end.month)).within(end.year)
    unit = g.get("unit") or g.get("one") or g["zunit"]
    written = g.get("count") or g.get("zcount") or "1"
    count = 0.5 if written == "半" else _number(written)
    if unit in _DAYS:
        start = as_of - DAY * int(count * _DAYS[unit]) + DAY
    else:
        start = months_before(as_of, int(count * _UNITS[unit])) + DAY
    if start > as_of:
        raise ValueError("an empty period")
    return Period(start=start, end=as_of)


def _part_of_year(g: dict[str, str]) -> tuple[tuple[int, int], int | None]:
    if "month" in g or "zmonth" in g:
        month = _number(g["zmonth"]) if "zmonth" in g else [name[:3] for name in _MONTHS].index(g["month"][:3]) + 1
        day = g.get("day") or g.get("day2") or g.get("zday")
        return (month, month), int(day) if day else None
    if leading := g.get("leading") or g.get("zleading"):
        return (1, _number(leading) * _UNITS[g.get("leading_unit") or g["zleading_unit"]]), None
    length = 6 if "zhalf" in g or (g.get("letter") or g.get("letter2") or g.get("part")) in ("h", "half") else 3
    if word := g.get("ordinal") or g.get("zhalf"):
        n = _ORDINALS.get(word, 12 // length)
    else:
        n = _number(g.get("n") or g.get("n2") or g["zquarter"])
    return ((n - 1) * length + 1, n * length), None


def _with_years(
    pieces: list[_Piece], text: str, as_of: date, default_year: int | None
) -> list[tuple[int, int, Period]]:
    """Give each part of a year its year. A year that a part takes is no longer a period of its own."""

    def touches(left: int, gap: re.Pattern[str]) -> bool:
        return 0 <= left < len(pieces) - 1 and bool(gap.fullmatch(text, pieces[left].end, pieces[left + 1].start))

    taken: set[int] = set()
    years: dict[int, Period] = {}
    for i, piece in enumerate(pieces):
        for j, left, gap in ((i - 1, i - 1, _YEAR_THEN_PART), (i + 1, i, _PART_THEN_YEAR)):
            if not piece.period and i not in years and j not in taken and touches(left, gap) and pieces[j].is_year:
                years[i] = pieces[j].period or piece.within(as_of.year)
                taken.add(j)
                piece.start, piece.end = min(piece.start, pieces[j].start), max(piece.end, pieces[j].end)
    found = []
    for i, piece in enumerate(pieces):
        if i in taken:
            continue
        if piece.period:
            found.append((piece.start, piece.end, piece.period))
            continue
        # "January to June 2012", "2012年1月至6月"
        beside = (j for j in (i + 1, i - 1, i + 2, i - 2) if j in years)
        near = next((j for j in beside if max(pieces[j].start - piece.end, piece.start - pieces[j].end) <= 12), None)
        named = years.get(i) or (years[near] if near is not None else None)
        written = text[piece.start : piece.end]
        is_word = re.fullmatch(_MONTH, written, re.IGNORECASE)  # may, march, Jan
        introduced = re.search(r"\b(?:in|since|from|to|until|and|of) $", _before(text, piece.start))
        if is_word and not named and (written == "may" or not introduced):
            continue
        year = named.start.year if named else default_year or as_of.year - (piece.months[0] > as_of.month)
        try:
            found.append((piece.start, piece.end, piece.within(year, bool(named and named.fiscal))))
        except ValueError:  # 29 February in a common year
            continue
    return found


def _before(text: str, position: int) -> str:
    return text[max(0, position - 30) : position].lower()


def _join(text: str, left: tuple[int, int, Period], start: int, right: Period) -> Period | None:
    """The range that two neighbours make, if the words between them say so."""
    lead, first = _before(text, left[0]), left[2]
    link = _TO.fullmatch(text, left[1], start)
    between = re.search(r"between (?:the )?(?:\w+ of )?$", lead) and _AND.fullmatch(text, left[1], start)
    if not (link or between) or right.end < first.start:
        return None
    from_its_end = lead.endswith("end of ") or text[left[1] : left[1] + 1] in ("底", "末")
    end = right.start - DAY if link and link["early"] else right.end
    begin = first.end + DAY if from_its_end else first.start
    return Period(start=begin, end=end, fiscal=first.fiscal or right.fiscal) if begin <= end else None


def _open_ended(text: str, item: tuple[int, int, Period], as_of: date) -> tuple[int, int, Period]:
    start, end, period = item
    since = re.search(r"\bsince (?:the )?(?:(end)|start|beginning)?(?: of )?$", _before(text, start))
    until_now = re.compile("([底末])?初?(?:以来|至今| to date| to now| onwards?)").match(text, end)
    if not (match := since or until_now):
        return item
    begin = period.end + DAY if match[1] else period.start
    return (start, until_now.end() if until_now else end, Period(start=begin, end=as_of)) if begin <= as_of else item
