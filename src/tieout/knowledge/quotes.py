"""A figure that a model points at in a passage. Code finds it on the page, and reads its size, sign and unit there."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from math import isclose
from typing import Any

from tieout.errors import DataError
from tieout.evidence import Evidence, Fact, Passage
from tieout.knowledge.dates import MONTH, YEAR
from tieout.knowledge.documents import Document
from tieout.knowledge.statements import CURRENCIES, SCALES
from tieout.knowledge.tables import cells, is_row, value
from tieout.knowledge.words import STOP
from tieout.language import say
from tieout.periods import Period, find_periods

FindFigures = Callable[[str], Sequence[Any]]  # the review's reader of figures, which a tool hands in

MAX_QUOTE, MAX_LABEL = 600, 80
_FIGURE = re.compile(
    r"(?P<open>\(\s*)?(?P<minus>(?<![\w%)])[-−–])?(?P<sign>(?:\b(?:US|HK|NT|[CASR]))?[$€£¥₹]|\b(?:RMB|USD|EUR|CNY))?"
    r"[ ]*(?P<open2>\(\s*)?(?P<minus2>(?<![\w%)] )(?<![\w%)])[-−])?(?<![A-Za-z\d.])(?<!\d,)"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)(?![\d]|[,.]\d)(?P<close>\s*%?\))?"
    r"(?:\s*(?P<word>%|per ?cent(?:age points?)?|basis points|bps|cents|个百分点))?"
)
_RATES = {
    **dict.fromkeys(("%", "percent", "per cent"), ("fraction", 100)),
    **dict.fromkeys(("percentage point", "percentage points", "个百分点"), ("pp", 100)),
    **dict.fromkeys(("basis points", "bps"), ("pp", 10_000)),
}
_FALLS = re.compile(
    r"(?i)(?:\b(?:decreased?|declined?|fell|dropped|down|loss|deficit|negative)(?:\s+(?:by|of|was))?"
    r"(?:\s+(?:approximately|about))?|下降|减少|下滑|亏损)[了约]?\s*$"
)
_FALLEN = re.compile(
    r"(?i)\s*(?:(?:lower|fewer|less(?= than)|below)\b|(?:[\w-]+(?<!the)(?<!in)(?<!of)(?<!and)\s+)??"
    r"(?P<noun>decrease|decline|drop|reduction|fall|loss|deficit)\b"
    r"(?P<sure>\s*(?:[.,;)]|$|(?:in|from|on|for|over|compared|versus|due|and|was)\b))?)"
)
_SCALE = r"(?:thousand|[mb]illion|trillion)"
# A scale that was not read, or one that a later figure may share with this one.
_MORE = re.compile(
    rf"(?i)\)?[\s-]*(?:{_SCALE}|(?:crores?|cr|lakhs?|lacs?|mil|mio|bil|bill|mill|trn|mrd|hundred)\b|[十百千万亿兆])"
    rf"|(?-i:[A-Za-z])|(?:\s*(?:,|,? ?and|or|to|[-–~至到和、])\s*\D{{0,3}}\d[\d,.]*)+"
    rf"\s*(?:{_SCALE}|[mb]n?\b|mm\b|[百千万亿])"
)
_STOP = re.compile(r"(?<![A-Z])(?<!Inc)(?<!Corp)[.!?](?=\s+[^a-z\s]|\s*$)|[。!?]|\n\s*\n")
_APART = (STOP - {"of", "per"}) | {"rose", "fell", "grew", "down", "up", "recorded", "reported", "paid", "incurred"}
_UNCERTAIN = "the page does not make this figure's scale and unit certain. Quote the passage instead."
_NOT_MONEY = re.compile(
    r"(?i)\b(?:number|shares|basic|diluted|employees|units|stores|rate|ratio|margin|percent\w*|days|years|per)\b|%|率|人数|数量|每"
)
_PER_SHARE = re.compile(r"(?i)\bper\s+(?:\w+\s+){0,2}share\b|\beps\b|每股")


@dataclass(frozen=True)
class _Place:
    page: str
    figure: re.Match[str]
    scale: int  # that its own words give it
    end: int  # of those words

    @property
    def sentence(self) -> tuple[int, int]:
        """Where its sentence starts and ends. A table's row or scale above it is no part of it."""
        at = self.figure.start("digits")
        starts = [0, *(m.end() for m in _STOP.finditer(self.page) if m.end() <= at)]
        lines = re.finditer(r".*\n", self.page[: self.start])
        starts += [m.end() for m in lines if len(cells(m[0].strip())[1]) > 1 or re.fullmatch(r"\(.*\)\s*", m[0])]
        stop = _STOP.search(self.page, self.end)
        return max(starts), stop.end() if stop else len(self.page)

    @property
    def start(self) -> int:
        return self.page.rfind("\n", 0, self.figure.start("digits")) + 1

    @property
    def line(self) -> str:
        return self.page[self.start :].partition("\n")[0]

    @property
    def cells(self) -> list[str]:
        """The figures of its row, if it stands in a table."""
        label, figures = cells(self.line.replace("%", " "))
        position = len(cells(self.page[self.start : self.figure.end()].replace("%", " "))[0])
        return figures if position == len(label) and self.scale == 1 else []


