"""From a request to its card: subjects, periods and questions."""

import re
from collections.abc import Sequence
from datetime import date

from tieout.card import Calculation, Card, Names, Question, Subject
from tieout.errors import RunError
from tieout.evidence.metrics import Metrics
from tieout.language import current, listed, say
from tieout.periods import Period, find_periods
from tieout.request.definitions import find_definitions
from tieout.request.statements import Asked, Ratios, Reader, is_line
from tieout.request.subjects import Search, likely_names, resolve
from tieout.request.tokens import Span, Token, of, split, tokenize
from tieout.request.wording import Dated, exact_periods, is_narrowed, market_measures
from tieout.words import blank, unusual_words

_ADVICE = re.compile(
    r"\bshould (?:i|we|one|investors?)\b|\bworth (?:buying|investing|holding)"
    r"|\b(?!(?-i:[A-Z][a-z]+ [A-Z][a-z]))(?:good|better|best) (?:buy|investment|time to)\b"  # with capitals, a name
    r"|\b(?:buy or sell|recommend|price target|target price)|\b(?:which|what)\b.{0,30}\bto (?:buy|sell)\b|\ba (?:buy"
    r"|sell)\b"
    r"|(?:该|值得|值不值得|能不能|可以|要不要|能)(?:买|卖|投资|持有|入手)|买入还是|买哪|推荐|目标价|投资建议",
    re.IGNORECASE,
)
_DEFINITION = re.compile(
    r"\bwhat (?:is|are|does)\b|\bwhat's|\b(?:define|explain|meaning of)\b|什么是|是什么|什么意思|解释|定义",
    re.IGNORECASE,
)
_IN_WORDS = re.compile(
    r"\b(?:why|what (?:drove|caused)|reasons?|risk factors|news|headlines|business(?! analyst)|profile)\b"
    r"|(?:^|(?<=[.,:;?!] )|(?<=\band )|(?<=\bme ))who\b"
    r"|为什么|为何|原因|是谁|新闻|消息|业务|简介",
    re.IGNORECASE,
)
_MOVE = re.compile(
    r"\b(?:beat|outperform\w*|rise|rose|fall|fell|gain\w*|los[est]+|drop\w*)\b|上涨|下跌|涨|跌|跑赢|跑输", re.IGNORECASE
)
_SYMBOL = re.compile(r"\^[A-Z]+|[A-Z0-9&]+[.=-][A-Z]{1,3}|\d{6}")
_UNCLEAR_DATE = re.compile(r"(?<![\w.])\d{1,4}([/.-])\d\d?\1\d{1,4}(?!\w)")
_DEFINES = re.compile(r"(?i)\bdefined as\b|\bdefine\b.{1,80}\bas\b|定义[为是]")
_SENTENCE = re.compile(r"\S.*?(?:[.?!](?=\s|$)|[。？！\n]|$)")
_CHAT = re.compile(
    r"(?i)(?:(?:i|we|my|our|you are|you're|thanks|thank you|cheers|regards|sorry|imagine|pretend|act as|hope"
    r"|(?:assume|suppose) (?:that )?you)\b|我|谢谢|假设你|你是)"
)
_ASKS = re.compile(
    r"(?i)[?？]|\b(?:need|want|like|wonder|curious|know|ask|care|interest|tell|give|show|what|how|defin|mean|us(?:e"
    r"|ing)\b)"
    r"|想|需要|要|请|多少|定义|关心"
)
_GREETING = re.compile(
    r"(?i:hi|hello|hey|dear|good (?:morning|afternoon|evening)|morning)\b(?: \w+)?[,!.:]|[你您]好[，！。]?"
)
_MANNER = re.compile(r"(?i)(?:please )?(?:keep|answer|respond|reply|round|be|make it|no need|do not|don't)\b")
_CALENDAR = re.compile(r"(?i)\bcalendar\b|\bCY ?\d\d|自然年|日历年|公历年")
_REFERS = re.compile(r"(?i)\b(?:its?|they|them|their|both|two|compare\w*)\b|它|两者|相比")


