"""Measures, backtests, hypothesis tests and factor screens. Several symbols are separated by commas."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields, replace
from datetime import date
from typing import Any

from tieout import Context, DataError, Evidence, tool
from tieout.bars import Bars
from tieout.card import Names, Subject
from tieout.language import say
from tieout.periods import DAY
from tieout.quant import Panel, Strategy, performance
from tieout.quant.backtest import Backtest
from tieout.quant.factors import Factor, screen
from tieout.quant.hypothesis import Against, examine
from tieout.quant.panel import MAX_SYMBOLS, Frequency
from tieout.quant.sheet import Sheet
from tieout.quant.strategy import COST_BPS, Rebalance
from tieout.quant.trials import Trial, Trials, holdout_start, trial_count


@tool
def risk_measures(
    ctx: Context, symbol: str, start: date | None = None, end: date | None = None, risk_free: float = 0
) -> Evidence:
    """Annualised return, Sharpe, Sortino and Calmar ratios, 95% value at risk and expected shortfall of a security."""
    return performance.risk_measures(Panel([ctx.market.bars(symbol, start, end)], start), start, end, risk_free)


@tool
def relative_measures(
    ctx: Context,
    symbol: str,
    benchmark: str = "",
    start: date | None = None,
    end: date | None = None,
    risk_free: float = 0,
) -> Evidence:
    """Beta, alpha, correlation, tracking error and information ratio of a security against a benchmark."""
    if not benchmark and ctx.card and ctx.card.benchmark:
        benchmark = ctx.card.benchmark.symbol
        if symbol == benchmark:
            return Evidence()
    if not benchmark:
        english = f"{symbol}: name a benchmark to measure against. None is chosen for you."
        raise DataError(say(english, f"{symbol}：请指明比较基准，系统不会代为选择。"))
    panel = Panel([ctx.market.bars(each, start, end) for each in (symbol, benchmark)], start)
    return performance.relative_measures(panel, start, end, risk_free)


@tool
def attribution(
    ctx: Context,
    symbols: str,
    weights: str = "",
    start: date | None = None,
    end: date | None = None,
    rebalance: Frequency | None = None,
) -> Evidence:
    """A portfolio's return and risk, and each holding's part in both. Weights are like 0.6,0.4; equal if left out."""
    return performance.attribution(_panel(ctx, symbols, start, end), start, end, _weights(weights), rebalance)


@tool
def price_span(ctx: Context, symbols: str = "", start: date | None = None, end: date | None = None) -> Evidence:
    """The dates and frequency of the prices, without a look at what they did."""
    sheet = Sheet.of(_panel(ctx, symbols, start, end) if symbols else _universe(ctx, "", start, end)[0], start, end)
    sheet.add("bars_a_year", sheet.panel.per_year, say("from the gaps between the bars", "由K线间隔推得"), "count")
    return Evidence(facts=[fact.model_copy(update={"data": ""}) for fact in sheet.found.facts])


@tool
def backtest(
    ctx: Context,
    symbol: str,
    rule: str = "",
    short_rule: str = "",
    cost_bps: float | None = None,
    start: date | None = None,
    end: date | None = None,
    rebalance: Rebalance = "signal",
    weights: str = "",
    code: str = "",
    reason: str = "",
) -> Evidence:
    """Simulate being long while `rule` holds, e.g. `sma(50) > sma(200) and rsi(14) < 70`, on one symbol or several.

    Rules use open, high, low, close, volume, arithmetic, and/or/not; sma, ema, std, highest, lowest, lag, momentum,
    volatility and rsi, each as f(bars) or f(series, bars); abs(x), rank(x) (1 is the highest symbol), percentile(x),
    crosses(a, b) and hold(entry, exit). Failing that, `code` is Python that defines position(bars), returning -1 to
    1 from lists such as bars["close"]. A run may try three variants, each with its `reason`.
    `cost_bps` is the card's, or else 10.
    """
    strategy = Strategy(rule, short_rule, code, _weights(weights), rebalance, _cost(ctx, cost_bps))
    trial = _admit(ctx, strategy, symbol, start, end, reason)
    holdout = ctx.card and ctx.card.holdout
    if not (ctx.card and holdout):
        return Backtest(strategy, _panel(ctx, symbol, start, end), start, end, trial).sheet.found
    # Whoever chooses the variants must not see the period on which they will be judged.
    for asked in ctx.card.periods[:1]:
        start, end = start or asked.start, end or asked.end
    panel = _panel(ctx, symbol, start, end).before(holdout.start)
    found = Backtest(strategy, panel, start, min(end or date.max, holdout.start - DAY), trial).sheet.found
    english = f"Trials end before {holdout.start}: the rest of the period was set aside before the first of them."
    note = say(english, f"各次试验止于 {holdout.start} 之前：其余期间在首次试验前已留作样本外。")
    return found.model_copy(update={"series": [], "notes": [*found.notes, note]})


@tool
def hypothesis_test(
    ctx: Context,
    symbol: str,
    rule: str = "",
    short_rule: str = "",
    cost_bps: float | None = None,
    start: date | None = None,
    end: date | None = None,
    rebalance: Rebalance = "signal",
    weights: str = "",
    code: str = "",
    reason: str = "",
    against: Against = "holding",
    holdout: date | None = None,
    trials: int = 1,
) -> Evidence:
    """A `backtest`, and a test of whether its edge is more than luck. Call it last: it shows the out-of-sample period.

    That period starts at `holdout` (default: the last third). `trials` counts the rules tried, if more than this run's.
    """
    strategy = Strategy(rule, short_rule, code, _weights(weights), rebalance, _cost(ctx, cost_bps))
    trial, panel = _admit(ctx, strategy, symbol, start, end, reason), _panel(ctx, symbol, start, end)
    if ctx.card and ctx.card.holdout:
        holdout = ctx.card.holdout.start
    result = Backtest(strategy, panel, start, end, _counted(ctx, trial, trials))
    return examine(result, holdout or holdout_start(panel.day(panel.first), panel.day(-1)), against)


@tool
def factor_screen(
    ctx: Context,
    factor: str,
    symbols: str = "",
    start: date | None = None,
    end: date | None = None,
    rebalance: Frequency = "monthly",
    quantiles: int = 5,
    cost_bps: float | None = None,
    reason: str = "",
    trials: int = 1,
) -> Evidence:
    """Rank IC, quantile spread and turnover of a factor, over `symbols` (default: all in the user's data).

    A factor is a number that should be higher before higher returns, e.g. `lag(momentum(231), 21)` or
    `-volatility(252)`. It uses open, high, low, close, volume, arithmetic, and sma, ema, std, highest, lowest, lag,
    momentum, volatility and rsi, each as f(bars) or f(series, bars). A run may try three, each with its `reason`.
    `cost_bps` is the card's, or else 10.
    """
    chosen = Factor(factor, rebalance, quantiles, _cost(ctx, cost_bps))
    trial = _admit(ctx, chosen, symbols, start, end, reason)
    panel, left_out = _universe(ctx, symbols, start, end)
    found = screen(chosen, panel, start, end, _counted(ctx, trial, trials))
    found.notes += left_out
    return found


def _names(symbols: str) -> list[str]:
    names = list(dict.fromkeys(filter(None, map(str.strip, re.split("[,，、]", symbols)))))
    if not 0 < len(names) <= MAX_SYMBOLS:
        raise DataError(say(f"Give 1 to {MAX_SYMBOLS:,} symbols.", f"请给出 1 至 {MAX_SYMBOLS:,} 个代码。"))
    return names


def _weights(text: str) -> tuple[float, ...]:
    try:
        return tuple(float(part) for part in text.split(",")) if text.strip() else ()
    except ValueError:
        raise DataError(say("weights are fractions, such as 0.6,0.4.", "权重应为小数，如 0.6,0.4。")) from None


def _panel(ctx: Context, symbols: str, start: date | None, end: date | None) -> Panel:
    return Panel(_distinct([ctx.market.bars(name, start, end) for name in _names(symbols)]), start)


def _distinct(bars: list[Bars]) -> list[Bars]:
    """A symbol and its company's name are one security."""
    return list({each.subject.symbol: each for each in bars}.values())


def _universe(ctx: Context, symbols: str, start: date | None, end: date | None) -> tuple[Panel, list[str]]:
    """Unlike a portfolio, a universe can do without a symbol. The notes say which, and why."""
    bars, causes = [], []
    for name in _names(symbols or ",".join(ctx.market.universe())):
        try:
            bars.append(ctx.market.bars(name, start, end))
        except DataError as error:
            causes.append(str(error))
    shown = " ".join(causes[:5]) + " …" * (len(causes) > 5)
    if not bars:
        raise DataError(shown)
    return Panel(_distinct(bars), start), [
        say(f"Left out ({len(causes)}): {shown}", f"已剔除（{len(causes)}）：{shown}")
    ] * bool(causes)


def _cost(ctx: Context, given: float | None) -> float:
    least = ctx.card.cost_bps if ctx.card else None
    if given is None:
        return COST_BPS if least is None else least
    if least is not None and given < least:
        english = f"The card sets costs of {least:g} bp, and no variant may assume less."
        raise DataError(say(english, f"任务卡规定成本为 {least:g} 个基点，任何变体不得低于此数。"))
    return given


def _counted(ctx: Context, trial: Trial, trials: int) -> Trial:
    """With the trials that the call, or the run's --input, owns up to."""
    return replace(trial, count=max(trial.count, trial_count(trials), trial_count(ctx.inputs.get("trials", 1))))


def _keep_to_card(ctx: Context, subjects: list[Subject]) -> None:
    """A card that names no security leaves them to the note under review, or else to the data."""
    if ctx.card and ctx.card.subjects:
        allowed = {subject.symbol for subject in ctx.card.subjects}
    elif note := "\n".join(passage.text for passage in ctx.evidence.passages if passage.title.startswith("¶")):
        allowed = {symbol for _, _, symbol in Names(subjects).find(note)}
    else:
        return
    if others := ", ".join(subject.symbol for subject in subjects if subject.symbol not in allowed):
        raise DataError(say(f"The request is not about {others}.", f"请求并未涉及 {others}。"))


def _admit(
    ctx: Context, settings: Strategy | Factor, symbols: str, start: date | None, end: date | None, reason: str
) -> Trial:
    """This call's place among the run's trials, which are read from the journal's calls and from nothing else."""
    if not ctx.card:
        return Trial()
    trials, has_holdout = Trials(), bool(ctx.card.holdout)

    def admit(settings: Strategy | Factor, symbols: str, dates: tuple[object, object], reason: str) -> Trial:
        subjects = [ctx.market.resolve(name) for name in _names(symbols or ",".join(ctx.market.universe()))]
        _keep_to_card(ctx, subjects)
        universe = frozenset(subject.symbol for subject in subjects)
        # Choosing the dates, or a factor's universe, is one more way to find a result.
        is_screen = isinstance(settings, Factor)
        variant = settings, universe if is_screen else None, None if has_holdout and not is_screen else dates
        return trials.admit(variant, universe, reason)

    for call in ctx.calls:
        given = call["arguments"]
        with suppress(DataError):  # a call that was refused showed nothing, and is no trial
            if earlier := _settings(call["tool"], {**given, "cost_bps": _cost(ctx, given.get("cost_bps"))}):
                named = given.get("symbol") or given.get("symbols", "")
                admit(earlier, named, (given.get("start"), given.get("end")), given.get("reason", ""))
                trials.is_closed |= has_holdout and call["tool"] == "hypothesis_test"
    trial = admit(settings, symbols, (start and str(start), end and str(end)), reason)
    return replace(trial, by_model=isinstance(settings, Strategy) and settings.code != ctx.inputs.get("code"))


def _settings(tool: str, given: Mapping[str, Any]) -> Strategy | Factor | None:
    def of(kind: type[Strategy | Factor]) -> dict[str, Any]:
        return {field.name: given[field.name] for field in fields(kind) if field.name in given}

    if tool in ("backtest", "hypothesis_test"):
        return replace(Strategy(**of(Strategy)), weights=_weights(given.get("weights", "")))
    return Factor(given["factor"], **of(Factor)) if tool == "factor_screen" else None
