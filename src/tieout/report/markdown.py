"""The report as Markdown."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby

from tieout.evidence import Method
from tieout.evidence.display import show
from tieout.evidence.prose import Prose, Sentence, join_sentences
from tieout.language import say, speaking
from tieout.report.report import Report, dates, headings, place


def to_markdown(report: Report) -> str:
    with speaking(report.card.language):
        titles, colon = headings(), say(": ", "：")
        header = {say("Status", "状态"): report.status_label, **report.header(), say("Run", "运行编号"): report.run}
        parts = [
            f"# {as_text(report.title)}",
            "\n".join(f"- **{name}**{colon}{as_text(value)}" for name, value in header.items()),
        ]
        parts.append("\n>\n".join(f"> {as_text(alert)}" for alert in report.alerts()))
        for section in report.sections:
            parts += [
                f"## {as_text(section.title or say('Answer', '结论'))}",
                prose_to_markdown(section.prose, report.is_commentary),
            ]
        parts.append(report.advice())
        columns, rows = report.grid()
        if len(report.table) > 1:
            body = [
                [as_text(label), *(f"{as_text(show(f))} [{f.id}]" if f else "–" for f in cells)]
                for label, cells in rows
            ]
            parts.append(_table([["", *map(as_text, columns)], *body]))
        if report.evidence.methods:
            parts += [f"## {titles['method']}", *(_method(report, each) for each in report.evidence.methods)]
        facts, passages = report.cited()
        sources = [
            f"[{fact.id}] "
            + as_text(f"{report.describe(fact)}{colon}{show(fact)}")
            + say(". ", "。")
            + as_text(say("; ", "；").join(filter(None, [fact.source, dates(fact), fact.formula])))
            + "".join(f" [{ref}]" for ref in fact.inputs)
            for fact in facts
        ] + [f"[{passage.id}] {as_text(place(passage))}" for passage in passages]
        lists = {
            "gaps": map(as_text, report.evidence.gaps),
            "notes": map(as_text, report.evidence.notes),
            "sources": sources,
        }
        for name, items in lists.items():
            if bullets := "\n".join(f"- {item}" for item in items):
                parts += [f"## {titles[name]}", bullets]
        parts += [f"## {titles['verdicts']}", _table([list(map(as_text, row)) for row in report.verdict_rows()])]
        if report.disclosures:
            parts += [f"## {titles['disclosures']}", *map(as_text, report.disclosures)]
        return "\n\n".join(filter(None, parts)) + "\n"


def prose_to_markdown(prose: Prose, is_commentary: Callable[[Sentence], bool] = lambda _: False) -> str:
    def line(sentence: Sentence) -> str:
        text = "".join(_escape(span.text) + (f" [{span.ref}]" if span.ref else "") for span in sentence.spans)
        return f"*{text}* ({headings()['commentary']})" if is_commentary(sentence) else text

    parts = []
    for style, blocks in groupby(prose.blocks(), lambda block: block[0].style):
        lines = [list(map(line, block)) for block in blocks]
        if style == "cell":
            parts.append(_table(lines))
        else:
            prefix = {"heading": "### ", "item": "- "}.get(style, "")
            parts.append(("\n" if style == "item" else "\n\n").join(prefix + join_sentences(each) for each in lines))
    return "\n\n".join(parts)


def _method(report: Report, method: Method) -> str:
    terms = (f"- **{as_text(name)}**{say(': ', '：')}{as_text(text)}" for name, text in method.terms.items())
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", method.code))])  # so the code cannot end it
    lines = ("".join(c if c.isprintable() or c == "\t" else " " for c in line) for line in method.code.splitlines())
    code = "\n".join([f"{fence}python", *lines, fence]) if method.code else ""
    return "\n\n".join(filter(None, [f"### {as_text(report.names[method.entity])}", "\n".join(terms), code]))


def _escape(text: str) -> str:
    """Whatever a user, document or model wrote stays text. An underscore inside a word needs no escape."""
    return re.sub(r"([\\`*\[\]<|]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|^[#>])", r"\\\1", text)


def as_text(text: str) -> str:
    return _escape(" ".join("".join(char if char.isprintable() else " " for char in text).split()))


def _table(rows: Iterable[list[str]]) -> str:
    head, *body = rows
    return "\n".join("| " + " | ".join(row) + " |" for row in (head, ["---"] * len(head), *body))
