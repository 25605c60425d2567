"""Figures as finance writes them."""

import math
import re
from dataclasses import dataclass, replace
from itertools import pairwise

from tieout.evidence import Fact
from tieout.evidence.display import currency_of
from tieout.language import HAN
from tieout.numerals import CHINESE, ENGLISH, read_number
from tieout.words import Lexicon, blank

NARROW = str.maketrans("０１２３４５６７８９％．＄－−＋［］【】’‑", "0123456789%.$--+[][]'-")
SCALES = {
    **dict.fromkeys(("thousand", "thousands", "k", "千"), 1e3),
    **dict.fromkeys(("million", "millions", "mn", "mln", "mm", "m", "百万"), 1e6),
    **dict.fromkeys(("billion", "billions", "bn", "bln", "b", "十亿"), 1e9),
    **dict.fromkeys(("trillion", "tn", "t", "万亿"), 1e12),
    **{"万": 1e4, "千万": 1e7, "亿": 1e8, "百亿": 1e10, "千亿": 1e11},
}
_DOLLARS = ("USD", "HKD", "CAD", "AUD", "SGD", "NZD", "TWD")
CURRENCIES = {
    **dict.fromkeys(("$", "dollar", "dollars"), _DOLLARS),
    **dict.fromkeys(("us$", "美元"), ("USD",)),
    **dict.fromkeys(("hk$", "港元", "港币"), ("HKD",)),
    **dict.fromkeys(("€", "euro", "euros", "欧元"), ("EUR",)),
    **dict.fromkeys(("£", "pounds", "英镑"), ("GBP",)),
    **dict.fromkeys(("元", "yuan", "rmb", "人民币"), ("CNY",)),
    **dict.fromkeys(("yen", "日元"), ("JPY",)),
    **{"¥": ("CNY", "JPY"), "￥": ("CNY", "JPY"), "₹": ("INR",), "pence": ("GBp",)},
    **{"us dollars": ("USD",), "canadian dollars": ("CAD",), "australian dollars": ("AUD",), "francs": ("CHF",)},
    **{"hong kong dollars": ("HKD",), "singapore dollars": ("SGD",), "pesos": ("MXN",), "rupees": ("INR",)},
    **{"c$": ("CAD",), "a$": ("AUD",), "s$": ("SGD",), "nt$": ("TWD",)},
    **{code.lower(): (code,) for code in (*_DOLLARS, "EUR", "GBP", "CNY", "JPY", "INR", "CHF", "KRW", "DKK", "SEK")},
}
_MONEY = {code for codes in CURRENCIES.values() for code in codes}
# word: (the units of the facts that it can state, what to multiply by)
_UNITS: dict[str, tuple[tuple[str, ...], float]] = {
    **dict.fromkeys(("%", "percent", "per cent", "pct"), (("fraction",), 0.01)),
    **dict.fromkeys(("percentage points", "percentage point", "pp", "ppt", "ppts", "个百分点"), (("pp",), 0.01)),
    **dict.fromkeys(("basis points", "basis point", "bps", "bp", "个基点"), (("pp", "fraction"), 0.0001)),
    **dict.fromkeys(("x", "×", "times", "fold", "倍"), (("x",), 1)),
    **dict.fromkeys(("cents", "美分"), (_DOLLARS, 0.01)),
    "成": (("fraction",), 0.1),
    **{word: (codes, 1) for word, codes in CURRENCIES.items()},
}


def _any(words: list[str]) -> str:
    ordered = sorted(words, key=len, reverse=True)
    return "|".join(
        re.escape(word) + ("(?![a-z])" if word[-1].isascii() and word[-1].isalpha() else "") for word in ordered
    )


