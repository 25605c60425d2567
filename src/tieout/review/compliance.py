"""The rulebook, as far as code can enforce it. All wording is in compliance.yaml; docs/compliance.md has the keys."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, StringConstraints, model_validator

from tieout.card import Card, Names, Subject
from tieout.errors import RunError, unknown
from tieout.evidence import Evidence, Fact
from tieout.evidence.prose import Objection, Prose, Sentence
from tieout.language import say

Profile = Literal["published", "internal"]
MAX_REPEAT = 40  # of `*` and `+`: a match of bounded length keeps a search linear in the text
LOOK_BACK = 100  # characters, for `unless_after`

_LIST = re.compile(r"(?<!\(\?P)<([a-z_]+)>")
_SYNTAX = re.compile(r"\\.|\[(?:\\.|[^\]\\])+\]| \.\.\. |\.\.\.|\((?!\?)|[*+]|\{\d+,\}")
_MEANING = {
    # A gap stays in its clause and holds no negation, so "returns ... guaranteed" spares "returns are not guaranteed".
    " ... ": r"(?: (?!(?:not|no|never|cannot|but|\w{1,6}n't) )[^\s;:]{0,24}[^\s,;:]){0,6}? ",
    "...": r"[^，。；,;不未非]{0,14}?",
    "(": "(?:",
    "*": f"{{0,{MAX_REPEAT}}}",
    "+": f"{{1,{MAX_REPEAT}}}",
}
_EDGE = r"(?<![a-z0-9](?=[a-z0-9]))"  # not inside a word; \b would fail between Chinese characters
_CLAUSE_END = re.compile(
    r"[;:—，；：。]|但|\b(?:but|so|because|yet|and (?=we|you|it|the|this|investors))\b"
    r"|, (?!(?:[\w-]{1,20} ){0,2}[\w-]{1,20},? n?or )",  # a comma in "no ratings, targets or advice" ends nothing
    re.IGNORECASE,
)
# What lowering a pattern would change: a flag, a named group, a character's code, a mixed range or an accented letter.
_NEEDS_CASE = re.compile(r"\(\?[-a-zP]|\\[xuUN0-7]|\[[^\]]*(?:[A-Z]-[^A-Z\]]|[^A-Z]-[A-Z])|[\u00b5\u00c0-\u1fff]")
_DOTTED = str.maketrans("İıſ", "iis")  # re.IGNORECASE takes these for plain letters, and str.lower does not
_QUOTATION = re.compile(r'“([^“”]{1,2000})”|"([^"]{1,2000})"|「([^「」]{1,2000})」')
_WORD = re.compile(r"[A-Za-z]+|[\u3400-\u9fff]{2}")
# The commonest traditional characters of the rulebook's words. Patterns and texts are both read in simplified ones.
_SIMPLIFIED = str.maketrans(
    "買賣價漲證險風賺虧損報穩諾絕對會將據傳聞內測實盤際績業擬歷來後議標評級薦倉減進場機強費號碼戶電話"
    "帳賬銀聯體並無沒預計萬億點長達過營潤幣購組聽說開佈發資僅參構獲確擔勝遠們現這個為與於當應該趕緊時"
    "間數敵紀飆優異備準祕認稱顯鐵復複製樣親訴郵樓調維給護騙詐違設許東務產",
    "买卖价涨证险风赚亏损报稳诺绝对会将据传闻内测实盘际绩业拟历来后议标评级荐仓减进场机强费号码户电话"
    "账账银联体并无没预计万亿点长达过营润币购组听说开布发资仅参构获确担胜远们现这个为与于当应该赶紧时"
    "间数敌纪飙优异备准秘认称显铁复复制样亲诉邮楼调维给护骗诈违设许东务产",
)


def _translate(token: re.Match[str]) -> str:
    if token[0].startswith("{"):
        return f"{token[0][:-1]}{int(token[0][1:-2]) + MAX_REPEAT}}}"
    return _MEANING.get(token[0], token[0])


@cache
def compiled(*patterns: str, lowered: bool = False) -> re.Pattern[str]:
    """One expression that finds any of the patterns, as whole words in any letter case.

    With `lowered` it is for a text in lower case, where the search is much faster.
    """
    either = "|".join(f"(?:{_SYNTAX.sub(_translate, pattern)})" for pattern in patterns) or "(?!)"
    either = re.sub(r"\\.|([A-Z])", lambda part: part[0].lower() if part[1] else part[0], either) if lowered else either
    return re.compile(rf"{_EDGE}(?=\S)(?:{either.translate(_SIMPLIFIED)}){_EDGE}", 0 if lowered else re.IGNORECASE)


@cache
def _checked(pattern: str) -> str:
    if re.search(r"(?<!\\)[*+]\??\)[*+]", pattern):
        raise ValueError(f"'{pattern}' repeats a repetition, which can take for ever. Give one a limit, as in {{0,3}}")
    for part in re.split(" AND (?:NOT )?", pattern):
        try:
            if re.compile(f"(?:{_SYNTAX.sub(_translate, part)})").match(""):
                raise ValueError(f"'{pattern}' matches every sentence")
        except re.error as error:
            raise ValueError(f"'{pattern}' is not a regular expression: {error.msg}") from error
    return pattern


def _all_checked(patterns: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(_checked, patterns))


def _joined(words: object) -> object:
    words = re.split(r",\s+", words.strip().rstrip(",")) if isinstance(words, str) else words
    return "|".join(map(str, words)) if isinstance(words, list) else words


_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
_Texts = Annotated[tuple[_Text, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
_Patterns = Annotated[_Texts, AfterValidator(_all_checked)]
WordList = Annotated[_Text, BeforeValidator(_joined), AfterValidator(_checked)]


def expand(pattern: str, words: Mapping[str, str], within: tuple[str, ...] = ()) -> str:
    """The pattern with each <list> replaced by its words."""

    def replace(reference: re.Match[str]) -> str:
        name = reference[1]
        if name not in words:
            raise ValueError(unknown("word list", name, words))
        if name in within:
            raise ValueError(f"the word list '{name}' refers to itself.")
        return f"({expand(words[name], words, (*within, name))})"

    return _LIST.sub(replace, pattern)


class Rule(BaseModel, frozen=True, extra="forbid"):
    rule: _Text  # shown to the model
    regulation: str = ""
    profiles: tuple[Profile, ...] = ("published", "internal")
    forbids: _Patterns = ()
    phrases: _Texts = ()  # forbidden too, and taken literally
    restricted: _Texts = ()  # companies
    when: _Patterns = ()  # a sentence like this is allowed only in a text that has one of `requires`
    requires: _Patterns = ()
    unless: _Patterns = ()  # anywhere in the sentence
    unless_after: _Patterns = ()  # earlier in the same clause
    quotable: _Patterns = ()  # what marks a sentence's quotations as a source's own words
    examples: _Texts = ()
    innocent: _Texts = ()
    disclosure: str = ""
    disclosure_zh: str = ""
    disclose_for: dict[Literal["source", "formula", "metric", "entity", "kind"], _Patterns] = {}

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.when) != bool(self.requires):
            raise ValueError("`when` and `requires` go together")
        return self

    def resolved(self, words: Mapping[str, str], known: Sequence[Subject]) -> Self:
        """With its word lists written out, and each restricted company under all of its names."""
        update: dict[str, object] = {
            key: tuple(expand(pattern, words) for pattern in getattr(self, key))
            for key in ("forbids", "when", "requires", "unless", "unless_after", "quotable")
        }
        update["disclose_for"] = {
            key: tuple(expand(pattern, words) for pattern in patterns) for key, patterns in self.disclose_for.items()
        }
        names = list(self.restricted)
        for _ in range(2):  # the second pass finds a company's other listings
            listed = {name.lower() for name in names}
            names += [n for s in known if listed & {n.lower() for n in _names_of(s)} for n in _names_of(s)]
        return self.model_copy(update=update | {"restricted": tuple(dict.fromkeys(names))})

    def is_in_force(self, profile: Profile) -> bool:
        is_empty_list = self.model_fields_set >= {"restricted"} and not (
            self.restricted or self.forbids or self.phrases
        )
        return profile in self.profiles and not is_empty_list

    def restricts(self, text: str) -> bool:
        return bool(self.restricted) and any(_names(self.restricted).find(text))


class Finding(BaseModel):
    rule: str
    quote: str
    reason: str = ""


class Review(BaseModel):
    findings: list[Finding]

    def objections_to(self, prose: Prose, rules: dict[str, Rule]) -> list[Objection]:
        """One for each sentence that still has the words of a finding."""
        # A table's cell that says "Buy" is no reason to object to each sentence that has the word.
        whole = {sentence.text: [sentence] for sentence in prose.sentences}
        return [
            Objection(
                summary=say(f"the rule {finding.rule} was broken", f"违反了规则 {finding.rule}"),
                reason=f"This breaks the rule {finding.rule}: {finding.reason or rules[finding.rule].rule}",
                sentence=sentence.text,
            )
            for finding in self.findings
            if finding.rule in rules
            for sentence in whole.get(finding.quote) or [s for s in prose.sentences if s.holds(finding.quote)]
        ]


def screen(prose: Prose, rules: dict[str, Rule]) -> list[Finding]:
    """One finding for each sentence and rule that it breaks. The quote is the whole sentence."""
    texts = [_wording(sentence) for sentence in prose.sentences]
    # A crew's report gets its disclosures from code. Only in its drafts is an id resolved to a fact or a passage:
    # typing "[F1]" into any other text makes no such reference.
    is_draft = any(ref.startswith(("F", "P")) for ref in prose.refs)
    forbidden = {}
    for name, rule in rules.items():
        is_met = (is_draft and rule.disclosure) or any(_has(text, rule.requires, rule.unless_after) for text in texts)
        forbidden[name] = (*rule.forbids, *map(_literal, rule.phrases), *(() if is_met else rule.when))
    return [
        Finding(rule=name, quote=sentence.text, reason=rule.rule)
        for sentence, text in zip(prose.sentences, texts, strict=True)
        for name, rule in rules.items()
        if rule.restricts(text) or _breaks(sentence, text, rule, forbidden[name])
    ]


def disclosures(rules: dict[str, Rule], facts: Sequence[Fact], published: Iterable[Prose] = ()) -> list[str]:
    """What a report with these facts and texts must carry, in the run's language."""
    texts = [_wording(sentence) for prose in published for sentence in prose.sentences]

    def is_due(rule: Rule) -> bool:
        if not (rule.disclose_for or rule.when):
            return any(fact.kind != "given" for fact in facts)
        fields = ((getattr(fact, key), patterns) for fact in facts for key, patterns in rule.disclose_for.items())
        return any(_has(*field) for field in fields) or any(_has(text, rule.when) for text in texts)

    due = [rule for rule in rules.values() if rule.disclosure and is_due(rule)]
    return [say(rule.disclosure, rule.disclosure_zh or rule.disclosure) for rule in due]


