"""Code's reading of a rule or factor from plain words. What it cannot read in full, it does not guess at."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from tieout.errors import DataError
from tieout.quant import rules

_N = r"(?<![\d.])\d{1,3}(?!\d|\.\d|%)"
_UNIT = r"(?:day|week|month|year|d\b|个?交易日|日|天|周|个月|月|年)"
_AVERAGE = (
    r"(?:(?:simple|exponential) )?(?:moving[ -]averages?|averages?|(?<![a-z])[sed]?mas?(?![a-z]))"
    r"|(?:指数|简单)?(?:移动平均线?|均线)"
)
_CROSS = r"(?:golden[ -])?cross(?:[ -]?overs?|es|ing)?\b|金叉|交叉"
_UP = (
    r"(?:(?:is|are|was|cross\w*|ris\w+|mov\w+|clos\w+|trad\w+|stay\w*) )?(?:above|over)|>|上穿|高于|站上|突破|大于|超过"
)
_DOWN = r"(?:(?:is|was|cross\w*|fall\w*|drop\w*|dip\w*|clos\w+) )?(?:back )?(?:below|under)|<|下穿|低于|跌破|小于"
_BUY = re.compile(r"\b(?:buy(?![ -]and[ -]hold)|long|enter|otherwise|else)|买入(?!并?持有)|否则")
_SELL = re.compile(r"\b(?:sell|exit|(?:get|step|stay)\w* out|(?:to|into) cash)|卖|清仓|空仓")
_YEARS = {
    "d": 1 / 252,
    "w": 1 / 52,
    "m": 1 / 12,
    "y": 1,
    "日": 1 / 252,
    "天": 1 / 252,
    "周": 1 / 52,
    "月": 1 / 12,
    "年": 1,
}
_FREQUENCIES = {
    "daily": "daily|each day|every day|每日|每天",
    "weekly": "weekly|each week|every week|每周|周度|按周",
    "monthly": "monthly|each month|every month|每月|月度|按月",
    "quarterly": "quarterly|each quarter|every quarter|每季度?|季度|按季",
    "yearly": "yearly|annual(?:ly)?|each year|every year|每年|年度|按年",
}
_COUNTS = {
    "one": 1,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "ten": 10,
    "一": 1,
    "两": 2,
    "二": 2,
    "三": 3,
    "五": 5,
    "十": 10,
}
_TOKEN = re.compile(
    rf"\s*(?:(?:{'|'.join([*rules.WINDOWED, *rules.OTHERS])})\(|(?:open|high|low|close|volume|and|or|not)(?![a-z])"
    r"|\d+(?:\.\d+)?|[<>=!]=|[-+*/<>(),])"
)
# Words that change a rule. If one is left over, what was read is not what was asked.
_UNREAD = re.compile(
    r"\d|[<>]|\b(?:above|below|unless|except|only (?:in|on|during)|stop|stops|trailing|volume|macd|bollinger|stochastic"
    r"|atr|adx|leverag\w+|margin|short\w*|filter\w*|earnings|rsi|momentum|averages?|dips?|half|twice|hedg\w+|weighted"
    r"|round[ -]trip|death|inver\w+|revers\w+|contrar\w+|opposite|negative"
    r"|bull|bear|vix|value|quality|size|(?:mon|tues|wednes|thurs|fri)days?)\b"
    r"|死叉|反向|止损|止盈|成交量|放量|布林|杠杆|做空|均线|动量|除非|高于|低于|跌破|加权|牛市|熊市|市盈率|市值"
)
# Words of the trade, which name no company.
_JARGON = re.compile(
    r"\b(?:back-?test\w*|strateg\w+|rules?|signals?|factors?|screen\w*|buy[ -]and[ -]hold|buy & hold|long|timing"
    r"|test\w*|predict\w*|forecast\w*|universe|costs?|fees?|profitabl\w+|money|rebalanc\w+|trend\w*|significan\w+|edge|beat\w*"
    r"|outperform\w*|sharpe|ic|rank\w*|stocks?|equal(?:ly)?[ -]weight\w*)\b"
    r"|回测|策略|规则|信号|因子|筛选|买入并?持有|一直持有|长期持有|择时|检验|测试|验证|预测|有效性?|有用|能否|能不能|是否|跑赢|战胜|优于"
    r"|股票池|成本|手续费|盈利|赚钱|调仓|再平衡|等权|组合|做多|使用|采用|应用|交易|未来|效果|显著|用|能|时"
)
MAX_TOKENS = 120


@dataclass
class Idea:
    """`arguments` are for the tool, and empty if no rule was read. `rest` is the text without the rule's words."""

    rest: str
    per_year: int = 252
    arguments: dict[str, Any] = field(default_factory=dict)
    is_portfolio: bool = False

    def __post_init__(self) -> None:
        self.rest = unicodedata.normalize("NFKC", self.rest)
        self.text = self.lower()

    def lower(self) -> str:
        return re.sub(r"[A-Z]", lambda letter: letter[0].lower(), self.rest).replace("–", "-").replace("‑", "-")

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        """The first match in what is left, which then goes."""
        if found := re.search(pattern, self.lower(), re.ASCII * isinstance(pattern, str)):
            self.drop(*found.span())
        return found

    def drop(self, start: int, end: int) -> None:
        self.rest = self.rest[:start] + ";".center(end - start) + self.rest[end:]

    def bars(self, count: str | int, unit: str | None) -> int:
        """A number with no unit is a number of bars. So is a number of days, on daily bars."""
        years = _YEARS[unit[0] if unit.isascii() else unit[-1]] if unit else None
        is_bars = years is None or (years == _YEARS["d"] and self.per_year >= 252)
        return max(1, int(count) if is_bars or years is None else round(int(count) * years * self.per_year))


