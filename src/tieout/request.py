"""Code's reading of a request: the card that a model then improves on."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from difflib import get_close_matches

from tieout.card import Card, Names, Question, Subject
from tieout.errors import RunError
from tieout.evidence.metrics import Metrics
from tieout.language import HAN, current, listed, say
from tieout.periods import Period, find_periods
from tieout.words import blank, unusual_words

Search = Callable[[str], list[Subject]]

_ADVICE = re.compile(
    r"\bshould (?:i|we|one|investors?)\b|\b(?:good|better|best) (?:buy|investment|time to)\b|\bworth (?:buying"
    r"|investing|holding)"
    r"|\b(?:buy or sell|recommend|price target|target price)|\b(?:which|what)\b.{0,30}\bto (?:buy|sell)\b|\ba (?:buy"
    r"|sell)\b"
    r"|(?:该|值得|值不值得|能不能|可以|要不要|能)(?:买|卖|投资|持有|入手)|买入还是|买哪|推荐|目标价|投资建议",
    re.IGNORECASE,
)
_DEFINITION = re.compile(
    r"\bwhat (?:is|are|does)\b|\bwhat's|\b(?:define|explain|meaning of)\b|什么是|是什么|什么意思|解释|定义",
    re.IGNORECASE,
)
_REASONS = re.compile(
    r"\b(?:why|who|what (?:drove|caused)|reasons?|risk factors)\b|为什么|为何|原因|是谁", re.IGNORECASE
)
_MOVE = re.compile(
    r"\b(?:beat|outperform\w*|rise|rose|fall|fell|gain\w*|los[est]+|drop\w*)\b|上涨|下跌|涨|跌|跑赢|跑输", re.IGNORECASE
)
_JOINED = re.compile(
    r"\s*(?:'s)?\s*(?:,|,? ?and|or|vs\.?|versus|against|with|to|、|，|和|与|跟|及|对比|还是)\s*", re.IGNORECASE
)
_SYMBOL = re.compile(r"\^[A-Z]+|[A-Z0-9&]+[.=-][A-Z]{1,3}|\d{6}")
_UNCLEAR_DATE = re.compile(r"(?<![\w.])\d{1,4}([/.-])\d\d?\1\d{1,4}(?!\w)")


def read_request(
    request: str, as_of: date, metrics: Metrics, known: Sequence[Subject], search: Search, usual: Sequence[str]
) -> Card:
    """`usual` are the metrics to report when the request names none."""
    named = [(start, end) for start, end, _ in Names(known).find(request)]
    named += [m.span() for m in unusual_words(blank(request, named)) if _SYMBOL.fullmatch(m[0])]
    dated = find_periods(blank(request, named), as_of)
    rest = blank(request, [*named, *((start, end) for start, end, _ in dated)])
    if unclear := _UNCLEAR_DATE.search(rest):
        raise RunError(
            say(
                f"'{unclear[0]}' is not a clear date. Write it as YYYY-MM-DD.",
                f"“{unclear[0]}”不是明确的日期，请写成 YYYY-MM-DD。",
            )
        )
    asks_advice = bool(_ADVICE.search(request))
    rest = blank(rest, [m.span() for m in _ADVICE.finditer(rest)])
    measured = list(metrics.lexicon.find(rest))
    moves = [m.span() for m in _MOVE.finditer(blank(rest, [span[:2] for span in measured]))]
    rest = blank(rest, [*moves, *((start, end) for start, end, _ in measured)])

    is_definition = bool(_DEFINITION.search(request)) and not (named or dated or re.search(r"'s \0|的\0", rest))
    guessed = [] if is_definition else _likely_names(request, rest, named)
    spans = sorted([*named, *guessed])
    resolved = [resolve(request[start:end], search, known) for start, end in spans]
    subjects = tuple({subject.symbol: subject for subject in resolved}.values())

    asked = list(dict.fromkeys(name for _, _, name in measured)) or ["return" for _ in moves[:1]]
    leftover = [word for word in unusual_words(blank(rest, guessed)) if not word[0][0].isdigit()]
    is_open = bool(_REASONS.search(request) or (leftover and not asked and not asks_advice))
    questions = [figures_question(subjects, [name], metrics) for name in asked if subjects]
    if subjects and not asked and not is_open:
        questions.append(figures_question(subjects, usual, metrics))
    if is_open or not subjects:
        questions.append(Question(text=request, needs="passages"))
    return Card(
        request=request,
        as_of=as_of,
        language=current.get(),
        subjects=subjects,
        periods=tuple(dict.fromkeys(checked(period, as_of) for _, _, period in dated)),
        questions=tuple(questions),
        asks_advice=asks_advice,
    )


def figures_question(subjects: Sequence[Subject], names: Sequence[str], metrics: Metrics) -> Question:
    who, what = listed([subject.name for subject in subjects]), listed([metrics.label(name) for name in names])
    members = [member for name in names for member in (metrics[name].any_of if name == "risk" else (name,))]
    return Question(text=say(f"The {what} of {who}", f"{who}的{what}"), needs="figures", metrics=tuple(members))


def checked(period: Period, as_of: date) -> Period:
    if period.start > as_of and not period.fiscal:
        english = f"{period.label} lies after the as-of date, {as_of}. Ask about an earlier period, or change --as-of."
        raise RunError(say(english, f"{period.label}晚于基准日 {as_of}。请改问更早的期间，或修改 --as-of。"))
    return period


def resolve(name: str, search: Search, known: Sequence[Subject]) -> Subject:
    """The one subject that a name means, from data alone. Anything else is an error that lists the candidates."""
    found = search(name)
    if len(found) == 1:
        return found[0].model_copy(update={"names": tuple(dict.fromkeys((*found[0].names, name)))})
    if found:
        options = _options(found)
        raise RunError(say(f"'{name}' could be {options}. Use the symbol.", f"“{name}”可能指 {options}。请改用代码。"))
    by_name = {each.lower(): subject for subject in known for each in (subject.symbol, *subject.names)}
    near = [by_name[each] for each in get_close_matches(name.lower(), by_name, n=5, cutoff=0.6)]
    options = _options(list(dict.fromkeys(near)) or known[:12])
    raise RunError(
        say(
            f"Unknown subject '{name}'. Candidates: {options}. Use its symbol, give its data with --data, "
            "or add the name to names.yaml.",
            f"无法识别“{name}”。候选：{options}。请改用代码、用 --data 提供数据，或把名称加入 names.yaml。",
        )
    )


def _options(subjects: Sequence[Subject]) -> str:
    return ", ".join(f"{s.symbol} ({s.name})" if s.name != s.symbol else s.symbol for s in subjects)


def _likely_names(request: str, rest: str, named: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Unknown words that stand where a company would. Passing over one would answer half the request."""
    phrases: list[tuple[int, int]] = []
    for word in unusual_words(rest):
        if word[0][0].isdigit() and not re.fullmatch(r"\d[A-Z]\w*", word[0]):
            continue
        if phrases and request[phrases[-1][1] : word.start()] in (" ", " & ", " of ") and word[0][0].isupper():
            phrases[-1] = (phrases[-1][0], word.end())
        else:
            phrases.append(word.span())
    likely = []
    for start, end in phrases:
        text, after = request[start:end], rest[end:]
        beside = any(
            _JOINED.fullmatch(request, end, s) or _JOINED.fullmatch(request, e, start)
            for s, e in named + phrases
            if s != start
        )
        owns = re.match(r"'s\b|’s\b| (?:stock|shares)\b|[的在]?\s?\0| (?:in|for|since|over) (?:the )?\0", after)
        is_first = not re.sub(r"[\s\0]", "", rest[:start]) or rest[:start].rstrip().endswith((".", "?", ":"))
        if HAN.match(text) or text.islower():
            next_to_name = any(
                _JOINED.fullmatch(request, end, s) or _JOINED.fullmatch(request, e, start) for s, e in named
            )
            is_name = next_to_name or (not named and bool(owns or beside) and (request.islower() or not text.isascii()))
        else:
            is_name = bool(beside or owns) if is_first else bool(beside or re.match("['’]s", after)) or not named
        if is_name:
            likely.append((start, end))
    return likely
