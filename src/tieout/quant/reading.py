"""Code's reading of a rule or factor from plain words. What it cannot read in full, it does not guess at.

A rule is one or two conditions, each with the order that it calls for. A reading holds only if `Idea.unread` then
finds nothing.
"""

import re
from collections.abc import Iterator

from tieout.card import Names
from tieout.errors import DataError
from tieout.quant import rules
from tieout.quant.wording import Idea

Placed = tuple[int, str]  # a condition or an order, and where it is in the text

_N = r"(?<![\d.])\d{1,3}(?!\d|\.\d|%)"
_UNIT = r"(?:day|week|month|year|period|bar|d\b|个?交易日|日|天|周|个月|月|年)"
_AVERAGE = (
    r"(?:(?:simple|exponential) )?(?:moving[ -]averages?|averages?|(?<![a-z])[sed]?mas?(?![a-z]))"
    r"|(?:指数|简单)?(?:移动平均线?|均线)|(?<=[日周月])线"
)
_CROSS = r"\bcross(?:[ -]?overs?|ing|es)?\b(?! (?:back|above|below|under)\b)|交叉"
_UP = (
    r"(?:\b(?:cross\w*|ris\w+|mov\w+|clos\w+|trad\w+|stay\w*|go(?:es)?|climbs?|breaks?|is) )?(?:back )?"
    r"\b(?:above|over|exceeds|(?:higher|greater) than)\b|>|上穿|高于|站上|(?:向上)?突破|大于|超过"
)
_DOWN = (
    r"(?:\b(?:cross\w*|fall\w*|drop\w*|dip\w*|mov\w+|clos\w+|trad\w+|stay\w*|go(?:es)?|breaks?|is) )?(?:back )?"
    r"\b(?:below|under|(?:lower|less) than)\b|<|下穿|低于|跌破|小于"
)
_SIGN = rf"(?:(?P<up>{_UP})|(?P<down>{_DOWN}))"
_ITS = r"(?: (?:its|the|their|an?|that))? ?"
_ORDERS = {
    "B": r"\b(?:buy(?:s|ing)?|bought|(?:(?:go|be|stay)\w* )?long"
    r"|enter(?:s|ing)?|(?:get|stay)\w* in(?:vested)?)\b"
    r"|(?<!beat )(?<!than )\b(?:hold|own)(?:ing)?(?=[\0 ]*(?:it |them |only )*(?:when|while|if|as long))"
    r"|买[入进]?|做多|开仓|(?<=[时则就])持有",
    "S": r"\b(?:sell(?:s|ing)?|sold|exit(?:s|ing)?|(?:get|step|stay)\w* out(?: of)?"
    r"|avoid(?:ing)?(?=.* (?:when|while|if))"
    r"|(?:(?:go|mov|switch|stay|sit)\w* )?(?:to|into|in) cash|hold(?:ing)? cash)\b|卖[出掉]?|[清空平]仓|持有现金",
    "T": r"\b(?:(?:go|sell)\w* )?short(?:ing)?\b|做空",
}
_FREQUENCIES = {
    "daily": ("daily", "day", "[日天]"),
    "weekly": ("weekly", "week", "周"),
    "monthly": ("monthly", "month", "个?月"),
    "quarterly": ("quarterly", "quarter", "个?季度?"),
    "yearly": ("yearly|annual(?:ly)?", "year", "年"),
}
_TOKEN = re.compile(
    rf"\s*(?:(?:{'|'.join([*rules.WINDOWED, *rules.OTHERS])})\(|(?:open|high|low|close|volume|and|or|not)(?![a-z])"
    r"|\d+(?:\.\d+)?%?|[<>=!]=|[-+*/<>(),])"
)
_COMPARISON = re.compile(r"([a-z]+(?:\(\d+\))?|lag\(momentum\(\d+\), \d+\)) ?([<>]) ?([a-z]+\(\d+\)|\d+)")
# Harmless words, in an order that gives them a meaning.
_MISLEADING = (
    rf"(?:returns?|drawdowns?|risk|ratio|profits?|收益率?|回撤) ?(?:are )?(?!over)(?:{_UP}|{_DOWN})"
    rf"|(?:{_UP}|{_DOWN}) ?(?:the |its )?(?:price|clos|股价|价格|收盘价)"
    r"|\b(?:on|in|during) (?:an? )?(?:drawdown|profit)|\band hold\w* (?:it )?(?:through|to)\b"
)
MAX_TOKENS = 120