def quoted_figure(
    passage: Passage, page: str, quote: str, figure: str, label: str, document: Document | None, find: FindFigures
) -> Evidence:
    """`page` is the whole text of the passage's page. Whatever cannot be read for certain is a `DataError`."""
    if len(quote) > MAX_QUOTE or not 0 < len(label) <= MAX_LABEL or not re.search(r"[^\W\d]", label):
        raise DataError(f"a quote has at most {MAX_QUOTE} characters, and a label is words, at most {MAX_LABEL}.")
    text = unicodedata.normalize("NFKC", page)
    found = list(_pattern(quote).finditer(text))
    if len(found) != 1:
        where = f"{passage.file} p. {passage.page}"
        raise DataError(
            f"the quote is on {where} more than once. Quote more." if found else f"the quote is not on {where}."
        )
    digits = re.search(r"\d[\d,]*(?:\.\d+)?", figure)
    within = [m for m in _FIGURE.finditer(text) if found[0].start() <= m.start("digits") < found[0].end()]
    same = [m for m in within if digits and m["digits"].replace(",", "") == digits[0].replace(",", "")]
    if len(same) != 1 or _is_date(text, same[0]):
        raise DataError("the figure must be in the quote just once, with its digits as printed, and not be a date.")
    place = _place(text, same[0], find)
    if place.cells and len(place.cells) > 1:
        label = cells(place.line.replace("%", " "))[0] or label  # the whole of it: "Cost of sales" is not "sales"
    elif beside := [m for m in _pattern(label).finditer(text, *found[0].span()) if _is_beside(m, same[0], within)]:
        label = _whole_label(beside[0], *place.sentence)
    else:
        raise DataError("the label must be the quote's own words for the figure, with no other figure between them.")
    size, unit = _amount(place, label, document)
    period, heading = _period(place, found[0], document)
    evidence = Evidence()
    fact = Fact(
        kind="quoted",
        entity=passage.entity,
        metric="_".join(["quoted", *re.findall(r"[^\W\d_]+", label.lower())]),  # never a statement's own line
        value=float(size),
        unit=unit,
        source=f"{passage.file} p. {passage.page}",
        period=period,
        published=passage.published,
        rows=({"heading": heading},) if heading else (),
        page=passage.page,
        quote=place.line if len(place.cells) > 1 else text[slice(*place.sentence)].strip(),
        data=evidence.freeze(page),
        doubt=_unplaced(passage) if len(place.cells) > 1 and not period else "",
    )
    evidence.facts.append(fact)
    return evidence


