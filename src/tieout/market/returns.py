"""From a checked series to facts: closes, return, volatility and drawdown."""

from collections.abc import Iterable
from datetime import date, timedelta

import numpy as np

from tieout.errors import DataError
from tieout.evidence import Evidence, Fact, Series
from tieout.language import say
from tieout.market.checked import Checked, Remark
from tieout.measures import max_drawdown, volatility
from tieout.periods import Period


def slack(series: Checked) -> timedelta:
    """How long a healthy series may go without a bar. China's holidays shut its exchanges for ten days."""
    return timedelta(days=max(10, 366 // series.per_year + 4))


def last_bar(symbol: str, series: Checked, day: date) -> int:
    """The position of the last close on or before a day."""
    index = int(np.searchsorted(series.days, np.datetime64(day), side="right")) - 1
    if index < 0:
        source = series.given.source
        raise DataError(
            say(
                f"{symbol}: {source} has no prices on or before {day}.", f"{symbol}：{source} 没有 {day} 及之前的价格。"
            )
        )
    return index


def source_rows(series: Checked, *indexes: int) -> tuple[dict[str, str], ...]:
    shown = [name for name in ("close", "adj_close") if name in series.bars]
    return tuple(
        {"date": str(series.bars.index[i].date()), **{name: f"{series.bars[name].iat[i]:.10g}" for name in shown}}
        for i in dict.fromkeys(indexes)
    )


def _frozen(series: Checked, span: slice) -> str:
    """The source's own values for every row used, as CSV."""
    names = [name for name in ("close", "adj_close", "dividend", "split") if name in series.bars]
    columns = [map(repr, series.column(name)[span].tolist()) for name in names]
    rows = zip(series.days[span].astype(str).tolist(), *columns, strict=True)
    return "\n".join(map(",".join, [("date", *names), *rows]))


def close_fact(symbol: str, metric: str, series: Checked, index: int, as_of: date, data: str) -> Fact:
    """A close as it stood on the as-of date: a later split had not happened yet."""
    later = series.later_splits(as_of)
    formula = say(f"the close of {series.day(index)}", f"{series.day(index)} 的收盘价")
    if series.basis == "total-return":
        formula += say(", adjusted for dividends", "（已按分红复权）")
    if later != 1:
        formula += say(f" × {later:g}, to undo the source's later adjustment", f" × {later:g}（还原数据源事后的调整）")
    return Fact(
        entity=symbol,
        metric=metric,
        value=series.close[index] * later,
        unit=series.unit,
        end=series.day(index),
        source=series.given.source,
        formula=formula,
        rows=source_rows(series, index),
        data=data,
    )


def about(symbol: str, texts: Iterable[str]) -> list[str]:
    return [say(f"{symbol}: {text}", f"{symbol}：{text}") for text in dict.fromkeys(texts)]


def within(remarks: list[Remark], after: date, until: date) -> list[str]:
    return [remark.text for remark in remarks if remark.last > after and remark.first <= until]


def _cleaning(series: Checked, first: date, until: date) -> list[str]:
    notes = within(series.notes, first - timedelta(days=1), until)
    skipped = series.skipped[(series.skipped >= np.datetime64(first)) & (series.skipped <= np.datetime64(until))]
    if skipped.size:
        notes.append(
            say(
                f"rows with a blank, zero or conflicting price were left out: {skipped.size}, "
                f"the last on {skipped[-1]}.",
                f"价格为空、为零或互相矛盾的行已剔除：共 {skipped.size} 行，最后一行在 {skipped[-1]}。",
            )
        )
    return notes


def stale(day: date, as_of: date) -> str:
    return say(
        f"the prices are stale: they end on {day}, {(as_of - day).days} days before {as_of}.",
        f"价格已过时：数据止于 {day}，比 {as_of} 早 {(as_of - day).days} 天。",
    )


def _unknown_unit() -> str:
    return say(
        "no price level is stated: the series mixes two units, and does not show which one is meant.",
        "不给出价格水平：该序列混用了两种单位，无法确定应为哪一种。",
    )


def latest(symbol: str, series: Checked, day: date, as_of: date) -> Evidence:
    """The last close on or before a day. It is a `last_price` only while it is fresh."""
    index = last_bar(symbol, series, day)
    if not series.unit_known:
        raise DataError(about(symbol, [_unknown_unit()])[0])
    found, closed = Evidence(), series.day(index)
    fresh = day - closed <= slack(series)
    data = found.freeze(_frozen(series, slice(index, index + 1)))
    found.facts = [close_fact(symbol, "last_price" if fresh else "last_close", series, index, as_of, data)]
    found.notes = about(symbol, _cleaning(series, closed, day) + ([] if fresh else [stale(closed, day)]))
    return found


def find_span(symbol: str, series: Checked, start: date | None, until: date) -> tuple[int, int]:
    """The positions of a period's first and last close. The first is the one before it, where the data has one."""
    source = series.given.source
    last = last_bar(symbol, series, until)
    if start and series.day(last) < start:
        raise DataError(
            say(
                f"{symbol}: {source} has no prices from {start} to {until}; its last is of {series.day(last)}.",
                f"{symbol}：{source} 没有 {start} 至 {until} 的价格；此前最后一个价格在 {series.day(last)}。",
            )
        )
    first = max(0, int(np.searchsorted(series.days, np.datetime64(start))) - 1) if start else 0
    if start and start - series.day(first) > slack(series):
        first += 1  # a hole in the data: that close would bring in the return of other months
    return first, last


def span_notes(series: Checked, first: int, last: int, start: date | None, end: date | None, as_of: date) -> list[str]:
    """What was cleaned, and where the data falls short of the period."""
    opened, closed, until = series.day(first), series.day(last), min(end or as_of, as_of)
    notes = _cleaning(series, opened, until)
    if (start and opened >= start and np.busday_count(start, opened) > 1) or (end and until - closed > slack(series)):
        notes.append(
            say(
                f"the data covers only part of the period: the figures run from {opened} to {closed}.",
                f"数据只覆盖该期间的一部分：各项数字的区间为 {opened} 至 {closed}。",
            )
        )
    elif start and opened >= start:
        notes.append(
            say(
                f"there is no close just before the period, so the return runs from the close of {opened}.",
                f"没有紧邻该期间之前的收盘价，收益率自 {opened} 收盘起算。",
            )
        )
    if end and end > as_of:
        notes.append(say(f"the period is cut at the as-of date, {as_of}.", f"期间已截至基准日 {as_of}。"))
    if until == as_of and as_of - closed > slack(series):
        notes.append(stale(closed, as_of))
    return notes


def hole_notes(series: Checked, first: int, last: int) -> list[str]:
    gap_days = np.diff(series.days[first : last + 1]).astype(int)
    if gap_days.max() <= 3 * slack(series).days:
        return []
    resumed = series.day(first + 1 + int(gap_days.argmax()))
    english = f"the data has no prices for {gap_days.max()} days before {resumed}."
    return [say(english, f"{resumed} 之前有 {gap_days.max()} 天没有价格。")]


def summarize(symbol: str, series: Checked, start: date | None, end: date | None, as_of: date) -> Evidence:
    """The figures for a period, measured from the last close before it where the data has one."""
    first, last = find_span(symbol, series, start, min(end or as_of, as_of))
    opened, closed, source = series.day(first), series.day(last), series.given.source
    period = Period(start=start or opened, end=end or closed)

    found = Evidence()
    data = found.freeze(_frozen(series, slice(first, last + 1)))
    notes, gaps = span_notes(series, first, last, start, end, as_of), []

    if series.unit_known:
        ends = (("first_close", first), ("last_close", last))
        closes = [close_fact(symbol, metric, series, index, as_of, data) for metric, index in ends]
        found.facts = [fact.model_copy(update={"period": period}) for fact in closes]
    else:
        gaps.append(_unknown_unit())

    reasons = within(series.breaks, opened, closed)
    if (series.close[first : last + 1] <= 0).any():
        reasons = [series.breaks[0].text]
    elif first == last:
        reasons = [say("the data has only one close.", "数据只有一个收盘价。")]
    if reasons:
        gaps.append(say("no return, volatility or drawdown is stated: ", "不给出收益率、波动率和回撤：") + reasons[0])
    else:
        base = Fact(entity=symbol, metric="", value=0, unit="fraction", source=source, data=data, period=period)
        _measure(found, base, series, first, last, notes, gaps)
    found.notes, found.gaps = about(symbol, notes), about(symbol, gaps)
    return found


def _measure(
    found: Evidence, base: Fact, series: Checked, first: int, last: int, notes: list[str], gaps: list[str]
) -> None:
    span, opened, closed = slice(first, last + 1), series.day(first), series.day(last)

    def add(metric: str, value: float, formula: str, rows: tuple[int, int] = (first, last)) -> None:
        update = {"metric": metric, "value": float(value), "formula": formula, "start": opened, "end": closed}
        found.facts.append(base.model_copy(update={**update, "rows": source_rows(series, *rows)}))

    price = series.price[span]
    ratio = say(f"of {closed} ÷ that of {opened} − 1", f"（{closed}）÷ 同口径数值（{opened}）− 1")
    if series.basis == "total-return":
        notes.append(
            say(
                "the closes are adjusted for dividends, so they give a total return and no price return.",
                "收盘价已按分红复权，因此只给出总回报，不给出价格收益率。",
            )
        )
    elif reasons := within(series.price_breaks, opened, closed):
        gaps.append(say("no price return is stated: ", "不给出价格收益率：") + reasons[0])
    else:
        split = any(opened < day <= closed for day in series.unapplied)
        what = say("the split-adjusted close ", "拆股调整后的收盘价") if split else say("the close ", "收盘价")
        add("price_return", price[-1] / price[0] - 1, what + ratio)

    if series.total is None:
        levels, what = price, say("the close", "收盘价")
        notes.append(
            say(
                "the data does not say what dividends were paid or allowed for, so no total return is stated.",
                "数据未说明分红及是否已复权，因此不给出总回报。",
            )
        )
    else:
        levels, what = series.total[span], say("the close with dividends reinvested", "分红再投资后的收盘价")
        add("total_return", levels[-1] / levels[0] - 1, what + say(" ", "") + ratio)

    # A change across a hole in the data is not one bar's return, and the hole may hide the trough.
    holes = np.diff(series.days[span]).astype(int) > 3 * slack(series).days
    notes += hole_notes(series, first, last)
    if (count := int((~holes).sum())) > 1:
        formula = say(
            f"the sample standard deviation of {count} returns of {what} × √{series.per_year}",
            f"{what}的 {count} 个收益率的样本标准差 × √{series.per_year}",
        )
        add("volatility", volatility((levels[1:] / levels[:-1] - 1)[~holes], series.per_year), formula)
    fall, peak, trough = max_drawdown(levels)
    high, low = series.day(first + peak), series.day(first + trough)
    formula = say(
        f"{what} at the trough ({low}) ÷ at the peak ({high}) − 1", f"{what}：谷底（{low}）÷ 峰值（{high}）− 1"
    )
    add("max_drawdown", fall, formula, (first + peak, first + trough))
    found.series.append(
        Series(
            entity=base.entity,
            metric="price_return" if series.total is None else "total_return",
            period=base.period,
            dates=series.days[span].tolist(),
            # Scaled to end at the last close, so that the levels carry no trace of later dividends.
            values=(levels * (series.close[last] / levels[-1])).tolist(),
        )
    )