def read_rule(text: str, per_year: int = 252, names: Names | None = None) -> Idea:
    idea = Idea(text, per_year)
    _options(idea)
    list(idea.take_all(r"\b(?:against )?buy(?:ing)?[ -](?:and|&)[ -]hold(?:ing)?|买入并?持有|(?:一直|长期)持有"))
    is_long_short = bool(idea.take(r"\blong(?:[ /-]| and )short|多空"))
    idea.is_portfolio = bool(list(idea.take_all(r"\bportfolio|组合")))
    if idea.take(r"ma[dk]e money|profitable|(?:beat|than|outperform)\w* (?:holding )?cash|盈利|赚钱|跑赢现金"):
        is_relative = idea.has(r"(?:than|(?:beat|outperform)\w*) (?!(?:holding )?cash)|跑赢(?!现金)|比")
        idea.options["against"] = "holding" if is_relative else "cash"
    conditions = [each for read in (_expressions, _rsi, _breakouts, _averages, _momentum_rules) for each in read(idea)]
    conditions += _reversals(idea, conditions)
    idea.pass_names(names)
    otherwise, orders = _otherwise(idea), list(_orders(idea))
    entry, exit_ = _sides(idea, conditions, orders)
    rule = _rule(entry, exit_, otherwise, any(order == "B" for _, order in orders))
    if rule and not idea.has(_MISLEADING):
        is_short = any(order == "T" for _, order in orders)
        if not is_short or (entry and exit_ == _opposite(entry)):
            is_long_short |= is_short or otherwise == "T"
            idea.arguments = {"rule": rule} | ({"short_rule": _short(rule)} if is_long_short else {}) | idea.options
    idea.drop_jargon()
    return idea


def read_factor(text: str, per_year: int = 252, names: Names | None = None) -> Idea:
    idea = Idea(text, per_year)
    _options(idea)
    for word, count in (("decile|十分位", 10), ("quintile|五分位", 5), ("quartile|四分位", 4), ("tercile|三分位", 3)):
        if idea.take(rf"(?:{word})s?"):
            idea.options["quantiles"] = count
    idea.take(r"\blong[ /-]short|多空")
    sign = (
        -1
        if idea.take(r"\b(?:lower|worse)(?= (?:future )?returns)|\bunderperform\w*|更低的?(?=收益)|(?<=收益)更低|跑输")
        else 0
    )
    sign = sign or int(idea.has(r"\b(?:higher|better) (?:future )?returns|\b(?:outperform|beat)|更高|跑赢"))
    is_agreed = True  # on how far ahead the returns are
    for name, (_, english, chinese) in _FREQUENCIES.items():
        ahead = (
            rf"\b(?:the )?(?:next|following)[ -]{english}(?:['’]s)?(?= returns?)"
            rf"|(?:下1?|未来1){chinese}的?(?=收益|回报)"
        )
        if idea.take(ahead):
            is_agreed &= idea.options.setdefault("rebalance", name) == name
    if written := _expression(idea, "number"):
        factor = f"-({written[1]})" if sign < 0 else written[1]
    else:
        factor = _named_factor(idea, sign)
    if factor and is_agreed and not idea.has(r"drawdown|\brisk|回撤|风险|降低|减少"):  # it tests returns alone
        idea.arguments = {"factor": factor} | idea.options
    idea.pass_names(names)
    idea.drop_jargon()
    return idea


