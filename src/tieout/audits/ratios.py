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


def with_ratio_words(metrics: Metrics) -> Metrics:
    """A ratio's other convention has its name with an underscore after it."""
    wider = Metrics(metrics)
    for name, ratio in _ratios().items():
        own = metrics.get(name, Metric())
        members = (name, f"{name}_") if "also" in ratio else ()
        wider[name] = own.model_copy(update={"words": (*own.words, *ratio["words"]), "any_of": members})
        wider |= {other: Metric() for other in members[1:]}
    return wider


def with_ratios(entity: str, reported: list[Fact]) -> list[Fact]:
    from tieout.market.statements import Books, period_figures

    books, found = Books(entity, reported), list(reported)
    for period in list(books.periods):
        standard = period_figures(books, period)
        figures, before = books.figures(period) | {fact.metric: fact for fact in standard}, books.year_before(period)
        found += standard
        for name, ratio in _ratios().items():
            if (other := ratio.get("also")) and (other["unit"] != "days" or not period.quarter):
                with suppress(DataError):  # the statements lack one of its inputs
                    figures[f"{name}_"] = books.work(f"{name}_", other["formula"], figures, before, unit=other["unit"])
                    found.append(figures[f"{name}_"])
    return books.evidence(found).facts