def _place(page: str, figure: re.Match[str], find: FindFigures) -> _Place:
    """With the scale that the figure's own words give it, if they leave no doubt."""
    place, at = _Place(page, figure, 1, figure.end()), figure.start("digits")
    if figure["word"]:
        return place
    start = max(0, at - 40)
    near = re.sub(rf"(?i)\s(?={_SCALE}\b)", " ", page[start : at + 80])
    read = next((each for each in find(near) if each.start <= at - start < each.end), None)
    if place.cells and not (read and read.scale > 1):
        return place
    if not read or not isclose(read.size, float(figure["digits"].replace(",", "")) * read.scale):
        raise DataError(_UNCERTAIN)
    end = max(start + read.end, figure.end())
    is_part = re.search(r"\d[万亿千]+零?$", page[start:at]) or re.match(r"[万亿千]零?\d", page[end - 1 : end + 2])
    if is_part or read.units == ("x",) or (read.scale == 1 and _MORE.match(page, end)):
        raise DataError(_UNCERTAIN)
    return _Place(page, figure, int(read.scale), end)


def _whole_label(label: re.Match[str], start: int, end: int) -> str:
    """With the words that belong to it on either side: "cost of sales" and "sales returns" are not "sales"."""
    before, after = label.string[start : label.start()], label.string[label.end() : end]
    if not label[0].isascii():
        head = re.split(r"[^\u3400-\u9fff]|[的年]|公司|其中", before)[-1]
        return head + label[0] + re.split(r"[^\u3400-\u9fff]|[为是达约较共]|同比|增|减|下降|上升", after)[0]
    left, right = re.split(r"[^A-Za-z&\s-]", before)[-1], re.split(r"[^A-Za-z&\s-]", after)[0]
    for word in re.finditer(r"\S+", left):
        if word[0].lower() in _APART or re.fullmatch(f"(?i){_SCALE}", word[0]):
            before = left[word.end() :]
    left = min(before, left, key=len)
    ends = (m for m in re.finditer(r"\S+", right) if m.start() and (m[0].lower() in _APART or m[0].endswith("ed")))
    right = right[: next((m.start() for m in ends), len(right))]
    return re.sub(r"^of | of$", "", " ".join((left + label[0] + right).split()))


def _unplaced(passage: Passage) -> str:
    return say(
        f"Code could not tell which period a column at {passage.file} p. {passage.page} is for. Check it on the page.",
        f"代码无法确定 {passage.file} 第 {passage.page} 页表格中该列的期间，请对照原页核实。",
    )


def _pattern(words: str) -> re.Pattern[str]:
    """The same characters, however they are spaced."""
    characters = "".join(unicodedata.normalize("NFKC", words).split())
    each = ("['’‘]" if c in "'’‘" else '["“”]' if c in '"“”' else re.escape(c) for c in characters)
    return re.compile(r"\s*".join(each) or "(?!)", re.IGNORECASE)


def _is_date(text: str, figure: re.Match[str]) -> bool:
    is_day = re.search(rf"(?i)\b{MONTH}\.?\s*$", text[: figure.start("digits")][-12:])
    return bool(is_day or re.fullmatch(YEAR, figure["digits"])) and not (figure["sign"] or figure["word"])


def _is_beside(label: re.Match[str], figure: re.Match[str], others: list[re.Match[str]]) -> bool:
    """A rate may stand between a label and its amount: "sales rose 5% to $9 million"."""
    start, end = min(label.end(), figure.end()), max(label.start(), figure.start())
    between = [m for m in others if start <= m.start("digits") < end and not _is_date(label.string, m)]
    return all(m["word"] in _RATES and figure["word"] not in _RATES for m in between)


