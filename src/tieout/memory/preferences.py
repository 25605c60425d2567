"""Preferences that a user states in passing. In doubt, words are part of the request."""

import re
from datetime import date

from tieout.card import Names
from tieout.errors import RunError
from tieout.language import say
from tieout.periods import find_periods

_SETS = re.compile(
    r"(?:from now on,? )?(?:please )?(?P<no>do not |don't |never )?\buse (?:the )?([^,;.!?]{1,60}?) as (?:(?:my"
    r"|our) benchmark"
    r"(?: from now on)?|the benchmark from now on)|\b(?:my"
    r"|our) benchmark is (?:now )?(?:the )?([^,;!?]{1,60}?)(?=[,;]|\W*$)"
    r"|(?:以后|今后)?请?(?P<bu>不要|别)?[用以把]([^，。]{1,20}?)(?:作为|为|当作|做)我们?的基准"
    r"|我们?的基准是([^，。]{1,20})",
    re.IGNORECASE,
)
_USES = re.compile(
    r"\b(?:my|our) benchmark\b|(?P<loose>(?:(?<=beat )|(?<=than )|(?<=against )|(?<=with )|(?<=vs )|(?<=versus ))"
    r"the (?:benchmark|market)\b(?! (?:price|cap|value|share))|大盘)|(?:我们?的)?基准(?![日年利])",
    re.IGNORECASE,
)
_LASTING = re.compile(
    r"(?:please )?(?:from now on|in future|remember (?:that|to)|always|never(?! mind)|(?:i|we) (?:always "
    r"|usually )?prefer)\b"
    r"|请?(?:以后|今后|记住|我们?更?(?:偏好|习惯))",
    re.IGNORECASE,
)
_ASKS = re.compile(r"[?？]|\b(?:compare|backtest|review|what|how)\b|多少|比较|看看|如何|吗", re.IGNORECASE)
MAX_LENGTH = 300  # a longer request holds someone else's text, such as a note to review


def split_off(request: str, names: Names) -> tuple[str, list[str]]:
    """The request less the preferences in it, and those."""
    if len(request) > MAX_LENGTH or re.search("[:：]", request):
        return request, []
    stated = [match[0] for match in _SETS.finditer(request)]
    kept: list[str] = []
    for sentence in re.split(r"(?<=[.!?])\s+|(?<=[。！？])", _SETS.sub("", request)):
        is_particular = (
            _ASKS.search(sentence) or next(names.find(sentence), None) or find_periods(sentence, date.today())
        )
        (stated if _LASTING.match(sentence) and not is_particular else kept).append(sentence)
    return re.sub(r"^[\W_]*(?:and )?", "", " ".join(kept)).strip() if stated else request, stated


def sets_benchmark(text: str) -> bool:
    return bool(_SETS.search(text))


def with_benchmark(request: str, preferences: list[str], names: Names, is_stated_here: bool) -> tuple[str, list[str]]:
    """The request with the benchmark's symbol in it, and the preference that gave it. The newest comes first."""
    setting = next((match for text in preferences if (match := _SETS.search(text))), None)
    used = _USES.search(request)
    if not setting or setting["no"] or setting["bu"]:
        if used and not used["loose"] and not request.endswith(("是什么", "是什么？")):
            english = "No benchmark of yours is known at this date. Name it, or keep one with `tieout memory add`."
            raise RunError(say(english, "在此基准日没有记录您的基准。请直接写出，或用 `tieout memory add` 记录。"))
        return request, []
    name = next(filter(None, setting.groups()))
    symbol = next((symbol for _, _, symbol in names.find(name)), name)
    if used:
        return _USES.sub(lambda _: symbol, request), [setting.string]
    return (
        (say(f"{request} (against {symbol})", f"{request}（对比{symbol}）"), [setting.string])
        if is_stated_here
        else (request, [])
    )
