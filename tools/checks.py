"""The reflector's checks. Code runs them, at no cost in tokens. Each returns its objections."""

import re
from collections.abc import Sequence

from tieout import Card, Fact, Objection, Prose, Review, Step, Subject, check
from tieout.card import Question
from tieout.evidence.coverage import facts_for, is_answerable, may_not_answer, passages_for
from tieout.knowledge.words import spoken
from tieout.language import detect, say
from tieout.market.statements import standard_ratios
from tieout.request import read_request
from tieout.review import screen

MAX_SUBJECTS_IN_PROSE = 2  # beyond this, the table carries the subjects between the extremes


@check
def card_matches_request(step: Step, card: Card) -> list[Objection]:
    """The card has every measure that the request names, and no figure or company that it does not."""
    checker, reasons = step.checker(card), []
    requested = checker.mentions(card.request)
    sizes = {m.value.size for m in requested if m.kind == "figure"}
    symbols = {subject.symbol for subject in card.subjects} | {m.value for m in requested if m.kind == "entity"}
    known = {subject.symbol for subject in step.known}
    for text in [*(q.text for q in card.questions if q.text != card.request), *card.criteria]:
        for mention in checker.mentions(text):
            is_new_figure = (
                mention.kind == "figure"
                and mention.value.size not in sizes
                and text[mention.start : mention.end] not in card.request
            )
            if is_new_figure or (mention.kind == "entity" and mention.value in known - symbols):
                reasons.append(f"“{text[mention.start : mention.end]}” is on the card but not in the request.")
    asked = {
        member for question in card.questions for name in question.metrics for member in step.metrics.members(name)
    }
    is_about_figures = card.subjects and not any(question.needs == "passages" for question in card.questions)
    own = _as_code_reads(step, card)
    for name in (name for question in own for name in question.metrics) if is_about_figures else ():
        members = step.metrics.members(name)
        if step.metrics[members[0]].tool and asked.isdisjoint({*members, step.metrics[name].growth}):
            reasons.append(f"The request asks about {name}, and no question has it among its metrics.")
    reasons += _changed_calculations(own, card, sizes)
    if card.subjects and all(question.needs == "neither" for question in card.questions):
        reasons.append("A request about a company needs figures or passages.")
    summary = say("the card did not match the request", "任务卡与请求不符")
    return [Objection(summary=summary, reason=reason) for reason in dict.fromkeys(reasons)]


def _as_code_reads(step: Step, card: Card) -> Sequence[Question]:
    """The questions alone: the names were resolved when the card was drafted."""
    known, ratios = [*card.subjects, *step.known], standard_ratios()
    return read_request(
        card.request, card.as_of, step.metrics, known, lambda n: [Subject(symbol=n)], (), ratios
    ).questions


def _changed_calculations(own: Sequence[Question], card: Card, sizes: set[float]) -> list[str]:
    """A planner may only fill in a formula that code could not read, with no constant that the request lacks."""
    read = {question.calculation.name: question.calculation for question in own if question.calculation}
    kept = [question.calculation for question in card.questions if question.calculation]
    changed = [name for name in read if all(each.name != name for each in kept)]
    reasons = []
    for each in kept:
        if not (drafted := read.get(each.name)):
            reasons.append("Add no calculation, and rename none: only fill in one that code left without a formula.")
        elif each != drafted and (drafted.formula or each.spans != drafted.spans):
            changed.append(each.name)
        elif each != drafted:
            constants = re.findall(r"(?<![\w.])\.?\d[\w.]*", each.formula)
            given = {f"{size:g}" for size in sizes}
            reasons += [f"The constant {n} is not in the request." for n in constants if n not in given]
    return [f"Keep code's calculation: {read[name].model_dump_json()}" for name in changed] + reasons


@check
def covers_card(step: Step, output: object) -> list[Objection]:
    """Each question has evidence, or a tool has said why there is none."""
    evidence = step.evidence
    return [
        Objection(
            summary=say("a question has no evidence", "有问题缺少证据"),
            reason=f"Nothing was fetched for: {question.text}",
        )
        for question in step.card.questions
        if not evidence.gaps and not is_answerable(step.card, question, evidence, step.metrics)
    ]


@check
def figures_tie_out(step: Step, output: object) -> list[Objection]:
    """Each figure, direction and comparison agrees with a fact for the same entity, metric and period."""
    if not isinstance(output, Prose):
        return []
    facts = {fact.id: fact for fact in step.evidence.facts}
    return [fault for s in output.sentences for fault in s.faults or _renamed(step, s.text, facts)]


