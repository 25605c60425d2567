"""What a request asks of a company's statements. Where code cannot account for its words, it does not guess."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from tieout.card import Calculation
from tieout.evidence.metrics import Metrics
from tieout.language import say
from tieout.periods import Period
from tieout.request.definitions import Definition
from tieout.request.formulas import OPERATORS, Unreadable, read_formula, years_of
from tieout.request.qualifiers import PARTS, is_another_matter, is_narrowed, is_qualified, names_a_part
from tieout.request.tokens import Token, is_filler, of, split
from tieout.request.years import OVER_YEARS, Measure, Years

Ratios = Mapping[str, tuple[str, set[str]]]  # each standard ratio's unit, and the names in its formula
TOOL = "financials"
_JOINS = (*OPERATORS, "to")
_SIGNS = {"sum": "+", "combined": "+", "之和": "+", "difference": "-", "差额": "-"}
_ASKING = ("give", "show", "tell", "list", "report", "compare", "provide", "what", "how")


@dataclass
class Asked:
    periods: list[Period]
    measures: list[str | Calculation] = field(default_factory=list)
    is_open: bool = False  # it asks for something that the statements' own lines may not give


def as_defined() -> str:
    return say(" (as defined)", "（按所给定义）")


def is_line(name: str, metrics: Metrics) -> bool:
    return metrics[metrics.members(name)[0]].tool == TOOL or any(metrics[n].tool == TOOL for n in metrics[name].all_of)


class Reader:
    def __init__(
        self, tokens: Sequence[Token], definitions: Sequence[Definition], metrics: Metrics, ratios: Ratios
    ) -> None:
        self.metrics, self.ratios = metrics, ratios
        self.definitions = {definition.term: definition for definition in definitions}
        self.is_unclear = len(self.definitions) < len(definitions)  # one term, two definitions
        self.used: set[str] = set()
        self.tokens, self.methods = self._without_methods(self._settled(_with_signs(_without_glosses(tokens))))
        periods = _periods(self.tokens) or _periods(self.methods)
        defined = [year for each in definitions for token in of(each.body, "period") for year in years_of(token.value)]
        if defined and not periods:
            periods = [
                t for each in definitions for t in of(each.body, "period") if years_of(t.value) == [max(defined)]
            ]
        self.years = Years(periods, self.tokens)

    def read(self) -> Asked:
        asked = Asked(self.years.named)
        parts = [(part, sentence) for sentence in split(self.tokens, "stop") for part in split(sentence, *PARTS)]
        is_narrow = is_narrowed(self.tokens) or bool(of(self.methods, "narrowing", "defined", "define"))
        measures: list[tuple[Measure, list[Token]]] = []
        shared: list[Token] = []  # "the growth in revenue and net income"
        for part, sentence in parts:
            own = [token for token in of(part, "measure") if self._is_ours(token.value)]
            if not own:
                asked.measures += [token.value for token in of(part, "measure")]
                asked.is_open |= bool(measures) and is_another_matter(part, sentence)
                if of(part, *OVER_YEARS) and not of(part, "measure", "unknown", "word"):
                    moved = [(measure, of(part, *OVER_YEARS)) for measure, _ in measures]
                    measures = moved if part[0].kind == "versus" else measures + moved
                    shared = shared if measures else of(part, *OVER_YEARS)
            elif is_narrow or names_a_part(sentence) or not (measure := self._measure(part, sentence)):
                asked.is_open = True
            else:
                over = of(part, *OVER_YEARS)
                measures += [(measure, each) for each in ([over] if over or not shared else [[], shared])]
                shared = over if over and over[0].start < own[0].start else shared
        is_followed = self._follows_method([measure for measure, _ in measures])
        for measure, over in measures:
            found = self.years.apply(measure, {token.kind for token in over}, self.metrics)
            asked.measures += found if is_followed else [Calculation(name=_unfollowed(measure.label))]
        asked.is_open |= not (is_followed or measures or self.definitions)
        if self.definitions and not measures:
            asked.measures = [Calculation(name=_unfollowed(say("figure", "数字")))]
        asked.periods, asked.measures = self.years.periods(), list(dict.fromkeys(asked.measures))
        return asked

    def _is_ours(self, name: str) -> bool:
        return name in self.definitions or is_line(name, self.metrics)

    def _settled(self, tokens: Sequence[Token]) -> list[Token]:
        """Some words are one thing after a measure, and another on their own."""
        grows = {m.growth: name for name, m in self.metrics.items() if m.growth and is_line(name, self.metrics)}
        is_compared = of(tokens, "versus") or _compares(tokens)
        settled: list[Token] = []
        for n, token in enumerate(tokens):
            last = next((each.kind for each in reversed(settled) if each.kind != "percent"), "")
            following = next((each.kind for each in tokens[n + 1 :] if each.kind not in ("filler", "period")), "")
            if token.kind == "measure" and token.value in grows and token.value not in self.definitions:
                settled += [replace(token, value=grows[token.value]), replace(token, kind="growth", start=token.end)]
            elif token.kind == "margin" and last != "measure" and not (last == ")" and of(settled[-6:], *OPERATORS)):
                is_word = token.text.isascii()
                kind = "narrowing" if last == ")" else "measure" if is_word else "filler"
                settled.append(replace(token, kind=kind, value="margin"))
            elif token.kind == "earlier" and is_compared and not of(tokens, *OVER_YEARS):
                settled.append(replace(token, kind="change"))
            elif token.kind in _JOINS and not (
                last in ("measure", "margin", ")") and following in ("measure", "(", "average")
            ):
                loose = {"to": "and" if token.text == "与" else "filler", "-": "break", "/": "break"}
                settled.append(replace(token, kind=loose.get(token.kind, token.kind)))
            else:
                settled.append(replace(token, kind="break") if token.text in ":：" else token)
        return _joined(settled)

    def _without_methods(self, tokens: list[Token]) -> tuple[list[Token], list[Token]]:
        """What is asked, and apart from it what says how: "using year-end inventory", "Take it on sales."."""
        sentences = list(split(tokens, "stop"))
        ends = [*(sentence[0].text for sentence in sentences[1:]), ""]
        asks = [bool(of(s, "subject", "period")) or end in ("?", "？") for s, end in zip(sentences, ends, strict=True)]
        first = next((n for n, s in enumerate(sentences) if asks[n] and of(s, "measure")), None)
        asked, methods = list[Token](), list[Token]()
        for n, sentence in enumerate(sentences):
            has_line = any(self._is_ours(token.value) for token in of(sentence, "measure"))
            if not asks[n] and any(token.text.lower() == "if" for token in sentence[:2]) and n > (first or 0):
                methods += of(sentence, "narrowing")  # "If that margin means little for a bank, say so."
                continue
            adds = of(sentence, "also") or any(t.kind == "and" or t.text.lower() in _ASKING for t in sentence[:3])
            if first is not None and has_line and not (asks[n] or adds):
                is_method = n > first or bool(of(sentence, "using", *OPERATORS))  # anything else before it is only chat
                methods += [replace(sentence[0], kind="using"), *sentence] if is_method else []
                continue
            is_method = False
            for before, token in zip([None, *sentence], sentence, strict=False):
                # "ROE, on closing equity"
                if before and before.kind in ("break", "(") and token.text.lower() in ("on", "with", "taking"):
                    token = replace(token, kind="using") if of(asked, "measure") else token
                is_over = token.kind in ("break", ")", "subject") or token.text.lower() in ("what", "what's", "how")
                is_method = token.kind == "using" or (is_method and not is_over)
                (methods if is_method else asked).append(token)
        return asked, methods

    def _measure(self, part: list[Token], sentence: list[Token]) -> Measure | None:
        """The one measure in a part of a sentence, unless other words there may change what is meant."""
        part = _as_share(part)
        named = [token for token in of(part, "measure") if not is_filler(token) or self._is_ours(token.value)]
        if len(named) > 1 and part[max(part.index(named[0]) - 1, 0)].text.lower() == "much":  # "how much cash went on…"
            named = named[1:] if named[0].value == "cash" else named
        first, last = part.index(named[0]), part.index(named[-1])
        while first and part[first - 1].kind == "[":
            first -= 1
        while [t.kind for t in part[last + 1 : last + 3]] == ["percent", "margin"] or of(
            part[last + 1 :][:1], "margin", "]"
        ):
            last += 1
        core = part[first : last + 1]
        if len({token.value for token in named}) == 1 and not of(core, *_JOINS, "margin"):
            core = [named[0]]
        if is_qualified(part, first, last, core) or (of(core, "to") and _compares(sentence)):
            return None
        core = [replace(token, kind={"[": "(", "]": ")"}.get(token.kind, token.kind)) for token in core]
        if len(core) == 1:
            measure = self._single(named[0].value)
            is_bare = not measure.unit and measure.metric and not of(self.tokens, *OVER_YEARS)
            return None if is_bare and of(part, "percent") and not self.metrics[named[0].value].any_of else measure
        if of(core, "period", *OVER_YEARS):  # whether they are of one part or of the whole is not clear
            return None
        try:
            formula = read_formula(core, None, self._meaning)
        except Unreadable:
            return None
        is_percent = formula.is_percent or (of(core, "/", "divided", "to") and of(self.tokens, "percent"))
        return Measure(self._label(core), formula.text, "fraction" if is_percent else None)

    def _single(self, name: str) -> Measure:
        unit: Any = self.ratios.get(name, ("",))[0] or None
        if name not in self.definitions:
            return Measure(self.metrics.label(name), self.metrics.members(name)[0], unit, name)
        label = self.metrics.label(name) + as_defined()
        try:
            formula = self._meaning(name)
        except Unreadable:
            return Measure(label, "")
        body = self.definitions[name].body
        is_percent = of(body, "percent", "share") or any(token.text == "100" for token in body)
        is_percent = is_percent or (not unit and "/" in formula and of(self.tokens, "percent"))
        is_days = not unit and re.search(r"\b36[05]\b", formula)
        return Measure(label, formula, "fraction" if is_percent else "days" if is_days else unit)

    def _meaning(self, name: str, within: tuple[str, ...] = ()) -> str:
        if name not in self.definitions:
            if self.metrics[name].tool != TOOL:
                raise Unreadable
            return name
        if name in within:
            raise Unreadable
        self.used.add(name)
        body = self.definitions[name].body
        return read_formula(body, self.years.last, lambda inner: self._meaning(inner, (*within, name))).text

    def _label(self, core: list[Token]) -> str:
        words = {
            **dict.fromkeys(("/", "divided", "to"), say(" to ", "与")),
            "+": say(" plus ", "加"),
            "-": say(" less ", "减"),
            "*": say(" times ", "乘"),
            "share": say(" as a percentage of ", "占"),
            "margin": say(" margin", "率"),
            "(": "(",
            ")": ")",
        }
        label = "".join(self.metrics.label(t.value) if t.kind == "measure" else words.get(t.kind, "") for t in core)
        label += (
            say(" ratio", "之比") if of(core, "/", "divided", "to") else say("", "的比例") * bool(of(core, "share"))
        )
        return label + as_defined() * any(token.value in self.definitions for token in of(core, "measure"))

    def _follows_method(self, measures: list[Measure]) -> bool:
        """Whether every definition was used, and each "using …" names only what the formulas use anyway."""
        names = {name for measure in measures for name in re.findall(r"\w+", measure.formula)}
        names = names.union(*(self.ratios[name][1] for name in names if name in self.ratios))
        for method in split(self.methods, "using"):
            said = {token.value for token in of(method, "measure")} | {token.kind for token in of(method, "average")}
            is_other = of(method, "number", "opening", *OPERATORS) or (of(method, "closing") and "average" in names)
            if not said <= names or is_other or (said and of(method, "unknown", "qualifying")):
                return False
        return not self.is_unclear and self.used >= self.definitions.keys()


def _unfollowed(label: str) -> str:
    return (label.removesuffix(as_defined()) + as_defined()).replace(" ", "_")


def _periods(tokens: list[Token]) -> list[Token]:
    """In "the FY2019 10-K" a year names the source. It is the period only if there is no other."""
    dated = [(token, of(tokens[n + 1 : n + 2], "filing")) for n, token in enumerate(tokens) if token.kind == "period"]
    return [token for token, names_source in dated if not names_source] or [token for token, _ in dated]


def _joined(tokens: list[Token]) -> list[Token]:
    """Brackets that are part of a sum, "(A + B) / C", become [ and ], so that they do not end a clause."""
    for n, token in enumerate(tokens):
        end = next((m for m in range(n, len(tokens)) if tokens[m].kind == ")"), 0) if token.kind == "(" else 0
        if end and of(tokens[n:end], *OPERATORS) and of([tokens[n - 1], *tokens[end + 1 : end + 2]], *_JOINS, "margin"):
            tokens[n], tokens[end] = replace(token, kind="["), replace(tokens[end], kind="]")
    return tokens


def _without_glosses(tokens: Sequence[Token]) -> list[Token]:
    """Without the brackets that only say a measure again, as in "free cash flow (FCF)"."""
    kept: list[Token] = []
    for token in tokens:
        kept.append(token)
        opens = [n for n, each in enumerate(kept) if each.kind == "("] if token.kind == ")" else []
        if opens and opens[-1] and (before := kept[opens[-1] - 1]).kind == "measure":
            inside = kept[opens[-1] + 1 : -1]
            if all(each.kind in ("filler", "source") or each.value == before.value for each in inside):
                del kept[opens[-1] :]
    return kept


def _with_signs(tokens: list[Token]) -> list[Token]:
    """ "The sum of A and B" is A + B."""
    cues, measures = [token for token in tokens if token.text.lower() in _SIGNS], of(tokens, "measure")
    if len(cues) != 1 or len({token.value for token in measures}) < 2:
        return tokens
    if len(of(tokens, "subject")) > 1 or any(t.text == "in" and t.start == cues[0].end + 1 for t in tokens):
        return tokens  # it is between the companies, or the years
    links = [token for token in of(tokens, "and", "to") if measures[0].start < token.start < measures[-1].start]
    if len(links) != len(measures) - 1:
        return [replace(token, kind="narrowing") if token in cues else token for token in tokens]
    sign = _SIGNS[cues[0].text.lower()]
    return [replace(token, kind=sign) if token in links else token for token in tokens if token not in cues]


def _as_share(part: list[Token]) -> list[Token]:
    """ "What percentage of A was B" is B as a percentage of A."""
    words = [token.text.lower() for token in part]
    opening = re.search(r"what (?:percentage|percent|share|proportion|fraction|% of)", " ".join(words[:4]))
    if not opening or len(measures := of(part, "measure")) != 2 or of(part[4:], *_JOINS):
        return part
    cue = part[words.index("what") + 1]
    rest = [token for token in part if token not in (cue, *measures)]
    return [measures[1], replace(cue, kind="share"), measures[0], *rest]


def _compares(sentence: Sequence[Token]) -> bool:
    words = {token.text.lower() for token in sentence}
    return "compare" in words and "ratio" not in words
