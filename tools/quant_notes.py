"""What code does at each step of the note_review crew: list a note's claims, tie out its figures, test its rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tieout import (
    Card,
    Context,
    DataError,
    Evidence,
    Fact,
    Objection,
    Passage,
    Period,
    Prose,
    RunError,
    Step,
    UsageError,
    check,
    tool,
)
from tieout.card import Names, Question
from tieout.evidence import Method
from tieout.evidence.coverage import best_facts
from tieout.evidence.prose import Sentence
from tieout.language import say
from tieout.quant import Strategy
from tieout.quant.findings import Findings
from tieout.quant.reading import read_rule
from tieout.quant.sheet import SIMULATED
from tieout.quant.strategy import COST_BPS
from tieout.quant.trials import LETTERS
from tieout.quant.wording import between_lists
from tieout.review import screen
from tieout.review.sentences import split

from .quant_steps import against_verdicts, changed_verdicts

MAX_NOTE = 50_000  # characters
MAX_CLAIMS = 40  # that are listed
MAX_CALLS = 60
_IS_RULE = re.compile(
    r"\b(?:rule|strateg|cross|back-?test|signal|timing|buying)|策略|规则|回测|金叉|择时", re.IGNORECASE
)
_BEFORE_RESULT = re.compile(
    r"(?:return|gain|earn|made|ratio|drawdown|收益|回报|回撤|比率)\D{0,12}$|(?:beat|outperform)[^,]* by $",
    re.IGNORECASE,
)


@tool
def read_note(ctx: Context, path: str) -> Evidence:
    """The paragraphs of a research note: a Markdown, text, PDF, Word or HTML file."""
    from tieout.audits.text import read_text

    try:
        text = read_text(ctx.file(path))
    except UsageError as error:
        raise DataError(str(error)) from error
    return _paragraphs(text.words, text.name)


def _paragraphs(text: str, name: str) -> Evidence:
    if len(text) > MAX_NOTE:
        raise DataError(say(f"A note may have {MAX_NOTE:,} characters.", f"研报最多 {MAX_NOTE:,} 个字符。"))
    plain = re.sub(r"\*\*|`|\\(?=[^\w\s])", "", re.sub("[“”]", '"', text))  # so that a quotation is found as it is
    parts = filter(None, map(str.strip, re.split(r"\n\s*\n", plain)))
    return Evidence(passages=[Passage(file=name, title=f"¶{n}", text=part) for n, part in enumerate(parts, 1)])


@dataclass(frozen=True)
class _Claim:
    """A sentence of the note. What it does not name, it takes from its heading or from the sentences before."""

    sentence: Sentence
    passage: Passage
    symbols: tuple[str, ...]
    periods: tuple[Period, ...]
    metrics: tuple[str, ...]
    rule: dict[str, Any] | None  # if it is about a trading rule: what code read of that, which may be nothing

    is_portfolio: bool = False

    @property
    def against(self) -> str:
        return str((self.rule or {}).get("against", "holding"))

    def backtests(self) -> list[dict[str, Any]]:
        """All that it takes to test the claim: one for each security and period."""
        rule = {name: value for name, value in (self.rule or {}).items() if name != "against"}
        spans = [{"start": str(period.start), "end": str(period.end)} for period in self.periods] or [{}]
        symbols = [",".join(self.symbols)] if self.is_portfolio and self.symbols else self.symbols
        return [{"symbol": symbol, "cost_bps": COST_BPS} | rule | span for symbol in symbols for span in spans if rule]


def _note(step: Step) -> list[Passage]:
    return [passage for passage in step.evidence.passages if passage.title.startswith("¶")]


def _text(step: Step) -> str:
    return "\n\n".join(passage.text for passage in _note(step))


def _claims(step: Step) -> Iterator[_Claim]:
    checker, passages = step.checker(), _note(step)
    by_line = [passage for passage in passages for _ in range(passage.text.count("\n") + 2)]
    known = Names(step.known)
    about: dict[str, tuple[Any, ...]] = {"entity": (), "period": ()}
    for sentence in split(_text(step)):
        is_cell = sentence.style == "cell"
        mentions = checker.mentions(f"{sentence.context} | {sentence.text}" if is_cell else sentence.text)
        said = {kind: tuple(dict.fromkeys(m.value for m in mentions if m.kind == kind)) for kind in (*about, "metric")}
        if said["entity"]:  # even a company that is not known ends the talk of the one before
            words = f"{sentence.context} {sentence.text}" if is_cell else sentence.text
            about["entity"] = tuple(dict.fromkeys(symbol for _, _, symbol in known.find(words)))
        about["period"] = said["period"] or about["period"]
        kinds = {mention.kind for mention in (checker.mentions(sentence.text) if is_cell else mentions)}
        rule, is_portfolio = _rule(step, sentence.text, known)
        says_something = rule is not None or kinds - {"stray", "break", "period"}
        if "figure" in kinds or (says_something and sentence.style in ("paragraph", "item")):
            yield _Claim(
                sentence,
                by_line[sentence.line - 1],
                about["entity"],
                about["period"],
                said["metric"],
                rule,
                is_portfolio,
            )


def _rule(step: Step, text: str, known: Names) -> tuple[dict[str, Any] | None, bool]:
    """What code reads of the sentence's rule, and whether that is for a portfolio."""
    if not _IS_RULE.search(text):
        return None, False
    idea = read_rule(text, names=known)
    mentions = step.checker().mentions(idea.rest)
    # The result that is claimed is no part of the rule.
    results = [m for m in mentions if m.kind == "figure" and _BEFORE_RESULT.search(text[: m.start])]
    spans = [(m.start, m.end) for m in (*results, *(m for m in mentions if m.kind == "period"))]
    is_read = not idea.unread(spans) and not between_lists(text, list(known.find(text)))
    return idea.arguments if is_read else {}, idea.is_portfolio