def _amount(place: _Place, label: str, document: Document | None) -> tuple[Decimal, str]:
    figure, page = place.figure, place.page
    word, after = figure["word"] or "%" * ("%" in (figure["close"] or "")), page[place.end :][:40]
    is_bracketed = (
        (figure["open"] or figure["open2"]) and figure["close"] and (place.cells or "%" not in figure["close"])
    )
    is_negative = is_bracketed or figure["minus"] or figure["minus2"] or _FALLS.search(page[: figure.start()][-40:])
    if not place.cells and (fallen := _FALLEN.match(after)):
        if fallen["noun"] and fallen["sure"] is None:  # "a $5 million loss reserve"
            raise DataError("the page does not make this figure's sign certain. Quote the passage instead.")
        is_negative = True
    size = Decimal(figure["digits"].replace(",", "")) * (-1 if is_negative else 1)
    if word in _RATES:
        return size / _RATES[word][1], _RATES[word][0]
    if word:
        raise DataError(f"an amount in {word} cannot be read.")
    currency = _currency(f"{figure['sign'] or ''} {page[figure.end() : place.end]}", document)
    if currency and place.scale == 1 and (_PER_SHARE.search(label) or _PER_SHARE.match(after.lstrip())):
        return size, f"{currency}/share"
    if not place.cells:
        unit = currency or ("shares" if re.match(r"\s*(?:shares|股)", after) else "count")
        # Under "(Dollars in millions)", a bare amount in a sentence may or may not be in millions.
        is_headed = re.search(rf"(?i)\b(?:in|of)\s+{_SCALE}s\b|\({_SCALE}s\b|单位\s*:\s*\S{{0,3}}[千万亿]", page)
        if (figure["sign"] and not currency) or (place.scale == 1 and unit != "count" and is_headed):
            raise DataError(_UNCERTAIN)
        return size * place.scale, unit
    # In a table, its own label gives the scale, or else the nearest heading above: never another row.
    above = page[: place.start].lower()
    headings = [line for line in reversed(above.splitlines()) if line.strip() and not is_row(line.replace("%", " "))]
    lines = (line for line in headings if not re.search(r"\d\s*(?:[mb]illion|[万亿])", line))
    heading, scale = next(((line, s) for line in lines if (s := _scale(line))), ("", 0))
    scale, table = _scale(label.lower()) or scale, above[above.rfind(heading) :] + place.line
    group = headings[0] if headings and headings[0] != heading and not figure["sign"] else ""
    label = f"{group} {label}"  # "Average shares:" says what "Basic" counts
    currency = currency or _currency(table, document)
    is_mixed = "%" in table and not figure["sign"] and "." in figure["digits"]
    is_per_share = (
        re.search(r"(?i)per share|每股", table) and re.search(r"\.\d\d$", figure["digits"]) and abs(size) < 1000
    )
    if not (scale and currency) or _NOT_MONEY.search(label) or is_mixed or is_per_share:
        raise DataError(_UNCERTAIN)
    return size * scale, currency


def _scale(line: str) -> int:
    found = [(match.start(), scale) for sign, scale in SCALES.items() if (match := re.search(sign, line))]
    return min(found)[1] if found else 0


def _currency(text: str, document: Document | None) -> str:
    named = [code for code, sign in CURRENCIES.items() if re.search(sign, text.lower())]
    if len(named) > 1 or (not named and "¥" in text):
        raise DataError("the page does not make this figure's currency certain. Quote the passage instead.")
    is_dollars = re.search(r"\$|dollars", text) and not (document and document.form.startswith("40-F"))
    return named[0] if named else "USD" if is_dollars else ""


def _period(place: _Place, quote: re.Match[str], document: Document | None) -> tuple[Period | None, str]:
    """The year over its column in an annual report, or the one period that its quote names. Else none is claimed."""
    if len(row := place.cells) < 2:
        named = {period for _, _, period in find_periods(quote[0], date.max) if period.year}
        sentence = place.page[slice(*place.sentence)]
        is_compared = len(set(re.findall(YEAR, sentence))) != 1 or re.search(
            r"(?i)compar|\bfrom\b|versus|than|比|较", sentence
        )
        return (named.pop().model_copy(update={"fiscal": True}) if len(named) == 1 and not is_compared else None), ""
    column = len(cells(place.page[place.start : place.figure.end()].replace("%", " "))[1]) - 1
    lines = place.page[: place.start].splitlines()
    for n, line in reversed(list(enumerate(lines))):
        years = [int(year) for year in re.findall(rf"(?<![\d,.]){YEAR}(?![\d,.]\d)", line)]
        if len(years) > 1 and all(re.fullmatch(YEAR, cell) or value(cell) is None for cell in cells(line)[1]):
            is_annual = document and document.is_annual and max(years) == document.year
            if (
                not is_annual
                or len(set(years)) != len(row)
                or len(years) != len(row)
                or re.search("(?i)quarter|months", " ".join(lines[max(0, n - 2) : n + 1]))
            ):
                return None, line
            year = years[column]
            return Period(start=date(year, 1, 1), end=date(year, 12, 31), year=year, fiscal=True), line
    return None, ""