def refuse_restricted(rules: dict[str, Rule], card: Card, evidence: Evidence) -> None:
    """A report's title, tables and charts come from the card and the facts, which no sentence check sees."""
    entities = {entity for fact in evidence.facts for entity in fact.entity.split(" vs ")}
    subjects = [*card.subjects, *(subject for subject in evidence.subjects if subject.symbol in entities)]
    texts = [card.request, *(q.text for q in card.questions), *entities, *(n for s in subjects for n in _names_of(s))]
    for name, rule in rules.items():
        if any(map(rule.restricts, texts)):
            raise RunError(
                say(
                    f"Nothing is published on a company that the rule {name} restricts. Ask again without it.",
                    f"规则 {name} 限制发布涉及该公司的内容。请去掉该公司后重试。",
                )
            )


def _names_of(subject: Subject) -> tuple[str, ...]:
    return (subject.symbol, *subject.names)


@cache
def _names(restricted: tuple[str, ...]) -> Names:
    # A name in lower case gives way to the desk's own spelling, which comes later.
    return Names(Subject(symbol=name) for name in sorted(restricted, key=str.islower))


def _literal(phrase: str) -> str:
    return "[ -]".join(map(re.escape, re.split(r"[\s-]+", _plain(phrase))))


def _plain(text: str) -> str:
    """Full-width letters and curly apostrophes hide nothing. Chinese punctuation is kept: it ends clauses."""
    text = re.sub(r"[Ａ-Ｚａ-ｚ０-９＠]+", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    return " ".join(text.replace("’", "'").split())


def _wording(sentence: Sentence) -> str:
    """As a reader sees it. A table's cell is read after its row and column labels."""
    labels = sentence.context.split(" | ")[2:] if sentence.style == "cell" else []
    return _plain(" ".join([*labels, sentence.printed or sentence.text]))


def _breaks(sentence: Sentence, text: str, rule: Rule, patterns: tuple[str, ...]) -> bool:
    if not _has(text, patterns, rule.unless_after):
        return False
    if rule.quotable:
        # A word or two in quotation marks is the writer's own: we rate it "Buy".
        own = _QUOTATION.sub(lambda quote: "“”" if len(_WORD.findall(quote[0])) > 2 else quote[0], text)
        is_cited = any(ref.startswith("P") for ref in sentence.refs) or _has(own, rule.quotable)
        if is_cited and not _has(own, patterns, rule.unless_after):
            return False
    return not _has(text, rule.unless)


@cache
def _grouped(patterns: tuple[str, ...]) -> list[tuple[re.Pattern[str], bool, list[str]]]:
    """Each wording to look for, whether in lower case, and what else its sentence needs. Alike ones share a search."""
    groups: dict[tuple[bool, tuple[str, ...]], list[str]] = {}
    for first, *others in (pattern.split(" AND ") for pattern in patterns):
        groups.setdefault((not _NEEDS_CASE.search(first), tuple(others)), []).append(first)
    return [(compiled(*firsts, lowered=lowered), lowered, list(others)) for (lowered, others), firsts in groups.items()]


def _has(text: str, patterns: tuple[str, ...], unless_after: tuple[str, ...] = ()) -> bool:
    if not patterns:
        return False
    text = text if text.isascii() else text.translate(_SIMPLIFIED)
    lower = (text if text.isascii() else text.translate(_DOTTED)).lower()
    return any(
        any(not _has(clause, unless_after) for clause in _lead_ins(text, wording, searched))
        and all(bool(compiled(other.removeprefix("NOT ")).search(text)) != other.startswith("NOT ") for other in others)
        for wording, lowered, others in _grouped(patterns)
        if wording.search(searched := lower if lowered else text)
    )


def _lead_ins(text: str, wording: re.Pattern[str], searched: str) -> Iterator[str]:
    """For each match, the part of its clause before it. Matches may overlap, so that an excused one hides no other."""
    position = 0
    while match := wording.search(searched, position):
        start, position = max(0, match.start() - LOOK_BACK), match.start() + 1
        ends = [end.end() for end in _CLAUSE_END.finditer(text, start, position + 60) if end.end() < position]
        yield text[max(ends, default=start) : match.start()]