def _options(idea: Idea) -> None:
    number, fee = r"(?<![\d.])(\d{1,4}(?:\.\d{1,4})?)", r"(?:(?:trading|transaction) )?(?:costs?|commissions?|fees?)"
    charge = "(?:交易)?(?:手续费|成本|佣金)"
    is_charged = idea.has(rf"{fee}|{charge}|\b(?:with|at|paying) {number} ?b|a side|per (?:side|trade)")
    if is_charged and (
        cost := idea.take(rf"(?:{charge}[为是]?)?(?<!by ){number}[ -]?(?:bps?\b|basis[ -]points?|个?基点)")
    ):
        idea.options["cost_bps"] = float(cost[1])
    elif cost := idea.take(
        rf"{number}%(?: (?:in )?{fee}|的?{charge})|(?:{fee} (?:of|are|at) |{charge}[为是]?){number}%"
    ):
        idea.options["cost_bps"] = round(float(cost[1] or cost[2]) * 100, 6)
    elif idea.take(rf"\b(?:no|0|without|ignoring|before) {fee}|(?:不计|不考虑|无|零){charge}"):
        idea.options["cost_bps"] = 0
    verb = r"\b(?:rebalanc|check|rank|trad|review|evaluat)\w+"
    for name, (adverb, unit, chinese) in _FREQUENCIES.items():
        each = rf"(?:(?:each|every|once a) {unit}|at (?:each )?{unit}[ -]ends?|at the end of (?:each|every) {unit})\b"
        if "rebalance" not in idea.options and idea.take(
            rf"\b(?:{adverb}|{unit}[ -]end) rebalanc\w+|{verb} (?:only )?(?:{adverb}|{each})|\b{each}"
            rf"|(?:[每按]{chinese}[末底]?|{chinese}[度末底])(?:调仓|再平衡|检查|交易)(?:一次)?"
        ):
            idea.options["rebalance"] = name


def _otherwise(idea: Idea) -> str:
    """The order for when the condition does not hold."""
    for order, more in (("T", ""), ("S", r"|\bcash"), ("B", r"|\bhold\b|持有")):
        words = _ORDERS[order] + more
        if idea.take(
            rf"(?:{words})(?: it)? otherwise(?! [a-z]+ (?:cash|out|short))|(?:\botherwise|\belse|否则) ?(?:{words})"
        ):
            return order
    return ""


def _orders(idea: Idea) -> Iterator[Placed]:
    for order in "TSB":
        for found in re.finditer(_ORDERS[order], idea.text, re.ASCII):
            # An English word may be part of a name that has yet to be looked up.
            (idea.pass_over if found[0].isascii() else idea.drop)(*found.span())
            yield found.start(), order


def _sides(idea: Idea, conditions: list[Placed], orders: list[Placed]) -> tuple[str, str]:
    """The conditions for buying and for selling. Neither, unless it is clear which order goes with which."""
    row = sorted([*conditions, *((at, order.replace("T", "S")) for at, order in orders)])
    row = [each for n, each in enumerate(row) if not n or each[1] != row[n - 1][1]]  # the same thing, said twice
    shape = "".join(text if text in _ORDERS else "c" for _, text in row)
    first, second, *_ = [*(text for _, text in row if text not in _ORDERS), "", ""]
    if shape == "cSc":
        before, after = (re.search(r"[,;.。]|\band\b", idea.whole[row[n][0] : row[n + 1][0]]) for n in (0, 1))
        shape = "" if bool(before) == bool(after) else "BcSc" if before else "ScBc"
    if shape in ("c", "Bc", "cB", "BcB", "BcSc", "cBcS", "ccS"):
        return first, second
    return (second, first) if shape in ("Sc", "cS", "ScBc", "cScB") else ("", "")


def _rule(entry: str, exit_: str, otherwise: str, says_buy: bool) -> str:
    if entry and exit_:
        return "" if otherwise else entry if exit_ == _opposite(entry) else _held(entry, exit_)
    if exit_:
        is_usual = " < " in exit_ or exit_.startswith("rsi")  # and "sell on a crossover" may mean either
        return _opposite(exit_) if is_usual and otherwise in ("", "B") else ""
    if high := re.fullmatch(r"close >= highest\((\d+)\)", entry):
        return "" if otherwise else f"hold({entry}, close <= lowest({high[1]}))"
    is_unclear = re.match(r"close <= lowest\(\d+\)$" if says_buy else r"(?:close|[se]ma\(\d+\)) <=? \S+$", entry)
    return "" if is_unclear or otherwise == "B" else entry


