"""Text whose figures point at the ledger, and objections to it."""

import re
from itertools import groupby
from typing import Literal

from pydantic import BaseModel, Field

from tieout.language import HAN

CITATION = re.compile(r"\[\s*([FP]\d+(?:\.\d+)?(?:\s*[,，、;]\s*[FP]\d+(?:\.\d+)?)*)\s*\]")


class Objection(BaseModel, frozen=True):
    """`reason` and `sentence` go back to the writer. Only `summary`, which quotes nothing, may reach a report."""

    summary: str
    reason: str = ""
    sentence: str = ""

    def __str__(self) -> str:
        return (f"“{self.sentence}” " if self.sentence else "") + (self.reason or self.summary)


class Span(BaseModel, frozen=True):
    text: str
    ref: str = ""  # the id of the fact that `text` states, or of a passage cited here


class Sentence(BaseModel, frozen=True):
    text: str  # as it was written
    style: Literal["paragraph", "heading", "item", "cell"] = "paragraph"
    block: int = 0  # sentences of one paragraph, list item or table row share it
    context: str = ""  # the heading, or the row and column labels, that it is read under
    spans: tuple[Span, ...] = ()  # as it is printed
    faults: tuple[Objection, ...] = ()
    by_model: bool = False
    line: int = Field(default=0, exclude=True)  # where it starts in the text that was read, from 1
    breaks: tuple[int, ...] = Field(default=(), exclude=True)  # the positions at which it runs on to another line

    @property
    def refs(self) -> list[str]:
        return [span.ref for span in self.spans if span.ref]

    @property
    def printed(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def cited(self) -> str:
        """As printed, with each id beside its value."""
        return "".join(f"{span.text} [{span.ref}]" if span.ref else span.text for span in self.spans)

    def holds(self, quote: str) -> bool:
        """Whether a quotation is of this sentence, or of a stretch of text that includes it."""
        wanted, forms = _bare(quote), {_bare(self.text), _bare(self.printed)}
        return bool(wanted) and any(wanted in form or (len(form) > 12 and form in wanted) for form in forms)


class Prose(BaseModel, frozen=True):
    sentences: tuple[Sentence, ...] = ()

    @property
    def refs(self) -> list[str]:
        return list(dict.fromkeys(ref for sentence in self.sentences for ref in sentence.refs))

    def blocks(self) -> list[list[Sentence]]:
        return [list(group) for _, group in groupby(self.sentences, lambda sentence: sentence.block)]

    def without(self, objections: list[Objection]) -> "Prose":
        """The text less each sentence objected to. A table keeps its shape, and no heading is left empty."""
        kept: list[Sentence] = []
        for sentence in self.sentences:
            if not any(objection.sentence == sentence.text for objection in objections):
                kept.append(sentence)
            elif sentence.style == "cell":
                kept.append(Sentence(text="–", style="cell", block=sentence.block, spans=(Span(text="–"),)))
        while kept and kept[-1].style == "heading":
            kept.pop()
        return Prose(sentences=tuple(kept))

    def markdown(self, values: bool = True) -> str:
        """For a prompt: with each value beside its id, or else as it was written."""
        lines: list[str] = []
        previous = ""
        for block in self.blocks():
            parts, style = [sentence.cited if values else sentence.text for sentence in block], block[0].style
            line = "| " + " | ".join(parts) + " |" if style == "cell" else join_sentences(parts)
            if style != previous or style == "paragraph":
                lines.append("")
            lines.append({"heading": "## ", "item": "- "}.get(style, "") + line)
            if style == "cell" and previous != "cell":
                lines.append("|" + " --- |" * len(parts))
            previous = style
        return "\n".join(lines).strip()


def join_sentences(parts: list[str]) -> str:
    return ("" if HAN.search("".join(parts)) and any("。" in part for part in parts) else " ").join(parts)


def _bare(text: str) -> str:
    return re.sub(r"[\W_]+", "", CITATION.sub("", text)).lower()