def unread(rest: str) -> str:
    """The first word of `rest`, its names and dates aside, that shows that there is more to the rule."""
    found = re.search(_UNREAD.pattern, rest.lower(), re.ASCII)
    return found[0] if found else ""


def read_rule(text: str, per_year: int = 252) -> Idea:
    idea = Idea(text, per_year)
    options = _options(idea)
    is_long_short = idea.take(
        r"long[ /-]short|long and short|(?:and )?(?:go(?:ing)? )?short(?:ing)? (?:it )?otherwise|多空"
    )
    is_portfolio, short_rule = bool(idea.take(r"\bportfolio|组合")), ""
    readers: list[Callable[[Idea], str]] = [_expression, _crossover, _rsi, _breakout, _average]
    if not (rule := next(filter(None, (read(idea) for read in readers)), "")) and (factor := _momentum(idea)):
        rule = f"{factor} > 0"
        if top := idea.take(
            rf"(?:\b(?:top|best|strongest) |前|最[强高]的?)({_N}|{'|'.join(_COUNTS)})(?![a-z])[只名个]?"
        ):
            count, is_portfolio = _COUNTS.get(top[1]) or int(top[1]), True
            rule, short_rule = f"rank({factor}) <= {count}", f"rank(-{factor}) <= {count}"
            options.setdefault("rebalance", "monthly")
    # "Sell when it rises above its average" is not the usual rule, though it has the same words.
    is_inverted = _SELL.search(idea.text) and not (_BUY.search(idea.text) or re.search(_DOWN, idea.text))
    if rule and not (is_inverted and "rsi" not in rule):
        idea.arguments = (
            {"rule": rule} | ({"short_rule": short_rule or f"not ({rule})"} if is_long_short else {}) | options
        )
        if re.search(r"make money|made money|profitable|(?:beat|than)\w* cash|盈利|赚钱", idea.text):
            is_relative = re.search(r"than (?!cash)|(?:beat|outperform)\w* (?!cash)|跑赢|比", idea.text)
            idea.arguments["against"] = "holding" if is_relative else "cash"
    idea.is_portfolio = is_portfolio
    return _without_jargon(idea)


def read_factor(text: str, per_year: int = 252) -> Idea:
    idea = Idea(text, per_year)
    options = _options(idea)
    for word, count in (("decile|十分位", 10), ("quintile|五分位", 5), ("quartile|四分位", 4), ("tercile|三分位", 3)):
        if idea.take(rf"(?:{word})s?"):
            options["quantiles"] = count
    factor = _expression(idea, "number") or _momentum(idea) or _other_factor(idea)
    if factor and not _other_factor(idea):  # with a second one, this is half of the request
        idea.arguments = {"factor": factor} | options
    idea.take(r"long[ /-]short|多空")
    return _without_jargon(idea)


