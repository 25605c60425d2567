"""Figures as finance writes them."""

import math
import re
from dataclasses import dataclass

from tieout.evidence import Fact
from tieout.evidence.display import currency_of
from tieout.language import HAN
from tieout.numerals import CHINESE, ENGLISH, read_number
from tieout.words import blank

_SCALES = {
    **dict.fromkeys(("thousand", "k", "千"), 1e3),
    **dict.fromkeys(("million", "mn", "mm", "m", "百万"), 1e6),
    **dict.fromkeys(("billion", "bn", "b", "十亿"), 1e9),
    **dict.fromkeys(("trillion", "tn", "t", "万亿"), 1e12),
    **{"万": 1e4, "千万": 1e7, "亿": 1e8},
}
_DOLLARS = ("USD", "HKD", "CAD", "AUD", "SGD", "NZD", "TWD")
_CURRENCIES = {
    **dict.fromkeys(("$", "dollar", "dollars"), _DOLLARS),
    **dict.fromkeys(("us$", "美元"), ("USD",)),
    **dict.fromkeys(("hk$", "港元", "港币"), ("HKD",)),
    **dict.fromkeys(("€", "euro", "euros", "欧元"), ("EUR",)),
    **dict.fromkeys(("£", "pounds", "英镑"), ("GBP",)),
    **dict.fromkeys(("元", "yuan", "rmb", "人民币"), ("CNY",)),
    **dict.fromkeys(("yen", "日元"), ("JPY",)),
    **{"¥": ("CNY", "JPY"), "￥": ("CNY", "JPY"), "₹": ("INR",), "pence": ("GBp",)},
    **{code.lower(): (code,) for code in (*_DOLLARS, "EUR", "GBP", "CNY", "JPY", "INR", "CHF", "KRW", "DKK", "SEK")},
}
# word: (the units of the facts that it can state, what to multiply by)
_UNITS: dict[str, tuple[tuple[str, ...], float]] = {
    **dict.fromkeys(("%", "percent", "per cent", "pct"), (("fraction",), 0.01)),
    **dict.fromkeys(("percentage points", "percentage point", "pp", "ppt", "个百分点"), (("pp",), 0.01)),
    **dict.fromkeys(("basis points", "bps", "bp", "个基点"), (("pp", "fraction"), 0.0001)),
    **dict.fromkeys(("x", "×", "times", "fold", "倍"), (("x",), 1)),
    **dict.fromkeys(("cents", "美分"), (_DOLLARS, 0.01)),
    "成": (("fraction",), 0.1),
    **{word: (codes, 1) for word, codes in _CURRENCIES.items()},
}


def _any(words: list[str]) -> str:
    ordered = sorted(words, key=len, reverse=True)
    return "|".join(
        re.escape(word) + ("(?![a-z])" if word[-1].isascii() and word[-1].isalpha() else "") for word in ordered
    )


