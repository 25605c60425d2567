"""Ratios of a price to the statements. Both must be in one currency, and on one share basis."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from tieout.errors import DataError
from tieout.evidence import Evidence, Fact
from tieout.language import say
from tieout.market.checked import Checked
from tieout.market.provider import NoSource
from tieout.market.returns import last_bar, latest
from tieout.market.statements import Books, Figures, calendar_note, period_figures, trailing_figures
from tieout.periods import Period

MAX_AGE_DAYS = 500  # an annual filer's latest year may have ended this long ago


@dataclass(frozen=True)
class Rebasing:
    """A split that shows in the filings: between these two dates, past figures per share were restated."""

    after: date
    by: date


def rebasings(facts: list[Fact]) -> list[Rebasing]:
    """From all filings, even those after the as-of date: they only ever withhold a ratio."""
    seen: dict[tuple[str, Period | None], Fact] = {}
    found = []
    for fact in sorted(facts, key=lambda fact: fact.published or date.min):
        if fact.metric in ("shares", "diluted_shares") and fact.value > 0:
            earlier = seen.get((fact.metric, fact.period))
            # A factor of a thousand is a slip of scale, not a split.
            if (
                earlier
                and earlier.published
                and fact.published
                and 1.2 < max(fact.value / earlier.value, earlier.value / fact.value) < 500
            ):
                found.append(Rebasing(earlier.published, fact.published))
            seen[fact.metric, fact.period] = fact
    # Each split is seen through several periods. The narrowest window dates it best.
    narrowest: list[Rebasing] = []
    for window in sorted(found, key=lambda window: window.by - window.after):
        if not any(window.after < other.by and other.after < window.by for other in narrowest):
            narrowest.append(window)
    return narrowest


def report(
    books: Books, period: Period, named: bool, as_of: date, reported: list[Fact], prices: Callable[[date], Checked]
) -> Evidence:
    """A period's figures, valued at its end if it was `named`, else now on the last twelve months reported."""
    entity, splits, priced = books.entity, rebasings(reported), Evidence()
    last = period if named else max(books.periods, key=lambda p: (p.end, p.year is not None, p.quarter is None))
    trailing = trailing_figures(books, last.end)
    wants_trailing = not named or period.quarter  # for a whole year they would repeat the year
    shown = period_figures(books, period) + (list(trailing.values()) if wants_trailing else [])
    balances = books.figures(last)
    books.add_ratios("balance", balances, {})
    try:
        series = prices(last.end - timedelta(days=2 * 365))  # far enough back for any split since a filing used
        own = books
        later = [split.after for split in splits if named and split.after > period.end and split.by <= as_of]
        if later and series.basis == "raw":  # the price is as traded, so take the figures from before the split
            own = Books(entity, (fact for fact in reported if fact.published and fact.published <= min(later)))
            own.worked, own.notes, own.gaps = books.worked, books.notes, books.gaps
            balances |= {name: fact for name, fact in own.figures(last).items() if "share" in fact.unit}
        priced = _value(own, balances | trailing, last.end, series, period if named else None, as_of, splits)
    except NoSource:
        priced.notes = [
            say(f"{entity}: there are no prices, so no valuation ratios.", f"{entity}：没有价格，因此没有估值比率。")
        ]
    except DataError as error:
        priced.gaps = [str(error)]
    if wants_trailing and not priced.facts:
        priced.facts = _trailing_eps(books, last.end, splits)
    found = books.evidence(shown + priced.facts)
    found.notes += calendar_note(entity, period) + priced.notes
    found.gaps += priced.gaps
    found.data |= priced.data
    return found


def mixed_currencies(entity: str, price: str, statements: str) -> str:
    return say(
        f"{entity}: no ratio of price to statements is stated: "
        f"the price is in {price} and the statements are in {statements}.",
        f"{entity}：不给出估值比率：股价以 {price} 计，财报以 {statements} 计。",
    )


def _trailing_eps(books: Books, end: date, splits: list[Rebasing]) -> list[Fact]:
    """Without prices there is no list of splits, so it is stated only if its parts lie on one side of each."""
    if not (found := books.trailing_parts("eps_diluted", end)):
        return []
    dates = [part.published for part in found[1].values() if part.published]
    if dates and any(min(dates) < split.by and split.after < max(dates) for split in splits):
        return []
    return [fact] if (fact := books.trailing("eps_diluted", *found)) else []


