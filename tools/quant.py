"""Measures, backtests, hypothesis tests and factor screens. Several symbols are separated by commas."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields, replace
from datetime import date
from typing import Any

from tieout import Context, DataError, Evidence, tool
from tieout.language import say
from tieout.periods import DAY
from tieout.quant import Panel, Strategy, performance
from tieout.quant.backtest import Backtest
from tieout.quant.factors import Factor, screen
from tieout.quant.hypothesis import Against, examine
from tieout.quant.panel import MAX_SYMBOLS, Frequency
from tieout.quant.sheet import Sheet
from tieout.quant.strategy import COST_BPS, Rebalance
from tieout.quant.trials import Trial, Trials, holdout_start
from tieout.review import find_figures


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
    cost_bps: float = COST_BPS,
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
    """
    strategy = Strategy(rule, short_rule, code, _weights(weights), rebalance, cost_bps)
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
    cost_bps: float = COST_BPS,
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
    if not 1 <= trials <= 1_000_000:
        raise DataError(say("trials must be from 1 to 1,000,000.", "trials 须在 1 至 1,000,000 之间。"))
    strategy = Strategy(rule, short_rule, code, _weights(weights), rebalance, cost_bps)
    trial, panel = _admit(ctx, strategy, symbol, start, end, reason), _panel(ctx, symbol, start, end)
    if ctx.card and ctx.card.holdout:
        holdout = ctx.card.holdout.start
    result = Backtest(strategy, panel, start, end, replace(trial, count=max(trial.count, trials)))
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
    cost_bps: float = COST_BPS,
    reason: str = "",
) -> Evidence:
    """Rank IC, quantile spread and turnover of a factor, over `symbols` (default: all in the user's data).

    A factor is a number that should be higher before higher returns, e.g. `lag(momentum(231), 21)` or
    `-volatility(252)`. It uses open, high, low, close, volume, arithmetic, and sma, ema, std, highest, lowest, lag,
    momentum, volatility and rsi, each as f(bars) or f(series, bars). A run may try three, each with its `reason`.
    """
    chosen = Factor(factor, rebalance, quantiles, cost_bps)
    trial = _admit(ctx, chosen, symbols, start, end, reason)
    panel, left_out = _universe(ctx, symbols, start, end)
    found = screen(chosen, panel, start, end, trial)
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
    return Panel([ctx.market.bars(name, start, end) for name in _names(symbols)], start)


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
    return Panel(bars, start), [say(f"Left out ({len(causes)}): {shown}", f"已剔除（{len(causes)}）：{shown}")] * bool(
        causes
    )


def _admit(
    ctx: Context, settings: Strategy | Factor, symbols: str, start: date | None, end: date | None, reason: str
) -> Trial:
    """This call's place among the run's trials, which are read from the journal's calls and from nothing else."""
    if not ctx.card:
        return Trial()
    trials, has_holdout = Trials(), bool(ctx.card.holdout)

    def admit(settings: Strategy | Factor, symbols: str, dates: tuple[object, object], reason: str) -> Trial:
        universe = frozenset(ctx.market.resolve(n).symbol for n in _names(symbols or ",".join(ctx.market.universe())))
        # Choosing the dates, or a factor's universe, is one more way to find a result.
        is_screen = isinstance(settings, Factor)
        variant = settings, universe if is_screen else None, None if has_holdout and not is_screen else dates
        return trials.admit(variant, universe, reason)

    for call in ctx.calls:
        given = call["arguments"]
        with suppress(DataError):  # a call that was refused showed nothing, and is no trial
            if earlier := _settings(call["tool"], given):
                named = given.get("symbol") or given.get("symbols", "")
                admit(earlier, named, (given.get("start"), given.get("end")), given.get("reason", ""))
                trials.is_closed |= has_holdout and call["tool"] == "hypothesis_test"
    trial = admit(settings, symbols, (start and str(start), end and str(end)), reason)
    shown = trial.reason
    for figure in reversed(find_figures(shown)):  # the report prints the reason, and nothing ties its figures out
        shown = shown[: figure.start] + "…" + shown[figure.end :]
    return replace(trial, reason=shown)


def _settings(tool: str, given: Mapping[str, Any]) -> Strategy | Factor | None:
    def of(kind: type[Strategy | Factor]) -> dict[str, Any]:
        return {field.name: given[field.name] for field in fields(kind) if field.name in given}

    if tool in ("backtest", "hypothesis_test"):
        return replace(Strategy(**of(Strategy)), weights=_weights(given.get("weights", "")))
    return Factor(given["factor"], **of(Factor)) if tool == "factor_screen" else None