def _without_jargon(idea: Idea) -> Idea:
    for word in re.finditer(_JARGON.pattern, idea.lower(), re.ASCII):
        idea.drop(*word.span())
    return idea


def _options(idea: Idea) -> dict[str, Any]:
    options: dict[str, Any] = {}
    number, fee = r"(?<![\d.])(\d{1,4}(?:\.\d{1,4})?)", r"(?:(?:trading|transaction) )?(?:costs?|commissions?|fees?)"
    if cost := idea.take(rf"{number}[ -]?(?:bps?\b|basis[ -]points?|个?基点)"):
        options["cost_bps"] = float(cost[1])
    elif cost := idea.take(rf"{number}% {fee}|(?:{fee} of |(?:手续费|成本|佣金)为?){number}%"):
        options["cost_bps"] = round(float(cost[1] or cost[2]) * 100, 6)
    elif idea.take(rf"\b(?:no|zero|without) {fee}|(?:不计|无|零)(?:交易)?(?:成本|手续费)"):
        options["cost_bps"] = 0
    for name, words in _FREQUENCIES.items():
        if idea.take(rf"(?:{words}) ?(?:rebalanc\w+|调仓|再平衡)|(?:rebalanc|check|rank)\w+ (?:{words})"):
            options["rebalance"] = name
    return options


def _expression(idea: Idea, kind: str = "condition") -> str:
    """The longest stretch of the text that is in the rule language."""
    text, longest = idea.lower(), (0, 0)
    for opening in list(re.finditer(r"-?(?<![a-z])(?:[a-z]+\(|not |close|open|high|low|volume)|\(", text))[:8]:
        ends, position = list[int](), opening.start()
        while len(ends) < MAX_TOKENS and (token := _TOKEN.match(text, position)):
            ends.append(position := token.end())
        for end in (end for end in reversed(ends) if end - opening.start() > longest[1] - longest[0]):
            if re.search(r"[a-z]\(|[a-z] ?[<>]", written := text[opening.start() : end]) and _parses(written, kind):
                longest = (opening.start(), end)
                break
    if longest[1]:
        idea.drop(*longest)
    return text[slice(*longest)]


def _parses(text: str, kind: str) -> bool:
    try:
        rules.parse(text, kind)
    except DataError:
        return False
    return True


def _kind_of_average(idea: Idea) -> str:
    return "ema" if re.search(r"exponential|(?<![a-z])ema|指数(?:移动平均|均线)", idea.text) else "sma"


def _take_exit(idea: Idea, windows: str) -> None:
    """ "and sell when it falls below" only says the same rule again."""
    again = rf"(?: ?(?:it|the |its )?(?:{windows})(?:[ -]?{_UNIT})?(?: ?(?:{_AVERAGE}))?)?"
    idea.take(
        rf"(?:sell|exit)\w* (?:\w+ ){{0,3}}?(?:{_DOWN}){again}|(?:sell|exit)\w* (?:\w+ ){{0,3}}death[ -]cross"
        rf"|(?:死叉|(?:下穿|跌破){again})(?=.{{0,2}}(?:卖出|清仓|空仓))"
    )


def _crossover(idea: Idea) -> str:
    if not re.search(f"{_AVERAGE}|{_CROSS}", idea.text, re.ASCII):
        return ""
    side = rf"(?:[se]?ma ?\(?)?({_N})\)?(?:[ -]?({_UNIT})s?)?-?(?: ?(?:{_AVERAGE}))?"
    pair = idea.take(rf"{side} ?(?:/|,|-|and|vs\.?|和|与|、|({_UP}|金叉))(?: the| its)? ?{side}(?: ?(?:{_CROSS}))?")
    if pair:
        fast, slow = idea.bars(pair[1], pair[2] or pair[5]), idea.bars(pair[4], pair[5] or pair[2])
        fast, slow = (fast, slow) if pair[3] else sorted((fast, slow))
        _take_exit(idea, f"{pair[1]}|{pair[4]}")
        idea.take(_AVERAGE)
    elif idea.take(rf"(?:(?:{_AVERAGE}) ?)(?:{_CROSS})|golden[ -]cross|金叉"):
        fast, slow = idea.bars(50, "day"), idea.bars(200, "day")
    else:
        return ""
    idea.take(r"golden[ -]cross|金叉")
    return f"{_kind_of_average(idea)}({fast}) > {_kind_of_average(idea)}({slow})"