def note_card(step: Step) -> Card:
    """The note is the file that --input or the request names, or else the request itself."""
    step.refuse_other_inputs("note")
    request = step.card.request
    named = re.search(r"[!-~]+\.(?:md|markdown|txt|pdf|docx|html?)\b", request, re.IGNORECASE)
    if path := step.inputs.get("note") or (named and "://" not in named[0] and named[0].lstrip("'\"(")):
        found = step.call("read_note", path=path)
    else:
        found = step.add(_paragraphs(request, say("the request", "用户的请求")))
    if not any(claim.symbols or claim.rule for claim in _claims(step)):
        english = "No claim about a known security was found. Give the note with --input note=FILE, and its data."
        raise RunError(
            " ".join(found.gaps) or say(english, "未找到关于已知证券的论断。请用 --input note=文件 提供研报及数据。")
        )
    costs = [each["cost_bps"] for claim in _claims(step) for each in claim.backtests()]
    question = Question(text=request, needs="figures")
    return step.card.model_copy(update={"questions": (question,), "cost_bps": min(costs, default=COST_BPS)})


def fetch_for_claims(step: Step) -> None:
    """The figures that each claim speaks of, and a backtest of each rule."""
    calls: list[tuple[str, dict[str, Any]]] = []
    reason = {"reason": say("The note claims it.", "研报提出了此论断。")}
    variants: list[object] = []
    for claim in _claims(step):
        for arguments in claim.backtests():
            variant = arguments | {"symbol": ""}
            variants += [variant] * (variant not in variants)
            calls += [("backtest", arguments | reason)] * (variant in variants[: len(LETTERS)])
        if claim.rule is None:
            calls += _lookups(step, claim)
    step.call_all([call for n, call in enumerate(calls) if call not in calls[:n]][:MAX_CALLS])


def _lookups(step: Step, claim: _Claim) -> Iterator[tuple[str, dict[str, Any]]]:
    metrics = step.metrics
    for name in dict.fromkeys(filter(None, (metrics[metrics.members(m)[0]].tool for m in claim.metrics or ["return"]))):
        takes = list(step.tools[name].arguments.model_fields)
        for period in claim.periods or (None,):
            for symbol in claim.symbols[: -1 if "benchmark" in takes else None]:
                offered = (period.model_dump() if period else {}) | {"benchmark": claim.symbols[-1]}
                yield name, {takes[0]: symbol} | {key: offered[key] for key in takes if offered.get(key)}


def review_claims(step: Step) -> str:
    claims = list(_claims(step))

    def against(method: Method) -> str:
        """A trial has one test, and so it is of the first claim about it."""
        return next((c.against for c in claims if any(_is_of(method, each) for each in c.backtests())), "holding")

    step.call_all([("hypothesis_test", m.arguments | {"against": against(m)}) for m in step.evidence.methods])
    lines, verdicts = _review(step)
    counts = step.add(Evidence(facts=list(_counts(verdicts, _note(step)[0].file)))).facts
    if len(lines) > MAX_CLAIMS:
        english = f"Only the note's first {MAX_CLAIMS} claims are listed. `tieout audit` lists every figure."
        step.add(Evidence(gaps=[say(english, f"仅列出研报的前 {MAX_CLAIMS} 项论断；`tieout audit` 可列出全部数字。")]))
    stated = [say("the {} was [{}]", "{}为[{}]").format(step.metrics.label(f.metric), f.id) for f in counts]
    summary = say("In the note, {}, {} and {}.", "研报中，{}，{}，{}。").format(*stated)
    tests = Findings(step.evidence, step.metrics).memo(is_headed=True)
    return "\n\n".join([summary, _heading(), "\n".join(lines[:MAX_CLAIMS]), tests])


def _heading() -> str:
    return say("## The claims", "## 各项论断")


@check
def keeps_claims(step: Step, memo: Prose) -> list[Objection]:
    """The memo lists each of the note's claims under code's verdict on it, and adds no verdict or comment."""
    lines = _review(step)[0][:MAX_CLAIMS]
    verdicts, opening = (
        [split(line)[0].text for line in lines],
        "(?:tied out|contradicted|tested|核对一致|与数据不符|已检验)[:：]",
    )
    return changed_verdicts(memo, verdicts, opening) + against_verdicts(step, memo, "\n".join([_heading(), *lines]))


