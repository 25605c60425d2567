"""Where a request says what it means by a measure: "DPO is defined as: …", "define X as …", "X = …"."""

from collections.abc import Sequence
from dataclasses import dataclass

from tieout.request.formulas import OPERATORS
from tieout.request.tokens import Token, of, split

_TERM = ("measure", "unknown", "word", "qualifying", "narrowing", "margin", "to", "share", "growth", "average")
_AROUND = ("filler", "maybe", "break", "stop", "define", "using", "and", "(", ")")


@dataclass(frozen=True)
class Definition:
    term: str  # a metric, or the request's own words for a new one. Empty if it is not clear what is defined
    body: list[Token]
    start: int  # of the text that asks nothing
    end: int


def find_definitions(text: str, tokens: Sequence[Token]) -> list[Definition]:
    found = []
    for sentence in split(tokens, "stop"):
        while definition := _first(text, sentence):
            found.append(definition)
            sentence = [token for token in sentence if token.start >= definition.end]
    return found


def _first(text: str, sentence: list[Token]) -> Definition | None:
    for n, cue in enumerate(sentence):
        if cue.kind not in ("defined", "maybe", "("):
            continue
        before, body = sentence[:n], _body(sentence[n + 1 :], sentence[: n + 1])
        clause = [*split(before, "break", "(")][-1] if before else []
        words = _term(before)
        is_firm = cue.kind == "defined" or (cue.text.lower() == "as" and of(clause, "define"))
        is_named = words and (words[-1].kind == "measure" or cue.text.lower() in ("=", "＝", "(", "（", "as"))
        has_sign = of(body, *OPERATORS) or (len(of(body, "measure")) > 1 and any(t.text == "over" for t in body))
        is_formula = has_sign and of(body, "measure") and not of(body, "subject", "defined")
        if body and (is_firm or (is_named and is_formula)):
            measures = of(before, "measure")
            words = words or measures[-1:]
            is_known = len(words) == 1 and words[0].kind == "measure"
            term = words[0].value if is_known else text[words[0].start : words[-1].end].lower() if words else ""
            # The term stays in the question unless it has a clause to itself.
            is_apart = words and words[0] in clause and not of(clause, "subject") and cue.kind != "("
            return Definition(term, body, clause[0].start if is_apart else cue.start, body[-1].end)
    return None


def _term(before: list[Token]) -> list[Token]:
    """The name that ends these tokens, without a short form in brackets after it."""
    tokens = list(before)
    while tokens and tokens[-1].kind in _AROUND:
        if [token.kind for token in tokens[-3::2]] == ["(", ")"]:
            del tokens[-2:]
        tokens.pop()
    words: list[Token] = []
    while tokens and tokens[-1].kind in _TERM:
        words.insert(0, tokens.pop())
    return words


def _body(after: list[Token], before: list[Token]) -> list[Token]:
    """Up to the end of the sentence, of the bracket that it is in, or of the last clause before another matter."""
    depth, is_inside = 0, len(of(before, "(")) > len(of(before, ")"))
    for n, token in enumerate(after):
        depth += (token.kind == "(") - (token.kind == ")")
        if depth < 0 and is_inside:
            return after[:n]
        if token.kind in ("break", "and") and not depth and of(after[:n], "measure"):
            clause = next(split(after[n + 1 :], "break"), [])
            is_next = of(clause, "defined", "define", "subject") or any(each.text in "=＝" for each in clause)
            if is_next and not (token.kind == "and" and clause[0].kind in ("period", "closing")):
                return after[:n]
    return after
