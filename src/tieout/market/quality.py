"""The gate that every price series passes. It repairs what it can prove, and marks what it cannot."""

from dataclasses import dataclass, field
from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tieout.errors import DataError
from tieout.language import say
from tieout.market.provider import MINOR_UNITS, Basis, Prices

Floats = NDArray[np.float64]
Days = NDArray[np.datetime64]

SPLIT_RATIOS = np.array([5 / 4, 4 / 3, 3 / 2, 5 / 2, *range(2, 11), 12, 15, 20, 25, 30, 40, 50])
ORDINARY_MOVE = 0.035  # how far from its ratio a split's day usually closes
NEWS_VOLUME = 2.5  # a real crash trades at least this many times the usual amount
HALF_APPLIED_BARS = 60  # how far before a listed split a jump by its ratio is blamed on it


@dataclass(frozen=True)
class Remark:
    """Something that the gate did or found, and the days it concerns."""

    text: str
    first: date = date.min
    last: date = date.max


@dataclass
class Checked:
    """A series after the gate, oldest first."""

    given: Prices
    bars: pd.DataFrame  # the source's rows that were kept, unchanged
    days: Days
    close: Floats  # repaired, in whole units of the currency
    basis: Basis
    per_year: int = 252
    total: Floats | None = None  # a level that follows the total return
    splits: dict[date, float] = field(default_factory=dict)
    unapplied: dict[date, float] = field(default_factory=dict)  # the splits that `close` is not adjusted for
    unit_known: bool = True
    skipped: Days = field(default_factory=lambda: np.array([], "datetime64[D]"))
    notes: list[Remark] = field(default_factory=list)
    breaks: list[Remark] = field(default_factory=list)  # no return is stated across these days
    price_breaks: list[Remark] = field(default_factory=list)  # only the total return is

    @property
    def unit(self) -> str:
        return MINOR_UNITS.get(self.given.currency, self.given.currency) or "price"

    @property
    def price(self) -> Floats:
        """The closes, all on the latest share basis."""
        level = self.close.copy()
        for day, ratio in self.unapplied.items():
            level[self.days < np.datetime64(day)] /= ratio
        return level

    def day(self, index: int) -> date:
        day: date = self.days[index].item()
        return day

    def column(self, name: str) -> Floats:
        """A column of the source; all NaN if it has none."""
        return self.bars[name].to_numpy(float, copy=True) if name in self.bars else np.full(len(self.days), np.nan)

    def later_splits(self, day: date) -> float:
        """What the close of `day` has been divided by, for splits that came after it."""
        return float(np.prod([ratio for on, ratio in self.splits.items() if on > day and on not in self.unapplied]))


def check(prices: Prices) -> Checked:
    series = _usable_rows(prices)
    _date_bars(series)
    _check_ranges(series)
    if (series.close < 0).any():
        _mark_subtracted(series)
        return series
    adjusted, dividend = series.column("adj_close"), np.nan_to_num(series.column("dividend"))
    _repair_units(series, adjusted)
    _apply_listed_splits(series, adjusted, dividend)
    _infer_splits(series, adjusted, dividend)
    _total_return(series, adjusted, dividend)
    _mark_jumps(series)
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
    if "adj_close" in bars and (adjusted := bars["adj_close"].to_numpy(float) > 0)[usable].mean() > 0.9:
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
    if series.per_year == 12 and (opening := series.days == months)[:-1].all():
        closing = np.where(opening, (months + 1).astype("datetime64[D]") - 1, series.days)
    elif series.per_year == 52 and (opening := np.isin(weekday, (0, 6)))[:-1].all():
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


def _steps(level: Floats, dividend: Floats | None = None) -> Floats:
    """Each bar's log change from the one before; zero for the first, and where a level is missing."""
    with np.errstate(divide="ignore", invalid="ignore"):
        steps = np.log((level if dividend is None else level + dividend)[1:] / level[:-1])
    return np.append(0.0, np.nan_to_num(steps, posinf=0, neginf=0))


def _heavy_trading(series: Checked, index: int) -> bool | None:
    """Whether both shares and money traded far above their usual. None where volume does not tell."""
    volume = series.column("volume")
    before = slice(max(0, index - 20), index)
    usual = np.median(volume[before])
    if series.per_year < 252 or not usual > 0 or np.isnan(volume[index]):
        return None
    fall = min(1.0, series.close[index] / series.close[index - 1])
    return bool(volume[index] * fall > NEWS_VOLUME * usual)


def _repair_units(series: Checked, adjusted: Floats) -> None:
    """Put a series that switches between pence and pounds into one unit."""
    for level in (series.close, adjusted):
        steps, listed = _steps(level), series.column("split")
        found = np.flatnonzero(np.abs(np.abs(steps) - np.log(100)) < 0.25)
        found = np.array([i for i in found if not (listed[i] > 50 or listed[i] < 1 / 50)], int)
        if not found.size or (found.size == 1 and _heavy_trading(series, found[0])):
            continue
        power = np.cumsum(np.bincount(found, np.sign(steps[found]), len(level)))
        odd = np.flatnonzero(power != (usual := np.round(np.median(power))))
        level /= 100.0 ** (power - usual)
        if level is series.close:
            # Returns are the same in either unit. Which unit is meant is clear only if nearly all rows share it.
            series.unit_known = odd.size <= len(level) / 10
        text = say(
            "some prices are 100 times the others, as when pence and pounds are mixed. They were put into one unit.",
            "部分价格是其余价格的 100 倍（如便士与英镑混用），已统一为同一单位。",
        )
        series.notes.append(Remark(text, series.day(odd[0]), series.day(odd[-1])))


