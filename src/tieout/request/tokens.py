"""A request as a row of tokens: its subjects, periods and measures, and the kinds of word between them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from tieout.evidence.metrics import Metrics
from tieout.numerals import CHINESE, ENGLISH, read_number
from tieout.periods import Period
from tieout.words import Lexicon, blank, unusual_words

Span = tuple[int, int]

_COUNT = re.compile(
    rf"(?i)(?<![\w.])(\d\d?|{ENGLISH})[ -](?:fiscal )?(?:years?|yr)\b"
    rf"|(?<!\d)(\d|(?<![上每]){CHINESE})个?财?年"
)
_ROUNDING = re.compile(
    rf"(?i)\b(?:round(?:ed|ing)?(?: [a-z]+){{0,2}} )?(?:to |with |use )?"
    rf"(?:\d|{ENGLISH}) (?:decimals?(?: places?)?|dp)\b"
    r"|\bround(?:ed)? to the nearest \w+|(?:保留|精确到)(?:小数点后)?.位(?:小数)?"
)
_PIECE = re.compile(
    r"(?P<skip>['’][a-z]{0,2}\b|(?<=[a-z])-(?=[a-z])|[\"“”'’$])|(?P<number>\d+(?:,\d{3})*(?:\.\d+)?)"
    r"|(?P<word>[a-z][a-z0-9&]*)|(?P<stop>[.?!](?=\s|$)|[;。？！；\n])|(?P<sign>[^\w\s\0])",
    re.IGNORECASE,
)
_LONE = re.compile(r"(?<![\u3400-\u9fff])[\u3400-\u9fff](?![\u3400-\u9fff])")
_SIGNS = {
    "(": "([（【",
    ")": ")]）】",
    "+": "+＋",
    "-": "-−–",
    "*": "*×",
    "/": "/÷",
    "maybe": "=＝:：",
    "percent": "%％",
}


@dataclass(frozen=True)
class Token:
    """`kind` is one of phrases.yaml, a sign, or: subject, period, measure, count, number, word, unknown, stop."""

    kind: str
    start: int
    end: int
    text: str
    value: Any = None


@cache
def _phrases() -> dict[str, tuple[str, str | None]]:
    kinds = yaml.load(
        Path(__file__).with_name("phrases.yaml").read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    )
    short = {word: ("measure", name) for name, words in kinds.pop("short").items() for word in words.split(", ")}
    return {word: (kind, None) for kind, words in kinds.items() for word in words.split(", ")} | short


def is_filler(token: Token) -> bool:
    return _phrases().get(token.text.lower(), ("",))[0] == "filler"


def tokenize(
    text: str,
    subjects: Iterable[Span],
    dated: Iterable[tuple[int, int, Period]],
    metrics: Metrics,
    terms: Iterable[str] = (),
) -> list[Token]:
    """`terms` are the request's own names for measures. What `text` has blanked out gives no token."""
    tokens = [Token("subject", start, end, text[start:end]) for start, end in subjects]
    tokens += [Token("period", start, end, text[start:end], period) for start, end, period in dated]

    def rest() -> str:
        return blank(text, [*((token.start, token.end) for token in tokens), *rounding])

    rounding = [match.span() for match in _ROUNDING.finditer(text)]
    for match in _COUNT.finditer(rest()):
        tokens.append(Token("count", *match.span(), match[0], int(read_number(match[1] or match[2])[0])))
    measures = {word.lower(): ("measure", name) for name, metric in metrics.items() for word in metric.words}
    phrases = {word: meaning for word, meaning in _phrases().items() if meaning[0] != "filler" or word not in measures}
    meanings: Mapping[str, tuple[str, str | None]] = measures | phrases | {term: ("measure", term) for term in terms}
    for start, end, (kind, name) in Lexicon(meanings).find(rest().replace("’", "'")):
        tokens.append(Token(kind, start, end, text[start:end], name))
    unusual = [match.span() for match in unusual_words(rest())]
    tokens += [Token("unknown", start, end, text[start:end]) for start, end in unusual if not text[start].isdigit()]
    # One Chinese character alone can change a measure. Doubled, it is long enough to be judged as a word.
    tokens += [Token("unknown", *m.span(), m[0]) for m in _LONE.finditer(rest()) if unusual_words(m[0] * 2)]
    for match in _PIECE.finditer(rest()):
        kind = match.lastgroup or "skip"
        if kind == "sign":
            kind = next((name for name, signs in _SIGNS.items() if match[0] in signs), "break")
        if kind != "skip":
            tokens.append(Token("*" if match[0] == "x" else kind, *match.span(), match[0]))
    beside_to = {edge for token in of(tokens, "to") for edge in (token.start - 1, token.end)}  # "debt-to-assets"
    return sorted((t for t in tokens if t.text != "-" or t.start not in beside_to), key=lambda token: token.start)


def split(tokens: Sequence[Token], *kinds: str) -> Iterator[list[Token]]:
    """The runs of tokens, each from one of these kinds up to the next."""
    run: list[Token] = []
    for token in tokens:
        if token.kind in kinds and run:
            yield run
            run = []
        run.append(token)
    if run:
        yield run


def of(tokens: Iterable[Token], *kinds: str) -> list[Token]:
    return [token for token in tokens if token.kind in kinds]
