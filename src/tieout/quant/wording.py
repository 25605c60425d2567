"""The words of a request, as they are read one phrase at a time. Whatever is left must be known to change nothing."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tieout.card import Names
from tieout.numerals import CHINESE, ENGLISH, read_number

Span = tuple[int, int]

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
_RESPELLED = re.compile(
    rf"(?P<part>[百千万])分之(?P<share>{CHINESE}|\d{{1,4}}(?:\.\d{{1,4}})?)"
    rf"|(?P<number>{ENGLISH}|{CHINESE}(?=[日天周年只名]|个?(?:月|交易日|基点))|(?<=[前于破过]){CHINESE})"
    r"|(?P<percent> ?per ?cent\b)|(?P<date>\d{4}[-/]\d\d?(?:[-/]\d\d?)?(?!\d))|(?P<space>\s+)|.",
    re.ASCII,
)
# Words of the trade, which name no company.
_JARGON = re.compile(
    r"\b(?:back-?test\w*|strateg\w+|rules?|signals?|factors?|screen(?:s|ing)?|timing|test\w*|predict\w*|forecast\w*"
    r"|universe|(?:(?:trading|transaction) )?(?:costs?|fees?|commissions?)|profitabl\w+|money|trend[ -]following"
    r"|significan\w+|edge|beat\w*|outperform\w*|sharpe|ic|rank\w*|stocks?|equal(?:ly)?[ -]weight\w*|long[ -]only)\b"
    r"|回测|策略|规则|信号|因子|筛选|择时|检验|测试|验证|预测|有效性?|有用|能否|能不能|是否|跑赢|战胜|优于"
    r"|股票池|成本|手续费|盈利|赚钱|等权|使用|采用|应用|交易|未来|效果|显著|用|能|时",
    re.ASCII,
)
# Nothing here may give a direction, a size, a time or an exception.
_ENGLISH = (
    "a an the this that these those it its they them their i me my we our you s of on in for to from with by at as "
    "over across among between during since through throughout using use used based and or than vs versus every "
    "do does did is are was were be been being has have had would will can could should how what which whether "
    "when whenever while if once as.long.as then only just simply simple plain classic standard basic usual really "
    "actually historically still also again there any please show tell check see run try evaluate simulate examine "
    "assess analy[sz]e compared? comparing comparison apply applied applying follow following trade trades traded "
    "trading work works worked working perform performs performed performance done fared? pay.off help helps well "
    "good better useful reliable effective add.value make makes made earn earns earned give gives gave deliver "
    "delivered produced? generated? gained returns? returned results? profits? (?:higher|excess|future|total).returns? "
    "hold holds holding held own owning prices? the.close closing.prices? shares? equities period data history "
    "system approach idea effect anomaly premium indicator statistically out.of.sample net.of dual windows? happened "
    "(?:per|a|each).(?:side|trade|way) assuming including paying against(?=.holding) after(?=.(?:an?.|each.)?\0) "
    "(?:cut|reduce|lower|limit|improve)[sd]?(?=[^,]*(?:drawdown|risk|ratio)) "
    "(?:max(?:imum)?.)?drawdowns? risk(?:.adjusted)? ratio"
)
_CHINESE = (
    "请问 请 帮我 帮忙 一下 看看 分析 评估 比较 对比 相比 如何 怎么样 怎样 表现 收益率 收益 回报率 回报 超额 更好 更高 "
    "可以 可行 有没有 持有 股票 股价 价格 收盘价 指标 效应 期间 之间 以来 历史 如果 这个 一个 简单 经典 进行 基于 按照 "
    "根据 单边 扣除 考虑 降低 减少 最大回撤 回撤 风险 夏普比率 "
    "的 了 吗 呢 在 对 和 与 及 或 从 到 至 于 是 有 就 则 当 按 把 其 它 该 中 比 好 并 为 做 会 够 后 候 里 上"
)
_FILLER = re.compile(rf"\b(?:{'|'.join(sorted(_ENGLISH.split(' '), key=len, reverse=True))})\b", re.ASCII)
_FILLER_CHINESE = re.compile("|".join(_CHINESE.split()))
_JOINER = re.compile(r"(?:[\s,，、&/()（）?？]|\b(?:and|or|on|for)\b|以及|还是|[和与及或])*", re.ASCII | re.IGNORECASE)


class Idea:
    """`arguments` are for the tool, and empty if no rule was read. `options` are those that are not the rule itself.

    `text` is what has not been read yet, in small letters and with numbers in digits. `rest` is the same in the
    request's own spelling and positions, for finding its names and dates.
    """

    def __init__(self, request: str, per_year: int = 252) -> None:
        self.rest, self.per_year = unicodedata.normalize("NFKC", request), per_year
        self.arguments: dict[str, Any] = {}
        self.options: dict[str, Any] = {}
        self.is_portfolio = False
        small = re.sub(r"[A-Z]", lambda letter: letter[0].lower(), self.rest).replace("–", "-").replace("‑", "-")
        pieces = [(_respelled(found), found.span()) for found in _RESPELLED.finditer(small)]
        self.text = self.whole = "".join(piece for piece, _ in pieces)
        self._origins = [span for piece, span in pieces for _ in piece]

    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.whole, re.ASCII))

    def take(self, pattern: str) -> re.Match[str] | None:
        """The first match in what is left, which then goes."""
        return next(self.take_all(pattern), None)

    def take_all(self, pattern: str) -> Iterator[re.Match[str]]:
        for found in re.finditer(pattern, self.text, re.ASCII):
            self.drop(*found.span())
            yield found

    def drop(self, start: int, end: int) -> None:
        first, last = self._origins[start][0], self._origins[end - 1][1]
        self.rest = self.rest[:first] + ";".center(last - first) + self.rest[last:]
        self.pass_over(start, end)

    def pass_over(self, start: int, end: int) -> None:
        """It is read, but stays in `rest`."""
        self.text = self.text[:start] + "\0" * (end - start) + self.text[end:]

    def pass_names(self, names: Names | None) -> None:
        """So that the "Buy" of "Best Buy" is no order."""
        self.text = self._without(name[:2] for name in (names.find(self.rest) if names else ()))

    def drop_jargon(self) -> None:
        for word in _JARGON.finditer(self.text):
            self.drop(*word.span())

    def unread(self, spans: Iterable[Span] = ()) -> str:
        """The first word that may be more of the rule. `spans` are those of the names and dates in `rest`."""
        text = _FILLER_CHINESE.sub(" ", _FILLER.sub(" ", self._without(spans)))
        found = re.search(r"\w+|[<>=%≥≤≠]", text)
        return found[0] if found else ""

    def _without(self, spans: Iterable[Span]) -> str:
        gone = {position for span in spans for position in range(*span)}
        return "".join("\0" if at in gone else char for char, (at, _) in zip(self.text, self._origins, strict=True))

    def bars(self, count: str | int, unit: str | None) -> int:
        """A number with no unit is a number of bars. So is a number of days, on daily bars."""
        years = _YEARS.get(unit[0] if unit.isascii() else unit[-1]) if unit else None
        is_bars = years is None or (years == _YEARS["d"] and self.per_year >= 252)
        return max(1, int(count) if is_bars or years is None else round(int(count) * years * self.per_year))


def _respelled(found: re.Match[str]) -> str:
    if found["part"]:
        return f"{read_number(found['share'])[0] / 10 ** '百千万'.index(found['part']):g}%"
    if found["number"]:
        return f"{read_number(found['number'])[0]:g}"
    # The month and day of a date are not two windows.
    return "%" if found["percent"] else "date" if found["date"] else " " if found["space"] else found[0]


def asks_for_backtest(request: str) -> bool:
    """Whether it asks how a trading rule did, and not just what one is or where an indicator stands."""
    has = Idea(request).has
    if has(r"^(?:what is|what's|what are|explain|define) (?:an? |the )?[a-z -]{1,25}\W*$|^什么是|是什么意思"):
        return False
    signal = (
        r"cross-?over|(?:golden|death) cross|moving[ -]average|\d-day average|\b(?:[se]ma|rsi|macd)\b|breakout"
        r"|(?:day|week|month) momentum|momentum (?:rule|strategy|\(\d)|trading rule|均线|[金死]叉|动量"
    )
    trial = (
        r"\b(?:(?:beat|outperform|than)\w* (?:\w+ )?(?:hold|buy)|(?:buy|sell|hold)\w* .*\b(?:when|while|on an?)\b"
        r"|strategy\b|rule\b|test\b|profitable|make money|work(?:ed)?\b)|跑赢|策略|买入|卖出|有效|赚钱"
    )
    return has(r"\bback-?test|回测") or (has(signal) and has(trial))


def between_lists(text: str, named: Sequence[tuple[int, int, str]]) -> str:
    """The words that set some securities apart from others, as in "on IBM, against holding Apple". None in one list."""
    lists: list[set[str]] = []
    between, last = [], 0
    for start, end, symbol in sorted(named):
        if not lists or not _JOINER.fullmatch(text, last, start):
            between += [text[last:start]] * bool(lists)
            lists.append(set())
        lists[-1].add(symbol)
        last = end
    return " ".join(between) if any(each != lists[0] for each in lists) else ""