def _held(entry: str, exit_: str) -> str:
    """From one until the other, if they cannot both be true."""
    one, other = _COMPARISON.fullmatch(entry), _COMPARISON.fullmatch(exit_)
    if one and other and one[1] == other[1] and one[3].isdigit() and other[3].isdigit():
        is_apart = one[2] != other[2] and (int(one[3]) < int(other[3])) == (one[2] == "<")
    else:
        is_apart = {re.sub(r"\d", "", each) for each in (entry, exit_)} == {"close >= highest()", "close <= lowest()"}
    return f"hold({entry}, {exit_})" if is_apart else ""


def _opposite(condition: str) -> str:
    found = _COMPARISON.fullmatch(condition)
    return f"{found[1]} {'<' if found[2] == '>' else '>'} {found[3]}" if found else ""


def _short(rule: str) -> str:
    if ranked := re.fullmatch(r"rank\((-?)((?:lag\()?momentum\([\d(), ]+\)\) <= \d+)", rule):
        return f"rank({'' if ranked[1] else '-'}{ranked[2]}"
    return f"not ({rule})"


def _sign(found: re.Match[str]) -> str:
    return "<" if found["down"] else ">"


def _expressions(idea: Idea) -> list[Placed]:
    return list(filter(None, (_expression(idea, "condition") for _ in range(2))))


def _expression(idea: Idea, kind: str) -> Placed | None:
    """The longest stretch of the text that is in the rule language."""
    text, longest, best = idea.text, (0, 0), ""
    for opening in list(re.finditer(r"-?(?<![a-z])(?:[a-z]+\(|not |close|open|high|low|volume)|\(", text))[:8]:
        ends, position = list[int](), opening.start()
        while len(ends) < MAX_TOKENS and (token := _TOKEN.match(text, position)):
            ends.append(position := token.end())
        for end in (end for end in reversed(ends) if end - opening.start() > longest[1] - longest[0]):
            written = re.sub(
                r"((?:momentum|volatility)\(\d+\) ?[<>]=? ?-?)([\d.]+)%",
                lambda found: f"{found[1]}{float(found[2]) / 100:g}",
                text[opening.start() : end],
            )
            if re.search(r"[a-z]\(|[a-z] ?[<>]", written) and _parses(written, kind):
                longest, best = (opening.start(), end), written
                break
    if best:
        idea.drop(*longest)
    return (longest[0], best) if best else None


def _parses(text: str, kind: str) -> bool:
    try:
        rules.parse(text, kind)
    except DataError:
        return False
    return True


def _rsi(idea: Idea) -> list[Placed]:
    named = list(idea.take_all(rf"(?:({_N})[ -]?({_UNIT}) ?)?(?<![a-z])rsi(?![a-z])(?:\(({_N})\)|-?({_N})(?!/))?"))
    windows = {idea.bars(bars, found[2]) for found in named if (bars := found[1] or found[3] or found[4])}
    if not named:
        return []
    idea.take(r"\bmean[ -]reversion")
    rsi = f"rsi({min(windows, default=14)})"
    levels = idea.take_all(rf"{_SIGN} ?(?P<level>{_N})(?![ -]?{_UNIT})")
    found = [(each.start(), f"{rsi} {_sign(each)} {int(each['level'])}") for each in levels]
    zones = idea.take_all(r"(oversold|超卖)|overbought|超买")
    found += [(each.start(), f"{rsi} < 30" if each[1] else f"{rsi} > 70") for each in zones]
    if not found:
        pair = idea.take(rf"({_N})/({_N})")
        low, high = sorted(map(int, pair.groups())) if pair else (30, 70)
        found = [(named[0].start(), f"hold({rsi} < {low}, {rsi} > {high})")]
    return found if len(windows) < 2 else [(0, "")]