_FIGURE = re.compile(
    rf"""
    (?P<sign>(?<![a-z\d%)])[-+–]|\b(?:minus|negative)\ |负)?
    (?:(?<![a-z])(?P<currency>{_any(list(_CURRENCIES))})\ ?|(?P<percent>百分之))?(?P<sign2>(?<=[$€£¥])-)?
    (?:(?P<digits>\d{{1,3}}(?:,\d{{3}})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<!\w)\.\d+)|(?P<words>{ENGLISH}|{CHINESE}))
    [多余]?(?:[ -]?(?P<scale>{_any(list(_SCALES))}))?(?:[ -]?(?P<unit>{_any(list(_UNITS))}))?
    """,
    re.VERBOSE | re.IGNORECASE,
)
# These claim a size without giving a number. No fact has the same precision, so they never tie.
_VAGUE = re.compile(
    r"\b(?:(?:doubl|tripl|trebl|quadrupl|halv)(?:ed|es|ing)|(?:double|triple)(?! (?:check|count))|twice|thrice"
    r"|\w{3,5}fold"
    r"|(?:a|one|two|three)[ -](?:third|fifth|tenth)s?(?![ -](?:party|quarter))|(?:a|one|three)[ -]quarters? of"
    r"|(?:by|lost|than|nearly|almost|about|roughly) half|half (?:of )?(?:its|their|that)|(?:a|half a) [mb]illion"
    r"|a trillion)\b"
    r"|翻[了]?[一两]?[倍番]|腰斩|减半|一半|[三四五]分之[一二三]",
    re.IGNORECASE,
)
INDEX = re.compile(
    r"(?:S&P(?:/\w+)?|Nasdaq|Russell|FTSE|CSI|SSE|Nikkei|Stoxx(?: Europe)?|DAX|CAC|ASX|Nifty|Fortune|Dow"
    r"|标普|沪深|中证|上证|科创|日经|富时|纳斯达克)[ -]?\d{2,4}(?![\d%]|\.\d)",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"(?<![\d.,$])(?:\d{1,2}-[KQF]s?\b|13[DFG]\b|401\(k\)|\d{1,3}(?:st|nd|rd|th)\b"  # forms and ordinals
    r"|\d{1,3}(?:/\d{1,3}|- and \d{1,3})?-(?:day|week|month|year)\b|\d{1,3} ?(?:日|周|个月)(?:均线|移动|新[高低]))"
    r"|\b(?:pages?|pp?\.|item|note|rule|section|article|step|part|table|figure|chapter|FINRA"
    r"|CFR) \d[\w.()-]{0,20}(?![\w.]*%)"
    r"|\b\d[\d,]{0,6}(?:(?:-| to )\d{1,5})?[ -](?:words?|sentences?|paragraphs?|bullets?|bullet points?|pages?)\b"
    r"|\d{1,5} ?个?(?:字|句话?|段)"  # the length of a text
    r"|\b17 CFR|\b[SF]-[134]\b|\bCOVID-19|第 ?\d{1,4} ?[页条章节步号]",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Figure:
    start: int
    end: int
    size: float  # without its sign, in base units; NaN where no exact value is given
    step: float = 0.0  # the value of its last printed digit
    sign: int = 0  # 0 where none is written
    units: tuple[str, ...] = ()  # the units that it could be in; none for a bare number

    def states(self, fact: Fact) -> bool:
        """Whether this is the size of the fact, in its unit, at the printed precision."""
        unit = currency_of(fact.unit) or fact.unit
        if unit == "pp" and not self.units:  # "26.8 points"
            return abs(self.size - abs(fact.value) * 100) <= self.step / 2 * (1 + 1e-9)
        fits = unit in self.units if self.units else unit != "fraction" or self.step <= 0.01
        return fits and abs(self.size - abs(fact.value)) <= self.step / 2 * (1 + 1e-9)


def find_figures(text: str) -> list[Figure]:
    """Every number but those in forms, windows and index names. Callers blank periods and names out first."""
    text = blank(text, [match.span() for pattern in (INDEX, _LABEL) for match in pattern.finditer(text)])
    figures = [Figure(*match.span(), math.nan) for match in _VAGUE.finditer(text)]
    text = blank(text, [(figure.start, figure.end) for figure in figures])
    figures += filter(None, (_read(match, text) for match in _FIGURE.finditer(text)))
    figures += [Figure(i, i + 1, math.nan) for i, char in enumerate(text) if _is_odd_numeral(char)]
    return sorted(figures, key=lambda figure: figure.start)


def _is_odd_numeral(char: str) -> bool:
    return char.isnumeric() and not char.isdecimal() and not HAN.match(char) and char != "〇"  # ½, ², ㉜


def _read(match: re.Match[str], text: str) -> Figure | None:
    unit = (match["currency"] or match["unit"] or "").lower() or ("%" if match["percent"] else "")
    scale = _SCALES.get((match["scale"] or "").lower(), 1)
    before = text[max(0, match.start() - 1) : match.start()]
    if match["words"]:
        # "two companies", "three times a year", 一成不变 and 万一 are not figures.
        is_idiom = re.match("[不本员功分为长]| a (?:day|week|month|year)", text[match.end() : match.end() + 8])
        if not (unit or scale > 1) or (unit in ("成", "times") and is_idiom) or match[0] in ("一元", "千万"):
            return None
    elif not unit and scale == 1 and before.isascii() and before.isalpha() and match["digits"].isdigit():
        return None  # part of a name, such as CO2
    number, decimals = read_number(match["digits"] or match["words"])
    units, factor = _UNITS.get(unit, ((), 1))
    written = (match["sign"] or match["sign2"] or "").strip()
    sign = 0 if not written else 1 if written == "+" else -1
    return Figure(*match.span(), number * scale * factor, 10.0**-decimals * scale * factor, sign, units)
