"""Growth, drawdown and sensitivity charts, laid out for the HTML template to draw."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

from tieout.evidence import Method, Series
from tieout.language import say
from tieout.report.report import Report

MAX_POINTS = 700  # about one a pixel
MAX_LINES = 10
Line = tuple[str, Sequence[float], Sequence[float]]  # label, xs, ys


@dataclass
class Chart:
    """Positions are percentages of the plot, from its top left."""

    title: str
    lines: list[tuple[str, str]]  # label, SVG points
    y_ticks: list[tuple[float, str]]
    x_ticks: list[tuple[float, str]]


def charts(report: Report) -> list[Chart]:
    shown = {(fact.entity, fact.period) for fact in report.cited()[0]}
    by_period: dict[object, list[Series]] = {}
    for series in report.evidence.series:
        if (series.entity, series.period) in shown and len(series.dates) > 2 and series.values[0] > 0:
            by_period.setdefault(series.period if report.card.periods else None, []).append(series)
    drawn = []
    for group in by_period.values():
        group = group[:MAX_LINES]
        basis = {series.metric: report.labels.get(series.metric, series.metric) for series in group}
        labels = [report.names[s.entity] + (f" ({basis[s.metric]})" if len(basis) > 1 else "") for s in group]
        growth = [[value / s.values[0] - 1 for value in s.values] for s in group]
        falls = [
            [value / peak - 1 for value, peak in zip(s.values, accumulate(s.values, max), strict=True)] for s in group
        ]
        days, what = [series.dates for series in group], " / ".join(basis.values())
        title = say(f"Growth ({what})", f"累计增长（{what}）") if len(basis) < 3 else say("Growth", "累计增长")
        drawn.append(_dated(title, list(zip(labels, days, growth, strict=True))))
        title = say("Drawdown from the running peak", "相对前期高点的回撤")
        drawn.append(_dated(title, list(zip(labels, days, falls, strict=True))))
    return drawn + [_sensitivity(report, method) for method in report.evidence.methods if method.sweeps]


def _dated(title: str, lines: list[tuple[str, list[date], list[float]]]) -> Chart:
    ticks = _calendar_ticks(min(days[0] for _, days, _ in lines), max(days[-1] for _, days, _ in lines))
    numbered: list[Line] = [(label, [day.toordinal() for day in days], values) for label, days, values in lines]
    return _chart(title, numbered, [(day.toordinal(), label) for day, label in ticks])


def _sensitivity(report: Report, method: Method) -> Chart:
    name, what = report.names[method.entity], report.labels.get(method.swept, method.swept)
    title = say(
        f"Sensitivity of {name}: {what} as each setting is scaled", f"{name}的敏感性：各设定按倍数变化时的{what}"
    )
    lines: list[Line] = [(label, [x for x, _ in line], [y for _, y in line]) for label, line in method.sweeps.items()]
    return _chart(title, lines, [(x, f"×{x:g}") for x in lines[0][1]])


def _chart(title: str, lines: list[Line], x_ticks: Sequence[tuple[float, str]]) -> Chart:
    first, last = min(xs[0] for _, xs, _ in lines), max(xs[-1] for _, xs, _ in lines)
    lowest, highest = min(min(values) for *_, values in lines), max(max(values) for *_, values in lines)
    rough = max(highest - lowest, 0.004) / 4
    step: float = next(s for n in (1, 2, 5, 10) if (s := n * 10 ** math.floor(math.log10(rough))) >= rough)
    bottom, top = math.floor(lowest / step), math.ceil(highest / step)
    bottom -= bottom == top

    def x(value: float) -> float:
        return round(100 * (value - first) / (last - first), 2)

    def y(value: float) -> float:
        return round(100 * (top - value / step) / (top - bottom), 2)

    drawn = [(label, " ".join(f"{x(xs[i])},{y(values[i])}" for i in _thinned(values))) for label, xs, values in lines]
    y_ticks = [(y(n * step), f"{n * step:,.{int(step < 0.01)}%}") for n in range(bottom, top + 1)]
    return Chart(title, drawn, y_ticks, [(x(at), label) for at, label in x_ticks])


def _thinned(values: Sequence[float]) -> list[int]:
    """The ends and each stretch's extremes, so that thinning never hides the trough."""
    size = math.ceil(2 * len(values) / MAX_POINTS)
    stretches = [range(i, min(i + size, len(values))) for i in range(0, len(values), size)]
    return sorted(
        {0, len(values) - 1} | {pick(each, key=values.__getitem__) for each in stretches for pick in (min, max)}
    )


def _calendar_ticks(first: date, last: date) -> list[tuple[date, str]]:
    months = range(first.year * 12 + first.month, last.year * 12 + last.month)
    if len(months) < 2:
        return [(first, str(first)), (last, str(last))]
    every = next((n for n in (1, 3, 6, 12, 24, 36, 60, 120) if len(months) / n <= 4.5), 240)
    days = [date(month // 12, month % 12 + 1, 1) for month in months if month % every == 0]
    return [(day, day.strftime("%Y" if every >= 12 else "%Y-%m")) for day in days]