def _value(
    books: Books,
    figures: Figures,
    end: date,
    series: Checked,
    period: Period | None,
    as_of: date,
    splits: list[Rebasing],
) -> Evidence:
    """Valuation at a period's end, or now, on the twelve months to `end`. A `DataError` where it would be wrong."""
    entity, day = books.entity, period.end if period else as_of
    found = latest(entity, series, day, as_of)
    price = found.facts[0].model_copy(update={"period": period})
    eps = books.trailing_parts("eps_diluted", end)
    per_share = [*(eps[1].values() if eps else ()), *(figures[m] for m in ("shares", "diluted_shares") if m in figures)]
    currency = next((fact.unit for fact in figures.values() if len(fact.unit) == 3), series.unit)
    if series.unit not in (currency, "price"):
        raise DataError(mixed_currencies(entity, series.unit, currency))
    if reason := _obstacle(price, per_share, series, day, end, splits):
        raise DataError(say(f"{entity}: no valuation ratio is stated: {reason}", f"{entity}：不给出估值比率：{reason}"))

    def rebased(fact: Fact) -> Fact:
        # A filing allows for the splits before its own date; Yahoo's statements allow for all of them.
        ratio = _shares_since(series, fact.published or date.today()) / _basis_of_price(series, price, as_of)
        if abs(ratio - 1) < 1e-9:
            return fact
        split = price.model_copy(
            update={
                "metric": "split_ratio",
                "value": ratio,
                "unit": "x",
                "formula": say("new shares for each share of the filing", "财报中每一股对应的股数"),
                "rows": tuple({"date": str(on), "split": f"{r:g}"} for on, r in series.splits.items() if on <= as_of),
            }
        )
        formula = "reported * split_ratio" if fact.unit == "shares" else "reported / split_ratio"
        return books.work(
            f"{fact.metric}_split_adjusted",
            formula,
            {"reported": fact, "split_ratio": split},
            start=fact.start,
            end=fact.end,
        )

    inputs = figures | {name: rebased(figures[name]) for name in ("shares", "diluted_shares") if name in figures}
    inputs["last_price"] = price
    shown = [price]
    if eps and (total := books.trailing("eps_diluted", eps[0], {name: rebased(part) for name, part in eps[1].items()})):
        inputs[total.metric] = total
        shown.append(total)
    found.facts = shown + books.add_ratios(
        "valuation", inputs, {}, annual=True, start=None, end=price.end, period=period
    )
    if not series.given.all_splits:
        found.notes.append(
            say(
                f"{entity}: valuation assumes no split beyond those that the prices or the filings show.",
                f"{entity}：估值假定除价格数据或财报所示之外没有其他拆股。",
            )
        )
    return found


def _shares_since(series: Checked, day: date) -> float:
    """How many of the latest shares one share of `day` has become."""
    ratio = 1.0
    for on, split in series.splits.items():
        ratio *= split if on > day else 1
    return ratio


def _basis_of_price(series: Checked, price: Fact, as_of: date) -> float:
    """The same for the share that a close prices: that day's where the source is raw, else the as-of date's."""
    ratio = 1.0
    for on, split in series.splits.items():
        ratio *= split if on > ((price.end or as_of) if on in series.unapplied else as_of) else 1
    return ratio


def _obstacle(price: Fact, per_share: list[Fact], series: Checked, day: date, end: date, splits: list[Rebasing]) -> str:
    closed = price.end or day
    filed = [fact.published for fact in per_share if fact.published]
    if price.metric != "last_price":
        return say(f"the last price is of {closed}, and is stale.", f"最后的价格在 {closed}，已过时。")
    if (day - end).days > MAX_AGE_DAYS:
        return say(f"the last statements end on {end}, and are stale.", f"最近的财报止于 {end}，已过时。")
    if series.unit == "price":
        return say("the prices have no currency. Add a Currency column.", "价格没有币种，请添加币种列。")
    if any(row.get("form", "").startswith(("20-F", "6-K")) for fact in per_share for row in fact.rows):
        return say(
            "a foreign filer reports for each ordinary share, and its US price may be for a receipt of several.",
            "外国发行人按普通股披露，而其美股价格可能对应代表多股的存托凭证。",
        )
    if series.given.all_splits:
        return ""
    if series.basis == "total-return" or (
        series.basis == "unknown" and last_bar("", series, day) < len(series.days) - 1
    ):
        return say(
            f"the close of {closed} may have been adjusted since, so it is not known to be the traded price.",
            f"{closed} 的收盘价可能已被复权，无法确认是当时的成交价。",
        )
    first = min([*filed, closed])
    last = max([*filed, closed]) if series.basis == "raw" else date.max
    unlisted = any(
        first < split.by and split.after < last and not any(split.after < on <= split.by for on in series.splits)
        for split in splits
    )
    # Undated statements are on today's basis, which only prices that reach today can share.
    undated = len(filed) < len(per_share) and (date.today() - series.day(-1)).days > 10
    if unlisted or undated or any(mark.last > first for mark in series.breaks + series.price_breaks):
        return say(
            "the price and the figures per share may be on different share bases. Give prices with a split column.",
            "股价与每股数据的股本口径可能不同。请提供带拆股列的价格。",
        )
    return ""
