"""Growth and drawdown charts, laid out for the HTML template to draw."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

from tieout.evidence import Series
from tieout.language import say
from tieout.report.report import Report

MAX_POINTS = 700  # about one a pixel
MAX_LINES = 10
Line = tuple[str, Sequence[date], Sequence[float]]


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
        if (series.entity, series.period) in shown and len(series.dates) > 2 and min(series.values) > 0:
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
        drawn.append(
            _chart(say(f"Growth ({what})", f"累计增长（{what}）"), list(zip(labels, days, growth, strict=True)))
        )
        drawn.append(
            _chart(
                say("Drawdown from the running peak", "相对前期高点的回撤"), list(zip(labels, days, falls, strict=True))
            )
        )
    return drawn


def _chart(title: str, lines: list[Line]) -> Chart:
    first, last = min(days[0] for _, days, _ in lines), max(days[-1] for _, days, _ in lines)
    lowest, highest = min(min(values) for *_, values in lines), max(max(values) for *_, values in lines)
    rough = max(highest - lowest, 0.004) / 4
    step: float = next(s for n in (1, 2, 5, 10) if (s := n * 10 ** math.floor(math.log10(rough))) >= rough)
    bottom, top = math.floor(lowest / step), math.ceil(highest / step)
    bottom -= bottom == top

    def x(day: date) -> float:
        return round(100 * (day - first).days / (last - first).days, 2)

    def y(value: float) -> float:
        return round(100 * (top - value / step) / (top - bottom), 2)

    drawn = [
        (label, " ".join(f"{x(days[i])},{y(values[i])}" for i in _thinned(values))) for label, days, values in lines
    ]
    y_ticks = [(y(n * step), f"{n * step:,.{int(step < 0.01)}%}") for n in range(bottom, top + 1)]
    return Chart(title, drawn, y_ticks, [(x(day), label) for day, label in _calendar_ticks(first, last)])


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
