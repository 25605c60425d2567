"""From a checked series to bars that a simulation can trade on."""

from datetime import date

import numpy as np

from tieout.bars import Bars
from tieout.card import Subject
from tieout.errors import DataError
from tieout.language import say
from tieout.market.checked import Checked
from tieout.market.returns import about, find_span, hole_notes, span_notes, within

MAX_RANGE = 5  # an open, high or low this many times its close is in another unit


def to_bars(subject: Subject, series: Checked, start: date | None, end: date | None, as_of: date) -> Bars:
    symbol = subject.symbol
    first, last = find_span(symbol, series, start, min(end or as_of, as_of))
    opened = series.day(first)
    reasons = within(series.breaks, opened, series.day(last))
    if (series.close[first : last + 1] <= 0).any():
        reasons = [series.breaks[0].text]
    elif first == last:
        reasons = [say("the data has only one close.", "数据只有一个收盘价。")]
    if reasons:
        raise DataError(about(symbol, reasons)[0])
    # An indicator must not reach back across a break either.
    broken = [remark.last for remark in series.breaks if remark.last <= opened]
    rows = slice(int(np.searchsorted(series.days, np.datetime64(max(broken, default=date.min)))), last + 1)

    levels = series.price if series.total is None else series.total
    levels, quoted = levels * (series.close[first] / levels[first]), series.column("close")
    table = {"close": levels, "volume": series.column("volume")}
    # Some exports adjust the close and leave the rest as traded. A fill at such an open would be a false gain.
    is_mixed = np.mean((quoted < series.column("low") * 0.99) | (quoted > series.column("high") * 1.01)) > 0.5
    for name in ("open", "high", "low"):
        given = series.column(name)
        is_sound = (given > quoted / MAX_RANGE) & (given < quoted * MAX_RANGE) & ~is_mixed
        table[name] = np.where(is_sound, given * (levels / quoted), np.nan)

    notes = span_notes(series, first, last, start, end, as_of) + hole_notes(series, first, last)
    if series.total is None:
        english = "the data does not say what dividends were paid, so these returns leave them out."
        notes.append(say(english, "数据未说明分红，因此这些收益率不含分红。"))
    fields = {name: values[rows] for name, values in table.items() if not np.isnan(values).all()}
    source, remarks = series.given.source, tuple(about(symbol, notes))
    return Bars(subject, series.days[rows], fields, opened, source, series.per_year, series.unit, remarks)