_DIGITS = r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<!\w)\.\d+"
_FIGURE = re.compile(
    rf"""
    (?P<sign>(?<![a-z\d%)])[-+–]|\b(?:minus|negative)\ |负)?
    (?:(?<![a-z])(?P<currency>{_any(list(CURRENCIES))})\ ?|(?P<percent>百分之))?(?P<sign2>(?<=[$€£¥])-)?
    (?:(?P<digits>{_DIGITS})|(?:(?<=[$€£¥])|(?=\([\d,.]{{1,20}}\)\ ?(?:%|[mb]illion|thousand)))\((?P<owed>{_DIGITS})\)
      |(?P<words>{ENGLISH}|{CHINESE}))
    (?P<over>[多余])?(?:[ -]?(?P<scale>{_any(list(SCALES))}))?
    (?:[ -]?(?P<unit>(?!x\ ?\d|×\ ?\d)(?:{_any(list(_UNITS))}))(?P<tenths>(?<=成)[一二三四五六七八九半])?)?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MAY_BE_NUMBER = re.compile(rf"\d|{CHINESE}|{ENGLISH}", re.IGNORECASE)
_MULTIPLES = {"doubl": 2, "twice": 2, "two": 2, "tripl": 3, "trebl": 3, "thrice": 3, "quadrupl": 4, "halv": 0.5}
_MULTIPLES |= {"翻两番": 4, "翻了两番": 4, "翻两倍": math.nan, "翻了两倍": math.nan, "翻": 2, "腰斩": 0.5, "减半": 0.5}
_PARTS = {"third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_DIGIT_SPANS = {("single", "个"): (0.01, 0.1), ("double", "两"): (0.1, 1.0), ("triple", "三"): (1.0, 10.0)}
_IN_WORDS = re.compile(
    r"(?P<multiple>\b(?:(?:doubl|tripl|trebl|quadrupl|halv)(?:ed|es|ing)|twice(?! a )|thrice"
    r"|(?:double|triple)(?![ -](?:check|count|digit|taxation)))\b|翻了?[一两]?[倍番]|腰斩|减半)"
    r"|\b(?P<fold>(?:two|three|four|five|six|seven|eight|nine|ten))fold\b"
    r"|\b(?P<count>a|one|two|three|four)[ -](?P<part>third|fifth|tenth|quarter(?=s? of\b)|(?<=by a )quarter)s?\b"
    r"(?![ -](?:party|quarter|year|time|consecutive|straight))"
    r"|(?P<times>\bhalf(?= as (?!(?:a|an|the|it|of)\b)| of (?:\0{1,40}|(?-i:[A-Z])\w{1,40})'s?(?:[.,;]|$)))"
    r"|(?P<digits>\b(?:single|double|triple)[ -]digits?\b|[个两三]位数)"
    rf"|(?P<counted>\b(?:(?<=\bis )|(?<=was ))(?:{ENGLISH})(?=\.?$)|(?<=率为)(?:{CHINESE})(?=。?$)"
    rf"|(?<=lasted )(?:{ENGLISH})(?= (?:day|week|month)s\b)"
    rf"|\b(?:{ENGLISH})(?= (?:consecutive|straight) (?:day|session|week|month)| \w+ out of\b| out of\b|-bagger)"
    rf"|(?<=连续)(?:{CHINESE})(?=个?(?:交易日|[天周月])))"
    r"|(?P<half>(?:(?<=by )|(?<=lost )|(?<=than )|(?<=nearly )|(?<=almost )|(?<=about )|(?<=roughly ))half\b(?! an? )"
    r"|(?<!first )(?<!second )\bhalf(?= (?:of )?(?:its|their|that)\b)|一半)"
    r"|(?P<below>[三四五十])分之(?P<above>[一二三四])|\b(?P<large>(?:half )?a) (?P<scale>[mb]illion|trillion)\b",
    re.IGNORECASE,
)
INDEX = re.compile(
    r"(?:S&P(?:/\w{1,8})?|Nasdaq|Russell|FTSE|CSI|SSE|Nikkei|Stoxx(?: Europe)?|DAX|CAC|ASX|Nifty|Fortune|Dow"
    r"|标普|沪深|中证|上证|科创|日经|富时|纳斯达克)[ -]?\d{2,4}(?![\d%]|\.\d)",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"(?<![\d.,$])(?:\d{1,2}-[KQF]s?\b|10-?[KQ]\b(?<!K)|13[DFG]\b|401\(k\)|\d{1,3}(?:st|nd|rd|th)\b"  # forms, ordinals
    r"|\d{1,3}(?:/\d{1,3}|- and \d{1,3})?-(?:day|week|month|year)\b(?! (?:\w+ )?streak)"
    r"|\d{1,3} ?(?:日|周|个月)(?:均线|移动|新[高低])"
    r"|\d{1,2} (?:year|month|week|decimal place|decimal)\b|\d{1,2} (?:decimal places|(?:months|weeks) ended)"
    r"|\d[\d,]{0,6}(?:(?:-| to )\d{1,5})?[ -](?:word|sentence|paragraph|bullet|page)s?\b|\d{1,5} ?个?[字句段])"
    r"|\b(?:pages?|pp?\.|item|note|rule|section|article|step|part|table|figure|chapter|exhibit|form|level(?= \d\b)|tier"
    r"|phase|topic|ASC|ASU|IFRS|IAS|FINRA|CFR) \d[\w.()–-]{0,20}(?![\w.,]{0,20} ?(?:%|[mb]illion))"
    r"|(?<![^ ])\([1-9]\)(?= [a-z]+ )|\[\^?\d{1,2}\]|\b17 CFR|\b[SF]-[134]\b|\bCOVID-19|第 ?\d{1,4} ?[页条章节步号]",
    re.IGNORECASE | re.ASCII,
)
_LOOSELY = Lexicon(
    dict.fromkeys(
        ("about", "around", "roughly", "approximately", "some", "close to", "~", "约", "大约", "约为"), (-1, 1)
    )
    | dict.fromkeys(("nearly", "almost", "just under", "less than", "under", "below", "近", "接近", "不到"), (-1, 0))
    | dict.fromkeys(("more than", "over", "just over", "above", "at least", "超过", "逾", "超"), (0, 1))
)
_STATED = re.compile(
    rf"[(（](?:in )?({_any(list(CURRENCIES))}|(?:us)?\$)? ?(?:in )?({_any(list(SCALES))})?[美港]?元?[)）]",
    re.IGNORECASE,
)
# After one of these, brackets are an accountant's minus sign. After a name, they hold an aside.
_BRACKETS_MEAN_MINUS = re.compile(r"(?:^|[:=：为]|\b(?:was|were|is|are|of|to|from|by|and|with|totall?ed)) ?\($")


@dataclass(frozen=True)
class Figure:
    start: int
    end: int
    size: float  # without its sign, in base units; NaN where no exact value is given
    step: float = 0.0  # the value of its last printed digit
    sign: int = 0  # 0 where none is written
    units: tuple[str, ...] = ()  # the units that it could be in; none for a bare number
    reach: tuple[float, float] = (0.0, 0.0)  # how much less and more it covers, as a range or with "about"
    scale: float = 1.0

    def admits(self, size: float) -> bool:
        rounding = self.step / 2 * (1 + 1e-9)
        return self.size - max(rounding, self.reach[0]) <= size <= self.size + max(rounding, self.reach[1])

    def fits(self, unit: str) -> bool:
        unit = currency_of(unit) or unit
        if not self.units:
            return unit != "fraction" or (self.step <= 0.01 and self.size < 1)
        return unit in self.units or (unit in ("", "price") and self.units[0] in _MONEY)

    def states(self, fact: Fact) -> bool:
        """Whether this is the size of the fact, in its unit, at the printed precision."""
        points = 100 if fact.unit == "pp" and not self.units else 1  # "26.8 points"
        return self.admits(abs(fact.value) * points) and self.fits(fact.unit)


def find_figures(text: str) -> list[Figure]:
    """Every number but those in forms, windows and index names. Callers blank periods and names out first."""
    text = text.translate(NARROW)
    if re.search(r"\d", text):
        text = blank(text, [match.span() for pattern in (INDEX, _LABEL) for match in pattern.finditer(text)])
    figures = [_in_words(match) for match in _IN_WORDS.finditer(text)]
    rest = blank(text, [(figure.start, figure.end) for figure in figures])
    position = 0
    while number := _MAY_BE_NUMBER.search(rest, position):  # far quicker than trying every position
        match = _FIGURE.search(rest, max(position, number.start() - 18))
        if not match:
            break
        position = match.end()
        figures += filter(None, [_read(match, rest)])
    if not text.isascii():
        figures += [Figure(i, i + 1, math.nan) for i, char in enumerate(text) if _is_odd_numeral(char)]
    figures = _join_ranges(text, sorted(figures, key=lambda figure: figure.start))
    return [_loosened(text, _bracketed(text, figure)) for figure in figures]


def under_label(figure: Figure, label: str) -> Figure:
    """A table's cell takes the scale and the currency that its row or column gives in brackets."""
    stated = _STATED.findall(label)
    if not stated or (figure.units and figure.units[0] not in _MONEY):
        return figure
    currency, word = next((each for each in reversed(stated) if any(each)), ("", ""))
    is_per_share = re.search(r"\bper\b|\bEPS\b|每股", re.sub(r"\([^()]*\)", "", label))
    scale = SCALES[word.lower()] if word and figure.scale == 1 and not is_per_share else 1
    return replace(
        figure,
        size=figure.size * scale,
        step=figure.step * scale,
        reach=(figure.reach[0] * scale, figure.reach[1] * scale),
        scale=figure.scale * scale,
        units=figure.units or CURRENCIES.get(currency.lower(), ()),
    )


def _is_odd_numeral(char: str) -> bool:
    return char.isnumeric() and not char.isdecimal() and not HAN.match(char) and char != "〇"  # ½, ², ㉜


def _read(match: re.Match[str], text: str) -> Figure | None:
    unit = (match["currency"] or match["unit"] or "").lower() or ("%" if match["percent"] else "")
    scale = SCALES.get((match["scale"] or "").lower(), 1)
    before, digits = text[max(0, match.start() - 1) : match.start()], match["digits"] or match["owed"]
    if match["words"]:
        # "two companies", "three times a year", 一成不变 and 万一 are not figures.
        is_idiom = re.match("[不本员功分为长]| a (?:day|week|month|year)", text[match.end() : match.end() + 8])
        if not (unit or scale > 1) or (unit in ("成", "times") and is_idiom) or match[0] in ("一元", "千万"):
            return None
    elif not unit and scale == 1 and before.isascii() and before.isalpha() and digits.isdigit():
        return None  # part of a name, such as CO2
    number, decimals = read_number(digits or match["words"])
    if match["tenths"]:  # 三成五
        number, decimals = number + read_number(match["tenths"].replace("半", "五"))[0] / 10, 1
    units, factor = _UNITS.get(unit, ((), 1))
    written = (match["sign"] or match["sign2"] or "").strip() or ("-" if match["owed"] else "")
    sign = 0 if not written else 1 if written == "+" else -1
    size, step = number * scale * factor, 10.0**-decimals * scale * factor
    if digits and scale == 1 and (rounded := re.fullmatch(r"\d[\d,]*?\d((?:,000)+)", digits)):
        step *= 1000 ** rounded[1].count(",")  # "$705,000" is in thousands
    if unit == "成":  # a tenth is too coarse a step to vouch for
        step = min(step, 0.05)
    return Figure(*match.span(), size, step, sign, units, (0, size / 10 if match["over"] else 0), scale)


def _in_words(match: re.Match[str]) -> Figure:
    """ "doubled" and "a third" hold within a twentieth of what they say."""
    size: float
    if word := (match["multiple"] or "").lower():
        size, unit = next((n for stem, n in _MULTIPLES.items() if word.startswith(stem)), math.nan), "x"
    elif match["digits"]:
        low, high = next(span for words, span in _DIGIT_SPANS.items() if match[0].lower().startswith(words))
        return Figure(*match.span(), low, units=("fraction",), reach=(0, high - low))
    elif match["counted"]:
        return Figure(*match.span(), read_number(match[0])[0], 1)
    elif match["times"]:
        size, unit = 0.5, "x"
    elif match["fold"]:
        size, unit = read_number(match["fold"])[0], "x"
    elif match["large"]:
        size, unit = SCALES.get(match["scale"].lower(), math.nan) / (2 if len(match["large"]) > 1 else 1), ""
    elif match["part"]:
        size, unit = max(1, read_number(match["count"])[0]) / _PARTS.get(match["part"].lower(), math.nan), "fraction"
    else:
        size, unit = read_number(match["above"] or "一")[0] / read_number(match["below"] or "二")[0], "fraction"
    return Figure(*match.span(), size, size / 10, units=(unit,) if unit else ())


def _join_ranges(text: str, figures: list[Figure]) -> list[Figure]:
    """In "from $1.2 to $1.4 billion" the first takes the second's scale. "30–35%" is one figure."""
    found = figures[:1]
    for _, right in pairwise(figures):
        left, link = found[-1], text[found[-1].end : right.start][:8]
        lead = text[max(0, left.start - 8) : left.start].lower()
        is_range = link in ("-", "–", "~", "～") or (link == " and " and lead == "between ")
        is_short = (left.scale == 1 and left.units in ((), right.units)) or not right.units
        if (is_range or link in (" to ", "至", "到")) and is_short and left.scale == 1:
            factor = right.scale * (0.01 if not left.units and right.units in (("fraction",), ("pp",)) else 1)
            if right.size and (0.1 if not is_range else -1) < left.size * factor / right.size < 10:
                units = left.units or right.units
                left = replace(left, size=left.size * factor, step=left.step * factor, units=units, scale=right.scale)
                right = replace(right, units=right.units or units)
        if is_range and left.units == right.units and left.size < right.size:
            # A range that is wide enough to hold anything is no figure that could tie.
            size = left.size if right.size <= left.size * 1.5 else math.nan
            found[-1] = replace(left, end=right.end, size=size, reach=(0, right.size - left.size))
        else:
            found[-1:] = [left, right]
    return found


def _bracketed(text: str, figure: Figure) -> Figure:
    is_closed = text[figure.end : figure.end + 1] == ")" and not figure.sign
    if is_closed and _BRACKETS_MEAN_MINUS.search(text[max(0, figure.start - 12) : figure.start]):
        return replace(figure, start=figure.start - 1, end=figure.end + 1, sign=-1)
    return figure


def _loosened(text: str, figure: Figure) -> Figure:
    """ "about $8,700 million" and "more than 30%" are round numbers: their zeros are not digits."""
    lead = text[max(0, figure.start - 16) : figure.start].rstrip()
    word = next((sides for _, end, sides in _LOOSELY.find(lead) if end == len(lead)), None)
    if not word or not 0 < figure.step <= figure.size < 1e18 or any(figure.reach):
        return figure
    step, digits = figure.step, round(figure.size / max(figure.step, 1e-12))
    while digits % 10 == 0 < digits and figure.step >= figure.scale * (0.01 if "fraction" in figure.units else 1):
        step, digits = step * 10, digits // 10
    if all(word):
        return replace(figure, reach=(min(step / 2, figure.size / 20),) * 2)
    reach = min(step * (2.5 if digits == 10 else 1), figure.size / (4 if word[1] else 10))
    # On the other side it claims no more than the last digit can show.
    return replace(figure, step=figure.step / 10, reach=(reach * -word[0], reach * word[1]))