def _breakouts(idea: Idea) -> Iterator[Placed]:
    for sign, words, condition in (
        (_UP, r"highs?(?: breakouts?)?|breakouts?|新高|高点|最高价|突破", "close >= highest"),
        (_DOWN, "lows?|新低|低点|最低价", "close <= lowest"),
    ):
        lead = rf"(?:(?:{sign}|\b(?:hit|reach|break)\w*|创){_ITS})?(?:new )?"
        for found in idea.take_all(rf"{lead}({_N})[ -]?({_UNIT}) ?(?:{words})(?![a-z]| than)"):
            yield found.start(), f"{condition}({idea.bars(found[1], found[2])})"


def _side(n: int) -> str:
    return (
        rf"(?:(?P<short{n}>[se]?ma) ?\(?)?(?P<bars{n}>{_N})\)?(?:[ -]?(?P<unit{n}>{_UNIT})s?)?"
        rf"(?:-(?= |,))?(?: ?(?P<long{n}>{_AVERAGE}))?"
    )


def _line(idea: Idea, found: re.Match[str], n: int, usual: str = "") -> tuple[int, str]:
    """One average, with its window. What it does not say of itself, it shares with the other."""
    own, other = found.groupdict(), 3 - n
    words = (own.get(f"{name}{side}") for side in (n, other) for name in ("short", "long"))
    kind = "ema" if re.search("exponential|^ema|指数", next(filter(None, words), usual)) else "sma"
    bars = idea.bars(own[f"bars{n}"], own[f"unit{n}"] or own.get(f"unit{other}"))
    return bars, f"{kind}({bars})"


def _averages(idea: Idea) -> list[Placed]:
    if not idea.has(rf"{_AVERAGE}|\bcross|[金死交]叉|\d-day (?:{_UP})"):
        return []
    found, lines = [], [(bars, f"sma({bars})") for bars in (idea.bars(50, "day"), idea.bars(200, "day"))]
    for each in idea.take_all(rf"{_side(1)} ?(?:{_SIGN}|金叉){_ITS}{_side(2)}"):
        lines = [_line(idea, each, n) for n in (1, 2)]
        found.append((each.start(), f"{lines[0][1]} {_sign(each)} {lines[1][1]}"))
    pair = None if found else idea.take(rf"{_side(1)} ?(?:/|,|-|and|vs\.?|和|与|、){_ITS}{_side(2)}")
    is_average = rf"(?=[se]?ma ?\(?\d|{_N}\)?[ -]?(?:{_UNIT})? ?(?:{_AVERAGE}))"
    alone = rf"(?:{_SIGN}{_ITS}|\bcross\w*{_ITS})?{is_average}{_side(1)}"
    for each in idea.take_all(alone + r"(?:(?P<over>之上|上方|以上)|(?P<under>之下|下方|以下))?"):
        sign = "<" if each["under"] else _sign(each)
        found.append((each.start(), f"close {sign} {_line(idea, each, 1)[1]}"))
    if found:
        idea.take(r"\bcross[ -]?over\b")
    if not (pair or idea.has(r"golden|death|[金死]叉") or (not found and idea.has(_CROSS))):
        return found
    kind = idea.take(rf"双?(?:{_AVERAGE})")
    if pair:
        lines = [_line(idea, pair, n, kind[0] if kind else "") for n in (1, 2)]
    elif kind and not found and re.search("exponential|^ema|指数", kind[0]):
        lines = [(bars, f"ema({bars})") for bars, _ in lines]
    (_, fast), (_, slow) = sorted(lines)
    named = list(idea.take_all(r"(?P<down>death[ -]cross(?:es)?|死叉)|golden[ -]cross(?:over|es)?|金叉"))
    found += [(each.start(), f"{fast} {_sign(each)} {slow}") for each in named]
    plain = idea.take(_CROSS) if pair or kind else None
    if (usual := plain or (None if named else pair)) and all(each["down"] for each in named):
        found.append((usual.start(), f"{fast} > {slow}"))
    return found