def _renamed(step: Step, sentence: str, facts: dict[str, Fact]) -> list[Objection]:
    """What `calculate` gives is called by its inputs. Under another name it would pass for another measure."""
    for clause, ref in re.findall(r"([^\[\];；]*)\[(F[\d.]+)\]", sentence):
        fact = facts.get(ref)
        if not fact or not fact.inputs or fact.inputs[0] not in fact.formula or fact.metric.endswith("_gap"):
            continue
        parts = [fact]
        for part in parts:
            parts += [facts[each] for each in part.inputs if each in facts]
        own = set(spoken(" ".join(word for part in parts for word in step.metrics[part.metric].words)).split())
        strays = [clause[m.start : m.end] for m in step.checker().mentions(clause) if m.kind == "stray"]
        is_unnamed = re.search(r"['’]s |的|(?i:\b(?:its|their|the) )", clause) and own.isdisjoint(
            spoken(clause).split()
        )
        if is_unnamed or not own.issuperset(spoken(" ".join(strays)).split()):
            summary = say("a calculated figure was given another name", "计算所得的数字被冠以其他名称")
            reason = f"{ref} is {fact.metric}. Call it by those measures, and by no name of its own."
            return [Objection(summary=summary, reason=reason, sentence=sentence)]
    return []


@check
def answers_card(step: Step, memo: Prose) -> list[Objection]:
    """The memo cites evidence for each question and subject, keeps to the card's companies, and is in its language."""
    card, evidence, checker = step.card, step.evidence, step.checker()
    cited = {ref for sentence in memo.sentences if not sentence.faults for ref in sentence.refs}
    reasons, serving = [], []
    quoted: set[str] = set()  # figures taken from passages, and what was worked out from them
    for fact in evidence.facts:
        quoted |= {fact.id} if fact.kind == "quoted" or quoted.intersection(fact.inputs) else set()
    is_unsure = any(may_not_answer() in sentence.text for sentence in memo.sentences)
    for question in card.questions:
        facts = facts_for(card, question, evidence, step.metrics) if question.needs == "figures" else []
        passages = passages_for(card, question, evidence) if question.needs == "passages" and not is_unsure else []
        ids = [fact.id for fact in facts] + [passage.id for passage in passages]
        if ids and cited.isdisjoint(ids) and not (passages and cited & quoted):
            reasons.append(f"It cites nothing for: {question.text} These would serve: {', '.join(ids[:12])}.")
        serving += facts
    covered = {fact.entity for fact in evidence.facts if fact.id in cited}
    for subject in card.subjects if len(card.subjects) <= MAX_SUBJECTS_IN_PROSE else ():
        if subject.symbol not in covered and (own := [fact.id for fact in serving if fact.entity == subject.symbol]):
            reasons.append(f"It gives no figure for {subject.name}. These would serve: {', '.join(own[:12])}.")
    own_words = " ".join(sentence.text for sentence in memo.sentences if sentence.by_model and "“" not in sentence.text)
    if len(own_words) > 40 and detect(own_words) != card.language:
        reasons.append("It is not in the card's language.")
    summary = say("the memo did not answer the whole card", "备忘录未完整回答任务卡")
    # While sentences are being rejected, what they would have cited is not worth a second objection.
    is_sound = not any(sentence.faults for sentence in memo.sentences)
    objections = [Objection(summary=summary, reason=reason) for reason in reasons if is_sound]
    if is_unsure:  # with no reason, since no retry would mend it
        objections.append(Objection(summary=say("no answer was confirmed in the documents", "未能确认文档中有答案")))

    summary = say("a sentence was about a company that is not on the card", "有句子涉及任务卡之外的公司")
    known = {subject.symbol for subject in step.known if not subject.symbol.startswith("^")}
    for sentence in memo.sentences:
        named = {mention.value for mention in checker.mentions(sentence.text) if mention.kind == "entity"}
        if named & known and named.isdisjoint(checker.subjects) and not sentence.refs:
            objections.append(
                Objection(summary=summary, reason="This company is not on the card.", sentence=sentence.text)
            )
    return objections


@check
def compliant(step: Step, output: object) -> list[Objection]:
    """No sentence has wording that compliance.yaml forbids."""
    if not isinstance(output, Prose):
        return []
    return Review(findings=screen(output, step.rules)).objections_to(output, step.rules)


@check
def quotes_memo(step: Step, review: Review) -> list[Objection]:
    """Each finding names a real rule and quotes the memo."""
    memo = step.latest(Prose) or Prose()
    summary = say("a compliance finding did not quote the memo or name a rule", "有合规意见未引用原文或未指明规则")
    return [
        Objection(
            summary=summary,
            reason=f"“{finding.quote}” must be the memo's exact words, under one of: {', '.join(step.rules)}.",
        )
        for finding in review.findings
        if not Review(findings=[finding]).objections_to(memo, step.rules)
    ]


@check
def findings_mended(step: Step, memo: Prose) -> list[Objection]:
    """None of the words that the compliance review quoted is left."""
    review = step.latest(Review)
    return review.objections_to(memo, step.rules) if review else []
