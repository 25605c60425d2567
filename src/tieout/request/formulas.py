"""Arithmetic in words, as a formula: "FY2019 revenue / (average PP&E between FY2018 and FY2019)"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tieout.evidence.formula import CONSTANTS, MAX_LENGTH, MAX_YEARS
from tieout.periods import Period
from tieout.request.tokens import Token, of

OPERATORS = ("+", "-", "*", "/", "divided", "share")
_SILENT = ("filler", "source", "filing", "amount", "maybe", "break", "stop", "yearly", "using", "also", "manner")
MAX_TOKENS = 120


class Unreadable(Exception):
    """The words are not arithmetic that code is sure of."""


@dataclass(frozen=True)
class Formula:
    text: str
    is_percent: bool = False


def years_of(period: Period) -> list[int]:
    """The whole years that make up a period, or none."""
    is_whole = (period.start.month, period.start.day, period.end.month, period.end.day) == (1, 1, 12, 31)
    return list(range(period.start.year, period.end.year + 1)) if is_whole else []


def earlier(formula: str, years: int) -> str:
    if not 0 <= years <= MAX_YEARS:
        raise Unreadable
    return formula if not years else f"prior({formula})" if years == 1 else f"prior({formula}, {years})"


def bracketed(formula: str) -> str:
    depth = 0
    for char in formula:
        depth += (char == "(") - (char == ")")
        if char == " " and not depth:
            return f"({formula})"
    return formula


def read_formula(tokens: Sequence[Token], year: int | None, meaning: Callable[[str], str]) -> Formula:
    """The formula for `year`. `meaning` gives the formula of each measure. Every token has to be understood."""
    kept: list[Token] = []
    for token in tokens:
        if token.kind == ")" and kept and kept[-1].kind == "(":  # only a remark was inside
            kept.pop()
        elif token.kind == "to":
            kept.append(replace(token, kind="divided"))
        elif token.kind not in _SILENT:
            kept.append(token)
    named = [each for token in of(kept, "period") for each in years_of(token.value)]
    if len(kept) > MAX_TOKENS or (named and year not in (None, max(named))):
        raise Unreadable
    is_percent = bool(of(kept, "percent", "share", "margin"))
    kept = [token for token in kept if token.kind != "percent"]
    if [token.kind for token in kept[-2:]] == ["*", "number"] and kept[-1].text == "100":
        kept, is_percent = kept[:-2], True
    parser = _Parser(list(kept), max(named, default=0), meaning)
    text = parser.whole()
    if parser.tokens or len(text) > MAX_LENGTH or not of(kept, "measure"):
        raise Unreadable
    return Formula(text, is_percent)


class _Parser:
    """Signs bind as in arithmetic. "Divided by" binds loosely, as in speech: "A less B divided by C"."""

    def __init__(self, tokens: list[Token], year: int, meaning: Callable[[str], str]) -> None:
        self.tokens, self.year, self.meaning = tokens, year, meaning
        self.is_sum = False  # whether what was just read ends as a sum

    def take(self, *kinds: str) -> Token | None:
        return self.tokens.pop(0) if self.tokens and self.tokens[0].kind in kinds else None

    def whole(self) -> str:
        if [token.kind for token in self.tokens[:2]] == ["number", "-"]:  # "1 minus A divided by B"
            number, _ = self.factor(), self.take("-")
            rest = self.whole()
            if self.is_sum:
                raise Unreadable
            return f"{number} - {rest}"
        text = self.chain(lambda: self.chain(self.factor, "*", "/"), "+", "-")
        while self.take("divided", "share"):
            text = f"{bracketed(text)} / {bracketed(self.chain(self.factor, '+', '-'))}"
            while self.take("*"):
                text = f"{text} * {self.factor()}"
            self.is_sum = False
        return text

    def chain(self, part: Callable[[], str], *signs: str) -> str:
        parts = [part()]
        while sign := self.take(*signs):
            parts += [sign.kind, part()]
        self.is_sum = "+" in signs and len(parts) > 1
        return " ".join(parts)

    def factor(self) -> str:
        if number := self.take("number"):
            if not number.text.isdigit() or int(number.text) not in CONSTANTS:
                raise Unreadable
            return str(int(number.text))
        backs = self.when()
        over = self.take("average", "change")
        backs += self.when()
        if self.take("("):
            inner = bracketed(self.whole())
            if not self.take(")"):
                raise Unreadable
        elif measure := self.take("measure"):
            inner = bracketed(self.meaning(measure.value))
        else:
            raise Unreadable
        if self.take("margin"):
            inner = f"({inner} / {bracketed(self.meaning('revenue'))})"
        backs = sorted({*backs, *self.when()}) or [0]
        if not over:
            if len(backs) > 1:
                raise Unreadable
            return earlier(inner, backs[0])
        backs = backs if len(backs) > 1 else [backs[0], backs[0] + 1]
        if over.kind == "change":
            return f"({earlier(inner, backs[0])} - {earlier(inner, backs[-1])})"
        return f"average({', '.join(earlier(inner, back) for back in backs)})"

    def when(self) -> list[int]:
        """How many years back each of the next tokens points."""
        backs: list[int] = []
        kinds: set[str] = set()
        while token := self.take("period", "opening", "closing", "earlier"):
            years = years_of(token.value) if token.kind == "period" else [self.year - (token.kind != "closing")]
            kinds.add(token.kind)
            if not years or {"period", "opening"} <= kinds:
                raise Unreadable
            backs += [self.year - year for year in years]
            if len(self.tokens) > 1 and self.tokens[1].kind in ("period", "closing"):
                self.take("and")
        return backs[1:] if kinds == {"period", "closing"} and backs[0] == 0 else backs