def _reversals(idea: Idea, conditions: list[Placed]) -> Iterator[Placed]:
    """As in "and sell when it falls below", which speaks of the condition before."""
    if len(conditions) != 1 or not (before := _COMPARISON.fullmatch(conditions[0][1])):
        return
    if before[1].startswith("rsi"):
        found = idea.take(rf"{_SIGN} ?(?P<level>{_N})")
    else:
        window = re.sub(r"\D", "", before[3])
        again = rf"(?:{_ITS}(?:{window}-day\b|{_AVERAGE}))?"
        found = idea.take(rf"(?!over\b)(?:{_SIGN}){again}") if before[3] != "0" else None
    if found:
        yield found.start(), f"{before[1]} {_sign(found)} {found.groupdict().get('level', before[3])}"


def _window(idea: Idea, words: str, months: int) -> tuple[int, int, int] | None:
    """Where a measure is, the bars that it looks back, and how many of the latest it skips, as in "12-1 momentum"."""
    length = rf"(?:(?:the )?(?:past|trailing|过去) ?)?({_N})(?:(?:-|-minus-)({_N}))?[ -]?({_UNIT})?s?"
    found = idea.take(rf"{length}的? ?(?:{words})") or idea.take(rf"(?:{words})(?: (?:over|of) {length}(?<!\d))?")
    if not found:
        return None
    unit = found[3] or ("month" if found[2] or not found[1] else None)
    return found.start(), idea.bars(found[1] or months, unit), idea.bars(found[2], unit) if found[2] else 0


def _momentum(idea: Idea) -> Placed | None:
    if not (window := _window(idea, r"(?:price |time-series |absolute )?momentum|动量", 12)):
        return None
    at, bars, skipped = window
    latest = r"\b(?:skip|exclud|ignor)\w* (?:the )?(?:last|latest|most recent|past) |(?:剔除|跳过)最近"
    if not skipped and (skip := idea.take(rf"(?:{latest})({_N})? ?({_UNIT})s?")):
        skipped = idea.bars(skip[1] or 1, skip[2])
    if bars <= skipped:
        return None
    return at, f"lag(momentum({bars - skipped}), {skipped})" if skipped else f"momentum({bars})"


def _momentum_rules(idea: Idea) -> Iterator[Placed]:
    if not (found := _momentum(idea)):
        return
    at, factor = found
    low = r"\b(?:bottom|worst|weakest|lowest)\b|最[弱低差]的?"
    end = rf"(?:\b(?:top|best|strongest|highest)\b|前|最[强高]的?|(?P<down>{low}))"
    if top := idea.take(rf"{end} ?(?P<n>{_N})[只名个]?") or idea.take(rf"(?P<n>{_N}) (?:stocks? )?(?:with the )?{end}"):
        idea.is_portfolio = True
        idea.options.setdefault("rebalance", "monthly")
        yield at, f"rank({'-' if top['down'] else ''}{factor}) <= {int(top['n'])}"
        return
    signs = list(
        idea.take_all(r"(?:turns )?(?:positive|(?P<down>negative|[为转]负))|[为转]正|(?:above |大于)0(?![\d.%])")
    )
    yield from [(each.start(), f"{factor} {_sign(each)} 0") for each in signs] or [(at, f"{factor} > 0")]


def _named_factor(idea: Idea, outcome: int) -> str:
    """`outcome` is 1 or -1 if the returns are said to be higher or lower. With no direction, the usual one is meant."""
    measure = rf"(?=(?:{_N}[ -]?{_UNIT} ?)?(?:momentum|vol|动量|波动))"
    level = idea.take(rf"(?:\b(?:high|strong|(low|weak))(?:er|est)?[ -]|高|(低)){measure}")
    sign = (-1 if level and any(level.groups()) else 1) * (outcome or 1)
    if found := _momentum(idea):
        factor = found[1]
    elif window := _window(idea, r"(?:short-term )?(?:reversals?|mean[ -]reversion)|反转", 1):
        factor, sign = f"momentum({window[1]})", -sign
    elif window := _window(idea, r"volatility|\bvol\b|波动率?", 12):
        factor, sign = f"volatility({window[1]})", sign if level or outcome else -1
    else:
        return ""
    return factor if sign > 0 else f"-{factor}"
