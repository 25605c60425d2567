"""From a live quote to facts, with its time and delay."""

import json
from datetime import date

from tieout.evidence import Evidence, Fact
from tieout.evidence.formula import derive
from tieout.language import say
from tieout.market.provider import MINOR_UNITS, Quote
from tieout.market.returns import stale


def describe_quote(symbol: str, quote: Quote, as_of: date) -> Evidence:
    found, day, when = Evidence(), quote.time.date(), f"{quote.time:%Y-%m-%d %H:%M %Z}"
    row = {"time": quote.time.isoformat(), "price": f"{quote.price:.10g}", "currency": quote.currency}
    row |= {"previous_close": f"{quote.previous_close or ''}", "delay_minutes": str(quote.delay_minutes)}
    scale, fresh = 100 if quote.currency in MINOR_UNITS else 1, (as_of - day).days <= 10
    price = Fact(
        entity=symbol,
        metric="last_price" if fresh else "last_close",
        value=quote.price / scale,
        unit=MINOR_UNITS.get(quote.currency, quote.currency) or "price",
        end=day,
        source=quote.source,
        formula=say(f"the last trade, at {when}", f"{when} 的最新成交价"),
        rows=(row,),
        data=found.freeze(json.dumps(row)),
    )
    found.facts = [price]
    if quote.previous_close:
        before = price.model_copy(
            update={"metric": "previous_close", "value": quote.previous_close / scale, "formula": ""}
        )
        parts = {"price": price, "previous_close": before}
        found.facts += [before, derive("day_change", "price / previous_close - 1", parts, unit="fraction")[0]]
    delay = say("an unknown delay", "延迟未知")
    if quote.delay_minutes is not None:
        update = {"metric": "quote_delay", "value": float(quote.delay_minutes), "unit": "minutes", "formula": ""}
        found.facts.append(price.model_copy(update=update))
        delay = say(f"a delay of {quote.delay_minutes} minutes", f"延迟 {quote.delay_minutes} 分钟")
    found.notes = [say(f"{symbol}: the quote is of {when}, with {delay}.", f"{symbol}：报价时间为 {when}，{delay}。")]
    if not fresh:
        found.notes.append(f"{symbol}: {stale(day, as_of)}")
    return found