def _review(step: Step) -> tuple[list[str], list[str]]:
    """A line for each claim, and the verdict on each figure."""
    from tieout.audits import Auditor

    evidence, text = step.evidence, _text(step)
    findings, by_key = Findings(evidence, step.metrics), {fact.key: fact for fact in evidence.facts}
    measured = [f for f in evidence.facts if f.end and f.kind != "given" and not f.source.startswith(SIMULATED)]
    subjects = [subject for subject in evidence.subjects if subject.symbol in {fact.entity for fact in measured}]
    audit = Auditor(Evidence(facts=measured, subjects=subjects), desk=step.config, as_of=step.card.as_of).check(text)
    breaches = {finding.quote: finding.rule for finding in screen(Prose(sentences=tuple(split(text))), step.rules)}
    lines, verdicts, figures = [], list[str](), list(audit.figures)
    for claim in _claims(step):
        sentence = claim.sentence
        last_line = sentence.line + len(sentence.breaks)
        own = [f for f in figures if f.sentence == sentence.text[:500] and sentence.line <= f.line <= last_line]
        figures = [figure for figure in figures if figure not in own]
        if claim.rule is None:
            found: list[str] = [figure.verdict for figure in own]
            is_wrong = any(wrong.quote == sentence.text for wrong in audit.claims)
            facts = [by_key[f.fact.key] for f in own if f.fact and f.fact.key in by_key]
            facts = facts or (_bearing_on(claim, measured, step) if is_wrong else [])
            label, details = _label(found, is_wrong), [findings.stated({f.metric: f}, f.metric) for f in facts]
        else:  # a backtest's figures depend on its costs and fills, so the note's are set beside ours and not judged
            found, methods = ["untraced"] * len(own), _tests_of(claim, findings.tests)
            label = say("Tested", "已检验") if methods else say("Not tested", "未检验")
            details = [findings.verdict(method) for method in methods]
        verdicts += found
        lines.append(_line(label, claim, breaches.get(sentence.text), say(" ", "").join(dict.fromkeys(details))))
    return lines, verdicts


def _bearing_on(claim: _Claim, facts: list[Fact], step: Step) -> list[Fact]:
    members, period = step.metrics.members((*claim.metrics, "return")[0]), (None, *claim.periods)[-1]
    return [fact for symbol in claim.symbols for fact in best_facts(facts, symbol, members, period)]


def _tests_of(claim: _Claim, tests: list[Method]) -> list[Method]:
    """None, unless the whole claim was tested as it was made."""
    alike = [method for method in tests if method.arguments["against"] == claim.against]
    found = [[method for method in alike if _is_of(method, wanted)] for wanted in claim.backtests()]
    return [each[0] for each in found] if all(found) else []


def _is_of(method: Method, wanted: dict[str, Any]) -> bool:
    settings = {"start": None, "end": None, "short_rule": "", "rebalance": "signal", "weights": ""} | wanted
    spelled = Strategy(wanted["rule"], wanted.get("short_rule", ""))
    settings |= {"rule": spelled.rule, "short_rule": spelled.short_rule}
    return settings.items() <= method.arguments.items()


def _label(verdicts: list[str], is_wrong: bool) -> str:
    if is_wrong or "contradicted" in verdicts:
        return say("Contradicted", "与数据不符")
    if "tied" in verdicts:
        return say("Partly traced", "部分可追溯") if "untraced" in verdicts else say("Tied out", "核对一致")
    return say("Untraced", "无法追溯") if verdicts else say("No figure to tie out", "没有可核对的数字")


def _line(label: str, claim: _Claim, breach: str | None, detail: str) -> str:
    """The note's figures reach the report only inside a quotation. Words that break a rule are not repeated."""
    sentence, ref = claim.sentence, claim.passage.id
    text = sentence.text.rstrip(".。")
    if sentence.style == "cell":
        text = next((row for row in claim.passage.text.split("\n") if text in row), text).strip(" |")
    is_quotable = len(re.findall(r"[A-Za-z]{2,}|[\u3400-\u9fff]", text)) >= 4 and len(text) < 600
    if breach:
        said = say(f"a sentence breaks the rule {breach} [{ref}].", f"有句子违反规则 {breach} [{ref}]。")
    elif is_quotable and "".join(text.split()) in "".join(claim.passage.text.split()):
        quote = re.sub(r"([\\`*_\[\]<&])", r"\\\1", text)
        said = say(f"the note says “{quote}” [{ref}].", f"研报称“{quote}”[{ref}]。")
    else:
        said = say(f"an entry in the note [{ref}].", f"研报中的一项内容 [{ref}]。")
    return "- " + say(": ", "：").join([label, said]) + say(" ", "") + detail


def _counts(verdicts: list[str], file: str) -> Iterator[Fact]:
    formula = say("a count of the verdicts on the note's figures", "对研报各数字核对结论的计数")
    for verdict in ("tied", "contradicted", "untraced"):
        value, entity = verdicts.count(verdict), say("the note", "研报")
        yield Fact(entity=entity, metric=f"figures_{verdict}", value=value, unit="count", source=file, formula=formula)