def read_request(
    request: str,
    as_of: date,
    metrics: Metrics,
    known: Sequence[Subject],
    search: Search,
    usual: Sequence[str],
    ratios: Ratios | None = None,
    *,
    searches: bool = False,
) -> Card:
    """`usual` are the metrics to report when the request names none. `ratios` are the statements' standard ones.

    With `searches`, an unknown name in a question that asks for no measure is only a word to search for.
    """
    named = [(start, end) for start, end, _ in Names(known).find(request)]
    named += [m.span() for m in unusual_words(blank(request, named)) if _SYMBOL.fullmatch(m[0])]
    asks_advice = bool(_ADVICE.search(blank(request, named)))
    text, named, dated = _without_chat(request, named, find_periods(blank(request, named), as_of), metrics)
    rest = blank(text, [*named, *((start, end) for start, end, _ in dated)])
    if unclear := _UNCLEAR_DATE.search(rest):
        raise RunError(
            say(
                f"'{unclear[0]}' is not a clear date. Write it as YYYY-MM-DD.",
                f"“{unclear[0]}”不是明确的日期，请写成 YYYY-MM-DD。",
            )
        )
    in_words = bool(_IN_WORDS.search(text))
    cues = [m.span() for cue in (_ADVICE, _IN_WORDS) for m in cue.finditer(rest)]
    rest = blank(rest, cues)
    measured = list(metrics.lexicon.find(rest))
    moves = [m.span() for m in _MOVE.finditer(blank(rest, [span[:2] for span in measured]))]
    rest = blank(rest, [*moves, *((start, end) for start, end, _ in measured)])
    is_definition = bool(_DEFINITION.search(request)) and not (named or dated or re.search(r"'s \0|的\0", rest))

    if is_definition:
        guessed, asked = list[Span](), Asked([])
    elif any(is_line(name, metrics) for _, _, name in measured) or _DEFINES.search(text):
        guessed, asked = _read_statements(blank(text, cues), named, dated, metrics, ratios or {})
        if _CALENDAR.search(text):  # with no year's name, only figures for those very days can answer
            asked.periods = [p if p.fiscal else Period(start=p.start, end=p.end) for p in asked.periods]
    else:
        guessed = likely_names(request, rest, named)
        dated = exact_periods(text, dated, as_of)
        names = market_measures(text, [name for _, _, name in measured] or ["return" for _ in moves[:1]])
        leftover = [
            word for word in unusual_words(blank(rest, guessed + _manners(request, named))) if not word[0][0].isdigit()
        ]
        is_open = bool(leftover and not names and not asks_advice) or is_narrowed(text, bool(dated))
        asked = Asked([period for _, _, period in dated], [*names], is_open)
    if searches and not asked.measures:
        guessed = [(start, end) for start, end in guessed if len(search(request[start:end])) == 1]
    resolved = [resolve(request[start:end], search, known) for start, end in sorted([*named, *guessed])]
    subjects = tuple({subject.symbol: subject for subject in resolved}.values())

    questions = [_question(subjects, measure, metrics) for measure in asked.measures if subjects]
    if subjects and usual and not (questions or asked.is_open or in_words):
        questions.append(figures_question(subjects, usual, metrics))
    if asked.is_open or in_words or not questions:
        questions.append(Question(text=request, needs="passages"))
    return Card(
        request=request,
        as_of=as_of,
        language=current.get(),
        subjects=subjects,
        periods=tuple(dict.fromkeys(checked(period, as_of) for period in asked.periods)),
        questions=tuple(questions),
        asks_advice=asks_advice,
    )


