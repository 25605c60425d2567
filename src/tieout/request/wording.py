"""Words beside a date or a market measure that change what is asked. Passing over one would answer something else."""

import re
from datetime import date

from tieout.errors import RunError
from tieout.language import say
from tieout.periods import DAY, Period

Dated = list[tuple[int, int, Period]]

_AFTER = re.compile(r"(?i)\bafter (?:the end of )?$")
_VAGUE_BEFORE = re.compile(
    r"(?i)\b(?:before|until|till|up to|prior to|pre|early|late|mid|middle of|(?:start|beginning) of|spring|summer"
    r"|autumn"
    r"|winter|fall of|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d\d?,?)(?: of)?[ -]$"
)
_VAGUE_AFTER = re.compile(r"[以之]前|初(?![至到以])|中旬|上旬|下旬|[春夏秋冬][天季]")
_BACKWARDS = re.compile(r"(?i) ?(?:to|through|until|[-–至到]) ?")
_NARROWS = re.compile(
    r"(?i)\b(?:highest|lowest|peak|top|average|mean|median|opening|intraday) (?:\w+ )?(?:price|close)"
    r"|\b(?:daily|weekly|monthly|quarterly|average|real|after-tax|inflation-adjusted) (?:\w+ )?returns?\b"
    r"|\b(?:best|worst) (?:\w+ )?(?:day|week|month|quarter|year)\b|\bin (?:euros?|yen|yuan|pounds|sterling"
    r"|[a-z]+ terms)\b"
    r"|\b(?:moving average|rsi|macd)|(?<![\d.])(?!95)\d\d(?:\.\d)?% (?:value at risk|var|expected shortfall)\b|均线"
    r"|\bwhen (?:was|did)\b|(?:最高|最低|平均|开盘)股?价|[日周月]度?(?:收益|回报)|以.{1,3}计价|哪[一]?[天月]"
)
_EVENT = re.compile(
    r"(?i)\b(?:during|since|before|after|amid) (?:the|its) (?!(?:year|period|same)\b)[a-z]|(?:危机|疫情|股灾"
    r"|上市)(?:期间|以来|[前后])"
)
_NO_DIVIDENDS = re.compile(r"(?i)\b(?:excluding|without|ex|before|not counting)[ -]dividends?|不[含计](?:股息|分红)")
_RISKIER = re.compile(r"(?i)\b(?:riski|saf)e(?:r|st)\b")


def exact_periods(text: str, dated: Dated, as_of: date) -> Dated:
    """With "after 2010" and "the 2000s" read as such. Raises RunError for a span whose ends would be a guess."""
    exact = []
    for n, (start, end, period) in enumerate(dated):
        before, after = text[max(0, start - 30) : start], text[end:]
        vague = _VAGUE_BEFORE.search(before) if period.start < period.end and period.end != as_of else None
        is_one = period.year or (period.end - period.start).days < 31
        runs_back = n and _BACKWARDS.fullmatch(text, dated[n - 1][1], start) and period.end < dated[n - 1][2].start
        if (is_one and (vague or _VAGUE_AFTER.match(after))) or (runs_back and not period.year):
            words = (vague[0] if vague else "") + text[dated[n - 1][0] if runs_back else start : end]
            english = f"The period around '{words}' is not clear. Give both ends, as in 2012-01-01 to 2012-03-31."
            raise RunError(say(english, f"“{words}”附近的期间不明确。请写出起止日期，如 2012-01-01至2012-03-31。"))
        if (_AFTER.search(before) or re.match("[以之]后", after)) and period.end < as_of:
            period = Period(start=period.end + DAY, end=as_of)
        elif (
            re.match(r"'?s\b|代", after)
            and period.year
            and period.year % 10 == 0
            and re.search(r"(?i)(?:\bthe |^|[^\x00-\x7f])$", before)
        ):
            period = Period(start=period.start, end=date(period.year + 9, 12, 31))
        exact.append((start, end, period))
    return exact


def market_measures(text: str, named: list[str]) -> list[str]:
    """The measures named, as the words around them have it."""
    measures = ["price_return" if name == "return" and _NO_DIVIDENDS.search(text) else name for name in named]
    return list(dict.fromkeys([*measures, *(["risk"] if _RISKIER.search(text) else [])]))


def is_narrowed(text: str, has_period: bool) -> bool:
    """Whether it asks for something that the usual figures for the usual period are not."""
    return bool(_NARROWS.search(text) or (not has_period and _EVENT.search(text)))