def _apply_listed_splits(series: Checked, adjusted: Floats, dividend: Floats) -> None:
    """Learn whether the closes allow for each listed split, and finish a split that was half applied."""
    listed = series.column("split")
    for at in np.flatnonzero((listed > 0) & (listed != 1)):
        day, ratio, size = series.day(at), float(listed[at]), np.log(listed[at])
        series.splits[day] = ratio
        for level in (series.close, adjusted):
            steps = _steps(level, dividend if level is series.close else None)
            found = [
                i
                for i in range(max(1, at - HALF_APPLIED_BARS), min(len(level), at + 6))
                if abs(size) > 0.3  # a smaller ratio cannot be told from an ordinary move
                and abs(abs(steps[i]) - abs(size)) < min(0.25, abs(size) / 4)
                and (i == at or not _heavy_trading(series, i))
            ]
            if level is series.close and series.given.basis in ("raw", "unknown") and found in ([], [at]):
                shift = steps[at] - _steps(adjusted)[at]
                if series.given.basis == "raw" or abs(shift + size) < abs(shift):
                    _unapplied(series, day, ratio)
                    continue
            for i in found:
                level[:i] *= ratio ** np.sign(steps[i] / size)
            if found:
                text = say(
                    f"a split ({ratio:.4g} for 1) had been applied to only some of the prices. The rest were adjusted.",
                    f"一次拆股（1 拆 {ratio:.4g}）只应用于部分价格，其余价格已补作调整。",
                )
                series.notes.append(Remark(text, last=series.day(found[-1])))
    if series.splits and series.basis == "unknown":
        series.basis = "split-adjusted"


def _unapplied(series: Checked, day: date, ratio: float) -> None:
    series.basis = "raw"
    series.splits[day] = series.unapplied[day] = ratio
    text = say(
        f"the shares split {ratio:.4g} for 1 on {day}. Closes are given as traded; returns allow for the split.",
        f"{day} 发生拆股（1 拆 {ratio:.4g}）。收盘价为当时的成交价，收益率已考虑拆股。",
    )
    series.notes.append(Remark(text, day, day))


def _infer_splits(series: Checked, adjusted: Floats, dividend: Floats) -> None:
    """A jump in the close that the adjusted close lacks is a split or a payout."""
    if np.isnan(adjusted).any():
        return
    steps = _steps(adjusted)
    shifts = steps - _steps(series.price, dividend)
    for i in np.flatnonzero(np.abs(shifts) > 0.15):
        day, misses = series.day(i), np.abs(np.log(SPLIT_RATIOS) - abs(shifts[i]))
        if day in series.splits or (dividend[i] and abs(steps[i]) < abs(shifts[i])):
            continue
        if abs(steps[i]) > abs(steps[i] - shifts[i]) + abs(shifts[i]) / 2:
            why = say(
                f"the adjusted close jumps on {day} while the close does not, so one of them is wrong.",
                f"{day} 复权价跳变而收盘价没有，二者必有一误。",
            )
            series.breaks.append(Remark(why, day, day))
        elif misses.min() < 0.015:
            _unapplied(series, day, float(SPLIT_RATIOS[misses.argmin()] ** np.sign(shifts[i])))
        else:
            why = say(
                f"the close jumps on {day} for a split or a payout, and the data does not say which.",
                f"{day} 收盘价因拆股或分派而跳变，数据未说明是哪一种。",
            )
            series.price_breaks.append(Remark(why, day, day))
    if series.basis == "unknown" and not series.price_breaks:
        series.basis = "split-adjusted"


def _total_return(series: Checked, adjusted: Floats, dividend: Floats) -> None:
    if series.basis == "total-return":
        series.total = series.close.copy()
    elif not np.isnan(adjusted).any():
        series.total = adjusted
    elif dividend.any():
        price = series.price
        series.total = price[0] * np.exp(np.cumsum(_steps(price, dividend * price / series.close)))


def _mark_jumps(series: Checked) -> None:
    """Mark the jumps that look like an unlisted split or a bad tick. A crash has heavy trading, and passes."""
    steps = _steps(series.price if series.total is None else series.total)
    opening = series.column("open")
    vouched = "adj_close" in series.bars or series.given.basis in ("split-adjusted", "total-return")
    for i in np.flatnonzero(np.abs(steps) > np.log(1.45)):
        heavy, size, daily = _heavy_trading(series, i), abs(steps[i]), series.per_year >= 252
        if heavy or (vouched and not daily and size < np.log(10)):
            continue
        overnight = abs(np.log(opening[i] / series.close[i - 1])) if opening[i] > 0 else size
        miss = min(np.abs(np.log(SPLIT_RATIOS) - move).min() for move in (size, overnight))
        if size < np.log(1.75):
            suspect = miss < ORDINARY_MOVE / 2 and overnight > size / 2 and not vouched and (daily or opening[i] > 0)
        else:
            suspect = size > np.log(2.75) or (overnight > size / 2 and (heavy is False or miss < ORDINARY_MOVE))
        if suspect:
            day = series.day(i)
            why = say(
                f"the price jumps on {day} as it would at a split or a bad tick, and no heavy trading or listed "
                "split explains it. An adjusted close or a split column would settle it.",
                f"{day} 价格跳变，形似拆股或错误报价，且没有放量或拆股记录可以解释。提供复权价或拆股列即可确认。",
            )
            series.breaks.append(Remark(why, day, day))