def _without_chat(request: str, named: list[Span], dated: Dated, metrics: Metrics) -> tuple[str, list[Span], Dated]:
    """A sentence about the writer's own day gives a company, a period or a measure only if no other does."""
    chat = [m.span() for m in [_GREETING.match(request)] if m and not any(start < m.end() for start, _ in named)]
    sentences = _SENTENCE.finditer(blank(request, chat).replace("\0", " "))
    chat += [m.span() for m in sentences if _CHAT.match(m[0]) and not _ASKS.search(m[0])]
    core = blank(request, chat)

    def kept(spans: Sequence[Span]) -> list[Span]:
        return [span for span in spans if core[span[0]] != "\0"] or list(spans)

    if not named or not core.strip("\0 "):  # an unknown company may be anywhere
        return request, named, dated
    named = named if _REFERS.search(core) else kept(named)
    times = kept([(start, end) for start, end, _ in dated])
    if not next(metrics.lexicon.find(core), None) and next(metrics.lexicon.find(request), None):
        return request, named, [each for each in dated if each[:2] in times]
    return core, named, [each for each in dated if each[:2] in times]


def _manners(request: str, named: list[Span]) -> list[Span]:
    """The sentences that only say how to answer: "Keep it short, my PM is busy."."""
    apart = (m for m in _SENTENCE.finditer(request) if not any(m.start() <= start < m.end() for start, _ in named))
    return [m.span() for m in apart if named and _MANNER.match(m[0])]


def _read_statements(
    text: str, named: list[Span], dated: Dated, metrics: Metrics, ratios: Ratios
) -> tuple[list[Span], Asked]:
    """Where unknown companies are named, and what is asked."""
    tokens = tokenize(text, named, dated, metrics)
    terms = [each.term for each in find_definitions(text, tokens) if each.term and each.term not in metrics]
    tokens = tokenize(text, named, dated, metrics, terms) if terms else tokens
    definitions = find_definitions(text, tokens)
    tokens = [t for t in tokens if t.kind == "subject" or not any(d.start <= t.start < d.end for d in definitions)]
    # A company can be only an unknown word, in a sentence that asks something, and not after "in".
    sentences = list(split(tokens, "stop"))
    asking = [s for s in sentences if of(s, "subject", "period") or not named]
    asking += [[t for t in s if text.startswith(("'s", "’s"), t.end)] for s in sentences if of(s, "measure")]
    unknown = [
        token
        for sentence in asking
        for before, token in zip([None, *sentence], sentence, strict=False)
        if token.kind == "unknown" and not (named and before and before.text.lower() == "in")
    ]
    others = [
        t for t in tokens if t.kind in ("subject", "period", "measure") or (t.text[0].isalnum() and t not in unknown)
    ]
    hidden = [(t.start, t.end) for t in others if t.kind not in ("filler", "word", "and", "versus", "to", "maybe")]
    rest = blank(text, [*hidden, *((d.start, d.end) for d in definitions)])
    guessed = [
        (start, end)
        for start, end in likely_names(text, rest, named)
        if any(start <= token.start < end for token in unknown)
    ]
    tokens = [t for t in tokens if not any(start <= t.start < end for start, end in guessed)]
    tokens += [Token("subject", start, end, text[start:end]) for start, end in guessed]
    asked = Reader(sorted(tokens, key=lambda token: token.start), definitions, metrics, ratios).read()
    asked.is_open |= not asked.measures
    return guessed, asked


def _question(subjects: Sequence[Subject], measure: str | Calculation, metrics: Metrics) -> Question:
    if isinstance(measure, str):
        return figures_question(subjects, [measure], metrics)
    text = figures_question(subjects, [measure.name], metrics).text
    return Question(text=text, needs="figures", calculation=measure)


def figures_question(subjects: Sequence[Subject], names: Sequence[str], metrics: Metrics) -> Question:
    who, what = listed([subject.name for subject in subjects]), listed([metrics.label(name) for name in names])
    members = [member for name in names for member in metrics[name].all_of or (name,)]
    return Question(text=say(f"The {what} of {who}", f"{who}的{what}"), needs="figures", metrics=tuple(members))


def checked(period: Period, as_of: date) -> Period:
    if period.start > as_of and not period.fiscal:
        english = f"{period.label} lies after the as-of date, {as_of}. Ask about an earlier period, or change --as-of."
        raise RunError(say(english, f"{period.label}晚于基准日 {as_of}。请改问更早的期间，或修改 --as-of。"))
    return period