def _average(idea: Idea) -> str:
    found = idea.take(rf"(?:(?:{_UP}|({_DOWN}))(?: its| the| their)? ?)?({_N})[ -]?({_UNIT})? ?(?:{_AVERAGE})")
    if not found:
        return ""
    _take_exit(idea, found[2])
    is_below = found[1] and not _SELL.search(idea.text)
    return f"close {'<' if is_below else '>'} {_kind_of_average(idea)}({idea.bars(found[2], found[3])})"


def _rsi(idea: Idea) -> str:
    name = rf"(?:({_N})[ -]?({_UNIT}|period|bar) ?)?(?<![a-z])rsi(?![a-z])(?:\(({_N})\)|-?({_N}))?"
    if not (found := idea.take(name)):
        return ""
    window = found[1] or found[3] or found[4] or 14
    rsi = f"rsi({idea.bars(window, None if found[2] in ('period', 'bar') else found[2])})"
    limits = list(filter(None, (idea.take(rf"(?:rsi ?)?(?:({_UP})|{_DOWN}) ?({_N})") for _ in range(2))))
    conditions = [f"{rsi} {'>' if limit[1] else '<'} {int(limit[2])}" for limit in limits]
    sell, buy = _SELL.search(idea.text), _BUY.search(idea.text)
    if len(conditions) == 1:
        return f"not {conditions[0]}" if sell and not buy else conditions[0]
    if conditions and not sell:
        return ""
    if sell and buy and sell.start() < buy.start():
        conditions.reverse()
    if not conditions and (levels := idea.take(rf"({_N})/({_N})")):
        conditions = [
            f"{rsi} {sign} {level}" for sign, level in zip("<>", sorted(map(int, levels.groups())), strict=True)
        ]
    return f"hold({', '.join(conditions or [f'{rsi} < 30', f'{rsi} > 70'])})"


def _breakout(idea: Idea) -> str:
    if not (high := idea.take(rf"(?:突破|创)?({_N})[ -]?({_UNIT}) ?(?:highs?|breakouts?|新高|突破)")):
        return ""
    low = idea.take(rf"(?:跌破|创)?({_N})[ -]?({_UNIT}) ?(?:lows?|新低)") or high
    return f"hold(close >= highest({idea.bars(*high.groups())}), close <= lowest({idea.bars(*low.groups())}))"


def _window(idea: Idea, words: str, months: int) -> tuple[int, int] | None:
    """The bars that a measure looks back, and how many of the latest it skips, as in "12-1 momentum"."""
    length = rf"(?:(?:the )?(?:past|trailing|过去) ?)?({_N})(?:(?:-|-minus-)({_N}))?[ -]?({_UNIT})?s?"
    found = idea.take(rf"{length}的? ?(?:{words})") or idea.take(rf"(?:{words})(?: (?:over|of) {length}(?<!\d))?")
    if not found:
        return None
    unit = found[3] or ("month" if found[2] or not found[1] else None)
    return idea.bars(found[1] or months, unit), idea.bars(found[2], unit) if found[2] else 0


def _momentum(idea: Idea) -> str:
    window = _window(idea, r"(?:price |time-series |absolute )?momentum|动量", 12)
    if not window or window[0] <= window[1]:
        return ""
    bars, skipped = window
    return f"lag(momentum({bars - skipped}), {skipped})" if skipped else f"momentum({bars})"


def _other_factor(idea: Idea) -> str:
    if window := _window(idea, r"(?:short-term )?(?:reversals?|mean[ -]reversion)|反转", 1):
        return f"-momentum({window[0]})"
    is_high = idea.take(r"\bhigh(?:er|est)?[ -](?=.{0,12}vol)|高(?=波动)")
    if window := _window(idea, r"(?:low(?:er|est)?[ -]|低)?(?:volatility|vol\b|波动率?)", 12):
        return f"{'' if is_high else '-'}volatility({window[0]})"
    return ""
