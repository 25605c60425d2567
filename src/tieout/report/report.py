"""A finished report: everything that its Markdown and HTML forms show, and the wording that they share."""

from typing import Literal

from pydantic import BaseModel

from tieout.card import Card
from tieout.evidence import Evidence, Fact, Passage
from tieout.evidence.display import span_of
from tieout.evidence.prose import Prose, Sentence
from tieout.language import listed, say


class Section(BaseModel):
    title: str
    prose: Prose


class TaskVerdict(BaseModel):
    task: str
    role: str
    verdict: Literal["accepted", "rejected", "skipped"]
    by: str | None = None  # the model's name, or None for code
    attempts: int = 0
    checks: tuple[str, ...] = ()
    judged: int = 0


class Report(BaseModel):
    run: str
    status: Literal["passed", "needs_review"]
    card: Card
    models: dict[str, tuple[str, ...]]  # name: abilities
    sections: list[Section]
    table: list[str]  # the ids of the facts that answer the card
    evidence: Evidence
    names: dict[str, str]  # entity: name
    labels: dict[str, str]  # metric: label
    objections: list[str]
    unanswered: list[str]
    unjudged: list[str]
    verdicts: list[TaskVerdict]
    disclosures: list[str]

    @property
    def title(self) -> str:
        if not self.card.subjects:
            return (
                say("Research note", "研究简报")
                if any(map(str.isdigit, self.card.request))
                else self.card.request[:120]
            )
        names = [subject.name for subject in self.card.subjects]
        who = listed(names if len(names) <= 5 else [*names[:4], say("others", "其他")])
        return say(", ", "：").join(
            [who, *([listed([p.label for p in self.card.periods])] if self.card.periods else [])]
        )

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for section in self.sections for sentence in section.prose.sentences]

    @property
    def status_label(self) -> str:
        return say("Passed", "已通过") if self.status == "passed" else say("Needs review", "需人工复核")

    def header(self) -> dict[str, str]:
        models = (f"{name} ({', '.join(can)})" if can else name for name, can in self.models.items())
        written = [sentence for sentence in self.sentences if sentence.style != "cell"]
        by_model, total = sum(sentence.by_model for sentence in written), len(written)
        share = say(f"the model worded {by_model} of {total} sentences", f"{total} 句中有 {by_model} 句由模型撰写")
        lines = {
            say("Request", "请求"): self.card.said or self.card.request,
            say("Read as", "理解为"): self.card.said and self.card.request,
            say("As of", "基准日"): str(self.card.as_of),
            say("Out of sample", "样本外"): self.card.holdout.label if self.card.holdout else "",
            say("Model", "模型"): ", ".join(models)
            + say("; ", "；")
            + (share if by_model else say("code wrote every sentence", "全部句子由代码生成")),
            say("Not judged", "未经判断"): " ".join(f"({n}) {each}" for n, each in enumerate(self.unjudged, 1)),
        }
        return {name: value for name, value in lines.items() if value}

    def alerts(self) -> list[str]:
        """What a reader must know before the answer."""
        unchecked = say(
            "Figure checks were switched off for this text, and some of its figures are not tied out.",
            "此文本已关闭数字核对，其中部分数字未经核对。",
        )
        hindsight = say(
            "A language model may already know how this period ended. A rule that it chose or worded is not truly "
            "tested out of sample on dates before its training ended.",
            "语言模型可能已经知道这一期间的结局。由它选择或表述的规则，"
            "在其训练截止之前的日期上算不上真正的样本外检验。",
        )
        return (
            self.objections
            + self.unanswered
            + list(dict.fromkeys(fact.doubt for fact in self.cited()[0] if fact.doubt))
            + [unchecked] * any(sentence.faults for sentence in self.sentences)
            + [hindsight] * bool(self.evidence.methods and any(self.models.values()))
        )

    def advice(self) -> str:
        english = "You asked for advice. This report gives the facts, and does not advise whether to buy, sell or hold."
        return (
            say(english, "您询问了投资建议。本报告只陈述事实，不就买入、卖出或持有提供建议。")
            if self.card.asks_advice
            else ""
        )

    def is_commentary(self, sentence: Sentence) -> bool:
        """Where there is evidence to cite, a sentence that cites none is the writer's own view."""
        has_evidence = self.evidence.passages or any(fact.kind != "given" for fact in self.evidence.facts)
        is_claim = sentence.style in ("paragraph", "item") and not sentence.text.endswith((":", "："))
        return bool(has_evidence) and is_claim and sentence.by_model and not sentence.refs

    def grid(self) -> tuple[list[str], list[tuple[str, list[Fact | None]]]]:
        """The table's column labels and rows: one row for each subject and period."""
        by_id = {fact.id: fact for fact in self.evidence.facts}
        facts = [by_id[ref] for ref in self.table]
        columns = list(dict.fromkeys(fact.metric for fact in facts))
        rows: dict[tuple[str, object], dict[str, Fact]] = {}
        for fact in facts:
            rows.setdefault((fact.entity, fact.period), {})[fact.metric] = fact
        labelled = []
        for (entity, _), cells in rows.items():
            span = span_of(max(cells.values(), key=lambda fact: bool(fact.start)))
            label = self.names[entity] + (say(", ", "，") + span.label if span else "")
            labelled.append((label, [cells.get(column) for column in columns]))
        return [_capital(self.labels[column]) for column in columns], labelled

    def cited(self) -> tuple[list[Fact], list[Passage]]:
        """What the text and the table rest on, down to the inputs of each formula."""
        by_id = {fact.id: fact for fact in self.evidence.facts}
        refs = [ref for sentence in self.sentences for ref in sentence.refs] + self.table
        for ref in refs:  # grows as it goes
            refs += [each for each in (by_id[ref].inputs if ref in by_id else ()) if each not in refs]
        return [f for f in self.evidence.facts if f.id in refs], [p for p in self.evidence.passages if p.id in refs]

    def describe(self, fact: Fact) -> str:
        span = span_of(fact)
        return say(", ", "，").join(
            filter(None, [self.names[fact.entity], self.labels[fact.metric], span.label if span else ""])
        )

    def verdict_rows(self) -> list[list[str]]:
        """The heading row first."""
        rows = [say("Task|Role|Done by|Verdict|Checks", "任务|角色|执行者|结论|检查项").split("|")]
        words = {
            "accepted": say("accepted", "通过"),
            "rejected": say("objections open", "仍有异议"),
            "skipped": say("not needed", "无需执行"),
        }
        for v in self.verdicts:
            attempt = say(f" (attempt {v.attempts})", f"（第 {v.attempts} 次尝试）") if v.attempts > 1 else ""
            checks = [*v.checks, *[say("criteria judged", "已判断标准")] * bool(v.judged)]
            by = "" if v.verdict == "skipped" else v.by or say("code", "代码")
            rows.append([v.task, v.role, by, words[v.verdict] + attempt, ", ".join(checks)])
        return rows


def headings() -> dict[str, str]:
    return {
        "gaps": say("Gaps", "数据缺口"),
        "method": say("Method (its numbers are settings, not findings)", "方法（其中的数字是设定，而非结论）"),
        "notes": say("Notes on the data", "数据说明"),
        "sources": say("Sources", "来源"),
        "verdicts": say("The reflector's verdicts", "复核结论"),
        "disclosures": say("Disclosures", "声明"),
        "commentary": say("commentary", "评述"),
    }


def place(passage: Passage) -> str:
    page = say(f"p. {passage.page}", f"第 {passage.page} 页")
    return say(", ", "，").join(str(part) for part in (passage.file, page, passage.title, passage.published) if part)


def dates(fact: Fact) -> str:
    return say(" to ", "至").join(str(day) for day in (fact.start, fact.end) if day)


def _capital(label: str) -> str:
    return label[:1].upper() + label[1:]
