"""The gate that every price series passes. It repairs what it can prove, and marks what it cannot."""

from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd

from tieout.errors import DataError
from tieout.language import say
from tieout.market.checked import Checked, Remark
from tieout.market.jumps import explain_jumps
from tieout.market.provider import MINOR_UNITS, Prices


def check(prices: Prices, symbol: str = "") -> Checked:
    if symbol.startswith("^") or prices.currency == "points":
        # An index's "adjusted" close repeats its close, and leaves out its members' dividends.
        prices = replace(prices, bars=prices.bars.drop(columns="adj_close", errors="ignore"), basis="split-adjusted")
    series = _usable_rows(prices)
    _date_bars(series)
    _check_ranges(series)
    if (series.close < 0).any():
        _mark_subtracted(series)
        return series
    explain_jumps(series)
    if prices.currency in MINOR_UNITS:
        series.close /= 100
        text = say(
            f"prices are quoted in hundredths ({prices.currency}) and were converted to {series.unit}.",
            f"价格以百分之一货币单位（{prices.currency}）报价，已换算为 {series.unit}。",
        )
        series.notes.append(Remark(text))
    return series


def _usable_rows(prices: Prices) -> Checked:
    """Sort the rows and keep one real close for each day."""
    if "close" not in prices.bars:
        raise DataError(say(f"{prices.source} has no `close` column.", f"{prices.source} 缺少 `close` 列。"))
    bars = prices.bars.set_axis(pd.DatetimeIndex(prices.bars.index).tz_localize(None)).sort_index(kind="stable")
    close = bars["close"].to_numpy(float)
    usable = np.isfinite(close) & (close != 0)
    if "adj_close" in bars and (adjusted := bars["adj_close"].to_numpy(float) > 0)[usable].sum() > 0.9 * usable.sum():
        usable &= adjusted
    notes = [Remark(note) for note in prices.notes]
    if bars.index.has_duplicates:
        spread = pd.Series(np.where(usable, close, np.nan), bars.index).groupby(level=0).transform("nunique")
        conflicts = spread.to_numpy() > 1
        if conflicts.sum() > max(2, len(bars) // 10):
            day = bars.index[conflicts][0].date()
            raise DataError(
                say(
                    f"{prices.source} has different closes for the same day, such as {day}. "
                    "If it holds several securities, add a Symbol column.",
                    f"{prices.source} 同一天有不同的收盘价（如 {day}）。若含多只证券，请添加代码列。",
                )
            )
        usable &= ~conflicts
        notes.append(Remark(say("repeated rows were counted once.", "重复的行只计一次。")))
    if not usable.any():
        raise DataError(say(f"{prices.source} holds no closing price.", f"{prices.source} 没有收盘价。"))
    all_days = bars.index.to_numpy().astype("datetime64[D]")
    rows = np.flatnonzero(usable)
    rows = rows[np.append(all_days[rows][1:] != all_days[rows][:-1], True)]  # the last row of each day
    series = Checked(prices, bars.iloc[rows], all_days[rows], close[rows], prices.basis, notes=notes)
    series.skipped = np.setdiff1d(all_days[~usable], series.days)
    # An event counts even when its own row has no price.
    for name, combine in (("dividend", np.add), ("split", np.multiply)):
        if name in bars:
            events = bars[name][bars[name] > 0]
            events = events[~events.index.duplicated()]
            at = np.searchsorted(series.days, events.index.to_numpy().astype("datetime64[D]"))
            moved = np.full(len(rows) + 1, float(combine.identity))
            combine.at(moved, at, events.to_numpy(float))
            series.bars = series.bars.assign(**{name: moved[:-1]})
            if name == "split" and moved[-1] != 1:
                series.splits[events.index[-1].date()] = float(moved[-1])
    return series


def _date_bars(series: Checked) -> None:
    """Find how often the bars come, and date each by its close: vendors label a month by its first day."""
    if len(series.days) < 2:
        return
    gap = float(np.median(np.diff(series.days).astype(int)))
    weekday = (series.days.astype(int) + 3) % 7
    months = series.days.astype("datetime64[M]")
    if gap <= 4:
        series.per_year = 365 if len(weekday) > 13 and (weekday >= 5).mean() > 0.25 else 252
        return
    series.per_year = min((52, 26, 12, 4, 2, 1), key=lambda count: abs(np.log(365.25 / gap / count)))
    length = max(12 // series.per_year, 1)  # in months
    periods = months - months.astype(int) % length
    into = (series.days - periods).astype(int)
    # The label is the period's first day, or its first trading day, which a holiday may put off by a week.
    # The first bar may start at a listing, and the last carry the day of the download.
    inner = into[1:-1] if len(into) > 2 else into[:1]
    if series.per_year <= 12 and (not inner.any() or (inner.max() < 10 and len(set(inner)) > 1)):
        opening = (into < 10) | (np.arange(len(into)) == 0)
        closing = np.where(opening, (periods + length).astype("datetime64[D]") - 1, series.days)
    elif series.per_year == 52 and np.isin(weekday, (0, 6))[:-1].mean() > 0.6:
        opening = (
            (weekday != 4) & (weekday != 5) & (np.isin(weekday, (0, 6)) | (np.arange(len(weekday)) < len(weekday) - 1))
        )
        closing = np.where(opening, series.days + (4 - weekday) % 7, series.days)
    else:
        return
    # The last bar may be unfinished, or repeat its period under the day of the download.
    series.days = np.minimum(closing, min(closing[-1], max(series.days[-1], np.datetime64(date.today()))))
    if series.days[-1] == series.days[-2]:
        keep = np.arange(len(closing)) != len(closing) - 2
        series.days, series.close, series.bars = series.days[keep], series.close[keep], series.bars[keep]
    text = say(
        "bars labelled with the start of their week or month were dated at its end, when they closed.",
        "以周初或月初标注的K线，已按其收盘的周末或月末计日期。",
    )
    series.notes.append(Remark(text))


def _check_ranges(series: Checked) -> None:
    high, low = series.column("high"), series.column("low")
    if (wrong := np.flatnonzero((high < low) & (high > 0))).size:
        text = say(
            "High is below Low in some rows, so the columns may be mislabelled. No high or low is stated.",
            "部分行的最高价低于最低价，列名可能有误，因此不给出最高价和最低价。",
        )
        series.notes.append(Remark(text, series.day(wrong[0]), series.day(wrong[-1])))
    if wrong.size > len(high) / 2:
        series.bars = series.bars.drop(columns=["open", "high", "low"], errors="ignore")


def _mark_subtracted(series: Checked) -> None:
    """Subtracting dividends from past prices keeps their differences and spoils their ratios."""
    series.basis = "unknown"
    negative = np.flatnonzero(series.close < 0)
    why = say(
        "it has closes at or below zero, as when a series is adjusted by subtracting dividends, "
        "and a ratio of such closes is no return. Export unadjusted or proportionally adjusted prices.",
        "存在小于或等于零的收盘价（以减去分红的方式复权时会如此），其比值不是收益率。请导出不复权或等比复权的价格。",
    )
    series.breaks.append(Remark(why, series.day(negative[0]), series.day(negative[-1])))
    if negative.size < 5:  # a future that really settled below zero
        return
    # At least the lowest close was subtracted, so levels of that order are mostly adjustment.
    spoiled = np.flatnonzero(series.close < -5 * series.close.min())
    why = say(
        "the series is adjusted by subtracting dividends (its early closes are below zero), which inflates "
        "returns this far back. Export unadjusted or proportionally adjusted prices.",
        "该序列以减去分红的方式复权（早期收盘价小于零），这一时期的收益率被严重放大。请导出不复权或等比复权的价格。",
    )
    series.breaks.append(Remark(why, series.day(0), series.day(spoiled[-1])))
    text = say(
        "the series is adjusted by subtracting dividends, so its moves are somewhat larger than the traded price's.",
        "该序列以减去分红的方式复权，涨跌幅会略大于实际成交价的涨跌幅。",
    )
    series.notes.append(Remark(text))
