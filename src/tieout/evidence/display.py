"""How code prints a fact's value."""

import re

from tieout.evidence.facts import Fact
from tieout.language import current, say
from tieout.periods import Period

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "HKD": "HK$"}
_DECIMALS = {"count": 0, "ratio": 2, "probability": 3}
_CHINESE = {"USD": "美元", "EUR": "欧元", "GBP": "英镑", "HKD": "港元", "CNY": "元", "JPY": "日元"}


def currency_of(unit: str) -> str | None:
    match = re.fullmatch(r"([A-Z]{2}[A-Zp])(?:/share)?", unit)
    return match[1] if match else None


def show(fact: Fact, signed: bool = True) -> str:
    """The value with its unit. Without `signed`, for "fell 12.0%", the minus sign is left out."""
    size, unit = abs(fact.value), fact.unit
    if unit in ("fraction", "pp"):
        number = f"{size * 100:,.{2 if size < 0.01 else 1}f}"
        text = number + ("%" if unit == "fraction" else say(" percentage points", "个百分点"))
    elif unit == "x":
        text = f"{size:,.2f}" + say("x", "倍")
    elif unit == "probability" and size < 0.0005:
        text = say("below 0.001", "小于0.001")
    elif unit in _DECIMALS:
        text = f"{size:,.{_DECIMALS[unit]}f}"
    elif currency := currency_of(unit):
        amount = _scaled(size)
        english = f"{_SIGNS[currency]}{amount}" if currency in _SIGNS else f"{currency} {amount}"
        text = say(english, amount + _CHINESE.get(currency, f" {currency}"))
    elif unit in ("price", ""):
        text = _scaled(size)
    else:
        word = say(f" {unit}", {"shares": "股", "days": "天", "points": "点"}.get(unit, f" {unit}"))
        text = _scaled(size).removesuffix(".00") + word
    return f"-{text}" if signed and fact.value < 0 else text


def _scaled(size: float) -> str:
    if current.get() == "zh" and size >= 1e6:
        return f"{size / 1e8:,.2f}亿" if size >= 1e8 else f"{size / 1e4:,.2f}万"
    if size >= 1e6:
        return f"{size / 1e6:,.{0 if size >= 1e9 else 2}f}".removesuffix(".00") + " million"
    return (
        f"{size:,.2f}" if size >= 1 or size == 0 else f"{size:.4g}" if size < 0.01 else f"{size:.4f}".removesuffix("00")
    )


def span_of(fact: Fact) -> Period | None:
    """The period to name beside a fact: the one asked for, unless the data covers only part of it."""
    asked = fact.period
    if not fact.end or (asked and asked.fiscal):
        return asked
    if asked and fact.start and covers(fact, asked):
        return asked
    return Period(start=fact.start or fact.end, end=fact.end)


def covers(fact: Fact, period: Period) -> bool:
    """Whether the data runs from one end of the period to the other, give or take holidays and a bar."""
    if not (fact.start and fact.end):
        return False
    slack = min(35, max(4, (period.end - period.start).days // 8))
    return abs((fact.start - period.start).days) <= slack and abs((fact.end - period.end).days) <= slack
