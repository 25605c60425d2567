"""A company's statements with every ratio that a text may state of them."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from tieout.errors import DataError
from tieout.evidence import Fact
from tieout.evidence.metrics import Metric, Metrics


@cache
def _ratios() -> dict[str, Any]:
    return dict(yaml.safe_load(Path(__file__).with_name("ratios.yaml").read_bytes()))


def _names(name: str) -> list[str]:
    """One for each convention."""
    return [name + "_" * n for n in range(len(_ratios()[name]["formulas"]))]


def with_ratio_words(metrics: Metrics) -> Metrics:
    added = {}
    for name, ratio in _ratios().items():
        names = _names(name)
        added |= {other: Metric() for other in names[1:]}
        added[name] = Metric(words=ratio["words"], any_of=tuple(names) if len(names) > 1 else ())
    return Metrics(added | metrics)


def with_ratios(entity: str, reported: list[Fact]) -> list[Fact]:
    from tieout.market.statements import Books, period_figures

    books, found = Books(entity, reported), list(reported)
    for period in list(books.periods):
        standard = period_figures(books, period)
        figures, before = books.figures(period) | {fact.metric: fact for fact in standard}, books.year_before(period)
        found += standard
        for name, ratio in _ratios().items() if not period.quarter and period.year else ():
            for metric, formula in zip(_names(name), ratio["formulas"], strict=True):
                with suppress(DataError):  # the statements lack one of its inputs
                    figures[metric] = books.work(metric, formula, figures, before, unit=ratio.get("unit"))
                    found.append(figures[metric])
    return books.evidence(found).facts
