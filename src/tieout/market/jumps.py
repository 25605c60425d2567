"""Telling a series' jumps apart: a change of unit, a split, a payout, a bad tick, or a real move."""

from datetime import date

import numpy as np

from tieout.language import say
from tieout.market.checked import Checked, Remark
from tieout.market.provider import Floats

SPLIT_RATIOS = np.array([5 / 4, 4 / 3, 3 / 2, 5 / 2, *range(2, 11), 12, 15, 20, 25, 30, 40, 50])
ORDINARY_MOVE = 0.035  # how far from its ratio a split's day usually closes
NEWS_VOLUME = 2.5  # a real crash trades at least this many times the usual amount
HALF_APPLIED_BARS = 250  # how far before a listed split a jump by its ratio is blamed on it


def explain_jumps(series: Checked) -> None:
    """Repair the closes, set the total return, and mark the days that no return may cross."""
    adjusted, dividend = series.column("adj_close"), np.nan_to_num(series.column("dividend"))
    _repair_units(series, adjusted)
    _apply_listed_splits(series, adjusted, dividend)
    _infer_splits(series, adjusted, dividend)
    _total_return(series, adjusted, dividend)
    _drop_bad_ticks(series)
    _mark_jumps(series)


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
    close = series.column("close")  # as given, like the volume
    fall = min(1.0, close[index] / close[index - 1])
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
    for at in np.flatnonzero((listed > 0) & (listed != 1)).tolist():
        day, ratio, size = series.day(at), float(listed[at]), np.log(listed[at])
        series.splits[day] = ratio
        for level in (series.close, adjusted):
            steps = _steps(level, dividend if level is series.close else None)
            found = [
                i
                for i in range(max(1, at - HALF_APPLIED_BARS), min(len(level), at + 6))
                if abs(size) > 0.3  # a smaller ratio cannot be told from an ordinary move
                and abs(abs(steps[i]) - abs(size)) < min(0.25, abs(size) / 4)
            ]
            # A jump that never comes back may be a real one of that size, unless it is at the split or traded lightly.
            heavy = {i: _heavy_trading(series, i) for i in found}
            doubtful = [i for i in found if i != at and (heavy[i] or (heavy[i] is None and abs(at - i) > 20))]
            if doubtful and len({steps[i] > 0 for i in found}) == 1:
                found = [i for i in found if i not in doubtful]
                series.breaks += [_unexplained(series.day(i)) for i in doubtful]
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
        f"the shares split {ratio:.4g} for 1 on {day}. Returns and rules allow for it; a cited close is as traded.",
        f"{day} 发生拆股（1 拆 {ratio:.4g}）。收益率和规则已考虑拆股，引用的收盘价为当时的成交价。",
    )
    series.notes.append(Remark(text, day, day))


def _infer_splits(series: Checked, adjusted: Floats, dividend: Floats) -> None:
    """A jump in the close that the adjusted close lacks is a split or a payout."""
    if not (adjusted > 0).all():
        return
    steps = _steps(adjusted)
    shifts = steps - _steps(series.price, dividend)
    for i in np.flatnonzero(np.abs(shifts) > 0.15).tolist():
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
    elif (adjusted > 0).all():
        series.total = adjusted
    elif dividend.any():
        price = series.price
        series.total = price[0] * np.exp(np.cumsum(_steps(price, dividend * price / series.close)))


def _drop_bad_ticks(series: Checked) -> None:
    """Leave out a lone daily bar that is far from both its neighbours, while they agree."""
    steps = _steps(series.price if series.total is None else series.total)
    lone = np.flatnonzero((np.abs(steps[:-1]) > np.log(1.75)) & (np.abs(steps[:-1] + steps[1:]) < 0.1))
    bad = [i for i in lone.tolist() if series.per_year >= 252 and i - 1 not in lone and not _heavy_trading(series, i)]
    for day in map(series.day, bad):
        text = say(
            f"the price of {day} is far from those of the days on both sides, and was left out as a bad tick.",
            f"{day} 的价格与前后两日相差悬殊，已作为错误报价剔除。",
        )
        series.notes.append(Remark(text, day, day))
    if bad:
        keep = ~np.isin(np.arange(len(steps)), bad)
        series.days, series.close, series.bars = series.days[keep], series.close[keep], series.bars[keep]
        series.total = None if series.total is None else series.total[keep]


def _mark_jumps(series: Checked) -> None:
    """Mark the jumps that look like an unlisted split or a bad tick. A crash has heavy trading, and passes."""
    steps = _steps(series.price if series.total is None else series.total)
    opening = series.column("open")
    vouched = "adj_close" in series.bars or series.given.basis in ("split-adjusted", "total-return")
    for i in np.flatnonzero(np.abs(steps) > np.log(1.45)).tolist():
        heavy, size, daily = _heavy_trading(series, i), abs(steps[i]), series.per_year >= 252
        # Bars of a week or a month can really move further, and their volume tells nothing.
        plausible = 8 if heavy else 1 if daily or not vouched else 2.75 if series.per_year == 52 else 5
        if size < np.log(plausible):
            continue
        overnight = abs(np.log(opening[i] / series.close[i - 1])) if opening[i] > 0 else size
        miss = min(np.abs(np.log(SPLIT_RATIOS) - move).min() for move in (size, overnight))
        if size < np.log(1.75):
            suspect = miss < ORDINARY_MOVE / 2 and overnight > size / 2 and not vouched and (daily or opening[i] > 0)
        else:
            suspect = size > np.log(2.75) or (overnight > size / 2 and (heavy is False or miss < ORDINARY_MOVE))
        if suspect:
            series.breaks.append(_unexplained(series.day(i)))


def _unexplained(day: date) -> Remark:
    why = say(
        f"the price jumps on {day} as it would at a split or a bad tick, and the data does not show that the move "
        "is real. A volume, an adjusted close or a split column would help to settle it.",
        f"{day} 价格跳变，形似拆股或错误报价，数据无法证实其真实性。提供成交量、复权价或拆股列有助于确认。",
    )
    return Remark(why, day, day)
