"""Which period each part of a sentence is about."""

import re
from typing import NamedTuple

from tieout.evidence import Fact
from tieout.numerals import ENGLISH, read_number
from tieout.periods import Period
from tieout.review.mentions import Mention
from tieout.review.syntax import VALUES, Syntax, once

_WHEN = re.compile(
    r"(?:\b(?:in|for|during|over|on|of|at|by|from|between|through|since|across|ended|ending)"
    r"(?: the)?(?: calendar| fiscal| year)?|[(（]) ?$",
    re.IGNORECASE,
)
_COMPARED = re.compile(
    r"(?:\b(?:than|compared (?:with|to)|versus|vs\.?|against|relative to|[Uu]nlike)"
    r"(?: (?:in|of|for|the|same|corresponding|comparable|period|quarter|fiscal|years?|ended))* |[比较于])$"
)
_DAYS = {"day": 1, "week": 7, "month": 30, "quarter": 91, "year": 365}
_DURATION = re.compile(
    rf" (?:an?|per|each|every|(?:over|in) (?:the )?(?P<count>\d{{1,3}}|{ENGLISH})) (?P<unit>{'|'.join(_DAYS)})s?\b"
    r"(?! (?:earlier|later|ago|before|after))"
)
_SAME_STATEMENT = re.compile(r"(?:[^,;，；]|, or |, (?=(?:in|for|during) ))*")


class When(NamedTuple):
    period: Period | None
    is_firm: bool = False
    is_baseline: bool = False  # it is the reading before `period`


@once
def says_when(s: Syntax, period: Mention) -> bool:
    words = s.written(period)
    return bool(_WHEN.search(s.text[max(0, period.start - 24) : period.start])) or (
        words.isascii() and not words[-1].isdigit()
    )


@once
def is_compared(s: Syntax, period: Mention) -> bool:
    """ "up 2% from 2011" and "higher than in 2011" are not about 2011."""
    lead = s.text[max(0, period.start - 70) : period.start]
    is_span = period.value.year is None and period.value.start < period.value.end
    is_origin = re.search(r"\bfrom (?:the )?(?:year ended )?$", lead) or (period.value.year and lead.endswith(" on "))
    return bool((is_origin and not is_span) or _COMPARED.search(lead))


@once
def main_periods(s: Syntax) -> list[Mention]:
    """The periods that a sentence is about, as against those that it compares them with."""
    return [m for m in s.of("period") if not (is_compared(s, m) or _dates_a_baseline(s, m) or _is_in_brackets(s, m))]


def lasts_otherwise(s: Syntax, value: Mention, fact: Fact) -> bool:
    """Whether "a month" or "over five years" follows a value that covers another length of time."""
    said = _DURATION.match(s.text, value.end)
    if not (said and fact.start and fact.end):
        return False
    days = read_number(said["count"] or "1")[0] * _DAYS[said["unit"]]
    is_yearly_rate = said["unit"] == "year" and not said["count"] and re.search("annual|volatility", fact.metric)
    return not (is_yearly_rate or 0.85 * days - 4 < (fact.end - fact.start).days < 1.15 * days + 4)


def of_word(s: Syntax, word: Mention, inherited: Period | None) -> When:
    """The period of a direction or a comparison."""
    said = main_periods(s)
    end = s.clause(word, "entity")[1]
    if after := [m for m in said if m.start >= word.end and m.end <= end and says_when(s, m)]:
        return When(after[0].value, True)
    if before := [m for m in said if m.end <= word.start]:
        return When(before[-1].value, len(said) == 1 or before[-1].start >= s.clause(word)[0])
    if later := [m for m in said if says_when(s, m) and _SAME_STATEMENT.fullmatch(s.wording, word.end, m.start)]:
        return When(later[0].value, len(said) == 1)
    return When(inherited)


def of_value(s: Syntax, value: Mention, inherited: Period | None, is_baseline: bool) -> When:
    if after := _attached(s, value):
        # In "fell to 20% from 23% in 2012", the year may be that of the fall.
        is_said = s.joined(value, after) and not after.is_guess
        return When(after.value, is_said and (not s.is_from(value) or len(s.of("period")) > 1))
    restated = s.following(value)
    if (
        (is_baseline or s.is_contrast(value))
        and restated
        and s.restates(restated)
        and (after := _attached(s, restated))
    ):
        return When(after.value)  # "compared with $5 million, or $2 per share, for 2022"
    previous = s.previous(value)
    taken = [_attached(s, other) for other in s.of(*VALUES, end=value.start)]
    free = [m for m in s.of("period", end=value.start) if m not in taken]
    own = [m for m in free if m.start >= (previous.end if previous else 0)]
    if own and not s.text[own[-1].end : value.start].strip("'s的 末底"):
        return When(own[-1].value, not own[-1].is_guess)  # "2011's 4.5%"
    if is_baseline:
        compared = [m for m in s.of("period") if is_compared(s, m)]
        main = _main(s, s.destination(value) or previous or value, inherited)
        return When(compared[-1].value) if compared else When(main, is_baseline=True)
    own = [
        m for m in own if not is_compared(s, m) or (m.start >= s.clause(value)[0] and s.joined(m, value) and previous)
    ]
    if own:
        nearest = own[-1]
        is_said = says_when(s, nearest) or not s.written(nearest).isascii() or s.joined(nearest, value)
        is_alone = (
            len(s.of("period", end=value.start)) == 1 and not s.of("break", start=nearest.end, end=value.start)[1:]
        )
        return When(
            nearest.value, is_said and not nearest.is_guess and (is_alone or nearest.start >= s.clause(value)[0])
        )
    is_carried = bool(previous and len(s.of("period")) == 1 and free and s.joined(previous, value))
    return When(_main(s, value, inherited), is_carried and not s.is_contrast(value) and not s.is_to(value))


@once
def _attached(s: Syntax, value: Mention) -> Mention | None:
    """The period that follows a value and dates it."""
    end = s.clause(value, *VALUES, "link", "direction", "comparison")[1]
    if re.match(r" (?:gain|loss|increase|decrease|decline|drop|rise|fall)\b", s.text[value.end : value.end + 10]):
        end = s.clause(value, *VALUES, "link")[1]
    after = s.of("period", start=value.end, end=end)
    if not after or re.search(r"\band\b", s.text[value.end : after[0].start]):
        return None
    if s.text[after[0].end : after[0].end + 1] in (":", "："):  # "46.2% (2023: 44.1%)"
        return None
    return after[0] if says_when(s, after[0]) and not is_compared(s, after[0]) else None


def _is_in_brackets(s: Syntax, period: Mention) -> bool:
    return s.text.endswith(("(", "（"), 0, period.start) and s.text.startswith((":", "："), period.end)


def _dates_a_baseline(s: Syntax, period: Mention) -> bool:
    value = s.previous(period)
    if not value or _attached(s, value) is not period:
        return False
    value = s.restates(value) or value
    return s.is_from(value) or s.is_contrast(value)


def _main(s: Syntax, value: Mention, inherited: Period | None) -> Period | None:
    """The period of the statement that a value is part of."""
    said = main_periods(s)
    before = [m for m in said if m.end <= value.start]
    after = [m for m in said if m.start >= value.end and says_when(s, m)]
    is_ahead = after and _SAME_STATEMENT.fullmatch(s.wording, value.end, after[0].start)
    if is_ahead and (not before or after[0] is _attached(s, value)):
        return after[0].value  # type: ignore[no-any-return]
    if before:
        return before[-1].value  # type: ignore[no-any-return]
    return None if any(m.value == inherited for m in s.of("period")) else inherited
